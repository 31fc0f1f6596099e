// Robot Framework's text: lines to cells, cells to rows, and rows to their sections' definitions.
// The cells are cut out of one copy of the text.
#include "compiler/import/robot.h"

typedef enum { IN_COMMENTS, IN_SETTINGS, IN_VARIABLES, IN_TESTS, IN_KEYWORDS } Part;

typedef struct {
  Importer *importer;
  Arena *arena;
  RobotFile *file;
  Part part;
  Definition *owner;
  GPtrArray *line, *row; // cells
  GArray *rows;          // of the owner
  Span span;             // of the row
  bool has_sections, broken;
} Reader;

typedef struct {
  const char *names;
  size_t offset;
} Setting;

static const Setting FILE_SETTINGS[] = {
    {"|suitesetup|", offsetof(RobotFile, suite_setup)},
    {"|suiteteardown|", offsetof(RobotFile, suite_teardown)},
    {"|testsetup|tasksetup|", offsetof(RobotFile, setup)},
    {"|testteardown|taskteardown|", offsetof(RobotFile, teardown)},
    {"|testtemplate|tasktemplate|", offsetof(RobotFile, template)},
    {"|testtags|tasktags|forcetags|", offsetof(RobotFile, tags)},
    {"|defaulttags|", offsetof(RobotFile, default_tags)},
    {"|documentation|", offsetof(RobotFile, documentation)},
    {},
};

static const Setting OWN_SETTINGS[] = {
    {"|[arguments]|", offsetof(Definition, arguments)},
    {"|[setup]|", offsetof(Definition, setup)},
    {"|[teardown]|", offsetof(Definition, teardown)},
    {"|[template]|", offsetof(Definition, template)},
    {"|[tags]|", offsetof(Definition, tags)},
    {"|[documentation]|", offsetof(Definition, documentation)},
    {"|[return]|", offsetof(Definition, returned)},
    {},
};

static bool is_among(const char *names, const char *name) {
  size_t length = strlen(name);
  for (const char *at = names; length && (at = strstr(at, name)); at++)
    if (at > names && at[-1] == '|' && at[length] == '|')
      return true;
  return false;
}

// A no-break space is a space too.
static size_t space_at(const char *text) {
  return *text == ' ' || *text == '\t' ? 1 : text[0] == '\xC2' && text[1] == '\xA0' ? 2 : 0;
}

static char *skip_spaces(char *text) {
  for (size_t size; (size = space_at(text));)
    text += size;
  return text;
}

// Two spaces or a tab end a cell. An indented line starts with an empty one.
static void split_at_spaces(GPtrArray *cells, char *line) {
  char *cell = skip_spaces(line);
  if (cell > line + space_at(line) || *line == '\t')
    g_ptr_array_add(cells, "");
  while (*cell && *cell != '#') {
    char *end = cell, *next;
    for (;; end = next > end ? next : end + 1) {
      end += strcspn(end, " \t\xC2");
      next = skip_spaces(end);
      if (!*next || *end == '\t' || next > end + space_at(end))
        break;
    }
    *end = '\0';
    g_ptr_array_add(cells, cell);
    cell = next;
  }
}

static void split_at_pipes(GPtrArray *cells, char *line) {
  for (char *cell = line + 1, *end;; cell = end + 1) {
    for (end = cell; *end && !(*end == '|' && end > cell && g_ascii_isspace(end[-1]) &&
                               (!end[1] || space_at(end + 1)));)
      end++;
    bool last = !*end;
    if (!last)
      end[-1] = '\0';
    char *text = g_strstrip(cell);
    if (*text == '#')
      break;
    g_ptr_array_add(cells, text);
    if (last)
      break;
  }
  while (cells->len && !*(char *)cells->pdata[cells->len - 1])
    g_ptr_array_set_size(cells, (int)cells->len - 1);
}

static const char *plain(const Reader *reader, const char *name) {
  return plain_name(reader->arena, name, strlen(name));
}

static bool take_setting(const Setting *setting, const char *name, void *holder, Row row) {
  while (setting->names && !is_among(setting->names, name))
    setting++;
  if (setting->names)
    *(Row *)((char *)holder + setting->offset) =
        (Row){row.cells + 1, row.count - 1, .span = row.span};
  return setting->names;
}

static void add_setting(Reader *reader, Row row) {
  RobotFile *file = reader->file;
  const char *name = plain(reader, row.cells[0]);
  if (is_among("|library|resource|variables|", name) && row.count > 1) {
    row.cells[0] = name;
    arena_push(reader->arena, file->imports, file->import_count, row);
  } else if (!take_setting(FILE_SETTINGS, name, file, row) &&
             !is_among("|metadata|name|testtimeout|tasktimeout|keywordtags|", name)) {
    diagnose_warning(reader->importer->diagnostics, row.span, "`%s` is no setting, and is left out",
                     row.cells[0]);
  }
}

