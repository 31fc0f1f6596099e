// Each worker's thread takes the next test that is ready: the script's own first, then those of
// each suite. A test that ends may make more, when a suite plans again; so a thread with nothing to
// do waits until no test is running. The calling thread shows progress meanwhile.
#include "runtime/run/team.h"

// The most workers that a run takes unasked: past this, browsers mostly compete for memory.
constexpr uint32_t DEFAULT_JOB_LIMIT = 8;
constexpr int PROGRESS_INTERVAL = 100;

typedef struct Team Team;

typedef struct {
  Team *team;
  Worker *worker;
  GThread *thread;
} TeamMember;

struct Team {
  Run *run;
  TeamMember *members;
  uint32_t member_count;
  bool own_apps;        // each worker runs the app's command for itself
  Campaign **campaigns; // ended by null
  const Case **cases;   // this shard's
  size_t case_count;

  // What the threads are working through.
  size_t next_case, end_case, first_campaign, end_campaign;
  uint32_t running, threads;
};

static bool next_job(Team *team, Job *job) {
  if (team->next_case < team->end_case) {
    *job = (Job){team->cases[team->next_case++]};
    return true;
  }
  for (size_t i = team->first_campaign; i < team->end_campaign; i++) {
    *job = (Job){.campaign = team->campaigns[i]};
    if (campaign_next(job->campaign, &job->mission))
      return true;
  }
  return false;
}

static void *work(void *self) {
  TeamMember *member = self;
  Team *team = member->team;
  Run *run = team->run;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&run->lock);
  for (Job job; !run_is_over(run);) {
    if (next_job(team, &job)) {
      team->running++;
      job_run(run, member->worker, &job, team->campaigns);
      team->running--;
      g_cond_broadcast(&run->changed);
    } else if (team->running > 0) {
      g_cond_wait(&run->changed, &run->lock);
    } else {
      break;
    }
  }
  team->threads--;
  g_cond_broadcast(&run->changed);
  return nullptr;
}

static void show_progress(const Team *team) {
  Run *run = team->run;
  RunProgress progress = run->progress;
  progress.steps = run->setup.steps;
  progress.milliseconds = (g_get_monotonic_time() - run->started) / 1000;
  progress.done = team->next_case;
  progress.total = team->case_count;
  bool known = true;
  for (Campaign **campaign = team->campaigns; *campaign; campaign++)
    known &= campaign_measure(*campaign, &progress.done, &progress.total);
  progress.total *= known;
  run->options->progress(run->options->self, &progress);
}

static void work_in_threads(Team *team) {
  Run *run = team->run;
  team->threads = team->member_count;
  for (uint32_t i = 0; i < team->member_count; i++)
    team->members[i].thread = g_thread_new("worker", work, &team->members[i]);
  while (team->threads > 0) {
    g_cond_wait_until(&run->changed, &run->lock, deadline_after(PROGRESS_INTERVAL));
    if (run->options->progress)
      show_progress(team);
  }
  for (uint32_t i = 0; i < team->member_count; i++)
    g_thread_join(team->members[i].thread);
}

static bool has_hooks(const Program *program, NodeKind kind) {
  for (uint32_t i = 0; i < program->hook_count; i++)
    if (program->hooks[i].kind == kind && program->hooks[i].per_suite)
      return true;
  return false;
}

// They run once for each instance of the app.
static bool run_suite_hooks(Team *team, NodeKind kind, const char *suite) {
  bool passed = true;
  if (has_hooks(team->run->setup.script->program, kind))
    for (uint32_t i = 0; i < (team->own_apps ? team->member_count : 1); i++)
      passed &=
          !run_is_over(team->run) && job_run_hooks(team->run, team->members[i].worker, kind, suite);
  return passed;
}

static void work_between_hooks(Team *team, const char *suite) {
  if (run_suite_hooks(team, NODE_BEFORE, suite))
    work_in_threads(team);
  run_suite_hooks(team, NODE_AFTER, suite);
  team->next_case = team->end_case;
}

// Suites overlap unless hooks stand between them. For those, the script's own tests are one suite.
static void work_through(Team *team) {
  const RunOptions *options = team->run->options;
  const Program *program = team->run->setup.script->program;
  team->end_case = team->case_count;
  if (!has_hooks(program, NODE_BEFORE) && !has_hooks(program, NODE_AFTER)) {
    team->end_campaign = options->suite_count;
    work_in_threads(team);
    return;
  }
  if (team->case_count > 0)
    work_between_hooks(team, nullptr);
  for (size_t i = 0; i < options->suite_count; i++) {
    team->first_campaign = i;
    team->end_campaign = i + 1;
    if (campaign_width(team->campaigns[i]) > 0)
      work_between_hooks(team, options->suites[i].plan->name);
  }
}

