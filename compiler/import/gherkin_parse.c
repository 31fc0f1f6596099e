// Gherkin's lines. What a line is depends on what may come there: under a title, all that is not
// the next part of the grammar is description.
#include "compiler/import/gherkin.h"

constexpr int ERROR_LIMIT = 10;

typedef struct {
  Importer *importer;
  Arena *arena;
  const Source *source;
  const Dialect *dialect;
  uint32_t line; // the next to read
  Span span;     // of the line being read, without the space around it
  Section *first, *section;
  GherkinStep *step;
  bool in_table; // the last thing read was a row of the step's table
  Slice *tags;
  uint32_t tag_count;
  int errors;
} Reader;

// The length of the white space character at `text`, or 0.
static size_t space_at(const char *text, bool line_breaks) {
  if (!(*text & 0x80))
    return *text == ' ' || (*text >= '\t' && *text <= '\r' && (line_breaks || *text != '\n'));
  gunichar code = g_utf8_get_char(text);
  return g_unichar_isspace(code) || code == 0x85 ? g_utf8_next_char(text) - text : 0;
}

static Slice trimmed(const char *start, const char *end, bool line_breaks) {
  for (size_t size; start < end && (size = space_at(start, line_breaks));)
    start += size;
  while (end > start) {
    const char *last = end[-1] & 0x80 ? g_utf8_prev_char(end) : end - 1;
    if (!space_at(last, line_breaks))
      break;
    end = last;
  }
  return (Slice){start, end - start};
}

static Slice after(Slice text, size_t skipped) {
  return trimmed(text.start + skipped, text.start + text.length, true);
}

static Diagnostic *complain(Reader *reader, const char *message) {
  reader->errors++;
  return diagnose_error(reader->importer->diagnostics, reader->span, "%s", message);
}

static Slice next_line(Reader *reader) {
  const char *text = reader->source->text;
  Span whole = line_span(reader->source, reader->line++);
  Slice line = trimmed(text + whole.start, text + whole.end, true);
  reader->span = (Span){reader->source, line.start - text, line.start - text + line.length};
  return line;
}

static void read_language(Reader *reader, Slice line) {
  Slice rest = after(line, 1);
  if (rest.length < 9 || memcmp(rest.start, "language", 8) != 0 || *after(rest, 8).start != ':')
    return;
  rest = after(after(rest, 8), 1);
  if (!rest.length || strspn(rest.start, G_CSET_a_2_z G_CSET_A_2_Z "-_") != rest.length)
    return;
  const char *language = arena_text(reader->importer->arena, rest.start, rest.length);
  reader->dialect = gherkin_dialect(reader->importer, language, reader->span);
  reader->errors = reader->dialect ? reader->errors : ERROR_LIMIT;
}

static void read_tags(Reader *reader, Slice line) {
  const char *end = line.start + 1;
  while (end < line.start + line.length && !(*end == '#' && g_ascii_isspace(end[-1])))
    end++;
  for (const char *at = line.start, *next; at < end; at = next) {
    next = memchr(at + 1, '@', end - at - 1) ?: end;
    Slice tag = trimmed(at, next, true);
    for (const char *letter = at; letter < at + tag.length; letter = g_utf8_next_char(letter))
      if (space_at(letter, true)) {
        complain(reader, "a tag cannot hold a space");
        return;
      }
    arena_push(reader->arena, reader->tags, reader->tag_count, (Slice){at + 1, tag.length - 1});
  }
}

static Slice unescaped_cell(Arena *arena, const char *start, const char *end) {
  char *cell = arena_text(arena, start, end - start), *out = cell;
  for (const char *at = start; at < end; at++) {
    bool escape = *at == '\\' && (at[1] == 'n' || at[1] == '|' || at[1] == '\\');
    at += escape;
    *out++ = (char)(escape && *at == 'n' ? '\n' : *at);
  }
  return trimmed(cell, out, false);
}

// What follows the last `|` is no cell.
static void read_row(Reader *reader, Slice line, GherkinTable *table) {
  const char *start = line.start + 1, *end = line.start + line.length;
  uint32_t before = table->cell_count;
  bool escapes = false;
  for (const char *at = start; at < end; at++) {
    if (*at == '\\') {
      escapes = true;
      at++;
    } else if (*at == '|') {
      Slice cell = escapes ? unescaped_cell(reader->arena, start, at) : trimmed(start, at, false);
      arena_push(reader->arena, table->cells, table->cell_count, cell);
      start = at + 1;
      escapes = false;
    }
  }
  uint32_t width = table->cell_count - before;
  if (!table->row_count)
    table->width = width;
  if (width != table->width)
    diagnostic_note(complain(reader, "this row has another number of cells than the first"),
                    table->rows[0], "the first has %u", table->width);
  arena_push(reader->arena, table->rows, table->row_count, reader->span);
}

static bool is_fence(Slice line) {
  return line.length >= 3 && (!memcmp(line.start, "\"\"\"", 3) || !memcmp(line.start, "```", 3));
}

