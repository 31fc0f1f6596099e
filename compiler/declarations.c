// Resolves top-level declarations on demand; constants and routines are checked here.
#include "compiler/lower.h"
#include "compiler/outline.h"
#include "lang/parse.h"

uint32_t add_global(Compiler *compiler, const char *name, const Node *declaration,
                    const Node *value, const Type *type) {
  Program *program = compiler->program;
  Global global = {name, .app_half = value->effects & EFFECTS_OF_APP, .node = declaration,
                   .code = lower_value(compiler, value, type, name)};
  arena_push(compiler->arena, program->globals, program->global_count, global);
  return program->global_count - 1;
}

void add_routine(Compiler *compiler, Routine *routine) {
  Program *program = compiler->program;
  routine->index = program->routine_count;
  arena_push(compiler->arena, program->routines, program->routine_count, routine);
}

// What `--set` gives in place of a `let`'s own value, or null. The last one counts.
static Node *assigned_value(Compiler *compiler, const Symbol *symbol) {
  const char *text = nullptr;
  size_t length = strlen(symbol->name);
  for (const char *const *each = compiler->options.assignments; each && *each; each++)
    if (!symbol->module && g_str_has_prefix(*each, symbol->name) && (*each)[length] == '=')
      text = *each + length + 1;
  if (!text)
    return nullptr;

  const char *origin = arena_printf(compiler->arena, "--set %s", symbol->name);
  const Source *source = source_new(compiler->arena, origin, text, strlen(text));
  Node *value;
  if (symbol->type->kind == TYPE_STRING || symbol->type->kind == TYPE_PATH) {
    value = node_string(compiler->arena, text);
    value->span = (Span){source, 0, source->length};
    if (!g_utf8_validate(text, -1, nullptr))
      error_at(compiler, value, "this is not UTF-8 text");
  } else {
    value = parse_expression(compiler->arena, source, compiler->diagnostics);
  }
  check_as(compiler, value, symbol->type);
  return value;
}

static void resolve_global(Compiler *compiler, Symbol *symbol) {
  symbol->type = check_initializer(compiler, symbol->node);
  const Node *assigned = assigned_value(compiler, symbol);
  const Node *value = assigned ? assigned : symbol->node->value;
  // The half that it is in must not depend on the command line.
  symbol->effects = (value->effects | symbol->node->value->effects) & EFFECT_APP_VALUE;
  if (!forbid_effects(compiler, value, EFFECT_READS | EFFECT_STEP, "a top-level `let`"))
    symbol->effects = 0;
  symbol->index = add_global(compiler, symbol->name, symbol->node, value, symbol->type);
}

static Origin origin_of(Compiler *compiler, const Symbol *symbol) {
  const Node *from = symbol->node->subject;
  if (!from)
    return ORIGIN_SCRIPT;
  if (from->kind == NODE_STRING)
    return ORIGIN_LUA;
  if (!symbol->module && from->kind != NODE_ERROR)
    diagnostic_hint(error_at(compiler, from, "expected the name of a Lua file, in quotes"),
                    "as in `from \"helpers.lua\"`");
  return g_strcmp0(name_of(from), "driver") == 0 ? ORIGIN_DRIVER : ORIGIN_RUNTIME;
}

// What calling it involves, apart from what its body adds.
static uint32_t own_effects(const Routine *routine) {
  bool reaches_app = routine->origin == ORIGIN_DRIVER || routine->origin == ORIGIN_LUA;
  if (routine->kind == NODE_KEYWORD)
    return EFFECT_STEP | EFFECT_APP_VALUE | (reaches_app ? EFFECT_ACTS : 0);
  if (routine->kind == NODE_QUERY)
    return EFFECT_APP_VALUE | (reaches_app ? EFFECT_READS : 0);
  return 0;
}

