// From a file's name to a checked script and its plans, the same way for every command.
#pragma once

#include "cli/command.h"
#include "runtime/explore/check.h"
#include "runtime/plan/plan.h"

// For the tables of the commands that explore and that plan.
#define LIMIT_OPTION                                                                               \
  {"limit",        "N",        "explore at most this many configurations of a model",              \
   .number = true, .least = 1, .most = 100'000'000}
#define SUITE_OPTION {"suite", "NAME", "only this suite; may be repeated", .repeats = true}

typedef enum {
  LOAD_COMPILED, // only `program`
  LOAD_CHECKED,  // its constants are evaluated and its models explored too
} LoadDepth;

// It lives in the invocation's arena. What was not reached is null.
typedef struct {
  const Program *program;
  Script *script;
  Checked checked;
} Loaded;

// Goes as far as it can and prints nothing.
Loaded load_quietly(const Invocation *invocation, const char *path, LoadDepth depth,
                    Diagnostics *diagnostics);

// False, after a message, if `-o` names one of the program's files or, for a script that did not
// compile, a file of a kind that scripts use.
bool load_spares_sources(const Invocation *invocation, const Program *program);

// Loads the command's first operand, prints the diagnostics, and makes sure that `-o` replaces none
// of the script's files. `loaded` is of use only after STATUS_OK.
Status load_script(const Invocation *invocation, LoadDepth depth, Loaded *loaded);

// Takes a script from LOAD_COMPILED on to LOAD_CHECKED, and prints the diagnostics.
Status load_graphs(const Invocation *invocation, Loaded *loaded);

// Plans the suites that `--suite` names, or else all, and prints the diagnostics. The plans are
// ended by null, and of use only after STATUS_OK.
Status load_plans(const Invocation *invocation, const Loaded *loaded, const Plan ***plans);
