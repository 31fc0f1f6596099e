// Each edge has the running total of its configuration's weights, so a step is a binary search. If
// the edge that it finds is out of the question, the draw is made again among those that are not,
// which gives the same odds as if the others were never there.
//
// A walk cannot get stuck. It takes no edge after which the test could not end in time, and it ends
// the test where nothing is possible. In a trap, a part of the graph with no way out and no way
// back to the start, each step has a small chance of ending the test.
#include "runtime/plan/search/walker.h"

#include "runtime/explore/distances.h"
#include "runtime/explore/weights.h"

// How often a walk takes each transition of a trap, on average, before it starts a new test.
static constexpr uint32_t ROUNDS_OF_A_TRAP = 4;

struct Walker {
  const Graph *graph;
  const bool *without;
  uint32_t configuration_count, edge_count;
  const uint32_t *to_end;
  double *totals;     // for each edge
  uint32_t *patience; // for each configuration: the mean stay in its trap, or 0
};

static const Transition *transition_of(const Graph *graph, uint32_t edge) {
  return graph->actions[graph->edges[edge].action].transition;
}

static bool is_open(const Walker *walker, uint32_t edge) {
  return walker->to_end[walker->graph->edges[edge].target] != GRAPH_NONE &&
         !(walker->without && walker->without[transition_of(walker->graph, edge)->index]);
}

// The edges of one rule are next to each other, and share its weight.
static void add_up_weights(const Walker *walker, EdgeRange edges, const double *weights) {
  const Graph *graph = walker->graph;
  double total = 0;
  for (uint32_t edge = edges.first; edge < edges.end;) {
    const Rule *rule = transition_of(graph, edge)->rule;
    uint32_t end = edge, open_count = 0;
    for (; end < edges.end && transition_of(graph, end)->rule == rule; end++)
      open_count += is_open(walker, end);
    for (; edge < end; edge++) {
      if (is_open(walker, edge))
        total += weights[transition_of(graph, edge)->index] / open_count;
      walker->totals[edge] = total;
    }
  }
}

// `seen` has, for each transition, the last trap that had it, plus one.
static void measure_trap(const Walker *walker, uint32_t trap, const bool *unused, uint32_t *members,
                         uint32_t *seen) {
  const Graph *graph = walker->graph;
  uint32_t count = 1, transition_count = 0;
  walker->patience[members[0] = trap] = 1;
  for (uint32_t i = 0; i < count; i++)
    for (uint32_t edge = graph->outgoing[members[i]].first; edge < graph->outgoing[members[i]].end;
         edge++) {
      uint32_t transition = transition_of(graph, edge)->index, target = graph->edges[edge].target;
      if (unused[transition] || !is_open(walker, edge))
        continue;
      transition_count += seen[transition] != trap + 1;
      seen[transition] = trap + 1;
      if (!walker->patience[target])
        walker->patience[members[count++] = target] = 1;
    }
  for (uint32_t i = 0; i < count; i++)
    walker->patience[members[i]] = 1 + ROUNDS_OF_A_TRAP * transition_count;
}

static void measure_traps(Arena *scratch, const Walker *walker, Incoming incoming,
                          const double *weights) {
  const Graph *graph = walker->graph;
  bool *unused = arena_new(scratch, bool, graph->model->transition_count), weightless = false;
  for (uint32_t i = 0; i < graph->model->transition_count; i++) {
    weightless |= weights[i] == 0;
    unused[i] = weights[i] == 0 || (walker->without && walker->without[i]);
  }
  if (weightless)
    incoming = graph_incoming(scratch, graph, unused);
  uint32_t *to_start = distances_to(scratch, &incoming, &(uint32_t){0}, 1), count;
  for (uint32_t at = 0; at < graph->configuration_count; at++)
    if (walker->to_end[at] == GRAPH_NONE)
      to_start[at] = 0;
  const uint32_t *traps = find_traps(scratch, &incoming, to_start, &count);
  uint32_t *members = arena_new(scratch, uint32_t, count ? graph->configuration_count : 0);
  uint32_t *seen = arena_new(scratch, uint32_t, graph->model->transition_count);
  for (uint32_t i = 0; i < count; i++)
    measure_trap(walker, traps[i], unused, members, seen);
}

