// From types as they are written to Types: annotations, records and settings.
#include "compiler/lower.h"

static const Type *named_type(Compiler *compiler, Node *name) {
  static const TypeKind BASIC[] = {TYPE_BOOL,   TYPE_INT,  TYPE_REAL, TYPE_DURATION,
                                   TYPE_STRING, TYPE_PATH, TYPE_JSON, TYPE_WIDGET};
  static const Type LIBRARY_ONLY[] = {
      {TYPE_VARIABLE, .name = "T"},        {TYPE_VARIABLE, .name = "K"},
      {TYPE_VARIABLE, .name = "V"},        {TYPE_SPECIAL, .name = "keyword"},
      {TYPE_SPECIAL, .name = "selection"}, {TYPE_SPECIAL, .name = "weights"},
      {TYPE_SPECIAL, .name = "amount"},
  };
  static const char *const HABITS[][2] = {
      {"boolean", "bool"},    {"integer", "int"},          {"number", "real"}, {"float", "real"},
      {"double", "real"},     {"str", "string"},           {"text", "string"}, {"list", "[string]"},
      {"set", "set[string]"}, {"map", "map[string, int]"},
  };

  Symbol *symbol = refer(compiler, name, lookup(compiler, SPACE_TYPES, name->text));
  if (symbol)
    return resolve(compiler, symbol, name) ? symbol->type : type_basic(TYPE_ERROR);
  for (size_t i = 0; i < G_N_ELEMENTS(BASIC); i++)
    if (g_str_equal(type_basic(BASIC[i])->name, name->text))
      return type_basic(BASIC[i]);
  for (size_t i = 0; compiler->context->module && i < G_N_ELEMENTS(LIBRARY_ONLY); i++)
    if (g_str_equal(LIBRARY_ONLY[i].name, name->text))
      return &LIBRARY_ONLY[i];

  Spelling spelling = {name->text};
  consider_space(compiler, &spelling, SPACE_TYPES);
  for (size_t i = 0; i < G_N_ELEMENTS(BASIC); i++)
    spelling_consider(&spelling, type_basic(BASIC[i])->name);
  for (size_t i = 0; i < G_N_ELEMENTS(HABITS); i++)
    if (g_ascii_strcasecmp(HABITS[i][0], name->text) == 0)
      spelling.best = HABITS[i][1];
  report_misspelt(compiler, name, &spelling, "type");
  return type_basic(TYPE_ERROR);
}

static uint32_t range_end(Compiler *compiler, Node *end) {
  USE_CONTEXT(compiler, .module = compiler->context->module);
  check_as(compiler, end, type_basic(TYPE_INT));
  require_pure(compiler, end, "a range");
  return add_global(compiler, nullptr, end, end, type_basic(TYPE_INT));
}

static const Type *range_type(Compiler *compiler, Node *node) {
  const Node *low = node->subject, *high = node->value;
  if (low->kind == NODE_INT && high->kind == NODE_INT && low->integer > high->integer)
    diagnostic_hint(error_at(compiler, node, "this range is empty"), "write its low end first");
  Type *type = arena_new(compiler->arena, Type, 1);
  *type = (Type){TYPE_INT, .bounded = true, .node = node};
  type->low = range_end(compiler, node->subject);
  type->high = range_end(compiler, node->value);
  return type;
}

static const Type *generic_type(Compiler *compiler, Node *node) {
  size_t count = node_count(node->items);
  if (g_strcmp0(name_of(node->name), "set") == 0 && count == 1)
    return type_collection(compiler->arena, TYPE_SET, nullptr, resolve_type(compiler, node->items));
  if (g_strcmp0(name_of(node->name), "map") == 0 && count == 2) {
    const Type *key = resolve_type(compiler, node->items);
    return type_collection(compiler->arena, TYPE_MAP, key,
                           resolve_type(compiler, node->items->next));
  }
  diagnostic_hint(error_at(compiler, node, "`%s` is not a type", excerpt(compiler->arena, node)),
                  "collections are written `[string]`, `set[string]` and `map[string, int]`");
  return type_basic(TYPE_ERROR);
}

const Type *limit_depth(Compiler *compiler, const Node *node, const Type *type) {
  if (type->depth <= TYPE_DEPTH_LIMIT)
    return type;
  error_at(compiler, node, "this has more than %u levels of collections and records",
           TYPE_DEPTH_LIMIT);
  return type_basic(TYPE_ERROR);
}

const Type *resolve_type(Compiler *compiler, Node *node) {
  const Type *type = type_basic(TYPE_ERROR);
  if (!descend(compiler, node))
    return type;
  if (node->kind == NODE_NAME)
    type = named_type(compiler, node);
  else if (node->kind == NODE_LIST_TYPE)
    type = type_collection(compiler->arena, TYPE_LIST, nullptr, resolve_type(compiler, node->type));
  else if (node->kind == NODE_GENERIC_TYPE)
    type = generic_type(compiler, node);
  else if (node->kind == NODE_BINARY && node->op == OPERATOR_RANGE)
    type = range_type(compiler, node);
  else if (node->kind != NODE_ERROR)
    error_at(compiler, node, "`%s` is not a type", excerpt(compiler->arena, node));
  compiler->depth--;
  return node->checked_type = limit_depth(compiler, node, type);
}

Member resolve_member(Compiler *compiler, Node *parameter) {
  Member member = {parameter->name->text, .type = resolve_type(compiler, parameter->type),
                   .node = parameter};
  mention(compiler->index, parameter->name, parameter);
  if (!parameter->value)
    return member;
  USE_CONTEXT(compiler, .module = compiler->context->module);
  check_as(compiler, parameter->value, member.type);
  forbid_effects(compiler, parameter->value, EFFECT_READS | EFFECT_STEP, "a default");
  Routine *fallback = arena_new(compiler->arena, Routine, 1);
  *fallback = (Routine){arena_printf(compiler->arena, "default %s", member.name),
                        .kind = NODE_FUNCTION, .result = member.type, .node = parameter,
                        .code = lower_value(compiler, parameter->value, member.type, member.name)};
  add_routine(compiler, fallback);
  member.fallback = fallback;
  return member;
}

void resolve_record(Compiler *compiler, Symbol *symbol) {
  Node *node = symbol->node;
  Type *type = arena_new(compiler->arena, Type, 1);
  *type = (Type){TYPE_RECORD, .name = symbol->name, .node = node,
                 .members = arena_new(compiler->arena, Member, node_count(node->items))};
  bool whole = true;
  for_nodes (field, node->items)
    if (field->kind != NODE_PARAMETER || !name_of(field->name))
      whole = false;
    else if (!type_add_member(compiler->arena, type, resolve_member(compiler, field)))
      report_duplicate(compiler, field->name, type_member(type, field->name->text)->node);
  if (whole)
    symbol->type = limit_depth(compiler, node->name, type);
}

const Type *check_initializer(Compiler *compiler, Node *node) {
  if (node->type) {
    const Type *type = resolve_type(compiler, node->type);
    check_as(compiler, node->value, type);
    return type;
  }
  const Type *type = check_value(compiler, node->value, nullptr);
  if (node->kind == NODE_LET || !type_holds(type, TYPE_UNKNOWN))
    return type_plain(type);
  diagnostic_hint(error_at(compiler, node->value, "cannot tell what `%s` will hold",
                           excerpt(compiler->arena, node->name)),
                  "give it a type, as in `%s: %s`", excerpt(compiler->arena, node->name),
                  type->kind == TYPE_MAP ? "map[string, int]" : "set[string]");
  return type_basic(TYPE_ERROR);
}
