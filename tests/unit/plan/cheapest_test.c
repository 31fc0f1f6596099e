// Plans of random models, beside brute force. With `-m perf` it tries more and larger ones, and
// prints the rows that bench/plan.js shows.
#include "tests/unit/plan/brute.h"

typedef struct {
  const char *name;
  SketchOptions options;
  unsigned kinds; // 0 for any one or two
  int models;
  bool exact;
} Trial;

static const Trial TRIALS[] = {
    {"unguarded-transitions", {6, 10}, 1 << KIND_TRANSITIONS, 2000, true},
    {"unguarded-without", {6, 10, .excluding = true}, 1 << KIND_TRANSITIONS, 300, true},
    {"unguarded-pairs", {5, 6}, 1 << KIND_PAIRS, 400, true},
    {"unguarded-triples", {5, 5}, 1 << KIND_TRIPLES, 400, true},
    {"guarded-transitions", {5, 11, true}, 1 << KIND_TRANSITIONS, 600},
    {"guarded-length", {5, 10, true, true, true}, 1 << KIND_TRANSITIONS, 400},
    {"guarded-any-criteria", {5, 7, true, true, true}, 0, 800},
};

static unsigned choose_kinds(Random *random) {
  unsigned first = 1 << random_below(random, KIND_COUNT);
  return random_below(random, 2) ? first : first | 1 << random_below(random, KIND_COUNT);
}

static void check_coverage(const Unfolding *unfolding, unsigned kinds, const Plan *plan) {
  const Coverage *coverage = plan->coverage;
  uint32_t unmet = 0;
  for (Kind kind = 0; kind < KIND_COUNT; kind++)
    if (kinds >> kind & 1) {
      g_assert_cmpuint(coverage->covered, ==, brute_recount(unfolding, 1 << kind, plan));
      g_assert_cmpuint(coverage->covered, ==, brute_feasible(unfolding, 1 << kind));
      g_assert_cmpuint(coverage->covered + coverage->infeasible, ==, coverage->total);
      unmet += MIN(coverage->infeasible, PLAN_UNMET_LIMIT);
      coverage++;
    }
  g_assert_cmpuint(plan->unmet_count, ==, unmet);
}

// Plans a sketch, and checks all but its cost.
static const Plan *plan_checked(Arena *arena, const Sketch *sketch, Random *random,
                                unsigned kinds) {
  g_autoptr(GString) entries = g_string_new(nullptr);
  for (Kind kind = 0; kind < KIND_COUNT; kind++)
    if (kinds >> kind & 1)
      g_string_append_printf(entries, "%s\n", kind_entry(kind));
  g_autofree char *script = sketch_script(sketch, entries->str);
  if (g_test_verbose())
    g_test_message("%s", script);
  const Plan *plan = script_plan(arena, script, random_next(random), 0).plan;
  sketch_replay(sketch, plan);
  check_coverage(unfold(arena, sketch, kinds), kinds, plan);
  return plan;
}

static void test_beside_brute_force(const void *data) {
  const Trial *trial = data;
  SketchOptions options = trial->options;
  options.rules += g_test_perf() ? options.rules / 3 : 0;
  Random random = {trial - TRIALS};
  int compared = 0, equal = 0, proved = 0;
  double excess = 0;
  while (compared < trial->models) {
    g_autoptr(Arena) arena = arena_create();
    Sketch sketch = sketch_random(&random, options);
    unsigned kinds = trial->kinds ? trial->kinds : choose_kinds(&random);
    const Unfolding *unfolding = unfold(arena, &sketch, kinds);
    uint32_t goals = brute_feasible(unfolding, ~0U);
    if (goals > (g_test_perf() ? 14 : 11))
      continue;
    const Plan *plan = plan_checked(arena, &sketch, &random, kinds);
    g_assert_true(plan->proved || !trial->exact);
    uint64_t least = brute_cheapest(unfolding);
    g_assert_cmpuint(plan->lower_bound, <=, least);
    g_assert_cmpuint(least, <=, plan->cost);
    if (goals < 2)
      continue;
    compared++;
    equal += plan->cost == least;
    proved += plan->proved;
    excess += (double)(plan->cost - least) / MAX(least, 1) / trial->models;
  }
  g_assert_cmpfloat(excess, <=, trial->exact ? 0 : 0.02);
  g_test_message("row %s %d %d %d %f", trial->name, compared, equal, proved, excess);
}

// Too large for brute force, and for one beam search.
static void test_larger_models() {
  Random random = {100};
  for (int i = 0; i < KIND_COUNT; i++) {
    g_autoptr(Arena) arena = arena_create();
    Sketch sketch = sketch_random(&random, (SketchOptions){10, 30, true, true, true});
    plan_checked(arena, &sketch, &random, 1 << KIND_TRANSITIONS | 1 << i);
  }
}

// These are exact by the flow alone: they have too many goals for a search to prove anything.
static void test_larger_unguarded_models_are_proved() {
  Random random = {101};
  for (int i = 0; i < 60; i++) {
    g_autoptr(Arena) arena = arena_create();
    Sketch sketch =
        sketch_random(&random, (SketchOptions){50, i % 3 ? 100 : 200, .excluding = i % 2});
    g_assert_true(plan_checked(arena, &sketch, &random, 1 << (KIND_TRANSITIONS + i % 3))->proved);
  }
}

static void test_a_seed_gives_one_plan() {
  g_autoptr(Arena) arena = arena_create();
  Sketch sketch = sketch_random(&(Random){102}, (SketchOptions){12, 80, true});
  g_autofree char *script = sketch_script(&sketch, "cover transitions");
  const Plan *one = script_plan(arena, script, 7, 0).plan,
             *other = script_plan(arena, script, 7, 0).plan;
  g_assert_cmpuint(one->steps, >, 40);
  g_assert_cmpuint(one->steps, ==, other->steps);
  g_assert_cmpuint(one->test_count, ==, other->test_count);
  for (uint32_t test = 0; test < one->test_count; test++)
    for (uint32_t i = 0; i < one->tests[test].step_count; i++)
      g_assert_cmpuint(one->tests[test].steps[i].transition->index, ==,
                       other->tests[test].steps[i].transition->index);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  for (const Trial *trial = TRIALS; trial < TRIALS + G_N_ELEMENTS(TRIALS); trial++) {
    g_autofree char *path = g_strconcat("/plan/brute/", trial->name, nullptr);
    g_test_add_data_func(path, trial, test_beside_brute_force);
  }
  g_test_add_func("/plan/larger", test_larger_models);
  g_test_add_func("/plan/larger-unguarded", test_larger_unguarded_models_are_proved);
  g_test_add_func("/plan/seed", test_a_seed_gives_one_plan);
  return g_test_run();
}
