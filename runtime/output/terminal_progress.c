#include "base/wording.h"
#include "runtime/output/terminal.h"

constexpr int BAR_WIDTH = 20;

static void append_bar(GString *line, const RunProgress *progress) {
  int filled = (int)(MIN(progress->done, progress->total) * BAR_WIDTH / progress->total);
  for (int i = 0; i < BAR_WIDTH; i++)
    g_string_append(line, i < filled ? "█" : "░");
  g_string_append_c(line, ' ');
}

void terminal_progress(GString *out, const RunProgress *progress, int width, bool colour) {
  g_autoptr(GString) line = g_string_new(nullptr);
  if (progress->total > 0)
    append_bar(line, progress);
  int64_t seconds = progress->milliseconds / 1000;
  g_string_append_printf(line, "%ld:%02ld, ", seconds / 60, seconds % 60);
  append_count(line, progress->steps, "step");
  if (progress->failed > 0)
    g_string_append_printf(line, ", %lu failed", progress->failed);
  if (progress->test) {
    g_string_append(line, progress->replaying ? "; replaying " : "; running ");
    show_text(line, progress->test, 0);
  }

  // A line that wraps cannot be drawn over.
  const char *end = line->str;
  for (int columns = 0; *end && *end != '\n'; end = g_utf8_next_char(end)) {
    columns += 1 + g_unichar_iswide(g_utf8_get_char(end));
    if (columns >= width)
      break;
  }
  g_string_append_printf(out, "%s%.*s%s", colour ? "\x1B[2m" : "", (int)(end - line->str),
                         line->str, colour ? "\x1B[0m" : "");
}
