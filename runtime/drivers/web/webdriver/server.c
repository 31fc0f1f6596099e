// Which WebDriver server to start, and what to ask of it.
#include "runtime/drivers/web/devtools/launch.h"
#include "runtime/drivers/web/programs.h"
#include "runtime/drivers/web/webdriver/state.h"

#include <unistd.h>

static const char *const FIREFOXES[] = {"firefox", "firefox-esr", nullptr};

static const char GECKODRIVER_REMEDY[] =
    "for `browser: \"firefox\"`, put Mozilla's geckodriver on PATH, or name it in the app's "
    "`webdriver` setting";

// geckodriver itself turns off updates and telemetry. Its clicks do not reach a frame in another
// process, so sites are not isolated.
static const char FIREFOX_PREFERENCES[] =
    "{\"network.captive-portal-service.enabled\":false,"
    "\"network.connectivity-service.enabled\":false,\"network.dns.disablePrefetch\":true,"
    "\"dom.push.connection.enabled\":false,\"browser.region.network.url\":\"\","
    "\"extensions.blocklist.enabled\":false,\"media.gmp-manager.updateEnabled\":false,"
    "\"browser.sessionhistory.max_total_viewers\":0,\"general.smoothScroll\":false,"
    "\"dom.navigation.navigationRateLimit.count\":0,\"dom.ipc.processPrelaunch.enabled\":false,"
    "\"dom.successive_dialog_time_limit\":0,\"ui.primaryPointerCapabilities\":6,"
    "\"ui.allPointerCapabilities\":6,\"fission.webContentIsolationStrategy\":0}";

static bool is_named(const char *path, const char *word) {
  g_autofree char *name = path ? g_path_get_basename(path) : nullptr;
  return name && strcasestr(name, word);
}

static bool wants_firefox(const BrowserOptions *options, const WebDriverOptions *remote) {
  return is_named(options->program, "firefox") || is_named(remote->server, "geckodriver");
}

bool webdriver_is_wanted(const BrowserOptions *options, const WebDriverOptions *remote) {
  return remote->grid || remote->server || wants_firefox(options, remote);
}

// The server picks a free port itself, and says which.
static DriverOutcome await_port(WebDriver *self, const DriverCall *call, const char *name) {
  g_autoptr(GRegex) announcement =
      g_regex_new("(?:successfully on port |Listening on [\\d.]+:)(\\d+)", 0, 0, nullptr);
  for (Deadline limit = deadline_after(START_PATIENCE);;) {
    bool ended = process_wait(self->server, deadline_after(5), call->cancel);
    g_autofree char *output = process_output(self->server);
    g_autoptr(GMatchInfo) match = nullptr;
    if (cancel_requested(call->cancel))
      return (DriverOutcome){DRIVER_CANCELLED};
    if (ended || deadline_passed(limit)) {
      g_autofree char *ending = ended ? process_ending(self->server) : nullptr;
      return driver_outcome(call, DRIVER_LOST, "%s %s%s", name,
                            ended ? ending : "does not say which port it listens on",
                            program_last_words(call->arena, output));
    }
    if (g_regex_match(announcement, output, 0, &match)) {
      g_autofree char *port = g_match_info_fetch(match, 1);
      self->address = g_strconcat("http://127.0.0.1:", port, nullptr);
      return (DriverOutcome){};
    }
  }
}

DriverOutcome webdriver_launch(WebDriver *self, const DriverCall *call) {
  Arena *arena = call->arena;
  bool firefox = wants_firefox(&self->browser.options, &self->remote);
  const char *name = self->remote.server ? self->remote.server : "geckodriver";
  const char *program = program_find(arena, (const char *[]){name, nullptr});
  if (!program)
    return driver_outcome(call, DRIVER_LOST, "there is no WebDriver server %s\n%s",
                          wire_quote(arena, name),
                          firefox ? GECKODRIVER_REMEDY
                                  : "install it (on Debian: apt install chromium-driver), or give "
                                    "its path in the app's `webdriver` setting");
  g_autoptr(GError) error = nullptr;
  g_autofree char *scratch = g_dir_make_tmp("mbt-XXXXXX", &error);
  const char *arguments[] = {program, "--port=0", firefox ? "--websocket-port=0" : nullptr,
                             nullptr};
  // Profiles, caches and downloads go where they will be removed. A window needs the real home,
  // which has the display's key.
  const char *home = self->browser.options.headed ? g_get_home_dir() : scratch;
  if (scratch) {
    const char *environment[] = {arena_printf(arena, "TMPDIR=%s", scratch),
                                 arena_printf(arena, "HOME=%s", home), BROWSER_LOCALE, nullptr};
    self->server = process_start(
        &(ProcessOptions){.arguments = arguments, .environment = environment, .scratch = scratch},
        &error);
  }
  return error ? driver_outcome(call, DRIVER_LOST, "%s", error->message)
               : await_port(self, call, name);
}

