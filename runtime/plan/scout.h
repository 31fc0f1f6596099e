// Searching on the fly, where a model has too many configurations to explore them all.
#pragma once

#include "runtime/explore/graph.h"

// Expands an incomplete graph along the ways that seem to lead to something new, within a budget.
// Doing it again changes nothing.
void scout_graph(Graph *graph, Diagnostics *diagnostics);
