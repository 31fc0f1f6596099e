#include "runtime/plan/progress.h"

#include "runtime/plan/cheapest.h"
#include "runtime/plan/planning.h"

#include <string.h>

// A run waits for it, and may ask often.
static constexpr uint32_t REPLAN_EFFORT = 20;

struct Progress {
  const Planning *planning;
  bool *planned, *met; // for each goal
  Random random;
};

static void mark(const Planning *planning, const PlanStep *steps, size_t count, bool *met) {
  g_auto(Tour) edges = {};
  planning_trace(planning, &planning->goals->course, steps, count, &edges);
  planning_mark(planning, &edges, met);
}

Progress *progress_create(Arena *arena, const Plan *plan, const Graph *graph, uint64_t seed) {
  // Making the plan has reported all that there is to report.
  const Planning *planning = planning_begin(arena, graph, plan->suite, &(Diagnostics){arena});
  uint32_t count = planning->allowed->goal_count;
  Progress *progress = arena_new(arena, Progress, 1);
  *progress =
      (Progress){planning, arena_new(arena, bool, count), arena_new(arena, bool, count), {seed}};
  for (uint32_t i = 0; i < plan->test_count; i++)
    mark(planning, plan->tests[i].steps, plan->tests[i].step_count, progress->planned);
  return progress;
}

void progress_record(Progress *progress, const PlanStep *steps, size_t count) {
  mark(progress->planning, steps, count, progress->met);
}

Coverage *progress_coverage(Arena *arena, const Progress *progress, uint32_t *count) {
  Plan *plan = planning_finish(arena, progress->planning, &(Tour){}, progress->met, nullptr);
  for (uint32_t i = 0; i < plan->coverage_count; i++)
    plan->coverage[i].written = 0;
  *count = plan->coverage_count;
  return plan->coverage;
}

uint32_t *progress_met(Arena *arena, const Progress *progress, uint32_t criterion, size_t *count) {
  const Course *course = progress->planning->allowed;
  uint32_t *goals = nullptr;
  *count = 0;
  for (uint32_t goal = 0; goal < course->goal_count; goal++)
    if (progress->met[goal] && course->criteria[goal] == criterion)
      arena_push(arena, goals, *count, goal);
  return goals;
}

// An avoided edge of the shortest test that makes a move.
static uint32_t find_obstacle(const Course *course, uint32_t move, EdgeFilter avoid) {
  for (uint32_t at = move; at != COURSE_NONE; at = course->way_in[course->moves[at].source])
    if (avoid.test(avoid.self, course->moves[at].edge))
      return course->moves[at].edge;
  uint32_t at = move;
  while (!avoid.test(avoid.self, course->moves[at].edge))
    at = course->way_out[course->moves[at].target];
  return course->moves[at].edge;
}

// The move of a goal's shortest test, if possible one that is not itself avoided.
static uint32_t best_meeting(const Planning *planning, MoveLists meetings, uint32_t goal,
                             EdgeFilter avoid) {
  const Course *course = planning->allowed;
  uint64_t best = UINT64_MAX;
  for (uint32_t at = meetings.first[goal]; at < meetings.first[goal + 1]; at++) {
    uint32_t move = meetings.moves[at];
    uint64_t need = course_need(course, move),
             avoided = avoid.test(avoid.self, course->moves[move].edge);
    if (need != COURSE_NONE && need <= planning->length)
      best = MIN(best, avoided << 63 | need << 32 | move);
  }
  return (uint32_t)best;
}

