// One test at a time: its round trips, its waiting, its hooks and what a failure says.
#include "base/cancel.h"
#include "tests/unit/run/stand_in.h"

static DriverStatus count_clicks(StandIn *app, const char *name) {
  ++*counter(app, name);
  return DRIVER_DONE;
}

static uint32_t steps_taken(const StandIn *app) {
  return json_count(json_get(stand_in_record(app, "test", 0), "steps"));
}

static void test_one_round_trip_an_event() {
  g_auto(StandIn) app = {count_clicks};
  stand_in_run(&app, "oracle quiet { expect not id('error') }\n"
                     "model M {\n"
                     "  var n: 0..9 = 0\n"
                     "  expect id('a').count == n and id('b').count == 0 + 0\n"
                     "  start state S {\n"
                     "    expect id(\"row ${n}\").count + id('c').count == 0\n"
                     "    on a when n < 9 { click id('a'); n += 1 }\n"
                     "  }\n"
                     "}\n"
                     "suite s of M { reach S when n == 9 }");
  g_assert_cmpint(app.status, ==, RUN_PASSED);
  g_assert_cmpuint(steps_taken(&app), ==, 9);
  // One for the start and one for each event. On placeholders, `and` stops short of `b` once `n` is
  // not 0; that is missed once, and then remembered.
  g_assert_cmpuint(app.settles, ==, 1 + 9 + 1);
}

static void test_settles_with_nothing_to_read() {
  g_auto(StandIn) app = {};
  stand_in_run(&app,
               "model M { start state S { on a { click id('a') }; on b { click id('b') } } }");
  g_assert_cmpuint(app.settles, ==, 3);
}

static void test_reads_are_fresh() {
  g_auto(StandIn) app = {count_clicks};
  stand_in_run(&app,
               "test 't' {\n"
               "  for n in 1..3 { click id('a'); let seen = id('a').count; expect seen == n }\n"
               "}");
  g_assert_cmpint(app.status, ==, RUN_PASSED);
}

static void tick(StandIn *app) {
  ++*counter(app, "ticks");
  *counter(app, "late") = *counter(app, "ticks") >= 3;
}

static DriverStatus click_when_late(StandIn *app, const char *) {
  return *counter(app, "ticks") >= 5 ? DRIVER_DONE : DRIVER_NOT_YET;
}

static void test_tries_again() {
  g_auto(StandIn) app = {click_when_late, .change = tick};
  stand_in_run(&app, "test 'step' { click id('a'); expect id('ticks').count == 5, timeout: 0s }\n"
                     "test 'read' { let text = id('late').text; expect text == '1' }\n"
                     "test 'expect' { expect int(id('ticks').text) == 4 }\n"
                     "test 'wait' { wait id('late') }");
  assert_says(&app, "4 passed, 0 failed");
}

static void test_gives_up() {
  g_auto(StandIn) app = {click_when_late, .change = tick};
  stand_in_run(&app, "app web { url: 'test://app', timeout: 20ms }\n"
                     "test 'step' { click id('a'), timeout: 0s }\n"
                     "test 'read' { log id('never').text }\n"
                     "test 'expect' { expect id('never'), timeout: 30ms }");
  assert_says(&app, "a.mbt:2:15: error: cannot click: a is out of order");
  assert_says(&app, "error: there is no never");
  assert_says(&app, "waited 20ms");
  assert_says(&app, "error: expected id('never') to be visible, but it is not");
  assert_says(&app, "waited 30ms");
  assert_says(&app, "0 passed, 3 failed");
}

static void test_stays() {
  g_auto(StandIn) app = {.change = tick};
  stand_in_run(&app, "test 'lapses' { expect not id('late'), stays: 1min }\n"
                     "test 'holds' { expect id('late'), stays: 10ms }");
  assert_says(&app, "it held at first, but did not stay so for 1min");
  assert_says(&app, "passed holds");
}

