// Weighted random walks on a graph. A walker is read-only, so threads may share one, and a walk of
// any length needs no more memory than its first step.
//
//   for (uint32_t at = 0; (edge = walker_next(walker, at, room--, &random, …)) != GRAPH_NONE;)
//     at = graph->edges[edge].target;
//
// is one test, and it ends where a test may end. A walk is such tests, one after another.
#pragma once

#include "base/random.h"
#include "runtime/explore/graph.h"

typedef struct Walker Walker;

// Edges that a walk must not take for now.
typedef struct {
  bool (*avoids)(void *self, uint32_t edge);
  void *self;
} Avoidance;

// Null after an error, such as an end state that no test can reach. It lives in the arena, and
// keeps to the part of the graph that is expanded now.
const Walker *walker_create(Arena *arena, const Suite *suite, const Graph *graph,
                            Diagnostics *diagnostics);

// The next edge of a test that may take `room` more events, or GRAPH_NONE when the test is over.
// `avoidance` may be null; if it closes every way, the test is over too, wherever it is.
uint32_t walker_next(const Walker *walker, uint32_t configuration, uint64_t room, Random *random,
                     const Avoidance *avoidance);

// The fewest events that a test needs in order to end, or GRAPH_NONE if it cannot. As the `room`,
// it brings a test to its end at once.
uint32_t walker_distance_to_end(const Walker *walker, uint32_t configuration);
