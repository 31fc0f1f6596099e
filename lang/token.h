// The words and signs of the language.
#pragma once

#include "grammar.h" // Lemon numbers the kinds: TOKEN_NAME and the rest

#include <stdint.h>

typedef uint8_t TokenKind;

// grammar.y declares its tokens in the order that these ranges rely on.
constexpr TokenKind TOKEN_EOF = 0;
constexpr TokenKind TOKEN_KINDS = TOKEN_INVALID + 1;

// A line break is a TOKEN_END of no width, right after the last token of its line. Any other token
// of no width was put in to repair an error.
typedef struct {
  TokenKind kind;
  uint32_t start, end;
} Token;

// A word that is a name wherever the grammar has no use for the word itself.
static inline bool token_is_contextual(TokenKind kind) {
  return kind >= TOKEN_AFTER && kind <= TOKEN_WITH;
}

static inline bool token_is_reserved(TokenKind kind) {
  return kind >= TOKEN_IF && kind <= TOKEN_MOD;
}

static inline bool token_is_name(TokenKind kind) {
  return kind == TOKEN_NAME || token_is_contextual(kind);
}

static inline bool token_is_operator(TokenKind kind) {
  return kind >= TOKEN_OR && kind <= TOKEN_RANGE;
}

static inline bool token_opens(TokenKind kind) {
  return kind >= TOKEN_LPAREN && kind <= TOKEN_TEMPLATE_HEAD;
}

static inline bool token_closes(TokenKind kind) {
  return kind >= TOKEN_RPAREN && kind <= TOKEN_TEMPLATE_TAIL;
}

static inline bool token_is_line_break(const Token *token) {
  return token->kind == TOKEN_END && token->start == token->end;
}

// The bracket that closes an opening one.
TokenKind token_closer(TokenKind opener);

// Whether a statement goes on past a line break that follows the token, or that precedes it.
bool token_continues_line(TokenKind kind);
bool token_resumes_line(TokenKind kind);

// How a word or a sign is written; null for the kinds that have no one spelling.
const char *token_spelling(TokenKind kind);

// The kind of the word that `text` is: TOKEN_NAME, a contextual or a reserved one. TOKEN_INVALID if
// it is not exactly one word.
TokenKind token_of_word(const char *text);

// Whether `@text` is one tag.
bool token_is_tag(const char *text);
