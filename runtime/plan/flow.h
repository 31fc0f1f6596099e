// Minimum-cost flow in a network whose arcs can carry any amount.
#pragma once

#include "base/arena.h"

#include <stdint.h>

typedef struct {
  uint32_t from, to;
  int32_t cost; // for each unit; not negative
} FlowArc;

typedef struct {
  uint32_t node_count, arc_count;
  const FlowArc *arcs;
  const int32_t *supplies; // for each node; negative for a demand. They add up to 0.
} Network;

typedef struct {
  bool feasible; // if not, some supply has no way to a demand, and the rest means nothing
  uint64_t cost;
  uint32_t *amounts; // for each arc
  // For each node. They prove the flow cheapest: no arc costs less than the potential falls along
  // it, and an arc that is used costs just that.
  int64_t *potentials;
} Flow;

// The result lives in the arena.
Flow flow_solve(Arena *arena, const Network *network);
