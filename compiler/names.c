// Symbols and their scopes. A script's names hide the library's, and locals hide both.
#include "compiler/checker.h"

// Looking for a suggestion reads every name, so it stops once there are more errors than anyone
// will read.
static constexpr size_t SUGGESTION_LIMIT = 100;

const char *name_of(const Node *node) {
  return node && node->kind == NODE_NAME ? node->text : nullptr;
}

Symbol *symbol_new(Compiler *compiler, SymbolKind kind, Node *node) {
  Node *name = node->kind == NODE_NAME ? node : node->name;
  Symbol *symbol = arena_new(compiler->arena, Symbol, 1);
  *symbol = (Symbol){kind, .name = name_of(name), .node = node, .type = type_basic(TYPE_ERROR)};
  if (symbol->name)
    name->symbol = symbol;
  if (symbol->name && kind != SYMBOL_NULL)
    mention(compiler->index, name, node);
  return symbol;
}

void report_duplicate(Compiler *compiler, const Node *name, const Node *earlier) {
  Diagnostic *error = error_at(compiler, name, "`%s` is declared twice", name->text);
  diagnostic_note(error, (earlier->name ? earlier->name : earlier)->span, "first here");
}

// Enums may share a member's name, the library has overloads, attributes belong to their types,
// and weights to their models.
static bool may_share_name(const Symbol *a, const Symbol *b, Space space) {
  if (space == SPACE_VALUES)
    return a->kind == SYMBOL_MEMBER && b->kind == SYMBOL_MEMBER;
  if (space == SPACE_ATTRIBUTES && !a->module)
    return !node_equal(a->node->other, b->node->other);
  if (space == SPACE_WEIGHTS)
    return !node_equal(a->node->subject, b->node->subject);
  return a->module;
}

static Symbol *add(Compiler *compiler, const Module *module, Space space, SymbolKind kind,
                   Node *node) {
  Symbol *symbol = symbol_new(compiler, kind, node);
  symbol->module = module;
  if (kind == SYMBOL_WEIGHTS && !node->name)
    symbol->name = "";
  if (!symbol->name)
    return symbol;
  arena_push(compiler->arena, compiler->symbols, compiler->symbol_count, symbol);
  GHashTable *table = (module ? compiler->library : compiler->script)[space];
  Symbol *other = g_hash_table_lookup(table, symbol->name);
  if (!other)
    g_hash_table_insert(table, (char *)symbol->name, symbol);
  // Members go in second place, since very many enums may share one.
  for (; other; other = other->next)
    if (!may_share_name(symbol, other, space)) {
      if (*symbol->name)
        report_duplicate(compiler, node->name ? node->name : node, other->node);
      else
        diagnostic_hint(error_at(compiler, node->subject, "this model has weights already"),
                        "give these a name: `weights rush of …`");
      break;
    } else if (!other->next || kind == SYMBOL_MEMBER) {
      symbol->next = other->next;
      other->next = symbol;
      break;
    }
  return symbol;
}

// The library's members stay out of scope: only a place that wants their enum knows them.
static void declare_enum(Compiler *compiler, const Module *module, Node *node) {
  Symbol *symbol = add(compiler, module, SPACE_TYPES, SYMBOL_TYPE, node);
  Type *type = arena_new(compiler->arena, Type, 1);
  *type = (Type){TYPE_ENUM, .name = symbol->name ? symbol->name : "?", .node = node,
                 .members = arena_new(compiler->arena, Member, node_count(node->items))};
  symbol->type = type;
  symbol->progress = PROGRESS_DONE;
  for_nodes (item, node->items) {
    if (!name_of(item))
      continue;
    if (!type_add_member(compiler->arena, type, (Member){item->text, .type = type, .node = item})) {
      report_duplicate(compiler, item, type_member(type, item->text)->node);
      continue;
    }
    Symbol *member = module ? symbol_new(compiler, SYMBOL_MEMBER, item)
                            : add(compiler, module, SPACE_VALUES, SYMBOL_MEMBER, item);
    member->progress = PROGRESS_DONE;
    member->type = type;
    member->member = type_member(type, item->text);
  }
  if (!node->items)
    error_at(compiler, node->name, "an enum needs at least one member");
}

