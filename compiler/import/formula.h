// The part of Python's and JavaScript's expressions that conditions, guards and actions use.
#pragma once

#include "compiler/import/terms.h"

typedef struct Formulas Formulas;

// How a tool's formulas reach its variables. Only `name` is needed.
struct Formulas {
  Arena *arena;
  bool python;
  void *scope;
  // A bare name with its dots, or with its `$`.
  Term (*name)(const Formulas *formulas, const char *name);
  // The `${…}` at `*at`, which it moves past that.
  Term (*reference)(const Formulas *formulas, const char **at);
  // What stands between quotes, which may hold references.
  Term (*quoted)(const Formulas *formulas, const char *text);
};

// Nothing, unless all of the text has a translation.
Term formula_translate(const Formulas *formulas, const char *text);

// The same, as a condition.
Node *formula_condition(const Formulas *formulas, const char *text);
