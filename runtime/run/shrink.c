// Deleting events from a test breaks the guards of those that follow. So what is shrunk is a list
// of waypoints, and each candidate is the shortest route of the model through them: it is always a
// valid test, and an event that only paved the way for another is replaced by the shortest paving.
//
// Replays are the cost. A failure mostly depends on what came just before it, so ever longer ends
// of the test are tried first. Chunks are then cut from that end, halving as in delta debugging:
// about 2 k log n replays to find k waypoints among n. Last, the short result is polished with
// looser routes, of which only those that would be shorter still are replayed.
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
  if (shrinking->given_up)
    return false;
  g_mutex_lock(shrinker->lock);
  g_autoptr(GArray) route = route_find(&shrinker->terrain, waypoints, count);
  g_autofree Step *steps = route ? route_steps(shrinking, route) : nullptr;
  g_mutex_unlock(shrinker->lock);
  if (!route || route->len > limit)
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

static Waypoint *waypoints_of(const Step *events, size_t count, bool adjacent, bool any_arguments) {
  Waypoint *waypoints = g_new(Waypoint, count);
  for (size_t i = 0; i < count; i++)
    waypoints[i] = (Waypoint){events[i], adjacent, any_arguments};
  return waypoints;
}

// A copy without the `length` waypoints from `start`, which leave a gap. The last one always stays.
static Waypoint *cut(const Waypoint *waypoints, size_t count, size_t start, size_t length) {
  Waypoint *rest = g_memdup2(waypoints, count * sizeof *waypoints);
  memmove(rest + start, rest + start + length, (count - start - length) * sizeof *rest);
  rest[start].adjacent &= length == 0;
  return rest;
}

// How many of the last events it takes; or 0 if all of them do not fail.
static size_t failing_end(Shrinking *shrinking, const Step *events, size_t count) {
  g_autofree Waypoint *waypoints = waypoints_of(events, count, true, false);
  for (size_t length = 1;; length = MIN(length < 4 ? length + 1 : 2 * length, count)) {
    if (fails(shrinking, waypoints + count - length, length, SIZE_MAX))
      return length;
    if (length == count)
      return 0;
  }
}

static void cut_chunks(Shrinking *shrinking, const Step *events, size_t count) {
  g_autofree Waypoint *waypoints = waypoints_of(events, count, true, false);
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

static bool improves(Shrinking *shrinking, const Waypoint *waypoints, size_t count) {
  size_t before = shrinking->best_count;
  fails(shrinking, waypoints, count, before - 1);
  return shrinking->best_count < before;
}

// Leaves out any run of events, and then perhaps one more.
static bool polish(Shrinking *shrinking, bool adjacent, bool any_arguments) {
  size_t count = shrinking->best_count;
  g_autofree Waypoint *all = waypoints_of(shrinking->best, count, adjacent, any_arguments);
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
  size_t length = failing_end(&shrinking, events, *count);
  if (length == 0)
    return nullptr;
  cut_chunks(&shrinking, events + *count - length, length);
  if (shrinking.best_count > POLISH_LIMIT)
    cut_chunks(&shrinking, shrinking.best, shrinking.best_count);
  while (shrinking.best_count <= POLISH_LIMIT &&
         (polish(&shrinking, true, false) || polish(&shrinking, false, false) ||
          polish(&shrinking, false, true)))
    continue;
  *count = shrinking.best_count;
  return shrinking.best;
}
