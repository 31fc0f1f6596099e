// The IR has each `on` in every leaf that inherits it. So the states are rebuilt from the leaves
// up, and an event moves to a parent if all of its children keep the same `on`s of that name.
#include "runtime/output/extract/prune.h"

#include "runtime/explore/steps.h"

typedef struct {
  const State **children;
  const Transition **ons; // for each, its first outcome in some leaf
  uint32_t child_count, on_count;
  bool starts;
} Branch;

typedef struct {
  const Relocation *relocation;
  Arena *arena;
  const Model *model;
  Pruning pruning;
  Branch *branches;  // for each state, and last for the model
  GHashTable *names; // "parent/name" of each nested state
  uint32_t *counts;  // for each rule: scratch
  bool *differs;     // for each event: scratch
} Pruner;

static Branch *branch_of(const Pruner *pruner, const State *state) {
  return &pruner->branches[state ? state->index : pruner->model->state_count];
}

static char *name_key(Arena *arena, const State *parent, const char *name) {
  return arena_printf(arena, "%u/%s", parent->index, name);
}

// ---- What goes where

static void mark_starts(const Pruner *pruner, const State *leaf, const State *top) {
  for (const State *state = leaf; state != top; state = state->parent)
    branch_of(pruner, state)->starts = true;
}

static void fill_branches(const Pruner *pruner) {
  const Model *model = pruner->model;
  for (const State *state = model->states; state < model->states + model->state_count; state++) {
    if (!pruner->pruning.states[state->index])
      continue;
    Branch *parent = branch_of(pruner, state->parent);
    arena_push(pruner->arena, parent->children, parent->child_count, state);
    if (state->parent)
      g_hash_table_add(pruner->names, name_key(pruner->arena, state->parent, state->local_name));
  }
  mark_starts(pruner, model->start, nullptr);
  for (uint32_t i = 0; i < model->transition_count; i++) {
    const Transition *transition = &model->transitions[i];
    if (!pruner->pruning.transitions[i])
      continue;
    Branch *from = branch_of(pruner, transition->from);
    if (!transition->outcome)
      arena_push(pruner->arena, from->ons, from->on_count, transition);
    if (transition->named)
      mark_starts(pruner, transition->to, transition->named);
  }
}

static void share_events(const Pruner *pruner, Branch *parent) {
  const Transition **all = nullptr;
  Branch **heirs = nullptr;
  uint32_t count = 0, heir_count = 0;
  for (uint32_t i = 0; i < parent->child_count; i++)
    if (parent->children[i]->modal != parent->children[i])
      arena_push(pruner->arena, heirs, heir_count, branch_of(pruner, parent->children[i]));
  if (heir_count < 2)
    return;
  for (uint32_t i = 0; i < heir_count; i++)
    for (uint32_t j = 0; j < heirs[i]->on_count; j++) {
      arena_push(pruner->arena, all, count, heirs[i]->ons[j]);
      pruner->counts[heirs[i]->ons[j]->rule->index]++;
    }
  for (uint32_t i = 0; i < count; i++)
    pruner->differs[all[i]->rule->event] |= pruner->counts[all[i]->rule->index] != heir_count;
  for (uint32_t i = 0; i < heir_count; i++) {
    uint32_t own = 0;
    for (uint32_t j = 0; j < heirs[i]->on_count; j++)
      if (pruner->differs[heirs[i]->ons[j]->rule->event])
        heirs[i]->ons[own++] = heirs[i]->ons[j];
      else if (i == 0)
        arena_push(pruner->arena, parent->ons, parent->on_count, heirs[i]->ons[j]);
    heirs[i]->on_count = own;
  }
  for (uint32_t i = 0; i < count; i++) {
    pruner->counts[all[i]->rule->index] = 0;
    pruner->differs[all[i]->rule->event] = false;
  }
}

// ---- Syntax

// An `on` that has moved inward may be among states that hide the first name of its path.
static Node *arrow_to_node(const Pruner *pruner, const State *target, const State *scope) {
  Arena *arena = pruner->arena;
  Node *path = state_to_node(arena, target), *first = path;
  while (first->subject)
    first = first->subject;
  bool from_top = first != path || !target->parent;
  while (scope && !g_hash_table_contains(pruner->names, name_key(arena, scope, first->text)))
    scope = scope->parent;
  if (from_top && scope)
    *first = (Node){NODE_FIELD, .subject = node_name(arena, pruner->model->name),
                    .name = node_name(arena, first->text)};
  return path;
}

