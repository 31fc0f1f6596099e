// A worker is what one thread needs to run tests: a vm, and a stage for each app. It is the vm's
// host. This header is for the files that make up a worker; the rest of a run needs only attempt.h
// and the first few functions here.
#pragma once

#include "base/mask.h"
#include "runtime/run/stage.h"

// What the workers of a run share.
typedef struct {
  Script *script;
  const App *app; // where steps go outside any `with`; null if the script has no app
  bool headed;
  const DriverKind *driver; // or null, for each app's own
  const Cancel *cancel;
  Mask *mask;
  atomic_uint_least64_t unique; // the next value of `unique`
  atomic_uint_least64_t steps;  // how many have been taken, for showing progress
} Setup;

// How a read of the app goes.
typedef enum : uint8_t {
  READ_PATIENTLY, // it waits until there is a value
  READ_ONCE,      // it faults if there is none, as something around it tries again
  READ_AHEAD,     // it is only noted, to be made with others; see view.h
} Reading;

struct Worker {
  Setup *setup;
  Arena *arena;
  Arena *scratch; // of the latest call of a driver
  Host host;
  Vm *vm;
  Stage **stages; // by App.index; null until one is needed
  int port;       // of the first app that it starts
  struct View *view;
  const Model *has_started; // the last whose start state was as expected
  int64_t longest_wait;     // the most milliseconds that trying again has taken to succeed

  // The test that is running.
  Attempt *attempt;
  const App *first_app; // the setup's; but while an app's `reset` keyword runs, that app
  int64_t started, step_started;
  const State *leaf;
  Value *variables;
  Span last_place; // of the last step, which is the suspect when the app raises an error
  Reading reading;
  Deadline deadline;       // until when READ_ONCE lets the app settle
  int64_t longest_timeout; // of the `expect`s that READ_ONCE has met
  bool step_failed;        // the last step did
  bool clearing;           // a `whenever` is running
  bool listing;            // steps and `expect`s are recorded, as in the body of a keyword test
};

Worker *worker_create(Setup *setup);

// Stops its drivers and apps.
void worker_free(Worker *worker);

// Evaluates the settings of the apps that tests will use. If false, the attempt says why not.
bool worker_prepare(Worker *worker, Attempt *attempt);

// ---- Within an attempt. What returns false has made a fault in the vm.

// The app that steps are going to, or null.
static inline const App *worker_app(const Worker *worker) {
  return vm_app(worker->vm) ?: worker->first_app;
}

// Its stage, opened if need be.
Stage *worker_stage(Worker *worker);

// What the call gives back lasts until the next one. A reply is many times the size of the values
// in it, and a long wait makes thousands of calls.
DriverCall worker_call(Worker *worker, Deadline deadline);

// False if the outcome of a driver's call, or an error that the app has raised, ends the test.
// DRIVER_NOT_YET does not.
bool worker_accept(Worker *worker, Stage *stage, DriverOutcome outcome);

// Whether the test is over, whatever catches the fault or tries again.
static inline bool worker_halted(const Worker *worker) {
  return worker->attempt->verdict != VERDICT_PASSED;
}

// These four end the test, unless it is over, and return false.
[[gnu::format(printf, 4, 5)]] bool worker_halt(Worker *worker, Verdict verdict, Span place,
                                               const char *format, ...);
bool worker_hint(Worker *worker, const char *hint); // follows worker_halt
bool worker_interrupt(Worker *worker);
bool worker_conclude(Worker *worker, Verdict verdict); // with the vm's last fault
