// `interactions`: two calls, that is events with their arguments, interact if in some configuration
// one enables or disables the other, or their order changes where they lead. A goal is one of them
// directly after the other, for each order that the model allows.
#include "base/random.h"
#include "lang/print.h"
#include "runtime/explore/steps.h"
#include "runtime/plan/criteria/criterion.h"

// The most pairs of edges to look at.
static constexpr uint64_t WORK_LIMIT = 100'000'000;

// The most calls of one configuration: each two of them may be a goal.
static constexpr uint32_t CALL_LIMIT = 2000;

typedef struct {
  uint32_t *calls;         // for each action
  const Action **examples; // for each call
  bool *interacts;         // for each call: with any other
  Rows *pairs;             // of calls that interact, the lower first; subjects are twice as many
} Interactions;

// The calls of one configuration, and where each two of them lead.
typedef struct {
  uint32_t *places; // for each call: its place among `calls`, or COURSE_NONE
  uint32_t *calls, count;
  bool *unsure;       // for each place: a `bound` or a limit may hide what follows it
  uint64_t *outcomes; // for each two places, a hash; 0 if the second cannot follow the first
} Choices;

static void number_calls(Watcher *watcher, Interactions *self) {
  const Graph *graph = watcher->graph;
  Pool *lists = watcher_pool(watcher);
  Rows *numbers = watcher_rows(watcher, 1);
  self->calls = arena_new(watcher->arena, uint32_t, graph->action_count);
  self->examples = arena_new(watcher->arena, const Action *, graph->action_count);
  self->interacts = arena_new(watcher->arena, bool, graph->action_count);
  for (uint32_t i = 0; i < graph->action_count; i++) {
    const Action *action = &graph->actions[i];
    const Rule *rule = action->transition->rule;
    uint32_t list = pool_number(lists, value_list(action->arguments, rule->parameter_count));
    self->calls[i] = rows_number(numbers, &(uint64_t){(uint64_t)rule->event << 32 | list});
    if (!self->examples[self->calls[i]])
      self->examples[self->calls[i]] = action;
  }
}

static uint64_t pair_key(uint32_t a, uint32_t b) {
  return (uint64_t)MIN(a, b) << 32 | MAX(a, b);
}

static void relate(Interactions *self, uint32_t a, uint32_t b) {
  rows_number(self->pairs, &(uint64_t){pair_key(a, b)});
  self->interacts[a] = self->interacts[b] = true;
}

static bool is_unsure(const Graph *graph, uint32_t configuration) {
  return (graph->marks[configuration] & (MARK_EXPANDED | MARK_BOUNDED)) != MARK_EXPANDED;
}

// Relates the calls that interact in one configuration, and gives the work that it took.
static uint64_t compare_orders(Watcher *watcher, Choices *choices, uint32_t configuration) {
  Interactions *self = watcher->self;
  const Graph *graph = watcher->graph;
  uint32_t count = choices->count;
  uint64_t work = (uint64_t)count * count;
  memset(choices->outcomes, 0, work * sizeof *choices->outcomes);
  memset(choices->unsure, 0, count);
  EdgeRange firsts = graph->outgoing[configuration];
  for (uint32_t edge = firsts.first; edge < firsts.end; edge++) {
    Edge first = graph->edges[edge];
    uint32_t call = self->calls[first.action], row = choices->places[call];
    choices->unsure[row] |= is_unsure(graph, first.target);
    EdgeRange seconds = graph->outgoing[first.target];
    work += seconds.end - seconds.first;
    for (uint32_t second = seconds.first; second < seconds.end; second++) {
      uint32_t next = self->calls[graph->edges[second].action], column = choices->places[next];
      if (column != COURSE_NONE)
        choices->outcomes[row * count + column] += random_mix(graph->edges[second].target + 1ULL);
      else if (!is_unsure(graph, configuration))
        relate(self, call, next);
    }
  }
  for (uint32_t a = 0; a < count; a++)
    for (uint32_t b = 0; b < a; b++) {
      uint64_t one = choices->outcomes[a * count + b], other = choices->outcomes[b * count + a];
      bool disables = (!one && !choices->unsure[a]) || (!other && !choices->unsure[b]);
      if (disables || (one && other && one != other))
        relate(self, choices->calls[a], choices->calls[b]);
    }
  return work;
}

