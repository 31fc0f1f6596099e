// Reads a command line against the command's table of options.
#include "cli/console.h"

const Option COMMON_OPTIONS[] = {
    {"output", "PATH", "write the result to a file, not to standard output", .letter = 'o'},
    {"seed", "N", "the seed of all random choices (default 0)", .number = true, .most = UINT64_MAX},
    {"set", "NAME=VALUE", "give a top-level `let` another value", .repeats = true},
    {"app", "NAME,...", "use these apps in the place of the script's first", .repeats = true},
    {"help", nullptr, "show this help", .letter = 'h'},
    {"version", nullptr, "show mbt's version"},
    {},
};

// An option, and what GOption found for it.
typedef struct {
  const Option *option;
  gboolean flag;
  char **values;
} Reading;

static bool value_fits(const Option *option, const char *value) {
  if (!*value) {
    console_error(STATUS_INPUT, "`--%s` needs a value", option->name);
  } else if (option->planned && g_strv_contains(option->planned, value)) {
    console_error(STATUS_INPUT, "`--%s %s` is not supported yet", option->name, value);
  } else if (option->choices && !g_strv_contains(option->choices, value)) {
    console_unknown(option->name, value, option->choices);
  } else if (option->number && !g_ascii_string_to_unsigned(value, 10, option->least, option->most,
                                                           nullptr, nullptr)) {
    console_error(STATUS_INPUT, "`--%s` takes a whole number from %lu to %lu, not `%s`",
                  option->name, option->least, option->most, value);
  } else {
    return true;
  }
  return false;
}

static bool record(Invocation *invocation, const Reading *reading) {
  const Option *option = reading->option;
  if (!reading->flag && !reading->values)
    return true;
  if (option->planned_option) {
    console_error(STATUS_INPUT, "`--%s` is not supported yet", option->name);
    return false;
  }
  if (reading->values && reading->values[1] && !option->repeats) {
    console_error(STATUS_INPUT, "`--%s` is given more than once", option->name);
    return false;
  }
  for (char **value = reading->values; value && *value; value++)
    if (!value_fits(option, *value))
      return false;
  g_hash_table_insert(invocation->given, (char *)option->name, reading->values);
  return true;
}

// GOption is told to leave unknown options among the operands, so that they get a suggestion.
static bool take_operands(Invocation *invocation, char **words, const Reading *readings,
                          size_t reading_count) {
  Arena *arena = invocation->arena;
  size_t count = 0;
  bool only_operands = false;
  for (; *words; words++) {
    if (!only_operands && g_str_equal(*words, "--")) {
      only_operands = true;
    } else if (only_operands || (*words)[0] != '-' || !(*words)[1]) {
      arena_push(arena, invocation->operands, count, *words);
    } else {
      const char **names = arena_new(arena, const char *, reading_count + 1);
      for (size_t i = 0; i < reading_count; i++)
        names[i] = arena_printf(arena, "--%s", readings[i].option->name);
      console_unknown("option", arena_text(arena, *words, strcspn(*words, "=")), names);
      return false;
    }
  }
  arena_push(arena, invocation->operands, count, nullptr);
  return true;
}

static bool operands_fit(const Invocation *invocation) {
  const Command *command = invocation->command;
  const char *shape = command->operands;
  size_t count = g_strv_length((char **)invocation->operands);
  if (count == 0 && shape && shape[0] != '[')
    console_error(STATUS_INPUT, "`mbt %s` needs a %.*s", command->name, (int)strcspn(shape, "."),
                  shape);
  else if (count > (shape ? 1 : 0) && !(shape && g_str_has_suffix(shape, "...")))
    console_error(STATUS_INPUT, "`%s` is one argument too many for `mbt %s`",
                  invocation->operands[shape ? 1 : 0], command->name);
  else
    return true;
  console_hint("for example: %s", command->example);
  return false;
}

