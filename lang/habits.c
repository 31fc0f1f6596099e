// Signs that people bring from other languages, and characters that word processors put in.
#include "lang/parser.h"

#include <string.h>

// `word`, with a space on each side where it would touch another.
static const char *spaced(const Parser *parser, Span span, const char *word) {
  const char *text = parser->source->text;
  bool is_word = g_ascii_isalpha(*word);
  bool before = is_word && span.start && !strchr(" \t\r\n([{&|!", text[span.start - 1]);
  bool after = is_word && !strchr(" \t\r\n", text[span.end]);
  return arena_printf(parser->arena, "%s%s%s", before ? " " : "", word, after ? " " : "");
}

void habit_sign(Parser *parser, Span span, TokenKind meant) {
  const char *ours = token_spelling(meant);
  Diagnostic *error =
      parser_slip(parser, span, "`%s` is written `%s`", parser_excerpt(parser, span), ours);
  diagnostic_fix(error, span, spaced(parser, span, ours));
}

void habit_assignment(Parser *parser, Span span) {
  char sign = parser->source->text[span.start];
  Diagnostic *error = parser_error(parser, span, "there is no `%s`", parser_excerpt(parser, span));
  const Token *last = &parser->tokens[parser->token_count - 1];
  bool named = token_is_name(last->kind);
  const char *name = named ? text_of(parser, last) : "x";
  if (sign == '*' || sign == '/') {
    diagnostic_hint(error, "write `%s = %s %c ...`", name, name, sign);
    return;
  }
  diagnostic_hint(error, "write `%s %c= 1`", name, sign);
  if (named && last->end == span.start)
    diagnostic_fix(error, span, sign == '+' ? " += 1" : " -= 1");
}

void habit_comment(Parser *parser, Span *span) {
  const char *start = parser->source->text + span->start;
  Diagnostic *error =
      parser_slip(parser, *span, "a comment starts with `#`, and ends with its line");
  const char *end = start[1] == '*' ? strstr(start + 2, "*/") : nullptr;
  if (start[1] == '/')
    diagnostic_fix(error, *span, "#");
  span->end = span->start + (end ? (size_t)(end + 2 - start) : strcspn(start, "\r\n"));
}

void habit_unclosed_quote(Parser *parser, Span span, bool in_interpolation) {
  char quote = parser->source->text[span.start];
  if (in_interpolation) {
    diagnostic_hint(parser_error(parser, span, "this string is not closed on its line"),
                    "each `${` needs its `}`, and the string its `\"`; `\\${` is plain text");
  } else if (quote == '`') {
    parser_error(parser, span, "this name has no closing backtick on its line");
  } else {
    diagnostic_hint(parser_error(parser, span, "this string is not closed on its line"),
                    "end it with `%c`; in double quotes, `\\n` is a line break", quote);
  }
}

static bool is_curly_quote(gunichar code) {
  return (code >= 0x2018 && code <= 0x201F) || code == 0xAB || code == 0xBB;
}

static bool is_single_quote(gunichar code) {
  return code == '\'' || (code >= 0x2018 && code <= 0x201B);
}

// Takes in the whole string, if it ends on its line.
static void report_curly_quotes(Parser *parser, Span *span, Character first) {
  const char *text = parser->source->text, *start = text + span->end, *at = start;
  Character last = {};
  for (; !strchr("\r\n", *at); at += last.length) {
    last = character_at(at);
    if ((is_curly_quote(last.code) || last.code == '"' || last.code == '\'') &&
        is_single_quote(last.code) == is_single_quote(first.code))
      break;
  }
  bool closed = !strchr("\r\n", *at);
  span->end = at - text + (closed ? last.length : 0);
  Diagnostic *error = parser_slip(parser, *span, "these are typographic quotes");
  char quote = is_single_quote(first.code) ? '\'' : '"';
  diagnostic_hint(error, "a string stands between plain ones: %c", quote);
  if (closed)
    diagnostic_fix(error, *span,
                   arena_printf(parser->arena, "%c%.*s%c", quote, (int)(at - start), start, quote));
}

static TokenKind lookalike(gunichar code) {
  static const struct {
    gunichar code;
    TokenKind kind;
  } LOOKALIKES[] = {
      {U'–', TOKEN_MINUS},     {U'—', TOKEN_MINUS},      {U'−', TOKEN_MINUS},
      {U'→', TOKEN_ARROW},     {U'≤', TOKEN_LESS_EQUAL}, {U'≥', TOKEN_GREATER_EQUAL},
      {U'≠', TOKEN_NOT_EQUAL}, {U'×', TOKEN_STAR},       {U'，', TOKEN_COMMA},
      {U'：', TOKEN_COLON},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(LOOKALIKES); i++)
    if (LOOKALIKES[i].code == code)
      return LOOKALIKES[i].kind;
  return TOKEN_INVALID;
}

static const char *advice(gunichar code) {
  switch (code) {
  case '?':
    return "a choice between values is written `if condition then a else b`";
  case '$':
    return "a name needs no `$`; only inside a string is it written `${name}`";
  case '\\':
    return "a line goes on by itself after an operator or a comma, and inside `( )` and `[ ]`";
  default:
    return code < 0x80 ? nullptr : "text goes in quotes, and a name of any kind in backticks";
  }
}

TokenKind habit_character(Parser *parser, Span *span) {
  const char *text = parser->source->text;
  Character found = character_at(text + span->start);
  span->end = span->start + found.length;
  if (is_curly_quote(found.code)) {
    report_curly_quotes(parser, span, found);
    return TOKEN_INVALID;
  }
  TokenKind meant = lookalike(found.code);
  if (meant != TOKEN_INVALID) {
    habit_sign(parser, *span, meant);
    return meant;
  }
  while (character_at(text + span->end).code == found.code)
    span->end += character_at(text + span->end).length;
  bool space = g_unichar_isspace(found.code);
  if (space || character_is_hidden(found.code) || g_unichar_iszerowidth(found.code)) {
    Diagnostic *error = parser_slip(parser, *span, "unexpected %s U+%04X",
                                    space ? "kind of space," : "invisible character", found.code);
    diagnostic_hint(error, space ? "use a plain space" : "delete it");
    diagnostic_fix(error, *span, space ? " " : "");
    return TOKEN_EOF;
  }
  Diagnostic *error =
      parser_error(parser, *span, "unexpected character `%.*s`", found.length, text + span->start);
  if (advice(found.code))
    diagnostic_hint(error, "%s", advice(found.code));
  return TOKEN_INVALID;
}