// A renamed event still calls the keyword of its old name, which its body now has to say.
static Node *body_to_node(const Pruner *pruner, const Rule *rule) {
  Node *body = relocate(pruner->relocation, rule->block);
  if (!rule->implied_step || g_str_equal(rule->implied_step->name->text, rule->name))
    return body;
  body = body ? body : node_build(pruner->arena, (Node){NODE_BLOCK});
  Node *step = relocate(pruner->relocation, rule->implied_step);
  step->next = body->items;
  body->items = step;
  return body;
}

static Node *on_to_node(const Pruner *pruner, const Transition *first, const State *scope) {
  const Rule *rule = first->rule;
  NodeList parameters = {}, arrows = {};
  for (uint32_t i = 0; i < rule->parameter_count; i++)
    node_append(&parameters, relocate(pruner->relocation, rule->parameters[i].node));
  for (const Transition *outcome = first; outcome < first + rule->outcome_count; outcome++)
    if (outcome->named)
      node_append(&arrows, arrow_to_node(pruner, outcome->named, scope));
    else if (!outcome->to)
      node_append(&arrows, node_name(pruner->arena, "previous"));
  return node_build(pruner->arena,
                    (Node){NODE_ON, .name = node_name(pruner->arena, rule->name),
                           .subject = relocate(pruner->relocation, rule->node->subject),
                           .items = parameters.first, .tags = rule->node->tags,
                           .other = arrows.first, .body = body_to_node(pruner, rule),
                           .comments = rule->node->comments});
}

static Node *state_tree(const Pruner *pruner, const State *state);

// Appends the events and the states of `state`, or of the model if that is null.
static Node *finish_block(const Pruner *pruner, const State *state, NodeList members) {
  const Branch *branch = branch_of(pruner, state);
  for (uint32_t i = 0; i < branch->on_count; i++)
    node_append(&members, on_to_node(pruner, branch->ons[i], state));
  for (uint32_t i = 0; i < branch->child_count; i++)
    node_append(&members, state_tree(pruner, branch->children[i]));
  return members.first ? node_build(pruner->arena, (Node){NODE_BLOCK, .flags = FLAG_SPREAD,
                                                          .items = members.first})
                       : nullptr;
}

static Node *state_tree(const Pruner *pruner, const State *state) {
  NodeList members = {};
  for (uint32_t i = 0; i < state->member_count; i++)
    node_append(&members, relocate(pruner->relocation, state->members[i]));
  uint16_t flags = FLAG_BLANK_BEFORE | (branch_of(pruner, state)->starts ? FLAG_START : 0) |
                   (pruner->pruning.ends[state->index] ? FLAG_END : 0) |
                   (state->modal == state ? FLAG_MODAL : 0);
  return node_build(
      pruner->arena,
      (Node){NODE_STATE, .flags = flags, .name = node_name(pruner->arena, state->local_name),
             .body = finish_block(pruner, state, members),
             .comments = state->node->kind == NODE_STATE ? state->node->comments : nullptr});
}

// They come first among those of the start, before those of its parents and its own.
static uint32_t count_model_expectations(const Model *model) {
  uint32_t count = model->start->expectation_count;
  for (const State *state = model->start; state; state = state->parent)
    for (uint32_t i = 0; i < state->member_count; i++)
      count -= state->members[i]->kind == NODE_EXPECT;
  return count;
}

static void append_conditions(const Pruner *pruner, NodeList *members, const Condition *conditions,
                              uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    node_append(members, relocate(pruner->relocation, conditions[i].node));
}

Node *prune_model(const Relocation *relocation, const Model *model, Pruning pruning) {
  Arena *arena = relocation->arena;
  Pruner pruner = {relocation,
                   arena,
                   model,
                   pruning,
                   arena_new(arena, Branch, model->state_count + 1),
                   arena_table(arena),
                   arena_new(arena, uint32_t, model->rule_count),
                   arena_new(arena, bool, model->event_count)};
  fill_branches(&pruner);
  for (uint32_t i = model->state_count; i-- > 0;)
    share_events(&pruner, &pruner.branches[i]);
  share_events(&pruner, branch_of(&pruner, nullptr));

  NodeList members = {};
  for (uint32_t i = 0; i < model->variable_count; i++)
    if (!model->variables[i].hidden)
      node_append(&members, relocate(relocation, model->variables[i].node));
  append_conditions(&pruner, &members, model->invariants, model->invariant_count);
  append_conditions(&pruner, &members, model->bounds, model->bound_count);
  append_conditions(&pruner, &members, model->start->expectations, count_model_expectations(model));
  return node_build(arena, (Node){NODE_MODEL, .flags = FLAG_BLANK_BEFORE,
                                  .name = node_name(arena, model->name),
                                  .body = finish_block(&pruner, nullptr, members),
                                  .comments = model->node->comments});
}
