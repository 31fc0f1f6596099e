// The instructions on strings, lists, sets, maps and records.
#include "runtime/vm/machine.h"

#include <string.h>

// Shorter lists are copied whole by OP_JOIN: most are a model's variables, and are never extended.
static constexpr size_t GROWING_FROM = 16;

// Spelling a collection builds a node for each item.
static constexpr uint64_t SPELLING_PASSES = 16;

static Value *copy_items(Value *to, const Value *from, size_t count) {
  return count ? mempcpy(to, from, count * sizeof(Value)) : to;
}

static bool is_ordered(Value collection) {
  return collection.kind == VALUE_SET || collection.kind == VALUE_MAP;
}

static size_t entry_width(Value collection) {
  return collection.kind == VALUE_MAP ? 2 : 1;
}

bool collection_sorted(Vm *vm, ValueKind kind, const Value *items, size_t count, Value *result) {
  if (!budget_sort(vm, items, count) || !budget_reserve(vm, count * sizeof(Value)))
    return false;
  *result = kind == VALUE_MAP ? value_map(vm->arena, items, count / 2)
                              : value_set(vm->arena, items, count);
  return true;
}

bool collection_gather(Vm *vm, const Value *first, int stride, size_t count, Value *result) {
  Value *items = budget_items(vm, count);
  if (!items)
    return false;
  for (size_t i = 0; i < count; i++)
    items[i] = first[stride * (ptrdiff_t)i];
  *result = value_list(items, count);
  return true;
}

bool collection_distinct(Vm *vm, Value list, Value *result) {
  if (list.kind == VALUE_MAP)
    return collection_gather(vm, list.items, 2, list.count / 2, result);
  Value set = list;
  if (list.kind != VALUE_SET && !collection_sorted(vm, VALUE_SET, list.items, list.count, &set))
    return false;
  *result = value_list(list.items, list.count);
  if (set.count == list.count)
    return true;
  g_autofree bool *taken = g_new0(bool, set.count);
  *result = (Value){VALUE_LIST};
  for (uint32_t i = 0; i < list.count; i++) {
    size_t place = value_lookup(set, list.items[i]) - set.items;
    if (!taken[place] && !collection_append(vm, result, list.items[i]))
      return false;
    taken[place] = true;
  }
  return budget_sort(vm, list.items, list.count);
}

static bool pay_for_lookup(Vm *vm, Value collection, Value key) {
  return budget_touch(vm, &key, 1, 1 + g_bit_storage(collection.count) / 2);
}

bool collection_contains(Vm *vm, Value whole, Value part, Value *result) {
  bool found = false;
  if (whole.kind == VALUE_STRING && part.kind == VALUE_STRING) {
    if (!budget_touch(vm, &whole, 1, 2))
      return false;
    found = memmem(whole.text, whole.count, part.text, part.count) != nullptr;
  } else if (is_ordered(whole)) {
    if (!pay_for_lookup(vm, whole, part))
      return false;
    found = value_lookup(whole, part) != nullptr;
  } else if (whole.kind == VALUE_LIST) {
    uint32_t tried = 0;
    while (tried < whole.count && !found)
      found = value_equal(whole.items[tried++], part);
    if (!budget_touch(vm, whole.items, tried, 1))
      return false;
  } else {
    return vm_raise(vm, FAULT_VALUE, "%s cannot contain %s", vm_show(vm, whole), vm_show(vm, part));
  }
  *result = value_bool(found);
  return true;
}

bool collection_text(Vm *vm, const Value *parts, size_t count, const char *between, Value *result) {
  Value *texts = budget_items(vm, count);
  if (!texts)
    return false;
  uint64_t gap = strlen(between), length = count ? gap * (count - 1) : 0;
  for (size_t i = 0; i < count; i++) {
    texts[i] = parts[i];
    if (parts[i].kind != VALUE_STRING) {
      bool simple = parts[i].kind == VALUE_INT || parts[i].kind == VALUE_ENUM;
      if (!budget_touch(vm, &parts[i], 1, simple ? 4 : SPELLING_PASSES))
        return false;
      texts[i] = value_string(value_to_text(vm->arena, parts[i]));
      if (!budget_reserve(vm, texts[i].count))
        return false;
    }
    length += texts[i].count;
  }
  char *text = budget_text(vm, length), *end = text;
  if (!text)
    return false;
  for (size_t i = 0; i < count; i++)
    end = mempcpy(i ? mempcpy(end, between, gap) : end, texts[i].text, texts[i].count);
  *result = (Value){VALUE_STRING, length, .text = text};
  return true;
}

bool collection_append(Vm *vm, Value *list, Value item) {
  bool full = !(list->count & (list->count - 1));
  if (!budget_touch(vm, &item, 1, 1) ||
      (full && !budget_reserve(vm, MAX(2 * list->count, 1) * sizeof(Value))))
    return false;
  Value *items = (Value *)list->items;
  arena_push(vm->arena, items, list->count, item);
  list->items = items;
  return true;
}

bool collection_range(Vm *vm, int64_t low, int64_t high, Value *result) {
  uint64_t count = high < low ? 0 : MIN((uint64_t)high - low, UINT64_MAX - 1) + 1;
  if (count > VM_MEMORY_LIMIT / sizeof(Value))
    return vm_raise(vm, FAULT_LIMIT, "%s..%s is too long to list: the limit is %zu items",
                    vm_show(vm, value_int(low)), vm_show(vm, value_int(high)),
                    VM_MEMORY_LIMIT / sizeof(Value));
  Value *items = budget_items(vm, count);
  if (!items)
    return false;
  for (uint64_t i = 0; i < count; i++)
    items[i] = value_int(low + (int64_t)i);
  *result = value_list(items, count);
  return true;
}

