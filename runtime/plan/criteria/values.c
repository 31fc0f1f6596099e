// `values`: each value that the parameter of an event can take and, where an event has several
// parameters, each two values that two of them can take together.
#include "runtime/plan/criteria/criterion.h"

// An action with the values in question, and the parameters that have them: one twice, if the
// event has no other.
typedef struct {
  const Action *action;
  uint32_t first, second;
} Example;

typedef struct {
  Pool *values;
  Rows *numbers;       // of an event and two parameters, each with its value
  Example *examples;   // for each subject
  uint32_t **subjects; // for each action, ended by COURSE_NONE; null until it is taken
} Values;

static void prepare(Watcher *watcher) {
  Values *self = watcher->self = arena_new(watcher->arena, Values, 1);
  *self = (Values){watcher_pool(watcher), watcher_rows(watcher, 3),
                   .subjects = arena_new(watcher->arena, uint32_t *, watcher->graph->action_count)};
}

static uint32_t number_example(Watcher *watcher, Example example) {
  Values *self = watcher->self;
  const Value *arguments = example.action->arguments;
  uint64_t key[3] = {example.action->transition->rule->event};
  key[1] = (uint64_t)example.first << 32 | pool_number(self->values, arguments[example.first]);
  key[2] = (uint64_t)example.second << 32 | pool_number(self->values, arguments[example.second]);
  uint32_t known = self->numbers->count, number = rows_number(self->numbers, key);
  if (number == known)
    arena_push(watcher->arena, self->examples, known, example);
  return number;
}

static uint32_t *list_subjects(Watcher *watcher, const Action *action) {
  uint32_t count = action->transition->rule->parameter_count, at = 0;
  uint32_t *subjects = course_blank(watcher->arena, count * count / 2 + 2);
  if (count == 1)
    subjects[0] = number_example(watcher, (Example){action, 0, 0});
  for (uint32_t first = 0; first < count; first++)
    for (uint32_t second = first + 1; second < count; second++)
      subjects[at++] = number_example(watcher, (Example){action, first, second});
  return subjects;
}

static uint32_t step(Watcher *watcher, uint32_t, uint32_t, const Action *action) {
  const Values *self = watcher->self;
  uint32_t **subjects = &self->subjects[action - watcher->graph->actions];
  if (!*subjects)
    *subjects = list_subjects(watcher, action);
  for (const uint32_t *subject = *subjects; *subject != COURSE_NONE; subject++)
    watcher_meet(watcher, *subject);
  return 0;
}

static const char *spell_argument(Arena *arena, const Action *action, uint32_t parameter) {
  return arena_printf(arena, "`%s = %s`", action->transition->rule->parameters[parameter].name,
                      value_spelling(arena, action->arguments[parameter]));
}

static const char *describe(Arena *arena, const Watcher *watcher, uint32_t subject, Span *span) {
  Example example = ((const Values *)watcher->self)->examples[subject];
  const Rule *rule = example.action->transition->rule;
  *span = rule->parameters[example.first].node->span;
  const char *text = arena_printf(arena, "`%s` with %s", rule->name,
                                  spell_argument(arena, example.action, example.first));
  if (example.second == example.first)
    return text;
  return arena_printf(arena, "%s and %s", text,
                      spell_argument(arena, example.action, example.second));
}

const CriterionKind VALUES = {"values", prepare, step, .describe = describe, .several = true};
