// The list of criteria, and what several of them need.
#include "base/wording.h"
#include "runtime/plan/criteria/criterion.h"

extern const CriterionKind STATES, EVENTS, TRANSITIONS, REQUIREMENTS, PAIRS, SEQUENCES,
    INTERACTIONS, VALUES, PATHS;

static const CriterionKind *const KINDS[] = {
    &STATES,    &EVENTS,       &TRANSITIONS, &REQUIREMENTS, &PAIRS,
    &SEQUENCES, &INTERACTIONS, &VALUES,      &PATHS,
};

const CriterionKind *criterion_kind(const char *name) {
  for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++)
    if (g_str_equal(KINDS[i]->name, name))
      return KINDS[i];
  g_assert_not_reached();
}

Rows *watcher_rows(Watcher *watcher, uint32_t width) {
  Rows *rows = arena_new(watcher->arena, Rows, 1);
  rows_init(rows, width);
  return arena_adopt(watcher->arena, rows, (GDestroyNotify)rows_clear);
}

Pool *watcher_pool(Watcher *watcher) {
  Pool *pool = arena_new(watcher->arena, Pool, 1);
  pool_init(pool, watcher->arena, nullptr);
  return arena_adopt(watcher->arena, pool, (GDestroyNotify)pool_clear);
}

void watcher_overflow(Watcher *watcher, uint32_t limit) {
  if (watcher->failed)
    return;
  watcher->failed = true;
  Diagnostic *error = diagnose_error(watcher->diagnostics, watcher->span,
                                     "`%s` has too many goals to list: the limit is %s",
                                     watcher->name, number_spelling(watcher->arena, limit));
  diagnostic_hint(error, "%s",
                  watcher->kind->smaller ? watcher->kind->smaller
                                         : "cover a sub-model, or use a `by` with fewer values");
}

const char *transition_spelling(Arena *arena, const Transition *transition) {
  if (transition->rule->outcome_count == 1)
    return arena_printf(arena, "`%s`", transition->rule->name);
  return arena_printf(arena, "`%s -> %s`", transition->rule->name,
                      transition->to ? transition->to->name : "previous");
}

const char *transitions_spelling(Arena *arena, const Transition *const *transitions, size_t count) {
  g_autoptr(GString) text = g_string_new(nullptr);
  for (size_t i = 0; i < count; i++)
    g_string_append_printf(text, "%s%s", i ? ", " : "", transition_spelling(arena, transitions[i]));
  return arena_printf(arena, "%s from `%s`", text->str, transitions[0]->from->name);
}
