// What a search maximizes: a formula over a few sums, which a change to a suite updates in time
// proportional to that change. The sums are whole numbers, so they never drift.
#pragma once

#include "runtime/plan/planning.h"

// Different criteria in one objective.
constexpr uint32_t OBJECTIVE_CRITERION_LIMIT = 8;

// The score of a suite for which the objective has no value, such as one that divides by zero.
constexpr double SCORE_NONE = -1e300;

typedef struct {
  int64_t count, weight;
} Amount;

typedef struct {
  int64_t steps, tests;   // an empty test is none
  int64_t taken, squares; // over the transitions: how often each is taken, and that squared
  int64_t missing;        // goals that the suite must meet and does not
  // The goals that are met, for each criterion in a term. The last is for all other goals.
  Amount met[OBJECTIVE_CRITERION_LIMIT + 1];
} Tally;

// What meeting one goal does to a tally.
typedef struct {
  uint32_t weight;
  uint8_t account; // into `met`
  bool required;
  bool spread; // it is a transition, and the objective has `diversity`
} Stake;

// One step of the formula, in postfix order.
typedef struct {
  const Term *term;
  double number;
  uint32_t account;
} Operation;

typedef struct {
  const Course *course;
  uint32_t test_count;    // the most tests; the course has their `length`
  const Stake *stakes;    // for each goal; a goal that cannot be met, or is already, has none
  const uint32_t *wanted; // the goals that have a stake
  uint32_t wanted_count;
  Amount feasible[OBJECTIVE_CRITERION_LIMIT];
  uint32_t account_count;
  int64_t spread_count;
  Tally empty; // of a suite with no steps
  const Operation *formula;
  uint32_t operation_count;
  uint32_t restart_cost;
  bool minimize;
  bool counts_start; // a goal of the start is counted as met, so the suite must have a test
} Objective;

typedef struct {
  const Planning *planning;
  const Course *course; // trimmed to what a test can do
  uint32_t test_count;
  const bool *known;     // for each goal, whether a written test meets it
  const double *weights; // for each goal
} Problem;

// Null after an error.
Objective *objective_create(Arena *arena, const Problem *problem, Diagnostics *diagnostics);

// The steps, and `restart_cost` for each test.
static inline int64_t objective_cost(const Objective *objective, const Tally *tally) {
  return tally->steps + tally->tests * objective->restart_cost;
}

// The objective's value, negated if it is to be minimized: more is always better.
double objective_score(const Objective *objective, const Tally *tally);

// The value of a term that is not arithmetic.
double objective_term(const Objective *objective, const Operation *operation, const Tally *tally);

// The score's slopes near a tally, by which a move's worth is guessed before it is made.
typedef struct {
  double step, taken, square;
  struct {
    double count, weight;
  } met[OBJECTIVE_CRITERION_LIMIT + 1];
  double goal; // the worth of a typical goal; always positive
} Slopes;

Slopes objective_slopes(const Objective *objective, const Tally *tally);
