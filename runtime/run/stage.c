#include "runtime/run/stage.h"

#include "base/files.h"
#include "runtime/run/worker.h"

#include <errno.h>
#include <netdb.h>
#include <unistd.h>

// All in milliseconds.
constexpr int64_t DEFAULT_TIMEOUT = 5000;
constexpr int64_t DEFAULT_START_TIMEOUT = 60'000;
constexpr int STOP_GRACE = 2000;
constexpr int KNOCK_INTERVAL = 10;
constexpr int KNOCK_TIMEOUT = 1000;

// Null if it is not given, or the driver has no such setting.
static Value setting(const Stage *stage, const char *name) {
  bool known = type_member(value_record_type(stage->settings), name);
  return known ? value_field(stage->settings, name) : (Value){};
}

static const char *text_setting(const Stage *stage, const char *name) {
  Value value = setting(stage, name);
  return value.kind == VALUE_STRING ? value.text : nullptr;
}

static int64_t duration_setting(const Stage *stage, const char *name, int64_t otherwise) {
  Value value = setting(stage, name);
  return value.kind == VALUE_DURATION ? value.integer : otherwise;
}

static Span setting_place(const Stage *stage, const char *name) {
  const Node *entry = node_entry(stage->app->node->body, name);
  return (entry ? entry->value : stage->app->node->name)->span;
}

static void stage_free(void *self) {
  Stage *stage = self;
  if (stage->driver)
    stage->kind->stop(stage->driver);
  process_stop(stage->process);
  server_stop(stage->server);
  if (stage->listener >= 0)
    close(stage->listener);
  g_ptr_array_unref(stage->ignored);
}

static bool evaluate_settings(Worker *worker, Stage *stage) {
  Value settings, port = value_int(stage->port);
  if (!vm_run(worker->vm, stage->app->settings, &port, &settings))
    return worker_conclude(worker, VERDICT_REFUSED);
  stage->settings = value_copy(worker->arena, settings);
  stage->folder = text_setting(stage, "serve");
  stage->command = text_setting(stage, "command");
  stage->url = text_setting(stage, "url");
  return true;
}

bool stage_is_started_here(const App *app) {
  return node_entry(app->node->body, "serve") || node_entry(app->node->body, "command");
}

// A script's own `let port` is what `${port}` means.
static const Value *own_port(const Script *script) {
  for (uint32_t i = 0; i < script->program->global_count; i++)
    if (g_strcmp0(script->program->globals[i].name, "port") == 0 &&
        script->globals[i].kind == VALUE_INT)
      return &script->globals[i];
  return nullptr;
}

// Each app that mbt starts has a port of its own. For any other, `${port}` is that of the first
// such app, so that an API and the pages in front of it can be one server.
static bool choose_port(Worker *worker, Stage *stage) {
  const Value *own = own_port(worker->setup->script);
  if (own && node_entry(stage->app->node->body, "command")) {
    stage->port = (int)own->integer;
    return true;
  }
  if (!stage_is_started_here(stage->app)) {
    stage->port = worker->port;
    return true;
  }
  g_autoptr(GError) error = nullptr;
  stage->listener = listen_on_free_port(&stage->port, &error);
  if (stage->listener < 0)
    return worker_halt(worker, VERDICT_UNAVAILABLE, (Span){},
                       "cannot listen on a loopback port: %s", error->message);
  worker->port = worker->port ?: stage->port;
  return true;
}

static bool complete_url(Worker *worker, Stage *stage) {
  const char *url = stage->url ?: "";
  if (strstr(url, "://") || g_str_has_prefix(url, "data:") || g_str_has_prefix(url, "about:"))
    return true;
  if (stage->folder || (stage->command && (!*url || *url == '/')))
    stage->url =
        arena_printf(worker->arena, "http://%s:%d/%s", stage->folder ? "127.0.0.1" : "localhost",
                     stage->port, url + strspn(url, "/"));
  else if (*url && *url != '/' && *url != '.')
    stage->url = arena_printf(worker->arena, "http://%s", url);
  else if (type_member(value_record_type(stage->settings), "url"))
    return worker_halt(worker, VERDICT_REFUSED, setting_place(stage, "url"),
                       "nothing says where `%s` is", stage->app->name) ||
           worker_hint(worker, "give it a whole `url`, or a `command` or a folder to `serve`");
  return true;
}

static bool check_folder(Worker *worker, const Stage *stage) {
  Span place = setting_place(stage, "serve");
  g_autofree char *index = g_build_filename(stage->folder, "index.html", nullptr);
  g_autofree char *shown = path_relative(".", stage->folder);
  if (stage->command)
    return worker_halt(worker, VERDICT_REFUSED, place, "an app has `serve` or `command`, not both");
  if (!g_file_test(stage->folder, G_FILE_TEST_IS_DIR))
    return worker_halt(worker, VERDICT_REFUSED, place, "there is no folder %s", shown) ||
           worker_hint(worker, "`serve` takes a folder, relative to the script");
  if (!stage->url && !g_file_test(index, G_FILE_TEST_IS_REGULAR))
    return worker_halt(worker, VERDICT_REFUSED, place, "%s has no index.html", shown) ||
           worker_hint(worker, "name the first page with `url: \"page.html\"`");
  return true;
}

