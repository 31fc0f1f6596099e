// A relaxation that a flow can solve. Take goals of which no move meets two, so that each needs a
// move of its own. Let that move begin wherever any move of the goal begins, and arrive wherever
// any arrives; and forget that the tour has to hang together. What is left is a postman's problem.
//
// To keep the network small, the positions where a goal's moves begin may be merged, and likewise
// those where they arrive. For `transitions` that leaves the model without its variables.
#include "runtime/plan/bound.h"

#include "runtime/plan/postman.h"

#include <stdlib.h>

// A course is merged if it has more moves than this, and more than a few for each goal.
static constexpr uint32_t UNMERGED_LIMIT = 20'000;

// Likewise, no flow is solved on more arcs than this.
static constexpr uint32_t ARC_LIMIT = 200'000;

static constexpr int RESTART_ROUNDS = 4;

typedef struct {
  uint32_t goal, move_count;
  uint32_t place;    // in the list of its first move
  uint32_t from, to; // the nodes between which it is met
} Chosen;

typedef struct {
  Arena *arena;
  const Task *task;
  MoveLists meetings;
  Chosen *chosen;
  uint32_t count;
  Roads roads;
} Relaxation;

#define for_meetings(move, relaxation, goal)                                                       \
  for (const uint32_t *move = (relaxation)->meetings.moves + (relaxation)->meetings.first[goal];   \
       move < (relaxation)->meetings.moves + (relaxation)->meetings.first[(goal) + 1]; move++)

// Rare goals shut out fewest others. Goals at the same place in their lists seldom share a move.
static int compare_chosen(const void *left, const void *right) {
  const Chosen *a = left, *b = right;
  if (a->move_count != b->move_count)
    return a->move_count < b->move_count ? -1 : 1;
  if (a->place != b->place)
    return a->place < b->place ? -1 : 1;
  return a->goal < b->goal ? -1 : 1;
}

static void choose_goals(Relaxation *relaxation, uint32_t criterion) {
  const Course *course = relaxation->task->course;
  const uint32_t *first = relaxation->meetings.first;
  Chosen *candidates = relaxation->chosen =
      arena_new(relaxation->arena, Chosen, course->goal_count);
  uint32_t count = 0;
  for (uint32_t goal = 0; goal < course->goal_count; goal++)
    if (relaxation->task->open[goal] && course->criteria[goal] == criterion) {
      const uint32_t *list =
          &course->goal_lists[course->moves[relaxation->meetings.moves[first[goal]]].goals];
      Chosen candidate = {goal, first[goal + 1] - first[goal]};
      while (list[candidate.place] != goal)
        candidate.place++;
      candidates[count++] = candidate;
    }
  qsort(candidates, count, sizeof *candidates, compare_chosen);
  bool *taken = arena_new(relaxation->arena, bool, course->move_count);
  for (uint32_t i = 0; i < count; i++) {
    bool clashes = false;
    for_meetings (move, relaxation, candidates[i].goal)
      clashes |= taken[*move];
    if (clashes)
      continue;
    for_meetings (move, relaxation, candidates[i].goal)
      taken[*move] = true;
    candidates[relaxation->count++] = candidates[i];
  }
}

static void lay_merged_roads(Relaxation *relaxation) {
  const Course *course = relaxation->task->course;
  uint32_t *parts = course_parts(relaxation->arena, course), count = 0;
  for (const Chosen *goal = relaxation->chosen; goal < relaxation->chosen + relaxation->count;
       goal++) {
    Move first = course->moves[relaxation->meetings.moves[relaxation->meetings.first[goal->goal]]];
    for_meetings (move, relaxation, goal->goal) {
      parts_join(parts, course->moves[*move].source, first.source);
      parts_join(parts, course->moves[*move].target, first.target);
    }
  }
  uint32_t *nodes = course_blank(relaxation->arena, course->position_count);
  for (uint32_t position = 0; position < course->position_count; position++) {
    uint32_t *node = &nodes[parts_find(parts, position)];
    nodes[position] = *node = *node == COURSE_NONE ? count++ : *node;
  }
  relaxation->roads = roads_lay(relaxation->arena, relaxation->task, nodes, count, course->may_end);
}

// The node where a goal's moves begin or arrive: a new one, with free arcs, if there are several.
static uint32_t gather(Relaxation *relaxation, uint32_t goal, bool arriving) {
  Roads *roads = &relaxation->roads;
  uint32_t last = COURSE_NONE, shared = COURSE_NONE;
  for_meetings (move, relaxation, goal) {
    Move made = relaxation->task->course->moves[*move];
    uint32_t node = roads_node(roads, arriving ? made.target : made.source);
    if (last != COURSE_NONE && node != last && shared == COURSE_NONE) {
      shared = roads->node_count;
      arena_push(roads->arena, roads->supplies, roads->node_count, 0);
      roads_add(roads, arriving ? (FlowArc){shared, last} : (FlowArc){last, shared});
    }
    if (shared != COURSE_NONE && node != last)
      roads_add(roads, arriving ? (FlowArc){shared, node} : (FlowArc){node, shared});
    last = node;
  }
  return shared == COURSE_NONE ? last : shared;
}

