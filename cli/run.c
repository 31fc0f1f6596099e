// `mbt run`: plans a script's suites, and runs them and its tests on the app.
#include "cli/choose.h"
#include "cli/console.h"
#include "cli/report.h"
#include "cli/watch.h"
#include "runtime/output/terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

constexpr uint64_t SHARD_LIMIT = 10'000;

// Results go to standard output as they come, and on a terminal a line of progress stays below
// them.
typedef struct {
  Terminal *results, *errors;
  GString *kept; // the results so far, for `-o`
  bool begun;    // the journal could be created
  bool progress_shown;
} Display;

static void erase_progress(Display *display) {
  if (display->progress_shown)
    fputs("\r\x1B[K", stderr);
  display->progress_shown = false;
}

static void show_progress(void *self, const RunProgress *progress) {
  struct winsize size = {};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
  g_autoptr(GString) line = g_string_new("\r");
  terminal_progress(line, progress, size.ws_col ?: 80, console_colour(stderr));
  fputs(g_string_append(line, "\x1B[K")->str, stderr);
  ((Display *)self)->progress_shown = true;
}

static void show_record(void *self, json_object *record) {
  Display *display = self;
  display->begun |= record_is(record, "run");
  bool error = record_is(record, "error");
  g_autoptr(GString) text = g_string_new(nullptr);
  terminal_render(error ? display->errors : display->results, text, record);
  erase_progress(display);
  if (display->kept && !error)
    g_string_append(display->kept, text->str);
  else
    fputs(text->str, error ? stderr : stdout);
  fflush(stdout);
}

static bool read_shard(const char *text, RunOptions *options) {
  g_auto(GStrv) parts = g_strsplit(text, "/", 2);
  guint64 index, count;
  if (!parts[1] || !g_ascii_string_to_unsigned(parts[1], 10, 1, SHARD_LIMIT, &count, nullptr) ||
      !g_ascii_string_to_unsigned(parts[0], 10, 1, count, &index, nullptr)) {
    console_error(STATUS_INPUT, "`--shard` takes I/N, with I from 1 to N, not `%s`", text);
    console_hint("the second of four is `--shard 2/4`");
    return false;
  }
  options->shard_index = index;
  options->shard_count = count;
  return true;
}

static Status execute(const Invocation *invocation, Run *run, RunOptions options) {
  static const Status STATUSES[] = {
      [RUN_PASSED] = STATUS_OK,     [RUN_INCOMPLETE] = STATUS_ENVIRONMENT,
      [RUN_FAILED] = STATUS_FAILED, [RUN_UNAVAILABLE] = STATUS_ENVIRONMENT,
      [RUN_REFUSED] = STATUS_INPUT, [RUN_INTERRUPTED] = STATUS_INTERRUPTED,
  };
  Arena *arena = invocation->arena;
  g_autoptr(GString) kept = invocation->output ? g_string_new(nullptr) : nullptr;
  Display display = {terminal_create(arena, !kept && console_colour(stdout)),
                     terminal_create(arena, console_colour(stderr)), kept};
  options.reader = show_record;
  options.self = &display;
  if (isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0)
    options.progress = show_progress;
  const char *report = option_text(invocation, "report");
  Status status = report ? report_begin(report) : STATUS_OK;
  if (status != STATUS_OK)
    return status;
  status = STATUSES[run_execute(run, &options)];
  Status written = kept ? output_write(invocation, kept) : STATUS_OK;
  Status reported = report && display.begun ? report_write(report) : STATUS_OK;
  if (report && display.begun && reported == STATUS_OK)
    fprintf(stderr, "Report: %s\n",
            (char *)arena_adopt(arena, g_build_filename(report, "index.html", nullptr), g_free));
  return status ?: written ?: reported;
}

static void watch_program(Watch *watch, const Program *program) {
  for (uint32_t i = 0; i < program->source_count; i++)
    watch_beside(watch, program->sources[i]->path, WATCH_SCRIPTS);
  for (const App *app = program->apps; app < program->apps + program->app_count; app++)
    if (node_entry(app->node->body, "command"))
      watch_beside(watch, app->node->span.source->path, WATCH_IDLE);
}

