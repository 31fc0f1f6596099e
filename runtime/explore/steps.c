#include "runtime/explore/steps.h"

#include <string.h>

// A state's `name` is the end of its path. Names may hold dots, so the parts are measured.
static Node *path_to_node(Arena *arena, const State *state, size_t length) {
  Node *name = node_name(arena, state->local_name);
  size_t own = strlen(state->local_name);
  if (length <= own || !state->parent)
    return name;
  Node *parent = path_to_node(arena, state->parent, length - own - 1);
  return node_build(arena, (Node){NODE_FIELD, .subject = parent, .name = name});
}

Node *state_to_node(Arena *arena, const State *state) {
  return path_to_node(arena, state, strlen(state->name));
}

Node *step_to_node(Arena *arena, const Step *step) {
  const Rule *rule = step->transition->rule;
  NodeList arguments = {};
  for (uint32_t i = 0; i < rule->parameter_count; i++)
    node_append(&arguments, value_to_node(arena, step->arguments[i]));
  Node *outcome = rule->outcome_count > 1 && step->to ? state_to_node(arena, step->to) : nullptr;
  return node_build(arena, (Node){NODE_STEP, .name = node_name(arena, rule->name),
                                  .items = arguments.first, .other = outcome});
}

Node *steps_to_test(Arena *arena, const Model *model, const char *name, const Step *steps,
                    size_t count) {
  NodeList statements = {};
  for (size_t i = 0; i < count; i++)
    node_append(&statements, step_to_node(arena, &steps[i]));
  Node *body = node_build(arena, (Node){NODE_BLOCK, .items = statements.first});
  return node_build(arena, (Node){NODE_TEST, .name = node_string(arena, name),
                                  .subject = node_name(arena, model->name), .body = body});
}

const char *variables_spelling(Arena *arena, const Model *model, const Value *variables) {
  g_autoptr(GString) text = g_string_new(nullptr);
  for (uint32_t i = 0; i < model->var_count; i++)
    if (!model->variables[i].hidden)
      g_string_append_printf(text, "%s%s = %s", text->len ? ", " : "", model->variables[i].name,
                             value_summary(arena, variables[i]));
  return arena_text(arena, text->str, text->len);
}

const char *configuration_spelling(Arena *arena, const Model *model, const State *leaf,
                                   const Value *variables) {
  const char *values = variables_spelling(arena, model, variables);
  return *values ? arena_printf(arena, "`%s` (%s)", leaf->name, values)
                 : arena_printf(arena, "`%s`", leaf->name);
}

bool arguments_equal(const Rule *rule, const Value *a, const Value *b) {
  for (uint32_t i = 0; i < rule->parameter_count; i++)
    if (!value_equal(a[i], b[i]))
      return false;
  return true;
}

Span condition_span(const Condition *condition) {
  const Node *node = condition->node;
  return node->kind == NODE_INVARIANT || node->kind == NODE_BOUND ? node->value->span : node->span;
}

Diagnostic *diagnose_invariant(Diagnostics *diagnostics, const Condition *invariant) {
  return diagnose_error(diagnostics, condition_span(invariant), "this invariant does not hold");
}

Diagnostic *diagnose_overlap(Diagnostics *diagnostics, const Rule *earlier, const Rule *later) {
  Diagnostic *error = diagnose_error(diagnostics, later->node->name->span,
                                     "the guards of two `on %s` overlap", later->name);
  diagnostic_note(error, earlier->node->name->span, "this one is enabled too");
  diagnostic_hint(error, "make the guards exclude each other; if the app decides, write one `on` "
                         "with `-> A | B`");
  return error;
}
