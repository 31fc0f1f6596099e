// Bounds by duality. Put a price on each goal: a dynamic programme over positions and steps then
// finds the cheapest or the dearest single test, and that test bounds every suite. Any prices give
// a true bound, and each round moves them so as to tighten it. A round takes length × moves.
#include "runtime/plan/search/bound.h"

#include <math.h>

// A unit is one move at one step.
static constexpr uint64_t WORK = 30'000'000;
static constexpr uint64_t FEWEST_ROUNDS = 100;
static constexpr uint64_t ROUNDS_FOR_A_GOAL = 50;

// Keeps a bound true in spite of rounding.
static constexpr double MARGIN = 1e-9;

typedef struct {
  const Objective *objective;
  const Course *course;
  uint32_t rounds;
  double *prices; // for each goal
  double *fares;  // for each move: the prices of its goals
  // For each number of steps and each position: the least price of getting there, and the last
  // move.
  double *totals;
  uint32_t *ways;
  // The test that was last found.
  uint32_t *counts; // for each goal
  uint32_t steps;
} Market;

static void fill_table(const Market *market, double sign) {
  const Course *course = market->course;
  size_t width = course->position_count;
  for (uint32_t move = 0; move < course->move_count; move++) {
    market->fares[move] = 0;
    for_goals (goal, course, course->moves[move].goals)
      market->fares[move] += sign * market->prices[goal];
  }
  for (size_t cell = 1; cell < (course->length + 1) * width; cell++)
    market->totals[cell] = INFINITY;
  for (size_t row = 0; row < course->length * width; row += width)
    for (uint32_t move = 0; move < course->move_count; move++) {
      double total = market->totals[row + course->moves[move].source] + market->fares[move];
      size_t cell = row + width + course->moves[move].target;
      market->ways[cell] = total < market->totals[cell] ? move : market->ways[cell];
      market->totals[cell] = MIN(market->totals[cell], total);
    }
}

// Finds the test with the lowest price for each step, or else the highest in all; gives that price.
static double find_test(Market *market, bool thrifty) {
  const Course *course = market->course;
  size_t width = course->position_count, end = 0;
  fill_table(market, thrifty ? 1 : -1);
  double least = INFINITY;
  for (uint32_t steps = 1; steps <= course->length; steps++)
    for (size_t cell = steps * width, position = 0; position < width; cell++, position++)
      if (course->may_end[position] && market->totals[cell] < least * (thrifty ? steps : 1)) {
        least = market->totals[cell] / (thrifty ? steps : 1);
        end = cell;
      }
  for (uint32_t goal = 0; goal < course->goal_count; goal++)
    market->counts[goal] = 0;
  for (market->steps = 0; end >= width; market->steps++) {
    const Move *move = &course->moves[market->ways[end]];
    for_goals (goal, course, move->goals)
      market->counts[goal]++;
    end = end - move->target - width + move->source;
  }
  return thrifty ? least : -least;
}

// Let x be each transition's share of a suite's steps; diversity falls as |x| grows. If no test
// pays less than m for a step at the prices y, then m ≤ x·y ≤ |x| |y|. The best prices are the
// shortest x that any mixture of tests has, and Frank and Wolfe's method approaches it from the
// suite's own.
static double relax_diversity(Market *market, const Tests *found) {
  const Objective *objective = market->objective;
  const Course *course = market->course;
  for (uint32_t test = 0; test < found->count; test++)
    for (uint32_t i = 0; i < found->sizes[test]; i++)
      for_goals (goal, course, course->moves[test_moves(found, test)[i]].goals)
        market->prices[goal] += objective->stakes[goal].spread / (double)found->tally.taken;
  double least = 0; // of |x|²
  for (uint32_t round = 0; round < market->rounds; round++) {
    double price = find_test(market, true), own = 0, gap = 0;
    for (uint32_t goal = 0; goal < course->goal_count; goal++) {
      market->counts[goal] *= objective->stakes[goal].spread;
      double difference = market->prices[goal] - (double)market->counts[goal] / market->steps;
      own += market->prices[goal] * market->prices[goal];
      gap += difference * difference;
    }
    least = MAX(least, price * price / own);
    if (own - price < own / 10'000)
      break;
    double stride = MIN((own - price) / gap, 1);
    for (uint32_t goal = 0; goal < course->goal_count; goal++)
      market->prices[goal] +=
          stride * ((double)market->counts[goal] / market->steps - market->prices[goal]);
  }
  return 1 / (1 + sqrt(MAX(objective->spread_count * least - 1 - MARGIN, 0)));
}

// With prices between 0 and each goal's worth, a suite meets at most all the worth above the
// prices, and the price of the dearest test once for each of its tests. This is Lagrange's
// relaxation, and the prices follow its subgradient with Polyak's strides.
static double relax_share(Market *market, const Operation *operation, const Tests *found) {
  const Objective *objective = market->objective;
  uint32_t account = operation->account, goal_count = market->course->goal_count;
  bool weighted = operation->term->kind == TERM_WEIGHTED;
  Amount all = objective->feasible[account];
  g_autofree double *worths = g_new0(double, goal_count);
  g_autofree double *slopes = g_new0(double, goal_count);
  for (uint32_t goal = 0; goal < goal_count; goal++)
    if (objective->stakes[goal].account == account)
      worths[goal] =
          weighted ? (double)objective->stakes[goal].weight / all.weight : 1.0 / all.count;
  double reached = objective_term(objective, operation, &found->tally), least = 1;
  for (uint32_t round = 0; round < market->rounds && least > reached + MARGIN; round++) {
    double bound = 1 + objective->test_count * find_test(market, false), square = 0;
    for (uint32_t goal = 0; goal < goal_count; goal++) {
      double price = market->prices[goal];
      double slope = (double)objective->test_count * market->counts[goal] - 1;
      slopes[goal] = (slope > 0 ? price > 0 : price < worths[goal]) ? slope : 0;
      bound -= price;
      square += slopes[goal] * slopes[goal];
    }
    least = MIN(least, bound);
    if (square == 0)
      break;
    double stride = (bound - reached) / square * 2 * (market->rounds - round) / market->rounds;
    for (uint32_t goal = 0; goal < goal_count; goal++)
      market->prices[goal] = CLAMP(market->prices[goal] - stride * slopes[goal], 0, worths[goal]);
  }
  if (least <= reached + MARGIN)
    return reached;
  return weighted ? least + MARGIN : floor((least + MARGIN) * all.count) / all.count;
}

double relax_term(const Objective *objective, const Operation *operation, const Tests *found) {
  const Course *course = objective->course;
  uint64_t cells = (course->length + 1ULL) * course->position_count;
  uint64_t rounds =
      WORK / ((uint64_t)course->length * course->move_count + cells + course->goal_count);
  if (rounds < FEWEST_ROUNDS || !found->tally.steps ||
      objective_term(objective, operation, &found->tally) == 1)
    return 1;
  g_autoptr(Arena) arena = arena_create();
  Market market = {objective,
                   course,
                   MIN(rounds, ROUNDS_FOR_A_GOAL * course->goal_count),
                   arena_new(arena, double, course->goal_count),
                   arena_new(arena, double, course->move_count),
                   arena_new(arena, double, cells),
                   arena_new(arena, uint32_t, cells),
                   arena_new(arena, uint32_t, course->goal_count)};
  return operation->term->kind == TERM_DIVERSITY ? relax_diversity(&market, found)
                                                 : relax_share(&market, operation, found);
}
