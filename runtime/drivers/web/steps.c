#include "runtime/drivers/web/steps.h"

#include "runtime/drivers/web/reads.h"

#include <unistd.h>

// Drags and swipes pass through this many places, as scripts often ignore the first few moves.
constexpr int STRIDES = 5;

typedef struct {
  Page *page;
  Browser *browser;
  const DriverCall *call;
  const char *base_url;
  const Routine *routine;
  const Value *arguments;
  uint32_t count;
} Step;

DriverOutcome web_await_change(Page *page, const DriverCall *call) {
  Task task = {"change"};
  DRIVER_TRY(page_continue(page, call, &task));
  return task.value ? (DriverOutcome){} : browser_pause(call, 20);
}

// For the later parts of a step. Something has been done by then, so the runner must not retry.
static DriverOutcome persist(const Step *step, DriverOutcome (*attempt)(const Step *, Task *),
                             Task *task) {
  for (;;) {
    DriverOutcome outcome = attempt(step, task);
    if (outcome.status != DRIVER_NOT_YET)
      return outcome;
    if (deadline_passed(step->call->deadline))
      return (DriverOutcome){DRIVER_FAILED, outcome.reason};
    DRIVER_TRY(web_await_change(step->page, step->call));
  }
}

static DriverOutcome prepare(const Step *step, Task *task) {
  return page_prepare(step->page, step->call, task);
}

static DriverOutcome commit(const Step *step) {
  return page_continue(step->page, step->call, &(Task){"commit"});
}

// ---- The pointer

static DriverOutcome point(const Step *step, PointerButton button, const PointerEvent *events,
                           size_t count) {
  return step->browser->protocol->point(step->browser, step->call, button, events, count);
}

// Clicks where a task says, if it says anywhere. A miss is DRIVER_NOT_YET: the app saw none of it.
static DriverOutcome click_at(const Step *step, const Task *aimed, PointerButton button, int clicks,
                              int hold) {
  if (!wire_get(aimed->value, "point"))
    return (DriverOutcome){};
  Point place = page_point(aimed->value, "point");
  PointerEvent events[7] = {{POINTER_MOVE, place}};
  size_t count = 1;
  for (int click = 1; click <= clicks; click++) {
    events[count++] = (PointerEvent){POINTER_DOWN, place, click};
    if (hold > 0)
      events[count++] = (PointerEvent){POINTER_PAUSE, place, hold};
    events[count++] = (PointerEvent){POINTER_UP, place, click};
  }
  DRIVER_TRY(point(step, button, events, count));
  return page_continue(step->page, step->call, &TASK("landed", aimed->arguments[0]));
}

static DriverOutcome aim_and_click(const Step *step, Task *task) {
  DRIVER_TRY(prepare(step, task));
  return click_at(step, task, POINTER_LEFT, 1, 0);
}

static DriverOutcome click_with(const Step *step, PointerButton button, int clicks, int hold) {
  Task task = TASK("click", step->arguments[0]);
  DRIVER_TRY(prepare(step, &task));
  return click_at(step, &task, button, clicks, hold);
}

static DriverOutcome click(const Step *step) {
  DriverOutcome outcome = click_with(step, POINTER_LEFT, 1, 0);
  if (outcome.status != DRIVER_NOT_YET || !step->browser->dialog)
    return outcome;
  bool accept = widget_is_dialog_button(step->arguments[0], "OK");
  if (!accept && !widget_is_dialog_button(step->arguments[0], "Cancel"))
    return outcome;
  return step->browser->protocol->answer_dialog(step->browser, step->call, accept, nullptr);
}

static DriverOutcome double_click(const Step *step) {
  return click_with(step, POINTER_LEFT, 2, 0);
}

static DriverOutcome right_click(const Step *step) {
  return click_with(step, POINTER_RIGHT, 1, 0);
}

static DriverOutcome long_press(const Step *step) {
  return click_with(step, POINTER_LEFT, 1, (int)CLAMP(step->arguments[1].integer, 0, INT_MAX));
}

