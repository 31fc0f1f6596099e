// What `mbt run --report DIR` does before and after its run.
#pragma once

#include "cli/command.h"

// Removes the last report, so that a run that is killed leaves no stale verdict. Fails, after a
// message, if a file that mbt did not write is in the way.
Status report_begin(const char *folder);

// Renders the journal in the folder. The status says only whether that worked.
Status report_write(const char *folder);
