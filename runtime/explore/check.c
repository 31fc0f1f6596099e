// A `test … of` is replayed by the vm, not on the graph: it may go past a bound or the limit.
#include "runtime/explore/check.h"

#include "runtime/explore/resolve.h"
#include "runtime/explore/steps.h"
#include "runtime/explore/submodel.h"
#include "runtime/explore/weights.h"

typedef struct {
  Arena *arena;
  Diagnostics *diagnostics;
  Vm *vm;
  Situation situation;
  const Graph *part;      // of the sub-model that the test is of, or null
  uint32_t configuration; // there
  Step *steps;
  size_t step_count;
  bool explained; // the error that stopped the test has been reported
} Replayer;

static bool keeps_invariants(Replayer *replayer, const EventCall *call) {
  const Situation *situation = &replayer->situation;
  for (uint32_t i = 0; i < situation->model->invariant_count; i++) {
    const Condition *invariant = &situation->model->invariants[i];
    Value holds;
    if (!vm_run(replayer->vm, invariant->code, nullptr, &holds))
      return false;
    if (holds.integer)
      continue;
    diagnostic_note(diagnose_invariant(replayer->diagnostics, invariant), call->node->span,
                    "after this event, the test is in %s",
                    configuration_spelling(replayer->diagnostics->arena, situation->model,
                                           situation->leaf, situation->variables));
    replayer->explained = true;
    return false;
  }
  return true;
}

static bool stays_in_part(Replayer *replayer, const EventCall *call, const Step *step) {
  const Graph *part = replayer->part;
  if (!part)
    return true;
  uint32_t edge = graph_follow(part, replayer->configuration, step->transition, step->arguments);
  if (edge != GRAPH_NONE) {
    replayer->configuration = part->edges[edge].target;
    return true;
  }
  Diagnostic *error = diagnose_error(replayer->diagnostics, call->node->span,
                                     "this step leaves the sub-model `%s`", part->submodel->name);
  diagnostic_hint(error, "give the sub-model a larger `detour`, or make this a test of `%s`",
                  part->model->name);
  return false;
}

static bool replay_event(void *self, const EventCall *call, const Value *arguments) {
  Replayer *replayer = self;
  Vm *vm = replayer->vm;
  Situation *situation = &replayer->situation;
  // The arguments are in the vm's registers, and the step outlives them.
  Value kept = value_copy(replayer->arena, value_list(arguments, call->argument_count));
  Step step;
  if (!event_resolve(vm, situation, call, kept.items, &step, replayer->diagnostics) ||
      !stays_in_part(replayer, call, &step)) {
    replayer->explained = true;
    return vm_fail(vm, "the event is not possible");
  }
  arena_push(replayer->arena, replayer->steps, replayer->step_count, step);
  if (!vm_run(vm, step.transition->rule->body.model, step.arguments, nullptr))
    return false;
  situation->leaf = vm_arrive(vm, situation->model, step.transition, HALF_MODEL);
  return situation->leaf && (keeps_invariants(replayer, call) ||
                             (replayer->explained && vm_fail(vm, "an invariant does not hold")));
}

// `row` is null for a test without `for`.
static void replay_row(Replayer *replayer, const TestCase *test, const Value *row,
                       Checked *checked) {
  Diagnostics *diagnostics = replayer->diagnostics;
  size_t diagnostic_count = diagnostics->count;
  replayer->situation.leaf = test->model->start;
  replayer->configuration = 0;
  replayer->steps = nullptr;
  replayer->step_count = 0;
  replayer->explained = false;
  Value name;
  if (vm_run(replayer->vm, test->name, row, &name) &&
      vm_start(replayer->vm, test->model, HALF_MODEL) &&
      vm_run(replayer->vm, test->body.model, row, nullptr)) {
    arena_push(replayer->arena, checked->replays, checked->replay_count,
               (Replay){test, arena_text(replayer->arena, name.text, name.count), replayer->steps,
                        replayer->step_count});
    return;
  }
  if (!replayer->explained)
    vm_diagnose(replayer->vm, diagnostics);
  if (row && diagnostics->count > diagnostic_count)
    diagnostic_note(diagnostics->items[diagnostics->count - 1], (Span){}, "the row is %s",
                    value_summary(diagnostics->arena, *row));
}

static void replay_test(Replayer *replayer, const TestCase *test, Checked *checked) {
  g_autoptr(Arena) scratch = arena_create();
  Value *variables = arena_new(scratch, Value, test->model->variable_count);
  replayer->situation = (Situation){test->model, .variables = variables};
  vm_use_variables(replayer->vm, variables);
  Value rows = value_list(nullptr, 0);
  if (!test->rows)
    replay_row(replayer, test, nullptr, checked);
  else if (vm_run(replayer->vm, test->rows, nullptr, &rows))
    rows = value_copy(scratch, rows);
  else {
    vm_diagnose(replayer->vm, replayer->diagnostics);
    return;
  }
  for (uint32_t i = 0; i < rows.count; i++) {
    arena_clear(vm_arena(replayer->vm));
    replay_row(replayer, test, &rows.items[i], checked);
  }
  arena_clear(vm_arena(replayer->vm));
}

static bool is_cancelled(const ExploreOptions *options) {
  return options && options->cancel && *options->cancel;
}

Checked script_check(Arena *arena, const Script *script, const ExploreOptions *options,
                     Diagnostics *diagnostics) {
  const Program *program = script->program;
  Checked checked = {arena_new(arena, Graph *, program->model_count)};
  for (uint32_t i = 0; i < program->model_count && !is_cancelled(options); i++)
    checked.graphs[i] = graph_explore(arena, script, program->models[i], options, diagnostics);
  checked.subgraphs = arena_new(arena, Graph *, program->submodel_count);
  for (uint32_t i = 0; i < program->submodel_count && !is_cancelled(options); i++) {
    const Submodel *submodel = program->submodels[i];
    Graph *whole = submodel->parent ? checked.subgraphs[submodel->parent->index]
                                    : checked.graphs[submodel->model->index];
    checked.subgraphs[i] = whole ? submodel_explore(arena, whole, submodel, diagnostics) : nullptr;
  }
  for (uint32_t i = 0; i < program->weights_count; i++)
    weights_evaluate(arena, script, program->weights[i]->model, program->weights[i], diagnostics);

  Replayer replayer = {arena, diagnostics};
  Host host = {&replayer, .event = replay_event};
  g_autoptr(Vm) vm = replayer.vm = vm_create(script, &host);
  for (uint32_t i = 0; i < program->test_count && !is_cancelled(options); i++) {
    const TestCase *test = &program->tests[i];
    replayer.part = test->submodel ? checked.subgraphs[test->submodel->index] : nullptr;
    if (test->model && checked.graphs[test->model->index])
      replay_test(&replayer, test, &checked);
  }
  return checked;
}
