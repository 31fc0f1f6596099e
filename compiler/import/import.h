// Other tools' tests and models, as a syntax tree. Nothing here prints, exits or writes a file.
#pragma once

#include "lang/diagnostics.h"
#include "lang/tree.h"

typedef struct {
  const char *folder;   // where the script will be, for the paths in it; null for here
  bool through_robot;   // Robot's keywords are not translated, but run under `app robot`
  bool plain_passwords; // passwords stay in the script, and do not become `secret()`
} ImportOptions;

// Something that could not be translated, and that fails when it is run.
typedef struct {
  const char *name; // of the command, or of the construct
  Span span;        // its first use
  uint32_t count;
} Gap;

// A variable of the environment that a run needs.
typedef struct {
  const char *name;
  Span span; // its first use, or the password that it stands for
} Need;

typedef struct {
  // A NODE_FILE that passes `mbt check`: `use`, `app`, `let`, `before`, `after`, tests, keywords,
  // models and suites. Tests, and the statements directly in them, have the span of their source.
  Node *file;
  const char **paths;                   // every file that was read
  uint32_t path_count, unrelated_count; // some of those in folders hold no tests
  uint32_t test_count, keyword_count, model_count;
  uint32_t gui_calls, native_gui_calls; // of the commands that act on a screen or read it
  Gap *gaps;                            // the most frequent first
  uint32_t gap_count;
  Need *variables;
  uint32_t variable_count;
} Imported;

// Reads files and folders, ended by null. A broken file adds an error and nothing else, and the
// others are still read. A .mbt file that is named is `use`d, and its keywords stand in for the
// steps of those names that have no translation. `options` may be null.
Imported import_paths(Arena *arena, const char *const *paths, const ImportOptions *options,
                      Diagnostics *diagnostics);

// What the source says that a step is for.
typedef enum {
  ROLE_UNKNOWN,
  ROLE_CONTEXT,  // Given
  ROLE_ACTION,   // When
  ROLE_OUTCOME,  // Then
  ROLE_SETUP,    // from a set-up or a background
  ROLE_TEARDOWN, // from a teardown
} StepRole;

// Of a statement directly in an imported test. A copy of it has none.
static inline StepRole imported_role(const Node *statement) {
  return (StepRole)statement->effects;
}
