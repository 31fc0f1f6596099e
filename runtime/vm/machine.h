// The inside of a Vm, shared by the files of this folder and by nothing else. Every function here
// that returns a bool returns false after a fault.
#pragma once

#include "compiler/bytecode.h"
#include "runtime/vm/vm.h"

// Code that is being run. Frames live on the C stack.
typedef struct Frame {
  const Code *code;
  const Instruction *at;
  struct Frame *caller;
  Observation *observations;
  size_t observation_count;
  Span place; // in place of code: a line of Lua
} Frame;

struct Vm {
  const Script *script;
  Host host;
  Arena *arena;
  Value *variables;
  const Occasion *occasion; // of the oracle that is being checked

  // The registers never move: hosts and builtins hold pointers to them.
  Value *registers, *free_registers;
  Frame *frame;
  int depth;       // frames, and calls that have none
  int64_t timeout; // of OP_SWAP_TIMEOUT; -1 for null
  int64_t app;     // likewise
  uint64_t work;   // since the vm was created
  uint64_t work_end;
  size_t memory; // since the budget was renewed

  // The last list that OP_JOIN made, and the room behind it: `xs += [x]` in a loop is linear.
  struct {
    Value *items;
    size_t count, capacity;
  } growing;

  const Observation *observations;
  size_t observation_count;
  GHashTable *patterns; // compiled regular expressions, by their text

  struct LuaStates *lua; // null until they are needed

  Fault fault;
  uint64_t fault_count;
  Span fault_spans[2 * VM_DEPTH_LIMIT];
};

// What a global holds until it has been evaluated without a fault.
static inline bool global_is_missing(Value global) {
  return global.kind == VALUE_NULL && global.count;
}

// ---- vm.c

[[gnu::cold, gnu::format(printf, 3, 4)]] bool vm_raise(Vm *vm, FaultKind kind, const char *format,
                                                       ...);

// Puts a place in front of those of the last fault.
bool vm_blame(Vm *vm, Span span);

// A value for a message.
const char *vm_show(Vm *vm, Value value);

// ---- budget.c

static inline void budget_renew(Vm *vm) {
  vm->work_end = vm->work + VM_WORK_LIMIT;
  vm->memory = 0;
  vm->growing.items = nullptr;
}

[[gnu::cold]] bool budget_exhausted(Vm *vm);

static inline bool budget_spend(Vm *vm, uint64_t work) {
  vm->work += work;
  return vm->work <= vm->work_end || budget_exhausted(vm);
}

// Pays for memory that is about to be allocated and filled.
bool budget_reserve(Vm *vm, uint64_t bytes);

// Pays for `passes` passes over all that is in the values.
bool budget_touch(Vm *vm, const Value *values, size_t count, uint64_t passes);

// Pays for ordering them.
bool budget_sort(Vm *vm, const Value *values, size_t count);

// Paid-for room for items, or for a string's bytes and its NUL. Null after a fault.
Value *budget_items(Vm *vm, uint64_t count);
char *budget_text(Vm *vm, uint64_t length);

// ---- execute.c

// Runs code in a new frame, within the budget that is left.
bool execute_code(Vm *vm, const Code *code, const Value *arguments, Value *result);

// ---- collections.c: the instructions of the same names

bool collection_contains(Vm *vm, Value whole, Value part, Value *result);
bool collection_text(Vm *vm, const Value *parts, size_t count, const char *between, Value *result);
bool collection_append(Vm *vm, Value *list, Value item);
bool collection_distinct(Vm *vm, Value list, Value *result);
bool collection_range(Vm *vm, int64_t low, int64_t high, Value *result);
bool collection_join(Vm *vm, Value a, Value b, Value *result);
bool collection_without(Vm *vm, Value whole, Value unwanted, Value *result);
bool collection_index(Vm *vm, Value whole, Value index, Value *result);
bool collection_pick(Vm *vm, Value json, Value index, Value *result);
bool collection_set_index(Vm *vm, Value *whole, Value index, Value item);
bool collection_set_field(Vm *vm, Value *record, uint32_t field, Value item);

// A new list of `count` items, from `first` in strides of `stride`.
bool collection_gather(Vm *vm, const Value *first, int stride, size_t count, Value *result);

// A set of the items, or a map of the keys and values.
bool collection_sorted(Vm *vm, ValueKind kind, const Value *items, size_t count, Value *result);

// ---- convert.c

bool convert_value(Vm *vm, Value value, const Type *type, Value *result);
bool check_ranges(Vm *vm, Value value, const Type *type, const char *name);

// ---- pattern.c

typedef struct {
  size_t start, end;             // of the match, in bytes
  size_t group_start, group_end; // of its first group; if the pattern has none, the match again
  bool found;
} Match;

// Finds the first match at or after the byte `from`.
bool pattern_find(Vm *vm, Value source, Value text, size_t from, Match *match);
