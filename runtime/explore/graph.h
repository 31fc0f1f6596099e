// The configuration graph of a model, which checks, sub-models, criteria and searches all read.
//
// Configurations are numbered in the order in which a breadth-first search finds them, the same
// on every machine; the start is 0. Any number of threads may use a `const Graph *` at once.
#pragma once

#include "runtime/vm/vm.h"

#include <stdatomic.h>

// No configuration, no edge, or no finite distance.
constexpr uint32_t GRAPH_NONE = UINT32_MAX;

constexpr uint32_t GRAPH_CONFIGURATION_LIMIT = 2'000'000;

// A transition with its arguments. Each is listed once, so equal actions have equal numbers.
typedef struct {
  const Transition *transition;
  const Value *arguments; // one for each parameter of the rule
} Action;

typedef struct {
  uint32_t action, target;
} Edge;

// The edges from `first` up to, but without, `end`.
typedef struct {
  uint32_t first, end;
} EdgeRange;

typedef enum : uint8_t {
  MARK_EXPANDED = 1 << 0, // its edges are known
  MARK_END = 1 << 1,      // a test may end here: everywhere, if the model has no end states
  MARK_BOUNDED = 1 << 2,  // a step from it was left out, since it breaks a `bound`
  MARK_FAULTY = 1 << 3,   // it or a step from it has an error, so it may lack edges
} Mark;

typedef struct Graph {
  const Script *script;
  const Model *model;
  uint32_t configuration_count, edge_count, action_count;
  bool complete; // every configuration is expanded
  // graph_expand may move these four arrays.
  EdgeRange *outgoing; // for each configuration; empty until it is expanded
  uint8_t *marks;      // for each configuration
  Edge *edges;         // the outcomes of one event call are next to each other
  Action *actions;
  // In a sub-model: for each state and each transition, whether it is part of it. Otherwise null.
  const bool *kept_states, *kept_transitions;
  const Submodel *submodel;
  struct Store *store;
} Graph;

typedef struct {
  uint32_t limit;            // of configurations, and in proportion of the rest; 0: the default
  const atomic_bool *cancel; // when it is set, exploring stops and reports nothing more; or null
} ExploreOptions;

// Explores a model and reports what is wrong with it. The graph lives in the arena. It is null
// only if there is no start configuration, which is an error. `options` may be null.
Graph *graph_explore(Arena *arena, const Script *script, const Model *model,
                     const ExploreOptions *options, Diagnostics *diagnostics);

// Adds the edges of a configuration that an incomplete graph has not expanded, and the
// configurations that they lead to; does nothing if it is expanded. Errors that it meets are
// reported. False once the graph is twice as large as its limits: then it grows no more.
bool graph_expand(Graph *graph, uint32_t configuration, Diagnostics *diagnostics);

// ---- Configurations

// Use this, not State.end: in a sub-model it depends on the variables too.
static inline bool graph_may_end(const Graph *graph, uint32_t configuration) {
  return graph->marks[configuration] & MARK_END;
}

const State *graph_leaf(const Graph *graph, uint32_t configuration);

// Writes the model's `var`s, and leaves its memos alone. The values last as long as the graph.
void graph_variables(const Graph *graph, uint32_t configuration, Value *variables);

// GRAPH_NONE if the graph lacks it. A sub-model with `via` may hold it several times, before and
// after a `via` state, so prefer graph_follow where the configuration before is known.
uint32_t graph_find(const Graph *graph, const State *leaf, const Value *variables);

// The edge that takes that transition with those arguments, or GRAPH_NONE.
uint32_t graph_follow(const Graph *graph, uint32_t configuration, const Transition *transition,
                      const Value *arguments);

// ---- Steps

// One event of a test or a trace.
typedef struct {
  const Transition *transition;
  const Value *arguments;
  const State *to; // the leaf reached, for `-> previous` too
} Step;

Step graph_step(const Graph *graph, uint32_t edge);

// A shortest way from the start to a configuration; to one that graph_expand found, the way by
// which it was found. The array has room for one more step.
Step *graph_trace(Arena *arena, const Graph *graph, uint32_t configuration, size_t *count);
