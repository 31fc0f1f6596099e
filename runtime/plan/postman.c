// A bag of moves can be walked in one go if it hangs together and leaves each position as often as
// it enters it; the end of a test counts as a move to the start. So a minimum-cost flow finds the
// fewest further moves that balance the required ones, and Hierholzer's method orders the bag.
//
// Where each transition, pair or sequence of an unguarded model is required, the bag always hangs
// together and the tour is the cheapest. Otherwise moves are added to join its parts.
#include "runtime/plan/postman.h"

#include "runtime/explore/table.h"

static constexpr int JOINING_ATTEMPTS = 4;

void roads_add(Roads *roads, FlowArc arc) {
  arena_push(roads->arena, roads->arcs, roads->arc_count, arc);
}

Roads roads_lay(Arena *arena, const Task *task, const uint32_t *nodes, uint32_t node_count,
                const bool *ends) {
  const Course *course = task->course;
  Roads roads = {arena, .hub = node_count, .nodes = nodes};
  while (roads.node_count <= node_count)
    arena_push(arena, roads.supplies, roads.node_count, 0);
  g_auto(Rows) listed;
  rows_init(&listed, 1);
  for (const Move *move = course->moves; move < course->moves + course->move_count; move++) {
    FlowArc arc = {roads_node(&roads, move->source), roads_node(&roads, move->target), 1};
    if (!nodes ||
        (arc.from != arc.to &&
         rows_number(&listed, &(uint64_t){(uint64_t)arc.from << 32 | arc.to}) == roads.arc_count))
      roads_add(&roads, arc);
  }
  roads.restart = roads.arc_count;
  roads_add(&roads, (FlowArc){roads.hub, roads_node(&roads, 0), task->restart_cost});
  bool *has_end = arena_new(arena, bool, node_count);
  for (uint32_t position = 0; position < course->position_count; position++)
    has_end[roads_node(&roads, position)] |= ends[position];
  for (uint32_t node = 0; node < node_count; node++)
    if (has_end[node])
      roads_add(&roads, (FlowArc){node, roads.hub, 0});
  roads.exit = task->rejoins ? roads_node(&roads, task->to) : roads.hub;
  roads_force(&roads, roads.exit, roads_node(&roads, task->from), 1);
  return roads;
}

Flow roads_solve(const Roads *roads) {
  return flow_solve(roads->arena,
                    &(Network){roads->node_count, roads->arc_count, roads->arcs, roads->supplies});
}

// A move or, as TOUR_BREAK, the end of a test; and the position where it is made.
typedef struct {
  uint32_t position, item;
} Piece;

typedef struct {
  Piece *pieces;
  uint32_t count;
} Bag;

// Orders what can be reached of a balanced bag. Any walk gets stuck only once it has used up the
// ends; the detours that it has missed are put in while it is retraced.
static Tour weave(Arena *arena, const Task *task, Bag bag, Random *random) {
  const Course *course = task->course;
  uint32_t *heads = course_blank(arena, course->position_count);
  uint32_t *next = arena_new(arena, uint32_t, bag.count), ends = 0;
  for (uint32_t i = bag.count; i--;) {
    if (random) {
      Piece *other = &bag.pieces[random_below(random, i + 1)], piece = *other;
      *other = bag.pieces[i];
      bag.pieces[i] = piece;
    }
    next[i] = heads[bag.pieces[i].position];
    heads[bag.pieces[i].position] = i;
    ends += bag.pieces[i].item == TOUR_BREAK;
  }
  // The stack grows from the front of the array, and the finished tour from its back.
  Piece *line = arena_new(arena, Piece, bag.count);
  uint32_t depth = 0, done = bag.count;
  for (uint32_t position = task->from;;) {
    uint32_t at = position == COURSE_NONE ? COURSE_NONE : heads[position];
    if (at != COURSE_NONE) {
      heads[position] = next[at];
      uint32_t item = (line[depth++] = bag.pieces[at]).item;
      position = item != TOUR_BREAK ? course->moves[item].target : --ends ? 0 : COURSE_NONE;
    } else if (depth) {
      position = (line[--done] = line[--depth]).position;
    } else {
      break;
    }
  }
  Tour tour = {};
  while (done < bag.count)
    tour_add(&tour, line[done++].item);
  return tour;
}

