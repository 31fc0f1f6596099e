#include "runtime/output/report/tally.h"

constexpr size_t SLOWEST_COUNT = 20;

// Where tests, suites or shards disagree about a transition, the later of these holds.
typedef enum : uint8_t {
  VERDICT_UNTRIED,
  VERDICT_INFEASIBLE,
  VERDICT_NOT_OBSERVED,
  VERDICT_BLOCKED,
  VERDICT_PASSED,
  VERDICT_FAILED,
  VERDICTS,
} Verdict;

static const char *const VERDICT_NAMES[] = {"untried", "infeasible", "not observed",
                                            "blocked", "passed",     "failed"};

// A tag.
typedef struct {
  const char *tag;
  uint64_t transitions[VERDICTS];
  uint64_t passed, failed; // tests
} Requirement;

Tallies tallies_create(Arena *arena) {
  return (Tallies){arena, .known_models = arena_table(arena), .known_kinds = arena_table(arena),
                   .requirements = arena_table(arena)};
}

Tally *tallies_model(Tallies *tallies, json_object *model) {
  json_object *transitions = json_get(model, "transitions");
  g_autoptr(GString) shape = g_string_new(json_get_text(model, "name"));
  for_json (each, transitions)
    g_string_append_printf(shape, "\n%s\t%s\t%s", json_get_text(each, "event"),
                           json_get_text(each, "from"), json_get_text(each, "to"));
  Tally *tally = g_hash_table_lookup(tallies->known_models, shape->str);
  if (tally)
    return tally;
  Arena *arena = tallies->arena;
  tally = arena_new(arena, Tally, 1);
  tally->model = json_keep(arena, model);
  tally->transition_count = json_count(transitions);
  tally->verdicts = arena_new(arena, uint8_t, tally->transition_count);
  tally->taken = arena_new(arena, uint64_t, tally->transition_count);
  g_hash_table_insert(tallies->known_models, arena_text(arena, shape->str, shape->len), tally);
  arena_push(arena, tallies->models, tallies->model_count, tally);
  return tally;
}

// ---- Steps

// SIZE_MAX if it takes none.
static size_t transition_of(const Tally *tally, const json_object *step) {
  return tally ? json_get_index(step, "transition", tally->transition_count) : SIZE_MAX;
}

// The last step of a test that was cut short may not have ended.
static Verdict verdict_of_step(const json_object *test, size_t index) {
  size_t count = json_count(json_get(test, "steps"));
  if (index + 1 < count || json_has_text(test, "status", "passed"))
    return VERDICT_PASSED;
  if (!json_has_text(test, "status", "failed"))
    return VERDICT_UNTRIED;
  bool failed = json_get_index(json_get(test, "failure"), "step", count) == index;
  return failed ? VERDICT_FAILED : VERDICT_PASSED;
}

static char *kind_key(const Tally *tally, const json_object *step) {
  return g_strdup_printf("%p %zu %.0f %s\n%s\n%s", (void *)tally, transition_of(tally, step),
                         json_get_number(step, "line"), json_get_text(step, "file"),
                         json_get_text(step, "to"), json_get_text(step, "text"));
}

StepKind *tallies_kind(const Tallies *tallies, const Tally *tally, json_object *step) {
  g_autofree char *key = kind_key(tally, step);
  return g_hash_table_lookup(tallies->known_kinds, key);
}

static StepKind *add_kind(Tallies *tallies, const Tally *tally, json_object *step) {
  Arena *arena = tallies->arena;
  StepKind shape = {tallies->kind_count, json_keep(arena, step), tally};
  StepKind *kind = arena_copy(arena, &shape, sizeof shape);
  g_hash_table_insert(tallies->known_kinds, arena_adopt(arena, kind_key(tally, step), g_free),
                      kind);
  arena_push(arena, tallies->kinds, tallies->kind_count, kind);
  return kind;
}

// ---- Requirements

static void mark_tags(json_object *marks, json_object *tags, Verdict verdict) {
  for_json (each, tags) {
    const char *tag = json_as_text(each);
    if (verdict == VERDICT_FAILED || (verdict == VERDICT_PASSED && !json_get(marks, tag)))
      json_object_object_add(marks, tag, json_text(VERDICT_NAMES[verdict]));
  }
}

static Verdict verdict_named(const char *name) {
  Verdict verdict = VERDICT_FAILED;
  while (verdict > VERDICT_UNTRIED && !g_str_equal(VERDICT_NAMES[verdict], name))
    verdict--;
  return verdict;
}

json_object *requirements_of_test(const Tally *tally, json_object *test) {
  json_object *marks = json_object_new_object();
  mark_tags(marks, json_get(test, "tags"), verdict_named(json_get_text(test, "status")));
  json_object *transitions = tally ? json_get(tally->model, "transitions") : nullptr;
  for_json (step, json_get(test, "steps")) {
    json_object *tags = json_get(json_item(transitions, transition_of(tally, step)), "tags");
    if (json_count(tags) > 0)
      mark_tags(marks, tags, verdict_of_step(test, step_index));
  }
  return marks;
}

static Requirement *requirement_for(Tallies *tallies, const char *tag) {
  Requirement *requirement = g_hash_table_lookup(tallies->requirements, tag);
  if (!requirement) {
    requirement = arena_new(tallies->arena, Requirement, 1);
    requirement->tag = arena_text(tallies->arena, tag, strlen(tag));
    g_hash_table_insert(tallies->requirements, (char *)requirement->tag, requirement);
  }
  return requirement;
}

// ---- Adding

