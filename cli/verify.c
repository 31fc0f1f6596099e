// A merge is wrong if the two tests that it joins pass, and the start of one with the rest of the
// other does not. Undoing it changes later merges, so the new ones are tried in another round.
#include "cli/verify.h"

#include "base/wording.h"
#include "cli/console.h"
#include "lang/print.h"
#include "runtime/output/terminal.h"
#include "runtime/run/run.h"

constexpr uint32_t TRIAL_LIMIT = 200; // merges, the least sure first

typedef struct {
  const Invocation *invocation;
  Cancel *cancel;
  Terminal *errors;
  GHashTable *failed;   // the names of the round's tests that did not pass
  GHashTable *verdicts; // by pair of places
  Apart *aparts;
  uint32_t apart_count, trial_count, unclear_count;
} Verifier;

typedef enum { UNTRIED, HOLDS, UNCLEAR, FAILS } TrialVerdict;

const Program *compile_written(const Invocation *invocation, Arena *arena, const GString *text) {
  Diagnostics diagnostics = {arena};
  const Source *source = source_new(arena, invocation->output ?: "(merged)", text->str, text->len);
  const Program *program = compile_source(arena, source, &invocation->compile, &diagnostics);
  // An error in a test is in the copy of its steps too. The original is the place to mend it.
  size_t own = 0;
  for (size_t i = 0; i < diagnostics.count; i++)
    if (diagnostics.items[i]->span.source != source &&
        diagnostics.items[i]->severity == SEVERITY_ERROR)
      diagnostics.items[own++] = diagnostics.items[i];
  diagnostics.count = own ?: diagnostics.count;
  if (!program)
    console_diagnostics(&diagnostics);
  return program;
}

static void note_record(void *self, json_object *record) {
  Verifier *verifier = self;
  if (record_is(record, "test") && !json_has_text(record, "status", "passed"))
    g_hash_table_add(verifier->failed, g_strdup(json_get_text(record, "name")));
  g_autoptr(GString) text = g_string_new(nullptr);
  if (record_is(record, "error"))
    terminal_render(verifier->errors, text, record);
  fputs(text->str, stderr);
}

static Status run_trials(Verifier *verifier, const Node *script) {
  const Invocation *invocation = verifier->invocation;
  g_autoptr(Arena) arena = arena_create();
  g_autoptr(GString) text = g_string_new(nullptr);
  print_node(text, script);
  const Program *program = compile_written(invocation, arena, text);
  if (program && !program->app_count) {
    console_error(STATUS_INPUT, "`--verify` needs an `app` to try the merges on");
    console_hint("name a script that has one, as in `mbt merge app.mbt tests/ --verify`");
  }
  if (!program || !program->app_count)
    return STATUS_INPUT;
  Diagnostics diagnostics = {arena};
  Script *loaded = script_load(arena, program, &diagnostics);
  Run *run = loaded ? run_create(arena, loaded, verifier->cancel, &diagnostics) : nullptr;
  console_diagnostics(&diagnostics);
  if (!run)
    return STATUS_INPUT;
  const App *app = &program->apps[0];
  RunOptions options = {&(Checked){},          .apps = &app,
                        .app_count = 1,        .seed = invocation->seed,
                        .reader = note_record, .self = verifier};
  size_t count;
  const Case *all = run_cases(run, &count);
  Case *trials = nullptr;
  for (size_t i = 0; i < count; i++)
    if (all[i].test->node->span.source == program->sources[0] && !all[i].test->model)
      arena_push(arena, trials, options.case_count, all[i]);
  options.cases = trials;
  RunStatus status = run_execute(run, &options);
  return status == RUN_PASSED || status == RUN_FAILED ? STATUS_OK
         : status == RUN_INTERRUPTED                  ? STATUS_INTERRUPTED
         : status == RUN_REFUSED                      ? STATUS_INPUT
                                                      : STATUS_ENVIRONMENT;
}

