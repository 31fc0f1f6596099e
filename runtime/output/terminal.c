#include "runtime/output/terminal.h"

#include "base/wording.h"

// How many are listed: the steps before a failure, and a suite's goals of one status.
constexpr size_t STEPS_SHOWN = 10;
constexpr size_t GOALS_SHOWN = 5;

static const char PLAIN[] = "0", BOLD[] = "1", FAINT[] = "2", RED[] = "1;31", GREEN[] = "32",
                  YELLOW[] = "1;33", CYAN[] = "36";

static const struct {
  const char *status, *label, *style;
} STATUSES[] = {
    {"passed", "passed", GREEN},
    {"failed", "FAILED", RED},
    {"inconclusive", "inconclusive", YELLOW},
    {"lost", "LOST", RED},
    {"interrupted", "interrupted", YELLOW},
};

// Failures that have one cause.
typedef struct {
  const char *test, *summary; // of the first
  uint64_t tests;
  bool flaky;
  size_t joined; // the earlier cause that it has turned out to be, or 0
} Group;

struct Terminal {
  Arena *arena;
  bool colour;
  GString *out;
  bool spoken, spaced; // anything has been said; a blank line is due before any more
  bool tested;
  uint64_t counts[G_N_ELEMENTS(STATUSES)], steps;
  Group *groups; // by cause, less 1
  size_t group_count;
};

Terminal *terminal_create(Arena *arena, bool colour) {
  return arena_copy(arena, &(Terminal){arena, colour}, sizeof(Terminal));
}

// What an app or a script says never reaches the terminal as a control character.
[[gnu::format(printf, 3, 4)]] static void say(Terminal *terminal, const char *style,
                                              const char *format, ...) {
  va_list values;
  va_start(values);
  g_autofree char *text = g_strdup_vprintf(format, values);
  va_end(values);
  GString *out = terminal->out;
  if (terminal->spaced && terminal->spoken)
    g_string_append_c(out, '\n');
  terminal->spaced = false;
  terminal->spoken = true;
  bool styled = terminal->colour && style != PLAIN;
  if (styled)
    g_string_append_printf(out, "\x1B[%sm", style);
  show_text(out, text, 4);
  if (styled)
    g_string_append(out, "\x1B[0m");
}

static void end_line(Terminal *terminal) {
  g_string_append_c(terminal->out, '\n');
}

static const char *time_spelling(Arena *arena, double milliseconds) {
  uint64_t seconds = (uint64_t)(milliseconds / 1000);
  return seconds >= 120 ? arena_printf(arena, "%lu min %lu s", seconds / 60, seconds % 60)
                        : arena_printf(arena, "%.1f s", milliseconds / 1000);
}

static const char *counted(Arena *arena, const json_object *record, const char *key,
                           const char *noun) {
  return count_spelling(arena, (uint64_t)json_get_number(record, key), noun);
}

// "smoke 1", or "smoke 1 on react".
static const char *name_of(Arena *arena, const json_object *record, const char *key) {
  const char *app = json_get_text(record, "app");
  return arena_printf(arena, "%s%s%s", json_get_text(record, key), *app ? " on " : "", app);
}

// ---- Failures

// A source with only the one line that the journal keeps, so that it is shown as a diagnostic is.
static Span place_span(Arena *arena, const json_object *place) {
  const char *line = json_get_text(place, "source");
  size_t above = (size_t)CLAMP(json_get_number(place, "line") - 1, 0, SOURCE_SIZE_LIMIT);
  if (!place)
    return (Span){};
  g_autofree char *padding = g_strnfill(above, '\n');
  const char *text = arena_printf(arena, "%s%s", padding, line);
  double length = (double)g_utf8_strlen(line, -1), start = json_get_number(place, "column") - 1;
  double ends[] = {start, start + json_get_number(place, "length")};
  uint32_t offsets[2];
  for (size_t i = 0; i < 2; i++)
    offsets[i] = above + (g_utf8_offset_to_pointer(line, (long)CLAMP(ends[i], 0, length)) - line);
  return (Span){source_new(arena, json_get_text(place, "file"), text, strlen(text)), offsets[0],
                MAX(offsets[0], offsets[1])};
}