// Tests are dealt to the shards in turn, across suites.
static bool share_out(Team *team, Arena *arena) {
  Run *run = team->run;
  const RunOptions *options = run->options;
  Dealer dealer = {options->shard_index ? options->shard_index - 1 : 0, options->shard_count ?: 1};
  for (size_t i = 0; i < options->case_count; i++)
    if (dealer_deals_here(&dealer))
      arena_push(arena, team->cases, team->case_count, &options->cases[i]);
  team->campaigns = arena_new(arena, Campaign *, options->suite_count + 1);
  for (size_t i = 0; i < options->suite_count; i++) {
    Diagnostics diagnostics = {arena};
    team->campaigns[i] =
        campaign_create(arena, &options->suites[i], options, &dealer, &run->lock, &diagnostics);
    if (!team->campaigns[i]) {
      const Diagnostic *error = diagnostics.items[diagnostics.count - 1];
      run_stop(run, &(Attempt){.verdict = VERDICT_REFUSED,
                               .failure = {error->message, error->hint, &error->span, 1}});
      return false;
    }
  }
  return true;
}

static uint32_t count_workers(Team *team, const Worker *first) {
  const RunOptions *options = team->run->options;
  bool isolated = !options->headed && first->setup->app;
  for (uint32_t i = 0; i < first->setup->script->program->app_count; i++) {
    const Stage *stage = first->stages[i];
    isolated &= !stage || stage->isolated;
    team->own_apps |= stage && stage->command;
    if (stage && stage->folder && options->served)
      g_ptr_array_add(options->served, g_strdup(stage->folder));
  }
  uint64_t tests = team->case_count;
  for (Campaign **campaign = team->campaigns; *campaign; campaign++)
    tests += campaign_width(*campaign);
  uint32_t jobs = options->jobs ?: isolated ? MIN(g_get_num_processors(), DEFAULT_JOB_LIMIT) : 1;
  return MAX(MIN(jobs, tests), 1);
}

// Workers would otherwise share whichever app got the port first.
static bool check_ports(const Team *team, Worker *first) {
  for (uint32_t i = 0; team->member_count > 1 && i < first->setup->script->program->app_count;
       i++) {
    const Stage *stage = first->stages[i];
    if (stage && stage->fixed_port)
      return worker_halt(first, VERDICT_REFUSED, stage->app->node->name->span,
                         "`--jobs` starts `%s` once for each worker, but its port is fixed",
                         stage->app->name) ||
             worker_hint(first, "use `${port}` in `command` and `url`, and each gets a free one");
  }
  return true;
}

static void *dismiss(void *worker) {
  worker_free(worker);
  return nullptr;
}

void team_run(Run *run) {
  g_autoptr(Arena) arena = arena_create();
  Team team = {run};
  if (!share_out(&team, arena))
    return;
  Worker *first = worker_create(&run->setup);
  Attempt preparing = {arena};
  if (worker_prepare(first, &preparing))
    team.member_count = count_workers(&team, first);
  if (!team.member_count || !check_ports(&team, first)) {
    run_stop(run, &preparing);
    worker_free(first);
    return;
  }
  team.members = arena_new(arena, TeamMember, team.member_count);
  for (uint32_t i = 0; i < team.member_count; i++)
    team.members[i] = (TeamMember){&team, i == 0 ? first : worker_create(&run->setup)};

  g_mutex_lock(&run->lock);
  for (Campaign **campaign = team.campaigns; *campaign; campaign++)
    run_record(run, campaign_opening(*campaign));
  work_through(&team);
  for (Campaign **campaign = team.campaigns; *campaign; campaign++)
    run_record(run, campaign_coverage(*campaign));
  g_mutex_unlock(&run->lock);

  // Each app may take its time to stop.
  for (uint32_t i = 0; i < team.member_count; i++)
    team.members[i].thread = g_thread_new("worker", dismiss, team.members[i].worker);
  for (uint32_t i = 0; i < team.member_count; i++)
    g_thread_join(team.members[i].thread);
}
