// Suites on an app that decides, fails or dies: planning again, causes, shards and walks.
#include "tests/unit/run/stand_in.h"

#define SHOP                                                                                       \
  "model Shop {\n"                                                                                 \
  "  start state Cart { on pay -> Paid | Declined { click id('pay') } }\n"                         \
  "  state Declined { expect id('declined'); on retry -> Cart { click id('retry') } }\n"           \
  "  state Paid { expect id('paid'); on receipt -> Receipt { click id('receipt') } }\n"            \
  "  state Receipt { on again -> Cart { click id('again') } }\n"                                   \
  "}\n"

// `data` has the answers to `pay` in turn, over and over: p, d, b for both and n for neither.
static DriverStatus answer_payments(StandIn *app, const char *name) {
  GString *answers = app->data;
  char answer = 'n';
  if (g_str_equal(name, "pay")) {
    answer = answers->str[0];
    g_string_append_c(g_string_erase(answers, 0, 1), answer);
  }
  *counter(app, "paid") = answer == 'p' || answer == 'b';
  *counter(app, "declined") = answer == 'd' || answer == 'b';
  return DRIVER_DONE;
}

static void run_shop(StandIn *app, const char *answers, const char *script) {
  g_autoptr(GString) data = g_string_new(answers);
  *app = (StandIn){answer_payments, .data = data};
  stand_in_run(app, script);
}

static void test_plans_again() {
  const char *answers[] = {"pd", "dp", "ddp", "ppd"};
  for (size_t i = 0; i < G_N_ELEMENTS(answers); i++) {
    g_auto(StandIn) app;
    run_shop(&app, answers[i], SHOP);
    g_assert_cmpint(app.status, ==, RUN_PASSED);
    assert_says(&app, "covered 5 of 5 transitions");
  }
}

static void test_not_observed() {
  g_auto(StandIn) app;
  run_shop(&app, "d", SHOP);
  g_assert_cmpint(app.status, ==, RUN_PASSED);
  assert_says(&app, "covered 2 of 5 transitions");
  assert_says(&app, "the app chose another outcome each time");
  assert_says(&app,
              "not observed `receipt` in `Paid`: it lies behind an outcome of `pay` in `Cart`");
}

static void test_exactly_one_outcome() {
  g_auto(StandIn) both;
  run_shop(&both, "b", SHOP);
  assert_says(&both, "error: the app is in more than one of the outcomes of `pay`");
  g_auto(StandIn) neither;
  run_shop(&neither, "n", SHOP);
  assert_says(&neither, "  Paid: expected id('paid') to be visible, but it is not");
  g_assert_cmpint(neither.status, ==, RUN_FAILED);
}

static void test_written_outcome() {
  g_auto(StandIn) app;
  run_shop(&app, "dp", SHOP "test 't' of Shop { pay -> Paid }");
  assert_says(&app,
              "a.mbt:7:20: error: expected `pay` to lead to Paid, but the app chose Declined");
}

static void test_inconclusive() {
  g_auto(StandIn) app;
  run_shop(&app, "dp",
           SHOP "submodel Happy of Shop { to: [Receipt] }\n"
                "suite happy of Happy { cover transitions }");
  g_assert_cmpint(app.status, ==, RUN_PASSED);
  assert_says(&app, "on `pay` the app chose Declined, which is outside the sub-model");
  assert_says(&app, "1 passed, 0 failed, 1 inconclusive");
}

static DriverStatus break_retry(StandIn *app, const char *name) {
  *counter(app, "broken") = g_str_equal(name, "retry");
  return answer_payments(app, name);
}

// A replay in which the app takes the payment does not show that the failure is flaky.
static void test_shrinks_behind_an_outcome() {
  g_autoptr(GString) answers = g_string_new("dppp");
  g_auto(StandIn) app = {break_retry, .data = answers, .options.replays = true};
  stand_in_run(&app, SHOP "oracle whole { expect not id('broken') }");
  assert_says(&app, "{\n    pay -> Declined\n    retry\n  }");
}

#define HOUSE                                                                                      \
  "model House {\n"                                                                                \
  "  expect id('broken').count == 0\n"                                                             \
  "  start state Hall {\n"                                                                         \
  "    on a { click id('a') }; on b { click id('b') }; on c { click id('c') }\n"                   \
  "    on up(stairs in ['front', 'back']) -> Attic { click id(stairs) }\n"                         \
  "    on down -> Cellar { click id('down') }\n"                                                   \
  "  }\n"                                                                                          \
  "  state Attic { on d { click id('d') }; on e { click id('e') }; on leave -> Hall { pass } }\n"  \
  "  state Cellar { on f { click id('f') }; on leave -> Hall { pass } }\n"                         \
  "}\n"

