// Comments and blank lines, from the text to the nodes.
//
// A comment waits from when the parser passes it until the innermost list around it is complete.
// There it goes beside the item that ends on its line, or else above the next one. A comment in
// the middle of an item goes above that item.
#include "lang/parser.h"

#include <string.h>

// Either byte of a no-break space is one.
static bool is_space(const Source *source, uint32_t at) {
  const char *text = source->text + at;
  if (*text == '\xA0')
    return at && text[-1] == '\xC2';
  return *text == ' ' || *text == '\t' || *text == '\f' || (text[0] == '\xC2' && text[1] == '\xA0');
}

// Counts the line breaks in the white space that starts at `at` and runs in `direction`. An end of
// the file counts as one.
static int count_breaks(const Source *source, int64_t at, int direction) {
  int count = 0;
  for (; at >= source->line_starts[0] && at < source->length; at += direction) {
    char next = source->text[at];
    if (next == '\n' || next == '\r')
      count += next == '\n' || source->text[at + 1] != '\n';
    else if (!is_space(source, at))
      return count;
  }
  return 1;
}

static int breaks_before(Span span) {
  return count_breaks(span.source, (int64_t)span.start - 1, -1);
}

// The span of an item leaves out its own parentheses.
static bool has_blank_before(const Node *item) {
  Span span = item->span;
  while ((item->flags & FLAG_PARENTHESIZED) && span.start &&
         span.source->text[span.start - 1] == '(')
    span.start--;
  return breaks_before(span) > 1;
}

static Comment *attach(Parser *parser, Node *node, CommentPlace place, Span span) {
  Comment *comment = arena_new(parser->arena, Comment, 1);
  const char *text = span.source->text + span.start + 1;
  comment->text = g_strchomp(arena_text(parser->arena, text, span.end - span.start - 1));
  node_attach(parser->arena, node, place, comment);
  return comment;
}

static void attach_line(Parser *parser, Node *node, CommentPlace place, Span span) {
  Comment *comment = attach(parser, node, place, span);
  comment->blank_before = breaks_before(span) > 1;
  comment->blank_after = count_breaks(span.source, span.end, 1) > 1;
}

void comments_pass(Parser *parser, uint32_t offset) {
  Span *comments = (Span *)parser->comments->data;
  while (parser->next_comment < parser->comments->len &&
         comments[parser->next_comment].start < offset)
    comments[parser->waiting_count++] = comments[parser->next_comment++];
}

Node *comments_claim(Parser *parser, uint32_t offset, Node *list) {
  const Span *comments = (Span *)parser->comments->data;
  uint32_t end = parser->waiting_count;
  while (parser->waiting_count && comments[parser->waiting_count - 1].start >= offset)
    parser->waiting_count--;
  if (list->kind != NODE_FILE && list->items && count_breaks(parser->source, offset + 1, 1))
    list->flags |= FLAG_SPREAD;

  uint32_t i = parser->waiting_count;
  for (Node *before = nullptr, *item = list->items;; before = item, item = item->next) {
    uint32_t start = item ? item->span.start : UINT32_MAX;
    if (i < end && comments[i].start < start && !breaks_before(comments[i]))
      attach(parser, before ? before : list, before ? COMMENT_BESIDE : COMMENT_OPENING,
             comments[i++]);
    if (item && (i < end && comments[i].start < start ? breaks_before(comments[i]) > 1
                                                      : has_blank_before(item)))
      item->flags |= FLAG_BLANK_BEFORE;
    for (; i < end && comments[i].start < start; i++)
      attach_line(parser, item ? item : list, item ? COMMENT_ABOVE : COMMENT_CLOSING, comments[i]);
    if (!item)
      return list;
    for (; i < end && comments[i].start < item->span.end; i++)
      attach(parser, item, COMMENT_ABOVE, comments[i]);
  }
}
