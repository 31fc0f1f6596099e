// A suite runs in rounds. The first is its plan. When a test goes astray, because an event fails or
// the app chooses another outcome, the tests still queued that would meet the same obstacle are
// dropped; once the queue is empty, the goals that are left are planned around all obstacles, and
// that is the next round. Each round that goes astray adds to what is avoided, so the rounds end.
#include "runtime/run/campaign.h"

#include "runtime/plan/progress.h"
#include "runtime/run/coverage.h"
#include "runtime/run/records.h"
#include "runtime/run/walk.h"

// After so many, any other test would fail too.
constexpr uint32_t FALSE_START_LIMIT = 2;

typedef enum : uint8_t { TEST_QUEUED, TEST_RUNNING, TEST_OVER, TEST_ELSEWHERE } TestState;

typedef struct {
  PlanTest test;
  TestState state; // elsewhere: it is the script's own, another shard's, or not chosen
} Queued;

struct Campaign {
  Arena *arena;
  const Plan *plan;
  Graph *graph;
  GMutex *lock;
  Dealer dealer;
  Progress *progress;
  Obstacles *obstacles;
  Walk *walk; // or null

  Queued *queue;
  size_t queued, next, running;
  uint64_t replanned;    // tests, after the first round
  bool astray;           // this round has been
  uint32_t false_starts; // tests in a row that have failed before their first event
  uint64_t done, total;
};

static void enqueue(Campaign *campaign, PlanTest test, TestState state) {
  arena_push(campaign->arena, campaign->queue, campaign->queued, (Queued){test, state});
  campaign->total += state == TEST_QUEUED ? test.step_count : 0;
}

// The goals to reach are those of all that is queued: of the script's own tests too, in case one
// of them fails.
static Progress *track_goals(const Campaign *campaign, uint64_t seed) {
  Plan *whole = arena_copy(campaign->arena, campaign->plan, sizeof(Plan));
  whole->test_count = campaign->queued;
  whole->tests = arena_new(campaign->arena, PlanTest, campaign->queued);
  for (size_t i = 0; i < campaign->queued; i++)
    whole->tests[i] = campaign->queue[i].test;
  return progress_create(campaign->arena, whole, campaign->graph, seed);
}

Campaign *campaign_create(Arena *arena, const RunSuite *suite, const RunOptions *options,
                          Dealer *dealer, GMutex *lock, Diagnostics *diagnostics) {
  const Plan *plan = suite->plan;
  Graph *graph = checked_graph(options->checked, plan->suite);
  Campaign *campaign = arena_new(arena, Campaign, 1);
  *campaign =
      (Campaign){arena, plan, graph, lock, *dealer, .obstacles = obstacles_create(arena, graph)};
  for (uint32_t i = 0; i < plan->written_count; i++) {
    const Replay *written = plan->written[i];
    enqueue(campaign, (PlanTest){written->name, (Step *)written->steps, written->step_count},
            TEST_ELSEWHERE);
  }
  for (uint32_t i = 0; i < plan->test_count; i++) {
    bool here = (!suite->chosen || suite->chosen[i]) && dealer_deals_here(dealer);
    enqueue(campaign, plan->tests[i], here ? TEST_QUEUED : TEST_ELSEWHERE);
  }
  campaign->progress = track_goals(campaign, options->seed);
  if (plan->walk_events || plan->walk_milliseconds)
    campaign->walk =
        walk_create(arena, plan, graph, campaign->obstacles, options->seed, dealer, diagnostics);
  return diagnostics->error_count == 0 ? campaign : nullptr;
}

const Plan *campaign_plan(const Campaign *campaign) {
  return campaign->plan;
}

uint64_t campaign_width(const Campaign *campaign) {
  uint64_t width = campaign->walk ? walk_width(campaign->walk) : 0;
  for (size_t i = 0; i < campaign->queued; i++)
    width += campaign->queue[i].state == TEST_QUEUED;
  return width;
}

bool campaign_measure(const Campaign *campaign, uint64_t *done, uint64_t *total) {
  *done += campaign->done;
  *total += campaign->total;
  return !campaign->walk || walk_measure(campaign->walk, done, total);
}

// ---- Planning again

