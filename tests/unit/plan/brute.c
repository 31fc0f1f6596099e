#include "tests/unit/plan/brute.h"

#include "runtime/explore/table.h"

static constexpr int FAR = 1 << 20;
static constexpr int CALLS = 8 * 32; // eight lists of arguments for each event

typedef struct {
  Spot spot;
  Call past[2]; // the last first; rule -1 if there is none
} Place;

typedef struct {
  int from, to;
  Call call;
  int goals[16], goal_count;
} Way;

struct Unfolding {
  Arena *arena;
  const Sketch *sketch;
  unsigned kinds;
  bool interacts[CALLS][CALLS];
  Rows places, goals;
  Place *items;
  Way start, *ways;
  int way_count, *first;
  bool *feasible;
};

const char *kind_entry(Kind kind) {
  return (const char *[]){"cover states",       "cover events",
                          "cover transitions",  "cover pairs",
                          "cover sequences(3)", "cover interactions",
                          "cover values",       "cover requirements",
                          "cover events by v0", "reach S0 when v1 == 2, S0 when v0 == 1"}[kind];
}

static int call_number(const Sketch *sketch, Call call) {
  return sketch->rules[call.rule].event * 8 + call.arguments;
}

// The number of the spot that a call leads to, by whichever rule has its event there; or -1.
static int follow(const Sketch *sketch, Spot *spot, int number) {
  for_calls (call, sketch)
    if (call_number(sketch, call) == number && sketch_take(sketch, spot, call))
      return spot_number(*spot);
  return -1;
}

static void find_interactions(Unfolding *self, Spot spot, bool *seen) {
  const Sketch *sketch = self->sketch;
  seen[spot_number(spot)] = true;
  for_calls (first, sketch) {
    Spot after = spot;
    if (!sketch_take(sketch, &after, first))
      continue;
    for_calls (second, sketch) {
      int a = call_number(sketch, first), b = call_number(sketch, second);
      Spot one = after, other = spot;
      int forwards = follow(sketch, &one, b), enabled = follow(sketch, &other, b);
      bool differ = (forwards < 0) != (enabled < 0) ||
                    (enabled >= 0 && follow(sketch, &other, a) != forwards);
      if (a != b && differ)
        self->interacts[a][b] = self->interacts[b][a] = true;
    }
    if (!seen[spot_number(after)])
      find_interactions(self, after, seen);
  }
}

static void meet(Unfolding *self, Way *way, Kind kind, int a, int b, int c) {
  if (self->kinds >> kind & 1)
    way->goals[way->goal_count++] = (int)rows_number(&self->goals, (uint64_t[]){kind, a, b, c});
}

static void arrive(Unfolding *self, Way *way, Spot spot) {
  meet(self, way, KIND_STATES, spot.state, 0, 0);
  if (spot.state == 0 && spot.variables[1] == 2)
    meet(self, way, KIND_REACH, 0, 0, 0);
  if (spot.state == 0 && spot.variables[0] == 1)
    meet(self, way, KIND_REACH, 1, 0, 0);
}

static void depart(Unfolding *self, Way *way, Place place) {
  Call call = way->call, last = place.past[0];
  const SketchRule *rule = &self->sketch->rules[call.rule];
  meet(self, way, KIND_EVENTS, rule->event, 0, 0);
  meet(self, way, KIND_BY, rule->event, place.spot.variables[0], 0);
  meet(self, way, KIND_TRANSITIONS, call.rule, 0, 0);
  if (rule->tag >= 0)
    meet(self, way, KIND_REQUIREMENTS, rule->tag, 0, 0);
  for (int mask = 1; mask < 1 << rule->parameter_count; mask++)
    if (__builtin_popcount(mask) == MIN(rule->parameter_count, 2))
      meet(self, way, KIND_VALUES, rule->event, mask, call.arguments & mask);
  if (last.rule < 0)
    return;
  meet(self, way, KIND_PAIRS, last.rule, call.rule, 0);
  if (place.past[1].rule >= 0)
    meet(self, way, KIND_TRIPLES, place.past[1].rule, last.rule, call.rule);
  int a = call_number(self->sketch, last), b = call_number(self->sketch, call);
  if (self->interacts[a][b])
    meet(self, way, KIND_INTERACTIONS, a, b, 0);
}

static int place_number(Unfolding *self, Place place) {
  if (!(self->kinds & 1 << KIND_INTERACTIONS))
    place.past[0].arguments = 0;
  if (!(self->kinds & 1 << KIND_TRIPLES))
    place.past[1].rule = -1;
  if (!(self->kinds & (1 << KIND_TRIPLES | 1 << KIND_PAIRS | 1 << KIND_INTERACTIONS)))
    place.past[0].rule = -1;
  uint32_t known = self->places.count;
  uint32_t number =
      rows_number(&self->places, (uint64_t[]){spot_number(place.spot), place.past[0].rule,
                                              place.past[0].arguments, place.past[1].rule});
  if (number == known)
    arena_push(self->arena, self->items, known, place);
  return (int)number;
}

static void find_feasible(Unfolding *self) {
  int *before = arena_new(self->arena, int, self->places.count),
      *after = arena_new(self->arena, int, self->places.count);
  for (uint32_t place = 0; place < self->places.count; place++) {
    before[place] = place ? FAR : 0;
    after[place] = sketch_may_end(self->sketch, self->items[place].spot) ? 0 : FAR;
  }
  for (bool changed = true; changed;) {
    changed = false;
    for (const Way *way = self->ways; way < self->ways + self->way_count; way++) {
      changed |= before[way->from] + 1 < before[way->to] || after[way->to] + 1 < after[way->from];
      before[way->to] = MIN(before[way->to], before[way->from] + 1);
      after[way->from] = MIN(after[way->from], after[way->to] + 1);
    }
  }
  int length = self->sketch->length ? self->sketch->length : FAR - 1;
  self->feasible = arena_new(self->arena, bool, self->goals.count);
  for (int i = 0; i < self->start.goal_count; i++)
    self->feasible[self->start.goals[i]] = after[0] <= length;
  for (const Way *way = self->ways; way < self->ways + self->way_count; way++)
    for (int i = 0; i < way->goal_count; i++)
      self->feasible[way->goals[i]] |= before[way->from] + 1 + after[way->to] <= length;
}

