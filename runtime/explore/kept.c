// How a sub-model compares with its model.
#include "runtime/explore/store.h"
#include "runtime/explore/submodel.h"

static const Graph *whole_of(const Graph *part) {
  while (part->store->whole)
    part = part->store->whole;
  return part;
}

static uint32_t origin_of(const Graph *part, uint32_t configuration) {
  for (const Store *store = part->store; store->whole; store = store->whole->store)
    configuration = store->origins[configuration];
  return configuration;
}

Kept submodel_kept(const Graph *part) {
  const Model *model = part->model;
  const Graph *whole = whole_of(part);
  Kept kept = {.transitions.total = model->transition_count,
               .configurations.total = whole->configuration_count};
  for (uint32_t i = 0; i < model->state_count; i++) {
    kept.states.total += model->states[i].leaf;
    kept.states.kept += model->states[i].leaf && part->kept_states[i];
  }
  for (uint32_t i = 0; i < model->transition_count; i++)
    kept.transitions.kept += part->kept_transitions[i];
  // With `via`, one configuration can be several of the part's.
  g_autofree bool *seen = g_new0(bool, whole->configuration_count);
  for (uint32_t at = 0; at < part->configuration_count; at++) {
    uint32_t origin = origin_of(part, at);
    kept.configurations.kept += !seen[origin];
    seen[origin] = true;
  }
  return kept;
}

bool *submodel_ends(Arena *arena, const Graph *part) {
  bool *ends = arena_new(arena, bool, part->model->state_count);
  for (uint32_t at = 0; at < part->configuration_count; at++)
    ends[graph_leaf(part, at)->index] |= graph_may_end(part, at);
  return ends;
}

bool submodel_takes(const Graph *part, const Transition *transition) {
  uint32_t first = transition->index - transition->outcome;
  return memchr(part->kept_transitions + first, true, transition->rule->outcome_count);
}

bool submodel_is_plain(const Graph *part) {
  if (submodel_kept(part).configurations.kept != part->configuration_count)
    return false;
  g_autoptr(Arena) arena = arena_create();
  const bool *ends = submodel_ends(arena, part);
  const Graph *whole = whole_of(part);
  for (uint32_t at = 0; at < part->configuration_count; at++) {
    uint32_t origin = origin_of(part, at), count = 0;
    for (uint32_t edge = whole->outgoing[origin].first; edge < whole->outgoing[origin].end; edge++)
      count += submodel_takes(part, whole->actions[whole->edges[edge].action].transition);
    if (!(whole->marks[origin] & MARK_EXPANDED) ||
        count != part->outgoing[at].end - part->outgoing[at].first ||
        ends[graph_leaf(part, at)->index] != graph_may_end(part, at))
      return false;
  }
  return true;
}
