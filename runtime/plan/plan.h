// From a suite to its tests. Nothing here prints, and a plan lives in the arena that it is given:
// it does not need the graph afterwards.
#pragma once

#include "runtime/explore/check.h"

// Its transition has the outcome that the plan assumes.
typedef Step PlanStep;

// A walk from the start configuration. It has no steps if the start meets a goal by itself.
typedef struct {
  const char *name; // "smoke 1"
  PlanStep *steps;
  uint32_t step_count;
} PlanTest;

// How much of one criterion a plan meets. The destinations of `reach` count as one criterion.
typedef struct {
  const char *name; // as the suite writes it: "transitions", "sequences(3)", "reach"
  // `total` includes the infeasible goals. What is neither covered nor infeasible was not found
  // in an incomplete graph, or was not worth its steps to an objective.
  uint32_t covered, total, infeasible;
  uint32_t written; // how many of the covered goals only the plan's `written` tests meet
} Coverage;

typedef enum : uint8_t {
  UNMET_NEVER_ENABLED, // its state is reached, but never with the guard or condition true
  UNMET_UNREACHABLE,   // no test gets to its state
  UNMET_NO_END,        // no end state can be reached after it
  UNMET_TOO_LONG,      // it needs a test of `length_needed` events
  UNMET_EXCLUDED,      // `without` names it, or cuts every way to it
  UNMET_NOT_FOUND,     // the graph is incomplete, and searching on did not find it
  UNMET_AVOIDED,       // in a plan made during a run: every way to meet it takes an avoided edge
} UnmetReason;

typedef struct {
  uint32_t criterion; // into the plan's `coverage`
  UnmetReason reason;
  uint32_t length_needed;
  const char *goal;        // "`pay` in `Catalog`"
  const char *explanation; // "it needs a test of 7 events, and `length` is 5"
  Span span;               // where the goal is declared
  // For UNMET_AVOIDED: the transition of an avoided edge, and whether it is the goal's own last
  // step.
  const Transition *obstacle;
  bool own;
} UnmetGoal;

// A plan lists no more unmet goals than this for each criterion; `coverage` counts them all.
constexpr uint32_t PLAN_UNMET_LIMIT = 1000;

// A part of an objective that is not arithmetic.
typedef struct {
  const char *name; // "weighted(transitions)"
  double value;
} PlanTerm;

// How a suite does by its objective.
typedef struct {
  // No suite within the budget does better than `bound`, which is infinite if nothing is known.
  double value, bound;
  bool best;              // the value is the bound
  uint32_t tests, length; // the budget: the suite's own, or the one that it was given
  PlanTerm *terms;
  uint32_t term_count;
} Score;

typedef struct {
  const Suite *suite;
  const char *name; // the suite's, or else its model's
  PlanTest *tests;
  uint32_t test_count;
  // The script's `test … of` cases that the plan relies on: they meet goals that it leaves out, so
  // whoever runs or exports the suite has to take them along. They are not in `steps` or `cost`.
  const Replay **written;
  uint32_t written_count;
  uint32_t length;                         // the suite's, or 0; a walk always has one
  uint64_t walk_events, walk_milliseconds; // of `walk:`; both 0 if there is none
  uint64_t steps;
  // Events, plus `restart_cost` for each test after the first. No suite that meets the same goals
  // costs less than `lower_bound`.
  uint64_t cost, lower_bound;
  bool proved;   // no such suite is cheaper
  bool complete; // the graph had every configuration; if not, `proved` is false
  Coverage *coverage;
  uint32_t coverage_count;
  UnmetGoal *unmet;
  uint32_t unmet_count;
  const Score *score; // null without an objective
} Plan;

typedef struct {
  uint64_t seed;
  const Replay *replays; // those of Checked, of any model
  size_t replay_count;
  bool streamed;    // a walk's plan has no tests: its caller walks
  uint32_t threads; // that a search may use; 0 is one for each core
  // Is told a search's best score so far, now and then; or is null. More is better.
  void (*report)(void *self, double score);
  void *self;
} PlanOptions;

// Plans `suite` over the graph of its model. Returns null after an error, such as a setting out of
// range or a fault in a `reach` condition. Unmet goals are no error: they are in the plan, and the
// first few of each criterion are also warnings in `diagnostics`. `options` may be null.
// An incomplete graph is expanded further, by the same steps whatever the suite and the seed.
const Plan *plan_suite(Arena *arena, const Script *script, const Suite *suite, Graph *graph,
                       const PlanOptions *options, Diagnostics *diagnostics);
