#include "runtime/plan/search/sketch.h"

#include <string.h>

bool tests_better(const Tests *a, const Tests *b) {
  if (a->tally.missing != b->tally.missing)
    return a->tally.missing < b->tally.missing;
  return a->score != b->score ? a->score > b->score : a->cost < b->cost;
}

// Room that no test uses is never touched, and so costs no memory.
static Tests tests_create(Arena *arena, const Objective *objective) {
  uint32_t count = objective->test_count, length = objective->course->length;
  return (Tests){count,
                 length,
                 arena_adopt(arena, g_new(uint32_t, (size_t)count *length + 1), g_free),
                 arena_new(arena, uint32_t, count),
                 objective->empty,
                 objective_score(objective, &objective->empty)};
}

static void copy_test(Tests *to, const Tests *from, uint32_t test) {
  to->sizes[test] = from->sizes[test];
  memcpy(test_moves(to, test), test_moves(from, test), from->sizes[test] * sizeof *from->moves);
}

Sketch *sketch_create(Arena *arena, const Objective *objective) {
  const Course *course = objective->course;
  uint64_t most_visits = (uint64_t)objective->test_count * course->length;
  uint32_t visit_count = 1U << g_bit_storage(MIN(course->position_count, 2 * most_visits));
  Sketch *sketch = arena_new(arena, Sketch, 1);
  *sketch = (Sketch){
      .objective = objective,
      .tests = tests_create(arena, objective),
      .versions = arena_new(arena, uint32_t, objective->test_count),
      .counts = arena_new(arena, uint32_t, course->goal_count),
      .unmet = arena_copy(arena, objective->wanted, objective->wanted_count * sizeof(uint32_t)),
      .unmet_places = course_blank(arena, course->goal_count),
      .unmet_count = objective->wanted_count,
      .visits = arena_new(arena, Visit, visit_count),
      .visit_mask = visit_count - 1,
      .best = tests_create(arena, objective),
      .changed = arena_new(arena, uint32_t, objective->test_count),
      .is_changed = arena_new(arena, bool, objective->test_count),
  };
  for (uint32_t i = 0; i < sketch->unmet_count; i++)
    sketch->unmet_places[sketch->unmet[i]] = i;
  return sketch;
}

// ---- The best so far. Only the tests that have changed are copied, so keeping it costs little.

static void note_changed(Sketch *sketch, uint32_t test) {
  sketch->versions[test]++;
  if (!sketch->is_changed[test])
    sketch->changed[sketch->changed_count++] = test;
  sketch->is_changed[test] = true;
}

static void keep_if_best(Sketch *sketch) {
  if (!tests_better(&sketch->tests, &sketch->best))
    return;
  for (; sketch->changed_count; sketch->changed_count--) {
    uint32_t test = sketch->changed[sketch->changed_count - 1];
    copy_test(&sketch->best, &sketch->tests, test);
    sketch->is_changed[test] = false;
  }
  sketch->best.tally = sketch->tests.tally;
  sketch->best.score = sketch->tests.score;
  sketch->best.cost = sketch->tests.cost;
}

void sketch_assign(Sketch *sketch, const Sketch *other) {
  size_t goal_bytes = sketch->objective->course->goal_count * sizeof(uint32_t);
  for (uint32_t test = 0; test < sketch->tests.count; test++) {
    copy_test(&sketch->tests, &other->tests, test);
    note_changed(sketch, test);
  }
  sketch->tests.tally = other->tests.tally;
  sketch->tests.score = other->tests.score;
  sketch->tests.cost = other->tests.cost;
  memcpy(sketch->counts, other->counts, goal_bytes);
  memcpy(sketch->unmet, other->unmet, other->unmet_count * sizeof *sketch->unmet);
  memcpy(sketch->unmet_places, other->unmet_places, goal_bytes);
  sketch->unmet_count = other->unmet_count;
  memcpy(sketch->visits, other->visits, (sketch->visit_mask + (size_t)1) * sizeof *sketch->visits);
  keep_if_best(sketch);
}

// ---- Scoring

// Updates a tally for a goal that was met `before` times, and is now met `sign` times more.
static inline void count_goal(Tally *tally, Stake stake, int64_t before, int sign) {
  int64_t crossing = before + (sign > 0) == 1 ? sign : 0;
  tally->met[stake.account].count += crossing;
  tally->met[stake.account].weight += crossing * stake.weight;
  tally->missing -= crossing * stake.required;
  tally->taken += stake.spread * sign;
  tally->squares += stake.spread * (2 * before * sign + 1);
}

// The moves that an edit adds, and the two runs that it removes.
typedef struct {
  const uint32_t *moves;
  uint32_t count;
  int sign;
} Run;

