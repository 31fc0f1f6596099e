// The one style: how written scripts and built trees come out.
#include "lang/format.h"
#include "lang/parse.h"
#include "lang/print.h"

#include <math.h>
#include <string.h>

#define NEW(kind, ...) node_build(arena, (Node){kind, __VA_ARGS__})

static void check_format(const char *written, const char *expected) {
  g_autoptr(Arena) arena = arena_create();
  g_autoptr(GString) out = g_string_new(nullptr);
  const Source *source = source_new(arena, "script.mbt", written, strlen(written));
  g_assert_true(format_source(out, arena, source, &(Diagnostics){arena}));
  g_assert_cmpstr(out->str, ==, expected);
}

static void spacing() {
  check_format("", "");
  check_format("\n\nuse   web;let a:0 .. 3=f( 1,-2 , )\n\n\n\nenum E{a,b}",
               "use web\nlet a: 0..3 = f(1, -2)\n\nenum E { a, b }\n");
  check_format("model M{\n\n\tstate A{on b ()when (\nc)->A|A}\n\n}",
               "model M {\n  state A { on b when (c) -> A | A }\n}\n");
}

static void authors_choices() {
  static const char KEPT[] = "let a = [60s, 1_000, 0.50, 'raw', (1 * 2) + 3]\n"
                             "keyword short() { pass; pass }\n"
                             "keyword tall {\n  pass\n}\n"
                             "let b = [\n  1,\n\n  2,\n]\n";
  check_format(KEPT, KEPT);
  check_format("let `a` = not b == \"\\u{e9}\"", "let a = not (b == \"é\")\n");
  check_format("keyword k { if a { b } else {\nc } }",
               "keyword k {\n  if a {\n    b\n  } else {\n    c\n  }\n}\n");
}

static void comments() {
  check_format("# head\n\n\n#above\nlet a = 1 # one\nlet long = 2     # two  \n# end",
               "# head\n\n#above\nlet a = 1     # one\nlet long = 2  # two\n# end\n");
  check_format("let a = f( # opening\n1, # beside\n# above\n2\n# closing\n)",
               "let a = f(  # opening\n  1,        # beside\n  # above\n  2,\n  # closing\n)\n");
  check_format("let a = b and # why\n c", "# why\nlet a = b and c\n");
  check_format("model M { # nothing yet\n}", "model M {  # nothing yet\n}\n");
}

static void long_lines() {
  static const char SCRIPT[] = {
#embed "tests/unit/lang/long_lines.mbt"
      , 0};
  // Each declaration is put back on one line.
  g_autoptr(GRegex) breaks = g_regex_new("\n( +|(?=[])}]))", 0, 0, nullptr);
  g_autofree char *joined = g_regex_replace_literal(breaks, SCRIPT, -1, 0, " ", 0, nullptr);
  g_assert_cmpstr(joined, !=, SCRIPT);
  check_format(joined, SCRIPT);
}

static void width_of_wide_characters() {
  g_autoptr(GString) fitting = g_string_new("let a = [1, \"");
  for (int i = 0; i < 42; i++)
    g_string_append(fitting, "漢");
  g_autofree char *too_wide = g_strconcat(fitting->str, "漢\"]\n", nullptr);
  g_autofree char *broken =
      g_strconcat("let a = [\n  1,\n  ", strchr(fitting->str, '"'), "漢\",\n]\n", nullptr);
  g_string_append(fitting, "é\"]\n");
  check_format(fitting->str, fitting->str);
  check_format(too_wide, broken);
}

static void line_endings() {
  check_format("\uFEFFuse  web\r\nuse gui\n", "\uFEFFuse web\r\nuse gui\r\n");
  check_format("use  web\nuse gui\r\n", "use web\nuse gui\n");
}

