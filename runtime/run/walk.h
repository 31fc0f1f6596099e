// A suite with `walk:`, as tests that are made up as they run. Its memory does not grow with time.
// Except for walk_run, each function needs the lock of the run.
#pragma once

#include "runtime/run/campaign.h"
#include "runtime/run/obstacles.h"

typedef struct Walk Walk;

// Null after an error. It lives in the arena.
Walk *walk_create(Arena *arena, const Plan *plan, const Graph *graph, Obstacles *obstacles,
                  uint64_t seed, const Dealer *dealer, Diagnostics *diagnostics);

// Each is as the function of campaign.h with that name.
uint64_t walk_width(const Walk *walk);
bool walk_measure(const Walk *walk, uint64_t *done, uint64_t *total);
bool walk_next(Walk *walk, Mission *mission);
void walk_run(Walk *walk, const Mission *mission, Worker *worker, Attempt *attempt, GMutex *lock);
void walk_release(Walk *walk, const Mission *mission, const Attempt *attempt);
