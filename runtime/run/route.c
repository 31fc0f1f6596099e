// A breadth-first search over pairs of a configuration and the number of waypoints passed, so the
// route is the shortest. Its cost is the product of the two; where that is too much, the route is
// pieced together from one waypoint to the next, and may be longer.
#include "runtime/run/route.h"

constexpr size_t VISIT_LIMIT = 200'000;

typedef struct {
  uint32_t configuration, passed;
  uint32_t length;       // of the route up to here
  uint32_t before, edge; // the visit that it was reached from, and how
} Visit;

typedef struct {
  const Terrain *terrain;
  const Waypoint *waypoints;
  size_t count, limit;
  GArray *visits;
  GHashTable *seen;
} Search;

static bool matches(const Waypoint *waypoint, const Action *action) {
  const Transition *wanted = waypoint->event.transition, *found = action->transition;
  uint32_t count = wanted->rule->parameter_count;
  if (found->rule->event != wanted->rule->event)
    return false;
  if (found->rule == wanted->rule && found->outcome != wanted->outcome)
    return false;
  return waypoint->any_arguments ||
         value_equal(value_list(waypoint->event.arguments, count),
                     value_list(action->arguments, found->rule->parameter_count));
}

static void visit(Search *search, Visit next) {
  if (next.length + (search->count - next.passed) <= search->limit &&
      g_hash_table_add(search->seen, (void *)((uint64_t)next.passed << 32 | next.configuration)))
    g_array_append_val(search->visits, next);
}

// Whether the last waypoint has been passed, in which case that is the latest visit.
static bool expand(Search *search, uint32_t index) {
  const Terrain *terrain = search->terrain;
  Graph *graph = terrain->graph;
  Visit at = g_array_index(search->visits, Visit, index);
  if (!graph->complete) {
    g_autoptr(Arena) arena = arena_create();
    graph_expand(graph, at.configuration, &(Diagnostics){arena});
  }
  const Waypoint *next = &search->waypoints[at.passed];
  EdgeRange edges = graph->outgoing[at.configuration];
  for (uint32_t edge = edges.first; edge < edges.end; edge++) {
    const Action *action = &graph->actions[graph->edges[edge].action];
    uint32_t target = graph->edges[edge].target;
    if (terrain->without && terrain->without[action->transition->index])
      continue;
    if ((!next->pinned || next->origin == at.configuration) && matches(next, action)) {
      visit(search, (Visit){target, at.passed + 1, at.length + 1, index, edge});
      if (at.passed + 1 == search->count)
        return true;
    }
    if (!(next->adjacent && at.passed > 0) &&
        !(terrain->avoid && terrain->avoid(terrain->self, edge)))
      visit(search, (Visit){target, at.passed, at.length + 1, index, edge});
  }
  return false;
}

typedef enum { FOUND, NONE, TOO_FAR } Result;

// Appends to the route so far.
static Result extend(const Terrain *terrain, const Waypoint *waypoints, size_t count, size_t limit,
                     GArray *route) {
  g_autoptr(GArray) visits = g_array_new(false, false, sizeof(Visit));
  g_autoptr(GHashTable) seen = g_hash_table_new(nullptr, nullptr);
  Search search = {terrain, waypoints, count, limit, visits, seen};
  uint32_t length = route->len;
  uint32_t end =
      length ? terrain->graph->edges[g_array_index(route, uint32_t, length - 1)].target : 0;
  visit(&search, (Visit){end, .length = length});
  for (uint32_t index = 0;; index++) {
    if (index == visits->len)
      return NONE;
    if (visits->len > VISIT_LIMIT)
      return TOO_FAR;
    if (expand(&search, index))
      break;
  }
  const Visit *all = (Visit *)visits->data;
  g_array_set_size(route, all[visits->len - 1].length);
  for (uint32_t index = visits->len - 1; index > 0; index = all[index].before)
    g_array_index(route, uint32_t, all[index].length - 1) = all[index].edge;
  return FOUND;
}

GArray *route_find(const Terrain *terrain, const Waypoint *waypoints, size_t count, size_t limit) {
  g_autoptr(GArray) route = g_array_new(false, false, sizeof(uint32_t));
  Result result = extend(terrain, waypoints, count, limit, route);
  if (result == TOO_FAR) {
    result = FOUND;
    for (size_t i = 0; i < count && result == FOUND; i++)
      result = extend(terrain, &waypoints[i], 1, limit, route);
  }
  return result == FOUND ? g_steal_pointer(&route) : nullptr;
}
