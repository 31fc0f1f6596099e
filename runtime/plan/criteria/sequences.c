// `sequences(n)`: each n transitions that the model can take in a row; `pairs` is n = 2.
//
// The sequences seen so far form a trie. One of n transitions is a goal, and what is remembered
// after it is that sequence without its first transition.
#include "runtime/plan/criteria/criterion.h"

static constexpr int LONGEST = 100;

typedef struct {
  uint32_t before; // the sequence without its last transition
  uint32_t after;  // the sequence without its first
  uint32_t length;
  const Transition *last;
} Sequence;

typedef struct {
  Rows *numbers; // of `before` and `last`; the empty sequence is 0
  Sequence *items;
} Sequences;

static void prepare_sequences(Watcher *watcher) {
  if (watcher->size < 1 || watcher->size > LONGEST) {
    diagnose_error(watcher->diagnostics, watcher->span,
                   "a sequence has from 1 to %d transitions, not %" G_GINT64_FORMAT, LONGEST,
                   watcher->size);
    watcher->failed = true;
    return;
  }
  Sequences *self = watcher->self = arena_new(watcher->arena, Sequences, 1);
  self->numbers = watcher_rows(watcher, 1);
  uint32_t empty = rows_number(self->numbers, &(uint64_t){UINT64_MAX});
  arena_push(watcher->arena, self->items, empty, (Sequence){});
}

static void prepare_pairs(Watcher *watcher) {
  watcher->size = 2;
  prepare_sequences(watcher);
}

static uint32_t extend(Watcher *watcher, uint32_t before, const Transition *last) {
  Sequences *self = watcher->self;
  uint32_t known = self->numbers->count;
  uint32_t number = rows_number(self->numbers, &(uint64_t){(uint64_t)before << 32 | last->index});
  if (number < known)
    return number;
  arena_push(watcher->arena, self->items, known,
             (Sequence){before, 0, self->items[before].length + 1, last});
  if (known > 2 * GOAL_LIMIT)
    watcher_overflow(watcher, GOAL_LIMIT);
  uint32_t after = before ? extend(watcher, self->items[before].after, last) : 0;
  self->items[number].after = after;
  return number;
}

static uint32_t step(Watcher *watcher, uint32_t memory, uint32_t, const Action *action) {
  const Sequences *self = watcher->self;
  uint32_t number = extend(watcher, memory, action->transition);
  if (self->items[number].length < watcher->size)
    return number;
  watcher_meet(watcher, number);
  return self->items[number].after;
}

static size_t list_transitions(const Watcher *watcher, uint32_t subject, const Transition **list) {
  const Sequence *items = ((const Sequences *)watcher->self)->items;
  size_t count = items[subject].length;
  for (size_t i = count; i--; subject = items[subject].before)
    list[i] = items[subject].last;
  return count;
}

static const char *describe(Arena *arena, const Watcher *watcher, uint32_t subject, Span *span) {
  const Transition *list[LONGEST];
  *span = watcher->span;
  return transitions_spelling(arena, list, list_transitions(watcher, subject, list));
}

static double weigh(const Watcher *watcher, uint32_t subject, const double *weights) {
  const Transition *list[LONGEST];
  size_t count = list_transitions(watcher, subject, list);
  double sum = 0;
  for (size_t i = 0; i < count; i++)
    sum += weights[list[i]->index];
  return sum / count;
}

const CriterionKind PAIRS = {"pairs", prepare_pairs, step, .describe = describe, .weigh = weigh};
const CriterionKind SEQUENCES = {
    .name = "sequences",
    .prepare = prepare_sequences,
    .step = step,
    .describe = describe,
    .weigh = weigh,
    .smaller = "ask for shorter sequences, or cover a sub-model",
};
