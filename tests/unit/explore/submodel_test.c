// Sub-models against their definition, worked out for every step by relaxing all edges.
#include "runtime/explore/submodel.h"
#include "tests/unit/explore/random_script.h"

static constexpr int FAR = 1'000'000;

// The definition's graph: a node is a configuration and the number of `via` states passed.
typedef struct {
  const Graph *graph;
  const Submodel *submodel;
  uint32_t layers;
} Layers;

static uint32_t node_of(const Layers *layers, uint32_t configuration, uint32_t passed) {
  const Submodel *submodel = layers->submodel;
  while (passed < submodel->via_count &&
         state_within(graph_leaf(layers->graph, configuration), submodel->via[passed].state))
    passed++;
  return configuration * layers->layers + passed;
}

// GRAPH_NONE if `without` has the edge.
static uint32_t follow(const Layers *layers, uint32_t node, uint32_t edge) {
  const bool *without = layers->submodel->without;
  if (without && without[graph_step(layers->graph, edge).transition->index])
    return GRAPH_NONE;
  return node_of(layers, layers->graph->edges[edge].target, node % layers->layers);
}

// Distances to a destination; or, if it is null, from the start.
static int *measure(Arena *arena, const Layers *layers, const Destination *destination) {
  const Graph *graph = layers->graph;
  uint32_t count = graph->configuration_count * layers->layers;
  int *distances = arena_new(arena, int, count);
  for (uint32_t node = 0; node < count; node++) {
    bool zero = !destination ? node == node_of(layers, 0, 0)
                             : node % layers->layers == layers->layers - 1 &&
                                   state_within(graph_leaf(graph, node / layers->layers),
                                                destination->state);
    distances[node] = zero ? 0 : FAR;
  }
  for (bool changed = true; changed;) {
    changed = false;
    for (uint32_t node = 0; node < count; node++) {
      EdgeRange edges = graph->outgoing[node / layers->layers];
      for (uint32_t edge = edges.first; edge < edges.end; edge++) {
        uint32_t next = follow(layers, node, edge);
        uint32_t near = destination ? next : node, far = destination ? node : next;
        if (next != GRAPH_NONE && distances[near] + 1 < distances[far]) {
          distances[far] = distances[near] + 1;
          changed = true;
        }
      }
    }
  }
  return distances;
}

// Walks the part and the definition side by side.
static void assert_as_defined(Arena *arena, const Layers *layers, const Graph *part, int detour) {
  const Submodel *submodel = layers->submodel;
  const Graph *graph = layers->graph;
  const int *from_start = measure(arena, layers, nullptr);
  const int **to = arena_new(arena, const int *, 2);
  uint32_t start = node_of(layers, 0, 0);
  bool reachable = true;
  for (uint32_t i = 0; i < submodel->to_count; i++)
    reachable &= (to[i] = measure(arena, layers, &submodel->to[i]))[start] < FAR;
  g_assert_cmpint(!!part, ==, reachable);
  if (!part)
    return;

  uint32_t *nodes = arena_new(arena, uint32_t, part->configuration_count), found = 1;
  bool *transitions = arena_new(arena, bool, graph->model->transition_count);
  nodes[0] = start;
  for (uint32_t at = 0; at < found; at++) {
    uint32_t node = nodes[at], kept_count = 0;
    EdgeRange edges = graph->outgoing[node / layers->layers];
    g_assert_true(graph_leaf(part, at) == graph_leaf(graph, node / layers->layers));
    g_assert_cmpint(graph_may_end(part, at), ==, !to[0][node] || (to[1] && !to[1][node]));
    for (uint32_t edge = edges.first; edge < edges.end; edge++) {
      uint32_t next = follow(layers, node, edge);
      bool kept = false;
      for (uint32_t i = 0; next != GRAPH_NONE && i < submodel->to_count; i++)
        kept |= from_start[node] + 1 + to[i][next] <= to[i][start] + detour;
      Step step = graph_step(graph, edge);
      uint32_t own = graph_follow(part, at, step.transition, step.arguments);
      g_assert_cmpint(own != GRAPH_NONE, ==, kept);
      if (!kept)
        continue;
      kept_count++;
      transitions[step.transition->index] = true;
      if (part->edges[own].target == found)
        nodes[found++] = next;
      g_assert_cmpuint(nodes[part->edges[own].target], ==, next);
    }
    g_assert_cmpuint(part->outgoing[at].end - part->outgoing[at].first, ==, kept_count);
    size_t length;
    graph_trace(arena, part, at, &length);
    g_assert_cmpuint(length, ==, from_start[node]);
  }
  g_assert_cmpuint(found, ==, part->configuration_count);
  size_t size = graph->model->transition_count * sizeof(bool);
  g_assert_cmpmem(transitions, size, part->kept_transitions, size);
}