static void test_expected_beside_actual() {
  const char *cases[][2] = {
      {"id('a').count == 2 + 3", "expected 5, but found 1"},
      {"7 == id('a').count", "expected 7, but found 1"},
      {"id('a').count != 1", "expected anything but 1, but found 1"},
      {"3 < id('a').count", "expected more than 3, but found 1"},
      {"id('a').count >= 2", "expected at least 2, but found 1"},
      {"id('a').text contains 'x'", "expected something that contains 'x', but found \"1\""},
      {"id('a').count in [2, 3]", "expected a part of [2, 3], but found 1"},
      {"id('a').text matches '^x'", "expected a match for '^x', but found \"1\""},
      {"id('a') and id('b').count == 4", "expected 4, but found 0"},
      {"id('a').count == 1 and id('b')", "expected id('b') to be visible, but it is not"},
      {"not id('a')", "expected id('a') not to be visible, but it is"},
      {"id('b') or id('a').count == 2", "  id('a').count is 1\n"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_auto(StandIn) app = {count_clicks};
    g_autofree char *script = g_strdup_printf("test 't' { click id('a'); expect %s }", cases[i][0]);
    stand_in_run(&app, script);
    assert_says(&app, cases[i][1]);
  }
}

static DriverStatus click_under_banner(StandIn *app, const char *name) {
  bool closing = g_str_equal(name, "banner");
  if (*counter(app, "banner") && !closing)
    return DRIVER_NOT_YET;
  *counter(app, "banner") = !closing;
  return DRIVER_DONE;
}

static void test_whenever() {
  g_auto(StandIn) app = {click_under_banner};
  stand_in_run(&app, "whenever id('banner') { click id('banner') }\n"
                     "test 't' { click id('a'); click id('b'); expect not id('banner') }");
  g_assert_cmpint(app.status, ==, RUN_PASSED);
  g_assert_cmpstr(app.clicks->str, ==, "a banner b banner ");
}

static DriverStatus keep_all_clicks(StandIn *app, const char *name) {
  g_string_append_printf(app->data, "%s ", name);
  return DRIVER_DONE;
}

static void test_hooks() {
  g_autoptr(GString) all = g_string_new(nullptr);
  g_auto(StandIn) app = {keep_all_clicks, .data = all};
  stand_in_run(&app, "app web { url: 'test://app', reset: wipe }\n"
                     "keyword wipe { click id('wipe') }\n"
                     "before suite { click id('<') }; after suite { click id('>') }\n"
                     "before test { click id('(') }; after test { click id(')'); fail 'later' }\n"
                     "test 'row' for name in ['a', 'b'] { click id(name); expect name == 'a' }");
  g_assert_cmpstr(all->str, ==, "< wipe ( a ) wipe ( b ) > ");
  assert_says(&app, "FAILED row (row 1)");
  assert_says(&app, "error: later");
  assert_says(&app, "error: expected 'a', but found \"b\"");
}

static DriverStatus raise_error(StandIn *app, const char *name) {
  app->error = name;
  return DRIVER_DONE;
}

static void test_errors_of_the_app() {
  g_auto(StandIn) app = {raise_error};
  stand_in_run(&app, "app web { url: 'test://app', ignore: ['f(', '^50[23]'] }\n"
                     "test 'plain' { click id('in f(x)') }\n"
                     "test 'pattern' { click id('503 /') }\n"
                     "test 'other' { click id('500 /\\u001B[2J') }");
  assert_says(&app, "a.mbt:4:16: error: 500 /");
  assert_says(&app, "2 passed, 1 failed");
}

static void test_unique() {
  g_auto(StandIn) app = {};
  stand_in_run(&app, "test 't' {\n"
                     "  let names = [unique('u{}@x') for i in 1..100]\n"
                     "  expect len(distinct(names)) == 100 and names[0] matches '^u[0-9a-z]+@x$'\n"
                     "}");
  g_assert_cmpint(app.status, ==, RUN_PASSED);
}

static void test_secrets() {
  g_setenv("STAND_IN_SECRET", "passed & \"gone\"", true);
  g_auto(StandIn) app = {raise_error};
  stand_in_run(&app, "let word = secret('STAND_IN_SECRET')\n"
                     "test \"with ${word}\" { log [word]; click id(\"?q=${url_encode(word)}\") }\n"
                     "test 'missing' { log secret('STAND_IN_NOTHING') }");
  assert_says(&app, "FAILED with ***");
  assert_says(&app, "log: ['***']");
  assert_says(&app, "error: ?q=***");
  assert_says(&app, "error: the secret STAND_IN_NOTHING is not set");
  g_assert_null(strstr(json_object_to_json_string(app.records), "gone"));
  g_assert_cmpint(app.status, ==, RUN_REFUSED);
}

static void test_secret_before_its_use() {
  g_setenv("STAND_IN_SECRET", "hunter2", true);
  g_auto(StandIn) app = {};
  stand_in_run(&app, "test 'a' { log env('STAND_IN_SECRET') }\n"
                     "test 'b' { click id(secret('STAND_IN_SECRET')) }");
  assert_says(&app, "log: ***");
}

static DriverStatus interrupt(StandIn *app, const char *name) {
  if (g_str_equal(name, "stop"))
    cancel_request(app->cancel);
  return DRIVER_DONE;
}

static void test_interrupted() {
  g_auto(StandIn) app = {interrupt};
  stand_in_run(&app,
               "test 'a' { pass }; test 'b' { click id('stop'); wait 1h }; test 'c' { pass }");
  g_assert_cmpint(app.status, ==, RUN_INTERRUPTED);
  assert_says(&app, "Interrupted: 1 passed, 0 failed, 1 interrupted");
}

int main(int count, char **words) {
  g_test_init(&count, &words, nullptr);
  g_test_add_func("/wait/one-round-trip-an-event", test_one_round_trip_an_event);
  g_test_add_func("/wait/settles-with-nothing-to-read", test_settles_with_nothing_to_read);
  g_test_add_func("/wait/reads-are-fresh", test_reads_are_fresh);
  g_test_add_func("/wait/tries-again", test_tries_again);
  g_test_add_func("/wait/gives-up", test_gives_up);
  g_test_add_func("/wait/stays", test_stays);
  g_test_add_func("/wait/expected-beside-actual", test_expected_beside_actual);
  g_test_add_func("/wait/whenever", test_whenever);
  g_test_add_func("/wait/hooks", test_hooks);
  g_test_add_func("/wait/errors-of-the-app", test_errors_of_the_app);
  g_test_add_func("/wait/unique", test_unique);
  g_test_add_func("/wait/secrets", test_secrets);
  g_test_add_func("/wait/secret-before-its-use", test_secret_before_its_use);
  g_test_add_func("/wait/interrupted", test_interrupted);
  return g_test_run();
}
