// The interpreter's loop. It does what guards mostly do by itself, and leaves the rest to
// `operate`, so that entering it stays cheap.
#include "runtime/vm/builtins.h"
#include "runtime/vm/lua/routines.h"

#include <math.h>
#include <stdckdint.h>

static const char *const ARITHMETIC_SIGNS[] = {
    [OP_ADD] = "+",           [OP_SUBTRACT] = "-",      [OP_MULTIPLY] = "*",
    [OP_DIVIDE] = "/",        [OP_MOD] = "mod",         [OP_ADD_REAL] = "+",
    [OP_SUBTRACT_REAL] = "-", [OP_MULTIPLY_REAL] = "*", [OP_DIVIDE_REAL] = "/",
};

[[gnu::cold]] static bool arithmetic_fault(Vm *vm, Opcode op, Value b, Value c) {
  bool by_zero = op == OP_DIVIDE_REAL ? c.real == 0 : c.integer == 0;
  const char *why = by_zero                    ? "divides by zero"
                    : b.kind == VALUE_REAL     ? "is too large for a real"
                    : b.kind == VALUE_DURATION ? "is too large for a duration"
                                               : "is too large for an int";
  return vm_raise(vm, FAULT_ARITHMETIC, "%s %s %s %s", vm_show(vm, b), ARITHMETIC_SIGNS[op],
                  vm_show(vm, c), why);
}

static bool divide(Vm *vm, Opcode op, Value b, Value c, Value *result) {
  if (c.integer == 0 || (op == OP_DIVIDE && b.integer == INT64_MIN && c.integer == -1))
    return arithmetic_fault(vm, op, b, c);
  int64_t remainder = c.integer == -1 ? 0 : b.integer % c.integer;
  bool rounded_up = remainder && (remainder < 0) != (c.integer < 0);
  *result = (Value){b.kind, .integer = op == OP_MOD ? remainder + (rounded_up ? c.integer : 0)
                                                    : b.integer / c.integer - rounded_up};
  return true;
}

static bool calculate_real(Vm *vm, Opcode op, Value b, Value c, Value *result) {
  double real = op == OP_ADD_REAL        ? b.real + c.real
                : op == OP_SUBTRACT_REAL ? b.real - c.real
                : op == OP_MULTIPLY_REAL ? b.real * c.real
                                         : b.real / c.real;
  if (!isfinite(real))
    return arithmetic_fault(vm, op, b, c);
  *result = value_real(real);
  return true;
}

static bool negate(Vm *vm, Value b, Value *result) {
  if (b.kind != VALUE_REAL && b.integer == INT64_MIN)
    return arithmetic_fault(vm, OP_SUBTRACT, (Value){b.kind}, b);
  *result = b.kind == VALUE_REAL ? value_real(-b.real) : (Value){b.kind, .integer = -b.integer};
  return true;
}

static bool is_number(Value value) {
  return value.kind == VALUE_INT || value.kind == VALUE_REAL;
}

static bool compare(Vm *vm, Opcode op, Value b, Value c, Value *result) {
  if (!budget_touch(vm, b.count < c.count ? &b : &c, 1, 1))
    return false;
  if (op == OP_EQUAL || op == OP_NOT_EQUAL) {
    *result = value_bool(value_equal(b, c) == (op == OP_EQUAL));
    return true;
  }
  if (b.kind != c.kind && !(is_number(b) && is_number(c)))
    return vm_raise(vm, FAULT_VALUE, "%s and %s are of different kinds, so neither is the greater",
                    vm_show(vm, b), vm_show(vm, c));
  *result = value_bool(value_compare(b, c) < (op == OP_LESS_EQUAL));
  return true;
}

static bool matches(Vm *vm, Value text, Value pattern, Value *result) {
  Match match;
  if (!convert_value(vm, text, type_basic(TYPE_STRING), &text) ||
      !convert_value(vm, pattern, type_basic(TYPE_STRING), &pattern) ||
      !pattern_find(vm, pattern, text, 0, &match))
    return false;
  *result = value_bool(match.found);
  return true;
}

static bool needs_app(Vm *vm) {
  return vm_fail(vm, "this needs an app, and none is running");
}

// The budget is for what a script does by itself, so it starts again whenever the app has had a
// turn: a long test is not a runaway.
static bool call_host(Vm *vm, const Routine *routine, const Value *arguments, Value *result) {
  if (!vm->host.call)
    return needs_app(vm);
  bool done = vm->host.call(vm->host.self, routine, arguments, result);
  budget_renew(vm);
  return done;
}

