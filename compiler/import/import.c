// Finds the files, hands each to its reader, and puts the script together.
#include "compiler/import/importer.h"

#include "compiler/library.h"
#include "lang/parse.h"

#include <stdlib.h>

static const struct {
  const char *extension;
  void (*read)(Importer *importer, const Source *source, bool named);
} FORMATS[] = {
    {".robot", read_robot},     {".resource", read_robot},  {".feature", read_gherkin},
    {".side", read_side},       {".yaml", read_maestro},    {".yml", read_maestro},
    {".csv", read_csv},         {".tsv", read_csv},         {".xlsx", read_xlsx},
    {".json", read_graph_json}, {".graphml", read_graphml},
};

static void reserve(Importer *importer, GHashTable *names, const char *name) {
  if (!g_hash_table_contains(names, name))
    claim_name(importer->arena, names, name);
}

// Generated names keep clear of all that a module or a hand-written script declares.
static void reserve_declarations(Importer *importer, const Node *file, bool own) {
  for_nodes (node, file->items) {
    const char *name = node->name ? node->name->text : nullptr;
    if (node->kind == NODE_APP)
      importer->has_own_app = true;
    if (!name)
      continue;
    if (node->kind == NODE_KEYWORD && own)
      g_hash_table_add(importer->own_keywords, (char *)name);
    if (node->kind >= NODE_KEYWORD && node->kind <= NODE_ORACLE && !node->other)
      reserve(importer, importer->routine_names, name);
    else if (node->kind == NODE_LET)
      reserve(importer, importer->value_names, name);
    else if (node->kind == NODE_MODEL)
      reserve(importer, importer->model_names, name);
  }
}

static void reserve_library(Importer *importer) {
  reserve(importer, importer->value_names, "null");
  reserve(importer, importer->value_names, "port");
  for (const LibraryFile *file = library_files; file->name; file++) {
    if (!file->text || g_str_equal(file->name, "http"))
      continue;
    const Source *source = source_new(importer->arena, file->name, file->text, file->length);
    reserve_declarations(importer, parse_file(importer->arena, source, importer->diagnostics),
                         false);
  }
}

static void use_script(Importer *importer, const char *path) {
  const Source *source = import_source(importer, path, (Span){});
  if (!source)
    return;
  Arena *arena = importer->arena;
  reserve_declarations(importer, parse_file(arena, source, importer->diagnostics), true);
  node_append(&importer->uses,
              MAKE(arena, USE, .value = make_string(arena, script_path(importer, path))));
}

// ---- Files and folders

typedef struct {
  Importer *importer;
  GHashTable *seen; // sources, and the real paths of folders
  GHashTable *folders;
} Search;

// False if files of that name are not read.
static bool read_file(Search *search, const char *path, bool named) {
  for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
    if (!has_extension(path, FORMATS[i].extension))
      continue;
    const Source *source = import_source(search->importer, path, (Span){});
    if (source && g_hash_table_add(search->seen, (Source *)source))
      FORMATS[i].read(search->importer, source, named);
    return true;
  }
  return false;
}

