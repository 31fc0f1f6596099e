// Which syntax errors are reported: not those that follow from another, and not without end.
#include "lang/parser.h"

#include <string.h>

static constexpr int EXCERPT_LIMIT = 40;
static constexpr int UNREPORTED_LIMIT = 10 * SYNTAX_ERROR_LIMIT; // a file may be one long line

static void *line_key(const Parser *parser, uint32_t offset) {
  return GUINT_TO_POINTER(source_line(parser->source, offset));
}

[[gnu::format(printf, 4, 0)]] static Diagnostic *report(Parser *parser, bool wanted, Span span,
                                                        const char *format, va_list values) {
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
  if (!wanted || parser->stopped) {
    *parser->unreported = (Diagnostic){parser->arena, .span = span};
    return parser->unreported;
  }
  return diagnose_error(parser->diagnostics, span, "%s",
                        arena_vprintf(parser->arena, format, values));
}

Diagnostic *parser_error(Parser *parser, Span span, const char *format, ...) {
  bool first = g_hash_table_add(parser->troubled_lines, line_key(parser, span.start));
  va_list values;
  va_start(values, format);
  Diagnostic *error = report(parser, first, span, format, values);
  va_end(values);
  return error;
}

Diagnostic *parser_slip(Parser *parser, Span span, const char *format, ...) {
  bool clear = !g_hash_table_contains(parser->troubled_lines, line_key(parser, span.start));
  va_list values;
  va_start(values, format);
  Diagnostic *error = report(parser, clear, span, format, values);
  va_end(values);
  return error;
}

Diagnostic *parser_stop(Parser *parser, Span span, const char *format, ...) {
  va_list values;
  va_start(values, format);
  Diagnostic *error = report(parser, true, span, format, values);
  va_end(values);
  parser->stopped = true;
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
