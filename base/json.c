#include "base/json.h"

#include <math.h>

json_object *json_text(const char *text) {
  if (!text)
    return nullptr;
  if (g_utf8_validate(text, -1, nullptr))
    return json_object_new_string(text);
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  return json_object_new_string(valid);
}

void json_set(json_object *object, const char *key, json_object *value) {
  json_object_object_add_ex(object, key, value, JSON_C_OBJECT_ADD_CONSTANT_KEY);
}

void json_set_text(json_object *object, const char *key, const char *text) {
  if (text)
    json_set(object, key, json_text(text));
}

void json_set_int(json_object *object, const char *key, int64_t number) {
  json_set(object, key, json_object_new_int64(number));
}

void json_set_bool(json_object *object, const char *key, bool truth) {
  json_set(object, key, json_object_new_boolean(truth));
}

json_object *json_tenths(double number) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  number = isfinite(number) ? CLAMP(number, -1e18, 1e18) : 0;
  return json_object_new_double_s(number, g_ascii_formatd(text, sizeof text, "%.1f", number));
}

void json_share(json_object *object, const json_object *source, const char *const *keys) {
  for (; *keys; keys++)
    if (json_get(source, *keys))
      json_set(object, *keys, json_object_get(json_get(source, *keys)));
}

static void release(void *value) {
  json_object_put(value);
}

json_object *json_own(Arena *arena, json_object *value) {
  return arena_adopt(arena, value, release);
}

json_object *json_keep(Arena *arena, json_object *value) {
  return json_own(arena, json_object_get(value));
}

json_object *json_set_array(json_object *object, const char *key) {
  json_object *array = json_object_new_array_ext(1);
  json_set(object, key, array);
  return array;
}

json_object *json_set_object(json_object *object, const char *key) {
  json_object *inner = json_object_new_object();
  json_set(object, key, inner);
  return inner;
}

json_object *json_add_object(json_object *array) {
  json_object *object = json_object_new_object();
  json_object_array_add(array, object);
  return object;
}

json_object *json_parse(const char *text, size_t length) {
  json_tokener *tokener = json_tokener_new_ex(128);
  json_tokener_set_flags(tokener, JSON_TOKENER_STRICT);
  json_object *json = json_tokener_parse_ex(tokener, text, (int)MIN(length, INT_MAX));
  json_tokener_free(tokener);
  return json;
}

json_object *json_get(const json_object *object, const char *key) {
  return json_object_object_get(object, key);
}

const char *json_as_text(json_object *value) {
  return json_object_is_type(value, json_type_string) ? json_object_get_string(value) : "";
}

const char *json_get_text(const json_object *object, const char *key) {
  return json_as_text(json_get(object, key));
}

double json_get_number(const json_object *object, const char *key) {
  return json_object_get_double(json_get(object, key));
}

bool json_get_bool(const json_object *object, const char *key) {
  return json_object_get_boolean(json_get(object, key));
}

bool json_has_text(const json_object *object, const char *key, const char *text) {
  return g_str_equal(json_get_text(object, key), text);
}

size_t json_get_index(const json_object *object, const char *key, size_t count) {
  json_object *value = json_get(object, key);
  int64_t index = json_object_is_type(value, json_type_int) ? json_object_get_int64(value) : -1;
  return index >= 0 && (size_t)index < count ? (size_t)index : SIZE_MAX;
}

size_t json_count(const json_object *array) {
  return json_object_is_type(array, json_type_array) ? json_object_array_length(array) : 0;
}

json_object *json_item(const json_object *array, size_t index) {
  return json_object_is_type(array, json_type_array) ? json_object_array_get_idx(array, index)
                                                     : nullptr;
}
