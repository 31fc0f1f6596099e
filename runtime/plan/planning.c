#include "runtime/plan/planning.h"

#include "base/wording.h"
#include "runtime/plan/unmet.h"

// No more moves than this are compared for other arguments.
static constexpr uint32_t TWIN_LIMIT = 64;

static const Action *action_of(const Graph *graph, uint32_t edge) {
  return &graph->actions[graph->edges[edge].action];
}

// ---- Beginning

Span planning_span(const Planning *planning, const char *setting) {
  const Node *node = planning->suite->node, *entry = node_entry(node->body, setting);
  return (entry ? entry : node->name ? node->name : node)->span;
}

static bool read_number(const Planning *planning, const char *name, int64_t least, int64_t most,
                        uint32_t *number, Diagnostics *diagnostics) {
  Value value = value_field(planning->settings, name);
  if (value.kind == VALUE_NULL)
    return true;
  if (value.integer < least || value.integer > most) {
    diagnose_error(diagnostics, planning_span(planning, name),
                   "`%s` must be from %d to %s, not %" G_GINT64_FORMAT, name, (int)least,
                   number_spelling(diagnostics->arena, most), value.integer);
    return false;
  }
  *number = value.integer;
  return true;
}

static bool read_settings(Arena *arena, Planning *planning, const Script *script,
                          Diagnostics *diagnostics) {
  g_autoptr(Vm) vm = vm_create(script, nullptr);
  if (!vm_run(vm, planning->suite->settings, nullptr, &planning->settings)) {
    vm_diagnose(vm, diagnostics);
    return false;
  }
  planning->settings = value_copy(arena, planning->settings);
  constexpr int64_t MOST = 1'000'000'000;
  bool valid = read_number(planning, "length", 1, MOST, &planning->length, diagnostics);
  valid &= read_number(planning, "tests", 1, MOST, &planning->tests, diagnostics);
  valid &= read_number(planning, "restart_cost", 0, RESTART_COST_LIMIT, &planning->restart_cost,
                       diagnostics);
  return valid;
}

static bool same_criterion(const Criterion *a, const Criterion *b) {
  if (a->size || a->by || b->size || b->by)
    return node_equal(a->node, b->node);
  return g_str_equal(a->name, b->name);
}

uint32_t planning_criterion(const Planning *planning, const Criterion *criterion) {
  uint32_t index = 0;
  while (index < planning->criterion_count &&
         !same_criterion(&planning->criteria[index], criterion))
    index++;
  return index;
}

static void add_criterion(Arena *arena, Planning *planning, const Criterion *criterion) {
  if (planning_criterion(planning, criterion) == planning->criterion_count)
    arena_push(arena, planning->criteria, planning->criterion_count, *criterion);
}

static void add_terms(Arena *arena, Planning *planning, const Term *term) {
  if (!term)
    return;
  if (term->kind == TERM_COVERED || term->kind == TERM_WEIGHTED)
    add_criterion(arena, planning, &term->criterion);
  if (term->kind == TERM_DIVERSITY)
    add_criterion(arena, planning, &(Criterion){"transitions"});
  add_terms(arena, planning, term->left);
  add_terms(arena, planning, term->right);
}

static void list_criteria(Arena *arena, Planning *planning) {
  const Suite *suite = planning->suite;
  for (uint32_t i = 0; i < suite->criterion_count; i++)
    add_criterion(arena, planning, &suite->criteria[i]);
  planning->cover_count = planning->criterion_count;
  add_terms(arena, planning, suite->objective);
  if (planning->criterion_count || suite->destination_count)
    return;
  add_criterion(arena, planning, &(Criterion){"transitions"});
  planning->cover_count = !suite->objective;
}

bool planning_demands(const Planning *planning, uint32_t criterion) {
  return criterion < planning->cover_count || criterion == planning->criterion_count;
}

static bool is_excluded(void *self, uint32_t edge) {
  const Planning *planning = self;
  return planning->suite->without[action_of(planning->goals->graph, edge)->transition->index];
}

const Planning *planning_begin(Arena *arena, const Graph *graph, const Suite *suite,
                               Diagnostics *diagnostics) {
  Planning *planning = arena_new(arena, Planning, 1);
  *planning = (Planning){suite, .length = COURSE_NONE, .restart_cost = 1};
  if (!read_settings(arena, planning, graph->script, diagnostics))
    return nullptr;
  list_criteria(arena, planning);
  planning->goals =
      goals_find(arena, graph, suite, planning->criteria, planning->criterion_count, diagnostics);
  if (!planning->goals)
    return nullptr;

  const Course *course = &planning->goals->course;
  planning->allowed =
      suite->without ? course_avoid(arena, course, (EdgeFilter){is_excluded, planning}) : course;
  planning->needs = course_needs(arena, planning->allowed);
  planning->feasible = arena_new(arena, bool, course->goal_count);
  planning->demanded = arena_new(arena, bool, course->goal_count);
  for (uint32_t goal = 0; goal < course->goal_count; goal++) {
    planning->feasible[goal] =
        planning->needs[goal] != COURSE_NONE && planning->needs[goal] <= planning->length;
    planning->demanded[goal] =
        planning->feasible[goal] && planning_demands(planning, course->criteria[goal]);
  }
  return planning;
}

