// Lower bounds on the cost of a task.
#pragma once

#include "runtime/plan/tour.h"

// From any position, meeting any of the open goals and then finishing costs at least the sum of
// their prices and the position's potential. No move meets two goals that have a price.
typedef struct {
  uint64_t cost;       // of the whole task
  int64_t *prices;     // for each goal
  int64_t *potentials; // for each position
} Prices;

// The task must have a tour. The result lives in the arena.
Prices bound_prices(Arena *arena, const Task *task);

// A closer bound, for a task that does not rejoin. It stops once it has reached `enough`.
uint64_t bound_cost(const Task *task, uint64_t enough);
