// Fitting a value to a type: conversions, and the checks of ranges.
#include "runtime/vm/machine.h"

static bool misfit(Vm *vm, Value value, const Type *type) {
  const char *name = type_spelling(vm->arena, type);
  return vm_raise(vm, FAULT_VALUE, "expected a value of type `%s`, but this is %s", name,
                  vm_show(vm, value));
}

// Absolute, so that it means the same wherever it is passed, and converting it again does no harm.
static bool resolve_path(Vm *vm, Value path, Value *result) {
  const Source *source = vm_place(vm).source;
  g_autofree char *folder = g_path_get_dirname(source ? source->path : ".");
  g_autofree char *base = g_canonicalize_filename(folder, nullptr);
  g_autofree char *whole = g_canonicalize_filename(path.text, base);
  *result = value_from_bytes(vm->arena, whole, strlen(whole));
  return budget_reserve(vm, result->count) && budget_spend(vm, 100);
}

// The keys of JSON are strings, whatever they stand for.
static bool convert_key(Vm *vm, Value key, const Type *type, Value *result) {
  int64_t integer;
  if (type->kind == TYPE_JSON)
    return collection_text(vm, &key, 1, "", result);
  if (key.kind == VALUE_STRING && type->kind == TYPE_INT &&
      g_ascii_string_to_signed(key.text, 10, INT64_MIN, INT64_MAX, &integer, nullptr))
    key = value_int(integer);
  return convert_value(vm, key, type, result);
}

static bool convert_items(Vm *vm, Value value, ValueKind kind, const Type *key, const Type *element,
                          Value *result) {
  Value *items = budget_items(vm, value.count);
  if (!items)
    return false;
  for (uint32_t i = 0; i < value.count; i++)
    if (!(kind == VALUE_MAP && i % 2 == 0 ? convert_key(vm, value.items[i], key, &items[i])
                                          : convert_value(vm, value.items[i], element, &items[i])))
      return false;
  if (kind != VALUE_LIST && value.count > 1)
    return collection_sorted(vm, kind, items, value.count, result);
  *result = (Value){kind, value.count, .items = items};
  return true;
}

static bool record_to_json(Vm *vm, Value record, const Type *json, Value *result) {
  Value *entries = budget_items(vm, 2 * record.count);
  if (!entries)
    return false;
  for (uint32_t i = 0; i < record.count; i++) {
    entries[2 * i] = value_string(value_record_type(record)->members[i].name);
    if (!convert_value(vm, record.items[i], json, &entries[2 * i + 1]))
      return false;
  }
  return collection_sorted(vm, VALUE_MAP, entries, 2 * record.count, result);
}

static bool convert_to_json(Vm *vm, Value value, const Type *json, Value *result) {
  switch (value.kind) {
  case VALUE_ENUM:
  case VALUE_WIDGET:
    return collection_text(vm, &value, 1, "", result);
  case VALUE_LIST:
  case VALUE_SET:
    return convert_items(vm, value, VALUE_LIST, nullptr, json, result);
  case VALUE_MAP:
    return convert_items(vm, value, VALUE_MAP, json, json, result);
  case VALUE_RECORD:
    return record_to_json(vm, value, json, result);
  default:
    *result = value.kind == VALUE_DURATION ? value_int(value.integer) : value;
    return true;
  }
}

static bool convert_to_record(Vm *vm, Value object, const Type *type, Value *result) {
  Value *fields = budget_items(vm, type->member_count);
  if (!fields)
    return false;
  for (uint32_t i = 0; i < type->member_count; i++) {
    const Member *member = &type->members[i];
    const Value *given = value_lookup(object, value_string(member->name));
    if (!given && member->type->kind != TYPE_JSON)
      return vm_raise(vm, FAULT_VALUE, "a `%s` needs the field `%s`, but this is %s", type->name,
                      member->name, vm_show(vm, object));
    if (given && !convert_value(vm, *given, member->type, &fields[i]))
      return false;
  }
  *result = value_record(vm->arena, type, fields);
  return true;
}

static bool convert_to_member(Vm *vm, Value name, const Type *type, Value *result) {
  const Member *member = type_member(type, name.text);
  if (!member)
    return misfit(vm, name, type);
  *result = (Value){VALUE_ENUM, .member = member};
  return budget_spend(vm, type->member_count);
}

