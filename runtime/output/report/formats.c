#include "runtime/output/report/formats.h"

#include "base/files.h"

#include <glib/gstdio.h>

static const ReportFormat *const FORMATS[] = {&RESULTS_FORMAT, &JUNIT_FORMAT, &PAGE_FORMAT};
constexpr size_t FORMAT_COUNT = G_N_ELEMENTS(FORMATS);

constexpr size_t BUFFER_SIZE = 1 << 16;

typedef struct {
  char *path;
  Draft *draft;
  GString *buffer;
  void *state;
} Sink;

static void drain(const Sink *sink) {
  draft_append(sink->draft, sink->buffer->str, sink->buffer->len);
  g_string_truncate(sink->buffer, 0);
}

static void write_test(void *self, const TestResult *test) {
  const Sink *sinks = self;
  for (size_t i = 0; i < FORMAT_COUNT; i++) {
    FORMATS[i]->test(sinks[i].buffer, sinks[i].state, test);
    if (sinks[i].buffer->len >= BUFFER_SIZE)
      drain(&sinks[i]);
  }
}

static bool fill(const Results *results, Sink *sinks, GError **error) {
  for (size_t i = 0; i < FORMAT_COUNT; i++)
    sinks[i].state = FORMATS[i]->begin(sinks[i].buffer, results);
  for (size_t i = 0; i < results->run_count; i++) {
    if (!results_each_test(results->runs[i], write_test, sinks, error)) {
      g_prefix_error(error, "cannot read %s: ", results->runs[i]->path);
      return false;
    }
  }
  for (size_t i = 0; i < FORMAT_COUNT; i++) {
    FORMATS[i]->end(sinks[i].buffer, sinks[i].state);
    drain(&sinks[i]);
    if (!draft_commit(sinks[i].draft, error)) {
      g_prefix_error(error, "cannot write %s: ", sinks[i].path);
      return false;
    }
  }
  return true;
}

bool formats_write(const Results *results, const char *folder, GError **error) {
  Sink sinks[FORMAT_COUNT];
  for (size_t i = 0; i < FORMAT_COUNT; i++) {
    char *path = g_build_filename(folder, FORMATS[i]->file, nullptr);
    sinks[i] = (Sink){path, draft_open(path), g_string_new(nullptr)};
  }
  bool written = fill(results, sinks, error);
  for (size_t i = 0; i < FORMAT_COUNT; i++) {
    g_free(sinks[i].path);
    draft_free(sinks[i].draft);
    g_string_free(sinks[i].buffer, true);
  }
  return written;
}

// Each format's own mark is near the top of its file.
static bool is_ours(const char *path, const char *mark) {
  FILE *file = fopen(path, "re");
  if (!file)
    return false;
  char start[256] = {};
  size_t length = fread(start, 1, sizeof start - 1, file);
  fclose(file);
  return length == 0 || strstr(start, mark);
}

char *formats_clash(const char *folder) {
  for (size_t i = 0; i < FORMAT_COUNT; i++) {
    g_autofree char *path = g_build_filename(folder, FORMATS[i]->file, nullptr);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && !is_ours(path, FORMATS[i]->mark))
      return g_steal_pointer(&path);
  }
  return nullptr;
}

void formats_remove(const char *folder) {
  for (size_t i = 0; i < FORMAT_COUNT; i++) {
    g_autofree char *path = g_build_filename(folder, FORMATS[i]->file, nullptr);
    g_unlink(path);
  }
}
