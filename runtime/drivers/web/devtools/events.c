// What the browser says unasked: tabs, frames, dialogs, exceptions, the console and requests.
#include "runtime/drivers/web/devtools/state.h"

// How many milliseconds a script or a style may take before the page is read without it.
constexpr int64_t RESOURCE_PATIENCE = 3000;

// One block of memory: the method, and after its NUL the URL.
typedef struct {
  double start;     // on the browser's clock, in seconds
  Deadline awaited; // until when the page is not complete without it, or 0
  bool logged;
  char texts[];
} Request;

static void on_context_created(Devtools *, Tab *tab, json_object *event) {
  if (json_object_get_boolean(wire_get(event, "context.auxData.isDefault")))
    tab_frame(tab, wire_text(event, "context.auxData.frameId"))->context =
        (int)wire_number(event, "context.id");
}

static void on_frame_detached(Devtools *, Tab *tab, json_object *event) {
  g_hash_table_remove(tab->frames, wire_text(event, "frameId"));
}

static void on_navigation_requested(Devtools *, Tab *tab, json_object *event) {
  Frame *frame = tab_frame(tab, wire_text(event, "frameId"));
  bool loads = g_str_has_prefix(wire_text(event, "url"), "http");
  if (loads && g_str_equal(wire_text(event, "disposition"), "currentTab") && !frame->navigating)
    frame->navigating = deadline_after(NAVIGATION_PATIENCE);
}

static void on_navigation_started(Devtools *, Tab *tab, json_object *event) {
  tab_frame(tab, wire_text(event, "frameId"))->navigating = DEADLINE_NEVER;
}

static void end_navigation(Tab *tab, const char *frame) {
  tab_frame(tab, frame)->navigating = 0;
  tab->navigations += g_str_equal(frame, tab->id);
}

// Also when there will be no new document: a download, or a reply with no content.
static void on_loading_stopped(Devtools *, Tab *tab, json_object *event) {
  const char *frame = wire_text(event, "frameId");
  if (g_hash_table_contains(tab->frames, frame) &&
      tab_frame(tab, frame)->navigating == DEADLINE_NEVER)
    end_navigation(tab, frame);
}

static void on_moved_within_document(Devtools *, Tab *tab, json_object *event) {
  end_navigation(tab, wire_text(event, "frameId"));
}

static gboolean is_other_request(void *id, void *, void *document) {
  return !g_str_equal(id, document);
}

static void on_navigated(Devtools *self, Tab *tab, json_object *event) {
  end_navigation(tab, wire_text(event, "frame.id"));
  if (wire_get(event, "frame.parentId"))
    return;
  // The old document's requests are never heard of again. A document's own has its loader's id.
  g_hash_table_foreach_remove(tab->requests, is_other_request,
                              (char *)wire_text(event, "frame.loaderId"));
  if (wire_get(event, "frame.unreachableUrl")) {
    g_autofree char *message =
        g_strdup_printf("the browser could not load %s", wire_text(event, "frame.unreachableUrl"));
    browser_log_error(&self->browser.log, message, nullptr);
  }
}

static void on_dialog_closed(Devtools *self, Tab *tab, json_object *) {
  g_clear_pointer(&tab->dialog, g_free);
  g_clear_pointer(&tab->dialog_answer, g_free);
  devtools_blocker(self);
}

static void on_dialog_opening(Devtools *self, Tab *tab, json_object *event) {
  on_dialog_closed(self, tab, event);
  // A step that leaves the page means to.
  if (g_str_equal(wire_text(event, "type"), "beforeunload")) {
    devtools_tell(self, tab, "Page.handleJavaScriptDialog", "\"accept\":true");
    return;
  }
  tab->dialog = g_strdup(wire_text(event, "message"));
  tab->dialog_answer = g_strdup(wire_text(event, "defaultPrompt"));
}

static void on_drag(Devtools *self, Tab *, json_object *event) {
  g_free(self->cargo);
  self->cargo = self->button_down ? g_strdup(wire_spell(wire_get(event, "data"))) : nullptr;
  self->cargo_entered = false;
}

static void on_crash(Devtools *, Tab *tab, json_object *) {
  tab->crashed = true;
}

// Appends a value of the page much as the console would show it.
static void append_remote(GString *out, json_object *object) {
  json_object *properties = wire_get(object, "preview.properties");
  const char *subtype = wire_text(object, "subtype");
  bool array = g_str_equal(subtype, "array");
  if (!properties || (*subtype && !array)) {
    const char *text = wire_get(object, "description") ? wire_text(object, "description")
                       : wire_get(object, "value")     ? wire_text(object, "value")
                       : *subtype                      ? subtype
                                                       : wire_text(object, "type");
    g_string_append(out, text);
    return;
  }
  g_string_append_c(out, array ? '[' : '{');
  for (size_t i = 0; i < wire_length(properties); i++) {
    json_object *property = wire_item(properties, i);
    g_string_append_printf(out, "%s%s%s%s", i ? ", " : "", array ? "" : wire_text(property, "name"),
                           array ? "" : ": ", wire_text(property, "value"));
  }
  if (json_object_get_boolean(wire_get(object, "preview.overflow")))
    g_string_append(out, ", …");
  g_string_append_c(out, array ? ']' : '}');
}

// Chromium would keep every object that was ever logged or thrown, in case mbt asks about it.
static void release_logged(Devtools *self, Tab *tab) {
  if (++tab->logged % 100 == 0)
    devtools_tell(self, tab, "Runtime.discardConsoleEntries", nullptr);
}

