// Folding is union-find with a work list. Each change is logged, so that a fold that meets a
// conflict is taken back at the cost of what it had done.
#include "runtime/learn/trie.h"

#include "base/random.h"

#include <stdlib.h>

// A number that was overwritten, or else a key that was added to a table.
typedef struct {
  uint32_t *field;
  uint32_t before;
  GHashTable *table;
  void *key;
} Change;

static guint pair_hash(const void *key) {
  return (guint)random_mix((uintptr_t)key);
}

GHashTable *pair_table(Arena *arena) {
  return arena_adopt(arena, g_hash_table_new(pair_hash, nullptr),
                     (GDestroyNotify)g_hash_table_unref);
}

static guint set_hash(const void *key) {
  uint64_t hash = 0;
  for (const uint32_t *item = key; *item; item++)
    hash = random_mix(hash + *item);
  return (guint)hash;
}

static gboolean set_equal(const void *left, const void *right) {
  const uint32_t *a = left, *b = right;
  for (; *a && *a == *b; a++)
    b++;
  return *a == *b;
}

static GArray *array_in(Arena *arena, size_t item_size) {
  return arena_adopt(arena, g_array_new(false, false, item_size), (GDestroyNotify)g_array_unref);
}

Trie *trie_create(Arena *arena) {
  Trie *trie = arena_new(arena, Trie, 1);
  *trie = (Trie){arena,
                 .branch_index = pair_table(arena),
                 .move_index = pair_table(arena),
                 .set_index = arena_adopt(arena, g_hash_table_new(set_hash, set_equal),
                                          (GDestroyNotify)g_hash_table_unref),
                 .changes = array_in(arena, sizeof(Change)),
                 .pending = array_in(arena, sizeof(Apart))};
  trie_add_place(trie);
  arena_push(arena, trie->branches, trie->branch_count, (Branch){});
  arena_push(arena, trie->moves, trie->move_count, (Move){});
  arena_push(arena, trie->sets, trie->set_count, arena_new(arena, uint32_t, 1));
  return trie;
}

uint32_t trie_add_place(Trie *trie) {
  uint32_t place = trie->place_count;
  arena_push(trie->arena, trie->places, trie->place_count, (Place){place});
  return place;
}

uint32_t trie_step(Trie *trie, uint32_t place, Letter letter, uint32_t target) {
  Place *from = &trie->places[place];
  uint32_t branch = trie_branch(trie, place, letter.shape);
  if (!branch) {
    branch = trie->branch_count;
    arena_push(trie->arena, trie->branches, trie->branch_count,
               (Branch){letter.shape, .next = from->first_branch});
    pair_set(trie->branch_index, place, letter.shape, branch);
    from->first_branch = branch;
    from->branch_count++;
  }
  from->departures++;
  trie->branches[branch].count++;
  uint32_t move = trie_move(trie, branch, letter.symbol);
  if (!move) {
    move = trie->move_count;
    target = target ?: trie_add_place(trie);
    arena_push(trie->arena, trie->moves, trie->move_count,
               (Move){letter.symbol, target, trie->branches[branch].first_move});
    pair_set(trie->move_index, branch, letter.symbol, move);
    trie->branches[branch].first_move = move;
  }
  return trie->moves[move].target;
}

// ---- Sets of checks

static int compare_numbers(const void *left, const void *right) {
  uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
  return (a > b) - (a < b);
}

static uint32_t set_with(Trie *trie, uint32_t set, const uint32_t *more, size_t count) {
  size_t known = 0;
  while (trie->sets[set][known])
    known++;
  g_autofree uint32_t *items = g_new(uint32_t, known + count + 1);
  memcpy(items, trie->sets[set], known * sizeof *items);
  memcpy(items + known, more, count * sizeof *items);
  qsort(items, known + count, sizeof *items, compare_numbers);
  size_t length = MIN(known + count, 1);
  for (size_t i = 1; i < known + count; i++)
    if (items[i] != items[length - 1])
      items[length++] = items[i];
  items[length] = 0;
  set = GPOINTER_TO_UINT(g_hash_table_lookup(trie->set_index, items));
  if (set)
    return set;
  uint32_t *kept = arena_copy(trie->arena, items, (length + 1) * sizeof *items);
  g_hash_table_insert(trie->set_index, kept, GUINT_TO_POINTER(trie->set_count));
  arena_push(trie->arena, trie->sets, trie->set_count, kept);
  return trie->set_count - 1;
}

void trie_visit(Trie *trie, uint32_t place, const uint32_t *checks, size_t count) {
  Place *visited = &trie->places[place];
  visited->visits++;
  if (count == 0)
    return;
  visited->checked_visits++;
  visited->checks = set_with(trie, visited->checks, checks, count);
}

bool trie_includes(const Trie *trie, uint32_t whole, uint32_t part) {
  if (whole == part)
    return true;
  const uint32_t *wanted = trie->sets[part];
  for (const uint32_t *item = trie->sets[whole]; *item && *item <= *wanted; item++)
    wanted += *item == *wanted;
  return !*wanted;
}

