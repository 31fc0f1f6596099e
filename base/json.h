// Building JSON with json-c, a member to a line.
#pragma once

#include <glib.h>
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

// Each adds an empty container, and returns it to be filled.
json_object *json_set_array(json_object *object, const char *key);
json_object *json_set_object(json_object *object, const char *key);
json_object *json_add_object(json_object *array);
