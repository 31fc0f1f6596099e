// A primal-dual method. The flow is always the cheapest for what it has moved so far, since it
// only uses tight arcs: those that cost just what the potential falls along them. A phase first
// raises the potentials until every node with a surplus has a tight way to a demand, and then
// moves what it can over tight arcs, by pushing and relabelling.
//
// Nearly all arcs of a postman's network cost 1, so ties abound and a phase moves a great deal.
// Where demands outnumber surpluses, a phase works on the network's mirror image, in which they
// change roles: otherwise one large surplus would serve only its nearest demands in each phase.
#include "runtime/plan/flow.h"

#include <string.h>

static constexpr uint32_t NO_LABEL = UINT32_MAX;
static constexpr uint32_t OUTSIDE = NO_LABEL - 1; // the label of a node that is not in the region

// An arc as one of its ends sees it. The cost of one that leaves is negated.
typedef struct {
  uint32_t other, arc;
  int32_t cost;
} Link;

// A node's links are those that leave it and then, from `middle`, those that enter it; the next
// node's follow. The ones that carry flow are kept around the middle, from `busy` up to `idle`. So
// the ways into a node are one run of links, and so are those of the mirror image.
typedef struct {
  uint32_t first, busy, middle, idle;
} Run;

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
  bool mirrored;
  Run *runs;
  Link *links;
  bool *changed; // for each node: flow has moved on one of its arcs in this phase
  uint32_t *amounts;
  int32_t *surplus;
  int64_t *potentials, *raised;
  // The region is all that the surpluses can reach over tight arcs. Only its nodes list theirs.
  uint32_t *region, region_count;
  uint32_t *first_tight, *end_tight, tight_count;
  Tight *tight;
  uint32_t *labels; // at most the number of tight arcs to a demand
  uint32_t *cursors;
  uint32_t *queue, *active;
  Entry *heap, *put_aside;
  uint32_t heap_count;
} Solver;

// A search meets nodes in no order that the cache could foresee, but its queue tells what comes.
static inline void look_ahead(const Solver *solver, const uint32_t *queue, uint32_t head,
                              uint32_t tail) {
  const Run *run = &solver->runs[queue[MIN(head + 3, tail - 1)]];
  __builtin_prefetch(&solver->runs[queue[MIN(head + 6, tail - 1)]]);
  __builtin_prefetch(&solver->links[run->first]);
  __builtin_prefetch(&solver->links[run->idle + 1]);
}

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
  Entry *put_aside = solver->put_aside;
  int32_t sign = solver->mirrored ? -1 : 1;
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
    look_ahead(solver, queue, head, tail);
    uint32_t node = queue[head++];
    int64_t here = raised[node];
    waiting -= solver->surplus[node] > 0;
    const Run *run = &solver->runs[node];
    const Link *end = solver->links + (solver->mirrored ? run->idle : run[1].first);
    for (const Link *link = solver->links + (solver->mirrored ? run->first : run->busy); link < end;
         link++) {
      uint32_t other = link->other;
      int64_t offer = here + (int64_t)sign * link->cost, known = raised[other];
      int64_t distance = offer - potentials[other];
      raised[other] = MIN(offer, known);
      queue[tail] = other;
      tail += (offer < known) & (distance == reach);
      put_aside[aside] = (Entry){distance, other};
      aside += (offer < known) & (distance != reach);
    }
  }
  for (uint32_t node = 0; node < solver->node_count; node++)
    potentials[node] = MIN(raised[node], potentials[node] + reach);
  return true;
}

// ---- Pushing

static void find_region(Solver *solver) {
  const int64_t *potentials = solver->potentials;
  uint32_t *region = solver->region, *labels = solver->labels, tail = 0, count = 0;
  int32_t sign = solver->mirrored ? -1 : 1;
  Tight *tight = solver->tight;
  for (uint32_t node = 0; node < solver->node_count; node++) {
    labels[node] = solver->surplus[node] > 0 ? NO_LABEL : OUTSIDE;
    region[tail] = node;
    tail += solver->surplus[node] > 0;
  }
  for (uint32_t head = 0; head < tail; head++) {
    look_ahead(solver, region, head, tail);
    uint32_t node = region[head], end = solver->runs[node + 1].first;
    Run run = solver->runs[node];
    int64_t here = potentials[node];
    solver->first_tight[node] = count;
    for (uint32_t at = run.first; at < end; at++) {
      Link link = solver->links[at];
      bool against = (at >= run.middle) != solver->mirrored;
      bool is_tight = potentials[link.other] - here == (int64_t)sign * link.cost;
      bool open = !against | (at - run.busy < run.idle - run.busy);
      bool fresh = is_tight & open & (labels[link.other] == OUTSIDE);
      tight[count] = (Tight){link.other, link.arc, against};
      count += is_tight;
      labels[link.other] += fresh;
      region[tail] = link.other;
      tail += fresh;
    }
    solver->end_tight[node] = count;
  }
  solver->region_count = tail;
  solver->tight_count = count;
}

