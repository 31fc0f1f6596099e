// The end of the generated parser: all that knows Lemon's stack and tables.
//
// Lemon reduces by default before it notices that a token is wrong, and by then it has forgotten
// what else could have come. So each token is first tried on the tables alone, with no actions.
#pragma once

void automaton_create(Parser *parser) {
  parser->automaton = g_new(yyParser, 1);
  GrammarInit(parser->automaton, parser);
}

void automaton_free(Parser *parser) {
  GrammarFinalize(parser->automaton);
  g_free(parser->automaton);
}

void automaton_feed(Parser *parser, TokenKind kind, const Token *token) {
  Grammar(parser->automaton, kind, token);
}

int automaton_height(const Parser *parser) {
  const yyParser *automaton = parser->automaton;
  return automaton->yytos - automaton->yystack;
}

void automaton_unwind(Parser *parser, int height) {
  yyParser *automaton = parser->automaton;
  automaton->yytos = automaton->yystack + height;
}

// The trial's stack is the real one up to `height`, and then `pushed`. `reached` is its last state.
static int try_tokens(const Parser *parser, int height, const TokenKind *kinds, int count,
                      YYACTIONTYPE *reached) {
  const yyStackEntry *stack = ((const yyParser *)parser->automaton)->yystack;
  YYACTIONTYPE pushed[8 * TRIAL_LIMIT], state = stack[height].stateno;
  int pushed_count = 0;
  for (int taken = 0; taken < count;) {
    YYACTIONTYPE action = yy_find_shift_action(kinds[taken], state);
    if (action >= YY_MIN_REDUCE) {
      int rule = action - YY_MIN_REDUCE;
      pushed_count += yyRuleInfoNRhs[rule];
      height += MIN(pushed_count, 0);
      pushed_count = MAX(pushed_count, 0);
      state = yy_find_reduce_action(pushed_count ? pushed[pushed_count - 1] : stack[height].stateno,
                                    yyRuleInfoLhs[rule]);
    } else if (action <= YY_MAX_SHIFTREDUCE) {
      state = action > YY_MAX_SHIFT ? action + YY_MIN_REDUCE - YY_MIN_SHIFTREDUCE : action;
      taken++;
    } else {
      return action == YY_ACCEPT_ACTION ? count : taken;
    }
    pushed[pushed_count++] = state;
  }
  *reached = state;
  return count;
}

int automaton_try(const Parser *parser, int height, const TokenKind *kinds, int count) {
  return try_tokens(parser, height, kinds, count, &(YYACTIONTYPE){});
}

bool automaton_takes_word(const Parser *parser, TokenKind word) {
  YYACTIONTYPE as_word = YY_NO_ACTION, as_name = YY_NO_ACTION;
  try_tokens(parser, automaton_height(parser), &(TokenKind){TOKEN_NAME}, 1, &as_name);
  return try_tokens(parser, automaton_height(parser), &word, 1, &as_word) && as_word != as_name;
}

int automaton_item_height(const Parser *parser) {
  const yyStackEntry *stack = ((const yyParser *)parser->automaton)->yystack;
  int height = automaton_height(parser);
  if (stack[height].major == TOKEN_RBRACE) // these braces are closed, though not yet reduced
    while (stack[height--].major != TOKEN_LBRACE) {
    }
  while (height && yy_find_shift_action(TOKEN_BROKEN, stack[height].stateno) > YY_MAX_SHIFTREDUCE)
    height--;
  return height;
}
