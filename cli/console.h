// How commands speak: results to standard output or `-o`, and the rest to standard error.
#pragma once

#include "base/json.h"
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

// How a script that the command writes names `path`: from the folder of `-o`, or else from here.
const char *output_path_to(const Invocation *invocation, const char *path);

// Writes a command's whole result, or says why it cannot.
Status output_write(const Invocation *invocation, const GString *result);
Status output_json(const Invocation *invocation, json_object *document);

// Likewise, for a file of another name.
Status output_file(const char *path, const char *bytes, size_t length);

// Whether a file could not be written because of its name, or of the machine.
Status output_status(const GError *error);

// Flushes standard output, and reports a write to it that failed. main() does so at the end.
Status output_flush();