// Objects are merged, and lists joined, so that one more switch does not lose mbt's own.
static void merge(json_object *into, json_object *from) {
  json_object_object_foreach(from, key, value) {
    json_object *present = json_object_object_get(into, key);
    json_type type = json_object_get_type(value);
    if (type == json_type_object && json_object_is_type(present, type))
      merge(present, value);
    else if (type == json_type_array && json_object_is_type(present, type))
      for (size_t i = 0; i < wire_length(value); i++)
        json_object_array_add(present, json_object_get(wire_item(value, i)));
    else
      json_object_object_add(into, key, json_object_get(value));
  }
}

static void add_firefox_options(json_object *wanted, const char *binary, bool headed) {
  json_object *options = json_set_object(wanted, "moz:firefoxOptions");
  json_set_text(options, "binary", binary);
  json_set(options, "prefs", json_parse(FIREFOX_PREFERENCES, strlen(FIREFOX_PREFERENCES)));
  json_object *switches = json_set_array(options, "args");
  if (!headed)
    json_object_array_add(switches, json_text("-headless"));
}

static void add_chromium_options(json_object *wanted, const char *key, const char *binary,
                                 bool headed, bool as_root) {
  json_object *options = json_set_object(wanted, key);
  json_set_text(options, "binary", binary);
  json_object *list = json_set_array(options, "args");
  g_auto(GStrv) switches = chromium_switches(headed, as_root);
  for (char **each = switches; *each; each++)
    json_object_array_add(list, json_text(*each));
}

static DriverOutcome add_local_browser(const WebDriver *self, const DriverCall *call,
                                       json_object *wanted) {
  const BrowserOptions *options = &self->browser.options;
  bool firefox = wants_firefox(options, &self->remote);
  const char *named[] = {options->program, nullptr};
  bool any = !options->program || g_ascii_strcasecmp(options->program, "firefox") == 0;
  const char *binary = !any      ? program_find(call->arena, named)
                       : firefox ? program_find(call->arena, FIREFOXES)
                                 : chromium_find_full(call->arena);
  if (!binary)
    return driver_outcome(call, DRIVER_LOST,
                          "there is no browser \"%s\"\ninstall it (on Debian: apt install %s), or "
                          "give its path in the app's `browser` setting",
                          options->program ? options->program
                          : firefox        ? "firefox"
                                           : "chromium",
                          firefox ? "firefox-esr" : "chromium");
  if (firefox)
    add_firefox_options(wanted, binary, options->headed);
  else
    add_chromium_options(wanted, "goog:chromeOptions", binary, options->headed, geteuid() == 0);
  return (DriverOutcome){};
}

static void add_grid_browser(const WebDriver *self, json_object *given, json_object *wanted) {
  const BrowserOptions *options = &self->browser.options;
  const char *name = wire_get(given, "browserName") ? wire_text(given, "browserName")
                     : options->program             ? options->program
                                                    : "chrome";
  json_set_text(wanted, "browserName", g_str_equal(name, "chromium") ? "chrome" : name);
  if (is_named(name, "firefox"))
    add_firefox_options(wanted, nullptr, options->headed);
  else if (is_named(name, "chrom") || is_named(name, "edge"))
    add_chromium_options(wanted, is_named(name, "edge") ? "ms:edgeOptions" : "goog:chromeOptions",
                         nullptr, options->headed, false);
}

DriverOutcome webdriver_capabilities(const WebDriver *self, const DriverCall *call,
                                     const char **body) {
  g_autoptr(json_object) given = value_to_json(self->remote.capabilities);
  if (given && !json_object_is_type(given, json_type_object))
    return (DriverOutcome){DRIVER_LOST,
                           "`capabilities` must be a map, such as { platformName: \"linux\" }"};
  json_object *request = wire_keep(call->arena, json_object_new_object());
  json_object *wanted = json_set_object(json_set_object(request, "capabilities"), "alwaysMatch");
  json_set_text(wanted, "unhandledPromptBehavior", "ignore");
  // The page's script waits for the rest of the load, but not for ever; and mbt keeps the time.
  json_set_text(wanted, "pageLoadStrategy", "eager");
  json_set_int(json_set_object(wanted, "timeouts"), "script", 3'600'000);
  if (self->remote.grid)
    add_grid_browser(self, given, wanted);
  else
    DRIVER_TRY(add_local_browser(self, call, wanted));
  if (given)
    merge(wanted, given);
  *body = wire_spell(request);
  return (DriverOutcome){};
}

DriverNeed firefox_need(Arena *arena) {
  return (DriverNeed){"Firefox", program_describe(arena, program_find(arena, FIREFOXES)),
                      "for `browser: \"firefox\"`, install it (on Debian: apt install firefox-esr)",
                      .optional = true};
}

DriverNeed geckodriver_need(Arena *arena) {
  const char *path = program_find(arena, (const char *[]){"geckodriver", nullptr});
  return (DriverNeed){"geckodriver", program_describe(arena, path), GECKODRIVER_REMEDY,
                      .optional = true};
}
