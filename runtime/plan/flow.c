// A primal-dual method. The flow is always the cheapest for what it has moved so far, since it
// only uses tight arcs: those that cost just what the potential falls along them. A phase first
// raises the potentials until every node with a surplus has a tight way to a demand, and then
// moves all that it can over tight arcs, by pushing and relabelling.
//
// Nearly all arcs of a postman's network cost 1, so ties abound and a phase moves a great deal.
// Phases alternate between the network and its mirror image, in which demands look for supplies:
// otherwise one large surplus would serve only its nearest demands in each phase.
#include "runtime/plan/flow.h"

#include <string.h>

static constexpr int32_t UNLIMITED = 1 << 30;
static constexpr uint32_t NO_LABEL = UINT32_MAX;

// An arc as one of its ends sees it. Sending flow against an arc takes back what it carries.
typedef struct {
  uint32_t other, mate;
  int32_t cost;
  int32_t room, mate_room;
} Link;

typedef struct {
  int64_t distance;
  uint32_t node;
} Entry;

typedef struct {
  uint32_t node_count;
  uint32_t *first; // the links of a node end where those of the next begin
  Link *links;
  int32_t *surplus;
  int64_t *potentials, *distances;
  uint32_t *first_tight, *tight; // likewise, the links that are tight in this phase
  uint32_t *labels;              // at most the number of tight links to a demand
  uint32_t *cursors;
  uint32_t *queue, *active;
  Entry *heap;
  uint32_t heap_count;
} Solver;

static void heap_push(Solver *solver, Entry entry) {
  uint32_t at = solver->heap_count++;
  for (; at && solver->heap[(at - 1) / 2].distance > entry.distance; at = (at - 1) / 2)
    solver->heap[at] = solver->heap[(at - 1) / 2];
  solver->heap[at] = entry;
}

static Entry heap_pop(Solver *solver) {
  Entry *heap = solver->heap, top = heap[0], last = heap[--solver->heap_count];
  uint32_t at = 0;
  for (uint32_t child = 1; child < solver->heap_count; at = child, child = 2 * at + 1) {
    child += child + 1 < solver->heap_count && heap[child + 1].distance < heap[child].distance;
    if (heap[child].distance >= last.distance)
      break;
    heap[at] = heap[child];
  }
  heap[at] = last;
  return top;
}

// Dijkstra's search, backwards from all demands until it has met all `waiting` surpluses. A node
// at the distance in hand skips the heap. False if a surplus has no way to a demand.
static bool raise_potentials(Solver *solver, uint32_t waiting) {
  int64_t *distances = solver->distances, *potentials = solver->potentials, reach = 0;
  uint32_t *queue = solver->queue, head = 0, tail = 0;
  for (uint32_t node = 0; node < solver->node_count; node++) {
    distances[node] = solver->surplus[node] < 0 ? 0 : INT64_MAX;
    if (solver->surplus[node] < 0)
      queue[tail++] = node;
  }
  solver->heap_count = 0;
  while (waiting) {
    while (head == tail) {
      if (!solver->heap_count)
        return false;
      reach = solver->heap[0].distance;
      while (solver->heap_count && solver->heap[0].distance == reach) {
        uint32_t node = heap_pop(solver).node;
        if (distances[node] == reach)
          queue[tail++] = node;
      }
    }
    uint32_t node = queue[head++];
    waiting -= solver->surplus[node] > 0;
    for (uint32_t at = solver->first[node]; at < solver->first[node + 1]; at++) {
      const Link *link = &solver->links[at];
      if (!link->mate_room)
        continue;
      int64_t distance = reach - link->cost + potentials[node] - potentials[link->other];
      if (distance >= distances[link->other])
        continue;
      distances[link->other] = distance;
      if (distance == reach)
        queue[tail++] = link->other;
      else
        heap_push(solver, (Entry){distance, link->other});
    }
  }
  for (uint32_t node = 0; node < solver->node_count; node++)
    potentials[node] += MIN(distances[node], reach);
  return true;
}

static void list_tight_links(Solver *solver) {
  uint32_t count = 0;
  for (uint32_t node = 0; node < solver->node_count; node++) {
    for (uint32_t at = solver->first[node]; at < solver->first[node + 1]; at++) {
      const Link *link = &solver->links[at];
      solver->tight[count] = at;
      count += link->cost == solver->potentials[node] - solver->potentials[link->other];
    }
    solver->first_tight[node + 1] = count;
  }
}

// Makes the labels exact, and lists the surpluses that can still reach a demand, farthest first.
static uint32_t label_nodes(Solver *solver) {
  uint32_t *queue = solver->queue, tail = 0, count = 0;
  for (uint32_t node = 0; node < solver->node_count; node++) {
    solver->labels[node] = solver->surplus[node] < 0 ? 0 : NO_LABEL;
    if (solver->surplus[node] < 0)
      queue[tail++] = node;
  }
  for (uint32_t head = 0; head < tail; head++) {
    uint32_t node = queue[head];
    solver->cursors[node] = solver->first_tight[node];
    for (uint32_t at = solver->first_tight[node]; at < solver->first_tight[node + 1]; at++) {
      const Link *link = &solver->links[solver->tight[at]];
      if (link->mate_room && solver->labels[link->other] == NO_LABEL) {
        solver->labels[link->other] = solver->labels[node] + 1;
        queue[tail++] = link->other;
      }
    }
  }
  while (tail--)
    if (solver->surplus[queue[tail]] > 0)
      solver->active[count++] = queue[tail];
  return count;
}

