// A feature file as it is written. Its texts point into the source, unless they had escapes.
#pragma once

#include "compiler/import/gherkin_words.h"

typedef struct {
  const char *start;
  size_t length;
} Slice;

typedef struct {
  Slice *cells; // row after row
  Span *rows;
  uint32_t cell_count, row_count, width;
} GherkinTable;

typedef struct GherkinStep {
  const Word *word;
  Slice text;
  Span span;
  GherkinTable *table;
  Slice *doc_string, media_type;
  bool table_first;
  struct GherkinStep *next;
} GherkinStep;

// A feature, a rule, a background, a scenario, or a scenario's examples.
typedef struct Section {
  WordKind kind;
  Slice name;
  Span span;
  Slice *tags, *description;
  uint32_t tag_count, description_count;
  GherkinStep *steps;
  GherkinTable table;
  struct Section *next; // in the file, whatever its kind
} Section;

// The sections, in `arena`. Null if there are none, and after an error.
const Section *gherkin_parse(Importer *importer, Arena *arena, const Source *source);
