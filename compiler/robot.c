// Under `app robot`, the team's keywords need no declaration: only Robot Framework knows them, and
// only in a run. Each call gets a keyword of its own, which takes any JSON.
#include "compiler/checker.h"

static bool is_robot(const Symbol *app) {
  return app->driver && g_str_equal(app->driver->name, "robot");
}

bool steps_go_to_robot(Compiler *compiler) {
  const Context *context = compiler->context;
  if (context->module)
    return false;
  return context->app ? is_robot(context->app) : compiler->app_count && is_robot(compiler->apps[0]);
}

Symbol *robot_keyword(Compiler *compiler, const Node *call, Node *name) {
  Arena *arena = compiler->arena;
  const Context *context = compiler->context;
  bool has_result = call->kind == NODE_CALL && call != context->verification;
  Routine *routine = arena_new(arena, Routine, 1);
  *routine =
      (Routine){name->text,
                .kind = NODE_KEYWORD,
                .origin = ORIGIN_DRIVER,
                .parameters = arena_new(arena, Member, node_count(call->items)),
                .result = type_basic(has_result ? TYPE_JSON : TYPE_NOTHING),
                .node = node_build(arena, (Node){NODE_KEYWORD, .span = name->span, .name = name})};
  for_nodes (argument, call->items) {
    const char *label = argument->kind == NODE_ENTRY ? name_of(argument->name) : nullptr;
    routine->parameters[routine->parameter_count] =
        (Member){label ?: "", routine->parameter_count, type_basic(TYPE_JSON), argument};
    routine->parameter_count++;
  }
  add_routine(compiler, routine);

  const Module *driver = (context->app ?: compiler->apps[0])->driver;
  Symbol *symbol = symbol_new(compiler, SYMBOL_ROUTINE, (Node *)routine->node);
  symbol->progress = PROGRESS_DONE;
  symbol->effects = EFFECT_STEP | EFFECT_APP_VALUE | EFFECT_ACTS;
  symbol->routine = routine;
  symbol->needs = arena_new(arena, const Symbol *, MODULE_LIMIT);
  symbol->needs[driver->index] = symbol;
  return symbol;
}
