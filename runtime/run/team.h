// The workers of a run on one app, and the work that they share out.
#pragma once

#include "runtime/run/campaign.h"
#include "runtime/run/cause.h"
#include "runtime/run/worker.h"

struct Run {
  Arena *arena;
  Setup setup;
  Case *cases;
  size_t case_count;
  const RunOptions *options;
  int64_t started;

  // The lock guards what follows, the campaigns, and the graphs that are incomplete.
  GMutex lock;
  GCond changed;
  Journal *journal;
  Causes *causes;
  RunStatus status;
  RunProgress progress;
  uint32_t losses; // tests in a row that the environment failed under
};

// These need the lock, if there are threads.

// Writes a record, and frees it. Records about an app say which, if there are several.
void run_record(Run *run, json_object *record);

// Ends the run for the reason that the attempt gives, unless it is ending already.
void run_stop(Run *run, const Attempt *attempt);

bool run_is_over(const Run *run);

// Runs all that the options name, on the app of the run's setup.
void team_run(Run *run);

// ---- One test, on the thread of a worker

typedef struct {
  const Case *test;   // one of the script's own; or else
  Campaign *campaign; // one of this suite's,
  Mission mission;    // namely this
} Job;

// Runs the test, records it and looks into a new failure. It is called and returns with the lock
// held, but does not hold it while it waits. `campaigns` is ended by null.
void job_run(Run *run, Worker *worker, Job *job, Campaign *const *campaigns);

// Runs the hooks before or after a suite, likewise. False if they failed.
bool job_run_hooks(Run *run, Worker *worker, NodeKind kind, const char *suite);
