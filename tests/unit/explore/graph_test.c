// The explorer against a naive one, which spells each configuration out, runs the vm for every
// step and knows nothing of packing, memos or what a transition reads.
#include "runtime/explore/distances.h"
#include "runtime/explore/steps.h"
#include "tests/unit/explore/random_script.h"

#include <string.h>

typedef struct {
  const Transition *transition;
  const Value *arguments;
  uint32_t target;
} NaiveEdge;

typedef struct {
  const State *leaf;
  Value *variables;
  uint32_t depth;
  NaiveEdge *edges;
  uint32_t edge_count;
  bool bounded, faulty;
} NaiveConfiguration;

typedef struct {
  Arena *arena;
  const Model *model;
  Vm *vm;
  GHashTable *numbers;
  NaiveConfiguration **found;
  uint32_t count;
  GHashTable *calls; // those that are enabled in the configuration at hand
  bool overlaps, breaks_invariant;
} Naive;

static Value *use_copy(const Naive *naive, const Value *variables) {
  Value *copy = arena_copy(naive->arena, variables, naive->model->variable_count * sizeof *copy);
  vm_use_variables(naive->vm, copy);
  return copy;
}

static bool all_hold(const Naive *naive, const Condition *conditions, uint32_t count) {
  Value holds = value_bool(true);
  for (uint32_t i = 0; i < count && holds.integer; i++)
    g_assert_true(vm_run(naive->vm, conditions[i].code, nullptr, &holds));
  return holds.integer;
}

static uint32_t naive_number(Naive *naive, const State *leaf, Value *variables, uint32_t depth) {
  const Model *model = naive->model;
  char *key = arena_printf(naive->arena, "%u %s", leaf->index,
                           value_spelling(naive->arena, value_list(variables, model->var_count)));
  if (!g_hash_table_contains(naive->numbers, key)) {
    NaiveConfiguration *found = arena_new(naive->arena, NaiveConfiguration, 1);
    *found = (NaiveConfiguration){leaf, variables, depth};
    found->faulty = !all_hold(naive, model->invariants, model->invariant_count);
    naive->breaks_invariant |= found->faulty;
    g_hash_table_insert(naive->numbers, key, GUINT_TO_POINTER(naive->count));
    arena_push(naive->arena, naive->found, naive->count, found);
  }
  return GPOINTER_TO_UINT(g_hash_table_lookup(naive->numbers, key));
}

// False after a fault.
static bool naive_take(Naive *naive, NaiveConfiguration *from, const Transition *transition,
                       const Value *arguments) {
  const Model *model = naive->model;
  Value *variables = use_copy(naive, from->variables);
  const State *leaf = vm_run(naive->vm, transition->rule->body.model, arguments, nullptr)
                          ? vm_arrive(naive->vm, model, transition, HALF_MODEL)
                          : nullptr;
  if (!leaf)
    from->faulty = true;
  else if (!all_hold(naive, model->bounds, model->bound_count))
    from->bounded = true;
  else {
    uint32_t target = naive_number(naive, leaf, variables, from->depth + 1);
    arena_push(
        naive->arena, from->edges, from->edge_count,
        (NaiveEdge){transition, arena_copy(naive->arena, arguments, 2 * sizeof(Value)), target});
  }
  return leaf;
}

static void naive_call(Naive *naive, NaiveConfiguration *from, const Transition *first,
                       Value *arguments, uint32_t given) {
  const Rule *rule = first->rule;
  Value result = value_bool(true);
  use_copy(naive, from->variables);
  if (given < rule->parameter_count) {
    g_assert_true(vm_run(naive->vm, rule->parameters[given].domain, arguments, &result));
    for (uint32_t i = 0; i < result.count; i++) {
      arguments[given] = result.items[i];
      naive_call(naive, from, first, arguments, given + 1);
    }
    return;
  }
  if (rule->guard)
    g_assert_true(vm_run(naive->vm, rule->guard, arguments, &result));
  if (!result.integer)
    return;
  char *call = arena_printf(naive->arena, "%s %s", rule->name,
                            value_spelling(naive->arena, value_list(arguments, given)));
  // A step with a fault is reported for that, whatever else is enabled beside it.
  if (naive_take(naive, from, first, arguments) && !g_hash_table_add(naive->calls, call))
    naive->overlaps = from->faulty = true;
  for (uint32_t outcome = 1; outcome < rule->outcome_count; outcome++)
    naive_take(naive, from, first + outcome, arguments);
}