static void lay_roads(Relaxation *relaxation, bool merged) {
  const Course *course = relaxation->task->course;
  if (merged)
    lay_merged_roads(relaxation);
  else
    relaxation->roads = roads_lay(relaxation->arena, relaxation->task, nullptr,
                                  course->position_count, course->may_end);
  for (Chosen *goal = relaxation->chosen; goal < relaxation->chosen + relaxation->count; goal++) {
    goal->from = gather(relaxation, goal->goal, false);
    goal->to = gather(relaxation, goal->goal, true);
    roads_force(&relaxation->roads, goal->from, goal->to, 1);
  }
}

static uint32_t count_criteria(const Course *course) {
  uint32_t count = 0;
  for (uint32_t goal = 0; goal < course->goal_count; goal++)
    count = MAX(count, course->criteria[goal] + 1);
  return count;
}

Prices bound_prices(Arena *arena, const Task *task) {
  const Course *course = task->course;
  MoveLists meetings = course_meetings(arena, course);
  Prices best = {0, arena_new(arena, int64_t, course->goal_count),
                 arena_new(arena, int64_t, course->position_count)};
  for (uint32_t criterion = count_criteria(course); criterion--;) {
    Relaxation relaxation = {arena, task, meetings};
    choose_goals(&relaxation, criterion);
    if (!relaxation.count)
      continue;
    lay_roads(&relaxation, true);
    const Roads *roads = &relaxation.roads;
    Flow flow = roads_solve(roads);
    if (flow.cost + relaxation.count <= best.cost)
      continue;
    best.cost = flow.cost + relaxation.count;
    best.prices = arena_new(arena, int64_t, course->goal_count);
    for (const Chosen *goal = relaxation.chosen; goal < relaxation.chosen + relaxation.count;
         goal++)
      best.prices[goal->goal] = 1 + flow.potentials[goal->to] - flow.potentials[goal->from];
    for (uint32_t position = 0; position < course->position_count; position++)
      best.potentials[position] =
          flow.potentials[roads_node(roads, position)] - flow.potentials[roads->exit];
  }
  return best;
}

// A tour with n restarts costs at most `length` + n * (`length` + `restart_cost`).
static uint64_t restarts_needed(const Task *task, uint64_t cost) {
  uint64_t length = task->course->length, each = length + task->restart_cost;
  return length == COURSE_NONE || cost <= length || !each ? 0 : (cost - length + each - 1) / each;
}

// A bound on the cost is one on the restarts, and forcing those raises the bound on the cost.
static uint64_t raise_bound(Relaxation *relaxation, uint64_t bound, uint64_t enough) {
  const Task *task = relaxation->task;
  uint32_t moves = task->course->move_count, share = 4 * relaxation->count;
  uint64_t forced = restarts_needed(&(Task){task->course}, relaxation->count);
  bound = MAX(bound, relaxation->count + forced * task->restart_cost);
  if (bound >= enough)
    return bound;
  lay_roads(relaxation, moves > UNMERGED_LIMIT + share);
  Roads *roads = &relaxation->roads;
  if (roads->arc_count > ARC_LIMIT + share)
    return bound;
  roads_force(roads, roads->hub, roads_node(roads, 0), forced);
  for (int round = 0; round < RESTART_ROUNDS; round++) {
    uint64_t cost = roads_solve(roads).cost + relaxation->count + forced * task->restart_cost;
    bound = MAX(bound, cost);
    uint64_t needed = restarts_needed(task, bound);
    if (needed <= forced || bound >= enough)
      break;
    roads_force(roads, roads->hub, roads_node(roads, 0), needed - forced);
    forced = needed;
  }
  return bound;
}

uint64_t bound_cost(const Task *task, uint64_t enough) {
  g_autoptr(Arena) arena = arena_create();
  const Course *course = task->course;
  uint64_t bound = course->to_end[task->from];
  const uint32_t *needs = course_needs(arena, course);
  for (uint32_t goal = 0; goal < course->goal_count && !task->used; goal++)
    if (task->open[goal])
      bound = MAX(bound, needs[goal]);
  if (bound >= enough)
    return bound;
  MoveLists meetings = course_meetings(arena, course);
  for (uint32_t criterion = count_criteria(course); criterion-- && bound < enough;) {
    g_autoptr(Arena) scratch = arena_create();
    Relaxation relaxation = {scratch, task, meetings};
    choose_goals(&relaxation, criterion);
    if (relaxation.count)
      bound = raise_bound(&relaxation, bound, enough);
  }
  return bound;
}