static void list_avoided(Arena *arena, const Planning *planning, const bool *blocked,
                         EdgeFilter avoid, Plan *plan) {
  g_autoptr(Arena) scratch = arena_create();
  const Course *course = planning->allowed;
  MoveLists meetings = course_meetings(scratch, course);
  uint32_t *listed = arena_new(scratch, uint32_t, plan->coverage_count);
  for (uint32_t goal = 0; goal < course->goal_count; goal++) {
    if (!blocked[goal] || listed[course->criteria[goal]]++ >= PLAN_UNMET_LIMIT)
      continue;
    uint32_t meeting = best_meeting(planning, meetings, goal, avoid);
    // Of the start's goals, only the way to an end can be blocked.
    uint32_t move = meeting == COURSE_NONE ? course->way_out[0] : meeting;
    uint32_t edge = find_obstacle(course, move, avoid);
    UnmetGoal unmet = {course->criteria[goal], UNMET_AVOIDED,
                       .obstacle = graph_step(planning->goals->graph, edge).transition,
                       .own = move == meeting && edge == course->moves[move].edge};
    unmet.goal = goal_describe(arena, planning->goals, goal, &unmet.span);
    unmet.explanation = unmet.own
                            ? "its own step is avoided"
                            : arena_printf(arena, "it is blocked by `%s` in `%s`",
                                           unmet.obstacle->rule->name, unmet.obstacle->from->name);
    arena_push(arena, plan->unmet, plan->unmet_count, unmet);
  }
}

// Puts the prefix in `edges`, and gives where its test goes on from; nowhere if it cannot.
static Trim take_prefix(const Planning *planning, const Course *choices, const Replan *replan,
                        Tour *edges) {
  const Course *course = &planning->goals->course;
  Trim fresh = {planning->length, true}, trim = fresh;
  if (!replan->prefix_count)
    return fresh;
  bool inside = planning_trace(planning, course, replan->prefix, replan->prefix_count, edges);
  for (; edges->items[trim.used] != TOUR_BREAK; trim.used++)
    trim.from = course->moves[course_follow(course, trim.from, edges->items[trim.used])].target;
  uint64_t rest = choices->to_end[trim.from];
  return inside && rest != COURSE_NONE && trim.used + rest <= planning->length ? trim : fresh;
}

const Plan *progress_plan(Arena *arena, Progress *progress, const Replan *replan) {
  g_autoptr(Arena) scratch = arena_create();
  const Planning *planning = progress->planning;
  const Course *choices = replan->avoid.test
                              ? course_avoid(scratch, planning->allowed, replan->avoid)
                              : planning->allowed;
  uint32_t goal_count = choices->goal_count;
  bool *settled = arena_copy(scratch, progress->met, goal_count);
  for (uint32_t i = 0; i < replan->promised_count; i++)
    mark(planning, replan->promised[i].steps, replan->promised[i].step_count, settled);
  g_auto(Tour) edges = {};
  Trim trim = take_prefix(planning, choices, replan, &edges);
  planning_mark(planning, &edges, settled);

  const uint32_t *needs = course_needs(scratch, choices);
  bool *open = arena_new(scratch, bool, goal_count);
  for (uint32_t goal = 0; goal < goal_count; goal++)
    open[goal] = progress->planned[goal] && !settled[goal] && needs[goal] != COURSE_NONE &&
                 needs[goal] <= planning->length;
  if (trim.used || memchr(open, true, goal_count)) {
    for_goals (goal, choices, choices->start_goals)
      open[goal] = false;
    Task task = {course_trim(scratch, choices, trim), open, planning->restart_cost, trim.from,
                 trim.used};
    g_auto(Tour) tour = cheapest_tour(&task, REPLAN_EFFORT, &progress->random).tour;
    if (trim.used)
      edges = (Tour){edges.items, trim.used}; // without its TOUR_BREAK, the prefix goes on
    planning_unfold(planning, task.course, choices, &tour, &edges);
    planning_mark(planning, &edges, settled);
  }

  Plan *plan = planning_finish(arena, planning, &edges, nullptr, nullptr);
  if (replan->prefix_count && !trim.used)
    plan->tests[0] =
        (PlanTest){plan->tests[0].name,
                   arena_copy(arena, replan->prefix, replan->prefix_count * sizeof(PlanStep)),
                   replan->prefix_count};
  plan->unmet = nullptr;
  plan->unmet_count = 0;
  bool *blocked = open;
  for (uint32_t goal = 0; goal < goal_count; goal++)
    blocked[goal] = progress->planned[goal] && !settled[goal];
  if (memchr(blocked, true, goal_count))
    list_avoided(arena, planning, blocked, replan->avoid, plan);
  return plan;
}
