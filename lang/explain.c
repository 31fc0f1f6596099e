// The message for a token that the grammar refuses: about the mistake, if it is a common one, and
// else what could have stood there.
#include "lang/parser.h"

#include <string.h>

// A `}` on a line of its own. The line break before it is not among the tokens.
static bool ends_body(const Parser *parser, const Token *token) {
  return token->kind == TOKEN_RBRACE && !parser_same_line(parser, token[-1].end, token->start);
}

static const char *describe_found(const Parser *parser, const Token *token) {
  if (token->kind == TOKEN_EOF)
    return "the end of the file";
  if (token_is_line_break(token) || ends_body(parser, token))
    return "the end of the line";
  if (token->kind == TOKEN_STRING || token->kind == TOKEN_TEMPLATE_HEAD)
    return "a string";
  if (token->kind == TOKEN_TEMPLATE_MIDDLE || token->kind == TOKEN_TEMPLATE_TAIL)
    return "`}`";
  const char *text = text_of(parser, token);
  return *text == '`' ? text : arena_printf(parser->arena, "`%s`", text);
}

// Whether the token is worth naming, among all that are accepted.
static bool is_telling(const Parser *parser, TokenKind kind) {
  if (token_is_contextual(kind))
    return !parser_accepts(parser, TOKEN_NAME);
  if (token_is_operator(kind) || kind == TOKEN_DOT || kind == TOKEN_INDEX || kind == TOKEN_CALL)
    return kind == TOKEN_IN && !parser_accepts(parser, TOKEN_PLUS);
  if (kind == TOKEN_COLON) // any argument that is a name could be a named one
    return !parser_accepts(parser, TOKEN_PLUS) || !parser_accepts(parser, TOKEN_COMMA);
  if (kind == TOKEN_RBRACE)
    return !parser_accepts(parser, TOKEN_END);
  if (kind == TOKEN_NOT || kind == TOKEN_TRUE || kind == TOKEN_FALSE || kind == TOKEN_LBRACKET ||
      kind == TOKEN_IF || kind == TOKEN_LPAREN || kind == TOKEN_LBRACE)
    return !parser_accepts(parser, TOKEN_NUMBER);
  return token_spelling(kind);
}

static const char *describe_expected(const Parser *parser) {
  const char *names[TOKEN_KINDS];
  int count = 0;
  if (parser_accepts(parser, TOKEN_NUMBER)) {
    bool is_type = !parser_accepts(parser, TOKEN_STRING) && parser_accepts(parser, TOKEN_LBRACKET);
    names[count++] = is_type ? "a type" : "a value";
  } else {
    if (parser_accepts(parser, TOKEN_NAME))
      names[count++] = "a name";
    if (parser_accepts(parser, TOKEN_STRING))
      names[count++] = "a string";
    if (parser_accepts(parser, TOKEN_EQUAL))
      names[count++] = "an operator";
    else if (parser_accepts(parser, TOKEN_RANGE) && !parser_accepts(parser, TOKEN_INDEX))
      names[count++] = "`..`";
    if (parser_accepts(parser, TOKEN_TAG))
      names[count++] = "a tag";
  }
  for (TokenKind kind = TOKEN_AFTER; kind < TOKEN_TEMPLATE_TAIL; kind++)
    if (parser_accepts(parser, kind) && is_telling(parser, kind))
      names[count++] = arena_printf(parser->arena, "`%s`", token_spelling(kind));
  if (parser_accepts(parser, TOKEN_TEMPLATE_TAIL))
    names[count++] = "`}`";
  if (parser_accepts(parser, TOKEN_END) || parser_accepts(parser, TOKEN_EOF))
    names[count++] = "the end of the line";

  g_autoptr(GString) list = g_string_new(nullptr);
  for (int i = 0; i < count; i++)
    g_string_append_printf(list, "%s%s", !i ? "" : i + 1 < count ? ", " : " or ", names[i]);
  return arena_text(parser->arena, list->str, list->len);
}

