// What a criterion is: something that watches a walk, step by step, and says which of its goals
// each step meets. It numbers its goals as it likes, from 0 up; such a number is a subject.
//
// To add one, define a CriterionKind in this folder, list it in criteria.c, and give it a field of
// `settings cover` in stdlib/suite.mbt. `by`, every search and every report then work with it.
#pragma once

#include "runtime/explore/table.h"
#include "runtime/plan/goals.h"

typedef struct Watcher Watcher;

// Any function but `describe` may be null.
typedef struct {
  const char *name;
  // Sets `self` and `first_memory`, and declares goals.
  void (*prepare)(Watcher *watcher);
  // Meets the goals of taking an edge, and gives what to remember after it. A memory of 0 must be
  // safe at any time: it knows nothing of the way so far.
  uint32_t (*step)(Watcher *watcher, uint32_t memory, uint32_t edge, const Action *action);
  // Meets the goals of being in a configuration, the start included.
  void (*visit)(Watcher *watcher, uint32_t configuration);
  const char *(*describe)(Arena *arena, const Watcher *watcher, uint32_t subject, Span *span);
  // For a goal that is made of several transitions: the mean of their weights.
  double (*weigh)(const Watcher *watcher, uint32_t subject, const double *weights);
  bool several;        // one step may meet more than one of its goals
  const char *smaller; // how to ask for fewer goals, or null
} CriterionKind;

struct Watcher {
  Arena *arena;
  const Graph *graph;
  const Suite *suite;
  Diagnostics *diagnostics;
  Span span;    // of the criterion in the suite
  int64_t size; // the 3 of `sequences(3)`
  void *self;
  uint32_t first_memory;
  bool failed;    // set it after reporting an error
  bool cut_short; // set it if goals may have been overlooked
  // The rest is for goals.c.
  const CriterionKind *kind;
  const Criterion *criterion; // null for `reach`
  const char *name;
  struct Finder *finder;
  struct Subject *subjects;
  uint32_t subject_count;
  Pool *values;       // of `by`
  uint32_t *value_of; // for each configuration
  Rows *valued;       // pairs of a subject and a value
  uint32_t *valued_goals;
};

// Makes a goal of a subject even if no walk meets it, so that a plan has to explain why. `state` is
// a place where it could be met; a subject may be declared for several.
void watcher_declare(Watcher *watcher, uint32_t subject, const State *state);

// From `step` and `visit`: at most once for each subject.
void watcher_meet(Watcher *watcher, uint32_t subject);

// Runs code on the variables of a configuration. False after reporting a fault.
bool watcher_evaluate(Watcher *watcher, const Code *code, uint32_t configuration, Value *result);

// Reports that the criterion has too many goals for `limit`.
void watcher_overflow(Watcher *watcher, uint32_t limit);

// Empty tables that last as long as the arena.
Rows *watcher_rows(Watcher *watcher, uint32_t width);
Pool *watcher_pool(Watcher *watcher);

// "`pay -> Paid`": the outcome is named only where the app decides.
const char *transition_spelling(Arena *arena, const Transition *transition);

// "`pay`, `retry` from `Catalog`"
const char *transitions_spelling(Arena *arena, const Transition *const *transitions, size_t count);

// The compiler lets no other name through.
const CriterionKind *criterion_kind(const char *name);

extern const CriterionKind REACH;
