// Telling failures apart: which of them have one cause, and whether a replay shows the same one.
#pragma once

#include "runtime/run/attempt.h"

// What is kept of the first failure of a cause.
typedef struct Cause {
  uint32_t number; // from 1
  Failure failure;
  const Model *model;
  Step event;                 // that failed; its transition is null if none did
  const struct Cause *shrunk; // how the test that it was shrunk to fails; or null
} Cause;

// The causes of a run. Its caller keeps threads apart.
typedef struct Causes Causes;

Causes *causes_create(Arena *arena);

// What fails on another app has causes of its own.
void causes_begin_app(Causes *causes);

// Takes note of any attempt. For one that failed it gives the cause, and says whether that is new.
Cause *causes_note(Causes *causes, const Attempt *attempt, bool *is_new);

// Keeps how the test that the cause was shrunk to fails. Gives another cause whose shrunk test
// fails in the same way, or null.
const Cause *causes_shrunk(Causes *causes, Cause *cause, const Attempt *replay);

// A name for the test that ends with this event, which no other of the run's has.
const char *causes_name_test(Causes *causes, const Transition *last);

bool cause_recurs(const Cause *cause, const Attempt *replay);
