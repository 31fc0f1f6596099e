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

static uint32_t *search_backwards(Search search, const Incoming *incoming) {
  for (uint32_t done = 0; done < search.queued; done++) {
    uint32_t at = search.queue[done];
    for (uint32_t i = incoming->first[at]; i < incoming->first[at + 1]; i++)
      search_reach(&search, incoming->arrivals[i].source, search.distances[at] + 1);
  }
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
