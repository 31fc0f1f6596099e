// A node is a configuration together with the number of `via` states that the way to it has
// passed. A breadth-first search lays out the nodes, which gives d(start, u). A search backwards
// from each destination t gives d(v, t), and so the least `lag` of each node, d(v, t) - d(start, t)
// over all t. The step u → v is kept if d(start, u) + 1 + lag(v) ≤ detour. Whatever is kept keeps
// its shortest way from the start, so the kept nodes are still in breadth-first order.
//
// The cost is linear in the nodes and their edges, once for each destination.
#include "runtime/explore/submodel.h"

#include "base/wording.h"
#include "runtime/explore/distances.h"
#include "runtime/explore/explorer.h"

// Far above any distance, and far from overflowing.
static constexpr int64_t ANY_DETOUR = INT64_C(1) << 40;
static constexpr int64_t NO_WAY = 2 * ANY_DETOUR;

typedef struct {
  uint32_t origin, passed; // the configuration, and the `via` states so far
  uint32_t depth, parent;
} Place;

typedef struct {
  Arena *arena; // for all but the result
  Graph *whole;
  const Submodel *submodel;
  const bool *without;
  Diagnostics *diagnostics;
  Vm *vm;
  Value *variables;
  int64_t detour;
  bool faulty;

  Rows keys;
  Place *places;
  Graph nodes; // only the edges and the marks
  uint32_t most_passed;
  uint32_t **targets, *target_counts; // for each destination, its nodes
  uint32_t unfound_count;             // of the destinations
  uint32_t furthest;                  // of the distances of those found
} Survey;

// With no `to`, the one destination is wherever a test of the whole may end.
static uint32_t destination_count(const Submodel *submodel) {
  return MAX(submodel->to_count, 1);
}

static bool matches(Survey *survey, const Destination *destination, uint32_t configuration) {
  if (survey->faulty || !state_within(graph_leaf(survey->whole, configuration), destination->state))
    return false;
  if (!destination->condition)
    return true;
  Value holds;
  arena_clear(vm_arena(survey->vm));
  graph_variables(survey->whole, configuration, survey->variables);
  if (vm_run(survey->vm, destination->condition, nullptr, &holds))
    return holds.integer;
  note_trace(vm_diagnose(survey->vm, survey->diagnostics), survey->whole, configuration, nullptr,
             "fault");
  survey->faulty = true;
  return false;
}

// Notes the destinations that a new node belongs to.
static bool arrives(Survey *survey, uint32_t node) {
  const Submodel *submodel = survey->submodel;
  Place place = survey->places[node];
  bool arrived = false;
  for (uint32_t i = 0; place.passed == submodel->via_count && i < destination_count(submodel);
       i++) {
    if (submodel->to_count ? !matches(survey, &submodel->to[i], place.origin)
                           : !graph_may_end(survey->whole, place.origin))
      continue;
    if (!survey->target_counts[i]) {
      survey->unfound_count--;
      survey->furthest = place.depth;
    }
    arena_push(survey->arena, survey->targets[i], survey->target_counts[i], node);
    arrived = true;
  }
  return arrived;
}

static uint32_t number_node(Survey *survey, Place place) {
  const Submodel *submodel = survey->submodel;
  while (place.passed < submodel->via_count &&
         matches(survey, &submodel->via[place.passed], place.origin))
    place.passed++;
  uint32_t node =
      rows_number(&survey->keys, &(uint64_t){(uint64_t)place.passed << 32 | place.origin});
  if (node == survey->nodes.configuration_count) {
    survey->nodes.configuration_count++;
    survey->most_passed = MAX(survey->most_passed, place.passed);
    array_push(survey->places, node, place);
    array_push(survey->nodes.outgoing, node, (EdgeRange){});
    array_push(survey->nodes.marks, node, MARK_EXPANDED | (arrives(survey, node) ? MARK_END : 0));
  }
  return node;
}

static void expand_node(Survey *survey, uint32_t node) {
  const Graph *whole = survey->whole;
  Graph *nodes = &survey->nodes;
  Place from = survey->places[node];
  uint32_t first = nodes->edge_count;
  for (uint32_t i = whole->outgoing[from.origin].first; i < whole->outgoing[from.origin].end; i++) {
    Edge edge = whole->edges[i];
    if (survey->without && survey->without[whole->actions[edge.action].transition->index])
      continue;
    edge.target = number_node(survey, (Place){edge.target, from.passed, from.depth + 1, node});
    array_push(nodes->edges, nodes->edge_count, edge);
    nodes->edge_count++;
  }
  nodes->outgoing[node] = (EdgeRange){first, nodes->edge_count};
}