// A pattern is taken both as plain text and as a regular expression, so that a message can be
// pasted as it is.
static void compile_ignored(Stage *stage) {
  Value patterns = setting(stage, "ignore");
  for (uint32_t i = 0; i < patterns.count; i++) {
    g_autofree char *plain = g_regex_escape_string(patterns.items[i].text, -1);
    const char *forms[] = {plain, patterns.items[i].text};
    for (size_t j = 0; j < G_N_ELEMENTS(forms); j++) {
      GRegex *regex = g_regex_new(forms[j], 0, G_REGEX_MATCH_NOTEMPTY, nullptr);
      if (regex)
        g_ptr_array_add(stage->ignored, regex);
    }
  }
}

bool stage_ignores(const Stage *stage, const char *message) {
  g_autofree char *valid = g_utf8_make_valid(message, -1);
  for (guint i = 0; i < stage->ignored->len; i++)
    if (g_regex_match(stage->ignored->pdata[i], valid, 0, nullptr))
      return true;
  return false;
}

Stage *stage_create(Worker *worker, const App *app) {
  Stage *stage = arena_new(worker->arena, Stage, 1);
  *stage = (Stage){app, worker->setup->driver ?: driver_kind(app->driver), .listener = -1,
                   .ignored = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref)};
  arena_adopt(worker->arena, stage, stage_free);
  if (!stage->kind) {
    worker_halt(worker, VERDICT_REFUSED, app->node->name->span,
                "the driver `%s` is not supported yet", app->driver);
    return nullptr;
  }
  if (!choose_port(worker, stage) || !evaluate_settings(worker, stage) ||
      (stage->folder && !check_folder(worker, stage)) || !complete_url(worker, stage))
    return nullptr;
  Value reset = setting(stage, "reset");
  if (reset.kind != VALUE_NULL)
    stage->reset = worker->setup->script->program->routines[reset.integer];
  stage->timeout = duration_setting(stage, "timeout", DEFAULT_TIMEOUT);
  stage->fixed_port =
      stage->command &&
      (stage->listener < 0 || !strstr(stage->url, arena_printf(worker->arena, ":%d", stage->port)));
  stage->isolated = stage->folder || (setting(stage, "isolated").integer && !stage->fixed_port);
  compile_ignored(stage);
  return stage;
}

// ---- Starting

// Whether anything accepts a connection at the URL's host and port.
static bool knock(const char *url, const Cancel *cancel) {
  g_autofree char *scheme = nullptr, *host = nullptr;
  int port;
  if (!g_uri_split_network(url, G_URI_FLAGS_PARSE_RELAXED | G_URI_FLAGS_ENCODED, &scheme, &host,
                           &port, nullptr))
    return false;
  g_autofree char *service = g_strdup_printf("%d", port >= 0                      ? port
                                                   : g_str_equal(scheme, "https") ? 443
                                                                                  : 80);
  // Browsers know `app.localhost` to be this machine; the resolver may not.
  const char *name = g_str_has_suffix(host, ".localhost") ? "localhost" : host;
  struct addrinfo *addresses = nullptr;
  if (getaddrinfo(name, service, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &addresses) != 0)
    return false;
  bool answered = false;
  for (struct addrinfo *address = addresses; address && !answered; address = address->ai_next) {
    struct pollfd peer = {socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0),
                          POLLOUT};
    if (peer.fd < 0)
      continue;
    answered =
        (connect(peer.fd, address->ai_addr, address->ai_addrlen) == 0 || errno == EINPROGRESS) &&
        cancel_poll(cancel, &peer, 1, deadline_after(KNOCK_TIMEOUT)) == WAIT_READY &&
        !(peer.revents & POLLERR);
    close(peer.fd);
  }
  freeaddrinfo(addresses);
  return answered;
}

static const char *last_output(const Stage *stage, Arena *arena) {
  g_autofree char *output = process_output(stage->process);
  return *output ? arena_printf(arena, "\nIts last output:\n%s", output) : "";
}

// A command that exits with 0 may have left the app running, as `docker compose up -d` does.
static bool has_died(const Stage *stage) {
  return stage->process && process_wait(stage->process, 0, nullptr) &&
         (process_status(stage->process) != 0 || !knock(stage->url, nullptr));
}

const char *stage_death(const Stage *stage, Arena *arena) {
  if (!has_died(stage))
    return nullptr;
  g_autofree char *ending = process_ending(stage->process);
  return arena_printf(arena, "the command of `%s` %s%s", stage->app->name, ending,
                      last_output(stage, arena));
}