static void test_random_submodels() {
  static const char *const TO[] = {"S2", "S1", "Group", "S1, S2", "S0, S2"};
  static const char *const VIA[] = {"", "", "via: [S1], ", "via: [S2, S0], ", "via: [Group, S2], "};
  uint32_t made = 0;
  for (uint64_t seed = 0; seed < 400; seed++) {
    g_autoptr(Arena) arena = arena_create();
    Random random = {seed};
    g_autoptr(GString) text = random_script(&random, (ScriptShape){.plain = seed % 4});
    int detour = random_below(&random, 5);
    bool without = strstr(text->str, "on e0") && random_below(&random, 3) == 0;
    g_string_append_printf(
        text, "submodel P of M { to: [%s], %s%sdetour: %s }\n",
        TO[random_below(&random, G_N_ELEMENTS(TO))], VIA[random_below(&random, G_N_ELEMENTS(VIA))],
        without ? "without: [e0], " : "", detour == 4 ? "any" : arena_printf(arena, "%d", detour));
    Explored explored = explore_text(arena, text->str, nullptr);
    const Submodel *submodel = explored.script->program->submodels[0];
    const Graph *part = explored.checked.subgraphs[0];
    assert_as_defined(arena,
                      &(Layers){explored.checked.graphs[0], submodel, submodel->via_count + 1},
                      part, detour == 4 ? FAR / 2 : detour);
    g_assert_cmpint(!!find_diagnostic(&explored.diagnostics, "cannot be reached"), ==, !part);
    made += !!part;
  }
  g_assert_cmpuint(made, >, 80);
}

static void test_part_of_an_endless_model() {
  g_autoptr(Arena) arena = arena_create();
  Explored explored = explore_text(arena,
                                   "model M { var n: int = 0\n var m: int = 0\n"
                                   "start state S { on up { n += 1 }; on other { m += 1 } } }\n"
                                   "submodel Deep of M { to: [S when n == 30], without: [other] }\n"
                                   "submodel Inner of Deep { to: [S when n == 3] }\n",
                                   &(ExploreOptions){.limit = 100});
  g_assert_cmpuint(explored.diagnostics.count, ==, 1);
  const Graph *deep = explored.checked.subgraphs[0], *inner = explored.checked.subgraphs[1];
  g_assert_true(deep->complete);
  g_assert_cmpuint(submodel_kept(deep).configurations.kept, ==, 31);
  g_assert_cmpuint(submodel_kept(inner).configurations.kept, ==, 4);
  const State *leaf = deep->model->start;
  g_assert_cmpuint(graph_find(inner, leaf, (Value[]){value_int(3), value_int(0)}), ==, 3);
  g_assert_cmpuint(graph_find(inner, leaf, (Value[]){value_int(4), value_int(0)}), ==, GRAPH_NONE);
}

int main(int count, char **arguments) {
  g_test_init(&count, &arguments, nullptr);
  g_test_add_func("/submodel/random", test_random_submodels);
  g_test_add_func("/submodel/part-of-an-endless-model", test_part_of_an_endless_model);
  return g_test_run();
}
