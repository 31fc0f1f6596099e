// The causes of failures. Each journal numbers its own; here those that are the same in several
// journals become one, and all are numbered again.
#pragma once

#include "base/arena.h"
#include "base/json.h"

typedef struct Cause {
  struct Cause *same;  // an earlier one that stands for it, or null
  size_t number;       // from 1, after causes_summarize
  json_object *test;   // the record of its first failure
  json_object *replay; // its `cause` record, or null if the run ended before that
  json_object *names;  // of the tests that it failed
  json_object *shrunk; // its shortest steps, without their evidence; or null
} Cause;

typedef struct {
  Arena *arena;
  Cause **items;
  size_t count;
} Causes;

// Each takes a record, and the table in which its journal's numbers are kept.
void causes_add_failure(Causes *causes, GHashTable *numbers, json_object *test);
void causes_add_replay(Causes *causes, GHashTable *numbers, json_object *replay);

// The cause that stands for a test's, or null.
const Cause *cause_of(GHashTable *numbers, const json_object *test);

// Sets "causes".
void causes_summarize(Causes *causes, json_object *summary);

// The record whose "failure" and "steps" show the cause best: the replay, if it recurred.
json_object *cause_witness(const Cause *cause);
