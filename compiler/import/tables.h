// Tests and data in CSV files and workbooks.
#pragma once

#include "compiler/import/importer.h"

typedef struct {
  const Source *source; // as CSV
  const char *date;     // the name of the first cell that holds a date or a time, or null
} WorkbookSheet;

// The sheets that are not empty.
WorkbookSheet *workbook_read(Importer *importer, const Source *source, uint32_t *count);

// False, after an error, if it has a date.
bool workbook_sheet_is_plain(Importer *importer, const WorkbookSheet *sheet);
