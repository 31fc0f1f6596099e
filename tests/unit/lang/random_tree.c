#include "tests/unit/lang/random_tree.h"

#include "lang/token.h"

typedef struct {
  Arena *arena;
  GRand *random;
  int depth, comment_count;
  bool in_template; // where no comment can stand
} Maker;

typedef Node *Make(Maker *maker);

#define NEW(kind, ...) node_build(maker->arena, (Node){kind, __VA_ARGS__})
#define ONE_OF(Type, ...)                                                                          \
  ((Type[]){__VA_ARGS__})[pick(maker, sizeof((Type[]){__VA_ARGS__}) / sizeof(Type))]

static Make expression, statement, member, type;

static int pick(Maker *maker, int count) {
  return g_rand_int_range(maker->random, 0, count);
}

static Node *maybe(Maker *maker, Make *make) {
  return pick(maker, 2) ? make(maker) : nullptr;
}

static const char *text(Maker *maker) {
  const char *made = "";
  for (int count = pick(maker, 4); count--;)
    made = arena_printf(maker->arena, "%s%s", made,
                        ONE_OF(const char *, "a", "Log in", "\"", "'", "`", "\\", "$", "{", "}",
                               "${", "#", "\n", "\r", "\t", "\x01", "é", "☕", "漢字", "\u202E",
                               "\u00A0", "-", ".", "7", "a_rather_long_piece_of_text"));
  return made;
}

static Node *name(Maker *maker) {
  int choice = pick(maker, 4);
  const char *word = token_spelling(TOKEN_AFTER + pick(maker, TOKEN_MOD - TOKEN_AFTER + 1));
  return node_name(maker->arena, choice == 0 ? text(maker) : choice == 1 ? word : "item");
}

static Node *string(Maker *maker) {
  return NEW(NODE_STRING, .text = text(maker), .flags = pick(maker, 3) ? 0 : FLAG_RAW);
}

static Node *tag(Maker *maker) {
  return NEW(NODE_TAG, .text = pick(maker, 2) ? "REQ-1.2" : text(maker));
}

static Node *path(Maker *maker) {
  return pick(maker, 3) ? name(maker)
                        : NEW(NODE_FIELD, .subject = path(maker), .name = name(maker));
}

static Node *some(Maker *maker, int least, Make *make) {
  NodeList list = {};
  maker->depth++;
  for (int count = least + (maker->depth < 6 ? pick(maker, 4) : 0); count--;)
    node_append(&list, make(maker));
  maker->depth--;
  return list.first;
}

static void maybe_comment(Maker *maker, Node *node, CommentPlace place) {
  if (maker->in_template || pick(maker, 12))
    return;
  Comment *comment = node_comment(maker->arena, node, place, "remark");
  comment->blank_after = !pick(maker, 3);
  maker->comment_count++;
}

// Fills a node that has brackets.
static Node *filled(Maker *maker, Node *node, Make *make) {
  node->items = some(maker, 0, make);
  maybe_comment(maker, node, COMMENT_OPENING);
  maybe_comment(maker, node, COMMENT_CLOSING);
  for_nodes (item, node->items) {
    maybe_comment(maker, item, COMMENT_ABOVE);
    maybe_comment(maker, item, COMMENT_BESIDE);
    item->flags |= pick(maker, 10) ? 0 : FLAG_BLANK_BEFORE;
  }
  return node;
}

static Node *named(Maker *maker) {
  return NEW(NODE_ENTRY, .name = name(maker), .value = expression(maker));
}

static Node *argument(Maker *maker) {
  return pick(maker, 4) ? expression(maker) : named(maker);
}

static Node *entry(Maker *maker) {
  return NEW(NODE_ENTRY, .name = ONE_OF(Make *, name, name, tag, expression)(maker),
             .value = expression(maker));
}

static Node *map(Maker *maker) {
  return filled(maker, NEW(NODE_MAP), entry);
}

static Node *each(Maker *maker) {
  return NEW(NODE_EACH, .name = name(maker), .value = expression(maker));
}

static Node *when(Maker *maker) {
  return NEW(NODE_WHEN, .subject = path(maker), .value = expression(maker));
}

static Node *element(Maker *maker) {
  return ONE_OF(Make *, expression, expression, tag, when)(maker);
}

static Node *template(Maker *maker) {
  bool outer = maker->in_template;
  maker->in_template = true;
  NodeList parts = {};
  for (int count = 1 + pick(maker, 2); count--;) {
    node_append(&parts, NEW(NODE_INTERPOLATION, .value = expression(maker)));
    Node *part = string(maker);
    if (*part->text)
      node_append(&parts, part);
  }
  maker->in_template = outer;
  Node *lead = NEW(NODE_STRING, .text = ONE_OF(const char *, "$", "\\", "a"), .next = parts.first);
  return NEW(NODE_TEMPLATE, .items = pick(maker, 2) ? lead : parts.first);
}

