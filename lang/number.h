// Numbers and durations, as scripts write them.
#pragma once

#include "lang/tree.h"

typedef enum {
  NUMBER_OK,
  NUMBER_TOO_LARGE,
  NUMBER_TOO_FINE, // a duration that is not a whole number of milliseconds
  NUMBER_UNKNOWN_UNIT,
} NumberProblem;

// Makes `node` the NODE_INT, NODE_REAL or NODE_DURATION that its span holds. `unit` gets the offset
// at which the digits end.
NumberProblem number_read(Node *node, uint32_t *unit);

// Appends a number or a duration as its author wrote it, or else in its shortest form.
void number_write(GString *out, const Node *node);
