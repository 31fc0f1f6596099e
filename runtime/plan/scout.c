// Breadth-first exploration spends its limit near the start, on every mix of small values. What it
// misses is behind guards such as `visits == 500`, which need one or two variables to go far. So
// this is a search for novelty: it goes on from a configuration only if that shows a state with a
// value of one variable, or with values of two, that no configuration before it has shown.
// The two kinds take turns, since the second can be endless where the first is the way.
#include "runtime/plan/scout.h"

#include "base/random.h"
#include "runtime/explore/table.h"

// In edges followed and facts looked up.
static constexpr uint64_t WORK_LIMIT = 20'000'000;

// Facts are hashed to single bits; a clash only hides one of them.
static constexpr uint64_t FACT_BITS = 1 << 27;

// In a model with more variables than this, each is paired only with so many of the next.
static constexpr uint32_t PARTNER_LIMIT = 16;

typedef struct {
  uint32_t *items, count, done;
} Queue;

typedef struct {
  const Graph *graph;
  uint32_t var_count;
  uint64_t *facts;
  Value *variables;
  uint64_t *hashes;
  Queue queues[2]; // new in one variable, and only in two
  uint64_t work;
} Scout;

static bool learn(Scout *scout, uint64_t fact) {
  uint64_t bit = random_mix(fact) % FACT_BITS, mask = 1ULL << bit % 64;
  bool is_new = !(scout->facts[bit / 64] & mask);
  scout->facts[bit / 64] |= mask;
  scout->work++;
  return is_new;
}

static void look_at(Scout *scout, uint32_t configuration) {
  uint64_t state = graph_leaf(scout->graph, configuration)->index;
  graph_variables(scout->graph, configuration, scout->variables);
  bool in_one = learn(scout, state), in_two = false;
  for (uint32_t i = 0; i < scout->var_count; i++) {
    Value value = scout->variables[i];
    scout->hashes[i] = random_mix(random_mix(state << 32 | i) ^ value_hash(value));
    scout->work += 1 + value.count;
    in_one |= learn(scout, scout->hashes[i]);
    for (uint32_t j = i - MIN(i, PARTNER_LIMIT); j < i; j++)
      in_two |= learn(scout, scout->hashes[i] + scout->hashes[j]);
  }
  if (in_one || in_two) {
    Queue *queue = &scout->queues[!in_one];
    array_push(queue->items, queue->count, configuration);
    queue->count++;
  }
}

void scout_graph(Graph *graph, Diagnostics *diagnostics) {
  g_autoptr(Arena) arena = arena_create();
  Scout scout = {graph, graph->model->var_count, arena_new(arena, uint64_t, FACT_BITS / 64),
                 arena_new(arena, Value, graph->model->variable_count),
                 arena_new(arena, uint64_t, graph->model->var_count)};
  look_at(&scout, 0);
  for (uint32_t turn = 0; scout.work < WORK_LIMIT; turn++) {
    Queue *queue = &scout.queues[turn % 2];
    if (queue->done == queue->count)
      queue = &scout.queues[(turn + 1) % 2];
    if (queue->done == queue->count)
      break;
    uint32_t configuration = queue->items[queue->done++];
    if (!graph_expand(graph, configuration, diagnostics))
      break;
    for (uint32_t edge = graph->outgoing[configuration].first;
         edge < graph->outgoing[configuration].end; edge++) {
      scout.work += 10;
      look_at(&scout, graph->edges[edge].target);
    }
  }
  g_free(scout.queues[0].items);
  g_free(scout.queues[1].items);
}
