// Browser contexts, and the tabs in them.
//
// Chromium attaches mbt to each new tab and holds it still until it has been set up, so nothing in
// a pop-up runs unwatched. A context takes as long to make as twenty steps, so the next is ordered
// as soon as a test has its first page, and the replies are handled among those of the test.
#include "runtime/drivers/web/devtools/launch.h"
#include "runtime/drivers/web/devtools/state.h"

constexpr int TOOL_BARS_HEIGHT = 150;

void tab_free(void *pointer) {
  Tab *tab = pointer;
  g_free(tab->id);
  g_free(tab->session);
  g_free(tab->context);
  g_free(tab->dialog);
  g_free(tab->dialog_answer);
  g_hash_table_unref(tab->frames);
  g_hash_table_unref(tab->requests);
  g_free(tab);
}

Frame *tab_frame(Tab *tab, const char *id) {
  Frame *frame = g_hash_table_lookup(tab->frames, id);
  if (!frame)
    g_hash_table_insert(tab->frames, g_strdup(id), frame = g_new0(Frame, 1));
  return frame;
}

static bool is_in(const Tab *tab, const char *context) {
  return g_strcmp0(tab->context, context) == 0;
}

static Tab *latest_in(const Devtools *self, const char *context) {
  Tab *latest = nullptr;
  for (guint i = 0; i < self->tabs->len; i++) {
    Tab *tab = self->tabs->pdata[i];
    if (is_in(tab, context) && (!latest || tab->made_current > latest->made_current))
      latest = tab;
  }
  return latest;
}

Tab *devtools_current(const Devtools *self) {
  return latest_in(self, self->context);
}

DriverOutcome devtools_tab(Devtools *self, const DriverCall *call, Tab **tab) {
  *tab = devtools_current(self);
  if (!self->pipe)
    return (DriverOutcome){DRIVER_LOST, "the browser has ended"};
  if (!*tab)
    return (DriverOutcome){DRIVER_FAILED, "the page closed its last tab"};
  if ((*tab)->crashed)
    return (DriverOutcome){DRIVER_FAILED, "the page has crashed"};
  return (*tab)->hung ? browser_hung(call) : (DriverOutcome){};
}

// A dialog stops every tab of its process, and a pop-up shares its opener's.
Tab *devtools_blocker(Devtools *self) {
  Tab *blocker = devtools_current(self);
  for (guint i = 0; blocker && !blocker->dialog && i < self->tabs->len; i++)
    if (is_in(self->tabs->pdata[i], self->context))
      blocker = self->tabs->pdata[i];
  self->browser.dialog = blocker ? blocker->dialog : nullptr;
  self->browser.dialog_answer = blocker ? blocker->dialog_answer : nullptr;
  return self->browser.dialog ? blocker : nullptr;
}

