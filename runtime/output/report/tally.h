// What the tests add up to: for each transition, each requirement and each distinct step.
#pragma once

#include "base/arena.h"
#include "base/json.h"

// A model that one or more runs share.
typedef struct {
  json_object *model; // as model_to_json gives it
  size_t number;      // among the summary's "models", after tallies_summarize
  bool tested;
  size_t transition_count;
  uint8_t *verdicts;
  uint64_t *taken;
} Tally;

// All the steps that read the same and, if they are events, take the same transition.
typedef struct {
  size_t number; // into Tallies.kinds
  json_object *example;
  const Tally *tally; // or null
  uint64_t count;
  double total_ms, most_ms;
  const char *slowest_test;
} StepKind;

typedef struct {
  Arena *arena;
  Tally **models;
  size_t model_count;
  StepKind **kinds;
  size_t kind_count;
  GHashTable *known_models, *known_kinds, *requirements; // private
} Tallies;

Tallies tallies_create(Arena *arena);

// Models with the same name and transitions share a Tally.
Tally *tallies_model(Tallies *tallies, json_object *model);

// Each takes a record of the journal. A test's `tally` is null if it has no model.
void tallies_add_test(Tallies *tallies, Tally *tally, json_object *test);
void tally_add_coverage(Tally *tally, json_object *coverage);

// Null if no test that was added has such a step.
StepKind *tallies_kind(const Tallies *tallies, const Tally *tally, json_object *step);

// For each tag that a test has or comes across, "passed" or "failed". The caller frees it.
json_object *requirements_of_test(const Tally *tally, json_object *test);

// Sets "models", "requirements" and "slowest".
void tallies_summarize(Tallies *tallies, json_object *summary);
