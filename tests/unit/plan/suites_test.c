// Properties of `tests`, `paths`, written tests and incomplete graphs, on random models.
#include "tests/unit/plan/brute.h"

#include <stdlib.h>
#include <string.h>

static constexpr unsigned TRANSITIONS = 1 << KIND_TRANSITIONS;

static Planned plan_sketch(Arena *arena, const Sketch *sketch, const char *entries,
                           const char *more, uint32_t limit) {
  g_autofree char *script = sketch_script(sketch, entries);
  return script_plan(arena, arena_printf(arena, "%s%s", script, more), 0, limit);
}

static uint32_t longest_test(const Plan *plan) {
  uint32_t longest = 0;
  for (uint32_t i = 0; i < plan->test_count; i++)
    longest = MAX(longest, plan->tests[i].step_count);
  return longest;
}

// The fewest tests that meet every goal that one of `length` events can.
static uint64_t fewest_tests(Arena *arena, Sketch sketch, int length, uint32_t *goals) {
  sketch.length = length;
  sketch.restart_cost = 1000;
  const Unfolding *unfolding = unfold(arena, &sketch, TRANSITIONS);
  *goals = brute_feasible(unfolding, TRANSITIONS);
  return brute_cheapest(unfolding) / 1000 + 1;
}

static void test_tests_share_the_work() {
  Random random = {1};
  int refused = 0, shared = 0;
  for (int round = 0; round < 300; round++) {
    g_autoptr(Arena) arena = arena_create();
    Sketch sketch = sketch_random(&random, (SketchOptions){5, 9, true, true});
    uint32_t tests = 1 + round % 3, goals, fewer_goals;
    const char *entries = arena_printf(arena, "cover transitions; tests: %u", tests);
    Planned planned = plan_sketch(arena, &sketch, entries, "", 0);
    uint64_t fewest = fewest_tests(arena, sketch, sketch.length, &goals);
    g_assert_cmpint(planned.plan != nullptr, ==, fewest <= tests);
    if (!planned.plan) {
      const char *hint = planned.diagnostics.items[0]->hint;
      g_assert_cmpint(strtol(hint + strlen("write `tests: "), nullptr, 10), ==, fewest);
      const char *length = strstr(hint, "length: ");
      if (length) {
        sketch.length = (int)strtol(length + strlen("length: "), nullptr, 10);
        g_assert_nonnull(plan_sketch(arena, &sketch, entries, "", 0).plan);
      }
      refused++;
      continue;
    }
    sketch_replay(&sketch, planned.plan);
    g_assert_cmpuint(planned.plan->test_count, <=, tests);
    g_assert_cmpuint(brute_recount(unfold(arena, &sketch, TRANSITIONS), TRANSITIONS, planned.plan),
                     ==, goals);
    int shorter = (int)longest_test(planned.plan) - 1;
    if (shorter > 0)
      g_assert_true(fewest_tests(arena, sketch, shorter, &fewer_goals) > tests ||
                    fewer_goals < goals);
    shared += planned.plan->test_count > 1;
  }
  g_assert_cmpint(refused, >, 20);
  g_assert_cmpint(shared, >, 50);
}

// Lists each path as its rules and spots. `way` is the text of the one that has led to `spot`.
static void list_paths(const Sketch *sketch, Spot spot, bool *taken, const char *way,
                       GHashTable *paths) {
  bool extended = false;
  taken[spot_number(spot)] = true;
  for_calls (call, sketch) {
    Spot next = spot;
    if (sketch->rules[call.rule].excluded || !sketch_take(sketch, &next, call) ||
        taken[spot_number(next)])
      continue;
    extended = true;
    g_autofree char *longer = g_strdup_printf("%s %d:%d", way, call.rule, spot_number(next));
    list_paths(sketch, next, taken, longer, paths);
  }
  taken[spot_number(spot)] = false;
  if (*way && (sketch->has_end ? sketch->ends[spot.state] : !extended))
    g_hash_table_add(paths, g_strdup(way));
}

