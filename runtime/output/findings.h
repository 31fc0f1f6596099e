// What `mbt check` found, for people and for tools.
#pragma once

#include "runtime/explore/graph.h"

// Each appends one entry to an array of `mbt check --format json`. `path` is the file that is
// being checked, for a diagnostic that has no place.
void diagnostic_to_json(json_object *array, const Diagnostic *diagnostic, const char *path);
void exploration_to_json(json_object *array, const Graph *graph);

// Appends the line `model Shop: 4 states, 9 transitions, 14 configurations`.
void exploration_summarize(GString *out, const Graph *graph);

// The same two for a sub-model, which also say how much of its model it keeps.
void part_to_json(json_object *array, const Submodel *submodel, const Graph *part);
void part_summarize(GString *out, const Submodel *submodel, const Graph *part);
