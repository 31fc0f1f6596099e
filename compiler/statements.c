// Checks statements, and keeps the app from deciding what a `var` holds.
#include "compiler/outline.h"

void require_undecided(Compiler *compiler, const Node *node, const char *what) {
  const Node *decider = compiler->context->decider;
  if (!decider)
    return;
  Diagnostic *error = error_at(compiler, node, "the app cannot decide whether %s", what);
  explain_app_value(error, decider);
  diagnostic_hint(error, "a model is explored without the app: decide by a `var` instead, or list "
                         "the outcomes that the app may choose from, as in `-> Paid | Declined`");
}

static Node *assigned_name(Node *target) {
  while (target->kind == NODE_INDEX || target->kind == NODE_FIELD)
    target = target->subject;
  return target;
}

static bool check_assignable(Compiler *compiler, const Node *name) {
  const Context *context = compiler->context;
  const Symbol *symbol = lookup_value(compiler, name->text, nullptr);
  const char *model =
      symbol || context->model ? nullptr : model_with_variable(compiler, name->text);
  if (model) {
    diagnostic_hint(
        error_at(compiler, name, "`%s` belongs to the model `%s`, and %s", name->text, model,
                 context->routine ? "a keyword never assigns it" : "only its events assign it"),
        "assign it in the event's body, so that mbt can explore it without the app");
    return false;
  }
  if (!symbol)
    return true; // reading it reports that
  if (symbol->kind != SYMBOL_VAR && symbol->kind != SYMBOL_MEMO) {
    Diagnostic *error = error_at(compiler, name, "`%s` is a constant", name->text);
    diagnostic_note(error, (symbol->node->name ? symbol->node->name : symbol->node)->span,
                    "declared here");
    diagnostic_hint(error, "only a model's `var` and `memo` change");
    return false;
  }
  if (!context->assigns)
    error_at(compiler, name, "only an event or an `enter` assigns `%s`", name->text);
  return context->assigns;
}

static void check_place(Compiler *compiler, const Node *target) {
  for (; target->kind != NODE_NAME; target = target->subject) {
    const Type *type = target->subject->checked_type;
    if (target->checked_type->kind == TYPE_ERROR)
      return;
    if (target->call || type->kind == TYPE_JSON || type->kind == TYPE_SET) {
      Diagnostic *error = error_at(compiler, target, "a part of `%s` cannot be assigned",
                                   spelling_of(compiler, target->subject));
      diagnostic_hint(error, type->kind == TYPE_SET ? "add and remove items with `+=` and `-=`"
                                                    : "assign the whole of it");
      return;
    }
  }
}

static void check_assignment(Compiler *compiler, Node *node) {
  Node *target = node->subject, *name = assigned_name(target);
  if (name->kind != NODE_NAME && name->kind != NODE_ERROR)
    error_at(compiler, target, "this cannot be assigned");
  if (name->kind != NODE_NAME || !check_assignable(compiler, name)) {
    check_value(compiler, node->value, type_basic(TYPE_ERROR));
    return;
  }
  const Type *type = check_value(compiler, target, nullptr);
  check_place(compiler, target);
  if (node->op == OPERATOR_NONE) {
    check_as(compiler, node->value, type);
  } else {
    node->checked_type = check_right_side(compiler, node);
    if (type_fit(node->checked_type, type) != FIT_EXACT)
      error_at(compiler, node->value, "this would make `%s` a `%s`, but it is `%s`",
               excerpt(compiler->arena, target), spelling_of(compiler, node),
               spelling_of(compiler, target));
  }

  if (!name->symbol || name->symbol->kind != SYMBOL_VAR) {
    forbid_effects(compiler, target, EFFECT_STEP, "the left side of an assignment");
    return;
  }
  compiler->context->effects |= EFFECT_MODEL;
  const Node *tainted = target->effects & EFFECTS_OF_APP ? target : node->value;
  if (tainted->effects & EFFECTS_OF_APP) {
    Diagnostic *error = error_at(compiler, effect_source(tainted, EFFECTS_OF_APP),
                                 "nothing from the app can go into the `var` `%s`", name->text);
    explain_app_value(error, tainted);
    diagnostic_hint(error, "a model is explored without the app: to remember this during a run, "
                           "declare a `memo`");
  } else {
    require_undecided(compiler, node,
                      arena_printf(compiler->arena, "`%s` is assigned", name->text));
  }
}

// `expect cart_is_empty()`: a keyword with no result, which has to pass.
static bool is_verification(Compiler *compiler, const Node *expect) {
  const char *name = expect->value->kind == NODE_CALL ? name_of(expect->value->subject) : nullptr;
  if (!name || expect->items || lookup(compiler, SPACE_FUNCTIONS, name) ||
      lookup(compiler, SPACE_TYPES, name))
    return false;
  const Symbol *keyword = lookup(compiler, SPACE_STEPS, name);
  return keyword ? !keyword->node->type && !keyword->node->value &&
                       (!keyword->module || g_str_equal(name, "wait"))
                 : steps_go_to_robot(compiler);
}

