// Copies of checked syntax for a script in another folder, with their paths leading to the same
// files.
#pragma once

#include "lang/diagnostics.h"
#include "lang/tree.h"

typedef struct {
  Arena *arena;
  const char *folder;       // of the new script
  Diagnostics *diagnostics; // for a path that cannot be written for that folder
} Relocation;

// Null for null.
Node *relocate(const Relocation *relocation, const Node *node);
