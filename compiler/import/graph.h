// GraphWalker's models, as its JSON and yEd's GraphML give them.
#pragma once

#include "compiler/import/importer.h"

typedef struct Graph Graph;

// A vertex or an edge. No text is null.
typedef struct Part {
  const char *id, *name, *description;
  const char *actions;      // statements of JavaScript
  const char *requirements; // separated by commas
  bool blocked;
  Span span;
  Graph *graph;

  const char *shared; // of a vertex

  const char *guard, *source_id, *target_id; // of an edge
  double weight;                             // 0 if it has none
  struct Part *source, *target;              // an edge that starts a walk may have no source

  const char *given; // the name of its state or its event
} Part;

struct Graph {
  const char *name, *generator, *start_id;
  const char *actions; // run once
  const char **path;   // the ids of a predefined path's edges
  Span span;
  const Source *scope; // the file within which its vertices are shared; null for all GraphML files
  Part *vertices, *edges;
  uint32_t vertex_count, edge_count, path_count;
  GHashTable *part_of; // by id
  Part *start;
};

// With all its texts empty.
Part graph_part(Graph *graph, const char *id, Span span);

// Finds the ends of the edges and the start. False after an error.
bool graph_link(Importer *importer, Graph *graph);

// Keeps a linked graph for `translate_graphs`.
void graph_add(Importer *importer, Graph *graph);

// Adds the model that graphs with shared vertices make together, and its suites.
void add_graph_model(Importer *importer, Graph *const *graphs, uint32_t count);

// ---- Variables (graph_variables.c)

typedef struct Variables Variables;

// Finds the variables and their first values. `unset` gets a failing step for each of the models'
// own actions that has no translation.
Variables *variables_find(Importer *importer, Graph *const *graphs, uint32_t count,
                          NodeList *unset);

// Null if there is none, or if it has no translation: then a step that fails is added to `body`.
Node *variables_guard(Variables *variables, const Part *edge, NodeList *body);
void variables_actions(Variables *variables, const Part *part, NodeList *body);

// A new `var` that starts as false.
const char *variables_add_flag(Variables *variables, const char *name);

// The `var`s, `memo`s and `bound`s. All guards and actions must have been translated.
void variables_declare(Variables *variables, NodeList *members);

// ---- Suites (graph_suites.c)

// From the generators and the predefined paths.
void add_graph_suites(Importer *importer, const char *model, Graph *const *graphs, uint32_t count,
                      const char *start);
