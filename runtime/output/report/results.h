// The journals of one or more runs, as one set of results.
//
// Journals are read twice: once for the summary, and again to hand out the tests one at a time. So
// memory depends on the models and the failures, and not on how long the runs were.
#pragma once

#include "runtime/output/report/causes.h"
#include "runtime/output/report/suites.h"

// Of results.json. docs/reports.md lists its fields.
constexpr int RESULTS_VERSION = 1;

// One journal.
typedef struct {
  const char *path;
  json_object *entry; // in the summary's "runs"
  GHashTable *models; // by name, their Tally
  GHashTable *causes; // by its own numbers, their Cause
  size_t test_count;
} Run;

typedef struct {
  Arena *arena;
  json_object *summary; // results.json, but for "tests"; whole after results_finish
  Run **runs;
  size_t run_count;
  Tallies tallies;
  Causes causes;
  Suites suites;
} Results;

// They live in the arena.
Results *results_create(Arena *arena);

// The error does not repeat the path.
bool results_read(Results *results, const char *journal, GError **error);

// With `whole`, a shard that is missing is a problem.
void results_finish(Results *results, bool whole);

// A test, as results.json lists it.
typedef struct {
  json_object *json;
  const Tally *tally; // of its model, or null
  const Cause *cause; // or null
} TestResult;

typedef void TestReader(void *self, const TestResult *test);

// Gives the tests of one run to `reader`.
bool results_each_test(const Run *run, TestReader *reader, void *self, GError **error);
