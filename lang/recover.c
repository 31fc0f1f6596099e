// Going on after a syntax error. The item that holds it becomes a NODE_ERROR, and parsing resumes
// with the next one; or with the item's own body, if its first word says what kind of body it has.
#include "lang/parser.h"

static bool item_accepts(const Parser *parser, int height, TokenKind first, TokenKind second) {
  return automaton_try(parser, height, (TokenKind[]){first, second}, 2) == 2;
}

static Item current_item(const Parser *parser) {
  int height = automaton_item_height(parser);
  Item item = {height,
               height < automaton_height(parser) ? parser->first_tokens[height + 1] : parser->next};
  if (!height)
    return (Item){.first = 1, .place = IN_EXPRESSION};
  if (item_accepts(parser, height, TOKEN_BROKEN, TOKEN_EOF))
    item.place = IN_FILE;
  else if (item_accepts(parser, height, TOKEN_BROKEN, TOKEN_COMMA))
    item.place = IN_MAP;
  else if (item_accepts(parser, height, TOKEN_LET, TOKEN_NAME))
    item.place = IN_BLOCK;
  else
    item.place = item_accepts(parser, height, TOKEN_EXPECT, TOKEN_NAME) ? IN_MODEL : IN_SUITE;
  return item;
}

// The token that tells the grammar what kind of body follows, or TOKEN_INVALID.
static TokenKind body_kind(TokenKind first) {
  switch (first) {
  case TOKEN_MODEL:
  case TOKEN_EXTEND:
  case TOKEN_STATE:
  case TOKEN_START:
  case TOKEN_END_WORD:
  case TOKEN_MODAL:
    return TOKEN_MEMBERS;
  case TOKEN_KEYWORD:
  case TOKEN_FUNCTION:
  case TOKEN_QUERY:
  case TOKEN_ORACLE:
  case TOKEN_BEFORE:
  case TOKEN_AFTER:
  case TOKEN_WHENEVER:
  case TOKEN_TEST:
  case TOKEN_ON:
  case TOKEN_OVERRIDE:
  case TOKEN_ENTER:
  case TOKEN_IF:
  case TOKEN_ELSE:
  case TOKEN_FOR:
  case TOKEN_WITH:
    return TOKEN_A_BLOCK;
  case TOKEN_APP:
  case TOKEN_WEIGHTS:
  case TOKEN_SUBMODEL:
  case TOKEN_CRAWL:
  case TOKEN_MERGE:
  case TOKEN_MUTATION:
    return TOKEN_A_MAP;
  case TOKEN_SUITE:
    return TOKEN_A_SUITE;
  default:
    return TOKEN_INVALID;
  }
}

// The name that the item began to declare, so that its uses are not errors too.
static Node *begun_name(Parser *parser, Item item) {
  const Token *token = &parser->tokens[item.first];
  while (token->kind == TOKEN_START || token->kind == TOKEN_END_WORD ||
         token->kind == TOKEN_MODAL || token->kind == TOKEN_OVERRIDE)
    token++;
  bool declares = item.place == IN_FILE || item.place == IN_MODEL ? token_is_name(token->kind)
                                                                  : token->kind == TOKEN_VAR;
  if ((declares || token->kind == TOKEN_LET) && token_is_name(token[1].kind))
    return literal_node(parser, token + 1);
  return nullptr;
}

// A line that ends with an operator takes in the next one, even if that is indented like a new
// item.
static bool looks_like_item(const Parser *parser, Item item, const Token *token) {
  return token_continues_line(token[-1].kind) && !token_closes(token->kind) &&
         !parser_same_line(parser, token[-1].start, token->start) &&
         parser_indent(parser, token->start) <=
             parser_indent(parser, parser->tokens[item.first].start);
}

// Finds where the item ends, or where its body starts. `body` becomes the token that the grammar
// needs there, or TOKEN_INVALID.
static uint32_t find_end(const Parser *parser, Item item, TokenKind *body) {
  // As in Python, the lines indented under `if ready:` are its body.
  bool indents = refused(parser)->kind == TOKEN_COLON && token_is_line_break(refused(parser) + 1);
  uint32_t indent = indents ? parser_indent(parser, parser->tokens[item.first].start) : 0;
  int depth = 0;
  for (uint32_t at = item.first;; at++) {
    TokenKind kind = parser->tokens[at].kind, before = parser->tokens[at - 1].kind;
    if (indents && kind == TOKEN_END &&
        parser_indent(parser, parser->tokens[at + 1].start) > indent)
      continue;
    if (!depth && at >= parser->next) {
      if (kind == TOKEN_LBRACE && *body != TOKEN_INVALID && !indents && before != TOKEN_ASSIGN)
        return at;
      if (kind == TOKEN_END || kind == TOKEN_RBRACE || kind == TOKEN_EOF ||
          (kind == TOKEN_COMMA && item.place == IN_MAP)) {
        *body = TOKEN_INVALID;
        return at;
      }
      if (at > parser->next && looks_like_item(parser, item, &parser->tokens[at])) {
        *body = TOKEN_END;
        return at;
      }
    }
    depth += token_opens(kind) - token_closes(kind);
  }
}

