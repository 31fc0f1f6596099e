// A CSV file as spreadsheets and people save it: separated by commas, semicolons or tabs, with any
// line endings, a byte order mark, empty rows, or a title above the header.
#pragma once

#include "lang/diagnostics.h"

typedef struct {
  const char **cells;
  uint32_t cell_count;
  Span span; // its first line
} SheetRow;

// The first row is the header. No row is wider than it, and none is empty.
typedef struct {
  SheetRow *rows;
  uint32_t row_count;
} Sheet;

// False after an error.
bool sheet_read(Arena *arena, const Source *source, Sheet *sheet, Diagnostics *diagnostics);

// Whether two names are the same but for letter case, spaces, `-` and `_`.
bool sheet_names_match(const char *a, const char *b);
