// `mbt merge --verify`: trying merges on the app, and undoing those that fail.
#pragma once

#include "cli/command.h"
#include "runtime/learn/merge.h"

// Compiles a script as if it stood where `-o` says. Null after the diagnostics have been printed.
const Program *compile_written(const Invocation *invocation, Arena *arena, const GString *text);

// Merges again until no trial fails. A merge that has passed its trial is then certain.
Status verify_merges(const Invocation *invocation, Merged *merged);
