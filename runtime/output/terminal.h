// A run's results for a terminal or a log, rendered from its journal.
#pragma once

#include "runtime/run/run.h"

typedef struct Terminal Terminal;

// It lives in the arena.
Terminal *terminal_create(Arena *arena, bool colour);

// Appends the whole lines, if any, that the record gives rise to. Pass each record, in order.
void terminal_render(Terminal *terminal, GString *out, json_object *record);

// Appends one line, without its end, of less than `width` columns.
void terminal_progress(GString *out, const RunProgress *progress, int width, bool colour);
