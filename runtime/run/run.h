// Running a script's tests and suites on its app. Nothing here prints: all goes to the journal.
#pragma once

#include "runtime/explore/check.h"
#include "runtime/plan/plan.h"
#include "runtime/run/attempt.h"
#include "runtime/run/journal.h"

typedef struct Run Run;

// Evaluates the constants that need `secret` or `unique`, and the rows of the script's tests. Null
// after an error. It lives in the arena.
Run *run_create(Arena *arena, Script *script, const Cancel *cancel, Diagnostics *diagnostics);

// The script's own tests, one for each row.
const Case *run_cases(const Run *run, size_t *count);

typedef struct {
  const Plan *plan;
  const bool *chosen; // for each of its tests; null for all
} RunSuite;

typedef struct {
  uint64_t tests, failed, steps; // so far
  uint64_t done, total;          // of the work; the total is 0 if it is not known
  int64_t milliseconds;
  const char *test; // the one that began last, or null
  bool replaying;   // it has failed, and is being shrunk
} RunProgress;

typedef struct {
  const Checked *checked;
  const Case *cases;
  size_t case_count;
  const RunSuite *suites;
  size_t suite_count;
  const App **apps; // all is run once on each, in the place of the script's first
  size_t app_count;

  uint64_t seed;
  uint32_t jobs;                     // 0: one for each core if the apps are isolated, or else 1
  uint32_t shard_index, shard_count; // from 1; both 0 for all
  bool headed;
  const DriverKind *driver; // to use in the place of each app's own; or null
  bool replays;             // whether failures are replayed and shrunk

  const char *journal; // its path, or null; with one, the replays gather evidence
  // Neither is called while the other, or itself, is running. `progress` may be null.
  JournalReader *reader;
  void (*progress)(void *self, const RunProgress *progress);
  void *self;
  GPtrArray *served; // gets a copy of the name of each folder that is served; or null
} RunOptions;

// In the order in which one overrules another.
typedef enum : uint8_t {
  RUN_PASSED,
  RUN_INCOMPLETE, // the environment failed under some test
  RUN_FAILED,
  RUN_UNAVAILABLE, // a browser or an app cannot be started, or the journal cannot be written
  RUN_REFUSED,     // a setting is wrong
  RUN_INTERRUPTED,
} RunStatus;

// Once for each Run.
RunStatus run_execute(Run *run, const RunOptions *options);
