// Each state is taken to have its own verifications, its own liking for being verified, and its own
// few steps, drawn from those of the whole suite (a Dirichlet process). So sharing a rare step or
// check says much and sharing a common one little, and a step that a busy state has never taken
// speaks against it.
//
// What lies beyond a shared step counts too, but only so far: however alike the two targets are,
// two different states may lead to one by coincidence.
#include "runtime/learn/evidence.h"

#include <math.h>

static constexpr double STEP_VARIETY = 1.1;    // the concentration of a state's steps
static constexpr double CHECK_HABIT = 15;      // likewise, of whether a visit is verified
static constexpr double PART_OF_CHECKS = 0.25; // the chance that a test verifies only a part
// The chance that other data leads elsewhere: of states that verify the same, and of others.
static constexpr double DATA_MATTERS = 0.3;
static constexpr double DATA_MATTERS_UNVERIFIED = 0.005;

static constexpr int DEPTH_LIMIT = 6;
static constexpr int PAIR_LIMIT = 150;
static constexpr int MOVE_LIMIT = 4; // of one branch

Evidence evidence_gather(Arena *arena, const Trie *trie, uint32_t shape_count) {
  Evidence evidence = {trie, arena_new(arena, double, shape_count),
                       arena_new(arena, double, trie->set_count), .coincidence = 0.1};
  // One more of each keeps a small suite from making everything look common.
  for (uint32_t i = 1; i < trie->branch_count; i++)
    evidence.shape_share[trie->branches[i].shape] += 1.0 / (trie->branch_count + 10);
  double checked_places = 10, visits = 2, checked_visits = 1;
  for (uint32_t i = 1; i < trie->place_count; i++) {
    checked_places += trie->places[i].checks != 0;
    visits += trie->places[i].visits;
    checked_visits += trie->places[i].checked_visits;
  }
  for (uint32_t i = 1; i < trie->place_count; i++)
    evidence.set_share[trie->places[i].checks] += 1 / checked_places;
  evidence.checked_share = checked_visits / visits;
  return evidence;
}

// The logarithm of Γ(prior + a + b) Γ(prior) / Γ(prior + a) Γ(prior + b): what pooling two counts
// does to their likelihood.
static double pooling(double prior, uint32_t a, uint32_t b) {
  uint32_t few = MIN(a, b), many = MAX(a, b);
  int sign;
  if (few > 8)
    return lgamma_r(prior + a + b, &sign) + lgamma_r(prior, &sign) - lgamma_r(prior + a, &sign) -
           lgamma_r(prior + b, &sign);
  double ratio = 1;
  for (uint32_t i = 0; i < few; i++)
    ratio *= (prior + many + i) / (prior + i);
  return few ? log(ratio) : 0;
}

static double weigh_checks(const Evidence *evidence, const Place *a, const Place *b) {
  double habit = CHECK_HABIT * evidence->checked_share;
  double weight =
      pooling(habit, a->checked_visits, b->checked_visits) +
      pooling(CHECK_HABIT - habit, a->visits - a->checked_visits, b->visits - b->checked_visits) -
      pooling(CHECK_HABIT, a->visits, b->visits);
  if (!a->checks || !b->checks)
    return weight;
  if (a->checks == b->checks)
    return weight - log(evidence->set_share[a->checks]);
  return weight +
         log(PART_OF_CHECKS / (evidence->set_share[a->checks] + evidence->set_share[b->checks]));
}

typedef struct {
  const Evidence *evidence;
  int pairs_left;
} Weighing;

static double weigh_pair(Weighing *weighing, uint32_t a, uint32_t b, int depth);

static double weigh_targets(Weighing *weighing, uint32_t move, uint32_t other, int depth) {
  const Trie *trie = weighing->evidence->trie;
  uint32_t a = trie_target(trie, move), b = trie_target(trie, other);
  double chance = weighing->evidence->coincidence;
  if (a == b)
    return -log(chance);
  double weight = weigh_pair(weighing, a, b, depth + 1);
  return weight < -30 ? weight : -log(chance + (1 - chance) * exp(-weight));
}

// Equal steps must lead to one state. Steps that differ in their data probably do.
static double weigh_branches(Weighing *weighing, uint32_t few, uint32_t many, double data_matters,
                             int depth) {
  const Trie *trie = weighing->evidence->trie;
  double total = 0, best = -INFINITY;
  bool shared = false;
  int taken = 0;
  for_moves (move, trie, few) {
    uint32_t same = trie_move(trie, many, trie->moves[move].symbol);
    if (same)
      total += weigh_targets(weighing, move, same, depth);
    shared |= same;
    if (++taken == MOVE_LIMIT)
      break;
  }
  if (shared)
    return total;
  taken = 0;
  for_moves (other, trie, many) {
    best = fmax(best, weigh_targets(weighing, trie->branches[few].first_move, other, depth));
    if (++taken == MOVE_LIMIT || best > 0)
      break;
  }
  return log(data_matters + (1 - data_matters) * exp(best));
}

static double weigh_pair(Weighing *weighing, uint32_t a, uint32_t b, int depth) {
  const Evidence *evidence = weighing->evidence;
  const Trie *trie = evidence->trie;
  if (!trie_agree(trie, a, b))
    return -INFINITY;
  if (depth > DEPTH_LIMIT || weighing->pairs_left-- <= 0)
    return 0;
  uint32_t few = trie->places[a].branch_count <= trie->places[b].branch_count ? a : b;
  uint32_t many = a + b - few;
  const Place *x = &trie->places[few], *y = &trie->places[many];
  double weight =
      weigh_checks(evidence, x, y) - pooling(STEP_VARIETY, x->departures, y->departures);
  double data_matters = x->checks && y->checks ? DATA_MATTERS : DATA_MATTERS_UNVERIFIED;
  for_branches (index, trie, few) {
    const Branch *branch = &trie->branches[index];
    uint32_t same = trie_branch(trie, many, branch->shape);
    if (!same)
      continue;
    weight += pooling(STEP_VARIETY * evidence->shape_share[branch->shape], branch->count,
                      trie->branches[same].count) +
              weigh_branches(weighing, index, same, data_matters, depth);
    if (isinf(weight))
      break;
  }
  return weight;
}

double evidence_weigh(const Evidence *evidence, uint32_t a, uint32_t b) {
  return weigh_pair(&(Weighing){evidence, PAIR_LIMIT}, a, b, 0);
}
