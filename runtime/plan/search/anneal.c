// Simulated annealing, of the whole suite at once or of one test after another; and greedy search,
// which is the same at temperature 0.
//
// A small suite cannot keep several threads busy, and its result varies most from run to run. So
// it is annealed several times over, side by side, and now and then the worst of these chains is
// given up for a copy of the best.
#include "runtime/plan/search/chain.h"

static constexpr uint32_t MOST_CHAINS = 8;
static constexpr uint32_t STAGES_BETWEEN_CULLS = 4;

// The chains together have about this many steps, if there can be so few.
static constexpr int64_t STEPS_OF_ALL_CHAINS = 2000;

typedef struct {
  const Search *search;
  Chain chains[MOST_CHAINS];
  uint32_t count;
  double temperature;
  uint64_t tries;
} Team;

static void run_member(void *self, uint32_t number, uint32_t member) {
  Team *team = self;
  chain_run(team->search, &team->chains[number], team->temperature, team->tries, member);
}

static Chain *leader(Team *team) {
  Chain *best = team->chains;
  for (Chain *chain = team->chains; chain < team->chains + team->count; chain++)
    if (tests_better(&chain->sketch->best, &best->sketch->best))
      best = chain;
  return best;
}

static void cull(Team *team) {
  Sketch *best = team->chains->sketch, *worst = best;
  for (const Chain *chain = team->chains; chain < team->chains + team->count; chain++) {
    best = tests_better(&chain->sketch->tests, &best->tests) ? chain->sketch : best;
    worst = tests_better(&worst->tests, &chain->sketch->tests) ? chain->sketch : worst;
  }
  if (worst != best)
    sketch_assign(worst, best);
}

static Chain run_team(Search *search, bool heated) {
  Team team = {search, {chain_create(search, 0)}, 1};
  Chain *first = team.chains;
  chain_fill(search, first, 0);
  if (search_is_over(search, &first->sketch->best))
    return *first;
  Schedule schedule = chain_calibrate(search, first);
  team.tries = chain_stage_tries(search, first);
  if (!chain_is_shared(first))
    team.count = 2 * CLAMP(STEPS_OF_ALL_CHAINS / 2 / (first->sketch->tests.tally.steps + 1), 1,
                           MOST_CHAINS / 2);
  for (uint32_t i = 1; i < team.count; i++) {
    team.chains[i] = chain_create(search, i);
    chain_fill(search, &team.chains[i], 0);
  }
  team.temperature = heated ? schedule.hottest : 0;
  for (uint32_t stage = 1; stage <= schedule.stage_count; stage++) {
    if (team.count == 1)
      chain_run_shared(search, first, team.temperature, team.tries);
    else
      crew_run(search->crew, team.count, run_member, &team);
    if (search_is_over(search, &leader(&team)->sketch->best))
      break;
    if (stage % STAGES_BETWEEN_CULLS == 0)
      cull(&team);
    team.temperature *= search->options.cooling;
  }
  return *leader(&team);
}

Chain search_anneal(Search *search) {
  return run_team(search, true);
}

Chain search_greedy(Search *search) {
  return run_team(search, false);
}

Chain search_incremental(Search *search) {
  // A trial suite gives the temperatures and the budget that the whole would have.
  Chain trial = chain_create(search, 1), chain = chain_create(search, 0);
  chain_fill(search, &trial, 0);
  Schedule schedule = chain_calibrate(search, &trial);
  uint64_t stage_tries = chain_stage_tries(search, &trial);
  uint32_t used = 1;
  while (used < trial.count && trial.sketch->tests.sizes[used])
    used++;

  const Tests *best = &chain.sketch->best;
  chain.count = 1;
  for (; chain.first < trial.count && !search_is_over(search, best); chain.first++) {
    chain_fill(search, &chain, 0);
    double temperature = schedule.hottest;
    for (uint32_t stage = 0; stage < schedule.stage_count; stage++) {
      chain_run(search, &chain, temperature, 1 + stage_tries / used, 0);
      temperature *= search->options.cooling;
    }
    sketch_revert(chain.sketch);
    if (!best->sizes[chain.first] && chain.first >= used)
      break;
  }
  return chain;
}
