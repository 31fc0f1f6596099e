// All that `mbt check` proves about a script once it has compiled. Nothing here prints.
#pragma once

#include "runtime/explore/graph.h"

// A `test … of Model`, or one row of it, as the model takes it.
typedef struct {
  const TestCase *test;
  const char *name;
  const Step *steps;
  size_t step_count;
} Replay;

typedef struct {
  Graph **graphs;  // by Model.index; null where graph_explore gives null
  Replay *replays; // those that have no error
  size_t replay_count;
  Graph **subgraphs; // by Submodel.index; null where there is an error
} Checked;

// Explores each model and replays each `test … of`. The result lives in the arena; do not plan or
// run from it if an error was reported. `options` may be null.
Checked script_check(Arena *arena, const Script *script, const ExploreOptions *options,
                     Diagnostics *diagnostics);

// The graph that a suite is planned on: its sub-model's, or else its model's.
static inline Graph *checked_graph(const Checked *checked, const Suite *suite) {
  return suite->submodel ? checked->subgraphs[suite->submodel->index]
                         : checked->graphs[suite->model->index];
}
