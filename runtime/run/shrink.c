// Deleting events from a test breaks the guards of those that follow. So what is shrunk is a list
// of waypoints, and each candidate is the shortest route of the model through them: it is always a
// valid test, and an event that only paved the way for another is replaced by the shortest paving.
//
// Replays are the cost. A failure mostly depends on the configuration that it is in, or on what
// came just before it; so the shortest way to that configuration is tried first, and then ever
// longer ends of the test. Chunks are then cut from what failed, halving as in delta debugging:
// about 2 k log n replays to find k waypoints among n. Last, the short result is polished with
// shortcuts and looser routes, of which only those that would be shorter still are replayed.
#include "runtime/run/shrink.h"

// A result of up to this many events is polished.
constexpr size_t POLISH_LIMIT = 16;

typedef struct {
  const Shrinker *shrinker;
  Arena *arena;
  GHashTable *verdicts; // the edges of a route → whether it failed
  Step *best;           // null until a replay has failed
  size_t best_count;
  bool given_up;
} Shrinking;

static Step *route_steps(const Shrinking *shrinking, const GArray *route) {
  Step *steps = g_new(Step, route->len);
  for (guint i = 0; i < route->len; i++)
    steps[i] = graph_step(shrinking->shrinker->terrain.graph, g_array_index(route, uint32_t, i));
  return steps;
}

// Whether the route through the waypoints has at most `limit` events, and fails.
static bool fails(Shrinking *shrinking, const Waypoint *waypoints, size_t count, size_t limit) {
  const Shrinker *shrinker = shrinking->shrinker;
  shrinking->given_up |= deadline_passed(shrinker->deadline) || cancel_requested(shrinker->cancel);
  if (shrinking->given_up)
    return false;
  g_mutex_lock(shrinker->lock);
  g_autoptr(GArray) route = route_find(&shrinker->terrain, waypoints, count, limit);
  g_autofree Step *steps = route ? route_steps(shrinking, route) : nullptr;
  g_mutex_unlock(shrinker->lock);
  if (!route)
    return false;

  g_autoptr(GBytes) key = g_bytes_new(route->data, route->len * sizeof(uint32_t));
  void *known;
  if (g_hash_table_lookup_extended(shrinking->verdicts, key, nullptr, &known))
    return known;
  size_t taken = shrinker->replay(shrinker->self, steps, route->len);
  shrinking->given_up = taken == REPLAY_GIVE_UP;
  bool failed = taken != REPLAY_PASSED && !shrinking->given_up;
  g_hash_table_insert(shrinking->verdicts, g_steal_pointer(&key), GINT_TO_POINTER(failed));
  if (failed && (!shrinking->best || taken < shrinking->best_count)) {
    shrinking->best = arena_copy(shrinking->arena, steps, taken * sizeof *steps);
    shrinking->best_count = taken;
  }
  return failed;
}

// One for each event of a test, and otherwise as `style` is.
static Waypoint *waypoints_of(const Shrinking *shrinking, const Step *events, size_t count,
                              Waypoint style) {
  Graph *graph = shrinking->shrinker->terrain.graph;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(shrinking->shrinker->lock);
  Waypoint *waypoints = g_new(Waypoint, count);
  for (size_t i = 0; i < count; i++) {
    style.event = events[i];
    waypoints[i] = style;
    // A test of the script's own may go past a `bound`.
    uint32_t edge =
        style.origin == GRAPH_NONE
            ? GRAPH_NONE
            : graph_follow(graph, style.origin, events[i].transition, events[i].arguments);
    style.origin = edge == GRAPH_NONE ? GRAPH_NONE : graph->edges[edge].target;
  }
  return waypoints;
}

// A copy without the `length` waypoints from `start`, which leave a gap. The last one always stays.
static Waypoint *cut(const Waypoint *waypoints, size_t count, size_t start, size_t length) {
  Waypoint *rest = g_memdup2(waypoints, count * sizeof *waypoints);
  memmove(rest + start, rest + start + length, (count - start - length) * sizeof *rest);
  rest[start].adjacent &= length == 0;
  return rest;
}

static void cut_chunks(Shrinking *shrinking, const Step *events, size_t count) {
  g_autofree Waypoint *waypoints =
      waypoints_of(shrinking, events, count, (Waypoint){.adjacent = true});
  for (size_t chunk = count / 2; chunk > 0 && !shrinking->given_up; chunk = MIN(chunk, count) / 2)
    for (size_t start = 0; start + 1 < count;) {
      size_t length = MIN(chunk, count - 1 - start);
      g_autofree Waypoint *rest = cut(waypoints, count, start, length);
      if (fails(shrinking, rest, count - length, SIZE_MAX)) {
        count -= length;
        memcpy(waypoints, rest, count * sizeof *rest);
      } else {
        start += length;
      }
    }
}

// Finds a first candidate that fails, and cuts it down.
static void rough_out(Shrinking *shrinking, const Step *events, size_t count) {
  g_autofree Waypoint *waypoints =
      waypoints_of(shrinking, events, count, (Waypoint){.adjacent = true});
  Waypoint last = waypoints[count - 1];
  if (fails(shrinking, &last, 1, count))
    return;
  last.pinned = true;
  if (fails(shrinking, &last, 1, count)) {
    cut_chunks(shrinking, shrinking->best, shrinking->best_count);
    return;
  }
  for (size_t length = 1; length < count;) {
    length = MIN(length < 4 ? length + 1 : 2 * length, count);
    if (fails(shrinking, waypoints + count - length, length, SIZE_MAX)) {
      cut_chunks(shrinking, events + count - length, length);
      return;
    }
  }
}

static bool improves(Shrinking *shrinking, const Waypoint *waypoints, size_t count) {
  size_t before = shrinking->best_count;
  fails(shrinking, waypoints, count, before - 1);
  return shrinking->best_count < before;
}

// Leaves out any run of events, and then perhaps one more.
static bool polish(Shrinking *shrinking, Waypoint style) {
  size_t count = shrinking->best_count;
  g_autofree Waypoint *all = waypoints_of(shrinking, shrinking->best, count, style);
  for (size_t length = count - 1; length > 0; length--)
    for (size_t start = 0; start + length < count; start++) {
      g_autofree Waypoint *rest = cut(all, count, start, length);
      size_t left = count - length;
      if (improves(shrinking, rest, left))
        return true;
      for (size_t other = 0; other + 1 < left; other++) {
        g_autofree Waypoint *fewer = cut(rest, left, other, 1);
        if (improves(shrinking, fewer, left - 1))
          return true;
      }
    }
  return false;
}

Step *shrink(Arena *arena, const Shrinker *shrinker, const Step *events, size_t *count) {
  g_autoptr(GHashTable) verdicts =
      g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, nullptr);
  Shrinking shrinking = {shrinker, arena, verdicts};
  rough_out(&shrinking, events, *count);
  if (!shrinking.best)
    return nullptr;
  if (shrinking.best_count > POLISH_LIMIT)
    cut_chunks(&shrinking, shrinking.best, shrinking.best_count);
  while (shrinking.best_count <= POLISH_LIMIT &&
         (polish(&shrinking, (Waypoint){.adjacent = true}) ||
          polish(&shrinking, (Waypoint){.pinned = true}) || polish(&shrinking, (Waypoint){}) ||
          polish(&shrinking, (Waypoint){.any_arguments = true})))
    continue;
  *count = shrinking.best_count;
  return shrinking.best;
}