static DriverOutcome check(const Step *step) {
  bool on = g_str_equal(step->routine->name, "check");
  return aim_and_click(step, &TASK("toggle", step->arguments[0], value_bool(on)));
}

static DriverOutcome hover(const Step *step) {
  Task task = TASK("hover", step->arguments[0]);
  DRIVER_TRY(prepare(step, &task));
  return point(step, POINTER_LEFT, &(PointerEvent){POINTER_MOVE, page_point(task.value, "point")},
               1);
}

static void stride(PointerEvent *events, Point from, Point to) {
  for (int i = 1; i <= STRIDES; i++)
    events[i - 1] = (PointerEvent){
        POINTER_MOVE,
        {from.x + (to.x - from.x) * i / STRIDES, from.y + (to.y - from.y) * i / STRIDES}};
}

// The target is sought once the drag has begun: it may need scrolling to, or appear only then.
static DriverOutcome drag(const Step *step) {
  Task source = TASK("hover", step->arguments[0]), target = TASK("drop", step->arguments[1]);
  DRIVER_TRY(prepare(step, &source));
  Point from = page_point(source.value, "point");
  Point lifted = {from.x + (from.x < 20 ? 12 : -12), from.y};
  PointerEvent pick[] = {{POINTER_MOVE, from},
                         {POINTER_DOWN, from, 1},
                         {POINTER_MOVE, {(from.x + lifted.x) / 2, from.y}},
                         {POINTER_MOVE, lifted}};
  DRIVER_TRY(point(step, POINTER_LEFT, pick, G_N_ELEMENTS(pick)));
  DRIVER_TRY(persist(step, prepare, &target));
  Point to = page_point(target.value, "point");
  PointerEvent carry[STRIDES + 1];
  stride(carry, lifted, to);
  // The move that enters a target is not yet a move over it, which is what allows a drop.
  carry[STRIDES] = (PointerEvent){POINTER_MOVE, {to.x + 1, to.y}};
  DRIVER_TRY(point(step, POINTER_LEFT, carry, G_N_ELEMENTS(carry)));
  DRIVER_TRY(persist(step, prepare, nullptr));
  return point(step, POINTER_LEFT, &(PointerEvent){POINTER_UP, carry[STRIDES].point, 1}, 1);
}

// Runs the task of `scroll` or `swipe`, whose widget may be left out.
static DriverOutcome prepare_directed(const Step *step, json_object **value) {
  static const char *const directions[] = {"up", "down", "left", "right", nullptr};
  const char *given = step->arguments[step->count - 1].text;
  g_autofree char *direction = g_ascii_strdown(given, -1);
  if (!g_strv_contains(directions, direction))
    return driver_outcome(step->call, DRIVER_FAILED,
                          "%s is not a direction: write \"up\", \"down\", \"left\" or \"right\"",
                          wire_quote(step->call->arena, given));
  Value widget = step->count == 2 ? step->arguments[0] : (Value){VALUE_NULL};
  Task task = TASK(step->routine->name, widget, value_string(direction));
  DRIVER_TRY(prepare(step, &task));
  *value = task.value;
  return (DriverOutcome){};
}

static DriverOutcome scroll(const Step *step) {
  if (step->arguments[step->count - 1].kind == VALUE_WIDGET)
    return prepare(step, &TASK("reveal", step->arguments[0]));
  json_object *value = nullptr;
  DRIVER_TRY(prepare_directed(step, &value));
  return commit(step);
}

static DriverOutcome swipe(const Step *step) {
  json_object *value = nullptr;
  DRIVER_TRY(prepare_directed(step, &value));
  Point from = page_point(value, "point"), travel = page_point(value, "travel");
  Point to = {from.x + travel.x, from.y + travel.y};
  PointerEvent events[STRIDES + 3] = {{POINTER_MOVE, from}, {POINTER_DOWN, from, 1}};
  stride(events + 2, from, to);
  events[STRIDES + 2] = (PointerEvent){POINTER_UP, to, 1};
  return point(step, POINTER_FINGER, events, G_N_ELEMENTS(events));
}

