// What the actions of grammar.y are made of. The macros work only inside an action.
#pragma once

#include "lang/parser.h"

// The text that the rule being reduced has matched. Its first symbol must not be empty.
#define MATCHED                                                                                    \
  ((Span){                                                                                         \
      parser->source,                                                                              \
      parser->tokens[parser->first_tokens[yymsp - yypParser->yystack + 1 +                         \
                                          yyRuleInfoNRhs[yyruleno]]]                               \
          .start,                                                                                  \
      parser->last_end})

#define NEW(kind, ...) node_build(parser->arena, (Node){NODE_##kind, .span = MATCHED, __VA_ARGS__})
#define BINARY(left, name, right)                                                                  \
  NEW(BINARY, .subject = left, .op = OPERATOR_##name, .value = right)
#define LITERAL(token) literal_node(parser, token)

// A node for what stands between two brackets, with the comments there.
#define ENCLOSED(kind, list) comments_claim(parser, MATCHED.start, NEW(kind, .items = (list).first))

static inline NodeList append(NodeList list, Node *node) {
  node_append(&list, node);
  return list;
}

static inline NodeList only(Node *node) {
  return (NodeList){node, node};
}

static inline Node *concatenate(NodeList first, NodeList second) {
  return append(first, second.first).first;
}

static inline Node *flagged(Node *node, uint16_t flags) {
  node->flags |= flags;
  return node;
}

// Moves what an ENCLOSED node holds, if there is one, to the node that has those brackets.
static inline Node *holding(Node *node, const Node *enclosed) {
  if (enclosed) {
    node->items = enclosed->items;
    node->comments = enclosed->comments;
    node->flags |= enclosed->flags;
  }
  return node;
}

// Gives a node that was begun by an inner rule its kind and its whole span.
static inline Node *completed(Node *node, NodeKind kind, Span span) {
  node->kind = kind;
  node->span = span;
  return node;
}

// Adds the literal part of a template, unless it is empty.
static inline NodeList append_text(NodeList parts, Node *text) {
  return *text->text ? append(parts, text) : parts;
}

// The start of a template, up to a `${`.
typedef struct {
  NodeList parts;
  const Token *last; // its text is not yet among the parts
} OpenTemplate;

// Adds `${value}`, which runs from the end of one token to the start of the next.
static inline OpenTemplate interpolate(Parser *parser, OpenTemplate open, Node *value,
                                       const Token *next) {
  Node *part = node_new(parser->arena, NODE_INTERPOLATION,
                        (Span){parser->source, open.last->end - 2, next->start + 1});
  part->value = value;
  return (OpenTemplate){append(append_text(open.parts, literal_node(parser, open.last)), part),
                        next};
}

static inline Node *close_template(Parser *parser, OpenTemplate open, Node *value,
                                   const Token *tail) {
  return append_text(interpolate(parser, open, value, tail).parts, literal_node(parser, tail))
      .first;
}

static inline Node *checked_path(Parser *parser, Node *node) {
  const Node *part = node;
  while (part->kind == NODE_FIELD)
    part = part->subject;
  if (part->kind == NODE_NAME)
    return node;
  parser_error(parser, node->span, "expected the name of a state before `when`");
  return node_new(parser->arena, NODE_ERROR, node->span);
}
