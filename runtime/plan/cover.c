// From the goals that a suite demands to its cheapest tests.
#include "base/wording.h"
#include "runtime/plan/cheapest.h"
#include "runtime/plan/planning.h"

#include <string.h>

// The goals of the start need a test, but no move.
static bool *open_goals(Arena *arena, const Course *course, const bool *wanted) {
  bool *open = arena_copy(arena, wanted, course->goal_count);
  for_goals (goal, course, course->start_goals)
    open[goal] = false;
  return open;
}

// What was proved on a part of the course holds only for the tours that stay in it. One that leaves
// it is at least as long as the way to its border; and goals that no step shares need one each.
static uint64_t bound_beyond(const Planning *planning, const Task *task, uint64_t bound) {
  const Goals *goals = planning->goals;
  for (uint32_t position = 0; position < goals->course.position_count; position++)
    if (!(goals->graph->marks[goals->configurations[position]] & MARK_EXPANDED))
      bound = MIN(bound, planning->allowed->from_start[position] + 1ULL);
  bound = goals->forgetful ? 0 : bound;
  g_autofree uint32_t *counts = g_new0(uint32_t, goals->criterion_count);
  for (uint32_t goal = 0; goal < goals->course.goal_count; goal++)
    counts[goals->course.criteria[goal]] += task->open[goal];
  for (uint32_t criterion = 0; criterion < goals->criterion_count; criterion++)
    if (criterion_is_single(goals, criterion))
      bound = MAX(bound, counts[criterion]);
  return bound;
}

// A `length` at which that many tests are enough, or 0.
static uint32_t find_length(const Planning *planning, uint32_t tests, Random *random) {
  g_autoptr(Arena) arena = arena_create();
  const Course *course = course_trim(arena, planning->allowed, (Trim){COURSE_NONE, true});
  bool *wanted = arena_new(arena, bool, course->goal_count);
  for (uint32_t goal = 0; goal < course->goal_count; goal++)
    wanted[goal] =
        planning->needs[goal] != COURSE_NONE && planning_demands(planning, course->criteria[goal]);
  Task task = {course, open_goals(arena, course, wanted), planning->restart_cost};
  g_auto(Tour) tour = cheapest_tour(&task, 100, random).tour;
  return !tour_overflows(&tour) && spread_tour(&task, &tour, tests, random) ? tour_longest(&tour)
                                                                            : 0;
}

static void report_too_few(const Planning *planning, uint32_t tests, uint32_t needed,
                           Random *random, Diagnostics *diagnostics) {
  Arena *arena = diagnostics->arena;
  bool limited = planning->length != COURSE_NONE;
  Diagnostic *error = diagnose_error(
      diagnostics, planning_span(planning, "tests"),
      "the goals do not fit in %s%s: the fewest found is %s", count_spelling(arena, tests, "test"),
      limited ? arena_printf(arena, " of %s", count_spelling(arena, planning->length, "event"))
              : "",
      number_spelling(arena, needed));
  uint32_t length = limited ? find_length(planning, tests, random) : 0;
  if (length > planning->length)
    diagnostic_hint(error, "write `tests: %u`, or `length: %u`", needed, length);
  else
    diagnostic_hint(error, "write `tests: %u`", needed);
}

bool planning_cover(const Planning *planning, const bool *wanted, uint32_t tests, Random *random,
                    Tour *edges, uint64_t *bound, Diagnostics *diagnostics) {
  *bound = 0;
  if (!memchr(wanted, true, planning->allowed->goal_count))
    return true;
  g_autoptr(Arena) arena = arena_create();
  const Course *course = course_trim(arena, planning->allowed, (Trim){planning->length, true});
  Task task = {course, open_goals(arena, course, wanted), planning->restart_cost};
  Solution solution = cheapest_tour(&task, 100, random);
  g_auto(Tour) tour = solution.tour;
  if (tour_overflows(&tour)) {
    diagnostic_hint(
        diagnose_error(diagnostics, planning->suite->node->name->span,
                       "the tests for these goals have more than %s",
                       count_spelling(arena, TOUR_LIMIT, "step")),
        "cover a sub-model or a weaker criterion, or set a `length` that leaves far goals out");
    return false;
  }
  *bound =
      planning->goals->complete ? solution.bound : bound_beyond(planning, &task, solution.bound);
  if (tests && !spread_tour(&task, &tour, tests, random)) {
    report_too_few(planning, tests, tour.test_count, random, diagnostics);
    return false;
  }
  planning_unfold(planning, course, planning->allowed, &tour, edges);
  return true;
}
