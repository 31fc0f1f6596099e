// A search for the cheapest tour of a task with few goals: exact if it is wide enough.
#pragma once

#include "base/random.h"
#include "runtime/plan/tour.h"

// The open goals are one word.
constexpr uint32_t BEAM_GOAL_LIMIT = 64;

typedef struct {
  uint64_t ceiling; // only tours that cost less are of interest
  uint32_t width;   // how many beginnings of a tour to keep at each step
  uint64_t budget;  // of work; past it the search narrows, and at twice as much it stops
} BeamLimits;

typedef struct {
  Tour tour;      // empty if none was found below the ceiling
  uint64_t bound; // no tour costs less
  uint64_t work;
} Beam;

// Every goal of the task's course must be open, and the task must have a tour.
Beam beam_search(const Task *task, BeamLimits limits, Random *random);
