// Making, ordering and copying values.
#include "runtime/vm/value.h"

#include <string.h>

// What a record or a widget is, kept just before its items so that a Value stays two words.
typedef struct {
  const void *label;
  Value items[];
} Labelled;

static const void *label_of(Value value) {
  return ((const Labelled *)((const char *)value.items - offsetof(Labelled, items)))->label;
}

static Value *labelled_items(Arena *arena, const void *label, const Value *items, size_t count) {
  Labelled *labelled = arena_allocate(arena, sizeof(Labelled) + count * sizeof(Value));
  labelled->label = label;
  if (items && count)
    memcpy(labelled->items, items, count * sizeof(Value));
  return labelled->items;
}

Value value_string(const char *text) {
  return (Value){VALUE_STRING, strlen(text), .text = text};
}

Value value_from_bytes(Arena *arena, const char *bytes, size_t length) {
  if (g_utf8_validate_len(bytes, length, nullptr))
    return (Value){VALUE_STRING, length, .text = arena_text(arena, bytes, length)};
  return value_string(arena_adopt(arena, g_utf8_make_valid(bytes, length), g_free));
}

Value value_list(const Value *items, size_t count) {
  return (Value){VALUE_LIST, count, .items = items};
}

static int compare_entries(const void *a, const void *b, void *) {
  return value_compare(*(const Value *)a, *(const Value *)b);
}

// Entries of `width` values each, in the order of their first. Of equal ones the last is kept,
// which needs GLib's sort: unlike qsort, it is stable.
static Value sorted_entries(Arena *arena, ValueKind kind, const Value *given, size_t count,
                            size_t width) {
  size_t size = width * sizeof(Value), ordered = 1, kept = 0;
  Value *items = arena_copy(arena, given, count * size);
  while (ordered < count && value_compare(items[(ordered - 1) * width], items[ordered * width]) < 0)
    ordered++;
  if (ordered >= count)
    return (Value){kind, count * width, .items = items};

  G_GNUC_BEGIN_IGNORE_DEPRECATIONS // its successor is newer than Debian's GLib
      g_qsort_with_data(items, count, size, compare_entries, nullptr);
  G_GNUC_END_IGNORE_DEPRECATIONS
  for (size_t i = 0; i < count; i++)
    if (i + 1 == count || !value_equal(items[i * width], items[(i + 1) * width]))
      memmove(&items[kept++ * width], &items[i * width], size);
  return (Value){kind, kept * width, .items = items};
}

Value value_set(Arena *arena, const Value *items, size_t count) {
  return sorted_entries(arena, VALUE_SET, items, count, 1);
}

Value value_map(Arena *arena, const Value *keys_and_values, size_t key_count) {
  return sorted_entries(arena, VALUE_MAP, keys_and_values, key_count, 2);
}

Value value_record(Arena *arena, const Type *type, const Value *fields) {
  uint32_t count = type->member_count;
  return (Value){VALUE_RECORD, count, .items = labelled_items(arena, type, fields, count)};
}

Value value_widget(Arena *arena, const Routine *selector, const Value *arguments) {
  uint32_t count = selector->parameter_count;
  return (Value){VALUE_WIDGET, count, .items = labelled_items(arena, selector, arguments, count)};
}

const Routine *value_selector(Value widget) {
  return label_of(widget);
}

const Type *value_record_type(Value record) {
  return label_of(record);
}

Value value_field(Value record, const char *name) {
  const Type *type = value_record_type(record);
  for (uint32_t i = 0; i < type->member_count; i++)
    if (g_str_equal(type->members[i].name, name))
      return record.items[i];
  g_error("the record %s has no field %s", type->name, name);
}

const Value *value_lookup(Value map, Value key) {
  size_t width = map.kind == VALUE_MAP ? 2 : 1;
  for (size_t low = 0, high = map.count / width; low < high;) {
    size_t middle = (low + high) / 2;
    int order = value_compare(key, map.items[middle * width]);
    if (order == 0)
      return &map.items[middle * width + width - 1];
    if (order < 0)
      high = middle;
    else
      low = middle + 1;
  }
  return nullptr;
}

Value value_zero(Arena *arena, const Type *type) {
  switch (type->kind) {
  case TYPE_BOOL:
    return value_bool(false);
  case TYPE_INT:
    return value_int(0);
  case TYPE_REAL:
    return value_real(0);
  case TYPE_DURATION:
    return value_duration(0);
  case TYPE_STRING:
  case TYPE_PATH:
    return value_string("");
  case TYPE_ENUM:
    return (Value){VALUE_ENUM, .member = type->members};
  case TYPE_LIST:
    return (Value){VALUE_LIST};
  case TYPE_SET:
    return (Value){VALUE_SET};
  case TYPE_MAP:
    return (Value){VALUE_MAP};
  case TYPE_RECORD:
    Value *fields = labelled_items(arena, type, nullptr, type->member_count);
    for (uint32_t i = 0; i < type->member_count; i++)
      fields[i] = value_zero(arena, type->members[i].type);
    return (Value){VALUE_RECORD, type->member_count, .items = fields};
  default:
    return (Value){VALUE_NULL};
  }
}

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

