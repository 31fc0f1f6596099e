// What is probably a mistake in a model that has been explored.
#include "base/wording.h"
#include "runtime/explore/distances.h"
#include "runtime/explore/explorer.h"
#include "runtime/explore/steps.h"

// ---- Limits

static uint32_t depth_of(const Store *store, uint32_t configuration) {
  uint32_t depth = 0;
  for (; configuration != 0; configuration = store->parents[configuration])
    depth++;
  return depth;
}

// Its type does not limit it, and it still got new values in the deeper half of the search.
static bool keeps_growing(const Explorer *explorer, const Column *column, uint32_t depth) {
  constexpr uint32_t FEWEST_VALUES = 4;
  return !column->finite && column->pool.count >= FEWEST_VALUES &&
         2 * depth_of(explorer->store, column->last_grown) >= depth;
}

// The variable with the most values, among those that keep growing if any does; or GRAPH_NONE.
static uint32_t find_culprit(const Explorer *explorer, bool *grows) {
  const Column *columns = explorer->store->columns;
  uint32_t culprit = GRAPH_NONE, depth = depth_of(explorer->store, explorer->current);
  *grows = false;
  for (uint32_t i = 0; i < explorer->model->var_count - explorer->model->has_modal; i++) {
    bool growing = keeps_growing(explorer, &columns[i], depth);
    uint32_t most = culprit == GRAPH_NONE ? 1 : columns[culprit].pool.count;
    if (growing != *grows ? growing : columns[i].pool.count > most) {
      culprit = i;
      *grows = growing;
    }
  }
  return culprit;
}

static const char *limit_spelling(const Explorer *explorer) {
  Arena *arena = explorer->arena;
  const Limits *limits = &explorer->limits;
  if (explorer->stopped == STOP_CONFIGURATIONS)
    return arena_printf(arena, "has more than %s",
                        count_spelling(arena, limits->configurations, "configuration"));
  if (explorer->stopped == STOP_MEMORY)
    return arena_printf(arena, "needs more than %s MB to explore",
                        number_spelling(arena, limits->memory / 1'000'000));
  return arena_printf(arena, "needs more than %s steps of work to explore",
                      number_spelling(arena, limits->work));
}

static void hint_at_bound(Diagnostic *warning, const Variable *variable) {
  TypeKind kind = variable->type->kind;
  if (kind == TYPE_INT)
    diagnostic_hint(warning, "add a guard, or a bound such as `bound %s <= 3`", variable->name);
  else if (kind == TYPE_STRING || kind == TYPE_LIST || kind == TYPE_SET || kind == TYPE_MAP)
    diagnostic_hint(warning, "add a guard, or a bound such as `bound len(%s) <= 3`",
                    variable->name);
  else
    diagnostic_hint(warning, "add a guard or a `bound` that limits `%s`", variable->name);
}

// When calls are many for each configuration, a rule's domains are at fault, not a variable.
static bool warn_of_parameters(const Explorer *explorer, const char *limit) {
  constexpr uint64_t MANY_CALLS = 10'000;
  const Rule *rule = explorer->calls.rule;
  if (!rule || !rule->parameter_count ||
      explorer->call_count / MANY_CALLS <= explorer->expanded_count)
    return false;
  Diagnostic *warning = diagnose_warning(explorer->diagnostics, rule->node->name->span,
                                         "`%s` %s: `%s` has too many combinations of arguments",
                                         explorer->model->name, limit, rule->name);
  diagnostic_hint(warning,
                  "give each parameter only the few values that the app treats differently");
  return true;
}

void warn_of_limit(const Explorer *explorer) {
  const Model *model = explorer->model;
  Arena *arena = explorer->arena;
  const char *limit = limit_spelling(explorer);
  if (warn_of_parameters(explorer, limit))
    return;
  bool grows;
  uint32_t culprit = find_culprit(explorer, &grows);
  if (culprit == GRAPH_NONE) {
    diagnose_warning(explorer->diagnostics, model->node->name->span, "`%s` %s", model->name, limit);
    return;
  }
  const Variable *variable = &model->variables[culprit];
  const Pool *pool = &explorer->store->columns[culprit].pool;
  Diagnostic *warning = diagnose_warning(explorer->diagnostics, variable->node->name->span,
                                         "`%s` %s: `%s` %s", model->name, limit, variable->name,
                                         grows ? "keeps growing" : "has the most values");
  diagnostic_note(warning, (Span){}, "it has had %s so far; the latest is %s",
                  count_spelling(arena, pool->count, "value"),
                  value_summary(arena, pool->values[pool->count - 1]));
  diagnostic_note(warning, (Span){}, "what lies further than %s from the start is not checked",
                  count_spelling(arena, depth_of(explorer->store, explorer->current), "event"));
  hint_at_bound(warning, variable);
}

// ---- Unreachable states and events that are never enabled

// `arrow` is a transition into it from a state that is reached, or null.
static void warn_of_state(const Explorer *explorer, const State *state, const Transition *arrow) {
  Diagnostic *warning = diagnose_warning(explorer->diagnostics, state->node->name->span,
                                         "state `%s` is unreachable", state->name);
  if (arrow)
    diagnostic_note(warning, arrow->rule->node->name->span,
                    "`%s` leads there, but is never taken in `%s`", arrow->rule->name,
                    arrow->from->name);
  else
    diagnostic_hint(warning, "no event of a reachable state leads there: add one with `-> %s`",
                    state->name);
}