static int compare_texts(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// `~$` starts the name of the lock file of an open workbook.
static bool is_passed_over(const char *name) {
  return (name[0] == '.' && !g_str_equal(name, ".maestro")) || g_str_equal(name, "node_modules") ||
         g_str_has_prefix(name, "~$");
}

static bool read_folder(Search *search, const char *path) {
  Arena *arena = search->importer->arena;
  char *real = realpath(path, nullptr);
  if (real && !g_hash_table_add(search->folders, arena_adopt(arena, real, free)))
    return true;
  g_autoptr(GError) error = nullptr;
  g_autoptr(GDir) folder = g_dir_open(path, 0, &error);
  if (!folder) {
    diagnose_error(search->importer->diagnostics, (Span){}, "%s", error->message);
    return true;
  }
  g_autoptr(GPtrArray) entries = g_ptr_array_new();
  for (const char *name; (name = g_dir_read_name(folder));)
    if (!is_passed_over(name))
      g_ptr_array_add(entries, arena_adopt(arena, g_build_filename(path, name, nullptr), g_free));
  g_ptr_array_sort(entries, compare_texts);
  bool found = false;
  for (guint i = 0; i < entries->len; i++) {
    const char *entry = entries->pdata[i];
    if (g_file_test(entry, G_FILE_TEST_IS_REGULAR))
      found |= read_file(search, entry, false);
    else if (g_file_test(entry, G_FILE_TEST_IS_DIR))
      found |= read_folder(search, entry);
  }
  return found;
}

static void read_path(Search *search, const char *path) {
  Diagnostics *diagnostics = search->importer->diagnostics;
  bool folder = g_file_test(path, G_FILE_TEST_IS_DIR);
  if (folder ? read_folder(search, path) : read_file(search, path, true))
    return;
  if (!folder && !import_source(search->importer, path, (Span){}))
    return;
  Diagnostic *error =
      folder ? diagnose_error(diagnostics, (Span){}, "%s holds nothing to import", path)
             : diagnose_error(diagnostics, (Span){}, "cannot tell what kind of file %s is", path);
  diagnostic_hint(error,
                  "mbt reads .robot, .resource, .feature, .side, Maestro's .yaml, .csv, .tsv, "
                  ".xlsx, and GraphWalker's .json and .graphml");
}

// ---- The script

static int compare_gaps(const void *a, const void *b) {
  const Gap *x = a, *y = b;
  return x->count != y->count ? (x->count < y->count) - (x->count > y->count)
                              : strcmp(x->name, y->name);
}

static void list_gaps(Importer *importer) {
  Imported *result = &importer->result;
  result->gaps = arena_new(importer->arena, Gap, g_hash_table_size(importer->gap_of));
  GHashTableIter each;
  g_hash_table_iter_init(&each, importer->gap_of);
  for (void *gap; g_hash_table_iter_next(&each, nullptr, &gap);)
    result->gaps[result->gap_count++] = *(Gap *)gap;
  qsort(result->gaps, result->gap_count, sizeof(Gap), compare_gaps);
}

static Node *assemble(Importer *importer) {
  Arena *arena = importer->arena;
  NodeList items = {};
  if (importer->has_steps)
    node_append(&items, MAKE(arena, USE, .value = make_name(arena, "imported")));
  append_nodes(&items, importer->uses.first);
  append_nodes(&items, importer->app);
  append_nodes(&items, importer->lets.first);
  if (importer->has_stored)
    node_append(&items, MAKE(arena, BEFORE, .name = make_name(arena, "test"),
                             .body = MAKE(arena, BLOCK,
                                          .items = make_step(arena, "forget_variables", nullptr))));
  const NodeList *parts[] = {&importer->hooks, &importer->models, &importer->tests,
                             &importer->keywords, &importer->stubs};
  for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
    if (parts[i]->first) {
      node_append(&items, parts[i]->first);
      items.last = parts[i]->last;
    }
  return MAKE(arena, FILE, .items = items.first);
}

Imported import_paths(Arena *arena, const char *const *paths, const ImportOptions *options,
                      Diagnostics *diagnostics) {
  Importer importer = {arena, diagnostics, options ? *options : (ImportOptions){}};
  GHashTable **tables[] = {&importer.routine_names, &importer.value_names,  &importer.test_names,
                           &importer.model_names,   &importer.own_keywords, &importer.stub_of,
                           &importer.gap_of,        &importer.secret_of,    &importer.variables,
                           &importer.sources,       &importer.dialects};
  for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
    *tables[i] = arena_table(arena);
  reserve_library(&importer);
  for (const char *const *path = paths; *path; path++)
    if (has_extension(*path, ".mbt"))
      use_script(&importer, *path);
  Search search = {&importer, arena_direct_table(arena), arena_table(arena)};
  for (const char *const *path = paths; *path; path++)
    if (!has_extension(*path, ".mbt"))
      read_path(&search, *path);
  translate_maestro(&importer);
  translate_robot(&importer);
  translate_graphs(&importer);
  list_gaps(&importer);
  importer.result.file = assemble(&importer);
  return importer.result;
}
