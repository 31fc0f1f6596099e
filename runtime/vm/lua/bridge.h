// What the files of this folder share.
//
// A vm has one Lua state with the whole standard library for keywords, queries and oracles, and a
// sandbox for each file that it needs a pure function from. Lua's errors are long jumps, so no
// function that calls into Lua holds anything that has to be freed.
#pragma once

#include "base/http.h"
#include "runtime/vm/lua/routines.h"

#include <lauxlib.h>
#include <lualib.h>
#include <signal.h>

// A file that a routine comes from, or that one of those requires.
typedef struct {
  const Source *source;
  bool library;
} LuaFile;

typedef struct LuaFiles {
  Arena *arena;
  const LuaFile **all, **of_routine;
  size_t count;
  GHashTable *modules;  // those that are required, by name
  const char **folders; // where `require` looks
  size_t folder_count;
  bool sealed; // the script is loaded, and threads may share this
} LuaFiles;

constexpr int LUA_TRACE_LIMIT = 8;
constexpr int LUA_LEVELS_SEARCHED = 50; // for the lines of an error

// A Lua state, with what its C functions need.
typedef struct {
  Vm *vm;
  lua_State *lua;
  bool sandboxed;
  bool refused;                 // the sandbox has refused something
  volatile sig_atomic_t in_lua; // only Lua's own code is running, so it may be abandoned
  const Routine *running;       // the innermost
  int64_t app;                  // the vm's, when that began
  uint64_t idle;                // instructions since the app last had a turn
  HttpClient *http;             // null until it is needed
  Span trace[LUA_TRACE_LIMIT];  // where the last error was raised, innermost first
  size_t trace_length;
  uint64_t placed; // the number of the last fault that has its Lua line already
  unsigned traced; // the hash of that error's text
} Bridge;

typedef struct Sandbox Sandbox;

typedef struct LuaStates {
  Bridge app;                 // its `lua` is null until it is needed
  struct PureFunctions *pure; // likewise
} LuaStates;

static inline Bridge *bridge_of(lua_State *lua) {
  return *(Bridge **)lua_getextraspace(lua);
}

// ---- values.c

void bridge_push(lua_State *lua, Value value);

// The Lua value at `index`, as a value of the type. False after a fault of the vm's.
bool bridge_pull(lua_State *lua, int index, const Type *type, Value *result);

constexpr char WIDGET_METATABLE[] = "widget";
constexpr char OBJECT_METATABLE[] = "mbt.object"; // marks an empty table as `{}`, not `[]`

// ---- module.c

// Makes `require "mbt"` work; in a sandbox, also takes away what it must not have.
int bridge_open_module(lua_State *lua);

// Raises the vm's last fault as a Lua error.
int bridge_raise(lua_State *lua);

// Pushes a C function that the sandbox does not interrupt, as one that calls malloc must not be.
// It takes the `upvalues` that are on the stack.
void bridge_push_native(lua_State *lua, lua_CFunction function, int upvalues);

// ---- dispatch.c

// `mbt[name]` and `widget[name]`: the script's routines of that name.
int bridge_index_module(lua_State *lua);
int bridge_index_widget(lua_State *lua);

// ---- files.c

// Pushes what the file returns, running it if this state has not.
void bridge_run_file(lua_State *lua, const LuaFile *file);

// Pushes the function of a routine, or raises an error that says why there is none.
void bridge_push_function(lua_State *lua, const Routine *routine);

// The file that `require` means by a name, or null.
const LuaFile *bridge_find_module(LuaFiles *files, const char *name);

// A line of a user's Lua file, from what lua_getinfo gave; otherwise it has no source.
Span bridge_line(const LuaFiles *files, const char *chunk_name, int line);

// The innermost line of a user's file that is running.
Span bridge_place(lua_State *lua);

// ---- call.c

// A message handler: it notes where an error was raised, unless that is known, and makes it text.
int bridge_trace_error(lua_State *lua);

// Runs `function` with `argument` as a light userdata, and turns an error into a fault.
bool bridge_protect(Bridge *bridge, lua_CFunction function, void *argument);

typedef struct {
  const Routine *routine;
  const Value *arguments;
  const Occasion *occasion;
  Value *result;
} Invocation;

// For bridge_protect, with an Invocation.
int bridge_invoke(lua_State *lua);

// ---- sandbox.c

// A sandbox that has run the file, or null after a fault. `*refused` then says whether the file
// tried something that only the app half may do.
Sandbox *sandbox_open(Vm *vm, const LuaFile *file, bool *refused);
void sandbox_free(Sandbox *sandbox);

// As bridge_protect, on the state as it was when the file had just run.
bool sandbox_run(Sandbox *sandbox, lua_CFunction function, void *argument);

// ---- pure.c

typedef struct PureFunctions PureFunctions;
void pure_free(PureFunctions *functions);

// Calls a pure function, or remembers what it gave.
bool pure_call(Vm *vm, const Invocation *invocation);