// Values never change, but the room behind the longest list in a buffer is nobody's yet.
static bool join_lists(Vm *vm, Value a, Value b, Value *result) {
  size_t count = (size_t)a.count + b.count;
  Value *items = vm->growing.items;
  bool extends = items && a.items == items && a.count == vm->growing.count;
  if (!budget_touch(vm, b.items, b.count, 1))
    return false;
  if (!extends || count > vm->growing.capacity) {
    size_t capacity = extends ? 2 * count : count;
    if (!budget_touch(vm, a.items, a.count, 1))
      return false;
    items = budget_items(vm, capacity);
    if (!items)
      return false;
    copy_items(items, a.items, a.count);
    if (count >= GROWING_FROM)
      vm->growing = (typeof(vm->growing)){items, .capacity = capacity};
  }
  copy_items(items + a.count, b.items, b.count);
  if (items == vm->growing.items)
    vm->growing.count = count;
  *result = value_list(items, count);
  return true;
}

static bool merge(Vm *vm, Value a, Value b, Value *result) {
  if (!budget_touch(vm, a.items, a.count, 1) || !budget_touch(vm, b.items, b.count, 1))
    return false;
  Value *items = budget_items(vm, (size_t)a.count + b.count), *end = items;
  if (!items)
    return false;
  size_t width = entry_width(a);
  for (size_t i = 0, j = 0; i < a.count || j < b.count;) {
    int order = i == a.count ? 1 : j == b.count ? -1 : value_compare(a.items[i], b.items[j]);
    end = copy_items(end, order < 0 ? &a.items[i] : &b.items[j], width);
    i += order <= 0 ? width : 0;
    j += order >= 0 ? width : 0;
  }
  *result = (Value){a.kind, end - items, .items = items};
  return true;
}

bool collection_join(Vm *vm, Value a, Value b, Value *result) {
  if (a.kind == VALUE_STRING)
    return collection_text(vm, (Value[]){a, b}, 2, "", result);
  if (a.kind == VALUE_LIST)
    return join_lists(vm, a, b, result);
  return (is_ordered(b) || collection_sorted(vm, a.kind, b.items, b.count, &b)) &&
         merge(vm, a, b, result);
}

bool collection_without(Vm *vm, Value whole, Value unwanted, Value *result) {
  if (!is_ordered(unwanted) &&
      !collection_sorted(vm, VALUE_SET, unwanted.items, unwanted.count, &unwanted))
    return false;
  if (!budget_touch(vm, whole.items, whole.count, 1 + g_bit_storage(unwanted.count) / 2))
    return false;
  Value *items = budget_items(vm, whole.count), *end = items;
  if (!items)
    return false;
  for (size_t i = 0; i < whole.count; i += entry_width(whole))
    if (!value_lookup(unwanted, whole.items[i]))
      end = copy_items(end, &whole.items[i], entry_width(whole));
  *result = (Value){whole.kind, end - items, .items = items};
  return true;
}

static bool check_index(Vm *vm, Value list, Value index) {
  if (index.integer >= 0 && index.integer < list.count)
    return true;
  if (!list.count)
    return vm_raise(vm, FAULT_INDEX, "there is no item %s: the list is empty", vm_show(vm, index));
  return vm_raise(vm, FAULT_INDEX, "there is no item %s in %s, whose indices are 0..%u",
                  vm_show(vm, index), vm_show(vm, list), list.count - 1);
}

bool collection_index(Vm *vm, Value whole, Value index, Value *result) {
  if (whole.kind != VALUE_MAP) {
    if (!check_index(vm, whole, index))
      return false;
    *result = whole.items[index.integer];
    return true;
  }
  const Value *found = value_lookup(whole, index);
  if (!found)
    return vm_raise(vm, FAULT_INDEX, "there is no key %s in %s", vm_show(vm, index),
                    vm_show(vm, whole));
  *result = *found;
  return pay_for_lookup(vm, whole, index);
}

bool collection_pick(Vm *vm, Value json, Value index, Value *result) {
  const Value *found = nullptr;
  int64_t position;
  if (json.kind == VALUE_MAP && index.kind == VALUE_STRING) {
    if (!pay_for_lookup(vm, json, index))
      return false;
    found = value_lookup(json, index);
  } else if (json.kind == VALUE_LIST && value_whole_number(index, &position)) {
    found = position >= 0 && position < json.count ? &json.items[position] : nullptr;
  } else if (json.kind != VALUE_NULL) {
    bool named = index.kind == VALUE_STRING;
    return vm_raise(vm, FAULT_INDEX, "%s is not %s, so it has no %s %s", vm_show(vm, json),
                    named ? "an object" : "an array", named ? "field" : "item", vm_show(vm, index));
  }
  *result = found ? *found : (Value){VALUE_NULL};
  return true;
}

bool collection_set_index(Vm *vm, Value *whole, Value index, Value item) {
  if (whole->kind == VALUE_MAP)
    return merge(vm, *whole, (Value){VALUE_MAP, 2, .items = (Value[]){index, item}}, whole);
  Value *items = check_index(vm, *whole, index) ? budget_items(vm, whole->count) : nullptr;
  if (!items)
    return false;
  copy_items(items, whole->items, whole->count);
  items[index.integer] = item;
  whole->items = items;
  return budget_touch(vm, items, whole->count, 1);
}

bool collection_set_field(Vm *vm, Value *record, uint32_t field, Value item) {
  if (!budget_reserve(vm, record->count * sizeof(Value)))
    return false;
  *record = value_record(vm->arena, value_record_type(*record), record->items);
  ((Value *)record->items)[field] = item;
  return budget_touch(vm, record->items, record->count, 1);
}
