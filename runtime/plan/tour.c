#include "runtime/plan/tour.h"

#include "runtime/explore/table.h"

void tour_add(Tour *tour, uint32_t item) {
  array_push(tour->items, tour->count, item);
  tour->count++;
  tour->test_count += item == TOUR_BREAK;
}

void tour_append(Tour *tour, const uint32_t *items, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    tour_add(tour, items[i]);
}

void tour_clear(Tour *tour) {
  tour_replace(tour, (Tour){});
}

void tour_replace(Tour *tour, Tour other) {
  g_free(tour->items);
  *tour = other;
}

uint32_t tour_longest(const Tour *tour) {
  uint32_t longest = 0;
  for (uint32_t at = 0, length = 0; at < tour->count; at++) {
    length = tour->items[at] == TOUR_BREAK ? 0 : length + 1;
    longest = MAX(longest, length);
  }
  return longest;
}

uint64_t tour_cost(const Tour *tour, const Task *task) {
  uint32_t restarts = tour->test_count ? tour->test_count - 1 : 0;
  return tour->count - tour->test_count + (uint64_t)task->restart_cost * restarts;
}
