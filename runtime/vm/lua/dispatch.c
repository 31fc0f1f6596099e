// Calls from Lua to the script's routines, which it finds by name.
#include "runtime/vm/lua/bridge.h"

static bool is_offered(const Routine *routine, bool attribute) {
  return routine->kind != NODE_ORACLE && routine->node->kind != NODE_PARAMETER &&
         routine->attribute == attribute &&
         (!attribute || routine->parameters[0].type->kind == TYPE_WIDGET);
}

// The first routine of that name from `index` on, or null.
static const Routine *find_routine(const Vm *vm, uint32_t index, const char *name, bool attribute) {
  const Program *program = vm->script->program;
  for (; index < program->routine_count; index++)
    if (g_str_equal(program->routines[index]->name, name) &&
        is_offered(program->routines[index], attribute))
      return program->routines[index];
  return nullptr;
}

static bool is_allowed(Bridge *bridge, const Routine *routine) {
  Vm *vm = bridge->vm;
  // A function of the script's could come back into this sandbox, which runs one call at a time.
  if (bridge->sandboxed && (routine->kind != NODE_FUNCTION || routine->origin == ORIGIN_LUA ||
                            routine->origin == ORIGIN_SCRIPT)) {
    bridge->refused = true;
    return vm_raise(vm, FAULT_VALUE, "only a keyword, a query or an oracle may use `%s`",
                    routine->name);
  }
  bool acts = routine->kind == NODE_KEYWORD && routine->origin != ORIGIN_RUNTIME;
  if (acts && bridge->running && bridge->running->kind == NODE_QUERY && vm->app == bridge->app)
    return vm_raise(vm, FAULT_VALUE, "`%s` acts on the app, which a query may only look at",
                    routine->name);
  return true;
}

static bool default_of(Vm *vm, const Member *parameter, Value *result) {
  return parameter->fallback ? vm_call(vm, parameter->fallback, nullptr, result)
                             : vm_raise(vm, FAULT_VALUE, "it is missing");
}

// Null after a fault; `*fitted` then says how far the arguments went.
static const Value *fit_arguments(lua_State *lua, const Routine *routine, int *fitted) {
  Vm *vm = bridge_of(lua)->vm;
  int given = lua_gettop(lua) - routine->attribute,
      taken = (int)routine->parameter_count - routine->attribute;
  *fitted = -1;
  if (!is_allowed(bridge_of(lua), routine)) // before any default of its is computed
    return nullptr;
  if (given > taken) {
    vm_raise(vm, FAULT_VALUE, "`%s` takes %d argument%s, not %d", routine->name, taken,
             taken == 1 ? "" : "s", given);
    return nullptr;
  }
  Value *arguments = budget_items(vm, routine->parameter_count);
  for (*fitted = 0; arguments && *fitted < (int)routine->parameter_count; ++*fitted) {
    const Member *parameter = &routine->parameters[*fitted];
    Value *argument = &arguments[*fitted];
    int index = *fitted + 1;
    bool absent = index > lua_gettop(lua) || (lua_isnil(lua, index) && parameter->fallback);
    if (!(absent ? default_of(vm, parameter, argument)
                 : bridge_pull(lua, index, parameter->type, argument))) {
      if (routine->attribute && index == 1)
        vm_raise(vm, FAULT_VALUE, "call `%s` with a colon: `widget:%s(…)`", routine->name,
                 routine->name);
      else
        vm_raise(vm, vm->fault.kind, "the argument `%s` of `%s`: %s", parameter->name,
                 routine->name, vm->fault.message);
      return nullptr;
    }
    if (!check_ranges(vm, *argument, parameter->type, parameter->name))
      return nullptr;
  }
  return arguments;
}

// The first overload that the arguments fit. If none does, the fault is that of the nearest.
static const Value *choose_overload(lua_State *lua, const Routine **routine) {
  Vm *vm = bridge_of(lua)->vm;
  const Routine *nearest = *routine;
  int best = -1, fitted;
  for (const Routine *next = *routine; next;
       next = find_routine(vm, next->index + 1, next->name, next->attribute)) {
    const Value *arguments = fit_arguments(lua, next, &fitted);
    if (arguments) {
      *routine = next;
      return arguments;
    }
    if (fitted > best) {
      best = fitted;
      nearest = next;
    }
  }
  *routine = nearest;
  return fit_arguments(lua, nearest, &fitted);
}

static int call_routine(lua_State *lua, const Routine *routine) {
  Bridge *bridge = bridge_of(lua);
  Vm *vm = bridge->vm;
  Frame frame = {.caller = vm->frame, .place = bridge_place(lua)};
  vm->frame = &frame;
  const Value *arguments = choose_overload(lua, &routine);
  Value result = {};
  bool done = arguments != nullptr;
  if (done) {
    done = vm_call(vm, routine, arguments, &result);
    if (routine->kind != NODE_FUNCTION)
      bridge->idle = 0;
  }
  vm->frame = frame.caller;
  if (!done) {
    bridge->placed = vm->fault_count;
    return bridge_raise(lua);
  }
  bridge_push(lua, result);
  return 1;
}