static bool call(Vm *vm, const Routine *routine, const Value *arguments, Value *result) {
  if (routine->origin == ORIGIN_SCRIPT)
    return execute_code(vm, routine->code, arguments, result);
  Value answer = {}; // `result` may be one of the arguments
  if (routine->origin == ORIGIN_LUA) {
    if (!lua_call_routine(vm, routine, arguments, vm->occasion, &answer))
      return false;
  } else if (routine->kind != NODE_FUNCTION) {
    if (!call_host(vm, routine, arguments, &answer))
      return false;
  } else if (routine->origin == ORIGIN_DRIVER) {
    if (!budget_touch(vm, arguments, routine->parameter_count, 1))
      return false;
    answer = value_widget(vm->arena, routine, arguments);
  } else if (!vm->script->builtins[routine->index]->run(
                 &(BuiltinCall){vm, arguments, routine->parameter_count, routine, &answer})) {
    return false;
  }
  *result = answer;
  return true;
}

static int64_t given_or_not(Value setting) {
  return setting.kind == VALUE_NULL ? -1 : MAX(setting.integer, 0);
}

static bool expect(Vm *vm, const Frame *frame, Value *registers) {
  const Instruction *at = frame->at;
  uint32_t index = at - frame->code->instructions;
  Expectation expectation = {
      .node = frame->code->nodes[index],
      .reads_app = at->c != 0,
      .timeout = given_or_not(registers[at->a]),
      .stays = given_or_not(registers[at->a + 1]),
      .code = frame->code,
      .start = index + 1,
      .registers = registers,
  };
  return vm->host.expect ? vm->host.expect(vm->host.self, &expectation) : needs_app(vm);
}

static bool swap(int64_t *setting, ValueKind kind, Value *with) {
  int64_t earlier = *setting;
  *setting = given_or_not(*with);
  *with = earlier < 0 ? (Value){VALUE_NULL} : (Value){kind, .integer = earlier};
  return true;
}

#define A registers[at->a]
#define B registers[at->b]
#define C registers[at->c]

// The instructions that neither jump nor need to be quick.
[[gnu::noinline]] static bool operate(Vm *vm, Frame *frame, Value *registers) {
  const Instruction *at = frame->at;
  const void **references = frame->code->references;
  switch (at->op) {
  case OP_CHECK:
    return check_ranges(vm, A, references[at->b], references[at->c]);
  case OP_CONVERT:
    return convert_value(vm, B, references[at->c], &A);
  case OP_DIVIDE:
  case OP_MOD:
    return divide(vm, at->op, B, C, &A);
  case OP_ADD_REAL:
  case OP_SUBTRACT_REAL:
  case OP_MULTIPLY_REAL:
  case OP_DIVIDE_REAL:
    return calculate_real(vm, at->op, B, C, &A);
  case OP_NEGATE:
    return negate(vm, B, &A);
  case OP_EQUAL:
  case OP_NOT_EQUAL:
  case OP_LESS:
  case OP_LESS_EQUAL:
    return compare(vm, at->op, B, C, &A);
  case OP_CONTAINS:
    return collection_contains(vm, B, C, &A);
  case OP_MATCHES:
    return matches(vm, B, C, &A);
  case OP_TEXT:
    return collection_text(vm, &B, at->c, "", &A);
  case OP_APPEND:
    return collection_append(vm, &A, B);
  case OP_MAP:
    return collection_sorted(vm, VALUE_MAP, B.items, B.count, &A);
  case OP_RECORD:
    const Type *type = references[at->b];
    if (!budget_touch(vm, &C, type->member_count, 1))
      return false;
    A = value_record(vm->arena, type, &C);
    return budget_reserve(vm, A.count * sizeof(Value));
  case OP_DISTINCT:
    return collection_distinct(vm, B, &A);
  case OP_RANGE:
    return collection_range(vm, B.integer, C.integer, &A);
  case OP_JOIN:
    return collection_join(vm, B, C, &A);
  case OP_WITHOUT:
    return collection_without(vm, B, C, &A);
  case OP_INDEX:
    return collection_index(vm, B, C, &A);
  case OP_PICK:
    return collection_pick(vm, B, C, &A);
  case OP_SET_INDEX:
    return collection_set_index(vm, &A, B, C);
  case OP_SET_FIELD:
    return collection_set_field(vm, &A, at->b, C);
  case OP_CALL:
    return call(vm, vm->script->program->routines[at->b], &C, &A);
  case OP_NOTE:
    Observation seen = {frame->code->nodes[at - frame->code->instructions], A};
    arena_push(vm->arena, frame->observations, frame->observation_count, seen);
    return budget_reserve(vm, 2 * sizeof seen);
  case OP_SWAP_TIMEOUT:
    return swap(&vm->timeout, VALUE_DURATION, &A);
  case OP_SWAP_APP:
    return swap(&vm->app, VALUE_INT, &A);
  case OP_EVENT:
    return vm->host.event ? vm->host.event(vm->host.self, references[at->b], &C) : needs_app(vm);
  default:
    g_assert_not_reached();
  }
}