const Walker *walker_create(Arena *arena, const Suite *suite, const Graph *graph,
                            Diagnostics *diagnostics) {
  g_autoptr(Arena) scratch = arena_create();
  const double *weights =
      weights_evaluate(scratch, graph->script, graph->model, suite->weights, diagnostics);
  if (!weights)
    return nullptr;
  Incoming incoming = graph_incoming(scratch, graph, suite->without);
  Walker *walker = arena_new(arena, Walker, 1);
  *walker = (Walker){graph,
                     suite->without,
                     graph->configuration_count,
                     graph->edge_count,
                     distances_to_marked(arena, graph, &incoming, MARK_END),
                     arena_new(arena, double, graph->edge_count),
                     arena_new(arena, uint32_t, graph->configuration_count)};
  if (walker->to_end[0] == GRAPH_NONE) {
    diagnostic_hint(
        diagnose_error(diagnostics, suite->node->name->span,
                       "this walk cannot reach an end state of `%s`", graph->model->name),
        suite->without ? "exclude less with `without`" : "add an event that leads to one");
    return nullptr;
  }
  for (uint32_t at = 0; at < graph->configuration_count; at++)
    add_up_weights(walker, graph->outgoing[at], weights);
  measure_traps(scratch, walker, incoming, weights);
  return walker;
}

uint32_t walker_distance_to_end(const Walker *walker, uint32_t configuration) {
  return configuration < walker->configuration_count ? walker->to_end[configuration] : GRAPH_NONE;
}

static bool is_allowed(const Walker *walker, uint32_t edge, uint64_t room,
                       const Avoidance *avoidance) {
  return walker->to_end[walker->graph->edges[edge].target] < room &&
         !(avoidance && avoidance->avoids(avoidance->self, edge));
}

// An edge that weighs nothing is taken only towards an end, when the test cannot end otherwise.
static uint32_t draw_among_allowed(const Walker *walker, uint32_t configuration, uint64_t room,
                                   Random *random, const Avoidance *avoidance) {
  EdgeRange edges = walker->graph->outgoing[configuration];
  uint32_t chosen = GRAPH_NONE, last_resort = GRAPH_NONE;
  double total = 0;
  for (uint32_t edge = edges.first; edge < edges.end; edge++) {
    if (!is_open(walker, edge) || !is_allowed(walker, edge, room, avoidance))
      continue;
    double weight = walker->totals[edge] - (edge > edges.first ? walker->totals[edge - 1] : 0);
    total += weight;
    if (weight > 0 && random_real(random) * total < weight)
      chosen = edge;
    if (walker->to_end[walker->graph->edges[edge].target] < walker->to_end[configuration])
      last_resort = edge;
  }
  return chosen == GRAPH_NONE ? last_resort : chosen;
}

uint32_t walker_next(const Walker *walker, uint32_t configuration, uint64_t room, Random *random,
                     const Avoidance *avoidance) {
  EdgeRange edges = walker->graph->outgoing[configuration];
  if (configuration >= walker->configuration_count || edges.first == edges.end ||
      edges.end > walker->edge_count)
    return GRAPH_NONE;
  uint32_t patience = walker->patience[configuration];
  if (patience && random_below(random, patience) == 0)
    room = MIN(room, walker->to_end[configuration]);

  double total = walker->totals[edges.end - 1], point = random_real(random) * total;
  uint32_t edge = edges.first;
  for (uint32_t count = edges.end - edges.first; count > 1; count -= count / 2)
    edge += walker->totals[edge + count / 2 - 1] <= point ? count / 2 : 0;
  if (point < total && is_allowed(walker, edge, room, avoidance))
    return edge;
  return draw_among_allowed(walker, configuration, room, random, avoidance);
}
