// The criteria whose goals the model declares: `states`, `events`, `transitions`, `requirements`.
#include "runtime/plan/criteria/criterion.h"

static void each_transition(Watcher *watcher, void (*declare)(Watcher *, const Transition *)) {
  const Graph *graph = watcher->graph;
  for (uint32_t i = 0; i < graph->model->transition_count; i++)
    if (!graph->kept_transitions || graph->kept_transitions[i])
      declare(watcher, &graph->model->transitions[i]);
}

static Span name_span(const Node *declaration) {
  return declaration->name ? declaration->name->span : declaration->span;
}

// ---- States

static void prepare_states(Watcher *watcher) {
  const Graph *graph = watcher->graph;
  for (uint32_t i = 0; i < graph->model->state_count; i++)
    if (graph->model->states[i].leaf && (!graph->kept_states || graph->kept_states[i]))
      watcher_declare(watcher, i, &graph->model->states[i]);
}

static void visit_state(Watcher *watcher, uint32_t configuration) {
  watcher_meet(watcher, graph_leaf(watcher->graph, configuration)->index);
}

static const char *describe_state(Arena *arena, const Watcher *watcher, uint32_t subject,
                                  Span *span) {
  const State *state = &watcher->graph->model->states[subject];
  *span = name_span(state->node);
  return arena_printf(arena, "the state `%s`", state->name);
}

const CriterionKind STATES = {"states", prepare_states, .visit = visit_state,
                              .describe = describe_state};

// ---- Events

static void declare_event(Watcher *watcher, const Transition *transition) {
  const Rule **first_rules = watcher->self;
  watcher_declare(watcher, transition->rule->event, transition->from);
  if (!first_rules[transition->rule->event])
    first_rules[transition->rule->event] = transition->rule;
}

static void prepare_events(Watcher *watcher) {
  watcher->self = arena_new(watcher->arena, const Rule *, watcher->graph->model->event_count);
  each_transition(watcher, declare_event);
}

static uint32_t take_event(Watcher *watcher, uint32_t, uint32_t, const Action *action) {
  watcher_meet(watcher, action->transition->rule->event);
  return 0;
}

static const char *describe_event(Arena *arena, const Watcher *watcher, uint32_t subject,
                                  Span *span) {
  const Rule *rule = ((const Rule **)watcher->self)[subject];
  *span = name_span(rule->node);
  return arena_printf(arena, "the event `%s`", rule->name);
}

const CriterionKind EVENTS = {"events", prepare_events, take_event, .describe = describe_event};

// ---- Transitions

static void declare_transition(Watcher *watcher, const Transition *transition) {
  watcher_declare(watcher, transition->index, transition->from);
}

static void prepare_transitions(Watcher *watcher) {
  each_transition(watcher, declare_transition);
}

static uint32_t take_transition(Watcher *watcher, uint32_t, uint32_t, const Action *action) {
  watcher_meet(watcher, action->transition->index);
  return 0;
}

static const char *describe_transition(Arena *arena, const Watcher *watcher, uint32_t subject,
                                       Span *span) {
  const Transition *transition = &watcher->graph->model->transitions[subject];
  *span = name_span(transition->rule->node);
  return arena_printf(arena, "%s in `%s`", transition_spelling(arena, transition),
                      transition->from->name);
}

const CriterionKind TRANSITIONS = {"transitions", prepare_transitions, take_transition,
                                   .describe = describe_transition};

// ---- Requirements: a tag is met by any one transition that carries it

typedef struct {
  Pool *tags;
  const Rule **carriers; // for each tag, the first rule with it
  uint32_t **subjects;   // for each rule, its tags without repeats, ended by COURSE_NONE
} Requirements;

static uint32_t *number_tags(Arena *arena, Requirements *self, const Rule *rule) {
  uint32_t *subjects = course_blank(arena, rule->tag_count + 1);
  for (uint32_t i = 0; i < rule->tag_count; i++) {
    uint32_t known = self->tags->count, at = 0;
    uint32_t tag = pool_number(self->tags, value_string(rule->tags[i]));
    if (tag == known)
      arena_push(arena, self->carriers, known, rule);
    while (subjects[at] != COURSE_NONE && subjects[at] != tag)
      at++;
    subjects[at] = tag;
  }
  return subjects;
}

static void declare_tags(Watcher *watcher, const Transition *transition) {
  Requirements *self = watcher->self;
  uint32_t **subjects = &self->subjects[transition->rule->index];
  if (!*subjects)
    *subjects = number_tags(watcher->arena, self, transition->rule);
  for (const uint32_t *subject = *subjects; *subject != COURSE_NONE; subject++)
    watcher_declare(watcher, *subject, transition->from);
}

static void prepare_requirements(Watcher *watcher) {
  Requirements *self = watcher->self = arena_new(watcher->arena, Requirements, 1);
  self->tags = watcher_pool(watcher);
  self->subjects = arena_new(watcher->arena, uint32_t *, watcher->graph->model->rule_count);
  each_transition(watcher, declare_tags);
}

static uint32_t take_tags(Watcher *watcher, uint32_t, uint32_t, const Action *action) {
  const Requirements *self = watcher->self;
  for (const uint32_t *subject = self->subjects[action->transition->rule->index];
       *subject != COURSE_NONE; subject++)
    watcher_meet(watcher, *subject);
  return 0;
}

static const char *describe_tag(Arena *arena, const Watcher *watcher, uint32_t subject,
                                Span *span) {
  const Requirements *self = watcher->self;
  *span = name_span(self->carriers[subject]->node);
  return arena_printf(arena, "`@%s`", self->tags->values[subject].text);
}

const CriterionKind REQUIREMENTS = {"requirements", prepare_requirements, take_tags,
                                    .describe = describe_tag, .several = true};