Tour postman_shuffle(const Task *task, const Tour *tour, Random *random) {
  g_autoptr(Arena) arena = arena_create();
  Bag bag = {arena_new(arena, Piece, tour->count), tour->count};
  for (uint32_t at = 0, position = task->from; at < tour->count; at++) {
    uint32_t item = tour->items[at];
    bag.pieces[at] = (Piece){position, item};
    position = item == TOUR_BREAK ? 0 : task->course->moves[item].target;
  }
  return weave(arena, task, bag, random);
}

// A test that makes no required move is of no use. Were it allowed, the flow could let one stand
// for the single test that it must have, and leave the required moves as a ring by themselves.
static bool *find_useful_ends(Arena *arena, const Task *task, const bool *required) {
  const Course *course = task->course;
  bool *after = arena_new(arena, bool, course->position_count);
  uint32_t *queue = arena_new(arena, uint32_t, course->position_count), tail = 0;
  if (task->used)
    after[queue[tail++] = task->from] = true;
  for (uint32_t move = 0; move < course->move_count; move++)
    if (required[move] && !after[course->moves[move].target])
      after[queue[tail++] = course->moves[move].target] = true;
  for (uint32_t head = 0; head < tail; head++)
    for_moves (move, course, queue[head])
      if (!after[course->moves[move].target])
        after[queue[tail++] = course->moves[move].target] = true;
  for (uint32_t position = 0; position < course->position_count; position++)
    after[position] &= course->may_end[position];
  return after;
}

static Bag balance(Arena *arena, const Task *task, const bool *required, uint64_t *cost) {
  const Course *course = task->course;
  Roads roads = roads_lay(arena, task, nullptr, course->position_count,
                          find_useful_ends(arena, task, required));
  *cost = 0;
  for (uint32_t move = 0; move < course->move_count; move++) {
    roads_force(&roads, course->moves[move].source, course->moves[move].target, required[move]);
    *cost += required[move];
  }
  Flow flow = roads_solve(&roads);
  *cost += flow.cost;
  Bag bag = {};
  bool fits = flow.feasible &&
              *cost - (uint64_t)flow.amounts[roads.restart] * task->restart_cost <= TOUR_LIMIT;
  for (uint32_t arc = 0; fits && arc < roads.arc_count; arc++) {
    bool is_move = arc < roads.restart;
    uint32_t amount = arc == roads.restart ? 0 : flow.amounts[arc] + (is_move && required[arc]);
    while (amount--)
      arena_push(arena, bag.pieces, bag.count,
                 (Piece){roads.arcs[arc].from, is_move ? arc : TOUR_BREAK});
  }
  return bag;
}

// Requires the moves by which the guide first gets to each part of the bag.
static void join_parts(Arena *arena, const Task *task, Bag bag, const Tour *guide, bool *required) {
  const Course *course = task->course;
  uint32_t *parts = course_parts(arena, course);
  bool *in_bag = arena_new(arena, bool, course->position_count);
  for (const Piece *piece = bag.pieces; piece < bag.pieces + bag.count; piece++) {
    in_bag[piece->position] = true;
    if (piece->item != TOUR_BREAK)
      parts_join(parts, piece->position, course->moves[piece->item].target);
  }
  parts_join(parts, task->from, 0);
  for (uint32_t at = 0; at < guide->count; at++) {
    if (guide->items[at] == TOUR_BREAK || !in_bag[course->moves[guide->items[at]].target])
      continue;
    uint32_t joined = parts_find(parts, 0), back = at + 1;
    while (back && guide->items[back - 1] != TOUR_BREAK &&
           parts_find(parts, course->moves[guide->items[back - 1]].target) != joined)
      required[guide->items[--back]] = true;
    for (; back <= at; back++)
      parts_join(parts, course->moves[guide->items[back]].target, joined);
  }
}

Postman postman_tour(const Task *task, const bool *required, const Tour *guide, Random *random) {
  g_autofree bool *joined = g_memdup2(required, task->course->move_count);
  Postman result = {};
  for (int attempt = 0; attempt < (guide ? JOINING_ATTEMPTS : 1); attempt++) {
    g_autoptr(Arena) arena = arena_create();
    uint64_t cost;
    Bag bag = balance(arena, task, joined, &cost);
    if (!bag.count)
      break;
    if (!attempt)
      result.bound = cost;
    result.tour = weave(arena, task, bag, random);
    if (result.tour.count == bag.count)
      break;
    tour_clear(&result.tour);
    if (guide)
      join_parts(arena, task, bag, guide, joined);
  }
  return result;
}
