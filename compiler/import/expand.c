// Copies a command's definition with arguments in place of its parameters. Conditions on what is
// written out are decided here, so that `Wait For Elements State … hidden` becomes one `expect`.
#include "compiler/import/commands.h"

typedef struct Binding {
  const char *name;
  const Node *value;
  bool given;
  const struct Binding *outer;
} Binding;

static Node *expand(Arena *arena, const Node *node, const Binding *bindings);

static const Binding *binding_of(const Node *node, const Binding *binding) {
  while (binding && !(node->kind == NODE_NAME && g_str_equal(binding->name, node->text)))
    binding = binding->outer;
  return binding;
}

static bool is_literal(const Node *node) {
  return node->kind >= NODE_BOOL && node->kind <= NODE_STRING;
}

static bool is_literal_list(const Node *node) {
  for_nodes (item, node->items)
    if (!is_literal(item))
      return false;
  return node->kind == NODE_LIST;
}

static Node *truth(Arena *arena, bool value) {
  return term_bool(arena, value).node;
}

static Node *fold_binary(Arena *arena, Node *node) {
  Node *left = node->subject, *right = node->value;
  if ((node->op == OPERATOR_AND || node->op == OPERATOR_OR) && left->kind == NODE_BOOL)
    return (left->integer != 0) == (node->op == OPERATOR_OR) ? left : right;
  if ((node->op == OPERATOR_AND || node->op == OPERATOR_OR) && right->kind == NODE_BOOL)
    return (right->integer != 0) == (node->op == OPERATOR_OR) ? right : left;
  if (node->op == OPERATOR_MATCHES && right->kind == NODE_STRING) {
    g_autoptr(GRegex) pattern = g_regex_new(right->text, 0, 0, nullptr);
    if (!pattern) // it fails the step, and not the whole script
      node->value = make_call(arena, "string", right);
    else if (left->kind == NODE_STRING)
      return truth(arena, g_regex_match(pattern, left->text, 0, nullptr));
  }
  if (!is_literal(left))
    return node;
  if ((node->op == OPERATOR_EQUAL || node->op == OPERATOR_NOT_EQUAL) && right->kind == left->kind)
    return truth(arena, node_equal(left, right) == (node->op == OPERATOR_EQUAL));
  if (node->op == OPERATOR_MULTIPLY && left->kind == NODE_INT && right->kind == NODE_DURATION &&
      left->integer < INT32_MAX)
    return MAKE(arena, DURATION, .integer = left->integer * right->integer);
  if (node->op != OPERATOR_IN || !is_literal_list(right))
    return node;
  for_nodes (item, right->items)
    if (node_equal(left, item))
      return truth(arena, true);
  return truth(arena, false);
}

static Node *fold_call(Arena *arena, Node *node) {
  const char *name = called_name(node);
  const Node *argument = node->items;
  if (g_str_equal(name, "lower") && argument->kind == NODE_STRING)
    return make_string(arena, arena_adopt(arena, g_utf8_strdown(argument->text, -1), g_free));
  if (g_str_equal(name, "len") && argument->kind == NODE_LIST)
    return make_int(arena, node_count(argument->items));
  if (!g_str_equal(name, "int") && !g_str_equal(name, "real"))
    return node;
  Term number = argument->kind == NODE_STRING ? term_number(arena, argument->text) : (Term){};
  return number.node && number.sort == SORT_INT ? number.node : node;
}

static Node *fold_template(Arena *arena, const Node *node) {
  Pieces pieces = {arena};
  for_nodes (part, node->items)
    pieces_add(&pieces,
               (Term){node_copy(arena, part->kind == NODE_STRING ? part : part->value), SORT_TEXT});
  return pieces_join(&pieces).node;
}

static bool is_first_match(const Node *widget) {
  return g_str_equal(called_name(widget), "nth") && widget->items->kind == NODE_INT &&
         !widget->items->integer;
}

static Node *fold(Arena *arena, Node *node) {
  switch (node->kind) {
  case NODE_BINARY:
    return fold_binary(arena, node);
  case NODE_CALL:
    return fold_call(arena, node);
  case NODE_TEMPLATE:
    return fold_template(arena, node);
  case NODE_UNARY:
    return node->value->kind == NODE_BOOL ? truth(arena, !node->value->integer) : node;
  case NODE_CONDITIONAL:
    return node->subject->kind != NODE_BOOL ? node
           : node->subject->integer         ? node->value
                                            : node->other;
  case NODE_INDEX: {
    Node *first = node->subject->kind == NODE_LIST ? node->subject->items : nullptr;
    return first && node->value->kind == NODE_INT && !node->value->integer ? node_copy(arena, first)
                                                                           : node;
  }
  case NODE_FIELD: // these read all the matches, and a locator stands for the first
    if ((g_str_equal(node->name->text, "count") || g_str_equal(node->name->text, "texts")) &&
        is_first_match(node->subject))
      node->subject = node->subject->subject->subject;
    return node;
  default:
    return node;
  }
}