// Each line loses as much indentation as the opening fence has.
static void read_doc_string(Reader *reader, Slice fence) {
  const Source *source = reader->source;
  const char *margin = source->text + source->line_starts[reader->line - 1];
  long indent = g_utf8_strlen(margin, fence.start - margin);
  Span opening = reader->span;
  g_autoptr(GString) content = g_string_new(nullptr);
  while (reader->line < source->line_count) {
    Span whole = line_span(source, reader->line);
    Slice line = next_line(reader);
    if (line.length >= 3 && memcmp(line.start, fence.start, 3) == 0) {
      bool quotes = *fence.start == '"';
      g_string_replace(content, quotes ? "\\\"\\\"\\\"" : "\\`\\`\\`", quotes ? "\"\"\"" : "```",
                       0);
      size_t length = content->len - (content->len > 0);
      Slice text = {arena_text(reader->arena, content->str, length), length};
      reader->step->doc_string = arena_copy(reader->arena, &text, sizeof text);
      reader->step->media_type = after(fence, 3);
      return;
    }
    const char *start = source->text + whole.start;
    for (long i = 0; i < indent && start < line.start; i++)
      start = g_utf8_next_char(start);
    g_string_append_c(g_string_append_len(content, start, source->text + whole.end - start), '\n');
  }
  reader->span = (Span){source, source->length, source->length};
  diagnostic_note(complain(reader, "the file ends inside a doc string"), opening, "it starts here");
}

static bool may_start(const Reader *reader, WordKind kind) {
  if (!reader->section || kind == WORD_FEATURE)
    return !reader->section && kind == WORD_FEATURE;
  WordKind within = reader->section->kind;
  if (kind == WORD_BACKGROUND)
    return within <= WORD_RULE && !reader->tag_count;
  if (kind >= WORD_STEP)
    return (within == WORD_BACKGROUND || within == WORD_SCENARIO) && !reader->tag_count;
  return kind != WORD_EXAMPLES || within >= WORD_SCENARIO;
}

static void start(Reader *reader, const Word *word, Slice line) {
  Slice text = after(line, word->length);
  if (word->kind >= WORD_STEP) {
    GherkinStep step = {word, text, reader->span};
    GherkinStep **place = reader->step ? &reader->step->next : &reader->section->steps;
    reader->step = *place = arena_copy(reader->arena, &step, sizeof step);
  } else {
    Section section = {word->kind, text, reader->span, reader->tags,
                       .tag_count = reader->tag_count};
    Section **place = reader->section ? &reader->section->next : &reader->first;
    reader->section = *place = arena_copy(reader->arena, &section, sizeof section);
    reader->step = nullptr;
    reader->tags = nullptr;
    reader->tag_count = 0;
  }
  reader->in_table = false;
}

// False if a step's argument cannot start or go on with this line.
static bool read_argument(Reader *reader, Slice line) {
  GherkinStep *step = reader->step;
  if (*line.start == '|' && (reader->in_table || !step->table)) {
    if (!step->table) {
      step->table = arena_new(reader->arena, GherkinTable, 1);
      step->table_first = !step->doc_string;
    }
    reader->in_table = true;
    read_row(reader, line, step->table);
    return true;
  }
  if (!is_fence(line) || step->doc_string)
    return false;
  reader->in_table = false;
  read_doc_string(reader, line);
  return true;
}

// Cucumber takes `given …` under a title for description, and then runs a test without the step.
static void warn_of_near_miss(Reader *reader, Slice line) {
  for (const Word *word = reader->dialect->words[(unsigned char)g_ascii_toupper(*line.start)]; word;
       word = word->next)
    if (word->kind != WORD_CONJUNCTION && word->length <= line.length &&
        may_start(reader, word->kind) &&
        g_ascii_strncasecmp(word->text, line.start, word->length) == 0) {
      Diagnostic *warning = diagnose_warning(reader->importer->diagnostics, reader->span,
                                             "this line is a description, as it is to Cucumber");
      diagnostic_hint(warning, "letter case matters in `%s`", word->text);
      return;
    }
}

static void read_line(Reader *reader, Slice line) {
  Section *section = reader->section;
  const Word *word = gherkin_word(reader->dialect, line.start, line.length);
  if (*line.start == '#') {
    if (!section && !reader->tag_count)
      read_language(reader, line);
  } else if (*line.start == '@') {
    read_tags(reader, line);
  } else if (word && may_start(reader, word->kind)) {
    start(reader, word, line);
  } else if (!section) {
    complain(reader, "expected `Feature:`, a tag or a comment");
  } else if (reader->tag_count) {
    complain(reader, "expected a scenario, examples or a rule after the tags");
  } else if (reader->step) {
    if (!read_argument(reader, line))
      complain(reader, "expected a step, its table or doc string, or the next scenario");
  } else if (section->kind == WORD_EXAMPLES && *line.start == '|') {
    read_row(reader, line, &section->table);
  } else if (section->table.row_count) {
    complain(reader, "expected a row of the table, or the next scenario");
  } else {
    warn_of_near_miss(reader, line);
    arena_push(reader->arena, section->description, section->description_count, line);
  }
}

const Section *gherkin_parse(Importer *importer, Arena *arena, const Source *source) {
  Reader reader = {importer, arena, source, gherkin_dialect(importer, "en", (Span){})};
  while (reader.line < source->line_count && reader.errors < ERROR_LIMIT) {
    Slice line = next_line(&reader);
    if (line.length)
      read_line(&reader, line);
  }
  reader.span = (Span){source, source->length, source->length};
  if (reader.tag_count && reader.errors < ERROR_LIMIT)
    complain(&reader, "the file ends after a tag");
  return reader.errors ? nullptr : reader.first;
}
