// Which tests `--suite`, `--test`, `--tag` and `--app` choose for a run.
#pragma once

#include "cli/load.h"
#include "runtime/run/run.h"

// Plans the suites that are needed, and fills in the cases, the suites and the apps of `options`.
// Any other status than STATUS_OK comes after a message.
Status choose_tests(const Invocation *invocation, const Loaded *loaded, const Run *run,
                    RunOptions *options);
