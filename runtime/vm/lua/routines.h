// Routines that are written in Lua, as the rest of the vm sees them.
#pragma once

#include "runtime/vm/machine.h"

// Reads the Lua files of the script, and makes sure, in the sandbox, that each has the functions
// that are declared to come from it. False, with diagnostics, if one does not.
bool lua_load_files(Script *script, Diagnostics *diagnostics);

// `occasion` is for an oracle, and may be null.
bool lua_call_routine(Vm *vm, const Routine *routine, const Value *arguments,
                      const Occasion *occasion, Value *result);

// Frees the vm's Lua states.
void lua_release(Vm *vm);
