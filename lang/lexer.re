// Text to tokens. The text is known to hold no NUL before its end. The rules know only
// ASCII; GLib says which other characters are letters.
#include "lang/parser.h"

#include <string.h>

/*!re2c
  re2c:define:YYCTYPE = "unsigned char";
  re2c:define:YYMARKER = marker;
  re2c:define:YYCTXMARKER = context;
  re2c:yyfill:enable = 0;

  digits = [0-9] ("_"? [0-9])*;
  in_line = [^\r\n\x00];
  escape = "\\" in_line;
  backticked = "`" (in_line \ [`\\] | escape)* "`";
*/

// An open `${`.
typedef struct {
  uint32_t token;  // the head of its template
  uint32_t braces; // how many are open inside it
} Interpolation;

typedef struct {
  Parser *parser;
  const char *text, *start, *at; // the token being read runs from `start` to `at`
  Interpolation open[NESTING_LIMIT];
  int open_count;
} Lexer;

static constexpr TokenKind SKIPPED = TOKEN_KINDS;

// Past the letters and digits at `at`. A byte that is not UTF-8 has been reported already, and is
// most likely a letter.
static const char *skip_letters(const char *at) {
  for (Character next;; at += next.length) {
    next = character_at(at);
    bool letter = next.code == '_' || g_unichar_isalnum(next.code) || g_unichar_ismark(next.code);
    if (next.valid && !letter)
      return at;
  }
}

static TokenKind read_ascii_word(const char **end) {
  const char *start = *end;
  /*!re2c
    re2c:define:YYCURSOR = "(*end)";

    "if"         { return TOKEN_IF; }
    "else"       { return TOKEN_ELSE; }
    "for"        { return TOKEN_FOR; }
    "let"        { return TOKEN_LET; }
    "expect"     { return TOKEN_EXPECT; }
    "true"       { return TOKEN_TRUE; }
    "false"      { return TOKEN_FALSE; }
    "not"        { return TOKEN_NOT; }
    "or"         { return TOKEN_OR; }
    "and"        { return TOKEN_AND; }
    "in"         { return TOKEN_IN; }
    "contains"   { return TOKEN_CONTAINS; }
    "matches"    { return TOKEN_MATCHES; }
    "mod"        { return TOKEN_MOD; }

    "after"      { return TOKEN_AFTER; }
    "app"        { return TOKEN_APP; }
    "before"     { return TOKEN_BEFORE; }
    "bound"      { return TOKEN_BOUND; }
    "by"         { return TOKEN_BY; }
    "cover"      { return TOKEN_COVER; }
    "crawl"      { return TOKEN_CRAWL; }
    "end"        { return TOKEN_END_WORD; }
    "enter"      { return TOKEN_ENTER; }
    "enum"       { return TOKEN_ENUM; }
    "extend"     { return TOKEN_EXTEND; }
    "from"       { return TOKEN_FROM; }
    "function"   { return TOKEN_FUNCTION; }
    "invariant"  { return TOKEN_INVARIANT; }
    "into"       { return TOKEN_INTO; }
    "join"       { return TOKEN_JOIN; }
    "keyword"    { return TOKEN_KEYWORD; }
    "maximize"   { return TOKEN_MAXIMIZE; }
    "memo"       { return TOKEN_MEMO; }
    "merge"      { return TOKEN_MERGE; }
    "minimize"   { return TOKEN_MINIMIZE; }
    "modal"      { return TOKEN_MODAL; }
    "model"      { return TOKEN_MODEL; }
    "mutation"   { return TOKEN_MUTATION; }
    "of"         { return TOKEN_OF; }
    "on"         { return TOKEN_ON; }
    "oracle"     { return TOKEN_ORACLE; }
    "override"   { return TOKEN_OVERRIDE; }
    "query"      { return TOKEN_QUERY; }
    "reach"      { return TOKEN_REACH; }
    "record"     { return TOKEN_RECORD; }
    "remove"     { return TOKEN_REMOVE; }
    "rename"     { return TOKEN_RENAME; }
    "return"     { return TOKEN_RETURN; }
    "settings"   { return TOKEN_SETTINGS; }
    "start"      { return TOKEN_START; }
    "state"      { return TOKEN_STATE; }
    "submodel"   { return TOKEN_SUBMODEL; }
    "suite"      { return TOKEN_SUITE; }
    "test"       { return TOKEN_TEST; }
    "then"       { return TOKEN_THEN; }
    "to"         { return TOKEN_TO; }
    "use"        { return TOKEN_USE; }
    "var"        { return TOKEN_VAR; }
    "weights"    { return TOKEN_WEIGHTS; }
    "when"       { return TOKEN_WHEN; }
    "whenever"   { return TOKEN_WHENEVER; }
    "with"       { return TOKEN_WITH; }

    [A-Za-z_] [A-Za-z_0-9]* { return TOKEN_NAME; }
    * { *end = start; return TOKEN_INVALID; }
  */
}

