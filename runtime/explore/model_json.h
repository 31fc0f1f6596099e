// A model's states and transitions as JSON: what `mbt graph --format json` lists, what results
// keep of a model, and what every picture is drawn from.
#pragma once

#include "runtime/explore/graph.h"

// Its "transitions" are in the order of Model.transitions. If `part` is the graph of a sub-model,
// each state and transition says whether it is "kept"; it may be null.
json_object *model_to_json(const Model *model, const Graph *part);

// A sub-model as a model of its own: it lists only what is kept, and says what it is "of".
json_object *submodel_to_json(const Submodel *submodel, const Graph *part);
