// What the files of this folder share: all that is known of the browser, and ways to wait for more.
#pragma once

#include "runtime/drivers/web/browser.h"
#include "runtime/drivers/web/devtools/pipe.h"

// A navigation that has not begun this many milliseconds after it was asked for was called off.
constexpr int64_t NAVIGATION_PATIENCE = 1000;

typedef struct {
  int context;         // the id of its main JavaScript world, or 0
  Deadline navigating; // until when it is expected to get another document, or 0
} Frame;

// A tab's id is its main frame's too.
typedef struct {
  char *id, *session, *context;
  GHashTable *frames;   // id to Frame
  GHashTable *requests; // id to the unfinished request, as events.c keeps it
  char *dialog, *dialog_answer;
  uint64_t made_current; // when, counted in switches
  uint64_t navigations;  // that have ended in its main frame
  uint64_t logged;       // console messages and exceptions
  bool crashed, hung;
} Tab;

typedef struct {
  Browser browser;
  Pipe *pipe;         // null once the browser is lost
  const char *script; // the page's, as a JSON string
  Arena *arena;       // holds that

  // Each test has a browser context. The next one, the spare, is made while a test runs.
  char *context, *spare;
  int spare_request;
  GPtrArray *tabs;       // those of both
  uint64_t switch_count; // how often the current tab has changed
  GPtrArray *frame_path; // the ids of the held frames, as far as they are known
  bool button_down;
  char *cargo;        // as JSON, what an HTML drag carries; or null
  bool cargo_entered; // the page has been told of it

  GArray *awaited;    // the ids of the commands whose replies devtools_await waits for
  json_object *reply; // to the last of them
} Devtools;

// ---- commands.c

// Queues a command for a tab, or for the browser if that is null, and ignores the reply.
[[gnu::format(printf, 4, 5)]] int devtools_tell(Devtools *self, const Tab *tab, const char *method,
                                                const char *format, ...);

// Queues a command whose reply devtools_await waits for.
[[gnu::format(printf, 4, 5)]] void devtools_send(Devtools *self, const Tab *tab, const char *method,
                                                 const char *format, ...);

// Handles the next message. DRIVER_NOT_YET, with no reason, if none comes by `deadline`.
DriverOutcome devtools_listen(Devtools *self, const DriverCall *call, Deadline deadline);

// Waits for the replies to the commands that were sent to the current tab. `*result`, if it is
// wanted, is the last one's; or null if that was an error, or a dialog opened, or the tab closed.
DriverOutcome devtools_await(Devtools *self, const DriverCall *call, json_object **result);

// The same for commands that the browser answers itself, whatever the page is doing.
DriverOutcome devtools_await_browser(Devtools *self, const DriverCall *call, json_object **result);

// Ends the browser, and forgets all that was in it.
void devtools_abandon(Devtools *self);

// ---- tabs.c

void tab_free(void *pointer);
Frame *tab_frame(Tab *tab, const char *id);

// Of the tabs of this test, the one that was last made current; or null.
Tab *devtools_current(const Devtools *self);

// The current tab, if it can take commands.
DriverOutcome devtools_tab(Devtools *self, const DriverCall *call, Tab **tab);

// The tab whose dialog blocks the current one, or null. It also brings `browser.dialog` up to date.
Tab *devtools_blocker(Devtools *self);

void devtools_adopt_tab(Devtools *self, json_object *attachment);
void devtools_prepare_next(Devtools *self);
void devtools_furnish_spare(Devtools *self, json_object *reply);

DriverOutcome devtools_launch(Devtools *self, const DriverCall *call);
DriverOutcome devtools_renew(Browser *browser, const DriverCall *call);
DriverOutcome devtools_list_tabs(Browser *browser, const DriverCall *call, BrowserTab **tabs,
                                 size_t *count);
DriverOutcome devtools_switch_tab(Browser *browser, const DriverCall *call, const char *id);
DriverOutcome devtools_close_tab(Browser *browser, const DriverCall *call);

// ---- events.c

void devtools_handle_event(Devtools *self, json_object *message);

// Until when it is worth waiting for the scripts, styles and frames that the tab is fetching.
Deadline tab_loading_until(const Tab *tab);

// ---- input.c

DriverOutcome devtools_point(Browser *browser, const DriverCall *call, PointerButton button,
                             const PointerEvent *events, size_t count);
DriverOutcome devtools_type(Browser *browser, const DriverCall *call, int depth, const char *text,
                            Chord chord);
