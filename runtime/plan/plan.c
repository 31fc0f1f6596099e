#include "runtime/plan/plan.h"

#include "runtime/plan/planning.h"
#include "runtime/plan/scout.h"

typedef struct {
  bool *met; // for each goal
  const Replay **tests;
  uint32_t count;
} Written;

// A test that `without` forbids, or that leaves the sub-model, is not one of this suite.
static Written count_written(Arena *arena, Arena *scratch, const Planning *planning,
                             const PlanOptions *options) {
  Written written = {arena_new(scratch, bool, planning->allowed->goal_count)};
  if (!value_field(planning->settings, "count_written").integer)
    return written;
  for (size_t i = 0; i < options->replay_count; i++) {
    const Replay *replay = &options->replays[i];
    g_auto(Tour) edges = {};
    if (replay->test->model == planning->suite->model &&
        planning_trace(planning, planning->allowed, replay->steps, replay->step_count, &edges) &&
        planning_mark(planning, &edges, written.met))
      arena_push(arena, written.tests, written.count, replay);
  }
  return written;
}

static Plan *plan_cheapest(Arena *arena, const Planning *planning, const PlanOptions *options,
                           Diagnostics *diagnostics) {
  g_autoptr(Arena) scratch = arena_create();
  Written written = count_written(arena, scratch, planning, options);
  bool *wanted = arena_new(scratch, bool, planning->allowed->goal_count);
  for (uint32_t goal = 0; goal < planning->allowed->goal_count; goal++)
    wanted[goal] = planning->demanded[goal] && !written.met[goal];

  g_auto(Tour) edges = {};
  uint64_t bound;
  if (!planning_cover(planning, wanted, planning->tests, &(Random){options->seed}, &edges, &bound,
                      diagnostics))
    return nullptr;
  Plan *plan = planning_finish(arena, planning, &edges, written.met, diagnostics);
  plan->lower_bound = bound;
  plan->proved = plan->complete && plan->cost == bound;
  for (uint32_t i = 0; i < plan->coverage_count; i++)
    if (plan->coverage[i].written) {
      plan->written = written.tests;
      plan->written_count = written.count;
    }
  return plan;
}

const Plan *plan_suite(Arena *arena, const Script *, const Suite *suite, Graph *graph,
                       const PlanOptions *options, Diagnostics *diagnostics) {
  size_t errors = diagnostics->error_count;
  if (!graph->complete)
    scout_graph(graph, diagnostics);
  if (diagnostics->error_count > errors)
    return nullptr;
  g_autoptr(Arena) scratch = arena_create();
  const Planning *planning = planning_begin(scratch, graph, suite, diagnostics);
  if (!planning)
    return nullptr;
  return plan_cheapest(arena, planning, options ? options : &(PlanOptions){}, diagnostics);
}