static uint32_t list_runs(const Sketch *sketch, const Change *change, Run runs[static 6]) {
  uint32_t count = 0;
  for (const Edit *edit = change->edits; edit < change->edits + change->edit_count; edit++) {
    const uint32_t *old = test_moves(&sketch->tests, edit->test);
    runs[count++] = (Run){edit->moves, edit->count, 1};
    runs[count++] = (Run){old + edit->from, edit->to - edit->from, -1};
    runs[count++] = (Run){old + edit->end, sketch->tests.sizes[edit->test] - edit->end, -1};
  }
  return count;
}

static int count_new_tests(const Sketch *sketch, const Change *change) {
  int count = 0;
  for (const Edit *edit = change->edits; edit < change->edits + change->edit_count; edit++)
    count += (edit->from + edit->count + edit->end - edit->to > 0) -
             (sketch->tests.sizes[edit->test] > 0);
  return count;
}

Tally sketch_try(const Sketch *sketch, const Change *change, int32_t *scratch) {
  const Course *course = sketch->objective->course;
  const Stake *stakes = sketch->objective->stakes;
  Tally tally = sketch->tests.tally;
  tally.tests += count_new_tests(sketch, change);
  Run runs[6];
  const Run *end = runs + list_runs(sketch, change, runs);
  for (const Run *run = runs; run < end; run++) {
    tally.steps += (int64_t)run->sign * run->count;
    for (uint32_t i = 0; i < run->count; i++)
      for_goals (goal, course, course->moves[run->moves[i]].goals) {
        count_goal(&tally, stakes[goal], (int64_t)sketch->counts[goal] + scratch[goal], run->sign);
        scratch[goal] += run->sign;
      }
  }
  for (const Run *run = runs; run < end; run++)
    for (uint32_t i = 0; i < run->count; i++)
      for_goals (goal, course, course->moves[run->moves[i]].goals)
        scratch[goal] = 0;
  return tally;
}

// ---- Changing

static void count_run(Sketch *sketch, Run run) {
  const Course *course = sketch->objective->course;
  sketch->tests.tally.steps += (int64_t)run.sign * run.count;
  for (uint32_t i = 0; i < run.count; i++)
    for_goals (goal, course, course->moves[run.moves[i]].goals) {
      uint32_t before = sketch->counts[goal], place = sketch->unmet_places[goal];
      count_goal(&sketch->tests.tally, sketch->objective->stakes[goal], before, run.sign);
      sketch->counts[goal] += run.sign;
      if (place == COURSE_NONE) // it is not wanted
        continue;
      if (!before) {
        sketch->unmet[place] = sketch->unmet[--sketch->unmet_count];
        sketch->unmet_places[sketch->unmet[place]] = place;
      } else if (!sketch->counts[goal]) {
        sketch->unmet_places[goal] = sketch->unmet_count;
        sketch->unmet[sketch->unmet_count++] = goal;
      }
    }
}

static void apply(Sketch *sketch, const Change *change) {
  sketch->tests.tally.tests += count_new_tests(sketch, change);
  Run runs[6];
  for (uint32_t i = 0, count = list_runs(sketch, change, runs); i < count; i++)
    count_run(sketch, runs[i]);
  for (const Edit *edit = change->edits; edit < change->edits + change->edit_count; edit++) {
    uint32_t *moves = test_moves(&sketch->tests, edit->test), resumed = edit->from + edit->count;
    memmove(moves + resumed, moves + edit->to, (edit->end - edit->to) * sizeof *moves);
    for (uint32_t i = 0; i < edit->count; i++)
      moves[edit->from + i] = edit->moves[i];
    uint32_t size = sketch->tests.sizes[edit->test] = resumed + edit->end - edit->to;
    for (uint32_t index = edit->from + 1; index <= size; index++)
      sketch_note_visit(sketch, (Visit){edit->test, index});
    note_changed(sketch, edit->test);
  }
  sketch->tests.score = objective_score(sketch->objective, &sketch->tests.tally);
  sketch->tests.cost = objective_cost(sketch->objective, &sketch->tests.tally);
}

void sketch_apply(Sketch *sketch, const Change *change) {
  apply(sketch, change);
  keep_if_best(sketch);
}

static Change replacement(const Sketch *sketch, uint32_t test, const uint32_t *moves,
                          uint32_t count) {
  uint32_t size = sketch->tests.sizes[test];
  return (Change){{{test, 0, size, size, moves, count}}, 1};
}

void sketch_set_test(Sketch *sketch, uint32_t test, const uint32_t *moves, uint32_t count) {
  Change change = replacement(sketch, test, moves, count);
  sketch_apply(sketch, &change);
}

void sketch_revert(Sketch *sketch) {
  const Tests *best = &sketch->best;
  for (uint32_t i = 0; i < sketch->changed_count; i++) {
    uint32_t test = sketch->changed[i];
    Change change = replacement(sketch, test, test_moves(best, test), best->sizes[test]);
    apply(sketch, &change);
  }
}
