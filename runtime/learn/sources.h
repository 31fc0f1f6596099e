// The tests, keywords and models that a merge starts from: imported, or in scripts.
#pragma once

#include "compiler/import/import.h"

typedef struct {
  Arena *arena;
  Imported imported;  // its paths include those of all the scripts
  const Node **tests; // those that are plain lists of steps
  uint32_t test_count, model_count;
  uint32_t other_tests;                  // with a table, or of a model
  GHashTable *keywords;                  // by name
  GHashTable *names;                     // all that the scripts declare
  const char **verifications, **actions; // patterns, from `merge` declarations
  uint32_t verification_count, action_count;
} Sources;

// `paths` end with null. A script adds the files that its `merge` declarations name.
Sources sources_read(Arena *arena, const char *const *paths, const ImportOptions *options,
                     Diagnostics *diagnostics);

// The imported script without the tests that are merged, and then `declarations`.
Node *sources_script(const Sources *sources, Node *declarations);

typedef enum : uint8_t {
  PURPOSE_NONE, // it only logs
  PURPOSE_VERIFIES,
  PURPOSE_UNKNOWN,
  PURPOSE_ACTS,
} Purpose;

// Of a statement directly in a test. Never PURPOSE_UNKNOWN. `known` is a table by name, to keep
// from call to call (purpose.c).
Purpose purpose_of(const Sources *sources, const Node *statement, GHashTable *known);