// Where the items stand that start with this word.
static const char *home_of(TokenKind word) {
  switch (word) {
  case TOKEN_USE:
  case TOKEN_APP:
  case TOKEN_ENUM:
  case TOKEN_RECORD:
  case TOKEN_KEYWORD:
  case TOKEN_FUNCTION:
  case TOKEN_QUERY:
  case TOKEN_ORACLE:
  case TOKEN_BEFORE:
  case TOKEN_AFTER:
  case TOKEN_WHENEVER:
  case TOKEN_MODEL:
  case TOKEN_EXTEND:
  case TOKEN_TEST:
  case TOKEN_WEIGHTS:
  case TOKEN_SUBMODEL:
  case TOKEN_SUITE:
    return "at the top level of a file";
  case TOKEN_VAR:
  case TOKEN_MEMO:
  case TOKEN_INVARIANT:
  case TOKEN_BOUND:
  case TOKEN_STATE:
  case TOKEN_ON:
  case TOKEN_ENTER:
    return "in a model or a state";
  case TOKEN_COVER:
  case TOKEN_REACH:
  case TOKEN_MAXIMIZE:
  case TOKEN_MINIMIZE:
    return "in a suite";
  case TOKEN_IF:
  case TOKEN_FOR:
    return "in the body of an event, a routine or a test";
  case TOKEN_EXPECT:
    return "in a model, a state or a body";
  default:
    return nullptr;
  }
}

static void explain_start(Parser *parser, Item item) {
  static const struct {
    const char *expected, *hint;
  } STARTS[] = {
      [IN_FILE] = {"a declaration", "a declaration starts with a word such as `use`, `app`, `let`, "
                                    "`keyword`, `model`, `test` or `suite`"},
      [IN_MODEL] = {"`on`, `state`, `expect`, `var` or another member of a model",
                    "steps and assignments go in the body of an `on` or an `enter`"},
      [IN_BLOCK] = {"a statement"},
      [IN_SUITE] = {"`cover`, `reach`, `maximize`, `minimize` or a setting"},
      [IN_MAP] = {"a name"},
      [IN_EXPRESSION] = {"a value"},
  };
  const Token *token = refused(parser);
  Span span = parser_span(parser, token);
  if (token->kind == TOKEN_ELSE) {
    parser_error(parser, span, "this `else` follows no `if`");
    return;
  }
  Diagnostic *error = parser_error(parser, span, "expected %s, found %s",
                                   STARTS[item.place].expected, describe_found(parser, token));
  if (token->kind == TOKEN_WHEN || token->kind == TOKEN_TAG)
    diagnostic_hint(error, "a guard and tags start on the line of their `on`");
  else if (token_is_operator(token->kind) && token[-1].kind == TOKEN_END)
    diagnostic_hint(error, "to go on from the line before, end that line with the `%s`",
                    token_spelling(token->kind));
  else if (home_of(token->kind))
    diagnostic_hint(error, "`%s` belongs %s", token_spelling(token->kind), home_of(token->kind));
  else if (STARTS[item.place].hint && token_is_name(token->kind))
    diagnostic_hint(error, "%s", STARTS[item.place].hint);
}

// The token after the bracket that closes `opener`.
static const Token *after_brackets(const Token *opener) {
  int depth = 0;
  do {
    depth += token_opens(opener->kind) - token_closes(opener->kind);
    opener++;
  } while (depth);
  return opener;
}

static bool ends_statement(TokenKind kind) {
  return kind == TOKEN_END || kind == TOKEN_RBRACE;
}

