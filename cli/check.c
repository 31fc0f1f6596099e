// `mbt check`: all that can be known about scripts without their apps.
#include "base/wording.h"
#include "cli/console.h"
#include "cli/load.h"
#include "runtime/output/findings.h"

// What has been found so far, in both formats.
typedef struct {
  bool json;
  GString *text;
  json_object *diagnostics, *models;
} Findings;

static void summarize(GString *out, const char *path, const Diagnostics *diagnostics) {
  g_string_append_printf(out, "%s: ", path);
  if (diagnostics->error_count > 0)
    append_count(out, diagnostics->error_count, "error");
  else
    g_string_append(out, "no errors");
  if (diagnostics->count > diagnostics->error_count) {
    g_string_append(out, ", ");
    append_count(out, diagnostics->count - diagnostics->error_count, "warning");
  }
  g_string_append_c(out, '\n');
}

// The counts of a model with errors would mislead a reader, since exploring stops at each.
static void add_models(Findings *findings, const Loaded *loaded, bool faulty) {
  const Program *program = loaded->program;
  for (uint32_t i = 0; i < program->model_count; i++) {
    const Graph *graph = loaded->checked.graphs[i];
    if (graph)
      exploration_to_json(findings->models, graph);
    if (graph && !faulty)
      exploration_summarize(g_string_append(findings->text, "  "), graph);
  }
  for (uint32_t i = 0; i < program->submodel_count; i++) {
    const Graph *part = loaded->checked.subgraphs[i];
    if (part)
      part_to_json(findings->models, program->submodels[i], part);
    if (part && !faulty)
      part_summarize(g_string_append(findings->text, "  "), program->submodels[i], part);
  }
}

// Each file has an arena of its own, so that many large models need only the memory of one.
static Status check_file(Invocation invocation, const char *path, Findings *findings,
                         bool *may_write) {
  g_autoptr(Arena) arena = invocation.arena = arena_create();
  Diagnostics diagnostics = {arena};
  Loaded loaded = load_quietly(&invocation, path, LOAD_CHECKED, &diagnostics);
  diagnostics_sort(&diagnostics);
  if (!findings->json)
    console_diagnostics(&diagnostics);
  for (size_t i = 0; findings->json && i < diagnostics.count; i++)
    diagnostic_to_json(findings->diagnostics, diagnostics.items[i], path);

  bool faulty = diagnostics.error_count > 0;
  summarize(findings->text, path, &diagnostics);
  if (loaded.script)
    add_models(findings, &loaded, faulty);
  *may_write = *may_write && load_spares_sources(&invocation, loaded.program);
  return faulty ? STATUS_INPUT : STATUS_OK;
}

static Status check(Invocation *invocation) {
  g_autoptr(json_object) document = json_object_new_object();
  g_autoptr(GString) text = g_string_new(nullptr);
  Findings findings = {g_str_equal(option_format(invocation), "json"), text};
  findings.diagnostics = json_set_array(document, "diagnostics");
  findings.models = json_set_array(document, "models");

  Status status = STATUS_OK;
  bool may_write = true;
  for (const char **path = invocation->operands; *path; path++)
    if (check_file(*invocation, *path, &findings, &may_write) != STATUS_OK)
      status = STATUS_INPUT;
  if (!may_write)
    return STATUS_INPUT;
  Status written =
      findings.json ? output_json(invocation, document) : output_write(invocation, text);
  return written == STATUS_OK ? status : written;
}

static const Option OPTIONS[] = {
    {"format", "FORMAT", "how to write the findings", .choices = WORDS("text", "json")},
    LIMIT_OPTION,
    {},
};

const Command CHECK_COMMAND = {
    .name = "check",
    .operands = "FILE...",
    .summary = "find the errors in scripts and their models, without the app",
    .example = "mbt check shop.mbt",
    .options = OPTIONS,
    .run = check,
};