static void check_expect(Compiler *compiler, Node *node) {
  if (is_verification(compiler, node)) {
    compiler->context->verification = node->value;
    check_expression(compiler, node->value, nullptr);
    compiler->context->effects |= EFFECT_EXPECTS;
    return;
  }
  check_condition(compiler, node->value);
  forbid_effects(compiler, node->value, EFFECT_STEP, "an `expect`, which may be tried many times");
  for_nodes (entry, node->items) {
    if (entry->kind != NODE_ENTRY || !name_of(entry->name))
      continue;
    const char *name = entry->name->text;
    check_as(compiler, entry->value, type_basic(TYPE_DURATION));
    if (!g_str_equal(name, "timeout") && !g_str_equal(name, "stays")) {
      Spelling spelling = {name};
      spelling_consider(&spelling, "timeout");
      spelling_consider(&spelling, "stays");
      Diagnostic *error = error_at(compiler, entry->name, "`expect` takes no `%s`", name);
      if (!diagnostic_suggest(error, &spelling))
        diagnostic_hint(error, "it takes `timeout:` and `stays:`");
    } else if (node_entry(node, name) != entry) {
      error_at(compiler, entry->name, "`%s` is given twice", name);
    }
  }
  compiler->context->effects |= EFFECT_EXPECTS;
}

// Checks the parts that run, or do not, according to `choice`.
static void check_branches(Compiler *compiler, const Node *choice, Node *first, Node *second) {
  const Node *decider = compiler->context->decider;
  if (choice && choice->effects & EFFECTS_OF_APP)
    compiler->context->decider = choice;
  check_statement(compiler, first);
  if (second)
    check_statement(compiler, second);
  compiler->context->decider = decider;
}

static void check_return(Compiler *compiler, Node *node) {
  const Context *context = compiler->context;
  const Type *result =
      context->routine ? context->routine->routine->result : type_basic(TYPE_NOTHING);
  node->checked_type = result;
  if (!context->may_return)
    diagnostic_hint(error_at(compiler, node, "only a keyword, a function or a query can `return`"),
                    "put what follows in an `else`");
  else if (node->value && result->kind != TYPE_NOTHING)
    check_as(compiler, node->value, result);
  else if (node->value)
    diagnostic_hint(error_at(compiler, node->value, "this `return` cannot have a value"),
                    "declare a result after the parameters, as in `-> string`");
  else if (result->kind != TYPE_NOTHING && result->kind != TYPE_ERROR)
    error_at(compiler, node, "this `return` needs a value of type `%s`",
             type_spelling(compiler->arena, result));
}

static void check_with(Compiler *compiler, Node *node) {
  static const Symbol UNKNOWN_APP = {SYMBOL_APP};
  const Symbol *outer = compiler->context->app;
  const char *name = name_of(node->name);
  refer(compiler, node->name, name ? lookup(compiler, SPACE_APPS, name) : nullptr);
  if (name && !node->name->symbol)
    report_unknown(compiler, node->name, SPACE_APPS, "app");
  compiler->context->app = node->name->symbol ? node->name->symbol : &UNKNOWN_APP;
  check_statement(compiler, node->body);
  compiler->context->app = outer;
}

void check_statement(Compiler *compiler, Node *node) {
  if (!descend(compiler, node))
    return;
  uint32_t outer = effects_begin(compiler), locals = compiler->context->local_count;
  switch (node->kind) {
  case NODE_BLOCK:
    for_nodes (statement, node->items)
      check_statement(compiler, statement);
    forget_locals(compiler, locals);
    break;
  case NODE_LET:
    node->checked_type = check_initializer(compiler, node);
    declare_local(compiler, node, node->checked_type, node->value->effects);
    break;
  case NODE_STEP:
    check_step(compiler, node);
    break;
  case NODE_ASSIGN:
    check_assignment(compiler, node);
    break;
  case NODE_EXPECT:
    check_expect(compiler, node);
    break;
  case NODE_IF:
    check_condition(compiler, node->subject);
    check_branches(compiler, node->subject, node->body, node->other);
    break;
  case NODE_FOR:
    check_each(compiler, node->other);
    check_branches(compiler, node->other->value, node->body, nullptr);
    forget_locals(compiler, locals);
    break;
  case NODE_RETURN:
    check_return(compiler, node);
    break;
  case NODE_WITH:
    check_with(compiler, node);
    break;
  default:
    // What did not parse may have been a step, or the `let` of a name that is used below.
    compiler->context->effects |= EFFECT_DAMAGED;
    if (name_of(node->name))
      g_hash_table_add(compiler->damaged, (char *)node->name->text);
  }
  effects_end(compiler, node, outer);
  compiler->depth--;
}
