// Finds the states in a prefix tree, by folding its places on the best evidence first.
#pragma once

#include "runtime/learn/trie.h"

// A place that was taken for a state that had been found before.
typedef struct {
  uint32_t place, state; // both are places of the tree
  double confidence;     // from 0 to 1
} Guess;

// A merge with less confidence than this is doubtful.
constexpr double DOUBT_BELOW = 0.95;

typedef struct {
  Guess *guesses; // the least sure first
  size_t count;
} Findings;

// The places that are `settled` when it is called are where the tests start. Afterwards every state
// is settled. Those in which tests end with no check, and of which nothing else is known, are one.
Findings states_find(Arena *arena, Trie *trie, uint32_t shape_count);
