// How much each transition matters: to a walk, and to `weighted(…)`.
#pragma once

#include "runtime/vm/vm.h"

constexpr double WEIGHT_LIMIT = 1e9;

// A weight for each transition of the model; all are 1 if `weights` is null. Null after an error.
const double *weights_evaluate(Arena *arena, const Script *script, const Model *model,
                               const Weights *weights, Diagnostics *diagnostics);
