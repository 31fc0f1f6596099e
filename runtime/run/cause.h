// Telling failures apart: which of them have one cause, and whether a replay shows the same one.
#pragma once

#include "runtime/run/attempt.h"

// What is kept of the first failure of a cause.
typedef struct {
  uint32_t number; // from 1
  Failure failure;
  const Model *model;
  Step event;         // that failed; its transition is null if none did
  const char *shrunk; // the events that it was shrunk to and where they failed, as a key; or null
} Cause;

// The causes of a run. Its caller keeps threads apart.
typedef struct Causes Causes;

Causes *causes_create(Arena *arena);

// What fails on another app has causes of its own.
void causes_begin_app(Causes *causes);

// Takes note of any attempt. For one that failed it gives the cause, and says whether that is new.
Cause *causes_note(Causes *causes, const Attempt *attempt, bool *is_new);

// Keeps what the cause was shrunk to. Gives an earlier cause that shrank to the same events, with
// whatever arguments, and failed in the same way; or null.
const Cause *causes_shrunk(Causes *causes, Cause *cause, const Attempt *replay);

bool cause_recurs(const Cause *cause, const Attempt *replay);
