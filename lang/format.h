// Text to the same text in the one style.
#pragma once

#include "lang/diagnostics.h"

// Appends the script as the printer writes it, with the kind of line ending and the byte order mark
// that it has. False, and nothing is appended, if it has syntax errors.
bool format_source(GString *out, Arena *arena, const Source *source, Diagnostics *diagnostics);
