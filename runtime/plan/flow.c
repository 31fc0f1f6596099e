// A primal-dual method. The flow is always the cheapest for what it has moved so far, since it
// only uses tight arcs: those that cost just what the potential falls along them. A phase first
// raises the potentials until every node with a surplus has a tight way to a demand, and then
// moves what it can over tight arcs, by pushing and relabelling.
//
// Nearly all arcs of a postman's network cost 1, so ties abound and a phase moves a great deal.
// Phases alternate between the network and its mirror image, in which demands look for supplies:
// otherwise one large surplus would serve only its nearest demands in each phase.
#include "runtime/plan/flow.h"

#include <string.h>

static constexpr uint32_t NO_LABEL = UINT32_MAX;

// An arc as one of its ends sees it.
typedef struct {
  uint32_t other, arc;
  int32_t cost;
} Link;

// The links of a node end where those of the next begin.
typedef struct {
  uint32_t *first;
  Link *links;
} Side;

// A tight arc, likewise. Sending flow against an arc takes back what it carries.
typedef struct {
  uint32_t other;
  uint32_t arc : 31;
  bool against : 1;
} Tight;

typedef struct {
  int64_t distance;
  uint32_t node;
} Entry;

typedef struct {
  uint32_t node_count;
  Side leaving, entering;
  uint32_t *amounts;
  int32_t *surplus;
  int64_t *potentials, *raised;
  uint32_t *first_tight;
  Tight *tight;
  uint32_t *labels; // at most the number of tight arcs to a demand
  uint32_t *cursors;
  uint32_t *queue, *active;
  Entry *heap;
  uint32_t heap_count;
} Solver;

#define for_links(link, side, node)                                                                \
  for (const Link *link = (side).links + (side).first[node],                                       \
                  *link##_end = (side).links + (side).first[(node) + 1];                           \
       link < link##_end; link++)

// ---- Potentials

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

// Dijkstra's search, backwards from all demands until it has met all `waiting` surpluses. Nodes at
// the distance in hand go to the queue. The others are put aside until that runs dry, by when most
// have been reached some better way. False if a surplus has no way to a demand.
static bool raise_potentials(Solver *solver, uint32_t waiting) {
  int64_t *potentials = solver->potentials, *raised = solver->raised, reach = 0;
  uint32_t *queue = solver->queue, head = 0, tail = 0, aside = 0;
  const uint32_t *amounts = solver->amounts;
  Entry *put_aside = solver->heap + solver->leaving.first[solver->node_count] * 2 + 1;
  for (uint32_t node = 0; node < solver->node_count; node++) {
    raised[node] = solver->surplus[node] < 0 ? potentials[node] : INT64_MAX;
    queue[tail] = node;
    tail += solver->surplus[node] < 0;
  }
  solver->heap_count = 0;
  while (waiting) {
    if (head == tail) {
      reach++;
      for (Entry *entry = put_aside; entry < put_aside + aside; entry++)
        if (raised[entry->node] - potentials[entry->node] != entry->distance)
          continue;
        else if (entry->distance == reach)
          queue[tail++] = entry->node;
        else
          heap_push(solver, *entry);
      aside = 0;
      while (solver->heap_count && (head == tail || solver->heap[0].distance == reach)) {
        Entry entry = heap_pop(solver);
        reach = entry.distance;
        if (raised[entry.node] - potentials[entry.node] == reach)
          queue[tail++] = entry.node;
      }
      if (head == tail)
        return false;
    }
    uint32_t node = queue[head++];
    int64_t here = raised[node];
    waiting -= solver->surplus[node] > 0;
    for_links (link, solver->entering, node) {
      int64_t offer = here + link->cost, known = raised[link->other];
      int64_t distance = offer - potentials[link->other];
      raised[link->other] = MIN(offer, known);
      queue[tail] = link->other;
      tail += (offer < known) & (distance == reach);
      put_aside[aside] = (Entry){distance, link->other};
      aside += (offer < known) & (distance != reach);
    }
    for_links (link, solver->leaving, node) {
      int64_t offer = here - link->cost, known = raised[link->other];
      bool better = (amounts[link->arc] != 0) & (offer < known);
      raised[link->other] = known + (better ? offer - known : 0);
      queue[tail] = link->other;
      tail += better;
    }
  }
  for (uint32_t node = 0; node < solver->node_count; node++)
    potentials[node] = MIN(raised[node], potentials[node] + reach);
  return true;
}

// ---- Pushing

static void list_tight_arcs(Solver *solver) {
  const int64_t *potentials = solver->potentials;
  Tight *tight = solver->tight;
  uint32_t count = 0;
  for (uint32_t node = 0; node < solver->node_count; node++) {
    int64_t here = potentials[node];
    for_links (link, solver->leaving, node) {
      tight[count] = (Tight){link->other, link->arc, false};
      count += link->cost == here - potentials[link->other];
    }
    for_links (link, solver->entering, node) {
      tight[count] = (Tight){link->other, link->arc, true};
      count += link->cost == potentials[link->other] - here;
    }
    solver->first_tight[node + 1] = count;
  }
}

// Makes the labels exact, and lists the surpluses that can still reach a demand, farthest first.
static uint32_t label_nodes(Solver *solver) {
  uint32_t *queue = solver->queue, *labels = solver->labels, tail = 0, count = 0;
  for (uint32_t node = 0; node < solver->node_count; node++) {
    labels[node] = solver->surplus[node] < 0 ? 0 : NO_LABEL;
    queue[tail] = node;
    tail += solver->surplus[node] < 0;
  }
  memcpy(solver->cursors, solver->first_tight, solver->node_count * sizeof *solver->cursors);
  for (uint32_t head = 0; head < tail; head++) {
    uint32_t node = queue[head], label = labels[node] + 1, end = solver->first_tight[node + 1];
    for (uint32_t at = solver->first_tight[node]; at < end; at++) {
      Tight link = solver->tight[at];
      uint32_t known = labels[link.other];
      uint32_t fresh = (link.against | (solver->amounts[link.arc] != 0)) & (known == NO_LABEL);
      labels[link.other] = known + ((label - known) & -fresh);
      queue[tail] = link.other;
      tail += fresh;
    }
  }
  while (tail--) {
    solver->active[count] = queue[tail];
    count += solver->surplus[queue[tail]] > 0;
  }
  return count;
}

static uint32_t room(const Solver *solver, Tight link) {
  return link.against ? solver->amounts[link.arc] : INT32_MAX;
}

static void relabel(Solver *solver, uint32_t node) {
  uint32_t lowest = NO_LABEL;
  for (uint32_t at = solver->first_tight[node]; at < solver->first_tight[node + 1]; at++) {
    Tight link = solver->tight[at];
    if (solver->labels[link.other] < lowest && room(solver, link)) {
      lowest = solver->labels[link.other];
      solver->cursors[node] = at;
    }
  }
  solver->labels[node] = lowest < solver->node_count ? lowest + 1 : NO_LABEL;
}

// Whether the other end has only now got a surplus.
static bool push(Solver *solver, uint32_t node, Tight link) {
  int32_t amount = MIN(solver->surplus[node], (int32_t)room(solver, link));
  int32_t before = solver->surplus[link.other];
  solver->amounts[link.arc] += link.against ? -amount : amount;
  solver->surplus[node] -= amount;
  solver->surplus[link.other] += amount;
  return before <= 0 && before + amount > 0;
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
      Tight link = solver->tight[solver->cursors[node]];
      if (labels[link.other] >= labels[node] || !room(solver, link)) {
        solver->cursors[node]++;
      } else if (push(solver, node, link)) {
        active[tail] = link.other;
        tail = tail + 1 == size ? 0 : tail + 1;
      }
    }
  }
}