// Stops at the depth from which no step can be kept.
static void lay_out(Survey *survey) {
  constexpr uint32_t MOST_EDGES = 1 << 28;
  uint32_t count = survey->unfound_count = destination_count(survey->submodel);
  survey->targets = arena_new(survey->arena, uint32_t *, count);
  survey->target_counts = arena_new(survey->arena, uint32_t, count);
  survey->nodes.complete = !survey->whole->submodel || survey->whole->complete;
  rows_init(&survey->keys, 1);
  number_node(survey, (Place){});
  for (uint32_t node = 0; node < survey->nodes.configuration_count && !survey->faulty; node++) {
    Place place = survey->places[node];
    if (!survey->unfound_count && place.depth >= survey->furthest + survey->detour)
      break;
    if (survey->nodes.edge_count < MOST_EDGES &&
        graph_expand(survey->whole, place.origin, survey->diagnostics))
      expand_node(survey, node);
    else
      survey->nodes.complete = false;
  }
}

static void survey_clear(Survey *survey) {
  rows_clear(&survey->keys);
  g_free(survey->places);
  g_free(survey->nodes.outgoing);
  g_free(survey->nodes.marks);
  g_free(survey->nodes.edges);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Survey, survey_clear)

// ---- Destinations that cannot be reached

typedef enum { MET_NOWHERE, MET_STATE, MET_CONDITION } Meeting;

// How close the configurations at these distances, or all if there are none, come to a destination.
static Meeting meet(Survey *survey, const Destination *destination, const uint32_t *distances) {
  Meeting meeting = MET_NOWHERE;
  for (uint32_t at = 0; at < survey->whole->configuration_count; at++) {
    if (distances && distances[at] == GRAPH_NONE)
      continue;
    if (matches(survey, destination, at))
      return MET_CONDITION;
    if (state_within(graph_leaf(survey->whole, at), destination->state))
      meeting = MET_STATE;
  }
  return meeting;
}

// `passed` is the number of `via` states that come before it.
static void report_unreachable(Survey *survey, const Destination *destination, uint32_t passed) {
  const Submodel *submodel = survey->submodel;
  const char *name = destination->state->name;
  Diagnostic *error =
      diagnose_error(survey->diagnostics, destination->node->span, "`%s` cannot be reached%s", name,
                     destination->condition ? " with this condition" : "");
  Meeting meeting = meet(survey, destination, nullptr);
  if (meeting != MET_CONDITION && !survey->nodes.complete)
    diagnostic_hint(error,
                    "it was not found within the limit: bound the model, or raise `--limit`");
  else if (meeting == MET_NOWHERE && submodel->parent)
    diagnostic_hint(error, "it is not part of `%s`", submodel->parent->name);
  else if (meeting == MET_NOWHERE)
    diagnostic_hint(error, "no way leads there from `%s`: add an event with `-> %s`",
                    submodel->model->start->name, name);
  else if (meeting == MET_STATE)
    diagnostic_hint(error,
                    "the state is reached, but the condition is never true there: loosen it");
  else if (meet(survey, destination,
                distances_from(survey->arena, survey->whole, 0, survey->without)) != MET_CONDITION)
    diagnostic_hint(error, "every way there takes something in `without`: exclude less");
  else if (passed)
    diagnostic_hint(error, "it can be reached, but not after `%s`: change `via` or its order",
                    submodel->via[passed - 1].state->name);
}

static void report_unfound(Survey *survey) {
  const Submodel *submodel = survey->submodel;
  if (survey->most_passed < submodel->via_count) {
    report_unreachable(survey, &submodel->via[survey->most_passed], survey->most_passed);
    return;
  }
  for (uint32_t i = 0; i < submodel->to_count; i++)
    if (!survey->target_counts[i])
      report_unreachable(survey, &submodel->to[i], submodel->via_count);
  if (!submodel->to_count)
    diagnostic_hint(diagnose_error(survey->diagnostics, submodel->node->name->span,
                                   "no end state can be reached in `%s`", submodel->name),
                    "exclude less, or name other destinations with `to`");
}

// ---- What is kept

static int64_t *measure_lags(const Survey *survey) {
  uint32_t count = survey->nodes.configuration_count;
  int64_t *lags = arena_new(survey->arena, int64_t, count);
  for (uint32_t node = 0; node < count; node++)
    lags[node] = NO_WAY;
  Incoming incoming = graph_incoming(survey->arena, &survey->nodes, nullptr);
  for (uint32_t i = 0; i < destination_count(survey->submodel); i++) {
    g_autoptr(Arena) arena = arena_create();
    const uint32_t *distances =
        distances_to(arena, &incoming, survey->targets[i], survey->target_counts[i]);
    for (uint32_t node = 0; node < count; node++)
      if (distances[node] != GRAPH_NONE)
        lags[node] = MIN(lags[node], (int64_t)distances[node] - distances[0]);
  }
  return lags;
}