// ---- The keyboard and forms

static DriverOutcome press(const Step *step) {
  const char *unknown = "";
  Chord chord = chord_parse(step->call->arena, step->arguments[step->count - 1].text, &unknown);
  if (!chord.count)
    return driver_outcome(step->call, DRIVER_FAILED,
                          "there is no key named %s\na key is one character, or a name such as "
                          "Enter, Tab, Escape, ArrowDown or F5; `type` enters text",
                          wire_quote(step->call->arena, unknown));
  Task focus = TASK("focus", step->arguments[0]);
  DRIVER_TRY(prepare(step, step->count == 2 ? &focus : nullptr));
  return step->browser->protocol->type(step->browser, step->call, step->page->depth, "", chord);
}

// The text goes in at once, as when it is pasted, but for its last character. That is a real key,
// so that an app that listens for keys sees one, with the whole text in place.
static DriverOutcome type(const Step *step) {
  Task task = {"type", step->arguments, 2};
  DRIVER_TRY(prepare(step, &task));
  if (wire_get(task.value, "commit"))
    return commit(step);
  const char *text = step->arguments[1].text, *unknown;
  size_t length = step->arguments[1].count;
  const char *key = !length                             ? "Delete"
                    : g_ascii_isprint(text[length - 1]) ? text + --length
                                                        : "Shift";
  Arena *arena = step->call->arena;
  return step->browser->protocol->type(step->browser, step->call, step->page->depth,
                                       arena_text(arena, text, length),
                                       chord_parse(arena, key, &unknown));
}

static Value as_list(const Value *argument) {
  return argument->kind == VALUE_STRING ? value_list(argument, 1) : *argument;
}

static DriverOutcome select_option(const Step *step) {
  Value list = step->arguments[0], choices = as_list(&step->arguments[1]);
  Task task = TASK("select", list, choices);
  DRIVER_TRY(prepare(step, &task));
  if (wire_get(task.value, "commit"))
    return commit(step);
  // The app draws the list itself, so it is opened and its options are clicked.
  DRIVER_TRY(click_at(step, &task, POINTER_LEFT, 1, 0));
  for (uint32_t i = 0; i < choices.count; i++)
    DRIVER_TRY(persist(step, aim_and_click, &TASK("option", list, choices.items[i])));
  return (DriverOutcome){};
}

static DriverOutcome await_chooser(const Step *step, Task *task) {
  return page_continue(step->page, step->call, task);
}

static DriverOutcome upload(const Step *step) {
  Value files = as_list(&step->arguments[1]);
  Value *paths = arena_new(step->call->arena, Value, files.count);
  for (uint32_t i = 0; i < files.count; i++) {
    const char *file = files.items[i].text;
    if (!g_file_test(file, G_FILE_TEST_IS_REGULAR) || access(file, R_OK) != 0)
      return driver_outcome(step->call, DRIVER_FAILED, "there is no file %s to upload", file);
    char *path = g_canonicalize_filename(file, nullptr);
    paths[i] = value_string(arena_adopt(step->call->arena, path, g_free));
  }
  Value arguments[] = {step->arguments[0], value_int(files.count)};
  DRIVER_TRY(aim_and_click(step, &(Task){"upload", arguments, 2}));
  DRIVER_TRY(persist(step, await_chooser, &(Task){"chooser", arguments, 2}));
  return step->browser->protocol->attach(step->browser, step->call, step->page->depth,
                                         value_list(paths, files.count));
}

// ---- The browser

static DriverOutcome navigate(const Step *step, Navigation how, const char *url) {
  DriverOutcome ready = prepare(step, nullptr);
  // A page that never arrives can still be left.
  if (ready.status > DRIVER_NOT_YET || step->browser->dialog)
    return ready;
  DriverCall call = browser_extend(step->call, LOAD_PATIENCE);
  return step->browser->protocol->navigate(step->browser, &call, how, url);
}

