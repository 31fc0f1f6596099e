// Every place of a name, in every script of the workspace.
//
// Each script that could see the name is checked by itself, so one declaration is a different node
// in each. They are matched by their file and offset.
#include "editors/lsp/server.h"

#include <stdlib.h>

typedef struct {
  Arena *arena;
  GHashTable *keys; // of each source met
  GHashTable *places, *declarations, *indexes;
  Uses uses;
} Search;

static char *place_of(Search *search, Span span) {
  const char *key = g_hash_table_lookup(search->keys, span.source);
  if (!key) {
    key = source_key(search->arena, span.source);
    g_hash_table_insert(search->keys, (Source *)span.source, (char *)key);
  }
  return arena_printf(search->arena, "%s:%u", key, span.start);
}

// Adds the namesakes of `seed`, and notes their places in `done`.
static void gather(Search *search, Index *index, const Mention *seed, GHashTable *done) {
  Uses *uses = &search->uses;
  if (g_hash_table_add(search->indexes, index))
    arena_push(search->arena, uses->indexes, uses->index_count, index);
  Mentions namesakes = index_namesakes(index, seed);
  // Backwards, so that a place that declares is kept as one.
  for (size_t i = namesakes.count; i-- > 0;) {
    Mention mention = namesakes.items[i];
    g_hash_table_add(done, (Node *)mention.name);
    if (g_hash_table_add(search->places, place_of(search, mention.name->span)))
      arena_push(search->arena, uses->mentions, uses->count, mention);
    if (g_hash_table_add(search->declarations, place_of(search, mention.declaration->span)))
      arena_push(search->arena, uses->declarations, uses->declaration_count, mention.declaration);
  }
}

static void search_index(Search *search, Index *index, const char *text, GHashTable *done) {
  Mentions all = index_mentions(index);
  for (const Mention *each = all.items; each && each < all.items + all.count; each++)
    if (g_str_equal(each->name->text, text) && !g_hash_table_contains(done, each->name) &&
        g_hash_table_contains(search->declarations, place_of(search, each->declaration->span)))
      gather(search, index, each, done);
}

static int compare_mentions(const void *one, const void *other, void *keys) {
  Span a = ((const Mention *)one)->name->span, b = ((const Mention *)other)->name->span;
  return g_strcmp0(g_hash_table_lookup(keys, a.source), g_hash_table_lookup(keys, b.source))
             ?: (a.start > b.start) - (a.start < b.start);
}

Uses uses_find(Request *request) {
  Arena *arena = request->arena;
  Document *document = request->document;
  Index *own = document_index(request->server, document);
  Mentions here = index_mentions_at(own, document->source, request->offset);
  if (here.count == 0)
    return (Uses){};
  const char *text = here.items->name->text;
  Search search = {arena, arena_direct_table(arena), arena_table(arena), arena_table(arena),
                   arena_direct_table(arena)};
  GHashTable *done = arena_direct_table(arena);
  gather(&search, own, here.items, done);

  size_t count;
  const Source **sources = workspace_sources(request, &count);
  Index **indexes = arena_new(arena, Index *, count);
  for (size_t i = 0; i < count; i++) {
    // A script that lacks the name may still join two that have it.
    if (sources[i] == document->source)
      indexes[i] = own;
    else if (strstr(sources[i]->text, text) || strstr(sources[i]->text, ".mbt"))
      indexes[i] = server_index(request->server, arena, sources[i],
                                arena_copy(arena, &(Diagnostics){arena}, sizeof(Diagnostics)));
  }
  for (size_t known = 0; known < search.uses.declaration_count;) {
    known = search.uses.declaration_count;
    for (size_t i = 0; i < count; i++)
      if (indexes[i])
        search_index(&search, indexes[i], text, done);
  }
  if (search.uses.count > 0)
    qsort_r(search.uses.mentions, search.uses.count, sizeof(Mention), compare_mentions,
            search.keys);
  return search.uses;
}
