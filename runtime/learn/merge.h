// Tests folded into a model.
#pragma once

#include "runtime/learn/known.h"
#include "runtime/learn/states.h"

// Where a test is.
typedef struct {
  const Trace *trace;
  uint32_t stride;
} Moment;

// The known model's states are the places from 1.
typedef struct {
  Traces *traces;
  const Known *known; // or null
  Trie *trie;
  uint32_t start, known_moves; // moves below that number are the known model's
  Moment *moments; // for each place: of the tests that pass it, the one that goes on longest
  Findings findings;
  uint32_t unplaced_checks; // verified in a known state that does not expect them
} Merged;

// Places have the same numbers each time, so `aparts` may come from an earlier call.
Merged merge_traces(Arena *arena, Traces *traces, const Known *known, const Apart *aparts,
                    size_t apart_count);

// ---- Names (naming.c)

const char *event_name(Arena *arena, const TestAction *action);

// For each place that is a state and not a known one. `base` is a NODE_MODEL that an earlier merge
// or crawl wrote, or null.
const char **state_names(Arena *arena, const Merged *merged, const Node *base);

// Of the parameter that stands for that datum.
const char *datum_name(const Traces *traces, const TestAction *action, uint32_t index);

// ---- The script (writing.c)

typedef struct {
  Node *declarations;
  uint32_t states, transitions; // those that are new
  const char **doubts;
  uint32_t doubt_count;
} Written;

Written merged_write(Arena *arena, const Merged *merged, const char *model, const Node *base);

// ---- Trying merges on the app (trials.c)

// Four tests, named `number`.1 to .4: the two tests that the guess joins, and then the start of
// each with the rest of the other.
Node *trial_tests(Arena *arena, const Merged *merged, Guess guess, uint32_t number);
