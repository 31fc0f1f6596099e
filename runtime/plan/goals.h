// The goals of some criteria on a graph, numbered together, and the course that says where each
// is met.
#pragma once

#include "runtime/explore/graph.h"
#include "runtime/plan/course.h"

// Of all the criteria of one suite together.
constexpr uint32_t GOAL_LIMIT = 2'000'000;

// How many more moves than the graph has edges a course may have. Past that, criteria forget the
// way that they came, and so overlook the goals that only far configurations have.
constexpr uint32_t GOALS_MOVE_LIMIT = 8'000'000;

typedef struct {
  uint32_t subject; // the criterion's own number for it
  uint32_t value;   // the number of the value of its `by`, or COURSE_NONE
} Goal;

typedef struct {
  const Graph *graph;
  struct Watcher *watchers; // one for each criterion
  uint32_t criterion_count;
  const Goal *items; // as many as the course's `goal_count`
  // It has a move for every edge of each position's configuration, even one that no test may take.
  Course course;
  const uint32_t *configurations; // for each position
  bool forgetful;                 // some criterion was cut short
  bool complete;                  // neither that, nor the graph
} Goals;

// Criteria are numbered as they are given; the suite's `reach`, if it has any, comes after them.
// Null after an error. The result lives in the arena, and needs the graph as it is now.
const Goals *goals_find(Arena *arena, const Graph *graph, const Suite *suite,
                        const Criterion *criteria, uint32_t count, Diagnostics *diagnostics);

// As the suite writes it: "sequences(3)", "transitions by len(cart)", "reach".
const char *criterion_name(const Goals *goals, uint32_t criterion);

// Where the suite names it.
Span criterion_span(const Goals *goals, uint32_t criterion);

// Whether no step of any model meets two of its goals.
bool criterion_is_single(const Goals *goals, uint32_t criterion);

// "`pay` in `Catalog`"; and where that is declared.
const char *goal_describe(Arena *arena, const Goals *goals, uint32_t goal, Span *span);

// Whether the model or the suite declares it, as against its being found in the graph.
bool goal_is_declared(const Goals *goals, uint32_t goal);

// For a goal that no move meets: whether the graph has one of the states that it belongs to.
bool goal_in_sight(const Goals *goals, uint32_t goal);

// The weight of each goal, given that of each transition: the mean of the transitions that it is
// made of, or else the heaviest of those that meet it. One that only the start meets weighs 1.
double *goals_weigh(Arena *arena, const Goals *goals, const double *weights);
