// Each way to nest: well within its limit it parses, and far past it there is one error.
#include "tests/unit/lang/promises.h"

#include <string.h>

typedef struct {
  const char *head, *opening, *middle, *closing, *tail;
} Shape;

static GString *nest(Shape shape, int count) {
  GString *text = g_string_new(shape.head);
  for (int i = 0; i < count; i++)
    g_string_append(text, shape.opening);
  g_string_append(text, shape.middle);
  for (int i = 0; i < count; i++)
    g_string_append(text, shape.closing);
  return g_string_append(text, shape.tail);
}

static void check_limit(Shape shape, int within, int past, const char *message) {
  g_autoptr(GString) allowed = nest(shape, within);
  g_assert_cmpuint(check_promises(allowed->str, allowed->len), ==, 0);
  for (int count = past; count < 20'000; count *= 4) {
    g_autoptr(GString) text = nest(shape, count);
    g_autoptr(Arena) arena = arena_create();
    Diagnostics diagnostics = {arena};
    parse_file(arena, source_new(arena, "script.mbt", text->str, text->len), &diagnostics);
    g_assert_cmpuint(diagnostics.count, ==, 1);
    g_assert_cmpstr(diagnostics.items[0]->message, ==, message);
    check_promises(text->str, text->len);
  }
}

static void brackets() {
  static const Shape SHAPES[] = {
      {"let a = ", "(", "1", ")", ""},
      {"let a = ", "[", "1", "]", ""},
      {"let a = ", "f(", "1", ")", ""},
      {"let a = ", "{ k: ", "1", "}", ""},
      {"let a = ", "\"${", "1", "}\"", ""},
      {"let a: ", "[", "int", "]", " = []"},
      {"model M {", "state A {\n", "", "}\n", "}"},
      {"keyword k {", "if a {\n", "", "}\n", "}"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(SHAPES); i++)
    check_limit(SHAPES[i], NESTING_LIMIT - 1, NESTING_LIMIT + 1,
                "brackets are nested deeper than the limit of 100");
}

static void chains() {
  static const Shape SHAPES[] = {
      {"let a = ", "1 + ", "1", "", ""},
      {"let a = ", "b\n  or ", "c", "", ""},
      {"let a = ", "not ", "b", "", ""},
      {"let a = ", "- ", "b", "", ""},
      {"let a = ", "", "b", ".c", ""},
      {"let a = ", "", "b", "[0]", ""},
      {"let a = ", "if b then 1\n  else ", "2", "", ""},
      {"let a = ", "if ", "b", " then 1 else 2", ""},
      {"keyword k {\n", "if a {\n  pass\n} else ", "{ pass }", "", "\n}"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(SHAPES); i++)
    check_limit(SHAPES[i], 990, TREE_DEPTH_LIMIT,
                "this is nested deeper than the limit of 1000 levels");
}

static void long_lists() {
  g_autoptr(GString) text = nest((Shape){"let a = [", "1, ", "", "", "]"}, 20'000);
  g_assert_cmpuint(check_promises(text->str, text->len), ==, 0);
}

static void errors() {
  static const char *const LINES[] = {"?\n",        "a b\n", ")\n", "\"\n", "let a = b && c\n",
                                      "a {\n}\n}\n"};
  for (size_t i = 0; i < G_N_ELEMENTS(LINES); i++) {
    g_autoptr(GString) text = nest((Shape){"", LINES[i], "", "", ""}, 5000);
    g_assert_cmpuint(check_promises(text->str, text->len), ==, SYNTAX_ERROR_LIMIT + 1);
  }
}

static void errors_on_one_line() {
  g_autoptr(GString) text = nest((Shape){"", "a b; ", "", "", ""}, 5000);
  g_assert_cmpuint(check_promises(text->str, text->len), ==, 2);
}

int main(int count, char **arguments) {
  g_test_init(&count, &arguments, nullptr);
  g_test_add_func("/limits/brackets", brackets);
  g_test_add_func("/limits/chains", chains);
  g_test_add_func("/limits/long_lists", long_lists);
  g_test_add_func("/limits/errors", errors);
  g_test_add_func("/limits/errors_on_one_line", errors_on_one_line);
  return g_test_run();
}
