// Finding, reading and checking a script's Lua files.
#include "runtime/vm/lua/bridge.h"

static const char LINKS_TEXT[] = {
#embed "stdlib/links.lua"
};

static const char IMPORTED_TEXT[] = {
#embed "stdlib/imported.lua"
};

static const struct {
  const char *name, *text;
  size_t length;
} LIBRARY_FILES[] = {{"links.lua", LINKS_TEXT, sizeof LINKS_TEXT},
                     {"imported.lua", IMPORTED_TEXT, sizeof IMPORTED_TEXT}};

static LuaFile *add_file(LuaFiles *files, LuaFile file) {
  LuaFile *added = arena_copy(files->arena, &file, sizeof file);
  arena_push(files->arena, files->all, files->count, added);
  return added;
}

static const LuaFile *file_at(const LuaFiles *files, const char *path) {
  for (size_t i = 0; i < files->count; i++)
    if (g_str_equal(files->all[i]->source->path, path))
      return files->all[i];
  return nullptr;
}

static const LuaFile *read_file(LuaFiles *files, const char *folder, const char *name,
                                GError **error) {
  bool as_it_is = g_path_is_absolute(name) || g_str_equal(folder, ".");
  const char *path = as_it_is ? name : arena_printf(files->arena, "%s/%s", folder, name);
  const LuaFile *known = file_at(files, path);
  const Source *source = known ? nullptr : source_read(files->arena, path, error);
  return source ? add_file(files, (LuaFile){source}) : known;
}

const LuaFile *bridge_find_module(LuaFiles *files, const char *name) {
  const LuaFile *file = g_hash_table_lookup(files->modules, name);
  if (file || files->sealed || !*name || strchr("./", *name))
    return file;
  g_autofree char *stem = g_strdelimit(g_strdup(name), ".", '/');
  g_autofree char *plain = g_strconcat(stem, ".lua", nullptr),
                  *package = g_strconcat(stem, "/init.lua", nullptr);
  for (size_t i = 0; i < files->folder_count && !file; i++)
    file = read_file(files, files->folders[i], plain, nullptr)
               ?: read_file(files, files->folders[i], package, nullptr);
  if (file)
    g_hash_table_insert(files->modules, arena_text(files->arena, name, strlen(name)), (void *)file);
  return file;
}

Span bridge_line(const LuaFiles *files, const char *chunk_name, int line) {
  const LuaFile *file = *chunk_name == '@' ? file_at(files, chunk_name + 1) : nullptr;
  if (!file || file->library || line < 1)
    return (Span){};
  const Source *source = file->source;
  uint32_t start = source->line_starts[MIN((uint32_t)line, source->line_count) - 1];
  start += strspn(source->text + start, " \t");
  return (Span){source, start, start + strcspn(source->text + start, "\r\n")};
}

Span bridge_place(lua_State *lua) {
  lua_Debug level;
  for (int i = 0; i < LUA_LEVELS_SEARCHED && lua_getstack(lua, i, &level); i++) {
    lua_getinfo(lua, "Sl", &level);
    Span span = bridge_line(bridge_of(lua)->vm->script->lua, level.source, level.currentline);
    if (span.source)
      return span;
  }
  return (Span){};
}

// Lua's message is `name:line: what`, where a long name is cut short.
static int raise_syntax_error(lua_State *lua, const char *chunk_name) {
  Bridge *bridge = bridge_of(lua);
  const char *message = lua_tostring(lua, -1);
  for (const char *colon = strchr(message, ':'); colon; colon = strchr(colon + 1, ':')) {
    char *end;
    long line = strtol(colon + 1, &end, 10);
    if (line > 0 && g_str_has_prefix(end, ": ")) {
      bridge->trace[0] = bridge_line(bridge->vm->script->lua, chunk_name, (int)line);
      bridge->trace_length = 1;
      bridge->traced = g_str_hash(lua_pushstring(lua, end + 2));
      break;
    }
  }
  return lua_error(lua);
}

void bridge_run_file(lua_State *lua, const LuaFile *file) {
  if (lua_rawgetp(lua, LUA_REGISTRYINDEX, file) != LUA_TNIL)
    return;
  const Source *source = file->source;
  size_t start = source->line_starts[0];
  if (source->text[start] == '#') // as the `lua` command skips a `#!` line
    start += strcspn(source->text + start, "\n");
  const char *name = lua_pushfstring(lua, "@%s", source->path);
  if (luaL_loadbufferx(lua, source->text + start, source->length - start, name, "t") != LUA_OK)
    raise_syntax_error(lua, name);
  lua_call(lua, 0, 1);
  if (lua_isnil(lua, -1))
    lua_pushboolean(lua, true);
  lua_pushvalue(lua, -1);
  lua_rawsetp(lua, LUA_REGISTRYINDEX, file);
}

