// What every way of planning a suite begins with, and how its result becomes a Plan.
#pragma once

#include "base/random.h"
#include "runtime/plan/goals.h"
#include "runtime/plan/plan.h"
#include "runtime/plan/tour.h"

typedef struct {
  const Suite *suite;
  Value settings;  // the record of `settings suite`
  uint32_t length; // or COURSE_NONE
  uint32_t tests;  // or 0
  uint32_t restart_cost;
  // The suite's `cover`, then the further criteria of its objective, then `reach`. A suite with
  // none of them has `transitions`.
  Criterion *criteria;
  uint32_t cover_count, criterion_count; // the second is without `reach` too
  const Goals *goals;
  const Course *allowed; // the goals' course without the suite's `without`
  const uint32_t *needs; // for each goal, its shortest test in `allowed`, or COURSE_NONE
  bool *feasible;        // for each goal: some test within `length` meets it
  bool *demanded;        // for each goal: it is feasible, and of `cover` or `reach`
} Planning;

// Null after an error. It lives in the arena, and needs the graph.
const Planning *planning_begin(Arena *arena, const Graph *graph, const Suite *suite,
                               Diagnostics *diagnostics);

// The number of a criterion of the suite's objective.
uint32_t planning_criterion(const Planning *planning, const Criterion *criterion);

// Whether a criterion is of `cover` or `reach`.
bool planning_demands(const Planning *planning, uint32_t criterion);

// Where a setting is written, or else the suite.
Span planning_span(const Planning *planning, const char *setting);

// Below, `edges` is a Tour whose items are edges of the graph, not moves.

// Appends a test, as far as it stays in `course`; false if it does not.
bool planning_trace(const Planning *planning, const Course *course, const Step *steps, size_t count,
                    Tour *edges);

// Sets the flag of each goal that the tests meet, and gives how many were not set before.
uint32_t planning_mark(const Planning *planning, const Tour *edges, bool *met);

// Appends the edges of a tour of `course`, which is a part of `choices`. Where `choices` offers
// other arguments that do the same, they take turns.
void planning_unfold(const Planning *planning, const Course *course, const Course *choices,
                     const Tour *tour, Tour *edges);

// Appends the cheapest tests that it finds for the feasible goals in `wanted`, and gives a lower
// bound on their cost. With `tests` other than 0, they are at most so many, and as even as can be;
// false after an error that says that this is too few.
bool planning_cover(const Planning *planning, const bool *wanted, uint32_t tests, Random *random,
                    Tour *edges, uint64_t *bound, Diagnostics *diagnostics);

// The plan of those tests, with no bound. `known` flags the goals that are met without them, or is
// null. Warnings about unmet goals go to `diagnostics`, unless that is null.
Plan *planning_finish(Arena *arena, const Planning *planning, const Tour *edges, const bool *known,
                      Diagnostics *diagnostics);
