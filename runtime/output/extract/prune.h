// A model's syntax with only some of its states and events, and with every `extend` applied.
#pragma once

#include "compiler/ir.h"
#include "runtime/output/extract/relocate.h"

typedef struct {
  const bool *states;      // with their parents, and all that the transitions lead to
  const bool *transitions; // all the outcomes of an `on` in a state, or none
  const bool *ends;        // for each state
} Pruning;

// Gives a NODE_MODEL.
Node *prune_model(const Relocation *relocation, const Model *model, Pruning pruning);