void bridge_push_function(lua_State *lua, const Routine *routine) {
  const LuaFile *file = bridge_of(lua)->vm->script->lua->of_routine[routine->index];
  const char *name = routine->node->subject->text;
  bridge_run_file(lua, file);
  if (!lua_istable(lua, -1))
    luaL_error(lua, "%s must end by returning a table of its functions: `return { %s = %s }`", name,
               routine->name, routine->name);
  int table = lua_gettop(lua);
  if (lua_getfield(lua, table, routine->name) == LUA_TFUNCTION)
    return;
  Spelling spelling = {routine->name};
  for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1))
    if (lua_type(lua, -2) == LUA_TSTRING && lua_isfunction(lua, -1)) {
      bridge_of(lua)->in_lua = false;
      spelling_consider(&spelling, lua_tostring(lua, -2));
    }
  const char *hint =
      spelling.best ? lua_pushfstring(lua, "; did you mean `%s`?", spelling.best) : "";
  luaL_error(lua, "the table that %s returns has no function `%s`%s", name, routine->name, hint);
}

static const LuaFile *library_file(LuaFiles *files, const char *name) {
  const char *path = arena_printf(files->arena, "<mbt>/%s", name);
  const LuaFile *known = file_at(files, path);
  if (known)
    return known;
  for (size_t i = 0; i < G_N_ELEMENTS(LIBRARY_FILES); i++)
    if (g_str_equal(LIBRARY_FILES[i].name, name))
      return add_file(files, (LuaFile){source_new(files->arena, path, LIBRARY_FILES[i].text,
                                                  LIBRARY_FILES[i].length),
                                       .library = true});
  g_error("the standard library has no %s", name);
}

static const LuaFile *users_file(LuaFiles *files, const Node *name, Diagnostics *diagnostics) {
  g_autofree char *beside = g_path_get_dirname(name->span.source->path);
  g_autoptr(GError) error = nullptr;
  size_t count = files->count;
  const LuaFile *file = read_file(files, beside, name->text, &error);
  if (!file)
    diagnose_error(diagnostics, name->span, "cannot read %s: %s", name->text, error->message);
  else if (files->count > count)
    arena_push(files->arena, files->folders, files->folder_count,
               arena_adopt(files->arena, g_path_get_dirname(file->source->path), g_free));
  return file;
}

static int look_for_function(lua_State *lua) {
  bridge_push_function(lua, lua_touserdata(lua, 1));
  return 0;
}

// A file with no pure function may open files or load modules at its top level. Only a run can
// tell what such a file returns.
static void check_file(Vm *vm, const LuaFile *file, Diagnostics *diagnostics) {
  const Program *program = vm->script->program;
  const LuaFile **of_routine = vm->script->lua->of_routine;
  const Routine *first = nullptr, *pure = nullptr;
  for (uint32_t i = program->routine_count; i-- > 0;)
    if (of_routine[i] == file) {
      first = program->routines[i];
      pure = first->kind == NODE_FUNCTION ? first : pure;
    }
  if (!first)
    return;
  Frame frame = {.place = (pure ?: first)->node->subject->span};
  vm->frame = &frame;
  bool refused;
  Sandbox *sandbox = sandbox_open(vm, file, &refused);
  if (!sandbox && !refused)
    vm_diagnose(vm, diagnostics);
  else if (!sandbox && pure)
    diagnostic_hint(vm_diagnose(vm, diagnostics),
                    "the function `%s` must be pure, and so must the top level of its file; move "
                    "this into a keyword, or the function into a file of its own",
                    pure->name);
  for (uint32_t i = 0; sandbox && i < program->routine_count; i++) {
    frame.place = program->routines[i]->node->name->span;
    if (of_routine[i] == file && !sandbox_run(sandbox, look_for_function, program->routines[i]))
      vm_diagnose(vm, diagnostics);
  }
  g_clear_pointer(&sandbox, sandbox_free);
  vm->frame = nullptr;
}

bool lua_load_files(Script *script, Diagnostics *diagnostics) {
  const Program *program = script->program;
  Arena *arena = script->arena;
  LuaFiles *files = script->lua = arena_new(arena, LuaFiles, 1);
  *files =
      (LuaFiles){arena, .of_routine = arena_new(arena, const LuaFile *, program->routine_count)};
  files->modules = arena_adopt(arena, g_hash_table_new(g_str_hash, g_str_equal),
                               (GDestroyNotify)g_hash_table_unref);
  size_t errors = diagnostics->error_count;
  bool read = true;
  for (uint32_t i = 0; i < program->routine_count; i++) {
    const Node *node = program->routines[i]->node;
    if (program->routines[i]->origin != ORIGIN_LUA)
      continue;
    files->of_routine[i] = program_has_source(program, node->span.source)
                               ? users_file(files, node->subject, diagnostics)
                               : library_file(files, node->subject->text);
    read = read && files->of_routine[i];
  }
  g_autoptr(Vm) vm = files->folder_count ? vm_create(script, nullptr) : nullptr;
  for (size_t i = 0; vm && i < files->count && vm->fault.kind != FAULT_LIMIT; i++) {
    budget_renew(vm);
    if (!files->all[i]->library)
      check_file(vm, files->all[i], diagnostics);
  }
  files->sealed = true;
  return read && diagnostics->error_count == errors && !(vm && vm->fault.kind == FAULT_LIMIT);
}
