#include "runtime/plan/plan.h"

#include "runtime/plan/planning.h"
#include "runtime/plan/scout.h"
#include "runtime/plan/search/weighted.h"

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

static Plan *plan_cheapest(Arena *arena, const Planning *planning, const bool *known,
                           const PlanOptions *options, Diagnostics *diagnostics) {
  g_autofree bool *wanted = g_new(bool, planning->allowed->goal_count + 1);
  for (uint32_t goal = 0; goal < planning->allowed->goal_count; goal++)
    wanted[goal] = planning->demanded[goal] && !known[goal];

  g_auto(Tour) edges = {};
  uint64_t bound;
  if (!planning_cover(planning, wanted, planning->tests, &(Random){options->seed}, &edges, &bound,
                      diagnostics))
    return nullptr;
  if (planning->suite->weights && !order_by_weight(planning, known, &edges, diagnostics))
    return nullptr;
  Plan *plan = planning_finish(arena, planning, &edges, known, diagnostics);
  plan->lower_bound = bound;
  plan->proved = plan->complete && plan->cost == bound;
  return plan;
}

static Plan *plan_for_goals(Arena *arena, const Planning *planning, const PlanOptions *options,
                            Diagnostics *diagnostics) {
  g_autoptr(Arena) scratch = arena_create();
  Written written = count_written(arena, scratch, planning, options);
  Plan *plan = (planning->suite->objective ? plan_searched : plan_cheapest)(
      arena, planning, written.met, options, diagnostics);
  for (uint32_t i = 0; plan && i < plan->coverage_count; i++)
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
  if (!planning || !search_settings_check(planning, diagnostics))
    return nullptr;
  bool walks = value_field(planning->settings, "walk").kind != VALUE_NULL;
  return (walks ? plan_walk : plan_for_goals)(arena, planning, options ? options : &(PlanOptions){},
                                              diagnostics);
}
