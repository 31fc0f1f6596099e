// `reach`: each destination of the suite is a goal.
#include "lang/print.h"
#include "runtime/plan/criteria/criterion.h"

// The destinations that each configuration is, worked out once however many edges lead there.
typedef struct {
  uint32_t *first, *destinations;
} Reach;

static void prepare(Watcher *watcher) {
  const Graph *graph = watcher->graph;
  const Suite *suite = watcher->suite;
  Reach *self = watcher->self = arena_new(watcher->arena, Reach, 1);
  self->first = arena_new(watcher->arena, uint32_t, graph->configuration_count + 1);
  for (uint32_t i = 0; i < suite->destination_count; i++)
    watcher_declare(watcher, i, suite->destinations[i].state);

  uint32_t count = 0;
  for (uint32_t configuration = 0; configuration < graph->configuration_count; configuration++) {
    const State *leaf = graph_leaf(graph, configuration);
    for (uint32_t i = 0; i < suite->destination_count; i++) {
      const Destination *destination = &suite->destinations[i];
      Value holds = value_bool(state_within(leaf, destination->state));
      if (holds.integer && destination->condition &&
          !watcher_evaluate(watcher, destination->condition, configuration, &holds))
        return;
      if (holds.integer)
        arena_push(watcher->arena, self->destinations, count, i);
    }
    self->first[configuration + 1] = count;
  }
}

static void visit(Watcher *watcher, uint32_t configuration) {
  const Reach *self = watcher->self;
  for (uint32_t at = self->first[configuration]; at < self->first[configuration + 1]; at++)
    watcher_meet(watcher, self->destinations[at]);
}

static const char *describe(Arena *arena, const Watcher *watcher, uint32_t subject, Span *span) {
  const Node *node = watcher->suite->destinations[subject].node;
  *span = node->span;
  return arena_printf(arena, "`%s`", print_to_text(arena, node));
}

const CriterionKind REACH = {"reach", prepare, .visit = visit, .describe = describe,
                             .several = true};
