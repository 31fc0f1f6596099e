// GraphWalker's JSON: a list of models, each with its vertices and edges.
#include "compiler/import/graph.h"

// A list of texts, or one.
static const char *joined(Arena *arena, json_object *texts, const char *separator) {
  g_autoptr(GString) all = g_string_new(json_as_text(texts));
  for_json (text, texts)
    g_string_append(g_string_append(all, json_as_text(text)), separator);
  return arena_text(arena, all->str, all->len);
}

static Part read_part(Arena *arena, Graph *graph, json_object *json, uint32_t *offset) {
  const char *id = json_get_text(json, "id");
  json_object *properties = json_get(json, "properties");
  Part part = graph_part(graph, id, json_place(graph->scope, id, offset));
  part.name = json_get_text(json, "name");
  part.description = json_get_text(properties, "description");
  part.actions = joined(arena, json_get(json, "actions"), ";");
  part.requirements = joined(arena, json_get(json, "requirements"), ",");
  part.blocked = json_get_bool(properties, "blocked");
  part.shared = json_get_text(json, "sharedState");
  part.guard = json_get_text(json, "guard");
  part.source_id = json_get_text(json, "sourceVertexId");
  part.target_id = json_get_text(json, "targetVertexId");
  part.weight = json_get_number(json, "weight");
  return part;
}

static Graph *read_graph(Arena *arena, const Source *source, json_object *json, uint32_t *offset) {
  Graph *graph = arena_new(arena, Graph, 1);
  const char *name = json_get_text(json, "name");
  *graph = (Graph){*name ? name : file_stem(arena, source->path), json_get_text(json, "generator"),
                   json_get_text(json, "startElementId"),
                   joined(arena, json_get(json, "actions"), ";"), .scope = source};
  graph->span = json_place(source, name, &(uint32_t){*offset});
  json_object_iter member;
  json_object_object_foreachC (json, member) { // in the file's order, for their places
    bool vertices = g_str_equal(member.key, "vertices");
    if (!vertices && !g_str_equal(member.key, "edges"))
      continue;
    json_place(source, member.key, offset);
    for_json (each, member.val) {
      Part part = read_part(arena, graph, each, offset);
      if (vertices)
        arena_push(arena, graph->vertices, graph->vertex_count, part);
      else
        arena_push(arena, graph->edges, graph->edge_count, part);
    }
  }
  for_json (id, json_get(json, "predefinedPathEdgeIds"))
    arena_push(arena, graph->path, graph->path_count, json_as_text(id));
  return graph;
}

void read_graph_json(Importer *importer, const Source *source, bool named) {
  if (!named && !(strstr(source->text, "\"models\"") && strstr(source->text, "\"vertices\""))) {
    importer->result.unrelated_count++;
    return;
  }
  json_object *json = import_json(importer, source);
  Graph **graphs = nullptr;
  uint32_t count = 0, offset = 0;
  bool whole = true;
  for_json (model, json_get(json, "models"))
    if (json_object_is_type(model, json_type_object)) {
      arena_push(importer->arena, graphs, count,
                 read_graph(importer->arena, source, model, &offset));
      whole &= graph_link(importer, graphs[count - 1]);
    }
  if (json && !count)
    diagnose_error(importer->diagnostics, line_span(source, 0),
                   "this is not a GraphWalker model: it has no list of `models`");
  for (uint32_t i = 0; whole && i < count; i++)
    graph_add(importer, graphs[i]);
}
