// If the moves that have to be made meet every goal, the postman's tour is the cheapest there is.
// Otherwise the better of that tour and a greedy one is improved until it reaches a lower bound or
// the budget is spent.
#include "runtime/plan/cheapest.h"

#include "runtime/plan/bound.h"
#include "runtime/plan/greedy.h"
#include "runtime/plan/postman.h"

#include <string.h>

// The moves that are the only way to some open goal; null unless they meet all the others too.
static bool *find_forced_moves(Arena *arena, const Task *task) {
  const Course *course = task->course;
  uint32_t *only = course_blank(arena, course->goal_count);
  bool *open = arena_copy(arena, task->open, course->goal_count);
  bool *forced = arena_new(arena, bool, course->move_count), any = false;
  for (uint32_t move = 0; move < course->move_count; move++)
    for_goals (goal, course, course->moves[move].goals)
      only[goal] = only[goal] == COURSE_NONE ? move : course->move_count;
  for (uint32_t goal = 0; goal < course->goal_count; goal++)
    if (task->open[goal] && only[goal] < course->move_count) {
      forced[only[goal]] = any = true;
      for_goals (other, course, course->moves[only[goal]].goals)
        open[other] = false;
    }
  return any && !memchr(open, true, course->goal_count) ? forced : nullptr;
}

static void keep_cheaper(const Task *task, Tour *tour, Tour other) {
  if (!tour->count || tour_overflows(tour) ||
      (!tour_overflows(&other) && tour_cost(&other, task) < tour_cost(tour, task)))
    tour_replace(tour, other);
  else
    tour_clear(&other);
}

Solution cheapest_tour(const Task *task, uint32_t effort, Random *random) {
  Solution solution = {};
  g_autoptr(Arena) arena = arena_create();
  const bool *forced = find_forced_moves(arena, task);
  if (forced) {
    Postman postman = postman_tour(task, forced, nullptr, nullptr);
    solution = (Solution){greedy_tour(task, &postman.tour), postman.bound};
    tour_clear(&postman.tour);
    if (tour_cost(&solution.tour, task) == solution.bound)
      return solution;
  }
  keep_cheaper(task, &solution.tour, greedy_tour(task, &(Tour){}));
  if (tour_overflows(&solution.tour))
    return solution;
  uint64_t bound = bound_cost(task, tour_cost(&solution.tour, task));
  solution.bound = MAX(solution.bound, bound);
  improve_tour(task, &solution, effort, random);
  return solution;
}
