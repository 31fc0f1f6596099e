// The ways to call a rule: every choice of arguments from its domains, in order.
#pragma once

#include "runtime/vm/vm.h"

typedef struct {
  const Rule *rule;
  Value *arguments;    // of the latest call
  Value *rests;        // for each parameter, the values of its domain that are still to come
  uint32_t open_count; // of those domains
  bool started;
} Calls;

typedef enum {
  CALL_ENABLED,
  CALL_DISABLED, // its guard is false, or a domain is empty for the arguments before it
  CALL_FAULTY,   // its guard or a domain has a fault
  CALL_NO_MORE,
} CallResult;

// Makes room for the calls of any rule of the model.
Calls calls_create(Arena *arena, const Model *model);

static inline void calls_start(Calls *calls, const Rule *rule) {
  calls->rule = rule;
  calls->open_count = 0;
  calls->started = false;
}

// Tries the next call. The vm's variables must be as they were at the start, and its arena must
// not have been cleared since.
CallResult calls_next(Calls *calls, Vm *vm);
