#include "tests/unit/run/stand_in.h"

#include "base/cancel.h"
#include "compiler/compile.h"
#include "runtime/output/terminal.h"

// DriverKind.start takes nothing that could lead here.
static StandIn *current;
static const DriverKind STAND_IN;

int *counter(StandIn *app, const char *name) {
  if (!g_hash_table_contains(app->counters, name))
    g_hash_table_insert(app->counters, g_strdup(name), g_new0(int, 1));
  return g_hash_table_lookup(app->counters, name);
}

static DriverOutcome start(const DriverOptions *, const DriverCall *, Driver **driver) {
  *driver = g_memdup2(&(Driver){&STAND_IN}, sizeof(Driver));
  return (DriverOutcome){};
}

static DriverOutcome reset(Driver *, const DriverCall *) {
  g_hash_table_remove_all(current->counters);
  g_string_truncate(current->clicks, 0);
  current->error = nullptr;
  current->resets++;
  if (current->reset)
    current->reset(current);
  return (DriverOutcome){};
}

static DriverOutcome act(Driver *, const DriverCall *call, const Routine *,
                         const Value *arguments) {
  const char *name = arguments[0].items[0].text;
  DriverStatus status = current->click ? current->click(current, name) : DRIVER_DONE;
  if (status != DRIVER_DONE)
    return driver_outcome(call, status, "%s is out of order", name);
  g_string_append_printf(current->clicks, "%s ", name);
  return (DriverOutcome){};
}

static DriverOutcome settle(Driver *, const DriverCall *call, DriverRead *reads, size_t count) {
  current->settles++;
  for (DriverRead *read = reads; count > 0; read++, count--) {
    const char *name = read->arguments[0].items[0].text;
    int value = *counter(current, name);
    read->outcome = (DriverOutcome){};
    if (read->routine->result->kind != TYPE_STRING)
      read->value = read->routine->result->kind == TYPE_INT ? value_int(value) : value_bool(value);
    else if (value > 0)
      read->value = value_string(arena_printf(call->arena, "%d", value));
    else
      read->outcome = driver_outcome(call, DRIVER_NOT_YET, "there is no %s", name);
  }
  return (DriverOutcome){};
}

// With no `change`, the runner need not sit out its timeouts.
static DriverOutcome await_change(Driver *, const DriverCall *) {
  if (current->change)
    current->change(current);
  return (DriverOutcome){current->change && !current->stuck ? DRIVER_DONE : DRIVER_NOT_YET};
}

static DriverError *errors(Driver *, Arena *arena, size_t *count) {
  *count = current->error != nullptr;
  return arena_copy(arena, &(DriverError){g_steal_pointer(&current->error)}, sizeof(DriverError));
}

static void stop(Driver *driver) {
  g_free(driver);
}

static const DriverKind STAND_IN = {
    "stand-in",       .start = start,   .reset = reset, .act = act,
    .settle = settle, .errors = errors, .stop = stop,   .await_change = await_change,
};

typedef struct {
  StandIn *app;
  Terminal *terminal;
} Listener;

static void listen_to(void *self, json_object *record) {
  Listener *listener = self;
  terminal_render(listener->terminal, listener->app->output, record);
  json_object_array_add(listener->app->records, json_object_get(record));
}

static void assert_no_error(const Diagnostics *diagnostics) {
  g_autoptr(GString) text = g_string_new(nullptr);
  for (size_t i = 0; i < diagnostics->count; i++)
    diagnostic_render(text, diagnostics->items[i], false);
  if (diagnostics->error_count > 0)
    g_error("%s", text->str);
}

static void plan_suites(Arena *arena, const Script *script, RunOptions *options) {
  Diagnostics diagnostics = {arena};
  const Program *program = script->program;
  RunSuite *suites = arena_new(arena, RunSuite, program->suite_count);
  for (uint32_t i = 0; i < program->suite_count; i++) {
    const Suite *suite = &program->suites[i];
    suites[i].plan = plan_suite(arena, script, suite, checked_graph(options->checked, suite),
                                &(PlanOptions){options->seed, options->checked->replays,
                                               options->checked->replay_count, .streamed = true},
                                &diagnostics);
  }
  assert_no_error(&diagnostics);
  options->suites = suites;
  options->suite_count = program->suite_count;
}

void stand_in_run(StandIn *app, const char *text) {
  current = app;
  Arena *arena = app->arena = arena_create();
  app->cancel = cancel_create();
  app->counters = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  app->clicks = g_string_new(nullptr);
  app->output = g_string_new(nullptr);
  app->records = json_object_new_array();

  const char *own_app = strstr(text, "app web") ? "" : "app web { url: 'test://app' }; ";
  text = arena_printf(arena, "use web; %s%s", own_app, text);
  Diagnostics diagnostics = {arena};
  const Program *program =
      compile_source(arena, source_new(arena, "a.mbt", text, strlen(text)), nullptr, &diagnostics);
  assert_no_error(&diagnostics);
  Script *script = script_load(arena, program, &diagnostics);
  assert_no_error(&diagnostics);
  Checked checked = script_check(arena, script, nullptr, &diagnostics);
  Run *run = run_create(arena, script, app->cancel, &diagnostics);
  assert_no_error(&diagnostics);

  RunOptions options = app->options;
  options.checked = &checked;
  options.cases = run_cases(run, &options.case_count);
  options.apps = (const App *[]){program->apps};
  options.app_count = options.jobs = 1;
  options.driver = &STAND_IN;
  options.reader = listen_to;
  options.self = &(Listener){app, terminal_create(arena, false)};
  plan_suites(arena, script, &options);
  app->status = run_execute(run, &options);
}

void stand_in_clear(StandIn *app) {
  json_object_put(app->records);
  g_string_free(app->output, true);
  g_string_free(app->clicks, true);
  g_hash_table_unref(app->counters);
  arena_free(app->arena);
  cancel_free(app->cancel);
}

json_object *stand_in_record(const StandIn *app, const char *kind, size_t index) {
  for_json (record, app->records)
    if (record_is(record, kind) && index-- == 0)
      return record;
  return nullptr;
}

size_t stand_in_count(const StandIn *app, const char *kind) {
  size_t count = 0;
  for_json (record, app->records)
    count += record_is(record, kind);
  return count;
}
