// The line above each suite and test that runs it, and says how large a suite is.
#include "editors/lsp/server.h"

static void add_lens(const Server *server, const Document *document, json_object *lenses,
                     const Node *node, const char *option, const char *name) {
  const char *size = node->kind == NODE_TEST ? "" : json_get_text(document->suites, name);
  g_autofree char *title = g_strconcat(*size ? "▶ Run " : "▶ Run", size, nullptr);
  json_object *lens = json_add_object(lenses);
  json_set(lens, "range", range_of(server, node->name->span));
  json_object *command = json_set_object(lens, "command");
  json_set_text(command, "title", title);
  json_set_text(command, "command", "mbt.run");
  json_object *arguments = json_set_array(command, "arguments");
  json_object_array_add(arguments, json_text(document->uri));
  json_object_array_add(arguments, json_text(option));
  json_object_array_add(arguments, json_text(name));
}

// What `--test` takes for all the rows of a test.
static char *test_pattern(const Node *name) {
  GString *pattern = g_string_new(name->text);
  for_nodes (part, name->items)
    g_string_append(pattern, part->kind == NODE_STRING ? part->text : "*");
  return g_string_free(pattern, false);
}

static json_object *lenses_of(const Server *server, const Document *document) {
  json_object *lenses = json_object_new_array();
  const Program *program = document->index->program;
  for (uint32_t i = 0; i < program->suite_count; i++) {
    const Node *node = program->suites[i].node;
    if (node->span.source == document->source)
      add_lens(server, document, lenses, node, "--suite", node->name->text);
  }
  for_nodes (node, document->index->tree->items)
    if (node->kind == NODE_TEST) {
      g_autofree char *pattern = test_pattern(node->name);
      add_lens(server, document, lenses, node, "--test", pattern);
    }
  return lenses;
}

// While a script has errors, its lenses keep their last words, so that no line jumps.
json_object *handle_lenses(Request *request) {
  Document *document = request->document;
  document_index(request->server, document);
  if (document->explored)
    return lenses_of(request->server, document);
  json_object_array_add(document->asking, json_object_get(request->id));
  request->deferred = true;
  return nullptr;
}

void lenses_release(const Server *server, Document *document, bool changed) {
  for_json (id, document->asking)
    if (changed)
      server_refuse(server, id, ERROR_CONTENT_MODIFIED, "the script has changed");
    else
      server_answer(server, id, lenses_of(server, document));
  if (json_count(document->asking) > 0)
    json_object_array_del_idx(document->asking, 0, json_count(document->asking));
}
