// Loading a program: binding its builtins, and evaluating its constants.
#include "runtime/vm/builtins.h"
#include "runtime/vm/lua/routines.h"

static const Builtin *find_builtin(const char *name) {
  const Builtin *const tables[] = {NUMBER_BUILTINS, TEXT_BUILTINS, LIST_BUILTINS};
  for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
    for (const Builtin *builtin = tables[i]; builtin->name; builtin++)
      if (g_str_equal(builtin->name, name))
        return builtin;
  return nullptr;
}

static bool bind_builtins(Script *script, Diagnostics *diagnostics) {
  const Program *program = script->program;
  bool bound = true;
  script->builtins = arena_new(script->arena, const Builtin *, program->routine_count);
  for (uint32_t i = 0; i < program->routine_count; i++) {
    const Routine *routine = program->routines[i];
    if (routine->origin != ORIGIN_RUNTIME || routine->kind != NODE_FUNCTION)
      continue;
    script->builtins[i] = find_builtin(routine->name);
    if (!script->builtins[i]) {
      diagnose_error(diagnostics, routine->node->span, "the runtime has no function `%s`",
                     routine->name);
      bound = false;
    }
  }
  return bound;
}

// All share one budget, as all are kept. Their values are made straight in the script's arena.
static bool evaluate_globals(Script *script, Diagnostics *diagnostics) {
  const Program *program = script->program;
  g_autoptr(Vm) vm = vm_create(script, nullptr);
  Arena *own = vm->arena;
  vm->arena = script->arena;
  budget_renew(vm);
  bool sound = true;
  for (uint32_t i = 0; i < program->global_count; i++) {
    const Global *global = &program->globals[i];
    if (global->app_half || execute_code(vm, global->code, nullptr, &script->globals[i]))
      continue;
    // With no host, this kind means that it needs a constant whose fault is already reported.
    if (sound || vm->fault.kind != FAULT_HOST)
      vm_diagnose(vm, diagnostics);
    sound = false;
    if (vm->fault.kind == FAULT_LIMIT)
      break;
  }
  vm->arena = own;
  return sound;
}

Script *script_load(Arena *arena, const Program *program, Diagnostics *diagnostics) {
  Script *script = arena_new(arena, Script, 1);
  *script = (Script){program, arena, arena_new(arena, Value, program->global_count)};
  for (uint32_t i = 0; i < program->global_count; i++)
    script->globals[i] = (Value){VALUE_NULL, .count = 1}; // see global_is_missing
  bool loaded = bind_builtins(script, diagnostics) && lua_load_files(script, diagnostics) &&
                evaluate_globals(script, diagnostics);
  return loaded ? script : nullptr;
}

bool script_load_app_half(Script *script, Vm *vm) {
  for (uint32_t i = 0; i < script->program->global_count; i++) {
    const Global *global = &script->program->globals[i];
    Value value;
    if (!global->app_half)
      continue;
    if (!vm_run(vm, global->code, nullptr, &value))
      return false;
    script->globals[i] = value_copy(script->arena, value);
  }
  return true;
}

void script_range(const Script *script, const Type *range, int64_t *low, int64_t *high) {
  *low = script->globals[range->low].integer;
  *high = script->globals[range->high].integer;
}