// The place of a parameter among the arguments, from 1, for the key on top of the stack.
static int place_of_key(lua_State *lua, const Routine *routine) {
  lua_Integer count = routine->parameter_count;
  if (lua_isinteger(lua, -1) && lua_tointeger(lua, -1) >= 1 && lua_tointeger(lua, -1) <= count)
    return (int)lua_tointeger(lua, -1);
  bool named = lua_type(lua, -1) == LUA_TSTRING;
  Spelling spelling = {luaL_tolstring(lua, -1, nullptr)};
  for (int i = 0; named && i < count; i++) {
    if (g_str_equal(routine->parameters[i].name, lua_tostring(lua, -1))) {
      lua_pop(lua, 1);
      return i + 1;
    }
    spelling_consider(&spelling, routine->parameters[i].name);
  }
  const char *key = lua_tostring(lua, -1);
  const char *hint =
      spelling.best ? lua_pushfstring(lua, "; did you mean `%s`?", spelling.best) : "";
  lua_pushfstring(lua, "`%s` has no parameter `%s`%s", routine->name, key, hint);
  lua_error(lua);
  unreachable();
}

// Replaces the table of `mbt.post{ "/a", headers = h }` with the arguments that it holds.
static void spread_arguments(lua_State *lua, const Routine *routine) {
  luaL_checkstack(lua, (int)routine->parameter_count + 8, nullptr);
  lua_settop(lua, 1 + (int)routine->parameter_count);
  for (lua_pushnil(lua); lua_next(lua, 1);) {
    lua_pushvalue(lua, -2);
    int place = place_of_key(lua, routine);
    if (!lua_isnil(lua, 1 + place))
      luaL_error(lua, "the argument `%s` of `%s` is given twice",
                 routine->parameters[place - 1].name, routine->name);
    lua_pop(lua, 1);
    lua_replace(lua, 1 + place);
  }
  lua_remove(lua, 1);
  while (lua_gettop(lua) > 0 && lua_isnil(lua, -1))
    lua_pop(lua, 1);
}

// A lone table holds the arguments only where it cannot be the first of them.
static bool takes_table_first(const Vm *vm, const Routine *routine) {
  static const bool PLAIN[] = {[TYPE_BOOL] = true,     [TYPE_INT] = true,    [TYPE_REAL] = true,
                               [TYPE_DURATION] = true, [TYPE_STRING] = true, [TYPE_PATH] = true,
                               [TYPE_ENUM] = true,     [TYPE_WIDGET] = true};
  for (; routine; routine = find_routine(vm, routine->index + 1, routine->name, false)) {
    size_t kind = routine->parameter_count ? routine->parameters[0].type->kind : TYPE_BOOL;
    if (kind >= G_N_ELEMENTS(PLAIN) || !PLAIN[kind])
      return true;
  }
  return false;
}

static int call_upvalue(lua_State *lua) {
  const Routine *routine = lua_touserdata(lua, lua_upvalueindex(1));
  if (lua_gettop(lua) == 1 && lua_istable(lua, 1) && !routine->attribute &&
      !takes_table_first(bridge_of(lua)->vm, routine))
    spread_arguments(lua, routine);
  return call_routine(lua, routine);
}

static int push_routine(lua_State *lua, const Routine *routine) {
  lua_pushlightuserdata(lua, (void *)routine);
  bridge_push_native(lua, call_upvalue, 1);
  return 1;
}

static const Routine *routine_named(lua_State *lua, bool attribute) {
  Vm *vm = bridge_of(lua)->vm;
  const char *name = luaL_checkstring(lua, 2);
  const Routine *routine = find_routine(vm, 0, name, attribute);
  if (routine)
    return routine;
  Spelling spelling = {name};
  const Program *program = vm->script->program;
  for (uint32_t i = 0; i < program->routine_count; i++)
    if (is_offered(program->routines[i], attribute))
      spelling_consider(&spelling, program->routines[i]->name);
  const char *hint =
      spelling.best ? lua_pushfstring(lua, "; did you mean `%s`?", spelling.best) : "";
  lua_pushfstring(lua, "%s has no `%s`%s",
                  attribute ? "a widget" : "the script, with the modules that it uses,", name,
                  hint);
  lua_error(lua);
  unreachable();
}

int bridge_index_module(lua_State *lua) {
  push_routine(lua, routine_named(lua, false));
  lua_pushvalue(lua, 2);
  lua_pushvalue(lua, -2);
  lua_rawset(lua, 1);
  return 1;
}

// As in a script, an attribute that takes nothing is read without parentheses.
int bridge_index_widget(lua_State *lua) {
  const Routine *routine = routine_named(lua, true);
  if (routine->parameter_count > 1)
    return push_routine(lua, routine);
  lua_settop(lua, 1);
  return call_routine(lua, routine);
}
