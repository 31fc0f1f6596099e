// Graphs as a model. Vertices with one shared name are one state, with all of their edges.
#include "compiler/import/graph.h"

typedef struct {
  Node *node;
  NodeList members;
  GHashTable *events;
  double weight;       // of its weighted edges together
  uint32_t unweighted; // the other edges
} State;

typedef struct {
  Importer *importer;
  Arena *arena;
  Variables *variables;
  GHashTable *names, *state_of, *shared; // the last two give a State by its name, and shared name
  NodeList states;
  const Part *start;
  State *first, *elsewhere; // the second is for other edges with no source
  const char *started;      // the flag that makes a start edge with a source come first
} Model;

static const char *name_of(const Part *part, const char *otherwise) {
  return *part->name ? part->name : *part->id ? part->id : otherwise;
}

static State *add_state(Model *model, const char *wanted) {
  Arena *arena = model->arena;
  const char *name = claim_name(arena, model->names, wanted);
  State *state = arena_new(arena, State, 1);
  *state = (State){MAKE(arena, STATE, .flags = FLAG_BLANK_BEFORE, .name = make_name(arena, name)),
                   .events = arena_table(arena)};
  node_append(&model->states, state->node);
  g_hash_table_insert(model->state_of, (char *)name, state);
  return state;
}

// With an app, a vertex or an edge runs the keyword of its name, as it ran a method.
static void add_call(const Model *model, const Part *part, NodeList *body) {
  Importer *importer = model->importer;
  importer->place = part->span;
  if (*part->name && (importer->app || importer->has_own_app))
    node_append(body, call_stub(importer, part->name, nullptr, 0, false));
}

static void add_vertex(Model *model, Part *vertex) {
  Arena *arena = model->arena;
  State *state = g_hash_table_lookup(model->shared, vertex->shared);
  if (!state)
    state = add_state(model, name_of(vertex, "vertex"));
  else if (*vertex->name && !g_str_equal(vertex->name, state->node->name->text))
    node_comment(arena, state->node, COMMENT_ABOVE,
                 arena_printf(arena, "Also %s, of %s.", vertex->name, vertex->graph->name));
  vertex->given = state->node->name->text;
  if (*vertex->description)
    node_comment(arena, state->node, COMMENT_ABOVE, vertex->description);
  if (*vertex->shared) {
    g_hash_table_insert(model->shared, (char *)vertex->shared, state);
    return;
  }
  NodeList body = {};
  variables_actions(model->variables, vertex, &body);
  add_call(model, vertex, &body);
  if (body.first)
    node_append(&state->members, MAKE(arena, ENTER, .body = make_block(arena, body.first)));
}

static void add_requirements(Arena *arena, NodeList *tags, const Part *part) {
  for (char **each =
           arena_adopt(arena, g_strsplit(part->requirements, ",", 0), (GDestroyNotify)g_strfreev);
       *each; each++)
    add_tag(arena, tags, g_strstrip(*each));
}

static State *state_before(Model *model, const Part *edge) {
  if (edge->source)
    return g_hash_table_lookup(model->state_of, edge->source->given);
  if (edge->graph == model->start->graph && model->start->target && !model->start->source)
    return model->first;
  return model->elsewhere = model->elsewhere ?: add_state(model, "Start");
}

static void add_edge(Model *model, Part *edge, const NodeList *unset) {
  Arena *arena = model->arena;
  State *state = state_before(model, edge);
  NodeList body = {}, tags = {};
  Node *guard = variables_guard(model->variables, edge, &body);
  if (state == model->first)
    for_nodes (step, unset->first)
      node_append(&body, node_copy(arena, step));
  if (model->started && edge == model->start) {
    node_append(&body, MAKE(arena, ASSIGN, .subject = make_name(arena, model->started),
                            .value = term_bool(arena, true).node));
  } else if (model->started && state == model->first) {
    Node *flag = make_name(arena, model->started);
    guard = guard ? make_binary(arena, flag, OPERATOR_AND, guard) : flag;
  }
  add_call(model, edge, &body);
  variables_actions(model->variables, edge, &body);
  if (*edge->target->shared) { // of a shared state, only the vertex that is reached
    variables_actions(model->variables, edge->target, &body);
    add_call(model, edge->target, &body);
  }
  if (!*edge->name && (model->importer->app || model->importer->has_own_app))
    node_append(&body, make_step(arena, "pass", nullptr));
  add_requirements(arena, &tags, edge);
  add_requirements(arena, &tags, edge->target);
  edge->given = claim_name(arena, state->events, name_of(edge, "edge"));
  Node *event = MAKE(arena, ON, .name = make_name(arena, edge->given), .subject = guard,
                     .tags = tags.first, .other = make_name(arena, edge->target->given),
                     .body = body.first ? MAKE(arena, BLOCK, .items = body.first) : nullptr);
  if (*edge->description)
    node_comment(arena, event, COMMENT_ABOVE, edge->description);
  node_append(&state->members, event);
  state->weight += MAX(edge->weight, 0);
  state->unweighted += edge->weight <= 0;
}

