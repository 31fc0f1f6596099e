#include "runtime/explore/model_json.h"

#include "base/json.h"
#include "lang/print.h"
#include "runtime/explore/submodel.h"

static void set_flag(json_object *object, const char *key, bool truth) {
  if (truth)
    json_set_bool(object, key, true);
}

static void add_state(json_object *tree, const State *state, bool end, const bool *kept) {
  json_object *object = json_add_object(tree);
  json_set_text(object, "name", state->name);
  if (!g_str_equal(state->name, state->local_name))
    json_set_text(object, "label", state->local_name);
  json_set_text(object, "parent", state->parent ? state->parent->name : nullptr);
  set_flag(object, "end", end);
  set_flag(object, "modal", state->modal == state);
  if (kept && state->leaf)
    json_set_bool(object, "kept", kept[state->index]);
}

static void set_rule(json_object *object, const Rule *rule, Arena *scratch) {
  json_object *parameters = rule->parameter_count ? json_set_array(object, "parameters") : nullptr;
  for (uint32_t i = 0; i < rule->parameter_count; i++)
    json_object_array_add(parameters, json_text(rule->parameters[i].name));
  if (rule->node->subject)
    json_set_text(object, "guard", print_to_text(scratch, rule->node->subject));
  json_object *tags = rule->tag_count ? json_set_array(object, "tags") : nullptr;
  for (uint32_t i = 0; i < rule->tag_count; i++)
    json_object_array_add(tags, json_text(rule->tags[i]));
  set_flag(object, "stays", !rule->node->other);
  set_flag(object, "app_decides", rule->outcome_count > 1);
  Span span = rule->node->span;
  if (span.source) {
    json_set_text(object, "file", span.source->path);
    json_set_int(object, "line", source_line(span.source, span.start));
  }
}

json_object *model_to_json(const Model *model, const Graph *part) {
  json_object *object = json_object_new_object();
  json_set_text(object, "name", model->name);
  json_set_text(object, "start", model->start->name);
  json_object *leaves = json_set_array(object, "states");
  json_object *transitions = json_set_array(object, "transitions");
  json_object *tree = json_set_array(object, "hierarchy");
  // A sub-model ends at its destinations.
  g_autoptr(Arena) scratch = arena_create();
  const bool *ends = part ? submodel_ends(scratch, part) : nullptr;
  for (const State *state = model->states; state < model->states + model->state_count; state++) {
    if (state->leaf)
      json_object_array_add(leaves, json_text(state->name));
    add_state(tree, state, part ? ends[state->index] : state->end,
              part ? part->kept_states : nullptr);
  }

  for (uint32_t i = 0; i < model->transition_count; i++) {
    const Transition *transition = &model->transitions[i];
    json_object *entry = json_add_object(transitions);
    json_set_text(entry, "event", transition->rule->name);
    json_set_text(entry, "from", transition->from->name);
    json_set_text(entry, "to", transition->to ? transition->to->name : "previous");
    set_flag(entry, "returns", !transition->to);
    set_rule(entry, transition->rule, scratch);
    if (part && part->kept_transitions)
      json_set_bool(entry, "kept", part->kept_transitions[i]);
    arena_clear(scratch);
  }
  return object;
}

json_object *submodel_to_json(const Submodel *submodel, const Graph *part) {
  g_autoptr(json_object) whole = model_to_json(submodel->model, part);
  json_object *object = json_object_new_object();
  json_set_text(object, "name", submodel->name);
  json_set_text(object, "of", submodel->parent ? submodel->parent->name : submodel->model->name);
  json_share(object, whole, JSON_KEYS("start"));
  json_object *leaves = json_set_array(object, "states");
  json_object *transitions = json_set_array(object, "transitions");
  json_object *tree = json_set_array(object, "hierarchy");
  for_json (transition, json_get(whole, "transitions"))
    if (json_get_bool(transition, "kept"))
      json_object_array_add(transitions, json_object_get(transition));
  for_json (state, json_get(whole, "hierarchy")) {
    if (json_get_bool(state, "kept"))
      json_object_array_add(leaves, json_object_get(json_get(state, "name")));
    if (json_get_bool(state, "kept") || !json_get(state, "kept"))
      json_object_array_add(tree, json_object_get(state));
  }
  return object;
}
