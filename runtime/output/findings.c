#include "runtime/output/findings.h"

#include "base/json.h"
#include "base/wording.h"
#include "runtime/explore/submodel.h"

static void set_place(json_object *object, Span span) {
  Position start = source_position(span.source, span.start);
  Position end = source_position(span.source, span.end);
  json_set_text(object, "file", span.source->path);
  json_set_int(object, "line", start.line);
  json_set_int(object, "column", start.column);
  json_set_int(object, "end_line", end.line);
  json_set_int(object, "end_column", end.column);
}

void diagnostic_to_json(json_object *array, const Diagnostic *diagnostic, const char *path) {
  json_object *object = json_add_object(array);
  if (diagnostic->span.source) {
    set_place(object, diagnostic->span);
  } else {
    json_set_text(object, "file", path);
    json_set_int(object, "line", 1);
    json_set_int(object, "column", 1);
  }
  json_set_text(object, "severity", diagnostic->severity == SEVERITY_ERROR ? "error" : "warning");
  json_set_text(object, "message", diagnostic->message);
  json_set_text(object, "hint", diagnostic->hint);
  json_object *notes = diagnostic->note_count > 0 ? json_set_array(object, "notes") : nullptr;
  for (size_t i = 0; i < diagnostic->note_count; i++) {
    json_object *note = json_add_object(notes);
    if (diagnostic->notes[i].span.source)
      set_place(note, diagnostic->notes[i].span);
    json_set_text(note, "message", diagnostic->notes[i].text);
  }
  if (diagnostic->fix && diagnostic->fix_span.source) {
    json_object *fix = json_set_object(object, "fix");
    set_place(fix, diagnostic->fix_span);
    json_set_text(fix, "text", diagnostic->fix);
  }
}

static uint32_t count_leaves(const Model *model) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < model->state_count; i++)
    count += model->states[i].leaf;
  return count;
}

void exploration_to_json(json_object *array, const Graph *graph) {
  json_object *object = json_add_object(array);
  json_set_text(object, "name", graph->model->name);
  json_set_int(object, "states", count_leaves(graph->model));
  json_set_int(object, "transitions", graph->model->transition_count);
  json_set_int(object, "configurations", graph->configuration_count);
  json_set_bool(object, "complete", graph->complete);
}

void exploration_summarize(GString *out, const Graph *graph) {
  g_string_append_printf(out, "model %s: ", graph->model->name);
  append_count(out, count_leaves(graph->model), "state");
  g_string_append(out, ", ");
  append_count(out, graph->model->transition_count, "transition");
  g_string_append(out, graph->complete ? ", " : ", at least ");
  append_count(out, graph->configuration_count, "configuration");
  g_string_append_c(out, '\n');
}

void part_to_json(json_object *array, const Submodel *submodel, const Graph *part) {
  Kept kept = submodel_kept(part);
  json_object *object = json_add_object(array);
  json_set_text(object, "name", submodel->name);
  json_set_text(object, "of", submodel->parent ? submodel->parent->name : submodel->model->name);
  json_set_int(object, "states", kept.states.kept);
  json_set_int(object, "transitions", kept.transitions.kept);
  json_set_int(object, "configurations", kept.configurations.kept);
  json_set_bool(object, "complete", part->complete);
}

static void append_share(GString *out, Share share, const char *noun, const char *after) {
  append_number(out, share.kept);
  g_string_append(out, " of ");
  append_count(out, share.total, noun);
  g_string_append(out, after);
}

void part_summarize(GString *out, const Submodel *submodel, const Graph *part) {
  Kept kept = submodel_kept(part);
  g_string_append_printf(out, "submodel %s keeps ", submodel->name);
  append_share(out, kept.states, "state", ", ");
  append_share(out, kept.transitions, "transition", ", ");
  append_share(out, kept.configurations, "configuration", "\n");
}