// Edges without a weight share what the others leave of 1.
static void add_weight(Model *model, const Part *edge, NodeList *weights) {
  Arena *arena = model->arena;
  const State *state = state_before(model, edge);
  if (state->weight == 0)
    return;
  double share = edge->weight > 0 ? edge->weight : MAX(1 - state->weight, 0) / state->unweighted;
  Node *key = MAKE(arena, FIELD, .subject = make_name(arena, state->node->name->text),
                   .name = make_name(arena, edge->given));
  Node *value = MAKE(arena, REAL, .real = (double)(int64_t)(MIN(share, 1e9) * 1e6 + 0.5) / 1e6);
  node_append(weights, MAKE(arena, ENTRY, .name = key, .value = value));
}

// GraphWalker would refuse a model with no start, but its first vertex is the likely one.
static const Part *find_start(Importer *importer, Graph *const *graphs, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    if (graphs[i]->start)
      return graphs[i]->start;
  for (uint32_t i = 0; i < graphs[0]->vertex_count; i++)
    if (!graphs[0]->vertices[i].blocked) {
      diagnose_warning(importer->diagnostics, graphs[0]->vertices[i].span,
                       "the model has no start, so it starts at this vertex");
      return &graphs[0]->vertices[i];
    }
  diagnose_error(importer->diagnostics, graphs[0]->span, "this model has no vertex to start at");
  return nullptr;
}

static bool has_rival(const Part *start, Graph *const *graphs, uint32_t count) {
  for (Graph *const *graph = graphs; graph < graphs + count; graph++)
    for (uint32_t i = 0; i < (*graph)->edge_count; i++) {
      const Part *edge = &(*graph)->edges[i];
      if (edge != start && edge->source && edge->source->given == start->source->given)
        return true;
    }
  return false;
}

// `enter` does not run at the start, so a first vertex with actions needs an event that leads to
// it.
static void add_states(Model *model, Graph *const *graphs, uint32_t count) {
  Arena *arena = model->arena;
  const Part *start = model->start;
  bool acts = !start->target && start->actions[strspn(start->actions, "; \t\r\n")];
  claim_name(arena, model->names, "previous");
  if (acts || (start->target && !start->source))
    model->first = add_state(model, "Start");
  for (Graph *const *graph = graphs; graph < graphs + count; graph++)
    for (uint32_t i = 0; i < (*graph)->vertex_count; i++)
      if (!(*graph)->vertices[i].blocked)
        add_vertex(model, &(*graph)->vertices[i]);
  if (acts) {
    Part *edge = arena_new(arena, Part, 1);
    *edge = graph_part(start->graph, "begin", start->span);
    edge->target = (Part *)start;
    model->start = edge;
  }
  if (!model->first)
    model->first = g_hash_table_lookup(model->state_of, (start->source ?: start)->given);
  if (start->source && has_rival(start, graphs, count))
    model->started = variables_add_flag(model->variables, "started");
  model->first->node->flags |= FLAG_START;
}

static void note_blocked(Arena *arena, Node *node, const Part *parts, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    if (parts[i].blocked)
      node_comment(arena, node, COMMENT_ABOVE,
                   arena_printf(arena, "BLOCKED, and left out: %s", name_of(&parts[i], "a part")));
}

void add_graph_model(Importer *importer, Graph *const *graphs, uint32_t count) {
  Arena *arena = importer->arena;
  const Part *start = find_start(importer, graphs, count);
  if (!start)
    return;
  NodeList members = {}, unset = {}, weights = {};
  Model model = {importer,
                 arena,
                 variables_find(importer, graphs, count, &unset),
                 arena_table(arena),
                 arena_table(arena),
                 arena_table(arena),
                 .start = start};
  add_states(&model, graphs, count);
  if (model.start != start)
    add_edge(&model, (Part *)model.start, &unset);
  const char *name = count > 1 && start->graph->scope ? file_stem(arena, start->graph->scope->path)
                                                      : start->graph->name;
  name = claim_name(arena, importer->model_names, name);
  Node *node = MAKE(arena, MODEL, .flags = FLAG_BLANK_BEFORE, .name = make_name(arena, name));
  for (Graph *const *graph = graphs; graph < graphs + count; graph++) {
    for (uint32_t i = 0; i < (*graph)->edge_count; i++)
      if (!(*graph)->edges[i].blocked)
        add_edge(&model, &(*graph)->edges[i], &unset);
    note_blocked(arena, node, (*graph)->vertices, (*graph)->vertex_count);
    note_blocked(arena, node, (*graph)->edges, (*graph)->edge_count);
  }
  for (Graph *const *graph = graphs; graph < graphs + count; graph++)
    for (uint32_t i = 0; i < (*graph)->edge_count; i++)
      if (!(*graph)->edges[i].blocked)
        add_weight(&model, &(*graph)->edges[i], &weights);
  for_nodes (each, model.states.first) {
    const State *state = g_hash_table_lookup(model.state_of, each->name->text);
    each->body = state->members.first ? make_block(arena, state->members.first) : nullptr;
  }
  variables_declare(model.variables, &members);
  append_nodes(&members, model.states.first);
  node->body = make_block(arena, members.first);
  node_append(&importer->models, node);
  importer->result.model_count++;
  if (weights.first)
    node_append(&importer->models,
                MAKE(arena, WEIGHTS, .flags = FLAG_BLANK_BEFORE, .subject = make_name(arena, name),
                     .body = MAKE(arena, MAP, .flags = FLAG_SPREAD, .items = weights.first)));
  add_graph_suites(importer, name, graphs, count, model.first->node->name->text);
}
