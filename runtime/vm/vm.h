// The bytecode interpreter. A Script is shared by all threads; a Vm belongs to one.
#pragma once

#include "base/cancel.h"
#include "lang/diagnostics.h"
#include "runtime/vm/value.h"

typedef struct Vm Vm;

// What one outermost run may use. The first two start again whenever the app has had a turn.
constexpr uint64_t VM_WORK_LIMIT = 100'000'000; // in units of about one instruction
constexpr size_t VM_MEMORY_LIMIT = 256 << 20;
constexpr int VM_DEPTH_LIMIT = 200;
constexpr int VM_REGISTER_LIMIT = 1 << 18;

// A program, with its constants evaluated.
typedef struct Script {
  const Program *program;
  Arena *arena;
  Value *globals;
  const struct Builtin **builtins; // for each routine
  struct LuaFiles *lua;
} Script;

// Null, with diagnostics, if a Lua file or a constant of the model half has a fault. It lives in
// the arena.
Script *script_load(Arena *arena, const Program *program, Diagnostics *diagnostics);

// Evaluates the constants that need `secret` or `unique`. Call it once, before threads share the
// script. False on a fault.
bool script_load_app_half(Script *script, Vm *vm);

// The ends of a range type.
void script_range(const Script *script, const Type *range, int64_t *low, int64_t *high);

// ---- The way to the app

// An `expect` that is being run. Its host evaluates it as often as it likes.
typedef struct {
  const Node *node;
  bool reads_app;         // if not, trying again cannot change the result
  int64_t timeout, stays; // milliseconds; -1 if not given
  // The rest is the vm's.
  const Code *code;
  uint32_t start;
  Value *registers;
} Expectation;

// A part of an expectation's condition, and the value that it had.
typedef struct {
  const Node *node;
  Value value;
} Observation;

// Each function returns false after vm_fail. They may call vm_run.
typedef struct {
  void *self;
  // A keyword or query that is `from driver` or `from runtime`, with all of its arguments. What
  // `result` points to must last as long as the vm's arena.
  bool (*call)(void *self, const Routine *routine, const Value *arguments, Value *result);
  bool (*expect)(void *self, const Expectation *expectation);
  bool (*event)(void *self, const EventCall *call, const Value *arguments);
  const Cancel *cancel; // stops Lua and its requests
} Host;

// ---- Running code

typedef enum : uint8_t {
  FAULT_RANGE,      // a value does not fit its range
  FAULT_INDEX,      // an index or a key is not there
  FAULT_ARITHMETIC, // division by zero, overflow
  FAULT_VALUE,      // `int("x")`, a broken regular expression
  FAULT_LIMIT,      // too much work or memory
  FAULT_HOST,       // vm_fail
} FaultKind;

typedef struct {
  FaultKind kind;
  const char *message;
  // Where it happened, and then the calls that led there. The standard library's own are left out.
  Span *spans;
  size_t span_count;
} Fault;

// Code of the model half needs no host, and only a `test … of` needs `event`.
Vm *vm_create(const Script *script, const Host *host);
void vm_free(Vm *vm);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Vm, vm_free)

// Holds every value that the vm makes. It grows until its owner clears it, which is safe whenever
// no code is running and no such value, in the variables either, is still needed.
Arena *vm_arena(Vm *vm);

// The array that a model's code reads and writes from now on. It stays the caller's.
void vm_use_variables(Vm *vm, Value *variables);

// Runs code, or nothing if it is null. `result` may be null. False on a fault.
bool vm_run(Vm *vm, const Code *code, const Value *arguments, Value *result);

// Calls a routine of any origin.
bool vm_call(Vm *vm, const Routine *routine, const Value *arguments, Value *result);

// All the work that the vm has done, for an owner that limits the total of many runs.
uint64_t vm_work(const Vm *vm);

// The last fault. It lasts until the next one.
const Fault *vm_fault(const Vm *vm);

// Adds the last fault to `diagnostics`, as an error.
Diagnostic *vm_diagnose(const Vm *vm, Diagnostics *diagnostics);

// ---- For hosts

// Makes a fault at the instruction that is running, and returns false.
[[gnu::format(printf, 2, 3)]] bool vm_fail(Vm *vm, const char *format, ...);

// Evaluates the condition once. False on a fault, which a host may ignore and try again.
bool vm_evaluate(Vm *vm, const Expectation *expectation, bool *holds);

// What the parts of the condition were in the last vm_evaluate, innermost first.
const Observation *vm_observations(const Vm *vm, size_t *count);

// The app of the innermost `with`, or null: the first one.
const App *vm_app(const Vm *vm);

// The milliseconds of the innermost step with a `timeout:`, or -1.
int64_t vm_timeout(const Vm *vm);

// Where in the user's script the running instruction is.
Span vm_place(const Vm *vm);

// ---- Models

typedef enum : uint8_t { HALF_MODEL, HALF_BOTH } Half;

// What an oracle in Lua is told, beside the variables. Any of it may be null.
typedef struct {
  const Model *model;
  const State *state;           // the leaf reached
  const Transition *transition; // that led there
  const Value *arguments;       // of its rule
  const Value *before;          // the variables before it
} Occasion;

// Calls an oracle of any origin. False if it does not hold.
bool vm_check_oracle(Vm *vm, const Routine *oracle, const Occasion *occasion);

// Gives the variables their first values: the `var`s, and with HALF_BOTH the memos too.
bool vm_start(Vm *vm, const Model *model, Half half);

// Taking a transition is vm_run of its rule's body, and then this: it runs the `enter` blocks,
// keeps the list of states to return to, and gives the leaf reached. Null on a fault.
const State *vm_arrive(Vm *vm, const Model *model, const Transition *transition, Half half);
