// Calls of pure Lua functions. Exploring and walking ask the same few questions millions of times,
// so the answers are kept, each with the work that it took: the budget must not depend on what
// this thread happens to have seen.
#include "runtime/vm/lua/bridge.h"

static constexpr size_t ANSWERS_SIZE = 16 << 20;

typedef struct {
  const Routine *routine;
  Value arguments, result;
  uint64_t work;
} Answer;

struct PureFunctions {
  GHashTable *sandboxes; // by LuaFile
  GHashTable *answers;
  Arena *arena; // of the answers
};

static guint hash_answer(const void *object) {
  const Answer *answer = object;
  return (guint)value_hash(answer->arguments) + answer->routine->index;
}

// Stricter than value_equal: Lua can tell 1 from 1.0, and 0.0 from -0.0.
static bool identical(Value a, Value b) {
  if (a.kind != b.kind || a.count != b.count)
    return false;
  for (uint32_t i = 0; value_has_items(a) && i < a.count; i++)
    if (!identical(a.items[i], b.items[i]))
      return false;
  return a.kind == VALUE_REAL ? a.integer == b.integer
                              : (value_has_items(a) && a.kind != VALUE_WIDGET) || value_equal(a, b);
}

static gboolean same_question(const void *first, const void *second) {
  const Answer *a = first, *b = second;
  return a->routine == b->routine && identical(a->arguments, b->arguments);
}

static PureFunctions *pure_create() {
  PureFunctions *functions = g_new(PureFunctions, 1);
  *functions = (PureFunctions){
      g_hash_table_new_full(nullptr, nullptr, nullptr, (GDestroyNotify)sandbox_free),
      g_hash_table_new(hash_answer, same_question), arena_create()};
  return functions;
}

void pure_free(PureFunctions *functions) {
  if (!functions)
    return;
  g_hash_table_unref(functions->sandboxes);
  g_hash_table_unref(functions->answers);
  arena_free(functions->arena);
  g_free(functions);
}

// script_load has seen the file's top level end, so running it again is not charged to this call.
static Sandbox *sandbox_for(Vm *vm, PureFunctions *functions, const LuaFile *file) {
  Sandbox *sandbox = g_hash_table_lookup(functions->sandboxes, file);
  if (sandbox)
    return sandbox;
  uint64_t work = vm->work, work_end = vm->work_end;
  size_t memory = vm->memory;
  budget_renew(vm);
  sandbox = sandbox_open(vm, file, &(bool){});
  vm->work = work;
  vm->work_end = work_end;
  vm->memory = memory;
  if (sandbox)
    g_hash_table_insert(functions->sandboxes, (void *)file, sandbox);
  return sandbox;
}

static const Answer *find_answer(Vm *vm, PureFunctions *functions, const Invocation *invocation,
                                 Answer question) {
  const Answer *known = g_hash_table_lookup(functions->answers, &question);
  if (known)
    return budget_spend(vm, known->work) ? known : nullptr;
  Sandbox *sandbox =
      sandbox_for(vm, functions, vm->script->lua->of_routine[question.routine->index]);
  uint64_t work = vm->work;
  size_t memory = vm->memory;
  if (!sandbox || !sandbox_run(sandbox, bridge_invoke, (void *)invocation))
    return nullptr;
  vm->memory = memory;
  if (arena_size(functions->arena) > ANSWERS_SIZE) {
    g_hash_table_remove_all(functions->answers);
    arena_clear(functions->arena);
  }
  Answer *answer = arena_new(functions->arena, Answer, 1);
  *answer = (Answer){question.routine, value_copy(functions->arena, question.arguments),
                     value_copy(functions->arena, *invocation->result), vm->work - work};
  g_hash_table_add(functions->answers, answer);
  return answer;
}

bool pure_call(Vm *vm, const Invocation *invocation) {
  if (!vm->lua->pure)
    vm->lua->pure = pure_create();
  Value arguments = value_list(invocation->arguments, invocation->routine->parameter_count);
  if (!budget_touch(vm, &arguments, 1, 1))
    return false;
  const Answer *answer =
      find_answer(vm, vm->lua->pure, invocation, (Answer){invocation->routine, arguments});
  if (!answer)
    return false;
  size_t size = arena_size(vm->arena);
  *invocation->result = value_copy(vm->arena, answer->result);
  return budget_reserve(vm, arena_size(vm->arena) - size);
}
