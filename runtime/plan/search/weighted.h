// The plans that weights shape: walks, searched suites, and the order of tests.
// Each gives null or false after an error. `known` flags the goals that written tests meet.
#pragma once

#include "runtime/plan/planning.h"

// Checks `walk`, `search`, `cooling` and `effort`, and that they go with the rest of the suite.
bool search_settings_check(const Planning *planning, Diagnostics *diagnostics);

// A timed or streamed walk has no tests. Those of any other are the ones that a run would take.
Plan *plan_walk(Arena *arena, const Planning *planning, const PlanOptions *options,
                Diagnostics *diagnostics);

// For a suite with an objective.
Plan *plan_searched(Arena *arena, const Planning *planning, const bool *known,
                    const PlanOptions *options, Diagnostics *diagnostics);

// The weight of each goal, by the suite's `weights`.
const double *weigh_goals(Arena *arena, const Planning *planning, Diagnostics *diagnostics);

// Reorders tests, so that each adds at least as much weight as any later one would in its place.
bool order_by_weight(const Planning *planning, const bool *known, Tour *edges,
                     Diagnostics *diagnostics);
