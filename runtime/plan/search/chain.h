// What the searches are built from. Private to this folder.
#pragma once

#include "runtime/plan/search/crew.h"
#include "runtime/plan/search/editor.h"
#include "runtime/plan/search/search.h"

typedef struct {
  Arena *arena;
  const Objective *objective;
  SearchOptions options;
  Crew *crew;
  Editor **editors; // one for each member of the crew
} Search;

// A sketch that changes step by step.
typedef struct {
  Sketch *sketch;
  Random random;
  uint32_t first, count; // the tests that may change
} Chain;

// The temperatures of a run: `hottest`, and then each `cooling` times the last.
typedef struct {
  double hottest;
  uint32_t stage_count;
} Schedule;

// ---- chain.c

// `number` picks its random numbers. It has the tests of `options.start`.
Chain chain_create(const Search *search, uint32_t number);

// Lengthens the tests that may change, greedily.
void chain_fill(const Search *search, Chain *chain, uint32_t member);

// Tries changes, and keeps each by the Metropolis rule. At temperature 0 it keeps only those that
// lower no score and, at an equal score, add no steps.
void chain_run(const Search *search, Chain *chain, double temperature, uint64_t tries,
               uint32_t member);

// The same with the whole crew, if the suite is large enough to gain by it.
bool chain_is_shared(const Chain *chain);
void chain_run_shared(Search *search, Chain *chain, double temperature, uint64_t tries);

// Measures what changes to the chain's sketch lose, and sets the temperatures by that.
Schedule chain_calibrate(const Search *search, Chain *chain);

// How many changes to try at one temperature.
uint64_t chain_stage_tries(const Search *search, const Chain *chain);

// ---- search.c

// Reports a score, and tells whether none can be higher.
bool search_is_over(const Search *search, const Tests *best);

// ---- Each gives a chain whose sketch has been the best that it found.

Chain search_anneal(Search *search);
Chain search_incremental(Search *search);
Chain search_greedy(Search *search);
Chain search_genetic(Search *search);
