// One Robot process runs a test for each of mbt's, whose only keyword (bridge.py) takes requests
// over an inherited socket. Robot's keywords wait by themselves, so nothing is tried twice.
#include "runtime/drivers/robot/robot.h"

#include "base/files.h"
#include "base/json.h"
#include "base/process.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

static const char BRIDGE[] = {
#embed "runtime/drivers/robot/bridge.py"
};

static const char SUITE[] = "*** Settings ***\nLibrary  bridge.py\n"
                            "*** Test Cases ***\nmbt\n  Serve Mbt\n";

#define REMEDY "pip install robotframework"

static constexpr int STOP_GRACE = 1000; // milliseconds

typedef struct {
  Driver driver;
  Value settings;
  const char *folder; // the script's
  Process *process;   // null until the first reset, and after a failure that it may not survive
  int socket;
  GString *received;
  json_object *reply; // the last one
} Robot;

static void end_process(Robot *robot) {
  if (robot->socket >= 0)
    close(robot->socket);
  robot->socket = -1;
  g_clear_pointer(&robot->process, process_stop);
  g_string_truncate(robot->received, 0);
}

static DriverOutcome lose(Robot *robot, const DriverCall *call) {
  bool ended = process_wait(robot->process, deadline_after(STOP_GRACE), call->cancel);
  g_autofree char *ending = ended ? process_ending(robot->process) : g_strdup("stopped answering");
  g_autofree char *output = process_output(robot->process);
  end_process(robot);
  return driver_outcome(call, DRIVER_LOST, "Robot Framework %s%s%s", ending, *output ? "\n" : "",
                        output);
}

// Sends the request and takes its reply. `what` is its name in a message.
static DriverOutcome exchange(Robot *robot, const DriverCall *call, json_object *request,
                              const char *what) {
  if (!robot->process)
    return driver_outcome(call, DRIVER_FAILED, "%s: Robot Framework was stopped", what);
  const char *unsent = arena_printf(
      call->arena, "%s\n", json_object_to_json_string_ext(request, JSON_C_TO_STRING_PLAIN));
  GString *received = g_string_truncate(robot->received, 0);
  // A deadline that has passed still allows one attempt.
  Deadline deadline = MAX(call->deadline, deadline_after(STOP_GRACE));
  while (!received->len || received->str[received->len - 1] != '\n') {
    struct pollfd peer = {robot->socket, *unsent ? POLLOUT : POLLIN};
    WaitResult waited = cancel_poll(call->cancel, &peer, 1, deadline);
    if (waited != WAIT_READY) {
      end_process(robot);
      return waited == WAIT_CANCELLED
                 ? (DriverOutcome){DRIVER_CANCELLED}
                 : driver_outcome(call, DRIVER_FAILED, "%s did not end within its timeout", what);
    }
    char bytes[1 << 14];
    ssize_t count = *unsent ? send(peer.fd, unsent, strlen(unsent), MSG_NOSIGNAL | MSG_DONTWAIT)
                            : recv(peer.fd, bytes, sizeof bytes, MSG_DONTWAIT);
    if (count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN))
      return lose(robot, call);
    if (count > 0 && *unsent)
      unsent += count;
    else if (count > 0)
      g_string_append_len(received, bytes, count);
  }
  json_object_put(robot->reply);
  robot->reply = json_tokener_parse(received->str);
  if (!robot->reply)
    return driver_outcome(call, DRIVER_FAILED, "%s gave a result that mbt cannot read", what);
  if (json_get(robot->reply, "error"))
    return driver_outcome(call, DRIVER_FAILED, "%s failed: %s", what,
                          json_get_text(robot->reply, "error"));
  return (DriverOutcome){};
}

// The folder with the suite and its library, or null.
static char *write_suite(GError **error) {
  char *scratch = g_dir_make_tmp("mbt-robot-XXXXXX", error);
  if (!scratch)
    return nullptr;
  g_autofree char *library = g_build_filename(scratch, "bridge.py", nullptr);
  g_autofree char *suite = g_build_filename(scratch, "mbt.robot", nullptr);
  if (file_write(library, BRIDGE, sizeof BRIDGE, error))
    file_write(suite, SUITE, strlen(SUITE), error);
  return scratch;
}

static DriverOutcome start_process(Robot *robot, const DriverCall *call) {
  g_autoptr(GError) error = nullptr;
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    return driver_outcome(call, DRIVER_LOST, "cannot make a socket: %s", g_strerror(errno));
  robot->socket = ends[0];
  g_autofree char *scratch = write_suite(&error);
  const char *program = value_field(robot->settings, "program").text;
  // Robot's own log would hold every argument, secrets too.
  const char *arguments[] = {program,
                             "--output=NONE",
                             "--log=NONE",
                             "--report=NONE",
                             "--console=quiet",
                             "--pythonpath=.",
                             arena_printf(call->arena, "--outputdir=%s", scratch ?: ""),
                             arena_printf(call->arena, "%s/mbt.robot", scratch ?: ""),
                             nullptr};
  ProcessOptions options = {arguments, robot->folder, .descriptors = &ends[1],
                            .descriptor_count = 1, .scratch = scratch};
  robot->process = error ? nullptr : process_start(&options, &error);
  close(ends[1]);
  if (robot->process)
    return (DriverOutcome){};
  end_process(robot);
  if (g_error_matches(error, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT))
    return driver_outcome(call, DRIVER_LOST,
                          "Robot Framework is not installed: there is no program `%s`\n"
                          "`" REMEDY "` installs it",
                          program);
  return driver_outcome(call, DRIVER_LOST, "cannot start Robot Framework: %s", error->message);
}

