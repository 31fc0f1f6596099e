#include "runtime/output/report/results.h"

#include "runtime/run/journal.h"

static const char *const *const STATUSES =
    JSON_KEYS("passed", "failed", "inconclusive", "lost", "interrupted");

// Missing shards past this many are only counted.
constexpr size_t LISTED_SHARD_LIMIT = 10;

Results *results_create(Arena *arena) {
  Results *results = arena_new(arena, Results, 1);
  json_object *summary = json_own(arena, json_object_new_object());
  *results = (Results){arena, summary, .tallies = tallies_create(arena), .causes = {arena},
                       .suites = {arena}};
  json_set_text(summary, "generator", "mbt");
  json_set_int(summary, "version", RESULTS_VERSION);
  json_set_text(summary, "status", "passed");
  for (const char *const *status = STATUSES; *status; status++)
    json_set_int(summary, *status, 0);
  json_set_array(summary, "problems");
  json_set_array(summary, "runs");
  return results;
}

// ---- The first reading

static Tally *tally_of(const Run *run, const json_object *record) {
  return g_hash_table_lookup(run->models, json_get_text(record, "model"));
}

static void add_problem(const Results *results, const char *message, const char *hint) {
  json_object *problem = json_add_object(json_get(results->summary, "problems"));
  json_set_text(problem, "message", message);
  json_set_text(problem, "hint", hint && *hint ? hint : nullptr);
}

static void read_run(Results *results, const Run *run, json_object *record) {
  json_share(run->entry, record, JSON_KEYS("script", "started", "seed", "shard"));
  for_json (model, json_get(record, "models")) {
    char *name = arena_printf(results->arena, "%s", json_get_text(model, "name"));
    g_hash_table_insert(run->models, name, tallies_model(&results->tallies, model));
  }
}

static void read_test(Results *results, Run *run, json_object *test) {
  run->test_count++;
  const char *status = json_get_text(test, "status");
  if (g_strv_contains(STATUSES, status))
    json_object_int_inc(json_get(results->summary, status), 1);
  else
    add_problem(results,
                arena_printf(results->arena, "the test \"%s\" in %s has the unknown status \"%s\"",
                             json_get_text(test, "name"), run->path, status),
                nullptr);
  tallies_add_test(&results->tallies, tally_of(run, test), test);
  if (json_has_text(test, "status", "failed"))
    causes_add_failure(&results->causes, run->causes, test);
}

static void read_record(void *self, json_object *record) {
  Results *results = self;
  Run *run = results->runs[results->run_count - 1];
  Tally *tally = tally_of(run, record);
  if (tally)
    tally->tested = true;
  const char *kind = json_get_text(record, "record");
  if (g_str_equal(kind, "run")) {
    read_run(results, run, record);
  } else if (g_str_equal(kind, "test")) {
    read_test(results, run, record);
  } else if (g_str_equal(kind, "cause")) {
    causes_add_replay(&results->causes, run->causes, record);
  } else if (g_str_equal(kind, "coverage") && tally) {
    tally_add_coverage(tally, record);
    suites_add(&results->suites, tally, record);
  } else if (g_str_equal(kind, "error")) {
    json_object *failure = json_get(record, "failure");
    add_problem(results, json_get_text(failure, "message"), json_get_text(failure, "hint"));
  } else if (g_str_equal(kind, "end")) {
    json_share(run->entry, record, JSON_KEYS("ms", "status"));
  }
}

bool results_read(Results *results, const char *journal, GError **error) {
  Arena *arena = results->arena;
  Run *run = arena_new(arena, Run, 1);
  *run = (Run){journal, json_add_object(json_get(results->summary, "runs")), arena_table(arena),
               arena_direct_table(arena)};
  arena_push(arena, results->runs, results->run_count, run);
  if (!journal_read(journal, read_record, results, error))
    return false;
  for (size_t i = 0; i + 1 < results->run_count; i++) {
    if (json_object_equal(results->runs[i]->entry, run->entry)) {
      g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_EXIST, "it holds the same run as %s",
                  results->runs[i]->path);
      return false;
    }
  }
  return true;
}

// ---- What the runs add up to

