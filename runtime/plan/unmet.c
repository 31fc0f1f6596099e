#include "runtime/plan/unmet.h"

#include "base/wording.h"

// For each criterion.
static constexpr uint32_t WARNING_LIMIT = 5;

// How far a goal gets before it fails, the worst first.
typedef enum : uint8_t {
  HAS_NO_MOVE,
  ONLY_NAMED_MOVES, // `without` names the transition of each move that meets it
  HAS_UNNAMED_MOVE,
  HAS_ALLOWED_MOVE, // and a way there
} Standing;

typedef struct {
  const Planning *planning;
  Standing *standings;
  const uint32_t *needs; // if there were no `without`
} Explainer;

static Explainer explainer_create(Arena *arena, const Planning *planning) {
  const Graph *graph = planning->goals->graph;
  const Course *course = &planning->goals->course;
  const bool *without = planning->suite->without;
  Standing *standings = arena_new(arena, Standing, course->goal_count);
  for (const Move *move = course->moves; move < course->moves + course->move_count; move++) {
    Standing standing = HAS_ALLOWED_MOVE;
    if (without && without[graph->actions[graph->edges[move->edge].action].transition->index])
      standing = ONLY_NAMED_MOVES;
    else if (planning->allowed->from_start[move->source] == COURSE_NONE)
      standing = HAS_UNNAMED_MOVE;
    for_goals (goal, course, move->goals)
      standings[goal] = MAX(standings[goal], standing);
  }
  for_goals (goal, course, course->start_goals)
    standings[goal] = HAS_ALLOWED_MOVE;
  return (Explainer){planning, standings, without ? course_needs(arena, course) : planning->needs};
}

static UnmetReason find_reason(const Explainer *explainer, uint32_t goal) {
  const Goals *goals = explainer->planning->goals;
  if (explainer->standings[goal] == ONLY_NAMED_MOVES)
    return UNMET_EXCLUDED;
  if (!goals->complete)
    return UNMET_NOT_FOUND;
  if (explainer->standings[goal] == HAS_NO_MOVE)
    return goal_in_sight(goals, goal) ? UNMET_NEVER_ENABLED : UNMET_UNREACHABLE;
  if (explainer->needs[goal] == COURSE_NONE)
    return UNMET_NO_END;
  return explainer->planning->needs[goal] == COURSE_NONE ? UNMET_EXCLUDED : UNMET_TOO_LONG;
}

static const char *spell_reason(Arena *arena, const Explainer *explainer, uint32_t goal,
                                UnmetReason reason) {
  const Planning *planning = explainer->planning;
  uint32_t need = planning->needs[goal];
  switch (reason) {
  case UNMET_NEVER_ENABLED:
    return planning->allowed->criteria[goal] == planning->criterion_count
               ? "the state is reached, but never with that condition true"
               : "its state is reached, but it is never enabled there";
  case UNMET_UNREACHABLE:
    return "no test gets to the state";
  case UNMET_NO_END:
    return "no end state can be reached after it";
  case UNMET_TOO_LONG:
    return arena_printf(arena, "it needs a test of %s, and `length` is %u",
                        count_spelling(arena, need, "event"), planning->length);
  case UNMET_EXCLUDED:
    if (explainer->standings[goal] == ONLY_NAMED_MOVES)
      return "`without` leaves it out";
    return explainer->standings[goal] == HAS_UNNAMED_MOVE
               ? "`without` cuts every way to it"
               : "`without` cuts every way from it to an end state";
  default:
    if (need != COURSE_NONE)
      return arena_printf(arena, "the shortest test found for it has %s, and `length` is %u",
                          count_spelling(arena, need, "event"), planning->length);
    return arena_printf(
        arena, "no test was found for it in the %s that were searched",
        count_spelling(arena, planning->goals->graph->configuration_count, "configuration"));
  }
}

// What `without` names, and what is made of that, the user knows to be left out.
static bool deserves_warning(const Explainer *explainer, uint32_t goal, UnmetReason reason) {
  return reason != UNMET_EXCLUDED || (explainer->standings[goal] != ONLY_NAMED_MOVES &&
                                      goal_is_declared(explainer->planning->goals, goal));
}

typedef struct {
  uint32_t listed, warned;
  uint32_t longest; // of the tests that its goals need
  Diagnostic *last;
} Tally;

static void warn(const Planning *planning, const Plan *plan, const UnmetGoal *unmet, Tally *tally,
                 Diagnostics *diagnostics) {
  bool is_reach = unmet->criterion == planning->criterion_count;
  tally->last =
      diagnose_warning(diagnostics, unmet->span, "the suite `%s` %s %s %s: %s", plan->name,
                       unmet->reason == UNMET_NOT_FOUND ? "does not" : "cannot",
                       is_reach ? "reach" : "cover", unmet->goal, unmet->explanation);
}

static void sum_up(const Planning *planning, const Plan *plan, uint32_t criterion,
                   const Tally *tally, Diagnostics *diagnostics) {
  const Coverage *coverage = &plan->coverage[criterion];
  if (!coverage->total && planning->suite->name)
    diagnose_warning(diagnostics, criterion_span(planning->goals, criterion),
                     "`%s` has no goals in this model", coverage->name);
  if (tally->warned > WARNING_LIMIT)
    diagnostic_note(tally->last, (Span){}, "%s more of the goals of `%s` are not met either",
                    number_spelling(diagnostics->arena, tally->warned - WARNING_LIMIT),
                    coverage->name);
  if (tally->longest)
    diagnostic_hint(tally->last, "`length: %u` is enough for each goal of `%s`", tally->longest,
                    coverage->name);
}

void unmet_explain(Arena *arena, const Planning *planning, const bool *met, Plan *plan,
                   Diagnostics *diagnostics) {
  g_autoptr(Arena) scratch = arena_create();
  const Goals *goals = planning->goals;
  Tally *tallies = arena_new(scratch, Tally, goals->criterion_count);
  Explainer explainer = {};
  for (uint32_t goal = 0; goal < goals->course.goal_count; goal++) {
    if (met[goal] || planning->feasible[goal])
      continue;
    if (!explainer.planning)
      explainer = explainer_create(scratch, planning);
    UnmetGoal unmet = {goals->course.criteria[goal], find_reason(&explainer, goal)};
    Tally *tally = &tallies[unmet.criterion];
    plan->coverage[unmet.criterion].infeasible += unmet.reason != UNMET_NOT_FOUND;
    if (unmet.reason == UNMET_TOO_LONG)
      unmet.length_needed = planning->needs[goal];
    bool warns = diagnostics && planning_demands(planning, unmet.criterion) &&
                 deserves_warning(&explainer, goal, unmet.reason);
    if (warns)
      tally->longest = MAX(tally->longest, unmet.length_needed);
    warns = warns && tally->warned++ < WARNING_LIMIT;
    if (!warns && tally->listed == PLAN_UNMET_LIMIT)
      continue;
    unmet.goal = goal_describe(arena, goals, goal, &unmet.span);
    unmet.explanation = spell_reason(arena, &explainer, goal, unmet.reason);
    if (warns)
      warn(planning, plan, &unmet, tally, diagnostics);
    if (tally->listed < PLAN_UNMET_LIMIT) {
      arena_push(arena, plan->unmet, plan->unmet_count, unmet);
      tally->listed++;
    }
  }
  for (uint32_t criterion = 0; diagnostics && criterion < goals->criterion_count; criterion++)
    sum_up(planning, plan, criterion, &tallies[criterion], diagnostics);
}
