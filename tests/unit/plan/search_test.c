// Properties of searched suites and walks, on random models with guards.
#include "tests/unit/plan/brute.h"

#include <math.h>
#include <string.h>

static const char *const SEARCHES[] = {"anneal", "incremental", "greedy", "genetic"};

static const char OBJECTIVE[] = "3 * weighted(transitions) + diversity - steps / 100";

static int weight_of(int rule) {
  return rule * 7 % 5;
}

static Planned plan_weighted(Arena *arena, const Sketch *sketch, const char *entries) {
  g_autoptr(GString) script = g_string_new(nullptr);
  g_autofree char *model = sketch_script(sketch, entries);
  g_string_printf(script, "%sweights of M {\n", model);
  for (int rule = 0; rule < sketch->rule_count; rule++)
    g_string_append_printf(script, "  S%d.e%d: %d\n", sketch->rules[rule].from,
                           sketch->rules[rule].event, weight_of(rule));
  g_string_append(script, "}\n");
  return script_plan(arena, arena_printf(arena, "%s", script->str), 7, 0);
}

// ---- The objective, worked out from how often each rule is taken

typedef struct {
  int times[16];
} Counts;

static Counts add_counts(Counts a, const Counts *b) {
  for (size_t rule = 0; rule < G_N_ELEMENTS(a.times); rule++)
    a.times[rule] += b->times[rule];
  return a;
}

static Counts count_test(const Sketch *sketch, const PlanTest *test) {
  Counts counts = {};
  for (uint32_t i = 0; i < test->step_count; i++)
    counts.times[sketch_call(sketch, &test->steps[i]).rule]++;
  return counts;
}

// Every test that there is, the empty one too; those with the same counts once.
typedef struct {
  Counts *items, all;
  uint32_t count;
} Choices;

static void list_tests(Arena *arena, const Sketch *sketch, Spot spot, Counts counts, int room,
                       Choices *choices) {
  uint32_t same = 0;
  while (same < choices->count && memcmp(&choices->items[same], &counts, sizeof counts) != 0)
    same++;
  if (same == choices->count && (!same || sketch_may_end(sketch, spot))) {
    arena_push(arena, choices->items, choices->count, counts);
    choices->all = add_counts(choices->all, &counts);
  }
  for_calls (call, sketch) {
    Spot next = spot;
    Counts more = counts;
    more.times[call.rule]++;
    if (room && !sketch->rules[call.rule].excluded && sketch_take(sketch, &next, call))
      list_tests(arena, sketch, next, more, room - 1, choices);
  }
}

typedef struct {
  double weighted, diversity, steps, value;
} Terms;

static Terms evaluate(const Sketch *sketch, const Choices *choices, Counts counts) {
  double met = 0, total = 0, steps = 0, feasible = 0, variance = 0;
  for (int rule = 0; rule < sketch->rule_count; rule++) {
    met += counts.times[rule] ? weight_of(rule) : 0;
    total += choices->all.times[rule] ? weight_of(rule) : 0;
    feasible += choices->all.times[rule] > 0;
    steps += counts.times[rule];
  }
  for (int rule = 0; rule < sketch->rule_count; rule++)
    if (choices->all.times[rule])
      variance += pow(counts.times[rule] - steps / feasible, 2) / feasible;
  Terms terms = {total ? met / total : 1,
                 steps ? 1 / (1 + sqrt(variance) / (steps / feasible)) : !feasible, steps};
  terms.value = 3 * terms.weighted + terms.diversity - steps / 100;
  return terms;
}

static double best_of_two(const Sketch *sketch, const Choices *choices) {
  double best = 0;
  for (uint32_t a = 0; a < choices->count; a++)
    for (uint32_t b = a; b < choices->count; b++) {
      Counts both = add_counts(choices->items[a], &choices->items[b]);
      best = fmax(best, evaluate(sketch, choices, both).value);
    }
  return best;
}

