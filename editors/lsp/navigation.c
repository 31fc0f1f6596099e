// Going from a name to its declaration, and to its other places.
#include "editors/lsp/server.h"

#include "compiler/library.h"

// The start of the file that a NODE_STRING names, or no span.
static Span file_named(const Request *request, const Node *string) {
  g_autofree char *folder = g_path_get_dirname(string->span.source->path);
  g_autofree char *path = g_canonicalize_filename(string->text, folder);
  bool readable =
      !source_is_library(string->span.source) && g_file_test(path, G_FILE_TEST_IS_REGULAR);
  return (Span){readable ? source_read(request->arena, path, nullptr) : nullptr};
}

// Finds `function M.name(`, `name = function` or, failing those, `name =` in the returned table.
static Span lua_function(const Request *request, const Node *routine) {
  static const char *const FORMS[] = {
      R"(function\s+(?:[\w.]+[.:])?(NAME)\s*\()",
      R"(\b(NAME)["'\]]*\s*=\s*function\b)",
      R"(\b(NAME)["'\]]*\s*=(?!=))",
  };
  Span span = file_named(request, routine->subject);
  g_autofree char *name = g_regex_escape_string(routine->name->text, -1);
  for (size_t i = 0; span.source && !span.end && i < G_N_ELEMENTS(FORMS); i++) {
    g_autoptr(GString) pattern = g_string_prepend(g_string_new(FORMS[i]), R"((?m)^(?:(?!--).)*?)");
    g_string_replace(pattern, "NAME", name, 1);
    g_autoptr(GRegex) regex = g_regex_new(pattern->str, G_REGEX_RAW, 0, nullptr);
    g_autoptr(GMatchInfo) match = nullptr;
    int start, end;
    if (regex && g_regex_match(regex, span.source->text, 0, &match) &&
        g_match_info_fetch_pos(match, 1, &start, &end))
      span = (Span){span.source, start, end};
  }
  return span;
}

// Where `use web`, `use "shop.mbt"`, `from "x.lua"` and any other name of a file lead.
static Span target_of_text(const Request *request, const Index *index) {
  Trail trail = trail_to(request->arena, index->tree, request->offset);
  const Node *node = trail_node(trail, 0), *parent = trail_node(trail, 1);
  if (node->kind == NODE_STRING)
    return is_from_lua(parent) ? lua_function(request, parent) : file_named(request, node);
  bool module = node->kind == NODE_NAME && (parent->kind == NODE_USE || parent->kind == NODE_APP);
  for (const LibraryFile *file = library_files; module && file->name; file++)
    if (file->text && g_str_equal(file->name, node->text))
      return (Span){library_source(request->arena, file)};
  return (Span){};
}

static void add_location(const Request *request, json_object *locations, Span span) {
  if (span.source)
    json_object_array_add(locations, location_of(request->server, request->arena, span));
}

static json_object *find_declarations(Request *request, bool into_lua) {
  Index *index = document_index(request->server, request->document);
  Mentions here = index_mentions_at(index, request->document->source, request->offset);
  json_object *locations = json_object_new_array();
  if (here.count == 0) {
    add_location(request, locations, target_of_text(request, index));
    return locations;
  }
  // An event is declared by each of its `on`s, and an `on` with no step leads on to its keyword.
  const Mention *mention = here.items;
  for (size_t i = 0; i < here.count; i++)
    if (here.items[i].declaration->kind == NODE_KEYWORD)
      mention = &here.items[i];
  const Node *declaration = mention->declaration;
  Mentions all = declaration->kind == NODE_ON ? index_namesakes(index, mention) : (Mentions){};
  for (size_t i = 0; i < all.count; i++)
    if (all.items[i].declaration->kind == NODE_ON && mention_declares(&all.items[i]))
      add_location(request, locations, all.items[i].name->span);
  if (into_lua && is_from_lua(declaration))
    add_location(request, locations, lua_function(request, declaration));
  if (json_count(locations) == 0)
    add_location(request, locations, declared_name(declaration)->span);
  return locations;
}

json_object *handle_definition(Request *request) {
  return find_declarations(request, true);
}

json_object *handle_declaration(Request *request) {
  return find_declarations(request, false);
}

json_object *handle_references(Request *request) {
  bool with_declarations =
      json_get_bool(json_get(request->params, "context"), "includeDeclaration");
  Uses uses = uses_find(request);
  json_object *locations = json_object_new_array();
  for (size_t i = 0; i < uses.count; i++) {
    const Mention *mention = &uses.mentions[i];
    if (mention_declares(mention) ? with_declarations
                                  : !source_is_library(mention->name->span.source))
      add_location(request, locations, mention->name->span);
  }
  return locations;
}

json_object *handle_highlights(Request *request) {
  const Source *source = request->document->source;
  Index *index = document_index(request->server, request->document);
  Mentions here = index_mentions_at(index, source, request->offset);
  Mentions all = here.count ? index_namesakes(index, here.items) : here;
  json_object *highlights = json_object_new_array();
  uint32_t last_end = 0;
  for (size_t i = 0; i < all.count; i++) {
    Span span = all.items[i].name->span;
    if (span.source == source && span.end != last_end) {
      json_set(json_add_object(highlights), "range", range_of(request->server, span));
      last_end = span.end;
    }
  }
  return highlights;
}
