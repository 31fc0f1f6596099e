// The directed postman problem: the cheapest tour that makes certain moves, whatever the `length`.
#pragma once

#include "base/random.h"
#include "runtime/plan/flow.h"
#include "runtime/plan/tour.h"

// A network whose flows are the ways through a task. Its arcs are moves, which cost 1; arcs from
// each end to a `hub`; and a restart from the hub to the start.
typedef struct {
  Arena *arena;
  FlowArc *arcs;
  int32_t *supplies;
  uint32_t node_count, arc_count;
  uint32_t hub, exit;    // the one unit of supply leaves at `exit`
  uint32_t restart;      // the arcs of moves come before this one, and those of ends after it
  const uint32_t *nodes; // for each position; or null, if they are the same
} Roads;

// With `nodes`, which merges positions into `node_count` nodes, equal arcs are listed once.
// Without, arc i is move i. `ends` stands in for the course's `may_end`.
Roads roads_lay(Arena *arena, const Task *task, const uint32_t *nodes, uint32_t node_count,
                const bool *ends);

static inline uint32_t roads_node(const Roads *roads, uint32_t position) {
  return roads->nodes ? roads->nodes[position] : position;
}

// Counts an amount as already carried from one node to another, so that the flow makes up for it.
static inline void roads_force(Roads *roads, uint32_t from, uint32_t to, int32_t amount) {
  roads->supplies[from] -= amount;
  roads->supplies[to] += amount;
}

void roads_add(Roads *roads, FlowArc arc);

Flow roads_solve(const Roads *roads);

typedef struct {
  Tour tour;      // empty if it would overflow, or falls into parts that no way was found to join
  uint64_t bound; // no tour that makes the moves costs less
} Postman;

// `required` has a flag for each move. `guide`, a tour that makes them all, shows how to join the
// parts; it may be null, and so may `random`. The task must not rejoin.
Postman postman_tour(const Task *task, const bool *required, const Tour *guide, Random *random);

// The same moves and ends in another order.
Tour postman_shuffle(const Task *task, const Tour *tour, Random *random);