// Plans the goals that are not met, nor left to another test than the one that `prefix` is of.
static const Plan *replan(Campaign *campaign, Arena *arena, const Mission *mission,
                          const Attempt *prefix) {
  PlanTest *promised = nullptr;
  Replan request = {.avoid = {obstacles_avoid, campaign->obstacles}};
  for (size_t i = 0; i < campaign->queued; i++)
    if (campaign->queue[i].state != TEST_OVER && !(mission && mission->number == i))
      arena_push(arena, promised, request.promised_count, campaign->queue[i].test);
  request.promised = promised;
  if (prefix) {
    size_t count;
    request.prefix = attempt_events(arena, prefix, false, &count);
    request.prefix_count = count;
  }
  return progress_plan(arena, campaign->progress, &request);
}

static bool leaves_goals_blocked(const Plan *plan) {
  for (uint32_t i = 0; i < plan->unmet_count; i++)
    if (plan->unmet[i].reason == UNMET_AVOIDED && !plan->unmet[i].own)
      return true;
  return false;
}

static void begin_round(Campaign *campaign) {
  campaign->astray = false;
  const Plan *plan = replan(campaign, campaign->arena, nullptr, nullptr);
  if (leaves_goals_blocked(plan) && obstacles_relax(campaign->obstacles))
    plan = replan(campaign, campaign->arena, nullptr, nullptr);
  for (uint32_t i = 0; i < plan->test_count; i++) {
    // The numbers go on from the plan's, and no two shards have the same.
    uint64_t number = campaign->plan->test_count + 1 + campaign->dealer.shard +
                      campaign->replanned++ * campaign->dealer.shard_count;
    PlanTest test = plan->tests[i];
    test.name = arena_printf(campaign->arena, "%s %lu", campaign->plan->name, number);
    enqueue(campaign, test, TEST_QUEUED);
  }
}

static bool meets_obstacle(const Campaign *campaign, const PlanTest *test) {
  uint32_t configuration = 0;
  for (const Step *step = test->steps; step < test->steps + test->step_count; step++) {
    uint32_t edge = graph_follow(campaign->graph, configuration, step->transition, step->arguments);
    if (edge == GRAPH_NONE || obstacles_avoid(campaign->obstacles, edge))
      return edge != GRAPH_NONE;
    configuration = campaign->graph->edges[edge].target;
  }
  return false;
}

static bool next_queued(Campaign *campaign, Mission *mission) {
  for (; campaign->next < campaign->queued; campaign->next++) {
    Queued *queued = &campaign->queue[campaign->next];
    if (queued->state != TEST_QUEUED)
      continue;
    if (!campaign->astray || !meets_obstacle(campaign, &queued->test)) {
      queued->state = TEST_RUNNING;
      *mission = (Mission){g_strdup(queued->test.name), campaign->next};
      return true;
    }
    queued->state = TEST_OVER;
    campaign->total -= queued->test.step_count;
  }
  return false;
}

bool campaign_next(Campaign *campaign, Mission *mission) {
  if (campaign->false_starts >= FALSE_START_LIMIT)
    return false;
  bool ready = campaign->walk ? walk_next(campaign->walk, mission) : next_queued(campaign, mission);
  if (!ready && !campaign->walk && campaign->astray && campaign->running == 0) {
    begin_round(campaign);
    ready = next_queued(campaign, mission);
  }
  campaign->running += ready;
  return ready;
}

// ---- Running a planned test

static void run_planned(Campaign *campaign, const Mission *mission, Worker *worker,
                        Attempt *attempt) {
  g_autoptr(Arena) arena = arena_create();
  g_mutex_lock(campaign->lock);
  PlanTest test = campaign->queue[mission->number].test;
  g_mutex_unlock(campaign->lock);
  uint32_t configuration = 0;
  bool going = attempt_begin(worker, attempt);
  for (uint32_t i = 0; going && i < test.step_count; i++) {
    const Step *wanted = &test.steps[i];
    if (!attempt_event(worker, wanted))
      break;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(campaign->lock);
    const Step *taken = &attempt->steps[i].event;
    bool hit = taken->transition == wanted->transition;
    if (wanted->transition->rule->outcome_count > 1)
      obstacles_aim(campaign->obstacles, configuration, wanted, hit);
    campaign->done++;
    going = attempt_follow(worker, campaign->graph, &configuration);
    if (hit)
      continue;
    campaign->astray = true;
    arena_clear(arena);
    const Plan *plan = going ? replan(campaign, arena, mission, attempt) : nullptr;
    campaign->total -= test.step_count;
    test = plan && plan->test_count > 0 ? plan->tests[0] : (PlanTest){.step_count = i + 1};
    campaign->total += test.step_count;
  }
  attempt_end(worker);
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(campaign->lock);
  campaign->total -= test.step_count - (attempt->step_count - attempt->failure.in_step);
}

