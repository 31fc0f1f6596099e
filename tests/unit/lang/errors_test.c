// Syntax errors: each message in full, its fix, and that no other error follows from it.
#include "lang/parse.h"

#include <string.h>

typedef struct {
  const char *script;
  const char *errors; // `line:column message (hint) [line:column note]`, one to a line
  const char *fixed;  // the script after all the fixes; null if there are none
} Case;

static Diagnostics errors_of(Arena *arena, const char *text) {
  Diagnostics diagnostics = {arena};
  parse_file(arena, source_new(arena, "script.mbt", text, strlen(text)), &diagnostics);
  diagnostics_sort(&diagnostics);
  return diagnostics;
}

static void append_place(GString *out, Span span, int skipped_lines, const char *text) {
  Position position = source_position(span.source, span.start);
  g_string_append_printf(out, "%u:%u %s", position.line - skipped_lines, position.column, text);
}

// The script stands on its own lines, between `head` and `tail`.
static void check(const char *head, Case test, const char *tail) {
  g_autoptr(Arena) arena = arena_create();
  g_autoptr(GString) text = g_string_new(arena_printf(arena, "%s%s%s", head, test.script, tail));
  Diagnostics diagnostics = errors_of(arena, text->str);
  g_autoptr(GString) errors = g_string_new(nullptr);
  for (size_t i = 0; i < diagnostics.count; i++) {
    const Diagnostic *error = diagnostics.items[i];
    append_place(g_string_append(errors, i ? "\n" : ""), error->span, *head != 0, error->message);
    if (error->hint)
      g_string_append_printf(errors, " (%s)", error->hint);
    for (size_t n = 0; n < error->note_count; n++) {
      append_place(g_string_append(errors, " ["), error->notes[n].span, *head != 0,
                   error->notes[n].text);
      g_string_append_c(errors, ']');
    }
  }
  g_assert_cmpstr(errors->str, ==, test.errors);

  for (size_t i = diagnostics.count; i--;) {
    const Diagnostic *error = diagnostics.items[i];
    Span span = error->fix_span;
    if (error->fix)
      g_string_insert(g_string_erase(text, span.start, span.end - span.start), span.start,
                      error->fix);
  }
  g_assert_cmpstr(text->str, ==,
                  arena_printf(arena, "%s%s%s", head, test.fixed ? test.fixed : test.script, tail));
  if (test.fixed)
    g_assert_cmpuint(errors_of(arena, text->str).count, <, diagnostics.count);
}

static void check_all(const char *head, const Case *cases, size_t count, const char *tail) {
  for (size_t i = 0; i < count; i++)
    check(head, cases[i], tail);
}