// Reads the word at `*end`, and moves that past it.
static TokenKind read_word(const char **end) {
  TokenKind kind = read_ascii_word(end);
  if ((unsigned char)**end < 0x80)
    return kind;
  Character next = character_at(*end);
  if (kind == TOKEN_INVALID && next.valid && !g_unichar_isalpha(next.code))
    return kind;
  const char *ascii_end = *end;
  *end = skip_letters(ascii_end);
  return *end > ascii_end ? TOKEN_NAME : kind;
}

// Where the tag ends whose first letter should be at `start`.
static const char *tag_end(const char *start) {
  const char *end = skip_letters(start);
  while (end > start && (*end == '-' || *end == '.') && skip_letters(end + 1) > end + 1)
    end = skip_letters(end + 1);
  return end;
}

TokenKind token_of_word(const char *text) {
  const char *end = text;
  TokenKind kind = read_word(&end);
  return *end ? TOKEN_INVALID : kind;
}

bool token_is_tag(const char *text) {
  return *text && !*tag_end(text);
}

static Span span_of(const Lexer *lexer) {
  return (Span){lexer->parser->source, lexer->start - lexer->text, lexer->at - lexer->text};
}

static Token *last_token(const Lexer *lexer) {
  return &lexer->parser->tokens[lexer->parser->token_count - 1];
}

// A bracket that touches the name or the value before it calls or indexes.
static bool touches_value(const Lexer *lexer) {
  const Token *last = last_token(lexer);
  return last->end == span_of(lexer).start &&
         (token_is_name(last->kind) || token_closes(last->kind) || last->kind == TOKEN_STRING);
}

static TokenKind word(Lexer *lexer) {
  lexer->at = lexer->start;
  TokenKind kind = read_word(&lexer->at);
  if (kind != TOKEN_INVALID)
    return last_token(lexer)->kind == TOKEN_DOT ? TOKEN_NAME : kind;
  Span span = span_of(lexer);
  kind = habit_character(lexer->parser, &span);
  lexer->at = lexer->text + span.end;
  return kind == TOKEN_EOF ? SKIPPED : kind;
}

static TokenKind tag(Lexer *lexer) {
  lexer->at = tag_end(lexer->start + 1);
  if (lexer->at > lexer->start + 1)
    return TOKEN_TAG;
  parser_error(lexer->parser, span_of(lexer), "expected the name of a tag right after `@`");
  return TOKEN_INVALID;
}

// A line ended inside quotes or inside `${`. All from the outermost quote becomes one bad token.
static TokenKind unclosed(Lexer *lexer) {
  Parser *parser = lexer->parser;
  if (lexer->open_count) {
    parser->token_count = lexer->open[0].token;
    lexer->start = lexer->text + parser->tokens[parser->token_count].start;
  }
  lexer->at = lexer->start + strcspn(lexer->start, "\r\n");
  // A `{` at the end of the line more likely opens a body than belongs to the text.
  lexer->at -= lexer->at[-1] == '{' && lexer->at[-2] == ' ';
  habit_unclosed_quote(parser, span_of(lexer), lexer->open_count > 0);
  lexer->open_count = 0;
  return TOKEN_INVALID;
}

// The text after a `"`, or after the `}` of an interpolation.
static TokenKind string_part(Lexer *lexer, bool first) {
  const char *at = lexer->at;
  for (; *(at += strcspn(at, "\"\\$\r\n")) != '"'; at++) {
    if (at[0] == '$' && at[1] == '{') {
      lexer->at = at + 2;
      if (!first)
        return TOKEN_TEMPLATE_MIDDLE;
      if (lexer->open_count == NESTING_LIMIT) {
        brackets_too_deep(lexer->parser, span_of(lexer));
        return TOKEN_EOF;
      }
      lexer->open[lexer->open_count++] = (Interpolation){lexer->parser->token_count};
      return TOKEN_TEMPLATE_HEAD;
    }
    at += *at == '\\';
    if (strchr("\r\n", *at))
      return unclosed(lexer);
  }
  lexer->at = at + 1;
  lexer->open_count -= !first;
  return first ? TOKEN_STRING : TOKEN_TEMPLATE_TAIL;
}

static TokenKind brace(Lexer *lexer, TokenKind kind) {
  if (lexer->open_count) {
    uint32_t *braces = &lexer->open[lexer->open_count - 1].braces;
    if (kind == TOKEN_RBRACE && *braces == 0)
      return string_part(lexer, false);
    *braces += kind == TOKEN_LBRACE ? 1 : -1;
  }
  return kind;
}

static TokenKind line_end(Lexer *lexer, TokenKind kind) {
  if (lexer->open_count)
    return unclosed(lexer);
  const Token *last = last_token(lexer);
  if (!token_is_line_break(last))
    parser_add_token(lexer->parser, (Token){TOKEN_END, last->end, last->end});
  return kind;
}

