// The baseline: simulated annealing as "Metaheuristic Algorithm for State-Based Software Testing"
// describes it, for a model without variables.
#pragma once

#include "runtime/explore/graph.h"

typedef struct {
  const Graph *graph;
  const double *weights; // for each transition
  uint32_t tests, length;
  double penalty; // for one discontinuity, in units of an average event's share of the objective
  uint64_t seed;
  // Is told, after each temperature, what the best suite so far scores.
  void (*report)(void *self, double score);
  void *self;
} Experiment;

// Maximizes `3 * weighted(transitions) + diversity`.
void paper_anneal(const Experiment *experiment);
