// The standard library, built into the program.
#pragma once

#include "lang/source.h"

typedef struct {
  const char *name; // as in `use web`
  const char *text; // null for a module that is not supported yet
  size_t length;
  bool implicit; // every script has it
} LibraryFile;

// Ended by one with no name.
extern const LibraryFile library_files[];

Source *library_source(Arena *arena, const LibraryFile *file);
