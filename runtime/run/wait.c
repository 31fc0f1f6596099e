#include "runtime/run/wait.h"

#include "lang/print.h"
#include "runtime/run/explain.h"
#include "runtime/run/steps.h"
#include "runtime/run/view.h"

// An app that never stops changing would keep a core busy with tries. So they are spaced by this
// share of the time waited so far, up to a limit in milliseconds.
constexpr int64_t SPACING_DIVISOR = 20;
constexpr int64_t SPACING_LIMIT = 50;

constexpr int64_t TIMEOUT_WITHOUT_APP = 5000;

Wait wait_begin(Worker *worker, Stage *stage, int64_t timeout) {
  if (timeout < 0)
    timeout = stage ? stage->timeout : TIMEOUT_WITHOUT_APP;
  return (Wait){worker, stage, timeout, deadline_after(timeout)};
}

// False if the test is over, or the driver knows that nothing can change.
static bool await_change(Worker *worker, Stage *stage, Deadline earliest, Deadline deadline) {
  view_expire(worker->view);
  if (stage) {
    DriverCall call = worker_call(worker, deadline);
    DriverOutcome outcome = stage->kind->await_change(stage->driver, &call);
    if (!worker_accept(worker, stage, outcome) || outcome.status == DRIVER_NOT_YET)
      return false;
  } else {
    earliest = deadline_after(SPACING_LIMIT);
  }
  return cancel_poll(worker->setup->cancel, nullptr, 0, MIN(earliest, deadline)) !=
             WAIT_CANCELLED ||
         worker_interrupt(worker);
}

bool wait_again(Wait *wait) {
  Worker *worker = wait->worker;
  int64_t now = g_get_monotonic_time();
  if (!wait->first_miss) {
    wait->first_miss = now;
    if (worker->attempt->patience)
      wait->deadline = MIN(wait->deadline, deadline_after(worker->attempt->patience));
  }
  if (worker_halted(worker) || now >= wait->deadline)
    return false;
  // The end of the app's process explains more than a timeout would, and sooner.
  if (wait->stage && stage_death(wait->stage, vm_arena(worker->vm)))
    return false;
  int64_t spacing = MIN((now - wait->first_miss) / SPACING_DIVISOR, SPACING_LIMIT * 1000);
  return await_change(worker, wait->stage, now + spacing, wait->deadline);
}

bool wait_succeed(const Wait *wait) {
  int64_t waited = wait->first_miss ? (g_get_monotonic_time() - wait->first_miss) / 1000 : 0;
  wait->worker->longest_wait = MAX(wait->worker->longest_wait, waited);
  return true;
}

const char *wait_remark(const Wait *wait) {
  Arena *arena = vm_arena(wait->worker->vm);
  if (wait->timeout == 0 || !deadline_passed(wait->deadline))
    return "";
  return arena_printf(arena, "\nwaited %s", value_spelling(arena, value_duration(wait->timeout)));
}

// ---- Interruptions

// A `whenever` is about the first app, and others of its kind, such as a second user's browser.
static bool may_be_interrupted(const Worker *worker) {
  const App *first = worker->setup->app, *app = worker_app(worker);
  return !worker->clearing && first && g_str_equal(app->driver, first->driver);
}

// A condition that has no value yet does not hold.
static bool interrupts(Worker *worker, const Hook *hook) {
  Reading before = worker->reading;
  worker->reading = MAX(before, READ_ONCE);
  Value holds;
  bool evaluated = vm_run(worker->vm, hook->condition, nullptr, &holds);
  worker->reading = before;
  return evaluated && holds.integer;
}

static void run_interruptions(Worker *worker, const void *) {
  const Program *program = worker->setup->script->program;
  for (uint32_t i = 0; i < program->hook_count && !worker_halted(worker); i++) {
    const Hook *hook = &program->hooks[i];
    if (hook->kind == NODE_WHENEVER && interrupts(worker, hook) && worker->reading != READ_AHEAD &&
        !vm_run(worker->vm, hook->code, nullptr, nullptr))
      worker_conclude(worker, VERDICT_FAILED);
  }
}

bool clear_interruptions(Worker *worker) {
  const Program *program = worker->setup->script->program;
  if (program->hook_count == 0 || !may_be_interrupted(worker))
    return true;
  worker->clearing = true;
  view_open(worker->view, program->hooks, run_interruptions, nullptr);
  run_interruptions(worker, nullptr);
  view_close(worker->view);
  worker->clearing = false;
  return !worker_halted(worker);
}

// ---- Steps and reads

static bool act(Worker *worker, Stage *stage, const Routine *step, const Value *arguments) {
  Wait wait = wait_begin(worker, stage, vm_timeout(worker->vm));
  DriverOutcome outcome;
  do {
    if (!clear_interruptions(worker))
      return false;
    DriverCall call = worker_call(worker, wait.deadline);
    view_expire(worker->view);
    outcome = stage->kind->act(stage->driver, &call, step, arguments);
    if (outcome.status != DRIVER_NOT_YET)
      worker->last_place = vm_place(worker->vm);
    stage->unsettled = true;
    // A keyword that verifies one of an event's outcomes is meant to fail in the others.
    if (outcome.status == DRIVER_FAILED && worker->reading == READ_ONCE)
      return vm_fail(worker->vm, "%s", outcome.reason);
    if (!worker_accept(worker, stage, outcome))
      return false;
    if (outcome.status == DRIVER_DONE)
      return wait_succeed(&wait);
    outcome.reason = arena_printf(vm_arena(worker->vm), "%s", outcome.reason);
  } while (wait_again(&wait));
  return vm_fail(worker->vm, "cannot %s: %s%s", step->name, outcome.reason, wait_remark(&wait));
}

