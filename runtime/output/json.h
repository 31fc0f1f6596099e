// Writing JSON, the same way for every command.
#pragma once

#include "base/json.h"

// Appends a document and a newline. It is indented, but each record that holds no other records,
// such as a step, stays on one line, so that `diff` and `grep` work on it.
void json_write(GString *out, json_object *document);

// Appends a value as it would stand inside that many containers of such a document.
void json_write_part(GString *out, json_object *value, int depth);
