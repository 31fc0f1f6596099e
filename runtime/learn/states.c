// The settled states grow from the start outward. A place just beyond them, on the fringe, is one
// of them or else a new state, and Bayes' rule gives the chance of each: the evidence is what the
// tests do from there on (evidence.c), and the prior is where that step has led so far.
//
// The busiest places are looked at first, and a decision is put off unless it is nearly certain.
// Each fold adds to what is known of the states, so the standard is lowered only when nothing more
// meets it. At the end, settled states that have come to look alike are folded too.
//
// A place is looked at a bounded number of times, against a bounded number of candidates.
#include "runtime/learn/states.h"

#include "runtime/learn/candidates.h"
#include "runtime/learn/evidence.h"

#include <math.h>
#include <stdlib.h>

static const double STANDARDS[] = {0.995, 0.98, 0.95, 0.9, 0.8, 0.7, 0};
static constexpr int ROUND_LIMIT = 4;           // at one standard
static constexpr double LEAST_CONFIDENCE = 0.5; // below it, a place stays a state of its own
static constexpr double SAME_BRANCH = 0.6; // the chance that other data leads to a known target
// While only a few states are known, being one of them is no likelier than being one yet to be
// found.
static constexpr uint32_t FEWEST_STATES = 6;

typedef struct {
  uint32_t visits, move, branch;
} Fringe;

typedef struct {
  Arena *arena;
  Trie *trie;
  Evidence evidence;
  Candidates candidates;
  GSequence *queue; // of Fringe, the busiest first
  GPtrArray *deferred;
  GArray *grown;
  bool *queued; // for each move
  uint32_t *states, state_count;
  // Where the moves that have been decided lead: by their shape, and by their branch.
  GHashTable *by_shape, *by_branch;
  uint32_t *shape_total, *branch_total;
  double novelty;          // the share of recent decisions that found a new state
  double repeats, chances; // how often a shape has led to a state that it had led to before
  Findings findings;
} Finder;

static int busier_first(const void *left, const void *right, void *) {
  const Fringe *a = left, *b = right;
  return a->visits != b->visits ? (a->visits < b->visits) - (a->visits > b->visits)
                                : (a->move > b->move) - (a->move < b->move);
}

static void enqueue(Finder *finder, Fringe *fringe) {
  const Trie *trie = finder->trie;
  fringe->visits = trie->places[trie_target(trie, fringe->move)].visits;
  g_sequence_insert_sorted(finder->queue, fringe, busier_first, nullptr);
}

// New moves are second in their branch, so the walk can stop at the first old one after that.
static void extend_fringe(Finder *finder, uint32_t state) {
  const Trie *trie = finder->trie;
  for_branches (branch, trie, state)
    for_moves (move, trie, branch) {
      if (finder->queued[move] && move != trie->branches[branch].first_move)
        break;
      if (!finder->queued[move])
        enqueue(finder, arena_copy(finder->arena, &(Fringe){0, move, branch}, sizeof(Fringe)));
      finder->queued[move] = true;
    }
}

static void settle(Finder *finder, uint32_t state) {
  arena_push(finder->arena, finder->states, finder->state_count, state);
  finder->trie->places[state].settled = finder->state_count;
  candidates_add(&finder->candidates, state);
  extend_fringe(finder, state);
}

static bool fold(Finder *finder, uint32_t state, uint32_t place, double confidence) {
  g_array_set_size(finder->grown, 0);
  if (!trie_fold(finder->trie, state, place, finder->grown))
    return false;
  for (guint i = 0; i < finder->grown->len; i++) {
    uint32_t grown = trie_state(finder->trie, g_array_index(finder->grown, uint32_t, i));
    candidates_add(&finder->candidates, grown);
    extend_fringe(finder, grown);
  }
  arena_push(finder->arena, finder->findings.guesses, finder->findings.count,
             (Guess){place, state, confidence});
  return true;
}

// ---- The prior

// In some apps an event leads to one state wherever it is taken, and in others it does not.
static double consistency(const Finder *finder) {
  return CLAMP((finder->repeats + 2) / (finder->chances + 4), 0.01, 0.9);
}