static Node *literal(Maker *maker) {
  int64_t integer = g_rand_int(maker->random) >> pick(maker, 32);
  double real = g_rand_double(maker->random) * ONE_OF(double, 0, 1, 1e-9, 1e30);
  switch (pick(maker, 4)) {
  case 0:
    return NEW(NODE_REAL, .real = real);
  case 1:
    return NEW(NODE_BOOL, .integer = integer % 2);
  default:
    return NEW(pick(maker, 2) ? NODE_INT : NODE_DURATION, .integer = integer);
  }
}

static Node *compound(Maker *maker) {
  Operator op = OPERATOR_OR + pick(maker, OPERATOR_NEGATE);
  switch (pick(maker, 12)) {
  case 0:
    return filled(maker, NEW(NODE_LIST), element);
  case 1:
    return pick(maker, 2) ? map(maker) : template(maker);
  case 2:
    return NEW(NODE_COMPREHENSION, .value = expression(maker), .other = some(maker, 1, each),
               .subject = maybe(maker, expression));
  case 3:
    return NEW(NODE_CONDITIONAL, .subject = expression(maker), .value = expression(maker),
               .other = expression(maker));
  case 4:
    return NEW(NODE_INDEX, .subject = expression(maker), .value = expression(maker));
  case 5:
  case 6: {
    Node *field = NEW(NODE_FIELD, .subject = expression(maker), .name = name(maker));
    return op % 2 ? field : filled(maker, NEW(NODE_CALL, .subject = field), argument);
  }
  case 7:
    return filled(maker, NEW(NODE_CALL, .subject = name(maker)), argument);
  default:
    if (op == OPERATOR_NOT || op == OPERATOR_NEGATE)
      return NEW(NODE_UNARY, .op = op, .value = expression(maker));
    return NEW(NODE_BINARY, .subject = expression(maker), .op = op, .value = expression(maker));
  }
}

static Node *expression(Maker *maker) {
  bool deeper = pick(maker, 8) >= ++maker->depth;
  Node *node = deeper ? compound(maker) : ONE_OF(Make *, name, string, literal)(maker);
  node->flags |= pick(maker, 15) ? 0 : FLAG_PARENTHESIZED;
  maker->depth--;
  return node;
}

static Node *type(Maker *maker) {
  switch (pick(maker, 6)) {
  case 0:
    return NEW(NODE_LIST_TYPE, .type = type(maker));
  case 1:
    return NEW(NODE_GENERIC_TYPE, .name = name(maker), .items = some(maker, 1, type));
  case 2:
    return NEW(NODE_BINARY, .subject = expression(maker), .op = OPERATOR_RANGE,
               .value = expression(maker));
  default:
    return name(maker);
  }
}

static Node *block(Maker *maker) {
  return filled(maker, NEW(NODE_BLOCK), statement);
}

static Node *place(Maker *maker) {
  return pick(maker, 3) ? path(maker)
                        : NEW(NODE_INDEX, .subject = place(maker), .value = expression(maker));
}

static Node *variable(Maker *maker, NodeKind kind) {
  return NEW(kind, .name = name(maker), .type = maybe(maker, type), .value = expression(maker));
}

static Node *expect(Maker *maker) {
  return NEW(NODE_EXPECT, .value = expression(maker), .items = some(maker, 0, named));
}

static Node *branch(Maker *maker) {
  return NEW(NODE_IF, .subject = expression(maker), .body = block(maker),
             .other = maybe(maker, ONE_OF(Make *, block, branch)));
}

static Node *statement(Maker *maker) {
  switch (pick(maker, 9)) {
  case 0:
    return variable(maker, NODE_LET);
  case 1:
    return NEW(NODE_ASSIGN, .subject = place(maker), .value = expression(maker),
               .op = ONE_OF(Operator, OPERATOR_NONE, OPERATOR_ADD, OPERATOR_SUBTRACT));
  case 2:
    return expect(maker);
  case 3:
    return branch(maker);
  case 4:
    return NEW(NODE_FOR, .other = each(maker), .body = block(maker));
  case 5:
    return NEW(NODE_RETURN, .value = maybe(maker, expression));
  case 6:
    return NEW(NODE_WITH, .name = name(maker), .body = block(maker));
  default:
    return NEW(NODE_STEP, .name = name(maker), .items = some(maker, 0, argument),
               .other = maybe(maker, path));
  }
}

static Node *parameter(Maker *maker) {
  return NEW(NODE_PARAMETER, .name = name(maker), .type = type(maker),
             .value = maybe(maker, expression));
}

static Node *input(Maker *maker) {
  return pick(maker, 2) ? each(maker) : parameter(maker);
}

