// What a run finds out, as the records of its journal. journal.h describes them.
#pragma once

#include "base/json.h"
#include "runtime/run/replay.h"

// An empty record of a kind.
json_object *record_new(const char *kind);

void record_set_time(json_object *record, const char *key, int64_t microseconds);

// Adds `status`, `ms`, `steps`, `log` and, unless the attempt passed, `failure`.
void record_set_attempt(json_object *record, const Attempt *attempt);

void record_set_failure(json_object *record, const Attempt *attempt);

// Adds `file` and `line`.
void record_set_place(json_object *record, Span place);

// Adds `replays`, `flaky`, and what the last replay showed.
void record_set_finding(json_object *record, const Finding *finding);
