// Pure Lua functions: what they may do, and what stops them. They are in pure.lua.
#include "tests/unit/vm/evaluate.h"

#define REFUSED(name) "error: only a keyword, a query or an oracle may use `" name "`"
#define TOO_LONG "error: this takes too long: more than 100 million steps of work"

static const char DECLARATIONS[] =
    "use web\n"
    "enum Role { guest, admin }\n"
    "record User { role: Role, tags: set[string], pause: duration }\n"
    "function case(name: string) -> json from 'pure.lua'\n"
    "function user(value: User) -> User from 'pure.lua'\n"
    "function numbered(value: map[int, string]) -> map[int, string] from 'pure.lua'\n"
    "function small(value: int) -> 0..3 from 'pure.lua'\n"
    "function half(value: int) -> int from 'pure.lua'\n";

// clang-format off
static void test_values() {
  check_examples(DECLARATIONS, (Example[]){
    {"user(User(role: admin, tags: ['b', 'a'], pause: 2s))", "User(role: admin, tags: [\"a\", \"b\"], pause: 2s)"},
    {"[numbered({ 1: 'a', 2: 'b' }), numbered({})]", "[{ 1: \"a\", 2: \"b\" }, {}]"},
    {"half(4) + half(4)", "4"},
    {"half(3)", "error: the result of `half`: expected a value of type `int`, but this is 1.5"},
    {"small(4)", "error: `small()` would be 4, outside 0..3"},
    {"case('widget') == 'button(\"Save\").nth(-1).find(role(\"cell\"))true'", "true"},
    {"case('json') == '[{\"a\":{},\"b\":[],\"c\":null},{},\"É\"]'", "true"},
    {"case('cycle')", "error: the result of `case`: a table holds itself, or is nested more than 200 deep"},
    {"case('not_a_number')", "error: the result of `case`: a number is NaN"},
    {"case('closure')", "error: the result of `case`: a Lua function is not a value that a script can hold"},
    {"case('refusal')", "error: no such thing"},
    {"case('misspelt')", "error: the script, with the modules that it uses, has no `buton`; did you mean `button`?"},
    {"case('wrong_argument')", "error: the argument `name` of `button`: expected a value of type `string`, but this is 5"},
    {"case('dot')", "error: call `nth` with a colon: `widget:nth(…)`"},
    {},
  });
}

static void test_purity() {
  check_examples(DECLARATIONS, (Example[]){
    {"[case('remembers${n}') for n in 1..3]", "[2, 2, 2]"},
    {"case('order')", "\"1.5 2 apple fig pear true fig\""},
    {"case('stable_sort')", "[2, 500, 1, 501]"},
    {"case('addresses')", "\"table function   1.0%p\""},
    {"case('clock')", REFUSED("os.clock")},
    {"case('random')", REFUSED("math.random")},
    {"case('file')", REFUSED("io.stdout.write")},
    {"case('bytecode')", REFUSED("load")},
    {"case('step')", REFUSED("click")},
    {"case('read')", REFUSED("text")},
    {"case('request')", REFUSED("mbt.http")},
    {},
  });
}

static void test_budget() {
  check_examples(DECLARATIONS, (Example[]){
    {"case('pcall_loop')", TOO_LONG},
    {"case('coroutine_loop')", TOO_LONG},
    {"case('finalizer')", "10000000"},
    {"case('memory')", "error: this Lua code needs too much memory: more than 128 MiB"},
    {"case('backtracking')", "error: this Lua code takes too long: more than 2 s"},
    {"case('recursion')", "error: C stack overflow"},
    {},
  });
}
// clang-format on

// An abandoned call leaves the state in any condition at all, and the next must not notice.
static void test_use_after_a_fault() {
  g_autoptr(Arena) arena = arena_create();
  Diagnostics diagnostics = {arena};
  const Script *script = load_text(arena, "tests/unit/vm/a.mbt", DECLARATIONS, &diagnostics);
  g_assert_nonnull(script);
  Routine **routine = script->program->routines;
  while (!g_str_equal((*routine)->name, "case"))
    routine++;
  g_autoptr(Vm) vm = vm_create(script, nullptr);
  uint64_t costs[2];
  for (int i = 0; i < 2; i++) {
    Value memory = value_string("memory"), remembers = value_string("remembers"), result;
    g_assert_false(vm_call(vm, *routine, &memory, &result));
    g_assert_cmpint(vm_fault(vm)->kind, ==, FAULT_LIMIT);
    uint64_t before = vm_work(vm);
    g_assert_true(vm_call(vm, *routine, &remembers, &result));
    g_assert_cmpint(result.integer, ==, 2);
    costs[i] = vm_work(vm) - before;
  }
  g_assert_cmpuint(costs[0], ==, costs[1]);
}

int main(int count, char **words) {
  g_test_init(&count, &words, nullptr);
  g_test_set_nonfatal_assertions();
  g_test_add_func("/sandbox/values", test_values);
  g_test_add_func("/sandbox/purity", test_purity);
  g_test_add_func("/sandbox/budget", test_budget);
  g_test_add_func("/sandbox/use-after-a-fault", test_use_after_a_fault);
  return g_test_run();
}
