// An inverted index. A trait is a hash of a check, a step, or two steps in a row or a step and the
// check after it; two that collide only add a candidate.
#include "runtime/learn/candidates.h"

#include "base/random.h"

#include <stdlib.h>

static constexpr size_t TRAIT_LIMIT = 96;

typedef enum {
  ANY_STATE,
  CHECK,
  STEP,
  STEP_AND_CHECK,
  TWO_STEPS,
  AFTER_STEP,
  AFTER_BRANCH
} TraitKind;

typedef struct {
  uint32_t number, count;
  uint32_t *states;
} List;

typedef struct {
  uint64_t items[TRAIT_LIMIT];
  size_t count;
} Traits;

static uint64_t trait(TraitKind kind, uint32_t first, uint32_t second) {
  return random_mix(random_mix((uint64_t)first << 32 | second) + kind);
}

static bool add_trait(Traits *traits, TraitKind kind, uint32_t first, uint32_t second) {
  if (traits->count < TRAIT_LIMIT)
    traits->items[traits->count++] = trait(kind, first, second);
  return traits->count < TRAIT_LIMIT;
}

static void add_own_traits(Traits *traits, const Trie *trie, uint32_t state) {
  add_trait(traits, ANY_STATE, 0, 0);
  for (const uint32_t *check = trie->sets[trie->places[state].checks]; *check; check++)
    add_trait(traits, CHECK, *check, 0);
  for_branches (index, trie, state) {
    const Branch *branch = &trie->branches[index];
    uint32_t next = trie_target(trie, branch->first_move);
    if (!add_trait(traits, STEP, branch->shape, 0))
      break;
    if (trie->places[next].checks)
      add_trait(traits, STEP_AND_CHECK, branch->shape, trie->places[next].checks);
    int taken = 0;
    for_branches (after, trie, next)
      if (taken++ == 4 || !add_trait(traits, TWO_STEPS, branch->shape, trie->branches[after].shape))
        break;
  }
}

Candidates candidates_create(Arena *arena, const Trie *trie) {
  return (Candidates){trie, pair_table(arena), pair_table(arena),
                      arena_new(arena, uint32_t, trie->place_count)};
}

static List *list_of(const Candidates *candidates, uint64_t key) {
  return g_hash_table_lookup(candidates->lists, pair_key(key >> 32, (uint32_t)key));
}

static void list_under(Candidates *candidates, uint64_t key, uint32_t state) {
  Arena *arena = candidates->trie->arena;
  List *list = list_of(candidates, key);
  if (!list) {
    list = arena_copy(arena, &(List){++candidates->list_count}, sizeof *list);
    g_hash_table_insert(candidates->lists, pair_key(key >> 32, (uint32_t)key), list);
  }
  if (g_hash_table_add(candidates->listed, pair_key(list->number, state)))
    arena_push(arena, list->states, list->count, state);
}

void candidates_add(Candidates *candidates, uint32_t state) {
  Traits traits = {};
  add_own_traits(&traits, candidates->trie, state);
  for (size_t i = 0; i < traits.count; i++)
    list_under(candidates, traits.items[i], state);
}

void candidates_add_arrival(Candidates *candidates, uint32_t branch, uint32_t shape,
                            uint32_t state) {
  list_under(candidates, trait(AFTER_BRANCH, branch, 0), state);
  list_under(candidates, trait(AFTER_STEP, shape, 0), state);
}

static int shorter_first(const void *left, const void *right) {
  const List *a = *(const List *const *)left, *b = *(const List *const *)right;
  return a->count != b->count ? (a->count > b->count) - (a->count < b->count)
                              : (a->number > b->number) - (a->number < b->number);
}

uint32_t candidates_find(Candidates *candidates, uint32_t state, uint32_t branch, uint32_t *found) {
  const Trie *trie = candidates->trie;
  Traits traits = {};
  add_trait(&traits, AFTER_BRANCH, branch, 0);
  add_trait(&traits, AFTER_STEP, trie->branches[branch].shape, 0);
  add_own_traits(&traits, trie, state);
  const List *lists[TRAIT_LIMIT];
  size_t list_count = 0;
  for (size_t i = 0; i < traits.count; i++) {
    lists[list_count] = list_of(candidates, traits.items[i]);
    list_count += lists[list_count] != nullptr;
  }
  qsort((void *)lists, list_count, sizeof *lists, shorter_first);

  uint32_t count = 0, looks = 4 * CANDIDATE_LIMIT;
  candidates->marks[state] = ++candidates->mark;
  for (size_t i = 0; i < list_count; i++)
    for (uint32_t j = 0; j < lists[i]->count && count < CANDIDATE_LIMIT && looks > 0; j++) {
      uint32_t other = trie_state(trie, lists[i]->states[j]);
      if (candidates->marks[other] == candidates->mark)
        continue;
      candidates->marks[other] = candidates->mark;
      looks--;
      if (trie_agree(trie, state, other))
        found[count++] = other;
    }
  return count;
}
