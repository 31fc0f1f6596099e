// Starting a model, and arriving in a state.
#include "runtime/vm/machine.h"

bool vm_start(Vm *vm, const Model *model, Half half) {
  uint32_t count = half == HALF_BOTH ? model->variable_count : model->var_count;
  for (uint32_t i = 0; i < count; i++)
    if (!vm_run(vm, model->variables[i].initial, nullptr, &vm->variables[i]))
      return false;
  return true;
}

// `way` lists the leaves that `-> previous` goes back through, the last one first. It never holds
// two leaves of one modal state, so it stays short however the modal states lead to each other.
static void extend_way(Vm *vm, const Model *model, const Transition *transition, Value *way) {
  const State *modal = transition->to->modal;
  if (!modal) {
    way->count = 0;
    return;
  }
  for (uint32_t i = 0; i < way->count; i++)
    if (model->states[way->items[i].integer].modal == modal) {
      way->count = i;
      return;
    }
  if (state_within(transition->from, modal))
    return;
  Value *leaves = arena_new(vm->arena, Value, way->count + 1);
  for (uint32_t i = 0; i < way->count; i++)
    leaves[i] = way->items[i];
  leaves[way->count] = value_int(transition->from->index);
  *way = value_list(leaves, way->count + 1);
}

const State *vm_arrive(Vm *vm, const Model *model, const Transition *transition, Half half) {
  if (model->has_modal) {
    Value *way = &vm->variables[model->var_count - 1];
    if (transition->to) {
      extend_way(vm, model, transition, way);
    } else if (way->count) {
      return &model->states[way->items[--way->count].integer];
    } else {
      vm_raise(vm, FAULT_INDEX, "`-> previous` has nowhere to go: no other state opened `%s`",
               transition->from->name);
      vm_blame(vm, transition->rule->node->span);
      return nullptr;
    }
  }
  for (uint32_t i = 0; i < transition->entered_count; i++) {
    const State *state = transition->entered[i];
    for (const Body *enter = state->enters; enter != state->enters + state->enter_count; enter++)
      if (!vm_run(vm, half == HALF_BOTH ? enter->whole : enter->model, nullptr, nullptr))
        return nullptr;
  }
  return transition->to;
}
