#include "runtime/plan/search/objective.h"

#include <math.h>

// The whole number that the heaviest goal of a criterion weighs.
static constexpr double WEIGHT_SCALE = 1 << 30;

// ---- Creating

typedef struct {
  Arena *arena;
  Objective *objective;
  const Planning *planning;
  uint32_t *accounts; // for each criterion
  uint32_t spread;    // the criterion that `diversity` counts, or COURSE_NONE
  Operation *formula;
  Vm *vm;
} Builder;

static bool add_operations(Builder *builder, const Term *term) {
  if (!term)
    return true;
  if (!add_operations(builder, term->left) || !add_operations(builder, term->right))
    return false;
  Value number = value_real(0);
  if (term->kind == TERM_NUMBER && !vm_run(builder->vm, term->number, nullptr, &number))
    return false;
  Operation operation = {term, number.real};
  if (term->kind == TERM_DIVERSITY) {
    builder->spread = planning_criterion(builder->planning, &(Criterion){"transitions"});
  } else if (term->kind == TERM_COVERED || term->kind == TERM_WEIGHTED) {
    uint32_t *account = &builder->accounts[planning_criterion(builder->planning, &term->criterion)];
    if (*account == COURSE_NONE)
      *account = builder->objective->account_count++;
    operation.account = *account;
  }
  arena_push(builder->arena, builder->formula, builder->objective->operation_count, operation);
  return true;
}

static void set_stakes(const Builder *builder, const Problem *problem) {
  const double *weights = problem->weights;
  Objective *objective = builder->objective;
  const Course *course = problem->course;
  Arena *arena = builder->arena;
  const uint32_t *needs = course_needs(arena, course);
  double *heaviest = arena_new(arena, double, problem->planning->goals->criterion_count);
  for (uint32_t goal = 0; goal < course->goal_count; goal++)
    if (needs[goal] != COURSE_NONE)
      heaviest[course->criteria[goal]] = MAX(heaviest[course->criteria[goal]], weights[goal]);
  bool *at_start = arena_new(arena, bool, course->goal_count);
  for_goals (goal, course, course->start_goals)
    at_start[goal] = true;

  Stake *stakes = arena_new(arena, Stake, course->goal_count);
  uint32_t *wanted = arena_new(arena, uint32_t, course->goal_count);
  for (uint32_t goal = 0; goal < course->goal_count; goal++) {
    uint32_t criterion = course->criteria[goal], account = builder->accounts[criterion];
    Stake *stake = &stakes[goal];
    *stake = (Stake){.account = OBJECTIVE_CRITERION_LIMIT};
    if (needs[goal] == COURSE_NONE)
      continue;
    bool free = at_start[goal] || problem->known[goal];
    if (account != COURSE_NONE) {
      stake->weight =
          weights[goal] > 0 ? ceil(weights[goal] / heaviest[criterion] * WEIGHT_SCALE) : 0;
      objective->feasible[account].count++;
      objective->feasible[account].weight += stake->weight;
      objective->empty.met[account].count += free;
      objective->empty.met[account].weight += free ? stake->weight : 0;
      stake->account = free ? OBJECTIVE_CRITERION_LIMIT : account;
    }
    bool demanded = planning_demands(problem->planning, criterion);
    objective->counts_start |= at_start[goal] && !problem->known[goal];
    stake->required = demanded && !free;
    stake->spread = criterion == builder->spread;
    objective->empty.missing += stake->required;
    objective->spread_count += stake->spread;
    if (stake->required || stake->spread || stake->account != OBJECTIVE_CRITERION_LIMIT)
      wanted[objective->wanted_count++] = goal;
  }
  objective->stakes = stakes;
  objective->wanted = wanted;
}

