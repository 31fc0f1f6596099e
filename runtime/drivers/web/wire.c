#include "runtime/drivers/web/wire.h"

json_object *wire_get(json_object *json, const char *path) {
  for (const char *dot; (dot = strchr(path, '.')); path = dot + 1) {
    char key[64];
    g_strlcpy(key, path, MIN(sizeof key, (size_t)(dot - path) + 1));
    json = json_object_object_get(json, key);
  }
  return json_object_object_get(json, path);
}

const char *wire_text(json_object *json, const char *path) {
  json_object *text = wire_get(json, path);
  return text ? json_object_get_string(text) : "";
}

double wire_number(json_object *json, const char *path) {
  return json_object_get_double(wire_get(json, path));
}

size_t wire_length(json_object *array) {
  return json_object_is_type(array, json_type_array) ? json_object_array_length(array) : 0;
}

json_object *wire_item(json_object *array, size_t index) {
  return index < wire_length(array) ? json_object_array_get_idx(array, index) : nullptr;
}

const char *wire_spell(json_object *json) {
  return json_object_to_json_string_ext(json, JSON_C_TO_STRING_NOSLASHESCAPE);
}

const char *wire_quote(Arena *arena, const char *text) {
  g_autoptr(json_object) json = json_text(text);
  return arena_printf(arena, "%s", wire_spell(json));
}

static void release(void *json) {
  json_object_put(json);
}

json_object *wire_keep(Arena *arena, json_object *json) {
  return arena_adopt(arena, json, release);
}
