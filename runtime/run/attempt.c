#include "runtime/run/attempt.h"

#include "runtime/run/event.h"
#include "runtime/run/steps.h"
#include "runtime/run/view.h"

// The browser may notice that an app has died this many milliseconds before mbt does.
constexpr int DEATH_NOTICE = 50;

// In bytes.
constexpr size_t GARBAGE_LIMIT = 256 << 10;

#define for_stages(stage, worker)                                                                  \
  for (Stage **slot = (worker)->stages;                                                            \
       slot < (worker)->stages + (worker)->setup->script->program->app_count; slot++)              \
    for (Stage *stage = *slot; stage; stage = nullptr)

// Whether all is still well after something that returned `succeeded`.
static bool goes_on(Worker *worker, bool succeeded) {
  return succeeded ? !worker_halted(worker) : worker_conclude(worker, VERDICT_FAILED);
}

static bool run_hooks(Worker *worker, NodeKind kind, bool per_suite) {
  const Program *program = worker->setup->script->program;
  for (const Hook *hook = program->hooks; hook < program->hooks + program->hook_count; hook++)
    if (hook->kind == kind && hook->per_suite == per_suite &&
        !goes_on(worker, vm_run(worker->vm, hook->code, nullptr, nullptr)))
      return false;
  return true;
}

static void forget_pages(Worker *worker) {
  for_stages(stage, worker) stage->opened = false;
}

// When an app's process has ended, that is the cause of whatever else went wrong.
static bool blame_dead_apps(Worker *worker) {
  Attempt *attempt = worker->attempt;
  if (attempt->verdict > VERDICT_LOST)
    return false;
  for_stages(stage, worker) {
    if (stage->process && worker_halted(worker))
      process_wait(stage->process, deadline_after(DEATH_NOTICE), worker->setup->cancel);
    const char *death = stage_death(stage, attempt->arena);
    if (!death)
      continue;
    attempt->verdict = VERDICT_PASSED;
    Span place = worker->last_place.source ? worker->last_place : stage->app->node->name->span;
    worker_halt(worker, VERDICT_FAILED, place, "%s", death);
    attempt->failure.by_app = true;
    g_clear_pointer(&stage->process, process_stop);
    return true;
  }
  return false;
}

static bool start_apps(Worker *worker, Attempt *attempt) {
  arena_clear(vm_arena(worker->vm));
  worker->leaf = nullptr;
  worker->last_place = (Span){};
  worker->step_failed = false;
  worker->started = g_get_monotonic_time();
  if (!worker_prepare(worker, attempt))
    return false;
  forget_pages(worker);
  // An app that has died since the last test is not started again in silence.
  if (blame_dead_apps(worker))
    return false;
  for_stages(stage, worker) if (!stage_start(worker, stage)) return false;
  return true;
}

// A `reset` keyword may use the browser, so the first page is opened afresh after it.
static bool reset_apps(Worker *worker) {
  const App *first = worker->setup->app;
  for_stages(stage, worker) {
    worker->first_app = stage->app;
    bool reset = !stage->reset ||
                 (vm_call(worker->vm, stage->reset, nullptr, nullptr) && view_settle(worker->view));
    worker->first_app = first;
    if (!goes_on(worker, reset))
      return false;
  }
  forget_pages(worker);
  return !first || worker_stage(worker);
}

static void suspect_leftovers(Worker *worker) {
  const Attempt *attempt = worker->attempt;
  bool cleared = true;
  for_stages(stage, worker) cleared &= stage->folder || stage->reset;
  if (!cleared && attempt->verdict == VERDICT_FAILED && !attempt->failure.hint)
    worker_hint(worker, "an earlier test began well, and may have left data on the server: name a "
                        "keyword that clears it in the app's `reset`");
}

static bool start_model(Worker *worker, const Model *model) {
  worker->variables = arena_new(vm_arena(worker->vm), Value, model->variable_count);
  vm_use_variables(worker->vm, worker->variables);
  worker->leaf = model->start;
  bool started =
      goes_on(worker, vm_start(worker->vm, model, HALF_BOTH) && check_without_event(worker));
  gather_evidence(worker, &worker->attempt->start);
  if (started)
    worker->has_started = model;
  else if (worker->has_started == model)
    suspect_leftovers(worker);
  return started;
}

