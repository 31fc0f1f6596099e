#include "compiler/sheet.h"

// The rows as `a|b/c|d`, or the error with its line.
static const char *read_sheet(Arena *arena, const char *text) {
  const Source *source = source_new(arena, "a.csv", text, strlen(text));
  Diagnostics diagnostics = {arena};
  Sheet sheet;
  if (!sheet_read(arena, source, &sheet, &diagnostics))
    return arena_printf(arena, "%u: %s", source_line(source, diagnostics.items[0]->span.start),
                        diagnostics.items[0]->message);
  g_autoptr(GString) rows = g_string_new(nullptr);
  for (uint32_t row = 0; row < sheet.row_count; row++)
    for (uint32_t cell = 0; cell < sheet.rows[row].cell_count; cell++)
      g_string_append_printf(rows, "%s%s",
                             cell  ? "|"
                             : row ? "/"
                                   : "",
                             sheet.rows[row].cells[cell]);
  return arena_text(arena, rows->str, rows->len);
}

static void test_files() {
  static const char *const CASES[][2] = {
      {"a,b\n1,2\n", "a|b/1|2"},
      {"\xEF\xBB\xBF"
       "a,b\r\n1,2",
       "a|b/1|2"},
      {"a,b\r1,2\r", "a|b/1|2"},
      {"a;b\n1,5;2\n3,5;4\n", "a|b/1,5|2/3,5|4"},
      {"a\tb\n1\t2\n", "a|b/1|2"},
      {"a, b\n1, 2\n", "a|b/1|2"},
      {"\na,b\n\n,\n1,2\n  \n", "a|b/1|2"},
      {"Users,\na,b\n1,2\n", "a|b/1|2"},
      {"sep=;\na;b\n1;2\n", "a|b/1|2"},
      {"a,b,\n,2,\n1,,\n", "a|b/|2/1"},
      {"a,b\n\"x\r\ny\",\" \"\"q\"\" \"\n", "a|b/x\ny| \"q\" "},
      {"password\nabc\nx;y\n", "password/abc/x;y"},
      {"password\n' or 1=1;--\nx;y\nplain\n", "password/' or 1=1;--/x;y/plain"},
      {"size,b\n5\" nail,2\n", "2: this row has a stray or unclosed quote"},
      {"a,b\n1,2\n3,4,5\n", "3: this row has 3 cells, and the header has 2"},
      {"a,b\n1,2\n\"3,4\n5,6\n", "3: this row has a stray or unclosed quote"},
      {"a,b\ncaf\xE9,2\n", "2: this is not UTF-8 text"},
      {"\n\n", "1: the file is empty: its first row must name the columns"},
  };
  g_autoptr(Arena) arena = arena_create();
  for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++)
    g_assert_cmpstr(read_sheet(arena, CASES[i][0]), ==, CASES[i][1]);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_func("/sheet/files", test_files);
  return g_test_run();
}
