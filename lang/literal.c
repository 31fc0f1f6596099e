// What a token says: the text of a name or a string, the value of a number.
#include "lang/number.h"
#include "lang/parser.h"

#include <string.h>

// `\u{1F600}`. Returns where it ends.
static uint32_t read_code_point(Parser *parser, uint32_t start, GString *out) {
  const char *text = parser->source->text;
  bool braced = text[start + 2] == '{';
  const char *digits = text + start + 2 + braced;
  int count = 0;
  gunichar code = 0;
  for (; count < (braced ? 6 : 4) && g_ascii_isxdigit(digits[count]); count++)
    code = 16 * code + g_ascii_xdigit_value(digits[count]);
  bool closed = braced && count && digits[count] == '}';
  Span span = {parser->source, start, digits + count + closed - text};
  if (!closed) {
    Diagnostic *error =
        parser_slip(parser, span, "a character's code is written in braces, as in `\\u{E9}`");
    if (!braced && count == 4)
      diagnostic_fix(error, span, arena_printf(parser->arena, "\\u{%.4s}", digits));
  } else if (!code || !g_unichar_validate(code)) {
    parser_slip(parser, span, "text cannot hold the character U+%04X", code);
  } else {
    g_string_append_unichar(out, code);
  }
  return span.end;
}

static uint32_t read_escape(Parser *parser, uint32_t start, GString *out) {
  static const char WRITTEN[] = "nrt\\\"'`$", MEANT[] = "\n\r\t\\\"'`$";
  const char *letter = parser->source->text + start + 1, *known = strchr(WRITTEN, *letter);
  if (*letter == 'u')
    return read_code_point(parser, start, out);
  Span span = {parser->source, start, start + 1 + character_at(letter).length};
  if (known) {
    g_string_append_c(out, MEANT[known - WRITTEN]);
    return span.end;
  }
  // A regular expression or a Windows path has many, and one cure.
  Diagnostic *error =
      parser_error(parser, span, "unknown escape `%s`", parser_excerpt(parser, span));
  diagnostic_hint(error,
                  "write `\\\\` for a backslash, or use single quotes, which have no escapes");
  diagnostic_fix(error, (Span){span.source, start, start + 1}, "\\\\");
  g_string_append_c(out, '\\');
  return start + 1;
}

static const char *read_text(Parser *parser, uint32_t start, uint32_t end, bool escapes) {
  const char *text = parser->source->text;
  if (!escapes || !memchr(text + start, '\\', end - start))
    return arena_text(parser->arena, text + start, end - start);
  g_autoptr(GString) out = g_string_new(nullptr);
  for (uint32_t at = start; at < end;) {
    if (text[at] == '\\')
      at = read_escape(parser, at, out);
    else
      g_string_append_c(out, text[at++]);
  }
  return arena_text(parser->arena, out->str, out->len);
}

static void report_unit(Parser *parser, Span unit) {
  static const char *const MEANT[][2] = {{"ms", "ms"}, {"mil", "ms"}, {"mi", "min"},
                                         {"m", "min"}, {"s", "s"},    {"h", "h"}};
  const char *written = parser_excerpt(parser, unit);
  Diagnostic *error = parser_error(parser, unit, "unknown unit `%s` after a number", written);
  for (size_t i = 0; i < G_N_ELEMENTS(MEANT); i++)
    if (!g_ascii_strncasecmp(written, MEANT[i][0], strlen(MEANT[i][0])) &&
        !strpbrk(written, "0123456789")) {
      diagnostic_suggest(error, &(Spelling){.best = MEANT[i][1]});
      return;
    }
  diagnostic_hint(error,
                  "a number is decimal, and a duration has one unit: `ms`, `s`, `min` or `h`");
}

static void read_number(Parser *parser, Node *node) {
  Span unit = node->span;
  switch (number_read(node, &unit.start)) {
  case NUMBER_OK:
    return;
  case NUMBER_TOO_LARGE:
    parser_slip(parser, node->span, "this number is too large");
    break;
  case NUMBER_TOO_FINE:
    parser_slip(parser, node->span, "a duration is a whole number of milliseconds");
    break;
  case NUMBER_UNKNOWN_UNIT:
    report_unit(parser, unit);
    break;
  }
  *node = (Node){NODE_ERROR, .span = node->span};
}

Node *literal_node(Parser *parser, const Token *token) {
  Node *node = arena_new(parser->arena, Node, 1);
  node->span = parser_span(parser, token);
  const char *text = parser->source->text;
  uint32_t start = token->start, end = token->end;
  switch (token->kind) {
  case TOKEN_NUMBER:
    read_number(parser, node);
    break;
  case TOKEN_STRING:
  case TOKEN_TEMPLATE_TAIL: {
    node->kind = NODE_STRING;
    node->flags = text[start] == '\'' ? FLAG_RAW : 0;
    node->text = read_text(parser, start + 1, end - 1, !node->flags);
    break;
  }
  case TOKEN_TEMPLATE_HEAD:
  case TOKEN_TEMPLATE_MIDDLE:
    node->kind = NODE_STRING;
    node->text = read_text(parser, start + 1, end - 2, true);
    break;
  default:
    node->kind = token->kind == TOKEN_TAG ? NODE_TAG : NODE_NAME;
    start += token->kind == TOKEN_TAG;
    bool quoted = text[start] == '`';
    node->text = read_text(parser, start + quoted, end - quoted, quoted);
  }
  return node;
}
