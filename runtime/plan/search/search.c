#include "runtime/plan/search/chain.h"

#include <math.h>

bool search_reaches(const Tests *tests, double bound) {
  constexpr double ROUNDING = 1e-12;
  return !tests->tally.missing && tests->score + ROUNDING * fabs(tests->score) >= bound;
}

bool search_is_over(const Search *search, const Tests *best) {
  if (search->options.report)
    search->options.report(search->options.self, best->score);
  return search_reaches(best, search->options.bound);
}

// Of suites that score the same, the shorter is the better one to run.
static void shorten(Search *search, Chain *chain) {
  constexpr int MOST_ROUNDS = 50;
  constexpr int MOST_IDLE_ROUNDS = 3;
  const Tests *tests = &chain->sketch->tests;
  sketch_revert(chain->sketch);
  chain->first = 0;
  chain->count = tests->count;
  for (int round = 0, idle = 0; round < MOST_ROUNDS && idle < MOST_IDLE_ROUNDS; round++) {
    int64_t steps = tests->tally.steps;
    chain_run_shared(search, chain, 0, chain_stage_tries(search, chain));
    idle = tests->tally.steps < steps - steps / 1000 ? 0 : idle + 1;
  }
}

const Tests *search_run(Arena *arena, const Objective *objective, const SearchOptions *options) {
  static Chain (*const METHODS[])(Search *) = {search_anneal, search_incremental, search_greedy,
                                               search_genetic};
  if (!objective->course->move_count)
    return &sketch_create(arena, objective)->best;
  Atlas atlas = {course_arrivals(arena, objective->course),
                 course_meetings(arena, objective->course)};
  g_autoptr(Crew) crew = crew_create(options->threads);
  Search search = {arena, objective, *options, crew, arena_new(arena, Editor *, options->threads)};
  for (uint32_t i = 0; i < options->threads; i++)
    search.editors[i] = editor_create(arena, objective, &atlas);
  Chain chain = METHODS[options->method](&search);
  shorten(&search, &chain);
  search_is_over(&search, &chain.sketch->best);
  return &chain.sketch->best;
}