static bool await_command(Worker *worker, const Stage *stage) {
  const Cancel *cancel = worker->setup->cancel;
  Arena *arena = worker->attempt->arena;
  int64_t limit = duration_setting(stage, "start_timeout", DEFAULT_START_TIMEOUT);
  Deadline deadline = deadline_after(limit);
  bool ended = false;
  while (!knock(stage->url, cancel)) {
    if (!ended && process_wait(stage->process, 0, nullptr)) {
      ended = true;
      Deadline grace = deadline_after(process_status(stage->process) == 0 ? stage->timeout : 0);
      deadline = MIN(deadline, grace);
    }
    if (cancel_poll(cancel, nullptr, 0, deadline_after(KNOCK_INTERVAL)) == WAIT_CANCELLED)
      return worker_interrupt(worker);
    if (!deadline_passed(deadline))
      continue;
    Span place = setting_place(stage, "command");
    if (ended)
      return worker_halt(worker, VERDICT_UNAVAILABLE, place, "the app did not start: %s",
                         stage_death(stage, arena) ?: "its command ended") ||
             worker_hint(worker, "try the command by hand, in the script's folder");
    return worker_halt(worker, VERDICT_UNAVAILABLE, place,
                       "the app did not start: nothing listens at %s after %s%s", stage->url,
                       value_spelling(arena, value_duration(limit)), last_output(stage, arena)) ||
           worker_hint(worker, "have the command listen on `${port}`, or set `url` to where it "
                               "does; if it is only slow, raise `start_timeout`");
  }
  return true;
}

static bool start_command(Worker *worker, Stage *stage) {
  if (stage->listener >= 0) {
    // A child that another worker has just forked holds a copy, which would go on listening.
    shutdown(stage->listener, SHUT_RDWR);
    close(stage->listener);
  }
  stage->listener = -1;
  if (knock(stage->url, worker->setup->cancel))
    return worker_halt(worker, VERDICT_UNAVAILABLE, setting_place(stage, "url"),
                       "the port is busy: something already listens at %s", stage->url) ||
           worker_hint(worker, "use `${port}` in `command` and `url`, and mbt picks a free one; or "
                               "remove `command` to test what is running there");
  g_autofree char *folder = g_path_get_dirname(stage->app->node->span.source->path);
  g_autofree char *port = g_strdup_printf("PORT=%d", stage->port);
  // With a fixed port in `url`, PORT would send the app to the wrong one.
  bool free_port = strstr(stage->url, strchr(port, '=') + 1);
  ProcessOptions options = {(const char *[]){"/bin/sh", "-c", stage->command, nullptr}, folder,
                            (const char *[]){free_port ? port : nullptr, nullptr},
                            .grace = STOP_GRACE};
  g_autoptr(GError) error = nullptr;
  stage->process = process_start(&options, &error);
  if (!stage->process)
    return worker_halt(worker, VERDICT_UNAVAILABLE, setting_place(stage, "command"), "%s",
                       error->message);
  return await_command(worker, stage);
}

static bool start_server(Worker *worker, Stage *stage) {
  g_autoptr(GError) error = nullptr;
  stage->server = server_start(stage->folder, stage->listener, &error);
  stage->listener = -1;
  return stage->server || worker_halt(worker, VERDICT_UNAVAILABLE, setting_place(stage, "serve"),
                                      "cannot serve %s: %s", stage->folder, error->message);
}

bool stage_start(Worker *worker, Stage *stage) {
  // A wrapper such as a file watcher may outlive the app that it runs.
  if (stage->process && (has_died(stage) || !knock(stage->url, worker->setup->cancel)))
    g_clear_pointer(&stage->process, process_stop);
  if (stage->command && !stage->process)
    return start_command(worker, stage);
  return !stage->folder || stage->server || start_server(worker, stage);
}

bool stage_open(Worker *worker, Stage *stage) {
  if (!stage_start(worker, stage))
    return false;
  DriverCall call = worker_call(worker, deadline_after(stage->timeout));
  DriverOutcome outcome = {};
  if (!stage->driver) {
    char *folder = g_path_get_dirname(stage->app->node->span.source->path);
    DriverOptions options = {stage->settings, stage->url, worker->setup->headed,
                             worker->setup->mask, arena_adopt(worker->arena, folder, g_free)};
    outcome = stage->kind->start(&options, &call, &stage->driver);
  }
  if (outcome.status == DRIVER_DONE)
    outcome = stage->kind->reset(stage->driver, &call);
  stage->opened = outcome.status == DRIVER_DONE;
  stage->unsettled = true;
  worker->last_place = stage->app->node->name->span;
  if (outcome.status == DRIVER_LOST && !has_died(stage))
    return worker_halt(worker, VERDICT_UNAVAILABLE, (Span){}, "%s", outcome.reason);
  return worker_accept(worker, stage, outcome) && stage->opened;
}
