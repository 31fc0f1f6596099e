// Checks lists, maps, comprehensions and indexing.
#include "compiler/checker.h"

static const Type *element_hint(const Type *hint) {
  if (!hint || hint->kind == TYPE_JSON || hint->kind == TYPE_ERROR)
    return hint;
  return hint->element && hint->element->kind != TYPE_UNKNOWN ? hint->element : nullptr;
}

// The items of a literal as they are checked, to find the type that they share.
typedef struct {
  const Type *hint, *common; // `common` is null once two disagree
  bool fit_hint;
  Node *odd; // the first that disagreed
  const Type *before_odd;
} Items;

static Items items_start(const Type *hint) {
  return (Items){hint, type_basic(TYPE_UNKNOWN), .fit_hint = hint};
}

static void items_add(Compiler *compiler, Items *items, Node *item) {
  const Type *type = check_value(compiler, item, items->hint ? items->hint : items->common);
  items->fit_hint = items->fit_hint && type_fit(type, items->hint);
  if (!items->common)
    return;
  items->before_odd = items->common;
  items->common = type_common(compiler->arena, items->common, type);
  items->odd = item;
}

static const Type *items_type(Compiler *compiler, const Items *items) {
  if (items->fit_hint || (!items->common && items->hint))
    return type_plain(items->hint);
  if (items->common)
    return items->common;
  Diagnostic *error = error_at(
      compiler, items->odd, "this is `%s`, but the items before it are `%s`",
      spelling_of(compiler, items->odd), type_spelling(compiler->arena, items->before_odd));
  diagnostic_hint(error, "a list holds one type, unless it is declared `json`");
  return type_basic(TYPE_ERROR);
}

const Type *check_list(Compiler *compiler, Node *node, const Type *hint) {
  Items items = items_start(hint && hint->kind == TYPE_MAP ? nullptr : element_hint(hint));
  for_nodes (item, node->items)
    items_add(compiler, &items, item);
  const Type *element = items_type(compiler, &items);
  for_nodes (item, node->items)
    coerce(compiler, item, element);
  return type_collection(compiler->arena, TYPE_LIST, nullptr, element);
}

bool is_bare_key(const Node *key) {
  return key->kind == NODE_NAME && !key->symbol && !(key->flags & FLAG_PARENTHESIZED);
}

static void check_key(Compiler *compiler, Items *keys, Node *key) {
  if (!is_bare_key(key) || (keys->hint && keys->hint->kind == TYPE_ENUM)) {
    items_add(compiler, keys, key);
    return;
  }
  Node *text =
      node_build(compiler->arena, (Node){NODE_STRING, .span = key->span, .text = key->text});
  items_add(compiler, keys, text);
  key->checked_type = text->checked_type;
}

const Type *check_map(Compiler *compiler, Node *node, const Type *hint) {
  bool typed = hint && hint->kind == TYPE_MAP && hint->key->kind != TYPE_UNKNOWN;
  Items keys = items_start(typed ? hint->key : nullptr);
  Items values = items_start(typed || (hint && !hint->element) ? element_hint(hint) : nullptr);
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  for_nodes (entry, node->items) {
    if (entry->kind != NODE_ENTRY)
      continue;
    check_key(compiler, &keys, entry->name);
    items_add(compiler, &values, entry->value);
    if ((entry->name->kind == NODE_STRING || is_bare_key(entry->name)) &&
        !g_hash_table_add(seen, (char *)entry->name->text))
      error_at(compiler, entry->name, "the key `%s` is given twice", entry->name->text);
  }
  // Values of several types make it a JSON object.
  if (!values.common && !values.hint)
    values.common = type_basic(TYPE_JSON);
  const Type *key = items_type(compiler, &keys), *value = items_type(compiler, &values);
  for_nodes (entry, node->items)
    if (entry->kind == NODE_ENTRY) {
      coerce(compiler, entry->name, key);
      coerce(compiler, entry->value, value);
    }
  return type_collection(compiler->arena, TYPE_MAP, key, value);
}

const Type *check_items(Compiler *compiler, Node *each) {
  if (each->kind != NODE_EACH)
    return type_basic(TYPE_ERROR);
  const Type *type = check_value(compiler, each->value, nullptr);
  if (type->kind == TYPE_JSON) {
    coerce(compiler, each->value, type_collection(compiler->arena, TYPE_LIST, nullptr, type));
    return type;
  }
  if (type->element)
    return type_plain(type->kind == TYPE_MAP ? type->key : type->element);
  if (type->kind == TYPE_ERROR)
    return type;
  Diagnostic *error = error_at(compiler, each->value, "expected a list, a set or a map, found `%s`",
                               spelling_of(compiler, each->value));
  if (type->kind == TYPE_INT)
    diagnostic_hint(error, "to count, write `1..%s`", excerpt(compiler->arena, each->value));
  else if (type->kind == TYPE_WIDGET)
    diagnostic_hint(error,
                    "go through its `.texts`, or count up to its `.count` and use `.nth(i)`");
  return type_basic(TYPE_ERROR);
}

void check_each(Compiler *compiler, Node *each) {
  const Type *type = check_items(compiler, each);
  if (each->kind == NODE_EACH)
    declare_local(compiler, each, type, each->value->effects);
}

const Type *check_comprehension(Compiler *compiler, Node *node, const Type *hint) {
  uint32_t locals = compiler->context->local_count;
  size_t loops = 0;
  for_nodes (each, node->other) {
    if (++loops == TYPE_DEPTH_LIMIT + 1)
      error_at(compiler, each, "a list can have at most %u `for`s", TYPE_DEPTH_LIMIT);
    check_each(compiler, each);
  }
  if (node->subject)
    check_condition(compiler, node->subject);
  const Type *element = check_value(compiler, node->value, element_hint(hint));
  forget_locals(compiler, locals);
  return type_collection(compiler->arena, TYPE_LIST, nullptr, type_plain(element));
}

const Type *check_index(Compiler *compiler, Node *node) {
  const Type *type = check_value(compiler, node->subject, nullptr);
  if (type->element) {
    compiler->context->effects |= EFFECT_INDEXES;
    check_as(compiler, node->value,
             type->kind == TYPE_MAP && type->key->kind != TYPE_UNKNOWN ? type->key
                                                                       : type_basic(TYPE_INT));
    return type->element;
  }
  TypeKind key = check_value(compiler, node->value, nullptr)->kind;
  if (type->kind == TYPE_JSON && key != TYPE_INT && key != TYPE_JSON)
    coerce(compiler, node->value, type_basic(TYPE_STRING));
  if (type->kind == TYPE_JSON || type->kind == TYPE_ERROR)
    return type;
  Diagnostic *error =
      error_at(compiler, node->subject, "`%s` has no items", spelling_of(compiler, node->subject));
  if (type->kind == TYPE_WIDGET)
    diagnostic_hint(error, "for one of its matches, write `.nth(%s)`",
                    excerpt(compiler->arena, node->value));
  else if (type->kind == TYPE_STRING)
    diagnostic_hint(error, "for a part of it, call `slice`");
  return type_basic(TYPE_ERROR);
}
