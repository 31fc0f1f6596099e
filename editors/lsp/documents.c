// The texts that the editor has open, and what an edit outdates.
#include "editors/lsp/server.h"

#include "lang/format.h"

// Shorter than the pause at the end of a word, longer than that between its letters.
static constexpr int PAUSE_MILLISECONDS = 200;

static Document *find_path(const Server *server, const char *path) {
  for (guint i = 0; i < server->documents->len; i++)
    if (g_str_equal(((Document *)server->documents->pdata[i])->path, path))
      return server->documents->pdata[i];
  return nullptr;
}

Document *document_find(const Server *server, const char *uri) {
  g_autofree char *path = path_of_uri(uri);
  return *uri ? find_path(server, path) : nullptr;
}

Document *document_of(const Server *server, const Source *source) {
  g_autofree char *path = g_canonicalize_filename(source->path, nullptr);
  return source_is_library(source) ? nullptr : find_path(server, path);
}

void document_free(Document *document) {
  g_free(document->uri);
  g_free(document->path);
  arena_free(document->arena);
  arena_free(document->text_arena);
  json_object_put(document->suites);
  json_object_put(document->asking);
  g_free(document);
}

Index *server_index(const Server *server, Arena *arena, const Source *source,
                    Diagnostics *diagnostics) {
  return index_source(arena, source, &(CompileOptions){.overlays = server->overlays}, diagnostics);
}

Index *document_index(const Server *server, Document *document) {
  if (document->index)
    return document->index;
  Diagnostics *diagnostics = &document->diagnostics;
  *diagnostics = (Diagnostics){document->arena};
  document->index = server_index(server, document->arena, document->source, diagnostics);
  // The library may do what a script may not.
  bool library = g_str_has_prefix(document->path, server->library_folder);
  if (library)
    *diagnostics = (Diagnostics){document->arena};
  document->explored = library || diagnostics->error_count > 0;
  return document->index;
}

static void outdate(Server *server, Document *document) {
  if (server->background.document == document)
    background_cancel(server);
  lenses_release(server, document, true);
  arena_clear(document->arena);
  document->index = nullptr;
  document->published = document->explored = false;
  server->quiet_time = deadline_after(PAUSE_MILLISECONDS);
}

// A script with errors may have failed to read the very file.
static bool may_use(const Server *server, const Document *user, const Document *used) {
  if (!user->index || user->diagnostics.error_count > 0)
    return true;
  for (uint32_t i = 0; i < user->index->program->source_count; i++)
    if (document_of(server, user->index->program->sources[i]) == used)
      return true;
  return false;
}

static void outdate_users(Server *server, const Document *used) {
  for (guint i = 0; i < server->documents->len; i++)
    if (!used || may_use(server, server->documents->pdata[i], used))
      outdate(server, server->documents->pdata[i]);
}

// Replaces a part of the text.
static void splice(Server *server, Document *document, Span span, json_object *text) {
  g_autoptr(GString) bytes = g_string_new_len(span.source->text, span.start);
  g_string_append_len(bytes, json_as_text(text), json_object_get_string_len(text));
  g_string_append_len(bytes, span.source->text + span.end, span.source->length - span.end);
  arena_clear(document->text_arena);
  document->source = source_new(document->text_arena, document->path, bytes->str, bytes->len);
  g_hash_table_insert(server->overlays, document->path, (Source *)document->source);
}

static Span whole(const Source *source) {
  return (Span){source, 0, source->length};
}

json_object *handle_open(Request *request) {
  Server *server = request->server;
  json_object *item = json_get(request->params, "textDocument");
  const char *uri = json_get_text(item, "uri");
  if (!*uri)
    return nullptr;
  handle_close(request);
  Document *document = g_new(Document, 1);
  *document = (Document){g_strdup(uri),
                         path_of_uri(uri),
                         json_object_get_int64(json_get(item, "version")),
                         arena_create(),
                         .arena = arena_create(),
                         .suites = json_object_new_object(),
                         .asking = json_object_new_array()};
  g_ptr_array_add(server->documents, document);
  splice(server, document, whole(&(Source){.text = ""}), json_get(item, "text"));
  outdate_users(server, document);
  server->quiet_time = 0;
  return nullptr;
}

json_object *handle_change(Request *request) {
  Server *server = request->server;
  Document *document = request->document;
  if (!document)
    return nullptr;
  outdate_users(server, document);
  document->version =
      json_object_get_int64(json_get(json_get(request->params, "textDocument"), "version"));
  for_json (change, json_get(request->params, "contentChanges")) {
    json_object *range = json_get(change, "range");
    Span span = whole(document->source);
    if (range) {
      span.start = offset_of(server, span.source, json_get(range, "start"));
      span.end = MAX(span.start, offset_of(server, span.source, json_get(range, "end")));
    }
    splice(server, document, span, json_get(change, "text"));
  }
  guint place;
  g_ptr_array_find(server->documents, document, &place);
  g_ptr_array_add(server->documents, g_ptr_array_steal_index(server->documents, place));
  return nullptr;
}

json_object *handle_close(Request *request) {
  Server *server = request->server;
  Document *document = request->document;
  if (!document)
    return nullptr;
  outdate_users(server, document);
  problems_publish(server, document, json_object_new_array());
  g_hash_table_remove(server->overlays, document->path);
  g_ptr_array_remove(server->documents, document);
  return nullptr;
}

// A file on disk has changed. It may be a table, or Lua, of any script.
json_object *handle_saved(Request *request) {
  outdate_users(request->server, nullptr);
  return nullptr;
}

// The one edit leaves out the lines at both ends that stay, so that the cursor stays too.
json_object *handle_formatting(Request *request) {
  const Source *source = request->document->source;
  g_autoptr(GString) text = g_string_new(nullptr);
  if (!format_source(text, request->arena, source, &(Diagnostics){request->arena}))
    return nullptr;
  json_object *edits = json_object_new_array();
  if (g_str_equal(text->str, source->text))
    return edits;
  uint32_t head = 0, tail = 0;
  while (source->text[head] == text->str[head])
    head++;
  head = source->line_starts[source_line(source, head) - 1];
  while (head + tail < MIN(source->length, text->len) &&
         source->text[source->length - tail - 1] == text->str[text->len - tail - 1])
    tail++;
  uint32_t line = source_line(source, source->length - tail);
  uint32_t end = line < source->line_count ? source->line_starts[line] : source->length;
  g_string_truncate(text, text->len - (source->length - end));
  json_object_array_add(edits,
                        edit_of(request->server, (Span){source, head, end}, text->str + head));
  return edits;
}