bool convert_value(Vm *vm, Value value, const Type *type, Value *result) {
  if (!budget_spend(vm, 4))
    return false;
  ValueKind wanted = value.kind;
  int64_t integer;
  switch (type->kind) {
  case TYPE_BOOL:
    wanted = VALUE_BOOL;
    break;
  case TYPE_INT:
  case TYPE_DURATION:
    wanted = type->kind == TYPE_INT ? VALUE_INT : VALUE_DURATION;
    if (value_whole_number(value, &integer))
      value = (Value){wanted, .integer = integer};
    break;
  case TYPE_REAL:
    wanted = VALUE_REAL;
    if (value.kind == VALUE_INT)
      value = value_real((double)value.integer);
    break;
  case TYPE_STRING:
    wanted = VALUE_STRING;
    break;
  case TYPE_PATH:
    return value.kind == VALUE_STRING ? resolve_path(vm, value, result) : misfit(vm, value, type);
  case TYPE_ENUM:
    if (value.kind == VALUE_STRING)
      return convert_to_member(vm, value, type, result);
    wanted = VALUE_ENUM;
    break;
  case TYPE_RECORD:
    if (value.kind == VALUE_MAP)
      return convert_to_record(vm, value, type, result);
    wanted = VALUE_RECORD;
    break;
  case TYPE_LIST:
  case TYPE_SET:
    if (value.kind != VALUE_LIST && value.kind != VALUE_SET)
      return misfit(vm, value, type);
    return convert_items(vm, value, type->kind == TYPE_SET ? VALUE_SET : VALUE_LIST, nullptr,
                         type->element, result);
  case TYPE_MAP:
    // Lua has one empty table for both.
    if (value.kind != VALUE_MAP && !(value.kind == VALUE_LIST && !value.count))
      return misfit(vm, value, type);
    return convert_items(vm, value, VALUE_MAP, type->key, type->element, result);
  case TYPE_JSON:
    return convert_to_json(vm, value, type, result);
  case TYPE_WIDGET:
    wanted = VALUE_WIDGET;
    break;
  default:
    break;
  }
  if (value.kind != wanted)
    return misfit(vm, value, type);
  *result = value;
  return true;
}

// The way from what is being checked down to one number in it, innermost step first.
typedef struct Way {
  const struct Way *outer;
  const char *name;   // of the whole, or of a field
  const Value *index; // in a list or a map; with neither, it is in a set or is a key
} Way;

static const char *way_spelling(Vm *vm, const Way *way, bool *exact) {
  if (!way->outer)
    return way->name;
  const char *outer = way_spelling(vm, way->outer, exact);
  *exact = *exact && (way->name || way->index);
  return !*exact     ? outer
         : way->name ? arena_printf(vm->arena, "%s.%s", outer, way->name)
                     : arena_printf(vm->arena, "%s[%s]", outer, vm_show(vm, *way->index));
}

static bool check_range(Vm *vm, Value value, const Type *range, const Way *way) {
  Value low = vm->script->globals[range->low], high = vm->script->globals[range->high];
  if (global_is_missing(low) || global_is_missing(high))
    return vm_fail(vm, "this range has no ends yet");
  if (value.integer >= low.integer && value.integer <= high.integer)
    return true;
  bool exact = true;
  const char *name = way_spelling(vm, way, &exact);
  return vm_raise(vm, FAULT_RANGE, "`%s` would %s %s, outside %s..%s%s", name,
                  exact ? "be" : "hold", vm_show(vm, value), vm_show(vm, low), vm_show(vm, high),
                  low.integer > high.integer
                      ? ", which is empty because its low end is above its high end"
                      : "");
}

static bool check_within(Vm *vm, Value value, const Type *type, const Way *way) {
  if (!type->bounded || value.kind == VALUE_NULL)
    return true;
  if (type->kind == TYPE_INT)
    return check_range(vm, value, type, way);
  for (uint32_t i = 0; i < value.count; i++) {
    Value position = value_int(i);
    Way inner = {way};
    const Type *part = type->element;
    if (type->kind == TYPE_RECORD) {
      inner.name = type->members[i].name;
      part = type->members[i].type;
    } else if (type->kind == TYPE_LIST) {
      inner.index = &position;
    } else if (type->kind == TYPE_MAP && i % 2) {
      inner.index = &value.items[i - 1];
    } else if (type->kind == TYPE_MAP) {
      part = type->key;
    }
    if (!check_within(vm, value.items[i], part, &inner))
      return false;
  }
  return budget_spend(vm, 4 * (uint64_t)value.count);
}

bool check_ranges(Vm *vm, Value value, const Type *type, const char *name) {
  return check_within(vm, value, type, &(Way){.name = name});
}
