// What the files of this folder share: a session, and the way to send it a command.
#pragma once

#include "base/archive.h"
#include "base/http.h"
#include "base/process.h"
#include "runtime/drivers/web/webdriver/webdriver.h"

// The key under which WebDriver gives an element's id.
#define ELEMENT_KEY "element-6066-11e4-a52e-4f735466cecf"

constexpr GUriFlags GRID_ADDRESS_FLAGS = G_URI_FLAGS_HAS_PASSWORD | G_URI_FLAGS_PARSE_RELAXED;

typedef struct {
  Browser browser;
  WebDriverOptions remote;
  HttpClient *http;
  Process *server; // if mbt started it
  char *address;   // of the server, with any credentials and no final slash; or null
  char *script;    // the page's

  bool served;   // there has been a session
  char *session; // or null
  char *flavour; // the browser's name, as the session gives it
  bool used;     // a test has begun in the session
  bool hung;     // a command is still unanswered, so no other will be
  bool lost;
  int depth;                   // how many frames down the session is; -1 if that is not known
  GPtrArray *opened, *visited; // window handles: as they appeared, and as they were made current
  char *dialog;
} WebDriver;

typedef struct {
  json_object *value;
  const char *error, *message; // WebDriver's code, such as "no such window"; null if all is well
} Answer;

// ---- command.c

// Sends a command; `body` is null for none, and `path` follows the session's own unless it starts
// with a slash. An error in WebDriver's terms is done, and is left in `*answer`, unless it means
// that the page or the session is gone.
DriverOutcome webdriver_send(WebDriver *self, const DriverCall *call, const char *method,
                             const char *path, const char *body, Answer *answer);

// Posts the members of an object. Any error but that of an open dialog or a closed tab is a
// failure.
[[gnu::format(printf, 4, 5)]] DriverOutcome
webdriver_post(WebDriver *self, const DriverCall *call, const char *path, const char *format, ...);

// Runs the body of a function in the current frame, and waits for a promise that it returns.
DriverOutcome webdriver_execute(WebDriver *self, const DriverCall *call, const char *script,
                                json_object *argument, Answer *answer);

bool answer_is(const Answer *answer, const char *error);

// "the grid at http://hub:4444" with no credentials, or "the WebDriver server".
const char *webdriver_name(const WebDriver *self, Arena *arena);

// ---- server.c

// Sets `server` and `address`.
DriverOutcome webdriver_launch(WebDriver *self, const DriverCall *call);

// The body of a request for a new session.
DriverOutcome webdriver_capabilities(const WebDriver *self, const DriverCall *call,
                                     const char **body);

// ---- session.c

DriverOutcome webdriver_open_session(WebDriver *self, const DriverCall *call);
void webdriver_close_session(WebDriver *self);

// For the documents that the current tab loads from now on.
DriverOutcome webdriver_preload_script(WebDriver *self, const DriverCall *call, bool new_session);

// ---- tabs.c

// Moves the session that many held frames down. `*there` is false if a frame has gone.
DriverOutcome webdriver_descend(WebDriver *self, const DriverCall *call, int depth, bool *there);

// After "no such window": goes to the tab that was last current, of those that are left.
DriverOutcome webdriver_recover_tab(WebDriver *self, const DriverCall *call);

DriverOutcome webdriver_list_tabs(Browser *browser, const DriverCall *call, BrowserTab **tabs,
                                  size_t *count);
DriverOutcome webdriver_switch_tab(Browser *browser, const DriverCall *call, const char *id);
DriverOutcome webdriver_close_tab(Browser *browser, const DriverCall *call);

// ---- input.c

DriverOutcome webdriver_point(Browser *browser, const DriverCall *call, PointerButton button,
                              const PointerEvent *events, size_t count);
DriverOutcome webdriver_type(Browser *browser, const DriverCall *call, int depth, const char *text,
                             Chord chord);
DriverOutcome webdriver_attach(Browser *browser, const DriverCall *call, int depth, Value paths);

// ---- archive.c

// A zip file in base64, which is how WebDriver takes files.
DriverOutcome archive_encode(const DriverCall *call, const ArchiveEntry *entries, size_t count,
                             const char **encoded);