static DriverOutcome import_files(Robot *robot, const DriverCall *call) {
  g_autoptr(json_object) request = json_object_new_object();
  json_set(request, "variables", value_to_json(value_field(robot->settings, "variables")));
  json_set(request, "libraries", value_to_json(value_field(robot->settings, "libraries")));
  json_object *paths = json_set_array(request, "resources");
  Value resources = value_field(robot->settings, "resources");
  for (uint32_t i = 0; i < resources.count; i++) {
    g_autofree char *path = g_canonicalize_filename(resources.items[i].text, nullptr);
    json_object_array_add(paths, json_text(path));
  }
  DriverCall patient = *call;
  patient.deadline = deadline_after(value_field(robot->settings, "start_timeout").integer);
  DriverOutcome outcome = exchange(robot, &patient, request, "importing Robot's files");
  if (outcome.status == DRIVER_FAILED) {
    end_process(robot);
    outcome.status = DRIVER_LOST;
  }
  return outcome;
}

static DriverOutcome start(const DriverOptions *options, const DriverCall *, Driver **driver) {
  Robot *robot = g_new(Robot, 1);
  *robot = (Robot){{&ROBOT_DRIVER},
                   options->settings,
                   options->folder,
                   .socket = -1,
                   .received = g_string_new(nullptr)};
  *driver = &robot->driver;
  return (DriverOutcome){};
}

static DriverOutcome reset(Driver *driver, const DriverCall *call) {
  Robot *robot = (Robot *)driver;
  g_autoptr(json_object) request = json_object_new_object();
  json_set_bool(request, "restart", true);
  if (robot->process)
    return exchange(robot, call, request, "starting a test");
  DriverOutcome outcome = start_process(robot, call);
  return outcome.status == DRIVER_DONE ? import_files(robot, call) : outcome;
}

// Each argument is sent with its name: "" for none, and null if its text may hold one.
static void add_argument(json_object *list, const char *name, Value value) {
  json_object *pair = json_object_new_array();
  json_object_array_add(pair, json_text(name));
  json_object_array_add(pair, value_to_json(value));
  json_object_array_add(list, pair);
}

Value robot_argument(Arena *arena, const Member *parameter, Value value) {
  const Node *given =
      parameter->node->kind == NODE_ENTRY ? parameter->node->value : parameter->node;
  bool is_time = given->checked_type && given->checked_type->kind == TYPE_DURATION;
  return is_time ? value_string(arena_printf(arena, "%ldms", value.integer)) : value;
}

static DriverOutcome act(Driver *driver, const DriverCall *call, const Routine *step,
                         const Value *arguments) {
  bool by_name = g_str_equal(step->name, "run_keyword");
  const char *keyword = by_name ? arguments[0].text : step->name;
  g_autoptr(json_object) request = json_object_new_object();
  json_set_text(request, "keyword", keyword);
  json_object *list = json_set_array(request, "arguments");
  for (uint32_t i = 0; by_name && i < arguments[1].count; i++)
    add_argument(list, nullptr, arguments[1].items[i]);
  for (uint32_t i = 0; !by_name && i < step->parameter_count; i++)
    add_argument(list, step->parameters[i].name,
                 robot_argument(call->arena, &step->parameters[i], arguments[i]));
  return exchange((Robot *)driver, call, request, arena_printf(call->arena, "`%s`", keyword));
}

static Value result(Driver *driver, Arena *arena) {
  return value_from_json(arena, json_get(((Robot *)driver)->reply, "value"));
}

static DriverOutcome settle(Driver *driver, const DriverCall *call, DriverRead *reads,
                            size_t count) {
  for (DriverRead *read = reads; read < reads + count; read++) {
    g_autoptr(json_object) request = json_object_new_object();
    json_set_text(request, "variable", read->arguments[0].text);
    read->outcome = exchange((Robot *)driver, call, request, "reading a variable");
    if (read->outcome.status > DRIVER_FAILED)
      return read->outcome;
    read->value = result(driver, call->arena);
  }
  return (DriverOutcome){};
}

static DriverOutcome await_change(Driver *, const DriverCall *) {
  return (DriverOutcome){DRIVER_NOT_YET, "Robot's keywords wait by themselves"};
}

static DriverError *errors(Driver *, Arena *, size_t *count) {
  *count = 0;
  return nullptr;
}

// With its socket closed Robot ends by itself, and its libraries can tidy up.
static void stop(Driver *driver) {
  Robot *robot = (Robot *)driver;
  if (robot->process && shutdown(robot->socket, SHUT_WR) == 0)
    process_wait(robot->process, deadline_after(STOP_GRACE), nullptr);
  end_process(robot);
  json_object_put(robot->reply);
  g_string_free(robot->received, true);
  g_free(robot);
}

static DriverNeed *needs(Arena *arena, size_t *count) {
  *count = 1;
  DriverNeed need = {"Robot Framework", arena_adopt(arena, g_find_program_in_path("robot"), g_free),
                     REMEDY, true};
  return arena_copy(arena, &need, sizeof need);
}

const DriverKind ROBOT_DRIVER = {
    .name = "robot",
    .start = start,
    .reset = reset,
    .act = act,
    .result = result,
    .settle = settle,
    .await_change = await_change,
    .errors = errors,
    .stop = stop,
    .needs = needs,
};
