#include "compiler/sheet.h"

#include <csv.h>

// A header further down than this is not looked for.
static constexpr uint32_t TITLE_LIMIT = 5;

typedef struct {
  Arena *arena;
  Sheet sheet;
  SheetRow row;
  uint32_t filled; // of the row's cells, how many there are up to the last that has text
  Span line;       // where the row being read began; it has no source between rows
  bool broken;
} Reader;

static void take_cell(void *text, size_t length, void *data) {
  Reader *reader = data;
  const char *cell = arena_text(reader->arena, length ? text : "", length);
  arena_push(reader->arena, reader->row.cells, reader->row.cell_count, cell);
  if (length)
    reader->filled = reader->row.cell_count;
}

static void take_row(int, void *data) {
  Reader *reader = data;
  SheetRow row = {reader->row.cells, reader->filled, reader->line};
  if (row.cell_count)
    arena_push(reader->arena, reader->sheet.rows, reader->sheet.row_count, row);
  reader->row = (SheetRow){};
  reader->filled = 0;
  reader->line = (Span){};
}

static int is_padding(unsigned char letter) {
  return letter == ' ';
}

// Line by line, so that each row knows its place. Empty cells at a row's end are dropped.
static Reader split(Arena *arena, const Source *source, char separator) {
  Reader reader = {arena};
  struct csv_parser parser;
  csv_init(&parser, CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI);
  csv_set_delim(&parser, separator);
  csv_set_space_func(&parser, is_padding);
  for (uint32_t start = source->line_starts[0]; start < source->length && !reader.broken;) {
    const char *line = source->text + start;
    uint32_t length = strcspn(line, "\r\n");
    if (!reader.line.source)
      reader.line = (Span){source, start, start + length};
    start += length + (line[length] == '\r' && line[length + 1] == '\n' ? 2 : 1);
    reader.broken = csv_parse(&parser, line, length, take_cell, take_row, &reader) != length ||
                    csv_parse(&parser, "\n", 1, take_cell, take_row, &reader) != 1;
  }
  reader.broken = reader.broken || csv_fini(&parser, take_cell, take_row, &reader) != 0;
  csv_free(&parser);
  return reader;
}

// A title is a row of one cell above a wider one. The index of the header.
static uint32_t header_of(const Sheet *sheet) {
  for (uint32_t i = 0; i < MIN(sheet->row_count, TITLE_LIMIT); i++)
    if (sheet->rows[i].cell_count > 1)
      return i;
  return 0;
}

// How well a separator explains the file: its count in the rows that are no wider than the header.
static uint64_t regularity(const Reader *reader) {
  const Sheet *sheet = &reader->sheet;
  if (!sheet->row_count)
    return 0;
  uint32_t header = header_of(sheet);
  uint64_t separators = 0, regular = 0, rows = sheet->row_count - header;
  for (uint32_t i = header; i < sheet->row_count; i++) {
    uint32_t width = sheet->rows[i].cell_count;
    if (width > 1 && width <= sheet->rows[header].cell_count) {
      separators += width - 1;
      regular++;
    }
  }
  // Below a title, a table must be regular. If not, these are single cells with that character.
  return header && (rows < 2 || regular * 4 < rows * 3) ? 0 : separators;
}

static bool check_text(const Source *source, Diagnostics *diagnostics) {
  const char *end;
  if (g_utf8_validate_len(source->text, source->length, &end))
    return true;
  uint32_t offset = end - source->text;
  diagnostic_hint(
      diagnose_error(diagnostics, (Span){source, offset, offset + 1}, "this is not UTF-8 text"),
      "in a spreadsheet, save it as \"CSV UTF-8\"");
  return false;
}

bool sheet_read(Arena *arena, const Source *source, Sheet *sheet, Diagnostics *diagnostics) {
  if (!check_text(source, diagnostics))
    return false;
  char separator = ',';
  uint64_t best = 0;
  for (const char *each = ",;\t"; *each; each++) {
    if (!strchr(source->text, *each))
      continue;
    g_autoptr(Arena) scratch = arena_create();
    Reader trial = split(scratch, source, *each);
    if (regularity(&trial) > best) {
      best = regularity(&trial);
      separator = *each;
    }
  }
  Reader reader = split(arena, source, separator);
  if (reader.broken) {
    diagnostic_hint(
        diagnose_error(diagnostics, reader.line, "this row has a stray or unclosed quote"),
        "put a cell with a quote in quotes, and double those inside: \"5\"\" nail\"");
    return false;
  }
  if (!reader.sheet.row_count) {
    diagnose_error(diagnostics, (Span){source},
                   "the file is empty: its first row must name the columns");
    return false;
  }
  uint32_t header = best ? header_of(&reader.sheet) : 0;
  *sheet = (Sheet){reader.sheet.rows + header, reader.sheet.row_count - header};
  for (uint32_t i = 1; i < sheet->row_count; i++)
    if (sheet->rows[i].cell_count > sheet->rows[0].cell_count) {
      Diagnostic *error = diagnose_error(diagnostics, sheet->rows[i].span,
                                         "this row has %u cells, and the header has %u",
                                         sheet->rows[i].cell_count, sheet->rows[0].cell_count);
      diagnostic_note(error, sheet->rows[0].span, "this is the header");
      diagnostic_hint(error, "put a cell in quotes if it holds the separator");
      return false;
    }
  return true;
}

static gunichar next_letter(const char **text) {
  gunichar letter;
  do {
    letter = g_utf8_get_char(*text);
    *text = letter ? g_utf8_next_char(*text) : *text;
  } while (letter == '_' || letter == '-' || g_unichar_isspace(letter));
  return g_unichar_tolower(letter);
}

bool sheet_names_match(const char *a, const char *b) {
  for (gunichar letter; (letter = next_letter(&a)) == next_letter(&b);)
    if (!letter)
      return true;
  return false;
}
