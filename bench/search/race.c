// Prints how a search's best score grows, as lines of seconds and score. The seconds are those of
// all threads together, so that using more cores is no advantage. The clock starts when the
// script's only model has been explored, which both sides need.
//
//   race FILE SEED                        plans the script's first suite; a walk scores its steps
//   race FILE SEED TESTS LENGTH PENALTY   runs the baseline on its model
#include "bench/search/paper.h"
#include "compiler/compile.h"
#include "runtime/explore/check.h"
#include "runtime/explore/weights.h"
#include "runtime/plan/plan.h"

#include <stdio.h>
#include <time.h>

static void print_score(void *start, double score) {
  printf("%.6f %.17g\n", (double)(clock() - *(clock_t *)start) / CLOCKS_PER_SEC, score);
}

int main(int count, char **arguments) {
  if (count != 3 && count != 6)
    return 2;
  g_autoptr(Arena) arena = arena_create();
  Diagnostics diagnostics = {arena};
  const Program *program = compile_file(arena, arguments[1], nullptr, &diagnostics);
  const Script *script = program ? script_load(arena, program, &diagnostics) : nullptr;
  if (!script)
    return 2;
  Graph *graph = script_check(arena, script, nullptr, &diagnostics).graphs[0];
  const Suite *suite = &program->suites[0];
  uint64_t seed = g_ascii_strtoull(arguments[2], nullptr, 10);
  clock_t start = clock();
  if (count == 3) {
    PlanOptions options = {.seed = seed, .report = print_score, .self = &start};
    const Plan *plan = plan_suite(arena, script, suite, graph, &options, &diagnostics);
    if (plan && !plan->score)
      print_score(&start, plan->steps);
    return !plan;
  }
  paper_anneal(&(Experiment){
      graph, weights_evaluate(arena, script, suite->model, suite->weights, &diagnostics),
      g_ascii_strtoull(arguments[3], nullptr, 10), g_ascii_strtoull(arguments[4], nullptr, 10),
      g_ascii_strtod(arguments[5], nullptr), seed, print_score, &start});
  return 0;
}
