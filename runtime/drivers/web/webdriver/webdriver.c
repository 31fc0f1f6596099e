// The protocol's table, and the parts of it that concern the document in the current tab.
#include "runtime/drivers/web/webdriver/state.h"

// clang-format off
static const char EXTRA_SCRIPT[] = {
#embed "../page/journal.js" suffix(,)
#embed "../page/cargo.js" suffix(,)
    0};
// clang-format on

static DriverOutcome renew(Browser *browser, const DriverCall *call) {
  WebDriver *self = (WebDriver *)browser;
  if (self->used || !self->session) {
    webdriver_close_session(self);
    DRIVER_TRY(webdriver_open_session(self, call));
  }
  self->used = true;
  return (DriverOutcome){};
}

static void copy_journal(BrowserLog *log, json_object *journal) {
  for (size_t i = 0; i < wire_length(journal); i++) {
    json_object *entry = wire_item(journal, i);
    const char *kind = wire_text(entry, "kind"), *text = wire_text(entry, "text");
    if (g_str_equal(kind, "exception"))
      browser_log_exception(log, text);
    else if (g_str_equal(kind, "console"))
      browser_log_console(log, wire_text(entry, "label"), text);
    else
      browser_log_request(log, wire_text(entry, "label"), text, (int)wire_number(entry, "status"),
                          wire_number(entry, "milliseconds"));
  }
}

static void note_dialog(WebDriver *self, const char *text) {
  g_free(self->dialog);
  self->browser.dialog = self->dialog = g_strdup(text);
}

// Finds out why the page gave no reply. It is done if asking again may help.
static DriverOutcome explain_silence(WebDriver *self, const DriverCall *call, Answer answer) {
  Answer alert;
  DRIVER_TRY(webdriver_send(self, call, "GET", "alert/text", nullptr, &alert));
  if (!alert.error) {
    note_dialog(self, alert.value ? json_object_get_string(alert.value) : "");
    return browser_behind_dialog(&self->browser, call);
  }
  if (answer_is(&alert, "no such window"))
    return webdriver_recover_tab(self, call);
  if (self->depth != 0)
    self->depth = -1;
  // A document that is replaced is reported in many ways, but not for as long as a step waits.
  if (answer.error && deadline_passed(call->deadline) && !strstr(answer.message, "unloaded"))
    return driver_outcome(call, DRIVER_NOT_YET, "the page cannot be read: %s", answer.message);
  return (DriverOutcome){};
}

static DriverOutcome ask(Browser *browser, const DriverCall *call, int depth, json_object *request,
                         bool, json_object **reply) {
  static const char QUESTION[] = "return window.__mbt ? window.__mbt.report(arguments[0]) : false";
  WebDriver *self = (WebDriver *)browser;
  note_dialog(self, nullptr);
  bool there;
  DRIVER_TRY(webdriver_descend(self, call, depth, &there));
  Answer answer = {};
  if (there)
    DRIVER_TRY(webdriver_execute(self, call, QUESTION, request, &answer));
  if (json_object_is_type(answer.value, json_type_boolean))
    DRIVER_TRY(webdriver_execute(
        self, call, arena_printf(call->arena, "%s%s", self->script, QUESTION), request, &answer));
  if (!wire_get(answer.value, "results"))
    return explain_silence(self, call, answer);
  copy_journal(&browser->log, wire_get(answer.value, "journal"));
  *reply = answer.value;
  return (DriverOutcome){};
}

static DriverOutcome navigate(Browser *browser, const DriverCall *call, Navigation how,
                              const char *url) {
  static const char *const commands[] = {"url", "refresh", "back", "forward"};
  WebDriver *self = (WebDriver *)browser;
  Answer answer;
  bool there, back = how == NAVIGATE_BACK;
  DRIVER_TRY(webdriver_descend(self, call, 0, &there));
  const char *body =
      url ? arena_printf(call->arena, "{\"url\":%s}", wire_quote(call->arena, url)) : "{}";
  DRIVER_TRY(webdriver_send(self, call, "POST", commands[how], body, &answer));
  if (answer.error && !answer_is(&answer, "unexpected alert open"))
    return browser_cannot_open(call, url ? url : "the page", answer.message);
  if (!back)
    return (DriverOutcome){};
  // Before the app's first page comes the blank one that the session began with.
  DRIVER_TRY(webdriver_send(self, call, "GET", "url", nullptr, &answer));
  bool blank = g_regex_match_simple("^(about:|data:,$|chrome:)",
                                    answer.value ? json_object_get_string(answer.value) : "", 0, 0);
  return blank ? browser_history_ends(call, true) : (DriverOutcome){};
}

