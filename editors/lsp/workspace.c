// The scripts of the workspace, open or not.
#include "editors/lsp/server.h"

#include <dirent.h>

// A workspace can be a whole home folder, and the editor waits for the search.
static constexpr size_t ENTRY_LIMIT = 200'000;

typedef struct {
  Arena *arena;
  GHashTable *seen;
  size_t entry_count;
  const Source **sources;
  size_t count;
} Search;

static void add_file(Search *search, const char *path) {
  const Source *source =
      g_hash_table_add(search->seen, (char *)path) && g_file_test(path, G_FILE_TEST_IS_REGULAR)
          ? source_read(search->arena, path, nullptr)
          : nullptr;
  if (source)
    arena_push(search->arena, search->sources, search->count, source);
}

// Links to folders are not followed.
static void search_folder(Search *search, const char *folder) {
  DIR *entries = opendir(folder);
  if (!entries)
    return;
  for (struct dirent *entry; search->entry_count++ < ENTRY_LIMIT && (entry = readdir(entries));) {
    const char *name = entry->d_name;
    bool script = g_str_has_suffix(name, ".mbt");
    if (*name == '.' || g_str_equal(name, "node_modules") || !(script || entry->d_type == DT_DIR))
      continue;
    const char *path = arena_adopt(search->arena, g_build_filename(folder, name, nullptr), g_free);
    (entry->d_type == DT_DIR ? search_folder : add_file)(search, path);
  }
  closedir(entries);
}

const Source **workspace_sources(const Request *request, size_t *count) {
  const Server *server = request->server;
  Search search = {request->arena, arena_table(request->arena)};
  for (guint i = 0; i < server->documents->len; i++) {
    const Document *document = server->documents->pdata[i];
    g_hash_table_add(search.seen, document->path);
    if (!g_str_has_prefix(document->path, server->library_folder))
      arena_push(search.arena, search.sources, search.count, document->source);
  }
  for (guint i = 0; i < server->folders->len; i++)
    search_folder(&search, server->folders->pdata[i]);
  if (server->folders->len == 0 && request->document) {
    g_autofree char *folder = g_path_get_dirname(request->document->path);
    search_folder(&search, folder);
  }
  *count = search.count;
  return search.sources;
}
