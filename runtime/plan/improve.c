// Improves a tour in rounds, and never makes it dearer.
//
// A round first keeps one move for each goal and lets the postman find the cheapest way to make
// those, which mends the tour as a whole, and puts its moves in a new order. Then it sweeps along
// the tour, and plans each stretch again with a beam search, for the goals that only this stretch
// meets; that may meet them by quite other moves. The beam widens whenever a round gains nothing.
// If one stretch has all the goals and sees the whole course, its search also raises the bound.
#include "runtime/plan/beam.h"
#include "runtime/plan/cheapest.h"
#include "runtime/plan/greedy.h"
#include "runtime/plan/postman.h"
#include "runtime/plan/window.h"

#include <stdlib.h>

// A unit of work is about a nanosecond.
static constexpr uint64_t LEAST_BUDGET = 40'000'000;
static constexpr uint64_t BUDGET_FOR_GOAL = 500'000;
static constexpr uint64_t MOST_BUDGET = 1'000'000'000;
static constexpr uint64_t FLOW_WORK = 500; // for each move

static constexpr uint32_t FIRST_WIDTH = 8;
static constexpr uint32_t STRETCH_LIMIT = 300;

typedef struct {
  const Task *task;
  const Course *course;
  Solution *solution;
  Random *random;
  Cutter cutter;
  uint32_t goal_count; // the open ones
  uint32_t *counts;    // for each goal, how often the tour meets it
  uint32_t width;
  uint64_t work, budget;
} Improver;

static uint64_t cost_now(const Improver *improver) {
  return tour_cost(&improver->solution->tour, improver->task);
}

static bool is_done(const Improver *improver) {
  return improver->work >= improver->budget || cost_now(improver) <= improver->solution->bound;
}

// Tidies a draft, which it frees, and takes it unless it is dearer.
static void offer(Improver *improver, Tour draft) {
  Tour tour = greedy_tour(improver->task, &draft);
  improver->work += 50ULL * draft.count + improver->course->goal_count;
  tour_clear(&draft);
  if (!tour_overflows(&tour) && tour_cost(&tour, improver->task) <= cost_now(improver))
    tour_replace(&improver->solution->tour, tour);
  else
    tour_clear(&tour);
}

static void count_goals(Improver *improver, const uint32_t *items, uint32_t count, int change) {
  for (uint32_t i = 0; i < count; i++)
    if (items[i] != TOUR_BREAK)
      for_goals (goal, improver->course, improver->course->moves[items[i]].goals)
        improver->counts[goal] += change;
}

static void recount(Improver *improver) {
  memset(improver->counts, 0, improver->course->goal_count * sizeof *improver->counts);
  count_goals(improver, improver->solution->tour.items, improver->solution->tour.count, 1);
}

// How many open goals would be lost with one more of this move.
static uint32_t count_own_goals(const Improver *improver, uint32_t item) {
  uint32_t count = 0;
  if (item != TOUR_BREAK)
    for_goals (goal, improver->course, improver->course->moves[item].goals)
      count += improver->task->open[goal] && improver->counts[goal] == 1;
  return count;
}

// ---- The whole tour

static void rebalance(Improver *improver) {
  g_autoptr(Arena) arena = arena_create();
  const Tour *tour = &improver->solution->tour;
  Stretch all = {*improver->task, tour->items, tour->count - 1, .reach = 8 * tour->count + 2000};
  Window window = window_cut(arena, &improver->cutter, &all);
  bool *required = arena_new(arena, bool, window.task.course->move_count);
  recount(improver);
  uint32_t first = random_below(improver->random, tour->count);
  for (uint32_t i = 0; i < tour->count; i++) {
    uint32_t at = (first + i) % tour->count;
    if (count_own_goals(improver, tour->items[at]))
      required[window.tour.items[at]] = true;
    else
      count_goals(improver, &tour->items[at], 1, -1);
  }
  Postman postman = postman_tour(&window.task, required, &window.tour, improver->random);
  improver->work += window.work + FLOW_WORK * window.task.course->move_count;
  if (!postman.tour.count)
    return;
  Tour draft = {};
  window_paste(&window, &postman.tour, &draft);
  tour_clear(&postman.tour);
  offer(improver, draft);
}

typedef struct {
  uint64_t key;
  uint32_t begin, count;
} Test;

static int compare_tests(const void *left, const void *right) {
  const Test *a = left, *b = right;
  if (a->key != b->key)
    return a->key < b->key ? -1 : 1;
  return a->begin < b->begin ? -1 : 1;
}

// Orders the tests by the least hash of their positions, which tends to bring together those that
// have many in common.
static void gather_tests(Improver *improver) {
  Tour *tour = &improver->solution->tour, sorted = {};
  g_autofree Test *tests = g_new(Test, tour->test_count);
  uint64_t salt = random_next(improver->random);
  for (uint32_t i = 0, at = 0; i < tour->test_count; i++, at++) {
    Test test = {i || !improver->task->used ? UINT64_MAX : 0, at};
    for (; tour->items[at] != TOUR_BREAK; at++)
      test.key = MIN(test.key, random_mix(salt + improver->course->moves[tour->items[at]].target));
    tests[i] = (Test){test.key, test.begin, at + 1 - test.begin};
  }
  qsort(tests, tour->test_count, sizeof *tests, compare_tests);
  for (uint32_t i = 0; i < tour->test_count; i++)
    tour_append(&sorted, tour->items + tests[i].begin, tests[i].count);
  tour_replace(tour, sorted);
}

// ---- Stretches

