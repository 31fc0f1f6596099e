// A genetic search. A child is one parent with some of the other's tests in the place of its own,
// and then mutated by the changes that every search uses, of which it keeps those that do no harm.
// Each parent wins a tournament of two, and a child replaces a member of the population only if it
// is no worse, so the best never gets lost.
#include "runtime/plan/search/chain.h"

static constexpr uint32_t POPULATION = 12;
static constexpr uint32_t GENERATIONS_FOR_A_STAGE = 2;

typedef struct {
  const Search *search;
  Chain parents[POPULATION], children[POPULATION];
  uint64_t mutations;
} Population;

static const Sketch *select_parent(const Population *population, Random *random) {
  const Sketch *a = population->parents[random_below(random, POPULATION)].sketch;
  const Sketch *b = population->parents[random_below(random, POPULATION)].sketch;
  return tests_better(&a->tests, &b->tests) ? a : b;
}

// Takes a few neighbouring tests, but none that would lose a goal of a `cover`.
static void cross_over(Editor *editor, Chain *child, const Tests *donor) {
  constexpr uint32_t MOST_TESTS = 4;
  uint32_t test = random_below(&child->random, child->count);
  for (uint32_t left = random_below(&child->random, MOST_TESTS + 1); left; left--) {
    uint32_t size = child->sketch->tests.sizes[test];
    Change change = {{{test, 0, size, size, test_moves(donor, test), donor->sizes[test]}}, 1};
    if (editor_try(editor, child->sketch, &change).missing <= child->sketch->tests.tally.missing)
      sketch_apply(child->sketch, &change);
    test = (test + 1) % child->count;
  }
}

static void breed(void *self, uint32_t number, uint32_t member) {
  Population *population = self;
  Chain *child = &population->children[number];
  sketch_assign(child->sketch, select_parent(population, &child->random));
  cross_over(population->search->editors[member], child,
             &select_parent(population, &child->random)->tests);
  chain_run(population->search, child, 0, population->mutations, member);
}

static void found(void *self, uint32_t number, uint32_t member) {
  Population *population = self;
  chain_fill(population->search, &population->parents[number], member);
}

// Lets the children in, and gives the best of the population.
static Chain *succeed(Population *population) {
  Chain *best = population->parents;
  for (uint32_t i = 0; i < POPULATION; i++) {
    Chain parent = population->parents[i];
    if (!tests_better(&parent.sketch->tests, &population->children[i].sketch->tests)) {
      population->parents[i] = population->children[i];
      population->children[i] = parent;
    }
    if (tests_better(&population->parents[i].sketch->best, &best->sketch->best))
      best = &population->parents[i];
  }
  return best;
}

Chain search_genetic(Search *search) {
  Population population = {search};
  for (uint32_t i = 0; i < POPULATION; i++) {
    population.parents[i] = chain_create(search, i);
    population.children[i] = chain_create(search, POPULATION + i);
  }
  crew_run(search->crew, POPULATION, found, &population);
  Chain *best = succeed(&population);
  // It tries about as many changes as annealing would.
  uint32_t generations = GENERATIONS_FOR_A_STAGE * chain_calibrate(search, best).stage_count;
  population.mutations =
      1 + 4 * chain_stage_tries(search, best) / (GENERATIONS_FOR_A_STAGE * POPULATION);
  for (; generations && !search_is_over(search, &best->sketch->best); generations--) {
    crew_run(search->crew, POPULATION, breed, &population);
    best = succeed(&population);
  }
  return *best;
}
