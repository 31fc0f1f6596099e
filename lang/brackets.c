// Makes the brackets balance, so that the parser can skip a broken statement exactly.
//
// Nearly always they do, and one pass shows it. Where they do not, counting would blame the end of
// the file, so a second pass goes by the indentation: a bracket is unclosed once a line returns to
// the indentation of its own, and a `}` deeper than its block lacks a `{`. Indentation only says
// where: it is not consulted for a kind of bracket whose count is right.
#include "lang/parser.h"

#include <string.h>

typedef struct {
  Token token;
  uint32_t place;  // among the tokens that are kept
  uint32_t indent; // of its line; for a `{`, of the line that starts its statement
} Opener;

typedef struct {
  Parser *parser;
  Opener open[NESTING_LIMIT];
  int depth;
  int unclosed[TOKEN_KINDS]; // for each closer, how many more openers the file has
  uint32_t statement_indent;
  uint32_t searched; // up to here, a missing `{` has been looked for in vain
  bool indented;     // whether the file indents any line
} Balancer;

void brackets_too_deep(Parser *parser, Span span) {
  parser_stop(parser, span, "brackets are nested deeper than the limit of %d", NESTING_LIMIT);
}

static bool is_balanced(const Parser *parser) {
  TokenKind awaited[NESTING_LIMIT + 1] = {};
  int depth = 0;
  for (uint32_t i = 0; i < parser->token_count; i++) {
    TokenKind kind = parser->tokens[i].kind;
    if (token_opens(kind)) {
      if (depth == NESTING_LIMIT)
        return false;
      awaited[++depth] = token_closer(kind);
    } else if (token_closes(kind)
                   ? awaited[depth--] != kind
                   : kind == TOKEN_TEMPLATE_MIDDLE && awaited[depth] != TOKEN_TEMPLATE_TAIL) {
      return false;
    }
  }
  return depth == 0;
}

static Opener *innermost(Balancer *balancer) {
  return &balancer->open[balancer->depth - 1];
}

static void insert(Parser *parser, uint32_t place, TokenKind kind) {
  uint32_t at = parser->tokens[place - 1].end;
  parser_add_token(parser, (Token){});
  memmove(&parser->tokens[place + 1], &parser->tokens[place],
          (parser->token_count - 1 - place) * sizeof(Token));
  parser->tokens[place] = (Token){kind, at, at};
}

// Closes the innermost bracket after the last token that is kept.
static void close_innermost(Balancer *balancer) {
  Parser *parser = balancer->parser;
  Token opener = balancer->open[--balancer->depth].token;
  TokenKind closer = token_closer(opener.kind);
  balancer->unclosed[closer]--;
  if (closer == TOKEN_TEMPLATE_TAIL) { // only where the lexer stopped
    parser->token_count = balancer->open[balancer->depth].place;
    parser_add_token(parser, (Token){TOKEN_INVALID, opener.start, opener.end});
    return;
  }
  uint32_t place = parser->token_count;
  place -= token_is_line_break(&parser->tokens[place - 1]);
  insert(parser, place, closer);
  Span gap = parser_span(parser, &parser->tokens[place]);
  Diagnostic *error = parser_error(parser, parser_span(parser, &opener),
                                   "this `%s` is never closed", token_spelling(opener.kind));
  const char *fix = token_spelling(closer);
  if (parser_same_line(parser, opener.start, gap.start)) {
    diagnostic_hint(error, "add the `%s`", fix);
  } else {
    diagnostic_note(error, gap, "its `%s` seems to belong after this line", fix);
    fix = arena_printf(parser->arena, "\n%*s%s", (int)balancer->open[balancer->depth].indent, "",
                       fix);
  }
  diagnostic_fix(error, gap, fix);
}

