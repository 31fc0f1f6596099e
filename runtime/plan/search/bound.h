// What no suite within the budget can exceed.
#pragma once

#include "runtime/plan/search/sketch.h"

// No suite of at least `fewest_steps` scores more. It is infinite if nothing is known. Given good
// tests to start from, it takes longer and is tighter; they may be null.
double objective_bound(const Objective *objective, uint64_t fewest_steps, const Tests *found);

// False if the budget is certainly too small to meet all the goals of the objective's terms.
bool objective_may_meet_all(const Objective *objective);

// A bound on one term, `covered`, `weighted` or `diversity`: 1 if the course is too large for more.
double relax_term(const Objective *objective, const Operation *operation, const Tests *found);
