// Reading the files that are imported, and finding places in them.
#include "compiler/import/importer.h"

#include "base/files.h"

#include <stdlib.h>

const Source *import_source(Importer *importer, const char *path, Span wanted_at) {
  Arena *arena = importer->arena;
  char *real = realpath(path, nullptr);
  const char *key = real ? arena_adopt(arena, real, free) : path;
  const Source *source = g_hash_table_lookup(importer->sources, key);
  if (source)
    return source;
  g_autoptr(GError) error = nullptr;
  source = source_read(arena, path, &error);
  if (!source) {
    diagnose_error(importer->diagnostics, wanted_at, "cannot read %s: %s", path, error->message);
    return nullptr;
  }
  g_hash_table_insert(importer->sources, (char *)key, (Source *)source);
  arena_push(arena, importer->result.paths, importer->result.path_count, source->path);
  return source;
}

bool source_is_text(Importer *importer, const Source *source) {
  const char *end;
  if (g_utf8_validate_len(source->text, source->length, &end))
    return true;
  uint32_t offset = end - source->text;
  Span span = {source, offset, offset + 1};
  diagnostic_hint(diagnose_error(importer->diagnostics, span, "this is not UTF-8 text"),
                  "save the file as UTF-8");
  return false;
}

Span line_span(const Source *source, uint32_t line) {
  if (line >= source->line_count)
    return (Span){source, source->length, source->length};
  uint32_t start = source->line_starts[line];
  uint32_t end = line + 1 < source->line_count ? source->line_starts[line + 1] : source->length;
  while (end > start && (source->text[end - 1] == '\n' || source->text[end - 1] == '\r'))
    end--;
  return (Span){source, start, end};
}

json_object *import_json(Importer *importer, const Source *source) {
  if (!source_is_text(importer, source))
    return nullptr;
  uint32_t start = source->line_starts[0];
  json_tokener *tokener = json_tokener_new_ex(100);
  json_object *value =
      json_tokener_parse_ex(tokener, source->text + start, (int)(source->length - start + 1));
  enum json_tokener_error error = json_tokener_get_error(tokener);
  uint32_t end = MIN(start + json_tokener_get_parse_end(tokener), source->length);
  json_tokener_free(tokener);
  json_own(importer->arena, value);
  if (value && end == source->length)
    return value;
  diagnose_error(importer->diagnostics, (Span){source, end, end}, "this is not JSON: %s",
                 error ? json_tokener_error_desc(error) : "expected one object and nothing else");
  return nullptr;
}

Span json_place(const Source *source, const char *text, uint32_t *from) {
  // What is not found nearby is spelled with escapes. Looking further would take quadratic time.
  constexpr size_t NEARBY = 64 << 10;
  g_autofree char *quoted = g_strdup_printf("\"%s\"", text);
  const char *found =
      memmem(source->text + *from, MIN(source->length - *from, NEARBY), quoted, strlen(quoted));
  if (!found)
    return (Span){source, *from, *from};
  uint32_t start = found - source->text;
  *from = start + strlen(quoted);
  return (Span){source, start, *from};
}

bool has_extension(const char *path, const char *extension) {
  const char *dot = strrchr(path, '.');
  return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

const char *file_stem(Arena *arena, const char *path) {
  const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path,
             *dot = strrchr(name, '.');
  return arena_adopt(arena, g_utf8_make_valid(name, dot && dot > name ? dot - name : -1), g_free);
}

const char *path_from(Arena *arena, const Source *source, const char *path) {
  const char *slash = strrchr(source->path, '/');
  if (g_path_is_absolute(path) || !slash)
    return path;
  g_autofree char *joined =
      g_strdup_printf("%.*s/%s", (int)(slash - source->path), source->path, path);
  return arena_adopt(
      arena, *joined == '/' ? g_canonicalize_filename(joined, nullptr) : path_relative(".", joined),
      g_free);
}
