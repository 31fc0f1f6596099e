// Shares a cover out among a number of tests: a bisection for the least `length` at which they
// suffice. Cutting up the cheapest tour is quick, and narrows the range; then a few lengths are
// planned afresh, with restarts so dear that fewer tests always win.
#include "runtime/plan/cheapest.h"
#include "runtime/plan/greedy.h"

static constexpr int FRESH_PLANS = 5;
static constexpr uint32_t FRESH_EFFORT = 25;

// Takes `other` if it has few enough tests.
static bool keep_if_few(Tour *tour, Tour other, uint32_t tests) {
  bool few = other.test_count <= tests && !tour_overflows(&other);
  if (few)
    tour_replace(tour, other);
  else
    tour_clear(&other);
  return few;
}

static uint32_t least_length(const Task *task, const Tour *tour, uint32_t tests) {
  g_autoptr(Arena) arena = arena_create();
  const uint32_t *needs = course_needs(arena, task->course);
  uint32_t least = (tour->count - tour->test_count) / 2 / tests; // a guess, to spare hopeless plans
  for (uint32_t goal = 0; goal < task->course->goal_count; goal++)
    if (task->open[goal])
      least = MAX(least, needs[goal]);
  return MAX(least, task->course->to_end[0]);
}

bool spread_tour(const Task *task, Tour *tour, uint32_t tests, Random *random) {
  Course course = *task->course;
  Task thrifty = {&course, task->open, RESTART_COST_LIMIT};
  uint32_t least = least_length(task, tour, tests);
  if (tour->test_count > tests)
    keep_if_few(tour, cheapest_tour(&thrifty, 100, random).tour, tour->test_count);
  if (tour->test_count > tests)
    return false;
  if (tests == 1)
    return true;

  g_auto(Tour) whole = {};
  tour_append(&whole, tour->items, tour->count);
  for (uint32_t low = least; low < tour_longest(tour);) {
    course.length = low + (tour_longest(tour) - low) / 2;
    if (!keep_if_few(tour, greedy_tour(&thrifty, &whole), tests))
      low = course.length + 1;
  }
  for (uint32_t low = least, plans = 0; low < tour_longest(tour) && plans < FRESH_PLANS; plans++) {
    // The answer is seldom far below what cutting gave.
    course.length = tour_longest(tour) - 1 - (tour_longest(tour) - 1 - low) / 4;
    if (!keep_if_few(tour, cheapest_tour(&thrifty, FRESH_EFFORT, random).tour, tests))
      low = course.length + 1;
  }

  course.length = tour_longest(tour);
  Solution polished = {};
  tour_append(&polished.tour, tour->items, tour->count);
  improve_tour(&thrifty, &polished, FRESH_EFFORT, random);
  keep_if_few(tour, polished.tour, tests);
  return true;
}
