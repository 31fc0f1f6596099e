// Keyword tables: a row for each step, under a header that names the columns. They become Robot's
// rows, so that a table may use a library's keywords and the team's own.
#include "compiler/import/tables.h"

#include "compiler/import/robot.h"

typedef enum {
  COLUMN_TEST,
  COLUMN_KEYWORD,
  COLUMN_TAGS,
  COLUMN_NOTE,
  COLUMN_TARGET,
  COLUMN_ARGUMENT
} Column;

// The earlier a name stands, the surer it is.
static const char *const *const HEADINGS[] = {
    [COLUMN_TEST] = (const char *const[]){"test case", "test name", "test case name", "test",
                                          "scenario", "test case id", "test id", "tc id", nullptr},
    [COLUMN_KEYWORD] = (const char *const[]){"keyword", "action keyword", "action", "command",
                                             "operation", "step", nullptr},
    [COLUMN_TARGET] =
        (const char *const[]){"target", "locator", "selector", "element", "object", nullptr},
    [COLUMN_TAGS] = (const char *const[]){"tags", "tag", nullptr},
    [COLUMN_NOTE] =
        (const char *const[]){"description", "comment", "comments", "note", "notes",
                              "step description", "step no", "step number", "step id", "no", "#",
                              "id", "expected result", "result", "status", nullptr},
};

// A second column of tests or keywords, such as a step's number, is a note. False without keywords.
static bool classify(const SheetRow *header, Column *columns) {
  for (uint32_t i = 0; i < header->cell_count; i++)
    columns[i] = COLUMN_ARGUMENT;
  bool found[COLUMN_ARGUMENT] = {};
  for (Column kind = 0; kind < COLUMN_ARGUMENT; kind++)
    for (const char *const *name = HEADINGS[kind]; *name; name++)
      for (uint32_t i = 0; i < header->cell_count; i++)
        if (sheet_names_match(header->cells[i], *name)) {
          columns[i] = !found[kind] ? kind : kind == COLUMN_TARGET ? COLUMN_ARGUMENT : COLUMN_NOTE;
          found[kind] = true;
        }
  return found[COLUMN_KEYWORD];
}

// In a table, only `${name}` means more than itself.
static const char *robot_cell(Arena *arena, const char *text) {
  g_autoptr(GString) cell = g_string_new(text);
  g_string_replace(cell, "\\", "\\\\", 0);
  for (const char *const *sign = (const char *const[]){"@{", "&{", "%{", nullptr}; *sign; sign++)
    g_string_replace(cell, *sign, arena_printf(arena, "\\%s", *sign), 0);
  return arena_text(arena, cell->str, cell->len);
}

static const char *cell_in(const SheetRow *row, const Column *columns, Column wanted) {
  for (uint32_t i = 0; i < row->cell_count; i++)
    if (columns[i] == wanted)
      return row->cells[i];
  return "";
}

static void add_row(Arena *arena, Definition *test, const SheetRow *row, const Column *columns) {
  Row step = {.span = row->span};
  arena_push(arena, step.cells, step.count, cell_in(row, columns, COLUMN_KEYWORD));
  const char *target = cell_in(row, columns, COLUMN_TARGET);
  if (*target)
    arena_push(arena, step.cells, step.count, robot_cell(arena, target));
  for (uint32_t i = 0; i < row->cell_count; i++) {
    const char *cell = row->cells[i];
    if (*cell && columns[i] == COLUMN_ARGUMENT)
      arena_push(arena, step.cells, step.count, robot_cell(arena, cell));
    if (columns[i] == COLUMN_NOTE && cell[strspn(cell, G_CSET_DIGITS ".")])
      arena_push(arena, test->documentation.cells, test->documentation.count, cell);
    if (columns[i] != COLUMN_TAGS)
      continue;
    char **tags = arena_adopt(arena, g_strsplit_set(cell, ",;", 0), (GDestroyNotify)g_strfreev);
    for (test->tags.span = row->span; *tags; tags++)
      arena_push(arena, test->tags.cells, test->tags.count, g_strstrip(*tags));
  }
  if (*step.cells[0] || step.count > 1)
    arena_push(arena, test->rows, test->row_count, step);
}

// A test starts where the name changes. With no names, the table is one test.
static void add_tests(Importer *importer, const Source *source, const Sheet *sheet,
                      const Column *columns) {
  Arena *arena = importer->arena;
  RobotFile read = {source, true, .libraries = 1U << LIBRARY_TABLE | 1U << LIBRARY_SELENIUM};
  Definition *test = nullptr;
  for (const SheetRow *row = sheet->rows + 1; row < sheet->rows + sheet->row_count; row++) {
    const char *name = cell_in(row, columns, COLUMN_TEST);
    if (!test || (*name && !g_str_equal(name, test->name))) {
      test = robot_define(arena, nullptr, *name ? name : file_stem(arena, source->path), row->span);
      arena_push(arena, read.tests, read.test_count, test);
    }
    add_row(arena, test, row, columns);
    if (test->row_count && !*test->rows[test->row_count - 1].cells[0]) {
      diagnose_error(importer->diagnostics, row->span, "this row has arguments, but no keyword");
      return;
    }
  }
  RobotFile *file = robot_add_file(importer, source);
  *file = read;
  importer->robot->any_libraries |= file->libraries;
  for (uint32_t i = 0; i < file->test_count; i++)
    file->tests[i]->file = file;
}

bool workbook_sheet_is_plain(Importer *importer, const WorkbookSheet *sheet) {
  if (sheet->date)
    diagnostic_hint(diagnose_error(importer->diagnostics, (Span){sheet->source},
                                   "cell %s holds a date or a time, which has no one spelling",
                                   sheet->date),
                    "format the cell as text, and type it as the app wants it");
  return !sheet->date;
}

// False if it is some other table.
static bool read_table(Importer *importer, const WorkbookSheet *table, bool must_be_one) {
  const Source *source = table->source;
  Sheet sheet;
  Diagnostics ignored = {importer->arena};
  g_autofree char *top = g_utf8_make_valid(source->text, MIN(source->length, 1000));
  bool likely = must_be_one || strcasestr(top, "keyword");
  if (!sheet_read(importer->arena, source, &sheet, likely ? importer->diagnostics : &ignored))
    return likely;
  Column *columns = arena_new(importer->arena, Column, sheet.rows[0].cell_count);
  if (classify(&sheet.rows[0], columns)) {
    if (workbook_sheet_is_plain(importer, table))
      add_tests(importer, source, &sheet, columns);
    return true;
  }
  if (must_be_one)
    diagnostic_hint(diagnose_error(importer->diagnostics, sheet.rows[0].span,
                                   "no column is called Keyword, Action, Command or Step"),
                    "a keyword table starts with a header, such as: Test, Keyword, Target, Value");
  return false;
}

void read_csv(Importer *importer, const Source *source, bool named) {
  importer->result.unrelated_count += !read_table(importer, &(WorkbookSheet){source}, named);
}

void read_xlsx(Importer *importer, const Source *source, bool named) {
  uint32_t count, tables = 0;
  size_t errors = importer->diagnostics->error_count;
  const WorkbookSheet *sheets = workbook_read(importer, source, &count);
  for (uint32_t i = 0; i < count; i++)
    tables += read_table(importer, &sheets[i], named && !tables && i == count - 1);
  if (!count && named && errors == importer->diagnostics->error_count)
    diagnose_error(importer->diagnostics, (Span){}, "%s is empty", source->path);
  importer->result.unrelated_count += !tables;
}
