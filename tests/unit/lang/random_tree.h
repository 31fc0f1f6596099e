// Trees of every shape that tree.h allows, with awkward names and text.
#pragma once

#include "lang/tree.h"

// `comment_count` gets the number of comments in it.
Node *random_file(Arena *arena, GRand *random, int *comment_count);
