// Planning again, after some tests have passed, some transitions have failed, and a test has
// strayed.
#include "runtime/plan/progress.h"

#include "tests/unit/plan/brute.h"

typedef struct {
  const Graph *graph;
  Sketch sketch; // with the failed rules excluded
} Failures;

static bool has_failed(void *self, uint32_t edge) {
  const Failures *failures = self;
  PlanStep step = graph_step(failures->graph, edge);
  return failures->sketch.rules[sketch_call(&failures->sketch, &step).rule].excluded;
}

// A random walk that takes no failed rule.
static PlanTest stray(Arena *arena, Failures *failures, Random *random) {
  const Graph *graph = failures->graph;
  PlanTest test = {};
  for (uint32_t at = 0, tries = random_below(random, 5); tries--;) {
    EdgeRange edges = graph->outgoing[at];
    uint32_t edge = edges.first + random_below(random, edges.end - edges.first);
    if (edge == edges.end || has_failed(failures, edge))
      break;
    arena_push(arena, test.steps, test.step_count, graph_step(graph, edge));
    at = graph->edges[edge].target;
  }
  return test;
}

static void check_replan(Arena *arena, Random *random, Kind kind, SketchOptions options) {
  Sketch sketch = sketch_random(random, options);
  g_autofree char *script = sketch_script(&sketch, kind_entry(kind));
  Planned planned = script_plan(arena, script, 0, 0);
  const Plan *first = planned.plan;
  const Unfolding *unfolding = unfold(arena, &sketch, 1 << kind);
  Progress *progress = progress_create(arena, first, planned.graph, 0);
  g_assert_cmpuint(
      progress_plan(arena, progress, &(Replan){first->tests, first->test_count})->test_count, ==,
      0);

  Failures failures = {planned.graph, sketch};
  failures.sketch.rules[random_below(random, sketch.rule_count)].excluded = true;
  PlanTest prefix = stray(arena, &failures, random);
  const Plan *second =
      progress_plan(arena, progress,
                    &(Replan){.prefix = prefix.steps, prefix.step_count, {has_failed, &failures}});
  for (uint32_t i = 0; i < prefix.step_count; i++)
    g_assert_true(second->tests->steps[i].transition == prefix.steps[i].transition);

  // A prefix that cannot be brought to an end is no valid test.
  Plan valid = *second;
  if (prefix.step_count && second->tests->step_count == prefix.step_count) {
    valid.test_count--;
    valid.tests++;
    valid.steps -= prefix.step_count;
    valid.cost -= prefix.step_count + (valid.test_count ? sketch.restart_cost : 0);
  }
  sketch_replay(&failures.sketch, &valid);

  for (uint32_t i = 0; i < second->test_count; i++)
    progress_record(progress, second->tests[i].steps, second->tests[i].step_count);
  uint32_t count, covered = progress_coverage(arena, progress, &count)->covered;
  g_assert_cmpuint(covered, ==, brute_recount(unfolding, 1 << kind, second));
  g_assert_cmpuint(covered, >=,
                   brute_feasible(unfold(arena, &failures.sketch, 1 << kind), 1 << kind));
  g_assert_cmpuint(covered + second->unmet_count, >=, first->coverage->covered);
  for (const UnmetGoal *unmet = second->unmet; unmet < second->unmet + second->unmet_count;
       unmet++) {
    g_assert_cmpint(unmet->reason, ==, UNMET_AVOIDED);
    PlanStep step = {unmet->obstacle, (Value[3]){}};
    g_assert_true(failures.sketch.rules[sketch_call(&sketch, &step).rule].excluded);
  }
  g_assert_cmpuint(
      progress_plan(arena, progress, &(Replan){.avoid = {has_failed, &failures}})->test_count, ==,
      0);
}

static void test_random_failures() {
  Random random = {1};
  for (int round = 0; round < 750; round++) {
    g_autoptr(Arena) arena = arena_create();
    Kind kind = (Kind[]){KIND_TRANSITIONS, KIND_STATES, KIND_PAIRS}[round % 3];
    int rules = kind == KIND_PAIRS ? 6 : round % 250 != 1 ? 11 : 80;
    check_replan(arena, &random, kind, (SketchOptions){rules / 6 + 4, rules, round % 4 > 0, true});
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_func("/progress/failures", test_random_failures);
  return g_test_run();
}
