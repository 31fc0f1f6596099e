// YAML as a tree of texts, lists and maps.
#pragma once

#include "compiler/import/importer.h"

typedef struct Yaml {
  enum : uint8_t { YAML_IS_TEXT, YAML_IS_LIST, YAML_IS_MAP } kind;
  const char *key;  // in a map; or else ""
  const char *text; // of a text; or else ""
  Span span;        // its line
  struct Yaml *items, *next;
} Yaml;

// The list of the file's documents. Null after an error.
const Yaml *yaml_read(Arena *arena, const Source *source, Diagnostics *diagnostics);

// Null if it is absent. `map` may be anything, or null.
const Yaml *yaml_get(const Yaml *map, const char *key);
const char *yaml_text(const Yaml *map, const char *key);

// On one line, in brackets.
const char *yaml_spelling(Arena *arena, const Yaml *value);

#define for_yaml(item, parent)                                                                     \
  for (const Yaml *item##_parent = (parent),                                                       \
                  *item = item##_parent ? item##_parent->items : nullptr;                          \
       item; item = item->next)
