#include "runtime/drivers/web/programs.h"

#include "base/process.h"

const char *program_find(Arena *arena, const char *const *names) {
  for (; *names; names++) {
    char *path = g_find_program_in_path(*names);
    if (path)
      return arena_adopt(arena, path, g_free);
  }
  return nullptr;
}

const char *program_describe(Arena *arena, const char *path) {
  if (!path)
    return nullptr;
  const char *arguments[] = {path, "--version", nullptr};
  g_autoptr(Process) process = process_start(&(ProcessOptions){arguments}, nullptr);
  if (!process || !process_wait(process, deadline_after(10'000), nullptr))
    return path;
  g_autofree char *output = process_output(process);
  g_autoptr(GRegex) version =
      g_regex_new("^[A-Za-z ]+ \\d+(\\.\\d+)+\\w*", G_REGEX_MULTILINE, 0, nullptr);
  g_autoptr(GMatchInfo) match = nullptr;
  if (!g_regex_match(version, output, 0, &match))
    return path;
  g_autofree char *line = g_match_info_fetch(match, 0);
  return arena_printf(arena, "%s (%s)", line, path);
}

const char *program_last_words(Arena *arena, const char *output) {
  const char *start = output + strlen(output);
  for (int lines = 0; start > output && lines < 5;)
    lines += *--start == '\n';
  return *start ? arena_printf(arena, "\n%s", start + (*start == '\n')) : "";
}