static TokenKind comment(Lexer *lexer) {
  g_array_append_vals(lexer->parser->comments, (Span[]){span_of(lexer)}, 1);
  return SKIPPED;
}

// A sign from another language, which is read as ours.
static TokenKind habit(Lexer *lexer, TokenKind meant) {
  habit_sign(lexer->parser, span_of(lexer), meant);
  return meant;
}

static TokenKind foreign_comment(Lexer *lexer) {
  Span span = span_of(lexer);
  habit_comment(lexer->parser, &span);
  lexer->at = lexer->text + span.end;
  return lexer->open_count ? unclosed(lexer) : SKIPPED;
}

static TokenKind foreign_assignment(Lexer *lexer) {
  habit_assignment(lexer->parser, span_of(lexer));
  return TOKEN_INVALID;
}

static TokenKind read_token(Lexer *lexer) {
  const char *marker, *context;
  lexer->at += *lexer->at == ' ';
  lexer->start = lexer->at;
  /*!re2c
    re2c:define:YYCURSOR = "lexer->at";

    [ \t\f]+      { return SKIPPED; }
    "\xC2\xA0"    { return SKIPPED; } // the no-break space of text from a web page
    [\r\n] [ \t]* { return line_end(lexer, SKIPPED); }
    "\x00"        { lexer->at--; return line_end(lexer, TOKEN_EOF); }
    "#" in_line*  { return comment(lexer); }

    backticked                    { return TOKEN_NAME; }
    "@" backticked                { return TOKEN_TAG; }
    "@"                           { return tag(lexer); }
    "\""                          { return string_part(lexer, true); }
    "'" (in_line \ ['])* "'"      { return TOKEN_STRING; }
    ['`]                          { return unclosed(lexer); }
    digits ("." digits)? ([eE] [-+]? digits)? [A-Za-z_0-9]* { return TOKEN_NUMBER; }

    "("  { return touches_value(lexer) ? TOKEN_CALL : TOKEN_LPAREN; }
    "["  { return touches_value(lexer) ? TOKEN_INDEX : TOKEN_LBRACKET; }
    "{"  { return brace(lexer, TOKEN_LBRACE); }
    "}"  { return brace(lexer, TOKEN_RBRACE); }
    ";"  { return TOKEN_END; }
    "==" { return TOKEN_EQUAL; }
    "!=" { return TOKEN_NOT_EQUAL; }
    "<"  { return TOKEN_LESS; }
    "<=" { return TOKEN_LESS_EQUAL; }
    ">"  { return TOKEN_GREATER; }
    ">=" { return TOKEN_GREATER_EQUAL; }
    "+"  { return TOKEN_PLUS; }
    "-"  { return TOKEN_MINUS; }
    "*"  { return TOKEN_STAR; }
    "/"  { return TOKEN_SLASH; }
    ".." { return TOKEN_RANGE; }
    "="  { return TOKEN_ASSIGN; }
    "+=" { return TOKEN_PLUS_ASSIGN; }
    "-=" { return TOKEN_MINUS_ASSIGN; }
    "->" { return TOKEN_ARROW; }
    "|"  { return TOKEN_BAR; }
    ","  { return TOKEN_COMMA; }
    ":"  { return TOKEN_COLON; }
    "."  { return TOKEN_DOT; }
    ")"  { return TOKEN_RPAREN; }
    "]"  { return TOKEN_RBRACKET; }

    "&&" | "&"    { return habit(lexer, TOKEN_AND); }
    "||"          { return habit(lexer, TOKEN_OR); }
    "!"           { return habit(lexer, TOKEN_NOT); }
    "%"           { return habit(lexer, TOKEN_MOD); }
    "==="         { return habit(lexer, TOKEN_EQUAL); }
    "!==" | "<>" | "~=" { return habit(lexer, TOKEN_NOT_EQUAL); }
    "=~"          { return habit(lexer, TOKEN_MATCHES); }
    ":="          { return habit(lexer, TOKEN_ASSIGN); }
    "=>" | "-->"  { return habit(lexer, TOKEN_ARROW); }
    "..." | "..=" { return habit(lexer, TOKEN_RANGE); }
    "//" | "/*"   { return foreign_comment(lexer); }
    "++" | "*=" | "/="             { return foreign_assignment(lexer); }
    "--" / [ \t]* [\r\n;}#\x00]    { return foreign_assignment(lexer); }

    * { return word(lexer); }
  */
}

void lexer_run(Parser *parser) {
  const char *text = parser->source->text;
  uint32_t first = parser->source->line_starts[0];
  Lexer lexer = {parser, text, .at = text + first};
  parser_add_token(parser, (Token){TOKEN_END, first, first});
  for (TokenKind kind; !parser->stopped && (kind = read_token(&lexer)) != TOKEN_EOF;)
    if (kind != SKIPPED)
      parser_add_token(parser, (Token){kind, lexer.start - text, lexer.at - text});
}
