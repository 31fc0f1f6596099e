#include "lang/token.h"

TokenKind token_closer(TokenKind opener) {
  switch (opener) {
  case TOKEN_LPAREN:
  case TOKEN_CALL:
    return TOKEN_RPAREN;
  case TOKEN_LBRACKET:
  case TOKEN_INDEX:
    return TOKEN_RBRACKET;
  case TOKEN_LBRACE:
    return TOKEN_RBRACE;
  default:
    return TOKEN_TEMPLATE_TAIL;
  }
}

bool token_continues_line(TokenKind kind) {
  return token_is_operator(kind) || (kind >= TOKEN_ASSIGN && kind <= TOKEN_COMMA);
}

bool token_resumes_line(TokenKind kind) {
  return kind == TOKEN_ELSE || kind == TOKEN_AND || kind == TOKEN_OR || kind == TOKEN_DOT ||
         kind == TOKEN_ARROW || kind == TOKEN_BAR;
}

const char *token_spelling(TokenKind kind) {
  static const char *const SPELLINGS[TOKEN_KINDS] = {
      [TOKEN_AFTER] = "after",
      [TOKEN_APP] = "app",
      [TOKEN_BEFORE] = "before",
      [TOKEN_BOUND] = "bound",
      [TOKEN_BY] = "by",
      [TOKEN_COVER] = "cover",
      [TOKEN_CRAWL] = "crawl",
      [TOKEN_END_WORD] = "end",
      [TOKEN_ENTER] = "enter",
      [TOKEN_ENUM] = "enum",
      [TOKEN_EXTEND] = "extend",
      [TOKEN_FROM] = "from",
      [TOKEN_FUNCTION] = "function",
      [TOKEN_INVARIANT] = "invariant",
      [TOKEN_INTO] = "into",
      [TOKEN_JOIN] = "join",
      [TOKEN_KEYWORD] = "keyword",
      [TOKEN_MAXIMIZE] = "maximize",
      [TOKEN_MEMO] = "memo",
      [TOKEN_MERGE] = "merge",
      [TOKEN_MINIMIZE] = "minimize",
      [TOKEN_MODAL] = "modal",
      [TOKEN_MODEL] = "model",
      [TOKEN_MUTATION] = "mutation",
      [TOKEN_OF] = "of",
      [TOKEN_ON] = "on",
      [TOKEN_ORACLE] = "oracle",
      [TOKEN_OVERRIDE] = "override",
      [TOKEN_QUERY] = "query",
      [TOKEN_REACH] = "reach",
      [TOKEN_RECORD] = "record",
      [TOKEN_REMOVE] = "remove",
      [TOKEN_RENAME] = "rename",
      [TOKEN_RETURN] = "return",
      [TOKEN_SETTINGS] = "settings",
      [TOKEN_START] = "start",
      [TOKEN_STATE] = "state",
      [TOKEN_SUBMODEL] = "submodel",
      [TOKEN_SUITE] = "suite",
      [TOKEN_TEST] = "test",
      [TOKEN_THEN] = "then",
      [TOKEN_TO] = "to",
      [TOKEN_USE] = "use",
      [TOKEN_VAR] = "var",
      [TOKEN_WEIGHTS] = "weights",
      [TOKEN_WHEN] = "when",
      [TOKEN_WHENEVER] = "whenever",
      [TOKEN_WITH] = "with",
      [TOKEN_IF] = "if",
      [TOKEN_ELSE] = "else",
      [TOKEN_FOR] = "for",
      [TOKEN_LET] = "let",
      [TOKEN_EXPECT] = "expect",
      [TOKEN_TRUE] = "true",
      [TOKEN_FALSE] = "false",
      [TOKEN_NOT] = "not",
      [TOKEN_OR] = "or",
      [TOKEN_AND] = "and",
      [TOKEN_IN] = "in",
      [TOKEN_CONTAINS] = "contains",
      [TOKEN_MATCHES] = "matches",
      [TOKEN_MOD] = "mod",
      [TOKEN_EQUAL] = "==",
      [TOKEN_NOT_EQUAL] = "!=",
      [TOKEN_LESS] = "<",
      [TOKEN_LESS_EQUAL] = "<=",
      [TOKEN_GREATER] = ">",
      [TOKEN_GREATER_EQUAL] = ">=",
      [TOKEN_PLUS] = "+",
      [TOKEN_MINUS] = "-",
      [TOKEN_STAR] = "*",
      [TOKEN_SLASH] = "/",
      [TOKEN_RANGE] = "..",
      [TOKEN_ASSIGN] = "=",
      [TOKEN_PLUS_ASSIGN] = "+=",
      [TOKEN_MINUS_ASSIGN] = "-=",
      [TOKEN_ARROW] = "->",
      [TOKEN_BAR] = "|",
      [TOKEN_COMMA] = ",",
      [TOKEN_COLON] = ":",
      [TOKEN_DOT] = ".",
      [TOKEN_LPAREN] = "(",
      [TOKEN_CALL] = "(",
      [TOKEN_LBRACKET] = "[",
      [TOKEN_INDEX] = "[",
      [TOKEN_LBRACE] = "{",
      [TOKEN_RPAREN] = ")",
      [TOKEN_RBRACKET] = "]",
      [TOKEN_RBRACE] = "}",
  };
  return SPELLINGS[kind];
}