// `data` names the clicks that break the app.
static DriverStatus break_on(StandIn *app, const char *name) {
  *counter(app, "broken") |= g_strv_contains(app->data, name);
  return DRIVER_DONE;
}

#define BROKEN(...)                                                                                \
  {break_on, .data = (const char *[]){__VA_ARGS__, nullptr}, .options.replays = true}

static void test_five_bugs() {
  g_auto(StandIn) app = BROKEN("a", "c", "d", "e", "f");
  stand_in_run(&app, HOUSE);
  g_assert_cmpuint(stand_in_count(&app, "cause"), ==, 5);
  assert_says(&app, "The failures have 5 causes");
  assert_says(&app, " 5 failed");
  assert_says(&app, "covered 5 of 10 transitions");
  assert_says(&app, "  test \"f in Cellar\" of House {\n    down\n    f\n  }");
}

static void test_blocked() {
  g_auto(StandIn) app = BROKEN("down");
  stand_in_run(&app, HOUSE);
  assert_says(&app, "covered 7 of 10 transitions");
  assert_says(&app, "failed `down` in `Hall`");
  assert_says(&app, "blocked `f` in `Cellar`: it lies behind `down` in `Hall`");
  assert_says(&app, " 1 failed");
  g_assert_cmpstr(json_object_to_json_string_ext(
                      json_get(stand_in_record(&app, "coverage", 0), "transitions"), 0),
                  ==,
                  "[\"passed\",\"passed\",\"passed\",\"passed\",\"failed\",\"passed\",\"passed\","
                  "\"passed\",\"blocked\",\"blocked\"]");
}

static void test_other_arguments() {
  const char *stairs[] = {"front", "back"};
  for (size_t i = 0; i < G_N_ELEMENTS(stairs); i++) {
    g_auto(StandIn) app = BROKEN(stairs[i]);
    stand_in_run(&app, HOUSE);
    assert_says(&app, "covered 10 of 10 transitions");
  }
}

static void test_one_cause() {
  g_auto(StandIn) app = BROKEN("x");
  stand_in_run(&app, "model M {\n"
                     "  on x { click id('x') }\n"
                     "  start state A { expect not id('broken'); on go -> B { pass } }\n"
                     "  state B { expect not id('broken'); on go -> C { pass } }\n"
                     "  state C { expect not id('broken') }\n"
                     "}");
  assert_says(&app, " 3 failed");
  g_assert_null(strstr(app.output->str, "causes"));
}

// The second test fails on another line than the first, but as what that was shrunk to.
static void test_one_cause_once_shrunk() {
  g_auto(StandIn) app = BROKEN("x");
  stand_in_run(&app, "model M {\n"
                     "  var n: 0..1 = 0\n"
                     "  on x when n > 0 { click id('x') }\n"
                     "  start state A {\n"
                     "    expect not id('broken')\n"
                     "    on a { pass; n = 1 }; on go -> B { pass }\n"
                     "  }\n"
                     "  state B { expect not id('broken'); on b { pass; n = 1 } }\n"
                     "}\n"
                     "suite none of M { cover states }\n"
                     "test 'first' of M { go; b; x }\n"
                     "test 'second' of M { a; x }");
  assert_says(&app, "{\n    a\n    x\n  }");
  assert_says(&app, ": as first did");
}

static void break_at_start(StandIn *app) {
  *counter(app, "broken") = 1;
}

static void test_broken_start() {
  g_auto(StandIn) app = {.reset = break_at_start, .options.replays = true};
  stand_in_run(&app, HOUSE "suite s of House { cover transitions; length: 2 }");
  assert_says(&app, "FAILED s 2 (0 steps");
  assert_says(&app, ": as s 1 did");
  assert_says(&app, "0 passed, 2 failed");
  g_assert_null(strstr(app.output->str, "hint"));
}

static void break_after_first_test(StandIn *app) {
  *counter(app, "broken") = app->resets > 1;
}

static void test_leftovers() {
  g_auto(StandIn) app = {.reset = break_after_first_test};
  stand_in_run(&app, HOUSE "suite s of House { cover transitions; length: 2 }");
  assert_says(&app, "hint: an earlier test began well, and may have left data on the server");
}

static DriverStatus break_once(StandIn *app, const char *name) {
  *counter(app, "broken") |= app->resets == 1 && g_str_equal(name, "down");
  return DRIVER_DONE;
}

static void test_flaky() {
  g_auto(StandIn) app = {break_once, .options.replays = true};
  stand_in_run(&app, HOUSE);
  g_assert_cmpint(app.status, ==, RUN_FAILED);
  assert_says(&app, "flaky House 1 did not fail in that way when it was replayed");
  assert_says(&app, "covered 10 of 10 transitions");
}

