// Small random models with an interpreter of their own, so that a plan can be replayed, recounted
// and compared with brute force by code that shares nothing with the planner.
#pragma once

#include "base/random.h"
#include "runtime/plan/plan.h"

constexpr int SKETCH_STATES = 64;
constexpr int SKETCH_RULES = 256;

// There are two variables, each 0..2. A variable of -1 is none.
typedef struct {
  int from, to, event;
  int guard_variable, guard_value;
  bool guard_equal;
  int set_variable, set_value; // a value of -1 counts round; -2 takes the first argument
  int parameter_count;         // each is 0 or 1
  int tag;                     // or -1
  bool excluded;
} SketchRule;

typedef struct {
  int state_count, rule_count;
  bool has_end, ends[SKETCH_STATES];
  SketchRule rules[SKETCH_RULES];
  int length, restart_cost; // a length of 0 is none
} Sketch;

typedef struct {
  int states, rules; // at most
  bool guarded, limited, excluding;
} SketchOptions;

Sketch sketch_random(Random *random, SketchOptions options);

// The model `M`, and a suite of it with these entries beside the sketch's settings.
char *sketch_script(const Sketch *sketch, const char *entries);

typedef struct {
  int state, variables[2];
} Spot;

// A rule and its arguments, as bits.
typedef struct {
  int rule, arguments;
} Call;

// False, and no change, if the call is not possible there. It ignores `excluded`.
bool sketch_take(const Sketch *sketch, Spot *spot, Call call);

#define for_calls(call, sketch)                                                                    \
  for (Call call = {}; call.rule < (sketch)->rule_count;                                           \
       call = call.arguments + 1 < 1 << (sketch)->rules[call.rule].parameter_count                 \
                  ? (Call){call.rule, call.arguments + 1}                                          \
                  : (Call){call.rule + 1})

static inline bool sketch_may_end(const Sketch *sketch, Spot spot) {
  return !sketch->has_end || sketch->ends[spot.state];
}

// Nine for each state.
static inline int spot_number(Spot spot) {
  return spot.state * 9 + spot.variables[0] * 3 + spot.variables[1];
}

Call sketch_call(const Sketch *sketch, const PlanStep *step);

// Asserts that each test is possible, ends where it may, and keeps to `length` and `without`; and
// that the plan's steps and cost add up.
void sketch_replay(const Sketch *sketch, const Plan *plan);

typedef struct {
  const Plan *plan;
  Graph *graph;
  Diagnostics diagnostics;
} Planned;

// Plans the first suite of a script that must compile.
Planned script_plan(Arena *arena, const char *text, uint64_t seed, uint32_t configuration_limit);
