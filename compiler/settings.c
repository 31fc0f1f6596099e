// Checks `name: value` entries against the library's `settings`, and lowers them to a record.
#include "compiler/lower.h"

const Type *settings_type(Compiler *compiler, const char *name) {
  Symbol *symbol = g_hash_table_lookup(compiler->library[SPACE_SETTINGS], name);
  resolve(compiler, symbol, symbol->node);
  return symbol->type;
}

const char *setting_name(Compiler *compiler, const Node *body, const Node *entry) {
  if (entry->kind != NODE_ENTRY || entry->name->kind == NODE_ERROR)
    return nullptr;
  const char *name = name_of(entry->name);
  if (!name)
    error_at(compiler, entry->name, "expected the name of a setting");
  else if (node_entry(body, name) != entry)
    error_at(compiler, entry->name, "`%s` is set twice", name);
  else
    return name;
  return nullptr;
}

const Code *compile_constant(Compiler *compiler, Node *value, const Type *type, const char *what) {
  USE_CONTEXT(compiler);
  check_as(compiler, value, type);
  require_pure(compiler, value, what);
  return lower_value(compiler, value, nullptr, nullptr);
}

bool type_is_special(const Type *type, const char *name) {
  return type->kind == TYPE_SPECIAL && g_str_equal(type->name, name);
}

static void check_keyword_name(Compiler *compiler, Node *value) {
  if (!name_of(value)) {
    if (value->kind != NODE_ERROR)
      error_at(compiler, value, "expected the name of a keyword");
    return;
  }
  Symbol *keyword = refer(compiler, value, lookup(compiler, SPACE_STEPS, value->text));
  if (!keyword)
    report_unknown(compiler, value, SPACE_STEPS, "keyword");
  if (!keyword || !resolve(compiler, keyword, value))
    return;
  if (keyword->routine->parameter_count)
    error_at(compiler, value, "`%s` has parameters, and would get no arguments here", value->text);
  check_driver(compiler, value, keyword);
}

// A `selection` and `weights` name parts of a model, so they are left to the suite.
static void check_setting(Compiler *compiler, const Member *setting, Node *value) {
  if (type_is_special(setting->type, "keyword")) {
    check_keyword_name(compiler, value);
  } else if (type_is_special(setting->type, "amount")) {
    TypeKind kind = check_value(compiler, value, nullptr)->kind;
    if (kind != TYPE_INT && kind != TYPE_DURATION && kind != TYPE_ERROR)
      error_at(compiler, value, "expected a number or a duration, found `%s`",
               spelling_of(compiler, value));
  } else if (setting->type->kind != TYPE_SPECIAL) {
    check_as(compiler, value, setting->type);
  }
  forbid_effects(compiler, value, EFFECT_READS | EFFECT_STEP, "a setting");
}

static const Code *lower_settings(Compiler *compiler, const Type *type, const Node *owner,
                                  const Node *body) {
  Builder builder;
  if (!builder_start(&builder, compiler))
    return nullptr;
  Register first = reserve(&builder, type->member_count + 1);
  for (uint32_t i = 0; i < type->member_count; i++) {
    const Member *setting = &type->members[i];
    const Node *entry = body ? node_entry(body, setting->name) : nullptr;
    if (entry && type_is_special(setting->type, "keyword")) {
      emit_integer(&builder, entry, OP_INT, first + i, entry->value->symbol->routine->index);
    } else if (entry && entry->value->checked_type) {
      lower_into(&builder, entry->value, first + i);
      emit_check(&builder, entry->value, first + i, setting->type, setting->name);
    } else if (setting->fallback) {
      emit(&builder, owner, OP_CALL, first + i, setting->fallback->index, first + i);
    } else {
      emit(&builder, owner, OP_NULL, first + i, 0, 0);
    }
  }
  emit(&builder, owner, OP_RECORD, first, reference(&builder, type), first);
  return builder_return(&builder, owner, first);
}

const Code *compile_settings(Compiler *compiler, const char *name, const Node *owner, Node *body) {
  const Type *type = settings_type(compiler, name);
  for (Node *entry = body ? body->items : nullptr; entry; entry = entry->next) {
    const char *key = setting_name(compiler, body, entry);
    const Member *setting = key ? type_member(type, key) : nullptr;
    if (setting) {
      mention(compiler->index, entry->name, setting->node);
      check_setting(compiler, setting, entry->value);
    } else if (key) {
      Spelling spelling = {key};
      consider_members(compiler, &spelling, type);
      Diagnostic *error = error_at(compiler, entry->name, "`%s` has no setting `%s`", name, key);
      if (!diagnostic_suggest(error, &spelling))
        diagnostic_hint(error, "it has %s", member_list(compiler->arena, type));
    }
  }
  return lower_settings(compiler, type, owner, body);
}
