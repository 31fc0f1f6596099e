// Names parts of a finished model: transitions for `without` and weights, states to reach.
#include "compiler/outline.h"

static void list_under(Compiler *compiler, GHashTable *table, const char *key, uint32_t index) {
  Selection *selection = g_hash_table_lookup(table, key);
  if (!selection) {
    selection = arena_new(compiler->arena, Selection, 1);
    g_hash_table_insert(table, (char *)key, selection);
  }
  arena_push(compiler->arena, selection->transitions, selection->count, index);
}

static void index_transitions(Compiler *compiler, Outline *outline) {
  const Model *model = outline->model;
  outline->by_event = name_table(compiler);
  outline->by_tag = name_table(compiler);
  for (uint32_t i = 0; i < model->transition_count; i++) {
    const Rule *rule = model->transitions[i].rule;
    list_under(compiler, outline->by_event, rule->name, i);
    for (uint32_t tag = 0; tag < rule->tag_count; tag++)
      list_under(compiler, outline->by_tag, rule->tags[tag], i);
  }
}

// A state ranks by its depth, below any tag; an event ranks above both, the more with a state.
enum : uint32_t { RANK_TAG = STATE_DEPTH_LIMIT + 1, RANK_EVENT };

static Selection ranked(const Selection *found, uint32_t rank) {
  return found ? (Selection){found->transitions, found->count, .rank = rank} : (Selection){};
}

static Selection select_tag(Compiler *compiler, const Outline *outline, const Node *tag) {
  const Selection *found = g_hash_table_lookup(outline->by_tag, tag->text);
  if (!found && !outline->damaged) {
    Spelling spelling = {tag->text};
    consider_names(compiler, &spelling, outline->by_tag);
    Diagnostic *error = error_at(compiler, tag, "no event of `%s` has the tag `@%s`",
                                 outline->model->name, tag->text);
    if (spelling.best)
      diagnostic_hint(error, "did you mean `@%s`?", spelling.best);
  }
  return ranked(found, RANK_TAG);
}

// The transitions of a state: all, or those of one event.
static Selection select_within(Compiler *compiler, const Outline *outline, const Branch *state,
                               const Symbol *event) {
  Selection selection = {.state = event ? nullptr : state,
                         .rank = state->depth + (event ? RANK_EVENT : 0)};
  for (uint32_t i = state->first_transition; i < state->end_transition; i++)
    if (!event || outline->model->transitions[i].rule->event == event->index)
      arena_push(compiler->arena, selection.transitions, selection.count, i);
  return selection;
}

Selection select_transitions(Compiler *compiler, Outline *outline, const Node *selector) {
  if (!outline->by_event)
    index_transitions(compiler, outline);
  if (selector->kind == NODE_TAG)
    return select_tag(compiler, outline, selector);
  const Node *name = last_name(selector);
  if (!name_of(name)) {
    if (name->kind != NODE_ERROR)
      error_at(compiler, selector, "expected an event, a state, `State.event` or a `@tag`");
    return (Selection){};
  }

  const Symbol *event = lookup_event(outline, name->text);
  bool names_state = g_hash_table_contains(outline->namesakes, name->text);
  if (names_state && (!event || seek_state(outline, selector, outline->root))) {
    const Branch *state = find_state(compiler, outline, selector, outline->root);
    return state ? select_within(compiler, outline, state, nullptr) : (Selection){};
  }
  if (!event) {
    Spelling spelling = {name->text};
    consider_names(compiler, &spelling, outline->events);
    consider_names(compiler, &spelling, outline->namesakes);
    if (!outline->damaged)
      report_misspelt(compiler, name, &spelling, "event or state");
    return (Selection){};
  }
  mention(compiler->index, name, event->node);
  if (selector->kind == NODE_NAME)
    return ranked(g_hash_table_lookup(outline->by_event, event->name), RANK_EVENT);

  const Branch *state = find_state(compiler, outline, selector->subject, outline->root);
  Selection selection = state ? select_within(compiler, outline, state, event) : (Selection){};
  if (state && !selection.count && !outline->damaged)
    error_at(compiler, name, "`%s` has no event `%s`", state->name, name->text);
  return selection;
}

Node *listed(const Node *value) {
  return value->kind == NODE_LIST ? value->items : (Node *)value;
}

const bool *compile_without(Compiler *compiler, Outline *outline, const Node *list) {
  const Model *model = outline->model;
  bool *without = arena_new(compiler->arena, bool, model->transition_count);
  g_autofree bool *shunned = g_new0(bool, model->state_count);
  for_nodes (selector, listed(list)) {
    Selection selection = select_transitions(compiler, outline, selector);
    for (uint32_t i = 0; i < selection.count; i++)
      without[selection.transitions[i]] = true;
    if (selection.state && model->start && state_within(model->start, selection.state->state))
      error_at(compiler, selector, "every test starts in `%s`", selection.state->name);
    if (selection.state)
      shunned[selection.state->state->index] = true;
  }
  for (uint32_t i = 0; i < model->state_count; i++)
    shunned[i] |= model->states[i].parent && shunned[model->states[i].parent->index];
  for (uint32_t i = 0; i < model->transition_count; i++)
    without[i] |= model->transitions[i].to && shunned[model->transitions[i].to->index];
  return without;
}

void compile_destinations(Compiler *compiler, Outline *outline, Node *first,
                          Destination **destinations, uint32_t *count) {
  USE_CONTEXT(compiler, .model = outline);
  for_nodes (node, first) {
    bool conditional = node->kind == NODE_WHEN;
    const Branch *state =
        find_state(compiler, outline, conditional ? node->subject : node, outline->root);
    Destination destination = {
        state ? state->state : nullptr,
        conditional ? compile_condition(compiler, node->value, "a destination") : nullptr, node};
    arena_push(compiler->arena, *destinations, *count, destination);
  }
}