// Opens a block at the end of the last line that is indented like its `}`, if deeper lines follow.
static bool open_block(Balancer *balancer, const Token *closer) {
  Parser *parser = balancer->parser;
  uint32_t indent = parser_indent(parser, closer->start), line_end = parser->token_count - 1;
  uint32_t floor = MAX(balancer->searched, balancer->depth ? innermost(balancer)->place : 0);
  int depth = 0, deepest = 0;
  for (uint32_t i = line_end; i-- > floor && !parser->stopped;) {
    depth += token_closes(parser->tokens[i].kind) - token_opens(parser->tokens[i].kind);
    deepest = MAX(deepest, depth);
    if (depth || !token_is_line_break(&parser->tokens[i]))
      continue;
    uint32_t found = parser_indent(parser, parser->tokens[i + 1].start);
    if (found > indent) {
      line_end = i;
      continue;
    }
    if (found < indent || line_end == parser->token_count - 1 ||
        balancer->depth + deepest >= NESTING_LIMIT)
      return false;
    insert(parser, line_end, TOKEN_LBRACE);
    Span gap = parser_span(parser, &parser->tokens[line_end]);
    Diagnostic *error = parser_error(parser, gap, "expected `{` at the end of this line");
    diagnostic_note(error, parser_span(parser, closer), "this `}` has nothing else to close");
    diagnostic_fix(error, gap, " {");
    return true;
  }
  return false;
}

static void take_stray(Balancer *balancer, const Token *closer, bool starts_line) {
  Parser *parser = balancer->parser;
  balancer->unclosed[closer->kind]++;
  if (closer->kind == TOKEN_RBRACE && starts_line && open_block(balancer, closer)) {
    parser_add_token(parser, *closer);
    return;
  }
  if (closer->kind == TOKEN_RBRACE && starts_line)
    balancer->searched = parser->token_count - 1;
  Span span = parser_span(parser, closer);
  Diagnostic *error =
      parser_error(parser, span, "this `%s` has nothing to close", token_spelling(closer->kind));
  if (closer->kind == TOKEN_RBRACE && !starts_line)
    diagnostic_hint(error, "remove it, or add the `{` that this line lacks");
  else
    diagnostic_fix(error, span, "");
}

// `(a]`
static bool take_mismatch(Balancer *balancer, const Token *closer) {
  const Token *opener = &innermost(balancer)->token;
  TokenKind wanted = token_closer(opener->kind);
  if (balancer->unclosed[closer->kind] >= 0 || balancer->unclosed[wanted] <= 0 ||
      wanted == TOKEN_TEMPLATE_TAIL)
    return false;
  Parser *parser = balancer->parser;
  Diagnostic *error = parser_error(parser, parser_span(parser, closer), "expected `%s`, found `%s`",
                                   token_spelling(wanted), token_spelling(closer->kind));
  diagnostic_note(error, parser_span(parser, opener), "the `%s` was opened here",
                  token_spelling(opener->kind));
  diagnostic_fix(error, error->span, token_spelling(wanted));
  parser_add_token(parser, (Token){wanted, closer->start, closer->end});
  balancer->unclosed[closer->kind]++;
  balancer->unclosed[wanted]--;
  balancer->depth--;
  return true;
}

// The depth of the bracket that `closer` closes, or 0. Only a template's end closes braces too.
static int find_opener(const Balancer *balancer, TokenKind closer) {
  for (int depth = balancer->depth; depth; depth--) {
    TokenKind awaited = token_closer(balancer->open[depth - 1].token.kind);
    if (awaited == closer)
      return depth;
    if (closer != TOKEN_TEMPLATE_TAIL && awaited >= TOKEN_RBRACE)
      break;
  }
  return 0;
}

// Where the file has too many, a `}` is spare if the block that it would close should end with a
// line of its own, indented like its first.
static bool is_spare_brace(Balancer *balancer, const Token *closer, bool starts_line) {
  const Parser *parser = balancer->parser;
  const Opener *opener = innermost(balancer);
  if (closer->kind != TOKEN_RBRACE || balancer->unclosed[TOKEN_RBRACE] >= 0)
    return false;
  bool spread = opener->place + 1 < parser->token_count &&
                token_is_line_break(&parser->tokens[opener->place + 1]);
  return (starts_line || spread) && parser_indent(parser, closer->start) > opener->indent;
}