static inline bool fits_range(const Vm *vm, Value value, const Type *type) {
  const Value *globals = vm->script->globals;
  return type->kind == TYPE_INT && type->bounded && value.integer >= globals[type->low].integer &&
         value.integer <= globals[type->high].integer;
}

// Each instruction jumps straight to the next one's label, which branch predictors follow much
// better than one shared switch.
#define DISPATCH goto *labels[at->op]
#define NEXT goto *labels[(++at)->op]
#define OPERATION(op, checked)                                                                     \
  if (checked(&integer, B.integer, C.integer)) {                                                   \
    frame->at = at;                                                                                \
    return arithmetic_fault(vm, op, B, C);                                                         \
  }                                                                                                \
  A = (Value){B.kind, .integer = integer};                                                         \
  NEXT
#define COMPARISON(sign)                                                                           \
  if (B.kind == C.kind && (B.kind == VALUE_INT || B.kind == VALUE_BOOL))                           \
    A = value_bool(B.integer sign C.integer);                                                      \
  else if (B.kind == C.kind && B.kind == VALUE_ENUM)                                               \
    A = value_bool(B.member->index sign C.member->index);                                          \
  else                                                                                             \
    goto other;                                                                                    \
  NEXT

#pragma GCC diagnostic ignored "-Woverride-init"
static bool interpret(Vm *vm, Frame *frame, Value *registers, Value *result) {
  static const void *const labels[] = {
      [0 ... OP_EVENT] = &&other,  [OP_NULL] = &&null,
      [OP_BOOL] = &&boolean,       [OP_INT] = &&integer,
      [OP_REAL] = &&real,          [OP_DURATION] = &&duration,
      [OP_STRING] = &&string,      [OP_MEMBER] = &&member,
      [OP_MOVE] = &&move,          [OP_GLOBAL] = &&global,
      [OP_LOAD] = &&load,          [OP_STORE] = &&store,
      [OP_CHECK] = &&check,        [OP_ADD] = &&add,
      [OP_SUBTRACT] = &&subtract,  [OP_MULTIPLY] = &&multiply,
      [OP_EQUAL] = &&equal,        [OP_NOT_EQUAL] = &&not_equal,
      [OP_LESS] = &&less,          [OP_LESS_EQUAL] = &&less_equal,
      [OP_NOT] = &&negation,       [OP_LIST] = &&list,
      [OP_FIELD] = &&field,        [OP_JUMP] = &&jump,
      [OP_JUMP_IF] = &&jump_if,    [OP_JUMP_UNLESS] = &&jump_unless,
      [OP_NEXT] = &&next_item,     [OP_RETURN] = &&finish,
      [OP_VERDICT] = &&finish,     [OP_END] = &&end,
      [OP_EXPECT] = &&expectation,
  };
  const Code *code = frame->code;
  const Instruction *at = frame->at;
  int64_t integer;
  DISPATCH;

null:
  A = (Value){VALUE_NULL};
  NEXT;
boolean:
  A = value_bool(at->b != 0);
  NEXT;
integer:
  A = value_int(at->integer);
  NEXT;
real:
  A = value_real(at->real);
  NEXT;
duration:
  A = value_duration(at->integer);
  NEXT;
string:
  A = (Value){VALUE_STRING, at->c, .text = code->references[at->b]};
  NEXT;
member:
  A = (Value){VALUE_ENUM, .member = code->references[at->b]};
  NEXT;
list:
  A = (Value){VALUE_LIST};
  NEXT;
move:
  A = B;
  NEXT;
global:
  A = vm->script->globals[at->b];
  if (!global_is_missing(A))
    NEXT;
  frame->at = at;
  return vm_fail(vm, "this constant has no value yet");
load:
  A = vm->variables[at->b];
  NEXT;
store:
  vm->variables[at->b] = A;
  NEXT;
check:
  if (!fits_range(vm, A, code->references[at->b]))
    goto other;
  NEXT;
field:
  A = B.items[at->c];
  NEXT;
add:
  OPERATION(OP_ADD, ckd_add);
subtract:
  OPERATION(OP_SUBTRACT, ckd_sub);
multiply:
  OPERATION(OP_MULTIPLY, ckd_mul);
equal:
  COMPARISON(==);
not_equal:
  COMPARISON(!=);
less:
  COMPARISON(<);
less_equal:
  COMPARISON(<=);
negation:
  A = value_bool(!B.integer);
  NEXT;

jump_if:
  if (A.integer)
    goto jump;
  NEXT;
jump_unless:
  if (!A.integer)
    goto jump;
  NEXT;
next_item:
  if (!value_has_items(A)) {
    frame->at = at;
    return vm_raise(vm, FAULT_VALUE, "%s is not a list, so it has no items", vm_show(vm, A));
  }
  integer = registers[at->a + 1].integer * (A.kind == VALUE_MAP ? 2 : 1);
  if (integer >= A.count)
    goto jump;
  registers[at->a + 1].integer++;
  C = A.items[integer];
  NEXT;
expectation:
  frame->at = at;
  if (!expect(vm, frame, registers))
    return false;
jump:
  const Instruction *target = code->instructions + at->b;
  frame->at = at;
  if (target <= at && !budget_spend(vm, at - target + 1))
    return false;
  at = target;
  DISPATCH;

other:
  frame->at = at;
  if (!operate(vm, frame, registers))
    return false;
  NEXT;
finish:
  *result = A;
  return true;
end:
  *result = (Value){VALUE_NULL};
  return true;
}

