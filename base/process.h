// Child processes that never outlive mbt, however it ends. Each has a process group of its own and
// no terminal, reads from /dev/null, and has the end of its output kept.
#pragma once

#include "base/cancel.h"

typedef struct Process Process;

typedef struct {
  const char *const *arguments;   // ended by null; the first is looked up on PATH
  const char *directory;          // or null: mbt's own
  const char *const *environment; // `NAME=value` to add to mbt's, ended by null; or null
  // The child gets these as 3, 4 and so on. They stay the caller's to close.
  const int *descriptors;
  size_t descriptor_count;
  // A temporary folder to remove once the child and all that it started have ended, or at once if
  // it cannot be started; or null.
  const char *scratch;
  int grace; // milliseconds between SIGTERM and SIGKILL; 0 kills at once
} ProcessOptions;

// Null, with G_SPAWN_ERROR_NOENT if there is no such program.
Process *process_start(const ProcessOptions *options, GError **error);

// Ends the child and all its descendants, even those that left its group; waits for that; removes
// the scratch folder; and frees `process`, which may be null.
void process_stop(Process *process);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Process, process_stop)

// A descriptor that is readable once the child itself has ended. Only poll it.
int process_descriptor(const Process *process);

// Whether the child itself has ended by the deadline; a deadline of 0 only looks.
bool process_wait(const Process *process, Deadline deadline, const Cancel *cancel);

// Of a child that has ended: its wait status, and that as "exited with status 1" or "was killed by
// SIGSEGV", to free with g_free.
int process_status(const Process *process);
char *process_ending(const Process *process);

// The last few thousand bytes of its standard output and error, as UTF-8 that starts at a line,
// or else a word, and has no space at its end. Free it with g_free.
char *process_output(const Process *process);
