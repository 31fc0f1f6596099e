#include "runtime/output/report/causes.h"

static void *number_in(const json_object *record, const char *key) {
  return GSIZE_TO_POINTER(json_get_index(record, key, SIZE_MAX));
}

static Cause *original(Cause *cause) {
  while (cause && cause->same)
    cause = cause->same;
  return cause;
}

void causes_add_failure(Causes *causes, GHashTable *numbers, json_object *test) {
  Arena *arena = causes->arena;
  Cause *cause = g_hash_table_lookup(numbers, number_in(test, "cause"));
  if (!cause) {
    cause = arena_new(arena, Cause, 1);
    cause->test = json_keep(arena, test);
    cause->names = json_own(arena, json_object_new_array());
    g_hash_table_insert(numbers, number_in(test, "cause"), cause);
    arena_push(arena, causes->items, causes->count, cause);
  }
  json_object_array_add(cause->names, json_text(json_get_text(test, "name")));
}

void causes_add_replay(Causes *causes, GHashTable *numbers, json_object *replay) {
  Cause *cause = g_hash_table_lookup(numbers, number_in(replay, "cause"));
  if (!cause || cause->replay)
    return;
  cause->replay = json_keep(causes->arena, replay);
  if (json_get(replay, "same_as")) {
    Cause *same = original(g_hash_table_lookup(numbers, number_in(replay, "same_as")));
    cause->same = same == cause ? nullptr : same;
  }
  if (!json_get_bool(replay, "shrunk"))
    return;
  cause->shrunk = json_own(causes->arena, json_object_new_array());
  for_json (step, json_get(replay, "steps"))
    json_share(json_add_object(cause->shrunk), step,
               JSON_KEYS("text", "event", "args", "from", "to", "transition"));
}

const Cause *cause_of(GHashTable *numbers, const json_object *test) {
  return json_has_text(test, "status", "failed")
             ? original(g_hash_table_lookup(numbers, number_in(test, "cause")))
             : nullptr;
}

json_object *cause_witness(const Cause *cause) {
  return json_get(cause->replay, "failure") ? cause->replay : cause->test;
}

// Two causes are one if the same events fail at the same place, with the same words.
static char *signature_of(const Cause *cause) {
  json_object *witness = cause_witness(cause), *failure = json_get(witness, "failure");
  GString *text = g_string_new(json_get_text(failure, "message"));
  g_string_append_printf(text, "\n%s", json_get_text(cause->test, "app"));
  for_json (place, json_get(failure, "places"))
    g_string_append_printf(text, "\n%.0f %s", json_get_number(place, "line"),
                           json_get_text(place, "source"));
  for_json (step, json_get(witness, "steps"))
    g_string_append_printf(text, "\n%s",
                           json_get_text(step, json_get(step, "event") ? "event" : "text"));
  return g_string_free(text, false);
}

static void unite(const Causes *causes) {
  g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  for (size_t i = 0; i < causes->count; i++) {
    Cause *cause = causes->items[i];
    if (cause->same)
      continue;
    g_autofree char *signature = signature_of(cause);
    cause->same = g_hash_table_lookup(known, signature);
    if (!cause->same)
      g_hash_table_insert(known, g_steal_pointer(&signature), cause);
  }
  for (size_t i = 0; i < causes->count; i++)
    if (causes->items[i]->same)
      for_json (name, causes->items[i]->names)
        json_object_array_add(original(causes->items[i])->names, json_object_get(name));
}

void causes_summarize(Causes *causes, json_object *summary) {
  unite(causes);
  json_object *array = json_set_array(summary, "causes");
  for (size_t i = 0; i < causes->count; i++) {
    Cause *cause = causes->items[i];
    if (cause->same)
      continue;
    json_object *entry = json_add_object(array);
    cause->number = json_count(array);
    json_set_int(entry, "cause", cause->number);
    json_share(entry, json_get(cause_witness(cause), "failure"),
               JSON_KEYS("message", "details", "hint", "places"));
    json_set(entry, "tests", json_object_get(cause->names));
    json_share(entry, cause->replay, JSON_KEYS("flaky", "replays", "script"));
    if (cause->shrunk)
      json_set(entry, "shrunk", json_object_get(cause->shrunk));
  }
}
