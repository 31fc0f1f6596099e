// One app as one worker has it: its settings, the server or the command behind it, and its driver.
#pragma once

#include "base/process.h"
#include "runtime/run/attempt.h"
#include "runtime/run/serve.h"

typedef struct {
  const App *app;
  const DriverKind *kind;
  Value settings;
  // What the runner itself reads of the settings. Each pointer may be null.
  const char *folder, *command, *url;
  const Routine *reset;
  int64_t timeout;
  bool fixed_port; // its command listens where the script says, so only one can run at a time
  bool isolated;   // other workers' tests cannot disturb it
  GPtrArray *ignored;

  int port, listener;
  Server *server;
  Process *process;
  Driver *driver;
  bool opened;    // the driver has been reset for this test
  bool unsettled; // it has acted since the app was last seen to be quiet
} Stage;

// Whether mbt serves the app or runs its command.
bool stage_is_started_here(const App *app);

// Those that take a worker return null or false after worker_halt or a fault.

// Evaluates and checks the settings, and starts nothing. It lives in the worker's arena.
Stage *stage_create(Worker *worker, const App *app);

// Starts the server or the command unless it is up, and waits until it listens.
bool stage_start(Worker *worker, Stage *stage);

// The same; then starts the driver if need be, and has it open a clean first page.
bool stage_open(Worker *worker, Stage *stage);

// If the app's command has ended by itself: how, with its last output. Otherwise null.
const char *stage_death(const Stage *stage, Arena *arena);

// Whether the app's `ignore:` lets an error through.
bool stage_ignores(const Stage *stage, const char *message);