static Naive naive_explore(Arena *arena, const Script *script) {
  g_autoptr(Vm) vm = vm_create(script, nullptr);
  g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) calls = g_hash_table_new(g_str_hash, g_str_equal);
  const Model *model = script->program->models[0];
  Naive naive = {arena, model, vm, numbers, .calls = calls};
  Value *start = arena_new(arena, Value, model->variable_count),
        *arguments = arena_new(arena, Value, 2);
  vm_use_variables(vm, start);
  g_assert_true(vm_start(vm, model, HALF_MODEL));
  naive_number(&naive, model->start, start, 0);
  for (uint32_t i = 0; i < naive.count; i++) {
    g_hash_table_remove_all(calls);
    for (uint32_t t = 0; t < model->transition_count; t++)
      if (model->transitions[t].from == naive.found[i]->leaf && model->transitions[t].outcome == 0)
        naive_call(&naive, naive.found[i], &model->transitions[t], arguments, 0);
  }
  arena_adopt(arena, g_steal_pointer(&vm), (GDestroyNotify)vm_free);
  return naive;
}

static void assert_same_graph(Arena *arena, const Graph *graph, const Naive *naive) {
  g_assert_true(graph->complete);
  g_assert_cmpuint(graph->configuration_count, ==, naive->count);
  const uint32_t *depths = distances_from(arena, graph, 0, nullptr);
  Value *variables = arena_new(arena, Value, graph->model->variable_count);
  for (uint32_t at = 0; at < naive->count; at++) {
    const NaiveConfiguration *expected = naive->found[at];
    g_assert_true(graph_leaf(graph, at) == expected->leaf);
    graph_variables(graph, at, variables);
    for (uint32_t i = 0; i < graph->model->var_count; i++)
      g_assert_true(value_equal(variables[i], expected->variables[i]));
    g_assert_cmpuint(graph_find(graph, expected->leaf, expected->variables), ==, at);
    g_assert_cmpuint(depths[at], ==, expected->depth);
    g_assert_cmpint(!!(graph->marks[at] & MARK_BOUNDED), ==, expected->bounded);
    g_assert_cmpint(!!(graph->marks[at] & MARK_FAULTY), ==, expected->faulty);
    EdgeRange edges = graph->outgoing[at];
    g_assert_cmpuint(edges.end - edges.first, ==, expected->edge_count);
    for (uint32_t i = 0; i < expected->edge_count; i++) {
      NaiveEdge edge = expected->edges[i];
      g_assert_cmpuint(graph_follow(graph, at, edge.transition, edge.arguments), ==,
                       edges.first + i);
      g_assert_cmpuint(graph->edges[edges.first + i].target, ==, edge.target);
    }
  }
}

static void assert_traces_are_shortest(Arena *arena, const Graph *graph, const Naive *naive) {
  for (uint32_t goal = 0; goal < naive->count; goal += 1 + goal / 4) {
    size_t count;
    const Step *steps = graph_trace(arena, graph, goal, &count);
    uint32_t at = 0;
    for (size_t i = 0; i < count; i++)
      at = graph->edges[graph_follow(graph, at, steps[i].transition, steps[i].arguments)].target;
    g_assert_cmpuint(at, ==, goal);
    g_assert_cmpuint(count, ==, naive->found[goal]->depth);
  }
}

