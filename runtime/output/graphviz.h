// Graphviz's `dot`, as a child process: mbt starts and works without it.
#pragma once

#include "base/arena.h"

#define GRAPHVIZ_REMEDY "install it to draw models (on Debian: apt install graphviz)"

// Its version and its place, or null if it is not on PATH.
const char *graphviz_find(Arena *arena);

// Lays out a graph in the DOT language, and appends it as an SVG document. It gives up after that
// many seconds. The error is G_SPAWN_ERROR_NOENT if there is no Graphviz.
bool graphviz_draw(GString *out, const GString *dot, int seconds, GError **error);
