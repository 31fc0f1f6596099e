// Checks expressions: the entry for all kinds, names, and how one type is made to fit another.
#include "compiler/outline.h"

static Symbol *member_symbol(const Type *type, const char *name) {
  const Member *member = type && type->kind == TYPE_ENUM ? type_member(type, name) : nullptr;
  return member ? member->node->symbol : nullptr;
}

static void report_unknown_value(Compiler *compiler, const Node *node, const Type *hint) {
  const Context *context = compiler->context;
  Spelling spelling = {node->text};
  consider_space(compiler, &spelling, SPACE_VALUES);
  for (const Symbol *local = context->locals; local && suggestions_wanted(compiler);
       local = local->earlier)
    spelling_consider(&spelling, local->name);
  if (context->model)
    consider_names(compiler, &spelling, context->model->variables);
  bool wants_enum = hint && hint->kind == TYPE_ENUM;
  if (wants_enum)
    consider_members(compiler, &spelling, hint);

  const char *owner = context->model ? nullptr : model_with_variable(compiler, node->text);
  if (owner) {
    diagnostic_hint(
        error_at(compiler, node, "`%s` belongs to the model `%s`, and is not known here",
                 node->text, owner),
        "%s", context->routine ? "pass it as an argument" : "only the model's own code reads it");
    return;
  }
  Diagnostic *error = report_misspelt(compiler, node, &spelling, "value");
  if (lookup(compiler, SPACE_FUNCTIONS, node->text))
    diagnostic_hint(error, "to call the function, write `%s(…)`", node->text);
  else if (!error->hint && wants_enum)
    diagnostic_hint(error, "write one of %s", member_list(compiler->arena, hint));
  else if (!error->hint && hint && hint->kind == TYPE_STRING)
    diagnostic_hint(error, "for text, write \"%s\"", node->text);
}

Symbol *lookup_value(Compiler *compiler, const char *name, const Type *hint) {
  Symbol *symbol = lookup_local(compiler, name);
  if (!symbol && compiler->context->model)
    symbol = lookup_variable(compiler->context->model, name);
  if (!symbol)
    symbol = member_symbol(hint, name);
  return symbol ? symbol : lookup(compiler, SPACE_VALUES, name);
}

static const Type *check_name(Compiler *compiler, Node *node, const Type *hint) {
  Symbol *symbol = lookup_value(compiler, node->text, hint);
  if (!symbol) {
    // An enum's own name is the list of its members.
    symbol = lookup(compiler, SPACE_TYPES, node->text);
    if (symbol && symbol->node->kind == NODE_ENUM) {
      refer(compiler, node, symbol);
      return type_collection(compiler->arena, TYPE_LIST, nullptr, symbol->type);
    }
    if (g_str_equal(node->text, "null")) {
      node->symbol = symbol_new(compiler, SYMBOL_NULL, node);
      return type_basic(TYPE_JSON);
    }
    report_unknown_value(compiler, node, hint);
    return type_basic(TYPE_ERROR);
  }
  if (symbol->kind == SYMBOL_GLOBAL && !resolve(compiler, symbol, node))
    return type_basic(TYPE_ERROR);
  if (symbol->kind == SYMBOL_MEMBER && symbol->next && symbol->type != hint) {
    if (!hint || hint->kind != TYPE_ERROR)
      diagnostic_hint(error_at(compiler, node, "more than one enum has a `%s`", node->text),
                      "write `%s.%s` or `%s.%s`", symbol->type->name, node->text,
                      symbol->next->type->name, node->text);
    return type_basic(TYPE_ERROR);
  }
  refer(compiler, node, symbol);
  compiler->context->effects |= symbol->effects;
  return symbol->type;
}

static const Type *check_template(Compiler *compiler, Node *node) {
  for_nodes (part, node->items)
    check_value(compiler, part->kind == NODE_INTERPOLATION ? part->value : part, nullptr);
  return type_basic(TYPE_STRING);
}

static const Type *check_conditional(Compiler *compiler, Node *node, const Type *hint) {
  check_condition(compiler, node->subject);
  const Type *first = check_value(compiler, node->value, hint);
  const Type *second = check_value(compiler, node->other, hint ? hint : first);
  if (!hint || !type_fit(first, hint) || !type_fit(second, hint))
    return unify(compiler, node->value, node->other);
  coerce(compiler, node->value, hint);
  coerce(compiler, node->other, hint);
  return type_plain(hint);
}

static const Type *type_of(Compiler *compiler, Node *node, const Type *hint) {
  switch (node->kind) {
  case NODE_BOOL:
    return type_basic(TYPE_BOOL);
  case NODE_INT:
    return type_basic(TYPE_INT);
  case NODE_REAL:
    return type_basic(TYPE_REAL);
  case NODE_DURATION:
    return type_basic(TYPE_DURATION);
  case NODE_STRING:
    return type_basic(TYPE_STRING);
  case NODE_TEMPLATE:
    return check_template(compiler, node);
  case NODE_NAME:
    return check_name(compiler, node, hint);
  case NODE_LIST:
    return check_list(compiler, node, hint);
  case NODE_COMPREHENSION:
    return check_comprehension(compiler, node, hint);
  case NODE_MAP:
    return check_map(compiler, node, hint);
  case NODE_UNARY:
    return check_unary(compiler, node);
  case NODE_BINARY:
    return check_binary(compiler, node, hint);
  case NODE_CONDITIONAL:
    return check_conditional(compiler, node, hint);
  case NODE_CALL:
    return check_call(compiler, node, hint);
  case NODE_INDEX:
    return check_index(compiler, node);
  case NODE_FIELD:
    return check_field(compiler, node);
  case NODE_ERROR:
    return type_basic(TYPE_ERROR);
  default:
    error_at(compiler, node, "`%s` is not a value", excerpt(compiler->arena, node));
    return type_basic(TYPE_ERROR);
  }
}