// Relaxes every edge until nothing changes.
static uint32_t *naive_distances(Arena *arena, const Naive *naive, bool to_any_way_out) {
  uint32_t *distances = arena_new(arena, uint32_t, naive->count);
  for (uint32_t at = 0; at < naive->count; at++) {
    const NaiveConfiguration *found = naive->found[at];
    bool end = found->leaf->end || !naive->model->has_end;
    distances[at] = end || (to_any_way_out && (found->bounded || found->faulty)) ? 0 : GRAPH_NONE;
  }
  for (bool changed = true; changed;) {
    changed = false;
    for (uint32_t at = naive->count; at-- > 0;)
      for (uint32_t i = 0; i < naive->found[at]->edge_count; i++)
        if (distances[naive->found[at]->edges[i].target] + UINT64_C(1) < distances[at]) {
          distances[at] = distances[naive->found[at]->edges[i].target] + 1;
          changed = true;
        }
  }
  return distances;
}

static void assert_same_findings(Arena *arena, const Explored *explored, const Naive *naive) {
  const Diagnostics *diagnostics = &explored->diagnostics;
  const Graph *graph = explored->checked.graphs[0];
  Incoming incoming = graph_incoming(arena, graph, nullptr);
  size_t size = naive->count * sizeof(uint32_t);
  g_assert_cmpmem(distances_to_marked(arena, graph, &incoming, MARK_END), size,
                  naive_distances(arena, naive, false), size);

  const uint32_t *ways_out = naive_distances(arena, naive, true);
  bool faulty = false, trapped = false, reaches_s0_to_s2[3] = {};
  for (uint32_t at = 0; at < naive->count; at++) {
    faulty |= naive->found[at]->faulty;
    trapped |= ways_out[at] == GRAPH_NONE;
    const char *name = naive->found[at]->leaf->name;
    if (name[0] == 'S' && name[1] <= '2')
      reaches_s0_to_s2[name[1] - '0'] = true;
  }
  g_assert_cmpint(diagnostics->error_count > 0, ==, faulty);
  g_assert_cmpint(!!find_diagnostic(diagnostics, "invariant"), ==, naive->breaks_invariant);
  g_assert_cmpint(!!find_diagnostic(diagnostics, "dead end"), ==, trapped);
  g_assert_cmpint(!!find_diagnostic(diagnostics, "overlap"), ==, naive->overlaps);
  if (!faulty)
    g_assert_cmpint(!!find_diagnostic(diagnostics, "`Group` is unreachable"), ==,
                    !reaches_s0_to_s2[1] && !reaches_s0_to_s2[2]);
}

// A trace that is pasted into its script compiles, and is possible up to the error that it shows.
static void assert_traces_replay(Arena *arena, const char *text, const Diagnostics *diagnostics) {
  g_autoptr(GString) longer = g_string_new(text);
  for (size_t i = 0; i < diagnostics->count; i++)
    for (size_t note = 0; note < diagnostics->items[i]->note_count; note++) {
      const char *test = strstr(diagnostics->items[i]->notes[note].text, "\ntest \"");
      if (test)
        g_string_append_printf(longer, "test \"%zu %s\n", i, test + strlen("\ntest \""));
    }
  Explored again = explore_text(arena, longer->str, nullptr);
  g_assert_null(find_diagnostic(&again.diagnostics, "not possible"));
  if (!diagnostics->error_count)
    g_assert_cmpuint(again.diagnostics.error_count, ==, 0);
}

static void test_random_models() {
  uint32_t configurations = 0, faulty = 0;
  for (uint64_t seed = 0; seed < 200; seed++) {
    g_autoptr(Arena) arena = arena_create();
    g_autoptr(GString) text = random_script(&(Random){seed}, (ScriptShape){.faults = seed % 2});
    Explored explored = explore_text(arena, text->str, nullptr);
    Naive naive = naive_explore(arena, explored.script);
    assert_same_graph(arena, explored.checked.graphs[0], &naive);
    assert_traces_are_shortest(arena, explored.checked.graphs[0], &naive);
    assert_same_findings(arena, &explored, &naive);
    assert_traces_replay(arena, text->str, &explored.diagnostics);
    configurations += naive.count;
    faulty += explored.diagnostics.error_count > 0;
  }
  g_assert_cmpuint(configurations, >, 5000);
  g_assert_cmpuint(faulty, >, 20);
}

