#include "runtime/run/routines.h"

#include "base/files.h"
#include "runtime/run/view.h"

// Of the lines that one test logs, the last so many are kept.
constexpr size_t LOG_LIMIT = 1000;

static bool call_log(Worker *worker, const Value *arguments, Value *) {
  Attempt *attempt = worker->attempt;
  const char *text = value_to_text(vm_arena(worker->vm), arguments[0]);
  if (attempt->log_count == LOG_LIMIT)
    memmove(attempt->log, attempt->log + 1, --attempt->log_count * sizeof *attempt->log);
  arena_push(attempt->arena, attempt->log, attempt->log_count,
             arena_printf(attempt->arena, "%s", text));
  return true;
}

static bool call_fail(Worker *worker, const Value *arguments, Value *) {
  return vm_fail(worker->vm, "%s", *arguments[0].text ? arguments[0].text : "`fail` was reached");
}

static bool call_pass(Worker *, const Value *, Value *) {
  return true;
}

// The driver goes on answering the app meanwhile, and its errors are noticed.
static bool call_wait(Worker *worker, const Value *arguments, Value *) {
  Deadline end = deadline_after(arguments[0].integer);
  Stage *stage = worker->setup->app ? worker_stage(worker) : nullptr;
  view_expire(worker->view);
  while (!worker_halted(worker) && !deadline_passed(end)) {
    Deadline pause = MIN(end, deadline_after(50));
    if (cancel_poll(worker->setup->cancel, nullptr, 0, pause) == WAIT_CANCELLED)
      return worker_interrupt(worker);
    DriverCall call = worker_call(worker, deadline_after(0));
    if (stage)
      worker_accept(worker, stage, stage->kind->await_change(stage->driver, &call));
  }
  return !worker_halted(worker);
}

static bool call_screenshot(Worker *worker, const Value *arguments, Value *) {
  Stage *stage = worker_stage(worker);
  if (!stage || !view_settle(worker->view))
    return false;
  DriverCall call = worker_call(worker, deadline_after(stage->timeout));
  g_autoptr(GBytes) png = nullptr;
  DriverOutcome outcome = stage->kind->screenshot(stage->driver, &call, true, &png);
  if (!worker_accept(worker, stage, outcome))
    return false;
  if (!png)
    return vm_fail(worker->vm, "cannot take a screenshot: %s", outcome.reason);
  g_autoptr(GError) error = nullptr;
  return file_write(arguments[0].text, g_bytes_get_data(png, nullptr), g_bytes_get_size(png),
                    &error) ||
         vm_fail(worker->vm, "cannot write %s: %s", arguments[0].text, error->message);
}

static bool call_secret(Worker *worker, const Value *arguments, Value *result) {
  const char *name = arguments[0].text, *secret = g_getenv(name);
  if (secret && g_utf8_validate(secret, -1, nullptr)) {
    mask_add(worker->setup->mask, secret);
    *result = value_string(secret);
    return true;
  }
  // The name may have been made from a placeholder.
  if (worker->reading == READ_AHEAD)
    return vm_fail(worker->vm, "no such secret");
  return worker_halt(worker, VERDICT_REFUSED, vm_place(worker->vm), "the secret %s is %s", name,
                     secret ? "not UTF-8 text" : "not set") ||
         worker_hint(worker, "`secret` reads the environment variable of that name");
}

// Lower-case letters and digits fit in names, addresses and passwords alike.
static bool call_unique(Worker *worker, const Value *arguments, Value *result) {
  char token[11] = {};
  uint64_t number = worker->setup->unique++;
  for (size_t i = sizeof token - 1; i-- > 0; number /= 36)
    token[i] = "0123456789abcdefghijklmnopqrstuvwxyz"[number % 36];
  GString *text = g_string_new(arguments[0].text);
  if (g_string_replace(text, "{}", token, 0) == 0)
    g_string_append(text, token);
  *result = value_string(arena_adopt(vm_arena(worker->vm), g_string_free(text, false), g_free));
  return true;
}

bool routine_call(Worker *worker, const Routine *routine, const Value *arguments, Value *result) {
  static const struct {
    const char *name;
    bool (*call)(Worker *, const Value *, Value *);
  } ROUTINES[] = {
      {"log", call_log},
      {"fail", call_fail},
      {"pass", call_pass},
      {"wait", call_wait},
      {"screenshot", call_screenshot},
      {"secret", call_secret},
      {"unique", call_unique},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(ROUTINES); i++)
    if (g_str_equal(ROUTINES[i].name, routine->name))
      return ROUTINES[i].call(worker, arguments, result);
  return vm_fail(worker->vm, "the runtime has no `%s`", routine->name);
}