static void take_closer(Balancer *balancer, const Token *token, bool starts_line) {
  bool middle = token->kind == TOKEN_TEMPLATE_MIDDLE;
  int depth = find_opener(balancer, middle ? TOKEN_TEMPLATE_TAIL : token->kind);
  if (depth != balancer->depth && take_mismatch(balancer, token))
    return;
  if (!depth || is_spare_brace(balancer, token, starts_line)) {
    take_stray(balancer, token, starts_line);
    return;
  }
  while (balancer->depth > depth)
    close_innermost(balancer);
  balancer->depth -= !middle;
  parser_add_token(balancer->parser, *token);
}

static void start_line(Balancer *balancer, const Token *token) {
  Parser *parser = balancer->parser;
  uint32_t indent = parser_indent(parser, token->start);
  while (balancer->depth) {
    Opener *opener = innermost(balancer);
    TokenKind closer = token_closer(opener->token.kind);
    if ((closer == TOKEN_RBRACE && !balancer->indented) || balancer->unclosed[closer] <= 0 ||
        indent + (token->kind == closer) > opener->indent)
      break;
    close_innermost(balancer);
  }
  bool in_braces = !balancer->depth || innermost(balancer)->token.kind == TOKEN_LBRACE;
  bool continues = token_resumes_line(token->kind) ||
                   (parser->token_count > 1 &&
                    token_continues_line(parser->tokens[parser->token_count - 2].kind));
  if (in_braces && !continues)
    balancer->statement_indent = indent;
}

static void take_opener(Balancer *balancer, const Token *token) {
  Parser *parser = balancer->parser;
  uint32_t indent = parser_indent(parser, token->start);
  if (token->kind == TOKEN_LBRACE &&
      (!balancer->depth || innermost(balancer)->token.kind == TOKEN_LBRACE))
    indent = MIN(indent, balancer->statement_indent);
  balancer->open[balancer->depth++] = (Opener){*token, parser->token_count, indent};
  parser_add_token(parser, *token);
}

void brackets_balance(Parser *parser) {
  if (is_balanced(parser))
    return;
  g_autofree Token *tokens = g_steal_pointer(&parser->tokens);
  uint32_t count = parser->token_count;
  parser->token_count = parser->token_capacity = 0;
  Balancer balancer = {parser};
  for (uint32_t i = 0; i < count; i++) {
    if (token_opens(tokens[i].kind))
      balancer.unclosed[token_closer(tokens[i].kind)]++;
    else if (token_closes(tokens[i].kind))
      balancer.unclosed[tokens[i].kind]--;
    else if (!balancer.indented && i > 1 && token_is_line_break(&tokens[i - 1]))
      balancer.indented = parser_indent(parser, tokens[i].start) > 0;
  }

  parser_add_token(parser, tokens[0]);
  for (const Token *token = tokens + 1; token < tokens + count; token++) {
    bool starts_line = token_is_line_break(&parser->tokens[parser->token_count - 1]);
    if (starts_line && token_is_line_break(token)) // a stray closer was all of that line
      continue;
    if (starts_line)
      start_line(&balancer, token);
    if (token_closes(token->kind) || token->kind == TOKEN_TEMPLATE_MIDDLE) {
      take_closer(&balancer, token, starts_line);
    } else if (!token_opens(token->kind)) {
      parser_add_token(parser, *token);
    } else if (balancer.depth < NESTING_LIMIT) {
      take_opener(&balancer, token);
    } else {
      brackets_too_deep(parser, parser_span(parser, token));
      break;
    }
  }
  while (balancer.depth)
    close_innermost(&balancer);
}
