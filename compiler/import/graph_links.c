// Finds what the ids in a GraphWalker model stand for, and which graphs make one model.
#include "compiler/import/graph.h"

typedef struct Graphs {
  Graph **all;
  uint32_t count;
} Graphs;

Part graph_part(Graph *graph, const char *id, Span span) {
  return (Part){id, "", "", "", "", false, span, graph, "", "", "", ""};
}

static bool link_edge(Importer *importer, GHashTable *vertices, Part *edge) {
  edge->source = g_hash_table_lookup(vertices, edge->source_id);
  edge->target = g_hash_table_lookup(vertices, edge->target_id);
  if (!edge->target) {
    diagnose_error(importer->diagnostics, edge->span, "this edge does not end at a vertex");
    return false;
  }
  if (*edge->source_id && !edge->source && !g_str_equal(edge->id, edge->graph->start_id))
    diagnose_warning(importer->diagnostics, edge->span,
                     "there is no vertex `%s`, so this edge has no source", edge->source_id);
  edge->blocked |= edge->target->blocked || (edge->source && edge->source->blocked);
  return true;
}

static bool check_path(Importer *importer, const Graph *graph) {
  for (uint32_t i = 0; i < graph->path_count; i++) {
    const Part *edge = g_hash_table_lookup(graph->part_of, graph->path[i]);
    if (!edge || !edge->target) {
      diagnose_error(importer->diagnostics, json_place(graph->scope, graph->path[i], &(uint32_t){}),
                     "the predefined path has `%s`, which is no edge", graph->path[i]);
      return false;
    }
  }
  return true;
}

bool graph_link(Importer *importer, Graph *graph) {
  graph->part_of = arena_table(importer->arena);
  for (uint32_t i = 0; i < graph->vertex_count; i++)
    g_hash_table_insert(graph->part_of, (char *)graph->vertices[i].id, &graph->vertices[i]);
  g_hash_table_remove(graph->part_of, "");
  bool whole = true;
  for (uint32_t i = 0; i < graph->edge_count; i++)
    whole &= link_edge(importer, graph->part_of, &graph->edges[i]);
  Part *first = nullptr;
  for (Part *edge = graph->edges; edge && edge < graph->edges + graph->edge_count; edge++) {
    if (*edge->id)
      g_hash_table_insert(graph->part_of, (char *)edge->id, edge);
    first = first || edge->source || edge->blocked ? first : edge;
  }
  Part *named = g_hash_table_lookup(graph->part_of, graph->start_id);
  graph->start = named && !named->blocked ? named : first;
  return whole && check_path(importer, graph);
}

void graph_add(Importer *importer, Graph *graph) {
  if (!importer->graphs)
    importer->graphs = arena_new(importer->arena, Graphs, 1);
  arena_push(importer->arena, importer->graphs->all, importer->graphs->count, graph);
}

static uint32_t leader_of(uint32_t *leaders, uint32_t index) {
  for (; leaders[index] != index; index = leaders[index])
    leaders[index] = leaders[leaders[index]];
  return index;
}

// Graphs that share a vertex are one model, which the first of them leads.
void translate_graphs(Importer *importer) {
  Arena *arena = importer->arena;
  const Graphs *graphs = importer->graphs ?: &(Graphs){};
  uint32_t *leaders = arena_new(arena, uint32_t, graphs->count);
  GHashTable *sharers = arena_table(arena);
  for (uint32_t i = 0; i < graphs->count; i++) {
    const Graph *graph = graphs->all[i];
    leaders[i] = i;
    for (uint32_t each = 0; each < graph->vertex_count; each++) {
      const Part *vertex = &graph->vertices[each];
      if (!*vertex->shared || vertex->blocked)
        continue;
      char *key = arena_printf(arena, "%p %s", (void *)graph->scope, vertex->shared);
      const uint32_t *sharer = g_hash_table_lookup(sharers, key);
      uint32_t own = leader_of(leaders, i), other = sharer ? leader_of(leaders, *sharer) : own;
      leaders[MAX(own, other)] = MIN(own, other);
      g_hash_table_insert(sharers, key, &leaders[i]);
    }
  }
  Graphs *models = arena_new(arena, Graphs, graphs->count);
  for (uint32_t i = 0; i < graphs->count; i++) {
    Graphs *model = &models[leader_of(leaders, i)];
    arena_push(arena, model->all, model->count, graphs->all[i]);
  }
  for (uint32_t i = 0; i < graphs->count; i++)
    if (models[i].count)
      add_graph_model(importer, models[i].all, models[i].count);
}