static void test_scores_equal_a_recount_and_brute_force() {
  Random random = {1};
  int searched = 0, tight = 0;
  for (int round = 0; round < 120; round++) {
    g_autoptr(Arena) arena = arena_create();
    Sketch sketch = sketch_random(&random, (SketchOptions){5, 12, true, false, true});
    sketch.length = 3 + round % 3;
    Choices choices = {};
    list_tests(arena, &sketch, (Spot){}, (Counts){}, sketch.length, &choices);
    const char *search = SEARCHES[round % 2 ? round / 2 % 4 : 0];
    const char *entries =
        arena_printf(arena, "tests: 2; maximize %s; search: %s; effort: 0.1", OBJECTIVE, search);
    const Plan *plan = plan_weighted(arena, &sketch, entries).plan;
    sketch_replay(&sketch, plan);
    g_assert_cmpuint(plan->test_count, <=, 2);
    Counts counts = {};
    for (uint32_t i = 0; i < plan->test_count; i++) {
      Counts own = count_test(&sketch, &plan->tests[i]);
      counts = add_counts(counts, &own);
    }
    Terms terms = evaluate(&sketch, &choices, counts);
    g_assert_cmpfloat_with_epsilon(plan->score->terms[0].value, terms.weighted, 1e-7);
    g_assert_cmpfloat_with_epsilon(plan->score->terms[1].value, terms.diversity, 1e-7);
    g_assert_cmpfloat(plan->score->terms[2].value, ==, terms.steps);
    g_assert_cmpfloat_with_epsilon(plan->score->value, terms.value, 1e-7);
    double best = best_of_two(&sketch, &choices);
    g_assert_cmpfloat(plan->score->bound, >, best - 1e-7);
    if (search == SEARCHES[0])
      g_assert_cmpfloat(terms.value, >=, 0.99 * best);
    searched += choices.count > 10;
    tight += choices.count > 10 && plan->score->bound < 3.9;
  }
  g_assert_cmpint(searched, >, 30);
  g_assert_cmpint(tight, >, 20);
}

// ---- Every criterion

static void test_covers_bind_and_coverage_equals_a_recount() {
  Random random = {2};
  int planned_count = 0;
  for (int round = 0; round < 100; round++) {
    g_autoptr(Arena) arena = arena_create();
    Sketch sketch = sketch_random(&random, (SketchOptions){7, 16, true, true, true});
    Kind bound = random_below(&random, KIND_COUNT), sought = random_below(&random, KIND_BY);
    if (bound == sought)
      continue;
    const char *entries =
        arena_printf(arena, "%s; maximize covered(%s) - steps / 50; search: %s; effort: 0.01; %s",
                     kind_entry(bound), kind_entry(sought) + strlen("cover "), SEARCHES[round % 4],
                     round % 3 ? "tests: 4" : "");
    Planned planned = plan_weighted(arena, &sketch, entries);
    const Plan *plan = planned.plan;
    if (!plan) {
      g_assert_nonnull(strstr(planned.diagnostics.items[0]->message, "do not fit in 4 tests"));
      continue;
    }
    sketch_replay(&sketch, plan);
    g_assert_cmpuint(plan->test_count, <=, round % 3 ? 4 : plan->score->tests);
    const Unfolding *unfolding = unfold(arena, &sketch, 1 << bound | 1 << sought);
    g_assert_cmpuint(brute_recount(unfolding, 1 << bound, plan), ==,
                     brute_feasible(unfolding, 1 << bound));
    uint32_t met = brute_recount(unfolding, 1 << sought, plan);
    uint32_t feasible = brute_feasible(unfolding, 1 << sought);
    g_assert_cmpuint(plan->coverage[bound != KIND_REACH].covered, ==, met);
    g_assert_cmpfloat(plan->score->terms[0].value, ==, feasible ? (double)met / feasible : 1);
    g_assert_cmpfloat(plan->score->value, <=, plan->score->bound);
    planned_count++;
  }
  g_assert_cmpint(planned_count, >, 60);
}

static int weight_added(const Sketch *sketch, const PlanTest *test, const Counts *before) {
  Counts own = count_test(sketch, test);
  int sum = 0;
  for (int rule = 0; rule < sketch->rule_count; rule++)
    sum += own.times[rule] && !before->times[rule] ? weight_of(rule) : 0;
  return sum;
}

static void test_most_weight_comes_first() {
  Random random = {3};
  int ordered = 0;
  for (int round = 0; round < 100; round++) {
    g_autoptr(Arena) arena = arena_create();
    Sketch sketch = sketch_random(&random, (SketchOptions){6, 16, true});
    sketch.length = 4;
    const char *entries =
        round % 2 ? "cover transitions" : "tests: 5; maximize diversity; effort: 0.01";
    const Plan *plan = plan_weighted(arena, &sketch, entries).plan;
    Counts before = {};
    for (uint32_t i = 0; i < plan->test_count; i++) {
      for (uint32_t later = i + 1; later < plan->test_count; later++)
        g_assert_cmpint(weight_added(&sketch, &plan->tests[i], &before), >=,
                        weight_added(&sketch, &plan->tests[later], &before));
      Counts own = count_test(&sketch, &plan->tests[i]);
      before = add_counts(before, &own);
    }
    ordered += plan->test_count > 2;
  }
  g_assert_cmpint(ordered, >, 20);
}

