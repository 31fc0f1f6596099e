// Walking the configuration graph backwards, and distances in it. All count events, take linear
// time, and see the graph as it is when they are called. Results live in the arena.
#pragma once

#include "runtime/explore/graph.h"

typedef struct {
  uint32_t source, edge;
} Arrival;

// The edges into configuration c are arrivals[first[c]] up to, but without, arrivals[first[c + 1]].
typedef struct {
  uint32_t configuration_count;
  const uint32_t *first;
  const Arrival *arrivals;
} Incoming;

// `without`, here and below, has a flag for each transition whose edges are ignored; or is null.
Incoming graph_incoming(Arena *arena, const Graph *graph, const bool *without);

// For each configuration, its distance from `source`, or GRAPH_NONE.
uint32_t *distances_from(Arena *arena, const Graph *graph, uint32_t source, const bool *without);

// For each configuration, its distance to the nearest of `targets`, or GRAPH_NONE.
uint32_t *distances_to(Arena *arena, const Incoming *incoming, const uint32_t *targets,
                       size_t target_count);

// Likewise, to the nearest configuration that has one of `marks`, such as MARK_END.
uint32_t *distances_to_marked(Arena *arena, const Graph *graph, const Incoming *incoming,
                              uint8_t marks);

// A trap is a set of configurations that all lead to each other and to no other. Gives the first
// configuration of each trap among those whose entry in `distances` is GRAPH_NONE, ascending.
uint32_t *find_traps(Arena *arena, const Incoming *incoming, const uint32_t *distances,
                     uint32_t *count);
