// The protocol's table, and the parts of it that concern the document in the current tab.
#include "runtime/drivers/web/devtools/devtools.h"

#include "runtime/drivers/web/devtools/state.h"

// The id of the frame that many held frames down, which must be known.
static const char *frame_at(const Devtools *self, const Tab *tab, int depth) {
  return depth ? self->frame_path->pdata[depth - 1] : tab->id;
}

// `*result` is null if the frame has no document, or loses it before there is a value.
static DriverOutcome evaluate(Devtools *self, const DriverCall *call, int depth,
                              const char *expression, bool by_value, json_object **result) {
  Tab *tab;
  DRIVER_TRY(devtools_tab(self, call, &tab));
  *result = nullptr;
  int context = depth ? tab_frame(tab, frame_at(self, tab, depth))->context : 0;
  if (depth && !context)
    return (DriverOutcome){};
  devtools_send(self, tab, "Runtime.evaluate", "\"expression\":%s,%s%s", expression,
                by_value ? "\"returnByValue\":true,\"awaitPromise\":true"
                         : "\"objectGroup\":\"mbt\"",
                depth ? arena_printf(call->arena, ",\"contextId\":%d", context) : "");
  return devtools_await(self, call, result);
}

// Sends a command about an element that the page's script holds. `*result` may be null.
static DriverOutcome command_held(Devtools *self, const DriverCall *call, int depth,
                                  const char *held, const char *method, const char *more,
                                  json_object **result) {
  const char *expression = arena_printf(call->arena, "\"__mbt.held.%s\"", held);
  DRIVER_TRY(evaluate(self, call, depth, expression, false, result));
  const char *object = wire_quote(call->arena, wire_text(*result, "result.objectId"));
  Tab *tab;
  DRIVER_TRY(devtools_tab(self, call, &tab));
  devtools_send(self, tab, method, "\"objectId\":%s%s", object, more);
  devtools_tell(self, tab, "Runtime.releaseObjectGroup", "\"objectGroup\":\"mbt\"");
  return devtools_await(self, call, result);
}

// Makes `frame_path` lead to that depth, if the frames are still there, and no further.
static DriverOutcome descend(Devtools *self, const DriverCall *call, int depth) {
  GPtrArray *path = self->frame_path;
  g_ptr_array_set_size(path, MIN((int)path->len, depth));
  while ((int)path->len < depth) {
    json_object *node = nullptr;
    DRIVER_TRY(command_held(self, call, (int)path->len, "frame", "DOM.describeNode", "", &node));
    if (!wire_get(node, "node.frameId"))
      break;
    g_ptr_array_add(path, g_strdup(wire_text(node, "node.frameId")));
  }
  return (DriverOutcome){};
}

// Until when the frame is expected to get another document; or 0 if it is not.
static Deadline navigating_until(Devtools *self, Tab *tab, int depth) {
  Frame *frame = tab_frame(tab, frame_at(self, tab, depth));
  if (deadline_passed(frame->navigating))
    frame->navigating = 0;
  return frame->navigating;
}

// Waits until no document, script or style is on its way to the frame. `*waited` says if one was.
static DriverOutcome await_arrival(Devtools *self, const DriverCall *call, int depth,
                                   bool *waited) {
  for (*waited = false;; *waited = true) {
    Tab *tab;
    DRIVER_TRY(devtools_tab(self, call, &tab));
    if (devtools_blocker(self))
      return browser_behind_dialog(&self->browser, call);
    Deadline navigating = navigating_until(self, tab, depth), loading = tab_loading_until(tab);
    Deadline until = MIN(navigating ? navigating : loading, call->deadline);
    if (!navigating && deadline_passed(until))
      return (DriverOutcome){};
    DriverOutcome outcome = devtools_listen(self, call, until);
    if (outcome.status > DRIVER_NOT_YET)
      return outcome;
    if (navigating && outcome.status == DRIVER_NOT_YET && deadline_passed(call->deadline))
      return driver_outcome(call, DRIVER_NOT_YET, "the next page has not arrived");
  }
}