static void statements() {
  static const Case CASES[] = {
      {"click(a)", "1:6 a step takes its arguments without parentheses (write `click a`)",
       "click a"},
      {"type (a, \"b\")",
       "1:6 a step takes its arguments without parentheses (write `type a, \"b\"`)",
       "type a, \"b\""},
      {"back()", "1:5 a step takes its arguments without parentheses (write `back`)", "back"},
      {"x == 1", "1:1 an expression is not a statement (check it with `expect`, or name it with "
                 "`let`; a step is written `click target`)"},
      {"button(\"OK\").click()", "1:1 an expression is not a statement (check it with `expect`, or "
                                 "name it with `let`; a step is written `click target`)"},
      {"\"text\"", "1:1 an expression is not a statement (check it with `expect`, or name it with "
                   "`let`; a step is written `click target`)"},
      {"return(x)", "1:7 `return` needs a space before `(` (a `(` that touches a name calls it)",
       "return (x)"},
      {"click button (\"x\")",
       "1:14 to call, `(` must touch the `button` before it (remove the space)",
       "click button(\"x\")"},
      {"let a = xs [0]", "1:12 to index, `[` must touch the `xs` before it (remove the space)",
       "let a = xs[0]"},
      {"type a \"b\"", "1:8 expected `,` before `\"b\"`", "type a, \"b\""},
      {"expect a timeout: 2s", "1:10 expected `,` before `timeout`", "expect a, timeout: 2s"},
      {"click a, timeout = 2s",
       "1:18 expected `:`, found `=` (a name and its value are written `name: value`)",
       "click a, timeout: 2s"},
      {"click a,, b", "1:9 unexpected `,` (remove it)", "click a, b"},
      {"if x = 1 { pass }", "1:6 expected `==`, found `=` (`=` assigns, and `==` compares)",
       "if x == 1 { pass }"},
      {"let x == 1", "1:7 expected `=`, found `==` (`==` compares, and `=` gives a value)",
       "let x = 1"},
      {"expect a < b < c",
       "1:14 comparisons cannot be chained (write `a < b and b < c`, or add parentheses)"},
      {"let z = if a then b", "1:20 expected an operator or `else`, found the end of the line (a "
                              "choice between values needs both: `if condition then a else b`)"},
      {"let in = 3", "1:5 `in` is a reserved word (to use it as a name, put it in backticks)",
       "let `in` = 3"},
      {"lett x = 1", "1:1 expected `let`, found `lett` (did you mean `let`?)", "let x = 1"},
      {"fro x in xs { pass }", "1:1 expected `for`, found `fro` (did you mean `for`?)",
       "for x in xs { pass }"},
      {"if a { pass } els { pass }", "1:15 expected `else`, found `els` (did you mean `else`?)",
       "if a { pass } else { pass }"},
      {"if a { pass } click b", "1:15 expected a line break or `;` before `click`",
       "if a { pass }; click b"},
      {"else { pass }", "1:1 this `else` follows no `if`"},
      {"on x { pass }", "1:1 `on` belongs in a model or a state"},
      {"let q =\nlet r = 2", "1:7 expected something after this `=`"},
      {"x = 1 +\nclick b", "1:7 expected something after this `+`"},
      {"click a click b",
       "1:9 expected an operator, `->`, `,` or the end of the line, found `click`"},
      {"x = 1\n  + 2", "2:3 expected a statement, found `+` (to go on from the line before, end "
                       "that line with the `+`)"},
      {"let a = [1 when b]", "1:10 expected the name of a state before `when`"},
  };
  check_all("test \"a\" {\n", CASES, G_N_ELEMENTS(CASES), "\npass\n}");
}

static void habits() {
  static const Case CASES[] = {
      {"if a&&!b || c { pass }",
       "1:5 `&&` is written `and`\n"
       "1:7 `!` is written `not`\n"
       "1:10 `||` is written `or`",
       "if a and not b or c { pass }"},
      {"expect a % 2 === 0",
       "1:10 `%` is written `mod`\n"
       "1:14 `===` is written `==`",
       "expect a mod 2 == 0"},
      {"expect a <> b", "1:10 `<>` is written `!=`", "expect a != b"},
      {"x++", "1:2 there is no `++` (write `x += 1`)", "x += 1"},
      {"x--", "1:2 there is no `--` (write `x -= 1`)", "x -= 1"},
      {"x *= 2", "1:3 there is no `*=` (write `x = x * ...`)"},
      {"// note", "1:1 a comment starts with `#`, and ends with its line", "# note"},
      {"/* a\nb */ pass", "1:1 a comment starts with `#`, and ends with its line"},
      {"while x < 3 { x += 1 }", "1:1 there is no `while`, so that every script ends (repeat with "
                                 "`for i in 1..10 { }`; to wait, use `expect`, which retries)"},
      {"if a { pass } elif b { pass }", "1:15 `elif` is written `else if`",
       "if a { pass } else if b { pass }"},
      {"if a { pass }\nelif b { pass }\nelse { pass }", "2:1 `elif` is written `else if`",
       "if a { pass }\nelse if b { pass }\nelse { pass }"},
      {"var y = 2", "1:1 expected `let`, found `var` (did you mean `let`?)", "let y = 2"},
      {"switch x { 1: a }", "1:1 there is no `switch` (use `if` and `else if`)"},
      {"expect x not in xs", "1:10 there is no `not in` (write `not (a in b)`)"},
      {"expect a ? b : c", "1:10 unexpected character `?` (a choice between values is written `if "
                           "condition then a else b`)"},
      {"log $name", "1:5 unexpected character `$` (a name needs no `$`; only inside a string is it "
                    "written `${name}`)"},
      {"if a:\n  click b\nelse:\n  click c",
       "1:5 expected an operator or `{`, found `:` (a body stands between `{` and `}`)"},
      {"if a\n{\n  pass\n}", "2:1 this `{` belongs at the end of the line before it",
       "if a {\n  pass\n}"},
      {"click “Save”", "1:7 these are typographic quotes (a string stands between plain ones: \")",
       "click \"Save\""},
      {"click\u2003a", "1:6 unexpected kind of space, U+2003 (use a plain space)", "click a"},
      {"click a\u200B", "1:8 unexpected invisible character U+200B (delete it)", "click a"},
      {"expect a ≤ b", "1:10 `≤` is written `<=`", "expect a <= b"},
  };
  check_all("test \"a\" {\n", CASES, G_N_ELEMENTS(CASES), "\npass\n}");
}

