// Looking for the suite that scores highest. The result depends on the seed and on nothing else:
// budgets count changes, and each piece of work has random numbers of its own.
#pragma once

#include "runtime/plan/search/sketch.h"
#include "runtime/plan/tour.h"

// In the order of `enum Search` in stdlib/suite.mbt.
typedef enum : uint8_t { METHOD_ANNEAL, METHOD_INCREMENTAL, METHOD_GREEDY, METHOD_GENETIC } Method;

typedef struct {
  Method method;
  double cooling; // each temperature is this share of the one before
  double effort;  // multiplies the number of changes that are tried
  uint64_t seed;
  uint32_t threads;
  double bound;      // the search ends early at this score
  const Tour *start; // tests to start from, as far as they fit; or null
  // Is told the best score so far, now and then; or is null.
  void (*report)(void *self, double score);
  void *self;
} SearchOptions;

// Whether the tests meet all that they must, and score `bound` but for rounding.
bool search_reaches(const Tests *tests, double bound);

// The result lives in the arena.
const Tests *search_run(Arena *arena, const Objective *objective, const SearchOptions *options);