static DriverOutcome ask(Browser *browser, const DriverCall *call, int depth, json_object *request,
                         bool settled, json_object **reply) {
  Devtools *self = (Devtools *)browser;
  Arena *arena = call->arena;
  Tab *tab;
  DRIVER_TRY(devtools_tab(self, call, &tab));
  if (devtools_blocker(self))
    return browser_behind_dialog(browser, call);
  if (!settled && navigating_until(self, tab, 0))
    return (DriverOutcome){};
  DRIVER_TRY(descend(self, call, depth));
  if ((int)self->frame_path->len < depth)
    return (DriverOutcome){};
  bool waited;
  if (settled)
    DRIVER_TRY(await_arrival(self, call, depth, &waited));

  const char *expression =
      wire_quote(arena, arena_printf(arena, "__mbt.answer(%s)", wire_spell(request)));
  json_object *result = nullptr;
  DRIVER_TRY(evaluate(self, call, depth, expression, true, &result));
  // A tab's first, blank document is older than the order to put the script into each.
  if (wire_get(result, "exceptionDetails"))
    return evaluate(self, call, depth, self->script, true, &result);
  if (settled) {
    DRIVER_TRY(await_arrival(self, call, depth, &waited));
    if (waited)
      return (DriverOutcome){};
    devtools_prepare_next(self);
  }
  *reply = wire_get(result, "result.value");
  return (DriverOutcome){};
}

static DriverOutcome attach(Browser *browser, const DriverCall *call, int depth, Value paths) {
  Devtools *self = (Devtools *)browser;
  g_autoptr(json_object) files = value_to_json(paths);
  json_object *result = nullptr;
  DRIVER_TRY(descend(self, call, depth));
  if ((int)self->frame_path->len == depth)
    DRIVER_TRY(command_held(self, call, depth, "element", "DOM.setFileInputFiles",
                            arena_printf(call->arena, ",\"files\":%s", wire_spell(files)),
                            &result));
  if (!result && !devtools_blocker(self))
    return (DriverOutcome){DRIVER_FAILED, "the file field went away before it took the files"};
  return (DriverOutcome){};
}

static DriverOutcome send_history_move(Devtools *self, const DriverCall *call, bool back) {
  json_object *history = nullptr;
  Tab *tab = devtools_current(self);
  devtools_send(self, tab, "Page.getNavigationHistory", nullptr);
  DRIVER_TRY(devtools_await(self, call, &history));
  if (!history)
    return (DriverOutcome){DRIVER_NOT_YET, "the page is loading"};
  size_t index = (size_t)wire_number(history, "currentIndex") + (back ? -1 : 1);
  json_object *entry = wire_item(wire_get(history, "entries"), index);
  if (!entry || (index == 0 && g_str_equal(wire_text(entry, "url"), "about:blank")))
    return browser_history_ends(call, back);
  DRIVER_TRY(devtools_tab(self, call, &tab));
  devtools_send(self, tab, "Page.navigateToHistoryEntry", "\"entryId\":%d",
                (int)wire_number(entry, "id"));
  return (DriverOutcome){};
}