void campaign_run(Campaign *campaign, const Mission *mission, Worker *worker, Attempt *attempt) {
  if (campaign->walk)
    walk_run(campaign->walk, mission, worker, attempt, campaign->lock);
  else
    run_planned(campaign, mission, worker, attempt);
}

// ---- Learning from tests

static void note_steps(Campaign *campaign, const Attempt *attempt, bool own) {
  obstacles_note(campaign->obstacles, attempt, own);
  size_t count;
  const Step *passed = attempt_events(attempt->arena, attempt, true, &count);
  if (attempt->step_count > 0 || attempt->verdict == VERDICT_PASSED)
    progress_record(campaign->progress, passed, count);
}

void campaign_note(Campaign *campaign, const Attempt *attempt) {
  note_steps(campaign, attempt, true);
  bool false_start = attempt->verdict == VERDICT_FAILED && attempt->step_count == 0;
  campaign->false_starts = false_start ? campaign->false_starts + 1 : 0;
  campaign->astray |= false_start || attempt->failure.in_step || attempt->verdict == VERDICT_LOST;
}

// Its failure may be due to a step of its own between the events, so it is no obstacle.
void campaign_count(Campaign *campaign, const Case *test, const Attempt *attempt) {
  const Plan *plan = campaign->plan;
  if (attempt->model != plan->suite->model)
    return;
  note_steps(campaign, attempt, false);
  for (uint32_t i = 0; i < plan->written_count; i++)
    if (plan->written[i]->test == test->test && g_str_equal(plan->written[i]->name, test->title)) {
      campaign->queue[i].state = TEST_OVER;
      campaign->astray |= attempt->verdict != VERDICT_PASSED;
    }
}

void campaign_forgive(Campaign *campaign, const Attempt *attempt) {
  obstacles_forgive(campaign->obstacles, attempt);
}

void campaign_release(Campaign *campaign, Mission *mission, const Attempt *attempt) {
  if (campaign->walk)
    walk_release(campaign->walk, mission, attempt);
  else
    campaign->queue[mission->number].state = TEST_OVER;
  campaign->running--;
  g_clear_pointer(&mission->name, g_free);
}

Terrain campaign_terrain(Campaign *campaign) {
  return (Terrain){campaign->graph, campaign->plan->suite->without, obstacles_avoid,
                   campaign->obstacles};
}

// ---- Records

json_object *campaign_opening(const Campaign *campaign) {
  const Plan *plan = campaign->plan;
  json_object *record = record_new("suite");
  json_set_text(record, "name", plan->name);
  json_set_text(record, "model", plan->suite->model->name);
  if (campaign->walk) {
    json_set_int(json_set_object(record, "walk"), plan->walk_events ? "events" : "ms",
                 plan->walk_events ?: plan->walk_milliseconds);
    return record;
  }
  json_set_int(record, "tests", plan->test_count);
  json_set_int(record, "written", plan->written_count);
  json_set_int(record, "steps", plan->steps);
  json_set_int(record, "cost", plan->cost);
  json_set_int(record, "lower_bound", plan->lower_bound);
  json_set_bool(record, "proved", plan->proved);
  return record;
}

json_object *campaign_coverage(Campaign *campaign) {
  g_autoptr(Arena) arena = arena_create();
  return coverage_record(&(Standing){campaign->plan, campaign->graph, campaign->progress,
                                     campaign->obstacles, replan(campaign, arena, nullptr, nullptr),
                                     campaign->false_starts >= FALSE_START_LIMIT});
}