static void literals() {
  static const Case CASES[] = {
      {"let a = \"abc", "1:9 this string is not closed on its line (end it with `\"`; in double "
                        "quotes, `\\n` is a line break)"},
      {"let a = f('abc)", "1:11 this string is not closed on its line (end it with `'`; in double "
                          "quotes, `\\n` is a line break)"},
      {"let a = \"x ${b\"", "1:9 this string is not closed on its line (each `${` needs its `}`, "
                            "and the string its `\"`; `\\${` is plain text)"},
      {"let `a = 1", "1:5 this name has no closing backtick on its line"},
      {"let a = \"\\d\"",
       "1:10 unknown escape `\\d` (write `\\\\` for a backslash, or use single quotes, which have "
       "no escapes)",
       "let a = \"\\\\d\""},
      {"let a = \"\\u00e9\"", "1:10 a character's code is written in braces, as in `\\u{E9}`",
       "let a = \"\\u{00e9}\""},
      {"let a = \"\\u{0}\"", "1:10 text cannot hold the character U+0000"},
      {"let a = 5sec", "1:10 unknown unit `sec` after a number (did you mean `s`?)", "let a = 5s"},
      {"let a = 2m", "1:10 unknown unit `m` after a number (did you mean `min`?)", "let a = 2min"},
      {"let a = 1h30min", "1:10 unknown unit `h30min` after a number (a number is decimal, and a "
                          "duration has one unit: `ms`, `s`, `min` or `h`)"},
      {"let a = 0x1F", "1:10 unknown unit `x1F` after a number (a number is decimal, and a "
                       "duration has one unit: `ms`, `s`, `min` or `h`)"},
      {"let a = 0.5ms", "1:9 a duration is a whole number of milliseconds"},
      {"let a = 9223372036854775808", "1:9 this number is too large"},
      {"let a = 1e999", "1:9 this number is too large"},
      {"let a = .5", "1:9 expected a value, found `.` (a number starts with a digit, as in `0.5`)"},
      {"let a = [@]", "1:10 expected the name of a tag right after `@`"},
      {"let a = ☕",
       "1:9 unexpected character `☕` (text goes in quotes, and a name of any kind in backticks)"},
      {"let a = \"${}\"", "1:12 expected a value, found `}`"},
  };
  check_all("", CASES, G_N_ELEMENTS(CASES), "");
}

