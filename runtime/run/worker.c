#include "runtime/run/worker.h"

#include "runtime/run/event.h"
#include "runtime/run/routines.h"
#include "runtime/run/view.h"
#include "runtime/run/wait.h"

static bool host_call(void *self, const Routine *routine, const Value *arguments, Value *result) {
  Worker *worker = self;
  if (cancel_requested(worker->setup->cancel) || worker_halted(worker))
    return worker_interrupt(worker);
  *result = (Value){};
  if (routine->kind == NODE_KEYWORD && worker->reading == READ_AHEAD)
    return true;
  if (routine->origin == ORIGIN_RUNTIME)
    return routine_call(worker, routine, arguments, result);
  if (routine->kind != NODE_KEYWORD)
    return wait_to_read(worker, routine, arguments, result);
  if (!wait_to_act(worker, routine, arguments))
    return false;
  const Stage *stage = routine->result->kind == TYPE_NOTHING ? nullptr : worker_stage(worker);
  if (stage)
    *result = stage->kind->result(stage->driver, vm_arena(worker->vm));
  return true;
}

static bool host_expect(void *self, const Expectation *expectation) {
  return wait_to_hold(self, expectation);
}

static bool host_event(void *self, const EventCall *call, const Value *arguments) {
  return event_call(self, call, arguments);
}

Worker *worker_create(Setup *setup) {
  Worker *worker = g_new(Worker, 1);
  *worker = (Worker){setup,
                     arena_create(),
                     arena_create(),
                     {worker, host_call, host_expect, host_event, setup->cancel}};
  worker->vm = vm_create(setup->script, &worker->host);
  worker->stages = arena_new(worker->arena, Stage *, setup->script->program->app_count);
  worker->view = view_create(worker);
  worker->first_app = setup->app;
  return worker;
}

void worker_free(Worker *worker) {
  arena_free(worker->scratch);
  arena_free(worker->arena);
  vm_free(worker->vm);
  g_free(worker);
}

static Stage *stage_of(Worker *worker, const App *app) {
  Stage **stage = &worker->stages[app->index];
  return *stage = *stage ?: stage_create(worker, app);
}

bool worker_prepare(Worker *worker, Attempt *attempt) {
  worker->attempt = attempt;
  const Setup *setup = worker->setup;
  // The apps that mbt starts come first, as the others may use their port.
  const Program *program = setup->script->program;
  for (int round = 0; round < 2; round++)
    for (const App *app = program->apps; app < program->apps + program->app_count; app++)
      if ((app == setup->app || app->named_by_with) && (round > 0 || stage_is_started_here(app)) &&
          !stage_of(worker, app))
        return false;
  return true;
}

Stage *worker_stage(Worker *worker) {
  const App *app = worker_app(worker);
  if (!app) {
    worker_halt(worker, VERDICT_REFUSED, vm_place(worker->vm), "the script has no `app` for this");
    return nullptr;
  }
  Stage *stage = stage_of(worker, app);
  return stage && (stage->opened || stage_open(worker, stage)) ? stage : nullptr;
}

DriverCall worker_call(Worker *worker, Deadline deadline) {
  arena_clear(worker->scratch);
  return (DriverCall){worker->scratch, deadline, worker->setup->cancel, vm_arena(worker->vm)};
}

static bool accept_errors(Worker *worker, Stage *stage) {
  size_t count;
  const DriverError *errors = stage->kind->errors(stage->driver, vm_arena(worker->vm), &count);
  for (const DriverError *error = errors; count > 0; error++, count--) {
    if (stage_ignores(stage, error->message))
      continue;
    worker_halt(worker, VERDICT_FAILED, worker->last_place, "%s%s%s", error->message,
                error->detail ? "\n" : "", error->detail ?: "");
    worker->attempt->failure.by_app = true;
    return worker_hint(worker, "if this is harmless, add a part of it to the app's `ignore`");
  }
  return true;
}

bool worker_accept(Worker *worker, Stage *stage, DriverOutcome outcome) {
  if (outcome.status == DRIVER_CANCELLED)
    return worker_interrupt(worker);
  if (outcome.status == DRIVER_LOST)
    return worker_halt(worker, VERDICT_LOST, (Span){}, "%s", outcome.reason);
  if (outcome.status != DRIVER_FAILED)
    return accept_errors(worker, stage);
  vm_fail(worker->vm, "%s", outcome.reason);
  return worker_conclude(worker, VERDICT_FAILED);
}

bool worker_halt(Worker *worker, Verdict verdict, Span place, const char *format, ...) {
  Attempt *attempt = worker->attempt;
  if (!worker_halted(worker)) {
    va_list values;
    va_start(values);
    attempt->verdict = verdict;
    attempt->failure = (Failure){arena_vprintf(attempt->arena, format, values),
                                 .places = arena_copy(attempt->arena, &place, sizeof place),
                                 .place_count = place.source ? 1 : 0};
    va_end(values);
  }
  return vm_fail(worker->vm, "%s", attempt->failure.message);
}

bool worker_hint(Worker *worker, const char *hint) {
  worker->attempt->failure.hint = hint;
  return false;
}

bool worker_interrupt(Worker *worker) {
  return worker_halt(worker, VERDICT_INTERRUPTED, (Span){}, "interrupted");
}

bool worker_conclude(Worker *worker, Verdict verdict) {
  if (worker_halted(worker))
    return false;
  Attempt *attempt = worker->attempt;
  const Fault *fault = vm_fault(worker->vm);
  const Span *places = fault->span_count > 0 ? fault->spans : &worker->last_place;
  size_t count = fault->span_count ?: worker->last_place.source != nullptr;
  attempt->verdict = verdict;
  attempt->failure = (Failure){arena_printf(attempt->arena, "%s", fault->message),
                               .places = arena_copy(attempt->arena, places, count * sizeof *places),
                               .place_count = count};
  return false;
}