static void render_failure(Terminal *terminal, Arena *arena, const json_object *failure,
                           bool warning) {
  json_object *places = json_get(failure, "places");
  Diagnostic diagnostic = {arena, warning ? SEVERITY_WARNING : SEVERITY_ERROR,
                           place_span(arena, json_item(places, 0)),
                           json_get_text(failure, "message")};
  say(terminal, PLAIN, "%s", diagnostic.span.source ? "" : "mbt: ");
  diagnostic_render(terminal->out, &diagnostic, terminal->colour);
  for_json (detail, json_get(failure, "details")) {
    say(terminal, PLAIN, "  %s", json_as_text(detail));
    end_line(terminal);
  }
  for (size_t i = 1; i < json_count(places); i++) {
    json_object *place = json_item(places, i);
    const char *source = json_get_text(place, "source");
    say(terminal, PLAIN, "  called from %s:%.0f: ", json_get_text(place, "file"),
        json_get_number(place, "line"));
    say(terminal, FAINT, "%s", source + strspn(source, " \t"));
    end_line(terminal);
  }
  if (json_get(failure, "hint")) {
    say(terminal, CYAN, "  hint: ");
    say(terminal, PLAIN, "%s", json_get_text(failure, "hint"));
    end_line(terminal);
  }
}

static void render_steps(Terminal *terminal, Arena *arena, const json_object *test) {
  json_object *steps = json_get(test, "steps");
  size_t count = json_count(steps), first = count > STEPS_SHOWN ? count - STEPS_SHOWN : 0;
  if (count == 0)
    return;
  const char *noun = json_get(test, "model") ? "event" : "step";
  if (first > 0)
    say(terminal, PLAIN, "  the last %zu of %s:", count - first,
        count_spelling(arena, count, noun));
  else
    say(terminal, PLAIN, "  %ss:", noun);
  end_line(terminal);
  for (size_t i = first; i < count; i++) {
    json_object *step = json_item(steps, i);
    const char *from = json_get_text(step, "from"), *to = json_get_text(step, "to");
    bool failed = i + 1 == count && json_get(json_get(test, "failure"), "step");
    say(terminal, FAINT, "  %*zu  ", (int)strlen(number_spelling(arena, count)) + 2, i + 1);
    say(terminal, failed ? BOLD : PLAIN, "%s", json_get_text(step, "text"));
    if (!g_str_equal(from, to))
      say(terminal, FAINT, "  (%s -> %s)", from, to);
    else if (failed && *from)
      say(terminal, FAINT, "  (in %s)", from);
    end_line(terminal);
  }
}

static Group *group_of(Terminal *terminal, const json_object *record, const char *key) {
  double cause = json_get_number(record, key);
  if (cause == (double)terminal->group_count + 1)
    arena_push(terminal->arena, terminal->groups, terminal->group_count, (Group){});
  if (!(cause >= 1 && cause <= (double)terminal->group_count))
    return nullptr;
  Group *group = &terminal->groups[(size_t)cause - 1];
  while (group->joined)
    group = &terminal->groups[group->joined - 1];
  return group;
}

static const char *summarize_failure(Arena *arena, const json_object *test) {
  json_object *failure = json_get(test, "failure");
  json_object *place = json_item(json_get(failure, "places"), 0);
  json_object *step = json_get(failure, "step")
                          ? json_item(json_get(test, "steps"), json_get_number(failure, "step"))
                          : nullptr;
  const char *event = json_get_text(step, "event");
  return arena_printf(arena, "%s%s%s",
                      place ? arena_printf(arena, "%s:%.0f: ", json_get_text(place, "file"),
                                           json_get_number(place, "line"))
                            : "",
                      *event ? arena_printf(arena, "on `%s`, ", event) : "",
                      json_get_text(failure, "message"));
}

// ---- Records

