// Breadth-first search of a model's configurations. They are numbered as they are found, so the
// table of keys is also the queue, and the first way found to each is a shortest one.
#include "runtime/explore/explorer.h"

// The other limits, for each configuration that is allowed.
static constexpr uint64_t BYTES_EACH = 384;
static constexpr uint64_t WORK_EACH = 1000; // in the vm's units

// Edges are numbered in 32 bits, and graph_expand may double the limits.
static constexpr uint64_t MOST_BYTES = UINT64_C(15) << 30;

static Limits limits_for(uint32_t configurations) {
  if (!configurations)
    configurations = GRAPH_CONFIGURATION_LIMIT;
  // A low limit is meant for configurations, so it must not run into the others first.
  uint64_t scale = MAX(configurations, GRAPH_CONFIGURATION_LIMIT / 10);
  return (Limits){configurations, MIN(scale * BYTES_EACH, MOST_BYTES), scale * WORK_EACH};
}

static size_t memory_used(const Explorer *explorer) {
  const Graph *graph = explorer->graph;
  return store_size(explorer->store) + effects_size(explorer) + graph->edge_count * sizeof(Edge) +
         graph->configuration_count * (sizeof(EdgeRange) + sizeof(uint32_t) + sizeof(Mark));
}

void explorer_check_limits(Explorer *explorer) {
  if (explorer->cancel && *explorer->cancel)
    explorer->stopped = STOP_CANCELLED;
  else if (explorer_work(explorer) > explorer->limits.work)
    explorer->stopped = STOP_WORK;
  else if (memory_used(explorer) > explorer->limits.memory)
    explorer->stopped = STOP_MEMORY;
}

// ---- New configurations

// Gives the first bound that the vm's variables break, or null. One with a fault counts as broken.
static const Condition *broken_bound(Explorer *explorer, bool *faulty) {
  for (uint32_t i = 0; i < explorer->model->bound_count; i++) {
    Value holds;
    *faulty = !vm_run(explorer->vm, explorer->model->bounds[i].code, nullptr, &holds);
    if (*faulty || !holds.integer)
      return &explorer->model->bounds[i];
  }
  return nullptr;
}

static void check_invariants(Explorer *explorer, uint32_t configuration) {
  for (uint32_t i = 0; i < explorer->model->invariant_count && !explorer->stopped; i++) {
    const Condition *invariant = &explorer->model->invariants[i];
    Value holds;
    if (!vm_run(explorer->vm, invariant->code, nullptr, &holds))
      report_fault(explorer, configuration, nullptr);
    else if (!holds.integer)
      report_broken_invariant(explorer, configuration, invariant);
  }
}

static uint32_t add_configuration(Explorer *explorer, const uint64_t *key, uint32_t hash) {
  Graph *graph = explorer->graph;
  uint32_t number = rows_add(&explorer->store->keys, key, hash);
  bool end = !explorer->model->has_end || store_leaf(explorer->store, key)->end;
  array_push(graph->outgoing, number, (EdgeRange){});
  array_push(graph->marks, number, end ? MARK_END : 0);
  array_push(explorer->store->parents, number, explorer->current);
  graph->configuration_count++;
  return number;
}

// Adds the edge to a configuration that is not known, unless that is out of bounds.
static void discover(Explorer *explorer, uint32_t action, const uint64_t *key, uint32_t hash) {
  Graph *graph = explorer->graph;
  if (explorer->model->bound_count || explorer->model->invariant_count)
    store_unpack(explorer->store, key, explorer->variables);
  bool faulty = false;
  if (broken_bound(explorer, &faulty)) {
    const Action *taken = &graph->actions[action];
    graph->marks[explorer->current] |= MARK_BOUNDED;
    if (faulty)
      report_fault(explorer, explorer->current,
                   &(Step){taken->transition, taken->arguments, store_leaf(explorer->store, key)});
    return;
  }
  uint32_t target = add_configuration(explorer, key, hash);
  graph->edges[graph->edge_count++] = (Edge){action, target};
  check_invariants(explorer, target);
}

// ---- Expanding

// Turns each effect into the key that it leads to, with the key's hash above the action. The table
// is too large for the cache, so all the slots are asked for before the first is needed.
static void apply_effects(Explorer *explorer) {
  const Rows *keys = &explorer->store->keys;
  uint64_t *effect = explorer->effects.words;
  for (size_t left = explorer->effects.count; left; left--, effect += keys->width + 1) {
    for (uint32_t i = 0; i < keys->width; i++)
      effect[i + 1] ^= explorer->key[i];
    uint32_t hash = rows_hash(keys, effect + 1);
    rows_prefetch(keys, hash);
    effect[0] |= (uint64_t)hash << 32;
  }
}

static void add_edges(Explorer *explorer) {
  Graph *graph = explorer->graph;
  const Rows *keys = &explorer->store->keys;
  if (graph->edge_count + explorer->effects.count > explorer->edge_capacity) {
    explorer->edge_capacity = 2 * (graph->edge_count + explorer->effects.count);
    graph->edges = g_renew(Edge, graph->edges, explorer->edge_capacity);
  }
  graph->outgoing[explorer->current].first = graph->edge_count;
  const uint64_t *effect = explorer->effects.words;
  for (size_t left = explorer->effects.count; left; left--, effect += keys->width + 1) {
    uint32_t action = effect[0], hash = effect[0] >> 32, target = rows_find(keys, effect + 1, hash);
    if (target != TABLE_ABSENT)
      graph->edges[graph->edge_count++] = (Edge){action, target};
    else if (explorer->stopped != STOP_FAULT)
      discover(explorer, action, effect + 1, hash);
  }
  graph->outgoing[explorer->current].end = graph->edge_count;
}

