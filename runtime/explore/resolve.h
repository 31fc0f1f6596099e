// From an event call in a `test … of Model` to the transition that it takes.
#pragma once

#include "runtime/explore/graph.h"

// Where a test is in its model.
typedef struct {
  const Model *model;
  const State *leaf;
  Value *variables; // the array that the vm uses
} Situation;

// Finds the step that `call` makes, and changes no variable; `step->arguments` is `arguments`.
// If the call is not possible there, reports an error at it that says why, and returns false.
// It runs only code of the model half, and may be called from Host.event.
bool event_resolve(Vm *vm, const Situation *situation, const EventCall *call,
                   const Value *arguments, Step *step, Diagnostics *diagnostics);