// ---- Phases

static void mirror(Solver *solver) {
  for (uint32_t node = 0; node < solver->node_count; node++) {
    solver->surplus[node] = -solver->surplus[node];
    solver->potentials[node] = -solver->potentials[node];
  }
  Side leaving = solver->leaving;
  solver->leaving = solver->entering;
  solver->entering = leaving;
}

static bool run_phase(Solver *solver, bool *feasible) {
  uint32_t waiting = 0;
  for (uint32_t node = 0; node < solver->node_count; node++)
    waiting += solver->surplus[node] > 0;
  if (!waiting || !(*feasible = raise_potentials(solver, waiting)))
    return false;
  list_tight_arcs(solver);
  for (uint32_t count; (count = label_nodes(solver));)
    push_surpluses(solver, count);
  return true;
}

// A counting sort. Counted two places up and filled one place up, the offsets end where they
// belong.
static Side link_arcs(Arena *arena, const Network *network, bool entering) {
  Side side = {arena_new(arena, uint32_t, network->node_count + 2),
               arena_new(arena, Link, network->arc_count)};
  for (uint32_t arc = 0; arc < network->arc_count; arc++)
    side.first[(entering ? network->arcs[arc].to : network->arcs[arc].from) + 2]++;
  for (uint32_t node = 0; node < network->node_count; node++)
    side.first[node + 2] += side.first[node + 1];
  for (uint32_t index = 0; index < network->arc_count; index++) {
    FlowArc arc = network->arcs[index];
    side.links[side.first[(entering ? arc.to : arc.from) + 1]++] =
        (Link){entering ? arc.from : arc.to, index, arc.cost};
  }
  return side;
}

Flow flow_solve(Arena *arena, const Network *network) {
  g_autoptr(Arena) scratch = arena_create();
  size_t nodes = network->node_count, arcs = network->arc_count;
  Flow flow = {.feasible = true,
               .amounts = arena_new(arena, uint32_t, arcs),
               .potentials = arena_new(arena, int64_t, nodes)};
  // The loops without branches write one item past the last that they keep.
  Solver solver = {.node_count = nodes,
                   .leaving = link_arcs(scratch, network, false),
                   .entering = link_arcs(scratch, network, true),
                   .amounts = flow.amounts,
                   .surplus = arena_copy(scratch, network->supplies, nodes * sizeof(int32_t)),
                   .potentials = flow.potentials,
                   .raised = arena_new(scratch, int64_t, nodes),
                   .first_tight = arena_new(scratch, uint32_t, nodes + 1),
                   .tight = arena_adopt(scratch, g_new(Tight, 2 * arcs + 1), g_free),
                   .labels = arena_new(scratch, uint32_t, nodes),
                   .cursors = arena_new(scratch, uint32_t, nodes),
                   .queue = arena_new(scratch, uint32_t, nodes + 1),
                   .active = arena_new(scratch, uint32_t, nodes + 1),
                   .heap = arena_adopt(scratch, g_new(Entry, 3 * arcs + 2), g_free)};
  bool mirrored = false;
  for (; run_phase(&solver, &flow.feasible); mirrored = !mirrored)
    mirror(&solver);
  if (mirrored)
    mirror(&solver);
  for (uint32_t arc = 0; arc < arcs; arc++)
    flow.cost += (uint64_t)flow.amounts[arc] * network->arcs[arc].cost;
  return flow;
}
