#include "runtime/output/lua_types.h"

#include <string.h>

// What is the same for every script. The script's own routines go before its last line.
static const char COMMON[] = {
#embed "runtime/output/lua_types.lua" suffix(, '\0')
};

static const char *const RESERVED[] = {"and",   "break", "do",       "else",  "elseif", "end",
                                       "false", "for",   "function", "goto",  "if",     "in",
                                       "local", "nil",   "not",      "or",    "repeat", "return",
                                       "then",  "true",  "until",    "while", nullptr};

static bool is_identifier(const char *name) {
  return *name && !g_ascii_isdigit(*name) && !g_strv_contains(RESERVED, name) &&
         !name[strspn(name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_")];
}

static void append_quoted(GString *out, const char *text) {
  g_string_append_c(out, '"');
  for (; *text; text++)
    if (g_ascii_iscntrl(*text) || *text == '"' || *text == '\\')
      g_string_append_printf(out, "\\%03d", *text);
    else
      g_string_append_c(out, *text);
  g_string_append_c(out, '"');
}

static void append_key(GString *out, const char *name, const char *before_identifier) {
  if (is_identifier(name)) {
    g_string_append_printf(out, "%s%s", before_identifier, name);
    return;
  }
  g_string_append_c(out, '[');
  append_quoted(out, name);
  g_string_append_c(out, ']');
}

// Records that hold records could multiply without end, so only the outer two are spelt out.
static void append_type(GString *out, const Type *type, int records) {
  static const char *const SIMPLE[] = {[TYPE_BOOL] = "boolean",     [TYPE_INT] = "integer",
                                       [TYPE_REAL] = "number",      [TYPE_DURATION] = "integer",
                                       [TYPE_STRING] = "string",    [TYPE_PATH] = "string",
                                       [TYPE_WIDGET] = "mbt.Widget"};
  if (type->kind == TYPE_LIST || type->kind == TYPE_SET) {
    append_type(out, type->element, records);
    g_string_append(out, "[]");
  } else if (type->kind == TYPE_MAP) {
    g_string_append(out, "table<");
    append_type(out, type->key, records);
    g_string_append(out, ", ");
    append_type(out, type->element, records);
    g_string_append_c(out, '>');
  } else if (type->kind == TYPE_ENUM) {
    for (uint32_t i = 0; i < type->member_count; i++) {
      g_string_append_c(out, i ? '|' : '(');
      append_quoted(out, type->members[i].name);
    }
    g_string_append_c(out, ')');
  } else if (type->kind == TYPE_RECORD && type->member_count && records < 2) {
    for (uint32_t i = 0; i < type->member_count; i++) {
      g_string_append(out, i ? ", " : "{ ");
      append_key(out, type->members[i].name, "");
      g_string_append(out, ": ");
      append_type(out, type->members[i].type, records + 1);
    }
    g_string_append(out, " }");
  } else {
    const char *simple = type->kind < G_N_ELEMENTS(SIMPLE) ? SIMPLE[type->kind] : nullptr;
    g_string_append(out, simple ?: "any");
  }
}

static void append_documentation(GString *out, Arena *arena, const Routine *routine) {
  const char *text = node_documentation(arena, routine->node);
  g_auto(GStrv) lines = g_strsplit_set(text ?: "", "\r\n", -1);
  for (char **line = lines; *line; line++)
    g_string_append_printf(out, "---%s\n", *line);
}

static const char *parameter_name(Arena *arena, const Routine *routine, uint32_t index) {
  const char *name = routine->parameters[index].name;
  return is_identifier(name)               ? name
         : g_strv_contains(RESERVED, name) ? arena_printf(arena, "%s_", name)
                                           : arena_printf(arena, "argument_%u", index + 1);
}

// The call with one table, which may give any argument by its name.
static void append_named_form(GString *out, const Routine *routine) {
  g_string_append(out, "---@overload fun(arguments: { [integer]: any");
  for (uint32_t i = 0; i < routine->parameter_count; i++) {
    g_string_append(out, ", ");
    append_key(out, routine->parameters[i].name, "");
    g_string_append(out, "?: ");
    append_type(out, routine->parameters[i].type, 0);
  }
  g_string_append(out, " })");
  if (routine->result->kind != TYPE_NOTHING) {
    g_string_append(out, ": ");
    append_type(out, routine->result, 0);
  }
  g_string_append_c(out, '\n');
}

static void append_function(GString *out, Arena *arena, const Routine *routine) {
  g_autoptr(GString) names = g_string_new(nullptr);
  g_string_append_c(out, '\n');
  append_documentation(out, arena, routine);
  for (uint32_t i = 0; i < routine->parameter_count; i++) {
    const Member *parameter = &routine->parameters[i];
    const char *name = parameter_name(arena, routine, i);
    g_string_append_printf(names, "%s%s", i ? ", " : "", name);
    g_string_append_printf(out, "---@param %s%s ", name, parameter->fallback ? "?" : "");
    append_type(out, parameter->type, 0);
    g_string_append_c(out, '\n');
  }
  if (routine->result->kind != TYPE_NOTHING) {
    g_string_append(out, "---@return ");
    append_type(out, routine->result, 0);
    g_string_append_c(out, '\n');
  }
  if (routine->parameter_count > 1 && !routine->attribute && is_identifier(routine->name))
    append_named_form(out, routine);
  // Editors weigh several signatures of one name only where each is a `function` statement.
  bool statement = is_identifier(routine->name);
  g_string_append(out, statement ? "function " : "");
  g_string_append(out, routine->attribute ? "Widget" : "mbt");
  append_key(out, routine->name, ".");
  g_string_append_printf(out, "%s(%s) end\n", statement ? "" : " = function", names->str);
}

static bool is_of_widget(const Routine *routine) {
  return routine->attribute && routine->parameters[0].type->kind == TYPE_WIDGET;
}

static bool is_field(const Routine *routine) {
  return is_of_widget(routine) && routine->parameter_count == 1;
}

void lua_types_write(GString *out, const Program *program) {
  g_autoptr(Arena) arena = arena_create();
  const char *ending = strstr(COMMON, "\nreturn mbt\n");
  g_string_append_len(out, COMMON, ending - COMMON);
  g_string_append(out, "\n---@class mbt.Widget\n");
  for (uint32_t i = 0; i < program->routine_count; i++) {
    const Routine *routine = program->routines[i];
    if (!is_field(routine))
      continue;
    append_documentation(out, arena, routine);
    g_string_append(out, "---@field ");
    append_key(out, routine->name, "");
    g_string_append_c(out, ' ');
    append_type(out, routine->result, 0);
    g_string_append_c(out, '\n');
  }
  g_string_append(out, "local Widget = {}\n");
  for (uint32_t i = 0; i < program->routine_count; i++) {
    const Routine *routine = program->routines[i];
    if (routine->kind != NODE_ORACLE && routine->node->kind != NODE_PARAMETER &&
        !is_field(routine) && routine->attribute == is_of_widget(routine))
      append_function(out, arena, routine);
  }
  g_string_append(out, ending);
}
