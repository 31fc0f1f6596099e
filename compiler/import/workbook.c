// The sheets of an .xlsx workbook. Each is written out as CSV, a row to a line, so that it is read
// by the same rules as a CSV file and a message can show its row.
#include "compiler/import/tables.h"

#include "base/archive.h"
#include "compiler/import/xml.h"

// Excel's own.
constexpr uint32_t ROW_LIMIT = 1 << 20;
constexpr uint32_t COLUMN_LIMIT = 1 << 14;

typedef struct {
  Importer *importer;
  Arena *arena;
  const Source *file;
  const char **strings;
  bool *date_styles;
  uint32_t string_count, style_count;
} Workbook;

static const Element *read_part(const Workbook *book, const char *name, bool needed) {
  g_autoptr(GError) error = nullptr;
  size_t length;
  g_autofree char *text = archive_unpack(book->file->text, book->file->length, name,
                                         SOURCE_SIZE_LIMIT, &length, &error);
  Diagnostics *diagnostics = book->importer->diagnostics;
  if (!text && needed)
    diagnostic_hint(diagnose_error(diagnostics, (Span){}, "cannot read %s in %s: %s", name,
                                   book->file->path, error->message),
                    "save it as an Excel workbook (.xlsx) without a password, or as CSV");
  if (!text)
    return nullptr;
  const char *path = arena_printf(book->arena, "%s[%s]", book->file->path, name);
  return xml_parse(book->arena, source_new(book->arena, path, text, length), diagnostics);
}

// Text is whole, or in runs of one style.
static const char *rich_text(Arena *arena, const Element *holder) {
  g_autoptr(GString) text = g_string_new(nullptr);
  for_children (whole, holder, "t")
    g_string_append(text, whole->text);
  for_children (run, holder, "r")
    for_children (part, run, "t")
      g_string_append(text, part->text);
  g_string_replace(text, "_x000D_", "", 0);
  return arena_text(arena, text->str, text->len);
}

static uint64_t number_in(const char *text) {
  return g_ascii_strtoull(text, nullptr, 10);
}

static bool is_date_format(const Element *styles, const char *id) {
  for_children (format, xml_child(styles, "numFmts"), "numFmt")
    if (g_str_equal(xml_attribute(format, "numFmtId"), id))
      return g_regex_match_simple("^(\"[^\"]*\"|\\[[^]]*]|\\\\.|[^\"[\\\\dhmy])*+[dhmy]",
                                  xml_attribute(format, "formatCode"), G_REGEX_CASELESS, 0);
  uint64_t number = number_in(id);
  return (number >= 14 && number <= 22) || (number >= 45 && number <= 47);
}

// Null for a date or a time, which looks different on each machine.
static const char *cell_text(const Workbook *book, const Element *cell) {
  const Element *stored = xml_child(cell, "v");
  const char *type = xml_attribute(cell, "t"), *value = stored ? stored->text : "";
  if (g_str_equal(type, "inlineStr"))
    return rich_text(book->arena, xml_child(cell, "is"));
  if (!*value)
    return "";
  if (g_str_equal(type, "s"))
    return number_in(value) < book->string_count ? book->strings[number_in(value)] : "";
  if (g_str_equal(type, "b"))
    return number_in(value) ? "TRUE" : "FALSE";
  if (*type && !g_str_equal(type, "n"))
    return value;
  uint64_t style = number_in(xml_attribute(cell, "s"));
  if (style < book->style_count && book->date_styles[style])
    return nullptr;
  // A spreadsheet shows 15 digits.
  return g_ascii_formatd(arena_new(book->arena, char, G_ASCII_DTOSTR_BUF_SIZE),
                         G_ASCII_DTOSTR_BUF_SIZE, "%.15g", g_ascii_strtod(value, nullptr));
}

// From 1, for a name such as `AB12`; 0 if it has none.
static uint32_t column_of(const char *name) {
  uint32_t column = 0;
  for (; g_ascii_isupper(*name) && column < COLUMN_LIMIT; name++)
    column = column * 26 + (*name - 'A' + 1);
  return MIN(column, COLUMN_LIMIT);
}

static void write_cell(GString *csv, const char *text) {
  g_autoptr(GString) quoted = g_string_new(text);
  g_string_replace(quoted, "\"", "\"\"", 0);
  g_string_append_printf(csv, "\"%s\"", quoted->str);
}

static void write_row(const Workbook *book, const Element *row, GString *csv, const char **date) {
  uint32_t column = 0, written = 1;
  for_children (cell, row, "c") {
    const char *name = xml_attribute(cell, "r"), *text = cell_text(book, cell);
    column = MAX(column + 1, column_of(name));
    *date = *date || text ? *date : name;
    if (!text || !*text)
      continue;
    for (; written < column; written++)
      g_string_append_c(csv, ',');
    write_cell(csv, text);
  }
}

static WorkbookSheet read_sheet(const Workbook *book, const char *name, const Element *content) {
  g_autoptr(GString) csv = g_string_new(nullptr);
  WorkbookSheet sheet = {};
  uint64_t line = 1;
  for_children (row, xml_child(content, "sheetData"), "row") {
    for (; line < MIN(number_in(xml_attribute(row, "r")), ROW_LIMIT); line++)
      g_string_append_c(csv, '\n');
    if (csv->len > SOURCE_SIZE_LIMIT) {
      diagnose_error(book->importer->diagnostics, (Span){}, "the sheet %s of %s is too large", name,
                     book->file->path);
      return sheet;
    }
    write_row(book, row, csv, &sheet.date);
    g_string_append_c(csv, '\n');
    line++;
  }
  if (csv->str[strspn(csv->str, "\n")])
    sheet.source =
        source_new(book->arena, arena_printf(book->arena, "%s[%s]", book->file->path, name),
                   csv->str, csv->len);
  return sheet;
}

static const char *part_of(Arena *arena, const Element *links, const char *id) {
  for_children (link, links, "Relationship")
    if (g_str_equal(xml_attribute(link, "Id"), id)) {
      const char *target = xml_attribute(link, "Target");
      return *target == '/' ? target + 1 : arena_printf(arena, "xl/%s", target);
    }
  return id;
}

WorkbookSheet *workbook_read(Importer *importer, const Source *source, uint32_t *count) {
  Arena *arena = importer->arena;
  Workbook book = {importer, arena, source};
  WorkbookSheet *sheets = nullptr;
  *count = 0;
  const Element *index = read_part(&book, "xl/workbook.xml", true);
  const Element *links = index ? read_part(&book, "xl/_rels/workbook.xml.rels", true) : nullptr;
  if (!links)
    return nullptr;
  for_children (string, read_part(&book, "xl/sharedStrings.xml", false), "si")
    arena_push(arena, book.strings, book.string_count, rich_text(arena, string));
  const Element *styles = read_part(&book, "xl/styles.xml", false);
  for_children (style, xml_child(styles, "cellXfs"), "xf")
    arena_push(arena, book.date_styles, book.style_count,
               is_date_format(styles, xml_attribute(style, "numFmtId")));
  for_children (entry, xml_child(index, "sheets"), "sheet") {
    const Element *content =
        read_part(&book, part_of(arena, links, xml_attribute(entry, "id")), true);
    WorkbookSheet sheet = read_sheet(&book, xml_attribute(entry, "name"), content);
    if (sheet.source)
      arena_push(arena, sheets, *count, sheet);
  }
  return sheets;
}
