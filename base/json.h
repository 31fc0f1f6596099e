// Building and reading JSON with json-c, a member to a line.
#pragma once

#include "base/arena.h"

#include <json.h>
#include <stdint.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_object, json_object_put)

// Bytes that are not UTF-8 become U+FFFD. Null gives JSON's null.
json_object *json_text(const char *text);

// `key` is not copied, so it must outlast the object. A null text is left out.
void json_set(json_object *object, const char *key, json_object *value);
void json_set_text(json_object *object, const char *key, const char *text);
void json_set_int(json_object *object, const char *key, int64_t number);
void json_set_bool(json_object *object, const char *key, bool truth);

// A real that is written with one decimal place.
json_object *json_tenths(double number);

// Gives `object` those of the named members that `source` has. They are shared, not copied.
void json_share(json_object *object, const json_object *source, const char *const *keys);
#define JSON_KEYS(...) ((const char *const[]){__VA_ARGS__, nullptr})

// Each makes a value last as long as the arena: a new one, or one that has another owner too.
json_object *json_own(Arena *arena, json_object *value);
json_object *json_keep(Arena *arena, json_object *value);

// Each adds an empty container, and returns it to be filled.
json_object *json_set_array(json_object *object, const char *key);
json_object *json_set_object(json_object *object, const char *key);
json_object *json_add_object(json_object *array);

// Null unless the text is strict JSON.
json_object *json_parse(const char *text, size_t length);

// ---- Reading. What is absent, or of another type, reads as nothing: "", 0, false, no items.

json_object *json_get(const json_object *object, const char *key);
[[gnu::returns_nonnull]] const char *json_as_text(json_object *value);
[[gnu::returns_nonnull]] const char *json_get_text(const json_object *object, const char *key);
double json_get_number(const json_object *object, const char *key);
bool json_get_bool(const json_object *object, const char *key);
bool json_has_text(const json_object *object, const char *key, const char *text);

// SIZE_MAX unless it is a whole number from 0 up to, but without, `count`.
size_t json_get_index(const json_object *object, const char *key, size_t count);

size_t json_count(const json_object *array);

// Null past the end.
json_object *json_item(const json_object *array, size_t index);

// Runs its body for each item of an array, up to the first null.
#define for_json(item, array)                                                                      \
  for (size_t item##_index = 0, item##_going = 1; item##_going--;)                                 \
    for (json_object *item##_array = (array), *item;                                               \
         (item = json_item(item##_array, item##_index)); item##_index++)
