// Small random models that use every part of the language that exploring depends on.
#pragma once

#include "base/random.h"
#include "runtime/explore/check.h"

typedef struct {
  bool faults; // it may have errors: ranges, indexes, invariants and overlapping guards
  bool plain;  // it has no variables, parameters or modal states
} ScriptShape;

// The text of a model `M`, with leaf states `S0`, `S1`, `S2` and perhaps more, and events `e0`...
GString *random_script(Random *random, ScriptShape shape);

typedef struct {
  const Script *script;
  Checked checked;
  Diagnostics diagnostics;
} Explored;

// Fails the test if the text does not compile.
Explored explore_text(Arena *arena, const char *text, const ExploreOptions *options);

// The first diagnostic whose message holds `part`, or null.
const Diagnostic *find_diagnostic(const Diagnostics *diagnostics, const char *part);
