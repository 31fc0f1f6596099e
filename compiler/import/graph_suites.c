// GraphWalker's generators as suites. mbt finds its own way to the goals, so only the stop
// conditions count, and a share of the edges or the vertices becomes all of them.
#include "compiler/import/graph.h"

typedef struct {
  Importer *importer;
  Arena *arena;
  const char *model;
  NodeList criteria, places, walk;
} Goals;

static const struct {
  const char *condition, *criterion;
} CRITERIA[] = {{"edgecoverage", "transitions"},
                {"dependencyedgecoverage", "transitions"},
                {"reachededge", "transitions"},
                {"vertexcoverage", "states"},
                {"requirementcoverage", "requirements"}};

static void add_once(Arena *arena, NodeList *names, const char *name) {
  for_nodes (other, names->first)
    if (g_str_equal(other->text, name))
      return;
  node_append(names, make_name(arena, name));
}

static void add_condition(Goals *goals, const Graph *graph, const char *name,
                          const char *argument) {
  Arena *arena = goals->arena;
  for (size_t i = 0; i < G_N_ELEMENTS(CRITERIA); i++)
    if (g_str_equal(name, CRITERIA[i].condition))
      add_once(arena, &goals->criteria, CRITERIA[i].criterion);
  for (uint32_t i = 0; g_str_has_prefix(name, "reached") && i < graph->vertex_count; i++) {
    const Part *vertex = &graph->vertices[i];
    if (vertex->given &&
        (g_str_equal(vertex->name, argument) || g_str_equal(vertex->shared, argument)))
      add_once(arena, &goals->places, vertex->given);
  }
  guint64 amount;
  if (goals->walk.first || !g_ascii_string_to_unsigned(argument, 10, 1, 1e9, &amount, nullptr))
    return;
  if (g_str_equal(name, "length"))
    node_append(&goals->walk, make_entry(arena, "walk", make_int(arena, (int64_t)amount)));
  if (g_str_has_prefix(name, "time"))
    node_append(&goals->walk, make_entry(arena, "walk",
                                         MAKE(arena, DURATION, .integer = (int64_t)amount * 1000)));
}

static void read_generator(Goals *goals, const Graph *graph) {
  g_auto(GStrv) parts =
      g_regex_split_simple("(\\w+)\\s*\\(\\s*([^()]*?)\\s*\\)", graph->generator, 0, 0);
  for (guint i = 1; i + 1 < g_strv_length(parts); i += 3)
    add_condition(goals, graph, plain_name(goals->arena, parts[i], strlen(parts[i])), parts[i + 1]);
}

static void add_suite(const Goals *goals, const char *kind, Node *entries, const char *generator) {
  Arena *arena = goals->arena;
  const char *name = arena_printf(arena, "%s_%s", goals->model, kind);
  Node *suite =
      MAKE(arena, SUITE, .flags = FLAG_BLANK_BEFORE,
           .name = make_name(arena, claim_name(arena, goals->importer->model_names, name)),
           .subject = make_name(arena, goals->model), .body = make_block(arena, entries));
  node_comment(arena, suite, COMMENT_ABOVE, generator);
  node_append(&goals->importer->models, suite);
}

static void add_path(const Goals *goals, const Graph *graph, const char *start) {
  Arena *arena = goals->arena;
  NodeList events = {};
  for (uint32_t i = 0; i < graph->path_count; i++) {
    const Part *edge = g_hash_table_lookup(graph->part_of, graph->path[i]);
    if (!edge->given || (edge->source ? !g_str_equal(edge->source->given, start) : i > 0)) {
      diagnose_warning(
          goals->importer->diagnostics, edge->span,
          "the predefined path cannot take this edge as its step %u, and ends before it", i + 1);
      break;
    }
    node_append(&events, make_step(arena, edge->given, nullptr));
    start = edge->target->given;
  }
  if (!events.first)
    return;
  bool had_steps = goals->importer->has_steps;
  add_test(goals->importer, graph->name, graph->span, nullptr, events.first)->subject =
      make_name(arena, goals->model);
  goals->importer->has_steps = had_steps;
}

void add_graph_suites(Importer *importer, const char *model, Graph *const *graphs, uint32_t count,
                      const char *start) {
  Arena *arena = importer->arena;
  Goals goals = {importer, arena, model};
  NodeList generators = {}, entries = {};
  for (uint32_t i = 0; i < count; i++) {
    read_generator(&goals, graphs[i]);
    if (*graphs[i]->generator)
      add_once(arena, &generators, graphs[i]->generator);
    add_path(&goals, graphs[i], start);
  }
  g_autoptr(GString) source = g_string_new(nullptr);
  for_nodes (generator, generators.first)
    g_string_append_printf(source, "%s%s", source->len ? "\n" : "", generator->text);
  if (goals.criteria.first)
    node_append(&entries, MAKE(arena, COVER, .items = goals.criteria.first));
  if (goals.places.first)
    node_append(&entries, MAKE(arena, REACH, .items = goals.places.first));
  if (entries.first)
    add_suite(&goals, "coverage", entries.first, source->str);
  if (goals.walk.first)
    add_suite(&goals, "walk", goals.walk.first, source->str);
}
