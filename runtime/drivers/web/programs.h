// Finding the browsers and their helpers on this machine.
#pragma once

#include "base/arena.h"

// The path of the first of these, ended by null, that is on PATH; or null.
const char *program_find(Arena *arena, const char *const *names);

// "Chromium 156.0 (/usr/bin/chromium)", as `mbt doctor` shows it; null for null.
const char *program_describe(Arena *arena, const char *path);

// The last lines that a program wrote, each after a line break, to end a message with.
const char *program_last_words(Arena *arena, const char *output);
