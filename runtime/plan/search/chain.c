// The Metropolis rule: a change that loses d is kept with probability e^(-d/T).
//
// A large suite is shared among threads by speculation. They try a batch of changes on the sketch
// as it stands, and most fail; one thread then tries the rest again in order, on the sketch as it
// has become, and keeps those that still pass. The batches do not depend on the number of threads.
#include "runtime/plan/search/chain.h"

#include <math.h>
#include <stdlib.h>

// There are far more long suites than short ones, so heat alone would fill every test with idle
// steps and leave no room for useful ones. A step therefore costs this much of the temperature.
static constexpr double STEP_PRESSURE = 0.5;

// At each temperature.
static constexpr double TRIES_FOR_A_STEP = 10;

static constexpr uint32_t PIECE_TRIES = 32;
static constexpr uint32_t TESTS_FOR_A_PIECE = 128;
static constexpr uint32_t MOST_PIECES = 256;

// The C library's logarithm may differ in its last bit from one machine to another.
static double natural_log(double number) {
  int exponent;
  double fraction = frexp(number, &exponent), x = (fraction - 1) / (fraction + 1), square = x * x;
  return exponent * G_LN2 + 2 * x * (1 + square * (1.0 / 3 + square * (1.0 / 5 + square / 7)));
}

Chain chain_create(const Search *search, uint32_t number) {
  const Objective *objective = search->objective;
  Chain chain = {sketch_create(search->arena, objective),
                 random_stream(search->options.seed, number), 0, objective->test_count};
  const Tour *start = search->options.start;
  const Course *course = objective->course;
  for (uint32_t test = 0, at = 0; start && test < MIN(start->test_count, chain.count); test++) {
    uint32_t size = 0;
    while (start->items[at + size] != TOUR_BREAK)
      size++;
    uint32_t kept = MIN(size, course->length);
    while (kept && !course->may_end[course->moves[start->items[at + kept - 1]].target])
      kept--;
    sketch_set_test(chain.sketch, test, start->items + at, kept);
    at += size + 1;
  }
  return chain;
}

// ---- Judging changes

typedef struct {
  double temperature, pressure;
  Slopes slopes;
} Climate;

static Climate climate_at(const Objective *objective, const Tally *tally, double temperature) {
  constexpr double LEAST_PRESSURE = 1e-6;
  Climate climate = {temperature, STEP_PRESSURE * temperature, objective_slopes(objective, tally)};
  climate.slopes.step -= MAX(climate.pressure, LEAST_PRESSURE * climate.slopes.goal);
  return climate;
}

// `luck` is uniform, above 0 and at most 1.
static bool passes(const Sketch *sketch, const Tally *tally, const Climate *climate, double luck) {
  const Tests *now = &sketch->tests;
  if (tally->missing != now->tally.missing)
    return tally->missing < now->tally.missing;
  double gain = objective_score(sketch->objective, tally) - now->score;
  int64_t more_steps = tally->steps - now->tally.steps;
  if (climate->temperature == 0)
    return gain > 0 || (gain == 0 && objective_cost(sketch->objective, tally) <= now->cost);
  gain -= climate->pressure * more_steps;
  return gain >= 0 || gain > climate->temperature * natural_log(luck);
}

static void try_change(Editor *editor, Sketch *sketch, const Change *change, const Climate *climate,
                       double luck) {
  Tally tally = editor_try(editor, sketch, change);
  if (passes(sketch, &tally, climate, luck))
    sketch_apply(sketch, change);
}

// Otherwise each position would be known only by the test that changed last.
static void refresh_visit(Chain *chain) {
  uint32_t test = chain->first + random_below(&chain->random, chain->count);
  sketch_note_visit(
      chain->sketch,
      (Visit){test, random_below(&chain->random, chain->sketch->tests.sizes[test] + 1)});
}

void chain_run(const Search *search, Chain *chain, double temperature, uint64_t tries,
               uint32_t member) {
  Editor *editor = search->editors[member];
  Chain own = *chain; // chains lie side by side, and other threads are writing to theirs
  Climate climate = climate_at(search->objective, &own.sketch->tests.tally, temperature);
  Brief brief = {own.sketch, &climate.slopes, own.first, own.count};
  for (Change change; tries; tries--) {
    refresh_visit(&own);
    if (editor_propose(editor, &brief, &own.random, &change))
      try_change(editor, own.sketch, &change, &climate, 1 - random_real(&own.random));
  }
  *chain = own;
}

// The slopes at an empty suite mislead: those of a product are all zero.
static Tally halfway(const Objective *objective) {
  int64_t steps = objective->spread_count + 1;
  Tally tally = {steps, .taken = steps, .squares = 3 * steps};
  for (uint32_t i = 0; i < objective->account_count; i++)
    tally.met[i] =
        (Amount){objective->feasible[i].count / 2 + 1, objective->feasible[i].weight / 2 + 1};
  return tally;
}

void chain_fill(const Search *search, Chain *chain, uint32_t member) {
  constexpr int MOST_MISSES = 16;
  Editor *editor = search->editors[member];
  Sketch *sketch = chain->sketch;
  Tally typical = halfway(search->objective);
  Climate climate = climate_at(search->objective, &typical, 0);
  Brief brief = {sketch, &climate.slopes, chain->first, 1};
  // A test is done when it gains nothing more, and all are when an empty one keeps missing.
  for (int misses = 0; brief.first < chain->first + chain->count && misses < MOST_MISSES;) {
    Change change;
    double score = sketch->tests.score;
    if (editor_extend(editor, &brief, &chain->random, &change))
      try_change(editor, sketch, &change, &climate, 1);
    if (sketch->tests.score > score)
      misses = 0;
    else if (sketch->tests.sizes[brief.first])
      brief.first++;
    else
      misses++;
  }
}

