// `mbt/graph`: each model in Graphviz's language, with the place of every state and transition.
#include "editors/lsp/server.h"

#include "runtime/explore/model_json.h"
#include "runtime/output/diagram.h"

static void add_model(const Request *request, json_object *drawing, const Model *model) {
  Arena *arena = request->arena;
  Diagram diagram =
      diagram_of(arena, json_own(arena, model_to_json(model, nullptr)), DIAGRAM_FOLDED);
  diagram.linked = true;
  g_autoptr(GString) dot = g_string_new(nullptr);
  diagrams_to_dot(dot, &diagram, 1);
  json_set_text(drawing, "name", model->name);
  json_set_text(drawing, "dot", dot->str);

  json_object *states = json_set_array(drawing, "states");
  for (uint32_t i = 0; i < model->state_count; i++) {
    json_object *state = json_add_object(states);
    json_set_text(state, "name", model->states[i].name);
    json_set(state, "location",
             location_of(request->server, arena, model->states[i].node->name->span));
  }
  json_object *transitions = json_set_array(drawing, "transitions");
  for (uint32_t i = 0; i < model->transition_count; i++)
    json_object_array_add(transitions, location_of(request->server, arena,
                                                   model->transitions[i].rule->node->name->span));
}

json_object *handle_graph(Request *request) {
  const Index *index = document_index(request->server, request->document);
  if (index->diagnostics->error_count > 0)
    return nullptr;
  json_object *result = json_object_new_object();
  json_object *models = json_set_array(result, "models");
  for (uint32_t i = 0; i < index->program->model_count; i++)
    add_model(request, json_add_object(models), index->program->models[i]);
  return result;
}
