// Checks unary and binary operators.
#include "compiler/checker.h"

static bool is_number(const Type *type) {
  return type->kind == TYPE_INT || type->kind == TYPE_REAL;
}

static bool is_text(const Type *type) {
  return type->kind == TYPE_STRING || type->kind == TYPE_PATH;
}

static bool is_sequence(const Type *type) {
  return type->kind == TYPE_LIST || type->kind == TYPE_SET;
}

const Type *check_unary(Compiler *compiler, Node *node) {
  if (node->op == OPERATOR_NOT) {
    check_condition(compiler, node->value);
    return type_basic(TYPE_BOOL);
  }
  const Type *type = check_value(compiler, node->value, nullptr);
  if (is_number(type) || type->kind == TYPE_DURATION)
    return type_plain(type);
  return coerce(compiler, node->value, type_basic(TYPE_INT)) && type->kind == TYPE_JSON
             ? type_basic(TYPE_INT)
             : type_basic(TYPE_ERROR);
}

static const Type *refuse(Compiler *compiler, const Node *node) {
  const Node *left = node->subject, *right = node->value;
  Diagnostic *error =
      error_at(compiler, node, "`%s` does not apply to `%s` and `%s`", operator_spelling(node->op),
               spelling_of(compiler, left), spelling_of(compiler, right));
  if (left->checked_type->kind == TYPE_WIDGET)
    hint_conversion(error, left, right->checked_type);
  else if (node->op == OPERATOR_ADD &&
           (is_text(left->checked_type) || is_text(right->checked_type)) &&
           !left->checked_type->element)
    diagnostic_hint(error, "to put a value into text, write \"… ${value}\"");
  else if (left->checked_type->kind == TYPE_JSON && right->checked_type->kind == TYPE_JSON)
    diagnostic_hint(error, "say what one of them is, with `int(…)`, `real(…)` or `string(…)`");
  else if (left->checked_type->kind != right->checked_type->kind)
    hint_conversion(error, right, left->checked_type);
  return type_basic(TYPE_ERROR);
}

// `+` and `-` of a list, a set or a map. The left side decides which it is.
static const Type *check_collection_arithmetic(Compiler *compiler, Node *node, const Type *left,
                                               const Type *right) {
  Arena *arena = compiler->arena;
  if (node->op == OPERATOR_SUBTRACT && is_sequence(right) &&
      type_common(arena, left->kind == TYPE_MAP ? left->key : left->element, right->element))
    return left;
  const Type *common = type_common(arena, left, right);
  if (node->op != OPERATOR_ADD || !common || !common->element)
    return refuse(compiler, node);
  const Type *result = type_collection(arena, left->kind, common->key, common->element);
  coerce(compiler, node->subject, result);
  coerce(compiler, node->value, result);
  return result;
}

static const Type *check_arithmetic(Compiler *compiler, Node *node) {
  const Type *left = node->subject->checked_type, *right = node->value->checked_type;
  if (left->kind == TYPE_ERROR || right->kind == TYPE_ERROR)
    return type_basic(TYPE_ERROR);
  // JSON is taken to be what the other side is.
  if (left->kind == TYPE_JSON && coerce(compiler, node->subject, right))
    left = right;
  else if (right->kind == TYPE_JSON && coerce(compiler, node->value, left))
    right = left;

  Operator op = node->op;
  bool additive = op == OPERATOR_ADD || op == OPERATOR_SUBTRACT;
  if (left->element && additive)
    return check_collection_arithmetic(compiler, node, left, right);
  if (left->kind == TYPE_INT && right->kind == TYPE_INT)
    return type_basic(TYPE_INT);
  if (is_number(left) && is_number(right) && op != OPERATOR_MOD) {
    coerce(compiler, node->subject, type_basic(TYPE_REAL));
    coerce(compiler, node->value, type_basic(TYPE_REAL));
    return type_basic(TYPE_REAL);
  }
  if (is_text(left) && is_text(right) && op == OPERATOR_ADD)
    return type_basic(TYPE_STRING);
  if (left->kind == TYPE_DURATION && op != OPERATOR_MOD &&
      right->kind == (additive ? TYPE_DURATION : TYPE_INT))
    return left;
  if (left->kind == TYPE_INT && right->kind == TYPE_DURATION && op == OPERATOR_MULTIPLY)
    return right;
  return refuse(compiler, node);
}

