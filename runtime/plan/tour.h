// A tour is all the tests of a suite in a row, and a task is what they have to do.
#pragma once

#include "runtime/plan/course.h"

constexpr uint32_t TOUR_BREAK = UINT32_MAX;

// The most moves in a tour. They can be as many as the square of a model's size.
constexpr uint32_t TOUR_LIMIT = 10'000'000;

constexpr uint32_t RESTART_COST_LIMIT = 1'000'000;

// Start with `(Tour){}`.
typedef struct {
  uint32_t *items; // moves, with a TOUR_BREAK after each test
  uint32_t count;
  uint32_t test_count;
} Tour;

void tour_add(Tour *tour, uint32_t item);
void tour_append(Tour *tour, const uint32_t *items, uint32_t count);
void tour_clear(Tour *tour);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tour, tour_clear)

// Frees `tour`, and gives it what `other` had.
void tour_replace(Tour *tour, Tour other);

// Whether it was given up at TOUR_LIMIT, and so may leave goals open.
static inline bool tour_overflows(const Tour *tour) {
  return tour->count - tour->test_count > TOUR_LIMIT;
}

// The number of moves in its longest test.
uint32_t tour_longest(const Tour *tour);

typedef struct {
  const Course *course; // with the `length` of a test
  const bool *open;     // for each goal, whether to meet it; a test from the start can meet each
  uint32_t restart_cost;
  // Where the first test goes on from, and the moves that it has made; both 0 for a fresh one.
  uint32_t from, used;
  // For a stretch inside a test: the last test does not end, but gets to the position `to` with
  // `reserved` moves to spare.
  bool rejoins;
  uint32_t to, reserved;
} Task;

// Its moves, and `restart_cost` for each test after the first.
uint64_t tour_cost(const Tour *tour, const Task *task);
