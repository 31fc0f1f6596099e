// `mbt plan`: the tests that a script's suites ask for, without running them.
#include "cli/console.h"
#include "cli/load.h"
#include "cli/provenance.h"

static Status write_plans(const Invocation *invocation, const Checked *checked,
                          const Plan *const *plans) {
  if (g_str_equal(option_format(invocation), "json")) {
    g_autoptr(json_object) document = plans_to_json(plans);
    return output_json(invocation, document);
  }
  g_autoptr(GString) text = g_string_new(nullptr);
  plans_to_script(text, plans, checked, provenance_of(invocation));
  return output_write(invocation, text);
}

static Status plan(Invocation *invocation) {
  Loaded loaded;
  Status status = load_script(invocation, LOAD_CHECKED, &loaded);
  if (status != STATUS_OK)
    return status;
  if (loaded.program->suite_count == 0)
    return console_error(STATUS_INPUT, "%s has no model to plan tests from",
                         invocation->operands[0]);
  const Plan **plans = nullptr;
  status = load_plans(invocation, &loaded, &plans);
  if (status == STATUS_OK)
    status = write_plans(invocation, &loaded.checked, plans);
  if (status != STATUS_OK || !invocation->output)
    return status;

  g_autoptr(GString) summary = g_string_new(nullptr);
  for (; *plans; plans++)
    plan_summarize(summary, *plans, &loaded.checked);
  fputs(summary->str, stderr);
  return STATUS_OK;
}

static const Option OPTIONS[] = {
    SUITE_OPTION,
    {"format", "FORMAT", "what to write", .choices = WORDS("mbt", "json"),
     .planned = WORDS("robot", "gherkin", "playwright", "junit-android")},
    LIMIT_OPTION,
    {},
};

const Command PLAN_COMMAND = {
    .name = "plan",
    .operands = "FILE",
    .summary = "generate the tests of a script's suites, and write them out",
    .example = "mbt plan shop.mbt --suite smoke -o smoke.mbt",
    .options = OPTIONS,
    .run = plan,
};