static TrialVerdict verdict_of(const Verifier *verifier, size_t number) {
  bool failed[4];
  for (size_t i = 0; i < G_N_ELEMENTS(failed); i++) {
    g_autofree char *name = g_strdup_printf("trial %zu.%zu", number, i + 1);
    failed[i] = g_hash_table_contains(verifier->failed, name);
  }
  return failed[0] || failed[1] ? UNCLEAR : failed[2] || failed[3] ? FAILS : HOLDS;
}

// The cause may be a bug in the app, so it is told.
static void undo(Verifier *verifier, const Merged *merged, Guess guess) {
  Arena *arena = verifier->invocation->arena;
  arena_push(arena, verifier->aparts, verifier->apart_count, (Apart){guess.place, guess.state});
  Moment a = merged->moments[guess.place], b = merged->moments[guess.state];
  fprintf(stderr, "The app is not in one state after event %u of %s and event %u of %s\n", a.stride,
          print_to_text(arena, node_string(arena, a.trace->name)), b.stride,
          print_to_text(arena, node_string(arena, b.trace->name)));
}

static Status try_round(Verifier *verifier, const Merged *merged) {
  Arena *arena = verifier->invocation->arena;
  const Findings *findings = &merged->findings;
  NodeList tests = {};
  bool *tried = arena_new(arena, bool, findings->count);
  for (size_t i = 0; i < findings->count && verifier->trial_count < TRIAL_LIMIT; i++) {
    Guess guess = findings->guesses[i];
    Node *trials = pair_get(verifier->verdicts, guess.place, guess.state) == UNTRIED
                       ? trial_tests(arena, merged, guess, i)
                       : nullptr;
    tried[i] = trials;
    verifier->trial_count += tried[i];
    for_nodes (trial, trials)
      node_append(&tests, node_copy(arena, trial));
  }
  g_hash_table_remove_all(verifier->failed);
  Status status = tests.first
                      ? run_trials(verifier, sources_script(merged->traces->sources, tests.first))
                      : STATUS_OK;
  for (size_t i = 0; i < findings->count; i++) {
    Guess guess = findings->guesses[i];
    TrialVerdict verdict = tried[i] ? verdict_of(verifier, i) : UNTRIED;
    if (verdict != UNTRIED)
      pair_set(verifier->verdicts, guess.place, guess.state, verdict);
    verifier->unclear_count += verdict == UNCLEAR;
    if (verdict == FAILS)
      undo(verifier, merged, guess);
  }
  return status;
}

Status verify_merges(const Invocation *invocation, Merged *merged) {
  Arena *arena = invocation->arena;
  g_autoptr(Cancel) cancel = cancel_create();
  g_autoptr(GHashTable) failed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  Verifier verifier = {invocation, cancel, terminal_create(arena, console_colour(stderr)), failed,
                       pair_table(arena)};
  cancel_on_signals(cancel);
  for (uint32_t undone = 0;; undone = verifier.apart_count) {
    Status status = try_round(&verifier, merged);
    if (status != STATUS_OK)
      return status;
    if (verifier.apart_count == undone)
      break;
    *merged =
        merge_traces(arena, merged->traces, merged->known, verifier.aparts, verifier.apart_count);
  }
  size_t kept = 0;
  for (size_t i = 0; i < merged->findings.count; i++) {
    Guess guess = merged->findings.guesses[i];
    if (pair_get(verifier.verdicts, guess.place, guess.state) != HOLDS)
      merged->findings.guesses[kept++] = guess;
  }
  merged->findings.count = kept;
  fprintf(stderr, "Tried %s on the app, and undid %u\n",
          count_spelling(arena, verifier.trial_count, "merge"), verifier.apart_count);
  if (verifier.unclear_count)
    fprintf(stderr, "%u could not be judged, as the tests themselves fail\n",
            verifier.unclear_count);
  return STATUS_OK;
}
