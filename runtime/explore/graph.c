// Reading a graph: its configurations, its edges and the ways to them.
#include "runtime/explore/steps.h"
#include "runtime/explore/store.h"

// The key of a configuration, and the store that can read it.
static const uint64_t *key_of(const Store **store, uint32_t configuration) {
  for (; (*store)->whole; *store = (*store)->whole->store)
    configuration = (*store)->origins[configuration];
  return rows_at(&(*store)->keys, configuration);
}

const State *graph_leaf(const Graph *graph, uint32_t configuration) {
  const Store *store = graph->store;
  const uint64_t *key = key_of(&store, configuration);
  return store_leaf(store, key);
}

void graph_variables(const Graph *graph, uint32_t configuration, Value *variables) {
  const Store *store = graph->store;
  const uint64_t *key = key_of(&store, configuration);
  store_unpack(store, key, variables);
}

uint32_t graph_find(const Graph *graph, const State *leaf, const Value *variables) {
  const Store *store = graph->store;
  if (store->whole) {
    uint32_t origin = graph_find(store->whole, leaf, variables);
    return origin < store->image_count ? store->images[origin] : GRAPH_NONE;
  }
  g_autofree uint64_t *key = g_new0(uint64_t, store->keys.width);
  field_set(store->leaf, key, leaf->index);
  for (uint32_t i = 0; i < graph->model->var_count; i++) {
    uint32_t number = pool_find(&store->columns[i].pool, variables[i]);
    if (number == TABLE_ABSENT)
      return GRAPH_NONE;
    field_set(store->columns[i].field, key, number);
  }
  return rows_look_up(&store->keys, key);
}

uint32_t graph_follow(const Graph *graph, uint32_t configuration, const Transition *transition,
                      const Value *arguments) {
  EdgeRange range = graph->outgoing[configuration];
  for (uint32_t edge = range.first; edge < range.end; edge++) {
    const Action *action = &graph->actions[graph->edges[edge].action];
    if (action->transition == transition &&
        arguments_equal(transition->rule, action->arguments, arguments))
      return edge;
  }
  return GRAPH_NONE;
}

Step graph_step(const Graph *graph, uint32_t edge) {
  const Action *action = &graph->actions[graph->edges[edge].action];
  const State *to = action->transition->to;
  return (Step){action->transition, action->arguments,
                to ? to : graph_leaf(graph, graph->edges[edge].target)};
}

Step *graph_trace(Arena *arena, const Graph *graph, uint32_t configuration, size_t *count) {
  const uint32_t *parents = graph->store->parents;
  *count = 0;
  for (uint32_t at = configuration; at != 0; at = parents[at])
    ++*count;
  Step *steps = arena_new(arena, Step, *count + 1);
  size_t left = *count;
  for (uint32_t at = configuration; at != 0; at = parents[at]) {
    uint32_t edge = graph->outgoing[parents[at]].first;
    while (graph->edges[edge].target != at)
      edge++;
    steps[--left] = graph_step(graph, edge);
  }
  return steps;
}
