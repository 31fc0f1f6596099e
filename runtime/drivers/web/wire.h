// Reading and writing the JSON that browsers speak.
#pragma once

#include "base/arena.h"
#include "base/json.h"

// What lies at a path such as "frame.url". Where there is nothing: null, "" or 0.
json_object *wire_get(json_object *json, const char *path);
const char *wire_text(json_object *json, const char *path);
double wire_number(json_object *json, const char *path);

// Of an array; anything else has none.
size_t wire_length(json_object *array);
json_object *wire_item(json_object *array, size_t index);

// As JSON text, which lasts as long as `json` and until it is spelt again.
const char *wire_spell(json_object *json);

// A JSON string that holds `text`, with its quotes.
const char *wire_quote(Arena *arena, const char *text);

// Hands `json` to the arena.
json_object *wire_keep(Arena *arena, json_object *json);
