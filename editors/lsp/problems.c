// Diagnostics as the editor shows them, and their fixes.
#include "editors/lsp/server.h"

static constexpr size_t PROBLEM_LIMIT = 1000;

// Where to show what is wrong in another file: at the name of that file, or else at the first name
// of a script, by way of which it may have come.
static Span way_to(const Node *node, const char *file, Span otherwise) {
  if (node->kind == NODE_STRING && *node->text && g_str_has_suffix(file, node->text))
    return node->span;
  for (size_t slot = 0; slot < G_N_ELEMENTS(node->slots); slot++)
    for_nodes (child, node->slots[slot]) {
      Span span = way_to(child, file, (Span){});
      if (span.source)
        return span;
    }
  return otherwise;
}

static Span foreign_place(const Document *document, const Diagnostic *diagnostic) {
  const Source *source = document->source;
  for (size_t i = 0; i < diagnostic->note_count; i++)
    if (diagnostic->notes[i].span.source == source)
      return diagnostic->notes[i].span;
  Span first = {source};
  for_nodes (node, document->index->tree->items)
    if (!first.end && node->kind == NODE_USE && node->value->kind == NODE_STRING)
      first = node->value->span;
  return diagnostic->span.source
             ? way_to(document->index->tree, diagnostic->span.source->path, first)
             : first;
}

static void add_related(const Server *server, Arena *arena, json_object *related, Span span,
                        const char *text) {
  json_object *item = json_add_object(related);
  json_set(item, "location", location_of(server, arena, span));
  json_set_text(item, "message", text);
}

static json_object *problem_of(const Server *server, Arena *arena, const Document *document,
                               const Diagnostic *diagnostic) {
  json_object *problem = json_object_new_object();
  json_object *related = json_set_array(problem, "relatedInformation");
  g_autoptr(GString) message = g_string_new(nullptr);
  Span span = diagnostic->span;
  if (span.source && span.source != document->source) {
    g_autofree char *file = g_path_get_basename(span.source->path);
    g_string_printf(message, "%s:%u: ", file, source_line(span.source, span.start));
    add_related(server, arena, related, span, diagnostic->message);
  }
  if (span.source != document->source)
    span = foreign_place(document, diagnostic);
  g_string_append(message, diagnostic->message);
  for (size_t i = 0; i < diagnostic->note_count; i++) {
    const Note *note = &diagnostic->notes[i];
    if (note->span.source)
      add_related(server, arena, related, note->span, note->text);
    else
      g_string_append_printf(message, "\nnote: %s", note->text);
  }
  if (diagnostic->hint)
    g_string_append_printf(message, "\nhint: %s", diagnostic->hint);
  json_set(problem, "range", range_of(server, span));
  json_set_int(problem, "severity", diagnostic->severity == SEVERITY_ERROR ? 1 : 2);
  json_set_text(problem, "source", "mbt");
  json_set_text(problem, "message", message->str);
  return problem;
}

// Of each other file, only the first error shows: it has its own list once it is open.
json_object *problems_of(const Server *server, const Document *document,
                         const Diagnostics *diagnostics) {
  g_autoptr(Arena) arena = arena_create();
  GHashTable *reported = arena_direct_table(arena);
  json_object *problems = json_object_new_array();
  for (size_t i = 0; i < diagnostics->count && json_count(problems) < PROBLEM_LIMIT; i++) {
    const Diagnostic *diagnostic = diagnostics->items[i];
    if (diagnostic->span.source == document->source ||
        (diagnostic->severity == SEVERITY_ERROR &&
         g_hash_table_add(reported, (Source *)diagnostic->span.source)))
      json_object_array_add(problems, problem_of(server, arena, document, diagnostic));
  }
  return problems;
}

void problems_publish(const Server *server, const Document *document, json_object *problems) {
  json_object *params = json_object_new_object();
  json_set_text(params, "uri", document->uri);
  json_set_int(params, "version", document->version);
  json_set(params, "diagnostics", problems);
  server_notify(server, "textDocument/publishDiagnostics", params);
}

static const char *fix_title(Arena *arena, const Diagnostic *diagnostic) {
  Span span = diagnostic->fix_span;
  char *text = g_strstrip(arena_text(arena, diagnostic->fix, strlen(diagnostic->fix)));
  if (!*text)
    return diagnostic->hint ?: diagnostic->message;
  return arena_printf(arena, span.start == span.end ? "Add `%s`" : "Change to `%s`", text);
}

// Offers the fixes of all the lines that the range touches.
json_object *handle_code_actions(Request *request) {
  const Server *server = request->server;
  Document *document = request->document;
  const Source *source = document->source;
  json_object *range = json_get(request->params, "range");
  uint32_t first = source_line(source, offset_of(server, source, json_get(range, "start")));
  uint32_t last = source_line(source, offset_of(server, source, json_get(range, "end")));
  document_index(server, document);
  json_object *actions = json_object_new_array();
  for (size_t i = 0; i < document->diagnostics.count; i++) {
    const Diagnostic *diagnostic = document->diagnostics.items[i];
    if (!diagnostic->fix || diagnostic->span.source != source ||
        diagnostic->fix_span.source != source ||
        source_line(source, diagnostic->span.end) < first ||
        source_line(source, diagnostic->span.start) > last)
      continue;
    json_object *action = json_add_object(actions);
    json_set_text(action, "title", fix_title(request->arena, diagnostic));
    json_set_text(action, "kind", "quickfix");
    json_set_bool(action, "isPreferred", true);
    json_object_array_add(json_set_array(action, "diagnostics"),
                          problem_of(server, request->arena, document, diagnostic));
    json_object *changes = json_set_object(json_set_object(action, "edit"), "changes");
    json_object_array_add(json_set_array(changes, document->uri),
                          edit_of(server, diagnostic->fix_span, diagnostic->fix));
  }
  return actions;
}
