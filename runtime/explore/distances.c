#include "runtime/explore/distances.h"

#include <string.h>

static bool is_ignored(const Graph *graph, const bool *without, uint32_t edge) {
  return without && without[graph->actions[graph->edges[edge].action].transition->index];
}

// A counting sort of the edges by their target.
Incoming graph_incoming(Arena *arena, const Graph *graph, const bool *without) {
  uint32_t count = graph->configuration_count;
  // Counted two places up and filled one place up, the offsets end where they belong.
  uint32_t *first = arena_new(arena, uint32_t, (size_t)count + 2);
  for (uint32_t edge = 0; edge < graph->edge_count; edge++)
    first[graph->edges[edge].target + 2] += !is_ignored(graph, without, edge);
  for (uint32_t target = 0; target < count; target++)
    first[target + 2] += first[target + 1];
  Arrival *arrivals = arena_new(arena, Arrival, first[count + 1]);
  for (uint32_t source = 0; source < count; source++)
    for (uint32_t edge = graph->outgoing[source].first; edge < graph->outgoing[source].end; edge++)
      if (!is_ignored(graph, without, edge))
        arrivals[first[graph->edges[edge].target + 1]++] = (Arrival){source, edge};
  return (Incoming){count, first, arrivals};
}

typedef struct {
  uint32_t *distances, *queue;
  uint32_t queued;
} Search;

static Search search_start(Arena *arena, uint32_t count) {
  uint32_t *distances = arena_new(arena, uint32_t, count);
  return (Search){memset(distances, 0xFF, count * sizeof *distances), g_new(uint32_t, count)};
}

static void search_reach(Search *search, uint32_t configuration, uint32_t distance) {
  if (search->distances[configuration] != GRAPH_NONE)
    return;
  search->distances[configuration] = distance;
  search->queue[search->queued++] = configuration;
}

static void spread_backwards(Search *search, const Incoming *incoming) {
  for (uint32_t done = 0; done < search->queued; done++) {
    uint32_t at = search->queue[done];
    for (uint32_t i = incoming->first[at]; i < incoming->first[at + 1]; i++)
      search_reach(search, incoming->arrivals[i].source, search->distances[at] + 1);
  }
}

static uint32_t *search_backwards(Search search, const Incoming *incoming) {
  spread_backwards(&search, incoming);
  g_free(search.queue);
  return search.distances;
}

uint32_t *distances_from(Arena *arena, const Graph *graph, uint32_t source, const bool *without) {
  Search search = search_start(arena, graph->configuration_count);
  search_reach(&search, source, 0);
  for (uint32_t done = 0; done < search.queued; done++) {
    uint32_t at = search.queue[done];
    for (uint32_t edge = graph->outgoing[at].first; edge < graph->outgoing[at].end; edge++)
      if (!is_ignored(graph, without, edge))
        search_reach(&search, graph->edges[edge].target, search.distances[at] + 1);
  }
  g_free(search.queue);
  return search.distances;
}

uint32_t *distances_to(Arena *arena, const Incoming *incoming, const uint32_t *targets,
                       size_t target_count) {
  Search search = search_start(arena, incoming->configuration_count);
  for (size_t i = 0; i < target_count; i++)
    search_reach(&search, targets[i], 0);
  return search_backwards(search, incoming);
}

uint32_t *distances_to_marked(Arena *arena, const Graph *graph, const Incoming *incoming,
                              uint8_t marks) {
  Search search = search_start(arena, incoming->configuration_count);
  for (uint32_t at = 0; at < incoming->configuration_count; at++)
    if (graph->marks[at] & marks)
      search_reach(&search, at, 0);
  return search_backwards(search, incoming);
}

// False if the configuration has been reached before. Otherwise reaches all that lead to it.
static bool claim_ancestors(Search *search, const Incoming *incoming, uint32_t configuration) {
  search->queued = 0;
  search_reach(search, configuration, 0);
  spread_backwards(search, incoming);
  return search->queued > 0;
}

// If each configuration that is still unclaimed claims all that lead to it, the last to do so is in
// a trap. In a second round, in reverse order, so is each that does not lead to a later one.
uint32_t *find_traps(Arena *arena, const Incoming *incoming, const uint32_t *distances,
                     uint32_t *count) {
  uint32_t total = incoming->configuration_count, *starts = nullptr, start_count = 0;
  g_autofree uint32_t *claimed = g_memdup2(distances, total * sizeof *distances);
  g_autofree uint32_t *queue = g_new(uint32_t, total);
  Search search = {claimed, queue};
  for (uint32_t at = 0; at < total; at++)
    if (claim_ancestors(&search, incoming, at))
      arena_push(arena, starts, start_count, at);
  memcpy(claimed, distances, total * sizeof *distances);
  *count = 0;
  for (uint32_t i = start_count; i-- > 0;)
    if (claim_ancestors(&search, incoming, starts[i]))
      starts[start_count - ++*count] = starts[i];
  return starts ? starts + start_count - *count : nullptr;
}
