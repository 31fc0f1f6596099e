#include "runtime/output/graphviz.h"

#include "base/files.h"
#include "base/process.h"

#include <glib/gstdio.h>

constexpr int VERSION_WAIT = 10'000;

const char *graphviz_find(Arena *arena) {
  g_autofree char *path = g_find_program_in_path("dot");
  if (!path)
    return nullptr;
  ProcessOptions options = {(const char *const[]){path, "-V", nullptr}};
  g_autoptr(Process) process = process_start(&options, nullptr);
  if (!process || !process_wait(process, deadline_after(VERSION_WAIT), nullptr))
    return nullptr;
  g_autofree char *answer = process_output(process);
  char version[32];
  if (sscanf(answer, "dot - graphviz version %31s", version) != 1)
    return nullptr;
  return arena_printf(arena, "%s (%s)", version, path);
}

static bool await_drawing(const Process *process, int seconds, GError **error) {
  if (!process_wait(process, deadline_after(seconds * 1000), nullptr)) {
    g_set_error(error, G_SPAWN_ERROR, G_SPAWN_ERROR_FAILED, "Graphviz had not finished after %d s",
                seconds);
    return false;
  }
  if (process_status(process) == 0)
    return true;
  g_autofree char *ending = process_ending(process);
  g_autofree char *output = process_output(process);
  g_set_error(error, G_SPAWN_ERROR, G_SPAWN_ERROR_FAILED, "Graphviz %s: %s", ending, output);
  return false;
}

bool graphviz_draw(GString *out, const GString *dot, int seconds, GError **error) {
  g_autofree char *folder = g_dir_make_tmp("mbt-graph-XXXXXX", error);
  if (!folder)
    return false;
  g_autofree char *input = g_build_filename(folder, "graph.dot", nullptr);
  g_autofree char *output = g_build_filename(folder, "graph.svg", nullptr);
  if (!file_write(input, dot->str, dot->len, error)) {
    g_rmdir(folder);
    return false;
  }
  ProcessOptions options = {(const char *const[]){"dot", "-Tsvg", "-o", output, input, nullptr},
                            .scratch = folder};
  g_autoptr(Process) process = process_start(&options, error);
  g_autofree char *svg = nullptr;
  if (!process || !await_drawing(process, seconds, error) ||
      !g_file_get_contents(output, &svg, nullptr, error))
    return false;
  g_string_append(out, svg);
  return true;
}
