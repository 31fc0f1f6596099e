// Renaming across files.
//
// The edits are tried before they are offered. Each script that they touch is checked again, and
// must have no more errors, and every name in it must stand for what it stood for.
#include "editors/lsp/server.h"

#include "lang/print.h"
#include "runtime/output/generated.h"

// Why a name cannot change, or null.
static const char *objection(Arena *arena, const Uses *uses) {
  if (uses->count == 0)
    return "there is no name here to rename";
  const char *name = uses->mentions->name->text;
  for (size_t i = 0; i < uses->declaration_count; i++) {
    const Node *declaration = uses->declarations[i];
    if (source_is_library(declaration->span.source))
      return arena_printf(arena, "`%s` is a name of the standard library", name);
    if (is_from_lua(declaration))
      return arena_printf(arena,
                          "`%s` is found by its name in %s: rename it there and here by hand", name,
                          declaration->subject->text);
    if (!declaration->name && declaration->kind != NODE_NAME)
      return arena_printf(arena, "`%s` is the name of a column", name);
  }
  for (size_t i = 0; i < uses->count; i++) {
    const Source *source = uses->mentions[i].name->span.source;
    if (mention_declares(&uses->mentions[i]) &&
        g_str_has_prefix(source->text + source->line_starts[0], GENERATED_MARK))
      return arena_printf(arena,
                          "`%s` is in a generated file, which mbt will write again: use "
                          "`extend model … { rename %s to … }` in a file of your own",
                          name, name);
  }
  return nullptr;
}

json_object *handle_prepare_rename(Request *request) {
  Uses uses = uses_find(request);
  request->failure = objection(request->arena, &uses);
  if (request->failure)
    return nullptr;
  const Node *name =
      index_mentions_at(request->document->index, request->document->source, request->offset)
          .items->name;
  json_object *result = json_object_new_object();
  json_set(result, "range", range_of(request->server, name->span));
  json_set_text(result, "placeholder", name->text);
  return result;
}

// Fills `changes`, and gives the texts that the workspace would have.
static GHashTable *make_edits(const Request *request, const Uses *uses, const char *spelling,
                              json_object *changes) {
  Arena *arena = request->arena;
  GHashTable *texts = arena_table(arena);
  for (guint i = 0; i < request->server->documents->len; i++) {
    const Document *document = request->server->documents->pdata[i];
    g_hash_table_insert(texts, document->path, (Source *)document->source);
  }
  for (size_t i = 0; i < uses->count;) {
    const Source *source = uses->mentions[i].name->span.source;
    const char *key = source_key(arena, source);
    json_object *edits = json_object_new_array();
    json_object_object_add(changes, uri_of(request->server, arena, source), edits);
    g_autoptr(GString) text = g_string_new(nullptr);
    uint32_t copied = 0;
    for (; i < uses->count &&
           g_str_equal(source_key(arena, uses->mentions[i].name->span.source), key);
         i++) {
      Span span = uses->mentions[i].name->span;
      json_object_array_add(edits, edit_of(request->server, span, spelling));
      g_string_append(g_string_append_len(text, source->text + copied, span.start - copied),
                      spelling);
      copied = span.end;
    }
    g_string_append_len(text, source->text + copied, source->length - copied);
    g_hash_table_insert(texts, (char *)key, source_new(arena, key, text->str, text->len));
  }
  return texts;
}

// A rename moves nothing to another line.
static bool means_the_same(Index *before, Index *after) {
  Mentions old = index_mentions(before), new = index_mentions(after);
  for (size_t i = 0; old.count == new.count && i < old.count; i++) {
    Span a = old.items[i].declaration->span, b = new.items[i].declaration->span;
    if (old.items[i].declaration->kind != new.items[i].declaration->kind ||
        source_line(a.source, a.start) != source_line(b.source, b.start) ||
        !g_str_equal(a.source->path, b.source->path))
      return false;
  }
  return old.count == new.count;
}

// What would go wrong in one script, or null.
static const char *try_edits(const Request *request, Index *before, GHashTable *texts) {
  g_autoptr(Arena) arena = arena_create();
  const Source *old = before->tree->span.source;
  const Source *new = g_hash_table_lookup(texts, old->path) ?: old;
  Diagnostics diagnostics = {arena};
  Index *after = index_source(arena, new, &(CompileOptions){.overlays = texts}, &diagnostics);
  for (size_t i = 0; i < diagnostics.count; i++) {
    const Diagnostic *error = diagnostics.items[i];
    bool known = error->severity != SEVERITY_ERROR;
    for (size_t j = 0; !known && j < before->diagnostics->count; j++)
      known = g_str_equal(before->diagnostics->items[j]->message, error->message);
    if (!known && diagnostics.error_count > before->diagnostics->error_count)
      return arena_printf(request->arena, "that name would be an error: %s", error->message);
  }
  return means_the_same(before, after) &&
                 diagnostics.error_count <= before->diagnostics->error_count
             ? nullptr
             : "that name is taken: some of its places would come to mean something else";
}

json_object *handle_rename(Request *request) {
  Arena *arena = request->arena;
  const char *written = json_get_text(request->params, "newName");
  size_t length = strlen(written),
         quoted = length > 2 && *written == '`' && written[length - 1] == '`';
  const char *name = arena_text(arena, written + quoted, length - 2 * quoted);
  Uses uses = uses_find(request);
  request->failure = objection(arena, &uses);
  if (!request->failure &&
      (!*name || strpbrk(name, "`\r\n") || !g_utf8_validate(name, -1, nullptr)))
    request->failure = "a name is one line of text, with no backtick in it";
  if (request->failure)
    return nullptr;

  g_autoptr(json_object) edit = json_object_new_object();
  GHashTable *texts = make_edits(request, &uses, print_to_text(arena, node_name(arena, name)),
                                 json_set_object(edit, "changes"));
  for (size_t i = 0; i < uses.index_count && !request->failure; i++)
    request->failure = try_edits(request, uses.indexes[i], texts);
  return request->failure ? nullptr : g_steal_pointer(&edit);
}
