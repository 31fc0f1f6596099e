// `--help`, made from the tables of commands and options.
#include "cli/command.h"

static void append_usage(GString *out, const Command *command) {
  g_string_append_printf(out, "%s%s%s", command->name, command->operands ? " " : "",
                         command->operands ? command->operands : "");
}

static void append_row(GString *out, const GString *left, const char *right) {
  g_string_append_printf(out, "  %-20s %s", left->str, right);
}

static void append_options(GString *out, const Option *options, const char *output) {
  for (const Option *option = options; option && option->name; option++) {
    if (option->planned_option)
      continue;
    g_autoptr(GString) left = g_string_new(nullptr);
    if (option->letter)
      g_string_append_printf(left, "-%c, ", option->letter);
    g_string_append_printf(left, "--%s", option->name);
    if (option->value)
      g_string_append_printf(left, " %s", option->value);
    append_row(out, left, output && option->letter == 'o' ? output : option->summary);
    for (size_t i = 0; option->choices && option->choices[i]; i++)
      g_string_append_printf(out, i == 0 ? ": %s (default)" : ", %s", option->choices[i]);
    g_string_append_c(out, '\n');
  }
}

void help_overview(GString *out) {
  g_string_append(out, "mbt plans and runs GUI tests from a model of an app.\n\n"
                       "Usage: mbt COMMAND [OPTION...]\n\nCommands:\n");
  for (const Command *const *command = COMMANDS; *command; command++) {
    if (!(*command)->run)
      continue;
    g_autoptr(GString) left = g_string_new(nullptr);
    append_usage(left, *command);
    append_row(out, left, (*command)->summary);
    g_string_append_c(out, '\n');
  }
  g_string_append(out, "\nOptions of every command:\n");
  append_options(out, COMMON_OPTIONS, nullptr);
  g_string_append(out, "\nExample:\n  mbt init demo && mbt run demo/cart.mbt\n\n"
                       "`mbt COMMAND --help` shows the options of a command.\n");
}

void help_command(GString *out, const Command *command) {
  g_string_append_printf(out, "%c%s.\n\nUsage: mbt ", g_ascii_toupper(command->summary[0]),
                         command->summary + 1);
  append_usage(out, command);
  g_string_append(out, " [OPTION...]\n\nOptions:\n");
  append_options(out, command->options, nullptr);
  append_options(out, COMMON_OPTIONS, command->output);
  g_string_append_printf(out, "\nExample:\n  %s\n", command->example);
}
