// A session for each test: nothing less makes every browser forget all that it has stored.
#include "runtime/drivers/web/webdriver/state.h"

// A grid queues a request until a node is free: Selenium's, for five minutes.
constexpr int64_t QUEUE_PATIENCE = 330'000;
constexpr int64_t RECOVERY_PATIENCE = 90'000;

static const char MANIFEST[] =
    "{\"manifest_version\":2,\"name\":\"mbt\",\"version\":\"1\",\"content_scripts\":[{"
    "\"matches\":[\"<all_urls>\"],\"js\":[\"page.js\"],\"run_at\":\"document_start\","
    "\"all_frames\":true,\"match_about_blank\":true,\"world\":\"MAIN\"}]}";

// WebDriver can only add a script to a page that has loaded, which is too late to see what the page
// began or threw as it loaded. These browsers have ways of their own to add it first.
DriverOutcome webdriver_preload_script(WebDriver *self, const DriverCall *call, bool new_session) {
  Arena *arena = call->arena;
  bool edge = strcasestr(self->flavour, "edge");
  Answer ignored;
  if (edge || strcasestr(self->flavour, "chrom")) {
    const char *body = arena_printf(
        arena, "{\"cmd\":\"Page.addScriptToEvaluateOnNewDocument\",\"params\":{\"source\":%s}}",
        wire_quote(arena, self->script));
    return webdriver_send(self, call, "POST", edge ? "ms/cdp/execute" : "goog/cdp/execute", body,
                          &ignored);
  }
  if (!new_session || !strcasestr(self->flavour, "firefox"))
    return (DriverOutcome){};
  ArchiveEntry files[] = {{"manifest.json", MANIFEST, strlen(MANIFEST)},
                          {"page.js", self->script, strlen(self->script)}};
  const char *addon = nullptr;
  DRIVER_TRY(archive_encode(call, files, G_N_ELEMENTS(files), &addon));
  const char *body = arena_printf(arena, "{\"temporary\":true,\"addon\":\"%s\"}", addon);
  return webdriver_send(self, call, "POST", "moz/addon/install", body, &ignored);
}

// WebDriver sizes the window, and the settings the page in it. A phone refuses, and keeps its own.
static DriverOutcome size_window(WebDriver *self, const DriverCall *call) {
  const BrowserOptions *options = &self->browser.options;
  Answer frame, ignored;
  DRIVER_TRY(webdriver_execute(self, call,
                               "return {x: outerWidth - innerWidth, y: outerHeight - innerHeight}",
                               nullptr, &frame));
  const char *body = arena_printf(call->arena, "{\"width\":%d,\"height\":%d}",
                                  options->width + (int)wire_number(frame.value, "x"),
                                  options->height + (int)wire_number(frame.value, "y"));
  return webdriver_send(self, call, "POST", "window/rect", body, &ignored);
}

// Until a hub notices that a node has died, it goes on sending new sessions there. So a grid that
// has given this browser before is asked again.
static DriverOutcome request_session(WebDriver *self, const DriverCall *call, const char *request,
                                     Answer *answer) {
  Deadline last_try = deadline_after(self->remote.grid && self->served ? RECOVERY_PATIENCE : 0);
  for (int64_t pause = 100;; pause = MIN(2 * pause, 5000)) {
    DriverCall patient = browser_extend(call, self->remote.grid ? QUEUE_PATIENCE : START_PATIENCE);
    DRIVER_TRY(webdriver_send(self, &patient, "POST", "/session", request, answer));
    if (!answer->error || deadline_passed(last_try))
      return (DriverOutcome){};
    DRIVER_TRY(browser_pause(call, pause));
  }
}

DriverOutcome webdriver_open_session(WebDriver *self, const DriverCall *call) {
  const char *request = nullptr;
  DRIVER_TRY(webdriver_capabilities(self, call, &request));
  if (!self->address)
    DRIVER_TRY(webdriver_launch(self, call));
  Answer answer;
  DRIVER_TRY(request_session(self, call, request, &answer));
  if (!wire_get(answer.value, "sessionId"))
    return driver_outcome(call, DRIVER_LOST, "%s gave no browser: %s",
                          webdriver_name(self, call->arena),
                          answer.error ? answer.message : "its reply names no session");
  self->session = g_uri_escape_string(wire_text(answer.value, "sessionId"), nullptr, false);
  self->flavour = g_strdup(wire_text(answer.value, "capabilities.browserName"));
  self->used = self->hung = self->lost = false;
  self->served = true;
  self->depth = 0;

  DriverCall patient = browser_extend(call, LOAD_PATIENCE);
  DRIVER_TRY(webdriver_send(self, &patient, "GET", "window", nullptr, &answer));
  const char *handle = answer.value ? json_object_get_string(answer.value) : "";
  g_ptr_array_add(self->opened, g_strdup(handle));
  g_ptr_array_add(self->visited, g_strdup(handle));
  DRIVER_TRY(size_window(self, &patient));
  return webdriver_preload_script(self, &patient, true);
}

void webdriver_close_session(WebDriver *self) {
  if (self->remote.grid && self->session) {
    // Even after Ctrl-C, or a grid would keep its place taken and a cloud would go on charging.
    g_autoptr(Arena) arena = arena_create();
    HttpRequest request = {"DELETE",
                           arena_printf(arena, "%s/session/%s", self->address, self->session)};
    http_send(self->http, arena, &request, deadline_after(self->hung ? 2000 : 10'000), nullptr);
  }
  // A server of mbt's own starts in a moment, and ending it is sure to end a browser that has hung.
  if (!self->remote.grid) {
    g_clear_pointer(&self->server, process_stop);
    g_clear_pointer(&self->address, g_free);
  }
  g_clear_pointer(&self->session, g_free);
  g_clear_pointer(&self->flavour, g_free);
  g_clear_pointer(&self->dialog, g_free);
  self->browser.dialog = nullptr;
  g_ptr_array_set_size(self->opened, 0);
  g_ptr_array_set_size(self->visited, 0);
}