static void replace_item(Parser *parser, Item item, uint32_t end, TokenKind body) {
  uint32_t start = parser->tokens[item.first].start;
  parser->last_end = MAX(start, parser->tokens[end - 1].end);
  Node *error =
      node_new(parser->arena, NODE_ERROR, (Span){parser->source, start, parser->last_end});
  if (item.place == IN_EXPRESSION) {
    parser->result = error;
    return;
  }
  error->name = begun_name(parser, item);
  automaton_unwind(parser, item.height);
  parser->next = item.first;
  parser_feed(parser, TOKEN_BROKEN);
  parser->broken = error;
  parser->next = end;
  if (body != TOKEN_INVALID)
    parser_feed(parser, body);
}

static void skip_item(Parser *parser, Item item, TokenKind body) {
  uint32_t end = item.place == IN_EXPRESSION ? parser->token_count : find_end(parser, item, &body);
  replace_item(parser, item, end, body);
}

// If the error is in a line that looks like a new item, the operator lacks its operand. Returns the
// line's first token, or 0.
static uint32_t find_dangling(const Parser *parser, Item item) {
  const Token *tokens = parser->tokens;
  uint32_t at = parser->next;
  if (item.place == IN_EXPRESSION || tokens[at].kind == TOKEN_EOF ||
      parser_same_line(parser, tokens[item.first].start, tokens[at].start))
    return 0;
  while (parser_same_line(parser, tokens[at - 1].start, tokens[parser->next].start))
    at--;
  int depth = 0;
  for (uint32_t i = item.first; i < at; i++)
    depth += token_opens(tokens[i].kind) - token_closes(tokens[i].kind);
  return !depth && looks_like_item(parser, item, &tokens[at]) ? at : 0;
}

void recover(Parser *parser) {
  Item item = current_item(parser);
  uint32_t resumed = find_dangling(parser, item);
  if (resumed) {
    const Token *last = &parser->tokens[resumed - 1];
    parser_error(parser, parser_span(parser, last), "expected something after this `%s`",
                 token_spelling(last->kind));
    replace_item(parser, item, resumed, TOKEN_END);
    return;
  }
  if (parser->stopped || !repair(parser, item)) {
    if (!parser->stopped)
      explain(parser, item);
    skip_item(parser, item,
              item.place == IN_MAP ? TOKEN_INVALID : body_kind(parser->tokens[item.first].kind));
  }
}

static void report_depth(Parser *parser, Span span) {
  Diagnostic *error = parser_error(
      parser, span, "this is nested deeper than the limit of %d levels", TREE_DEPTH_LIMIT);
  diagnostic_hint(error, "each operator, `.` or `else if` of a chain is a level; split it up");
}

// Gives up the innermost item that leaves room on the stack.
void recover_from_depth(Parser *parser) {
  automaton_unwind(parser, MIN(automaton_height(parser), STACK_LIMIT - TRIAL_LIMIT));
  Item item = current_item(parser);
  while (item.height > STACK_LIMIT - TREE_DEPTH_LIMIT) {
    automaton_unwind(parser, item.height - 1);
    item = current_item(parser);
  }
  report_depth(parser, parser_span(parser, &parser->tokens[item.first]));
  skip_item(parser, item, TOKEN_INVALID);
}

// Whether the tree under `node`, which is at `depth`, is within the limit. An item that is not, and
// is itself well within it, becomes an error.
static bool limit_depth(Parser *parser, Node *node, int depth, bool is_item) {
  bool fits = depth <= TREE_DEPTH_LIMIT,
       has_items = node->kind == NODE_FILE || node->kind == NODE_BLOCK;
  if (node->text)
    return fits;
  for (size_t slot = 0; fits && slot < G_N_ELEMENTS(node->slots); slot++)
    for (Node *child = node->slots[slot]; fits && child; child = child->next)
      fits = limit_depth(parser, child, depth + 1, has_items);
  if (fits || !is_item || depth > 3 * NESTING_LIMIT)
    return fits;
  report_depth(parser, node->span);
  *node = (Node){NODE_ERROR, .span = node->span, .next = node->next,
                 .name = node->name && node->name->kind == NODE_NAME ? node->name : nullptr};
  return true;
}

// The most tokens that a path down the tree can owe its nodes to: those of one item at each level
// of brackets. Counting them costs a tenth of a walk over the tree.
static uint32_t longest_path(const Parser *parser) {
  struct {
    uint32_t own, inner, longest; // the current item's tokens, and its longest path in brackets
  } levels[NESTING_LIMIT + 1] = {}, *level = levels;
  for (uint32_t i = 1; i < parser->token_count; i++) {
    TokenKind kind = parser->tokens[i].kind;
    level->own++;
    if (token_opens(kind)) {
      *++level = (typeof(*level)){};
    } else if (kind <= TOKEN_END || token_closes(kind)) {
      *level = (typeof(*level)){.longest = MAX(level->longest, level->own + level->inner)};
      if (token_closes(kind)) {
        g_assert(level > levels);
        level--;
        level->inner = MAX(level->inner, level[1].longest);
      }
    }
  }
  return level->longest;
}

// No token gives rise to more than two nodes on a path.
void recover_deep_trees(Parser *parser, Node *root) {
  if (2 * longest_path(parser) >= TREE_DEPTH_LIMIT)
    limit_depth(parser, root, 1, true);
}
