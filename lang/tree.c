#include "lang/tree.h"

#include <string.h>

Node *node_new(Arena *arena, NodeKind kind, Span span) {
  return node_build(arena, (Node){kind, .span = span});
}

Node *node_build(Arena *arena, Node shape) {
  return arena_copy(arena, &shape, sizeof shape);
}

Node *node_name(Arena *arena, const char *name) {
  return node_build(arena, (Node){NODE_NAME, .text = arena_text(arena, name, strlen(name))});
}

Node *node_string(Arena *arena, const char *text) {
  return node_build(arena, (Node){NODE_STRING, .text = arena_text(arena, text, strlen(text))});
}

void node_append(NodeList *list, Node *node) {
  *(list->last ? &list->last->next : &list->first) = node;
  list->last = node;
}

size_t node_count(const Node *list) {
  size_t count = 0;
  for_nodes (node, list)
    count++;
  return count;
}

const Node *node_entry(const Node *node, const char *name) {
  if (!node)
    return nullptr;
  for_nodes (item, node->items)
    if (item->kind == NODE_ENTRY && item->name->kind == NODE_NAME &&
        g_str_equal(item->name->text, name))
      return item;
  return nullptr;
}

static const char *copy_text(Arena *arena, const char *text) {
  return text ? arena_text(arena, text, strlen(text)) : nullptr;
}

Node *node_copy(Arena *arena, const Node *node) {
  if (!node)
    return nullptr;
  Node *copy =
      node_build(arena, (Node){node->kind, node->op, node->flags, .span = node->span,
                               .text = copy_text(arena, node->text), .integer = node->integer});
  for (size_t slot = 0; slot < G_N_ELEMENTS(node->slots); slot++) {
    NodeList list = {};
    for_nodes (child, node->slots[slot])
      node_append(&list, node_copy(arena, child));
    copy->slots[slot] = list.first;
  }
  for (CommentPlace place = 0; place < COMMENT_PLACES; place++)
    for (const Comment *comment = node_comments(node, place); comment; comment = comment->next) {
      Comment line = {copy_text(arena, comment->text), comment->blank_before, comment->blank_after};
      node_attach(arena, copy, place, arena_copy(arena, &line, sizeof line));
    }
  return copy;
}

bool node_equal(const Node *a, const Node *b) {
  constexpr uint16_t LAYOUT = FLAG_RAW | FLAG_PARENTHESIZED | FLAG_BLANK_BEFORE | FLAG_SPREAD;
  if (!a || !b)
    return a == b;
  if (a->kind != b->kind || a->op != b->op || ((a->flags ^ b->flags) & ~LAYOUT) ||
      a->integer != b->integer || g_strcmp0(a->text, b->text) != 0)
    return false;
  for (size_t slot = 0; slot < G_N_ELEMENTS(a->slots); slot++)
    for (const Node *x = a->slots[slot], *y = b->slots[slot]; x || y; x = x->next, y = y->next)
      if (!x || !y || !node_equal(x, y))
        return false;
  return true;
}

void node_attach(Arena *arena, Node *node, CommentPlace place, Comment *comment) {
  if (!node->comments)
    node->comments = arena_new(arena, Comments, 1);
  Comment **last = &node->comments->last[place];
  *(*last ? &(*last)->next : &node->comments->first[place]) = comment;
  *last = comment;
}

Comment *node_comment(Arena *arena, Node *node, CommentPlace place, const char *text) {
  Comment *comment;
  do {
    int length = strcspn(text, "\r\n");
    comment = arena_new(arena, Comment, 1);
    comment->text = length ? arena_printf(arena, " %.*s", length, text) : "";
    node_attach(arena, node, place, comment);
    text += length;
    text += *text == '\r';
    text += *text == '\n';
  } while (*text);
  return comment;
}

const Comment *node_comments(const Node *node, CommentPlace place) {
  return node->comments ? node->comments->first[place] : nullptr;
}

const char *node_documentation(Arena *arena, const Node *node) {
  g_autoptr(GString) lines = g_string_new(nullptr);
  for (const Comment *line = node_comments(node, COMMENT_ABOVE); line; line = line->next) {
    g_string_append_printf(lines, "%s\n", line->text + (line->text[0] == ' '));
    if (line->blank_after)
      g_string_truncate(lines, 0);
  }
  return lines->len ? arena_text(arena, lines->str, lines->len - 1) : nullptr;
}

const char *operator_spelling(Operator op) {
  static const char *const SPELLINGS[] = {
      [OPERATOR_NONE] = "",           [OPERATOR_OR] = "or",
      [OPERATOR_AND] = "and",         [OPERATOR_NOT] = "not",
      [OPERATOR_EQUAL] = "==",        [OPERATOR_NOT_EQUAL] = "!=",
      [OPERATOR_LESS] = "<",          [OPERATOR_LESS_EQUAL] = "<=",
      [OPERATOR_GREATER] = ">",       [OPERATOR_GREATER_EQUAL] = ">=",
      [OPERATOR_IN] = "in",           [OPERATOR_CONTAINS] = "contains",
      [OPERATOR_MATCHES] = "matches", [OPERATOR_RANGE] = "..",
      [OPERATOR_ADD] = "+",           [OPERATOR_SUBTRACT] = "-",
      [OPERATOR_MULTIPLY] = "*",      [OPERATOR_DIVIDE] = "/",
      [OPERATOR_MOD] = "mod",         [OPERATOR_NEGATE] = "-",
  };
  return SPELLINGS[op];
}
