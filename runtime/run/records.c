#include "runtime/run/records.h"

#include "lang/print.h"
#include "runtime/explore/steps.h"

// Of the calls that led to a failure, and of the bytes of a line of the script.
constexpr size_t PLACE_LIMIT = 8;
constexpr size_t SOURCE_LIMIT = 2000;

json_object *record_new(const char *kind) {
  json_object *record = json_object_new_object();
  json_set_text(record, "record", kind);
  return record;
}

void record_set_time(json_object *record, const char *key, int64_t microseconds) {
  char digits[32];
  g_snprintf(digits, sizeof digits, "%ld.%03ld", microseconds / 1000, microseconds % 1000);
  json_set(record, key, json_object_new_double_s((double)microseconds / 1000, digits));
}

void record_set_place(json_object *record, Span place) {
  if (!place.source)
    return;
  json_set_text(record, "file", place.source->path);
  json_set_int(record, "line", source_line(place.source, place.start));
}

static void add_excerpt(json_object *places, Span place) {
  json_object *record = json_add_object(places);
  record_set_place(record, place);
  const char *text = place.source->text;
  Position position = source_position(place.source, place.start);
  const char *line = text + place.source->line_starts[position.line - 1];
  g_autofree char *excerpt = g_strndup(line, MIN(strcspn(line, "\r\n"), SOURCE_LIMIT));
  size_t bytes = MIN(place.end - place.start, strcspn(text + place.start, "\r\n"));
  json_set_int(record, "column", position.column);
  json_set_int(record, "length", g_utf8_strlen(text + place.start, bytes));
  json_set_text(record, "source", excerpt);
}

void record_set_failure(json_object *record, const Attempt *attempt) {
  const Failure *failure = &attempt->failure;
  json_object *object = json_set_object(record, "failure");
  g_auto(GStrv) lines = g_strsplit(failure->message, "\n", -1);
  json_set_text(object, "message", lines[0] ?: "");
  json_object *details = json_set_array(object, "details");
  for (size_t i = 1; lines[0] && lines[i]; i++)
    json_object_array_add(details, json_text(lines[i]));
  json_set_text(object, "hint", failure->hint);
  if (failure->in_step)
    json_set_int(object, "step", attempt->step_count - 1);
  json_object *places = json_set_array(object, "places");
  for (size_t i = 0; i < MIN(failure->place_count, PLACE_LIMIT); i++)
    add_excerpt(places, failure->places[i]);
}

static void add_trace(json_object *record, const DriverTrace *trace) {
  bool request = trace->kind == TRACE_REQUEST;
  const char *key = request ? "requests" : "console";
  json_object *item = json_add_object(json_get(record, key) ?: json_set_array(record, key));
  json_set_text(item, request ? "method" : "level", trace->label);
  json_set_text(item, request ? "url" : "text", trace->text);
  if (request && trace->status)
    json_set_int(item, "status", trace->status);
  if (request)
    record_set_time(item, "ms", (int64_t)(MAX(trace->milliseconds, 0) * 1000));
}

static void set_evidence(json_object *record, const Attempt *attempt, const Evidence *evidence) {
  if (evidence->variables) {
    json_object *variables = json_set_object(record, "variables");
    for (uint32_t i = 0; i < attempt->model->variable_count; i++)
      if (!attempt->model->variables[i].hidden)
        json_set_text(variables, attempt->model->variables[i].name,
                      value_spelling(attempt->arena, evidence->variables[i]));
  }
  if (evidence->screenshot) {
    g_autofree char *digits = g_base64_encode(g_bytes_get_data(evidence->screenshot, nullptr),
                                              g_bytes_get_size(evidence->screenshot));
    json_set_text(record, "screenshot", digits);
  }
  for (size_t i = 0; i < evidence->trace_count; i++)
    add_trace(record, &evidence->traces[i]);
}

static void set_event(json_object *record, Arena *arena, const Step *event) {
  const Transition *transition = event->transition;
  json_set_text(record, "text", print_to_text(arena, step_to_node(arena, event)));
  json_set_text(record, "event", transition->rule->name);
  json_set(record, "args",
           value_to_json(value_list(event->arguments, transition->rule->parameter_count)));
  json_set_text(record, "from", transition->from->name);
  json_set_text(record, "to", event->to->name);
  json_set_int(record, "transition", transition->index);
}

static void set_steps(json_object *record, const Attempt *attempt) {
  g_autoptr(Arena) scratch = arena_create();
  json_object *steps = json_set_array(record, "steps");
  for (size_t i = 0; i < attempt->step_count; i++) {
    const TakenStep *step = &attempt->steps[i];
    json_object *item = json_add_object(steps);
    if (step->event.transition)
      set_event(item, scratch, &step->event);
    json_set_text(item, "text", step->text);
    record_set_place(item, step->place);
    record_set_time(item, "ms", step->microseconds);
    set_evidence(item, attempt, &step->evidence);
    arena_clear(scratch);
  }
}

void record_set_attempt(json_object *record, const Attempt *attempt) {
  static const char *const STATUSES[] = {
      [VERDICT_PASSED] = "passed",
      [VERDICT_FAILED] = "failed",
      [VERDICT_INCONCLUSIVE] = "inconclusive",
      [VERDICT_LOST] = "lost",
      [VERDICT_UNAVAILABLE] = "lost",
      [VERDICT_REFUSED] = "lost",
      [VERDICT_INTERRUPTED] = "interrupted",
  };
  json_set_text(record, "status", STATUSES[attempt->verdict]);
  record_set_time(record, "ms", attempt->microseconds);
  set_steps(record, attempt);
  json_object *log = json_set_array(record, "log");
  for (size_t i = 0; i < attempt->log_count; i++)
    json_object_array_add(log, json_text(attempt->log[i]));
  if (attempt->verdict != VERDICT_PASSED && attempt->verdict != VERDICT_INTERRUPTED)
    record_set_failure(record, attempt);
}

void record_set_finding(json_object *record, const Finding *finding) {
  json_set_int(record, "replays", finding->replays);
  json_set_bool(record, "flaky", !finding->recurred);
  if (!finding->recurred)
    return;
  json_set_bool(record, "shrunk", finding->shrunk);
  record_set_failure(record, &finding->last);
  set_steps(record, &finding->last);
  if (finding->last.wants_evidence && finding->last.model)
    set_evidence(json_set_object(record, "start"), &finding->last, &finding->last.start);
}
