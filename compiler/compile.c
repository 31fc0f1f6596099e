#include "compiler/checker.h"

static void check_assignments(Compiler *compiler) {
  for (const char *const *each = compiler->options.assignments; each && *each; each++) {
    const char *name = arena_text(compiler->arena, *each, strcspn(*each, "="));
    const Symbol *symbol = g_hash_table_lookup(compiler->script[SPACE_VALUES], name);
    if (!strchr(*each, '=')) {
      diagnose_error(compiler->diagnostics, (Span){}, "--set needs `name=value`, not `%s`", *each);
    } else if (!compiler->incomplete && (!symbol || symbol->kind != SYMBOL_GLOBAL)) {
      Spelling spelling = {name};
      consider_names(compiler, &spelling, compiler->script[SPACE_VALUES]);
      diagnostic_suggest(diagnose_error(compiler->diagnostics, (Span){},
                                        "--set: the script has no top-level `let %s`", name),
                         &spelling);
    }
  }
}

static void check_extension(Compiler *compiler, const Node *extension) {
  const Node *first = extension->subject;
  while (first->kind == NODE_FIELD)
    first = first->subject;
  const Symbol *symbol = name_of(first) ? lookup(compiler, SPACE_MODELS, first->text) : nullptr;
  mention(compiler->index, first, symbol ? symbol->node : nullptr);
  if (name_of(first) && !symbol) {
    Diagnostic *error = report_unknown(compiler, first, SPACE_MODELS, "model");
    if (!error->hint && extension->kind == NODE_EXTEND_STATE)
      diagnostic_hint(error, "name the model first, as in `extend state Shop.%s`", first->text);
  } else if (symbol && symbol->kind != SYMBOL_MODEL) {
    error_at(compiler, first, "`%s` is a sub-model: extend its model", first->text);
  } else if (symbol) {
    Symbol *model = (Symbol *)symbol;
    arena_push(compiler->arena, model->extensions, model->extension_count, extension);
  }
}

static void compile_declarations(Compiler *compiler) {
  USE_CONTEXT(compiler);
  check_assignments(compiler);
  choose_apps(compiler);
  for (size_t i = 0; i < compiler->program->declaration_count; i++) {
    const Node *node = compiler->program->declarations[i];
    if (node->kind == NODE_EXTEND_MODEL || node->kind == NODE_EXTEND_STATE)
      check_extension(compiler, node);
  }
  // Models keep the order in which they are written, whatever names one first.
  for (size_t i = 0; i < compiler->symbol_count; i++)
    if (compiler->symbols[i]->kind <= SYMBOL_MODEL)
      resolve(compiler, compiler->symbols[i], compiler->symbols[i]->node);
  for (size_t i = 0; i < compiler->symbol_count; i++)
    resolve(compiler, compiler->symbols[i], compiler->symbols[i]->node);

  GHashTable *test_names = name_table(compiler);
  for (size_t i = 0; i < compiler->program->declaration_count; i++) {
    Node *node = compiler->program->declarations[i];
    if (node->kind == NODE_TEST)
      compile_test(compiler, node, test_names);
    else if (node->kind == NODE_BEFORE || node->kind == NODE_AFTER || node->kind == NODE_WHENEVER)
      compile_hook(compiler, node);
  }
  add_default_suites(compiler);
}

static Compiler *compile(Arena *arena, const Source *source, const CompileOptions *options,
                         Index *index, Diagnostics *diagnostics) {
  Compiler *compiler = arena_new(arena, Compiler, 1);
  *compiler = (Compiler){arena,
                         diagnostics,
                         options ? *options : (CompileOptions){},
                         .program = arena_new(arena, Program, 1),
                         .index = index,
                         .earlier_errors = diagnostics->error_count};
  for (Space space = 0; space < SPACE_COUNT; space++) {
    compiler->script[space] = name_table(compiler);
    compiler->library[space] = name_table(compiler);
  }
  compiler->files = name_table(compiler);
  compiler->locals = name_table(compiler);
  compiler->damaged = name_table(compiler);

  load_modules(compiler, source);
  compile_declarations(compiler);
  return compiler;
}

const Program *compile_source(Arena *arena, const Source *source, const CompileOptions *options,
                              Diagnostics *diagnostics) {
  const Compiler *compiler = compile(arena, source, options, nullptr, diagnostics);
  return has_errors(compiler) ? nullptr : compiler->program;
}

Index *index_source(Arena *arena, const Source *source, const CompileOptions *options,
                    Diagnostics *diagnostics) {
  Index *index = arena_copy(arena, &(Index){arena, .diagnostics = diagnostics}, sizeof *index);
  index->compiler = compile(arena, source, options, index, diagnostics);
  index->program = index->compiler->program;
  return index;
}

const Program *compile_file(Arena *arena, const char *path, const CompileOptions *options,
                            Diagnostics *diagnostics) {
  g_autoptr(GError) error = nullptr;
  const Source *source = source_read(arena, path, &error);
  if (source)
    return compile_source(arena, source, options, diagnostics);
  diagnose_error(diagnostics, (Span){}, "cannot read %s: %s", path, error->message);
  return nullptr;
}
