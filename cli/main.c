#include "cli/console.h"

#include <signal.h>

// Null, after a message, if there is no such command.
static const Command *find_command(Arena *arena, const char *name) {
  const char **names = nullptr;
  size_t count = 0;
  for (const Command *const *command = COMMANDS; *command; command++) {
    if (g_str_equal((*command)->name, name)) {
      if ((*command)->run)
        return *command;
      console_error(STATUS_INPUT, "`mbt %s` is not supported yet", name);
      return nullptr;
    }
    if ((*command)->run)
      arena_push(arena, names, count, (*command)->name);
  }
  arena_push(arena, names, count, nullptr);
  if (name[0] == '-') {
    console_error(STATUS_INPUT, "a command must come before `%s`", name);
    console_hint("`mbt --help` lists the commands");
  } else if (g_str_has_suffix(name, ".mbt")) {
    console_error(STATUS_INPUT, "a command must come before `%s`", name);
    console_hint("did you mean `mbt run %s`?", name);
  } else {
    console_unknown("command", name, names);
  }
  return nullptr;
}

static Status show_help(const Command *command, FILE *stream) {
  g_autoptr(GString) text = g_string_new(nullptr);
  if (command)
    help_command(text, command);
  else
    help_overview(text);
  fputs(text->str, stream);
  return stream == stdout ? STATUS_OK : STATUS_INPUT;
}

static Status show_version() {
  puts("mbt " VERSION);
  return STATUS_OK;
}

static Status dispatch(Arena *arena, char **words) {
  if (!words[0])
    return show_help(nullptr, stderr);
  if (g_str_equal(words[0], "--version"))
    return show_version();
  bool help = g_strv_contains(WORDS("help", "--help", "-h"), words[0]);
  if (help && !words[1])
    return show_help(nullptr, stdout);

  Invocation invocation = {find_command(arena, words[help ? 1 : 0]), arena};
  if (!invocation.command || (!help && !invocation_parse(&invocation, words)))
    return STATUS_INPUT;
  if (help || option_flag(&invocation, "help"))
    return show_help(invocation.command, stdout);
  if (option_flag(&invocation, "version"))
    return show_version();
  for (const char **operand = invocation.operands; *operand; operand++)
    if (!output_allowed(&invocation, *operand))
      return STATUS_INPUT;
  return output_allowed(&invocation, nullptr) ? invocation.command->run(&invocation) : STATUS_INPUT;
}

int main(int, char **words) {
  // A closed pipe and a limit on file size are errors of the write that meets them, so that
  // browsers and drafts are still cleaned up.
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  g_autoptr(Arena) arena = arena_create();
  Status status = dispatch(arena, words + 1);
  Status flushed = output_flush();
  return (int)(status == STATUS_OK ? flushed : status);
}
