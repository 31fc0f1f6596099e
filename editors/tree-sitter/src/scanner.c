// Finds the line breaks that end a statement. The parser asks only where one may end, so never
// after an operator or inside brackets; what is left to see is whether the next line goes on with
// it.
//
// Editors compile this file with a compiler and flags of their own, so it keeps to C11.
#include "tree_sitter/parser.h"

#include <string.h>
#include <wctype.h>

enum { LINE_END };

static bool is_line_break(int32_t code) {
  return code == '\n' || code == '\r';
}

static bool is_blank(int32_t code) {
  return code == ' ' || code == '\t' || code == '\f' || code == 0xA0;
}

static bool is_letter(int32_t code) {
  return code == '_' || code > 0xA0 || iswalnum(code);
}

static void pass_blanks_and_comments(TSLexer *lexer) {
  for (bool in_comment = false; !lexer->eof(lexer); lexer->advance(lexer, false)) {
    int32_t code = lexer->lookahead;
    in_comment = code == '#' || (in_comment && !is_line_break(code));
    if (!in_comment && !is_blank(code) && !is_line_break(code))
      return;
  }
}

static bool resumes_line(TSLexer *lexer) {
  int32_t first = lexer->lookahead;
  if (first == '.' || first == '-') {
    lexer->advance(lexer, false);
    return first == '.' ? lexer->lookahead != '.' : lexer->lookahead == '>';
  }
  char word[sizeof "else" + 1] = "";
  for (size_t i = 0; i + 1 < sizeof word && is_letter(lexer->lookahead); i++) {
    word[i] = (char)(lexer->lookahead < 0x80 ? lexer->lookahead : '?');
    lexer->advance(lexer, false);
  }
  return first == '|' || !strcmp(word, "else") || !strcmp(word, "and") || !strcmp(word, "or");
}

bool tree_sitter_mbt_model_external_scanner_scan(void *state, TSLexer *lexer, const bool *valid) {
  (void)state;
  while (is_blank(lexer->lookahead))
    lexer->advance(lexer, true);
  if (!valid[LINE_END] || !is_line_break(lexer->lookahead))
    return false;
  lexer->advance(lexer, false);
  lexer->mark_end(lexer);
  lexer->result_symbol = LINE_END;
  pass_blanks_and_comments(lexer);
  return !resumes_line(lexer);
}

// The scanner has no state.

void *tree_sitter_mbt_model_external_scanner_create(void) {
  return NULL;
}

void tree_sitter_mbt_model_external_scanner_destroy(void *state) {
  (void)state;
}

unsigned tree_sitter_mbt_model_external_scanner_serialize(void *state, char *buffer) {
  (void)state, (void)buffer;
  return 0;
}

void tree_sitter_mbt_model_external_scanner_deserialize(void *state, const char *buffer,
                                                        unsigned length) {
  (void)state, (void)buffer, (void)length;
}
