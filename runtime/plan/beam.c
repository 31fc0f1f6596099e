// A beam search. It grows all beginnings of a tour by one step at a time, and keeps the `width`
// most promising. What each has cost, plus an estimate of the rest that is never too high, gives a
// floor for any tour that begins like it. So the search can drop those whose floor is not below the
// best tour known; and the lowest floor that it drops for lack of width is a bound on all tours.
//
// The estimate is the prices of the open goals (see bound.h), plus what the way to the nearest one
// wastes; or the way to the farthest one, if that is more.
#include "runtime/plan/beam.h"

#include "runtime/explore/table.h"
#include "runtime/plan/bound.h"

static constexpr uint16_t FAR = UINT16_MAX;
static constexpr int64_t NEVER = INT64_MAX / 1024;

// The rank of one unit of cost.
static constexpr int64_t UNIT = 256;

typedef struct {
  int64_t rank, floor, cost;
  int64_t price, urge; // the sums over its open goals
  uint64_t open;
  uint32_t position, used;
  uint32_t before, item; // the step that led here
} Beginning;

typedef struct {
  uint32_t before, item;
} Trace;

typedef struct {
  int64_t cost;
  uint32_t used;
} Visit;

typedef struct {
  Arena *arena;
  const Task *task;
  const Course *course;
  Random *random;
  Prices prices;
  uint64_t *meets;         // for each move
  uint16_t *nearest;       // for each position and goal: the fewest moves that meet it
  const uint32_t *to_exit; // for each position, without a restart
  // For each goal: its least potential after it is met, less its price; the least that finishing
  // then costs; the fewest moves that its test then needs; and a reason to meet it early.
  int64_t offsets[BEAM_GOAL_LIMIT], tails[BEAM_GOAL_LIMIT], margins[BEAM_GOAL_LIMIT],
      urges[BEAM_GOAL_LIMIT];
  Rows visited; // pairs of a position and the open goals
  Visit *visits;
  Trace *traces;
  uint32_t trace_count;
  Beginning *next, best;
  uint32_t next_count;
  uint64_t work;
} Search;