static DriverOutcome answer_dialog(Browser *browser, const DriverCall *call, bool accept,
                                   const char *answer) {
  WebDriver *self = (WebDriver *)browser;
  if (answer)
    DRIVER_TRY(
        webdriver_post(self, call, "alert/text", "\"text\":%s", wire_quote(call->arena, answer)));
  note_dialog(self, nullptr);
  return webdriver_post(self, call, accept ? "alert/accept" : "alert/dismiss", "%s", "");
}

static DriverOutcome screenshot(Browser *browser, const DriverCall *call, bool,
                                const char **picture) {
  WebDriver *self = (WebDriver *)browser;
  bool there;
  Answer answer;
  DRIVER_TRY(webdriver_descend(self, call, 0, &there));
  DRIVER_TRY(webdriver_send(self, call, "GET", "screenshot", nullptr, &answer));
  if (!answer.value) {
    DRIVER_TRY(explain_silence(self, call, answer));
    return (DriverOutcome){DRIVER_NOT_YET, "the page is loading"};
  }
  *picture = json_object_get_string(answer.value);
  return (DriverOutcome){};
}

static void stop(Browser *browser) {
  WebDriver *self = (WebDriver *)browser;
  webdriver_close_session(self);
  browser_log_clear(&browser->log);
  http_free(self->http);
  g_ptr_array_unref(self->opened);
  g_ptr_array_unref(self->visited);
  g_free(self->address);
  g_free(self->script);
  g_free(self);
}

static const BrowserProtocol PROTOCOL = {
    .renew = renew,
    .navigate = navigate,
    .ask = ask,
    .point = webdriver_point,
    .type = webdriver_type,
    .attach = webdriver_attach,
    .answer_dialog = answer_dialog,
    .list_tabs = webdriver_list_tabs,
    .switch_tab = webdriver_switch_tab,
    .close_tab = webdriver_close_tab,
    .screenshot = screenshot,
    .stop = stop,
};

static bool is_http_address(const char *address) {
  g_autoptr(GUri) uri = g_uri_parse(address, GRID_ADDRESS_FLAGS, nullptr);
  return uri && g_uri_get_host(uri) && *g_uri_get_host(uri) &&
         g_regex_match_simple("^https?$", g_uri_get_scheme(uri), 0, 0);
}

DriverOutcome webdriver_start(const BrowserOptions *options, const WebDriverOptions *remote,
                              const DriverCall *call, Browser **browser) {
  // The address is not quoted: it may hold a key.
  if (remote->grid && !is_http_address(remote->grid))
    return (DriverOutcome){DRIVER_LOST,
                           "`grid` is not an address such as \"http://localhost:4444\"\n"
                           "in a user name or a key, write / as %2F, @ as %40 and # as %23"};
  WebDriver *self = g_new(WebDriver, 1);
  *self = (WebDriver){{&PROTOCOL, *options},
                      *remote,
                      http_create(nullptr),
                      .address = g_strdup(remote->grid),
                      .script = browser_script(EXTRA_SCRIPT),
                      .opened = g_ptr_array_new_with_free_func(g_free),
                      .visited = g_ptr_array_new_with_free_func(g_free)};
  if (self->address && g_str_has_suffix(self->address, "/"))
    *strrchr(self->address, '/') = 0;
  DriverOutcome outcome = webdriver_open_session(self, call);
  if (outcome.status == DRIVER_DONE)
    *browser = &self->browser;
  else
    stop(&self->browser);
  return outcome;
}