// Takes items from the front of `items` out of the counts, while they have no more than `most`
// goals of their own, which it lists. Where tests are short, it stops at the end of one.
static uint32_t lift_stretch(Improver *improver, Stretch *stretch, uint32_t *goals, uint32_t left,
                             uint32_t most) {
  const uint32_t *items = stretch->items;
  uint32_t count = 0, own = 0, last_break = 0;
  left = most >= improver->goal_count ? left : MIN(left, STRETCH_LIMIT);
  for (; count < left && (own += count_own_goals(improver, items[count])) <= most; count++) {
    count_goals(improver, &items[count], 1, -1);
    last_break = items[count] == TOUR_BREAK ? count : last_break;
  }
  bool short_tests = improver->course->length != COURSE_NONE && last_break > count / 2;
  if (count && items[count] != TOUR_BREAK && (short_tests || items[count - 1] == TOUR_BREAK)) {
    count_goals(improver, items + last_break, count - last_break, 1);
    count = last_break;
  }
  for (uint32_t i = 0; i < count; i++)
    if (items[i] != TOUR_BREAK)
      for_goals (goal, improver->course, improver->course->moves[items[i]].goals)
        if (improver->task->open[goal] && !improver->counts[goal]) {
          goals[stretch->goal_count++] = goal;
          improver->counts[goal] = 1; // so that it is listed once
        }
  for (uint32_t i = 0; i < stretch->goal_count; i++)
    improver->counts[goals[i]] = 0;
  return count;
}

// Appends the stretch to `out`, or one that costs no more.
static void replan_stretch(Improver *improver, const Stretch *stretch, bool is_all, Tour *out) {
  g_autoptr(Arena) arena = arena_create();
  Window window = window_cut(arena, &improver->cutter, stretch);
  uint64_t cost = tour_cost(&window.tour, &window.task);
  BeamLimits limits = {cost + !is_all, improver->width, (improver->budget - improver->work) / 2};
  Beam beam = beam_search(&window.task, limits, improver->random);
  improver->work += 20 * window.work + beam.work;
  if (is_all && window.whole)
    improver->solution->bound = MAX(improver->solution->bound, beam.bound);
  window_paste(&window, beam.tour.count ? &beam.tour : &window.tour, out);
  tour_clear(&beam.tour);
}

// Moves a task's `from` and `used` along some items.
static void advance(Task *task, const uint32_t *items, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    task->from = items[i] == TOUR_BREAK ? 0 : task->course->moves[items[i]].target;
    task->used = items[i] == TOUR_BREAK ? 0 : task->used + 1;
  }
}

static void sweep(Improver *improver, uint32_t most) {
  const Tour *tour = &improver->solution->tour;
  Tour out = {};
  Task here = *improver->task;
  recount(improver);
  uint32_t at = 0, test_end = 0, goals[BEAM_GOAL_LIMIT];
  while (at + 1 < tour->count && improver->work < improver->budget) {
    // A first stretch of any size moves all the others' borders.
    uint32_t size =
        at || most >= improver->goal_count ? most : 1 + random_below(improver->random, most);
    Stretch stretch = {here, tour->items + at, .goals = goals};
    stretch.count = lift_stretch(improver, &stretch, goals, tour->count - 1 - at, size);
    uint32_t begin = out.count, end = at + MAX(stretch.count, 1);
    if (stretch.count) {
      for (test_end = MAX(test_end, end); tour->items[test_end] != TOUR_BREAK;)
        test_end++;
      bool is_all = stretch.count + 1 == tour->count;
      stretch.task.rejoins = test_end > end;
      stretch.task.reserved = test_end - end;
      stretch.task.to = test_end > end ? improver->course->moves[tour->items[end]].source : 0;
      stretch.reach = is_all ? 2000 + MIN(500 * improver->width, 100'000)
                             : 1000 + 30 * MIN(improver->width, 100);
      replan_stretch(improver, &stretch, is_all, &out);
      count_goals(improver, out.items + begin, out.count - begin, 1);
    } else {
      tour_add(&out, tour->items[at]);
    }
    advance(&here, out.items + begin, out.count - begin);
    at = end;
  }
  tour_append(&out, tour->items + at, tour->count - at);
  offer(improver, out);
}

void improve_tour(const Task *task, Solution *solution, uint32_t effort, Random *random) {
  const Course *course = task->course;
  if (tour_cost(&solution->tour, task) <= solution->bound)
    return;
  g_autoptr(Arena) arena = arena_create();
  Improver improver = {task,
                       course,
                       solution,
                       random,
                       cutter_create(arena, course),
                       .counts = arena_new(arena, uint32_t, course->goal_count),
                       .width = FIRST_WIDTH};
  for (uint32_t goal = 0; goal < course->goal_count; goal++)
    improver.goal_count += task->open[goal];
  improver.budget =
      MIN(LEAST_BUDGET + BUDGET_FOR_GOAL * improver.goal_count, MOST_BUDGET) / 100 * effort;

  uint64_t balancing = 0; // the work that went into that
  while (!is_done(&improver)) {
    uint64_t before = cost_now(&improver), work = improver.work;
    if (balancing <= work / 4) {
      rebalance(&improver);
      balancing += improver.work - work;
    } else if (course->length == COURSE_NONE) {
      improver.work += course->position_count;
      offer(&improver, postman_shuffle(task, &solution->tour, random));
    }
    gather_tests(&improver);
    if (!is_done(&improver) && improver.goal_count <= BEAM_GOAL_LIMIT)
      sweep(&improver, BEAM_GOAL_LIMIT);
    if (!is_done(&improver))
      sweep(&improver, 12 + random_below(random, BEAM_GOAL_LIMIT - 11));
    if (cost_now(&improver) == before)
      improver.width += MIN(improver.width, 1 << 16) / 2;
  }
}