// `sample` is the first configuration in a state that has the rule.
static void warn_of_rule(const Explorer *explorer, const Rule *rule, uint32_t sample) {
  bool bounded = explorer->enabled[rule->index];
  Diagnostic *warning = diagnose_warning(explorer->diagnostics, rule->node->name->span,
                                         "event `%s` is never enabled%s", rule->name,
                                         bounded ? " within the model's bounds" : "");
  if (sample == GRAPH_NONE) {
    diagnostic_note(warning, (Span){}, "no state inherits this `on`");
    return;
  }
  if (bounded)
    diagnostic_note(warning, (Span){}, "wherever it could be taken, it would break a `bound`");
  else if (rule->guard)
    diagnostic_note(warning, rule->node->subject->span, "this is never true there");
  else
    diagnostic_note(warning, (Span){}, "a parameter never has a value to take");
  note_trace(warning, explorer->graph, sample, nullptr, "never enabled");
}

static void warn_of_states(const Explorer *explorer, const uint32_t *firsts) {
  const Model *model = explorer->model;
  const Transition **arrows = arena_new(explorer->arena, const Transition *, model->state_count);
  for (uint32_t i = 0; i < model->transition_count; i++) {
    const Transition *transition = &model->transitions[i];
    if (firsts[transition->from->index] != GRAPH_NONE)
      for (const State *to = transition->to; to && !arrows[to->index]; to = to->parent)
        arrows[to->index] = transition;
  }
  for (const State *state = model->states; state < model->states + model->state_count; state++)
    if (firsts[state->index] == GRAPH_NONE &&
        (!state->parent || firsts[state->parent->index] != GRAPH_NONE))
      warn_of_state(explorer, state, arrows[state->index]);
}

static void warn_of_rules(const Explorer *explorer, const uint32_t *firsts) {
  const Model *model = explorer->model;
  const Graph *graph = explorer->graph;
  typedef struct {
    bool taken, inherited;
    uint32_t sample;
  } Use;
  Use *uses = arena_new(explorer->arena, Use, model->rule_count);
  for (uint32_t i = 0; i < model->rule_count; i++)
    uses[i] = (Use){!model->bound_count && explorer->enabled[i], .sample = GRAPH_NONE};
  for (uint32_t edge = 0; model->bound_count && edge < graph->edge_count; edge++)
    uses[graph->actions[graph->edges[edge].action].transition->rule->index].taken = true;
  for (uint32_t i = 0; i < model->transition_count; i++) {
    Use *use = &uses[model->transitions[i].rule->index];
    use->inherited = true;
    use->sample = MIN(use->sample, firsts[model->transitions[i].from->index]);
  }
  // A rule of unreachable states alone is covered by their warning.
  for (uint32_t i = 0; i < model->rule_count; i++)
    if (!uses[i].taken && (uses[i].sample != GRAPH_NONE || !uses[i].inherited))
      warn_of_rule(explorer, &model->rules[i], uses[i].sample);
}

void warn_of_unused_parts(const Explorer *explorer) {
  if (explorer->had_fault)
    return;
  // For each state, the first configuration in it.
  uint32_t *firsts = arena_new(explorer->arena, uint32_t, explorer->model->state_count);
  memset(firsts, 0xFF, explorer->model->state_count * sizeof *firsts);
  for (uint32_t at = 0; at < explorer->graph->configuration_count; at++)
    for (const State *state = graph_leaf(explorer->graph, at);
         state && firsts[state->index] == GRAPH_NONE; state = state->parent)
      firsts[state->index] = at;
  warn_of_states(explorer, firsts);
  warn_of_rules(explorer, firsts);
}

// ---- Dead ends

static void warn_of_dead_end(const Explorer *explorer, uint32_t configuration, bool *warned) {
  const Graph *graph = explorer->graph;
  const State *leaf = graph_leaf(graph, configuration);
  if (warned[leaf->index])
    return;
  warned[leaf->index] = true;
  EdgeRange edges = graph->outgoing[configuration];
  Diagnostic *warning = diagnose_warning(
      explorer->diagnostics, leaf->node->name->span, "state `%s` is a dead end: %s", leaf->name,
      edges.first == edges.end ? "no event is enabled, and it is not an end state"
                               : "no end state can be reached from it");
  note_trace(warning, graph, configuration, nullptr, "dead end");
  diagnostic_hint(warning, "add an event that leads on to an end state, or make it an `end state`");
}

// What only leads into a trap is not at fault, so the warnings are for the traps themselves.
void warn_of_dead_ends(const Explorer *explorer) {
  const Graph *graph = explorer->graph;
  if (!explorer->model->has_end)
    return;
  g_autoptr(Arena) arena = arena_create();
  // Past a bound, a fault or the limit, there may be a way to an end.
  uint32_t *ways_out = arena_new(arena, uint32_t, graph->configuration_count), count = 0;
  for (uint32_t at = 0; at < graph->configuration_count; at++)
    if (graph->marks[at] != MARK_EXPANDED)
      ways_out[count++] = at;
  Incoming incoming = graph_incoming(arena, graph, nullptr);
  const uint32_t *traps =
      find_traps(arena, &incoming, distances_to(arena, &incoming, ways_out, count), &count);
  bool *warned = arena_new(arena, bool, explorer->model->state_count);
  for (uint32_t i = 0; i < count; i++)
    warn_of_dead_end(explorer, traps[i], warned);
}
