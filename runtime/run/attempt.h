// One execution of one test, and what came of it.
#pragma once

#include "runtime/drivers/driver.h"
#include "runtime/explore/graph.h"

typedef enum : uint8_t {
  VERDICT_PASSED, // so far, while the test runs
  VERDICT_FAILED,
  VERDICT_INCONCLUSIVE, // the app chose an outcome outside the model
  VERDICT_LOST,         // the browser died under the test; the next may fare better
  VERDICT_UNAVAILABLE,  // a browser or an app cannot be started, so the run ends
  VERDICT_REFUSED,      // a setting is wrong or a secret is missing, so the run ends
  VERDICT_INTERRUPTED,
} Verdict;

// Why the verdict is not VERDICT_PASSED.
typedef struct {
  const char *message; // one line, and then any lines of details
  const char *hint;    // or null
  const Span *places;  // where it happened, and then the calls that led there
  size_t place_count;
  bool by_app;   // the app raised it, as with an exception: no line of the script is at fault
  bool in_step;  // the attempt's last step failed, and not a hook or the start state
  bool in_check; // that step was an event, and the state that it led to was not as expected
} Failure;

// What the app was like after a step.
typedef struct {
  const Value *variables; // or null
  GBytes *screenshot;     // or null
  DriverTrace *traces;
  size_t trace_count;
} Evidence;

// An event; or, in a keyword test, a step of the driver or an `expect`.
typedef struct {
  Step event;       // with the outcome that the app chose; its transition is null for no event
  const char *text; // of what is no event
  Span place;       // likewise
  int64_t microseconds;
  Evidence evidence;
} TakenStep;

// Start with the first few fields. All that the rest point to lives in the arena.
typedef struct {
  Arena *arena;
  const Model *model; // null for a keyword test

  bool wants_evidence;
  size_t pictures_from; // screenshots are taken once there have been so many steps
  // If not 0, a wait gives up this many milliseconds after its first try, whatever its timeout.
  int64_t patience;

  Verdict verdict;
  Failure failure;
  TakenStep *steps;
  size_t step_count;
  Evidence start;
  const char **log;
  size_t log_count;
  int64_t microseconds;
} Attempt;

// A `test`, or one row of it.
typedef struct {
  const TestCase *test;
  const char *name, *title; // with and without the number of its row
  Value row;
} Case;

typedef struct Worker Worker;

// Resets the apps, runs the `before test` hooks and checks the model's start state. This and
// the next two are false once the test is over; attempt_end must follow in any case.
bool attempt_begin(Worker *worker, Attempt *attempt);

// Takes the event. Where the app decides, the attempt's last step says what it chose.
bool attempt_event(Worker *worker, const Step *event);

// Moves on from a configuration by the event that was just taken. If the app chose an outcome that
// the graph lacks, the test is inconclusive.
bool attempt_follow(Worker *worker, const Graph *graph, uint32_t *configuration);

// Runs the `after test` hooks.
void attempt_end(Worker *worker);

// All three, for a test of the script's own.
void attempt_case(Worker *worker, Attempt *attempt, const Case *test);

// Runs the hooks `before suite` (NODE_BEFORE) or `after suite` (NODE_AFTER).
void attempt_suite_hooks(Worker *worker, Attempt *attempt, NodeKind kind);

// The events that the attempt took: all, or only those that passed.
Step *attempt_events(Arena *arena, const Attempt *attempt, bool only_passed, size_t *count);
