// Why goals cannot be met.
#pragma once

#include "runtime/plan/planning.h"

// Fills in a plan's `unmet`, and `infeasible` in its coverage, for the goals that are neither
// feasible nor flagged in `met`. Warns of the first few, unless `diagnostics` is null.
void unmet_explain(Arena *arena, const Planning *planning, const bool *met, Plan *plan,
                   Diagnostics *diagnostics);
