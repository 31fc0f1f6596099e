// A sub-model as a script that needs no other script.
#pragma once

#include "runtime/explore/graph.h"
#include "runtime/output/extract/relocate.h"

// Gives a NODE_FILE, of no use after an error. It shares nodes with the program.
Node *extract_script(const Relocation *relocation, const Graph *part);
