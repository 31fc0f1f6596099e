#include "runtime/drivers/web/devtools/launch.h"

#include "runtime/drivers/web/programs.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

// The first two have no window, and take a step in less time.
static const char *const PROGRAMS[] = {
    "chromium-headless-shell", "chrome-headless-shell", "chromium",       "chromium-browser",
    "google-chrome",           "google-chrome-stable",  "microsoft-edge", nullptr};

static const char REMEDY[] =
    "install one (on Debian: apt install chromium-headless-shell), or name yours in the app's "
    "`browser` setting";

static const char *const SWITCHES[] = {
    // Nothing is asked of the network but what the app asks.
    "--disable-background-networking", "--disable-component-update", "--disable-sync",
    "--disable-client-side-phishing-detection", "--disable-domain-reliability",
    "--disable-breakpad", "--disable-field-trial-config", "--no-pings", "--disable-quic",
    // Nothing interrupts.
    "--no-first-run", "--no-default-browser-check", "--disable-default-apps",
    "--disable-extensions", "--disable-component-extensions-with-background-pages",
    "--disable-search-engine-choice-screen", "--disable-hang-monitor", "--disable-prompt-on-repost",
    "--disable-popup-blocking", "--password-store=basic", "--enable-automation", "--mute-audio",
    // Nothing is slowed down, whether it is out of sight or just fast.
    "--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding", "--disable-ipc-flooding-protection",
    "--disable-smooth-scrolling", "--allow-pre-commit-input",
    // Containers often have a /dev/shm that is too small.
    "--disable-dev-shm-usage", "--disable-back-forward-cache",
    // A tab's frames share its process, so a click never races the layout of another. Pages keep
    // the same-origin policy, and the profile holds nothing of the user's.
    "--disable-site-isolation-trials",
    // One process fewer to start.
    "--enable-features=NetworkServiceInProcess2",
    // Without the first of these, whatever follows an input waits for the next frame. The second
    // lets a new document keep the frame of the one before it.
    // NOLINTNEXTLINE(bugprone-suspicious-missing-comma)
    "--disable-features=DeferRendererTasksAfterInput,RenderDocument,PaintHolding,"
    "IsolateSandboxedIframes,"
    "OverscrollHistoryNavigation,HttpsUpgrades,Translate,MediaRouter,DialMediaRouteProvider,"
    "OptimizationHints,AutofillServerCommunication,NetworkTimeServiceQuerying,"
    "PasswordLeakDetection",
    nullptr};

char **chromium_switches(bool headed, bool as_root) {
  g_autoptr(GStrvBuilder) switches = g_strv_builder_new();
  g_strv_builder_addv(switches, (const char **)SWITCHES);
  if (!headed)
    g_strv_builder_add_many(switches, "--headless", "--disable-gpu", "--hide-scrollbars",
                            // With no mouse attached, a page would style itself for touch.
                            "--blink-settings=primaryHoverType=2,availableHoverTypes=2,"
                            "primaryPointerType=4,availablePointerTypes=4",
                            nullptr);
  // Chromium will not start as root with its sandbox.
  if (as_root)
    g_strv_builder_add(switches, "--no-sandbox");
  return g_strv_builder_end(switches);
}

static DriverOutcome find_program(const BrowserOptions *options, const DriverCall *call,
                                  const char **program) {
  const char *named[] = {options->program, nullptr};
  *program = program_find(call->arena, options->program ? named : PROGRAMS + 2 * options->headed);
  if (!*program && options->program)
    return driver_outcome(call, DRIVER_LOST,
                          "there is no browser %s\nthe `browser` setting takes the name of a "
                          "program on PATH, or its path",
                          wire_quote(call->arena, options->program));
  if (!*program && options->headed)
    return driver_outcome(call, DRIVER_LOST,
                          "no Chromium with a window is on PATH\n"
                          "install one (on Debian: apt install chromium), or leave out --headed");
  if (!*program)
    return driver_outcome(call, DRIVER_LOST, "no Chromium is on PATH\n%s", REMEDY);
  if (options->headed && !g_getenv("DISPLAY") && !g_getenv("WAYLAND_DISPLAY"))
    return driver_outcome(call, DRIVER_LOST,
                          "there is no display for the browser's window\n"
                          "set DISPLAY, or leave out --headed");
  return (DriverOutcome){};
}

DriverOutcome chromium_launch(const BrowserOptions *options, const DriverCall *call,
                              Process **process, int *socket) {
  const char *program;
  DRIVER_TRY(find_program(options, call, &program));
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) < 0)
    return driver_outcome(call, DRIVER_LOST, "cannot start the browser: %s", g_strerror(errno));
  g_autoptr(GError) error = nullptr;
  g_autofree char *profile = g_dir_make_tmp("mbt-XXXXXX", &error);
  if (profile) {
    g_auto(GStrv) switches = chromium_switches(options->headed, geteuid() == 0);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, program, "--remote-debugging-pipe", "--no-startup-window",
                            arena_printf(call->arena, "--user-data-dir=%s", profile), nullptr);
    g_strv_builder_addv(builder, (const char **)switches);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    // Its temporary files and crash reports go with its profile.
    const char *environment[] = {arena_printf(call->arena, "TMPDIR=%s", profile),
                                 arena_printf(call->arena, "BREAKPAD_DUMP_LOCATION=%s", profile),
                                 BROWSER_LOCALE, nullptr};
    *process = process_start(&(ProcessOptions){.arguments = (const char *const *)arguments,
                                               .environment = environment,
                                               .descriptors = (int[]){ends[1], ends[1]},
                                               .descriptor_count = 2,
                                               .scratch = profile},
                             &error);
  }
  close(ends[1]);
  if (error) {
    close(ends[0]);
    return driver_outcome(call, DRIVER_LOST, "%s", error->message);
  }
  *socket = ends[0];
  return (DriverOutcome){};
}

const char *chromium_find_full(Arena *arena) {
  return program_find(arena, PROGRAMS + 2);
}

DriverNeed chromium_need(Arena *arena) {
  return (DriverNeed){"Chromium", program_describe(arena, program_find(arena, PROGRAMS)), REMEDY};
}