bool wait_to_act(Worker *worker, const Routine *step, const Value *arguments) {
  Stage *stage = worker_stage(worker);
  if (!stage)
    return false;
  if (!worker->listing || worker->clearing)
    return act(worker, stage, step, arguments);
  const char *text = explain_step(worker->attempt->arena, worker->vm, step, arguments);
  step_begin(worker, (TakenStep){.text = text, .place = vm_place(worker->vm)});
  return step_end(worker, act(worker, stage, step, arguments));
}

static bool read_in_view(Worker *worker, Stage *stage, const Routine *query, const Value *arguments,
                         Value *result) {
  bool patient = worker->reading == READ_PATIENTLY;
  Wait wait = wait_begin(worker, stage, vm_timeout(worker->vm));
  const char *reason;
  do {
    const DriverRead *read = view_read(worker->view, stage, query, arguments,
                                       patient ? wait.deadline : worker->deadline);
    if (!read)
      return false;
    *result = read->value;
    if (read->outcome.status == DRIVER_DONE)
      return wait_succeed(&wait);
    if (read->outcome.status != DRIVER_NOT_YET)
      return worker_accept(worker, stage, read->outcome);
    reason = read->outcome.reason;
  } while (patient && wait_again(&wait) && clear_interruptions(worker));
  return vm_fail(worker->vm, "%s%s", reason, patient ? wait_remark(&wait) : "");
}

bool wait_to_read(Worker *worker, const Routine *query, const Value *arguments, Value *result) {
  Stage *stage = worker_stage(worker);
  if (!stage)
    return false;
  view_open(worker->view, nullptr, nullptr, nullptr);
  bool done = read_in_view(worker, stage, query, arguments, result);
  view_close(worker->view);
  return done;
}

// ---- Expectations

// One try. If the condition is false, the fault says why.
static bool holds_now(Worker *worker, const Expectation *expectation, Deadline deadline) {
  Reading reading = worker->reading;
  Deadline before = worker->deadline;
  worker->reading = MAX(reading, READ_ONCE);
  worker->deadline = deadline;
  bool holds = false, evaluated = vm_evaluate(worker->vm, expectation, &holds);
  worker->reading = reading;
  worker->deadline = before;
  if (evaluated && !holds && reading != READ_AHEAD)
    return vm_fail(worker->vm, "%s", explain_expectation(worker->vm, expectation));
  return evaluated;
}

static void rehearse(Worker *worker, const void *expectation) {
  clear_interruptions(worker);
  holds_now(worker, expectation, 0);
}

static bool add_to_fault(Worker *worker, const char *remark) {
  return *remark && vm_fail(worker->vm, "%s%s", vm_fault(worker->vm)->message, remark);
}

static bool comes_to_hold(Worker *worker, Stage *stage, const Expectation *expectation) {
  int64_t timeout = expectation->timeout >= 0 ? expectation->timeout : vm_timeout(worker->vm);
  Wait wait = wait_begin(worker, stage, timeout);
  do {
    if (!clear_interruptions(worker))
      return false;
    // A long `timeout:` is for the condition; an app that never goes quiet must not use it up.
    Deadline settled = stage ? deadline_after(stage->timeout) : 0;
    if (holds_now(worker, expectation, MIN(settled, wait.deadline)))
      return wait_succeed(&wait);
  } while (wait_again(&wait));
  add_to_fault(worker, view_instead(worker->view));
  return add_to_fault(worker, wait_remark(&wait));
}

static bool goes_on_holding(Worker *worker, Stage *stage, const Expectation *expectation) {
  Deadline end = deadline_after(expectation->stays);
  while (!deadline_passed(end) && await_change(worker, stage, deadline_after(1), end))
    // A lapse must be seen while the app is still busy, so these reads do not let it settle.
    if (!holds_now(worker, expectation, deadline_after(0))) {
      Arena *arena = vm_arena(worker->vm);
      return add_to_fault(worker,
                          arena_printf(arena, "\nit held at first, but did not stay so for %s",
                                       value_spelling(arena, value_duration(expectation->stays))));
    }
  return !worker_halted(worker);
}

static bool hold(Worker *worker, const Expectation *expectation) {
  if (!expectation->reads_app)
    return holds_now(worker, expectation, 0);
  Stage *stage = worker->setup->app ? worker_stage(worker) : nullptr;
  if (worker_halted(worker))
    return false;
  view_open(worker->view, expectation->node, rehearse, expectation);
  bool held = comes_to_hold(worker, stage, expectation) &&
              (expectation->stays <= 0 || goes_on_holding(worker, stage, expectation));
  view_close(worker->view);
  return held;
}

bool wait_to_hold(Worker *worker, const Expectation *expectation) {
  if (worker->reading != READ_PATIENTLY) {
    worker->longest_timeout = MAX(worker->longest_timeout, expectation->timeout);
    return holds_now(worker, expectation, worker->deadline) || worker->reading == READ_AHEAD;
  }
  if (!worker->listing || worker->clearing)
    return hold(worker, expectation);
  step_begin(worker, (TakenStep){.text = print_to_text(worker->attempt->arena, expectation->node),
                                 .place = vm_place(worker->vm)});
  return step_end(worker, hold(worker, expectation));
}
