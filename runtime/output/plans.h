// Plans as a script, as JSON and as a summary.
#pragma once

#include "runtime/explore/check.h"
#include "runtime/plan/plan.h"

// Where a plan came from.
typedef struct {
  const char *script;  // its path, from the folder of the file that is written
  const char *options; // what of the command line shaped it, such as ` --seed 3`; or ""
} Provenance;

// `plans` ends with null. The script uses the one that was planned, so it runs as it is.
void plans_to_script(GString *out, const Plan *const *plans, const Checked *checked,
                     Provenance provenance);
json_object *plans_to_json(const Plan *const *plans);

// Appends whole lines: the plan's size and cost, and how much it covers.
void plan_summarize(GString *out, const Plan *plan, const Checked *checked);
