// Cucumber's own parser tests, from the folder that CORPUS names.
#include "base/json.h"
#include "compiler/import/import.h"

#include <glob.h>

typedef void Check(const Imported *imported, const Diagnostics *diagnostics, json_object *answers);

static void for_features(const char *kind, const char *ending, size_t count, Check *check) {
  if (!g_getenv("CORPUS")) {
    g_test_skip("CORPUS is not set");
    return;
  }
  g_autoptr(Arena) arena = arena_create();
  glob_t found;
  glob(arena_printf(arena, "%s/gherkin/%s/testdata/*/*.feature", g_getenv("CORPUS"), kind), 0,
       nullptr, &found);
  g_assert_cmpuint(found.gl_pathc, ==, count);
  for (char **path = found.gl_pathv; *path; path++) {
    g_test_message("%s", *path);
    g_autofree char *text = nullptr;
    g_assert_true(
        g_file_get_contents(arena_printf(arena, "%s%s", *path, ending), &text, nullptr, nullptr));
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    json_object *answers = json_own(arena, json_object_new_array());
    for (char **line = lines; *line && **line; line++)
      json_object_array_add(answers, json_tokener_parse(*line));
    Diagnostics diagnostics = {arena};
    Imported imported =
        import_paths(arena, (const char *[]){*path, nullptr}, nullptr, &diagnostics);
    check(&imported, &diagnostics, answers);
  }
  globfree(&found);
}

// A name that is taken gets a suffix.
static void assert_named(const char *name, const char *wanted) {
  if (!g_str_has_prefix(name, wanted) ||
      !g_regex_match_simple("^(_\\d+| \\(\\d+\\))?$", name + strlen(wanted), 0, 0))
    g_assert_cmpstr(name, ==, wanted);
}

static void check_table(const Node *list, json_object *rows) {
  g_assert_cmpuint(node_count(list->items), ==, json_count(rows));
  const Node *row = list->items;
  for_json (wanted, rows) {
    const Node *cell = row->items;
    g_assert_cmpuint(node_count(cell), ==, json_count(json_get(wanted, "cells")));
    for_json (value, json_get(wanted, "cells")) {
      g_assert_cmpstr(cell->text, ==, json_get_text(value, "value"));
      cell = cell->next;
    }
    row = row->next;
  }
}

static void check_step(const Node *step, json_object *wanted) {
  g_autoptr(GString) text = g_string_new(nullptr);
  const Node *argument = step->items;
  for (const char *at = step->name->text; *at;)
    if (argument && g_str_has_prefix(at, argument->kind == NODE_INT ? "{int}" : "{string}")) {
      if (argument->kind == NODE_INT)
        g_string_append_printf(text, "%" G_GINT64_FORMAT, argument->integer);
      else
        g_string_append_printf(text, "\"%s\"", argument->text);
      at = strchr(at, '}') + 1;
      argument = argument->next;
    } else {
      g_string_append_c(text, *at++);
    }
  assert_named(text->str, json_get_text(wanted, "text"));
  json_object *given = json_get(wanted, "argument");
  g_assert_cmpint(node_count(argument), ==, given ? json_object_object_length(given) : 0);
  for_nodes (rest, argument)
    if (rest->kind == NODE_LIST)
      check_table(rest, json_get(json_get(given, "dataTable"), "rows"));
    else
      g_assert_cmpstr(rest->text, ==, json_get_text(json_get(given, "docString"), "content"));
}

static void check_pickle(const Node *test, json_object *pickle) {
  assert_named(test->name->text, json_get_text(pickle, "name"));
  g_assert_cmpfloat(source_line(test->span.source, test->span.start), ==,
                    json_get_number(json_get(pickle, "location"), "line"));
  g_autoptr(GHashTable) tags = g_hash_table_new(g_str_hash, g_str_equal);
  for_json (tag, json_get(pickle, "tags"))
    g_hash_table_add(tags, (char *)json_get_text(tag, "name") + 1);
  g_assert_cmpuint(node_count(test->tags), ==, g_hash_table_size(tags));
  for_nodes (tag, test->tags)
    g_assert_true(g_hash_table_contains(tags, tag->text));
  json_object *steps = json_get(pickle, "steps");
  g_assert_cmpuint(node_count(test->body->items), ==, json_count(steps));
  size_t index = 0;
  for_nodes (step, test->body->items)
    check_step(step, json_item(steps, index++));
}

static void check_good(const Imported *imported, const Diagnostics *diagnostics,
                       json_object *answers) {
  g_assert_cmpuint(diagnostics->count, ==, 0);
  g_assert_cmpuint(imported->test_count, ==, json_count(answers));
  size_t index = 0;
  for_nodes (node, imported->file->items)
    if (node->kind == NODE_TEST)
      check_pickle(node, json_get(json_item(answers, index++), "pickle"));
}

static void check_bad(const Imported *imported, const Diagnostics *diagnostics,
                      json_object *answers) {
  g_assert_cmpuint(imported->test_count, ==, 0);
  g_assert_cmpuint(diagnostics->error_count, ==, json_count(answers));
  for (size_t i = 0; i < diagnostics->count; i++) {
    Span span = diagnostics->items[i]->span;
    json_object *source = json_get(json_get(json_item(answers, i), "parseError"), "source");
    // Cucumber puts the end of a file on a line after the last.
    double line = json_get_number(json_get(source, "location"), "line");
    g_assert_cmpfloat(source_line(span.source, span.start), ==, MIN(line, span.source->line_count));
  }
}

static void test_good() {
  for_features("good", ".pickles.ndjson", 50, check_good);
}

static void test_bad() {
  for_features("bad", ".errors.ndjson", 12, check_bad);
}

int main(int count, char **words) {
  g_test_init(&count, &words, nullptr);
  g_test_add_func("/gherkin/good-files-give-the-pickles", test_good);
  g_test_add_func("/gherkin/bad-files-fail-on-their-lines", test_bad);
  return g_test_run();
}
