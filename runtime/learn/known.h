// A model that tests are merged into, in the terms of their traces.
#pragma once

#include "runtime/learn/traces.h"

typedef struct {
  uint32_t action, target; // the target is an index into the states
} KnownStep;

typedef struct {
  Node *path; // its name, after those of its parents
  uint32_t *checks, check_count;
  KnownStep *steps;
  uint32_t step_count;
  GHashTable *events; // the names that it has
} KnownState;

typedef struct {
  const char *name;
  KnownState *states; // the leaves
  uint32_t count, start;
  GHashTable *names; // of all its states
} Known;

struct Model;
Known *known_read(Traces *traces, const struct Model *model);