[[gnu::cold]] static bool too_deep(Vm *vm) {
  if (vm->depth < VM_DEPTH_LIMIT)
    return vm_raise(vm, FAULT_LIMIT, "these calls hold more than %d values at once",
                    VM_REGISTER_LIMIT);
  return vm_raise(vm, FAULT_LIMIT, "calls are nested more than %d deep", VM_DEPTH_LIMIT);
}

static inline bool run_frame(Vm *vm, Frame *frame, Value *registers, Value *result) {
  int64_t timeout = vm->timeout, app = vm->app;
  vm->frame = frame;
  vm->depth++;
  bool done = budget_spend(vm, frame->code->length) && interpret(vm, frame, registers, result);
  vm->depth--;
  vm->frame = frame->caller;
  vm->timeout = timeout;
  vm->app = app;
  return done;
}

inline bool execute_code(Vm *vm, const Code *code, const Value *arguments, Value *result) {
  Value *registers = vm->free_registers;
  if (vm->depth >= VM_DEPTH_LIMIT ||
      code->register_count > vm->registers + VM_REGISTER_LIMIT - registers)
    return too_deep(vm);
  for (uint32_t i = 0; i < code->parameter_count; i++)
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): an oracle has no parameters.
    registers[i] = arguments[i];
  vm->free_registers += code->register_count;
  bool done = run_frame(vm, &(Frame){code, code->instructions, vm->frame}, registers, result);
  vm->free_registers = registers;
  return done;
}

bool vm_run(Vm *vm, const Code *code, const Value *arguments, Value *result) {
  Value ignored;
  if (!result)
    result = &ignored;
  if (!code) {
    *result = (Value){VALUE_NULL};
    return true;
  }
  if (!vm->depth)
    budget_renew(vm);
  return execute_code(vm, code, arguments, result);
}

bool vm_call(Vm *vm, const Routine *routine, const Value *arguments, Value *result) {
  Value ignored;
  if (vm->depth >= VM_DEPTH_LIMIT)
    return too_deep(vm);
  if (!vm->depth)
    budget_renew(vm);
  vm->depth++;
  bool done = call(vm, routine, arguments, result ? result : &ignored);
  vm->depth--;
  return done;
}

bool vm_check_oracle(Vm *vm, const Routine *oracle, const Occasion *occasion) {
  vm->occasion = occasion;
  bool holds = vm_call(vm, oracle, nullptr, nullptr);
  vm->occasion = nullptr;
  return holds;
}

bool vm_evaluate(Vm *vm, const Expectation *expectation, bool *holds) {
  if (vm->depth >= VM_DEPTH_LIMIT)
    return too_deep(vm);
  if (expectation->reads_app)
    budget_renew(vm);
  const Code *code = expectation->code;
  // It stands in for the frame that waits at the `expect`, so a fault does not name that twice.
  Frame *waiting = vm->frame;
  bool stands_in = waiting && waiting->code == code;
  Frame frame = {code, code->instructions + expectation->start,
                 stands_in ? waiting->caller : waiting};
  Value verdict;
  bool done = run_frame(vm, &frame, expectation->registers, &verdict);
  vm->frame = waiting;
  vm->observations = frame.observations;
  vm->observation_count = frame.observation_count;
  *holds = done && verdict.integer;
  return done;
}
