// HTTP in a script's terms, for the HTTP driver and for Lua's `mbt.http`.
#pragma once

#include "base/http.h"
#include "runtime/vm/value.h"

// Fills in the query, the headers and the body of a request that has its method and its address.
// `options` is a map with any of the keys `query`, `headers`, `json`, `form`, `files`, `text` and
// `redirects`; its headers replace those of the same names. Null, or what is wrong with them.
const char *request_complete(Arena *arena, HttpRequest *request, Value options);

// Sets a header, in place of any of that name.
void request_set_header(Arena *arena, HttpRequest *request, const char *name, const char *value);

// A map with the keys `status`, `text`, `json`, `headers`, `url` and `time`.
Value reply_to_value(Arena *arena, const HttpReply *reply);
