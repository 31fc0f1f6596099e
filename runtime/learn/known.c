// An event is known by its steps, or by the keyword of its name, with each of the values that its
// parameters list. Guards are not looked at. A test's step that is not known so is added.
#include "runtime/learn/known.h"

#include "compiler/ir.h"
#include "runtime/explore/steps.h"

constexpr uint32_t COMBINATION_LIMIT = 1000; // of one event's arguments

static void substitute(Node *node, const Rule *rule, const Node **values) {
  for (uint32_t i = 0; node->kind == NODE_NAME && i < rule->parameter_count; i++)
    if (g_str_equal(node->text, rule->parameters[i].name)) {
      Node *next = node->next;
      *node = *values[i];
      node->next = next;
      return;
    }
  for (size_t slot = 0; slot < G_N_ELEMENTS(node->slots); slot++)
    for_nodes (child, node->slots[slot] == node->name ? nullptr : node->slots[slot])
      substitute(child, rule, values);
}

static uint32_t action_of(Traces *traces, const Rule *rule, const Node **values) {
  Arena *arena = traces->arena;
  const Node **steps = nullptr;
  uint32_t count = 0;
  for_nodes (statement, rule->block ? rule->block->items : nullptr)
    if (statement->kind == NODE_STEP) {
      Node *step = node_copy(arena, statement);
      substitute(step, rule, values);
      arena_push(arena, steps, count, step);
    }
  if (!count) {
    NodeList arguments = {};
    for (uint32_t i = 0; i < rule->parameter_count; i++)
      node_append(&arguments, node_copy(arena, values[i]));
    arena_push(arena, steps, count,
               node_build(arena, (Node){NODE_STEP, .name = node_name(arena, rule->name),
                                        .items = arguments.first}));
  }
  return traces_action(traces, steps, count);
}

static const Node *listed_values(const Parameter *parameter) {
  const Node *node = parameter->node;
  return node->kind == NODE_EACH && node->value->kind == NODE_LIST ? node->value->items : nullptr;
}

// Counts through the combinations as an odometer does.
static void add_steps(Traces *traces, KnownState *state, const Rule *rule, uint32_t target) {
  const Node **values = arena_new(traces->arena, const Node *, rule->parameter_count);
  for (uint32_t i = 0; i < rule->parameter_count; i++) {
    values[i] = listed_values(&rule->parameters[i]);
    if (!values[i])
      return;
  }
  for (uint32_t round = 0; round < COMBINATION_LIMIT; round++) {
    uint32_t action = action_of(traces, rule, values), wheel = 0;
    traces_prefer(traces, action);
    arena_push(traces->arena, state->steps, state->step_count, (KnownStep){action, target});
    for (; wheel < rule->parameter_count && !values[wheel]->next; wheel++)
      values[wheel] = listed_values(&rule->parameters[wheel]);
    if (wheel == rule->parameter_count)
      return;
    values[wheel] = values[wheel]->next;
  }
}

Known *known_read(Traces *traces, const Model *model) {
  Arena *arena = traces->arena;
  Known *known = arena_new(arena, Known, 1);
  *known = (Known){model->name, arena_new(arena, KnownState, model->state_count),
                   .names = arena_table(arena)};
  uint32_t *index_of = arena_new(arena, uint32_t, model->state_count);
  for (uint32_t i = 0; i < model->state_count; i++) {
    index_of[i] = known->count;
    known->count += model->states[i].leaf;
    g_hash_table_add(known->names, (char *)model->states[i].local_name);
  }
  known->start = index_of[model->start->index];
  for (const State *leaf = model->states; leaf < model->states + model->state_count; leaf++) {
    if (!leaf->leaf)
      continue;
    KnownState *state = &known->states[index_of[leaf->index]];
    *state = (KnownState){state_to_node(arena, leaf), .events = arena_table(arena)};
    for (uint32_t i = 0; i < leaf->expectation_count; i++)
      arena_push(arena, state->checks, state->check_count,
                 traces_check(traces, leaf->expectations[i].node));
    for (uint32_t i = 0; i < leaf->transition_count; i++) {
      const Transition *transition = &model->transitions[leaf->first_transition + i];
      g_hash_table_add(state->events, (char *)transition->rule->name);
      // `-> previous` is taken as a way back to the start, as far as further steps go.
      add_steps(traces, state, transition->rule, index_of[(transition->to ?: model->start)->index]);
    }
  }
  return known;
}