static void text_stays_text() {
  g_autoptr(Arena) arena = arena_create();
  static const char *const STRINGS[][2] = {
      {"a\"\n} ${x}", "\"a\\\"\\n} \\${x}\""},
      {"[name=\"q\"]", "'[name=\"q\"]'"},
      {"it's \\", "\"it's \\\\\""},
      {"\x1B\u202E\u00A0\xFF", "\"\\u{1B}\\u{202E}\\u{A0}\uFFFD\""},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(STRINGS); i++)
    g_assert_cmpstr(print_to_text(arena, node_string(arena, STRINGS[i][0])), ==, STRINGS[i][1]);
  g_assert_cmpstr(print_to_text(arena, node_name(arena, "Log `in`")), ==, "`Log \\`in\\``");
  g_assert_cmpstr(print_to_text(arena, node_name(arena, "for")), ==, "`for`");
  g_assert_cmpstr(print_to_text(arena, NEW(NODE_STEP, .name = node_name(arena, "return"))), ==,
                  "`return`");
  g_assert_cmpstr(print_to_text(arena, NEW(NODE_TAG, .text = "a:b")), ==, "@`a:b`");
}

static void numbers() {
  g_autoptr(Arena) arena = arena_create();
  g_assert_cmpstr(print_to_text(arena, NEW(NODE_REAL, .real = 0.1)), ==, "0.1");
  g_assert_cmpstr(print_to_text(arena, NEW(NODE_REAL, .real = 3)), ==, "3.0");
  g_assert_cmpstr(print_to_text(arena, NEW(NODE_REAL, .real = INFINITY)), ==, "(1.0 / 0.0)");
  g_assert_cmpstr(print_to_text(arena, NEW(NODE_DURATION, .integer = 120'000)), ==, "2min");
  g_assert_cmpstr(print_to_text(arena, NEW(NODE_DURATION, .integer = 1500)), ==, "1500ms");
  g_assert_cmpstr(print_to_text(arena, NEW(NODE_INT, .integer = INT64_MIN)), ==,
                  "(-9223372036854775807 - 1)");
}

static void generated_file() {
  g_autoptr(Arena) arena = arena_create();
  Node *step = NEW(NODE_STEP, .name = node_name(arena, "pass"));
  Node *on = NEW(NODE_ON, .name = node_name(arena, "go"), .body = NEW(NODE_BLOCK, .items = step));
  Node *state = NEW(NODE_STATE, .name = node_name(arena, "A"), .body = NEW(NODE_BLOCK, .items = on),
                    .next = NEW(NODE_STATE, .name = node_name(arena, "B")));
  Node *model =
      NEW(NODE_MODEL, .name = node_name(arena, "M"), .body = NEW(NODE_BLOCK, .items = state));
  Node *file =
      NEW(NODE_FILE, .items = NEW(NODE_USE, .value = node_name(arena, "web"), .next = model));
  node_comment(arena, file, COMMENT_ABOVE, "Two\nlines");
  g_assert_cmpstr(print_to_text(arena, file), ==,
                  "# Two\n# lines\n\nuse web\n\nmodel M {\n  state A {\n    on go { pass }\n  "
                  "}\n\n  state B\n}\n");
}

static void part_is_one_line() {
  g_autoptr(Arena) arena = arena_create();
  static const char TEXT[] = "f(\n  1, # one\n  # two\n  2,\n)";
  const Node *call =
      parse_expression(arena, source_new(arena, "", TEXT, strlen(TEXT)), &(Diagnostics){arena});
  g_assert_cmpstr(print_to_text(arena, call), ==, "f(1, 2)");
}

int main(int count, char **arguments) {
  g_test_init(&count, &arguments, nullptr);
  g_test_add_func("/print/spacing", spacing);
  g_test_add_func("/print/authors_choices", authors_choices);
  g_test_add_func("/print/comments", comments);
  g_test_add_func("/print/long_lines", long_lines);
  g_test_add_func("/print/width_of_wide_characters", width_of_wide_characters);
  g_test_add_func("/print/line_endings", line_endings);
  g_test_add_func("/print/text_stays_text", text_stays_text);
  g_test_add_func("/print/numbers", numbers);
  g_test_add_func("/print/generated_file", generated_file);
  g_test_add_func("/print/part_is_one_line", part_is_one_line);
  return g_test_run();
}
