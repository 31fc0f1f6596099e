// A transition that fails is avoided from then on, as each try costs a timeout and shows the same
// bug. But a bug may need certain variables, arguments or earlier events, and all else may lie
// behind its transition. So the edges of it that have passed stay open, until they have failed
// twice; and where goals lie behind it, other arguments get a try.
#include "runtime/run/obstacles.h"

constexpr uint32_t MISS_LIMIT = 3; // in a row
// An outcome that comes now and then, but never where it is needed, must not hold up a run for
// ever.
constexpr uint32_t TOTAL_MISS_LIMIT = 100;
constexpr uint32_t RELAXED_FAILURE_LIMIT = 3;

// Of a transition, an action or an edge.
typedef struct {
  uint8_t failures, misses, total_misses; // these stop counting where they no longer matter
  bool passed : 1, failed : 1;
} Tally;

struct Obstacles {
  const Graph *graph;
  GArray *transitions, *actions, *edges;
  bool relaxed;
};

static GArray *new_tallies(Arena *arena) {
  return arena_adopt(arena, g_array_new(false, true, sizeof(Tally)), (GDestroyNotify)g_array_unref);
}

Obstacles *obstacles_create(Arena *arena, const Graph *graph) {
  Obstacles obstacles = {graph, new_tallies(arena), new_tallies(arena), new_tallies(arena)};
  return arena_copy(arena, &obstacles, sizeof obstacles);
}

static Tally tally_of(const GArray *tallies, uint32_t index) {
  return index < tallies->len ? g_array_index(tallies, Tally, index) : (Tally){};
}

static Tally *tally_for(GArray *tallies, uint32_t index) {
  if (index >= tallies->len)
    g_array_set_size(tallies, index + 1);
  return &g_array_index(tallies, Tally, index);
}

// `failures` is 0 for a step that passed, 1 for one that failed and -1 to take that back.
static void count(Tally *tally, int failures) {
  tally->passed |= failures == 0;
  tally->failed |= failures > 0;
  tally->failures = CLAMP(tally->failures + failures, 0, UINT8_MAX);
}

static void follow(Obstacles *obstacles, const Attempt *attempt, int failures) {
  const Graph *graph = obstacles->graph;
  uint32_t configuration = 0;
  for (size_t i = 0; i < attempt->step_count; i++) {
    const Step *event = &attempt->steps[i].event;
    bool passed = i + 1 < attempt->step_count || !attempt->failure.in_step;
    if (!passed && (failures == 0 || attempt->verdict != VERDICT_FAILED))
      return;
    count(tally_for(obstacles->transitions, event->transition->index), passed ? 0 : failures);
    uint32_t edge = graph_follow(graph, configuration, event->transition, event->arguments);
    if (edge == GRAPH_NONE)
      return;
    count(tally_for(obstacles->actions, graph->edges[edge].action), passed ? 0 : failures);
    count(tally_for(obstacles->edges, edge), passed ? 0 : failures);
    configuration = graph->edges[edge].target;
  }
}

void obstacles_note(Obstacles *obstacles, const Attempt *attempt, bool count_failure) {
  follow(obstacles, attempt, count_failure ? 1 : 0);
}

void obstacles_forgive(Obstacles *obstacles, const Attempt *attempt) {
  follow(obstacles, attempt, -1);
}

// Misses count for each choice of arguments, on which the outcome may well depend.
void obstacles_aim(Obstacles *obstacles, uint32_t configuration, const Step *wanted, bool hit) {
  const Graph *graph = obstacles->graph;
  uint32_t edge = graph_follow(graph, configuration, wanted->transition, wanted->arguments);
  Tally *tally = tally_for(obstacles->actions, graph->edges[edge].action);
  tally->misses = hit ? 0 : MIN(tally->misses + 1U, MISS_LIMIT);
  tally->total_misses = MIN(tally->total_misses + (hit ? 0U : 1U), TOTAL_MISS_LIMIT);
  if (!hit)
    tally_for(obstacles->transitions, wanted->transition->index)->misses = 1;
}

bool obstacles_relax(Obstacles *obstacles) {
  bool before = obstacles->relaxed;
  obstacles->relaxed = true;
  return !before;
}

bool obstacles_avoid(void *self, uint32_t index) {
  const Obstacles *obstacles = self;
  const Graph *graph = obstacles->graph;
  uint32_t number = graph->edges[index].action;
  Tally action = tally_of(obstacles->actions, number), edge = tally_of(obstacles->edges, index);
  Tally transition = tally_of(obstacles->transitions, graph->actions[number].transition->index);
  if (action.misses == MISS_LIMIT || action.total_misses == TOTAL_MISS_LIMIT)
    return true;
  if (transition.failures == 0 || edge.passed)
    return edge.failures >= 2;
  return !obstacles->relaxed || action.failures > 0 || transition.failures >= RELAXED_FAILURE_LIMIT;
}

TrackRecord obstacles_track_record(const Obstacles *obstacles, const Transition *transition) {
  Tally tally = tally_of(obstacles->transitions, transition->index);
  return tally.failed   ? RECORD_FAILED
         : tally.passed ? RECORD_PASSED
         : tally.misses ? RECORD_MISSED
                        : RECORD_UNTRIED;
}
