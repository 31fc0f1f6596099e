// Builds the course: a breadth-first search that lets every criterion watch each edge, and pairs
// the configuration reached with what they all remember. Its cost is the number of moves.
#include "runtime/plan/goals.h"

#include "lang/print.h"
#include "runtime/explore/steps.h"
#include "runtime/plan/criteria/criterion.h"

typedef struct Subject {
  uint32_t goal; // without a value of `by`; plus one, so that 0 is none yet
  bool declared, in_sight, met;
} Subject;

typedef struct Finder {
  Arena *arena;
  Goals *goals;
  Vm *vm;
  Value *variables;
  bool *reached;          // for each state
  uint32_t configuration; // where `by` is evaluated

  Goal *items;
  uint32_t *criteria, goal_count;
  uint32_t *lists, list_size;
  uint32_t *last_list; // for each action: most meet the same goals wherever they are taken

  Rows memories;           // a word for each criterion; all zero is number 0
  uint32_t *plain;         // for each configuration, its position with that memory
  Rows remembering;        // pairs of a configuration and another memory
  uint32_t *remembered_at; // the position of each pair
  uint32_t *configurations, *position_memories, position_count;
} Finder;

// ---- What criteria call

static Subject *subject_at(Watcher *watcher, uint32_t subject) {
  while (watcher->subject_count <= subject)
    arena_push(watcher->arena, watcher->subjects, watcher->subject_count, (Subject){});
  return &watcher->subjects[subject];
}

static uint32_t add_goal(Watcher *watcher, Goal goal) {
  Finder *finder = watcher->finder;
  if (finder->goal_count == GOAL_LIMIT)
    watcher_overflow(watcher, GOAL_LIMIT);
  array_push(finder->items, finder->goal_count, goal);
  array_push(finder->criteria, finder->goal_count, watcher - finder->goals->watchers);
  return finder->goal_count++;
}

static uint32_t plain_goal(Watcher *watcher, uint32_t number) {
  Subject *subject = subject_at(watcher, number);
  if (!subject->goal)
    subject->goal = add_goal(watcher, (Goal){number, COURSE_NONE}) + 1;
  return subject->goal - 1;
}

static uint32_t valued_goal(Watcher *watcher, uint32_t subject) {
  uint32_t configuration = watcher->finder->configuration;
  uint32_t *value = &watcher->value_of[configuration];
  if (*value == COURSE_NONE) {
    Value result = {};
    watcher_evaluate(watcher, watcher->criterion->by, configuration, &result);
    *value = pool_number(watcher->values, watcher->failed ? (Value){} : result);
  }
  uint32_t known = watcher->valued->count;
  uint32_t pair = rows_number(watcher->valued, &(uint64_t){(uint64_t)subject << 32 | *value});
  if (pair == known) {
    subject_at(watcher, subject)->met = true;
    uint32_t goal = add_goal(watcher, (Goal){subject, *value});
    arena_push(watcher->arena, watcher->valued_goals, known, goal);
  }
  return watcher->valued_goals[pair];
}

void watcher_declare(Watcher *watcher, uint32_t subject, const State *state) {
  Subject *record = subject_at(watcher, subject);
  record->declared = true;
  record->in_sight |= watcher->finder->reached[state->index];
  if (!watcher->values)
    plain_goal(watcher, subject);
}

static void list_goal(Finder *finder, uint32_t goal) {
  array_push(finder->lists, finder->list_size, goal);
  finder->list_size++;
}

void watcher_meet(Watcher *watcher, uint32_t subject) {
  list_goal(watcher->finder,
            watcher->values ? valued_goal(watcher, subject) : plain_goal(watcher, subject));
}

