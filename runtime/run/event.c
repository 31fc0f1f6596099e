#include "runtime/run/event.h"

#include "runtime/explore/resolve.h"
#include "runtime/run/steps.h"
#include "runtime/run/view.h"
#include "runtime/run/wait.h"

static bool check_expectations(Worker *worker, const State *leaf) {
  for (uint32_t i = 0; leaf && i < leaf->expectation_count; i++)
    if (!vm_run(worker->vm, leaf->expectations[i].code, nullptr, nullptr) &&
        worker->reading != READ_AHEAD)
      return false;
  return true;
}

// A user's oracle in Lua is told about the event, so it is left out where there is none.
static bool check_oracles(Worker *worker, const Occasion *occasion) {
  const Program *program = worker->setup->script->program;
  bool ahead = worker->reading == READ_AHEAD;
  for (uint32_t i = 0; i < program->oracle_count; i++) {
    const Routine *oracle = program->oracles[i];
    bool lacks_event =
        !occasion->transition && program_has_source(program, oracle->node->span.source);
    if (oracle->origin == ORIGIN_LUA && (ahead || lacks_event))
      continue;
    if (!vm_check_oracle(worker->vm, oracle, occasion) && !ahead)
      return false;
  }
  return true;
}

static void rehearse_check(Worker *worker, const void *occasion) {
  clear_interruptions(worker);
  check_expectations(worker, worker->leaf);
  check_oracles(worker, occasion);
}

// The app settles even if nothing is read, so that an error is laid to the event that caused it.
static bool check_app(Worker *worker, const Occasion *occasion) {
  const void *site = worker->leaf ? (const void *)worker->leaf : worker;
  view_open(worker->view, site, rehearse_check, occasion);
  bool passed = view_settle(worker->view) && check_expectations(worker, worker->leaf) &&
                check_oracles(worker, occasion);
  view_close(worker->view);
  return passed;
}

bool check_without_event(Worker *worker) {
  return check_app(worker, &(Occasion){worker->attempt->model, worker->leaf});
}

// ---- The app decides

typedef struct {
  const Transition *transition;
  const State *leaf;
  Value *variables;    // as they would be there
  const char *problem; // why its expectations do not hold, or null
} Outcome;

typedef struct {
  Outcome *outcomes;
  uint32_t count;
} Choice;

static Value *copy_variables(Worker *worker) {
  size_t size = worker->attempt->model->variable_count * sizeof(Value);
  return arena_copy(vm_arena(worker->vm), worker->variables, size);
}

static bool foresee_outcomes(Worker *worker, const Transition *any, Choice *choice) {
  choice->count = any->rule->outcome_count;
  choice->outcomes = arena_new(vm_arena(worker->vm), Outcome, choice->count);
  bool sound = true;
  for (uint32_t i = 0; i < choice->count && sound; i++) {
    Outcome *outcome = &choice->outcomes[i];
    *outcome = (Outcome){any - any->outcome + i, .variables = copy_variables(worker)};
    vm_use_variables(worker->vm, outcome->variables);
    outcome->leaf = vm_arrive(worker->vm, worker->attempt->model, outcome->transition, HALF_MODEL);
    sound = outcome->leaf;
  }
  vm_use_variables(worker->vm, worker->variables);
  return sound;
}

// Tries the expectations of every outcome once, on one view of the app.
static void try_outcomes(Worker *worker, const void *subject) {
  const Choice *choice = subject;
  Reading before = worker->reading;
  worker->reading = MAX(before, READ_ONCE);
  for (Outcome *outcome = choice->outcomes; outcome < choice->outcomes + choice->count; outcome++) {
    vm_use_variables(worker->vm, outcome->variables);
    outcome->problem = nullptr;
    if (!check_expectations(worker, outcome->leaf)) {
      const char *message = vm_fault(worker->vm)->message;
      outcome->problem = arena_text(vm_arena(worker->vm), message, strcspn(message, "\n"));
    }
  }
  vm_use_variables(worker->vm, worker->variables);
  worker->reading = before;
}

static const Outcome *only_outcome(const Choice *choice, uint32_t *holding) {
  const Outcome *found = nullptr;
  *holding = 0;
  for (uint32_t i = 0; i < choice->count; i++)
    if (!choice->outcomes[i].problem) {
      found = &choice->outcomes[i];
      ++*holding;
    }
  return *holding == 1 ? found : nullptr;
}

