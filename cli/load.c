#include "cli/load.h"

#include "cli/console.h"

static void explore(const Invocation *invocation, Loaded *loaded, Diagnostics *diagnostics) {
  loaded->script = script_load(invocation->arena, loaded->program, diagnostics);
  ExploreOptions options = {.limit = option_number(invocation, "limit", 0)};
  if (loaded->script)
    loaded->checked = script_check(invocation->arena, loaded->script, &options, diagnostics);
}

Status load_graphs(const Invocation *invocation, Loaded *loaded) {
  Diagnostics diagnostics = {invocation->arena};
  explore(invocation, loaded, &diagnostics);
  console_diagnostics(&diagnostics);
  return diagnostics.error_count > 0 ? STATUS_INPUT : STATUS_OK;
}

Loaded load_quietly(const Invocation *invocation, const char *path, LoadDepth depth,
                    Diagnostics *diagnostics) {
  Arena *arena = invocation->arena;
  Loaded loaded = {compile_file(arena, path, &invocation->compile, diagnostics)};
  if (loaded.program && depth == LOAD_CHECKED)
    explore(invocation, &loaded, diagnostics);
  return loaded;
}

static bool may_be_source(const char *path) {
  return path &&
         g_regex_match_simple("\\.(mbt|csv|lua)$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0) &&
         g_file_test(path, G_FILE_TEST_EXISTS);
}

bool load_spares_sources(const Invocation *invocation, const Program *program) {
  if (!program && may_be_source(invocation->output)) {
    console_error(STATUS_INPUT, "`-o` would replace %s, which may be an input", invocation->output);
    console_hint("choose another name");
    return false;
  }
  for (uint32_t i = 0; program && i < program->source_count; i++)
    if (!output_allowed(invocation, program->sources[i]->path))
      return false;
  return true;
}

Status load_script(const Invocation *invocation, LoadDepth depth, Loaded *loaded) {
  Diagnostics diagnostics = {invocation->arena};
  *loaded = load_quietly(invocation, invocation->operands[0], depth, &diagnostics);
  console_diagnostics(&diagnostics);
  if (!loaded->program || diagnostics.error_count > 0)
    return STATUS_INPUT;
  return load_spares_sources(invocation, loaded->program) ? STATUS_OK : STATUS_INPUT;
}

static const char *suite_name(const Suite *suite) {
  return suite->name ? suite->name : suite->model->name;
}

Status load_plans(const Invocation *invocation, const Loaded *loaded, const Plan ***plans) {
  Arena *arena = invocation->arena;
  const Program *program = loaded->program;
  const char **names = arena_new(arena, const char *, program->suite_count + 1);
  for (uint32_t i = 0; i < program->suite_count; i++)
    names[i] = suite_name(&program->suites[i]);
  const char *const *wanted = option_list(invocation, "suite");
  for (size_t i = 0; wanted && wanted[i]; i++)
    if (!g_strv_contains(names, wanted[i]))
      return console_unknown("suite", wanted[i], names);

  Diagnostics diagnostics = {arena};
  PlanOptions options = {invocation->seed, loaded->checked.replays, loaded->checked.replay_count,
                         .streamed = g_str_equal(invocation->command->name, "run")};
  *plans = arena_new(arena, const Plan *, program->suite_count + 1);
  size_t count = 0;
  for (uint32_t i = 0; i < program->suite_count; i++) {
    const Suite *suite = &program->suites[i];
    if (!wanted || g_strv_contains(wanted, names[i]))
      (*plans)[count++] =
          plan_suite(arena, loaded->script, suite, checked_graph(&loaded->checked, suite), &options,
                     &diagnostics);
  }
  console_diagnostics(&diagnostics);
  return diagnostics.error_count > 0 ? STATUS_INPUT : STATUS_OK;
}
