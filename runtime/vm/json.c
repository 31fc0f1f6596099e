// Values to and from json-c's.
#include "base/json.h"
#include "runtime/vm/value.h"

#include <math.h>
#include <string.h>

static json_object *to_json(Arena *scratch, Value value) {
  switch (value.kind) {
  case VALUE_NULL:
    return nullptr;
  case VALUE_BOOL:
    return json_object_new_boolean(value.integer != 0);
  case VALUE_INT:
  case VALUE_DURATION:
    return json_object_new_int64(value.integer);
  case VALUE_REAL: // json-c itself would write 0.1 as 0.10000000000000001
    return json_object_new_double_s(value.real, value_spelling(scratch, value));
  case VALUE_STRING:
  case VALUE_ENUM:
  case VALUE_WIDGET:
    return json_object_new_string(value_to_text(scratch, value));
  case VALUE_LIST:
  case VALUE_SET:
    json_object *array = json_object_new_array();
    for (uint32_t i = 0; i < value.count; i++)
      json_object_array_add(array, to_json(scratch, value.items[i]));
    return array;
  case VALUE_MAP:
    json_object *map = json_object_new_object();
    for (uint32_t i = 0; i < value.count; i += 2)
      json_object_object_add(map, value_to_text(scratch, value.items[i]),
                             to_json(scratch, value.items[i + 1]));
    return map;
  case VALUE_RECORD:
    json_object *record = json_object_new_object();
    for (uint32_t i = 0; i < value.count; i++)
      json_object_object_add(record, value_record_type(value)->members[i].name,
                             to_json(scratch, value.items[i]));
    return record;
  }
  unreachable();
}

json_object *value_to_json(Value value) {
  g_autoptr(Arena) scratch = arena_create();
  return to_json(scratch, value);
}

Value value_from_json(Arena *arena, json_object *json) {
  switch (json_object_get_type(json)) {
  case json_type_null:
    return (Value){VALUE_NULL};
  case json_type_boolean:
    return value_bool(json_object_get_boolean(json));
  case json_type_int:
    if (json_object_get_uint64(json) <= INT64_MAX)
      return value_int(json_object_get_int64(json));
    [[fallthrough]];
  case json_type_double:
    double real = json_object_get_double(json);
    return isfinite(real) ? value_real(real) : (Value){VALUE_NULL};
  case json_type_string:
    return value_from_bytes(arena, json_object_get_string(json), json_object_get_string_len(json));
  case json_type_array:
    size_t length = json_object_array_length(json);
    Value *items = arena_new(arena, Value, length);
    for (size_t i = 0; i < length; i++)
      items[i] = value_from_json(arena, json_object_array_get_idx(json, i));
    return value_list(items, length);
  case json_type_object:
    Value *entries = arena_new(arena, Value, 2 * json_object_object_length(json));
    size_t count = 0;
    json_object_object_foreach(json, key, member) {
      entries[count++] = value_from_bytes(arena, key, strlen(key));
      entries[count++] = value_from_json(arena, member);
    }
    return value_map(arena, entries, count / 2);
  }
  unreachable();
}

const char *value_json_text(Arena *arena, Value value) {
  g_autoptr(json_object) json = value_to_json(value);
  size_t length;
  const char *text = json_object_to_json_string_length(
      json, JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE, &length);
  return arena_text(arena, text, length);
}

const char *value_parse_json(Arena *arena, Value text, Value *result) {
  size_t mark = g_str_has_prefix(text.text, "\uFEFF") ? strlen("\uFEFF") : 0;
  json_tokener *tokener = json_tokener_new_ex(VALUE_JSON_DEPTH_LIMIT);
  json_tokener_set_flags(tokener, JSON_TOKENER_STRICT);
  // With its NUL, which tells json-c that a number at the end is whole.
  g_autoptr(json_object) json =
      json_tokener_parse_ex(tokener, text.text + mark, (int)(text.count - mark + 1));
  enum json_tokener_error error = json_tokener_get_error(tokener);
  json_tokener_free(tokener);
  if (error != json_tokener_success)
    return json_tokener_error_desc(error);
  *result = value_from_json(arena, json);
  return nullptr;
}
