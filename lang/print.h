// Tree to text: the only code that writes .mbt.
#pragma once

#include "lang/tree.h"

// Appends any node, from a file to a name. Only a file ends with a newline.
void print_node(GString *out, const Node *node);

// The same, as a string in the arena.
const char *print_to_text(Arena *arena, const Node *node);
