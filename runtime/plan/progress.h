// Which goals of a suite a run has really met, and new plans for the rest. One thread at a time.
#pragma once

#include "runtime/plan/course.h"
#include "runtime/plan/plan.h"

typedef struct Progress Progress;

// It lives in the arena, and needs the plan and the graph that the plan was made on.
Progress *progress_create(Arena *arena, const Plan *plan, const Graph *graph, uint64_t seed);

// Counts a walk from the start that has passed, as far as it stays in the graph.
void progress_record(Progress *progress, const PlanStep *steps, size_t count);

// As the plan's `coverage`, but `covered` is what was recorded.
Coverage *progress_coverage(Arena *arena, const Progress *progress, uint32_t *count);

// The numbers of a criterion's recorded goals. Every run of one suite numbers them alike.
uint32_t *progress_met(Arena *arena, const Progress *progress, uint32_t criterion, size_t *count);

typedef struct {
  // Tests that are still to come: their goals are left to them.
  const PlanTest *promised;
  uint32_t promised_count;
  // If there are any, the first test begins with these steps. It goes on within `length` to an end;
  // where it cannot, it has no further steps.
  const PlanStep *prefix;
  uint32_t prefix_count;
  EdgeFilter avoid; // its `test` may be null
} Replan;

// Tests for the goals that the first plan's tests meet, and that are neither recorded nor promised;
// none if nothing is left and there is no prefix. Its `unmet` has only UNMET_AVOIDED, and it has no
// lower bound.
const Plan *progress_plan(Arena *arena, Progress *progress, const Replan *replan);