static void add_variable(Reader *reader, Row row) {
  const char *name;
  if (!robot_assigned(reader->arena, row.cells[0], &name)) {
    diagnostic_hint(diagnose_warning(reader->importer->diagnostics, row.span,
                                     "this is no variable, and is left out"),
                    "two spaces stand between `${NAME}` and its value");
    return;
  }
  Definition *variable = robot_define(reader->arena, reader->file, name, row.span);
  variable->sign = row.cells[0][0];
  variable->arguments = (Row){row.cells + 1, row.count - 1};
  arena_push(reader->arena, reader->file->variables, reader->file->variable_count, variable);
}

static void add_step(Reader *reader, Row row) {
  if (!reader->owner) {
    diagnose_error(reader->importer->diagnostics, row.span, "this step is in no test or keyword");
    reader->broken = true;
    return;
  }
  const char *name = *row.cells[0] == '[' ? plain(reader, row.cells[0]) : nullptr;
  if (!name ||
      !(take_setting(OWN_SETTINGS, name, reader->owner, row) || g_str_equal(name, "[timeout]")))
    g_array_append_val(reader->rows, row);
}

static void end_row(Reader *reader) {
  if (!reader->row->len)
    return;
  Row row = {arena_copy(reader->arena, reader->row->pdata, reader->row->len * sizeof(char *)),
             reader->row->len, .span = reader->span};
  reader->row->len = 0;
  (reader->part == IN_SETTINGS    ? add_setting
   : reader->part == IN_VARIABLES ? add_variable
                                  : add_step)(reader, row);
}

static void end_owner(Reader *reader) {
  end_row(reader);
  if (reader->owner) {
    reader->owner->rows =
        arena_copy(reader->arena, reader->rows->data, reader->rows->len * sizeof(Row));
    reader->owner->row_count = reader->rows->len;
  }
  reader->rows->len = 0;
  reader->owner = nullptr;
}

static void start_section(Reader *reader, char *header, Span span) {
  static const char *const NAMES[] = {"|comments|comment|", "|settings|setting|",
                                      "|variables|variable|", "|testcases|testcase|tasks|task|",
                                      "|keywords|keyword|"};
  end_owner(reader);
  const char *name = plain(reader, g_strdelimit(header, "*", ' '));
  reader->has_sections = true;
  for (reader->part = IN_KEYWORDS;
       reader->part > IN_COMMENTS && !is_among(NAMES[reader->part], name);)
    reader->part--;
  if (is_among(NAMES[reader->part], name))
    return;
  diagnostic_hint(diagnose_error(reader->importer->diagnostics, span, "there is no such section"),
                  "the sections are Settings, Variables, Test Cases, Tasks, Keywords and Comments");
  reader->broken = true;
}

static void start_owner(Reader *reader, const char *name, Span span) {
  end_owner(reader);
  RobotFile *file = reader->file;
  reader->owner = robot_define(reader->arena, file, name, span);
  if (reader->part == IN_TESTS)
    arena_push(reader->arena, file->tests, file->test_count, reader->owner);
  else
    arena_push(reader->arena, file->keywords, file->keyword_count, reader->owner);
}

static void take_line(Reader *reader, Span span) {
  char **cell = (char **)reader->line->pdata, **end = cell + reader->line->len;
  if (**cell == '*') {
    start_section(reader, *cell, span);
    return;
  }
  if (reader->part == IN_COMMENTS)
    return;
  if (reader->part >= IN_TESTS && **cell && !g_str_equal(*cell, "..."))
    start_owner(reader, *cell++, span);
  while (cell < end && !**cell)
    cell++;
  if (cell == end)
    return;
  bool continues = g_str_equal(*cell, "...");
  if (!continues)
    end_row(reader);
  if (!reader->row->len)
    reader->span = span;
  if (continues && ++cell == end && reader->row->len)
    g_ptr_array_add(reader->row, "");
  for (; cell < end; cell++)
    g_ptr_array_add(reader->row, *cell);
}

bool robot_parse(Importer *importer, RobotFile *file) {
  const Source *source = file->source;
  if (!source_is_text(importer, source))
    return false;
  g_autoptr(GPtrArray) line = g_ptr_array_new();
  g_autoptr(GPtrArray) row = g_ptr_array_new();
  g_autoptr(GArray) rows = g_array_new(false, false, sizeof(Row));
  Reader reader = {importer, importer->arena, file, .line = line, .row = row, .rows = rows};
  char *text = arena_text(importer->arena, source->text, source->length);
  bool has_text = false;
  for (uint32_t i = 0; i < source->line_count; i++) {
    Span span = line_span(source, i);
    char *start = text + span.start;
    text[span.end] = '\0';
    line->len = 0;
    (*start == '|' && (!start[1] || space_at(start + 1)) ? split_at_pipes : split_at_spaces)(line,
                                                                                             start);
    span.start += strspn(source->text + span.start, " \t");
    if (line->len > 1 || (line->len && *(char *)line->pdata[0])) {
      has_text = true;
      take_line(&reader, span);
    }
  }
  end_owner(&reader);
  if (has_text && !reader.has_sections)
    diagnose_error(importer->diagnostics, line_span(source, 0),
                   "this file has no section, such as `*** Test Cases ***`");
  return !reader.broken;
}
