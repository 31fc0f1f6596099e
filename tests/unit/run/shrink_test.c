// Random bugs that need three particular events, in a model with guards. The shortest reproducer is
// found apart, by a breadth-first search of the app itself.
#include "base/random.h"
#include "tests/unit/run/stand_in.h"

static const char SCRIPT[] =
    "model Shop {\n"
    "  var items: 0..3 = 0\n"
    "  var member: bool = false\n"
    "  expect id('bug').count == 0\n"
    "  start state Shelf {\n"
    "    on add(item in ['t', 'j']) when items < 3 { click id(item); items += 1 }\n"
    "    on search { click id('s') }\n"
    "    on join when not member { click id('m'); member = true }\n"
    "    on leave when member { click id('l'); member = false }\n"
    "    on cart when items > 0 -> Cart { click id('c') }\n"
    "  }\n"
    "  state Cart {\n"
    "    on remove when items > 1 { click id('r'); items -= 1 }\n"
    "    on coupon when member { click id('d') }\n"
    "    on back -> Shelf { click id('b') }\n"
    "    on pay when member -> Shelf { click id('p'); items = 0 }\n"
    "  }\n"
    "}\n"
    "suite walk of Shop { walk: 500 }";

static const char CLICKS[] = "tjsmlcrdbp";

typedef struct {
  int items, member, in_cart;
  int armed; // how many of the bug's clicks have been made
} Shop;

// The same rules as the script's. False if the click is not possible.
static bool shop_click(Shop *shop, char click) {
  if (shop->in_cart != (strchr("rdbp", click) != nullptr) ||
      (strchr("ldp", click) && !shop->member) || (click == 'm' && shop->member))
    return false;
  shop->member ^= click == 'm' || click == 'l';
  shop->in_cart ^= click == 'c' || click == 'b' || click == 'p';
  shop->items = click == 'p' ? 0 : shop->items + (click == 't' || click == 'j') - (click == 'r');
  return shop->items <= 3 && shop->items >= shop->in_cart;
}

typedef struct {
  char clicks[4];
  enum { IN_ORDER, IN_A_ROW, UNLESS_CURED } kind;
  char cure; // this click undoes the first two
} Bug;

static int arm(const Bug *bug, int armed, char click) {
  if (click == bug->clicks[armed])
    return armed + 1;
  if (bug->kind == IN_A_ROW)
    return click == bug->clicks[0];
  return bug->kind == UNLESS_CURED && click == bug->cure ? 0 : armed;
}

// 0 if no test shows the bug.
static size_t shortest_reproducer(const Bug *bug) {
  struct {
    Shop shop;
    size_t length;
  } queue[4 * 2 * 2 * 3] = {};
  bool seen[4][2][2][3] = {{{{true}}}};
  for (size_t next = 0, count = 1; next < count; next++)
    for (const char *click = CLICKS; *click; click++) {
      Shop shop = queue[next].shop;
      if (!shop_click(&shop, *click))
        continue;
      shop.armed = arm(bug, shop.armed, *click);
      if (shop.armed == 3)
        return queue[next].length + 1;
      if (!seen[shop.items][shop.member][shop.in_cart][shop.armed])
        queue[count++] = (typeof(*queue)){shop, queue[next].length + 1};
      seen[shop.items][shop.member][shop.in_cart][shop.armed] = true;
    }
  return 0;
}

static DriverStatus click(StandIn *app, const char *name) {
  int *armed = counter(app, "armed");
  *armed = arm(app->data, *armed, *name);
  *counter(app, "bug") = *armed == 3;
  return DRIVER_DONE;
}

static Bug random_bug(Random *random) {
  char clicks[] = "tjsmlcrdbp";
  for (size_t i = 0; i < 4; i++) {
    size_t other = i + random_below(random, strlen(clicks) - i);
    char chosen = clicks[other];
    clicks[other] = clicks[i];
    clicks[i] = chosen;
  }
  return (Bug){{clicks[0], clicks[1], clicks[2]}, random_below(random, 3), clicks[3]};
}

