// The plan of a suite with an objective: its budget, the search, and the score.
#include "base/wording.h"
#include "lang/print.h"
#include "runtime/plan/search/bound.h"
#include "runtime/plan/search/search.h"
#include "runtime/plan/search/weighted.h"

#include <math.h>
#include <string.h>

// The most that `tests` times `length` may be.
static constexpr uint64_t BUDGET_LIMIT = 20'000'000;

typedef struct {
  Arena *arena;
  const Planning *planning;
  const bool *known;
  Random random;
  Diagnostics *diagnostics;
  uint32_t tests, length; // the budget
  Tour start;             // of edges; it meets the suite's `cover` within the budget
  uint64_t least_cost;    // of any suite that meets the `cover`
} Request;

// The cheapest tests for those of the goals that no written test meets.
static bool cover(Request *request, const bool *goals, uint32_t tests, Tour *edges, uint64_t *bound,
                  Diagnostics *diagnostics) {
  uint32_t count = request->planning->allowed->goal_count;
  bool *wanted = arena_new(request->arena, bool, count);
  for (uint32_t goal = 0; goal < count; goal++)
    wanted[goal] = goals[goal] && !request->known[goal];
  return planning_cover(request->planning, wanted, tests, &request->random, edges, bound,
                        diagnostics);
}

// What the suite leaves open is as much as it takes to meet every goal.
static bool complete_budget(Request *request) {
  const Planning *planning = request->planning;
  Tour all = {};
  uint64_t bound;
  if (cover(request, planning->feasible, planning->tests, &all, &bound,
            &(Diagnostics){request->arena})) {
    tour_replace(&request->start, all);
  } else {
    // Some goals exclude each other, and there are too few tests for them all.
    if (!cover(request, planning->feasible, 0, &all, &bound, request->diagnostics))
      return false;
    if (request->length == COURSE_NONE)
      request->length = MAX(tour_longest(&all), tour_longest(&request->start));
    tour_clear(&all);
  }
  request->tests = request->tests ?: MAX(request->start.test_count, 1);
  if (request->length == COURSE_NONE)
    request->length = MAX(tour_longest(&request->start), 1);
  return true;
}

static bool set_budget(Request *request) {
  const Planning *planning = request->planning;
  // Sharing the goals out among the tests costs steps, so it is done only if it has to be.
  if (!cover(request, planning->demanded, 0, &request->start, &request->least_cost,
             request->diagnostics))
    return false;
  if (planning->tests && request->start.test_count > planning->tests) {
    tour_replace(&request->start, (Tour){});
    if (!cover(request, planning->demanded, planning->tests, &request->start, &request->least_cost,
               request->diagnostics))
      return false;
  }
  if ((!request->tests || request->length == COURSE_NONE) && !complete_budget(request))
    return false;
  if ((uint64_t)request->tests * request->length <= BUDGET_LIMIT)
    return true;
  const char *setting = planning->length == COURSE_NONE ? "tests" : "length";
  diagnostic_hint(diagnose_error(request->diagnostics, planning_span(planning, setting),
                                 "a search cannot fill %s of %s",
                                 count_spelling(request->arena, request->tests, "test"),
                                 count_spelling(request->arena, request->length, "event")),
                  "`tests` times `length` can be %s at most",
                  number_spelling(request->arena, BUDGET_LIMIT));
  return false;
}

// If the budget has room for every goal, the planner of covers finds the way better than a search.
// That does not hold for `diversity`, which gains by more steps than the goals need.
static void start_from_cover(Request *request, const Objective *objective) {
  const Planning *planning = request->planning;
  if (!planning->tests || planning->length == COURSE_NONE || objective->spread_count ||
      !objective->account_count || !objective_may_meet_all(objective))
    return;
  Tour all = {};
  uint64_t bound;
  if (cover(request, planning->feasible, 0, &all, &bound, &(Diagnostics){request->arena}) &&
      all.test_count <= request->tests)
    tour_replace(&request->start, all);
  else
    tour_clear(&all);
}

// A trimmed course keeps only the first of twins, which is the nearest before the others.
static Tour moves_of(const Course *course, const Course *choices, const Tour *edges) {
  Tour tour = {};
  for (uint32_t at = 0, position = 0; at < edges->count; at++) {
    uint32_t move = TOUR_BREAK;
    if (edges->items[at] != TOUR_BREAK) {
      uint32_t choice = course_follow(choices, position, edges->items[at]), twin = choice;
      while (!course_twins(choices, choice, twin) ||
             (move = course_follow(course, position, choices->moves[twin].edge)) == COURSE_NONE)
        twin--;
    }
    tour_add(&tour, move);
    position = move == TOUR_BREAK ? 0 : course->moves[move].target;
  }
  return tour;
}