// ---- Threads

static uint64_t fingerprint(Arena *arena, Planned planned, uint64_t seed, uint32_t threads) {
  const Plan *plan = plan_suite(arena, planned.graph->script, planned.plan->suite, planned.graph,
                                &(PlanOptions){seed, .threads = threads}, &planned.diagnostics);
  uint64_t hash = 0;
  for (const PlanTest *test = plan->tests; test < plan->tests + plan->test_count; test++)
    for (uint32_t i = 0; i < test->step_count; i++)
      hash = random_mix(hash + 1000ULL * i + test->steps[i].transition->index);
  return hash;
}

// With 600 tests, the threads share one chain.
static void test_threads_do_not_matter() {
  Random random = {4};
  for (int round = 0; round < 8; round++) {
    g_autoptr(Arena) arena = arena_create();
    Sketch sketch = sketch_random(&random, (SketchOptions){40, 250, true});
    sketch.has_end = false;
    memset(sketch.ends, 0, sizeof sketch.ends);
    sketch.length = 10;
    const char *entries = arena_printf(
        arena, "tests: %d; maximize weighted(pairs) + diversity; effort: 0.01; search: %s",
        round < 4 ? 10 : 600, SEARCHES[round % 4]);
    Planned planned = plan_weighted(arena, &sketch, entries);
    sketch_replay(&sketch, planned.plan);
    uint64_t alone = fingerprint(arena, planned, 1, 1);
    g_assert_cmpuint(fingerprint(arena, planned, 1, 5), ==, alone);
    g_assert_cmpuint(fingerprint(arena, planned, 2, 2), !=, alone);
  }
}

// ---- Walks

static void test_walks_replay() {
  Random random = {5};
  int full = 0;
  for (int round = 0; round < 300; round++) {
    g_autoptr(Arena) arena = arena_create();
    Sketch sketch = sketch_random(&random, (SketchOptions){8, 24, true, true, true});
    const Plan *plan = plan_weighted(arena, &sketch, "walk: 300").plan;
    const Unfolding *unfolding = unfold(arena, &sketch, 1 << KIND_TRANSITIONS);
    if (!plan) {
      g_assert_cmpuint(brute_feasible(unfolding, 1 << KIND_TRANSITIONS), ==, 0);
      continue;
    }
    sketch_replay(&sketch, plan);
    g_assert_cmpuint(plan->coverage[0].covered, ==,
                     brute_recount(unfolding, 1 << KIND_TRANSITIONS, plan));
    // It is stuck only at the start, or for want of events to get to an end.
    g_assert_cmpuint(plan->steps, <=, 300);
    g_assert_true(!plan->steps || plan->steps >= (sketch.has_end ? 280 : 300));
    full += plan->steps == 300;
  }
  g_assert_cmpint(full, >, 150);
}

static void test_walks_keep_to_the_weights() {
  g_autoptr(Arena) arena = arena_create();
  const Plan *plan = script_plan(arena,
                                 "model M { start state S { on a; on b(n in 1..9); on c; on d } }\n"
                                 "weights of M { a: 6, b: 3, d: 0 }\n"
                                 "suite s of M { walk: 100000 }\n",
                                 0, 0)
                         .plan;
  double shares[4] = {};
  for (const PlanTest *test = plan->tests; test < plan->tests + plan->test_count; test++)
    for (uint32_t i = 0; i < test->step_count; i++)
      shares[test->steps[i].transition->rule->name[0] - 'a'] += 1e-5;
  g_assert_cmpfloat_with_epsilon(shares[0], 0.6, 0.01);
  g_assert_cmpfloat_with_epsilon(shares[1], 0.3, 0.01);
  g_assert_cmpfloat_with_epsilon(shares[2], 0.1, 0.01);
  g_assert_cmpfloat(shares[3], ==, 0);
}

int main(int count, char **arguments) {
  g_test_init(&count, &arguments, nullptr);
  g_test_add_func("/search/scores", test_scores_equal_a_recount_and_brute_force);
  g_test_add_func("/search/covers", test_covers_bind_and_coverage_equals_a_recount);
  g_test_add_func("/search/order", test_most_weight_comes_first);
  g_test_add_func("/search/threads", test_threads_do_not_matter);
  g_test_add_func("/walks/replay", test_walks_replay);
  g_test_add_func("/walks/weights", test_walks_keep_to_the_weights);
  return g_test_run();
}
