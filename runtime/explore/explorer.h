// What a graph needs while it grows. Private to this folder.
#pragma once

#include "runtime/explore/calls.h"
#include "runtime/explore/store.h"

// One rule in one leaf, with all of its outcomes.
typedef struct {
  const uint64_t *reads; // the bits of a key on which its effects depend; null until it is needed
  int32_t credit;        // its effects are memoised while this is positive
  bool contested;        // the leaf has another rule for the same event
} Choice;

// What one action does to a configuration is `keys.width + 1` words: the action's number, and then
// the bits that it flips in the key.
typedef struct {
  uint64_t *words;
  size_t count, capacity; // in effects
} Effects;

// A run of memoised effects.
typedef struct {
  uint32_t first, count;
} Memo;

// The last rule that was enabled for an event and its arguments, and where.
typedef struct {
  uint32_t configuration;
  const Rule *rule;
} Claim;

typedef enum : uint8_t {
  STOP_NONE,
  STOP_CONFIGURATIONS,
  STOP_MEMORY,
  STOP_WORK,
  STOP_FAULT, // code met a limit of the vm, and would be as slow in every other configuration
  STOP_CANCELLED,
} Stop;

typedef struct {
  uint64_t configurations, memory, work;
} Limits;

typedef struct Explorer {
  Graph *graph;
  Store *store;
  const Model *model;
  Arena *arena;
  Diagnostics *diagnostics;
  GHashTable *reported; // the places that have had their error
  Vm *vm;
  Limits limits;
  const atomic_bool *cancel;
  uint64_t call_count; // of those that have been tried
  uint64_t next_look;  // the work at which the limits are next checked
  Stop stopped;
  bool had_fault; // so the graph may lack what the model is meant to reach
  uint32_t expanded_count;
  size_t edge_capacity;

  // The configuration that is being expanded.
  uint32_t current;
  uint64_t *key;
  Value *variables;
  bool unpacked; // `variables` are its own
  Calls calls;
  Effects effects;

  Choice *choices; // by the transition of the first outcome
  Rows memo_keys;  // a key's bits that a choice reads, and then that choice
  uint64_t *memo_key;
  Memo *memos;
  Effects memoised;

  Pool argument_lists, argument_parts;
  Rows action_keys;       // a transition and a list of arguments
  Rows call_keys;         // an event and a list of arguments
  uint32_t *plain_action; // for each transition without parameters: its action plus one, or 0
  uint32_t *action_calls; // for each action of a contested choice
  Claim *claims;          // for each call
  bool *enabled;          // for each rule: it was enabled somewhere, if only to break a bound
} Explorer;

static inline uint64_t explorer_work(const Explorer *explorer) {
  constexpr uint64_t WORK_FOR_A_CALL = 10;
  return vm_work(explorer->vm) + WORK_FOR_A_CALL * explorer->call_count;
}

// Sets `stopped` if the limit of memory or of work is passed, or if exploring is cancelled.
void explorer_check_limits(Explorer *explorer);

// ---- effects.c

void effects_init(Explorer *explorer);
void effects_clear(Explorer *explorer);
size_t effects_size(const Explorer *explorer);

// Lists in `effects` all that can happen in the current configuration, and reports the errors on
// the way. It stops early when `stopped`.
void effects_list(Explorer *explorer);

// ---- errors.c: each marks the configuration, and reports a place in the script only once

// The vm's fault: in `step` if that is not null, else in a condition or domain there.
void report_fault(Explorer *explorer, uint32_t configuration, const Step *step);
void report_broken_invariant(Explorer *explorer, uint32_t configuration,
                             const Condition *invariant);
void report_overlap(Explorer *explorer, const Rule *earlier, const Action *later);
void report_start_out_of_bounds(const Explorer *explorer, const Condition *bound);

// Adds a note that says where a test is after its shortest way to the configuration, with that
// test. `last` is one more step for it, or null.
void note_trace(Diagnostic *diagnostic, const Graph *graph, uint32_t configuration,
                const Step *last, const char *name);

// ---- warnings.c

void warn_of_limit(const Explorer *explorer);
void warn_of_unused_parts(const Explorer *explorer);
void warn_of_dead_ends(const Explorer *explorer);