static Tour tour_of(const Objective *objective, const Tests *tests) {
  Tour tour = {};
  for (uint32_t test = 0; test < tests->count; test++)
    if (tests->sizes[test]) {
      tour_append(&tour, test_moves(tests, test), tests->sizes[test]);
      tour_add(&tour, TOUR_BREAK);
    }
  if (!tour.count && objective->counts_start)
    tour_add(&tour, TOUR_BREAK);
  return tour;
}

static const Score *describe_score(Arena *arena, const Objective *objective, const Tests *tests,
                                   double bound) {
  // Adding 0 turns -0 into 0.
  double sign = objective->minimize ? -1 : 1;
  bool best = search_reaches(tests, bound);
  Score score = {sign * tests->score + 0, sign * (best ? tests->score : bound) + 0, best,
                 tests->count, tests->length};
  GHashTable *seen = arena_table(arena);
  for (uint32_t i = 0; i < objective->operation_count; i++) {
    const Operation *operation = &objective->formula[i];
    if (operation->term->kind == TERM_ARITHMETIC || operation->term->kind == TERM_NUMBER)
      continue;
    Node bare = *operation->term->node;
    bare.flags &= ~FLAG_PARENTHESIZED;
    const char *name = print_to_text(arena, &bare);
    if (g_hash_table_add(seen, (char *)name))
      arena_push(arena, score.terms, score.term_count,
                 (PlanTerm){name, objective_term(objective, operation, &tests->tally)});
  }
  return arena_copy(arena, &score, sizeof score);
}

// Cost counts restarts too, and there are at most as many of those as the budget allows.
static uint64_t fewest_steps(const Request *request) {
  uint64_t restarts = (uint64_t)request->planning->restart_cost * (request->tests - 1);
  return request->least_cost - MIN(request->least_cost, restarts);
}

static bool check_result(const Request *request, const Tests *best) {
  Span span = request->planning->suite->objective->node->span;
  if (best->score == SCORE_NONE) {
    diagnostic_hint(diagnose_error(request->diagnostics, span,
                                   "this objective has no value for any suite that was tried"),
                    "it divides by zero, or its numbers are too large");
    return false;
  }
  if (!best->tally.steps && !memchr(request->known, true, request->planning->allowed->goal_count))
    diagnostic_hint(diagnose_warning(request->diagnostics, span,
                                     "no test was found that improves this objective"),
                    "add a `cover`, or give coverage a larger part in it");
  return true;
}

static Plan *search_for_plan(Arena *arena, Request *request, const PlanOptions *options) {
  const Planning *planning = request->planning;
  Problem problem = {planning, .known = request->known,
                     .weights = weigh_goals(request->arena, planning, request->diagnostics)};
  if (!problem.weights || !set_budget(request))
    return nullptr;
  problem.course = course_trim(request->arena, planning->allowed, (Trim){request->length, true});
  problem.test_count = request->tests;
  const Objective *objective = objective_create(request->arena, &problem, request->diagnostics);
  if (!objective)
    return nullptr;

  start_from_cover(request, objective);
  g_auto(Tour) tour = moves_of(problem.course, planning->allowed, &request->start);
  SearchOptions search = {(Method)value_field(planning->settings, "search").member->index,
                          value_field(planning->settings, "cooling").real,
                          value_field(planning->settings, "effort").real,
                          options->seed,
                          options->threads ?: g_get_num_processors(),
                          objective_bound(objective, fewest_steps(request), nullptr),
                          &tour,
                          options->report,
                          options->self};
  const Tests *best = search_run(request->arena, objective, &search);
  if (!check_result(request, best))
    return nullptr;

  tour_replace(&tour, tour_of(objective, best));
  g_auto(Tour) edges = {};
  planning_unfold(planning, problem.course, planning->allowed, &tour, &edges);
  order_by_weight(planning, request->known, &edges, request->diagnostics);
  Plan *plan = planning_finish(arena, planning, &edges, request->known, request->diagnostics);
  plan->lower_bound = request->least_cost;
  plan->score = describe_score(
      arena, objective, best,
      plan->complete ? objective_bound(objective, fewest_steps(request), best) : INFINITY);
  return plan;
}

Plan *plan_searched(Arena *arena, const Planning *planning, const bool *known,
                    const PlanOptions *options, Diagnostics *diagnostics) {
  g_autoptr(Arena) scratch = arena_create();
  Request request = {scratch,     planning,        known,           {options->seed},
                     diagnostics, planning->tests, planning->length};
  Plan *plan = search_for_plan(arena, &request, options);
  tour_clear(&request.start);
  return plan;
}
