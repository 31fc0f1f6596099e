// The little that the web driver needs of a browser. DevTools and WebDriver each provide it; what
// a widget or a step means is written once, above this, and in the page's script.
#pragma once

#include "base/cancel.h"
#include "runtime/drivers/web/keys.h"
#include "runtime/drivers/web/log.h"
#include "runtime/drivers/web/wire.h"

// Returns from the function unless the call is done.
#define DRIVER_TRY(...)                                                                            \
  do {                                                                                             \
    DriverOutcome tried = (__VA_ARGS__);                                                           \
    if (tried.status != DRIVER_DONE)                                                               \
      return tried;                                                                                \
  } while (false)

// In milliseconds: the least that a page may take to load, and a browser to start.
constexpr int64_t LOAD_PATIENCE = 30'000;
constexpr int64_t START_PATIENCE = 60'000;

// For a browser's environment. In a locale that is not UTF-8, Chromium silently leaves out an
// upload whose name is not ASCII. It also gives pages one language on every machine.
#define BROWSER_LOCALE "LC_ALL=C.UTF-8"

// The strings last as long as the driver.
typedef struct {
  const char *program; // the `browser` setting, or null
  int width, height;
  bool headed;
  int64_t grace; // milliseconds past a deadline after which a silent page has hung
} BrowserOptions;

// In CSS pixels, from the top left of the tab's view.
typedef struct {
  int x, y;
} Point;

typedef enum : uint8_t { POINTER_LEFT, POINTER_RIGHT, POINTER_FINGER } PointerButton;

typedef struct {
  enum : uint8_t { POINTER_MOVE, POINTER_DOWN, POINTER_UP, POINTER_PAUSE } action;
  Point point;
  int amount; // which click of a series it is; or the milliseconds of a pause
} PointerEvent;

typedef enum : uint8_t {
  NAVIGATE_OPEN,
  NAVIGATE_RELOAD,
  NAVIGATE_BACK,
  NAVIGATE_FORWARD
} Navigation;

typedef struct {
  const char *id, *title;
} BrowserTab;

typedef struct BrowserProtocol BrowserProtocol;

// Each protocol's own structure starts with this.
typedef struct {
  const BrowserProtocol *protocol;
  BrowserOptions options;
  BrowserLog log;
  // The text of the alert, confirmation or prompt that is open, or null; and what the prompt
  // holds. Both are up to date after `ask`.
  const char *dialog, *dialog_answer;
} Browser;

// Input that opens a dialog, leaves the page or closes the tab is done.
struct BrowserProtocol {
  // Forgets all state, and leaves one blank tab. It starts the browser anew if that is needed.
  DriverOutcome (*renew)(Browser *browser, const DriverCall *call);

  DriverOutcome (*navigate)(Browser *browser, const DriverCall *call, Navigation how,
                            const char *url);

  // Gives a request to the page's script (page/protocol.d.ts), `depth` held frames down from the
  // top of the current tab. It is DRIVER_NOT_YET behind a dialog, or if the page has not arrived by
  // the deadline. `*reply` is null if the page went away before it could answer; and, if `settled`,
  // also if it had more to load.
  DriverOutcome (*ask)(Browser *browser, const DriverCall *call, int depth, json_object *request,
                       bool settled, json_object **reply);

  DriverOutcome (*point)(Browser *browser, const DriverCall *call, PointerButton button,
                         const PointerEvent *events, size_t count);

  // Puts `text`, unless it is empty, in place of the selection, and then presses the chord.
  DriverOutcome (*type)(Browser *browser, const DriverCall *call, int depth, const char *text,
                        Chord chord);

  // Gives files, by their absolute paths, to the element that the page's script holds.
  DriverOutcome (*attach)(Browser *browser, const DriverCall *call, int depth, Value paths);

  DriverOutcome (*answer_dialog)(Browser *browser, const DriverCall *call, bool accept,
                                 const char *answer);

  // In the order in which they were opened.
  DriverOutcome (*list_tabs)(Browser *browser, const DriverCall *call, BrowserTab **tabs,
                             size_t *count);
  DriverOutcome (*switch_tab)(Browser *browser, const DriverCall *call, const char *id);
  DriverOutcome (*close_tab)(Browser *browser, const DriverCall *call);

  // As DriverKind's, in base64.
  DriverOutcome (*screenshot)(Browser *browser, const DriverCall *call, bool exact,
                              const char **picture);

  void (*stop)(Browser *browser);
};

// The page's script, as one statement; with `extra`, which may use its parts, at the end.
char *browser_script(const char *extra);

// The outcomes that both protocols meet.
DriverOutcome browser_behind_dialog(const Browser *browser, const DriverCall *call);
DriverOutcome browser_hung(const DriverCall *call);
DriverOutcome browser_history_ends(const DriverCall *call, bool back);
DriverOutcome browser_cannot_open(const DriverCall *call, const char *url, const char *cause);

// Waits for that many milliseconds.
DriverOutcome browser_pause(const DriverCall *call, int64_t milliseconds);

// `call`, but with at least that many milliseconds left.
DriverCall browser_extend(const DriverCall *call, int64_t milliseconds);