// `data` is how many times the browser dies.
static DriverStatus die(StandIn *app, const char *name) {
  return g_str_equal(name, "f") && --*(int *)app->data >= 0 ? DRIVER_LOST : DRIVER_DONE;
}

static void test_lost() {
  g_auto(StandIn) once = {die, .data = &(int){1}};
  stand_in_run(&once, HOUSE);
  g_assert_cmpint(once.status, ==, RUN_INCOMPLETE);
  assert_says(&once, "covered 10 of 10 transitions");
  assert_says(&once, " 0 failed, 1 lost");
  g_auto(StandIn) always = {die, .data = &(int){1000}};
  stand_in_run(&always, HOUSE);
  g_assert_cmpint(always.status, ==, RUN_UNAVAILABLE);
  assert_says(&always, " 0 failed, 3 lost");
}

// Adds the tests' names, none of which may be there yet; and returns the number of their steps.
static size_t collect_tests(const StandIn *app, GHashTable *names) {
  size_t steps = 0;
  for_json (record, app->records)
    if (record_is(record, "test")) {
      g_assert_true(g_hash_table_add(names, g_strdup(json_get_text(record, "name"))));
      steps += json_count(json_get(record, "steps"));
    }
  return steps;
}

static void test_shards() {
  const char *script = HOUSE "suite s of House { cover transitions; length: 2 }\n"
                             "suite w of House { walk: 100; length: 10 }\n"
                             "test \"t${n}\" for n in 1..4 { click id('a') }";
  g_autoptr(GHashTable) whole = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  g_autoptr(GHashTable) parts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  g_auto(StandIn) all = {};
  stand_in_run(&all, script);
  size_t steps = collect_tests(&all, whole);
  for (uint32_t shard = 1; shard <= 2; shard++) {
    g_auto(StandIn) app = {.options = {.shard_index = shard, .shard_count = 2}};
    stand_in_run(&app, script);
    steps -= collect_tests(&app, parts);
  }
  g_assert_cmpuint(steps, ==, 0);
  g_assert_cmpuint(g_hash_table_size(parts), ==, g_hash_table_size(whole));
}

static void test_walk_goes_on() {
  g_auto(StandIn) app = BROKEN("d", "f");
  stand_in_run(&app, HOUSE "suite w of House { walk: 2500 }");
  assert_says(&app, "3 passed, 2 failed (2,500 steps");
  assert_says(&app, "covered 8 of 10 transitions");
}

static void test_walk_is_seeded() {
  g_auto(StandIn) first = {};
  g_auto(StandIn) second = {};
  g_auto(StandIn) other = {.options.seed = 1};
  StandIn *apps[] = {&first, &second, &other};
  for (size_t i = 0; i < G_N_ELEMENTS(apps); i++)
    stand_in_run(apps[i], HOUSE "suite w of House { walk: 50 }");
  g_assert_cmpstr(first.clicks->str, ==, second.clicks->str);
  g_assert_cmpstr(first.clicks->str, !=, other.clicks->str);
}

static void test_timed_walk() {
  g_auto(StandIn) app = {};
  stand_in_run(&app, HOUSE "suite w of House { walk: 20ms }");
  g_assert_cmpint(app.status, ==, RUN_PASSED);
  g_assert_cmpfloat(json_get_number(stand_in_record(&app, "end", 0), "ms"), >=, 20);
}

int main(int count, char **words) {
  g_test_init(&count, &words, nullptr);
  g_test_add_func("/suite/plans-again", test_plans_again);
  g_test_add_func("/suite/not-observed", test_not_observed);
  g_test_add_func("/suite/exactly-one-outcome", test_exactly_one_outcome);
  g_test_add_func("/suite/written-outcome", test_written_outcome);
  g_test_add_func("/suite/inconclusive", test_inconclusive);
  g_test_add_func("/suite/shrinks-behind-an-outcome", test_shrinks_behind_an_outcome);
  g_test_add_func("/suite/five-bugs", test_five_bugs);
  g_test_add_func("/suite/blocked", test_blocked);
  g_test_add_func("/suite/other-arguments", test_other_arguments);
  g_test_add_func("/suite/one-cause", test_one_cause);
  g_test_add_func("/suite/one-cause-once-shrunk", test_one_cause_once_shrunk);
  g_test_add_func("/suite/leftovers", test_leftovers);
  g_test_add_func("/suite/broken-start", test_broken_start);
  g_test_add_func("/suite/flaky", test_flaky);
  g_test_add_func("/suite/lost", test_lost);
  g_test_add_func("/suite/shards", test_shards);
  g_test_add_func("/suite/walk-goes-on", test_walk_goes_on);
  g_test_add_func("/suite/walk-is-seeded", test_walk_is_seeded);
  g_test_add_func("/suite/timed-walk", test_timed_walk);
  return g_test_run();
}
