// The cheapest tour that can be found within a budget of work.
#pragma once

#include "base/random.h"
#include "runtime/plan/tour.h"

typedef struct {
  Tour tour;      // the caller's to clear; it has at least one test, and may overflow
  uint64_t bound; // no tour costs less
} Solution;

// The task must not rejoin. `effort`, here and below, is a share of the usual budget, in percent.
Solution cheapest_tour(const Task *task, uint32_t effort, Random *random);

// Lowers the cost of a valid tour, and may raise the bound.
void improve_tour(const Task *task, Solution *solution, uint32_t effort, Random *random);

// Turns a cheapest tour into one of at most `tests` tests, the longest of which is as short as can
// be found. False if it finds none: the tour then has as few tests as it could get.
bool spread_tour(const Task *task, Tour *tour, uint32_t tests, Random *random);