bool attempt_begin(Worker *worker, Attempt *attempt) {
  return goes_on(worker, start_apps(worker, attempt) && reset_apps(worker) &&
                             run_hooks(worker, NODE_BEFORE, false) &&
                             (!attempt->model || start_model(worker, attempt->model)));
}

// Between two events, the variables are all that is needed of what the vm has made.
static void collect_garbage(Worker *worker) {
  Arena *arena = vm_arena(worker->vm);
  if (arena_size(arena) < GARBAGE_LIMIT)
    return;
  g_autoptr(Arena) shelter = arena_create();
  Value variables = value_list(worker->variables, worker->attempt->model->variable_count);
  variables = value_copy(shelter, variables);
  arena_clear(arena);
  worker->variables = (Value *)value_copy(arena, variables).items;
  vm_use_variables(worker->vm, worker->variables);
}

bool attempt_event(Worker *worker, const Step *event) {
  collect_garbage(worker);
  return goes_on(worker, event_take(worker, event));
}

bool attempt_follow(Worker *worker, const Graph *graph, uint32_t *configuration) {
  const Step *event = &worker->attempt->steps[worker->attempt->step_count - 1].event;
  const Rule *rule = event->transition->rule;
  uint32_t edge = graph_follow(graph, *configuration, event->transition, event->arguments);
  if (edge == GRAPH_NONE)
    return worker_halt(worker, VERDICT_INCONCLUSIVE, rule->node->name->span,
                       "on `%s` the app chose %s, which is %s", rule->name, event->to->name,
                       graph->kept_transitions ? "outside the sub-model" : "past a `bound`");
  *configuration = graph->edges[edge].target;
  return true;
}

// Cleaning up is most needed after a failure, which then stays the one that is reported.
static void run_after_hooks(Worker *worker) {
  Attempt *attempt = worker->attempt;
  Verdict verdict = attempt->verdict;
  Failure failure = attempt->failure;
  attempt->verdict = VERDICT_PASSED;
  if (run_hooks(worker, NODE_AFTER, false) && verdict == VERDICT_PASSED)
    view_settle(worker->view);
  if (verdict == VERDICT_PASSED) {
    blame_dead_apps(worker);
  } else {
    attempt->verdict = verdict;
    attempt->failure = failure;
  }
}

void attempt_end(Worker *worker) {
  Attempt *attempt = worker->attempt;
  blame_dead_apps(worker);
  attempt->failure.in_step = worker_halted(worker) && worker->step_failed;
  if (attempt->verdict < VERDICT_LOST)
    run_after_hooks(worker);
  attempt->microseconds = g_get_monotonic_time() - worker->started;
}

void attempt_case(Worker *worker, Attempt *attempt, const Case *test) {
  if (attempt_begin(worker, attempt)) {
    worker->listing = !attempt->model;
    bool passed = goes_on(worker, vm_run(worker->vm, test->test->body.whole, &test->row, nullptr));
    worker->listing = false;
    if (passed) {
      worker->step_failed = false;
      goes_on(worker, attempt->model ? view_settle(worker->view) : check_without_event(worker));
    }
  }
  attempt_end(worker);
}

void attempt_suite_hooks(Worker *worker, Attempt *attempt, NodeKind kind) {
  goes_on(worker, start_apps(worker, attempt) && run_hooks(worker, kind, true) &&
                      view_settle(worker->view));
  attempt->microseconds = g_get_monotonic_time() - worker->started;
}

Step *attempt_events(Arena *arena, const Attempt *attempt, bool only_passed, size_t *count) {
  *count = attempt->model ? attempt->step_count - (only_passed && attempt->failure.in_step) : 0;
  Step *events = arena_new(arena, Step, *count);
  for (size_t i = 0; i < *count; i++)
    events[i] = attempt->steps[i].event;
  return events;
}