static DriverOutcome navigate(Browser *browser, const DriverCall *call, Navigation how,
                              const char *url) {
  Devtools *self = (Devtools *)browser;
  Tab *tab;
  DRIVER_TRY(devtools_tab(self, call, &tab));
  uint64_t before = tab->navigations;
  if (how == NAVIGATE_OPEN)
    devtools_send(self, tab, "Page.navigate", "\"url\":%s", wire_quote(call->arena, url));
  else if (how == NAVIGATE_RELOAD)
    devtools_send(self, tab, "Page.reload", nullptr);
  else
    DRIVER_TRY(send_history_move(self, call, how == NAVIGATE_BACK));
  json_object *result = nullptr;
  DRIVER_TRY(devtools_await(self, call, &result));
  DRIVER_TRY(devtools_tab(self, call, &tab));
  if (devtools_blocker(self))
    return (DriverOutcome){};
  if (url && !result)
    return browser_cannot_open(call, url,
                               deadline_passed(call->deadline) ? "the server does not answer"
                                                               : "it is not an address");
  // A 404 or a 500 with no body is still a page that was opened.
  const char *error = wire_text(result, "errorText");
  if (*error && !strstr(error, "ERR_HTTP_RESPONSE_CODE_FAILURE") &&
      !json_object_get_boolean(wire_get(result, "isDownload")))
    return browser_cannot_open(call, url, error);
  // The reply may come before any event does.
  Frame *frame = tab_frame(tab, tab->id);
  if (tab->navigations == before && !frame->navigating)
    frame->navigating = deadline_after(NAVIGATION_PATIENCE);
  bool waited;
  DriverOutcome outcome = await_arrival(self, call, 0, &waited);
  return outcome.status == DRIVER_NOT_YET ? (DriverOutcome){} : outcome;
}

static DriverOutcome answer_dialog(Browser *browser, const DriverCall *call, bool accept,
                                   const char *answer) {
  Devtools *self = (Devtools *)browser;
  Tab *tab = devtools_blocker(self);
  devtools_send(self, tab, "Page.handleJavaScriptDialog", "\"accept\":%s,\"promptText\":%s",
                accept ? "true" : "false",
                wire_quote(call->arena, answer ? answer : tab->dialog_answer));
  g_clear_pointer(&tab->dialog, g_free);
  devtools_blocker(self);
  return devtools_await_browser(self, call, nullptr);
}

static DriverOutcome screenshot(Browser *browser, const DriverCall *call, bool exact,
                                const char **picture) {
  Devtools *self = (Devtools *)browser;
  Tab *tab;
  DRIVER_TRY(devtools_tab(self, call, &tab));
  if (devtools_blocker(self))
    return browser_behind_dialog(browser, call);
  json_object *result = nullptr;
  devtools_send(self, tab, "Page.captureScreenshot", "%s",
                exact ? "\"optimizeForSpeed\":true" : "\"format\":\"jpeg\",\"quality\":80");
  DRIVER_TRY(devtools_await(self, call, &result));
  *picture = wire_text(result, "data");
  return result ? (DriverOutcome){} : (DriverOutcome){DRIVER_NOT_YET, "the page is loading"};
}

static void stop(Browser *browser) {
  Devtools *self = (Devtools *)browser;
  devtools_abandon(self);
  browser_log_clear(&browser->log);
  g_ptr_array_unref(self->tabs);
  g_ptr_array_unref(self->frame_path);
  g_array_unref(self->awaited);
  arena_free(self->arena);
  g_free(self);
}

static const BrowserProtocol PROTOCOL = {
    .renew = devtools_renew,
    .navigate = navigate,
    .ask = ask,
    .point = devtools_point,
    .type = devtools_type,
    .attach = attach,
    .answer_dialog = answer_dialog,
    .list_tabs = devtools_list_tabs,
    .switch_tab = devtools_switch_tab,
    .close_tab = devtools_close_tab,
    .screenshot = screenshot,
    .stop = stop,
};

DriverOutcome devtools_start(const BrowserOptions *options, const DriverCall *call,
                             Browser **browser) {
  g_autofree char *script = browser_script("");
  Devtools *self = g_new(Devtools, 1);
  *self = (Devtools){{&PROTOCOL, *options},
                     .arena = arena_create(),
                     .tabs = g_ptr_array_new_with_free_func(tab_free),
                     .frame_path = g_ptr_array_new_with_free_func(g_free),
                     .awaited = g_array_new(false, false, sizeof(int))};
  self->script = wire_quote(self->arena, script);
  DriverOutcome outcome = devtools_launch(self, call);
  if (outcome.status == DRIVER_DONE)
    *browser = &self->browser;
  else
    stop(&self->browser);
  return outcome;
}
