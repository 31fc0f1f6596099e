#include "cli/choose.h"

#include "cli/console.h"

// What `--test` or `--tag` asks for, and what there was to be had.
typedef struct {
  Arena *arena;
  const char *kind;
  const char *const *wanted; // or null
  bool *found;
  const char **known;
  size_t known_count;
  GHashTable *listed;
} Filter;

static Filter filter_for(const Invocation *invocation, const char *kind) {
  Arena *arena = invocation->arena;
  const char *const *wanted = option_list(invocation, kind);
  return (Filter){arena, kind, wanted,
                  arena_new(arena, bool, wanted ? g_strv_length((char **)wanted) : 0),
                  .listed = arena_table(arena)};
}

static bool filter_admits(Filter *filter, const char *name) {
  if (!filter->wanted)
    return true;
  if (g_hash_table_add(filter->listed, (char *)name))
    arena_push(filter->arena, filter->known, filter->known_count, name);
  bool admitted = false;
  for (size_t i = 0; filter->wanted[i]; i++) {
    const char *pattern = filter->wanted[i];
    if (g_pattern_match_simple(pattern + (*pattern == '@' && g_str_equal(filter->kind, "tag")),
                               name))
      admitted = filter->found[i] = true;
  }
  return admitted;
}

static bool filter_admits_any(Filter *filter, const char *const *names, uint32_t count) {
  bool admitted = !filter->wanted;
  for (uint32_t i = 0; i < count; i++)
    admitted |= filter_admits(filter, names[i]);
  return admitted;
}

// The first pattern that nothing has matched, or null.
static const char *filter_unmatched(const Filter *filter) {
  for (size_t i = 0; filter->wanted && filter->wanted[i]; i++)
    if (!filter->found[i])
      return filter->wanted[i];
  return nullptr;
}

static Status filter_check(Filter *filter) {
  if (!filter_unmatched(filter))
    return STATUS_OK;
  arena_push(filter->arena, filter->known, filter->known_count, nullptr);
  return console_unknown(filter->kind, filter_unmatched(filter), filter->known);
}

static bool admits_case(Filter *names, Filter *tags, const Case *test) {
  bool named = filter_admits_any(names, (const char *[]){test->title, test->name}, 2);
  return filter_admits_any(tags, test->test->tags, test->test->tag_count) && named;
}

// Whether a suite that is run whole leaves some of its goals to the test.
static bool is_relied_on(const RunOptions *options, const Case *test) {
  for (size_t each = 0; each < options->suite_count; each++) {
    const RunSuite *suite = &options->suites[each];
    for (uint32_t i = 0; !suite->chosen && i < suite->plan->written_count; i++)
      if (suite->plan->written[i]->test == test->test)
        return true;
  }
  return false;
}

// A planned test has the tags of its events. Null if none is chosen.
static bool *choose_planned(Arena *arena, const Plan *plan, Filter *names, Filter *tags) {
  bool *chosen = arena_new(arena, bool, plan->test_count), any = false;
  for (uint32_t i = 0; i < plan->test_count; i++) {
    const PlanTest *test = &plan->tests[i];
    bool tagged = !tags->wanted;
    for (uint32_t j = 0; j < test->step_count; j++) {
      const Rule *rule = test->steps[j].transition->rule;
      tagged |= filter_admits_any(tags, rule->tags, rule->tag_count);
    }
    any |= chosen[i] = filter_admits(names, test->name) && tagged;
  }
  return any ? chosen : nullptr;
}

static Status choose_suites(const Invocation *invocation, const Loaded *loaded, Filter *names,
                            Filter *tags, bool any_case, RunOptions *options) {
  const Plan **plans = nullptr;
  Status status = load_plans(invocation, loaded, &plans);
  bool filtered = names->wanted || tags->wanted;
  RunSuite *suites = nullptr;
  size_t count = 0;
  for (; status == STATUS_OK && *plans; plans++) {
    RunSuite suite = {*plans,
                      filtered ? choose_planned(invocation->arena, *plans, names, tags) : nullptr};
    // `--suite S --test T` runs both, unless T is one of the tests of S.
    if (!filtered || suite.chosen ||
        (option_flag(invocation, "suite") && !tags->wanted && any_case))
      arena_push(invocation->arena, suites, count, suite);
  }
  options->suites = suites;
  options->suite_count = count;
  return status;
}

// The compiler has made sure that each name is that of an app.
static void choose_apps(const Invocation *invocation, const Program *program, RunOptions *options) {
  Arena *arena = invocation->arena;
  for (const char *const *name = invocation->compile.apps; name && *name; name++)
    for (uint32_t i = 0; i < program->app_count; i++)
      if (g_str_equal(program->apps[i].name, *name))
        arena_push(arena, options->apps, options->app_count, &program->apps[i]);
  if (options->app_count == 0 && program->app_count > 0)
    arena_push(arena, options->apps, options->app_count, &program->apps[0]);
}

static Status check_choice(const Invocation *invocation, const RunOptions *options) {
  const char *path = invocation->operands[0];
  if (options->suite_count > 0 && options->app_count == 0) {
    console_error(STATUS_INPUT, "%s has no `app` to run `%s` on", path,
                  options->suites[0].plan->name);
    console_hint(
        "add one, such as `app web { serve: \"site\" }`; or see the tests with `mbt plan`");
  } else if (options->suite_count + options->case_count > 0) {
    return STATUS_OK;
  } else if (option_flag(invocation, "test") || option_flag(invocation, "tag")) {
    console_error(STATUS_INPUT, "no test fits all of the options");
  } else {
    console_error(STATUS_INPUT, "%s has no model and no test to run", path);
  }
  return STATUS_INPUT;
}

Status choose_tests(const Invocation *invocation, const Loaded *loaded, const Run *run,
                    RunOptions *options) {
  Filter names = filter_for(invocation, "test"), tags = filter_for(invocation, "tag");
  bool by_suite = option_flag(invocation, "suite");
  size_t count;
  const Case *all = run_cases(run, &count);
  bool *admitted = arena_new(invocation->arena, bool, count), any_case = false;
  for (size_t i = 0; i < count && (!by_suite || names.wanted || tags.wanted); i++)
    any_case |= admitted[i] = admits_case(&names, &tags, &all[i]);
  // Nothing is planned if `--test` names only the script's own tests.
  Status status = !by_suite && names.wanted && !filter_unmatched(&names)
                      ? STATUS_OK
                      : choose_suites(invocation, loaded, &names, &tags, any_case, options);
  Case *cases = nullptr;
  for (size_t i = 0; i < count; i++)
    if (admitted[i] || is_relied_on(options, &all[i]))
      arena_push(invocation->arena, cases, options->case_count, all[i]);
  options->cases = cases;
  choose_apps(invocation, loaded->program, options);
  return status ?: filter_check(&names) ?: filter_check(&tags) ?: check_choice(invocation, options);
}
