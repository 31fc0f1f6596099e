// What Selenium IDE and Maestro have in common: variables that last for a test, JavaScript in
// `${…}`, and tests that run other tests.
#pragma once

#include "compiler/import/commands.h"
#include "compiler/import/formula.h"

Formulas flow_formulas(Importer *importer);

// Text with `${…}` in it. Nothing if one of those has no translation.
Term flow_text(Importer *importer, const char *text);

// A test that others may run. Its steps are translated once, and move to a keyword if one does.
typedef struct Flow {
  const char *name;
  Span span;
  Node *(*translate)(struct Flow *flow);
  bool begun;
  Node *steps, *keyword;
} Flow;

// Null if the flow is running itself, or lies too deep.
Node *flow_call(Importer *importer, Flow *flow);

// Its steps, or the call of its keyword. All calls must have been made.
Node *flow_steps(Importer *importer, Flow *flow);
void flow_translate(Importer *importer, Flow *flow);