static void render_suite(Terminal *terminal, Arena *arena, const json_object *suite) {
  const char *name = json_get_text(suite, "name"), *model = json_get_text(suite, "model");
  json_object *walk = json_get(suite, "walk");
  say(terminal, BOLD, "%s %s", g_str_equal(name, model) ? "model" : "suite",
      name_of(arena, suite, "name"));
  bool written = json_get_number(suite, "written") > 0;
  if (!walk && written && json_get_number(suite, "tests") == 0)
    say(terminal, PLAIN, ": covered by %s", counted(arena, suite, "written", "written test"));
  else if (!walk)
    say(terminal, PLAIN, ": %s, %s%s%s", counted(arena, suite, "tests", "test"),
        counted(arena, suite, "steps", "step"), written ? ", beside " : "",
        written ? counted(arena, suite, "written", "written test") : "");
  else
    say(terminal, PLAIN, ": a walk of %s",
        json_get(walk, "ms") ? time_spelling(arena, json_get_number(walk, "ms"))
                             : counted(arena, walk, "events", "step"));
  end_line(terminal);
}

static void render_test(Terminal *terminal, Arena *arena, const json_object *test) {
  size_t status = 0, steps = json_count(json_get(test, "steps"));
  while (status + 1 < G_N_ELEMENTS(STATUSES) &&
         !g_str_equal(STATUSES[status].status, json_get_text(test, "status")))
    status++;
  terminal->tested = true;
  terminal->counts[status]++;
  terminal->steps += steps;
  json_object *failure = json_get(test, "failure");
  Group *group = group_of(terminal, test, "cause");
  bool repeated = group && group->tests++ > 0;
  terminal->spaced |= failure && !repeated;

  const char *name = name_of(arena, test, "name");
  say(terminal, STATUSES[status].style, "%s", STATUSES[status].label);
  say(terminal, PLAIN, " %s", name);
  say(terminal, FAINT, " (%s, %s)", count_spelling(arena, steps, "step"),
      time_spelling(arena, json_get_number(test, "ms")));
  if (repeated)
    say(terminal, PLAIN, ": as %s did", group->test);
  end_line(terminal);
  for_json (line, json_get(test, "log")) {
    say(terminal, FAINT, "  log: ");
    say(terminal, PLAIN, "%s", json_as_text(line));
    end_line(terminal);
  }
  if (!failure || repeated)
    return;
  if (group) {
    group->test = arena_printf(terminal->arena, "%s", name);
    group->summary = arena_printf(terminal->arena, "%s", summarize_failure(arena, test));
  }
  render_failure(terminal, arena, failure, STATUSES[status].style == YELLOW);
  render_steps(terminal, arena, test);
  terminal->spaced = true;
}

static void render_cause(Terminal *terminal, Arena *arena, const json_object *cause) {
  Group *group = group_of(terminal, cause, "cause"), *same = group_of(terminal, cause, "same_as");
  const char *name = name_of(arena, cause, "test");
  if (json_get_bool(cause, "flaky") && group) {
    group->flaky = true;
    say(terminal, YELLOW, "flaky");
    say(terminal, PLAIN, " %s did not fail in that way when it was replayed", name);
  } else if (same && group && same != group) {
    same->tests += group->tests;
    group->tests = 0;
    group->joined = same - terminal->groups + 1;
    say(terminal, PLAIN, "%s has the same cause as %s", name, same->test);
  } else if (json_get(cause, "script")) {
    terminal->spaced = true;
    say(terminal, PLAIN, "%s shrinks to %s. Paste this into the script to keep it:", name,
        count_spelling(arena, json_count(json_get(cause, "steps")), "event"));
    g_auto(GStrv) lines = g_strsplit(json_get_text(cause, "script"), "\n", -1);
    for (char **line = lines; *line; line++) {
      end_line(terminal);
      say(terminal, CYAN, "  %s", *line);
    }
  } else {
    return;
  }
  end_line(terminal);
  terminal->spaced = true;
}

static void render_goals(Terminal *terminal, const json_object *coverage, const char *status) {
  size_t count = 0;
  for_json (goal, json_get(coverage, "unmet")) {
    if (!json_has_text(goal, "status", status) || count++ >= GOALS_SHOWN)
      continue;
    say(terminal, YELLOW, "  %s", status);
    say(terminal, PLAIN, " %s: %s", json_get_text(goal, "goal"),
        json_get_text(goal, "explanation"));
    end_line(terminal);
  }
  if (count > GOALS_SHOWN) {
    say(terminal, PLAIN, "  and %zu more %s", count - GOALS_SHOWN, status);
    end_line(terminal);
  }
}