// ---- Tests as edges

bool planning_trace(const Planning *planning, const Course *course, const Step *steps, size_t count,
                    Tour *edges) {
  const Goals *goals = planning->goals;
  uint32_t position = 0;
  size_t done = 0;
  for (; done < count; done++) {
    uint32_t edge = graph_follow(goals->graph, goals->configurations[position],
                                 steps[done].transition, steps[done].arguments);
    uint32_t move = course_follow(course, position, edge);
    if (move == COURSE_NONE)
      break;
    tour_add(edges, edge);
    position = course->moves[move].target;
  }
  tour_add(edges, TOUR_BREAK);
  return done == count;
}

uint32_t planning_mark(const Planning *planning, const Tour *edges, bool *met) {
  const Course *course = &planning->goals->course;
  uint32_t count = 0;
  for (uint32_t at = 0, position = 0; at < edges->count; at++) {
    Move move = {.goals = course->start_goals};
    if (edges->items[at] != TOUR_BREAK)
      move = course->moves[course_follow(course, position, edges->items[at])];
    for_goals (goal, course, move.goals) {
      count += !met[goal];
      met[goal] = true;
    }
    position = move.target;
  }
  return count;
}

void planning_unfold(const Planning *planning, const Course *course, const Course *choices,
                     const Tour *tour, Tour *edges) {
  const Graph *graph = planning->goals->graph;
  g_autofree uint32_t *turns = g_new0(uint32_t, graph->action_count + 1);
  for (uint32_t at = 0; at < tour->count; at++) {
    if (tour->items[at] == TOUR_BREAK) {
      tour_add(edges, TOUR_BREAK);
      continue;
    }
    Move move = course->moves[tour->items[at]];
    const Transition *transition = action_of(graph, move.edge)->transition;
    uint32_t first = course_follow(choices, move.source, move.edge), best = move.edge;
    uint32_t end = transition->rule->parameter_count
                       ? MIN(choices->first[move.source + 1], first + TWIN_LIMIT)
                       : 0;
    for (uint32_t other = first + 1; other < end; other++) {
      uint32_t edge = choices->moves[other].edge;
      if (action_of(graph, edge)->transition == transition && course_twins(choices, first, other) &&
          turns[graph->edges[edge].action] < turns[graph->edges[best].action])
        best = edge;
    }
    turns[graph->edges[best].action]++;
    tour_add(edges, best);
  }
}

// ---- Finishing

static void list_tests(Arena *arena, const Graph *graph, const Tour *edges, Plan *plan) {
  plan->tests = arena_new(arena, PlanTest, edges->test_count);
  PlanStep *steps = arena_new(arena, PlanStep, edges->count - edges->test_count);
  g_autofree const Value **copies = g_new0(const Value *, graph->action_count + 1);
  for (uint32_t at = 0, begin = 0; at < edges->count; at++) {
    uint32_t edge = edges->items[at];
    if (edge == TOUR_BREAK) {
      const char *name = arena_printf(arena, "%s %u", plan->name, plan->test_count + 1);
      plan->tests[plan->test_count++] = (PlanTest){name, steps + begin, plan->steps - begin};
      begin = plan->steps;
      continue;
    }
    PlanStep step = graph_step(graph, edge);
    const Value **copy = &copies[graph->edges[edge].action];
    if (!*copy && step.transition->rule->parameter_count)
      *copy = value_copy(arena, value_list(step.arguments, step.transition->rule->parameter_count))
                  .items;
    step.arguments = *copy;
    steps[plan->steps++] = step;
  }
}

Plan *planning_finish(Arena *arena, const Planning *planning, const Tour *edges, const bool *known,
                      Diagnostics *diagnostics) {
  const Suite *suite = planning->suite;
  const Goals *goals = planning->goals;
  Plan *plan = arena_new(arena, Plan, 1);
  *plan = (Plan){suite,
                 suite->name ? suite->name : suite->model->name,
                 .length = planning->length == COURSE_NONE ? 0 : planning->length,
                 .cost = tour_cost(edges, &(Task){.restart_cost = planning->restart_cost}),
                 .complete = goals->complete,
                 .coverage = arena_new(arena, Coverage, goals->criterion_count),
                 .coverage_count = goals->criterion_count};
  list_tests(arena, goals->graph, edges, plan);

  g_autofree bool *met = g_new0(bool, goals->course.goal_count + 1);
  planning_mark(planning, edges, met);
  for (uint32_t criterion = 0; criterion < goals->criterion_count; criterion++)
    plan->coverage[criterion].name = arena_printf(arena, "%s", criterion_name(goals, criterion));
  for (uint32_t goal = 0; goal < goals->course.goal_count; goal++) {
    Coverage *coverage = &plan->coverage[goals->course.criteria[goal]];
    bool written = !met[goal] && known && known[goal];
    met[goal] |= written;
    coverage->total++;
    coverage->covered += met[goal];
    coverage->written += written;
  }
  unmet_explain(arena, planning, met, plan, diagnostics);
  return plan;
}
