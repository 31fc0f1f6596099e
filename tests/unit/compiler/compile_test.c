// What a script with inline expectations cannot show: options, hints, tables of the IR, and limits.
#include "compiler/compile.h"
#include "runtime/vm/vm.h"

typedef struct {
  const Program *program;
  Diagnostics diagnostics;
} Result;

static Result compile(Arena *arena, const char *text, CompileOptions options) {
  Result result = {.diagnostics = {arena}};
  result.program = compile_source(arena, source_new(arena, "a.mbt", text, strlen(text)), &options,
                                  &result.diagnostics);
  return result;
}

static const Diagnostic *first_error(Arena *arena, const char *text, CompileOptions options) {
  Result result = compile(arena, text, options);
  g_assert_null(result.program);
  return result.diagnostics.items[0];
}

static const char *global(Arena *arena, Result result, const char *name) {
  const Script *script = script_load(arena, result.program, &result.diagnostics);
  for (uint32_t i = 0; i < result.program->global_count; i++)
    if (g_strcmp0(result.program->globals[i].name, name) == 0)
      return value_spelling(arena, script->globals[i]);
  g_assert_not_reached();
}

#define SET(...) ((CompileOptions){.assignments = (const char *[]){__VA_ARGS__, nullptr}})

static void test_set() {
  g_autoptr(Arena) arena = arena_create();
  const char *text = "enum Role { guest, admin }\n"
                     "let user = \"ada\"; let size = 2; let role = guest; let twice = size * 2";
  Result result = compile(arena, text, SET("user=a \"${b}\"=c", "size=1", "size=5", "role=admin"));
  g_assert_cmpstr(global(arena, result, "user"), ==, "'a \"${b}\"=c'");
  g_assert_cmpstr(global(arena, result, "twice"), ==, "10");
  g_assert_cmpstr(global(arena, result, "role"), ==, "admin");

  g_assert_cmpstr(first_error(arena, text, SET("size=1.5"))->message, ==,
                  "expected `int`, found `real`");
  g_assert_cmpstr(first_error(arena, text, SET("siez=1"))->hint, ==, "did you mean `size`?");
  g_assert_cmpstr(first_error(arena, text, SET("size=twice"))->message, ==,
                  "`size` is defined in terms of itself");
}

static void test_hints() {
  static const char *const CASES[][2] = {
      {"let count = 1; let x = cuont", "did you mean `count`?"},
      {"model M { start state A { on go -> Catalgo }; state Catalog }", "did you mean `Catalog`?"},
      {"test \"t\" { click button(\"OK\") }", "add `use web` at the top of the script"},
      {"let x = [1].length", "write `len([1])`"},
      {"let x: boolean = true", "did you mean `bool`?"},
      {"use web\ntest \"t\" { type field(\"a\"), milk }", "for text, write \"milk\""},
      {"model M { var xs = [1]; on go { xs += 2 } }", "put it in a list: `[2]`"},
      {"enum Size { small, large }; let s: Size = huge", "write one of `small`, `large`"},
  };
  g_autoptr(Arena) arena = arena_create();
  for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++)
    g_assert_cmpstr(first_error(arena, CASES[i][0], (CompileOptions){})->hint, ==, CASES[i][1]);
}

static const char SHOP[] = "model Shop {\n"
                           "  on help -> Help\n"
                           "  start state Inside {\n"
                           "    on search @slow\n"
                           "    start state Catalog { on pay @money -> Paid | Declined }\n"
                           "    state Declined { on search @slow -> Catalog }\n"
                           "  }\n"
                           "  end state Paid\n"
                           "  modal state Help { on close -> previous }\n"
                           "}\n";

// The transitions that `flags` has, each with its entry of `numbers`. Either may be null.
static const char *transitions(Arena *arena, const Model *model, const uint32_t *numbers,
                               const bool *flags) {
  g_autoptr(GString) text = g_string_new(nullptr);
  for (uint32_t i = 0; i < model->transition_count; i++) {
    const Transition *transition = &model->transitions[i];
    if (flags && !flags[i])
      continue;
    g_string_append_printf(text, "%s.%s>%s", transition->from->name, transition->rule->name,
                           transition->to ? transition->to->name : "");
    g_string_append_printf(text, numbers ? "=%d " : " ", numbers ? (int)numbers[i] : 0);
  }
  return arena_text(arena, text->str, text->len);
}

