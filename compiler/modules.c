// Loads a script with all that it uses, each file once, and declares what they hold.
#include "compiler/checker.h"

#include "compiler/library.h"
#include "lang/parse.h"

#include <stdlib.h>

static void load_declarations(Compiler *compiler, Module *module, const Source *source);

static const Module *load_library_file(Compiler *compiler, uint32_t index) {
  Module *module = &compiler->modules[index];
  if (!module->name) {
    *module = (Module){library_files[index].name, index, .offers = 1U << index};
    load_declarations(compiler, module, library_source(compiler->arena, &library_files[index]));
  }
  return module;
}

const Module *load_module(Compiler *compiler, const Node *name) {
  Spelling spelling = {name->text};
  const LibraryFile *file = library_files;
  for (; file->name && !g_str_equal(file->name, name->text); file++)
    if (file->text && !file->implicit)
      spelling_consider(&spelling, file->name);
  if (file->text)
    return load_library_file(compiler, file - library_files);

  compiler->incomplete = true;
  if (file->name) {
    error_at(compiler, name, "the `%s` driver is not supported yet", name->text);
    return nullptr;
  }
  Diagnostic *error = error_at(compiler, name, "the standard library has no `%s`", name->text);
  if (!diagnostic_suggest(error, &spelling))
    diagnostic_hint(error, "for a browser, write `web`; a file of your own goes in quotes");
  return nullptr;
}

const char *module_offering(Compiler *compiler, const char *name) {
  for (const LibraryFile *file = library_files; file->name; file++) {
    if (!file->text || compiler->modules[file - library_files].name)
      continue;
    Node *tree =
        parse_file(compiler->arena, library_source(compiler->arena, file), compiler->diagnostics);
    for_nodes (node, tree->items)
      if (node->kind != NODE_SETTINGS && g_strcmp0(name_of(node->name), name) == 0)
        return g_str_equal(file->name, "gui") ? "web" : file->name;
  }
  return nullptr;
}

// False if the file, under any of its names, has been seen.
static bool first_visit(Compiler *compiler, const char *path) {
  char *real = realpath(path, nullptr);
  return !real || g_hash_table_add(compiler->files, arena_adopt(compiler->arena, real, free));
}

static void load_file(Compiler *compiler, const Source *source) {
  Program *program = compiler->program;
  arena_push(compiler->arena, program->sources, program->source_count, source);
  load_declarations(compiler, nullptr, source);
}

const char *path_beside(Compiler *compiler, const Node *string) {
  g_autofree char *folder = g_path_get_dirname(string->span.source->path);
  if (g_path_is_absolute(string->text) || g_str_equal(folder, "."))
    return string->text;
  return arena_adopt(compiler->arena, g_build_filename(folder, string->text, nullptr), g_free);
}

Source *read_beside(Compiler *compiler, const Node *string) {
  g_autoptr(GError) error = nullptr;
  const char *path = path_beside(compiler, string);
  GHashTable *overlays = compiler->options.overlays;
  g_autofree char *key = overlays ? g_canonicalize_filename(path, nullptr) : nullptr;
  const Source *overlay = key ? g_hash_table_lookup(overlays, key) : nullptr;
  Source *source = overlay ? source_new(compiler->arena, path, overlay->text, overlay->length)
                           : source_read(compiler->arena, path, &error);
  if (!source)
    diagnostic_hint(error_at(compiler, string, "cannot read %s: %s", path, error->message),
                    "a path in a script is relative to that script's folder");
  return source;
}

static void use(Compiler *compiler, Module *user, const Node *target) {
  if (target->kind == NODE_NAME) {
    const Module *module = load_module(compiler, target);
    if (module && user)
      user->offers |= module->offers;
    return;
  }
  if (target->kind == NODE_STRING && !first_visit(compiler, path_beside(compiler, target)))
    return;
  Source *source = target->kind == NODE_STRING ? read_beside(compiler, target) : nullptr;
  if (source && descend(compiler, target)) {
    load_file(compiler, source);
    compiler->depth--;
    return;
  }
  if (target->kind == NODE_TEMPLATE)
    error_at(compiler, target, "the name of a file to use cannot hold `${…}`");
  compiler->incomplete = true;
}

static void load_declarations(Compiler *compiler, Module *module, const Source *source) {
  Node *tree = parse_file(compiler->arena, source, compiler->diagnostics);
  if (compiler->index && !module && !compiler->index->tree)
    compiler->index->tree = tree;
  for_nodes (node, tree->items)
    if (node->kind == NODE_USE)
      use(compiler, module, node->value);
  for_nodes (node, tree->items) {
    if (!module)
      arena_push(compiler->arena, compiler->program->declarations,
                 compiler->program->declaration_count, node);
    declare(compiler, module, node);
  }
}

void load_modules(Compiler *compiler, const Source *source) {
  for (uint32_t index = 0; library_files[index].name; index++)
    if (library_files[index].implicit)
      load_library_file(compiler, index);
  first_visit(compiler, source->path);
  load_file(compiler, source);
}
