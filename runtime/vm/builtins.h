// The functions that stdlib/core.mbt declares `from runtime`. To add one, declare it there and add
// a row to one of these tables. One row serves all the overloads of its name.
#pragma once

#include "runtime/vm/machine.h"

typedef struct {
  Vm *vm;
  const Value *arguments;
  uint32_t count;
  const Routine *routine;
  Value *result;
} BuiltinCall;

typedef struct Builtin {
  const char *name;
  bool (*run)(const BuiltinCall *call);
} Builtin;

// Each ends with an empty row.
extern const Builtin NUMBER_BUILTINS[], TEXT_BUILTINS[], LIST_BUILTINS[];

static inline bool builtin_gives(const BuiltinCall *call, Value result) {
  *call->result = result;
  return true;
}

// A paid-for copy of some bytes of a string. `result` may be an item of the call's own result.
bool builtin_copy_text(Vm *vm, const char *text, size_t length, Value *result);

// The string without white space at either end. It shares the bytes, so it may lack its NUL.
Value builtin_trimmed(Value text);