bool watcher_evaluate(Watcher *watcher, const Code *code, uint32_t configuration, Value *result) {
  Finder *finder = watcher->finder;
  const Graph *graph = watcher->graph;
  if (watcher->failed)
    return false;
  arena_clear(vm_arena(finder->vm));
  graph_variables(graph, configuration, finder->variables);
  if (vm_run(finder->vm, code, nullptr, result))
    return true;
  Diagnostic *error = vm_diagnose(finder->vm, watcher->diagnostics);
  diagnostic_note(error, (Span){}, "in %s",
                  configuration_spelling(error->arena, graph->model,
                                         graph_leaf(graph, configuration), finder->variables));
  watcher->failed = true;
  return false;
}

// ---- The course

static uint32_t add_position(Finder *finder, uint32_t configuration, uint32_t memory) {
  array_push(finder->configurations, finder->position_count, configuration);
  array_push(finder->position_memories, finder->position_count, memory);
  return finder->position_count++;
}

static uint32_t find_position(Finder *finder, uint32_t configuration, uint32_t memory) {
  if (!memory) {
    if (finder->plain[configuration] == COURSE_NONE)
      finder->plain[configuration] = add_position(finder, configuration, 0);
    return finder->plain[configuration];
  }
  uint32_t known = finder->remembering.count;
  uint32_t pair =
      rows_number(&finder->remembering, &(uint64_t){(uint64_t)memory << 32 | configuration});
  if (pair == known)
    array_push(finder->remembered_at, known, add_position(finder, configuration, memory));
  return finder->remembered_at[pair];
}

static void visit(Finder *finder, Watcher *watcher, uint32_t configuration) {
  finder->configuration = configuration;
  if (watcher->kind->visit)
    watcher->kind->visit(watcher, configuration);
}

// Ends the list of goals that begins at `begin`, or drops it for an equal one at `*last`.
static uint32_t close_list(Finder *finder, uint32_t begin, uint32_t *last) {
  list_goal(finder, COURSE_NONE);
  uint32_t same = 0, size = finder->list_size - begin;
  while (same < size && finder->lists[*last + same] == finder->lists[begin + same])
    same++;
  if (same < size)
    return *last = begin;
  finder->list_size = begin;
  return *last;
}

static Move make_move(Finder *finder, uint32_t position, uint32_t edge, uint64_t *memories,
                      bool forget) {
  Goals *goals = finder->goals;
  Edge taken = goals->graph->edges[edge];
  const uint64_t *before = rows_at(&finder->memories, finder->position_memories[position]);
  uint32_t begin = finder->list_size;
  uint64_t any = 0;
  for (uint32_t i = 0; i < goals->criterion_count; i++) {
    Watcher *watcher = &goals->watchers[i];
    finder->configuration = finder->configurations[position];
    memories[i] = watcher->kind->step ? watcher->kind->step(watcher, before[i], edge,
                                                            &goals->graph->actions[taken.action])
                                      : 0;
    any |= memories[i];
    watcher->cut_short |= forget && memories[i];
    visit(finder, watcher, taken.target);
  }
  uint32_t memory = any && !forget ? rows_number(&finder->memories, memories) : 0;
  return (Move){position, find_position(finder, taken.target, memory), edge,
                close_list(finder, begin, &finder->last_list[taken.action])};
}

static bool has_failed(const Goals *goals) {
  for (uint32_t i = 0; i < goals->criterion_count; i++)
    if (goals->watchers[i].failed)
      return true;
  return false;
}