static void expand(Explorer *explorer, uint32_t configuration) {
  constexpr size_t SCRATCH_BYTES = 64 << 10;
  constexpr uint32_t EXPANSIONS_BETWEEN_LOOKS = 64;
  const Rows *keys = &explorer->store->keys;
  explorer->current = configuration;
  memcpy(explorer->key, rows_at(keys, configuration), keys->width * sizeof *explorer->key);
  effects_list(explorer);
  if (explorer->stopped)
    return;
  apply_effects(explorer);
  add_edges(explorer);
  explorer->graph->marks[configuration] |= MARK_EXPANDED;
  explorer->expanded_count++;

  bool made_much = arena_size(vm_arena(explorer->vm)) > SCRATCH_BYTES;
  if (made_much)
    arena_clear(vm_arena(explorer->vm));
  if (made_much || explorer->expanded_count % EXPANSIONS_BETWEEN_LOOKS == 0)
    explorer_check_limits(explorer);
  if (!explorer->stopped && keys->count > explorer->limits.configurations)
    explorer->stopped = STOP_CONFIGURATIONS;
}

// ---- The graph's life

static void explorer_free(Explorer *explorer) {
  effects_clear(explorer);
  vm_free(explorer->vm);
  g_hash_table_unref(explorer->reported);
  arena_free(explorer->arena);
}

static void graph_free(Graph *graph) {
  g_clear_pointer(&graph->store->explorer, explorer_free);
  store_clear(graph->store);
  g_free(graph->outgoing);
  g_free(graph->marks);
  g_free(graph->edges);
  g_free(graph->actions);
}

static Explorer *explorer_create(Graph *graph, const ExploreOptions *options) {
  Arena *arena = arena_create();
  Explorer *explorer = arena_new(arena, Explorer, 1);
  *explorer = (Explorer){
      .graph = graph,
      .store = graph->store,
      .model = graph->model,
      .arena = arena,
      .reported = g_hash_table_new(nullptr, nullptr),
      .vm = vm_create(graph->script, nullptr),
      .limits = limits_for(options ? options->limit : 0),
      .cancel = options ? options->cancel : nullptr,
      .key = arena_new(arena, uint64_t, graph->store->keys.width),
      .variables = arena_new(arena, Value, graph->model->variable_count),
  };
  vm_use_variables(explorer->vm, explorer->variables);
  effects_init(explorer);
  return explorer;
}

static bool add_start(Explorer *explorer) {
  const Model *model = explorer->model;
  Store *store = explorer->store;
  bool faulty = !vm_start(explorer->vm, model, HALF_MODEL);
  const Condition *bound = faulty ? nullptr : broken_bound(explorer, &faulty);
  if (faulty)
    vm_diagnose(explorer->vm, explorer->diagnostics);
  else if (bound)
    report_start_out_of_bounds(explorer, bound);
  if (faulty || bound)
    return false;
  field_set(store->leaf, explorer->key, model->start->index);
  for (uint32_t i = 0; i < model->var_count; i++)
    pool_number(&store->columns[i].pool, explorer->variables[i]);
  add_configuration(explorer, explorer->key, rows_hash(&store->keys, explorer->key));
  check_invariants(explorer, 0);
  return true;
}

Graph *graph_explore(Arena *arena, const Script *script, const Model *model,
                     const ExploreOptions *options, Diagnostics *diagnostics) {
  Graph *graph = arena_new(arena, Graph, 1);
  *graph = (Graph){script, model, .store = arena_new(arena, Store, 1)};
  store_init(graph->store, script, model);
  Explorer *explorer = graph->store->explorer = explorer_create(graph, options);
  arena_adopt(arena, graph, (GDestroyNotify)graph_free);
  explorer->diagnostics = diagnostics;
  if (!add_start(explorer))
    return nullptr;

  while (explorer->expanded_count < graph->configuration_count && !explorer->stopped)
    expand(explorer, explorer->expanded_count);
  if (explorer->stopped == STOP_CANCELLED || explorer->stopped == STOP_FAULT)
    return graph;

  graph->complete = explorer->expanded_count == graph->configuration_count;
  warn_of_dead_ends(explorer);
  if (graph->complete) {
    warn_of_unused_parts(explorer);
    g_clear_pointer(&graph->store->explorer, explorer_free);
    return graph;
  }
  warn_of_limit(explorer);
  Limits *limits = &explorer->limits;
  *limits = (Limits){2 * limits->configurations, 2 * limits->memory, 2 * limits->work};
  explorer->stopped = STOP_NONE;
  return graph;
}

bool graph_expand(Graph *graph, uint32_t configuration, Diagnostics *diagnostics) {
  Explorer *explorer = graph->store->explorer;
  if (!(graph->marks[configuration] & MARK_EXPANDED) && explorer && !explorer->stopped) {
    explorer->diagnostics = diagnostics;
    expand(explorer, configuration);
    graph->complete = explorer->expanded_count == graph->configuration_count;
  }
  return graph->marks[configuration] & MARK_EXPANDED;
}
