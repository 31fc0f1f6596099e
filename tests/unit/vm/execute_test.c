// Instructions, their faults and the budget.
#include "tests/unit/vm/evaluate.h"

#define TOO_LONG "error: this takes too long: more than 100 million steps of work"
#define TOO_LARGE "error: this needs too much memory: more than 256 MiB"

// clang-format off
static void test_arithmetic() {
  check_examples("let most = 9223372036854775807\nlet least = -most - 1\nlet zero = 0", (Example[]){
    {"[7 / 2, -7 / 2, 7 / -2, 7 mod 3, -7 mod 3, 7 mod -3]", "[3, -4, -4, 1, 2, -2]"},
    {"least mod -1", "0"},
    {"2 * 1s + 500ms - 1s / 2", "2s"},
    {"1 / zero", "error: 1 / 0 divides by zero"},
    {"1 mod zero", "error: 1 mod 0 divides by zero"},
    {"1.5 / zero", "error: 1.5 / 0.0 divides by zero"},
    {"most + 1", "error: 9223372036854775807 + 1 is too large for an int"},
    {"most * 2", "error: 9223372036854775807 * 2 is too large for an int"},
    {"least / -1", "error: -9223372036854775807 - 1 / -1 is too large for an int"},
    {"-least > 0", "error: 0 - -9223372036854775807 - 1 is too large for an int"},
    {"real('1e308') * 10 > 0", "error: 1e+308 * 10.0 is too large for a real"},
    {},
  });
}

static void test_collections() {
  check_examples(
    "enum Role { guest, admin }\n"
    "record Slot { role: Role, load: 0..3 }\n"
    "let s: set[int] = [2, 1]\n"
    "let m: map[int, string] = { 2: 'b', 1: 'a' }\n"
    "let j = parse_json('{\"a\": [1, {\"b\": 2}], \"role\": \"admin\", \"load\": 2.0}')\n"
    "function grown(n: int) -> [[int]] {\n"
    "  let base = (1..n) + [0]\n  let more = base + [1]\n  return [slice(more + [2], -3), slice(more + [3], -3), slice(base + [4], -2)]\n}\n"
    "function slot(value: json) -> Slot = value\n"
    "function small(items: [0..3]) -> int = len(items)\n"
    "let five = 5\nfunction empty(n: five..2) -> int = n\n", (Example[]){
    {"[s + [0, 2], s - [1, 7]]", "[[0, 1, 2], [2]]"},
    {"[1, 2, 1, 3] - [1]", "[2, 3]"},
    {"m + { 2: 'c', 3: 'd' }", "{ 1: \"a\", 2: \"c\", 3: \"d\" }"},
    {"m - [1]", "{ 2: \"b\" }"},
    {"[1 in s, 3 in m, 'b' in 'abc', admin in [guest], guest < admin]", "[true, false, true, false, true]"},
    {"[k for k in m]", "[1, 2]"},
    {"[1, 2][2]", "error: there is no item 2 in [1, 2], whose indices are 0..1"},
    {"slice([1], 1)[0]", "error: there is no item 0: the list is empty"},
    {"m[5]", "error: there is no key 5 in { 1: \"a\", 2: \"b\" }"},
    {"[j.a[1].b, j.a[5], j.x.y]", "[2, null, null]"},
    {"j.role.x", "error: \"admin\" is not an object, so it has no field \"x\""},
    {"j.role < j.load", "error: \"admin\" and 2.0 are of different kinds, so neither is the greater"},
    {"[n for n in j.load]", "error: expected a value of type `[json]`, but this is 2.0"},
    {"slot(j)", "Slot(role: admin, load: 2)"},
    {"slot({ role: 'boss', load: 1 })", "error: expected a value of type `Role`, but this is \"boss\""},
    {"slot({ role: 'admin' })", "error: a `Slot` needs the field `load`, but this is { \"role\": \"admin\" }"},
    {"small([1, 2 + 2])", "error: `items[1]` would be 4, outside 0..3"},
    {"empty(3)", "error: `n` would be 3, outside 5..2, which is empty because its low end is above its high end"},
    {"grown(20)", "[[0, 1, 2], [0, 1, 3], [0, 4]]"},
    {},
  });
}

static void test_budget() {
  check_examples("let a = repeat('a', 40)", (Example[]){
    {"len(0..1000000000)", "error: 0..1000000000 is too long to list: the limit is 16777216 items"},
    {"len(0..1000000)", "1000001"},
    {"len(repeat(a, 9223372036854775807))", TOO_LARGE},
    {"len(repeat([0..1000], 1000000))", TOO_LONG},
    {"a + '!' matches '^(a+)+$'", "error: the regular expression \"^(a+)+$\" backtracks too much on \"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!\""},
    {"repeat(a, 25000) matches '^a*$'", "true"},
    {},
  });
}
// clang-format on

// Declares x1 to x`count`, where `@` stands for the one before.
static const char *chain(Arena *arena, const char *first, const char *before, const char *after,
                         int count) {
  g_autoptr(GString) text = g_string_new(first);
  for (int i = 1; i <= count; i++) {
    g_autoptr(GString) line = g_string_new(nullptr);
    g_string_printf(line, "\n%s%d%s", before, i, after);
    g_string_replace(line, "@", arena_printf(arena, "x%d", i - 1), 0);
    g_string_append(text, line->str);
  }
  return arena_printf(arena, "%s", text->str);
}