static void declare_parameters(Compiler *compiler, Symbol *symbol) {
  Routine *routine = symbol->routine;
  Node *node = symbol->node;
  routine->parameters = arena_new(compiler->arena, Member, node_count(node->items) + 1);
  NodeList self = {};
  if (routine->attribute) {
    Node *name = node_name(compiler->arena, "self");
    name->span = node->other->span;
    node_append(&self, node_build(compiler->arena, (Node){NODE_PARAMETER, .span = name->span,
                                                          .name = name, .type = node->other}));
    self.first->next = node->items;
  }
  for_nodes (parameter, self.first ? self.first : node->items) {
    if (parameter->kind != NODE_PARAMETER || !name_of(parameter->name)) {
      symbol->damaged = true;
      continue;
    }
    Member member = resolve_member(compiler, parameter);
    member.index = routine->parameter_count++;
    routine->parameters[member.index] = member;
    declare_local(compiler, parameter, member.type, 0);
  }
}

static bool always_returns(const Node *node) {
  if (node->kind == NODE_IF)
    return node->other && always_returns(node->body) && always_returns(node->other);
  if (node->kind == NODE_WITH)
    return always_returns(node->body);
  if (node->kind == NODE_STEP)
    return node->call && node->call->callee->module && g_str_equal(node->name->text, "fail");
  if (node->kind == NODE_BLOCK)
    for_nodes (statement, node->items)
      if (always_returns(statement))
        return true;
  return node->kind == NODE_RETURN || node->kind == NODE_ERROR;
}

static void compile_routine_body(Compiler *compiler, Symbol *symbol, Node *body) {
  Routine *routine = symbol->routine;
  const Node *node = symbol->node;
  if (node->value && node->kind == NODE_ORACLE)
    diagnostic_hint(error_at(compiler, body, "an oracle has a body, not a value"),
                    "write `{ expect … }`");
  if (node->value && node->type)
    check_as(compiler, body, routine->result);
  else if (node->value)
    routine->result = type_plain(check_value(compiler, body, nullptr));
  else
    check_statement(compiler, body);

  if (node->body && routine->result->kind != TYPE_NOTHING && !always_returns(body))
    error_at(compiler, node->name, "`%s` can end without a `return`", symbol->name);
  if (node->kind == NODE_FUNCTION)
    forbid_effects(compiler, body, EFFECTS_OF_APP,
                   "a `function`; a `query` may read the app, "
                   "and a `keyword` may act on it");
  else if (node->kind != NODE_QUERY ||
           forbid_effects(compiler, body, EFFECT_STEP | EFFECT_EXPECTS,
                          "a `query`; a `keyword` can have a result too"))
    symbol->effects |= body->effects & EFFECTS_OF_APP;
  symbol->effects |= body->effects & EFFECT_INDEXES;
  routine->code = node->value ? lower_value(compiler, body, routine->result, symbol->name)
                              : lower_statements(compiler, nullptr, body, SLICE_WHOLE);
}

// `oracle no_broken_images from web` has the library's oracle checked.
static void adopt_oracle(Compiler *compiler, const Symbol *symbol) {
  Symbol *oracle = g_hash_table_lookup(compiler->library[SPACE_ORACLES], symbol->name);
  if (!oracle) {
    Spelling spelling = {symbol->name};
    consider_names(compiler, &spelling, compiler->library[SPACE_ORACLES]);
    report_misspelt(compiler, symbol->node->name, &spelling, "ready-made oracle");
    return;
  }
  mention(compiler->index, symbol->node->name, oracle->node);
  resolve(compiler, oracle, symbol->node);
  check_driver(compiler, symbol->node->name, oracle);
  Program *program = compiler->program;
  arena_push(compiler->arena, program->oracles, program->oracle_count, oracle->routine);
}

