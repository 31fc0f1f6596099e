// From files and bytes to the protocol's URIs and positions, and back.
#include "editors/lsp/server.h"

#include "base/files.h"

// Every other source has an absolute path, since the documents that use it have.
bool source_is_library(const Source *source) {
  return !g_path_is_absolute(source->path);
}

const char *source_key(Arena *arena, const Source *source) {
  return source_is_library(source)
             ? source->path
             : arena_adopt(arena, g_canonicalize_filename(source->path, nullptr), g_free);
}

char *path_of_uri(const char *uri) {
  g_autofree char *path =
      g_filename_from_uri(uri, nullptr, nullptr) ?: g_uri_escape_string(uri, nullptr, true);
  return g_canonicalize_filename(path, nullptr);
}

static uint32_t character_width(const Server *server, Character character) {
  return server->counts_bytes ? character.length : 1 + (character.code > 0xFFFF);
}

uint32_t width_of(const Server *server, const char *text, size_t length) {
  uint32_t width = 0;
  for (const char *at = text; at < text + length;) {
    Character character = character_at(at);
    width += character_width(server, character);
    at += character.length;
  }
  return width;
}

uint32_t offset_of(const Server *server, const Source *source, json_object *position) {
  int64_t line = json_object_get_int64(json_get(position, "line"));
  int64_t column = json_object_get_int64(json_get(position, "character"));
  if (line >= source->line_count)
    return source->length;
  uint32_t offset = source->line_starts[MAX(line, 0)];
  while (column > 0 && offset < source->length && source->text[offset] != '\n' &&
         source->text[offset] != '\r') {
    Character character = character_at(source->text + offset);
    column -= character_width(server, character);
    offset += character.length;
  }
  return offset;
}

static json_object *position_of(const Server *server, const Source *source, uint32_t offset) {
  offset = CLAMP(offset, source->line_starts[0], source->length);
  uint32_t line = source_line(source, offset) - 1, start = source->line_starts[line];
  json_object *position = json_object_new_object();
  json_set_int(position, "line", line);
  json_set_int(position, "character", width_of(server, source->text + start, offset - start));
  return position;
}

json_object *range_of(const Server *server, Span span) {
  json_object *range = json_object_new_object();
  json_set(range, "start", position_of(server, span.source, span.start));
  json_set(range, "end", position_of(server, span.source, span.end));
  return range;
}

json_object *edit_of(const Server *server, Span span, const char *text) {
  json_object *edit = json_object_new_object();
  json_set(edit, "range", range_of(server, span));
  json_set_text(edit, "newText", text);
  return edit;
}

static char *write_library_file(const Server *server, const Source *source) {
  g_autofree char *name = g_path_get_basename(source->path), *text = nullptr;
  char *path = g_build_filename(server->library_folder, name, nullptr);
  if (!g_file_get_contents(path, &text, nullptr, nullptr) || !g_str_equal(text, source->text))
    file_write(path, source->text, source->length, nullptr);
  return path;
}

const char *uri_of(const Server *server, Arena *arena, const Source *source) {
  const Document *document = document_of(server, source);
  if (document)
    return document->uri;
  g_autofree char *path = source_is_library(source)
                              ? write_library_file(server, source)
                              : g_canonicalize_filename(source->path, nullptr);
  return arena_adopt(arena, g_filename_to_uri(path, nullptr, nullptr), g_free);
}

json_object *location_of(const Server *server, Arena *arena, Span span) {
  json_object *location = json_object_new_object();
  json_set_text(location, "uri", uri_of(server, arena, span.source));
  json_set(location, "range", range_of(server, span));
  return location;
}
