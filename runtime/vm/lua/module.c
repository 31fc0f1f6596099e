// The C half of `require "mbt"`. mbt.lua is the other, and sandbox.lua closes a sandbox's doors.
#include "runtime/vm/lua/bridge.h"
#include "runtime/vm/request.h"

static const char MODULE_TEXT[] = {
#embed "runtime/vm/lua/mbt.lua"
};

static const char SANDBOX_TEXT[] = {
#embed "runtime/vm/lua/sandbox.lua"
};

int bridge_raise(lua_State *lua) {
  lua_pushstring(lua, bridge_of(lua)->vm->fault.message);
  return lua_error(lua);
}

static int call_uninterrupted(lua_State *lua) {
  Bridge *bridge = bridge_of(lua);
  Frame *frame = bridge->vm->frame;
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_insert(lua, 1);
  bridge->in_lua = false;
  int status = lua_pcall(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0);
  bridge->in_lua = true;
  bridge->vm->frame = frame;
  return status == LUA_OK ? lua_gettop(lua) : lua_error(lua);
}

void bridge_push_native(lua_State *lua, lua_CFunction function, int upvalues) {
  lua_pushcclosure(lua, function, upvalues);
  lua_pushcclosure(lua, call_uninterrupted, 1);
}

static int spell(lua_State *lua) {
  Vm *vm = bridge_of(lua)->vm;
  Value value;
  if (!bridge_pull(lua, 1, type_basic(TYPE_WIDGET), &value) ||
      !collection_text(vm, &value, 1, "", &value))
    return bridge_raise(lua);
  bridge_push(lua, value);
  return 1;
}

static int refuse(lua_State *lua) {
  bridge_of(lua)->refused = true;
  lua_pushfstring(lua, "only a keyword, a query or an oracle may use `%s`",
                  luaL_checkstring(lua, 1));
  return lua_error(lua);
}

static int run_file(lua_State *lua) {
  bridge_run_file(lua, lua_touserdata(lua, lua_upvalueindex(1)));
  return 1;
}

// A searcher, in the terms of Lua's `require`.
static int find_module(lua_State *lua) {
  const LuaFile *file =
      bridge_find_module(bridge_of(lua)->vm->script->lua, luaL_checkstring(lua, 1));
  if (!file)
    return 0;
  lua_pushlightuserdata(lua, (void *)file);
  lua_pushcclosure(lua, run_file, 1);
  return 1;
}

// Calls the function that is the second argument while a setting of the vm is changed.
static int call_with(lua_State *lua, int64_t *setting, int64_t value) {
  luaL_checktype(lua, 2, LUA_TFUNCTION);
  int64_t earlier = *setting;
  *setting = value;
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_replace(lua, 1);
  int status = lua_pcall(lua, lua_gettop(lua) - 2, LUA_MULTRET, 1);
  *setting = earlier;
  return status == LUA_OK ? lua_gettop(lua) - 1 : lua_error(lua);
}

static int with_app(lua_State *lua) {
  const Program *program = bridge_of(lua)->vm->script->program;
  const char *name = luaL_checkstring(lua, 1);
  for (uint32_t i = 0; i < program->app_count; i++)
    if (g_str_equal(program->apps[i].name, name))
      return call_with(lua, &bridge_of(lua)->vm->app, i);
  return luaL_error(lua, "the script has no app `%s`", name);
}

static int with_timeout(lua_State *lua) {
  lua_Integer milliseconds = luaL_checkinteger(lua, 1);
  return call_with(lua, &bridge_of(lua)->vm->timeout, MAX(milliseconds, 0));
}

static int now(lua_State *lua) {
  lua_pushinteger(lua, g_get_monotonic_time() / 1000);
  return 1;
}

static int resolve_address(lua_State *lua) {
  const char *address = luaL_checkstring(lua, 1), *base = luaL_checkstring(lua, 2);
  char *whole = g_uri_resolve_relative(base, address,
                                       G_URI_FLAGS_ENCODED | G_URI_FLAGS_PARSE_RELAXED, nullptr);
  lua_pushstring(lua, whole ? arena_adopt(bridge_of(lua)->vm->arena, whole, g_free) : address);
  return 1;
}

// The files are relative to the Lua file that names them.
static bool resolve_files(lua_State *lua, Value *options) {
  Vm *vm = bridge_of(lua)->vm;
  const Type *paths =
      type_collection(vm->arena, TYPE_MAP, type_basic(TYPE_STRING), type_basic(TYPE_PATH));
  const Value *given = value_lookup(*options, value_string("files"));
  Frame frame = {.caller = vm->frame, .place = bridge_place(lua)};
  vm->frame = &frame;
  Value files;
  bool done = !given || (convert_value(vm, *given, paths, &files) &&
                         collection_set_index(vm, options, value_string("files"), files));
  vm->frame = frame.caller;
  return done;
}

