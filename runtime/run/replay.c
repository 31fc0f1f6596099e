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

constexpr size_t PICTURE_LIMIT = 30;

typedef struct {
  const Investigation *investigation;
  Finding finding;
  int64_t patience;
  Deadline deadline;
} Replaying;

static void replay_events(Worker *worker, Attempt *attempt, const Step *events, size_t count) {
  bool going = attempt_begin(worker, attempt);
  for (size_t i = 0; i < count && going; i++)
    going = attempt_event(worker, &events[i]) &&
            attempt->steps[i].event.transition == events[i].transition;
  attempt_end(worker);
}

static size_t try_candidate(void *self, const Step *events, size_t count) {
  Replaying *replaying = self;
  const Investigation *investigation = replaying->investigation;
  if (replaying->finding.replays >= REPLAY_LIMIT || deadline_passed(replaying->deadline))
    return REPLAY_GIVE_UP;
  g_autoptr(Arena) arena = arena_create();
  Attempt attempt = {arena, investigation->failed->model, .patience = replaying->patience};
  replay_events(investigation->worker, &attempt, events, count);
  replaying->finding.replays++;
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
  if (!finding->shrunk && investigation->test)
    attempt_case(investigation->worker, &finding->last, investigation->test);
  else
    replay_events(investigation->worker, &finding->last, events, count);
  finding->replays++;
  finding->recurred = cause_recurs(investigation->cause, &finding->last);
  return finding->recurred || finding->last.verdict > VERDICT_LOST;
}

// Null if no replay failed.
static const Step *shrink_events(Replaying *replaying, int64_t patience, size_t *count) {
  const Investigation *investigation = replaying->investigation;
  const Step *events =
      attempt_events(investigation->failed->arena, investigation->failed, false, count);
  replaying->patience = patience;
  Shrinker shrinker = {investigation->terrain, investigation->lock, try_candidate, replaying};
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