static void test_the_most_specific_weight_counts() {
  g_autoptr(Arena) arena = arena_create();
  const char *text = arena_printf(
      arena, "%s%s", SHOP,
      "weights of Shop { Declined.search: 1, search: 1, @slow: 1, @money: 1, Inside: 1 }\n"
      "weights rush of Shop { Catalog: 1 }\n");
  const Program *program = compile(arena, text, (CompileOptions){}).program;
  g_assert_cmpstr(
      transitions(arena, program->models[0], program->weights[0]->entry_of, nullptr), ==,
      "Catalog.pay>Paid=3 Catalog.pay>Declined=3 Catalog.search>Catalog=1 Catalog.help>Help=4 "
      "Declined.search>Catalog=0 Declined.help>Help=4 Paid.help>Help=-1 Help.close>=-1 ");
  g_assert_cmpstr(
      transitions(arena, program->models[0], program->weights[1]->entry_of, nullptr), ==,
      "Catalog.pay>Paid=5 Catalog.pay>Declined=5 Catalog.search>Catalog=5 Catalog.help>Help=5 "
      "Declined.search>Catalog=0 Declined.help>Help=4 Paid.help>Help=-1 Help.close>=-1 ");
}

static void test_without_a_state_cuts_the_ways_in_and_out() {
  g_autoptr(Arena) arena = arena_create();
  const char *text =
      arena_printf(arena, "%ssuite s of Shop { without: [Declined, Paid.help] }", SHOP);
  const Program *program = compile(arena, text, (CompileOptions){}).program;
  g_assert_cmpstr(
      transitions(arena, program->models[0], nullptr, program->suites[0].without), ==,
      "Catalog.pay>Declined Declined.search>Catalog Declined.help>Help Paid.help>Help ");
}

// `count` copies of `middle`, in which `%1$d` counts up and `%2$d` is one more.
static const char *repeated(Arena *arena, const char *start, const char *middle, int count,
                            const char *end) {
  g_autoptr(GString) text = g_string_new(start);
  for (int i = 0; i < count; i++) {
    g_autoptr(GString) line = g_string_new(middle);
    g_string_replace(line, "%1$d", arena_printf(arena, "%d", i), 0);
    g_string_replace(line, "%2$d", arena_printf(arena, "%d", i + 1), 0);
    g_string_append(text, line->str);
  }
  return arena_printf(arena, "%s%s", text->str, end);
}

static void assert_refused(Arena *arena, const char *text, const char *message) {
  g_assert_cmpstr(first_error(arena, text, (CompileOptions){})->message, ==, message);
}

static void test_limits() {
  g_autoptr(Arena) arena = arena_create();
  assert_refused(arena, repeated(arena, "", "let v%1$d = v%2$d + 1\n", 5000, "let v5000 = 0"),
                 "too many declarations wait for each other here");
  g_assert_nonnull(compile(arena,
                           repeated(arena, "let v0 = 0\n", "let v%2$d = v%1$d + 1\n", 5000, ""),
                           (CompileOptions){})
                       .program);
  assert_refused(arena, repeated(arena, "let v0 = 0\n", "let v%2$d = [v%1$d]\n", 40, ""),
                 "this has more than 32 levels of collections and records");
  assert_refused(arena, repeated(arena, "test \"t\" {\n", "let v%1$d = 0\n", 70'000, "}"),
                 "this needs more than 65,535 values at once");
  assert_refused(
      arena,
      repeated(arena, "model M { state S0 }\n", "extend state M.S%1$d { state S%2$d }\n", 100, ""),
      "states can be nested at most 100 deep");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_func("/compile/set", test_set);
  g_test_add_func("/compile/hints", test_hints);
  g_test_add_func("/compile/weights", test_the_most_specific_weight_counts);
  g_test_add_func("/compile/without", test_without_a_state_cuts_the_ways_in_and_out);
  g_test_add_func("/compile/limits", test_limits);
  return g_test_run();
}
