// `paths`: each way from the start to an end that repeats no configuration. In a model with no end
// states, a path goes on until it would have to repeat one. Steps that differ only in their
// arguments, and lead to the same configuration, are the same step.
//
// A depth-first search lists the paths as a trie. A walk remembers its node in it, or 0 once it
// has left the trie.
#include "runtime/explore/distances.h"
#include "runtime/plan/criteria/criterion.h"

static constexpr uint32_t PATH_LIMIT = 100'000;

// Of edges to try, since a search can wander far among ways that all run into themselves.
static constexpr uint64_t WORK_LIMIT = 50'000'000;

static constexpr uint32_t ROOT = 1;

typedef struct {
  const Transition *last;
  uint32_t before;
  bool whole; // it is a path, not only the beginning of one
} Prefix;

typedef struct {
  Rows *numbers; // of `before`, `last` and the configuration reached
  Prefix *items;
  uint32_t path_count;
} Paths;

typedef struct {
  uint32_t configuration;
  uint32_t edge;   // the next one to try
  uint32_t prefix; // 0 until a path is found that begins like this
  bool extended;
} Frame;

static const Transition *transition_of(const Graph *graph, uint32_t edge) {
  return graph->actions[graph->edges[edge].action].transition;
}

static void make_key(const Graph *graph, uint32_t before, uint32_t edge, uint64_t key[2]) {
  key[0] = before;
  key[1] = (uint64_t)transition_of(graph, edge)->index << 32 | graph->edges[edge].target;
}

static uint32_t find_prefix(const Watcher *watcher, uint32_t before, uint32_t edge) {
  const Paths *self = watcher->self;
  uint64_t key[2];
  make_key(watcher->graph, before, edge, key);
  uint32_t number = rows_look_up(self->numbers, key);
  return number == TABLE_ABSENT ? 0 : number;
}

static void add_path(Watcher *watcher, Frame *stack, uint32_t depth) {
  Paths *self = watcher->self;
  uint32_t known = depth;
  while (!stack[known].prefix)
    known--;
  for (; known < depth; known++) {
    uint32_t edge = stack[known].edge - 1;
    uint64_t key[2];
    make_key(watcher->graph, stack[known].prefix, edge, key);
    uint32_t number = stack[known + 1].prefix = rows_number(self->numbers, key);
    arena_push(watcher->arena, self->items, number,
               (Prefix){transition_of(watcher->graph, edge), stack[known].prefix});
  }
  self->items[stack[depth].prefix].whole = true;
  if (++self->path_count > PATH_LIMIT)
    watcher_overflow(watcher, PATH_LIMIT);
}

static void list_paths(Watcher *watcher) {
  const Graph *graph = watcher->graph;
  const Paths *self = watcher->self;
  const bool *without = watcher->suite->without;
  g_autoptr(Arena) scratch = arena_create();
  Incoming incoming = graph_incoming(scratch, graph, without);
  const uint32_t *to_end = distances_to_marked(scratch, graph, &incoming, MARK_END);
  bool has_end = graph->model->has_end || graph->kept_states;
  bool *taken = arena_new(scratch, bool, graph->configuration_count);
  Frame *stack = arena_new(scratch, Frame, graph->configuration_count);
  stack[0] = (Frame){0, graph->outgoing[0].first, ROOT};
  taken[0] = true;
  uint32_t depth = 0;
  for (uint64_t work = 0; !watcher->failed && (depth || stack->edge < graph->outgoing[0].end);
       work++) {
    if (self->numbers->count > GOAL_LIMIT || work > WORK_LIMIT)
      watcher_overflow(watcher, PATH_LIMIT);
    Frame *frame = &stack[depth];
    if (frame->edge == graph->outgoing[frame->configuration].end) {
      if (has_end ? graph_may_end(graph, frame->configuration) : !frame->extended)
        add_path(watcher, stack, depth);
      taken[stack[depth--].configuration] = false;
      continue;
    }
    uint32_t edge = frame->edge++, target = graph->edges[edge].target;
    if (taken[target] || to_end[target] == GRAPH_NONE ||
        (without && without[transition_of(graph, edge)->index]) ||
        (frame->prefix && find_prefix(watcher, frame->prefix, edge)))
      continue;
    taken[target] = frame->extended = true;
    stack[++depth] = (Frame){target, graph->outgoing[target].first};
  }
}

static void prepare(Watcher *watcher) {
  Paths *self = watcher->self = arena_new(watcher->arena, Paths, 1);
  self->numbers = watcher_rows(watcher, 2);
  for (uint32_t reserved = 0; reserved <= ROOT;) {
    rows_number(self->numbers, (uint64_t[]){UINT64_MAX, reserved});
    arena_push(watcher->arena, self->items, reserved, (Prefix){});
  }
  watcher->first_memory = ROOT;
  list_paths(watcher);
}

static uint32_t step(Watcher *watcher, uint32_t memory, uint32_t edge, const Action *) {
  const Paths *self = watcher->self;
  uint32_t prefix = memory ? find_prefix(watcher, memory, edge) : 0;
  if (self->items[prefix].whole)
    watcher_meet(watcher, prefix);
  return prefix;
}

static size_t count_steps(const Prefix *items, uint32_t subject) {
  size_t count = 0;
  for (; subject != ROOT; subject = items[subject].before)
    count++;
  return count;
}

static const char *describe(Arena *arena, const Watcher *watcher, uint32_t subject, Span *span) {
  const Prefix *items = ((const Paths *)watcher->self)->items;
  size_t count = count_steps(items, subject);
  g_autofree const Transition **list = g_new(const Transition *, count);
  for (size_t i = count; i--; subject = items[subject].before)
    list[i] = items[subject].last;
  *span = watcher->span;
  return arena_printf(arena, "the path %s", transitions_spelling(arena, list, count));
}

static double weigh(const Watcher *watcher, uint32_t subject, const double *weights) {
  const Prefix *items = ((const Paths *)watcher->self)->items;
  double sum = 0;
  for (uint32_t at = subject; at != ROOT; at = items[at].before)
    sum += weights[items[at].last->index];
  return sum / count_steps(items, subject);
}

const CriterionKind PATHS = {
    .name = "paths",
    .prepare = prepare,
    .step = step,
    .describe = describe,
    .weigh = weigh,
    .smaller = "cover the paths of a sub-model, leave events out with `without`, or cover `pairs`",
};
