// The list of the steps that an attempt takes, with their times and the evidence after each.
#pragma once

#include "runtime/run/worker.h"

void step_begin(Worker *worker, TakenStep step);

// Returns `passed`.
bool step_end(Worker *worker, bool passed);

// Gathers evidence, if the attempt wants it.
void gather_evidence(Worker *worker, Evidence *evidence);
