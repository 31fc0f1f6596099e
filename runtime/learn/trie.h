// Tests as a prefix tree, whose places can be folded together into states, and unfolded again.
//
// It knows steps and verifications only by number. A place is where some tests are after the same
// steps. Places that have been folded are one state, which goes by the number of one of them.
// Number 0 is none, of places, branches and moves alike.
#pragma once

#include "base/arena.h"

#include <stdint.h>

// A step. Equal symbols are the same step; equal shapes, the same but for their data.
typedef struct {
  uint32_t symbol, shape;
} Letter;

typedef struct {
  uint32_t leader; // a place that it was folded into, or itself
  uint32_t checks; // the set of what is verified here; 0 is the empty set
  uint32_t visits, checked_visits, departures;
  uint32_t first_branch, branch_count;
  uint32_t settled; // nonzero once it is known to be a state of the model
  bool fixed;       // a state of a model that is being added to; no two of them are folded
} Place;

// All the moves of one shape from one state.
typedef struct {
  uint32_t shape, count, first_move, next;
} Branch;

typedef struct {
  uint32_t symbol, target, next;
} Move;

// Two places that are known to be different states.
typedef struct {
  uint32_t a, b;
} Apart;

typedef struct {
  Arena *arena;
  Place *places;
  Branch *branches;
  Move *moves;
  uint32_t place_count, branch_count, move_count;
  const Apart *aparts;
  size_t apart_count;
  const uint32_t **sets; // each is ascending and ended by 0
  uint32_t set_count;
  // Private.
  GHashTable *branch_index, *move_index, *set_index;
  GArray *changes, *pending;
} Trie;

// Two numbers as the key of a table from pair_table.
static inline void *pair_key(uint32_t high, uint32_t low) {
  return (void *)((uintptr_t)high << 32 | low); // NOLINT(performance-no-int-to-ptr)
}
GHashTable *pair_table(Arena *arena);

static inline uint32_t pair_get(GHashTable *table, uint32_t high, uint32_t low) {
  return GPOINTER_TO_UINT(g_hash_table_lookup(table, pair_key(high, low)));
}

static inline void pair_set(GHashTable *table, uint32_t high, uint32_t low, uint32_t value) {
  g_hash_table_insert(table, pair_key(high, low), GUINT_TO_POINTER(value));
}

#define for_branches(branch, trie, state)                                                          \
  for (uint32_t branch = (trie)->places[state].first_branch; branch;                               \
       branch = (trie)->branches[branch].next)
#define for_moves(move, trie, branch)                                                              \
  for (uint32_t move = (trie)->branches[branch].first_move; move; move = (trie)->moves[move].next)

// ---- Building the tree

Trie *trie_create(Arena *arena);
uint32_t trie_add_place(Trie *trie);

// Counts one test's step, and gives the place that it leads to. If the step is new there, that is
// `target`; or a new place, for 0.
uint32_t trie_step(Trie *trie, uint32_t place, Letter letter, uint32_t target);

// Counts one test's visit. `checks` are numbers from 1, in any order.
void trie_visit(Trie *trie, uint32_t place, const uint32_t *checks, size_t count);

// ---- Reading

static inline uint32_t trie_state(const Trie *trie, uint32_t place) {
  while (trie->places[place].leader != place)
    place = trie->places[place].leader;
  return place;
}

static inline uint32_t trie_branch(const Trie *trie, uint32_t state, uint32_t shape) {
  return pair_get(trie->branch_index, state, shape);
}

static inline uint32_t trie_move(const Trie *trie, uint32_t branch, uint32_t symbol) {
  return pair_get(trie->move_index, branch, symbol);
}

static inline uint32_t trie_target(const Trie *trie, uint32_t move) {
  return trie_state(trie, trie->moves[move].target);
}

// Whether the set `whole` has all of `part`.
bool trie_includes(const Trie *trie, uint32_t whole, uint32_t part);

// Whether two states could be one, as far as they themselves tell: all that is verified in one is
// verified in the other.
bool trie_agree(const Trie *trie, uint32_t a, uint32_t b);

// ---- Folding

// Makes two places one state, and so also all that equal steps lead to from them. If any of those
// do not agree, it changes nothing and returns false. Otherwise `grown`, unless it is null, gets
// each settled state that has gained a check or a move.
bool trie_fold(Trie *trie, uint32_t kept, uint32_t gone, GArray *grown);
