#include "lang/source.h"

#include <errno.h>
#include <string.h>

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

Source *source_new(Arena *arena, const char *path, const char *text, size_t length) {
  Source *source = arena_new(arena, Source, 1);
  source->path = arena_text(arena, path, strlen(path));
  source->text = text = arena_text(arena, text, length);
  source->length = length;

  uint32_t *starts = nullptr;
  uint32_t first = g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
  arena_push(arena, starts, source->line_count, first);
  for (size_t at = 0; (at += strcspn(text + at, "\r\n")) < length; at++)
    if (text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n'))
      arena_push(arena, starts, source->line_count, at + 1);
  source->line_starts = starts;
  return source;
}

static Source *refuse(GError **error, int number) {
  g_set_error_literal(error, G_FILE_ERROR, g_file_error_from_errno(number), g_strerror(number));
  return nullptr;
}

// Reads piece by piece, since a pipe or a device has no size to ask for.
Source *source_read_stream(Arena *arena, const char *path, FILE *stream, GError **error) {
  g_autoptr(GString) text = g_string_new(nullptr);
  char piece[64 << 10];
  while (text->len <= SOURCE_SIZE_LIMIT && !feof(stream) && !ferror(stream))
    g_string_append_len(text, piece, fread(piece, 1, sizeof piece, stream));
  if (ferror(stream))
    return refuse(error, errno);
  if (text->len > SOURCE_SIZE_LIMIT) {
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED,
                "the file is larger than the limit of %zu MiB", SOURCE_SIZE_LIMIT >> 20);
    return nullptr;
  }
  return source_new(arena, path, text->str, text->len);
}

Source *source_read(Arena *arena, const char *path, GError **error) {
  FILE *file = fopen(path, "rbe");
  if (!file)
    return refuse(error, errno);
  Source *source = source_read_stream(arena, path, file, error);
  fclose(file);
  return source;
}

uint32_t source_line(const Source *source, uint32_t offset) {
  uint32_t low = 1, high = source->line_count;
  while (low < high) {
    uint32_t middle = low + (high - low + 1) / 2;
    if (source->line_starts[middle - 1] <= offset)
      low = middle;
    else
      high = middle - 1;
  }
  return low;
}

Position source_position(const Source *source, uint32_t offset) {
  Position position = {source_line(source, offset), 1};
  const char *end = source->text + MIN(offset, source->length);
  for (const char *at = source->text + source->line_starts[position.line - 1]; at < end;) {
    at += character_at(at).length;
    position.column++;
  }
  return position;
}

Character character_at(const char *text) {
  if ((unsigned char)*text < 0x80)
    return (Character){*text, 1, true};
  gunichar code = g_utf8_get_char_validated(text, -1);
  if (!g_unichar_validate(code))
    return (Character){(unsigned char)*text, 1, false};
  return (Character){code, g_unichar_to_utf8(code, nullptr), true};
}

bool character_is_hidden(gunichar code) {
  bool changes_direction = (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return g_unichar_iscntrl(code) || changes_direction || code == 0x2028 || code == 0x2029 ||
         code == 0x200B || code == 0xFEFF;
}
