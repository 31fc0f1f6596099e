// The coverage of suites, united over the shards that ran them.
#pragma once

#include "runtime/output/report/tally.h"

typedef struct {
  Arena *arena;
  struct SuiteResult **items;
  size_t count;
} Suites;

// Takes a `coverage` record.
void suites_add(Suites *suites, const Tally *tally, json_object *coverage);

// Sets "suites".
void suites_summarize(const Suites *suites, json_object *summary);
