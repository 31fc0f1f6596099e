// Tests as numbered actions, each followed by numbered verifications.
#pragma once

#include "runtime/learn/sources.h"
#include "runtime/learn/trie.h"

// What becomes an event: one statement, or several that cannot be parted.
typedef struct {
  const Node **statements;
  uint32_t count;
  Node **data; // the literals in which actions of one shape may differ
  uint32_t data_count;
  uint32_t shape;
  const char *name; // of its event, if that is settled
} TestAction;

typedef struct {
  uint32_t action; // 0 at the start
  uint32_t *checks, check_count;
  uint32_t place; // where it leads in the tree
} Stride;

typedef struct {
  const char *name;
  Stride *strides;
  uint32_t count;
} Trace;

// Actions, shapes and checks count from 1.
typedef struct {
  Arena *arena;
  const Sources *sources;
  TestAction *actions;
  const Node **checks; // each a NODE_EXPECT
  Trace *traces;
  uint32_t action_count, shape_count, check_count, trace_count;
  // Private.
  GHashTable *action_of, *shape_of, *check_of, *purposes, *runs;
} Traces;

Traces *traces_create(const Sources *sources);

// Each gives the same number for the same text.
uint32_t traces_check(Traces *traces, const Node *expect);
uint32_t traces_action(Traces *traces, const Node **statements, uint32_t count);

// Has the tests' statements taken together wherever they spell this action.
void traces_prefer(Traces *traces, uint32_t action);

// Reads the sources' tests. With `set_up`, the steps that start every test, and that come nowhere
// else, are one action of that name.
void traces_read(Traces *traces, bool set_up);

static inline Letter traces_letter(const Traces *traces, uint32_t action) {
  return (Letter){action, traces->actions[action].shape};
}

// A statement without the comments and the blank line that it has in its test.
Node *bare_copy(Arena *arena, const Node *statement);

// Copies of an action's statements. Each datum that has one in `values` is replaced by it.
Node *action_statements(Arena *arena, const TestAction *action, Node *const *values);
