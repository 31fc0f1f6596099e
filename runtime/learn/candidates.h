// The few settled states that a place may well be, found without looking at all of them.
#pragma once

#include "runtime/learn/trie.h"

constexpr uint32_t CANDIDATE_LIMIT = 64;

typedef struct {
  const Trie *trie;
  GHashTable *lists; // a trait → the states that have it
  GHashTable *listed;
  uint32_t *marks, mark;
  uint32_t list_count;
} Candidates;

Candidates candidates_create(Arena *arena, const Trie *trie);

// Lists a settled state under what it verifies and does. Call it again when it has grown.
void candidates_add(Candidates *candidates, uint32_t state);

// Notes that the branch, of that shape, leads to the state.
void candidates_add_arrival(Candidates *candidates, uint32_t branch, uint32_t shape,
                            uint32_t state);

// Writes up to CANDIDATE_LIMIT other states, those that share the rarest traits with `state` first,
// and counts them. `branch` leads to it, or is 0.
uint32_t candidates_find(Candidates *candidates, uint32_t state, uint32_t branch, uint32_t *found);