void declare(Compiler *compiler, const Module *module, Node *node) {
  switch (node->kind) {
  case NODE_ERROR:
    if (name_of(node->name))
      g_hash_table_add(compiler->damaged, (char *)node->name->text);
    break;
  case NODE_APP:
    declare_app(compiler, add(compiler, module, SPACE_APPS, SYMBOL_APP, node));
    break;
  case NODE_LET:
    add(compiler, module, SPACE_VALUES, SYMBOL_GLOBAL, node);
    break;
  case NODE_ENUM:
    declare_enum(compiler, module, node);
    break;
  case NODE_RECORD:
    add(compiler, module, SPACE_TYPES, SYMBOL_TYPE, node);
    break;
  case NODE_SETTINGS:
    if (module)
      add(compiler, module, SPACE_SETTINGS, SYMBOL_TYPE, node);
    else
      error_at(compiler, node->name, "only the standard library declares `settings`");
    break;
  case NODE_KEYWORD:
    add(compiler, module, SPACE_STEPS, SYMBOL_ROUTINE, node);
    break;
  case NODE_FUNCTION:
  case NODE_QUERY:
    add(compiler, module, node->other ? SPACE_ATTRIBUTES : SPACE_FUNCTIONS, SYMBOL_ROUTINE, node);
    break;
  case NODE_ORACLE:
    add(compiler, module, SPACE_ORACLES, SYMBOL_ROUTINE, node);
    if (!module && name_of(node->subject))
      load_module(compiler, node->subject);
    break;
  case NODE_MODEL:
    add(compiler, module, SPACE_MODELS, SYMBOL_MODEL, node);
    break;
  case NODE_SUBMODEL:
    add(compiler, module, SPACE_MODELS, SYMBOL_SUBMODEL, node);
    break;
  case NODE_SUITE:
    add(compiler, module, SPACE_SUITES, SYMBOL_SUITE, node);
    break;
  case NODE_WEIGHTS:
    add(compiler, module, SPACE_WEIGHTS, SYMBOL_WEIGHTS, node);
    break;
  case NODE_CRAWL:
    error_at(compiler, node->name, "`crawl` is not supported yet");
    break;
  case NODE_MERGE:
    add(compiler, module, SPACE_SUITES, SYMBOL_MERGE, node);
    break;
  case NODE_MUTATION:
    error_at(compiler, node->name, "`mutation` is not supported yet");
    break;
  default:
    break;
  }
}

Symbol *lookup(Compiler *compiler, Space space, const char *name) {
  Symbol *symbol =
      compiler->context->module ? nullptr : g_hash_table_lookup(compiler->script[space], name);
  return symbol ? symbol : g_hash_table_lookup(compiler->library[space], name);
}

Symbol *lookup_local(Compiler *compiler, const char *name) {
  Symbol *symbol = g_hash_table_lookup(compiler->locals, name);
  return symbol && symbol->context == compiler->context ? symbol : nullptr;
}

Symbol *declare_local(Compiler *compiler, Node *node, const Type *type, uint32_t effects) {
  Context *context = compiler->context;
  Symbol *symbol = symbol_new(compiler, SYMBOL_LOCAL, node);
  if (!symbol->name)
    symbol->name = "";
  const Symbol *clash = lookup_local(compiler, symbol->name);
  if (!clash && context->model)
    clash = lookup_variable(context->model, symbol->name);
  if (clash && *symbol->name && !g_str_equal(symbol->name, "_"))
    report_duplicate(compiler, node->name, clash->node);

  symbol->type = type;
  symbol->effects = effects & EFFECTS_OF_APP ? EFFECT_APP_VALUE : 0;
  symbol->index = context->local_count++;
  symbol->next = g_hash_table_lookup(compiler->locals, symbol->name);
  symbol->context = context;
  symbol->earlier = context->locals;
  context->locals = symbol;
  g_hash_table_insert(compiler->locals, (char *)symbol->name, symbol);
  return symbol;
}

void forget_locals(Compiler *compiler, uint32_t count) {
  for (Context *context = compiler->context; context->local_count > count; context->local_count--) {
    Symbol *symbol = context->locals;
    context->locals = symbol->earlier;
    if (symbol->next)
      g_hash_table_insert(compiler->locals, (char *)symbol->name, symbol->next);
    else
      g_hash_table_remove(compiler->locals, symbol->name);
  }
}

bool suggestions_wanted(const Compiler *compiler) {
  return compiler->diagnostics->error_count < SUGGESTION_LIMIT;
}

void consider_names(Compiler *compiler, Spelling *spelling, GHashTable *table) {
  if (!suggestions_wanted(compiler))
    return;
  GHashTableIter names;
  g_hash_table_iter_init(&names, table);
  for (void *name; g_hash_table_iter_next(&names, &name, nullptr);)
    spelling_consider(spelling, name);
}

void consider_members(Compiler *compiler, Spelling *spelling, const Type *type) {
  if (type->member_index)
    consider_names(compiler, spelling, type->member_index);
}

void consider_space(Compiler *compiler, Spelling *spelling, Space space) {
  consider_names(compiler, spelling, compiler->script[space]);
  consider_names(compiler, spelling, compiler->library[space]);
}

Diagnostic *report_misspelt(Compiler *compiler, const Node *name, const Spelling *spelling,
                            const char *what) {
  // What is left unsaid still needs somewhere for the caller's notes to go.
  if (compiler->incomplete || g_hash_table_contains(compiler->damaged, name->text))
    return arena_copy(compiler->arena, &(Diagnostic){compiler->arena}, sizeof(Diagnostic));
  Diagnostic *error = error_at(compiler, name, "there is no %s `%s`", what, name->text);
  diagnostic_suggest(error, spelling);
  return error;
}

Diagnostic *report_unknown(Compiler *compiler, const Node *name, Space space, const char *what) {
  Spelling spelling = {name->text};
  consider_space(compiler, &spelling, space);
  return report_misspelt(compiler, name, &spelling, what);
}