// `click(a)`, and `type (a, b)`.
static bool explain_step_call(Parser *parser, const Token *name) {
  const Token *open = name + 1;
  if (!token_is_name(name->kind) ||
      !(open->kind == TOKEN_CALL ||
        (open->kind == TOKEN_LPAREN && refused(parser)->kind == TOKEN_COMMA)))
    return false;
  const Token *after = after_brackets(open), *close = after - 1;
  if (!ends_statement(after->kind) && after->kind != TOKEN_ARROW)
    return false;
  Span span = {parser->source, open->start, close->end};
  Diagnostic *error = parser_error(parser, span, "a step takes its arguments without parentheses");
  Span inside = {parser->source, open[1].start, close[-1].end};
  span.start = name->end;
  if (open + 1 == close) {
    diagnostic_hint(error, "write `%s`", text_of(parser, name));
    diagnostic_fix(error, span, "");
    return true;
  }
  diagnostic_hint(error, "write `%s %s`", text_of(parser, name), parser_excerpt(parser, inside));
  diagnostic_fix(error, span,
                 arena_printf(parser->arena, " %.*s", (int)(inside.end - inside.start),
                              parser->source->text + inside.start));
  return true;
}

// `a == b`, `button("OK").click()` or `"text"` where a statement should be.
static bool explain_expression(Parser *parser, Item item) {
  const Token *first = &parser->tokens[item.first], *last = first;
  TokenKind kinds[TRIAL_LIMIT] = {TOKEN_EXPECT};
  int count = 1;
  for (; !ends_statement(last->kind); last = after_brackets(last)) {
  }
  for (const Token *token = first; token <= last && count < TRIAL_LIMIT; token++)
    kinds[count++] = token->kind;
  bool refused_in_view = parser->next - item.first + 1 < TRIAL_LIMIT;
  if (!refused_in_view || automaton_try(parser, item.height, kinds, count) < count)
    return false;
  Span span = {parser->source, first->start, last[-1].end};
  Diagnostic *error = parser_error(parser, span, "an expression is not a statement");
  diagnostic_hint(error, "check it with `expect`, or name it with `let`; a step is written "
                         "`click target`");
  return true;
}

static bool is_word(const Parser *parser, const Token *token, const char *const *words) {
  return token->kind == TOKEN_NAME && g_strv_contains(words, text_of(parser, token));
}

// A statement of another language, or a declaration, passes for a step at first.
static bool explain_statement(Parser *parser, Item item) {
  const Token *first = &parser->tokens[item.first];
  Span span = parser_span(parser, first);
  const char *word = text_of(parser, first);
  if (is_word(parser, first, (const char *const[]){"while", "do", "loop", "until", nullptr})) {
    diagnostic_hint(parser_error(parser, span, "there is no `%s`, so that every script ends", word),
                    "repeat with `for i in 1..10 { }`; to wait, use `expect`, which retries");
  } else if (is_word(parser, first, (const char *const[]){"elif", "elsif", "elseif", nullptr})) {
    diagnostic_fix(parser_error(parser, span, "`%s` is written `else if`", word), span, "else if");
  } else if (is_word(parser, first, (const char *const[]){"switch", "match", "case", nullptr})) {
    diagnostic_hint(parser_error(parser, span, "there is no `%s`", word), "use `if` and `else if`");
  } else if (token_is_contextual(first->kind) && home_of(first->kind) &&
             token_is_name(first[1].kind)) {
    parser_error(parser, span, "`%s` belongs %s", word, home_of(first->kind));
  } else {
    return explain_step_call(parser, first) || explain_expression(parser, item);
  }
  return true;
}

static bool is_comparison(TokenKind kind) {
  return kind >= TOKEN_IN && kind <= TOKEN_GREATER_EQUAL && kind != TOKEN_MOD;
}

