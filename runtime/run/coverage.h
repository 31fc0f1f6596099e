// What has become of a suite's goals and of its model's transitions.
#pragma once

#include "base/json.h"
#include "runtime/plan/progress.h"
#include "runtime/run/obstacles.h"

typedef struct {
  const Plan *plan;
  const Graph *graph;
  const Progress *progress;
  Obstacles *obstacles;
  const Plan *rest; // for the goals that are left, around the obstacles
  bool broken;      // tests fail before their first event
} Standing;

// The journal's `coverage` record.
json_object *coverage_record(const Standing *standing);
