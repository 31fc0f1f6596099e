// Values to and from Lua's. Reading a table is raw, so it runs none of the user's code.
#include "runtime/vm/lua/bridge.h"

#include <math.h>

// nil would leave a hole in a table, so null is `mbt.json.null` there.
static void push_item(lua_State *lua, Value value) {
  if (value.kind == VALUE_NULL)
    lua_pushlightuserdata(lua, nullptr);
  else
    bridge_push(lua, value);
}

static void push_sequence(lua_State *lua, Value value) {
  lua_createtable(lua, (int)value.count, 0);
  for (uint32_t i = 0; i < value.count; i++) {
    push_item(lua, value.items[i]);
    lua_rawseti(lua, -2, i + 1);
  }
}

void bridge_push(lua_State *lua, Value value) {
  luaL_checkstack(lua, 4, nullptr);
  switch (value.kind) {
  case VALUE_NULL:
    lua_pushnil(lua);
    break;
  case VALUE_BOOL:
    lua_pushboolean(lua, value.integer != 0);
    break;
  case VALUE_INT:
  case VALUE_DURATION:
    lua_pushinteger(lua, value.integer);
    break;
  case VALUE_REAL:
    lua_pushnumber(lua, value.real);
    break;
  case VALUE_STRING:
    lua_pushlstring(lua, value.text, value.count);
    break;
  case VALUE_ENUM:
    lua_pushstring(lua, value.member->name);
    break;
  case VALUE_LIST:
  case VALUE_SET:
    push_sequence(lua, value);
    break;
  case VALUE_MAP:
    lua_createtable(lua, 0, (int)(value.count / 2));
    for (uint32_t i = 0; i < value.count; i += 2) {
      push_item(lua, value.items[i]);
      push_item(lua, value.items[i + 1]);
      lua_rawset(lua, -3);
    }
    if (!value.count)
      luaL_setmetatable(lua, OBJECT_METATABLE);
    break;
  case VALUE_RECORD:
    lua_createtable(lua, 0, (int)value.count);
    for (uint32_t i = 0; i < value.count; i++) {
      bridge_push(lua, value.items[i]);
      lua_setfield(lua, -2, value_record_type(value)->members[i].name);
    }
    break;
  case VALUE_WIDGET: // it may outlast the vm's arena, so it keeps its arguments as Lua's
    *(const Routine **)lua_newuserdatauv(lua, sizeof(Routine *), 1) = value_selector(value);
    luaL_setmetatable(lua, WIDGET_METATABLE);
    push_sequence(lua, value);
    lua_setiuservalue(lua, -2, 1);
    break;
  }
}

// The type only says which tables are maps: convert_value does the fitting afterwards.
static bool pull(lua_State *lua, int index, const Type *type, int depth, Value *result);

static bool pull_top(lua_State *lua, const Type *type, int depth, Value *result) {
  bool pulled = pull(lua, lua_gettop(lua), type, depth + 1, result);
  lua_pop(lua, 1);
  return pulled;
}

static bool is_marked_as_object(lua_State *lua, int index) {
  if (!lua_getmetatable(lua, index))
    return false;
  luaL_getmetatable(lua, OBJECT_METATABLE);
  bool marked = lua_rawequal(lua, -1, -2);
  lua_pop(lua, 2);
  return marked;
}

static const Type *type_of_entry(const Type *type, Value key) {
  if (!type || type->kind != TYPE_RECORD)
    return type ? type->element : nullptr;
  const Member *field = key.kind == VALUE_STRING ? type_member(type, key.text) : nullptr;
  return field ? field->type : nullptr;
}

