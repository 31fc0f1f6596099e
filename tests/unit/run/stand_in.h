// A stand-in for a web app and its driver, for tests of the runner that count calls or need
// thousands of them. The app is a set of counters: `id("n").count` reads one, `id("n")` is visible
// while it is above 0, and its `.text` has no value until then. `click id("x")` calls the test.
#pragma once

#include "runtime/run/run.h"

typedef struct StandIn StandIn;

struct StandIn {
  // What a test sets. `click` gives what the driver would.
  DriverStatus (*click)(StandIn *app, const char *name);
  void (*reset)(StandIn *app);  // after the counters are cleared; or null
  void (*change)(StandIn *app); // whenever the runner waits for one; or null
  void *data;
  RunOptions options; // the seed, the shard, `replays` and so on

  const char *error; // the app raises this, once
  bool stuck;        // `change` has found that nothing can
  GString *clicks;   // since the last reset, each followed by a space
  uint32_t resets, settles;

  // What stand_in_run leaves.
  Arena *arena;
  Cancel *cancel;
  GHashTable *counters;
  RunStatus status;
  GString *output;      // as a terminal shows it
  json_object *records; // all of them
};

// Puts `use web` and an app before the script, and runs all of it with one worker.
void stand_in_run(StandIn *app, const char *text);
void stand_in_clear(StandIn *app);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(StandIn, stand_in_clear)

int *counter(StandIn *app, const char *name);

// The index-th record of a kind, or null.
json_object *stand_in_record(const StandIn *app, const char *kind, size_t index);
size_t stand_in_count(const StandIn *app, const char *kind);

#define assert_says(app, text)                                                                     \
  do {                                                                                             \
    if (!strstr((app)->output->str, text))                                                         \
      g_error("line %d: `%s` is not in\n%s", __LINE__, text, (app)->output->str);                  \
  } while (false)