// Makes the labels exact, and lists the surpluses that can still reach a demand, farthest first.
static uint32_t label_nodes(Solver *solver) {
  uint32_t *queue = solver->queue, *labels = solver->labels, tail = 0, count = 0;
  for (uint32_t i = 0; i < solver->region_count; i++) {
    uint32_t node = queue[tail] = solver->region[i];
    labels[node] = solver->surplus[node] < 0 ? 0 : NO_LABEL;
    solver->cursors[node] = solver->first_tight[node];
    tail += solver->surplus[node] < 0;
  }
  for (uint32_t head = 0; head < tail; head++) {
    uint32_t node = queue[head], label = labels[node] + 1, end = solver->end_tight[node];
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
  for (uint32_t at = solver->first_tight[node]; at < solver->end_tight[node]; at++) {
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
  solver->changed[node] = solver->changed[link.other] = true;
  solver->surplus[node] -= amount;
  solver->surplus[link.other] += amount;
  return before <= 0 && before + amount > 0;
}

// Pushes surpluses down the labels, until relabelling has cost as much as exact labels would.
static void push_surpluses(Solver *solver, uint32_t count) {
  uint32_t *active = solver->active, *labels = solver->labels, size = solver->node_count;
  uint32_t head = 0, tail = count;
  int64_t patience = (solver->region_count + solver->tight_count) / 4 + 1;
  while (head != tail && patience > 0) {
    uint32_t node = active[head], end = solver->end_tight[node];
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
  solver->mirrored = !solver->mirrored;
}

static void swap_links(Link *a, Link *b) {
  Link link = *a;
  *a = *b;
  *b = link;
}

static void gather_busy_links(Solver *solver, uint32_t node) {
  Run *run = &solver->runs[node];
  Link *links = solver->links;
  uint32_t busy = run->middle, idle = run->middle;
  for (uint32_t at = run->middle; at-- > run->first;)
    if (solver->amounts[links[at].arc])
      swap_links(&links[at], &links[--busy]);
  for (uint32_t at = run->middle; at < run[1].first; at++)
    if (solver->amounts[links[at].arc])
      swap_links(&links[at], &links[idle++]);
  run->busy = busy;
  run->idle = idle;
}

static bool run_phase(Solver *solver, bool *feasible) {
  uint32_t surpluses = 0, demands = 0;
  for (uint32_t node = 0; node < solver->node_count; node++) {
    surpluses += solver->surplus[node] > 0;
    demands += solver->surplus[node] < 0;
  }
  if (!surpluses)
    return false;
  if (demands >= surpluses)
    mirror(solver);
  *feasible = raise_potentials(solver, MAX(surpluses, demands));
  if (!*feasible)
    return false;
  find_region(solver);
  for (uint32_t count; (count = label_nodes(solver));)
    push_surpluses(solver, count);
  for (uint32_t i = 0; i < solver->region_count; i++)
    if (solver->changed[solver->region[i]]) {
      solver->changed[solver->region[i]] = false;
      gather_busy_links(solver, solver->region[i]);
    }
  return true;
}

// A counting sort. Loops are left out, and so is an arc that repeats the one before it into a node.
static void link_arcs(Solver *solver, const Network *network) {
  g_autofree uint32_t *kept = g_new(uint32_t, network->arc_count + 1);
  g_autofree FlowArc *latest = g_new0(FlowArc, network->node_count);
  Run *runs = solver->runs;
  uint32_t count = 0;
  for (uint32_t index = 0; index < network->arc_count; index++) {
    FlowArc arc = network->arcs[index], before = latest[arc.to];
    bool useful = (arc.from != arc.to) &
                  ((before.from != arc.from) | (before.to != arc.to) | (before.cost > arc.cost));
    latest[arc.to] = arc;
    kept[count] = index;
    count += useful;
    runs[arc.from].busy += useful;
    runs[arc.to].idle += useful;
  }
  for (uint32_t node = 0, first = 0; node <= network->node_count; node++) {
    uint32_t middle = first + runs[node].busy, end = middle + runs[node].idle;
    runs[node] = (Run){first, first, middle, end};
    first = end;
  }
  for (uint32_t i = 0; i < count; i++) {
    FlowArc arc = network->arcs[kept[i]];
    solver->links[runs[arc.from].busy++] = (Link){arc.to, kept[i], -(int32_t)arc.cost};
    solver->links[--runs[arc.to].idle] = (Link){arc.from, kept[i], (int32_t)arc.cost};
  }
}

Flow flow_solve(Arena *arena, const Network *network) {
  g_autoptr(Arena) scratch = arena_create();
  size_t nodes = network->node_count, arcs = network->arc_count;
  Flow flow = {.feasible = true,
               .amounts = arena_new(arena, uint32_t, arcs),
               .potentials = arena_new(arena, int64_t, nodes)};
  // The loops without branches write one item past the last that they keep.
  Solver solver = {.node_count = nodes,
                   .runs = arena_new(scratch, Run, nodes + 1),
                   .links = arena_adopt(scratch, g_new(Link, 2 * arcs), g_free),
                   .changed = arena_new(scratch, bool, nodes),
                   .amounts = flow.amounts,
                   .surplus = arena_copy(scratch, network->supplies, nodes * sizeof(int32_t)),
                   .potentials = flow.potentials,
                   .raised = arena_new(scratch, int64_t, nodes),
                   .region = arena_new(scratch, uint32_t, nodes + 1),
                   .first_tight = arena_new(scratch, uint32_t, nodes),
                   .end_tight = arena_new(scratch, uint32_t, nodes),
                   .tight = arena_adopt(scratch, g_new(Tight, 2 * arcs + 1), g_free),
                   .labels = arena_new(scratch, uint32_t, nodes),
                   .cursors = arena_new(scratch, uint32_t, nodes),
                   .queue = arena_new(scratch, uint32_t, nodes + 1),
                   .active = arena_new(scratch, uint32_t, nodes + 1),
                   .heap = arena_adopt(scratch, g_new(Entry, arcs + 1), g_free),
                   .put_aside = arena_adopt(scratch, g_new(Entry, arcs + 1), g_free)};
  link_arcs(&solver, network);
  while (run_phase(&solver, &flow.feasible)) {
  }
  if (solver.mirrored)
    mirror(&solver);
  for (uint32_t arc = 0; arc < arcs; arc++)
    flow.cost += (uint64_t)flow.amounts[arc] * network->arcs[arc].cost;
  return flow;
}