static void report_undecided(Worker *worker, const Choice *choice, uint32_t holding,
                             const Wait *wait) {
  if (worker_halted(worker))
    return;
  const Rule *rule = choice->outcomes[0].transition->rule;
  g_autoptr(GString) details = g_string_new(nullptr);
  for (uint32_t i = 0; i < choice->count; i++)
    g_string_append_printf(details, "\n%s: %s", choice->outcomes[i].leaf->name,
                           choice->outcomes[i].problem ?: "its expectations hold");
  worker_halt(worker, VERDICT_FAILED, rule->node->name->span,
              "the app is in %s of the outcomes of `%s`%s%s", holding ? "more than one" : "none",
              rule->name, details->str, wait_remark(wait));
  if (holding)
    worker_hint(worker, "give each outcome an `expect` that fails in the others");
}

// The one outcome whose expectations hold, or null.
static const Outcome *await_outcome(Worker *worker, const Choice *choice) {
  Stage *stage = worker->setup->app ? worker_stage(worker) : nullptr;
  Wait wait = wait_begin(worker, stage, -1);
  worker->longest_timeout = wait.timeout;
  uint32_t holding = 0;
  do {
    if (worker_halted(worker) || !clear_interruptions(worker))
      return nullptr;
    try_outcomes(worker, choice);
    const Outcome *outcome = only_outcome(choice, &holding);
    if (outcome && wait_succeed(&wait))
      return outcome;
    if (!wait.first_miss && worker->longest_timeout > wait.timeout)
      wait = wait_begin(worker, stage, worker->longest_timeout);
  } while (wait_again(&wait));
  report_undecided(worker, choice, holding, &wait);
  return nullptr;
}

// Puts the outcome that the app chose in the event.
static bool decide(Worker *worker, Step *event) {
  Choice choice;
  if (!foresee_outcomes(worker, event->transition, &choice))
    return false;
  view_open(worker->view, choice.outcomes[0].transition, try_outcomes, &choice);
  const Outcome *outcome = await_outcome(worker, &choice);
  view_close(worker->view);
  if (outcome)
    *event = (Step){outcome->transition, event->arguments, outcome->leaf};
  return outcome;
}

// ---- Events

// `written` is the step of a test that insists on the event's outcome, or null.
static bool take(Worker *worker, Step *event, const Node *written) {
  const Rule *rule = event->transition->rule;
  const Step planned = *event;
  const Value *before = copy_variables(worker);
  worker->last_place = rule->node->name->span;
  if (!vm_run(worker->vm, rule->body.whole, event->arguments, nullptr) ||
      (rule->outcome_count > 1 && !decide(worker, event)))
    return false;
  if (written && event->transition != planned.transition)
    return worker_halt(worker, VERDICT_FAILED, written->span,
                       "expected `%s` to lead to %s, but the app chose %s", rule->name,
                       planned.to->name, event->to->name);
  worker->leaf = vm_arrive(worker->vm, worker->attempt->model, event->transition, HALF_BOTH);
  if (!worker->leaf)
    return false;
  Occasion occasion = {worker->attempt->model, worker->leaf, event->transition, event->arguments,
                       before};
  if (check_app(worker, &occasion))
    return true;
  worker_conclude(worker, VERDICT_FAILED);
  worker->attempt->failure.in_check = true;
  return false;
}

static bool take_as_step(Worker *worker, Step event, const Node *written) {
  if (cancel_requested(worker->setup->cancel))
    return worker_interrupt(worker);
  Attempt *attempt = worker->attempt;
  Value arguments = value_list(event.arguments, event.transition->rule->parameter_count);
  event.arguments = value_copy(attempt->arena, arguments).items;
  step_begin(worker, (TakenStep){event});
  Step *taken = &attempt->steps[attempt->step_count - 1].event;
  // Lua may have caught the fault of something that ends the test.
  bool passed = take(worker, taken, written) && !worker_halted(worker);
  return step_end(worker, passed || worker_conclude(worker, VERDICT_FAILED));
}

bool event_take(Worker *worker, const Step *event) {
  return take_as_step(worker, *event, nullptr);
}

bool event_call(Worker *worker, const EventCall *call, const Value *arguments) {
  Situation situation = {worker->attempt->model, worker->leaf, worker->variables};
  Diagnostics diagnostics = {vm_arena(worker->vm)};
  Step event;
  if (!event_resolve(worker->vm, &situation, call, arguments, &event, &diagnostics))
    return vm_fail(worker->vm, "%s", diagnostics.items[0]->message);
  return take_as_step(worker, event, call->node);
}
