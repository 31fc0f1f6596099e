// The settings of walks and searches that are out of range, or that would be without effect.
#include "base/wording.h"
#include "runtime/plan/search/weighted.h"

static bool has_setting(const Planning *planning, const char *name) {
  const Suite *suite = planning->suite;
  return suite->name && node_entry(suite->node->body, name);
}

static void check_room(const Planning *planning, const char *setting, Diagnostics *diagnostics) {
  Value room = value_field(planning->settings, setting);
  uint32_t needed = planning->allowed->to_end[0];
  if (room.kind == VALUE_INT && room.integer > 0 && room.integer < needed && needed != COURSE_NONE)
    diagnostic_hint(diagnose_error(diagnostics, planning_span(planning, setting),
                                   "no test can end in time: the nearest end state is %s away",
                                   count_spelling(diagnostics->arena, needed, "event")),
                    "write `%s: %u`, or more", setting, needed);
}

static void check_walk(const Planning *planning, Diagnostics *diagnostics) {
  const Suite *suite = planning->suite;
  Span span = planning_span(planning, "walk");
  if (value_field(planning->settings, "walk").integer <= 0)
    diagnostic_hint(diagnose_error(diagnostics, span, "a walk must be longer than 0"),
                    "write a number of events or a time, such as `walk: 500` or `walk: 10min`");
  check_room(planning, "walk", diagnostics);
  check_room(planning, "length", diagnostics);
  if (suite->criterion_count || suite->destination_count || suite->objective)
    diagnostic_hint(diagnose_error(diagnostics, span, "a walk is random, so it cannot have %s",
                                   suite->objective         ? "an objective"
                                   : suite->criterion_count ? "a `cover`"
                                                            : "a `reach`"),
                    "put `walk` in a suite of its own");
  if (planning->tests)
    diagnostic_hint(diagnose_error(diagnostics, planning_span(planning, "tests"),
                                   "a walk has as many tests as its events need"),
                    "set the `length` of each instead");
}

static void check_search(const Planning *planning, Diagnostics *diagnostics) {
  double cooling = value_field(planning->settings, "cooling").real;
  double effort = value_field(planning->settings, "effort").real;
  check_room(planning, "length", diagnostics);
  if (!(cooling > 0 && cooling <= 0.9999))
    diagnostic_hint(diagnose_error(diagnostics, planning_span(planning, "cooling"),
                                   "`cooling` must be above 0 and at most 0.9999, not %g", cooling),
                    "0.95 is usual, and 0.99 takes five times as long");
  if (!(effort > 0 && effort <= 10'000))
    diagnostic_hint(diagnose_error(diagnostics, planning_span(planning, "effort"),
                                   "`effort` must be above 0 and at most 10,000, not %g", effort),
                    "1 is usual, and 10 takes ten times as long");
}

bool search_settings_check(const Planning *planning, Diagnostics *diagnostics) {
  static const char *const OF_A_SEARCH[] = {"search", "cooling", "effort"};
  size_t errors = diagnostics->error_count;
  if (has_setting(planning, "walk"))
    check_walk(planning, diagnostics);
  if (planning->suite->objective)
    check_search(planning, diagnostics);
  for (size_t i = 0; i < G_N_ELEMENTS(OF_A_SEARCH) && !planning->suite->objective; i++)
    if (has_setting(planning, OF_A_SEARCH[i]))
      diagnostic_hint(diagnose_error(diagnostics, planning_span(planning, OF_A_SEARCH[i]),
                                     "`%s` is for a suite with an objective", OF_A_SEARCH[i]),
                      "remove it, or add one, such as `maximize weighted(transitions)`");
  return diagnostics->error_count == errors;
}