static void on_exception(Devtools *self, Tab *tab, json_object *event) {
  json_object *details = wire_get(event, "exceptionDetails");
  g_autoptr(GString) text = g_string_new(nullptr);
  if (wire_get(details, "exception")) {
    append_remote(text, wire_get(details, "exception"));
  } else {
    const char *summary = wire_text(details, "text");
    g_string_append(text, summary + (g_str_has_prefix(summary, "Uncaught ") ? 9 : 0));
  }
  if (!strstr(text->str, "\n    at ") && *wire_text(details, "url"))
    g_string_append_printf(text, "\n    at %s:%d:%d", wire_text(details, "url"),
                           (int)wire_number(details, "lineNumber") + 1,
                           (int)wire_number(details, "columnNumber") + 1);
  browser_log_exception(&self->browser.log, text->str);
  release_logged(self, tab);
}

static void on_console(Devtools *self, Tab *tab, json_object *event) {
  json_object *arguments = wire_get(event, "args");
  g_autoptr(GString) text = g_string_new(nullptr);
  for (size_t i = 0; i < wire_length(arguments); i++) {
    if (i)
      g_string_append_c(text, ' ');
    append_remote(text, wire_item(arguments, i));
  }
  browser_log_console(&self->browser.log, wire_text(event, "type"), text->str);
  release_logged(self, tab);
}

static void log_request(Devtools *self, Tab *tab, json_object *event, double status) {
  Request *request = g_hash_table_lookup(tab->requests, wire_text(event, "requestId"));
  if (!request || request->logged)
    return;
  request->logged = true;
  browser_log_request(&self->browser.log, request->texts, strchr(request->texts, 0) + 1,
                      (int)status, MAX(wire_number(event, "timestamp") - request->start, 0) * 1000);
}

static void on_request(Devtools *self, Tab *tab, json_object *event) {
  const char *method = wire_text(event, "request.method"), *url = wire_text(event, "request.url");
  if (wire_get(event, "redirectResponse"))
    log_request(self, tab, event, wire_number(event, "redirectResponse.status"));
  if (!g_str_has_prefix(url, "http"))
    return;
  // The page's script counts its own fetches. It cannot see `import()`, nor a style on its way. A
  // worker's script has no loader, and only the worker hears the end of it.
  static const char *const needed[] = {"Script", "Stylesheet", nullptr};
  bool awaited = g_strv_contains(needed, wire_text(event, "type")) && *wire_text(event, "loaderId");
  Request *request = g_malloc(sizeof *request + strlen(method) + strlen(url) + 2);
  *request =
      (Request){wire_number(event, "timestamp"), awaited ? deadline_after(RESOURCE_PATIENCE) : 0};
  g_stpcpy(g_stpcpy(request->texts, method) + 1, url);
  g_hash_table_insert(tab->requests, g_strdup(wire_text(event, "requestId")), request);
}

static void on_response(Devtools *self, Tab *tab, json_object *event) {
  log_request(self, tab, event, wire_number(event, "response.status"));
}

static void on_request_ended(Devtools *self, Tab *tab, json_object *event) {
  log_request(self, tab, event, 0);
  g_hash_table_remove(tab->requests, wire_text(event, "requestId"));
}

Deadline tab_loading_until(const Tab *tab) {
  Deadline latest = 0;
  GHashTableIter iterator;
  g_hash_table_iter_init(&iterator, tab->requests);
  for (void *request; g_hash_table_iter_next(&iterator, nullptr, &request);)
    latest = MAX(latest, ((Request *)request)->awaited);
  return latest;
}

static const struct {
  const char *name;
  void (*handle)(Devtools *self, Tab *tab, json_object *event);
} EVENTS[] = {
    {"Input.dragIntercepted", on_drag},
    {"Inspector.targetCrashed", on_crash},
    {"Network.loadingFailed", on_request_ended},
    {"Network.loadingFinished", on_request_ended},
    {"Network.requestWillBeSent", on_request},
    {"Network.responseReceived", on_response},
    {"Page.frameDetached", on_frame_detached},
    {"Page.frameNavigated", on_navigated},
    {"Page.frameRequestedNavigation", on_navigation_requested},
    {"Page.frameStartedLoading", on_navigation_started},
    {"Page.frameStoppedLoading", on_loading_stopped},
    {"Page.javascriptDialogClosed", on_dialog_closed},
    {"Page.javascriptDialogOpening", on_dialog_opening},
    {"Page.navigatedWithinDocument", on_moved_within_document},
    {"Runtime.consoleAPICalled", on_console},
    {"Runtime.exceptionThrown", on_exception},
    {"Runtime.executionContextCreated", on_context_created},
};

static Tab *tab_of_session(const Devtools *self, const char *session) {
  for (guint i = 0; i < self->tabs->len; i++)
    if (g_str_equal(((Tab *)self->tabs->pdata[i])->session, session))
      return self->tabs->pdata[i];
  return nullptr;
}

void devtools_handle_event(Devtools *self, json_object *message) {
  const char *name = wire_text(message, "method");
  json_object *event = wire_get(message, "params");
  if (g_str_equal(name, "Target.attachedToTarget")) {
    devtools_adopt_tab(self, event);
  } else if (g_str_equal(name, "Target.detachedFromTarget")) {
    g_ptr_array_remove(self->tabs, tab_of_session(self, wire_text(event, "sessionId")));
    devtools_blocker(self);
  }
  // The last words of an earlier test's tabs are not this test's.
  Tab *tab = tab_of_session(self, wire_text(message, "sessionId"));
  if (!tab ||
      (g_strcmp0(tab->context, self->context) != 0 && g_strcmp0(tab->context, self->spare) != 0))
    return;
  for (size_t i = 0; i < G_N_ELEMENTS(EVENTS); i++)
    if (g_str_equal(EVENTS[i].name, name))
      EVENTS[i].handle(self, tab, event);
}
