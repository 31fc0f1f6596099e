// Numbers as sentences hold them.
#pragma once

#include "base/arena.h"

#include <stdint.h>

// Appends `1,048,576`.
void append_number(GString *out, uint64_t number);

// Appends `1 test` or `2 tests`.
void append_count(GString *out, uint64_t count, const char *noun);

// The same, as strings in the arena.
const char *number_spelling(Arena *arena, uint64_t number);
const char *count_spelling(Arena *arena, uint64_t count, const char *noun);
