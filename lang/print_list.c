// Lists of declarations, members, statements, entries and values, with their comments and blank
// lines. A list stays on one line if it fits there, unless its author began it on a new line.
#include "lang/printer.h"

#include <string.h>

static const struct {
  const char *open, *close, *padding, *separator;
  bool commas; // when it is broken too
} STYLES[] = {
    [LIST_ROUND] = {"(", ")", "", ", ", true}, [LIST_SQUARE] = {"[", "]", "", ", ", true},
    [LIST_BRACES] = {"{", "}", " ", ", "},     [LIST_BLOCK] = {"{", "}", " ", "; "},
    [LIST_SUITE] = {"{", "}", " ", "; "},
};

// More short values than this share their lines, rather than take one each.
static constexpr size_t PACKED_COUNT = 8;

static char *comment_text(const Comment *comment) {
  return g_strchomp(g_utf8_make_valid(comment->text, -1));
}

static void print_comment_line(Layout *out, const Comment *comment) {
  if (layout_is_unbroken(out))
    return;
  g_autofree char *text = comment_text(comment);
  layout_force(out);
  print_text(out, "#");
  print_text(out, text);
}

// Each line is followed by a break.
static void print_above(Layout *out, const Node *node) {
  for (const Comment *line = node_comments(node, COMMENT_ABOVE); line; line = line->next) {
    print_comment_line(out, line);
    layout_break(out, "");
    if (line->blank_after || (line->next && line->next->blank_before))
      layout_blank_line(out);
  }
}

// Each line follows a break.
static void print_below(Layout *out, const Comment *line, bool follows) {
  for (bool blank = false; line; blank = line->blank_after, follows = true, line = line->next) {
    layout_break(out, "");
    if (follows && (blank || line->blank_before))
      layout_blank_line(out);
    print_comment_line(out, line);
  }
}

static void print_beside(Layout *out, const Node *node, CommentPlace place) {
  const Comment *first = node_comments(node, place);
  if (!first)
    return;
  g_autofree char *text = comment_text(first);
  layout_comment(out, text);
  print_below(out, first->next, false);
}

static bool stands_apart(const Node *node) {
  switch (node->kind) {
  case NODE_STATE:
    return node->body && has_contents(node->body);
  case NODE_WEIGHTS:
    return true;
  default:
    return node->kind <= NODE_MUTATION && node->body;
  }
}

// Between generated items, blank lines go where an author would put them.
static bool has_blank_before(const Node *item, const Node *before, bool in_file) {
  const Comment *above = node_comments(item, COMMENT_ABOVE);
  if ((item->flags & FLAG_BLANK_BEFORE) || (above && above->blank_before))
    return true;
  return (is_generated(item) || is_generated(before)) &&
         (stands_apart(item) || stands_apart(before) || (in_file && item->kind != before->kind));
}

static bool is_packed(const Node *list) {
  size_t count = 0;
  for_nodes (item, list->items) {
    bool is_short = item->kind >= NODE_NAME && item->kind <= NODE_STRING &&
                    (!item->text || strlen(item->text) <= 12);
    if (!is_short || item->comments || (count++ && (item->flags & FLAG_BLANK_BEFORE)))
      return false;
  }
  return count > PACKED_COUNT;
}

static void print_item(Layout *out, const Node *item, ListStyle style) {
  TokenKind word = style == LIST_SUITE && item->kind == NODE_ENTRY && item->name->text
                       ? token_of_word(item->name->text)
                       : TOKEN_NAME;
  if (word == TOKEN_COVER || word == TOKEN_REACH || word == TOKEN_MAXIMIZE ||
      word == TOKEN_MINIMIZE) {
    print_quoted_name(out, item->name);
    print_text(out, ": ");
    print_any(out, item->value);
  } else {
    print_any(out, item);
  }
}

static void print_items(Layout *out, const Node *node, ListStyle style) {
  bool commas = STYLES[style].commas, packed = style == LIST_SQUARE && is_packed(node);
  for (const Node *item = node->items, *before = nullptr; item; before = item, item = item->next) {
    if (before && packed)
      layout_wrap(out);
    else
      layout_break(out, !before ? STYLES[style].padding : commas ? " " : STYLES[style].separator);
    if (before && has_blank_before(item, before, node->kind == NODE_FILE))
      layout_blank_line(out);
    print_above(out, item);
    print_item(out, item, style);
    if (commas && item->next)
      print_text(out, ",");
    else if (commas)
      layout_trailing_comma(out);
    print_beside(out, item, COMMENT_BESIDE);
  }
  print_below(out, node_comments(node, COMMENT_CLOSING), node->items);
}

bool has_contents(const Node *node) {
  return node->items || node_comments(node, COMMENT_OPENING) ||
         node_comments(node, COMMENT_CLOSING);
}

void print_list_in_group(Layout *out, const Node *node, ListStyle style) {
  print_text(out, STYLES[style].open);
  if (has_contents(node)) {
    bool several = style >= LIST_BLOCK && node->items && node->items->next;
    if ((node->flags & FLAG_SPREAD) || (several && is_generated(node->items->next)))
      layout_force(out);
    print_beside(out, node, COMMENT_OPENING);
    print_items(out, node, style);
    layout_last_break(out, STYLES[style].padding);
  }
  print_text(out, STYLES[style].close);
}

void print_list(Layout *out, const Node *node, ListStyle style) {
  layout_open(out, style >= LIST_BLOCK ? GROUP_BODY : GROUP_BRACKETS);
  print_list_in_group(out, node, style);
  layout_close(out);
}

void print_file(Layout *out, const Node *file) {
  print_above(out, file);
  print_below(out, node_comments(file, COMMENT_OPENING), false);
  layout_break(out, "");
  layout_blank_line(out);
  print_items(out, file, LIST_BLOCK);
  print_below(out, node_comments(file, COMMENT_BESIDE), true);
}