static void render_coverage(Terminal *terminal, Arena *arena, const json_object *coverage) {
  json_object *criteria = json_get(coverage, "criteria");
  for_json (criterion, criteria) {
    if (criterion_index == 0)
      say(terminal, PLAIN, "%s covered ", name_of(arena, coverage, "suite"));
    say(terminal, PLAIN, "%s%s of %s %s", criterion_index ? ", " : "",
        number_spelling(arena, json_get_number(criterion, "covered")),
        number_spelling(arena, json_get_number(criterion, "total")),
        g_str_equal(json_get_text(criterion, "name"), "reach") ? "to reach"
                                                               : json_get_text(criterion, "name"));
    if (json_get_number(criterion, "infeasible") > 0)
      say(terminal, PLAIN, " (%s infeasible)",
          number_spelling(arena, json_get_number(criterion, "infeasible")));
  }
  if (json_count(criteria) > 0)
    end_line(terminal);
  for_json (failed, json_get(coverage, "failed")) {
    say(terminal, RED, "  failed");
    say(terminal, PLAIN, " `%s` in", json_get_text(failed, "event"));
    for_json (state, json_get(failed, "states"))
      say(terminal, PLAIN, "%s `%s`", state_index ? "," : "", json_as_text(state));
    end_line(terminal);
  }
  render_goals(terminal, coverage, "blocked");
  render_goals(terminal, coverage, "not observed");
}

static void render_groups(Terminal *terminal, Arena *arena) {
  size_t count = 0;
  for (size_t i = 0; i < terminal->group_count; i++)
    count += terminal->groups[i].tests > 0 && terminal->groups[i].test;
  if (count < 2)
    return;
  terminal->spaced = true;
  say(terminal, PLAIN, "The failures have %zu causes:", count);
  end_line(terminal);
  for (const Group *group = terminal->groups; count > 0; group++) {
    if (group->tests == 0 || !group->test)
      continue;
    count--;
    say(terminal, PLAIN, "  %s", group->summary);
    say(terminal, FAINT, " (%s%s%s)", group->test,
        group->tests > 1 ? arena_printf(arena, " and %lu more", group->tests - 1) : "",
        group->flaky ? "; flaky" : "");
    end_line(terminal);
  }
  terminal->spaced = true;
}

static void render_end(Terminal *terminal, Arena *arena, const json_object *end) {
  const char *status = json_get_text(end, "status");
  if (!terminal->tested && g_str_equal(status, "error"))
    return;
  render_groups(terminal, arena);
  if (g_str_equal(status, "interrupted"))
    say(terminal, YELLOW, "Interrupted: ");
  for (size_t i = 0; i < G_N_ELEMENTS(STATUSES); i++) {
    uint64_t count = terminal->counts[i];
    if (count == 0 && i > 1)
      continue;
    say(terminal, PLAIN, "%s", i ? ", " : "");
    say(terminal, count ? STATUSES[i].style : PLAIN, "%s %s", number_spelling(arena, count),
        STATUSES[i].status);
  }
  say(terminal, FAINT, " (%s, %s)", count_spelling(arena, terminal->steps, "step"),
      time_spelling(arena, json_get_number(end, "ms")));
  end_line(terminal);
}

void terminal_render(Terminal *terminal, GString *out, json_object *record) {
  g_autoptr(Arena) arena = arena_create();
  terminal->out = out;
  if (record_is(record, "suite"))
    render_suite(terminal, arena, record);
  else if (record_is(record, "test"))
    render_test(terminal, arena, record);
  else if (record_is(record, "cause"))
    render_cause(terminal, arena, record);
  else if (record_is(record, "coverage") && terminal->tested)
    render_coverage(terminal, arena, record);
  else if (record_is(record, "error"))
    render_failure(terminal, arena, json_get(record, "failure"), false);
  else if (record_is(record, "end"))
    render_end(terminal, arena, record);
}
