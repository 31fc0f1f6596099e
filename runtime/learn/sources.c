#include "runtime/learn/sources.h"

#include "compiler/import/importer.h"
#include "lang/parse.h"

typedef struct {
  Sources *sources;
  Diagnostics *diagnostics;
  GHashTable *seen;
  const char **paths;
  uint32_t path_count;
} Reader;

static void read_script(Reader *reader, const char *path);

static bool is_plain_test(const Node *node) {
  return node->kind == NODE_TEST && !node->subject && !node->other && node->name &&
         node->name->kind == NODE_STRING;
}

static void read_settings(Reader *reader, const Node *merge) {
  Sources *sources = reader->sources;
  Arena *arena = sources->arena;
  for_nodes (entry, merge->body->items) {
    if (entry->kind != NODE_ENTRY)
      continue;
    const Node *value = entry->value;
    for_nodes (item, value->kind == NODE_LIST ? value->items : value)
      if (item->kind != NODE_STRING)
        diagnose_error(reader->diagnostics, item->span, "a `merge` takes text that is written out");
      else if (g_strcmp0(entry->name->text, "from") == 0)
        arena_push(arena, reader->paths, reader->path_count,
                   path_from(arena, item->span.source, item->text));
      else if (g_strcmp0(entry->name->text, "actions") == 0)
        arena_push(arena, sources->actions, sources->action_count, item->text);
      else
        arena_push(arena, sources->verifications, sources->verification_count, item->text);
  }
}

static void add_declarations(Reader *reader, const Node *file) {
  Sources *sources = reader->sources;
  for_nodes (node, file->items) {
    if (node->name && node->name->kind == NODE_NAME)
      claim_name(sources->arena, sources->names, node->name->text);
    if (node->kind == NODE_USE && node->value->kind == NODE_STRING && node->span.source)
      read_script(reader, path_from(sources->arena, node->span.source, node->value->text));
    else if (node->kind == NODE_KEYWORD && node->name)
      g_hash_table_insert(sources->keywords, (char *)node->name->text, (Node *)node);
    else if (node->kind == NODE_MERGE)
      read_settings(reader, node);
    else if (is_plain_test(node))
      arena_push(sources->arena, sources->tests, sources->test_count, node);
    sources->other_tests += node->kind == NODE_TEST && !is_plain_test(node);
    sources->model_count += node->kind == NODE_MODEL;
  }
}

// One that cannot be read, or does not parse, is reported when the result is compiled.
static void read_script(Reader *reader, const char *path) {
  Arena *arena = reader->sources->arena;
  if (!g_hash_table_add(reader->seen,
                        arena_adopt(arena, g_canonicalize_filename(path, nullptr), g_free)))
    return;
  const Source *source = source_read(arena, path, nullptr);
  Diagnostics problems = {arena};
  const Node *file = source ? parse_file(arena, source, &problems) : nullptr;
  if (file && !problems.error_count)
    add_declarations(reader, file);
}

Sources sources_read(Arena *arena, const char *const *paths, const ImportOptions *options,
                     Diagnostics *diagnostics) {
  Sources sources = {arena, .keywords = arena_table(arena), .names = arena_table(arena)};
  Reader reader = {&sources, diagnostics, arena_table(arena)};
  for (; *paths; paths++)
    arena_push(arena, reader.paths, reader.path_count, *paths);
  for (uint32_t i = 0; i < reader.path_count; i++)
    if (has_extension(reader.paths[i], ".mbt"))
      read_script(&reader, reader.paths[i]);
  arena_push(arena, reader.paths, reader.path_count, nullptr);
  sources.imported = import_paths(arena, reader.paths, options, diagnostics);
  add_declarations(&reader, sources.imported.file);
  GHashTableIter each;
  g_hash_table_iter_init(&each, reader.seen);
  for (void *path; g_hash_table_iter_next(&each, &path, nullptr);)
    arena_push(arena, sources.imported.paths, sources.imported.path_count, path);
  return sources;
}

Node *sources_script(const Sources *sources, Node *declarations) {
  Arena *arena = sources->arena;
  NodeList items = {};
  bool placed = false;
  for_nodes (node, sources->imported.file->items) {
    if (node->kind == NODE_KEYWORD && !placed) {
      append_nodes(&items, declarations);
      placed = true;
    }
    Node shallow = *node;
    shallow.next = nullptr;
    if (!is_plain_test(node))
      node_append(&items, node_build(arena, shallow));
  }
  append_nodes(&items, placed ? nullptr : declarations);
  return MAKE(arena, FILE, .items = items.first);
}