void tallies_add_test(Tallies *tallies, Tally *tally, json_object *test) {
  const char *name = nullptr;
  for_json (step, json_get(test, "steps")) {
    Verdict verdict = verdict_of_step(test, step_index);
    size_t transition = transition_of(tally, step);
    if (tally && transition != SIZE_MAX) {
      tally->verdicts[transition] = MAX(tally->verdicts[transition], verdict);
      tally->taken[transition]++;
    }
    StepKind *kind = tallies_kind(tallies, tally, step);
    if (!kind)
      kind = add_kind(tallies, tally, step);
    // A step that fails takes as long as its time-out, which says nothing of the app's speed.
    if (verdict != VERDICT_PASSED)
      continue;
    double ms = json_get_number(step, "ms");
    kind->total_ms += ms;
    if (kind->count++ == 0 || ms > kind->most_ms) {
      name = name ? name : arena_printf(tallies->arena, "%s", json_get_text(test, "name"));
      kind->most_ms = ms;
      kind->slowest_test = name;
    }
  }

  for_json (tag, json_get(test, "tags"))
    requirement_for(tallies, json_as_text(tag));
  g_autoptr(json_object) marks = requirements_of_test(tally, test);
  json_object_iter mark;
  json_object_object_foreachC (marks, mark) {
    Requirement *requirement = requirement_for(tallies, mark.key);
    bool failed = verdict_named(json_as_text(mark.val)) == VERDICT_FAILED;
    *(failed ? &requirement->failed : &requirement->passed) += 1;
  }
}

void tally_add_coverage(Tally *tally, json_object *coverage) {
  json_object *verdicts = json_get(coverage, "transitions");
  for (size_t i = 0; i < tally->transition_count; i++) {
    Verdict verdict = verdict_named(json_as_text(json_item(verdicts, i)));
    tally->verdicts[i] = MAX(tally->verdicts[i], verdict);
  }
}

// ---- Summarizing

static void summarize_model(Tallies *tallies, Tally *tally, json_object *models) {
  tally->number = json_count(models);
  json_object_array_add(models, json_object_get(tally->model));
  for_json (transition, json_get(tally->model, "transitions")) {
    if (!json_object_is_type(transition, json_type_object))
      continue;
    Verdict verdict = tally->verdicts[transition_index];
    json_set_text(transition, "status", VERDICT_NAMES[verdict]);
    json_set_int(transition, "taken", tally->taken[transition_index]);
    for_json (tag, json_get(transition, "tags"))
      requirement_for(tallies, json_as_text(tag))->transitions[verdict]++;
  }
}

static const char *status_of(const Requirement *requirement) {
  const uint64_t *counts = requirement->transitions;
  if (requirement->failed > 0 || counts[VERDICT_FAILED] > 0)
    return "failed";
  if (counts[VERDICT_BLOCKED] > 0)
    return "blocked";
  if (requirement->passed == 0)
    return "untried";
  return counts[VERDICT_UNTRIED] + counts[VERDICT_NOT_OBSERVED] > 0 ? "partial" : "passed";
}

// REQ-2 comes before REQ-10.
static int by_tag(const void *a, const void *b) {
  return strverscmp(((const Requirement *)a)->tag, ((const Requirement *)b)->tag);
}

static void summarize_requirements(const Tallies *tallies, json_object *array) {
  g_autoptr(GList) all = g_list_sort(g_hash_table_get_values(tallies->requirements), by_tag);
  for (const GList *each = all; each; each = each->next) {
    const Requirement *requirement = each->data;
    uint64_t total = 0;
    for (Verdict verdict = 0; verdict < VERDICTS; verdict++)
      total += requirement->transitions[verdict];
    json_object *entry = json_add_object(array);
    json_set_text(entry, "tag", requirement->tag);
    json_set_text(entry, "status", status_of(requirement));
    json_set_int(entry, "transitions", total);
    json_set_int(entry, "covered", requirement->transitions[VERDICT_PASSED]);
    json_set_int(entry, "passed", requirement->passed);
    json_set_int(entry, "failed", requirement->failed);
  }
}

static int slowest_first(const void *left, const void *right) {
  const StepKind *a = *(StepKind *const *)left, *b = *(StepKind *const *)right;
  return a->most_ms != b->most_ms ? (a->most_ms < b->most_ms ? 1 : -1)
                                  : (a->number > b->number) - (a->number < b->number);
}

static void summarize_slowest(const Tallies *tallies, json_object *array) {
  g_autoptr(GPtrArray) kinds = g_ptr_array_new();
  for (size_t i = 0; i < tallies->kind_count; i++)
    if (tallies->kinds[i]->count > 0)
      g_ptr_array_add(kinds, tallies->kinds[i]);
  g_ptr_array_sort(kinds, slowest_first);
  for (size_t i = 0; i < MIN(kinds->len, SLOWEST_COUNT); i++) {
    const StepKind *kind = kinds->pdata[i];
    json_object *entry = json_add_object(array);
    json_share(entry, kind->example, JSON_KEYS("text", "from", "file", "line"));
    json_set_text(entry, "test", kind->slowest_test);
    json_set_int(entry, "count", kind->count);
    json_set(entry, "most_ms", json_tenths(kind->most_ms));
    json_set(entry, "mean_ms", json_tenths(kind->total_ms / kind->count));
  }
}

void tallies_summarize(Tallies *tallies, json_object *summary) {
  json_object *models = json_set_array(summary, "models");
  for (size_t i = 0; i < tallies->model_count; i++)
    if (tallies->models[i]->tested)
      summarize_model(tallies, tallies->models[i], models);
  summarize_requirements(tallies, json_set_array(summary, "requirements"));
  summarize_slowest(tallies, json_set_array(summary, "slowest"));
}
