// Errors where it is plain what was meant. Each repair is an edit of one token that lets the
// grammar take the rest of the line. It is reported with its fix, and parsing goes on as if the fix
// had been made.
#include "lang/parser.h"

#include <string.h>

// Whether the grammar, at `height`, takes `first` and then the line from the token `rest` on.
static bool line_parses(const Parser *parser, int height, TokenKind first, uint32_t rest) {
  TokenKind kinds[TRIAL_LIMIT] = {first};
  int count = 1;
  for (TokenKind last = TOKEN_NAME;
       count < TRIAL_LIMIT && last != TOKEN_EOF && last != TOKEN_END && last != TOKEN_LBRACE;)
    last = kinds[count++] = parser->tokens[rest++].kind;
  return automaton_try(parser, height, kinds, count) == count;
}

static bool parses_as(const Parser *parser, TokenKind kind) {
  return line_parses(parser, automaton_height(parser), kind, parser->next + 1);
}

static bool parses_after(const Parser *parser, TokenKind kind) {
  return line_parses(parser, automaton_height(parser), kind, parser->next);
}

// The white space before the token.
static Span gap_before(const Parser *parser, const Token *token) {
  return (Span){parser->source, token[-1].end, MAX(token[-1].end, token->start)};
}

// The word of ours that does the job of another language's.
static const char *translation(const char *word) {
  static const char *const WORDS[][2] = {
      {"import", "use"},    {"include", "use"},   {"require", "use"},   {"const", "let"},
      {"val", "let"},       {"var", "let"},       {"def", "keyword"},   {"fn", "function"},
      {"func", "function"}, {"fun", "function"},  {"struct", "record"}, {"class", "record"},
      {"scenario", "test"}, {"initial", "start"}, {"final", "end"},     {"event", "on"},
      {"transition", "on"}, {"if", "when"},       {"where", "when"},    {"for", "of"},
      {"of", "in"},         {"foreach", "for"},   {"assert", "expect"}, {"is", "=="},
      {"to", "->"},         {"goto", "->"},       {"let", "var"},       {"entry", "enter"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(WORDS); i++)
    if (!g_ascii_strcasecmp(word, WORDS[i][0]))
      return WORDS[i][1];
  return "";
}

// Makes the word at `at` the one that it is closest to, of those with which its line parses.
static bool respell(Parser *parser, int height, uint32_t at) {
  Token *token = &parser->tokens[at];
  if (!token_is_name(token->kind) && !token_is_reserved(token->kind))
    return false;
  Spelling spelling = {text_of(parser, token)};
  const char *translated = translation(spelling.written);
  TokenKind meant = TOKEN_INVALID;
  bool is_a_name = line_parses(parser, height, TOKEN_NAME, at + 1);
  for (TokenKind kind = TOKEN_AFTER; kind <= TOKEN_ARROW; kind++) {
    const char *word = token_spelling(kind);
    if ((is_a_name && token_is_contextual(kind)) || !line_parses(parser, height, kind, at + 1))
      continue;
    if (g_str_equal(word, translated))
      spelling = (Spelling){spelling.written, word, -1};
    else if (g_ascii_isalpha(*word))
      spelling_consider(&spelling, word);
    if (spelling.best == word)
      meant = kind;
  }
  if (!spelling.best || (spelling.distance > 1 && strlen(spelling.best) < 6))
    return false;
  diagnostic_suggest(parser_slip(parser, parser_span(parser, token), "expected `%s`, found `%s`",
                                 spelling.best, spelling.written),
                     &spelling);
  token->kind = meant;
  automaton_unwind(parser, height);
  parser->next = at;
  return true;
}

// A misspelt word at the start of a statement passes for a step, until something after it does not.
static bool respell_first(Parser *parser, Item item) {
  const Token *first = &parser->tokens[item.first];
  if (parser->next - item.first >= TRIAL_LIMIT - 1)
    return false;
  for (const Token *token = first; token < refused(parser); token++)
    if (token->kind == TOKEN_LBRACE) // the trial would end before the error
      return false;
  return item.height && item.first < parser->next && token_is_name(first->kind) &&
         parser_same_line(parser, first->start, refused(parser)->start) &&
         respell(parser, item.height, item.first);
}

// `when(x)`, and `f (x)`.
static bool respace(Parser *parser, Item item) {
  Token *token = refused(parser);
  Span span = parser_span(parser, token);
  const char *before = text_of(parser, token - 1), *bracket = token_spelling(token->kind);
  bool round = token->kind == TOKEN_CALL || token->kind == TOKEN_LPAREN;
  if (token->kind == TOKEN_CALL || token->kind == TOKEN_INDEX) {
    TokenKind kind = round ? TOKEN_LPAREN : TOKEN_LBRACKET;
    bool is_step =
        item.place == IN_BLOCK && item.first + 1 == parser->next && token[-1].kind != TOKEN_RETURN;
    if (is_step || !token_is_name(token[-1].kind) || !parses_as(parser, kind))
      return false;
    Diagnostic *error =
        parser_slip(parser, span, "`%s` needs a space before `%s`", before, bracket);
    diagnostic_hint(error, "a `%s` that touches a name %s it", bracket,
                    round ? "calls" : "indexes");
    diagnostic_fix(error, gap_before(parser, token), " ");
    token->kind = kind;
    return true;
  }
  TokenKind kind = round ? TOKEN_CALL : TOKEN_INDEX;
  if ((!round && token->kind != TOKEN_LBRACKET) || !parses_as(parser, kind) ||
      !parser_same_line(parser, token[-1].start, token->start))
    return false;
  Diagnostic *error = parser_slip(parser, span, "to %s, `%s` must touch the `%s` before it",
                                  round ? "call" : "index", bracket, before);
  diagnostic_hint(error, "remove the space");
  diagnostic_fix(error, gap_before(parser, token), "");
  token->kind = kind;
  return true;
}

static bool replace_sign(Parser *parser, Item item) {
  static const struct {
    TokenKind written, meant;
    const char *fix, *hint;
  } SIGNS[] = {
      {TOKEN_ASSIGN, TOKEN_COLON, ":", "a name and its value are written `name: value`"},
      {TOKEN_ASSIGN, TOKEN_EQUAL, "==", "`=` assigns, and `==` compares"},
      {TOKEN_EQUAL, TOKEN_ASSIGN, "=", "`==` compares, and `=` gives a value"},
      {TOKEN_COLON, TOKEN_ARROW, " ->", "a result or an outcome follows `->`"},
      {TOKEN_BAR, TOKEN_OR, "or", "`|` stands only between outcomes"},
      {TOKEN_OR, TOKEN_BAR, "|", "outcomes are written `-> A | B`"},
      {TOKEN_COMMA, TOKEN_END, ";", "here a line break or `;` separates them"},
  };
  Token *token = refused(parser);
  // `x == 1` as a statement is more likely a check than an assignment.
  if (token->kind == TOKEN_EQUAL && item.place == IN_BLOCK &&
      parser->tokens[item.first].kind != TOKEN_LET)
    return false;
  for (size_t i = 0; i < G_N_ELEMENTS(SIGNS); i++) {
    if (SIGNS[i].written != token->kind || !parses_as(parser, SIGNS[i].meant))
      continue;
    Span span = parser_span(parser, token);
    const char *fix = SIGNS[i].fix;
    Diagnostic *error = parser_slip(parser, span, "expected `%s`, found `%s`", fix + (*fix == ' '),
                                    text_of(parser, token));
    diagnostic_hint(error, "%s", SIGNS[i].hint);
    if (*fix == ':' && parser_same_line(parser, token[-1].start, span.start))
      span.start = token[-1].end;
    diagnostic_fix(error, span, fix);
    token->kind = SIGNS[i].meant;
    return true;
  }
  return false;
}

static bool quote_reserved(Parser *parser) {
  Token *token = refused(parser);
  if (!token_is_reserved(token->kind) ||
      (token->kind == TOKEN_ELSE && token[1].kind == TOKEN_LBRACE) ||
      !parses_as(parser, TOKEN_NAME) ||
      (parser_accepts(parser, TOKEN_STRING) && token[1].kind != TOKEN_COLON))
    return false;
  const char *word = token_spelling(token->kind);
  Diagnostic *error =
      parser_slip(parser, parser_span(parser, token), "`%s` is a reserved word", word);
  diagnostic_hint(error, "to use it as a name, put it in backticks");
  diagnostic_fix(error, error->span, arena_printf(parser->arena, "`%s`", word));
  token->kind = TOKEN_NAME;
  return true;
}

// A comma too many, or a colon before a body.
static bool drop_token(Parser *parser) {
  const Token *token = refused(parser);
  bool spare =
      token->kind == TOKEN_COMMA || (token->kind == TOKEN_COLON && token[1].kind == TOKEN_LBRACE);
  if (!spare || !parser_accepts(parser, token[1].kind))
    return false;
  Span span = parser_span(parser, token);
  Diagnostic *error = parser_error(parser, span, "unexpected `%s`", token_spelling(token->kind));
  diagnostic_hint(error, "remove it");
  diagnostic_fix(error, span, "");
  parser->next++;
  return true;
}

static bool insert_separator(Parser *parser, Item item) {
  const Token *token = refused(parser);
  if (token->kind == TOKEN_END || token_closes(token->kind) || token->kind == TOKEN_LBRACE ||
      token->kind == TOKEN_EOF || item.first == parser->next)
    return false;
  Span gap = gap_before(parser, token);
  gap.end = gap.start;
  bool is_word = token_is_contextual(token->kind) || token_is_reserved(token->kind);
  bool ends = item.place != IN_MAP && parses_after(parser, TOKEN_END) &&
              (token[-1].kind == TOKEN_RBRACE || (is_word && item.place != IN_BLOCK) ||
               token->kind == TOKEN_LET || token->kind == TOKEN_EXPECT);
  // Two names in a row are as likely to be two words of one name, or two statements.
  bool words = token_is_name(token->kind) && token_is_name(token[-1].kind) &&
               item.place == IN_BLOCK && token[1].kind != TOKEN_COLON;
  if (!ends && (words || !parses_after(parser, TOKEN_COMMA)))
    return false;
  Diagnostic *error = parser_error(parser, parser_span(parser, token), "expected %s before `%s`",
                                   ends ? "a line break or `;`" : "`,`", text_of(parser, token));
  diagnostic_fix(error, gap, ends ? ";" : ",");
  parser_feed(parser, ends ? TOKEN_END : TOKEN_COMMA);
  return true;
}

// `serve "site"`, `length 30`
static bool insert_colon(Parser *parser, Item item) {
  const Token *token = refused(parser);
  if (item.place < IN_SUITE || parser->next != item.first + 1 || !parses_after(parser, TOKEN_COLON))
    return false;
  Span gap = {parser->source, token[-1].end, token[-1].end};
  diagnostic_fix(parser_error(parser, gap, "expected `:` after `%s`", text_of(parser, token - 1)),
                 gap, ":");
  parser_feed(parser, TOKEN_COLON);
  return true;
}

static bool split_else_if(Parser *parser) {
  Token *token = refused(parser);
  const char *word = text_of(parser, token);
  if (!g_strv_contains((const char *const[]){"elif", "elsif", "elseif", nullptr}, word) ||
      token[-1].kind != TOKEN_RBRACE || !parser_accepts(parser, TOKEN_ELSE))
    return false;
  Span span = parser_span(parser, token);
  diagnostic_fix(parser_slip(parser, span, "`%s` is written `else if`", word), span, "else if");
  parser_feed(parser, TOKEN_ELSE);
  token->kind = TOKEN_IF;
  return true;
}

bool repair(Parser *parser, Item item) {
  const Token *token = refused(parser);
  if (token->kind == TOKEN_EOF || token->kind == TOKEN_INVALID || parser->next <= parser->repaired)
    return false;
  parser->repaired = parser->next;
  return split_else_if(parser) || respell(parser, automaton_height(parser), parser->next) ||
         respell_first(parser, item) || respace(parser, item) || replace_sign(parser, item) ||
         quote_reserved(parser) || drop_token(parser) || insert_colon(parser, item) ||
         insert_separator(parser, item);
}

// The line before may be complete as it is, so the grammar would refuse only the `{`, too late.
bool repair_line_break(Parser *parser) {
  const Token *brace = refused(parser) + 1;
  if (brace->kind != TOKEN_LBRACE || !token_is_line_break(brace - 1) ||
      !parser_accepts(parser, TOKEN_LBRACE) ||
      automaton_try(parser, automaton_height(parser), (TokenKind[]){TOKEN_END, TOKEN_LBRACE}, 2) ==
          2)
    return false;
  Diagnostic *error = parser_slip(parser, parser_span(parser, brace),
                                  "this `{` belongs at the end of the line before it");
  Span gap = gap_before(parser, brace);
  if (!memchr(parser->source->text + gap.start, '#', gap.end - gap.start))
    diagnostic_fix(error, gap, " ");
  return true;
}