bool trie_agree(const Trie *trie, uint32_t a, uint32_t b) {
  const Place *x = &trie->places[a], *y = &trie->places[b];
  if (x->fixed || y->fixed)
    return x->fixed != y->fixed &&
           trie_includes(trie, (x->fixed ? x : y)->checks, (x->fixed ? y : x)->checks);
  return trie_includes(trie, x->checks, y->checks) || trie_includes(trie, y->checks, x->checks);
}

// ---- Folding

static void change(Trie *trie, uint32_t *field, uint32_t value) {
  g_array_append_vals(trie->changes, &(Change){field, *field}, 1);
  *field = value;
}

static void enter(Trie *trie, GHashTable *table, uint32_t owner, uint32_t key, uint32_t value) {
  g_array_append_vals(trie->changes, &(Change){.table = table, .key = pair_key(owner, key)}, 1);
  pair_set(table, owner, key, value);
}

// Moves go in second place, so that the first of a branch stays the one that has been there
// longest.
static bool join_branches(Trie *trie, uint32_t kept, uint32_t gone) {
  bool grows = false;
  Branch *branch = &trie->branches[kept];
  change(trie, &branch->count, branch->count + trie->branches[gone].count);
  for (uint32_t index = trie->branches[gone].first_move, next; index; index = next) {
    Move *move = &trie->moves[index], *first = &trie->moves[branch->first_move];
    next = move->next;
    uint32_t same = trie_move(trie, kept, move->symbol);
    if (same) {
      g_array_append_vals(trie->pending, &(Apart){trie->moves[same].target, move->target}, 1);
      continue;
    }
    change(trie, &move->next, first->next);
    change(trie, &first->next, index);
    enter(trie, trie->move_index, kept, move->symbol, index);
    grows = true;
  }
  return grows;
}

// True if `kept` gains a check or a move.
static bool join_places(Trie *trie, uint32_t kept, uint32_t gone) {
  Place *to = &trie->places[kept], *from = &trie->places[gone];
  change(trie, &from->leader, kept);
  change(trie, &to->visits, to->visits + from->visits);
  change(trie, &to->checked_visits, to->checked_visits + from->checked_visits);
  change(trie, &to->departures, to->departures + from->departures);
  bool grows = !trie_includes(trie, to->checks, from->checks);
  if (grows)
    change(trie, &to->checks, from->checks);
  for (uint32_t index = from->first_branch, next; index; index = next) {
    Branch *branch = &trie->branches[index];
    next = branch->next;
    uint32_t same = trie_branch(trie, kept, branch->shape);
    if (same) {
      grows |= join_branches(trie, same, index);
      continue;
    }
    change(trie, &branch->next, to->first_branch);
    change(trie, &to->first_branch, index);
    change(trie, &to->branch_count, to->branch_count + 1);
    enter(trie, trie->branch_index, kept, branch->shape, index);
    grows = true;
  }
  return grows;
}

// The state that was settled first keeps its number; otherwise the larger, so that chains of
// leaders stay short.
static bool outranks(const Place *a, const Place *b) {
  if (a->fixed || b->fixed)
    return a->fixed;
  if (a->settled && b->settled)
    return a->settled < b->settled;
  return a->settled || (!b->settled && a->visits > b->visits);
}

static bool fold_pending(Trie *trie, GArray *grown) {
  for (guint i = 0; i < trie->pending->len; i++) {
    Apart pair = g_array_index(trie->pending, Apart, i);
    uint32_t a = trie_state(trie, pair.a), b = trie_state(trie, pair.b);
    if (a == b)
      continue;
    if (!trie_agree(trie, a, b))
      return false;
    uint32_t kept = outranks(&trie->places[b], &trie->places[a]) ? b : a;
    if (join_places(trie, kept, a + b - kept) && grown && trie->places[kept].settled)
      g_array_append_val(grown, kept);
  }
  for (size_t i = 0; i < trie->apart_count; i++)
    if (trie_state(trie, trie->aparts[i].a) == trie_state(trie, trie->aparts[i].b))
      return false;
  return true;
}

bool trie_fold(Trie *trie, uint32_t kept, uint32_t gone, GArray *grown) {
  guint grown_before = grown ? grown->len : 0;
  g_array_set_size(trie->changes, 0);
  g_array_set_size(trie->pending, 0);
  g_array_append_vals(trie->pending, &(Apart){kept, gone}, 1);
  if (fold_pending(trie, grown))
    return true;
  for (guint i = trie->changes->len; i-- > 0;) {
    const Change *undone = &g_array_index(trie->changes, Change, i);
    if (undone->field)
      *undone->field = undone->before;
    else
      g_hash_table_remove(undone->table, undone->key);
  }
  if (grown)
    g_array_set_size(grown, grown_before);
  return false;
}
