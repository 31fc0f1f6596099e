// The trees that scripts become: shapes, places, and what is left of a script with errors.
#include "lang/parse.h"
#include "lang/print.h"
#include "lang/token.h"

#include <string.h>

static Node *parse_bytes(Arena *arena, const char *text, size_t length, Diagnostics *diagnostics) {
  return parse_file(arena, source_new(arena, "script.mbt", text, length), diagnostics);
}

static Node *parse_with_errors(Arena *arena, const char *text, size_t error_count) {
  Diagnostics diagnostics = {arena};
  Node *file = parse_bytes(arena, text, strlen(text), &diagnostics);
  if (diagnostics.count != error_count)
    g_error("%zu errors in `%s`: %s", diagnostics.count, text,
            diagnostics.count ? diagnostics.items[0]->message : "");
  return file;
}

static Node *parse(Arena *arena, const char *text) {
  return parse_with_errors(arena, text, 0);
}

static Node *value_of(Arena *arena, const char *expression) {
  return parse(arena, arena_printf(arena, "let a = %s", expression))->items->value;
}

static Node *statements_of(Arena *arena, const char *body) {
  return parse(arena, arena_printf(arena, "keyword k {\n%s\n}", body))->items->body->items;
}

static const char *text_at(Arena *arena, const Node *node) {
  Span span = node->span;
  return arena_text(arena, span.source->text + span.start, span.end - span.start);
}

static void precedence() {
  static const char *const PAIRS[][2] = {
      {"a or b and c", "a or (b and c)"},
      {"not a and b", "(not a) and b"},
      {"not a == b", "not (a == b)"},
      {"a in 1..b + 2", "a in (1..(b + 2))"},
      {"a - b - c", "(a - b) - c"},
      {"a + b * c mod d", "a + ((b * c) mod d)"},
      {"-a * b", "(-a) * b"},
      {"-a.b[0]", "-((a.b)[0])"},
      {"if a then b else c or d", "if a then b else (c or d)"},
      {"a contains b + c", "a contains (b + c)"},
  };
  g_autoptr(Arena) arena = arena_create();
  for (size_t i = 0; i < G_N_ELEMENTS(PAIRS); i++)
    g_assert_true(node_equal(value_of(arena, PAIRS[i][0]), value_of(arena, PAIRS[i][1])));
  g_assert_false(node_equal(value_of(arena, "a - b - c"), value_of(arena, "a - (b - c)")));
}

static void continued_lines() {
  static const char *const PAIRS[][2] = {
      {"x = 1 +\n2", "x = 1 + 2"},
      {"x +=\n\n# why\n1", "x += 1"},
      {"type a,\nb", "type a, b"},
      {"expect a\nand b\nor c", "expect a and b or c"},
      {"click a\n.nth(0)", "click a.nth(0)"},
      {"pay\n-> Paid", "pay -> Paid"},
      {"x = f(\na\n, [b\n]\n)", "x = f(a, [b])"},
      {"x = f({\na: 1\nb: 2,\n})", "x = f({ a: 1, b: 2 })"},
      {"if a {}\nelse {}", "if a {} else {}"},
      {";;pass;;\n;", "pass"},
  };
  g_autoptr(Arena) arena = arena_create();
  for (size_t i = 0; i < G_N_ELEMENTS(PAIRS); i++) {
    Node *broken = statements_of(arena, PAIRS[i][0]);
    g_assert_null(broken->next);
    g_assert_true(node_equal(broken, statements_of(arena, PAIRS[i][1])));
  }
}

static void touching_brackets() {
  g_autoptr(Arena) arena = arena_create();
  g_assert_cmpint(statements_of(arena, "log [1]")->items->kind, ==, NODE_LIST);
  g_assert_cmpint(statements_of(arena, "log[1] = 2")->subject->kind, ==, NODE_INDEX);
  g_assert_cmpint(statements_of(arena, "log (1 + 2) * 3")->items->op, ==, OPERATOR_MULTIPLY);
  g_assert_cmpint(statements_of(arena, "expect(a)")->kind, ==, NODE_EXPECT);
  g_assert_cmpint(value_of(arena, "not(a)")->kind, ==, NODE_UNARY);
}

static void words_as_names() {
  g_autoptr(Arena) arena = arena_create();
  for (TokenKind kind = TOKEN_AFTER; kind <= TOKEN_MOD; kind++) {
    const char *word = token_spelling(kind);
    g_assert_cmpint(token_of_word(word), ==, kind);
    g_assert_cmpstr(value_of(arena, arena_printf(arena, "b.%s", word))->name->text, ==, word);
    const char *model = arena_printf(arena, "model M { on %s when %s -> %s }", word, word, word);
    if (token_is_contextual(kind))
      g_assert_cmpstr(parse(arena, model)->items->body->items->name->text, ==, word);
  }
  g_assert_cmpstr(value_of(arena, "größe_2")->text, ==, "größe_2");
  g_assert_cmpstr(value_of(arena, "नाम")->text, ==, "नाम");
  g_assert_cmpstr(value_of(arena, "`Log \\`in\\``")->text, ==, "Log `in`");
}

