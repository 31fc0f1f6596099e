// Tree to text: the only code that writes .mbt.
#pragma once

#include "lang/tree.h"

// Appends any node, from a file to a name. Only a file ends with a newline. What is less than a
// statement, such as an expression, is on one line. Comments beside and above `node` itself are
// left out, unless it is a file.
void print_node(GString *out, const Node *node);

// The same, as a string in the arena.
const char *print_to_text(Arena *arena, const Node *node);
