// GraphWalker's models as yEd draws them. All but the arrows is in the labels:
//
//   a vertex   name  SHARED:other  INIT:a=0;  / actions;  REQTAG=a,b  BLOCKED
//   an edge    name  [guard]  / actions;  weight=0.3  dependency=50  REQTAG=a,b  BLOCKED
#include "compiler/import/graph.h"
#include "compiler/import/xml.h"

typedef struct {
  Arena *arena;
  const Source *source;
  Graph *graph;
  GRegex *fields;
  GHashTable *descriptions; // the ids of the keys for those
  GString *first_actions;
} Reader;

// A variable may be called `weight` too, but its assignment ends in `;`.
static const char FIELDS[] = "\\bREQTAG\\s*[:=](?<requirements>.*)|\\b(?<blocked>BLOCKED)\\b|"
                             "\\bSHARED\\s*:\\s*(?<shared>\\S+)|\\bINIT\\s*:(?<init>(?:[^;/]*;)+)|"
                             "\\b(?i:weight)\\s*=\\s*(?<weight>[\\d.]++)(?!\\s*[;+*/-])|"
                             "\\b(?i:dependency)\\s*=\\s*[\\d.]++(?!\\s*[;+*/-])";

static const char *trimmed(Arena *arena, const char *text, size_t length) {
  return g_strstrip(arena_text(arena, text, length));
}

static const char *field(Arena *arena, const GMatchInfo *match, const char *name) {
  return arena_adopt(arena, g_match_info_fetch_named(match, name) ?: g_strdup(""), g_free);
}

// Gives what is left of the label without them.
static const char *take_fields(const Reader *reader, const char *label, Part *part) {
  Arena *arena = reader->arena;
  g_autoptr(GMatchInfo) match = nullptr;
  for (g_regex_match(reader->fields, label, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, nullptr)) {
    part->requirements =
        arena_printf(arena, "%s,%s", part->requirements, field(arena, match, "requirements"));
    part->blocked |= *field(arena, match, "blocked") != '\0';
    part->shared = *part->shared ? part->shared : field(arena, match, "shared");
    part->weight += g_ascii_strtod(field(arena, match, "weight"), nullptr);
    g_string_append(reader->first_actions, field(arena, match, "init"));
  }
  return arena_adopt(arena, g_regex_replace_literal(reader->fields, label, -1, 0, "", 0, nullptr),
                     g_free);
}

// The guard may stand before the actions or after them.
static void read_label(const Reader *reader, const char *label, Part *part) {
  Arena *arena = reader->arena;
  const char *at = take_fields(reader, label, part);
  part->name = trimmed(arena, at, strcspn(at, "[/"));
  for (at += strcspn(at, "[/"); *at; at += strcspn(at, "[/")) {
    const char *end = at + 1;
    if (*at == '[') {
      for (int depth = 1; *end && depth > (*end == ']'); end++)
        depth += (*end == '[') - (*end == ']');
      part->guard = trimmed(arena, at + 1, end - at - 1);
    } else {
      const char *last = strrchr(at, ';');
      end = last && last[1 + strspn(last + 1, " \t\r\n")] == '[' ? last : strchr(at, '\0');
      part->actions = trimmed(arena, at + 1, end - at - 1);
    }
    at = end;
  }
}

static void find_label(const Element *element, GString *label) {
  if (g_str_equal(element->name, "NodeLabel") || g_str_equal(element->name, "EdgeLabel"))
    g_string_append_c(g_string_append(label, element->text), '\n');
  for (const Element *child = element->children; child; child = child->next)
    find_label(child, label);
}

static Part read_part(const Reader *reader, const Element *element) {
  Part part = graph_part(reader->graph, xml_attribute(element, "id"),
                         line_span(reader->source, element->line - 1));
  g_autoptr(GString) label = g_string_new(nullptr);
  for_children (data, element, "data") {
    find_label(data, label);
    if (g_hash_table_contains(reader->descriptions, xml_attribute(data, "key")))
      part.description = trimmed(reader->arena, data->text, strlen(data->text));
  }
  read_label(reader, label->str, &part);
  part.source_id = xml_attribute(element, "source");
  part.target_id = xml_attribute(element, "target");
  return part;
}

// A node that holds a graph is a group, and no vertex. The node `Start` only marks the first edge.
static void read_graph(const Reader *reader, const Element *drawn, GHashTable *starts) {
  Graph *graph = reader->graph;
  for_children (node, drawn, "node") {
    if (xml_child(node, "graph")) {
      read_graph(reader, xml_child(node, "graph"), starts);
      continue;
    }
    Part vertex = read_part(reader, node);
    if (g_ascii_strcasecmp(vertex.name, "start") == 0)
      g_hash_table_add(starts, (char *)vertex.id);
    else
      arena_push(reader->arena, graph->vertices, graph->vertex_count, vertex);
  }
  for_children (edge, drawn, "edge")
    arena_push(reader->arena, graph->edges, graph->edge_count, read_part(reader, edge));
}

void read_graphml(Importer *importer, const Source *source, bool) {
  Arena *arena = importer->arena;
  const Element *root =
      source_is_text(importer, source) ? xml_parse(arena, source, importer->diagnostics) : nullptr;
  if (root && !xml_child(root, "graph"))
    diagnose_error(importer->diagnostics, line_span(source, root->line - 1),
                   "this is not GraphML: it has no `graph`");
  if (!root || !xml_child(root, "graph"))
    return;
  Graph *graph = arena_new(arena, Graph, 1);
  *graph =
      (Graph){file_stem(arena, source->path), "", "", .span = line_span(source, root->line - 1)};
  g_autoptr(GRegex) fields = g_regex_new(FIELDS, 0, 0, nullptr);
  g_autoptr(GString) first_actions = g_string_new(nullptr);
  Reader reader = {arena, source, graph, fields, arena_table(arena), first_actions};
  for_children (key, root, "key")
    if (g_str_equal(xml_attribute(key, "attr.name"), "description"))
      g_hash_table_add(reader.descriptions, (char *)xml_attribute(key, "id"));
  GHashTable *starts = arena_table(arena);
  read_graph(&reader, xml_child(root, "graph"), starts);
  graph->actions = arena_text(arena, first_actions->str, first_actions->len);
  for (uint32_t i = 0; i < graph->edge_count; i++)
    if (g_hash_table_contains(starts, graph->edges[i].source_id))
      graph->edges[i].source_id = "";
  if (graph_link(importer, graph))
    graph_add(importer, graph);
}
