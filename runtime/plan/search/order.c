// Puts first the test that adds the most weight, again and again. What a test adds only falls as
// others are placed, so it is enough to weigh anew the one that led when it was last weighed: if it
// still leads, it is next. Tests that add the same keep their order.
#include "runtime/explore/weights.h"
#include "runtime/plan/search/weighted.h"

typedef struct {
  uint32_t first, count; // its edges, and the break after them
  double gain;
} Entry;

typedef struct {
  const Course *course;
  const uint32_t *edges;
  const double *weights;
  // For each goal, the last turn that counted it; or COURSE_NONE once it is met for good.
  uint32_t *turns, turn;
} Scales;

const double *weigh_goals(Arena *arena, const Planning *planning, Diagnostics *diagnostics) {
  const Suite *suite = planning->suite;
  const double *weights = weights_evaluate(arena, planning->goals->graph->script, suite->model,
                                           suite->weights, diagnostics);
  return weights ? goals_weigh(arena, planning->goals, weights) : nullptr;
}

static double weigh(Scales *scales, const Entry *test, bool for_good) {
  const Course *course = scales->course;
  uint32_t turn = for_good ? COURSE_NONE : ++scales->turn;
  double gain = 0;
  for (uint32_t at = test->first, position = 0; scales->edges[at] != TOUR_BREAK; at++) {
    const Move *move = &course->moves[course_follow(course, position, scales->edges[at])];
    for_goals (goal, course, move->goals)
      if (scales->turns[goal] < turn) {
        scales->turns[goal] = turn;
        gain += scales->weights[goal];
      }
    position = move->target;
  }
  return gain;
}

static int heaviest_first(const void *first, const void *second) {
  const Entry *a = first, *b = second;
  return a->gain != b->gain ? (a->gain < b->gain) - (a->gain > b->gain)
                            : (a->first > b->first) - (a->first < b->first);
}

bool order_by_weight(const Planning *planning, const bool *known, Tour *edges,
                     Diagnostics *diagnostics) {
  g_autoptr(Arena) arena = arena_create();
  const Course *course = &planning->goals->course;
  Scales scales = {course, edges->items, weigh_goals(arena, planning, diagnostics),
                   arena_new(arena, uint32_t, course->goal_count)};
  if (!scales.weights)
    return false;
  for (uint32_t goal = 0; goal < course->goal_count; goal++)
    scales.turns[goal] = known[goal] ? COURSE_NONE : 0;
  for_goals (goal, course, course->start_goals)
    scales.turns[goal] = COURSE_NONE;

  g_autoptr(GTree) waiting = g_tree_new(heaviest_first);
  for (uint32_t at = 0, first = 0; at < edges->count; at++)
    if (edges->items[at] == TOUR_BREAK) {
      Entry *test = arena_copy(arena, &(Entry){first, at + 1 - first, G_MAXDOUBLE}, sizeof(Entry));
      g_tree_insert(waiting, test, test);
      first = at + 1;
    }
  Tour ordered = {};
  for (GTreeNode *leader; (leader = g_tree_node_first(waiting));) {
    Entry *test = g_tree_node_key(leader);
    g_tree_remove(waiting, test);
    double gain = weigh(&scales, test, false);
    if (gain < test->gain) {
      test->gain = gain;
      g_tree_insert(waiting, test, test);
    } else {
      weigh(&scales, test, true);
      tour_append(&ordered, edges->items + test->first, test->count);
    }
  }
  tour_replace(edges, ordered);
  return true;
}
