// The builtins on collections, and those that take a string as a list of characters.
#include "runtime/vm/builtins.h"

#include <stdckdint.h>
#include <string.h>

static bool measure(Vm *vm, Value value, int64_t *length) {
  if (value.kind == VALUE_STRING) {
    *length = g_utf8_strlen(value.text, value.count);
    return budget_spend(vm, value.count / 2);
  }
  *length = value.kind == VALUE_MAP ? value.count / 2 : value.count;
  return value_has_items(value) ||
         vm_raise(vm, FAULT_VALUE, "%s has no length", vm_show(vm, value));
}

static bool length(const BuiltinCall *call) {
  *call->result = value_int(0);
  return measure(call->vm, call->arguments[0], &call->result->integer);
}

static int64_t position_in(int64_t count, int64_t index) {
  return index < 0 ? MAX(count + index, 0) : MIN(index, count);
}

static bool slice(const BuiltinCall *call) {
  Value whole = call->arguments[0];
  int64_t count;
  if (!measure(call->vm, whole, &count))
    return false;
  int64_t start = position_in(count, call->arguments[1].integer);
  int64_t end = call->count > 2 ? position_in(count, call->arguments[2].integer) : count;
  if (whole.kind != VALUE_STRING)
    return builtin_gives(call, end > start ? value_list(whole.items + start, end - start)
                                           : (Value){VALUE_LIST});
  const char *first = g_utf8_offset_to_pointer(whole.text, start);
  const char *last = g_utf8_offset_to_pointer(first, MAX(end - start, 0));
  return builtin_copy_text(call->vm, first, last - first, call->result);
}

static bool index_of(const BuiltinCall *call) {
  Value whole = call->arguments[0], part = call->arguments[1];
  int64_t index = -1;
  if (whole.kind == VALUE_STRING) {
    const char *found = memmem(whole.text, whole.count, part.text, part.count);
    index = found ? g_utf8_pointer_to_offset(whole.text, found) : -1;
  } else {
    for (uint32_t i = 0; i < whole.count && index < 0; i++)
      index = value_equal(whole.items[i], part) ? (int64_t)i : -1;
  }
  return budget_touch(call->vm, &whole, 1, 2) && builtin_gives(call, value_int(index));
}

static bool count_of(const BuiltinCall *call) {
  Value list = call->arguments[0];
  *call->result = value_int(0);
  for (uint32_t i = 0; i < list.count; i++)
    call->result->integer += value_equal(list.items[i], call->arguments[1]);
  return budget_touch(call->vm, &list, 1, 1);
}

static int compare_items(const void *a, const void *b) {
  return value_compare(*(const Value *)a, *(const Value *)b);
}

static bool sorted(const BuiltinCall *call) {
  Value list = call->arguments[0];
  if (!budget_sort(call->vm, list.items, list.count) ||
      !collection_gather(call->vm, list.items, 1, list.count, call->result))
    return false;
  qsort((Value *)call->result->items, list.count, sizeof(Value), compare_items);
  return true;
}

static bool reversed(const BuiltinCall *call) {
  Value list = call->arguments[0];
  const Value *last = list.count ? &list.items[list.count - 1] : nullptr;
  return collection_gather(call->vm, last, -1, list.count, call->result);
}

static bool distinct(const BuiltinCall *call) {
  return collection_distinct(call->vm, call->arguments[0], call->result);
}

static bool half_of_map(const BuiltinCall *call, int first) {
  Value map = call->arguments[0];
  if (map.kind != VALUE_MAP)
    return vm_raise(call->vm, FAULT_VALUE, "%s is not an object, so it has no %s",
                    vm_show(call->vm, map), call->routine->name);
  return collection_gather(call->vm, map.count ? &map.items[first] : nullptr, 2, map.count / 2,
                           call->result);
}

static bool keys(const BuiltinCall *call) {
  return half_of_map(call, 0);
}

static bool values(const BuiltinCall *call) {
  return half_of_map(call, 1);
}

static bool any(const BuiltinCall *call) {
  return collection_contains(call->vm, call->arguments[0], value_bool(true), call->result);
}

static bool all(const BuiltinCall *call) {
  return collection_contains(call->vm, call->arguments[0], value_bool(false), call->result) &&
         builtin_gives(call, value_bool(!call->result->integer));
}

static bool repeat(const BuiltinCall *call) {
  Vm *vm = call->vm;
  Value part = call->arguments[0];
  int64_t times = call->arguments[1].integer;
  uint64_t count;
  if (times < 0)
    return vm_raise(vm, FAULT_VALUE, "cannot repeat something %s times",
                    vm_show(vm, call->arguments[1]));
  if (ckd_mul(&count, part.count, times))
    count = UINT64_MAX;
  bool text = part.kind == VALUE_STRING;
  char *bytes = text ? budget_text(vm, count) : (char *)budget_items(vm, count);
  if (!bytes || (count && !text && !budget_touch(vm, part.items, part.count, times)))
    return false;
  size_t unit = text ? 1 : sizeof(Value), size = count * unit;
  if (size)
    memcpy(bytes, text ? (const void *)part.text : part.items, part.count * unit);
  for (size_t filled = part.count * unit; filled < size; filled *= 2)
    memcpy(bytes + filled, bytes, MIN(filled, size - filled));
  return builtin_gives(call, text ? (Value){VALUE_STRING, count, .text = bytes}
                                  : value_list((Value *)bytes, count));
}

static bool read_by_compiler(const BuiltinCall *call) {
  return vm_fail(call->vm, "`%s` needs the name of a file, written as a plain string",
                 call->routine->name);
}

const Builtin LIST_BUILTINS[] = {
    {"all", all},           {"any", any},
    {"count", count_of},    {"csv", read_by_compiler},
    {"distinct", distinct}, {"index_of", index_of},
    {"keys", keys},         {"len", length},
    {"repeat", repeat},     {"reversed", reversed},
    {"slice", slice},       {"sorted", sorted},
    {"values", values},     {},
};
