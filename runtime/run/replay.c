#include "runtime/run/replay.h"

#include "runtime/run/shrink.h"
#include "runtime/run/worker.h"

// Shrinking one failure stops at either limit, with the best so far.
constexpr uint32_t REPLAY_LIMIT = 300;
constexpr int64_t SHRINK_TIME_LIMIT = 120'000;

// Most replays that fail would sit out a whole timeout. So while shrinking, a wait gives up after
// this many times the longest that has ever paid off, or the least number of milliseconds; and only
// the result is confirmed with the true timeouts.
constexpr int64_t PATIENCE_FACTOR = 3;
constexpr int64_t LEAST_PATIENCE = 100;

// How often a replay is begun in the hope that the app chooses the outcomes that it needs.
constexpr uint32_t CANDIDATE_TRIES = 5;
constexpr uint32_t EARNEST_TRIES = 20;

constexpr size_t PICTURE_LIMIT = 30;

typedef struct {
  const Investigation *investigation;
  Finding finding;
  int64_t patience;
  Deadline deadline;
} Replaying;

// False if the app chose another outcome.
static bool replay_once(Worker *worker, Attempt *attempt, const Step *events, size_t count) {
  bool going = attempt_begin(worker, attempt), followed = true;
  for (size_t i = 0; i < count && going && followed; i++) {
    going = attempt_event(worker, &events[i]);
    followed = !going || attempt->steps[i].event.transition == events[i].transition;
  }
  attempt_end(worker);
  return followed;
}

// A replay that the app has led elsewhere says nothing about the failure, so it is made again.
static void replay_events(Replaying *replaying, Attempt *attempt, const Step *events, size_t count,
                          uint32_t tries) {
  const Attempt fresh = *attempt;
  do {
    *attempt = fresh;
    replaying->finding.replays++;
  } while (!replay_once(replaying->investigation->worker, attempt, events, count) &&
           attempt->verdict == VERDICT_PASSED && --tries > 0);
}

static size_t try_candidate(void *self, const Step *events, size_t count) {
  Replaying *replaying = self;
  const Investigation *investigation = replaying->investigation;
  if (replaying->finding.replays >= REPLAY_LIMIT)
    return REPLAY_GIVE_UP;
  g_autoptr(Arena) arena = arena_create();
  Attempt attempt = {arena, investigation->failed->model, .patience = replaying->patience};
  replay_events(replaying, &attempt, events, count, CANDIDATE_TRIES);
  if (attempt.verdict > VERDICT_LOST)
    return REPLAY_GIVE_UP;
  return cause_recurs(investigation->cause, &attempt) ? attempt.step_count : REPLAY_PASSED;
}

// Replays in earnest: the events, or else the test as it was. False if it is worth trying more.
static bool settles(Replaying *replaying, const Step *events, size_t count) {
  const Investigation *investigation = replaying->investigation;
  const Attempt *failed = investigation->failed;
  Finding *finding = &replaying->finding;
  finding->shrunk = events;
  if (!events) {
    events = attempt_events(failed->arena, failed, false, &count);
    count = failed->step_count;
  }
  finding->last = (Attempt){failed->arena, failed->model, investigation->wants_evidence,
                            count > PICTURE_LIMIT ? count - PICTURE_LIMIT + 1 : 0};
  if (!finding->shrunk && investigation->test) {
    attempt_case(investigation->worker, &finding->last, investigation->test);
    finding->replays++;
  } else {
    replay_events(replaying, &finding->last, events, count, EARNEST_TRIES);
  }
  finding->recurred = cause_recurs(investigation->cause, &finding->last);
  return finding->recurred || finding->last.verdict > VERDICT_LOST;
}

// Null if no replay failed.
static const Step *shrink_events(Replaying *replaying, int64_t patience, size_t *count) {
  const Investigation *investigation = replaying->investigation;
  const Step *events =
      attempt_events(investigation->failed->arena, investigation->failed, false, count);
  replaying->patience = patience;
  Shrinker shrinker = {investigation->terrain, investigation->lock,
                       try_candidate,          replaying,
                       replaying->deadline,    investigation->worker->setup->cancel};
  return *count == 1 ? events : shrink(investigation->failed->arena, &shrinker, events, count);
}

Finding investigate(const Investigation *investigation) {
  Replaying replaying = {investigation, .deadline = deadline_after(SHRINK_TIME_LIMIT)};
  const Attempt *failed = investigation->failed;
  const Step *events = nullptr;
  size_t count;
  if (investigation->terrain.graph && failed->failure.in_step) {
    int64_t patience = MAX(LEAST_PATIENCE, PATIENCE_FACTOR * investigation->worker->longest_wait);
    events = shrink_events(&replaying, patience, &count);
    if (events && settles(&replaying, events, count))
      return replaying.finding;
  }
  settles(&replaying, nullptr, 0);
  if (!events || !replaying.finding.recurred)
    return replaying.finding;

  // The test does fail, and what it was shrunk to does not: the app was only slow.
  Finding whole = replaying.finding;
  events = shrink_events(&replaying, 0, &count);
  if (events && settles(&replaying, events, count))
    return replaying.finding;
  whole.replays = replaying.finding.replays;
  return whole;
}