static bool pull_table(lua_State *lua, int index, const Type *type, int depth, Value *result) {
  Vm *vm = bridge_of(lua)->vm;
  size_t count = 0, length = lua_rawlen(lua, index);
  bool sequence = !(type && (type->kind == TYPE_MAP || type->kind == TYPE_RECORD)) &&
                  !is_marked_as_object(lua, index);
  for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1), count++)
    sequence = sequence && lua_isinteger(lua, -2) && (size_t)lua_tointeger(lua, -2) - 1 < length;
  sequence = sequence && count == length;

  Value *items = budget_items(vm, sequence ? count : 2 * count);
  if (!items || !budget_spend(vm, 8 * count))
    return false;
  if (sequence) {
    for (size_t i = 0; i < count; i++) {
      lua_rawgeti(lua, index, (lua_Integer)i + 1);
      if (!pull_top(lua, type ? type->element : nullptr, depth, &items[i]))
        return false;
    }
    *result = value_list(items, count);
    return true;
  }
  lua_pushnil(lua);
  for (Value *entry = items; lua_next(lua, index); entry += 2)
    if (!pull(lua, lua_gettop(lua) - 1, type ? type->key : nullptr, depth + 1, &entry[0]) ||
        !pull_top(lua, type_of_entry(type, entry[0]), depth, &entry[1]))
      return false;
  return collection_sorted(vm, VALUE_MAP, items, 2 * count, result);
}

static bool pull_widget(lua_State *lua, int index, const Routine *selector, int depth,
                        Value *result) {
  Vm *vm = bridge_of(lua)->vm;
  Value *arguments = budget_items(vm, selector->parameter_count);
  if (!arguments)
    return false;
  lua_getiuservalue(lua, index, 1);
  for (uint32_t i = 0; i < selector->parameter_count; i++) {
    const Type *type = selector->parameters[i].type;
    lua_rawgeti(lua, -1, i + 1);
    if (!pull_top(lua, type, depth, &arguments[i]) ||
        !convert_value(vm, arguments[i], type, &arguments[i]))
      return false;
  }
  lua_pop(lua, 1);
  *result = value_widget(vm->arena, selector, arguments);
  return true;
}

static bool pull(lua_State *lua, int index, const Type *type, int depth, Value *result) {
  Vm *vm = bridge_of(lua)->vm;
  if (depth >= VALUE_DEPTH_LIMIT || !lua_checkstack(lua, 6))
    return vm_raise(vm, FAULT_VALUE, "a table holds itself, or is nested more than %d deep",
                    VALUE_DEPTH_LIMIT);
  *result = (Value){VALUE_NULL};
  switch (lua_type(lua, index)) {
  case LUA_TNONE:
  case LUA_TNIL:
  case LUA_TLIGHTUSERDATA:
    return true;
  case LUA_TBOOLEAN:
    *result = value_bool(lua_toboolean(lua, index));
    return true;
  case LUA_TNUMBER:
    double real = lua_tonumber(lua, index);
    *result = lua_isinteger(lua, index) ? value_int(lua_tointeger(lua, index)) : value_real(real);
    return isfinite(real) ||
           vm_raise(vm, FAULT_VALUE, "a number is %s", isnan(real) ? "NaN" : "infinite");
  case LUA_TSTRING:
    size_t length;
    const char *bytes = lua_tolstring(lua, index, &length);
    if (!budget_reserve(vm, length))
      return false;
    *result = value_from_bytes(vm->arena, bytes, length);
    return true;
  case LUA_TTABLE:
    return pull_table(lua, index, type, depth, result);
  default:
    const Routine **selector = luaL_testudata(lua, index, WIDGET_METATABLE);
    return selector ? pull_widget(lua, index, *selector, depth, result)
                    : vm_raise(vm, FAULT_VALUE, "a Lua %s is not a value that a script can hold",
                               luaL_typename(lua, index));
  }
}

bool bridge_pull(lua_State *lua, int index, const Type *type, Value *result) {
  int top = lua_gettop(lua);
  bool pulled = pull(lua, lua_absindex(lua, index), type, 0, result);
  lua_settop(lua, top);
  return pulled && convert_value(bridge_of(lua)->vm, *result, type, result);
}
