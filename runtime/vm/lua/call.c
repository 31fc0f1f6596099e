// Calling a routine that is written in Lua, and turning its errors into faults.
#include "runtime/vm/lua/bridge.h"

static constexpr int HOOK_INSTRUCTIONS = 100'000;
static constexpr uint64_t IDLE_LIMIT = 1'000'000'000;

// ---- Errors

static void make_error_text(lua_State *lua) {
  if (lua_type(lua, 1) == LUA_TSTRING)
    return;
  if (!lua_istable(lua, 1) || luaL_getmetafield(lua, 1, "__tostring") != LUA_TNIL ||
      lua_getfield(lua, 1, "message") != LUA_TSTRING) {
    if (lua_isnil(lua, 1) ||
        (lua_istable(lua, 1) && luaL_getmetafield(lua, 1, "__tostring") == LUA_TNIL))
      lua_pushfstring(lua, "an error was raised with %s in place of a message",
                      lua_isnil(lua, 1) ? "nil" : "a table");
    else
      luaL_tolstring(lua, 1, nullptr);
  }
  lua_replace(lua, 1);
}

int bridge_trace_error(lua_State *lua) {
  Bridge *bridge = bridge_of(lua);
  make_error_text(lua);
  const char *message = lua_tostring(lua, 1);
  lua_settop(lua, 1);
  // An error that is caught and raised again keeps its first place.
  if (bridge->trace_length && bridge->traced == g_str_hash(message))
    return 1;
  bridge->trace_length = 0;
  lua_Debug level;
  for (int i = 1; i < LUA_LEVELS_SEARCHED && bridge->trace_length < LUA_TRACE_LIMIT &&
                  lua_getstack(lua, i, &level);
       i++) {
    lua_getinfo(lua, "Slf", &level);
    if (lua_tocfunction(lua, -1) == bridge_invoke) // the rest belongs to an outer call
      break;
    Span span = bridge_line(bridge->vm->script->lua, level.source, level.currentline);
    const char *place = lua_pushfstring(lua, "%s:%d: ", level.short_src, level.currentline);
    if ((span.source || g_str_equal(level.source, "=mbt")) && g_str_has_prefix(message, place)) {
      message += strlen(place);
      bridge->trace_length = 0; // `error(message, 2)` blames the caller
    }
    if (span.source)
      bridge->trace[bridge->trace_length++] = span;
    lua_pop(lua, 2);
  }
  bridge->traced = g_str_hash(lua_pushstring(lua, message));
  return 1;
}

bool bridge_protect(Bridge *bridge, lua_CFunction function, void *argument) {
  lua_State *lua = bridge->lua;
  Vm *vm = bridge->vm;
  if (!lua_checkstack(lua, 3))
    return vm_raise(vm, FAULT_LIMIT, "Lua's stack is full");
  int top = lua_gettop(lua);
  uint64_t faults = vm->fault_count;
  bridge->trace_length = 0;
  lua_pushcfunction(lua, bridge_trace_error);
  lua_pushcfunction(lua, function);
  lua_pushlightuserdata(lua, argument);
  bridge->in_lua = true;
  int status = lua_pcall(lua, 1, 0, top + 1);
  bridge->in_lua = false;
  const char *message =
      status != LUA_OK && lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "";
  // A fault of something that Lua called is already placed, in both languages.
  bool placed = vm->fault_count != faults && bridge->placed == vm->fault_count &&
                g_str_equal(message, vm->fault.message);
  if (status != LUA_OK && !placed) {
    vm_raise(vm, bridge->sandboxed ? FAULT_VALUE : FAULT_HOST, "%s",
             value_from_bytes(vm->arena, message, strlen(message)).text);
    while (bridge->trace_length)
      vm_blame(vm, bridge->trace[--bridge->trace_length]);
  }
  lua_settop(lua, top);
  return status == LUA_OK;
}

// ---- Arguments and results

static void set_variables(lua_State *lua, const char *name, const Model *model,
                          const Value *values) {
  lua_newtable(lua);
  for (uint32_t i = 0; model && values && i < model->variable_count; i++)
    if (!model->variables[i].hidden) {
      bridge_push(lua, values[i]);
      lua_setfield(lua, -2, model->variables[i].name);
    }
  lua_setfield(lua, -2, name);
}

static void set_name(lua_State *lua, const char *key, const char *name) {
  lua_pushstring(lua, name);
  lua_setfield(lua, -2, key);
}

static void push_context(lua_State *lua, const Occasion *occasion) {
  const Rule *rule = occasion->transition ? occasion->transition->rule : nullptr;
  lua_createtable(lua, 0, 7);
  set_name(lua, "model", occasion->model ? occasion->model->name : nullptr);
  set_name(lua, "state", occasion->state ? occasion->state->name : nullptr);
  set_name(lua, "from", rule ? occasion->transition->from->name : nullptr);
  set_name(lua, "event", rule ? rule->name : nullptr);
  lua_newtable(lua);
  for (uint32_t i = 0; rule && i < rule->parameter_count; i++) {
    bridge_push(lua, occasion->arguments[i]);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, -3, i + 1);
    lua_setfield(lua, -2, rule->parameters[i].name);
  }
  lua_setfield(lua, -2, "args");
  const Value *now = bridge_of(lua)->vm->variables;
  set_variables(lua, "vars", occasion->model, now);
  set_variables(lua, "before", occasion->model, occasion->before ?: now);
}

