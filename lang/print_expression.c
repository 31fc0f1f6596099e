// Expressions and types. Parentheses that were written stay, and those that are needed are added.
// A line breaks only where the lexer goes on: before `and`, `or`, `else` and `.`, after any other
// operator or a comma, and inside brackets.
#include "lang/number.h"
#include "lang/printer.h"

#include <math.h>

typedef enum {
  BINDS_CONDITIONAL,
  BINDS_OR,
  BINDS_AND,
  BINDS_NOT,
  BINDS_COMPARISON,
  BINDS_RANGE,
  BINDS_SUM,
  BINDS_PRODUCT,
  BINDS_SIGN,
  BINDS_LITERAL, // a number or a truth value, which nothing may touch
  BINDS_VALUE,
} Binding;

static Binding operator_binding(Operator op) {
  switch (op) {
  case OPERATOR_OR:
    return BINDS_OR;
  case OPERATOR_AND:
    return BINDS_AND;
  case OPERATOR_NOT:
    return BINDS_NOT;
  case OPERATOR_RANGE:
    return BINDS_RANGE;
  case OPERATOR_ADD:
  case OPERATOR_SUBTRACT:
    return BINDS_SUM;
  case OPERATOR_MULTIPLY:
  case OPERATOR_DIVIDE:
  case OPERATOR_MOD:
    return BINDS_PRODUCT;
  case OPERATOR_NEGATE:
    return BINDS_SIGN;
  default:
    return BINDS_COMPARISON;
  }
}

static Binding binding(const Node *node) {
  switch (node->kind) {
  case NODE_CONDITIONAL:
    return BINDS_CONDITIONAL;
  case NODE_UNARY:
  case NODE_BINARY:
    return operator_binding(node->op);
  case NODE_REAL:
    return signbit(node->real) ? BINDS_SIGN : BINDS_LITERAL;
  case NODE_BOOL:
  case NODE_INT:
  case NODE_DURATION:
    return node->integer < 0 ? BINDS_SIGN : BINDS_LITERAL;
  default:
    return BINDS_VALUE;
  }
}

static bool is_parenthesized(const Node *node) {
  return node->flags & FLAG_PARENTHESIZED;
}

// Whether it is best begun on the line of what comes before it, and broken inside.
static bool is_bracketed(const Node *node) {
  if (node->kind == NODE_ENTRY)
    node = node->value;
  return node->kind == NODE_LIST || node->kind == NODE_MAP || node->kind == NODE_COMPREHENSION;
}

static bool is_atom(const Node *node) {
  return node->kind >= NODE_NAME && node->kind <= NODE_TEMPLATE;
}

static void print_bare(Layout *out, const Node *node);

static void print_enclosed(Layout *out, const Node *node, bool parentheses) {
  print_text(out, parentheses ? "(" : "");
  print_bare(out, node);
  print_text(out, parentheses ? ")" : "");
}

static void print_operand(Layout *out, const Node *node, Binding least) {
  print_enclosed(out, node, is_parenthesized(node) || binding(node) < least);
}

void print_expression(Layout *out, const Node *node) {
  print_operand(out, node, BINDS_CONDITIONAL);
}

// `a + b - c` is one group.
static void print_chain(Layout *out, const Node *node) {
  Binding own = binding(node);
  bool chains = own != BINDS_COMPARISON && own != BINDS_RANGE;
  if (chains && binding(node->subject) == own && !is_parenthesized(node->subject))
    print_chain(out, node->subject);
  else
    print_operand(out, node->subject, own + 1);

  if (own <= BINDS_AND)
    layout_break(out, " ");
  else if (own != BINDS_RANGE)
    print_text(out, " ");
  print_text(out, operator_spelling(node->op));
  if (own <= BINDS_AND || (own != BINDS_RANGE && is_bracketed(node->value)))
    print_text(out, " ");
  else if (own != BINDS_RANGE)
    layout_wrap(out);
  print_operand(out, node->value, own + 1);
}

static void print_conditional(Layout *out, const Node *node) {
  do {
    print_text(out, "if ");
    print_operand(out, node->subject, BINDS_OR);
    print_text(out, " then ");
    print_operand(out, node->value, BINDS_OR);
    layout_break(out, " ");
    print_text(out, "else ");
    node = node->other;
  } while (node->kind == NODE_CONDITIONAL && !is_parenthesized(node));
  print_expression(out, node);
}

static void print_comprehension(Layout *out, const Node *node) {
  layout_open(out, GROUP_BRACKETS);
  print_text(out, "[");
  layout_break(out, "");
  print_expression(out, node->value);
  for_nodes (each, node->other) {
    layout_break(out, " ");
    print_text(out, "for ");
    print_any(out, each);
  }
  if (node->subject) {
    layout_break(out, " ");
    print_text(out, "if ");
    print_expression(out, node->subject);
  }
  layout_last_break(out, "");
  print_text(out, "]");
  layout_close(out);
}