static void take_common_options(Invocation *invocation) {
  invocation->output = option_text(invocation, "output");
  if (g_strcmp0(invocation->output, "-") == 0)
    invocation->output = nullptr;
  invocation->seed = option_number(invocation, "seed", 0);
  invocation->compile.assignments = option_list(invocation, "set");
  const char *const *apps = option_list(invocation, "app");
  if (apps) {
    g_autofree char *joined = g_strjoinv(",", (char **)apps);
    char **names = g_strsplit(joined, ",", -1);
    for (char **name = names; *name; name++)
      g_strstrip(*name);
    invocation->compile.apps = arena_adopt(invocation->arena, names, (GDestroyNotify)g_strfreev);
  }
}

bool invocation_parse(Invocation *invocation, char **words) {
  Arena *arena = invocation->arena;
  Reading *readings = nullptr;
  size_t count = 0;
  const Option *tables[] = {invocation->command->options, COMMON_OPTIONS};
  for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
    for (const Option *option = tables[i]; option && option->name; option++)
      arena_push(arena, readings, count, (Reading){option});

  // File names are taken as bytes; strings would be converted from the locale's encoding.
  GOptionEntry *entries = arena_new(arena, GOptionEntry, count + 1);
  for (size_t i = 0; i < count; i++) {
    const Option *option = readings[i].option;
    entries[i] =
        (GOptionEntry){option->name, option->letter,
                       .arg = option->value ? G_OPTION_ARG_FILENAME_ARRAY : G_OPTION_ARG_NONE,
                       .arg_data = option->value ? (void *)&readings[i].values : &readings[i].flag};
  }
  g_autoptr(GOptionContext) context = g_option_context_new(nullptr);
  g_option_context_set_help_enabled(context, false);
  g_option_context_set_ignore_unknown_options(context, true);
  g_option_context_add_main_entries(context, entries, nullptr);
  g_autoptr(GError) error = nullptr;
  int word_count = (int)g_strv_length(words);
  if (!g_option_context_parse(context, &word_count, &words, &error)) {
    error->message[0] = g_ascii_tolower(error->message[0]);
    console_error(STATUS_INPUT, "%s", error->message);
    return false;
  }
  words[word_count] = nullptr;

  invocation->given = arena_table(arena);
  for (size_t i = 0; i < count; i++)
    arena_adopt(arena, readings[i].values, (GDestroyNotify)g_strfreev);
  for (size_t i = 0; i < count; i++)
    if (!record(invocation, &readings[i]))
      return false;
  if (option_flag(invocation, "help") || option_flag(invocation, "version"))
    return true;
  take_common_options(invocation);
  return take_operands(invocation, words + 1, readings, count) && operands_fit(invocation);
}

const char *const *option_list(const Invocation *invocation, const char *name) {
  return g_hash_table_lookup(invocation->given, name);
}

static const char *const *choices_of(const Invocation *invocation, const char *name) {
  for (const Option *option = invocation->command->options; option && option->name; option++)
    if (g_str_equal(option->name, name))
      return option->choices;
  return nullptr;
}

const char *option_text(const Invocation *invocation, const char *name) {
  const char *const *values = option_list(invocation, name);
  if (!values)
    values = choices_of(invocation, name);
  return values ? values[0] : nullptr;
}

const char *option_format(const Invocation *invocation) {
  const char *dot = invocation->output ? strrchr(invocation->output, '.') : nullptr;
  if (dot && !option_flag(invocation, "format")) {
    const char *named = g_ascii_strcasecmp(dot, ".mmd") == 0 ? "mermaid" : dot + 1;
    for (const char *const *choice = choices_of(invocation, "format"); choice && *choice; choice++)
      if (g_ascii_strcasecmp(*choice, named) == 0)
        return *choice;
  }
  return option_text(invocation, "format");
}

uint64_t option_number(const Invocation *invocation, const char *name, uint64_t otherwise) {
  const char *text = option_text(invocation, name);
  return text ? g_ascii_strtoull(text, nullptr, 10) : otherwise;
}

bool option_flag(const Invocation *invocation, const char *name) {
  return g_hash_table_contains(invocation->given, name);
}
