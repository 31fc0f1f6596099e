#include "runtime/run/coverage.h"

#include "runtime/run/records.h"

static const char *transition_spelling(Arena *arena, const Transition *transition) {
  return arena_printf(arena, "`%s` in `%s`", transition->rule->name, transition->from->name);
}

static void set_avoided(json_object *record, Arena *arena, const Standing *standing,
                        const UnmetGoal *goal) {
  bool failed = obstacles_track_record(standing->obstacles, goal->obstacle) == RECORD_FAILED;
  const char *obstacle = transition_spelling(arena, goal->obstacle);
  json_set_text(record, "status", !failed ? "not observed" : goal->own ? "failed" : "blocked");
  json_set_text(record, "explanation",
                goal->own && failed ? arena_printf(arena, "%s has failed", obstacle)
                : goal->own         ? "the app chose another outcome each time"
                : failed ? arena_printf(arena, "it lies behind %s", obstacle)
                         : arena_printf(arena, "it lies behind an outcome of %s", obstacle));
  json_set_int(record, "transition", goal->obstacle->index);
}

static void add_unmet(json_object *unmet, Arena *arena, const Standing *standing, const Plan *plan,
                      bool avoided) {
  for (const UnmetGoal *goal = plan->unmet; goal < plan->unmet + plan->unmet_count; goal++) {
    if ((goal->reason == UNMET_AVOIDED) != avoided)
      continue;
    json_object *record = json_add_object(unmet);
    json_set_text(record, "criterion", plan->coverage[goal->criterion].name);
    json_set_text(record, "goal", goal->goal);
    if (avoided) {
      set_avoided(record, arena, standing, goal);
    } else {
      json_set_text(record, "status", "infeasible");
      json_set_text(record, "explanation", goal->explanation);
    }
  }
}

// For each transition, whether a test can take it: at all, or else without meeting an obstacle.
static bool *within_reach(Arena *arena, const Standing *standing, bool around_obstacles) {
  const Graph *graph = standing->graph;
  const bool *without = standing->plan->suite->without;
  bool *reached = arena_new(arena, bool, graph->model->transition_count);
  bool *seen = arena_new(arena, bool, graph->configuration_count);
  uint32_t *queue = arena_new(arena, uint32_t, graph->configuration_count);
  seen[0] = true;
  for (uint32_t next = 0, count = 1; next < count; next++) {
    EdgeRange edges = graph->outgoing[queue[next]];
    for (uint32_t edge = edges.first; edge < edges.end; edge++) {
      uint32_t transition = graph->actions[graph->edges[edge].action].transition->index;
      if ((without && without[transition]) ||
          (around_obstacles && obstacles_avoid(standing->obstacles, edge)))
        continue;
      reached[transition] = true;
      uint32_t target = graph->edges[edge].target;
      if (!seen[target])
        queue[count++] = target;
      seen[target] = true;
    }
  }
  return reached;
}

static void set_transitions(json_object *record, Arena *arena, const Standing *standing) {
  static const char *const TRIED[] = {
      [RECORD_PASSED] = "passed", [RECORD_MISSED] = "not observed", [RECORD_FAILED] = "failed"};
  const Model *model = standing->graph->model;
  const bool *feasible = within_reach(arena, standing, false);
  const bool *open = within_reach(arena, standing, true);
  json_object *statuses = json_set_array(record, "transitions");
  for (uint32_t i = 0; i < model->transition_count; i++) {
    TrackRecord tried = obstacles_track_record(standing->obstacles, &model->transitions[i]);
    const char *status = tried != RECORD_UNTRIED ? TRIED[tried]
                         : !feasible[i] ? (standing->graph->complete ? "infeasible" : "untried")
                         : !open[i] || standing->broken ? "blocked"
                                                        : "untried";
    json_object_array_add(statuses, json_text(status));
  }
}

static void set_failed(json_object *record, Arena *arena, const Standing *standing) {
  const Model *model = standing->graph->model;
  json_object **by_event = arena_new(arena, json_object *, model->event_count);
  json_object *failed = json_set_array(record, "failed");
  for (const Transition *each = model->transitions;
       each < model->transitions + model->transition_count; each++) {
    if (obstacles_track_record(standing->obstacles, each) != RECORD_FAILED)
      continue;
    json_object **event = &by_event[each->rule->event];
    if (!*event) {
      *event = json_add_object(failed);
      json_set_text(*event, "event", each->rule->name);
      json_set_array(*event, "states");
    }
    json_object *states = json_get(*event, "states");
    if (!g_str_equal(json_as_text(json_item(states, json_count(states) - 1)), each->from->name))
      json_object_array_add(states, json_text(each->from->name));
  }
}

json_object *coverage_record(const Standing *standing) {
  g_autoptr(Arena) arena = arena_create();
  json_object *record = record_new("coverage");
  json_set_text(record, "suite", standing->plan->name);
  json_set_text(record, "model", standing->graph->model->name);
  uint32_t count;
  const Coverage *coverage = progress_coverage(arena, standing->progress, &count);
  json_object *criteria = json_set_array(record, "criteria");
  for (uint32_t i = 0; i < count; i++) {
    json_object *criterion = json_add_object(criteria);
    json_set_text(criterion, "name", coverage[i].name);
    json_set_int(criterion, "covered", coverage[i].covered);
    json_set_int(criterion, "total", coverage[i].total);
    json_set_int(criterion, "infeasible", coverage[i].infeasible);
    size_t met_count;
    const uint32_t *goals = progress_met(arena, standing->progress, i, &met_count);
    json_object *met = json_set_array(criterion, "met");
    for (size_t j = 0; j < met_count; j++)
      json_object_array_add(met, json_object_new_uint64(goals[j]));
  }
  json_object *unmet = json_set_array(record, "unmet");
  add_unmet(unmet, arena, standing, standing->rest, true);
  add_unmet(unmet, arena, standing, standing->plan, false);
  set_transitions(record, arena, standing);
  set_failed(record, arena, standing);
  return record;
}