const Type *check_expression(Compiler *compiler, Node *node, const Type *hint) {
  if (!descend(compiler, node))
    return node->checked_type = type_basic(TYPE_ERROR);
  uint32_t outer = effects_begin(compiler);
  node->checked_type = limit_depth(compiler, node, type_of(compiler, node, hint));
  effects_end(compiler, node, outer);
  compiler->depth--;
  return node->checked_type;
}

const Type *check_value(Compiler *compiler, Node *node, const Type *hint) {
  if (check_expression(compiler, node, hint)->kind != TYPE_NOTHING)
    return node->checked_type;
  diagnostic_hint(error_at(compiler, node, "`%s` has no result", excerpt(compiler->arena, node)),
                  "take it as a step, on a line of its own and without parentheses");
  return node->checked_type = type_basic(TYPE_ERROR);
}

void check_as(Compiler *compiler, Node *node, const Type *type) {
  check_value(compiler, node, type);
  coerce(compiler, node, type);
}

void check_condition(Compiler *compiler, Node *node) {
  if (check_value(compiler, node, type_basic(TYPE_BOOL))->kind != TYPE_WIDGET) {
    coerce(compiler, node, type_basic(TYPE_BOOL));
    return;
  }
  Symbol *visible = g_hash_table_lookup(compiler->library[SPACE_ATTRIBUTES], "visible");
  if (!visible || !resolve(compiler, visible, node)) {
    diagnostic_hint(error_at(compiler, node, "no driver in use can tell if a widget is visible"),
                    "add `use web`");
    return;
  }
  check_driver(compiler, node, visible);
  node->converted_type = type_basic(TYPE_BOOL);
  node->effects |= visible->effects;
  compiler->context->effects |= visible->effects;
}

void hint_conversion(Diagnostic *error, const Node *node, const Type *wanted) {
  const Type *found = node->checked_type;
  const char *text = excerpt(error->arena, node);
  TypeKind from = found->kind, to = wanted->kind;
  if (from == TYPE_WIDGET && (to == TYPE_STRING || to == TYPE_INT))
    diagnostic_hint(error, "read it with %s",
                    to == TYPE_INT ? "`.count`" : "`.text`, or with `.value` if it is a field");
  else if (from == TYPE_STRING && to == TYPE_WIDGET)
    diagnostic_hint(error, "say what it is: `button(%s)`, `link(…)`, `field(…)` or `text(…)`",
                    text);
  else if (node->kind == NODE_STRING && (to == TYPE_INT || to == TYPE_REAL))
    diagnostic_hint(error, "a number is written without quotes");
  else if (from == TYPE_STRING && (to == TYPE_INT || to == TYPE_REAL))
    diagnostic_hint(error, "convert it with `%s(%s)`", wanted->name ? wanted->name : "int", text);
  else if (from == TYPE_REAL && to == TYPE_INT)
    diagnostic_hint(error, "convert it with `round(%s)`", text);
  else if (from == TYPE_INT && to == TYPE_DURATION)
    diagnostic_hint(error, "give it a unit, as in `500ms` or `2s`");
  else if (from == TYPE_INT && to == TYPE_BOOL)
    diagnostic_hint(error, "compare it: `%s > 0`", text);
  else if (to == TYPE_ENUM)
    diagnostic_hint(error, "write one of %s", member_list(error->arena, wanted));
  else if (to == TYPE_STRING && from != TYPE_LIST && from != TYPE_SET)
    diagnostic_hint(error, "make it text with `string(%s)`", text);
  else if ((to == TYPE_LIST || to == TYPE_SET) && type_fit(found, wanted->element))
    diagnostic_hint(error, "put it in a list: `[%s]`", text);
}

bool coerce(Compiler *compiler, Node *node, const Type *type) {
  Fit fit = type_fit(node->checked_type, type);
  if (fit == FIT_CONVERTED)
    node->converted_type = type;
  if (fit)
    return true;
  hint_conversion(error_at(compiler, node, "expected `%s`, found `%s`",
                           type_spelling(compiler->arena, type_plain(type)),
                           spelling_of(compiler, node)),
                  node, type);
  return false;
}

const Type *unify(Compiler *compiler, Node *left, Node *right) {
  const Type *common = type_common(compiler->arena, left->checked_type, right->checked_type);
  if (common) {
    coerce(compiler, left, common);
    coerce(compiler, right, common);
    return common;
  }
  // A widget beside a value is the likelier mistake of the two.
  if (left->checked_type->kind == TYPE_WIDGET)
    coerce(compiler, left, right->checked_type);
  else
    coerce(compiler, right, left->checked_type);
  return type_basic(TYPE_ERROR);
}

const char *spelling_of(Compiler *compiler, const Node *node) {
  return type_spelling(compiler->arena, type_plain(node->checked_type));
}

const char *member_list(Arena *arena, const Type *type) {
  constexpr uint32_t MOST = 12;
  g_autoptr(GString) list = g_string_new(nullptr);
  for (uint32_t i = 0; i < MIN(type->member_count, MOST); i++)
    g_string_append_printf(list, "%s`%s`", i ? ", " : "", type->members[i].name);
  return arena_printf(arena, "%s%s", list->str, type->member_count > MOST ? ", …" : "");
}
