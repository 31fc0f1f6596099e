// From `on`s to rules, and the calls of their events in a `test … of`.
#include "compiler/lower.h"
#include "compiler/outline.h"

// An event with more lists of parameter types than this is matched against the first of them.
static constexpr size_t SIGNATURE_LIMIT = 16;

const char **tag_texts(Compiler *compiler, const Node *node, uint32_t *count) {
  const char **tags = arena_new(compiler->arena, const char *, node_count(node->tags));
  *count = 0;
  for_nodes (tag, node->tags)
    if (tag->kind == NODE_TAG)
      tags[(*count)++] = tag->text;
  return tags;
}

static const Type *check_domain(Compiler *compiler, Node *parameter) {
  if (parameter->kind == NODE_EACH) {
    const Type *type = check_items(compiler, parameter);
    require_pure(compiler, parameter->value, "the values of a parameter");
    return type;
  }
  const Type *type = resolve_type(compiler, parameter->type);
  bool finite = type->kind == TYPE_BOOL || type->kind == TYPE_ENUM || type->kind == TYPE_ERROR ||
                (type->kind == TYPE_INT && type->bounded);
  if (parameter->value)
    error_at(compiler, parameter->value, "an event's parameter has no default");
  if (!finite)
    diagnostic_hint(error_at(compiler, parameter->type, "`%s` has too many values to try them all",
                             type_spelling(compiler->arena, type)),
                    "list some, as in `%s in %s`", parameter->name->text,
                    type->kind == TYPE_STRING ? "[\"a\", \"b\"]" : "[…]");
  return type_plain(type);
}

// False if one did not parse.
static bool compile_parameters(Compiler *compiler, const On *on, Rule *rule) {
  rule->parameters = arena_new(compiler->arena, Parameter, node_count(on->parameters));
  for_nodes (node, on->parameters) {
    if (node->kind == NODE_ERROR || !name_of(node->name))
      return false;
    const Type *type = check_domain(compiler, node);
    rule->parameters[rule->parameter_count++] =
        (Parameter){node->name->text, type, lower_domain(compiler, node), node};
    declare_local(compiler, node, type, 0);
  }
  return true;
}

// The call of the keyword that has the event's name, for a body with no step; or null.
static Node *implied_step(Compiler *compiler, const On *on, const Rule *rule) {
  Arena *arena = compiler->arena;
  const Symbol *keyword = lookup(compiler, SPACE_STEPS, on->keyword);
  if (!compiler->app_count && (!keyword || keyword->module))
    return nullptr;
  Span span = on->node->name->span;
  if (!keyword && !steps_go_to_robot(compiler)) {
    if (compiler->incomplete || g_hash_table_contains(compiler->damaged, on->keyword))
      return nullptr;
    Spelling spelling = {on->keyword};
    consider_names(compiler, &spelling, compiler->script[SPACE_STEPS]);
    Diagnostic *error =
        error_at(compiler, on->node->name, "`%s` does nothing to the app", on->name);
    if (!diagnostic_suggest(error, &spelling))
      diagnostic_hint(error,
                      "give its body a step, or declare `keyword %s`; `pass` is a step that "
                      "does nothing",
                      on->keyword);
    return nullptr;
  }
  NodeList arguments = {};
  for (uint32_t i = 0; i < rule->parameter_count; i++)
    node_append(&arguments,
                node_build(arena, (Node){NODE_NAME, .span = rule->parameters[i].node->name->span,
                                         .text = rule->parameters[i].name}));
  Node *name = node_build(arena, (Node){NODE_NAME, .span = span, .text = on->keyword});
  Node *step =
      node_build(arena, (Node){NODE_STEP, .span = span, .name = name, .items = arguments.first});
  size_t before = compiler->diagnostics->count;
  check_statement(compiler, step);
  if (compiler->diagnostics->count > before)
    diagnostic_note(compiler->diagnostics->items[compiler->diagnostics->count - 1], (Span){},
                    "an event with no step calls the keyword of its name, with its own arguments");
  return step;
}

static bool has_signature(const Routine *signature, const Rule *rule) {
  if (signature->parameter_count != rule->parameter_count)
    return false;
  for (uint32_t i = 0; i < rule->parameter_count; i++)
    if (type_fit(rule->parameters[i].type, signature->parameters[i].type) != FIT_EXACT)
      return false;
  return true;
}

// Gives the rule its event, and lets tests call that with the rule's parameters.
static void declare_event(Compiler *compiler, Outline *outline, Rule *rule, bool damaged) {
  Model *model = outline->model;
  Symbol *first = g_hash_table_lookup(outline->events, rule->name), *last = nullptr;
  rule->event = first ? first->index : model->event_count;
  if (!first)
    arena_push(compiler->arena, model->events, model->event_count, rule->name);
  size_t count = 0;
  for (Symbol *known = first; known; last = known, known = known->next)
    if (++count == SIGNATURE_LIMIT || (!damaged && has_signature(known->routine, rule)))
      return;

  Routine signature = {rule->name,
                       .kind = NODE_ON,
                       .result = type_basic(TYPE_NOTHING),
                       .parameters = arena_new(compiler->arena, Member, rule->parameter_count),
                       .parameter_count = rule->parameter_count,
                       .node = rule->node};
  for (uint32_t i = 0; i < rule->parameter_count; i++)
    signature.parameters[i] = (Member){rule->parameters[i].name, i, rule->parameters[i].type,
                                       (Node *)rule->parameters[i].node};
  Symbol *symbol = symbol_new(compiler, SYMBOL_EVENT, (Node *)rule->node);
  symbol->name = rule->name;
  symbol->damaged = damaged;
  symbol->index = rule->event;
  symbol->effects = EFFECT_MODEL;
  symbol->routine = arena_copy(compiler->arena, &signature, sizeof signature);
  if (last)
    last->next = symbol;
  else
    g_hash_table_insert(outline->events, (char *)rule->name, symbol);
}

