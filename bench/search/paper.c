// A suite is tests × length slots, each with any event or a filler; fillers are a tenth of what is
// drawn. A change puts a random one in a random slot. The energy is a penalty for each event that
// does not start where the last one ended, less the objective. The first temperature accepts 93% of
// uphill changes, each next one is 0.95 of the last, and the search ends when they are frozen or
// twenty cold temperatures bring nothing.
//
// The paper leaves the rest open, and it is chosen in the method's favour: the energy holds the
// very objective that it is scored by, is updated in constant time, and knows that a test begins at
// the start. A suite is scored by its tests as far as they are continuous.
#include "bench/search/paper.h"

#include "base/random.h"
#include "runtime/explore/distances.h"

#include <math.h>
#include <string.h>

static constexpr uint32_t FILLER = UINT32_MAX;

// At 270 events, this tries each possible change about once for each temperature.
static constexpr uint32_t TRIES_FOR_A_SLOT = 300;

typedef struct {
  uint32_t from, to;
  double weight; // its share of all
} Event;

typedef struct {
  uint32_t *counts;
  double weight;
  int64_t taken, squares;
} Sums;

typedef struct {
  Event *events;
  uint32_t event_count, length, slot_count;
  uint32_t *slots;
  Sums sums;
  int64_t breaks;
  double penalty;
  Random random;
} Annealer;

static inline void count_event(const Annealer *annealer, Sums *sums, uint32_t event, int sign) {
  if (event == FILLER)
    return;
  int64_t before = sums->counts[event];
  sums->counts[event] += sign;
  sums->taken += sign;
  sums->squares += 2 * before * sign + 1;
  if (!before || !sums->counts[event])
    sums->weight += sign * annealer->events[event].weight;
}

static inline double objective(const Annealer *annealer, const Sums *sums) {
  double taken = sums->taken;
  double spread = sqrt((double)annealer->event_count * sums->squares - taken * taken);
  return 3 * sums->weight + (sums->taken ? taken / (taken + spread) : 0);
}

static inline double energy(const Annealer *annealer) {
  return annealer->penalty * annealer->breaks - objective(annealer, &annealer->sums);
}

// The discontinuities around an event that comes in state `at` and before the event `next`.
static inline int count_breaks(const Annealer *annealer, uint32_t at, uint32_t event,
                               uint32_t next) {
  int count = event != FILLER && annealer->events[event].from != at;
  if (event != FILLER)
    at = annealer->events[event].to;
  return count + (next != FILLER && annealer->events[next].from != at);
}

// Gives what was in the slot.
static inline uint32_t replace(Annealer *annealer, uint32_t slot, uint32_t event) {
  const uint32_t *slots = annealer->slots;
  uint32_t first = slot - slot % annealer->length, before = slot, after = slot + 1,
           old = slots[slot];
  while (before > first && slots[before - 1] == FILLER)
    before--;
  while (after < first + annealer->length && slots[after] == FILLER)
    after++;
  uint32_t at = before > first ? annealer->events[slots[before - 1]].to : 0;
  uint32_t next = after < first + annealer->length ? slots[after] : FILLER;
  annealer->breaks +=
      count_breaks(annealer, at, event, next) - count_breaks(annealer, at, old, next);
  count_event(annealer, &annealer->sums, old, -1);
  count_event(annealer, &annealer->sums, event, 1);
  annealer->slots[slot] = event;
  return old;
}

static inline uint32_t draw_event(Annealer *annealer) {
  uint32_t event = random_below(&annealer->random, annealer->event_count * 11 / 10);
  return event < annealer->event_count ? event : FILLER;
}

static double continuous_score(const Annealer *annealer) {
  g_autofree uint32_t *counts = g_new0(uint32_t, annealer->event_count);
  Sums sums = {counts};
  for (uint32_t first = 0; first < annealer->slot_count; first += annealer->length)
    for (uint32_t slot = first, at = 0; slot < first + annealer->length; slot++) {
      uint32_t event = annealer->slots[slot];
      if (count_breaks(annealer, at, event, FILLER))
        break;
      count_event(annealer, &sums, event, 1);
      at = event == FILLER ? at : annealer->events[event].to;
    }
  return objective(annealer, &sums);
}

// Gives the mean rise of the uphill changes that were tried.
static double equilibrate(Annealer *annealer, double temperature, uint64_t tries) {
  double now = energy(annealer), rises = 0;
  uint64_t rise_count = 0;
  for (; tries; tries--) {
    uint32_t slot = random_below(&annealer->random, annealer->slot_count);
    Sums sums = annealer->sums;
    int64_t breaks = annealer->breaks;
    uint32_t event = draw_event(annealer), old = replace(annealer, slot, event);
    double rise = energy(annealer) - now;
    rises += MAX(rise, 0);
    rise_count += rise > 0;
    if (rise <= 0 ||
        (rise < 21 * temperature && random_real(&annealer->random) < exp(-rise / temperature))) {
      now += rise;
      continue;
    }
    count_event(annealer, &annealer->sums, event, -1);
    count_event(annealer, &annealer->sums, old, 1);
    annealer->slots[slot] = old;
    annealer->sums = sums;
    annealer->breaks = breaks;
  }
  return rises / rise_count;
}

// Only the events that a test can reach take part.
static void list_events(Arena *arena, Annealer *annealer, const Experiment *experiment) {
  const Graph *graph = experiment->graph;
  const uint32_t *depths = distances_from(arena, graph, 0, nullptr);
  double total = 0;
  for (uint32_t at = 0; at < graph->configuration_count && depths[at] < experiment->length; at++)
    for (uint32_t edge = graph->outgoing[at].first; edge < graph->outgoing[at].end; edge++) {
      double weight = experiment->weights[graph_step(graph, edge).transition->index];
      arena_push(arena, annealer->events, annealer->event_count,
                 (Event){at, graph->edges[edge].target, weight});
      total += weight;
    }
  for (uint32_t event = 0; event < annealer->event_count; event++)
    annealer->events[event].weight /= total;
}

void paper_anneal(const Experiment *experiment) {
  constexpr int PATIENCE = 20;
  g_autoptr(Arena) arena = arena_create();
  Annealer annealer = {.length = experiment->length,
                       .slot_count = experiment->tests * experiment->length,
                       .random = {experiment->seed}};
  list_events(arena, &annealer, experiment);
  g_assert(annealer.event_count > 0);
  double unit = 3.0 / annealer.event_count;
  annealer.penalty = experiment->penalty * unit;
  annealer.sums.counts = arena_new(arena, uint32_t, annealer.event_count);
  annealer.slots = memset(arena_new(arena, uint32_t, annealer.slot_count), 0xFF,
                          annealer.slot_count * sizeof(uint32_t));
  for (uint32_t slot = 0; slot < annealer.slot_count; slot++)
    replace(&annealer, slot, draw_event(&annealer));

  double temperature = equilibrate(&annealer, INFINITY, annealer.slot_count) / -log(0.93);
  double freezing = unit / 10 / (30 * G_LN2), lowest = INFINITY, best = 0;
  for (int idle = 0; temperature > freezing && idle < PATIENCE;) {
    equilibrate(&annealer, temperature, (uint64_t)TRIES_FOR_A_SLOT * annealer.slot_count);
    idle = energy(&annealer) < lowest || temperature > unit ? 0 : idle + 1;
    lowest = MIN(lowest, energy(&annealer));
    best = MAX(best, continuous_score(&annealer));
    experiment->report(experiment->self, best);
    temperature *= 0.95;
  }
}
