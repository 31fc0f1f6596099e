// The values of a running script. They never change, and what they point to lives in an arena.
#pragma once

#include "compiler/ir.h"

#include <json.h>

typedef enum : uint8_t {
  VALUE_NULL, // JSON's null, and a setting that is not given
  VALUE_BOOL,
  VALUE_INT,
  VALUE_REAL,
  VALUE_DURATION,
  VALUE_STRING,
  VALUE_ENUM,
  VALUE_LIST,
  VALUE_SET,
  VALUE_MAP,
  VALUE_RECORD,
  VALUE_WIDGET,
} ValueKind;

typedef struct Value {
  ValueKind kind;
  uint32_t count; // bytes of a string; items of a list, set, record or widget; twice a map's keys
  union {
    int64_t integer;  // a bool's 0 or 1, and a duration's milliseconds, too
    double real;      // always finite
    const char *text; // UTF-8, ended by its only NUL
    const Member *member;
    // A set's are in order. A map's are key, value, key, value, in the order of the keys.
    // A record's are its fields, and a widget's the arguments of its selector.
    const struct Value *items;
  };
} Value;

// No value that the vm makes is nested deeper than this, so passes over one may recurse.
constexpr int VALUE_DEPTH_LIMIT = 200;

static inline bool value_has_items(Value value) {
  return value.kind >= VALUE_LIST;
}

static inline Value value_bool(bool truth) {
  return (Value){VALUE_BOOL, .integer = truth};
}

static inline Value value_int(int64_t integer) {
  return (Value){VALUE_INT, .integer = integer};
}

static inline Value value_real(double real) {
  return (Value){VALUE_REAL, .real = real};
}

static inline Value value_duration(int64_t milliseconds) {
  return (Value){VALUE_DURATION, .integer = milliseconds};
}

// Neither copies what it is given.
Value value_string(const char *text);
Value value_list(const Value *items, size_t count);

// A copy of text from outside, with U+FFFD for each NUL and for whatever is not UTF-8.
Value value_from_bytes(Arena *arena, const char *bytes, size_t length);

// Each copies the array. Of a map's equal keys, the last one counts.
Value value_set(Arena *arena, const Value *items, size_t count);
Value value_map(Arena *arena, const Value *keys_and_values, size_t key_count);
Value value_record(Arena *arena, const Type *type, const Value *fields);
Value value_widget(Arena *arena, const Routine *selector, const Value *arguments);

// A widget is the call that describes it: `css("li").nth(0)` has the selector `nth` and the items
// `css("li")` and `0`.
const Routine *value_selector(Value widget);
const Type *value_record_type(Value record);

// A field that the record is known to have.
Value value_field(Value record, const char *name);

// What a map has for `key`, or a set's own copy of it; or null.
const Value *value_lookup(Value map, Value key);

// Whether it is an int, or a real that equals one.
bool value_whole_number(Value number, int64_t *integer);

// The simplest value of a type: false, 0, "", [].
Value value_zero(Arena *arena, const Type *type);

// A total order, the same on every machine. An int and a real compare as numbers.
int value_compare(Value a, Value b);
bool value_equal(Value a, Value b);
uint64_t value_hash(Value value);

// A copy that shares no memory with `value`, other than the IR.
Value value_copy(Arena *arena, Value value);

// The expression that gives the value, for the printer.
Node *value_to_node(Arena *arena, Value value);

// As a script would write it: `["tea"]`, `css("li").nth(0)`.
const char *value_spelling(Arena *arena, Value value);

// As `"${value}"` shows it: a string as it is, and the rest spelt.
const char *value_to_text(Arena *arena, Value value);

// The spelling, cut short for a message if it is long.
const char *value_summary(Arena *arena, Value value);

// A duration is its milliseconds; an enum member, its name; a widget, its spelling.
json_object *value_to_json(Value value);
Value value_from_json(Arena *arena, json_object *json);

// The same as compact text.
const char *value_json_text(Arena *arena, Value value);

constexpr int VALUE_JSON_DEPTH_LIMIT = 150;

// Null, or why the string is not JSON.
const char *value_parse_json(Arena *arena, Value text, Value *result);