static DriverOutcome open_address(const Step *step) {
  const char *address = step->arguments[0].text;
  if (g_uri_peek_scheme(address))
    return navigate(step, NAVIGATE_OPEN, address);
  GUriFlags flags = G_URI_FLAGS_PARSE_RELAXED | G_URI_FLAGS_ENCODED;
  g_autofree char *url = g_uri_resolve_relative(step->base_url, address, flags, nullptr);
  if (!url)
    return browser_cannot_open(step->call, wire_quote(step->call->arena, address),
                               step->base_url ? "it is not an address"
                                              : "the app has no `url` for it to be relative to");
  return navigate(step, NAVIGATE_OPEN, url);
}

static DriverOutcome reload(const Step *step) {
  return navigate(step, NAVIGATE_RELOAD, nullptr);
}

static DriverOutcome back(const Step *step) {
  return navigate(step, NAVIGATE_BACK, nullptr);
}

static DriverOutcome forward(const Step *step) {
  return navigate(step, NAVIGATE_FORWARD, nullptr);
}

static DriverOutcome answer_dialog(const Step *step) {
  DriverOutcome ready = prepare(step, nullptr);
  if (ready.status > DRIVER_NOT_YET)
    return ready;
  if (!step->browser->dialog)
    return driver_outcome(step->call, DRIVER_NOT_YET,
                          "no alert, confirmation or prompt is open\n"
                          "in a dialog that the app draws itself, click a button");
  return step->browser->protocol->answer_dialog(step->browser, step->call,
                                                g_str_equal(step->routine->name, "accept"),
                                                step->count ? step->arguments[0].text : nullptr);
}

static DriverOutcome switch_to(const Step *step) {
  DriverOutcome ready = prepare(step, nullptr);
  if (ready.status > DRIVER_NOT_YET)
    return ready;
  BrowserTab tab = {};
  DRIVER_TRY(web_find_tab(step->browser, step->call, step->arguments[0], &tab));
  return step->browser->protocol->switch_tab(step->browser, step->call, tab.id);
}

static DriverOutcome close_tab(const Step *step) {
  DRIVER_TRY(prepare(step, nullptr));
  BrowserTab *tabs;
  size_t count;
  DRIVER_TRY(step->browser->protocol->list_tabs(step->browser, step->call, &tabs, &count));
  if (count < 2)
    return driver_outcome(step->call, DRIVER_NOT_YET, "the only tab cannot be closed");
  return step->browser->protocol->close_tab(step->browser, step->call);
}

static const struct {
  const char *name;
  DriverOutcome (*take)(const Step *step);
} STEPS[] = {
    {"click", click},
    {"double_click", double_click},
    {"right_click", right_click},
    {"long_press", long_press},
    {"hover", hover},
    {"drag", drag},
    {"scroll", scroll},
    {"swipe", swipe},
    {"press", press},
    {"type", type},
    {"check", check},
    {"uncheck", check},
    {"select", select_option},
    {"upload", upload},
    {"open", open_address},
    {"reload", reload},
    {"back", back},
    {"forward", forward},
    {"accept", answer_dialog},
    {"dismiss", answer_dialog},
    {"switch_to", switch_to},
    {"close_tab", close_tab},
};

DriverOutcome web_act(Page *page, const DriverCall *call, const char *base_url, const Routine *step,
                      const Value *arguments) {
  for (size_t i = 0; i < G_N_ELEMENTS(STEPS); i++)
    if (g_str_equal(STEPS[i].name, step->name))
      return STEPS[i].take(
          &(Step){page, page->browser, call, base_url, step, arguments, step->parameter_count});
  return driver_outcome(call, DRIVER_FAILED, "the web driver has no step `%s`", step->name);
}
