// junit.xml, as Jenkins, GitLab and the like read it. A <testsuite> starts with its counts, and
// shards interleave suites, so the cases are gathered first; they hold no steps but a failure's.
#include "runtime/output/markup.h"
#include "runtime/output/report/formats.h"

// A failure's text shows no more of the steps before it than this.
constexpr size_t SHOWN_STEPS = 50;

typedef struct {
  size_t tests, failures, errors, skipped;
  double ms;
} Counts;

typedef struct {
  const char *name;
  Counts counts;
  GString *cases;
} Group;

typedef struct {
  const Results *results;
  GHashTable *named;
  Group **groups;
  size_t group_count;
} JUnit;

static void free_string(void *string) {
  g_string_free(string, true);
}

static Group *group_named(JUnit *junit, const char *name) {
  Arena *arena = junit->results->arena;
  Group *group = g_hash_table_lookup(junit->named, name);
  if (!group) {
    group = arena_new(arena, Group, 1);
    group->name = arena_text(arena, name, strlen(name));
    group->cases = arena_adopt(arena, g_string_new(nullptr), free_string);
    g_hash_table_insert(junit->named, (char *)group->name, group);
    arena_push(arena, junit->groups, junit->group_count, group);
  }
  return group;
}

static void write_time(GString *out, double ms) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  markup_attribute(out, "time", g_ascii_formatd(text, sizeof text, "%.3f", ms / 1000));
}

static void open_case(Group *group, const char *name, double ms) {
  group->counts.tests++;
  group->counts.ms += ms;
  g_string_append(group->cases, "    <testcase");
  markup_attribute(group->cases, "name", name);
  markup_attribute(group->cases, "classname", group->name);
  write_time(group->cases, ms);
}

static void write_element(GString *out, const char *tag, const char *message, const char *text) {
  g_string_append_printf(out, "      <%s", tag);
  if (message)
    markup_attribute(out, "message", message);
  g_string_append_c(out, '>');
  markup_append(out, text);
  g_string_append_printf(out, "</%s>\n", tag);
}

static void describe_failure(GString *out, const TestResult *test) {
  for_json (place, json_get(test->json, "places"))
    g_string_append_printf(out, "%s:%.0f:%.0f: %s\n", json_get_text(place, "file"),
                           json_get_number(place, "line"), json_get_number(place, "column"),
                           place_index == 0 ? json_get_text(test->json, "message") : "called here");
  if (out->len == 0)
    g_string_append_printf(out, "%s\n", json_get_text(test->json, "message"));
  for_json (detail, json_get(test->json, "details"))
    g_string_append_printf(out, "  %s\n", json_as_text(detail));
  json_object *steps = json_get(test->json, "steps");
  size_t count = json_count(steps);
  for (size_t i = count - MIN(count, SHOWN_STEPS); i < count; i++)
    g_string_append_printf(out, "%s%4zu. %s\n", i + MIN(count, SHOWN_STEPS) == count ? "\n" : "",
                           i + 1, json_get_text(json_item(steps, i), "text"));
  json_object *replay = test->cause ? test->cause->replay : nullptr;
  if (json_get_bool(replay, "flaky"))
    g_string_append(out, "\nFlaky: it did not fail again when it was replayed.\n");
  if (json_get(replay, "script"))
    g_string_append_printf(out, "\nTo reproduce it:\n%s\n", json_get_text(replay, "script"));
}

static void write_outcome(Group *group, const TestResult *test) {
  const char *status = json_get_text(test->json, "status");
  const char *message = json_get_text(test->json, "message");
  if (g_str_equal(status, "failed")) {
    g_autoptr(GString) text = g_string_new(nullptr);
    describe_failure(text, test);
    group->counts.failures++;
    write_element(group->cases, "failure", message, text->str);
  } else if (g_str_equal(status, "lost")) {
    group->counts.errors++;
    write_element(group->cases, "error", message, message);
  } else if (!g_str_equal(status, "passed")) {
    group->counts.skipped++;
    write_element(group->cases, "skipped", *message ? message : status, "");
  }
}

static void *begin(GString *, const Results *results) {
  JUnit *junit = arena_new(results->arena, JUnit, 1);
  *junit = (JUnit){results, arena_table(results->arena)};
  return junit;
}

static void gather_test(GString *, void *state, const TestResult *test) {
  const char *app = json_get_text(test->json, "app");
  const char *owner = json_get_text(test->json, json_get(test->json, "suite") ? "suite" : "file");
  g_autofree char *name = g_strconcat(owner, *app ? " on " : "", app, nullptr);
  Group *group = group_named(state, name);
  GString *out = group->cases;
  open_case(group, json_get_text(test->json, "name"), json_get_number(test->json, "ms"));
  markup_attribute(out, "file", json_get_text(test->json, "file"));
  g_string_append_printf(out, " line=\"%.0f\">\n", json_get_number(test->json, "line"));
  write_outcome(group, test);
  g_autoptr(GString) log = g_string_new(nullptr);
  for_json (line, json_get(test->json, "log"))
    g_string_append_printf(log, "%s\n", json_as_text(line));
  if (log->len > 0)
    write_element(out, "system-out", nullptr, log->str);
  g_string_append(out, "    </testcase>\n");
}

// A CI service reads only this file, so a run that is not whole must not look green in it.
static void add_error(JUnit *junit, const char *message, const char *hint) {
  Group *group = group_named(junit, "mbt");
  open_case(group, message, 0);
  group->counts.errors++;
  g_string_append(group->cases, ">\n");
  write_element(group->cases, "error", message, hint);
  g_string_append(group->cases, "    </testcase>\n");
}

static void write_opening(GString *out, const char *tag, const char *name, Counts counts) {
  g_string_append(out, tag);
  markup_attribute(out, "name", name);
  g_string_append_printf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\"",
                         counts.tests, counts.failures, counts.errors, counts.skipped);
  write_time(out, counts.ms);
  g_string_append(out, ">\n");
}

static void end(GString *out, void *state) {
  JUnit *junit = state;
  json_object *summary = junit->results->summary;
  for_json (problem, json_get(summary, "problems"))
    add_error(junit, json_get_text(problem, "message"), json_get_text(problem, "hint"));
  if (json_has_text(summary, "status", "interrupted"))
    add_error(junit, "the run was interrupted", "");

  Counts all = {};
  for (size_t i = 0; i < junit->group_count; i++) {
    Counts some = junit->groups[i]->counts;
    all = (Counts){all.tests + some.tests, all.failures + some.failures, all.errors + some.errors,
                   all.skipped + some.skipped, all.ms + some.ms};
  }
  g_string_append(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  write_opening(out, "<testsuites", "mbt", all);
  for (size_t i = 0; i < junit->group_count; i++) {
    const Group *group = junit->groups[i];
    write_opening(out, "  <testsuite", group->name, group->counts);
    g_string_append_printf(out, "%s  </testsuite>\n", group->cases->str);
  }
  g_string_append(out, "</testsuites>\n");
}

const ReportFormat JUNIT_FORMAT = {"junit.xml", "<testsuites name=\"mbt\"", begin, gather_test,
                                   end};
