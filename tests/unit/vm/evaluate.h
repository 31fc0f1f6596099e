// Running real scripts from a test.
#pragma once

#include "runtime/vm/vm.h"

// Null, with diagnostics, if it has an error or a fault.
Script *load_text(Arena *arena, const char *path, const char *text, Diagnostics *diagnostics);

// The spelling of an expression's value, or "error: " and the first message.
const char *evaluate(Arena *arena, const char *declarations, const char *expression);

typedef struct {
  const char *expression, *expected;
} Example;

// Checks each example up to an empty one.
void check_examples(const char *declarations, const Example *examples);