static void test_growth_without_loops() {
  g_autoptr(Arena) arena = arena_create();
  g_assert_cmpstr(
      evaluate(arena, chain(arena, "let x0 = 'ab'", "let x", " = @ + @", 60), "len(x60)"), ==,
      TOO_LARGE);
  g_assert_cmpstr(
      evaluate(arena, chain(arena, "let x0: json = 1", "let x", ": json = [@, @]", 60), "x60"), ==,
      TOO_LONG);
  g_assert_cmpstr(
      evaluate(arena, chain(arena, "let x0: json = 1", "let x", ": json = [@]", 250), "x250"), ==,
      "error: this value is nested more than 200 deep");
  const char *first = "function x0() -> int = 1";
  g_assert_cmpstr(
      evaluate(arena, chain(arena, first, "function x", "() -> int = @() + @()", 60), "x60()"), ==,
      TOO_LONG);
  g_assert_cmpstr(
      evaluate(arena, chain(arena, first, "function x", "() -> int = @() + 1", 190), "x190()"), ==,
      "191");
  g_assert_nonnull(strstr(
      evaluate(arena, chain(arena, first, "function x", "() -> int = @() + 1", 210), "x210()"),
      "200"));
}

static void test_independent_faults() {
  g_autoptr(Arena) arena = arena_create();
  Diagnostics diagnostics = {arena};
  g_assert_null(load_text(
      arena, "a.mbt",
      "function f(n: int) -> [int] = [1 / n]\nlet a = f(0)\nlet b = a[0]\nlet c = int('x')",
      &diagnostics));
  g_assert_cmpuint(diagnostics.error_count, ==, 2);
  const Diagnostic *first = diagnostics.items[0];
  g_assert_cmpuint(source_line(first->span.source, first->span.start), ==, 1);
  g_assert_cmpuint(source_line(first->span.source, first->notes[0].span.start), ==, 2);
}

// Takes each event, and gives the states reached and the variables at the end.
static const char *walk(Arena *arena, const char *text, const char *events) {
  Diagnostics diagnostics = {arena};
  const Script *script = load_text(arena, "a.mbt", text, &diagnostics);
  g_assert_nonnull(script);
  const Model *model = script->program->models[0];
  g_autoptr(Vm) vm = vm_create(script, nullptr);
  Value *variables = arena_new(arena, Value, model->variable_count);
  vm_use_variables(vm, variables);
  g_assert_true(vm_start(vm, model, HALF_MODEL));
  const State *leaf = model->start;
  const char *trace = "";
  for (const char *event = events; *event; event++) {
    const Transition *transition = &model->transitions[leaf->first_transition];
    while (transition->rule->name[0] != *event)
      transition++;
    leaf = vm_run(vm, transition->rule->body.model, nullptr, nullptr)
               ? vm_arrive(vm, model, transition, HALF_MODEL)
               : nullptr;
    if (!leaf)
      return arena_printf(arena, "%s%s", trace, vm_fault(vm)->message);
    trace = arena_printf(arena, "%s%s ", trace, leaf->name);
  }
  return arena_printf(arena, "%s%s", trace,
                      value_spelling(arena, value_list(variables, model->var_count)));
}

static void test_modal_states() {
  g_autoptr(Arena) arena = arena_create();
  const char *text =
      "model M {\n var entered = 0\n"
      " start state Home { enter { entered += 1 }; on h -> Help; on t -> Terms }\n"
      " modal state Help { on t -> Terms; on b -> previous; on q -> Home; on h -> Help }\n"
      " modal state Terms { on h -> Help; on b -> previous }\n}";
  g_assert_cmpstr(walk(arena, text, "htbb"), ==, "Help Terms Help Home [0, []]");
  g_assert_cmpstr(walk(arena, text, "hththh"), ==, "Help Terms Help Terms Help Help [0, [0]]");
  g_assert_cmpstr(walk(arena, text, "thq"), ==, "Terms Help Home [1, []]");
}

static void test_variables() {
  g_autoptr(Arena) arena = arena_create();
  const char *text =
      "record Box { items: [0..2] }\n"
      "model M {\n var open: 0..3 = 2\n var box = Box(items: [0, open])\n var old = box\n var xs = "
      "[0]\n"
      " start state S {\n on a { open += 1 }\n on b { box.items[0] += 2 }\n"
      " on c { for i in 1..100000 { xs += [i] }; xs = [len(xs)] }\n"
      " on d { for i in 1..100000 { for j in xs + (1..1000) { old = box } } }\n }\n}";
  g_assert_cmpstr(walk(arena, text, "bc"), ==,
                  "S S [2, Box(items: [2, 2]), Box(items: [0, 2]), [100001]]");
  g_assert_cmpstr(walk(arena, text, "aa"), ==, "S `open` would be 4, outside 0..3");
  g_assert_nonnull(strstr(walk(arena, text, "bb"), "would be 4, outside 0..2"));
  g_assert_true(g_str_has_prefix(walk(arena, text, "d"), "this "));
}

int main(int count, char **words) {
  g_test_init(&count, &words, nullptr);
  g_test_set_nonfatal_assertions();
  g_test_add_func("/execute/arithmetic", test_arithmetic);
  g_test_add_func("/execute/collections", test_collections);
  g_test_add_func("/execute/budget", test_budget);
  g_test_add_func("/execute/growth-without-loops", test_growth_without_loops);
  g_test_add_func("/execute/independent-faults", test_independent_faults);
  g_test_add_func("/execute/modal-states", test_modal_states);
  g_test_add_func("/execute/variables", test_variables);
  return g_test_run();
}