static void prepare(Watcher *watcher) {
  const Graph *graph = watcher->graph;
  Interactions *self = watcher->self = arena_new(watcher->arena, Interactions, 1);
  self->pairs = watcher_rows(watcher, 1);
  number_calls(watcher, self);

  g_autoptr(Arena) scratch = arena_create();
  size_t most = MIN(graph->action_count, CALL_LIMIT);
  g_autofree uint64_t *outcomes = g_new(uint64_t, most *most + 1);
  Choices choices = {course_blank(scratch, graph->action_count),
                     arena_new(scratch, uint32_t, graph->action_count), 0,
                     arena_new(scratch, bool, most), outcomes};
  uint64_t work = 0;
  for (uint32_t at = 0; at < graph->configuration_count && !watcher->cut_short; at++) {
    for (uint32_t edge = graph->outgoing[at].first; edge < graph->outgoing[at].end; edge++) {
      uint32_t call = self->calls[graph->edges[edge].action];
      if (choices.places[call] == COURSE_NONE)
        choices.calls[choices.places[call] = choices.count++] = call;
    }
    if (choices.count > CALL_LIMIT || self->pairs->count > 2 * GOAL_LIMIT) {
      watcher_overflow(watcher, GOAL_LIMIT);
      return;
    }
    work += compare_orders(watcher, &choices, at);
    watcher->cut_short = work > WORK_LIMIT;
    while (choices.count)
      choices.places[choices.calls[--choices.count]] = COURSE_NONE;
  }
}

// It remembers the last call, plus one.
static uint32_t step(Watcher *watcher, uint32_t memory, uint32_t, const Action *action) {
  const Interactions *self = watcher->self;
  uint32_t call = self->calls[action - watcher->graph->actions];
  if (memory) {
    uint64_t key = pair_key(memory - 1, call);
    uint32_t pair = rows_look_up(self->pairs, &key);
    if (pair != TABLE_ABSENT)
      watcher_meet(watcher, 2 * pair + (call < memory - 1));
  }
  return self->interacts[call] ? call + 1 : 0;
}

// `turn` is 0 for the call that comes first, and 1 for the other.
static const Action *example(const Watcher *watcher, uint32_t subject, uint32_t turn) {
  const Interactions *self = watcher->self;
  uint64_t key = *rows_at(self->pairs, subject / 2);
  return self->examples[turn == subject % 2 ? key >> 32 : (uint32_t)key];
}

static const char *spell_call(Arena *arena, const Action *action) {
  const Transition *transition = action->transition;
  Node *node = step_to_node(arena, &(Step){transition, action->arguments, transition->from});
  node->other = nullptr; // any outcome will do
  return print_to_text(arena, node);
}

static const char *describe(Arena *arena, const Watcher *watcher, uint32_t subject, Span *span) {
  *span = watcher->span;
  return arena_printf(arena, "`%s` and then `%s`", spell_call(arena, example(watcher, subject, 0)),
                      spell_call(arena, example(watcher, subject, 1)));
}

static double weigh(const Watcher *watcher, uint32_t subject, const double *weights) {
  return (weights[example(watcher, subject, 0)->transition->index] +
          weights[example(watcher, subject, 1)->transition->index]) /
         2;
}

const CriterionKind INTERACTIONS = {
    .name = "interactions",
    .prepare = prepare,
    .step = step,
    .describe = describe,
    .weigh = weigh,
    .smaller = "give the events fewer arguments, or cover a sub-model",
};
