// What the parser's parts share. Nothing outside lang/ includes this.
//
// lexer.re cuts the text into tokens, brackets.c makes them balance, and parse.c drops the line
// breaks that end nothing and feeds the rest to grammar.y. A token that the grammar would refuse
// never reaches it: repair.c edits it into what was meant, or explain.c says what was expected and
// recover.c skips the statement. habits.c knows what people bring from other languages.
#pragma once

#include "lang/diagnostics.h"
#include "lang/parse.h"
#include "lang/token.h"

// Room for the longest chain of `else if` that a tree may hold.
constexpr int STACK_LIMIT = 5 * TREE_DEPTH_LIMIT + 10 * NESTING_LIMIT;

typedef struct {
  Arena *arena;
  const Source *source;
  Diagnostics *diagnostics;
  Diagnostic *unreported;     // stands in for each error that follows from another
  GHashTable *troubled_lines; // those with an error after which more would be guesswork
  int error_count, unreported_count;
  bool stopped; // at a limit: the rest of the text is not read

  Token *tokens;
  uint32_t token_count, token_capacity;
  uint32_t next;     // the token that the grammar gets next
  uint32_t repaired; // the last token for which a repair was tried; none is tried twice
  uint32_t last_end; // where the one before it ended

  GArray *comments;       // of Span: first those that wait for a list, then those not yet passed
  uint32_t waiting_count; // how many wait
  uint32_t next_comment;  // the first that is not yet passed

  void *automaton;
  uint32_t *first_tokens; // for each symbol on the automaton's stack, the token where it starts
  Node *broken;           // what the next TOKEN_BROKEN stands for
  Node *result;
} Parser;

// ---- parse.c

void parser_add_token(Parser *parser, Token token);
Span parser_span(const Parser *parser, const Token *token);

// Gives the grammar one token, which it must accept, and which stands at `parser->next`.
void parser_feed(Parser *parser, TokenKind kind);

// ---- errors.c

// How much an error puts in doubt. No more errors are reported there.
typedef enum { REACHES_TOKEN, REACHES_LINE, REACHES_FILE } ErrorReach;

[[gnu::format(printf, 4, 5), gnu::returns_nonnull]] Diagnostic *
parser_report(Parser *parser, ErrorReach reach, Span span, const char *format, ...);

// A slip is an error that is understood; a stop is at a limit, and nothing after it is read.
#define parser_slip(parser, ...) parser_report(parser, REACHES_TOKEN, __VA_ARGS__)
#define parser_error(parser, ...) parser_report(parser, REACHES_LINE, __VA_ARGS__)
#define parser_stop(parser, ...) parser_report(parser, REACHES_FILE, __VA_ARGS__)

// The text of a span for a message, cut short if it is long.
const char *parser_excerpt(const Parser *parser, Span span);

// How far the line of this offset is indented.
uint32_t parser_indent(const Parser *parser, uint32_t offset);
bool parser_same_line(const Parser *parser, uint32_t a, uint32_t b);

// ---- lexer.re and brackets.c

// The tokens start with a line break.
void lexer_run(Parser *parser);
void brackets_balance(Parser *parser);
void brackets_too_deep(Parser *parser, Span span);

// ---- literal.c

// The node for a name, a tag, a number, a string or a part of a template.
Node *literal_node(Parser *parser, const Token *token);

// ---- habits.c

void habit_sign(Parser *parser, Span span, TokenKind meant);
void habit_assignment(Parser *parser, Span span);
void habit_unclosed_quote(Parser *parser, Span span, bool in_interpolation);

// These two move the end of the span past what they report.
void habit_comment(Parser *parser, Span *span);
// Returns the token that the character stands for, or TOKEN_EOF for a space.
TokenKind habit_character(Parser *parser, Span *span);

// ---- grammar.y

void automaton_create(Parser *parser);
void automaton_free(Parser *parser);
void automaton_feed(Parser *parser, TokenKind kind, const Token *token);

// The stack's symbols count from 1, so its height is also the place of the top one.
int automaton_height(const Parser *parser);
void automaton_unwind(Parser *parser, int height);

// How many of `kinds` the grammar would take in a row, were the stack unwound to `height`.
constexpr int TRIAL_LIMIT = 16;
int automaton_try(const Parser *parser, int height, const TokenKind *kinds, int count);

// Whether the grammar would take the word now, and as more than a name.
bool automaton_takes_word(const Parser *parser, TokenKind word);

// The height at which the innermost unfinished declaration, member, statement or entry started; 0
// if there is none.
int automaton_item_height(const Parser *parser);

// ---- comments.c

// The comments before `offset` now wait for the list that they stand in.
void comments_pass(Parser *parser, uint32_t offset);

// Gives the waiting comments after `offset` to `list` and its items, and notes the blank lines.
Node *comments_claim(Parser *parser, uint32_t offset, Node *list);

// ---- repair.c, explain.c and recover.c: what becomes of the token that the grammar refuses

// The declaration, member, statement or entry that holds the refused token.
typedef struct {
  int height;     // of the stack before it
  uint32_t first; // its first token
  enum { IN_FILE, IN_MODEL, IN_BLOCK, IN_SUITE, IN_MAP, IN_EXPRESSION } place;
} Item;

void recover(Parser *parser);
void recover_from_depth(Parser *parser);
void recover_deep_trees(Parser *parser, Node *root);

// Reports the error and edits the tokens, if it is plain what was meant.
bool repair(Parser *parser, Item item);
// Reports the line break at `parser->next` if it parts a body from its heading.
bool repair_line_break(Parser *parser);

void explain(Parser *parser, Item item);

static inline Token *refused(const Parser *parser) {
  return &parser->tokens[parser->next];
}

static inline const char *text_of(const Parser *parser, const Token *token) {
  return parser_excerpt(parser, parser_span(parser, token));
}

static inline bool parser_accepts(const Parser *parser, TokenKind kind) {
  return automaton_try(parser, automaton_height(parser), &kind, 1);
}