static double prior_of(const Finder *finder, const Fringe *fringe, uint32_t state) {
  double novelty = CLAMP(finder->novelty, 0.02, 0.35);
  double prior = state ? (1 - novelty) / MAX(finder->state_count, FEWEST_STATES) : novelty;
  uint32_t shape = finder->trie->branches[fringe->branch].shape;
  if (finder->shape_total[shape])
    prior +=
        consistency(finder) *
        ((double)pair_get(finder->by_shape, shape, state) / finder->shape_total[shape] - prior);
  uint32_t siblings = finder->branch_total[fringe->branch];
  if (siblings)
    prior += SAME_BRANCH *
             ((double)pair_get(finder->by_branch, fringe->branch, state) / siblings - prior);
  return prior;
}

static void note_decision(Finder *finder, const Fringe *fringe, uint32_t state, bool is_new) {
  uint32_t shape = finder->trie->branches[fringe->branch].shape;
  uint32_t before = pair_get(finder->by_shape, shape, state);
  uint32_t total = finder->shape_total[shape]++;
  if (total && !finder->branch_total[fringe->branch]) {
    finder->chances++;
    finder->repeats += (double)before / total - 1.0 / finder->state_count;
  }
  pair_set(finder->by_shape, shape, state, before + 1);
  pair_set(finder->by_branch, fringe->branch, state,
           pair_get(finder->by_branch, fringe->branch, state) + 1);
  finder->branch_total[fringe->branch]++;
  finder->novelty += (is_new - finder->novelty) / 6;
  finder->evidence.coincidence = MIN(0.7, consistency(finder) + 1.0 / MAX(finder->state_count, 10));
  candidates_add_arrival(&finder->candidates, fringe->branch, shape, state);
}

// ---- Deciding

typedef struct {
  uint32_t states[CANDIDATE_LIMIT + 1]; // the last is 0, for a new state
  double odds[CANDIDATE_LIMIT + 1];
  uint32_t count;
} Options;

static void weigh_options(Finder *finder, const Fringe *fringe, uint32_t place, Options *options) {
  uint32_t count = candidates_find(&finder->candidates, place, fringe->branch, options->states);
  for (uint32_t i = 0; i < count; i++)
    options->odds[i] = prior_of(finder, fringe, options->states[i]) *
                       exp(fmin(evidence_weigh(&finder->evidence, options->states[i], place), 200));
  options->states[count] = 0;
  options->odds[count] = prior_of(finder, fringe, 0);
  options->count = count + 1;
}

static uint32_t likeliest(const Options *options, double *confidence) {
  uint32_t best = 0;
  double total = 0;
  for (uint32_t i = 0; i < options->count; i++) {
    total += options->odds[i];
    if (options->odds[i] > options->odds[best])
      best = i;
  }
  *confidence = options->odds[best] / total;
  return best;
}

// False if it is put off.
static bool decide(Finder *finder, const Fringe *fringe, double standard) {
  uint32_t place = trie_target(finder->trie, fringe->move);
  if (finder->trie->places[place].settled)
    return true;
  Options options;
  weigh_options(finder, fringe, place, &options);
  for (;;) {
    double confidence;
    uint32_t best = likeliest(&options, &confidence), state = options.states[best];
    if (confidence < standard)
      return false;
    if (!state || confidence < LEAST_CONFIDENCE) {
      settle(finder, place);
      note_decision(finder, fringe, place, true);
      return true;
    }
    if (fold(finder, state, place, confidence)) {
      note_decision(finder, fringe, state, false);
      return true;
    }
    options.odds[best] = 0;
  }
}

// True if anything was decided.
static bool decide_round(Finder *finder, double standard) {
  for (guint i = 0; i < finder->deferred->len; i++)
    enqueue(finder, finder->deferred->pdata[i]);
  g_ptr_array_set_size(finder->deferred, 0);
  bool progress = false;
  while (!g_sequence_is_empty(finder->queue)) {
    GSequenceIter *first = g_sequence_get_begin_iter(finder->queue);
    Fringe *fringe = g_sequence_get(first);
    g_sequence_remove(first);
    if (decide(finder, fringe, standard))
      progress = true;
    else
      g_ptr_array_add(finder->deferred, fringe);
  }
  return progress;
}