// Gives each node's number in the part, or GRAPH_NONE.
static uint32_t *keep_nodes(Arena *arena, const Survey *survey, const int64_t *lags, Graph *part) {
  uint32_t *numbers = arena_new(survey->arena, uint32_t, survey->nodes.configuration_count);
  for (uint32_t node = 0; node < survey->nodes.configuration_count; node++) {
    bool kept = survey->places[node].depth + lags[node] <= survey->detour;
    numbers[node] = kept ? part->configuration_count++ : GRAPH_NONE;
  }
  uint32_t count = part->configuration_count, image_count = survey->whole->configuration_count;
  uint32_t *origins = arena_new(arena, uint32_t, count),
           *parents = arena_new(arena, uint32_t, count);
  uint32_t *images =
      memset(arena_new(arena, uint32_t, image_count), 0xFF, image_count * sizeof *images);
  bool *states = arena_new(arena, bool, part->model->state_count);
  part->marks = arena_new(arena, uint8_t, count);
  for (uint32_t node = 0; node < survey->nodes.configuration_count; node++) {
    uint32_t number = numbers[node], origin = survey->places[node].origin;
    if (number == GRAPH_NONE)
      continue;
    origins[number] = origin;
    parents[number] = numbers[survey->places[node].parent];
    images[origin] = MIN(images[origin], number);
    part->marks[number] = survey->nodes.marks[node];
    for (const State *state = graph_leaf(survey->whole, origin); state; state = state->parent)
      states[state->index] = true;
  }
  part->kept_states = states;
  *part->store = (Store){.parents = parents,
                         .whole = survey->whole,
                         .origins = origins,
                         .images = images,
                         .image_count = image_count};
  return numbers;
}

static Graph *keep(Arena *arena, const Survey *survey) {
  const Graph *whole = survey->whole, *nodes = &survey->nodes;
  Graph *part = arena_new(arena, Graph, 1);
  *part =
      (Graph){whole->script,
              whole->model,
              .action_count = whole->action_count,
              .complete = nodes->complete,
              .actions = arena_copy(arena, whole->actions, whole->action_count * sizeof(Action)),
              .submodel = survey->submodel,
              .store = arena_new(arena, Store, 1)};
  const int64_t *lags = measure_lags(survey);
  const uint32_t *numbers = keep_nodes(arena, survey, lags, part);
  bool *transitions = arena_new(arena, bool, whole->model->transition_count);
  part->kept_transitions = transitions;
  part->outgoing = arena_new(arena, EdgeRange, part->configuration_count);
  for (uint32_t node = 0; node < nodes->configuration_count; node++) {
    uint32_t first = part->edge_count;
    for (uint32_t i = nodes->outgoing[node].first; i < nodes->outgoing[node].end; i++) {
      Edge edge = nodes->edges[i];
      if (survey->places[node].depth + 1 + lags[edge.target] > survey->detour)
        continue;
      array_push(part->edges, part->edge_count, (Edge){edge.action, numbers[edge.target]});
      part->edge_count++;
      transitions[whole->actions[edge.action].transition->index] = true;
    }
    if (numbers[node] != GRAPH_NONE)
      part->outgoing[numbers[node]] = (EdgeRange){first, part->edge_count};
  }
  arena_adopt(arena, part->edges, g_free);
  return part;
}

static bool read_detour(Survey *survey) {
  const Submodel *submodel = survey->submodel;
  // With no destination, there is no shortest way to keep close to.
  Value detour = value_int(submodel->any_detour || !submodel->to_count ? ANY_DETOUR : 0);
  if (submodel->detour && !vm_run(survey->vm, submodel->detour, nullptr, &detour)) {
    vm_diagnose(survey->vm, survey->diagnostics);
    return false;
  }
  if (detour.integer < 0)
    diagnostic_hint(diagnose_error(survey->diagnostics,
                                   node_entry(submodel->node->body, "detour")->value->span,
                                   "`detour` cannot be negative"),
                    "0 keeps only the shortest ways, and `any` keeps all");
  survey->detour = MIN(detour.integer, ANY_DETOUR);
  return detour.integer >= 0;
}

Graph *submodel_explore(Arena *arena, Graph *whole, const Submodel *submodel,
                        Diagnostics *diagnostics) {
  g_autoptr(Arena) scratch = arena_create();
  g_autoptr(Vm) vm = vm_create(whole->script, nullptr);
  g_auto(Survey) survey = {scratch,
                           whole,
                           submodel,
                           submodel->without,
                           diagnostics,
                           vm,
                           arena_new(scratch, Value, whole->model->variable_count)};
  vm_use_variables(vm, survey.variables);
  if (!read_detour(&survey))
    return nullptr;
  lay_out(&survey);
  if (survey.unfound_count && !survey.faulty)
    report_unfound(&survey);
  if (survey.unfound_count || survey.faulty)
    return nullptr;
  if (!survey.nodes.complete)
    diagnose_warning(diagnostics, submodel->node->name->span,
                     "`%s` may lack some ways: it was cut from only %s", submodel->name,
                     count_spelling(scratch, whole->configuration_count, "configuration"));
  return keep(arena, &survey);
}