#define for_bits(bit, word)                                                                        \
  for (uint64_t bit##_rest = (word), bit; bit##_rest && (bit = __builtin_ctzll(bit##_rest), true); \
       bit##_rest &= bit##_rest - 1)

// ---- Tables

// One backward search for all goals at once: a position passes on the goals that it has just heard
// of.
static void measure_goals(Search *search, MoveLists arrivals) {
  const Course *course = search->course;
  uint32_t count = course->position_count, goals = course->goal_count, waiting = 0;
  uint64_t *known = arena_new(search->arena, uint64_t, count),
           *news = arena_new(search->arena, uint64_t, count);
  uint64_t *heard = arena_new(search->arena, uint64_t, count);
  uint32_t *level = arena_new(search->arena, uint32_t, count),
           *coming = arena_new(search->arena, uint32_t, count);
  search->nearest = memset(arena_new(search->arena, uint16_t, (size_t)count *goals), 0xFF,
                           (size_t)count * goals * sizeof(uint16_t));
  for (uint32_t position = 0; position < count; position++) {
    for_moves (move, course, position)
      news[position] |= search->meets[move];
    if (news[position])
      coming[waiting++] = position;
  }
  for (uint32_t distance = 1; waiting; distance++) {
    uint32_t size = waiting;
    for (uint32_t i = 0; i < size; i++) {
      uint32_t position = level[i] = coming[i];
      known[position] |= heard[i] = news[position];
      news[position] = 0;
      for_bits (goal, heard[i])
        search->nearest[(size_t)position * goals + goal] = MIN(distance, FAR - 1);
    }
    waiting = 0;
    for (uint32_t i = 0; i < size; i++)
      for (uint32_t at = arrivals.first[level[i]]; at < arrivals.first[level[i] + 1]; at++) {
        uint32_t source = course->moves[arrivals.moves[at]].source;
        uint64_t fresh = heard[i] & ~known[source];
        if (fresh && !news[source])
          coming[waiting++] = source;
        news[source] |= fresh;
        search->work += 2;
      }
  }
  search->work += (uint64_t)count * goals;
}

static const uint32_t *measure_exit(Search *search) {
  if (!search->task->rejoins)
    return search->course->to_end;
  Course course = *search->course;
  bool *is_exit = arena_new(search->arena, bool, course.position_count);
  is_exit[search->task->to] = true;
  course.may_end = is_exit;
  course_measure(search->arena, &course);
  return course.to_end;
}

static int64_t room_after(const Search *search, uint32_t used) {
  return search->course->length == COURSE_NONE ? FAR - 1 : (int64_t)search->course->length - used;
}

// What ending this test and starting the next costs.
static int64_t restart_price(const Search *search, uint32_t position, uint32_t used) {
  uint32_t way = search->course->to_end[position];
  return way == COURSE_NONE || used + (uint64_t)way > search->course->length
             ? NEVER
             : (int64_t)way + search->task->restart_cost;
}

static int64_t finishing_price(const Search *search, uint32_t position, uint32_t used) {
  uint64_t direct = search->to_exit[position], afresh = search->to_exit[0];
  bool fits =
      direct != COURSE_NONE && used + direct + search->task->reserved <= search->course->length;
  return MIN(fits ? (int64_t)direct : NEVER,
             afresh == COURSE_NONE ? NEVER
                                   : restart_price(search, position, used) + (int64_t)afresh);
}

static void make_tables(Search *search) {
  const Course *course = search->course;
  search->to_exit = measure_exit(search);
  search->meets = arena_new(search->arena, uint64_t, course->move_count);
  for (uint32_t goal = 0; goal < course->goal_count; goal++)
    search->offsets[goal] = search->tails[goal] = search->margins[goal] = NEVER;
  for (uint32_t move = 0; move < course->move_count; move++)
    for_goals (goal, course, course->moves[move].goals) {
      uint32_t target = course->moves[move].target;
      search->meets[move] |= 1ULL << goal;
      search->offsets[goal] = MIN(search->offsets[goal],
                                  search->prices.potentials[target] - search->prices.prices[goal]);
      search->tails[goal] = MIN(search->tails[goal], finishing_price(search, target, 0));
      search->margins[goal] =
          MIN(search->margins[goal], MIN(course->to_end[target], search->to_exit[target]));
    }
  measure_goals(search, course_arrivals(search->arena, course));

  // The estimate sees only the nearest and the farthest goal, so left to itself the search would
  // put off all that is hard. Chance makes each search differ from the last.
  int64_t slope = random_below(search->random, UNIT / 2),
          spread = random_below(search->random, UNIT);
  for (uint32_t goal = 0; goal < course->goal_count; goal++) {
    uint64_t total = 0, count = 0;
    for (uint32_t position = 0; position < course->position_count;
         position += 1 + course->position_count / 64, count++)
      total += MIN(search->nearest[(size_t)position * course->goal_count + goal] - 1, 20);
    search->urges[goal] = 1 + slope * total / MAX(count, 1) + random_below(search->random, spread);
  }
}

// ---- Searching

static int64_t estimate(Search *search, const Beginning *beginning) {
  if (!beginning->open)
    return finishing_price(search, beginning->position, beginning->used);
  const uint16_t *here = search->nearest + (size_t)beginning->position * search->course->goal_count;
  int64_t restart = restart_price(search, beginning->position, beginning->used);
  int64_t room = room_after(search, beginning->used), least = NEVER, most = 0;
  bool limited = search->course->length != COURSE_NONE;
  for_bits (goal, beginning->open) {
    bool direct = here[goal] != FAR && (!limited || here[goal] + search->margins[goal] <= room);
    int64_t way = MIN(direct ? here[goal] : NEVER,
                      search->nearest[goal] == FAR ? NEVER : restart + search->nearest[goal]);
    least = MIN(least, way + search->offsets[goal]);
    most = MAX(most, way + search->tails[goal]);
  }
  search->work += 2 * __builtin_popcountll(beginning->open);
  return MAX(beginning->price + least, most);
}

// Whether no other beginning has got as far for as little.
static bool is_new(Search *search, const Beginning *beginning) {
  uint32_t known = search->visited.count;
  uint32_t number =
      rows_number(&search->visited, (uint64_t[]){beginning->position, beginning->open});
  Visit visit = {beginning->cost, search->course->length == COURSE_NONE ? 0 : beginning->used};
  search->work += 30;
  if (number == known)
    array_push(search->visits, known, visit);
  else if (search->visits[number].cost <= visit.cost && search->visits[number].used <= visit.used)
    return false;
  search->visits[number] = visit;
  return true;
}

static void consider(Search *search, Beginning beginning) {
  const Task *task = search->task;
  search->work += 6;
  if (beginning.cost + beginning.price + search->prices.potentials[beginning.position] >=
          search->best.cost ||
      !is_new(search, &beginning))
    return;
  beginning.floor = beginning.cost + estimate(search, &beginning);
  if (beginning.floor >= search->best.cost)
    return;
  if (!beginning.open && !search->to_exit[beginning.position] &&
      (uint64_t)beginning.used + task->reserved <= search->course->length) {
    search->best = beginning;
    return;
  }
  beginning.rank =
      beginning.floor * UNIT + beginning.urge + (int64_t)random_below(search->random, UNIT / 8);
  array_push(search->next, search->next_count, beginning);
  search->next_count++;
}

static void grow(Search *search, const Beginning *beginning) {
  const Course *course = search->course;
  uint32_t trace = search->trace_count++;
  array_push(search->traces, trace, (Trace){beginning->before, beginning->item});
  if (beginning->used < course->length)
    for_moves (move, course, beginning->position) {
      Beginning next = {.cost = beginning->cost + 1,
                        beginning->price,
                        beginning->urge,
                        beginning->open & ~search->meets[move],
                        course->moves[move].target,
                        beginning->used + 1,
                        trace,
                        move};
      for_bits (goal, beginning->open & search->meets[move]) {
        next.price -= search->prices.prices[goal];
        next.urge -= search->urges[goal];
      }
      consider(search, next);
    }
  if (beginning->used && course->may_end[beginning->position])
    consider(search, (Beginning){.cost = beginning->cost + search->task->restart_cost,
                                 beginning->price,
                                 beginning->urge,
                                 beginning->open,
                                 0,
                                 0,
                                 trace,
                                 TOUR_BREAK});
}

// Moves the `keep` of lowest rank to the front: Hoare's selection.
static void select_best(Beginning *items, int64_t count, int64_t keep) {
  for (int64_t low = 0, high = count - 1; low < high && keep < count;) {
    int64_t pivot = items[keep].rank, left = low, right = high;
    while (left <= right) {
      while (items[left].rank < pivot)
        left++;
      while (items[right].rank > pivot)
        right--;
      if (left <= right) {
        Beginning swapped = items[left];
        items[left++] = items[right];
        items[right--] = swapped;
      }
    }
    low = right < keep ? left : low;
    high = keep < left ? right : high;
  }
}

static Tour retrace(const Search *search) {
  uint32_t count = 0;
  g_autofree uint32_t *backwards = g_new(uint32_t, search->trace_count + 1);
  for (Trace at = {search->best.before, search->best.item}; at.before != COURSE_NONE;
       at = search->traces[at.before])
    backwards[count++] = at.item;
  Tour tour = {};
  while (count)
    tour_add(&tour, backwards[--count]);
  tour_add(&tour, TOUR_BREAK);
  return tour;
}

// Gives the lowest floor that it had to drop.
static int64_t run_levels(Search *search, BeamLimits limits) {
  int64_t dropped = NEVER;
  while (search->next_count) {
    g_autofree Beginning *level = g_steal_pointer(&search->next);
    uint32_t count = search->next_count;
    uint32_t keep = search->work > limits.budget ? MIN(limits.width, 8) : limits.width;
    search->next_count = 0;
    select_best(level, count, keep);
    search->work += 10 * count;
    for (uint32_t i = 0; i < count; i++)
      if (i >= keep || search->work > 2 * limits.budget)
        dropped = MIN(dropped, level[i].floor);
      else if (level[i].floor < search->best.cost)
        grow(search, &level[i]);
  }
  return dropped;
}

Beam beam_search(const Task *task, BeamLimits limits, Random *random) {
  g_autoptr(Arena) arena = arena_create();
  const Course *course = task->course;
  Search search = {arena,
                   task,
                   course,
                   random,
                   bound_prices(arena, task),
                   .best.cost = limits.ceiling,
                   .work = 40ULL * course->move_count};
  if (search.prices.cost >= limits.ceiling)
    return (Beam){.bound = search.prices.cost, .work = search.work};
  make_tables(&search);
  rows_init(&search.visited, 2);
  Beginning first = {.position = task->from, .used = task->used, .before = COURSE_NONE};
  for (uint32_t goal = 0; goal < course->goal_count; goal++) {
    first.open |= 1ULL << goal;
    first.price += search.prices.prices[goal];
    first.urge += search.urges[goal];
  }
  consider(&search, first);
  int64_t dropped = run_levels(&search, limits);

  Beam beam = {.bound = MAX(MIN(dropped, search.best.cost), (int64_t)search.prices.cost),
               .work = search.work};
  if ((uint64_t)search.best.cost < limits.ceiling)
    beam.tour = retrace(&search);
  rows_clear(&search.visited);
  g_free(search.visits);
  g_free(search.traces);
  return beam;
}
