// Text to tree.
#pragma once

#include "lang/diagnostics.h"
#include "lang/tree.h"

constexpr int NESTING_LIMIT = 100;      // brackets inside brackets
constexpr int SYNTAX_ERROR_LIMIT = 100; // in one file
constexpr uint32_t TOKEN_LIMIT = 10'000'000;

// Always gives a NODE_FILE, whatever the bytes are: what does not parse becomes NODE_ERRORs.
Node *parse_file(Arena *arena, const Source *source, Diagnostics *diagnostics);

// Parses a source that is one expression, such as the value in `--set name=value`.
Node *parse_expression(Arena *arena, const Source *source, Diagnostics *diagnostics);

// The language's own words that could stand in the place of the token at `offset`, ended by null.
// Null if no token starts there, as in a comment or a string.
const char *const *parse_words_at(Arena *arena, const Source *source, uint32_t offset);