static const char UNBOUNDED[] = "model M { var n: int = 0\n var m: 0..1 = 0\n"
                                "start state S { on up { n += 1 }; on flip { m = 1 - m } } }";

static void test_expanding_past_the_limit() {
  g_autoptr(Arena) arena = arena_create();
  Explored explored = explore_text(arena, UNBOUNDED, &(ExploreOptions){.limit = 100});
  Graph *graph = explored.checked.graphs[0];
  g_assert_false(graph->complete);
  g_assert_nonnull(find_diagnostic(&explored.diagnostics, "`n` keeps growing"));

  uint32_t at = 0, depth = 0;
  for (; graph_expand(graph, at, &explored.diagnostics); depth++)
    at = graph->edges[graph->outgoing[at].first].target;
  g_assert_cmpuint(graph->configuration_count, >, 200);
  g_assert_cmpuint(graph->configuration_count, <=, 202);
  size_t count;
  graph_trace(arena, graph, at, &count);
  g_assert_cmpuint(count, ==, depth);
  g_assert_cmpuint(explored.diagnostics.count, ==, 1);
}

static void test_exactly_the_limit() {
  g_autoptr(Arena) arena = arena_create();
  const char *text = "model M { var n: 0..9 = 0\n start state S { on up { n = (n + 1) mod 10 } } }";
  g_assert_true(explore_text(arena, text, &(ExploreOptions){10}).checked.graphs[0]->complete);
  g_assert_false(explore_text(arena, text, &(ExploreOptions){9}).checked.graphs[0]->complete);
}

static void test_cancelling() {
  g_autoptr(Arena) arena = arena_create();
  const Script *script = explore_text(arena, UNBOUNDED, &(ExploreOptions){1}).script;
  atomic_bool cancel = true;
  Diagnostics diagnostics = {arena};
  Graph *graph = graph_explore(arena, script, script->program->models[0],
                               &(ExploreOptions){.cancel = &cancel}, &diagnostics);
  g_assert_false(graph->complete);
  g_assert_cmpuint(graph->configuration_count, <, 1000);
  g_assert_cmpuint(diagnostics.count, ==, 0);
}

// Keys of several words, and a memo that is given up because one counter never repeats.
static void test_wide_keys() {
  g_autoptr(Arena) arena = arena_create();
  g_autoptr(GString) text = g_string_new("model M {\n");
  for (int i = 0; i < 5; i++)
    g_string_append_printf(text, "var v%d: int = %d\n", i, i);
  g_string_append(text, "start state S {\n on up when v0 < 5000 { v0 += 1; v2 = 0 - v0 }\n"
                        "on swap when v0 mod 100 == 0 { let t = v3; v3 = v4; v4 = t } } }");
  Explored explored = explore_text(arena, text->str, nullptr);
  Naive naive = naive_explore(arena, explored.script);
  g_assert_cmpuint(naive.count, ==, 2 * 5001);
  assert_same_graph(arena, explored.checked.graphs[0], &naive);
}

int main(int count, char **arguments) {
  g_test_init(&count, &arguments, nullptr);
  g_test_add_func("/graph/random-models", test_random_models);
  g_test_add_func("/graph/expanding-past-the-limit", test_expanding_past_the_limit);
  g_test_add_func("/graph/exactly-the-limit", test_exactly_the_limit);
  g_test_add_func("/graph/cancelling", test_cancelling);
  g_test_add_func("/graph/wide-keys", test_wide_keys);
  return g_test_run();
}
