// Steps and configurations as a script writes them: for traces, plans and failures alike.
#pragma once

#include "runtime/explore/graph.h"

// `add "tea"`, or `pay -> Paid` where the app decides: a NODE_STEP for the printer.
Node *step_to_node(Arena *arena, const Step *step);

// `test "name" of Model { … }`: a NODE_TEST for the printer.
Node *steps_to_test(Arena *arena, const Model *model, const char *name, const Step *steps,
                    size_t count);

// The path that names a state: `Catalog`, or `Inside.Catalog` where two would clash.
Node *state_to_node(Arena *arena, const State *state);

// `open = 2, done = 0`; empty if the model has no `var`.
const char *variables_spelling(Arena *arena, const Model *model, const Value *variables);