static void check_comparison(Compiler *compiler, Node *node) {
  const Type *left = check_value(compiler, node->subject, nullptr);
  check_value(compiler, node->value, left);
  TypeKind kind = unify(compiler, node->subject, node->value)->kind;
  bool ordered = kind == TYPE_INT || kind == TYPE_REAL || kind == TYPE_DURATION ||
                 kind == TYPE_STRING || kind == TYPE_PATH || kind == TYPE_ENUM ||
                 kind == TYPE_JSON || kind == TYPE_ERROR;
  if (!ordered && node->op != OPERATOR_EQUAL && node->op != OPERATOR_NOT_EQUAL)
    refuse(compiler, node);
}

static void check_membership(Compiler *compiler, Node *whole, Node *part) {
  // A literal has no type of its own to settle an enum's member by.
  bool literal = whole->kind == NODE_LIST;
  const Type *item = literal ? check_value(compiler, part, nullptr) : type_basic(TYPE_UNKNOWN);
  const Type *hint = item->kind == TYPE_ENUM
                         ? type_collection(compiler->arena, TYPE_LIST, nullptr, item)
                         : nullptr;
  const Type *type = check_value(compiler, whole, hint);
  const Type *wanted = type->kind == TYPE_MAP ? type->key
                       : type->element        ? type->element
                       : is_text(type)        ? type_basic(TYPE_STRING)
                                              : type;
  if (!literal)
    item = check_value(compiler, part, wanted);

  if (!type->element && !is_text(type) && type->kind != TYPE_JSON && type->kind != TYPE_ERROR) {
    Diagnostic *error =
        error_at(compiler, whole, "expected text, a list, a set or a map, found `%s`",
                 spelling_of(compiler, whole));
    if (type->kind == TYPE_WIDGET)
      hint_conversion(error, whole, type_basic(TYPE_STRING));
    return;
  }
  // Items are compared as they are, so an int finds a real, and JSON whatever it holds.
  bool comparable =
      type->element && (item->kind == TYPE_JSON || (is_number(item) && is_number(wanted)));
  if (wanted->kind != TYPE_UNKNOWN && !comparable)
    coerce(compiler, part, wanted);
}

static void check_pattern(Compiler *compiler, Node *pattern) {
  check_as(compiler, pattern, type_basic(TYPE_STRING));
  if (pattern->kind != NODE_STRING)
    return;
  g_autoptr(GError) error = nullptr;
  g_autoptr(GRegex) regex = g_regex_new(pattern->text, 0, 0, &error);
  if (!regex) {
    // GLib repeats the pattern before the reason.
    const char *reason = g_strrstr(error->message, ": ");
    error_at(compiler, pattern, "this is not a regular expression: %s",
             reason ? reason + 2 : error->message);
  }
}

const Type *check_binary(Compiler *compiler, Node *node, const Type *hint) {
  switch (node->op) {
  case OPERATOR_AND:
  case OPERATOR_OR:
    check_condition(compiler, node->subject);
    check_condition(compiler, node->value);
    break;
  case OPERATOR_EQUAL ... OPERATOR_GREATER_EQUAL:
    check_comparison(compiler, node);
    break;
  case OPERATOR_IN:
    check_membership(compiler, node->value, node->subject);
    break;
  case OPERATOR_CONTAINS:
    check_membership(compiler, node->subject, node->value);
    break;
  case OPERATOR_MATCHES:
    check_as(compiler, node->subject, type_basic(TYPE_STRING));
    check_pattern(compiler, node->value);
    break;
  case OPERATOR_RANGE:
    check_as(compiler, node->subject, type_basic(TYPE_INT));
    check_as(compiler, node->value, type_basic(TYPE_INT));
    return type_collection(compiler->arena, TYPE_LIST, nullptr, type_basic(TYPE_INT));
  default:
    check_value(compiler, node->subject, hint && hint->element ? hint : nullptr);
    return check_right_side(compiler, node);
  }
  return type_basic(TYPE_BOOL);
}

const Type *check_right_side(Compiler *compiler, Node *node) {
  const Type *left = node->subject->checked_type;
  if (left->kind == TYPE_MAP && node->op == OPERATOR_SUBTRACT)
    left = type_collection(compiler->arena, TYPE_LIST, nullptr, left->key);
  check_value(compiler, node->value, left->kind == TYPE_JSON ? nullptr : left);
  return check_arithmetic(compiler, node);
}