Unfolding *unfold(Arena *arena, const Sketch *sketch, unsigned kinds) {
  Unfolding *self = arena_new(arena, Unfolding, 1);
  self->arena = arena;
  self->sketch = sketch;
  self->kinds = kinds;
  rows_init(arena_adopt(arena, &self->places, (GDestroyNotify)rows_clear), 4);
  rows_init(arena_adopt(arena, &self->goals, (GDestroyNotify)rows_clear), 4);
  if (kinds & 1 << KIND_INTERACTIONS)
    find_interactions(self, (Spot){}, (bool[SKETCH_STATES * 9]){});
  place_number(self, (Place){.past = {{-1}, {-1}}});
  arrive(self, &self->start, (Spot){});
  uint32_t from = 0;
  while (from < self->places.count) {
    Place place = self->items[from];
    for_calls (call, sketch) {
      Place next = {place.spot, {call, place.past[0]}};
      if (sketch->rules[call.rule].excluded || !sketch_take(sketch, &next.spot, call))
        continue;
      Way way = {(int)from, place_number(self, next), call};
      depart(self, &way, place);
      arrive(self, &way, next.spot);
      arena_push(arena, self->ways, self->way_count, way);
    }
    from++;
  }
  self->first = arena_new(arena, int, from + 1);
  for (int way = 0; way < self->way_count; way++)
    self->first[self->ways[way].from + 1]++;
  for (uint32_t place = 0; place < from; place++)
    self->first[place + 1] += self->first[place];
  find_feasible(self);
  return self;
}

static uint32_t count_flags(const Unfolding *self, unsigned kinds, const bool *flags) {
  uint32_t count = 0;
  for (uint32_t goal = 0; goal < self->goals.count; goal++)
    count += flags[goal] && kinds >> *rows_at(&self->goals, goal) & 1;
  return count;
}

uint32_t brute_feasible(const Unfolding *self, unsigned kinds) {
  return count_flags(self, kinds, self->feasible);
}

uint32_t brute_recount(const Unfolding *self, unsigned kinds, const Plan *plan) {
  bool *met = arena_new(self->arena, bool, self->goals.count);
  for (const PlanTest *test = plan->tests; test < plan->tests + plan->test_count; test++) {
    const Way *way = &self->start;
    for (uint32_t step = 0;; step++) {
      for (int i = 0; i < way->goal_count; i++)
        met[way->goals[i]] = true;
      if (step == test->step_count)
        break;
      Call call = sketch_call(self->sketch, &test->steps[step]);
      for (way = &self->ways[self->first[way->to]];
           way->call.rule != call.rule || way->call.arguments != call.arguments;)
        way++;
    }
  }
  return count_flags(self, kinds, met);
}

typedef struct {
  int place, used;
  uint32_t met;
} Moment;

typedef struct {
  const Unfolding *unfolding;
  uint32_t *bits; // for each goal
  int uses;
  uint16_t *costs; // plus one, so that 0 is not reached
  GArray *queue;
} Exhaustion;

static uint16_t *cost_at(const Exhaustion *self, Moment moment) {
  return &self->costs[((size_t)moment.met * self->unfolding->places.count + moment.place) *
                          self->uses +
                      moment.used];
}

static void reach(Exhaustion *self, const Way *way, int used, uint32_t met, int cost) {
  Moment moment = {way->to, used, met};
  for (int i = 0; i < way->goal_count; i++)
    moment.met |= self->bits[way->goals[i]];
  uint16_t *known = cost_at(self, moment);
  if (*known && *known <= cost)
    return;
  *known = cost;
  g_array_append_val(self->queue, moment);
}

uint64_t brute_cheapest(const Unfolding *unfolding) {
  const Sketch *sketch = unfolding->sketch;
  uint32_t *bits = arena_new(unfolding->arena, uint32_t, unfolding->goals.count), all = 0;
  for (uint32_t goal = 0; goal < unfolding->goals.count; goal++)
    if (unfolding->feasible[goal])
      all += bits[goal] = all + 1;
  if (!all)
    return 0;
  g_autofree uint16_t *costs =
      g_new0(uint16_t, (all + (size_t)1) * unfolding->places.count * (sketch->length + 1));
  g_autoptr(GArray) queue = g_array_new(false, false, sizeof(Moment));
  Exhaustion self = {unfolding, bits, sketch->length + 1, costs, queue};
  int best = FAR;
  reach(&self, &unfolding->start, 0, 0, 1);
  for (guint head = 0; head < queue->len; head++) {
    Moment at = g_array_index(queue, Moment, head);
    int cost = *cost_at(&self, at);
    if (sketch_may_end(sketch, unfolding->items[at.place].spot)) {
      best = at.met == all ? MIN(best, cost) : best;
      reach(&self, &unfolding->start, 0, at.met, cost + sketch->restart_cost);
    }
    if (cost >= best || (sketch->length && at.used == sketch->length))
      continue;
    for (int way = unfolding->first[at.place]; way < unfolding->first[at.place + 1]; way++)
      reach(&self, &unfolding->ways[way], at.used + (sketch->length > 0), at.met, cost + 1);
  }
  return best - 1;
}