static void literals() {
  g_autoptr(Arena) arena = arena_create();
  g_assert_cmpint(value_of(arena, "9_223_372_036_854_775_807")->integer, ==, INT64_MAX);
  g_assert_cmpint(value_of(arena, "010")->integer, ==, 10);
  g_assert_cmpfloat(value_of(arena, "2.5e-1")->real, ==, 0.25);
  g_assert_cmpint(value_of(arena, "1.1s")->integer, ==, 1100);
  g_assert_cmpint(value_of(arena, "10min")->integer, ==, 600'000);
  g_assert_cmpint(value_of(arena, "0.25h")->integer, ==, 900'000);
  g_assert_cmpint(value_of(arena, "0..5")->op, ==, OPERATOR_RANGE);
  g_assert_cmpstr(value_of(arena, "\"\\t\\\"\\\\\\${a} $5 \\u{2615}\"")->text, ==,
                  "\t\"\\${a} $5 ☕");
  g_assert_cmpstr(value_of(arena, "'\\d ${a} #'")->text, ==, "\\d ${a} #");

  Node *parts = value_of(arena, "\"a${{ k: \"}\" }[k]}b\"")->items;
  g_assert_cmpuint(node_count(parts), ==, 3);
  g_assert_cmpstr(text_at(arena, parts->next), ==, "${{ k: \"}\" }[k]}");

  Node *on = parse(arena, "model M { on a @REQ-12.3 @`b c` @d->B }")->items->body->items;
  g_assert_cmpstr(on->tags->text, ==, "REQ-12.3");
  g_assert_cmpstr(on->tags->next->text, ==, "b c");
  g_assert_cmpstr(on->tags->next->next->text, ==, "d");
  g_assert_cmpstr(on->other->text, ==, "B");
}

static void spans() {
  g_autoptr(Arena) arena = arena_create();
  Node *product = value_of(arena, "(a + b) * f(c)  # no part of it");
  g_assert_cmpstr(text_at(arena, product), ==, "(a + b) * f(c)");
  g_assert_cmpstr(text_at(arena, product->subject), ==, "a + b");
  Node *state = parse(arena, "model M {\n  start state A { on b }\n}")->items->body->items;
  g_assert_cmpstr(text_at(arena, state), ==, "start state A { on b }");
  g_assert_cmpstr(text_at(arena, state->body->items), ==, "on b");
}

static void documentation() {
  g_autoptr(Arena) arena = arena_create();
  Node *first = parse(arena, "# Title\n\n# One.\n# Two.\nlet a = 1 # beside\nlet b = 2")->items;
  g_assert_cmpstr(node_documentation(arena, first), ==, "One.\nTwo.");
  g_assert_null(node_documentation(arena, first->next));
}

static void line_endings() {
  static const char SCRIPT[] = {
#embed "tests/unit/lang/every_construct.mbt"
      , 0};
  g_autoptr(Arena) arena = arena_create();
  static const char *const ENDINGS[] = {"\r\n", "\r", " \t\n", "\n\u00A0"};
  for (size_t i = 0; i < G_N_ELEMENTS(ENDINGS); i++) {
    g_autoptr(GString) text = g_string_new(SCRIPT);
    g_string_replace(text, "\n", ENDINGS[i], 0);
    g_string_prepend(text, "\uFEFF");
    g_assert_cmpstr(print_to_text(arena, parse(arena, text->str)), ==, SCRIPT);
  }
}

static void encodings() {
  static const struct {
    const char *bytes;
    size_t length;
    const char *message;
  } FILES[] = {
      {"let caf\xE9 = \"\xE9\"\n# \xE9", 18, "the byte 0xE9 is not valid UTF-8"},
      {"\xFF\xFEu\0s\0e\0", 8, "this file is in UTF-16"},
      {"use\0web", 7, "this file has a NUL byte, so it is binary or in UTF-16"},
  };
  g_autoptr(Arena) arena = arena_create();
  for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++) {
    Diagnostics diagnostics = {arena};
    parse_bytes(arena, FILES[i].bytes, FILES[i].length, &diagnostics);
    g_assert_cmpuint(diagnostics.count, ==, 1);
    g_assert_cmpstr(diagnostics.items[0]->message, ==, FILES[i].message);
  }
}

static void what_errors_leave() {
  g_autoptr(Arena) arena = arena_create();
  Node *first =
      parse_with_errors(arena, "let a = *\nmodel M {\n  start state A * {}\n  on b\n}", 2)->items;
  g_assert_cmpint(first->kind, ==, NODE_ERROR);
  g_assert_cmpstr(first->name->text, ==, "a");
  Node *member = first->next->body->items;
  g_assert_cmpint(member->kind, ==, NODE_ERROR);
  g_assert_cmpstr(member->name->text, ==, "A");
  g_assert_cmpint(member->next->kind, ==, NODE_ON);

  Node *repaired = parse_with_errors(arena, "modle M { on a wehn b && c }", 3);
  g_assert_true(node_equal(repaired, parse(arena, "model M { on a when b and c }")));
}

static void one_expression() {
  g_autoptr(Arena) arena = arena_create();
  Diagnostics diagnostics = {arena};
  Node *list = parse_expression(arena, source_new(arena, "", "[1, 2]\n", 7), &diagnostics);
  g_assert_cmpuint(node_count(list->items), ==, 2);
  g_assert_cmpuint(diagnostics.count, ==, 0);
  Node *nothing = parse_expression(arena, source_new(arena, "", "", 0), &diagnostics);
  g_assert_cmpint(nothing->kind, ==, NODE_ERROR);
  g_assert_cmpuint(diagnostics.count, ==, 1);
}

int main(int count, char **arguments) {
  g_test_init(&count, &arguments, nullptr);
  g_test_add_func("/parse/precedence", precedence);
  g_test_add_func("/parse/continued_lines", continued_lines);
  g_test_add_func("/parse/touching_brackets", touching_brackets);
  g_test_add_func("/parse/words_as_names", words_as_names);
  g_test_add_func("/parse/literals", literals);
  g_test_add_func("/parse/spans", spans);
  g_test_add_func("/parse/documentation", documentation);
  g_test_add_func("/parse/line_endings", line_endings);
  g_test_add_func("/parse/encodings", encodings);
  g_test_add_func("/parse/what_errors_leave", what_errors_leave);
  g_test_add_func("/parse/one_expression", one_expression);
  return g_test_run();
}