static void lay_course(Finder *finder) {
  Goals *goals = finder->goals;
  const Graph *graph = goals->graph;
  g_autofree uint64_t *memories = g_new0(uint64_t, finder->memories.width);
  rows_number(&finder->memories, memories);
  for (uint32_t i = 0; i < goals->criterion_count; i++) {
    memories[i] = goals->watchers[i].first_memory;
    visit(finder, &goals->watchers[i], 0);
  }
  list_goal(finder, COURSE_NONE);
  find_position(finder, 0, rows_number(&finder->memories, memories));

  uint32_t *first = nullptr, count = 0, position = 0, counted = 0;
  uint64_t promised = 0; // the moves of all the positions with a memory that were found so far
  Move *moves = nullptr;
  bool *may_end = nullptr;
  for (; position < finder->position_count && !has_failed(goals); position++) {
    uint32_t configuration = finder->configurations[position];
    array_push(first, position, count);
    array_push(may_end, position, graph_may_end(graph, configuration));
    EdgeRange edges = graph->outgoing[configuration];
    for (uint32_t edge = edges.first; edge < edges.end; edge++, count++)
      array_push(moves, count,
                 make_move(finder, position, edge, memories, promised > GOALS_MOVE_LIMIT));
    for (; counted < finder->remembering.count; counted++) {
      EdgeRange range = graph->outgoing[finder->configurations[finder->remembered_at[counted]]];
      promised += range.end - range.first;
    }
  }
  array_push(first, position, count);
  goals->course = (Course){position,
                           count,
                           .first = arena_adopt(finder->arena, first, g_free),
                           .moves = arena_adopt(finder->arena, moves, g_free),
                           .may_end = arena_adopt(finder->arena, may_end, g_free),
                           .length = COURSE_NONE};
}

// ---- Criteria

static void prepare(Finder *finder, Watcher *watcher, const Criterion *criterion) {
  watcher->criterion = criterion;
  watcher->kind = criterion ? criterion_kind(criterion->name) : &REACH;
  watcher->name = watcher->kind->name;
  const Node *node = criterion ? criterion->node : watcher->suite->destinations[0].node;
  watcher->span = (node ? node : watcher->suite->node)->span;
  Value size = {};
  if (criterion && criterion->size) {
    if (!watcher_evaluate(watcher, criterion->size, 0, &size))
      return;
    watcher->size = size.integer;
    watcher->name =
        arena_printf(finder->arena, "%s(%" G_GINT64_FORMAT ")", watcher->name, size.integer);
  }
  if (criterion && criterion->by && node) {
    watcher->name = arena_printf(finder->arena, "%s by %s", watcher->name,
                                 print_to_text(finder->arena, node->value));
    watcher->values = watcher_pool(watcher);
    watcher->valued = watcher_rows(watcher, 1);
    watcher->value_of = course_blank(finder->arena, watcher->graph->configuration_count);
  }
  if (watcher->kind->prepare)
    watcher->kind->prepare(watcher);
}

static void finish(Goals *goals, Watcher *watcher) {
  // With `by`, a declared subject that has no value anywhere is still owed an explanation.
  for (uint32_t subject = 0; subject < watcher->subject_count; subject++)
    if (watcher->subjects[subject].declared && !watcher->subjects[subject].met)
      plain_goal(watcher, subject);
  if (watcher->cut_short && !watcher->failed) {
    goals->forgetful = true;
    goals->complete = false;
    Diagnostic *warning = diagnose_warning(
        watcher->diagnostics, watcher->span,
        "`%s` was looked for only near the start: the model has too many configurations",
        watcher->name);
    diagnostic_hint(warning, "cover a sub-model, or give the variables smaller ranges");
  }
  watcher->finder = nullptr;
}

static bool *find_reached(Arena *arena, const Graph *graph) {
  bool *reached = arena_new(arena, bool, graph->model->state_count);
  for (uint32_t configuration = 0; configuration < graph->configuration_count; configuration++)
    for (const State *state = graph_leaf(graph, configuration); state && !reached[state->index];
         state = state->parent)
      reached[state->index] = true;
  return reached;
}