static void resolve_routine(Compiler *compiler, Symbol *symbol) {
  Node *node = symbol->node;
  bool checked_oracle = node->kind == NODE_ORACLE && !symbol->module;
  if (checked_oracle && name_of(node->subject)) {
    adopt_oracle(compiler, symbol);
    return;
  }
  Routine *routine = symbol->routine = arena_new(compiler->arena, Routine, 1);
  *routine = (Routine){symbol->name, .kind = node->kind, .origin = origin_of(compiler, symbol),
                       .attribute = node->other, .node = node};
  routine->result = node->type ? resolve_type(compiler, node->type) : type_basic(TYPE_NOTHING);
  if (node->kind == NODE_ORACLE && (node->items || node->type))
    error_at(compiler, node->name, "an oracle has no parameters and no result");
  else if (node->other && (node->kind == NODE_KEYWORD || node->kind == NODE_ORACLE))
    error_at(compiler, node->other, "only a `function` or a `query` can be an attribute");
  else if ((node->kind == NODE_FUNCTION || node->kind == NODE_QUERY) && !node->type &&
           !node->value) {
    diagnostic_hint(error_at(compiler, node->name, "`%s` needs a result", symbol->name),
                    "write its type after the parameters, as in `-> int`");
    routine->result = type_basic(TYPE_ERROR);
  }

  symbol->effects = own_effects(routine);
  symbol->needs = arena_new(compiler->arena, const Symbol *, MODULE_LIMIT);
  if (routine->origin == ORIGIN_DRIVER && node->kind != NODE_FUNCTION && symbol->module)
    symbol->needs[symbol->module->index] = symbol;
  declare_parameters(compiler, symbol);
  compiler->context->routine = checked_oracle ? nullptr : symbol;
  compiler->context->may_return = true;
  Node *body = node->value ? node->value : node->body;
  if (body)
    compile_routine_body(compiler, symbol, body);

  Program *program = compiler->program;
  add_routine(compiler, routine);
  if (checked_oracle)
    arena_push(compiler->arena, program->oracles, program->oracle_count, routine);
}

static void report_cycle(Compiler *compiler, const Symbol *symbol, const Node *use) {
  bool routine = symbol->kind == SYMBOL_ROUTINE;
  Diagnostic *error = error_at(compiler, use, "`%s` %s itself", symbol->name,
                               routine ? "calls" : "is defined in terms of");
  int shown = 0;
  for (const Context *context = compiler->context; context && context->declaration != symbol;
       context = context->outer)
    if (context->declaration && shown++ < 3)
      diagnostic_note(error, context->declaration->node->name->span, "by way of `%s`",
                      context->declaration->name);
  if (routine)
    diagnostic_hint(error, "there is no recursion, so that every script ends: use `for`, or Lua");
}

// Only `mbt merge` reads it, and from the syntax.
static void check_merge(Compiler *compiler, Symbol *symbol) {
  compile_settings(compiler, "merge", symbol->node, symbol->node->body);
}

bool resolve(Compiler *compiler, Symbol *symbol, const Node *use) {
  if (symbol->progress == PROGRESS_STARTED)
    report_cycle(compiler, symbol, use);
  if (symbol->progress != PROGRESS_NONE || !descend(compiler, use))
    return symbol->progress == PROGRESS_DONE;

  static void (*const RESOLVERS[])(Compiler *, Symbol *) = {
      [SYMBOL_GLOBAL] = resolve_global,   [SYMBOL_TYPE] = resolve_record,
      [SYMBOL_ROUTINE] = resolve_routine, [SYMBOL_APP] = compile_app,
      [SYMBOL_MODEL] = compile_model,     [SYMBOL_SUBMODEL] = compile_submodel,
      [SYMBOL_SUITE] = compile_suite,     [SYMBOL_WEIGHTS] = compile_weights,
      [SYMBOL_MERGE] = check_merge,
  };
  USE_CONTEXT(compiler, .module = symbol->module, .declaration = symbol);
  symbol->progress = PROGRESS_STARTED;
  RESOLVERS[symbol->kind](compiler, symbol);
  symbol->progress = PROGRESS_DONE;
  compiler->depth--;
  return true;
}
