// `mbt graph`: models as pictures, or as lists of states and transitions.
#include "cli/console.h"
#include "cli/load.h"
#include "runtime/explore/model_json.h"
#include "runtime/output/diagram.h"
#include "runtime/output/graphviz.h"

constexpr int DRAWING_SECONDS = 60;

static bool is_wanted(const char *wanted, const char *name) {
  return !wanted || g_str_equal(wanted, name);
}

// A picture shows a sub-model only when it is named, and then inside its model. Only sub-models
// need exploring, so a model can be drawn while it is too large or has errors in it.
static Status choose_models(const Invocation *invocation, Loaded *loaded, bool listing,
                            json_object *models) {
  const Program *program = loaded->program;
  const char *wanted = option_text(invocation, "model");
  const char **names = arena_new(invocation->arena, const char *,
                                 program->model_count + program->submodel_count + 1);
  for (uint32_t i = 0; i < program->model_count; i++) {
    names[i] = program->models[i]->name;
    if (is_wanted(wanted, names[i]))
      json_object_array_add(models, model_to_json(program->models[i], nullptr));
  }
  for (uint32_t i = 0; i < program->submodel_count; i++) {
    const Submodel *submodel = program->submodels[i];
    names[program->model_count + i] = submodel->name;
    if (!is_wanted(wanted, submodel->name) || !(wanted || listing))
      continue;
    if (!loaded->script && load_graphs(invocation, loaded) != STATUS_OK)
      return STATUS_INPUT;
    const Graph *part = loaded->checked.subgraphs[i];
    json_object_array_add(models, listing ? submodel_to_json(submodel, part)
                                          : model_to_json(submodel->model, part));
  }
  return wanted && json_count(models) == 0 ? console_unknown("model", wanted, names) : STATUS_OK;
}

static Status write_svg(const Invocation *invocation, const GString *dot) {
  g_autoptr(GString) svg = g_string_new(nullptr);
  g_autoptr(GError) error = nullptr;
  if (graphviz_draw(svg, dot, DRAWING_SECONDS, &error))
    return output_write(invocation, svg);
  if (g_error_matches(error, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT)) {
    console_error(STATUS_ENVIRONMENT, "`--format svg` needs Graphviz, and `dot` is not on PATH");
    console_hint("%s", GRAPHVIZ_REMEDY);
  } else {
    console_error(STATUS_ENVIRONMENT, "%s", error->message);
    console_hint("`--format dot` writes the graph without laying it out");
  }
  return STATUS_ENVIRONMENT;
}

static Status write_picture(const Invocation *invocation, json_object *models, const char *format) {
  size_t count = json_count(models);
  if (count == 0)
    return console_error(STATUS_INPUT, "%s has no model to draw", invocation->operands[0]);
  Diagram *diagrams = arena_new(invocation->arena, Diagram, count);
  for_json (model, models)
    diagrams[model_index] = diagram_of(invocation->arena, model, DIAGRAM_FOLDED);
  g_autoptr(GString) text = g_string_new(nullptr);
  (g_str_equal(format, "mermaid") ? diagrams_to_mermaid : diagrams_to_dot)(text, diagrams, count);
  return g_str_equal(format, "svg") ? write_svg(invocation, text) : output_write(invocation, text);
}

static Status graph(Invocation *invocation) {
  Loaded loaded;
  Status status = load_script(invocation, LOAD_COMPILED, &loaded);
  if (status != STATUS_OK)
    return status;
  g_autoptr(json_object) document = json_object_new_object();
  json_object *models = json_set_array(document, "models");
  const char *format = option_format(invocation);
  bool listing = g_str_equal(format, "json");
  status = choose_models(invocation, &loaded, listing, models);
  if (status != STATUS_OK)
    return status;
  return listing ? output_json(invocation, document) : write_picture(invocation, models, format);
}

static const Option OPTIONS[] = {
    {"model", "NAME", "only this model; a sub-model is highlighted inside its own"},
    LIMIT_OPTION,
    {"format", "FORMAT", "what to write", .choices = WORDS("dot", "svg", "mermaid", "json"),
     .planned = WORDS("graphwalker")},
    {},
};

const Command GRAPH_COMMAND = {
    .name = "graph",
    .operands = "FILE",
    .summary = "draw the states and events of a script's models",
    .example = "mbt graph shop.mbt --format svg -o shop.svg",
    .options = OPTIONS,
    .run = graph,
};
