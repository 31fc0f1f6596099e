#include "runtime/explore/calls.h"

Calls calls_create(Arena *arena, const Model *model) {
  uint32_t most = 0;
  for (uint32_t i = 0; i < model->rule_count; i++)
    most = MAX(most, model->rules[i].parameter_count);
  return (Calls){.arguments = arena_new(arena, Value, most),
                 .rests = arena_new(arena, Value, most)};
}

static void take_argument(Calls *calls) {
  Value *rest = &calls->rests[calls->open_count - 1];
  calls->arguments[calls->open_count - 1] = *rest->items++;
  rest->count--;
}

// An odometer: the last parameter turns fastest, and the domains after one that turned are
// evaluated again, since they may depend on it.
CallResult calls_next(Calls *calls, Vm *vm) {
  const Rule *rule = calls->rule;
  if (calls->started) {
    while (calls->open_count && !calls->rests[calls->open_count - 1].count)
      calls->open_count--;
    if (!calls->open_count)
      return CALL_NO_MORE;
    take_argument(calls);
  }
  calls->started = true;
  while (calls->open_count < rule->parameter_count) {
    Value *domain = &calls->rests[calls->open_count];
    if (!vm_run(vm, rule->parameters[calls->open_count].domain, calls->arguments, domain))
      return CALL_FAULTY;
    if (!domain->count)
      return CALL_DISABLED;
    calls->open_count++;
    take_argument(calls);
  }
  Value enabled = value_bool(true);
  if (rule->guard && !vm_run(vm, rule->guard, calls->arguments, &enabled))
    return CALL_FAULTY;
  return enabled.integer ? CALL_ENABLED : CALL_DISABLED;
}
