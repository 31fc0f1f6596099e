// The budget that makes it safe to evaluate a script that one has not read.
//
// Work is counted, never timed, so a script passes or fails alike on every machine. One unit is
// about one instruction. Straight-line code is paid for when it is entered, a loop when it jumps
// back, and an operation on strings or collections by their size.
//
// Values share their parts, so `[x, x]` sixty times over would be small and yet take for ever to
// compare or print. Whatever builds a collection therefore pays for all that is in it, shared or
// not, which keeps any later pass over one value within one budget.
#include "runtime/vm/machine.h"

static constexpr uint64_t WORK_PER_ITEM = 4;
static constexpr uint64_t BYTES_PER_WORK = 8;
static constexpr uint64_t TOO_DEEP = (uint64_t)1 << 40;

bool budget_exhausted(Vm *vm) {
  return vm_raise(vm, FAULT_LIMIT, "this takes too long: more than %d million steps of work",
                  (int)(VM_WORK_LIMIT / 1'000'000));
}

bool budget_reserve(Vm *vm, uint64_t bytes) {
  if (bytes > VM_MEMORY_LIMIT - vm->memory)
    return vm_raise(vm, FAULT_LIMIT, "this needs too much memory: more than %d MiB",
                    (int)(VM_MEMORY_LIMIT >> 20));
  vm->memory += bytes;
  return budget_spend(vm, bytes / (2 * BYTES_PER_WORK));
}

static uint64_t weight(const Value *values, size_t count, int depth) {
  if (depth >= VALUE_DEPTH_LIMIT && count)
    return TOO_DEEP;
  uint64_t total = count * WORK_PER_ITEM;
  for (size_t i = 0; i < count && total < TOO_DEEP; i++)
    if (values[i].kind == VALUE_STRING)
      total += values[i].count / BYTES_PER_WORK;
    else if (value_has_items(values[i]))
      total += weight(values[i].items, values[i].count, depth + 1);
  return total;
}

bool budget_touch(Vm *vm, const Value *values, size_t count, uint64_t passes) {
  uint64_t total = weight(values, count, 0);
  if (total >= TOO_DEEP)
    return vm_raise(vm, FAULT_LIMIT, "this value is nested more than %d deep", VALUE_DEPTH_LIMIT);
  return budget_spend(vm, total * passes);
}

bool budget_sort(Vm *vm, const Value *values, size_t count) {
  return budget_touch(vm, values, count, 1 + g_bit_storage(count) / 3);
}

Value *budget_items(Vm *vm, uint64_t count) {
  count = MIN(count, VM_MEMORY_LIMIT);
  return budget_reserve(vm, count * sizeof(Value)) ? arena_new(vm->arena, Value, count) : nullptr;
}

char *budget_text(Vm *vm, uint64_t length) {
  length = MIN(length, VM_MEMORY_LIMIT);
  return budget_reserve(vm, length + 1) ? arena_allocate(vm->arena, length + 1) : nullptr;
}