const Goals *goals_find(Arena *arena, const Graph *graph, const Suite *suite,
                        const Criterion *criteria, uint32_t count, Diagnostics *diagnostics) {
  g_autoptr(Arena) scratch = arena_create();
  g_autoptr(Vm) vm = vm_create(graph->script, nullptr);
  Goals *goals = arena_new(arena, Goals, 1);
  *goals = (Goals){graph, arena_new(arena, Watcher, count + 1),
                   count + (suite->destination_count > 0), .complete = graph->complete};
  Finder finder = {arena,
                   goals,
                   vm,
                   arena_new(scratch, Value, graph->model->variable_count),
                   find_reached(scratch, graph),
                   .last_list = arena_new(scratch, uint32_t, graph->action_count),
                   .plain = course_blank(scratch, graph->configuration_count)};
  vm_use_variables(vm, finder.variables);
  rows_init(&finder.memories, MAX(goals->criterion_count, 1));
  rows_init(&finder.remembering, 1);

  for (uint32_t i = 0; i < goals->criterion_count; i++) {
    goals->watchers[i] = (Watcher){arena, graph, suite, diagnostics, .finder = &finder};
    prepare(&finder, &goals->watchers[i], i < count ? &criteria[i] : nullptr);
  }
  if (!has_failed(goals))
    lay_course(&finder);
  for (uint32_t i = 0; i < goals->criterion_count; i++)
    finish(goals, &goals->watchers[i]);

  goals->items = arena_adopt(arena, finder.items, g_free);
  goals->configurations = arena_adopt(arena, finder.configurations, g_free);
  goals->course.goal_count = finder.goal_count;
  goals->course.criteria = arena_adopt(arena, finder.criteria, g_free);
  goals->course.goal_lists = arena_adopt(arena, finder.lists, g_free);
  rows_clear(&finder.memories);
  rows_clear(&finder.remembering);
  g_free(finder.remembered_at);
  g_free(finder.position_memories);
  if (has_failed(goals))
    return nullptr;
  course_measure(arena, &goals->course);
  return goals;
}

// ---- Single goals

static const Watcher *watcher_of(const Goals *goals, uint32_t goal) {
  return &goals->watchers[goals->course.criteria[goal]];
}

const char *criterion_name(const Goals *goals, uint32_t criterion) {
  return goals->watchers[criterion].name;
}

Span criterion_span(const Goals *goals, uint32_t criterion) {
  return goals->watchers[criterion].span;
}

bool criterion_is_single(const Goals *goals, uint32_t criterion) {
  return !goals->watchers[criterion].kind->several;
}

const char *goal_describe(Arena *arena, const Goals *goals, uint32_t goal, Span *span) {
  const Watcher *watcher = watcher_of(goals, goal);
  Goal item = goals->items[goal];
  const char *text = watcher->kind->describe(arena, watcher, item.subject, span);
  if (item.value == COURSE_NONE)
    return text;
  return arena_printf(arena, "%s where `%s` is %s", text,
                      print_to_text(arena, watcher->criterion->node->value),
                      value_spelling(arena, watcher->values->values[item.value]));
}

bool goal_is_declared(const Goals *goals, uint32_t goal) {
  Goal item = goals->items[goal];
  return item.value == COURSE_NONE && watcher_of(goals, goal)->subjects[item.subject].declared;
}

bool goal_in_sight(const Goals *goals, uint32_t goal) {
  return watcher_of(goals, goal)->subjects[goals->items[goal].subject].in_sight;
}

double *goals_weigh(Arena *arena, const Goals *goals, const double *weights) {
  const Course *course = &goals->course;
  const Graph *graph = goals->graph;
  double *result = arena_new(arena, double, course->goal_count);
  for_goals (goal, course, course->start_goals)
    result[goal] = 1;
  for (const Move *move = course->moves; move < course->moves + course->move_count; move++) {
    double weight = weights[graph->actions[graph->edges[move->edge].action].transition->index];
    for_goals (goal, course, move->goals)
      result[goal] = MAX(result[goal], weight);
  }
  for (uint32_t goal = 0; goal < course->goal_count; goal++) {
    const Watcher *watcher = watcher_of(goals, goal);
    if (watcher->kind->weigh)
      result[goal] = watcher->kind->weigh(watcher, goals->items[goal].subject, weights);
  }
  return result;
}
