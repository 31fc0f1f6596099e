// Waiting for the app, for every driver: a step is tried until its widget can take it, a read until
// there is a value, and an `expect` until it holds. Between tries the driver waits for a change.
#pragma once

#include "runtime/run/worker.h"

typedef struct {
  Worker *worker;
  Stage *stage;    // null if the script has no app
  int64_t timeout; // milliseconds
  Deadline deadline;
  int64_t first_miss; // when the first try failed, or 0
} Wait;

// A negative timeout is the app's own.
Wait wait_begin(Worker *worker, Stage *stage, int64_t timeout);

// After a try that failed: pauses, and says whether to make another. If not, either the test is
// over or the time is up, and the vm's fault is as that try left it.
bool wait_again(Wait *wait);

// After the try that succeeded. Returns true.
bool wait_succeed(const Wait *wait);

// "waited 5s", on a line of its own; or nothing, if there was no waiting.
const char *wait_remark(const Wait *wait);

// Runs each `whenever` whose condition holds.
bool clear_interruptions(Worker *worker);

// The three things that the vm asks of an app.
bool wait_to_act(Worker *worker, const Routine *step, const Value *arguments);
bool wait_to_read(Worker *worker, const Routine *query, const Value *arguments, Value *result);
bool wait_to_hold(Worker *worker, const Expectation *expectation);
