// Whatever is folded, each test stays a path of the written model, and its verifications are
// expected on the way.
#include "base/files.h"
#include "compiler/compile.h"
#include "lang/print.h"
#include "runtime/learn/merge.h"

enum { STATES = 6, EVENTS = 4, TESTS = 12, LENGTH = 8 };

typedef struct {
  int event, check; // the check is -1 if there is none
} Turn;

static const char *write_tests(Arena *arena, GRand *random, Turn turns[TESTS][LENGTH]) {
  int next[STATES][EVENTS];
  for (int i = 0; i < STATES * EVENTS; i++)
    next[i / EVENTS][i % EVENTS] = g_rand_int_range(random, 0, STATES);
  g_autoptr(GString) text = g_string_new("use web\n");
  for (int event = 0; event < EVENTS; event++)
    g_string_append_printf(text, "keyword e%d { click id(\"%d\") }\n", event, event);
  for (int test = 0; test < TESTS; test++) {
    g_string_append_printf(text, "test \"%d\" {\n", test);
    for (int i = 0, state = 0; i < LENGTH; i++) {
      int event = test && !i ? test % EVENTS : g_rand_int_range(random, 0, EVENTS);
      state = next[state][event];
      turns[test][i] = (Turn){event, g_rand_boolean(random) ? state % 4 : -1};
      g_string_append_printf(text, "e%d\n", event);
      if (turns[test][i].check >= 0)
        g_string_append_printf(text, "expect id(\"%d\")\n", turns[test][i].check);
    }
    g_string_append(text, "}\n");
  }
  const char *path =
      arena_printf(arena, "%s/merged-tests.mbt", g_getenv("SCRATCH") ?: g_get_tmp_dir());
  g_assert_true(file_write(path, text->str, text->len, nullptr));
  return path;
}

static const State *take(Arena *arena, const Model *model, const State *state, Turn turn) {
  const State *next = nullptr;
  for (uint32_t i = 0; i < state->transition_count; i++) {
    const Transition *transition = &model->transitions[state->first_transition + i];
    if (g_str_equal(transition->rule->name, arena_printf(arena, "e%d", turn.event)))
      next = transition->to;
  }
  if (!next)
    g_error("%s lacks e%d", state->name, turn.event);
  bool expected = turn.check < 0;
  for (uint32_t i = 0; i < next->expectation_count; i++)
    expected |= g_str_equal(print_to_text(arena, next->expectations[i].node),
                            arena_printf(arena, "expect id(\"%d\")", turn.check));
  g_assert_true(expected);
  g_assert_cmpuint(next->expectation_count, <=, 1);
  return next;
}

static void test_tests_stay_paths() {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int round = 0; round < 60; round++) {
    g_autoptr(Arena) arena = arena_create();
    Turn turns[TESTS][LENGTH];
    Diagnostics diagnostics = {arena};
    Sources sources = sources_read(
        arena, (const char *[]){write_tests(arena, random, turns), nullptr}, nullptr, &diagnostics);
    Traces *traces = traces_create(&sources);
    traces_read(traces, true);
    Merged merged = merge_traces(arena, traces, nullptr, nullptr, 0);
    g_assert_cmpuint(merged.findings.count, >, 0);

    // Every other round, the surest merge is undone.
    Guess surest = merged.findings.guesses[merged.findings.count - 1];
    if (round % 2) {
      merged =
          merge_traces(arena, traces, nullptr,
                       arena_copy(arena, &(Apart){surest.place, surest.state}, sizeof(Apart)), 1);
      g_assert_cmpuint(trie_state(merged.trie, surest.place), !=,
                       trie_state(merged.trie, surest.state));
    }
    const char *text = print_to_text(
        arena, sources_script(&sources, merged_write(arena, &merged, "M", nullptr).declarations));
    const Program *program = compile_source(
        arena, source_new(arena, "merged.mbt", text, strlen(text)), nullptr, &diagnostics);
    g_assert_cmpuint(diagnostics.error_count, ==, 0);
    for (int test = 0; test < TESTS; test++) {
      const State *state = program->models[0]->start;
      for (int i = 0; i < LENGTH; i++)
        state = take(arena, program->models[0], state, turns[test][i]);
    }
  }
}

int main(int count, char **words) {
  g_test_init(&count, &words, nullptr);
  g_test_add_func("/merge/tests-stay-paths", test_tests_stay_paths);
  return g_test_run();
}
