// The text of a file, and places in it.
#pragma once

#include "base/arena.h"

#include <stdint.h>
#include <stdio.h>

constexpr size_t SOURCE_SIZE_LIMIT = 64 << 20;

typedef struct Source {
  const char *path; // as it is shown in messages
  const char *text; // the bytes of the file, then a NUL; they may be anything
  uint32_t length;
  const uint32_t *line_starts; // the first line starts after the byte order mark, if there is one
  uint32_t line_count;
} Source;

// A range of bytes. The span of something that was not read from a file has no source.
typedef struct {
  const Source *source;
  uint32_t start, end;
} Span;

// Both count from 1; columns count characters.
typedef struct {
  uint32_t line, column;
} Position;

// Copies `path` and `text` into the arena.
Source *source_new(Arena *arena, const char *path, const char *text, size_t length);

// Null, with a reason that does not repeat the path, if the file cannot be read or is too large.
Source *source_read(Arena *arena, const char *path, GError **error);

// The same, for all that is left of an open stream.
Source *source_read_stream(Arena *arena, const char *path, FILE *stream, GError **error);

Position source_position(const Source *source, uint32_t offset);

// The line of `source_position`, without the cost of counting columns.
uint32_t source_line(const Source *source, uint32_t offset);

// A character of UTF-8 text. A byte that is not valid UTF-8 counts as one, and is its own code.
typedef struct {
  gunichar code;
  uint8_t length;
  bool valid;
} Character;

// `text` must end with a NUL.
Character character_at(const char *text);

// Whether showing the character as it is would hide it, or disturb the text around it.
bool character_is_hidden(gunichar code);
