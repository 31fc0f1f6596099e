// The plan of a suite with `walk:`.
#include "base/wording.h"
#include "runtime/plan/search/walker.h"
#include "runtime/plan/search/weighted.h"

// The most events in one test, unless `length` is set. It bounds what a run keeps in memory, what a
// crash loses and what a failure has to be shrunk from; a restart costs about 2% of it.
static constexpr uint32_t DEFAULT_LENGTH = 1000;

// The most events of a walk that is written out.
static constexpr uint64_t WRITTEN_WALK_LIMIT = 10'000'000;

// Each test has random numbers of its own, as in a run. The last few events go unused if no test
// could end within them.
static void take_walk(const Walker *walker, const Graph *graph, uint64_t events, uint32_t length,
                      uint64_t seed, Tour *edges) {
  for (uint64_t number = 0, taken = 1; events && taken; number++, events -= taken) {
    Random random = random_stream(seed, number);
    uint64_t room = MIN(length, events);
    taken = 0;
    for (uint32_t at = 0, edge;
         (edge = walker_next(walker, at, room - taken, &random, nullptr)) != GRAPH_NONE; taken++) {
      tour_add(edges, edge);
      at = graph->edges[edge].target;
    }
    if (taken)
      tour_add(edges, TOUR_BREAK);
  }
}

Plan *plan_walk(Arena *arena, const Planning *planning, const PlanOptions *options,
                Diagnostics *diagnostics) {
  g_autoptr(Arena) scratch = arena_create();
  const Graph *graph = planning->goals->graph;
  const Walker *walker = walker_create(scratch, planning->suite, graph, diagnostics);
  if (!walker)
    return nullptr;
  Value amount = value_field(planning->settings, "walk");
  uint64_t events = amount.kind == VALUE_INT ? amount.integer : 0;
  uint32_t length = planning->length == COURSE_NONE
                        ? DEFAULT_LENGTH + walker_distance_to_end(walker, 0)
                        : planning->length;
  if (walker_next(walker, 0, MIN(length, events ?: length), &(Random){}, nullptr) == GRAPH_NONE)
    diagnostic_hint(diagnose_warning(diagnostics, planning_span(planning, "walk"),
                                     "this walk can take no event from the start"),
                    "check `without`, `length`, and the weights that are 0");
  if (!options->streamed && events > WRITTEN_WALK_LIMIT) {
    diagnostic_hint(diagnose_error(diagnostics, planning_span(planning, "walk"),
                                   "a walk of more than %s events cannot be written out",
                                   number_spelling(scratch, WRITTEN_WALK_LIMIT)),
                    "`mbt run` takes a walk of any length");
    return nullptr;
  }

  g_auto(Tour) edges = {};
  if (!options->streamed)
    take_walk(walker, graph, events, length, options->seed, &edges);
  Plan *plan = planning_finish(arena, planning, &edges, nullptr, nullptr);
  plan->length = length;
  plan->walk_events = events;
  plan->walk_milliseconds = events ? 0 : amount.integer;
  return plan;
}
