// When in doubt, two failures have two causes: one bug reported twice is better than one hidden.
#include "runtime/run/cause.h"

struct Causes {
  Arena *arena;
  Cause **items;
  size_t count, first;  // the first is that of the app now running
  GHashTable *verified; // the states whose expectations have held
  GHashTable *names;    // of the shrunk tests
};

Causes *causes_create(Arena *arena) {
  Causes *causes = arena_new(arena, Causes, 1);
  *causes = (Causes){arena, .verified = arena_direct_table(arena), .names = arena_table(arena)};
  return causes;
}

void causes_begin_app(Causes *causes) {
  causes->first = causes->count;
  g_hash_table_remove_all(causes->verified);
}

static Cause cause_of(const Attempt *attempt) {
  Cause cause = {.failure = attempt->failure, .model = attempt->model};
  if (attempt->failure.in_step) {
    cause.event = attempt->steps[attempt->step_count - 1].event;
    cause.event.arguments = nullptr;
  }
  return cause;
}

static bool same_event(const Cause *a, const Cause *b) {
  const Transition *first = a->event.transition, *second = b->event.transition;
  return first && second ? a->model == b->model && first->rule->event == second->rule->event
                         : first == second;
}

static bool same_places(const Failure *a, const Failure *b, size_t depth) {
  if (MIN(a->place_count, depth) != MIN(b->place_count, depth))
    return false;
  for (size_t i = 0; i < MIN(a->place_count, depth); i++)
    if (a->places[i].source != b->places[i].source || a->places[i].start != b->places[i].start)
      return false;
  return true;
}

static char *first_line_without(const char *message, const char *pattern) {
  g_autofree char *line = g_utf8_make_valid(message, strcspn(message, "\n"));
  g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, nullptr);
  return g_regex_replace_literal(regex, line, -1, 0, "", 0, nullptr);
}

// Each worker's app has a port of its own; each run of an app, its own ids and times.
static const char PORTS[] = "(?<=localhost|127\\.0\\.0\\.1):\\d+", NUMBERS[] = "\\b\\w*\\d\\w*";

static bool same_message(const Failure *a, const Failure *b, const char *ignored) {
  g_autofree char *first = first_line_without(a->message, ignored);
  g_autofree char *second = first_line_without(b->message, ignored);
  return g_str_equal(first, second);
}

static bool same_error_of_app(const Cause *a, const Cause *b) {
  bool same_step = same_event(a, b) && same_places(&a->failure, &b->failure, 1);
  return a->failure.by_app && b->failure.by_app &&
         same_message(&a->failure, &b->failure, same_step ? NUMBERS : PORTS);
}

static bool same_cause(const Causes *causes, const Cause *known, const Cause *other) {
  const Failure *a = &known->failure, *b = &other->failure;
  if (a->by_app || b->by_app)
    return same_error_of_app(known, other);
  if (!same_places(a, b, 1))
    return false;
  // A keyword that many tests share may fail in many ways.
  if (!known->event.transition && !other->event.transition)
    return same_places(a, b, SIZE_MAX) || same_message(a, b, PORTS);
  if (same_event(known, other))
    return true;
  // An expectation that fails after two events shows two bugs, unless its state is always wrong.
  return a->in_check && b->in_check && known->event.to == other->event.to &&
         !g_hash_table_contains(causes->verified, other->event.to) && same_message(a, b, PORTS);
}

bool cause_recurs(const Cause *cause, const Attempt *replay) {
  if (replay->verdict != VERDICT_FAILED)
    return false;
  Cause other = cause_of(replay);
  const Failure *a = &cause->failure, *b = &other.failure;
  if (a->by_app || b->by_app)
    return same_error_of_app(cause, &other);
  // A shorter test may take the event in another state, whose expectations are other lines.
  return same_event(cause, &other) && (same_places(a, b, 1) || (a->in_check && b->in_check &&
                                                                cause->event.to != other.event.to));
}

static Cause *keep(Arena *arena, Cause cause) {
  Failure *failure = &cause.failure;
  failure->message = arena_printf(arena, "%s", failure->message);
  failure->places = arena_copy(arena, failure->places, failure->place_count * sizeof(Span));
  return arena_copy(arena, &cause, sizeof cause);
}

Cause *causes_note(Causes *causes, const Attempt *attempt, bool *is_new) {
  if (attempt->model && attempt->step_count > 0) {
    g_hash_table_add(causes->verified, (void *)attempt->model->start);
    for (size_t i = 0; i < attempt->step_count - attempt->failure.in_step; i++)
      g_hash_table_add(causes->verified, (void *)attempt->steps[i].event.to);
  }
  *is_new = false;
  if (attempt->verdict != VERDICT_FAILED)
    return nullptr;
  Cause found = cause_of(attempt);
  for (size_t i = causes->first; i < causes->count; i++) {
    Cause *known = causes->items[i];
    if (same_cause(causes, known, &found) ||
        (known->shrunk && same_cause(causes, known->shrunk, &found)))
      return known;
  }
  found.number = causes->count + 1;
  Cause *cause = keep(causes->arena, found);
  arena_push(causes->arena, causes->items, causes->count, cause);
  *is_new = true;
  return cause;
}

const Cause *causes_shrunk(Causes *causes, Cause *cause, const Attempt *replay) {
  const Cause *shrunk = keep(causes->arena, cause_of(replay)), *same = nullptr;
  for (size_t i = causes->first; i < causes->count && !same; i++)
    if (causes->items[i]->shrunk && same_cause(causes, causes->items[i]->shrunk, shrunk))
      same = causes->items[i];
  cause->shrunk = shrunk;
  return same;
}

const char *causes_name_test(Causes *causes, const Transition *last) {
  char *plain = arena_printf(causes->arena, "%s in %s", last->rule->name, last->from->name);
  char *name = plain;
  for (uint32_t number = 2; !g_hash_table_add(causes->names, name); number++)
    name = arena_printf(causes->arena, "%s (%u)", plain, number);
  return name;
}
