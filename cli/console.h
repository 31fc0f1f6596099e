// How commands speak: results to standard output or `-o`, and the rest to standard error.
#pragma once

#include "cli/command.h"

#include <stdio.h>

// Whether the stream is a terminal that wants colour.
bool console_colour(FILE *stream);

// Prints `mbt: error: …` and returns `status`.
[[gnu::format(printf, 2, 3)]] Status console_error(Status status, const char *format, ...);

// Prints what to do about the error before it.
[[gnu::format(printf, 1, 2)]] void console_hint(const char *format, ...);

// Says that there is no `kind` ("suite") called `written`, suggests the closest of `names`, which
// end with null, or else lists them; and returns STATUS_INPUT.
Status console_unknown(const char *kind, const char *written, const char *const *names);

// Sorts and prints them.
void console_diagnostics(Diagnostics *diagnostics);

// False, after a message, if `-o` names this input or a hand-written script. `input` may be null.
bool output_allowed(const Invocation *invocation, const char *input);

// Writes a command's whole result, or says why it cannot.
Status output_write(const Invocation *invocation, const GString *result);

// Flushes standard output, and reports a write to it that failed. main() does so at the end.
Status output_flush();
