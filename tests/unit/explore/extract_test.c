// The script that is extracted from a sub-model has the same graph, step for step.
#include "lang/print.h"
#include "runtime/explore/steps.h"
#include "runtime/output/extract/extract.h"
#include "tests/unit/explore/random_script.h"

static const char *step_spelling(Arena *arena, const Graph *graph, uint32_t edge) {
  Step step = graph_step(graph, edge);
  return arena_printf(arena, "%s to %s", print_to_text(arena, step_to_node(arena, &step)),
                      step.to->name);
}

static const char *place_spelling(Arena *arena, const Graph *graph, uint32_t at) {
  Value *variables = arena_new(arena, Value, graph->model->variable_count);
  graph_variables(graph, at, variables);
  return configuration_spelling(arena, graph->model, graph_leaf(graph, at), variables);
}

// Events may come in another order, so the configurations are matched by the steps to them.
static void assert_same_graph(Arena *arena, const Graph *ours, const Graph *theirs) {
  g_assert_cmpuint(ours->configuration_count, ==, theirs->configuration_count);
  g_assert_cmpuint(ours->edge_count, ==, theirs->edge_count);
  uint32_t *twins = arena_new(arena, uint32_t, ours->configuration_count);
  for (uint32_t at = 0; at < ours->configuration_count; at++) {
    g_assert_cmpstr(place_spelling(arena, ours, at), ==, place_spelling(arena, theirs, twins[at]));
    g_assert_cmpint(graph_may_end(ours, at), ==, graph_may_end(theirs, twins[at]));
    for (uint32_t edge = ours->outgoing[at].first; edge < ours->outgoing[at].end; edge++) {
      const char *step = step_spelling(arena, ours, edge);
      EdgeRange others = theirs->outgoing[twins[at]];
      while (others.first < others.end &&
             !g_str_equal(step, step_spelling(arena, theirs, others.first)))
        others.first++;
      g_assert_cmpuint(others.first, <, others.end);
      twins[ours->edges[edge].target] = theirs->edges[others.first].target;
    }
  }
}

static void test_random_extracts() {
  static const char *const SETTINGS[] = {
      "to: [S2]",      "to: [Group], detour: 2",         "to: [S1, S2], detour: 1",
      "without: [S2]", "to: [S0], via: [S1], detour: 1", "to: [S1], without: [S2], detour: any",
  };
  uint32_t plain = 0, declared = 0;
  for (uint64_t seed = 0; seed < 600; seed++) {
    g_autoptr(Arena) arena = arena_create();
    Random random = {seed};
    g_autoptr(GString) text = random_script(&random, (ScriptShape){.plain = seed % 3});
    g_string_append_printf(text, "submodel P of M { %s }\n",
                           SETTINGS[random_below(&random, G_N_ELEMENTS(SETTINGS))]);
    bool nested = seed % 5 == 0;
    if (nested)
      g_string_append(text, "submodel Q of P { to: [S1], detour: 1 }\n");
    Explored explored = explore_text(arena, text->str, nullptr);
    const Graph *part = explored.checked.subgraphs[nested];
    if (explored.diagnostics.error_count || part->edge_count > 2000)
      continue;
    Node *file = extract_script(&(Relocation){arena, ".", &explored.diagnostics}, part);
    if (g_test_verbose())
      g_test_message("%s\n%s", text->str, print_to_text(arena, file));
    Explored again = explore_text(arena, print_to_text(arena, file), nullptr);
    g_assert_cmpuint(again.diagnostics.error_count, ==, 0);
    const Suite *suite = again.script->program->suites;
    assert_same_graph(arena, part, checked_graph(&again.checked, suite));
    *(suite->submodel ? &declared : &plain) += 1;
  }
  g_assert_cmpuint(plain, >, 50);
  g_assert_cmpuint(declared, >, 50);
}

int main(int count, char **arguments) {
  g_test_init(&count, &arguments, nullptr);
  g_test_add_func("/extract/random", test_random_extracts);
  return g_test_run();
}
