// From the events that led to a failure, to the fewest that still do.
#pragma once

#include "base/cancel.h"
#include "runtime/run/route.h"

constexpr size_t REPLAY_PASSED = 0;
constexpr size_t REPLAY_GIVE_UP = SIZE_MAX;

typedef struct {
  Terrain terrain;
  GMutex *lock; // held while the terrain is used
  // Tries the events on the app. If the same failure recurs: how many were taken, with the one that
  // failed. Otherwise one of the two constants.
  size_t (*replay)(void *self, const Step *events, size_t count);
  void *self;
  Deadline deadline; // at this, or when cancelled, the best so far is the result
  const Cancel *cancel;
} Shrinker;

// The last of the `*count` events is the one that failed. The result lives in the arena, and is
// null if no replay failed.
Step *shrink(Arena *arena, const Shrinker *shrinker, const Step *events, size_t *count);
