// The shortest way from a model's start that takes some events in their order, with whatever other
// events their guards call for.
#pragma once

#include "runtime/explore/graph.h"

typedef struct {
  Step event;
  uint32_t origin; // the configuration in which it was once taken
  bool pinned;     // it must be taken there again; otherwise wherever the route is by then
  bool adjacent;   // nothing may come between the waypoint before and this one
  bool any_arguments;
} Waypoint;

typedef struct {
  Graph *graph;        // an incomplete one is expanded
  const bool *without; // for each transition, whether it is ruled out; or null
  // Whether an edge may only be taken as a waypoint. It may be null.
  bool (*avoid)(void *self, uint32_t edge);
  void *self;
} Terrain;

// Its edges, as uint32_t; or null if none has at most `limit`.
GArray *route_find(const Terrain *terrain, const Waypoint *waypoints, size_t count, size_t limit);
