// The inside of an editor, and the new stretch of a test that it is making. Meanwhile `marks` holds
// how the count of each goal would differ.
#pragma once

#include "runtime/plan/search/editor.h"

// The most moves of a test that a change lifts out, so that long tests are no slower to edit.
constexpr uint32_t WINDOW = 24;
constexpr uint32_t JOIN_SLOTS = 128;

struct Editor {
  const Objective *objective;
  const Course *course;
  const Atlas *atlas;
  int32_t *marks;
  uint32_t *buffer; // a stretch grows from its middle, both ways

  // Of the change that is being made.
  Brief brief;
  Random *random;
  double noise; // by how much a move's worth is blurred
  uint32_t *path, count;
  // Where the edited test can be joined, by the low bits of the position.
  struct {
    uint64_t turn;
    uint32_t position, index;
  } joins[JOIN_SLOTS];
  uint64_t turn;
};

static inline uint32_t below(Editor *editor, uint32_t bound) {
  return random_below(editor->random, bound);
}

static inline uint32_t size_of(const Editor *editor, uint32_t test) {
  return editor->brief.sketch->tests.sizes[test];
}

static inline uint32_t position_of(const Editor *editor, uint32_t test, uint32_t index) {
  return sketch_position(editor->brief.sketch, test, index);
}

static inline void mark(Editor *editor, const uint32_t *moves, uint32_t count, int sign) {
  for (uint32_t i = 0; i < count; i++)
    for_goals (goal, editor->course, editor->course->moves[moves[i]].goals)
      editor->marks[goal] += sign;
}

static inline double worth(const Editor *editor, uint32_t move) {
  constexpr double REQUIRED_GOALS = 4;
  const Slopes *slopes = editor->brief.slopes;
  double sum = slopes->step;
  for_goals (goal, editor->course, editor->course->moves[move].goals) {
    Stake stake = editor->objective->stakes[goal];
    int32_t count = editor->brief.sketch->counts[goal] + editor->marks[goal];
    double fresh = slopes->met[stake.account].count +
                   slopes->met[stake.account].weight * stake.weight +
                   stake.required * REQUIRED_GOALS * slopes->goal;
    sum += (count == 0) * fresh + stake.spread * (slopes->taken + slopes->square * (2 * count + 1));
  }
  return sum;
}

static inline uint32_t find_join(const Editor *editor, uint32_t position) {
  auto join = &editor->joins[position % JOIN_SLOTS];
  return join->turn == editor->turn && join->position == position ? join->index : COURSE_NONE;
}

// A move to a position that a test can have made as one of its first `room`.
uint32_t stretch_pick_backward(Editor *editor, uint32_t position, uint32_t room);

// Puts a move before the stretch, and gives where that now starts.
uint32_t stretch_prepend(Editor *editor, uint32_t move);

// Of several visits to a position, the first counts, or with `latest` the last.
void stretch_offer_joins(Editor *editor, uint32_t test, uint32_t from, uint32_t to, bool latest);

// How far a test's own moves from `index` go if only `room` of them fit; or COURSE_NONE.
uint32_t stretch_fitting_end(const Editor *editor, uint32_t test, uint32_t index, uint32_t room);

// The stretch so far starts where the test is after `from` moves. Walks on from its end, and keeps
// the best of all the places where the test could stop or join its old self.
bool stretch_finish(Editor *editor, uint32_t test, uint32_t from, Edit *edit);

// The stretch so far ends where the test is after `index` moves. Walks back from it to the start.
bool stretch_lead_in(Editor *editor, Visit visit, Edit *edit);
