// Suites that use the DataDriver library: each row of a table is a test of the suite's template.
#include "compiler/import/robot.h"
#include "compiler/import/tables.h"

// The file that the library is given; by default, the suite's own name with `.csv`. Null if the
// suite does not use it. `*filtered` is set if other options change which tests there are.
static const char *data_path(Arena *arena, const RobotFile *suite, Span *span, bool *filtered) {
  for (uint32_t i = 0; i < suite->import_count; i++) {
    const Row *row = &suite->imports[i];
    if (!g_str_equal(row->cells[0], "library") || !g_str_equal(row->cells[1], "DataDriver"))
      continue;
    const char *name = ".csv";
    *span = row->span;
    for (uint32_t cell = 2; cell < row->count; cell++) {
      const char *option = row->cells[cell];
      if (g_str_has_prefix(option, "file=") || (cell == 2 && !strchr(option, '=')))
        name = option + (g_str_has_prefix(option, "file=") ? strlen("file=") : 0);
      else
        *filtered |= !g_regex_match_simple("^(encoding|dialect|delimiter)=", option, 0, 0);
    }
    if (*name == '.' && !strchr(name, '/'))
      name = arena_printf(arena, "%s%s", file_stem(arena, suite->source->path), name);
    return robot_find_file(arena, suite, name) ?: "";
  }
  return nullptr;
}

static bool read_data(Importer *importer, const char *path, Span span, Sheet *sheet) {
  bool workbook = g_str_has_suffix(path, ".xlsx");
  const Source *source =
      workbook || g_str_has_suffix(path, ".csv") ? import_source(importer, path, span) : nullptr;
  if (source && workbook) {
    uint32_t count;
    const WorkbookSheet *first = workbook_read(importer, source, &count);
    source = count && workbook_sheet_is_plain(importer, first) ? first->source : nullptr;
  }
  return source && sheet_read(importer->arena, source, sheet, importer->diagnostics);
}

// Null if a column is more than a plain variable, or an argument cannot be placed.
static Definition *driven_test(Arena *arena, const Definition *pattern, const char *template,
                               const SheetRow *header, const SheetRow *row) {
  Definition *test = arena_copy(arena, pattern, sizeof *pattern);
  g_autoptr(GString) name = g_string_new(pattern->name);
  g_autoptr(GString) keyword = g_string_new(template);
  Row *call = arena_new(arena, Row, 1);
  const char *given = "";
  arena_push(arena, call->cells, call->count, template);
  for (uint32_t i = 0; i < header->cell_count; i++) {
    const char *column = header->cells[i], *cell = i < row->cell_count ? row->cells[i] : "";
    if (*column == '*') {
      given = cell;
    } else if (sheet_names_match(column, "[Tags]")) {
      char **tags = arena_adopt(arena, g_strsplit(cell, ",", 0), (GDestroyNotify)g_strfreev);
      for (test->tags = (Row){.span = row->span}; *tags; tags++)
        arena_push(arena, test->tags.cells, test->tags.count, g_strstrip(*tags));
    } else if (sheet_names_match(column, "[Documentation]")) {
      test->documentation = (Row){arena_copy(arena, &cell, sizeof cell), *cell != '\0'};
    } else if (g_regex_match_simple("^\\$\\{[\\w ]+}$", column, 0, 0)) {
      g_string_replace(name, column, cell, 0);
      if (!g_string_replace(keyword, column, cell, 0))
        arena_push(arena, call->cells, call->count,
                   arena_printf(arena, "%.*s=%s", (int)strlen(column) - 3, column + 2, cell));
    } else {
      return nullptr;
    }
  }
  call->cells[0] = arena_text(arena, keyword->str, keyword->len);
  call->span = test->span = row->span;
  test->name = *given ? given : arena_text(arena, name->str, name->len);
  test->template = (Row){.span = row->span};
  test->rows = call;
  test->row_count = 1;
  return test;
}

void robot_drive(Importer *importer, RobotFile *suite) {
  Arena *arena = importer->arena;
  Span span = {};
  bool filtered = false;
  const char *path = data_path(arena, suite, &span, &filtered);
  if (!path)
    return;
  Sheet sheet = {};
  bool whole = !filtered && suite->template.count && read_data(importer, path, span, &sheet);
  Definition **tests = nullptr;
  uint32_t count = 0;
  for (uint32_t i = 1; whole && i < sheet.row_count; i++) {
    arena_push(arena, tests, count,
               driven_test(arena, suite->tests[0], suite->template.cells[0], &sheet.rows[0],
                           &sheet.rows[i]));
    whole = tests[count - 1];
  }
  if (whole && count) {
    suite->tests = tests;
    suite->test_count = count;
    return;
  }
  // The test that stands for the rows must not pass in their place.
  static const char *LIBRARY[] = {"DataDriver"};
  suite->tests[0]->template = (Row){.span = span};
  suite->tests[0]->rows = arena_copy(arena, &(Row){LIBRARY, 1, .span = span}, sizeof(Row));
  suite->tests[0]->row_count = 1;
}
