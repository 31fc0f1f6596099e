// Numbers as sentences hold them.
#pragma once

#include <glib.h>
#include <stdint.h>

// Appends `1,048,576`.
void append_number(GString *out, uint64_t number);

// Appends `1 test` or `2 tests`.
void append_count(GString *out, uint64_t count, const char *noun);
