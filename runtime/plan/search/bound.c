// A bound on an objective: the range of each term, carried through the arithmetic.
//
// The range of a share comes from a schedule. A goal that is d events from the start can be met
// only by a test's event d + 1 or a later one, and all the tests' k-th events together meet no more
// than so many goals. The sets of goals that fit such a schedule form a matroid, so placing the
// heaviest first, each as early as it can go, gives the most weight and the most goals.
#include "runtime/plan/search/bound.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
  uint32_t weight, earliest;
} Job;

typedef struct {
  double low, high;
} Range;

static int heaviest_first(const void *first, const void *second) {
  const Job *a = first, *b = second;
  return (a->weight < b->weight) - (a->weight > b->weight);
}

// Gives the most goals of an account that one move meets, and the first event for each goal.
static uint32_t survey_moves(const Objective *objective, uint32_t account, uint32_t *earliest) {
  const Course *course = objective->course;
  uint32_t most = 0;
  for (const Move *move = course->moves; move < course->moves + course->move_count; move++) {
    uint32_t count = 0;
    for_goals (goal, course, move->goals) {
      count += objective->stakes[goal].account == account;
      earliest[goal] = MIN(earliest[goal], course->from_start[move->source]);
    }
    most = MAX(most, count);
  }
  return most;
}

static Amount most_met(const Objective *objective, uint32_t account) {
  g_autoptr(Arena) arena = arena_create();
  const Course *course = objective->course;
  uint32_t *earliest = course_blank(arena, course->goal_count), job_count = 0;
  uint64_t room = (uint64_t)objective->test_count * survey_moves(objective, account, earliest);
  Job *jobs = arena_new(arena, Job, objective->wanted_count);
  for (uint32_t goal = 0; goal < course->goal_count; goal++)
    if (objective->stakes[goal].account == account)
      jobs[job_count++] = (Job){objective->stakes[goal].weight, earliest[goal]};
  qsort(jobs, job_count, sizeof *jobs, heaviest_first);

  // `skips` leads from a full event towards the next one that has room.
  uint32_t *used = arena_new(arena, uint32_t, course->length + 1);
  uint32_t *skips = arena_new(arena, uint32_t, course->length + 1);
  Amount met = objective->empty.met[account];
  for (const Job *job = jobs; job < jobs + job_count; job++) {
    uint32_t event = MIN(job->earliest, course->length);
    for (; skips[event]; event += skips[event])
      skips[event] += skips[event + skips[event]];
    if (event == course->length)
      continue;
    skips[event] = ++used[event] == room;
    met.count++;
    met.weight += job->weight;
  }
  return met;
}

bool objective_may_meet_all(const Objective *objective) {
  for (uint32_t account = 0; account < objective->account_count; account++)
    if (most_met(objective, account).count < objective->feasible[account].count)
      return false;
  return true;
}

static Range combine(Operator op, Range a, Range b) {
  if (op == OPERATOR_ADD)
    return (Range){a.low + b.low, a.high + b.high};
  if (op == OPERATOR_SUBTRACT)
    return (Range){a.low - b.high, a.high - b.low};
  // A suite that divides by zero has no score, so a divisor may come as close as it likes.
  if (op == OPERATOR_DIVIDE && b.low < 0 && b.high >= 0)
    return (Range){-INFINITY, INFINITY};
  Range range = {INFINITY, -INFINITY};
  for (int corner = 0; corner < 4; corner++) {
    double x = corner & 1 ? a.low : a.high, y = corner & 2 ? b.low : b.high;
    double value = x == 0 ? 0 : op == OPERATOR_DIVIDE ? x / y : y == 0 ? 0 : x * y;
    range = isnan(value) ? (Range){-INFINITY, INFINITY}
                         : (Range){MIN(range.low, value), MAX(range.high, value)};
  }
  return range;
}

double objective_bound(const Objective *objective, uint64_t fewest_steps, const Tests *found) {
  Tally least = objective->empty,
        most = {(int64_t)objective->test_count * objective->course->length};
  least.steps = fewest_steps;
  // Diversity is highest when no transition is taken twice.
  most.taken = most.squares = MIN(most.steps, objective->spread_count);
  for (uint32_t account = 0; account < objective->account_count; account++)
    most.met[account] = most_met(objective, account);

  g_autofree Range *stack = g_new0(Range, objective->operation_count + 1);
  Range *top = stack;
  for (uint32_t i = 0; i < objective->operation_count; i++) {
    const Operation *operation = &objective->formula[i];
    if (operation->term->kind != TERM_ARITHMETIC) {
      *++top = (Range){objective_term(objective, operation, &least),
                       objective_term(objective, operation, &most)};
      TermKind kind = operation->term->kind;
      if (found && kind != TERM_NUMBER && kind != TERM_STEPS)
        top->high = fmin(top->high, relax_term(objective, operation, found));
    } else if (operation->term->op == OPERATOR_NEGATE) {
      *top = (Range){-top->high, -top->low};
    } else {
      g_assert(top > stack + 1);
      top--;
      *top = combine(operation->term->op, top[0], top[1]);
    }
  }
  double bound = objective->minimize ? -top->low : top->high;
  return isnan(bound) ? INFINITY : bound;
}
