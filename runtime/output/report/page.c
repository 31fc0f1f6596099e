// index.html: a style sheet, the results as JSON, and the script that shows them. Users' text is
// only ever in the JSON, and the page's policy lets no other script run and nothing be fetched.
#include "runtime/output/diagram.h"
#include "runtime/output/graphviz.h"
#include "runtime/output/report/formats.h"

static const char STYLE[] = {
#embed "runtime/output/report/page.css" suffix(, 0)
};
static const char SCRIPT[] = {
#embed "runtime/output/report/page.js" suffix(, 0)
};

#define MARK "<meta name=\"generator\" content=\"mbt\">"

// A larger picture could not be read, and Graphviz would keep the run waiting for it.
constexpr size_t DRAWN_TRANSITION_LIMIT = 1500;
constexpr int DRAWING_SECONDS = 10;

// `<` is escaped, so that no text can end the element or open a comment in it.
static void write_data(GString *out, const char *kind, json_object *value) {
  g_string_append_printf(out, "<script type=\"application/json\" class=\"%s\">", kind);
  const char *text = json_object_to_json_string_ext(value, JSON_C_TO_STRING_NOSLASHESCAPE);
  for (const char *bracket; (bracket = strchr(text, '<')); text = bracket + 1)
    g_string_append(g_string_append_len(out, text, bracket - text), "\\u003c");
  g_string_append(g_string_append(out, text), "</script>\n");
}

static void write_picture(GString *out, json_object *model) {
  g_autoptr(json_object) picture = json_object_new_object();
  g_autoptr(Arena) scratch = arena_create();
  g_autoptr(GString) dot = g_string_new(nullptr);
  g_autoptr(GString) svg = g_string_new(nullptr);
  g_autoptr(GError) error = nullptr;
  if (json_count(json_get(model, "transitions")) > DRAWN_TRANSITION_LIMIT) {
    json_set_text(
        picture, "excuse",
        arena_printf(scratch, "it has more than %zu transitions", DRAWN_TRANSITION_LIMIT));
  } else {
    Diagram diagram = diagram_of(scratch, model, DIAGRAM_LINKED);
    diagrams_to_dot(dot, &diagram, 1);
    if (graphviz_draw(svg, dot, DRAWING_SECONDS, &error))
      json_set_text(picture, "svg", svg->str);
    else if (g_error_matches(error, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT))
      json_set_text(picture, "excuse", "Graphviz is not installed");
    else
      json_set_text(picture, "excuse", error->message);
  }
  write_data(out, "picture", picture);
}

// A test lists its steps by their numbers in this table, which keeps long walks small.
static void write_kinds(GString *out, const Tallies *tallies) {
  g_autoptr(json_object) kinds = json_object_new_array();
  for (size_t i = 0; i < tallies->kind_count; i++) {
    const StepKind *kind = tallies->kinds[i];
    json_object *entry = json_add_object(kinds);
    json_share(entry, kind->example, JSON_KEYS("text", "from", "to", "transition", "file", "line"));
    if (kind->tally)
      json_set_int(entry, "model", kind->tally->number);
  }
  write_data(out, "kinds", kinds);
}

// Screenshots are most of a page, and replays repeat them: each is written once, and then numbered.
static json_object *evidence_of(GString *out, json_object *step, GHashTable *screens) {
  json_object *entry = json_object_new_object();
  json_share(entry, step,
             JSON_KEYS("text", "from", "to", "ms", "variables", "console", "requests"));
  const char *screen = json_get_text(step, "screenshot");
  if (*screen && !g_hash_table_contains(screens, screen)) {
    write_data(out, "screen", json_get(step, "screenshot"));
    g_hash_table_insert(screens, (char *)screen, GUINT_TO_POINTER(g_hash_table_size(screens)));
  }
  if (*screen)
    json_set_int(entry, "screen", GPOINTER_TO_UINT(g_hash_table_lookup(screens, screen)));
  return entry;
}

static void write_evidence(GString *out, const Cause *cause, GHashTable *screens) {
  g_autoptr(json_object) evidence = json_object_new_object();
  json_object *witness = cause_witness(cause);
  if (json_get(witness, "start"))
    json_set(evidence, "start", evidence_of(out, json_get(witness, "start"), screens));
  json_object *steps = json_set_array(evidence, "steps");
  for_json (step, json_get(witness, "steps"))
    json_object_array_add(steps, evidence_of(out, step, screens));
  json_share(evidence, json_get(witness, "failure"), JSON_KEYS("step"));
  write_data(out, "evidence", evidence);
}

static char *script_hash() {
  uint8_t digest[32];
  size_t length = sizeof digest;
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
  g_checksum_update(checksum, (const uint8_t *)SCRIPT, -1);
  g_checksum_get_digest(checksum, digest, &length);
  return g_base64_encode(digest, length);
}

static void *begin(GString *out, const Results *results) {
  g_autofree char *hash = script_hash();
  g_string_append_printf(
      out,
      "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n" MARK "\n"
      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
      "style-src 'unsafe-inline'; script-src 'sha256-%s'\">\n"
      "<meta name=\"viewport\" content=\"width=device-width\">\n<title>mbt results</title>\n"
      "<link rel=\"icon\" href=\"data:,\">\n<style>\n%s</style>\n"
      "<body>\n<p>This page needs JavaScript. results.json and junit.xml hold the same "
      "results.</p>\n",
      hash, STYLE);
  write_data(out, "summary", results->summary);
  write_kinds(out, &results->tallies);
  for_json (model, json_get(results->summary, "models"))
    write_picture(out, model);
  GHashTable *screens = arena_table(results->arena);
  for (size_t i = 0; i < results->causes.count; i++)
    if (!results->causes.items[i]->same)
      write_evidence(out, results->causes.items[i], screens);
  return (void *)&results->tallies;
}

static void write_test(GString *out, void *tallies, const TestResult *test) {
  g_autoptr(json_object) entry = json_object_new_object();
  json_share(entry, test->json,
             JSON_KEYS("name", "status", "suite", "app", "tags", "file", "line", "ms", "message",
                       "step", "cause", "requirements", "log"));
  json_object *kinds = json_set_array(entry, "kinds"), *times = json_set_array(entry, "times");
  for_json (step, json_get(test->json, "steps")) {
    const StepKind *kind = tallies_kind(tallies, test->tally, step);
    if (!kind)
      continue;
    json_object_array_add(kinds, json_object_new_uint64(kind->number));
    json_object_array_add(times, json_tenths(json_get_number(step, "ms")));
  }
  write_data(out, "test", entry);
}

static void end(GString *out, void *) {
  g_string_append_printf(out, "<script type=\"module\">%s</script>\n</html>\n", SCRIPT);
}

const ReportFormat PAGE_FORMAT = {"index.html", MARK, begin, write_test, end};