static void members() {
  static const Case CASES[] = {
      {"var x: 0..3", "1:12 expected `=`, found the end of the line (a variable needs its first "
                      "value, as in `var count: 0..3 = 0`)"},
      {"strat state A", "1:1 expected `start`, found `strat` (did you mean `start`?)",
       "start state A"},
      {"start A",
       "1:7 expected `end`, `modal`, `start` or `state`, found `A` (write `start state Name`)"},
      {"on go when(x > 0) -> B",
       "1:11 `when` needs a space before `(` (a `(` that touches a name calls it)",
       "on go when (x > 0) -> B"},
      {"on go wehn x { click(a) }",
       "1:7 expected `when`, found `wehn` (did you mean `when`?)\n"
       "1:21 a step takes its arguments without parentheses (write `click a`)",
       "on go when x { click a }"},
      {"on go if x -> B", "1:7 expected `when`, found `if` (did you mean `when`?)",
       "on go when x -> B"},
      {"on go -> B when x", "1:12 expected `|`, `{` or the end of the line, found `when` (the "
                            "order is: name, parameters, `when`, tags, `->`, body)"},
      {"on go\n  when x -> B",
       "2:3 expected `on`, `state`, `expect`, `var` or another member of a model, found `when` (a "
       "guard and tags start on the line of their `on`)"},
      {"on\u2003go", "1:3 unexpected kind of space, U+2003 (use a plain space)", "on go"},
      {"on go => B", "1:7 `=>` is written `->`", "on go -> B"},
      {"on go -> A or B", "1:12 expected `|`, found `or` (outcomes are written `-> A | B`)",
       "on go -> A | B"},
      {"on go ->\non stop", "1:7 expected something after this `->`"},
      {"on log in -> B", "1:8 expected a tag, `when`, `->`, `(`, `{` or the end of the line, found "
                         "`in` (a name with spaces or signs in it stands in backticks)"},
      {"state \"My page\"", "1:7 expected a name, found a string (a name with spaces or signs in "
                            "it stands in backticks)"},
      {"on add(x of xs)", "1:10 expected `in`, found `of` (did you mean `in`?)", "on add(x in xs)"},
      {"on add(x)", "1:9 expected `in` or `:`, found `)` (an event's parameter lists its values, "
                    "as in `size in 1..3` or `urgent: bool`)"},
      {"on a -> B on b -> C", "1:11 expected a line break or `;` before `on`",
       "on a -> B; on b -> C"},
      {"click a", "1:1 expected `on`, `state`, `expect`, `var` or another member of a model, found "
                  "`click` (steps and assignments go in the body of an `on` or an `enter`)"},
      {"keyword k { pass }",
       "1:1 expected `on`, `state`, `expect`, `var` or another member of a model, found `keyword` "
       "(`keyword` belongs at the top level of a file)"},
      {"let v = 1", "1:1 expected `var`, found `let` (did you mean `var`?)", "var v = 1"},
  };
  check_all("model M {\n", CASES, G_N_ELEMENTS(CASES), "\nstate Z\n}");
}

static void declarations() {
  static const Case CASES[] = {
      {"modle M {}", "1:1 expected `model`, found `modle` (did you mean `model`?)", "model M {}"},
      {"Model M {}", "1:1 expected `model`, found `Model` (did you mean `model`?)", "model M {}"},
      {"import web", "1:1 expected `use`, found `import` (did you mean `use`?)", "use web"},
      {"click a", "1:1 expected a declaration, found `click` (a declaration starts with a word "
                  "such as `use`, `app`, `let`, `keyword`, `model`, `test` or `suite`)"},
      {"on a -> B", "1:1 expected a declaration, found `on` (`on` belongs in a model or a state)"},
      {"suite s { cover states }", "1:9 expected `of`, found `{`"},
      {"suite s of M { covr states }",
       "1:16 expected `cover`, found `covr` (did you mean `cover`?)",
       "suite s of M { cover states }"},
      {"suite s of M { tests: 4, length: 5 }",
       "1:24 expected `;`, found `,` (here a line break or `;` separates them)",
       "suite s of M { tests: 4; length: 5 }"},
      {"suite s of M { length 30 }", "1:22 expected `:` after `length`",
       "suite s of M { length: 30 }"},
      {"keyword f(a, b) {}",
       "1:12 expected `:`, found `,` (it needs a type, as in `name: string`)"},
      {"function g(a: int): int = 1",
       "1:19 expected `->`, found `:` (a result or an outcome follows `->`)",
       "function g(a: int) -> int = 1"},
      {"function g(a: list<int>) = 1", "1:19 expected `=`, `,` or `)`, found `<` (types are "
                                       "written `[string]`, `set[string]` and `map[string, int]`)"},
      {"keyword f():\n  click a\nuse web",
       "1:12 expected `from`, `=`, `->` or `{`, found `:` (a body stands between `{` and `}`)"},
      {"app web { serve = \"x\" }",
       "1:17 expected `:`, found `=` (a name and its value are written `name: value`)",
       "app web { serve: \"x\" }"},
      {"app web { serve: \"x\" url: \"y\" }", "1:22 expected `,` before `url`",
       "app web { serve: \"x\", url: \"y\" }"},
      {"test buy {}", "1:6 expected a string, found `buy` (a test's name stands in quotes)"},
      {"before each {}", "1:8 expected `suite` or `test`, found `each`"},
      {"let x: = 3", "1:8 expected a type, found `=`"},
      {"let x =", "1:8 expected a value, found the end of the file"},
  };
  check_all("", CASES, G_N_ELEMENTS(CASES), "");
}

