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

// For a message: "`Catalog` (cart = ["tea"])".
const char *configuration_spelling(Arena *arena, const Model *model, const State *leaf,
                                   const Value *variables);

// Whether two calls of a rule have the same arguments.
bool arguments_equal(const Rule *rule, const Value *a, const Value *b);

// Where the expression of an `invariant` or a `bound` is.
Span condition_span(const Condition *condition);

// The error for an invariant that is false.
Diagnostic *diagnose_invariant(Diagnostics *diagnostics, const Condition *invariant);

// The error for two rules that are enabled for the same call.
Diagnostic *diagnose_overlap(Diagnostics *diagnostics, const Rule *earlier, const Rule *later);