// Takes the method, the address, the options and the timeout. Gives the reply, or nil and why not.
static int send_request(lua_State *lua) {
  Bridge *bridge = bridge_of(lua);
  Vm *vm = bridge->vm;
  Deadline deadline = deadline_after(luaL_checkinteger(lua, 4));
  Value method, address, options;
  const Type *string = type_basic(TYPE_STRING);
  if (!bridge_pull(lua, 1, string, &method) || !bridge_pull(lua, 2, string, &address) ||
      !bridge_pull(lua, 3, type_collection(vm->arena, TYPE_MAP, string, type_basic(TYPE_JSON)),
                   &options) ||
      !resolve_files(lua, &options))
    return bridge_raise(lua);
  if (!bridge->http)
    bridge->http = http_create(nullptr);
  HttpRequest request = {method.text, address.text};
  HttpReply reply = {HTTP_MALFORMED, request_complete(vm->arena, &request, options)};
  if (!reply.reason)
    reply = http_send(bridge->http, vm->arena, &request, deadline, vm->host.cancel);
  bridge->idle = 0;
  budget_renew(vm);
  if (reply.outcome == HTTP_ANSWERED) {
    bridge_push(lua, reply_to_value(vm->arena, &reply));
    return 1;
  }
  lua_pushnil(lua);
  lua_pushfstring(lua, "%s %s: %s", request.method, request.url, reply.reason);
  return 2;
}

static void push_natives(lua_State *lua) {
  static const luaL_Reg NATIVES[] = {
      {"find_module", find_module},
      {"index_module", bridge_index_module},
      {"index_widget", bridge_index_widget},
      {"now", now},
      {"refuse", refuse},
      {"resolve", resolve_address},
      {"send", send_request},
      {"spell", spell},
  };
  lua_newtable(lua);
  for (size_t i = 0; i < G_N_ELEMENTS(NATIVES); i++) {
    bridge_push_native(lua, NATIVES[i].func, 0);
    lua_setfield(lua, -2, NATIVES[i].name);
  }
  lua_pushcfunction(lua, bridge_trace_error);
  luaL_setfuncs(lua, (luaL_Reg[]){{"with", with_app}, {"with_timeout", with_timeout}, {}}, 1);
  lua_pushcfunction(lua, bridge_trace_error);
  lua_setfield(lua, -2, "trace");
  lua_pushlightuserdata(lua, nullptr);
  lua_setfield(lua, -2, "null");
  luaL_newmetatable(lua, OBJECT_METATABLE);
  lua_setfield(lua, -2, "object_metatable");
  luaL_newmetatable(lua, WIDGET_METATABLE);
  lua_setfield(lua, -2, "widget_metatable");
  lua_pushstring(lua, "");
  const LuaFiles *files = bridge_of(lua)->vm->script->lua;
  for (size_t i = 0; i < files->folder_count; i++) {
    lua_pushfstring(lua, "%s/?.lua;%s/?/init.lua;", files->folders[i], files->folders[i]);
    lua_concat(lua, 2);
  }
  lua_setfield(lua, -2, "path");
}

static void run_with_natives(lua_State *lua, const char *text, size_t length) {
  if (luaL_loadbufferx(lua, text, length, "=mbt", "t") != LUA_OK)
    lua_error(lua);
  lua_pushvalue(lua, -2);
  lua_call(lua, 1, 0);
}

int bridge_open_module(lua_State *lua) {
  static const luaL_Reg PURE_LIBRARIES[] = {
      {LUA_GNAME, luaopen_base},       {LUA_COLIBNAME, luaopen_coroutine},
      {LUA_TABLIBNAME, luaopen_table}, {LUA_STRLIBNAME, luaopen_string},
      {LUA_MATHLIBNAME, luaopen_math}, {LUA_UTF8LIBNAME, luaopen_utf8},
  };
  bool sandboxed = bridge_of(lua)->sandboxed;
  for (size_t i = 0; sandboxed && i < G_N_ELEMENTS(PURE_LIBRARIES); i++)
    luaL_requiref(lua, PURE_LIBRARIES[i].name, PURE_LIBRARIES[i].func, true);
  if (!sandboxed)
    luaL_openlibs(lua);
  push_natives(lua);
  if (sandboxed)
    run_with_natives(lua, SANDBOX_TEXT, sizeof SANDBOX_TEXT);
  run_with_natives(lua, MODULE_TEXT, sizeof MODULE_TEXT);
  return 0;
}