static void brackets() {
  static const Case CASES[] = {
      {"model M {\n  state A {\n    on a {\n      click b\n    on c\n  }\n}",
       "3:10 this `{` is never closed [4:14 its `}` seems to belong after this line]",
       "model M {\n  state A {\n    on a {\n      click b\n    }\n    on c\n  }\n}"},
      {"model M {\n  state A {\n    on a\n}\nsuite s of M {}",
       "2:11 this `{` is never closed [3:9 its `}` seems to belong after this line]",
       "model M {\n  state A {\n    on a\n  }\n}\nsuite s of M {}"},
      {"model M {\nstate A {\non a\n}\nstate B",
       "1:9 this `{` is never closed [5:8 its `}` seems to belong after this line]",
       "model M {\nstate A {\non a\n}\nstate B\n}"},
      {"model M {\n  on a\n    click b\n  }\n}",
       "2:7 expected `{` at the end of this line [4:3 this `}` has nothing else to close]",
       "model M {\n  on a {\n    click b\n  }\n}"},
      {"model M {\n  on a\n  }\n}", "3:3 this `}` has nothing to close",
       "model M {\n  on a\n  \n}"},
      {"test \"a\" { click css(\"d\" }", "1:21 this `(` is never closed (add the `)`)",
       "test \"a\" { click css(\"d\") }"},
      {"test \"a\" {\n  click css(\"d\"\n  click b\n}",
       "2:12 this `(` is never closed (add the `)`)",
       "test \"a\" {\n  click css(\"d\")\n  click b\n}"},
      {"model M {\n  on a click b }\n}",
       "2:16 this `}` has nothing to close (remove it, or add the `{` that this line lacks)"},
      {"after test {\nmodel M {\n  on a\n}", "1:12 this `{` is never closed (add the `}`)",
       "after test {}\nmodel M {\n  on a\n}"},
      {"model M {\n  on a(b in [\"c]) {\n    pass\n  }\n}",
       "2:14 this string is not closed on its line (end it with `\"`; in double quotes, `\\n` is a "
       "line break)"},
      {"let a = xs[1)", "1:13 expected `]`, found `)` [1:11 the `[` was opened here]",
       "let a = xs[1]"},
      {"let a = 1)", "1:10 this `)` has nothing to close", "let a = 1"},
      {"let a = \"${f(1}\"", "1:13 this `(` is never closed (add the `)`)", "let a = \"${f(1)}\""},
  };
  check_all("", CASES, G_N_ELEMENTS(CASES), "");
}

static void independent_errors() {
  static const Case CASES[] = {
      {"let a = 1 +* 2\nlet b = 3 3\nlet c = ,",
       "1:12 expected a value, found `*`\n"
       "2:11 expected an operator or the end of the line, found `3`\n"
       "3:9 expected a value, found `,`"},
      {"model M N {\n  on a b c {\n    x == 1\n  }\n  var\n}",
       "1:9 expected `{`, found `N` (a name with spaces or signs in it stands in backticks)\n"
       "2:8 expected a tag, `when`, `->`, `(`, `{` or the end of the line, found `b` (a name with "
       "spaces or signs in it stands in backticks)\n"
       "3:5 an expression is not a statement (check it with `expect`, or name it with `let`; a "
       "step is written `click target`)\n"
       "5:6 expected a name, found the end of the line"},
      {"app web {\n  a: *\n  b: 1\n  c: /\n}", "2:6 expected a value, found `*`\n"
                                               "4:6 expected a value, found `/`"},
      {"test \"a\" {\n  if * {\n    x++\n  } else {\n    y++\n  }\n}",
       "2:6 expected a value, found `*`\n"
       "3:6 there is no `++` (write `x += 1`)\n"
       "5:6 there is no `++` (write `y += 1`)",
       "test \"a\" {\n  if * {\n    x += 1\n  } else {\n    y += 1\n  }\n}"},
  };
  check_all("", CASES, G_N_ELEMENTS(CASES), "");
}

int main(int count, char **arguments) {
  g_test_init(&count, &arguments, nullptr);
  g_test_add_func("/errors/statements", statements);
  g_test_add_func("/errors/habits", habits);
  g_test_add_func("/errors/literals", literals);
  g_test_add_func("/errors/members", members);
  g_test_add_func("/errors/declarations", declarations);
  g_test_add_func("/errors/brackets", brackets);
  g_test_add_func("/errors/independent_errors", independent_errors);
  return g_test_run();
}
