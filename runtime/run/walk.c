#include "runtime/run/walk.h"

#include "base/cancel.h"
#include "runtime/plan/search/walker.h"

struct Walk {
  const Plan *plan;
  const Graph *graph;
  const Walker *walker;
  Avoidance avoidance;
  uint64_t seed, length;
  uint64_t next_number, stride; // the shards take turns at the numbers
  uint64_t events;              // this shard's, if the walk is counted
  uint64_t granted, taken;      // to tests, and by them
  Deadline end;                 // of a timed walk; 0 until its first test
};

Walk *walk_create(Arena *arena, const Plan *plan, const Graph *graph, Obstacles *obstacles,
                  uint64_t seed, const Dealer *dealer, Diagnostics *diagnostics) {
  uint64_t shares = dealer->shard_count;
  Walk walk = {plan,
               graph,
               walker_create(arena, plan->suite, graph, diagnostics),
               {obstacles_avoid, obstacles},
               seed,
               .length = plan->length,
               .next_number = dealer->shard,
               .stride = shares,
               .events = plan->walk_events / shares + (dealer->shard < plan->walk_events % shares)};
  return walk.walker ? arena_copy(arena, &walk, sizeof walk) : nullptr;
}

static bool is_timed(const Walk *walk) {
  return walk->plan->walk_events == 0;
}

uint64_t walk_width(const Walk *walk) {
  return is_timed(walk) ? UINT32_MAX : (walk->events + walk->length - 1) / walk->length;
}

// Time counts as a hundred events a second.
bool walk_measure(const Walk *walk, uint64_t *done, uint64_t *total) {
  uint64_t time = walk->plan->walk_milliseconds;
  *total += is_timed(walk) ? time / 10 : walk->events;
  if (!is_timed(walk))
    *done += walk->taken;
  else if (walk->end)
    *done += (time - MIN(time, (uint64_t)deadline_remaining(walk->end))) / 10;
  return true;
}

bool walk_next(Walk *walk, Mission *mission) {
  if (is_timed(walk) && !walk->end)
    walk->end = deadline_after(walk->plan->walk_milliseconds);
  if (is_timed(walk) && deadline_passed(walk->end))
    return false;
  uint64_t room = is_timed(walk) ? walk->length : MIN(walk->length, walk->events - walk->granted);
  Random random = random_stream(walk->seed, walk->next_number);
  if (walker_next(walk->walker, 0, room, &random, &walk->avoidance) == GRAPH_NONE)
    return false;
  *mission = (Mission){g_strdup_printf("%s %lu", walk->plan->name, walk->next_number + 1),
                       walk->next_number, room};
  walk->next_number += walk->stride;
  walk->granted += room;
  return true;
}

// False when the test is over.
static bool choose(const Walk *walk, uint32_t configuration, uint64_t room, Random *random,
                   Step *event) {
  if (is_timed(walk) && deadline_passed(walk->end))
    room = MIN(room, walker_distance_to_end(walk->walker, configuration));
  uint32_t edge = walker_next(walk->walker, configuration, room, random, &walk->avoidance);
  if (edge != GRAPH_NONE)
    *event = graph_step(walk->graph, edge);
  return edge != GRAPH_NONE;
}

void walk_run(Walk *walk, const Mission *mission, Worker *worker, Attempt *attempt, GMutex *lock) {
  Random random = random_stream(walk->seed, mission->number);
  uint32_t configuration = 0;
  for (bool going = attempt_begin(worker, attempt); going;) {
    Step event;
    g_mutex_lock(lock);
    going = choose(walk, configuration, mission->room - attempt->step_count, &random, &event);
    walk->taken += going;
    g_mutex_unlock(lock);
    if (!going || !attempt_event(worker, &event))
      break;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(lock);
    going = attempt_follow(worker, walk->graph, &configuration);
  }
  attempt_end(worker);
}

void walk_release(Walk *walk, const Mission *mission, const Attempt *attempt) {
  // Even a test that could not begin uses up an event, so that the walk ends.
  walk->granted -= mission->room - MAX(attempt->step_count, 1);
}