Objective *objective_create(Arena *arena, const Problem *problem, Diagnostics *diagnostics) {
  const Planning *planning = problem->planning;
  const Suite *suite = planning->suite;
  Objective *objective = arena_new(arena, Objective, 1);
  *objective = (Objective){problem->course, problem->test_count,
                           .restart_cost = planning->restart_cost, .minimize = suite->minimize};
  g_autoptr(Vm) vm = vm_create(planning->goals->graph->script, nullptr);
  Builder builder = {arena,       objective,
                     planning,    course_blank(arena, planning->goals->criterion_count),
                     COURSE_NONE, .vm = vm};
  if (!add_operations(&builder, suite->objective)) {
    vm_diagnose(vm, diagnostics);
    return nullptr;
  }
  if (objective->account_count > OBJECTIVE_CRITERION_LIMIT) {
    diagnose_error(diagnostics, suite->objective->node->span,
                   "an objective can have at most %u different criteria",
                   OBJECTIVE_CRITERION_LIMIT);
    return nullptr;
  }
  objective->formula = builder.formula;
  set_stakes(&builder, problem);
  return objective;
}

// ---- Evaluating

static double share(int64_t part, int64_t whole) {
  return whole ? (double)part / whole : 1;
}

// σ/μ over n counts is √(n Σx² − (Σx)²) / Σx.
static double diversity(const Objective *objective, const Tally *tally) {
  if (!tally->taken)
    return !objective->spread_count;
  double taken = tally->taken,
         excess = (double)objective->spread_count * tally->squares - taken * taken;
  return taken / (taken + sqrt(MAX(excess, 0)));
}

double objective_term(const Objective *objective, const Operation *operation, const Tally *tally) {
  uint32_t account = operation->account;
  switch (operation->term->kind) {
  case TERM_COVERED:
    return share(tally->met[account].count, objective->feasible[account].count);
  case TERM_WEIGHTED:
    return share(tally->met[account].weight, objective->feasible[account].weight);
  case TERM_DIVERSITY:
    return diversity(objective, tally);
  case TERM_STEPS:
    return tally->steps;
  default:
    return operation->number;
  }
}

double objective_score(const Objective *objective, const Tally *tally) {
  if (!tally->steps && objective->counts_start && !objective->course->may_end[0])
    return SCORE_NONE;
  double stack[TREE_DEPTH_LIMIT + 1], top = 0;
  uint32_t depth = 0;
  for (uint32_t i = 0; i < objective->operation_count; i++) {
    const Term *term = objective->formula[i].term;
    if (term->kind != TERM_ARITHMETIC) {
      stack[depth++] = top;
      top = objective_term(objective, &objective->formula[i], tally);
    } else if (term->op == OPERATOR_NEGATE) {
      top = -top;
    } else {
      g_assert(depth > 0);
      double left = stack[--depth];
      top = term->op == OPERATOR_ADD        ? left + top
            : term->op == OPERATOR_SUBTRACT ? left - top
            : term->op == OPERATOR_MULTIPLY ? left * top
                                            : left / top;
    }
  }
  return !isfinite(top) ? SCORE_NONE : objective->minimize ? -top : top;
}

// What the score gains for each unit when one sum of `near` grows by `units`.
static double slope(const Objective *objective, Tally *near, int64_t *sum, int64_t units) {
  double before = objective_score(objective, near);
  *sum += units;
  double after = objective_score(objective, near);
  *sum -= units;
  return before == SCORE_NONE || after == SCORE_NONE ? 0 : (after - before) / units;
}

Slopes objective_slopes(const Objective *objective, const Tally *tally) {
  // Diversity has a peak where it is 1, with no slope, so it is taken a little below that.
  Tally near = *tally;
  if (objective->spread_count) {
    near.taken = MAX(near.taken, 1);
    int64_t mean = near.taken / objective->spread_count + 1;
    near.squares = MAX(near.squares, near.taken * near.taken / objective->spread_count + 4 * mean);
  }
  Slopes slopes = {slope(objective, &near, &near.steps, 1), slope(objective, &near, &near.taken, 1),
                   slope(objective, &near, &near.squares, 1)};
  double worth = 2 * fabs(slopes.square) + fabs(slopes.step);
  for (uint32_t account = 0; account < objective->account_count; account++) {
    Amount all = objective->feasible[account];
    int64_t mean = all.count ? all.weight / all.count + 1 : 1;
    slopes.met[account].count = slope(objective, &near, &near.met[account].count, 1);
    slopes.met[account].weight = slope(objective, &near, &near.met[account].weight, mean);
    worth += fabs(slopes.met[account].count) + fabs(slopes.met[account].weight) * mean;
  }
  slopes.goal = worth > 0 ? worth : 1;
  return slopes;
}