// Until there is something to tidy up, a signal ends mbt in the usual way.
static Status run_once(Invocation invocation, RunOptions options, Cancel *cancel, Watch *watch) {
  g_autoptr(Arena) arena = invocation.arena = arena_create();
  Loaded loaded;
  Status status = load_script(&invocation, LOAD_CHECKED, &loaded);
  if (watch && loaded.program)
    watch_program(watch, loaded.program);
  if (status != STATUS_OK)
    return status;
  Diagnostics diagnostics = {arena};
  Run *run = run_create(arena, loaded.script, cancel, &diagnostics);
  console_diagnostics(&diagnostics);
  options.checked = &loaded.checked;
  status = run ? choose_tests(&invocation, &loaded, run, &options) : STATUS_INPUT;
  if (status != STATUS_OK)
    return status;
  cancel_on_signals(cancel);
  return execute(&invocation, run, options);
}

static Status run_on_changes(const Invocation *invocation, RunOptions options, Cancel *cancel) {
  const char *report = option_text(invocation, "report");
  g_autoptr(GError) error = nullptr;
  g_autoptr(Watch) watch =
      watch_create(report ? WORDS(report, invocation->output) : WORDS(invocation->output), &error);
  if (!watch)
    return console_error(STATUS_ENVIRONMENT, "cannot watch for changes: %s", error->message);
  watch_beside(watch, invocation->operands[0], WATCH_SCRIPTS);
  g_autoptr(GPtrArray) served = options.served = g_ptr_array_new_with_free_func(g_free);
  while (run_once(*invocation, options, cancel, watch) != STATUS_INTERRUPTED) {
    for (guint i = 0; i < served->len; i++)
      watch_folder(watch, served->pdata[i], WATCH_ALL);
    g_ptr_array_set_size(served, 0);
    watch_end_run(watch);
    cancel_on_signals(cancel);
    fputs("\nWatching for changes. Ctrl-C stops.\n", stderr);
    g_autofree char *changed = watch_wait(watch, cancel);
    if (!changed)
      break;
    g_autoptr(GString) name = g_string_new(nullptr);
    show_text(name, changed + (g_str_has_prefix(changed, "./") ? 2 : 0), 0);
    fprintf(stderr, "%s has changed.\n\n", name->str);
  }
  return STATUS_INTERRUPTED;
}

static Status run(Invocation *invocation) {
  const char *report = option_text(invocation, "report"), *shard = option_text(invocation, "shard");
  RunOptions options = {
      .seed = invocation->seed,
      .jobs = option_number(invocation, "jobs", 0),
      .headed = option_flag(invocation, "headed"),
      .replays = !option_flag(invocation, "no-shrink"),
      .journal = report ? arena_printf(invocation->arena, "%s/" JOURNAL_NAME, report) : nullptr,
  };
  if (shard && !read_shard(shard, &options))
    return STATUS_INPUT;
  g_autoptr(Cancel) cancel = cancel_create();
  return option_flag(invocation, "watch") ? run_on_changes(invocation, options, cancel)
                                          : run_once(*invocation, options, cancel, nullptr);
}

static const Option OPTIONS[] = {
    SUITE_OPTION,
    {"test", "NAME", "only this test, where * is any text; may be repeated", .repeats = true},
    {"tag", "TAG", "only the tests with this tag; may be repeated", .repeats = true},
    {"report", "DIR", "write the results to this folder too, with pictures of the failures"},
    {"jobs", "N", "run this many tests at once (default: one a core, if the app is isolated)",
     .letter = 'j', .number = true, .least = 1, .most = 256},
    {"shard", "I/N", "only the Ith of N shares of the tests"},
    {"headed", nullptr, "show the browser"},
    {"no-shrink", nullptr, "do not replay or shrink failures"},
    {"watch", nullptr, "run again whenever the script or the app changes"},
    LIMIT_OPTION,
    {},
};

const Command RUN_COMMAND = {
    .name = "run",
    .operands = "FILE",
    .summary = "plan a script's suites, and run them and its tests on the app",
    .example = "mbt run shop.mbt --suite smoke --report results",
    .options = OPTIONS,
    .run = run,
};
