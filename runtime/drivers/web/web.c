#include "runtime/drivers/web/web.h"

#include "runtime/drivers/web/devtools/devtools.h"
#include "runtime/drivers/web/devtools/launch.h"
#include "runtime/drivers/web/reads.h"
#include "runtime/drivers/web/steps.h"
#include "runtime/drivers/web/veil.h"
#include "runtime/drivers/web/webdriver/webdriver.h"

constexpr int64_t SIZE_LIMIT = 10'000;
constexpr int64_t LEAST_GRACE = 3000;

typedef struct {
  Driver driver;
  Page page;
  char *base_url;
  Mask *secrets;
} Web;

static const char *text_setting(Value settings, const char *name) {
  Value value = value_field(settings, name);
  return value.kind == VALUE_STRING && value.count ? value.text : nullptr;
}

static DriverOutcome start(const DriverOptions *options, const DriverCall *call, Driver **driver) {
  Value settings = options->settings;
  int64_t width = value_field(settings, "width").integer;
  int64_t height = value_field(settings, "height").integer;
  if (MIN(width, height) < 1 || MAX(width, height) > SIZE_LIMIT)
    return driver_outcome(call, DRIVER_LOST, "`width` and `height` must be from 1 to 10,000");
  int64_t timeout = value_field(settings, "timeout").integer;
  BrowserOptions wanted = {text_setting(settings, "browser"), (int)width, (int)height,
                           options->headed, CLAMP(timeout, LEAST_GRACE, INT_MAX)};
  Browser *browser = nullptr;
  WebDriverOptions remote = {text_setting(settings, "webdriver"), text_setting(settings, "grid"),
                             value_field(settings, "capabilities")};
  DRIVER_TRY(webdriver_is_wanted(&wanted, &remote)
                 ? webdriver_start(&wanted, &remote, call, &browser)
                 : devtools_start(&wanted, call, &browser));
  Web *web = g_new(Web, 1);
  *web = (Web){{&WEB_DRIVER}, {browser}, g_strdup(options->base_url), options->secrets};
  *driver = &web->driver;
  return (DriverOutcome){};
}

static DriverOutcome reset(Driver *driver, const DriverCall *call) {
  Web *web = (Web *)driver;
  Browser *browser = web->page.browser;
  web->page.depth = 0;
  DRIVER_TRY(browser->protocol->renew(browser, call));
  browser_log_clear(&browser->log);
  if (!web->base_url)
    return (DriverOutcome){};
  DriverCall loading = browser_extend(call, LOAD_PATIENCE);
  DriverOutcome outcome =
      browser->protocol->navigate(browser, &loading, NAVIGATE_OPEN, web->base_url);
  if (outcome.status == DRIVER_FAILED)
    return driver_outcome(call, DRIVER_LOST, "%s\nis the app running, and is its `url` right?",
                          outcome.reason);
  DRIVER_TRY(outcome);
  // Loading is not to use up the time of the first step.
  outcome = page_read(&web->page, &loading, nullptr, 0);
  return outcome.status == DRIVER_NOT_YET ? (DriverOutcome){} : outcome;
}

static DriverOutcome act(Driver *driver, const DriverCall *call, const Routine *step,
                         const Value *arguments) {
  Web *web = (Web *)driver;
  return web_act(&web->page, call, web->base_url, step, arguments);
}

static DriverOutcome settle(Driver *driver, const DriverCall *call, DriverRead *reads,
                            size_t count) {
  return web_read(&((Web *)driver)->page, call, reads, count);
}

// Asking for its text gives the reason why there is none.
static const char *instead_of(Driver *driver, const DriverCall *call, Value widget) {
  DriverRead read = {&(Routine){.name = "text", .attribute = true, .parameter_count = 1}, &widget};
  bool absent =
      settle(driver, call, &read, 1).status == DRIVER_DONE && read.outcome.status == DRIVER_NOT_YET;
  return absent ? strchrnul(read.outcome.reason, '\n') : "";
}

static DriverOutcome await_change(Driver *driver, const DriverCall *call) {
  return web_await_change(&((Web *)driver)->page, call);
}

static DriverOutcome screenshot(Driver *driver, const DriverCall *call, bool exact,
                                GBytes **image) {
  Web *web = (Web *)driver;
  const char *picture = "";
  DRIVER_TRY(veiled_screenshot(&web->page, call, web->secrets, exact, &picture));
  gsize size;
  guchar *bytes = g_base64_decode(picture, &size);
  *image = g_bytes_new_take(bytes, size);
  return (DriverOutcome){};
}

static DriverError *errors(Driver *driver, Arena *arena, size_t *count) {
  return browser_log_take_errors(&((Web *)driver)->page.browser->log, arena, count);
}

static DriverTrace *traces(Driver *driver, Arena *arena, size_t *count) {
  return browser_log_take_traces(&((Web *)driver)->page.browser->log, arena, count);
}

static void stop(Driver *driver) {
  Web *web = (Web *)driver;
  web->page.browser->protocol->stop(web->page.browser);
  json_object_put(web->page.marks);
  g_free(web->base_url);
  g_free(web);
}

static DriverNeed *needs(Arena *arena, size_t *count) {
  DriverNeed list[] = {chromium_need(arena), firefox_need(arena), geckodriver_need(arena)};
  *count = G_N_ELEMENTS(list);
  return arena_copy(arena, list, sizeof list);
}

const DriverKind WEB_DRIVER = {
    .name = "web",
    .start = start,
    .reset = reset,
    .act = act,
    .settle = settle,
    .instead_of = instead_of,
    .await_change = await_change,
    .screenshot = screenshot,
    .errors = errors,
    .traces = traces,
    .stop = stop,
    .needs = needs,
};
