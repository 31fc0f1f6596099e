// Replaying a failure on the app: to see whether it recurs, to shrink it, and to gather evidence.
#pragma once

#include "runtime/run/cause.h"
#include "runtime/run/route.h"

typedef struct {
  Worker *worker;
  const Attempt *failed;
  const Cause *cause;
  const Case *test; // what failed; null for a planned test or a walk
  Terrain terrain;  // with no graph, nothing is shrunk
  GMutex *lock;     // of the terrain
  bool wants_evidence;
} Investigation;

typedef struct {
  Attempt last; // the last replay
  bool recurred, shrunk;
  uint32_t replays;
} Finding;

// It lives in the arena of the attempt that failed. If the last replay's verdict is VERDICT_LOST or
// later, nothing was found out.
Finding investigate(const Investigation *investigation);