// ---- Sharing one chain

typedef struct {
  Change change; // without its moves
  uint32_t versions[2];
  double luck;
} Candidate;

typedef struct {
  Candidate candidates[PIECE_TRIES];
  uint32_t count;
  GArray *moves; // of all their edits, in order
} Piece;

typedef struct {
  const Search *search;
  Brief brief;
  const Climate *climate;
  uint64_t seed;
  Piece *pieces;
} Batch;

static uint32_t piece_count(const Chain *chain) {
  return MIN(chain->count / TESTS_FOR_A_PIECE, MOST_PIECES);
}

bool chain_is_shared(const Chain *chain) {
  return piece_count(chain) >= 4;
}

static void speculate(void *self, uint32_t number, uint32_t member) {
  const Batch *batch = self;
  const Sketch *sketch = batch->brief.sketch;
  Editor *editor = batch->search->editors[member];
  Piece *piece = &batch->pieces[number];
  Random random = random_stream(batch->seed, number);
  piece->count = 0;
  g_array_set_size(piece->moves, 0);
  for (uint32_t i = 0; i < PIECE_TRIES; i++) {
    Candidate candidate = {.luck = 1 - random_real(&random)};
    if (!editor_propose(editor, &batch->brief, &random, &candidate.change))
      continue;
    Tally tally = editor_try(editor, sketch, &candidate.change);
    if (!passes(sketch, &tally, batch->climate, candidate.luck))
      continue;
    for (uint32_t j = 0; j < candidate.change.edit_count; j++) {
      const Edit *edit = &candidate.change.edits[j];
      candidate.versions[j] = sketch->versions[edit->test];
      g_array_append_vals(piece->moves, edit->moves, edit->count);
    }
    piece->candidates[piece->count++] = candidate;
  }
}

static void settle(const Batch *batch, Chain *chain, Piece *piece) {
  const uint32_t *moves = (const uint32_t *)piece->moves->data;
  for (Candidate *candidate = piece->candidates; candidate < piece->candidates + piece->count;
       candidate++) {
    bool stale = false;
    for (uint32_t j = 0; j < candidate->change.edit_count; j++) {
      Edit *edit = &candidate->change.edits[j];
      stale |= chain->sketch->versions[edit->test] != candidate->versions[j];
      edit->moves = moves;
      moves += edit->count;
    }
    refresh_visit(chain);
    if (!stale)
      try_change(batch->search->editors[0], chain->sketch, &candidate->change, batch->climate,
                 candidate->luck);
  }
}

void chain_run_shared(Search *search, Chain *chain, double temperature, uint64_t tries) {
  if (!chain_is_shared(chain)) {
    chain_run(search, chain, temperature, tries, 0);
    return;
  }
  g_autoptr(Arena) arena = arena_create();
  uint32_t count = piece_count(chain);
  Climate climate = climate_at(search->objective, &chain->sketch->tests.tally, temperature);
  Batch batch = {search,
                 {chain->sketch, &climate.slopes, chain->first, chain->count},
                 &climate,
                 .pieces = arena_new(arena, Piece, count)};
  for (uint32_t i = 0; i < count; i++)
    batch.pieces[i].moves =
        arena_adopt(arena, g_array_sized_new(false, false, sizeof(uint32_t), 256),
                    (GDestroyNotify)g_array_unref);
  for (uint64_t done = 0; done < tries; done += count * PIECE_TRIES) {
    batch.seed = random_next(&chain->random);
    crew_run(search->crew, count, speculate, &batch);
    for (uint32_t i = 0; i < count; i++)
      settle(&batch, chain, &batch.pieces[i]);
  }
}

// ---- Temperatures and budgets

static int ascending(const void *first, const void *second) {
  double a = *(const double *)first, b = *(const double *)second;
  return (a > b) - (a < b);
}

Schedule chain_calibrate(const Search *search, Chain *chain) {
  constexpr uint32_t SAMPLES = 1000;
  constexpr uint32_t MOST_STAGES = 100'000;
  const Sketch *sketch = chain->sketch;
  Climate climate = climate_at(search->objective, &sketch->tests.tally, 0);
  Brief brief = {sketch, &climate.slopes, chain->first, chain->count};
  double losses[SAMPLES] = {climate.slopes.goal};
  uint32_t count = 0;
  for (uint32_t i = 0; i < SAMPLES; i++) {
    Change change;
    if (!editor_propose(search->editors[0], &brief, &chain->random, &change))
      continue;
    Tally tally = editor_try(search->editors[0], sketch, &change);
    double score = objective_score(search->objective, &tally);
    if (score < sketch->tests.score && score != SCORE_NONE &&
        tally.missing <= sketch->tests.tally.missing)
      losses[count++] = sketch->tests.score - score;
  }
  qsort(losses, count, sizeof *losses, ascending);
  // At first a typical loss is taken now and then, and at last hardly even a small one.
  double hottest = losses[count / 2] * 0.2;
  double coldest = MAX(MIN(losses[count / 20], climate.slopes.goal) * 0.05, hottest / 100);
  Schedule schedule = {hottest, 1};
  for (double temperature = hottest; schedule.stage_count < MOST_STAGES; schedule.stage_count++) {
    if (temperature <= coldest)
      break;
    temperature *= search->options.cooling;
  }
  return schedule;
}

uint64_t chain_stage_tries(const Search *search, const Chain *chain) {
  constexpr double FEWEST_STEPS = 100;
  return 1 + search->options.effort * TRIES_FOR_A_STEP *
                 MAX(chain->sketch->tests.tally.steps, FEWEST_STEPS);
}