static Node *members(Maker *maker) {
  return filled(maker, NEW(NODE_BLOCK), member);
}

static Node *member(Maker *maker) {
  switch (pick(maker, 10)) {
  case 0:
    return variable(maker, ONE_OF(NodeKind, NODE_VAR, NODE_MEMO));
  case 1:
    return NEW(ONE_OF(NodeKind, NODE_INVARIANT, NODE_BOUND), .value = expression(maker));
  case 2:
    return NEW(NODE_STATE, .name = name(maker), .body = maybe(maker, members),
               .flags = pick(maker, 8));
  case 3:
    return pick(maker, 2) ? expect(maker) : NEW(NODE_ENTER, .body = block(maker));
  case 4:
    return NEW(NODE_RENAME, .subject = path(maker), .name = name(maker));
  case 5:
    return NEW(NODE_JOIN, .subject = path(maker), .value = path(maker));
  case 6:
    return NEW(NODE_REMOVE, .subject = path(maker));
  default:
    return filled(maker,
                  NEW(NODE_ON, .name = name(maker), .subject = maybe(maker, expression),
                      .tags = some(maker, 0, tag), .other = some(maker, 0, path),
                      .body = maybe(maker, block), .flags = pick(maker, 2) * FLAG_OVERRIDE),
                  input);
  }
}

static Node *criterion(Maker *maker) {
  Node *subject = expression(maker);
  return pick(maker, 2) ? subject : NEW(NODE_BY, .subject = subject, .value = expression(maker));
}

static Node *suite_entry(Maker *maker) {
  switch (pick(maker, 5)) {
  case 0:
    return NEW(NODE_COVER, .items = some(maker, 1, criterion));
  case 1:
    return NEW(NODE_REACH, .items = some(maker, 1, ONE_OF(Make *, path, when)));
  case 2:
    return NEW(ONE_OF(NodeKind, NODE_MAXIMIZE, NODE_MINIMIZE), .value = expression(maker));
  default:
    return named(maker);
  }
}

static Node *routine(Maker *maker, NodeKind kind) {
  Node *node =
      NEW(kind, .name = name(maker), .other = maybe(maker, name), .type = maybe(maker, type));
  if (pick(maker, 2))
    node->body = block(maker);
  else if (pick(maker, 2))
    node->value = expression(maker);
  else
    node->subject = ONE_OF(Make *, name, string)(maker);
  return filled(maker, node, parameter);
}

static Node *declaration(Maker *maker) {
  NodeKind kind = NODE_USE + pick(maker, NODE_MUTATION - NODE_USE + 1);
  switch (kind) {
  case NODE_USE:
    return NEW(kind, .value = ONE_OF(Make *, name, string)(maker));
  case NODE_APP:
    return NEW(kind, .name = name(maker), .type = maybe(maker, name), .body = map(maker));
  case NODE_LET:
    return variable(maker, kind);
  case NODE_ENUM:
  case NODE_RECORD:
  case NODE_SETTINGS:
    return filled(maker, NEW(kind, .name = name(maker)), kind == NODE_ENUM ? name : parameter);
  case NODE_KEYWORD ... NODE_ORACLE:
    return routine(maker, kind);
  case NODE_BEFORE:
  case NODE_AFTER:
    return NEW(kind, .name = node_name(maker->arena, pick(maker, 2) ? "test" : "suite"),
               .body = block(maker));
  case NODE_WHENEVER:
    return NEW(kind, .subject = expression(maker), .body = block(maker));
  case NODE_MODEL:
    return NEW(kind, .name = name(maker), .body = members(maker));
  case NODE_EXTEND_MODEL:
  case NODE_EXTEND_STATE:
    return NEW(kind, .subject = path(maker), .body = members(maker));
  case NODE_TEST:
    return NEW(kind, .name = ONE_OF(Make *, string, template)(maker), .tags = some(maker, 0, tag),
               .subject = maybe(maker, name), .other = maybe(maker, each), .body = block(maker));
  case NODE_WEIGHTS:
    return NEW(kind, .name = maybe(maker, name), .subject = name(maker), .body = map(maker));
  case NODE_SUBMODEL:
  case NODE_SUITE:
    return NEW(kind, .name = name(maker), .subject = name(maker),
               .body =
                   kind == NODE_SUITE ? filled(maker, NEW(NODE_BLOCK), suite_entry) : map(maker));
  default:
    return NEW(kind, .name = name(maker), .body = map(maker));
  }
}

Node *random_file(Arena *arena, GRand *random, int *comment_count) {
  Maker maker = {arena, random};
  Node *file = filled(&maker, node_new(arena, NODE_FILE, (Span){}), declaration);
  maybe_comment(&maker, file, COMMENT_ABOVE);
  *comment_count = maker.comment_count;
  return file;
}