// Shards fit together only if they split the same plan.
static bool same_split(const json_object *a, const json_object *b) {
  g_autofree char *name = g_path_get_basename(json_get_text(a, "script"));
  g_autofree char *other = g_path_get_basename(json_get_text(b, "script"));
  return g_str_equal(name, other) && json_object_equal(json_get(a, "seed"), json_get(b, "seed")) &&
         json_get_number(json_get(a, "shard"), "count") ==
             json_get_number(json_get(b, "shard"), "count");
}

// Reports them once, for the first run of a split.
static void find_missing_shards(const Results *results, size_t first) {
  json_object *entry = results->runs[first]->entry;
  size_t count = json_get_index(json_get(entry, "shard"), "count", SIZE_MAX);
  g_autoptr(GHashTable) present = g_hash_table_new(nullptr, nullptr);
  for (size_t i = 0; count != SIZE_MAX && i < results->run_count; i++) {
    json_object *other = results->runs[i]->entry;
    if (!same_split(entry, other))
      continue;
    if (i < first)
      return;
    size_t index = json_get_index(json_get(other, "shard"), "index", count + 1);
    g_hash_table_add(present, GSIZE_TO_POINTER(index));
  }
  g_autoptr(GString) list = g_string_new(nullptr);
  size_t listed = 0;
  for (size_t i = 1; count != SIZE_MAX && i <= count && listed <= LISTED_SHARD_LIMIT; i++)
    if (!g_hash_table_contains(present, GSIZE_TO_POINTER(i)))
      g_string_append_printf(list, listed++ < LISTED_SHARD_LIMIT ? ", %zu/%zu" : " and more", i,
                             count);
  if (listed > 0)
    add_problem(results,
                arena_printf(results->arena, "the results of %s lack shard%s %s",
                             json_get_text(entry, "script"), listed > 1 ? "s" : "", list->str + 2),
                "name the folder of every shard; all must have the same `--seed`");
}

void results_finish(Results *results, bool whole) {
  json_object *summary = results->summary;
  bool interrupted = false;
  for (size_t i = 0; i < results->run_count; i++) {
    const Run *run = results->runs[i];
    if (!json_get(run->entry, "status"))
      add_problem(results, arena_printf(results->arena, "the run in %s did not end", run->path),
                  "mbt was killed, or is still running; the tests that it finished are here");
    interrupted |= json_has_text(run->entry, "status", "interrupted");
    if (whole)
      find_missing_shards(results, i);
  }
  bool error =
      json_count(json_get(summary, "problems")) > 0 || json_get_number(summary, "lost") > 0;
  json_set_text(summary, "status",
                json_get_number(summary, "failed") > 0 ? "failed"
                : error                                ? "error"
                : interrupted                          ? "interrupted"
                                                       : "passed");
  causes_summarize(&results->causes, summary);
  suites_summarize(&results->suites, summary);
  tallies_summarize(&results->tallies, summary);
}

// ---- The second reading

typedef struct {
  const Run *run;
  size_t remaining; // the journal may have grown since the first reading
  TestReader *reader;
  void *self;
} Rereading;

static void reread_record(void *self, json_object *record) {
  Rereading *rereading = self;
  if (!json_has_text(record, "record", "test") || rereading->remaining == 0)
    return;
  rereading->remaining--;
  g_autoptr(json_object) json = json_object_new_object();
  TestResult test = {json, tally_of(rereading->run, record),
                     cause_of(rereading->run->causes, record)};
  json_share(json, record,
             JSON_KEYS("name", "status", "suite", "model", "app", "tags", "file", "line", "ms"));
  json_share(json, json_get(record, "failure"),
             JSON_KEYS("message", "details", "hint", "places", "step"));
  if (test.cause) {
    json_set_int(json, "cause", test.cause->number);
    json_share(json, test.cause->replay, JSON_KEYS("flaky"));
    if (test.cause->shrunk)
      json_set(json, "shrunk", json_object_get(test.cause->shrunk));
  }
  json_set(json, "requirements", requirements_of_test(test.tally, record));
  json_set_array(json, "steps");
  json_share(json, record, JSON_KEYS("steps", "log"));
  rereading->reader(rereading->self, &test);
}

bool results_each_test(const Run *run, TestReader *reader, void *self, GError **error) {
  return journal_read(run->path, reread_record, &(Rereading){run, run->test_count, reader, self},
                      error);
}