// Nothing is gained by moving one string to a line of its own, or by indenting a list twice.
static bool stays_in_line(const Node *call) {
  if ((call->flags & FLAG_SPREAD) || !call->items || node_comments(call, COMMENT_OPENING) ||
      node_comments(call, COMMENT_CLOSING))
    return false;
  const Node *only = call->items;
  return !only->next && (is_atom(only) || is_bracketed(only)) &&
         !node_comments(only, COMMENT_ABOVE) && !node_comments(only, COMMENT_BESIDE);
}

static void print_arguments(Layout *out, const Node *call) {
  if (stays_in_line(call)) {
    print_text(out, "(");
    print_any(out, call->items);
    print_text(out, ")");
  } else {
    print_list(out, call, LIST_ROUND);
  }
}

static bool is_postfix(const Node *node) {
  return node->kind == NODE_CALL || node->kind == NODE_INDEX || node->kind == NODE_FIELD;
}

// `a(x).b(y).c` is one group, which may wrap before each method that follows a call.
static void print_postfix(Layout *out, const Node *node, bool called) {
  const Node *subject = node->subject;
  bool is_call = node->kind == NODE_CALL;
  if (is_postfix(subject) && (is_call || !is_parenthesized(subject)))
    print_postfix(out, subject, is_call);
  else if (is_call)
    print_bare(out, subject);
  else
    print_operand(out, subject, BINDS_VALUE);

  if (is_call) {
    print_arguments(out, node);
  } else if (node->kind == NODE_INDEX) {
    print_text(out, "[");
    print_expression(out, node->value);
    print_text(out, "]");
  } else {
    if (called && subject->kind == NODE_CALL)
      layout_break(out, "");
    print_text(out, ".");
    print_field_name(out, node->name);
  }
}

static void print_group(Layout *out, const Node *node, GroupKind kind) {
  layout_open(out, kind);
  if (node->kind == NODE_BINARY)
    print_chain(out, node);
  else if (node->kind == NODE_CONDITIONAL)
    print_conditional(out, node);
  else
    print_postfix(out, node, false);
  layout_close(out);
}

static void print_bare(Layout *out, const Node *node) {
  switch (node->kind) {
  case NODE_NAME:
    return print_name(out, node);
  case NODE_BOOL:
    return print_text(out, node->integer ? "true" : "false");
  case NODE_INT:
  case NODE_REAL:
  case NODE_DURATION:
    return number_write(layout_text(out), node);
  case NODE_STRING:
    return print_string(out, node);
  case NODE_TEMPLATE:
    return print_template(out, node);
  case NODE_LIST:
    return print_list(out, node, LIST_SQUARE);
  case NODE_MAP:
    return print_list(out, node, LIST_BRACES);
  case NODE_COMPREHENSION:
    return print_comprehension(out, node);
  case NODE_UNARY:
    // `not a == b` needs no parentheses, but is easily misread without them.
    print_text(out, node->op == OPERATOR_NOT ? "not " : "-");
    return print_operand(out, node->value, BINDS_LITERAL);
  case NODE_BINARY:
  case NODE_CONDITIONAL:
  case NODE_CALL:
  case NODE_INDEX:
  case NODE_FIELD:
    return print_group(out, node, GROUP_CONTINUATION);
  default:
    return print_any(out, node);
  }
}

static bool is_path(const Node *node) {
  while (node->kind == NODE_FIELD && !is_parenthesized(node->subject))
    node = node->subject;
  return node->kind == NODE_NAME;
}

// Whether the end of a range can stand in a type without parentheses.
static bool is_limit(const Node *node) {
  if (is_parenthesized(node) || binding(node) < BINDS_SUM) // it gets its own
    return true;
  switch (node->kind) {
  case NODE_BINARY:
    return is_limit(node->subject) && is_limit(node->value);
  case NODE_UNARY:
    return is_limit(node->value);
  case NODE_CALL:
    return is_path(node->subject);
  default:
    return (node->kind >= NODE_INT && node->kind <= NODE_DURATION) || is_path(node);
  }
}

void print_type(Layout *out, const Node *type) {
  if (type->kind != NODE_BINARY) {
    print_any(out, type);
    return;
  }
  print_operand(out, type->subject, is_limit(type->subject) ? BINDS_SUM : BINDS_VALUE + 1);
  print_text(out, "..");
  print_operand(out, type->value, is_limit(type->value) ? BINDS_SUM : BINDS_VALUE + 1);
}

void print_series(Layout *out, const Node *items, bool first_comma) {
  layout_open(out, GROUP_CONTINUATION);
  for_nodes (item, items) {
    bool comma = first_comma || item != items;
    print_text(out, comma ? "," : "");
    if (comma && !is_bracketed(item))
      layout_wrap(out);
    else
      print_text(out, " ");
    print_any(out, item);
  }
  layout_close(out);
}

void print_assigned(Layout *out, const char *sign, const Node *value) {
  print_text(out, sign);
  bool is_chain = value->kind == NODE_CONDITIONAL ||
                  (value->kind == NODE_BINARY && !is_bracketed(value->value));
  if (!is_chain || is_parenthesized(value)) {
    print_text(out, " ");
    print_expression(out, value);
    return;
  }
  layout_open(out, GROUP_CONTINUATION);
  layout_break(out, " ");
  print_group(out, value, GROUP_ALIGNED);
  layout_close(out);
}
