#include "lang/print.h"
#include "runtime/explore/steps.h"
#include "runtime/run/records.h"
#include "runtime/run/team.h"

// The run ends when the environment has failed under so many tests in a row.
constexpr uint32_t LOSS_LIMIT = 3;

static void set_tags(json_object *record, const Job *job) {
  json_object *tags = json_set_array(record, "tags");
  const TestCase *test = job->test ? job->test->test : nullptr;
  for (uint32_t i = 0; test && i < test->tag_count; i++)
    json_object_array_add(tags, json_text(test->tags[i]));
}

static json_object *test_record(const char *name, const char *suite, const Node *node,
                                const Attempt *attempt) {
  json_object *record = record_new("test");
  json_set_text(record, "name", name);
  json_set_text(record, "suite", suite);
  json_set_text(record, "model", attempt->model ? attempt->model->name : nullptr);
  record_set_place(record, node->span);
  record_set_attempt(record, attempt);
  return record;
}

// Writes the record of an attempt. Gives its cause, if it failed for a new one.
static Cause *conclude(Run *run, json_object *record, const Attempt *attempt) {
  bool is_new;
  Cause *cause = causes_note(run->causes, attempt, &is_new);
  if (cause)
    json_set_int(record, "cause", cause->number);
  // A test that could not even begin is no result.
  bool ends_run = attempt->verdict == VERDICT_UNAVAILABLE || attempt->verdict == VERDICT_REFUSED;
  if (attempt->verdict <= VERDICT_LOST || attempt->step_count > 0)
    run_record(run, record);
  else
    json_object_put(record);

  run->progress.tests++;
  run->progress.failed += attempt->verdict == VERDICT_FAILED;
  run->losses = attempt->verdict == VERDICT_LOST ? run->losses + 1 : 0;
  if (ends_run || run->losses == LOSS_LIMIT)
    run_stop(run, attempt);
  if (attempt->verdict == VERDICT_FAILED || attempt->verdict == VERDICT_LOST)
    run->status = MAX(run->status, attempt->verdict == VERDICT_LOST ? RUN_INCOMPLETE : RUN_FAILED);
  return is_new ? cause : nullptr;
}

static void set_script(Run *run, json_object *record, Cause *cause, const Attempt *replay) {
  Arena *arena = replay->arena;
  size_t count;
  const Step *events = attempt_events(arena, replay, false, &count);
  const char *name = causes_name_test(run->causes, events[count - 1].transition);
  const char *script =
      print_to_text(arena, steps_to_test(arena, replay->model, name, events, count));
  json_set_text(record, "script", script);
  const Cause *same = causes_shrunk(run->causes, cause, replay);
  if (same)
    json_set_int(record, "same_as", same->number);
}

static Terrain terrain_of(const Run *run, const Job *job) {
  if (job->campaign)
    return campaign_terrain(job->campaign);
  const TestCase *test = job->test->test;
  const Checked *checked = run->options->checked;
  return (Terrain){test->submodel ? checked->subgraphs[test->submodel->index]
                   : test->model  ? checked->graphs[test->model->index]
                                  : nullptr};
}

static void look_into(Run *run, Worker *worker, const Job *job, const Attempt *attempt,
                      Cause *cause) {
  const char *name = job->test ? job->test->name : job->mission.name;
  Investigation investigation = {
      worker, attempt, cause, job->test, terrain_of(run, job), &run->lock, run->options->journal};
  run->progress.test = name;
  run->progress.replaying = true;
  g_mutex_unlock(&run->lock);
  Finding finding = investigate(&investigation);
  g_mutex_lock(&run->lock);
  if (finding.last.verdict > VERDICT_LOST)
    run_stop(run, &finding.last);
  if (finding.last.verdict >= VERDICT_LOST)
    return;

  json_object *record = record_new("cause");
  json_set_int(record, "cause", cause->number);
  json_set_text(record, "test", name);
  record_set_finding(record, &finding);
  if (finding.recurred && finding.shrunk)
    set_script(run, record, cause, &finding.last);
  run_record(run, record);
  if (!finding.recurred && job->campaign)
    campaign_forgive(job->campaign, attempt);
}

void job_run(Run *run, Worker *worker, Job *job, Campaign *const *campaigns) {
  g_autoptr(Arena) arena = arena_create();
  const Plan *plan = job->campaign ? campaign_plan(job->campaign) : nullptr;
  const char *name = plan ? job->mission.name : job->test->name;
  Attempt attempt = {arena, plan ? plan->suite->model : job->test->test->model};
  run->progress.test = name;
  run->progress.replaying = false;
  g_mutex_unlock(&run->lock);
  if (plan)
    campaign_run(job->campaign, &job->mission, worker, &attempt);
  else
    attempt_case(worker, &attempt, job->test);
  json_object *record = test_record(name, plan ? plan->name : nullptr,
                                    plan ? plan->suite->node : job->test->test->node, &attempt);
  set_tags(record, job);

  g_mutex_lock(&run->lock);
  if (plan)
    campaign_note(job->campaign, &attempt);
  for (; !plan && *campaigns; campaigns++)
    campaign_count(*campaigns, job->test, &attempt);
  Cause *cause = conclude(run, record, &attempt);
  if (cause && run->options->replays && !run_is_over(run))
    look_into(run, worker, job, &attempt, cause);
  if (run->progress.test == name)
    run->progress.test = nullptr;
  if (plan)
    campaign_release(job->campaign, &job->mission, &attempt);
}

bool job_run_hooks(Run *run, Worker *worker, NodeKind kind, const char *suite) {
  g_autoptr(Arena) arena = arena_create();
  Attempt attempt = {arena};
  attempt_suite_hooks(worker, &attempt, kind);
  // Hooks that pass in silence are not worth a line among the tests.
  if (attempt.verdict != VERDICT_PASSED || attempt.log_count > 0) {
    const Hook *hook = run->setup.script->program->hooks;
    while (hook->kind != kind || !hook->per_suite)
      hook++;
    const char *name = kind == NODE_BEFORE ? "before suite" : "after suite";
    json_object *record = test_record(suite ? arena_printf(arena, "%s %s", name, suite) : name,
                                      suite, hook->node, &attempt);
    json_set_array(record, "tags");
    conclude(run, record, &attempt);
  }
  return attempt.verdict == VERDICT_PASSED;
}
