// `app` declarations, and the check that each step goes to a driver that has it.
#include "compiler/checker.h"

void declare_app(Compiler *compiler, Symbol *symbol) {
  const Node *node = symbol->node, *driver = node->type ? node->type : node->name;
  if (!symbol->name)
    return;
  Program *program = compiler->program;
  symbol->index = program->app_count;
  arena_push(compiler->arena, program->apps, program->app_count,
             (App){symbol->name, name_of(driver), symbol->index, .node = node});
  if (!compiler->app_count)
    arena_push(compiler->arena, compiler->apps, compiler->app_count, symbol);

  const Module *module = name_of(driver) ? load_module(compiler, driver) : nullptr;
  bool drives = module && module->index && !g_str_equal(module->name, "suite") &&
                g_hash_table_contains(compiler->library[SPACE_SETTINGS], module->name);
  if (drives)
    symbol->driver = module;
  else if (module)
    error_at(compiler, driver, "`%s` is not a driver", module->name);
  else if (!node->type)
    diagnostic_note(compiler->diagnostics->items[compiler->diagnostics->count - 1], (Span){},
                    "an app with a name of its own is written `app %s: web { … }`", symbol->name);
}

void choose_apps(Compiler *compiler) {
  const char *const *names = compiler->options.apps;
  if (names && *names)
    compiler->app_count = 0;
  for (; names && *names; names++) {
    const Symbol *app = lookup(compiler, SPACE_APPS, *names);
    if (app) {
      arena_push(compiler->arena, compiler->apps, compiler->app_count, app);
      continue;
    }
    Spelling spelling = {*names};
    consider_space(compiler, &spelling, SPACE_APPS);
    diagnostic_suggest(diagnose_error(compiler->diagnostics, (Span){},
                                      "--app: the script has no app `%s`", *names),
                       &spelling);
  }
}

void compile_app(Compiler *compiler, Symbol *symbol) {
  if (!symbol->driver)
    return;
  // A script's own `let port` stays what `${port}` means.
  const char *port = lookup(compiler, SPACE_VALUES, "port") ? "" : "port";
  Node *name = node_name(compiler->arena, port);
  name->span = symbol->node->name->span;
  declare_local(
      compiler,
      node_build(compiler->arena, (Node){NODE_PARAMETER, .span = name->span, .name = name}),
      type_basic(TYPE_INT), 0);
  compiler->context->app = symbol;
  const Code *settings =
      compile_settings(compiler, symbol->driver->name, symbol->node, symbol->node->body);
  compiler->program->apps[symbol->index].settings = settings;
}

static void check_app(Compiler *compiler, const Node *place, const Symbol *callee,
                      const Symbol *app) {
  for (uint32_t module = 0; app->driver && module < MODULE_LIMIT; module++) {
    const Symbol *need = callee->needs[module];
    if (!need || app->driver->offers & 1U << module)
      continue;
    const char *driver = app->driver->name;
    Diagnostic *error =
        need == callee
            ? error_at(compiler, place, "the `%s` driver has no `%s`", driver, need->name)
            : error_at(compiler, place, "`%s` uses `%s`, which the `%s` driver lacks", callee->name,
                       need->name, driver);
    for (uint32_t i = 0; i < compiler->program->app_count && !error->hint; i++) {
      const Symbol *other = lookup(compiler, SPACE_APPS, compiler->program->apps[i].name);
      if (other->driver && other->driver->offers & 1U << module)
        diagnostic_hint(error, "this goes to the app `%s`; write `with %s { … }` around it",
                        app->name, other->name);
    }
    return;
  }
}

void check_driver(Compiler *compiler, const Node *place, const Symbol *callee) {
  const Context *context = compiler->context;
  if (context->app) {
    check_app(compiler, place, callee, context->app);
  } else if (context->routine) {
    for (uint32_t module = 0; module < MODULE_LIMIT; module++)
      if (!context->routine->needs[module])
        context->routine->needs[module] = callee->needs[module];
  } else {
    for (size_t i = 0; i < compiler->app_count; i++)
      check_app(compiler, place, callee, compiler->apps[i]);
  }
}