// Kinds that compare with each other count as one.
static ValueKind family(Value value) {
  return value.kind == VALUE_REAL ? VALUE_INT : value.kind == VALUE_SET ? VALUE_LIST : value.kind;
}

bool value_whole_number(Value number, int64_t *integer) {
  if (number.kind == VALUE_INT) {
    *integer = number.integer;
    return true;
  }
  if (number.kind != VALUE_REAL || !(number.real >= -0x1p63 && number.real < 0x1p63))
    return false;
  *integer = (int64_t)number.real;
  return (double)*integer == number.real;
}

// Exact, where turning the int into a real would round it.
static int compare_int_with_real(int64_t integer, double real) {
  if (real >= 0x1p63 || real < -0x1p63)
    return real > 0 ? -1 : 1;
  int64_t whole = (int64_t)real;
  return integer != whole ? ORDER(integer, whole) : ORDER((double)whole, real);
}

int value_compare(Value a, Value b) {
  if (a.kind != b.kind && family(a) != family(b))
    return ORDER(family(a), family(b));
  switch (a.kind) {
  case VALUE_NULL:
    return 0;
  case VALUE_BOOL:
  case VALUE_INT:
  case VALUE_DURATION:
    return b.kind == VALUE_REAL ? compare_int_with_real(a.integer, b.real)
                                : ORDER(a.integer, b.integer);
  case VALUE_REAL:
    return b.kind == VALUE_INT ? -compare_int_with_real(b.integer, a.real) : ORDER(a.real, b.real);
  case VALUE_STRING:
    return a.text == b.text ? 0 : strcmp(a.text, b.text);
  case VALUE_ENUM:
    return ORDER(a.member->index, b.member->index);
  case VALUE_WIDGET:
    if (value_selector(a) != value_selector(b))
      return ORDER(value_selector(a)->index, value_selector(b)->index);
    break;
  default:
    break;
  }
  for (uint32_t i = 0; a.items != b.items && i < MIN(a.count, b.count); i++) {
    int order = value_compare(a.items[i], b.items[i]);
    if (order)
      return order;
  }
  return ORDER(a.count, b.count);
}

bool value_equal(Value a, Value b) {
  if (a.kind == b.kind && a.kind >= VALUE_STRING && a.kind != VALUE_ENUM && a.count != b.count)
    return false;
  return value_compare(a, b) == 0;
}

static uint64_t mix(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * 0x9E3779B97F4A7C15;
  return hash ^ hash >> 32;
}

uint64_t value_hash(Value value) {
  uint64_t hash = mix(1, family(value));
  switch (value.kind) {
  case VALUE_NULL:
    return hash;
  case VALUE_REAL:
    int64_t whole;
    return mix(hash, value_whole_number(value, &whole) ? whole : value.integer);
  case VALUE_BOOL:
  case VALUE_INT:
  case VALUE_DURATION:
    return mix(hash, value.integer);
  case VALUE_ENUM:
    return mix(hash, value.member->index);
  case VALUE_STRING:
    for (uint32_t i = 0; i < value.count; i += 8) {
      uint64_t word = 0;
      // Not memcpy: reading a word straight after a part of it was written stalls the processor.
      for (uint32_t j = MIN(8, value.count - i); j-- > 0;)
        word = word << 8 | (uint8_t)value.text[i + j];
      hash = mix(hash, word);
    }
    return hash;
  default:
    if (value.kind == VALUE_WIDGET)
      hash = mix(hash, value_selector(value)->index);
    for (uint32_t i = 0; i < value.count; i++)
      hash = mix(hash, value_hash(value.items[i]));
    return mix(hash, value.count);
  }
}

Value value_copy(Arena *arena, Value value) {
  if (value.kind == VALUE_STRING)
    value.text = arena_text(arena, value.text, value.count);
  if (!value_has_items(value))
    return value;
  Value *items = value.kind >= VALUE_RECORD
                     ? labelled_items(arena, label_of(value), nullptr, value.count)
                     : arena_new(arena, Value, value.count);
  for (uint32_t i = 0; i < value.count; i++)
    items[i] = value_copy(arena, value.items[i]);
  value.items = items;
  return value;
}