static bool is_absent_timeout(const Node *node, const Binding *bindings) {
  if (node->kind != NODE_ENTRY || !g_str_equal(node->name->text, "timeout"))
    return false;
  const Binding *binding =
      binding_of(node->value->kind == NODE_BINARY ? node->value->subject : node->value, bindings);
  return binding && !binding->given;
}

static Node *expand(Arena *arena, const Node *node, const Binding *bindings) {
  const Binding *binding = binding_of(node, bindings);
  if (binding)
    return node_copy(arena, binding->value);
  Node *copy = node_build(arena, (Node){node->kind, node->op, node->flags & FLAG_RAW,
                                        .text = node->text, .integer = node->integer});
  for (size_t slot = 0; slot < G_N_ELEMENTS(node->slots); slot++) {
    bool is_name = &node->slots[slot] == &node->name ||
                   (node->kind == NODE_CALL && &node->slots[slot] == &node->subject &&
                    node->subject->kind == NODE_NAME);
    NodeList list = {};
    for_nodes (child, node->slots[slot])
      if (!is_absent_timeout(child, bindings))
        node_append(&list, expand(arena, child, is_name ? nullptr : bindings));
    copy->slots[slot] = list.first;
  }
  return fold(arena, copy);
}

static bool expand_statements(Arena *arena, const Node *first, const Binding *bindings,
                              NodeList *out);

// An `else if` is a list of one statement.
static const Node *otherwise_of(const Node *choice) {
  return choice->other && choice->other->kind == NODE_BLOCK ? choice->other->items : choice->other;
}

static bool expand_if(Arena *arena, const Node *node, const Binding *bindings, NodeList *out) {
  Node *condition = expand(arena, node->subject, bindings);
  if (condition->kind == NODE_BOOL)
    return expand_statements(arena, condition->integer ? node->body->items : otherwise_of(node),
                             bindings, out);
  NodeList then = {}, otherwise = {};
  expand_statements(arena, node->body->items, bindings, &then);
  expand_statements(arena, otherwise_of(node), bindings, &otherwise);
  Node *choice = make_if(arena, condition, then.first), *other = otherwise.first;
  choice->other =
      !other || (other->kind == NODE_IF && !other->next) ? other : make_block(arena, other);
  node_append(out, choice);
  return true;
}

// Only a list that is written out is gone through, so that no name of a table gets into a script.
static bool expand_for(Arena *arena, const Node *node, const Binding *bindings, NodeList *out) {
  Node *list = expand(arena, node->other->value, bindings);
  bool whole = list->kind == NODE_LIST;
  for (const Node *item = list->items; item && whole; item = item->next)
    whole = expand_statements(arena, node->body->items,
                              &(Binding){node->other->name->text, item, true, bindings}, out);
  return whole;
}

// False if one of them is `untranslated`.
static bool expand_statements(Arena *arena, const Node *first, const Binding *bindings,
                              NodeList *out) {
  bool whole = true;
  for_nodes (node, first) {
    if (node->kind == NODE_IF) {
      whole &= expand_if(arena, node, bindings, out);
    } else if (node->kind == NODE_FOR) {
      whole &= expand_for(arena, node, bindings, out);
    } else {
      whole &= node->kind != NODE_STEP || !g_str_equal(node->name->text, "untranslated");
      node_append(out, expand(arena, node, bindings));
    }
  }
  return whole;
}

static Node *bind_and_expand(Arena *arena, const Node *definition, const Node *parameter,
                             Node *const *values, const Binding *bindings) {
  if (parameter) {
    Binding binding = {parameter->name->text, *values ?: expand(arena, parameter->value, nullptr),
                       *values != nullptr, bindings};
    return bind_and_expand(arena, definition, parameter->next, values + 1, &binding);
  }
  if (!definition->body)
    return expand(arena, definition->value, bindings);
  NodeList steps = {};
  if (!expand_statements(arena, definition->body->items, bindings, &steps))
    return nullptr;
  return steps.first ?: make_step(arena, "pass", nullptr);
}

Node *definition_expand(Arena *arena, const Node *definition, Node *const *values) {
  return bind_and_expand(arena, definition, definition->items, values, nullptr);
}
