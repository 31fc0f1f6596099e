// A suite while it is searched for, and changes to it. Every test of a sketch is at all times a
// walk from the start to a place where it may end, within its length; an empty one is no test.
#pragma once

#include "runtime/plan/search/objective.h"

// Tests, each with room for the course's `length`.
typedef struct {
  uint32_t count, length;
  uint32_t *moves, *sizes;
  Tally tally;
  double score;
  int64_t cost;
} Tests;

// A test is at a position before its move `index`, or after its last.
typedef struct {
  uint32_t test, index;
} Visit;

typedef struct {
  const Objective *objective;
  Tests tests;
  uint32_t *versions; // for each test, how often it has changed
  uint32_t *counts;   // for each goal, how many moves meet it
  // The wanted goals that no move meets, in no order; and where each goal is among them.
  uint32_t *unmet, *unmet_places, unmet_count;
  // For each position, by its low bits: a visit that it once had. Check it with sketch_visit.
  Visit *visits;
  uint32_t visit_mask;

  Tests best;        // that this sketch has ever been
  uint32_t *changed; // the tests that differ from the best, each once
  uint32_t changed_count;
  bool *is_changed;
} Sketch;

// A test becomes its moves before `from`, then `moves`, then its own from `to` up to `end`.
typedef struct {
  uint32_t test, from, to, end;
  const uint32_t *moves;
  uint32_t count;
} Edit;

// Edits of one test, or of two different ones.
typedef struct {
  Edit edits[2];
  uint32_t edit_count;
} Change;

static inline uint32_t *test_moves(const Tests *tests, uint32_t test) {
  return tests->moves + (size_t)test * tests->length;
}

// Where a test is after `index` moves.
static inline uint32_t sketch_position(const Sketch *sketch, uint32_t test, uint32_t index) {
  return index
             ? sketch->objective->course->moves[test_moves(&sketch->tests, test)[index - 1]].target
             : 0;
}

// Finds some test that passes a position. It may overlook them.
static inline bool sketch_visit(const Sketch *sketch, uint32_t position, Visit *visit) {
  *visit = sketch->visits[position & sketch->visit_mask];
  return visit->index <= sketch->tests.sizes[visit->test] &&
         sketch_position(sketch, visit->test, visit->index) == position;
}

// Makes sketch_visit find this visit.
static inline void sketch_note_visit(Sketch *sketch, Visit visit) {
  sketch->visits[sketch_position(sketch, visit.test, visit.index) & sketch->visit_mask] = visit;
}

// Fewer missing goals come first, then a higher score, then a lower cost.
bool tests_better(const Tests *a, const Tests *b);

// It has no steps, and lives in the arena.
Sketch *sketch_create(Arena *arena, const Objective *objective);

// Makes `sketch` equal to another of the same objective, but for the best that it has been.
void sketch_assign(Sketch *sketch, const Sketch *other);

// Makes the sketch the best that it has been.
void sketch_revert(Sketch *sketch);

// The tally that a change would give. `scratch` has a zero for each goal, before and after.
Tally sketch_try(const Sketch *sketch, const Change *change, int32_t *scratch);

// The moves of an edit must not be the sketch's own.
void sketch_apply(Sketch *sketch, const Change *change);

// Makes a test those moves, which must not be the sketch's own.
void sketch_set_test(Sketch *sketch, uint32_t test, const uint32_t *moves, uint32_t count);
