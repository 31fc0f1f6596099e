#include "runtime/output/report/suites.h"

typedef struct {
  const char *name;
  json_object *counts; // as one of the shards gives them
  GHashTable *met;     // the numbers of the goals that any shard has met
  uint64_t most;       // that one shard covers
} CriterionResult;

typedef struct SuiteResult {
  const Tally *tally;
  json_object *first; // its first record
  CriterionResult *criteria;
  size_t criterion_count;
  json_object *unmet; // each goal, under its criterion and its name
} SuiteResult;

static SuiteResult *suite_for(Suites *suites, const Tally *tally, json_object *coverage) {
  for (size_t i = 0; i < suites->count; i++) {
    SuiteResult *suite = suites->items[i];
    if (suite->tally == tally &&
        json_has_text(suite->first, "suite", json_get_text(coverage, "suite")) &&
        json_has_text(suite->first, "app", json_get_text(coverage, "app")))
      return suite;
  }
  Arena *arena = suites->arena;
  SuiteResult *suite = arena_new(arena, SuiteResult, 1);
  *suite = (SuiteResult){tally, json_keep(arena, coverage),
                         .unmet = json_own(arena, json_object_new_object())};
  arena_push(arena, suites->items, suites->count, suite);
  return suite;
}

static CriterionResult *criterion_for(Arena *arena, SuiteResult *suite, json_object *counts) {
  for (size_t i = 0; i < suite->criterion_count; i++)
    if (json_has_text(counts, "name", suite->criteria[i].name))
      return &suite->criteria[i];
  CriterionResult criterion = {json_get_text(counts, "name"), json_keep(arena, counts),
                               arena_direct_table(arena)};
  arena_push(arena, suite->criteria, suite->criterion_count, criterion);
  return &suite->criteria[suite->criterion_count - 1];
}

void suites_add(Suites *suites, const Tally *tally, json_object *coverage) {
  SuiteResult *suite = suite_for(suites, tally, coverage);
  for_json (counts, json_get(coverage, "criteria")) {
    CriterionResult *criterion = criterion_for(suites->arena, suite, counts);
    size_t covered = json_get_index(counts, "covered", SIZE_MAX);
    criterion->most = MAX(criterion->most, covered == SIZE_MAX ? 0 : covered);
    for_json (goal, json_get(counts, "met"))
      g_hash_table_add(criterion->met, GSIZE_TO_POINTER(json_object_get_int64(goal)));
  }
  for_json (goal, json_get(coverage, "unmet")) {
    g_autofree char *key =
        g_strconcat(json_get_text(goal, "criterion"), "\n", json_get_text(goal, "goal"), nullptr);
    if (!json_get(suite->unmet, key) || json_has_text(goal, "status", "failed"))
      json_object_object_add(suite->unmet, key, json_object_get(goal));
  }
}

void suites_summarize(const Suites *suites, json_object *summary) {
  json_object *array = json_set_array(summary, "suites");
  for (size_t i = 0; i < suites->count; i++) {
    const SuiteResult *suite = suites->items[i];
    json_object *entry = json_add_object(array);
    json_set_text(entry, "name", json_get_text(suite->first, "suite"));
    json_share(entry, suite->first, JSON_KEYS("model", "app"));
    json_object *coverage = json_set_object(entry, "coverage");
    for (size_t j = 0; j < suite->criterion_count; j++) {
      const CriterionResult *criterion = &suite->criteria[j];
      json_object *counts = json_set_object(coverage, criterion->name);
      json_set_int(counts, "covered", MAX(criterion->most, g_hash_table_size(criterion->met)));
      json_share(counts, criterion->counts, JSON_KEYS("total", "infeasible"));
    }
    json_object *unmet = json_set_array(entry, "unmet");
    json_object_iter goal;
    json_object_object_foreachC (suite->unmet, goal)
      json_object_array_add(unmet, json_object_get(goal.val));
  }
}
