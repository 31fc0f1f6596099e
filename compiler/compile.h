// Script to IR. Nothing here prints or exits, and all that is made lives in the arena.
#pragma once

#include "compiler/ir.h"
#include "lang/diagnostics.h"

typedef struct {
  const char *const *assignments; // `name=value` for top-level `let`s, ended by null; or null
  const char *const *apps;        // the names that `--app` puts in the first app's place, likewise
  GHashTable *overlays; // from a canonical path to a Source to read in place of that file; or null
} CompileOptions;

// Both return null if the script has an error. `options` may be null.
const Program *compile_file(Arena *arena, const char *path, const CompileOptions *options,
                            Diagnostics *diagnostics);
const Program *compile_source(Arena *arena, const Source *source, const CompileOptions *options,
                              Diagnostics *diagnostics);