// The function's two results are on top. False after a fault.
static bool take_result(lua_State *lua, const Routine *routine, Value *result) {
  Vm *vm = bridge_of(lua)->vm;
  const Type *type = routine->result;
  bool has_reason = lua_type(lua, -1) == LUA_TSTRING;
  bool gives = routine->kind != NODE_ORACLE && type->kind != TYPE_NOTHING;
  bool is_false = lua_isboolean(lua, -2) && !lua_toboolean(lua, -2);
  bool false_is_a_value = gives && (type->kind == TYPE_BOOL || type->kind == TYPE_JSON);
  if (has_reason && (lua_isnil(lua, -2) || (is_false && !false_is_a_value))) {
    size_t length;
    const char *reason = lua_tolstring(lua, -1, &length);
    return vm_raise(vm, FAULT_VALUE, "%s", value_from_bytes(vm->arena, reason, length).text);
  }
  if (!gives)
    return !is_false || vm_raise(vm, FAULT_VALUE, "`%s` returned false", routine->name);
  if (lua_isnil(lua, -2) && type->kind != TYPE_JSON)
    return vm_raise(vm, FAULT_VALUE, "`%s` returned nothing, but its result is of type `%s`",
                    routine->name, type_spelling(vm->arena, type));
  if (!bridge_pull(lua, -2, type, result))
    return vm_raise(vm, vm->fault.kind, "the result of `%s`: %s", routine->name, vm->fault.message);
  return check_ranges(vm, *result, type, arena_printf(vm->arena, "%s()", routine->name));
}

int bridge_invoke(lua_State *lua) {
  Bridge *bridge = bridge_of(lua);
  const Invocation *invocation = lua_touserdata(lua, 1);
  const Routine *routine = invocation->routine;
  bridge_push_function(lua, routine);
  int function = lua_gettop(lua);
  lua_pushvalue(lua, function);
  for (uint32_t i = 0; i < routine->parameter_count; i++)
    bridge_push(lua, invocation->arguments[i]);
  if (routine->kind == NODE_ORACLE)
    push_context(lua, invocation->occasion ?: &(Occasion){});
  lua_call(lua, lua_gettop(lua) - function - 1, 2);

  bridge->in_lua = false;
  if (take_result(lua, routine, invocation->result))
    return 0;
  lua_Debug definition;
  lua_pushvalue(lua, function);
  lua_getinfo(lua, ">S", &definition);
  vm_blame(bridge->vm,
           bridge_line(bridge->vm->script->lua, definition.source, definition.linedefined));
  bridge->placed = bridge->vm->fault_count;
  return bridge_raise(lua);
}

// ---- The state of the app half

// Once it objects it does so at every instruction, so that a `pcall` in a loop cannot go on.
static void watch(lua_State *lua, lua_Debug *) {
  Bridge *bridge = bridge_of(lua);
  bridge->idle += HOOK_INSTRUCTIONS;
  bool cancelled = cancel_requested(bridge->vm->host.cancel),
       over = cancelled || bridge->idle > IDLE_LIMIT;
  lua_sethook(lua, watch, LUA_MASKCOUNT, over ? 1 : HOOK_INSTRUCTIONS);
  if (over) {
    lua_pushstring(
        lua, cancelled ? "interrupted"
                       : "this Lua code has run a billion instructions without a step or a read");
    lua_error(lua);
  }
}

static bool open_app_state(Vm *vm, Bridge *bridge) {
  *bridge = (Bridge){vm, luaL_newstate()};
  *(Bridge **)lua_getextraspace(bridge->lua) = bridge;
  lua_sethook(bridge->lua, watch, LUA_MASKCOUNT, HOOK_INSTRUCTIONS);
  return bridge_protect(bridge, bridge_open_module, nullptr);
}

static bool call_app_half(Vm *vm, const Invocation *invocation) {
  Bridge *bridge = &vm->lua->app;
  if (!vm->host.call)
    return vm_fail(vm, "`%s` needs an app, and none is running", invocation->routine->name);
  if (!bridge->lua && !open_app_state(vm, bridge))
    return false;
  Bridge outer = *bridge;
  if (!outer.running) {
    bridge->idle = 0;
    if (bridge->http) // so that one test's session does not leak into the next
      http_forget_cookies(bridge->http);
  }
  bridge->running = invocation->routine;
  bridge->app = vm->app;
  bool done = bridge_protect(bridge, bridge_invoke, (void *)invocation);
  bridge->running = outer.running;
  bridge->app = outer.app;
  return done;
}

bool lua_call_routine(Vm *vm, const Routine *routine, const Value *arguments,
                      const Occasion *occasion, Value *result) {
  if (!vm->lua)
    vm->lua = g_new0(LuaStates, 1);
  // With no line of the script to call it, as for an oracle, its declaration stands for one.
  Frame frame = {.caller = vm->frame};
  if (!vm->frame && !vm->script->lua->of_routine[routine->index]->library)
    frame.place = routine->node->name->span;
  vm->frame = &frame;
  Invocation invocation = {routine, arguments, occasion, result};
  bool done =
      routine->kind == NODE_FUNCTION ? pure_call(vm, &invocation) : call_app_half(vm, &invocation);
  vm->frame = frame.caller;
  return done;
}

void lua_release(Vm *vm) {
  if (!vm->lua)
    return;
  vm->host = (Host){}; // a finalizer may call a step
  g_clear_pointer(&vm->lua->app.lua, lua_close);
  http_free(vm->lua->app.http);
  pure_free(vm->lua->pure);
  g_free(vm->lua);
}
