#include "runtime/explore/model_json.h"
#include "runtime/run/records.h"
#include "runtime/run/team.h"

static void run_free(void *self) {
  Run *run = self;
  journal_free(run->journal);
  mask_free(run->setup.mask);
  g_mutex_clear(&run->lock);
  g_cond_clear(&run->changed);
}

static const char *masked_copy(Run *run, const char *text) {
  g_autofree char *masked = mask_apply(run->setup.mask, text);
  return arena_printf(run->arena, "%s", masked ?: text);
}

// An app may show a secret before the script first asks for it. So whatever the script seems to
// name is masked from the start; a name in a comment does no harm.
static void mask_named_secrets(Mask *mask, const Program *program) {
  g_autoptr(GRegex) call = g_regex_new("\\bsecret\\(\\s*[\"'](\\w+)[\"']", G_REGEX_RAW, 0, nullptr);
  for (uint32_t i = 0; i < program->source_count; i++) {
    g_autoptr(GMatchInfo) match = nullptr;
    g_regex_match(call, program->sources[i]->text, 0, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, nullptr)) {
      g_autofree char *name = g_match_info_fetch(match, 1);
      mask_add(mask, g_getenv(name) ?: "");
    }
  }
}

static bool add_cases(Run *run, Vm *vm, const TestCase *test) {
  Value rows = value_list(&(Value){}, 1);
  if (test->rows && !vm_run(vm, test->rows, nullptr, &rows))
    return false;
  for (uint32_t i = 0; i < rows.count; i++) {
    Value name;
    if (!vm_run(vm, test->name, &rows.items[i], &name))
      return false;
    const char *title = masked_copy(run, name.text);
    bool numbered = test->rows && test->node->name->kind == NODE_STRING;
    Case row = {test, numbered ? arena_printf(run->arena, "%s (row %u)", title, i + 1) : title,
                title, value_copy(run->arena, rows.items[i])};
    arena_push(run->arena, run->cases, run->case_count, row);
  }
  return true;
}

Run *run_create(Arena *arena, Script *script, const Cancel *cancel, Diagnostics *diagnostics) {
  Run *run = arena_adopt(arena, arena_new(arena, Run, 1), run_free);
  // Not from the seed: a second run must not repeat the values of the first.
  uint64_t unique = (uint64_t)g_random_int() << 20 ^ g_random_int();
  *run = (Run){arena, {script, .cancel = cancel, .mask = mask_create(), .unique = unique}};
  g_mutex_init(&run->lock);
  g_cond_init(&run->changed);

  mask_named_secrets(run->setup.mask, script->program);
  Worker *worker = worker_create(&run->setup);
  Attempt attempt = {arena};
  worker->attempt = &attempt;
  bool loaded = script_load_app_half(script, worker->vm);
  for (uint32_t i = 0; loaded && i < script->program->test_count; i++)
    loaded = add_cases(run, worker->vm, &script->program->tests[i]);
  if (!loaded) {
    Diagnostic *diagnostic = vm_diagnose(worker->vm, diagnostics);
    diagnostic->message = masked_copy(run, diagnostic->message);
    diagnostic->hint = attempt.failure.hint;
  }
  worker_free(worker);
  return loaded ? run : nullptr;
}

const Case *run_cases(const Run *run, size_t *count) {
  *count = run->case_count;
  return run->cases;
}

bool run_is_over(const Run *run) {
  return run->status >= RUN_UNAVAILABLE || cancel_requested(run->setup.cancel);
}

void run_stop(Run *run, const Attempt *attempt) {
  if (run_is_over(run))
    return;
  run->status = attempt->verdict == VERDICT_REFUSED ? RUN_REFUSED : RUN_UNAVAILABLE;
  json_object *record = record_new("error");
  record_set_failure(record, attempt);
  run_record(run, record);
}

static void stop_for_journal(Run *run, const GError *error) {
  g_autofree char *message =
      g_strdup_printf("cannot write %s: %s", run->options->journal, error->message);
  run_stop(run, &(Attempt){.verdict = VERDICT_UNAVAILABLE, .failure = {message}});
}

void run_record(Run *run, json_object *record) {
  if (run->options->app_count > 1 && run->setup.app)
    json_set_text(record, "app", run->setup.app->name);
  g_autoptr(GError) error = nullptr;
  if (!journal_append(run->journal, record, &error))
    stop_for_journal(run, error);
}

static json_object *opening_record(const Run *run) {
  const Program *program = run->setup.script->program;
  const RunOptions *options = run->options;
  json_object *record = record_new("run");
  json_set_int(record, "version", JOURNAL_VERSION);
  json_set_text(record, "script", program->sources[0]->path);
  g_autoptr(GDateTime) now = g_date_time_new_now_utc();
  g_autofree char *started = g_date_time_format(now, "%FT%TZ");
  json_set_text(record, "started", started);
  json_set(record, "seed", json_object_new_uint64(options->seed));
  if (options->shard_count) {
    json_object *shard = json_set_object(record, "shard");
    json_set_int(shard, "index", options->shard_index);
    json_set_int(shard, "count", options->shard_count);
  }
  json_object *models = json_set_array(record, "models");
  for (uint32_t i = 0; options->journal && i < program->model_count; i++)
    json_object_array_add(models, model_to_json(program->models[i], nullptr));
  return record;
}

static json_object *closing_record(const Run *run) {
  json_object *record = record_new("end");
  json_set_text(record, "status",
                run->status == RUN_PASSED        ? "passed"
                : run->status == RUN_FAILED      ? "failed"
                : run->status == RUN_INTERRUPTED ? "interrupted"
                                                 : "error");
  record_set_time(record, "ms", g_get_monotonic_time() - run->started);
  return record;
}

RunStatus run_execute(Run *run, const RunOptions *options) {
  run->options = options;
  run->started = g_get_monotonic_time();
  Mask *mask = run->setup.mask;
  g_autoptr(GError) error = nullptr;
  run->journal = journal_create(options->journal, mask, options->reader, options->self, &error);
  if (!run->journal) {
    run->journal = journal_create(nullptr, mask, options->reader, options->self, nullptr);
    stop_for_journal(run, error);
    return run->status;
  }
  run_record(run, opening_record(run));
  run->setup.headed = options->headed;
  run->setup.driver = options->driver;
  run->causes = causes_create(run->arena);
  for (size_t i = 0; i < MAX(options->app_count, 1) && !run_is_over(run); i++) {
    run->setup.app = options->app_count ? options->apps[i] : nullptr;
    causes_begin_app(run->causes);
    team_run(run);
  }
  run->setup.app = nullptr;
  if (cancel_requested(run->setup.cancel))
    run->status = RUN_INTERRUPTED;
  run_record(run, closing_record(run));
  return run->status;
}
