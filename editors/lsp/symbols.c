// The outline of a script, and the search for a name in the workspace.
#include "editors/lsp/server.h"

#include "lang/parse.h"
#include "lang/print.h"

static constexpr size_t MATCH_LIMIT = 1000;

// The part of a node that an outline shows, or null.
static const Node *title_of(const Node *node) {
  switch (node->kind) {
  case NODE_ERROR:
  case NODE_RENAME:
    return nullptr;
  case NODE_NAME:
    return node;
  case NODE_EXTEND_MODEL:
  case NODE_EXTEND_STATE:
  case NODE_WEIGHTS:
    return node->name ?: node->subject;
  default:
    return node->name;
  }
}

// An editor refuses a name with nothing in it.
static const char *title_text(Arena *arena, const Node *title) {
  bool blank = !title->text || !title->text[strspn(title->text, " \t\r\n")];
  return blank ? print_to_text(arena, title) : title->text;
}

static const Node *parts_of(const Node *node) {
  if (node->kind == NODE_ENUM || node->kind == NODE_RECORD)
    return node->items;
  bool has_members =
      node->kind == NODE_STATE || (node->kind >= NODE_MODEL && node->kind <= NODE_EXTEND_STATE);
  return has_members && node->body ? node->body->items : nullptr;
}

static void add_outline(const Request *request, json_object *symbols, const Node *list) {
  for_nodes (node, list) {
    const Node *title = title_of(node);
    if (!title || title->kind == NODE_ERROR)
      continue;
    json_object *symbol = json_add_object(symbols);
    json_set_text(symbol, "name", title_text(request->arena, title));
    json_set_int(symbol, "kind", kinds_of(node).symbol);
    json_set(symbol, "range", range_of(request->server, node->span));
    json_set(symbol, "selectionRange", range_of(request->server, title->span));
    if (parts_of(node))
      add_outline(request, json_set_array(symbol, "children"), parts_of(node));
  }
}

json_object *handle_symbols(Request *request) {
  json_object *symbols = json_object_new_array();
  add_outline(request, symbols, document_index(request->server, request->document)->tree->items);
  return symbols;
}

// Whether the letters of the query come in that order in the name. The editor ranks the matches.
static bool matches(const char *name, const char *query) {
  for (; *name && *query; name++)
    query += g_ascii_tolower(*name) == g_ascii_tolower(*query);
  return !*query;
}

static void add_matches(const Request *request, json_object *symbols, const Node *list,
                        const char *container) {
  for_nodes (node, list) {
    const Node *title = title_of(node);
    if (!title || title->kind == NODE_ERROR || json_count(symbols) == MATCH_LIMIT)
      continue;
    const char *name = title_text(request->arena, title);
    if (matches(name, json_get_text(request->params, "query"))) {
      json_object *symbol = json_add_object(symbols);
      json_set_text(symbol, "name", name);
      json_set_int(symbol, "kind", kinds_of(node).symbol);
      json_set_text(symbol, "containerName", container);
      json_set(symbol, "location", location_of(request->server, request->arena, title->span));
    }
    add_matches(request, symbols, parts_of(node), name);
  }
}

json_object *handle_workspace_symbols(Request *request) {
  size_t count;
  const Source **sources = workspace_sources(request, &count);
  json_object *symbols = json_object_new_array();
  for (size_t i = 0; i < count; i++) {
    g_autoptr(Arena) arena = arena_create();
    add_matches(request, symbols, parse_file(arena, sources[i], &(Diagnostics){arena})->items,
                nullptr);
  }
  return symbols;
}