static const char *advice(const Parser *parser, Item item) {
  const Token *token = refused(parser);
  TokenKind first = parser->tokens[item.first].kind, kind = token->kind;
  if ((first == TOKEN_ON || first == TOKEN_OVERRIDE) &&
      (kind == TOKEN_WHEN || kind == TOKEN_TAG || kind == TOKEN_ARROW) &&
      !token_continues_line(token[-1].kind))
    return "the order is: name, parameters, `when`, tags, `->`, body";
  if (parser_accepts(parser, TOKEN_ASSIGN) && (first == TOKEN_VAR || first == TOKEN_MEMO))
    return "a variable needs its first value, as in `var count: 0..3 = 0`";
  if (first == TOKEN_TEST && parser->next == item.first + 1)
    return "a test's name stands in quotes";
  if (kind == TOKEN_COLON && parser_accepts(parser, TOKEN_LBRACE))
    return "a body stands between `{` and `}`";
  if (parser_accepts(parser, TOKEN_ELSE) && parser_accepts(parser, TOKEN_PLUS))
    return "a choice between values needs both: `if condition then a else b`";
  if (kind == TOKEN_LESS && parser_accepts(parser, TOKEN_INDEX))
    return "types are written `[string]`, `set[string]` and `map[string, int]`";
  if (kind == TOKEN_DOT && token[1].kind == TOKEN_NUMBER)
    return "a number starts with a digit, as in `0.5`";
  if (parser_accepts(parser, TOKEN_COLON) && parser_accepts(parser, TOKEN_IN) &&
      first == TOKEN_ON && !parser_accepts(parser, TOKEN_PLUS))
    return "an event's parameter lists its values, as in `size in 1..3` or `urgent: bool`";
  if (parser_accepts(parser, TOKEN_COLON) && (kind == TOKEN_COMMA || kind == TOKEN_RPAREN) &&
      !parser_accepts(parser, TOKEN_PLUS))
    return "it needs a type, as in `name: string`";
  if (parser_accepts(parser, TOKEN_STATE) && !parser_accepts(parser, TOKEN_NAME) &&
      item.place == IN_MODEL)
    return "write `start state Name`";
  bool after_name = item.place != IN_BLOCK && parser->next == item.first + 2 &&
                    token_is_name(token[-1].kind) && !parser_accepts(parser, TOKEN_PLUS);
  bool name_goes_on = kind == TOKEN_NAME || token_is_reserved(kind) || kind == TOKEN_NUMBER ||
                      (kind == TOKEN_MINUS && token[-1].end == token->start);
  if ((after_name && name_goes_on) || (kind == TOKEN_STRING && parser_accepts(parser, TOKEN_NAME)))
    return "a name with spaces or signs in it stands in backticks";
  return nullptr;
}

void explain(Parser *parser, Item item) {
  const Token *token = refused(parser);
  bool made_up = token->start == token->end && token->kind != TOKEN_END && token->kind != TOKEN_EOF;
  if (token->kind == TOKEN_INVALID || made_up) // the lexer or brackets.c has said why
    return;
  if (item.place == IN_BLOCK && explain_statement(parser, item))
    return;
  if (parser->next == item.first &&
      !(item.place == IN_MAP && parser_accepts(parser, TOKEN_NUMBER))) {
    explain_start(parser, item);
    return;
  }
  Span span = parser_span(parser, token);
  if (ends_body(parser, token))
    span.start = span.end = token[-1].end;
  if (is_comparison(token->kind) && parser_accepts(parser, TOKEN_AND)) {
    diagnostic_hint(parser_error(parser, span, "comparisons cannot be chained"),
                    "write `a < b and b < c`, or add parentheses");
    return;
  }
  if (token->kind == TOKEN_NOT && is_comparison(token[1].kind) &&
      parser_accepts(parser, TOKEN_AND)) {
    const char *word = token_spelling(token[1].kind);
    span.end = token[1].end;
    diagnostic_hint(parser_error(parser, span, "there is no `not %s`", word),
                    "write `not (a %s b)`", word);
    return;
  }
  Diagnostic *error = parser_error(parser, span, "expected %s, found %s", describe_expected(parser),
                                   describe_found(parser, token));
  const char *hint = advice(parser, item);
  if (hint)
    diagnostic_hint(error, "%s", hint);
}