// ---- Second thoughts

static void fold_lookalike(Finder *finder, uint32_t state, double standard) {
  Options options;
  uint32_t count = candidates_find(&finder->candidates, state, 0, options.states);
  for (uint32_t i = 0; i < count; i++)
    options.odds[i] = exp(fmin(evidence_weigh(&finder->evidence, options.states[i], state), 200));
  options.odds[count] = MAX(finder->state_count, 10) / 2.0;
  options.count = count + 1;
  double confidence;
  uint32_t best = likeliest(&options, &confidence);
  if (best < count && confidence >= standard)
    fold(finder, options.states[best], state, confidence);
}

static void fold_lookalikes(Finder *finder, double standard) {
  for (uint32_t i = finder->state_count; i-- > 0;) {
    const Place *place = &finder->trie->places[finder->states[i]];
    if (place->leader == finder->states[i] && !place->fixed)
      fold_lookalike(finder, finder->states[i], standard);
  }
}

// Where tests end on just the verifications of one other state, they are taken to be in it.
static void fold_verified_ends(Finder *finder) {
  const Trie *trie = finder->trie;
  uint32_t *owners = arena_new(finder->arena, uint32_t, trie->set_count);
  for (uint32_t i = 0; i < finder->state_count; i++) {
    const Place *place = &trie->places[finder->states[i]];
    if (place->leader == finder->states[i] && place->branch_count)
      owners[place->checks] = owners[place->checks] ? UINT32_MAX : finder->states[i];
  }
  for (uint32_t i = 0; i < finder->state_count; i++) {
    const Place *place = &trie->places[finder->states[i]];
    uint32_t owner = place->checks ? owners[place->checks] : 0;
    if (place->leader == finder->states[i] && !place->branch_count && owner && owner != UINT32_MAX)
      fold(finder, owner, finder->states[i], LEAST_CONFIDENCE);
  }
}

static void fold_loose_ends(Finder *finder) {
  uint32_t first = 0;
  for (uint32_t i = 1; i < finder->state_count; i++) {
    uint32_t state = finder->states[i];
    const Place *place = &finder->trie->places[state];
    if (place->leader != state || place->fixed || place->checks || place->branch_count)
      continue;
    if (first)
      trie_fold(finder->trie, first, state, nullptr);
    first = first ?: state;
  }
}

static int less_sure_first(const void *left, const void *right) {
  const Guess *a = left, *b = right;
  int order = (a->confidence > b->confidence) - (a->confidence < b->confidence);
  return order ?: (a->place > b->place) - (a->place < b->place);
}

Findings states_find(Arena *arena, Trie *trie, uint32_t shape_count) {
  g_autoptr(GSequence) queue = g_sequence_new(nullptr);
  g_autoptr(GPtrArray) deferred = g_ptr_array_new();
  g_autoptr(GArray) grown = g_array_new(false, false, sizeof(uint32_t));
  Finder finder = {arena,
                   trie,
                   evidence_gather(arena, trie, shape_count),
                   candidates_create(arena, trie),
                   queue,
                   deferred,
                   grown,
                   .queued = arena_new(arena, bool, trie->move_count),
                   .by_shape = pair_table(arena),
                   .by_branch = pair_table(arena),
                   .shape_total = arena_new(arena, uint32_t, shape_count),
                   .branch_total = arena_new(arena, uint32_t, trie->branch_count),
                   .novelty = 0.5};
  for (uint32_t place = 1; place < trie->place_count; place++)
    if (trie->places[place].settled)
      settle(&finder, place);
  for (size_t i = 0; i < G_N_ELEMENTS(STANDARDS); i++) {
    for (int round = 0; round < ROUND_LIMIT && decide_round(&finder, STANDARDS[i]); round++)
      continue;
    fold_lookalikes(&finder, MAX(STANDARDS[i], 0.9));
  }
  decide_round(&finder, 0);
  fold_verified_ends(&finder);
  fold_loose_ends(&finder);
  if (finder.findings.count)
    qsort(finder.findings.guesses, finder.findings.count, sizeof(Guess), less_sure_first);
  return finder.findings;
}
