// What a criterion means for a sketch, worked out the slow and plain way.
#pragma once

#include "tests/unit/plan/sketch.h"

typedef enum {
  KIND_STATES,
  KIND_EVENTS,
  KIND_TRANSITIONS,
  KIND_PAIRS,
  KIND_TRIPLES,
  KIND_INTERACTIONS,
  KIND_VALUES,
  KIND_REQUIREMENTS,
  KIND_BY,
  KIND_REACH,
  KIND_COUNT,
} Kind;

// The entry of a suite that asks for it.
const char *kind_entry(Kind kind);

// Every walk of a sketch, folded into the configuration and as much of the past as `kinds` need.
typedef struct Unfolding Unfolding;

// `kinds` has a bit for each Kind. The result lives in the arena.
Unfolding *unfold(Arena *arena, const Sketch *sketch, unsigned kinds);

// Of the goals of some kinds: how many some test can meet, and how many the plan's tests meet.
uint32_t brute_feasible(const Unfolding *self, unsigned kinds);
uint32_t brute_recount(const Unfolding *self, unsigned kinds, const Plan *plan);

// The least cost of meeting all feasible goals. The time doubles with each of them.
uint64_t brute_cheapest(const Unfolding *unfolding);
