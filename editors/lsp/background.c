// Exploring and planning a document in a child process.
//
// The child starts with a copy of every open text. An edit kills it wherever it is, and all its
// memory goes back, so neither the explorer nor the planner needs to know about editors. It sends
// the problems of the models first, and then those of the plans with the size of each suite.
#include "editors/lsp/server.h"

#include "base/wording.h"
#include "runtime/plan/plan.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *summarize(Arena *arena, const Plan *plan) {
  if (plan->walk_events || plan->walk_milliseconds)
    return "a walk";
  g_autoptr(GString) text = g_string_new(nullptr);
  append_count(text, plan->test_count, "test");
  append_count(g_string_append(text, ", "), plan->steps, "step");
  for (uint32_t i = 0; i < plan->coverage_count; i++) {
    append_number(g_string_append(text, i ? ", " : " · "), plan->coverage[i].covered);
    append_number(g_string_append(text, " of "), plan->coverage[i].total);
    g_string_append_printf(text, " %s", plan->coverage[i].name);
  }
  return arena_text(arena, text->str, text->len);
}

static json_object *findings_of(const Server *server, const Document *document,
                                const Diagnostics *diagnostics) {
  json_object *findings = json_object_new_object();
  json_set(findings, "problems", problems_of(server, document, diagnostics));
  return findings;
}

static void examine(const Server *server, const Document *document, int output) {
  Arena *arena = document->arena;
  Diagnostics diagnostics = {arena};
  const Program *program = compile_source(
      arena, document->source, &(CompileOptions){.overlays = server->overlays}, &diagnostics);
  const Script *script = program ? script_load(arena, program, &diagnostics) : nullptr;
  Checked checked = script ? script_check(arena, script, nullptr, &diagnostics) : (Checked){};
  channel_send(output, findings_of(server, document, &diagnostics));

  bool sound = script && diagnostics.error_count == 0;
  PlanOptions options = {.replays = checked.replays, checked.replay_count, .streamed = true};
  json_object *suites = json_object_new_object();
  for (uint32_t i = 0; sound && i < program->suite_count; i++) {
    const Suite *suite = &program->suites[i];
    const Plan *plan = suite->node->span.source == document->source
                           ? plan_suite(arena, script, suite, checked_graph(&checked, suite),
                                        &options, &diagnostics)
                           : nullptr;
    if (plan)
      json_set_text(suites, plan->name, summarize(arena, plan));
  }
  json_object *findings = findings_of(server, document, &diagnostics);
  json_set(findings, "suites", suites);
  channel_send(output, findings);
}

static void finish(const Server *server, Document *document) {
  document->explored = true;
  lenses_release(server, document, false);
}

void background_start(Server *server) {
  Document *document = nullptr;
  for (guint i = 0; i < server->documents->len; i++)
    if (!((Document *)server->documents->pdata[i])->explored)
      document = server->documents->pdata[i];
  if (!document || server->background.document)
    return;
  while (waitpid(-1, nullptr, WNOHANG) > 0) {
  }
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0)
    return finish(server, document);
  pid_t process = fork();
  if (process == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setpriority(PRIO_PROCESS, 0, 19);
    close(server->output);
    examine(server, document, ends[1]);
    _exit(0);
  }
  close(ends[1]);
  server->background = (Background){document, process, channel_open(ends[0])};
}

// It does not wait: freeing a large graph takes longer than a keystroke may. The next start reaps.
void background_cancel(Server *server) {
  Background *background = &server->background;
  if (!background->document)
    return;
  if (background->process > 0)
    kill(background->process, SIGKILL);
  channel_close(&background->channel);
  *background = (Background){};
}

void background_listen(Server *server) {
  Document *document = server->background.document;
  bool going = channel_fill(&server->background.channel);
  for (json_object *findings; channel_take(&server->background.channel, &findings);) {
    problems_publish(server, document, json_object_get(json_get(findings, "problems")));
    if (json_get(findings, "suites")) {
      json_object_put(document->suites);
      document->suites = json_object_get(json_get(findings, "suites"));
    }
    json_object_put(findings);
  }
  if (going)
    return;
  background_cancel(server);
  finish(server, document);
}