void devtools_adopt_tab(Devtools *self, json_object *attachment) {
  Tab *tab = g_new(Tab, 1);
  *tab = (Tab){g_strdup(wire_text(attachment, "targetInfo.targetId")),
               g_strdup(wire_text(attachment, "sessionId")),
               g_strdup(wire_text(attachment, "targetInfo.browserContextId")),
               g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
               g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
  g_ptr_array_add(self->tabs, tab);
  const BrowserOptions *options = &self->browser.options;
  devtools_tell(self, tab, "Page.enable", nullptr);
  devtools_tell(self, tab, "Runtime.enable", nullptr);
  // No body is ever asked for, so none need be kept.
  devtools_tell(self, tab, "Network.enable",
                "\"maxTotalBufferSize\":0,\"maxResourceBufferSize\":0,\"maxPostDataSize\":1");
  devtools_tell(self, tab, "Page.addScriptToEvaluateOnNewDocument", "\"source\":%s", self->script);
  // Or the system would take a drag over, and wait for a real mouse.
  devtools_tell(self, tab, "Input.setInterceptDrags", "\"enabled\":true");
  devtools_tell(self, tab, "Emulation.setFocusEmulationEnabled", "\"enabled\":true");
  devtools_tell(self, tab, "Emulation.setDeviceMetricsOverride",
                "\"width\":%d,\"height\":%d,\"screenWidth\":%d,\"screenHeight\":%d,"
                "\"deviceScaleFactor\":1,\"mobile\":false,\"dontSetVisibleSize\":%s",
                options->width, options->height, options->width, options->height,
                options->headed ? "false" : "true");
  devtools_tell(self, tab, "Runtime.runIfWaitingForDebugger", nullptr);
}

static void order_spare(Devtools *self) {
  self->spare_request = devtools_tell(self, nullptr, "Target.createBrowserContext", nullptr);
}

void devtools_furnish_spare(Devtools *self, json_object *reply) {
  const BrowserOptions *options = &self->browser.options;
  self->spare = g_strdup(wire_text(reply, "result.browserContextId"));
  devtools_tell(self, nullptr, "Browser.setDownloadBehavior",
                "\"behavior\":\"deny\",\"browserContextId\":\"%s\"", self->spare);
  // The page is laid out at its full size whatever the window's is, but only what the window shows
  // is turned into pixels. So where nobody watches, a tiny window saves a fifth of all the work.
  Point window = options->headed ? (Point){options->width, options->height + TOOL_BARS_HEIGHT}
                                 : (Point){16, 16};
  devtools_tell(self, nullptr, "Target.createTarget",
                "\"url\":\"about:blank\",\"browserContextId\":\"%s\",\"width\":%d,\"height\":%d,"
                "\"newWindow\":true",
                self->spare, window.x, window.y);
}

DriverOutcome devtools_launch(Devtools *self, const DriverCall *call) {
  Process *process = nullptr;
  int socket = -1;
  DRIVER_TRY(chromium_launch(&self->browser.options, call, &process, &socket));
  self->pipe = pipe_open(process, socket);
  devtools_send(self, nullptr, "Target.setAutoAttach",
                "\"autoAttach\":true,\"waitForDebuggerOnStart\":true,\"flatten\":true,"
                "\"filter\":[{\"type\":\"page\"}]");
  order_spare(self);
  return devtools_await_browser(self, call, nullptr);
}

static DriverOutcome take_spare(Devtools *self, const DriverCall *call) {
  if (self->context)
    devtools_tell(self, nullptr, "Target.disposeBrowserContext", "\"browserContextId\":\"%s\"",
                  self->context);
  g_clear_pointer(&self->context, g_free);
  if (!self->spare_request)
    order_spare(self);
  for (Deadline limit = deadline_after(START_PATIENCE); !latest_in(self, self->spare);) {
    DriverOutcome outcome = devtools_listen(self, call, limit);
    if (outcome.status == DRIVER_NOT_YET)
      return (DriverOutcome){DRIVER_LOST, "the browser does not open a tab"};
    DRIVER_TRY(outcome);
  }
  self->context = g_steal_pointer(&self->spare);
  self->spare_request = 0;
  self->button_down = false;
  g_clear_pointer(&self->cargo, g_free);
  // This also shows that the tab has been set up, and that it is still alive.
  devtools_send(self, devtools_current(self), "Runtime.evaluate", "\"expression\":\"0\"");
  DriverCall patient = browser_extend(call, LOAD_PATIENCE);
  return devtools_await(self, &patient, nullptr);
}

DriverOutcome devtools_renew(Browser *browser, const DriverCall *call) {
  Devtools *self = (Devtools *)browser;
  DriverOutcome outcome = self->pipe ? take_spare(self, call) : (DriverOutcome){DRIVER_LOST};
  if (outcome.status == DRIVER_DONE || outcome.status == DRIVER_CANCELLED)
    return outcome;
  devtools_abandon(self);
  DRIVER_TRY(devtools_launch(self, call));
  return take_spare(self, call);
}

// With a window, it would come up over the test that is being watched.
void devtools_prepare_next(Devtools *self) {
  if (!self->spare_request && !self->browser.options.headed)
    order_spare(self);
}

DriverOutcome devtools_list_tabs(Browser *browser, const DriverCall *call, BrowserTab **tabs,
                                 size_t *count) {
  Devtools *self = (Devtools *)browser;
  Tab *current;
  DRIVER_TRY(devtools_tab(self, call, &current));
  json_object *result;
  devtools_send(self, nullptr, "Target.getTargets", nullptr);
  DRIVER_TRY(devtools_await_browser(self, call, &result));
  json_object *targets = wire_get(result, "targetInfos");
  *tabs = arena_new(call->arena, BrowserTab, self->tabs->len);
  *count = 0;
  for (guint i = 0; i < self->tabs->len; i++)
    for (size_t k = 0; k < wire_length(targets); k++) {
      const Tab *tab = self->tabs->pdata[i];
      const char *id = wire_text(wire_item(targets, k), "targetId");
      if (is_in(tab, self->context) && g_str_equal(tab->id, id))
        (*tabs)[(*count)++] = (BrowserTab){id, wire_text(wire_item(targets, k), "title")};
    }
  return (DriverOutcome){};
}

static Tab *find_tab(const Devtools *self, const char *id) {
  for (guint i = 0; i < self->tabs->len; i++)
    if (g_str_equal(((Tab *)self->tabs->pdata[i])->id, id))
      return self->tabs->pdata[i];
  return nullptr;
}

DriverOutcome devtools_switch_tab(Browser *browser, const DriverCall *call, const char *id) {
  Devtools *self = (Devtools *)browser;
  Tab *tab = find_tab(self, id);
  if (!tab)
    return (DriverOutcome){DRIVER_NOT_YET, "the tab has closed"};
  tab->made_current = ++self->switch_count;
  devtools_send(self, nullptr, "Target.activateTarget", "\"targetId\":\"%s\"", id);
  return devtools_await_browser(self, call, nullptr);
}

DriverOutcome devtools_close_tab(Browser *browser, const DriverCall *call) {
  Devtools *self = (Devtools *)browser;
  Tab *tab;
  DRIVER_TRY(devtools_tab(self, call, &tab));
  devtools_tell(self, nullptr, "Target.closeTarget", "\"targetId\":\"%s\"", tab->id);
  g_ptr_array_remove(self->tabs, tab);
  DRIVER_TRY(devtools_tab(self, call, &tab));
  return devtools_switch_tab(browser, call, tab->id);
}
