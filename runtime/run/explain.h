// Steps and failed expectations in words.
#pragma once

#include "runtime/vm/vm.h"

// Why the condition was false when it was last evaluated: a line that sets what was expected beside
// what was found, and then a line for the value of each part. It lives in the vm's arena.
const char *explain_expectation(Vm *vm, const Expectation *expectation);

// `type field("Name"), "Ada"`.
const char *explain_step(Arena *arena, Vm *vm, const Routine *step, const Value *arguments);