static void test_shortest() {
  Random random = {1};
  size_t wanted = g_test_thorough() ? 2000 : 50, shortest = 0, replays = 0;
  for (size_t planted = 0; planted < wanted;) {
    Bug bug = random_bug(&random);
    size_t best = shortest_reproducer(&bug);
    if (best == 0)
      continue;
    g_auto(StandIn) app = {click, .data = &bug,
                           .options = {.seed = random_next(&random), .replays = true}};
    stand_in_run(&app, SCRIPT);
    json_object *cause = stand_in_record(&app, "cause", 0);
    if (!cause)
      continue;
    planted++;
    size_t length = json_count(json_get(cause, "steps"));
    g_assert_cmpuint(length, >=, best);
    shortest += length == best;
    replays += (size_t)json_get_number(cause, "replays");
    if (length > best)
      g_test_message("%s of kind %d, cured by %c: %zu events, not %zu\n%s", bug.clicks, bug.kind,
                     bug.cure, length, best, json_get_text(cause, "script"));
  }
  g_test_message("%zu of %zu are the shortest, after %zu replays", shortest, wanted, replays);
  g_assert_cmpuint(shortest * 100, >=, wanted * 95);
}

static DriverStatus overflow(StandIn *app, const char *name) {
  int *total = counter(app, "total");
  *counter(app, "bug") = g_str_equal(name, "pay") && *total == 6;
  *total += strtol(name, nullptr, 10);
  return DRIVER_DONE;
}

// The shortest test has an event that the failing one lacks.
static void test_shortcut() {
  g_auto(StandIn) app = {overflow, .options.replays = true};
  stand_in_run(&app, "model M {\n"
                     "  var total: 0..6 = 0\n"
                     "  expect not id('bug')\n"
                     "  start state S {\n"
                     "    on one when total < 6 { click id('1'); total += 1 }\n"
                     "    on five when total < 2 { click id('5'); total += 5 }\n"
                     "    on pay { click id('pay') }\n"
                     "  }\n"
                     "}\n"
                     "suite none of M { cover states }\n"
                     "test 't' of M { for i in 1..6 { one }; pay }");
  assert_says(&app, "{\n    one\n    five\n    pay\n  }");
}

static DriverStatus slow_or_broken(StandIn *app, const char *name) {
  bool primed = strstr(app->clicks->str, "prime");
  *counter(app, "busy") = g_str_equal(name, "save");
  *(int64_t *)app->data = primed ? INT64_MAX : g_get_monotonic_time() + 150'000;
  return DRIVER_DONE;
}

// Once primed, it says that nothing will change, to spare the test a timeout.
static void finish_saving(StandIn *app) {
  int64_t due = *(int64_t *)app->data;
  app->stuck = due == INT64_MAX;
  *counter(app, "busy") &= g_get_monotonic_time() < due;
}

// While shrinking, `save` alone seems to fail, for it is slower than any wait before.
static void test_slow_is_not_broken() {
  g_auto(StandIn) app = {slow_or_broken, .change = finish_saving, .data = &(int64_t){},
                         .options.replays = true};
  stand_in_run(&app, "model M {\n"
                     "  expect not id('busy'), timeout: 1min\n"
                     "  start state S {\n"
                     "    on prime { click id('prime') }; on other { pass }\n"
                     "    on save { click id('save') }\n"
                     "  }\n"
                     "}\n"
                     "suite none of M { cover states }\n"
                     "test 't' of M { other; prime; other; save }");
  assert_says(&app, "{\n    prime\n    save\n  }");
}

int main(int count, char **words) {
  g_test_init(&count, &words, nullptr);
  g_test_add_func("/shrink/shortest", test_shortest);
  g_test_add_func("/shrink/shortcut", test_shortcut);
  g_test_add_func("/shrink/slow-is-not-broken", test_slow_is_not_broken);
  return g_test_run();
}