static void test_paths() {
  Random random = {2};
  uint32_t total = 0;
  for (int round = 0; round < 300; round++) {
    g_autoptr(Arena) arena = arena_create();
    Sketch sketch = sketch_random(
        &random, (SketchOptions){7, round % 2 ? 8 : 14, round % 2, .excluding = true});
    g_autoptr(GHashTable) paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    list_paths(&sketch, (Spot){}, (bool[SKETCH_STATES * 9]){}, "", paths);
    const Plan *plan = plan_sketch(arena, &sketch, "cover paths", "", 0).plan;
    sketch_replay(&sketch, plan);
    g_assert_true(plan->proved);
    g_assert_cmpuint(plan->coverage->total, ==, g_hash_table_size(paths));
    g_assert_cmpuint(plan->coverage->covered, ==, g_hash_table_size(paths));
    total += plan->coverage->total;
    for (const PlanTest *test = plan->tests; test < plan->tests + plan->test_count; test++) {
      g_autoptr(GString) way = g_string_new(nullptr);
      Spot spot = {};
      for (uint32_t i = 0; i < test->step_count; i++) {
        Call call = sketch_call(&sketch, &test->steps[i]);
        sketch_take(&sketch, &spot, call);
        g_string_append_printf(way, " %d:%d", call.rule, spot_number(spot));
        g_hash_table_remove(paths, way->str);
      }
    }
    g_assert_cmpuint(g_hash_table_size(paths), ==, 0);
  }
  g_assert_cmpuint(total, >, 1000);
}

static const char *write_test(Arena *arena, const PlanTest *test) {
  g_autoptr(GString) out = g_string_new("test \"written\" of M {\n");
  for (const PlanStep *step = test->steps; step < test->steps + test->step_count; step++) {
    g_string_append_printf(out, "  %s", step->transition->rule->name);
    for (uint32_t i = 0; i < step->transition->rule->parameter_count; i++)
      g_string_append_printf(out, "%s %d", i ? "," : "", (int)step->arguments[i].integer);
    g_string_append_c(out, '\n');
  }
  return arena_printf(arena, "%s}\n", out->str);
}

static void test_written_tests_count() {
  Random random = {3};
  int compared = 0;
  for (int round = 0; round < 300; round++) {
    g_autoptr(Arena) arena = arena_create();
    Sketch sketch = sketch_random(&random, (SketchOptions){5, 10, round % 2, true});
    const Plan *whole = plan_sketch(arena, &sketch, "cover transitions", "", 0).plan;
    if (!whole->test_count)
      continue;
    const char *written = write_test(arena, whole->tests);
    const Plan *rest = plan_sketch(arena, &sketch, "cover transitions", written, 0).plan;
    sketch_replay(&sketch, rest);
    g_assert_cmpuint(rest->cost + whole->tests->step_count, <=, whole->cost);
    g_assert_cmpuint(rest->coverage->covered, ==, whole->coverage->covered);
    g_assert_cmpuint(rest->written_count, ==, rest->coverage->written > 0);
    const Unfolding *unfolding = unfold(arena, &sketch, TRANSITIONS);
    g_assert_cmpuint(brute_recount(unfolding, TRANSITIONS, rest), ==,
                     rest->coverage->covered - rest->coverage->written);
    Plan both = *whole;
    both.tests = arena_new(arena, PlanTest, both.test_count = rest->test_count + 1);
    for (uint32_t i = 0; i < both.test_count; i++)
      both.tests[i] = i ? rest->tests[i - 1] : whole->tests[0];
    g_assert_cmpuint(brute_recount(unfolding, TRANSITIONS, &both), ==, whole->coverage->covered);
    const Plan *heedless =
        plan_sketch(arena, &sketch, "cover transitions; count_written: false", written, 0).plan;
    g_assert_cmpuint(heedless->cost, ==, whole->cost);
    compared++;
  }
  g_assert_cmpint(compared, >, 200);
}

static void test_incomplete_graphs() {
  Random random = {4};
  int incomplete = 0;
  for (int round = 0; round < 300; round++) {
    g_autoptr(Arena) arena = arena_create();
    Sketch sketch = sketch_random(&random, (SketchOptions){4, 10, true, true});
    const Plan *plan = plan_sketch(arena, &sketch, "cover transitions", "", 3 + round % 6).plan;
    sketch_replay(&sketch, plan);
    const Unfolding *unfolding = unfold(arena, &sketch, TRANSITIONS);
    uint32_t feasible = brute_feasible(unfolding, TRANSITIONS);
    g_assert_cmpuint(plan->coverage->covered, ==, brute_recount(unfolding, TRANSITIONS, plan));
    g_assert_cmpuint(plan->coverage->infeasible, <=, plan->coverage->total - feasible);
    g_assert_cmpuint(plan->coverage->covered + plan->unmet_count, ==, plan->coverage->total);
    g_assert_cmpuint(plan->lower_bound, <=, brute_cheapest(unfolding));
    g_assert_true(plan->complete || !plan->proved);
    incomplete += !plan->complete;
  }
  g_assert_cmpint(incomplete, >, 30);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_func("/suites/tests", test_tests_share_the_work);
  g_test_add_func("/suites/paths", test_paths);
  g_test_add_func("/suites/written", test_written_tests_count);
  g_test_add_func("/suites/incomplete", test_incomplete_graphs);
  return g_test_run();
}
