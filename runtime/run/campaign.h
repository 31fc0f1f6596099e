// The run of one suite: which test comes next, what its goals have come to, and what to plan
// around. Except for campaign_run, each function needs the lock that the campaign was given.
#pragma once

#include "runtime/run/route.h"
#include "runtime/run/run.h"

// Deals tests to the shards in turn.
typedef struct {
  uint32_t shard, shard_count; // from 0
  uint64_t dealt;
} Dealer;

static inline bool dealer_deals_here(Dealer *dealer) {
  return dealer->dealt++ % dealer->shard_count == dealer->shard;
}

// A test that is handed to a worker.
typedef struct {
  char *name;
  uint64_t number; // of a planned test: its place in the queue; of a walk: its stream of the seed
  uint64_t room;   // how many events a walk may take
} Mission;

typedef struct Campaign Campaign;

// Null after an error. It lives in the arena.
Campaign *campaign_create(Arena *arena, const RunSuite *suite, const RunOptions *options,
                          Dealer *dealer, GMutex *lock, Diagnostics *diagnostics);

const Plan *campaign_plan(const Campaign *campaign);

// How many workers it can keep busy at its start.
uint64_t campaign_width(const Campaign *campaign);

// Adds the events that it has taken and will take. False if it cannot tell.
bool campaign_measure(const Campaign *campaign, uint64_t *done, uint64_t *total);

// False if no test is ready; one may be later, if any is running.
bool campaign_next(Campaign *campaign, Mission *mission);

// These three follow campaign_next in turn: run the test, learn from it, and be done with it.
void campaign_run(Campaign *campaign, const Mission *mission, Worker *worker, Attempt *attempt);
void campaign_note(Campaign *campaign, const Attempt *attempt);
void campaign_release(Campaign *campaign, Mission *mission, const Attempt *attempt);

// The failure that was noted did not recur, so it is not to be planned around.
void campaign_forgive(Campaign *campaign, const Attempt *attempt);

// Counts a `test … of` as coverage, if it is of the suite's model. If it has failed, the suite
// takes over the goals that it left to that test.
void campaign_count(Campaign *campaign, const Case *test, const Attempt *attempt);

// Where a failure of the suite may be shrunk.
Terrain campaign_terrain(Campaign *campaign);

// Its `suite` and `coverage` records.
json_object *campaign_opening(const Campaign *campaign);
json_object *campaign_coverage(Campaign *campaign);
