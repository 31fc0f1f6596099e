// How much the tests speak for two states being one.
#pragma once

#include "runtime/learn/trie.h"

typedef struct {
  const Trie *trie;
  double *shape_share, *set_share; // how common each is, over the whole tree
  double checked_share;            // of the visits
  // The chance that a step leads to a state that it is known to lead to from elsewhere.
  double coincidence;
} Evidence;

// Call it before anything is folded.
Evidence evidence_gather(Arena *arena, const Trie *trie, uint32_t shape_count);

// The logarithm of a Bayes factor: positive if what the tests do from here on is likelier of one
// state than of two, and -INFINITY if they conflict. It looks only so far ahead, at a bounded cost.
double evidence_weigh(const Evidence *evidence, uint32_t a, uint32_t b);
