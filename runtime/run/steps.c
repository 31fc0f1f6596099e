#include "runtime/run/steps.h"

void step_begin(Worker *worker, TakenStep step) {
  Attempt *attempt = worker->attempt;
  arena_push(attempt->arena, attempt->steps, attempt->step_count, step);
  worker->step_started = g_get_monotonic_time();
}

bool step_end(Worker *worker, bool passed) {
  Attempt *attempt = worker->attempt;
  TakenStep *step = &attempt->steps[attempt->step_count - 1];
  step->microseconds = g_get_monotonic_time() - worker->step_started;
  worker->step_failed = !passed;
  gather_evidence(worker, &step->evidence);
  worker->setup->steps++;
  return passed;
}

static void gather_from(Worker *worker, Stage *stage, Evidence *evidence, bool wanted) {
  Arena *arena = worker->attempt->arena;
  DriverCall call = worker_call(worker, deadline_after(stage->timeout));
  // A keyword test's step has not been followed by a check, which would let the app settle.
  if (wanted && stage->unsettled)
    stage->kind->settle(stage->driver, &call, nullptr, 0);
  GBytes *image;
  if (wanted && !evidence->screenshot && stage->kind->screenshot &&
      stage->kind->screenshot(stage->driver, &call, false, &image).status == DRIVER_DONE)
    evidence->screenshot = arena_adopt(arena, image, (GDestroyNotify)g_bytes_unref);
  size_t count = 0;
  const DriverTrace *traces =
      stage->kind->traces ? stage->kind->traces(stage->driver, arena, &count) : nullptr;
  for (size_t i = 0; i < count; i++)
    arena_push(arena, evidence->traces, evidence->trace_count, traces[i]);
}

void gather_evidence(Worker *worker, Evidence *evidence) {
  const Attempt *attempt = worker->attempt;
  if (!attempt->wants_evidence || attempt->verdict > VERDICT_FAILED)
    return;
  bool pictured = attempt->step_count >= attempt->pictures_from;
  if (attempt->model) {
    Value variables = value_list(worker->variables, attempt->model->variable_count);
    evidence->variables = value_copy(attempt->arena, variables).items;
  }
  // The picture is of the app that steps are going to, if that has a screen.
  const App *current = worker_app(worker);
  uint32_t count = worker->setup->script->program->app_count;
  for (uint32_t i = 0; i < count; i++) {
    Stage *stage = worker->stages[(current->index + i) % count];
    if (stage && stage->opened)
      gather_from(worker, stage, evidence, pictured);
  }
}
