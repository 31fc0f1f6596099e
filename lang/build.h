// What the actions of grammar.y are made of. The macros work only inside an action.
#pragma once

#include "lang/parser.h"

// The text that the rule being reduced has matched. Its first symbol must not be empty.
#define MATCHED                                                                                    \
  ((Span){parser->source,                                                                          \
          parser->tokens[parser->first_tokens[yymsp - yypParser->yystack + 1 +                     \
                                              yyRuleInfoNRhs[yyruleno]]]                           \
              .start,                                                                              \
          parser->last_end})

#define NEW(kind, ...) node_build(parser->arena, (Node){NODE_##kind, .span = MATCHED, __VA_ARGS__})
#define BINARY(left, name, right) NEW(BINARY, .subject = left, .op = OPERATOR_##name, .value = right)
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

// `${value}`, from the `${` that ends one token to the `}` that starts the next.
static inline NodeList interpolate(Parser *parser, NodeList parts, const Token *before, Node *value,
                                   const Token *after) {
  Span span = {parser->source, before->end - 2, after->start + 1};
  return append(append_text(parts, literal_node(parser, before)),
                node_build(parser->arena, (Node){NODE_INTERPOLATION, .span = span, .value = value}));
}

// The start of a template, up to a `${`.
typedef struct {
  NodeList parts;
  const Token *last;
} OpenTemplate;

static inline Node *checked_path(Parser *parser, Node *node) {
  const Node *part = node;
  while (part->kind == NODE_FIELD)
    part = part->subject;
  if (part->kind == NODE_NAME)
    return node;
  parser_error(parser, node->span, "expected the name of a state before `when`");
  return node_new(parser->arena, NODE_ERROR, node->span);
}