static void send(Solver *solver, uint32_t node, Link *link, int32_t amount) {
  Link *mate = &solver->links[link->mate];
  mate->mate_room = link->room -= amount;
  mate->room = link->mate_room += amount;
  solver->surplus[node] -= amount;
  solver->surplus[link->other] += amount;
}

static void relabel(Solver *solver, uint32_t node) {
  uint32_t lowest = NO_LABEL;
  for (uint32_t at = solver->first_tight[node]; at < solver->first_tight[node + 1]; at++) {
    const Link *link = &solver->links[solver->tight[at]];
    if (link->room && solver->labels[link->other] < lowest) {
      lowest = solver->labels[link->other];
      solver->cursors[node] = at;
    }
  }
  solver->labels[node] = lowest < solver->node_count ? lowest + 1 : NO_LABEL;
}

// Pushes surpluses down the labels, until relabelling has cost as much as exact labels would.
static void push_surpluses(Solver *solver, uint32_t count) {
  uint32_t *active = solver->active, *labels = solver->labels, size = solver->node_count;
  uint32_t head = 0, tail = count;
  int64_t patience = (size + solver->first_tight[size]) / 4 + 1;
  while (head != tail && patience > 0) {
    uint32_t node = active[head], end = solver->first_tight[node + 1];
    head = head + 1 == size ? 0 : head + 1;
    while (solver->surplus[node] > 0 && labels[node] != NO_LABEL) {
      if (solver->cursors[node] == end) {
        relabel(solver, node);
        patience -= 2 + end - solver->first_tight[node];
        continue;
      }
      Link *link = &solver->links[solver->tight[solver->cursors[node]]];
      if (!link->room || labels[link->other] >= labels[node]) {
        solver->cursors[node]++;
        continue;
      }
      bool was_idle = solver->surplus[link->other] <= 0;
      send(solver, node, link, MIN(solver->surplus[node], link->room));
      if (was_idle && solver->surplus[link->other] > 0) {
        active[tail] = link->other;
        tail = tail + 1 == size ? 0 : tail + 1;
      }
    }
  }
}

static void mirror(Solver *solver) {
  for (uint32_t node = 0; node < solver->node_count; node++) {
    solver->surplus[node] = -solver->surplus[node];
    solver->potentials[node] = -solver->potentials[node];
  }
  for (Link *link = solver->links; link < solver->links + solver->first[solver->node_count]; link++)
    *link = (Link){link->other, link->mate, -link->cost, link->mate_room, link->room};
}

static bool run_phase(Solver *solver, bool *feasible) {
  uint32_t waiting = 0;
  for (uint32_t node = 0; node < solver->node_count; node++)
    waiting += solver->surplus[node] > 0;
  if (!waiting || !(*feasible = raise_potentials(solver, waiting)))
    return false;
  list_tight_links(solver);
  for (uint32_t count; (count = label_nodes(solver));)
    push_surpluses(solver, count);
  return true;
}

// Gives, for each arc, the link at its start.
static uint32_t *link_arcs(Arena *arena, Solver *solver, const Network *network) {
  uint32_t *places = arena_new(arena, uint32_t, network->arc_count), *next = solver->cursors;
  for (uint32_t arc = 0; arc < network->arc_count; arc++) {
    solver->first[network->arcs[arc].from + 1]++;
    solver->first[network->arcs[arc].to + 1]++;
  }
  for (uint32_t node = 0; node < network->node_count; node++)
    solver->first[node + 1] += next[node] = solver->first[node];
  for (uint32_t index = 0; index < network->arc_count; index++) {
    FlowArc arc = network->arcs[index];
    uint32_t along = places[index] = next[arc.from]++, against = next[arc.to]++;
    solver->links[along] = (Link){arc.to, against, arc.cost, UNLIMITED, 0};
    solver->links[against] = (Link){arc.from, along, -arc.cost, 0, UNLIMITED};
  }
  return places;
}

Flow flow_solve(Arena *arena, const Network *network) {
  g_autoptr(Arena) scratch = arena_create();
  size_t nodes = network->node_count, links = 2 * (size_t)network->arc_count;
  Flow flow = {.feasible = true,
               .amounts = arena_new(arena, uint32_t, network->arc_count),
               .potentials = arena_new(arena, int64_t, nodes)};
  Solver solver = {.node_count = nodes,
                   .first = arena_new(scratch, uint32_t, nodes + 1),
                   .links = arena_new(scratch, Link, links),
                   .surplus = arena_copy(scratch, network->supplies, nodes * sizeof(int32_t)),
                   .potentials = flow.potentials,
                   .distances = arena_new(scratch, int64_t, nodes),
                   .first_tight = arena_new(scratch, uint32_t, nodes + 1),
                   .tight = arena_new(scratch, uint32_t, links + 1),
                   .labels = arena_new(scratch, uint32_t, nodes),
                   .cursors = arena_new(scratch, uint32_t, nodes),
                   .queue = arena_new(scratch, uint32_t, nodes),
                   .active = arena_new(scratch, uint32_t, nodes),
                   .heap = arena_adopt(scratch, g_new(Entry, links + 1), g_free)};
  const uint32_t *places = link_arcs(scratch, &solver, network);

  bool mirrored = false;
  for (; run_phase(&solver, &flow.feasible); mirrored = !mirrored)
    mirror(&solver);
  if (mirrored)
    mirror(&solver);

  for (uint32_t arc = 0; arc < network->arc_count; arc++) {
    flow.amounts[arc] = solver.links[places[arc]].mate_room;
    flow.cost += (uint64_t)flow.amounts[arc] * network->arcs[arc].cost;
  }
  return flow;
}
