#include "compiler/type.h"

#include "lang/print.h"

const Type *type_basic(TypeKind kind) {
  static const Type types[] = {
      [TYPE_ERROR] = {TYPE_ERROR, .name = "?"},
      [TYPE_NOTHING] = {TYPE_NOTHING, .name = "nothing"},
      [TYPE_BOOL] = {TYPE_BOOL, .name = "bool"},
      [TYPE_INT] = {TYPE_INT, .name = "int"},
      [TYPE_REAL] = {TYPE_REAL, .name = "real"},
      [TYPE_DURATION] = {TYPE_DURATION, .name = "duration"},
      [TYPE_STRING] = {TYPE_STRING, .name = "string"},
      [TYPE_PATH] = {TYPE_PATH, .name = "path"},
      [TYPE_JSON] = {TYPE_JSON, .name = "json"},
      [TYPE_WIDGET] = {TYPE_WIDGET, .name = "widget"},
      [TYPE_UNKNOWN] = {TYPE_UNKNOWN, .name = "…"},
  };
  g_assert(kind < G_N_ELEMENTS(types) && types[kind].name);
  return &types[kind];
}

const Type *type_collection(Arena *arena, TypeKind kind, const Type *key, const Type *element) {
  if (element->kind == TYPE_ERROR || (key && key->kind == TYPE_ERROR))
    return type_basic(TYPE_ERROR);
  Type type = {kind, .bounded = element->bounded || (key && key->bounded), .key = key,
               .element = element};
  type.depth = 1 + MAX(element->depth, key ? key->depth : 0);
  type.held = element->held | 1U << element->kind | (key ? key->held | 1U << key->kind : 0);
  return arena_copy(arena, &type, sizeof type);
}

static bool is_sequence(const Type *type) {
  return type->kind == TYPE_LIST || type->kind == TYPE_SET;
}

static bool is_text(const Type *type) {
  return type->kind == TYPE_STRING || type->kind == TYPE_PATH;
}

static Fit weaker(Fit a, Fit b) {
  return MIN(a, b);
}

static Fit fit_json(const Type *from) {
  switch (from->kind) {
  case TYPE_DURATION:
  case TYPE_ENUM:
  case TYPE_RECORD:
  case TYPE_SET:
    return type_holds(from, TYPE_WIDGET) ? FIT_NO : FIT_CONVERTED;
  case TYPE_LIST:
    return fit_json(from->element);
  case TYPE_MAP:
    return weaker(is_text(from->key) ? FIT_EXACT : FIT_CONVERTED, fit_json(from->element));
  case TYPE_NOTHING:
  case TYPE_WIDGET:
    return FIT_NO;
  default:
    return FIT_EXACT;
  }
}

Fit type_fit(const Type *from, const Type *to) {
  if (from == to || from->kind == TYPE_ERROR || to->kind == TYPE_ERROR ||
      from->kind == TYPE_UNKNOWN)
    return FIT_EXACT;
  if (to->kind == TYPE_JSON)
    return fit_json(from);
  if (from->kind == TYPE_JSON)
    return type_holds(to, TYPE_WIDGET) ? FIT_NO : FIT_CONVERTED;
  if (is_sequence(from) && is_sequence(to))
    return weaker(from->kind == to->kind ? FIT_EXACT : FIT_CONVERTED,
                  type_fit(from->element, to->element));
  if (is_text(from) && is_text(to))
    return to->kind == TYPE_PATH && from->kind != TYPE_PATH ? FIT_CONVERTED : FIT_EXACT;
  if (from->kind == TYPE_INT && to->kind == TYPE_REAL)
    return FIT_CONVERTED;
  if (from->kind != to->kind || from->kind == TYPE_ENUM || from->kind == TYPE_RECORD)
    return FIT_NO;
  if (from->kind == TYPE_MAP)
    return weaker(type_fit(from->key, to->key), type_fit(from->element, to->element));
  return FIT_EXACT;
}

const Type *type_common(Arena *arena, const Type *a, const Type *b) {
  if (a == b || a->kind == TYPE_ERROR || b->kind == TYPE_UNKNOWN)
    return type_plain(a);
  if (b->kind == TYPE_ERROR || a->kind == TYPE_UNKNOWN)
    return type_plain(b);
  if (a->kind == TYPE_JSON || b->kind == TYPE_JSON)
    return fit_json(a) && fit_json(b) ? type_basic(TYPE_JSON) : nullptr;
  if (is_text(a) && is_text(b))
    return type_basic(TYPE_STRING);
  bool maps = a->kind == TYPE_MAP && b->kind == TYPE_MAP;
  if (maps || (is_sequence(a) && is_sequence(b))) {
    const Type *key = maps ? type_common(arena, a->key, b->key) : nullptr;
    const Type *element = type_common(arena, a->element, b->element);
    if (!element || (maps && !key))
      return nullptr;
    return type_collection(arena, a->kind == b->kind ? a->kind : TYPE_SET, key, element);
  }
  return type_fit(a, b) ? type_plain(b) : type_fit(b, a) ? type_plain(a) : nullptr;
}

bool type_holds(const Type *type, TypeKind kind) {
  return type->kind == kind || type->held & 1U << kind;
}

const Type *type_plain(const Type *type) {
  return type->kind == TYPE_INT ? type_basic(TYPE_INT) : type;
}

const Member *type_member(const Type *type, const char *name) {
  return type->member_index ? g_hash_table_lookup(type->member_index, name) : nullptr;
}

bool type_add_member(Arena *arena, Type *type, Member member) {
  if (!type->member_index)
    type->member_index = arena_adopt(arena, g_hash_table_new(g_str_hash, g_str_equal),
                                     (GDestroyNotify)g_hash_table_unref);
  if (type_member(type, member.name))
    return false;
  member.index = type->member_count++;
  type->members[member.index] = member;
  g_hash_table_insert(type->member_index, (char *)member.name, &type->members[member.index]);
  if (type->kind == TYPE_RECORD) {
    type->bounded |= member.type->bounded;
    type->depth = MAX(type->depth, member.type->depth + 1);
    type->held |= member.type->held | 1U << member.type->kind;
  }
  return true;
}

const char *type_spelling(Arena *arena, const Type *type) {
  switch (type->kind) {
  case TYPE_LIST:
    return arena_printf(arena, "[%s]", type_spelling(arena, type->element));
  case TYPE_SET:
    return arena_printf(arena, "set[%s]", type_spelling(arena, type->element));
  case TYPE_MAP:
    return arena_printf(arena, "map[%s, %s]", type_spelling(arena, type->key),
                        type_spelling(arena, type->element));
  default:
    return type->name ? type->name : print_to_text(arena, type->node);
  }
}