static void compile_rule(Compiler *compiler, Outline *outline, On *on) {
  Model *model = outline->model;
  Rule *rule = on->rule = &model->rules[model->rule_count];
  *rule = (Rule){on->name, model->rule_count++, .outcome_count = MAX(on->arrow_count, 1),
                 .node = on->node};
  rule->tags = tag_texts(compiler, on->node, &rule->tag_count);
  USE_CONTEXT(compiler, .model = outline, .assigns = true);
  bool whole = compile_parameters(compiler, on, rule);
  declare_event(compiler, outline, rule, !whole);
  if (!whole)
    return;
  if (on->node->subject)
    rule->guard = compile_condition(compiler, on->node->subject, "a guard");
  if (on->body)
    check_statement(compiler, on->body);
  bool has_step = on->body && on->body->effects & (EFFECT_STEP | EFFECT_DAMAGED);
  rule->block = on->body;
  rule->implied_step = has_step ? nullptr : implied_step(compiler, on, rule);
  rule->body = lower_body(compiler, rule->implied_step, on->body);
}

static bool is_previous(const Arrow *arrow) {
  return !arrow->state && g_strcmp0(name_of(arrow->path), "previous") == 0;
}

// Drops the arrows to removed states, and the `on` if that leaves none.
static void settle_arrows(Compiler *compiler, const Outline *outline, On *on) {
  uint32_t kept = 0;
  bool lost = false;
  for (uint32_t i = 0; i < on->arrow_count; i++) {
    Arrow arrow = on->arrows[i];
    arrow.state = survivor(arrow.state ? arrow.state : seek_state(outline, arrow.path, on->owner));
    if (arrow.state && arrow.state->removed)
      continue;
    if (is_previous(&arrow) && !(on->owner->state && on->owner->state->modal)) {
      diagnostic_hint(error_at(compiler, arrow.path, "only a modal state has a `previous` one"),
                      "name the state to go to, or declare this one as `modal state`");
      lost = true;
    } else if (!is_previous(&arrow) && (!arrow.state || !arrow.state->parent)) {
      find_state(compiler, outline, arrow.path, on->owner);
      lost = true;
    } else {
      // Joining two outcomes leaves one.
      uint32_t same = 0;
      while (same < kept && on->arrows[same].state != arrow.state)
        same++;
      if (same == kept)
        on->arrows[kept++] = arrow;
      else if (node_equal(on->arrows[same].path, arrow.path))
        error_at(compiler, arrow.path, "this outcome is listed twice");
    }
  }
  on->removed = on->arrow_count && !kept && !lost;
  on->arrow_count = kept;
}

void compile_rules(Compiler *compiler, Outline *outline) {
  outline->model->rules = arena_new(compiler->arena, Rule, outline->on_count);
  for (uint32_t i = 0; i < outline->on_count; i++) {
    On *on = outline->ons[i];
    if (!on->removed)
      settle_arrows(compiler, outline, on);
    if (!on->removed)
      compile_rule(compiler, outline, on);
  }
  // All the `on`s of one name are one event, and its first stands for it.
  for (uint32_t i = 0; compiler->index && i < outline->on_count; i++) {
    const Node *node = outline->ons[i]->node;
    const Symbol *event = lookup_event(outline, outline->ons[i]->name);
    mention(compiler->index, node->name, node);
    if (event && event->node != node)
      mention(compiler->index, node->name, event->node);
  }
}

// ---- Calls

Symbol *lookup_event(const Outline *model, const char *name) {
  Symbol *event = g_hash_table_lookup(model->events, name);
  const char *renamed = event ? nullptr : g_hash_table_lookup(model->old_events, name);
  return renamed ? g_hash_table_lookup(model->events, renamed) : event;
}

void check_event_call(Compiler *compiler, Node *step, Symbol *event) {
  const Outline *outline = compiler->context->model;
  Symbol *signatures[SIGNATURE_LIMIT] = {event};
  size_t count = 1;
  for (Symbol *each = event->next; each; each = each->next)
    signatures[count++] = each;
  call_one_of(compiler, step, step->name, nullptr, signatures, count);
  for_nodes (argument, step->items)
    require_pure(compiler, argument->kind == NODE_ENTRY ? argument->value : argument,
                 "an event's argument");
  require_undecided(compiler, step->name, "an event is taken");

  const Branch *outcome =
      step->other ? find_state(compiler, outline, step->other, outline->root) : nullptr;
  outcome = outcome ? start_leaf(compiler, outline, outcome) : nullptr;
  if (!step->call)
    return;
  EventCall call = {event->index, step->call->count, outcome ? outcome->state : nullptr, step};
  ((Call *)step->call)->event = arena_copy(compiler->arena, &call, sizeof call);
}
