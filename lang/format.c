#include "lang/format.h"

#include "lang/parse.h"
#include "lang/print.h"

#include <string.h>

// The result replaces somebody's file, so it is read back first.
static bool reads_back(const Node *file, const GString *text) {
  g_autoptr(Arena) arena = arena_create();
  Diagnostics diagnostics = {arena};
  const Node *again = parse_file(arena, source_new(arena, "", text->str, text->len), &diagnostics);
  return !diagnostics.count && node_equal(file, again);
}

bool format_source(GString *out, Arena *arena, const Source *source, Diagnostics *diagnostics) {
  size_t errors = diagnostics->error_count;
  const Node *file = parse_file(arena, source, diagnostics);
  if (diagnostics->error_count > errors)
    return false;
  g_autoptr(GString) text = g_string_new(nullptr);
  print_node(text, file);
  bool changed = text->len != source->length || !g_str_equal(text->str, source->text);
  if (changed && !reads_back(file, text)) {
    diagnose_error(diagnostics, (Span){source},
                   "this script cannot be formatted: the result would not read back the same");
    return false;
  }

  g_string_append_len(out, source->text, source->line_starts[0]);
  bool crlf = g_str_has_prefix(source->text + strcspn(source->text, "\r\n"), "\r\n");
  for (const char *line = text->str, *end; (end = strchr(line, '\n')); line = end + 1)
    g_string_append(g_string_append_len(out, line, end - line), crlf ? "\r\n" : "\n");
  return true;
}
