// The way from text to tree; parser.h has the overview.
#include "lang/parser.h"

#include <string.h>

Span parser_span(const Parser *parser, const Token *token) {
  return (Span){parser->source, token->start, token->end};
}

void parser_add_token(Parser *parser, Token token) {
  if (parser->token_count == parser->token_capacity) {
    parser->token_capacity = MAX(2 * parser->token_capacity, 64 + parser->source->length / 4);
    parser->tokens = g_renew(Token, parser->tokens, parser->token_capacity);
  }
  parser->tokens[parser->token_count++] = token;
  if (parser->token_count == TOKEN_LIMIT)
    parser_stop(parser, parser_span(parser, &token),
                "the file has more than the limit of %u words and signs", TOKEN_LIMIT);
}

// False if it is not text at all.
static bool check_encoding(Parser *parser) {
  const Source *source = parser->source;
  const char *bad;
  if (g_utf8_validate_len(source->text, source->length, &bad))
    return true;
  const char *nul = memchr(source->text, '\0', source->length);
  uint32_t at = (nul ? nul : bad) - source->text;
  Span span = {source, at, at + 1};
  Diagnostic *error;
  if (g_str_has_prefix(source->text, "\xFF\xFE") || g_str_has_prefix(source->text, "\xFE\xFF"))
    error = parser_stop(parser, (Span){source, 0, 2}, "this file is in UTF-16");
  else if (nul)
    error = parser_stop(parser, span, "this file has a NUL byte, so it is binary or in UTF-16");
  else
    error = parser_error(parser, span, "the byte 0x%02X is not valid UTF-8", (uint8_t)*bad);
  diagnostic_hint(error, "save the script as UTF-8 text");
  return !parser->stopped;
}

// Keeps only the line breaks and `;` that stand between two items. The brackets balance.
static void join_lines(Parser *parser) {
  bool in_braces[NESTING_LIMIT + 2] = {true};
  int depth = 0;
  Token *tokens = parser->tokens;
  uint32_t kept = 1;
  for (uint32_t i = 1; i < parser->token_count; i++) {
    TokenKind kind = tokens[i].kind, before = tokens[kept - 1].kind;
    if (kind == TOKEN_END) {
      if (before == TOKEN_END || before == TOKEN_LBRACE)
        continue;
      if (token_is_line_break(&tokens[i]) && (!in_braces[depth] || token_continues_line(before) ||
                                              token_resumes_line(tokens[i + 1].kind)))
        continue;
    } else if (token_opens(kind)) {
      in_braces[++depth] = kind == TOKEN_LBRACE;
    } else {
      depth -= token_closes(kind);
      g_assert(depth >= 0);
      kept -= (kind == TOKEN_RBRACE || kind == TOKEN_EOF) && before == TOKEN_END && kept > 1;
    }
    tokens[kept++] = tokens[i];
  }
  parser->token_count = kept;
}

static void read_tokens(Parser *parser) {
  if (check_encoding(parser))
    lexer_run(parser);
  else
    parser_add_token(parser, (Token){TOKEN_END});
  brackets_balance(parser);
  uint32_t end = parser->tokens[parser->token_count - 1].end;
  parser_add_token(parser, (Token){TOKEN_EOF, end, end});
  join_lines(parser);
}

void parser_feed(Parser *parser, TokenKind kind) {
  const Token *token = &parser->tokens[parser->next];
  automaton_feed(parser, kind, token);
  parser->first_tokens[automaton_height(parser)] = parser->next;
}

// A question about the token at one offset: which words could stand in its place.
typedef struct {
  uint32_t offset;
  const char **words; // null until the token is met
} Probe;

static void answer(const Parser *parser, Probe *probe) {
  const char **word = probe->words = arena_new(parser->arena, const char *, TOKEN_KINDS);
  for (TokenKind kind = TOKEN_AFTER; kind <= TOKEN_MOD; kind++)
    if (automaton_takes_word(parser, kind))
      *word++ = token_spelling(kind);
}

static Node *parse(Arena *arena, const Source *source, Diagnostics *diagnostics, TokenKind goal,
                   Probe *probe) {
  g_autoptr(GHashTable) troubled_lines = g_hash_table_new(nullptr, nullptr);
  g_autoptr(GArray) comments = g_array_new(false, false, sizeof(Span));
  g_autofree uint32_t *first_tokens = g_new(uint32_t, STACK_LIMIT + TRIAL_LIMIT);
  Parser parser = {arena,
                   source,
                   diagnostics,
                   &(Diagnostic){},
                   troubled_lines,
                   .comments = comments,
                   .first_tokens = first_tokens};
  read_tokens(&parser);
  bool incomplete = parser.stopped;
  automaton_create(&parser);
  parser_feed(&parser, goal);
  for (parser.next = 1; !parser.result;) {
    const Token *token = &parser.tokens[parser.next];
    if (probe && !probe->words && token->start == probe->offset && token->end > token->start)
      answer(&parser, probe);
    if (token->kind == TOKEN_END && repair_line_break(&parser)) {
      parser.next++;
    } else if (!parser_accepts(&parser, token->kind)) {
      recover(&parser);
    } else if (automaton_height(&parser) >= STACK_LIMIT) {
      recover_from_depth(&parser);
    } else {
      parser_feed(&parser, token->kind);
      comments_pass(&parser, token->start);
      parser.last_end = token->end;
      parser.next++;
    }
  }

  Node *root = parser.result;
  Span rest = {source, parser.last_end, source->length};
  if (goal == TOKEN_A_FILE) {
    root->span = (Span){source, 0, source->length};
    comments_pass(&parser, source->length);
    comments_claim(&parser, 0, root);
    Node **end = &root->items;
    while (incomplete && *end)
      end = &(*end)->next;
    if (incomplete)
      *end = node_new(arena, NODE_ERROR, rest);
  }
  recover_deep_trees(&parser, root);
  automaton_free(&parser);
  g_free(parser.tokens);
  return root;
}

Node *parse_file(Arena *arena, const Source *source, Diagnostics *diagnostics) {
  return parse(arena, source, diagnostics, TOKEN_A_FILE, nullptr);
}

Node *parse_expression(Arena *arena, const Source *source, Diagnostics *diagnostics) {
  return parse(arena, source, diagnostics, TOKEN_AN_EXPRESSION, nullptr);
}

const char *const *parse_words_at(Arena *arena, const Source *source, uint32_t offset) {
  Probe probe = {offset};
  parse(arena, source, &(Diagnostics){arena}, TOKEN_A_FILE, &probe);
  return probe.words;
}
