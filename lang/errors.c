// Which syntax errors are reported: not those that follow from another, and not without end.
#include "lang/parser.h"

#include <string.h>

static constexpr int EXCERPT_LIMIT = 40;
static constexpr int UNREPORTED_LIMIT = 10 * SYNTAX_ERROR_LIMIT; // a file may be one long line

static Diagnostic *report(Parser *parser, bool wanted, Span span, const char *message) {
  parser->error_count += wanted;
  parser->unreported_count += !wanted;
  bool too_many =
      parser->error_count > SYNTAX_ERROR_LIMIT || parser->unreported_count > UNREPORTED_LIMIT;
  if (too_many && !parser->stopped) {
    parser->stopped = true;
    diagnose_error(parser->diagnostics, span,
                   "more than %d syntax errors; the rest of the file is not checked",
                   SYNTAX_ERROR_LIMIT);
  }
  if (wanted && !parser->stopped)
    return diagnose_error(parser->diagnostics, span, "%s", message);
  *parser->unreported = (Diagnostic){parser->arena, .span = span};
  return parser->unreported;
}

Diagnostic *parser_report(Parser *parser, ErrorReach reach, Span span, const char *format, ...) {
  va_list values;
  va_start(values, format);
  g_autofree char *message = g_strdup_vprintf(format, values);
  va_end(values);
  void *line = GUINT_TO_POINTER(source_line(parser->source, span.start));
  bool wanted = reach == REACHES_FILE || !g_hash_table_contains(parser->troubled_lines, line);
  Diagnostic *error = report(parser, wanted, span, message);
  if (reach == REACHES_LINE)
    g_hash_table_add(parser->troubled_lines, line);
  parser->stopped |= reach == REACHES_FILE;
  return error;
}

const char *parser_excerpt(const Parser *parser, Span span) {
  const char *start = parser->source->text + span.start, *end = parser->source->text + span.end;
  const char *at = start;
  for (int count = 0; at < end && count < EXCERPT_LIMIT && !strchr("\r\n", *at); count++)
    at += character_at(at).length;
  g_autofree char *text = g_utf8_make_valid(start, at - start);
  return arena_printf(parser->arena, "%s%s", text, at < end ? "..." : "");
}

uint32_t parser_indent(const Parser *parser, uint32_t offset) {
  const Source *source = parser->source;
  const char *line = source->text + source->line_starts[source_line(source, offset) - 1];
  uint32_t indent = 0;
  for (; (*line == ' ' || *line == '\t') && indent < 1000; line++)
    indent += *line == '\t' ? 4 : 1;
  return indent;
}

bool parser_same_line(const Parser *parser, uint32_t a, uint32_t b) {
  return source_line(parser->source, a) == source_line(parser->source, b);
}
