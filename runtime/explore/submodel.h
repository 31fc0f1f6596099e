// Sub-models: the part of a graph that lies on short ways to some destinations.
#pragma once

#include "runtime/explore/graph.h"

// The graph of a sub-model of `whole`, which must last as long; if that is incomplete, it may
// grow. Every configuration of the result is expanded, and leads to one that has MARK_END. Null
// after an error, such as a destination that cannot be reached.
Graph *submodel_explore(Arena *arena, Graph *whole, const Submodel *submodel,
                        Diagnostics *diagnostics);

typedef struct {
  uint32_t kept, total;
} Share;

// How much of its model a sub-model has. The states are the leaves.
typedef struct {
  Share states, transitions, configurations;
} Kept;

Kept submodel_kept(const Graph *part);

// For each state, whether it is a leaf in which a test of the sub-model can end.
bool *submodel_ends(Arena *arena, const Graph *part);

// Whether it keeps the transition, or another outcome of the same `on` in that state.
bool submodel_takes(const Graph *part, const Transition *transition);

// Whether its states, `on`s and ends say all: it keeps each of those `on`s wherever that is
// enabled.
bool submodel_is_plain(const Graph *part);
