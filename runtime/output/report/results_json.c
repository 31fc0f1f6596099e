// results.json: the summary, and then the tests.
#include "runtime/output/json.h"
#include "runtime/output/report/formats.h"

// The state is the number of tests so far.
static void *begin(GString *out, const Results *results) {
  json_write_part(out, results->summary, 0);
  g_string_truncate(out, out->len - strlen("\n}"));
  g_string_append(out, ",\n  \"tests\": [");
  return arena_new(results->arena, size_t, 1);
}

static void write_test(GString *out, void *state, const TestResult *test) {
  size_t *count = state;
  g_string_append(out, (*count)++ > 0 ? ",\n    " : "\n    ");
  json_write_part(out, test->json, 2);
}

static void end(GString *out, void *state) {
  g_string_append(out, *(size_t *)state > 0 ? "\n  ]\n}\n" : "]\n}\n");
}

const ReportFormat RESULTS_FORMAT = {"results.json", "\"generator\": \"mbt\"", begin, write_test,
                                     end};
