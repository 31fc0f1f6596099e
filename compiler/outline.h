// A model while it is put together: the tree of its states, which `extend` may still change.
#pragma once

#include "compiler/checker.h"

constexpr uint32_t STATE_DEPTH_LIMIT = 100;

typedef struct Branch Branch;

// Where an arrow leads.
typedef struct {
  Node *path;
  Branch *state; // null until it is found, and for `previous`
} Arrow;

typedef struct {
  const char *name;
  Node *node;
  Node *parameters, *body; // an `override` may take these from what it replaces
  Branch *owner;
  Arrow *arrows;
  uint32_t arrow_count;
  const char *keyword; // that a body with no step calls; a `rename` leaves it alone
  bool removed;
  Rule *rule;
} On;

// A state, or the model itself at the root.
struct Branch {
  const char *name;
  Node *node;
  Branch *parent;
  Branch **children;
  On **ons;
  Node **members; // each `expect` and `enter`
  uint32_t child_count, on_count, member_count, depth;
  bool removed, starts;
  Branch *joined; // the state that took its place

  // Set once the outline is final.
  State *state;
  Branch *start; // the child that an arrow to this state leads to, or null
  Condition *expectations;
  uint32_t expectation_count;
  uint32_t first_transition, end_transition; // those of all its leaves
};

struct Outline {
  Branch *root;
  Index *index;          // the compiler's
  GHashTable *children;  // a set of Branches, by parent and name
  GHashTable *namesakes; // from a name to all that have it or have had it
  On **ons;
  Node **members; // each `var`, `memo`, `invariant` and `bound`
  uint32_t on_count, member_count;
  uint32_t followed; // the arrows of this many `on`s have been looked for
  bool damaged;      // a part did not parse, so what is missing may be there

  Model *model;
  Branch **states;               // by State.index
  GHashTable *variables;         // of Symbols
  GHashTable *events;            // of Symbols: one for each list of parameter types
  GHashTable *old_events;        // from the name that a `rename` took away to the one that it gave
  GHashTable *by_event, *by_tag; // of the indices of transitions; made when first needed
  bool has_suite;
};

// ---- outline.c, extensions.c

Outline *outline_create(Compiler *compiler, const Symbol *model);
void add_member(Compiler *compiler, Outline *outline, Branch *branch, Node *member);
On *add_on(Compiler *compiler, Outline *outline, Branch *branch, Node *node);
void apply_extension(Compiler *compiler, Outline *outline, const Node *extension);

// Finds where the new arrows lead, before a `rename` can change what their words mean.
void follow_arrows(Outline *outline);

// ---- paths.c

// Lists the state under its present name. False, with an error at `name`, if a sibling has it.
bool index_state(Compiler *compiler, Outline *outline, Branch *branch, const Node *name);
bool has_namesake(const Outline *outline, const Branch *branch);

// The state that a path names from inside `scope`, or null. It may be removed, or the root.
Branch *seek_state(const Outline *outline, const Node *path, const Branch *scope);
// Likewise, but anything other than a state of the model is an error.
Branch *find_state(Compiler *compiler, const Outline *outline, const Node *path,
                   const Branch *scope);

// The leaf that an arrow to this state leads to. Null, with an error, if a `start` is missing.
const Branch *start_leaf(Compiler *compiler, const Outline *outline, const Branch *branch);

// The state itself, or the one that it was joined into.
Branch *survivor(Branch *branch);

// With all of its parents: `Inside.Catalog`.
const char *full_name(Arena *arena, const Branch *branch);

// The last word of a path, as a node.
const Node *last_name(const Node *path);

// ---- models.c, events.c, transitions.c

void compile_model(Compiler *compiler, Symbol *symbol);
void compile_rules(Compiler *compiler, Outline *outline);
void build_transitions(Compiler *compiler, Outline *outline);

// The name of a model that has such a variable, or null.
const char *model_with_variable(Compiler *compiler, const char *name);

// What follows `of`: null, with an error, unless it is a model or a sub-model.
Outline *find_model(Compiler *compiler, Node *name, const Submodel **submodel);

// ---- selections.c

// The transitions that a tag, an event, a state or `State.event` stands for.
typedef struct {
  uint32_t *transitions;
  uint32_t count;
  const Branch *state; // if it names just a state; the transitions are then those that leave it
  uint32_t rank;       // higher is more specific
} Selection;

Selection select_transitions(Compiler *compiler, Outline *outline, const Node *selector);

// `without: [log_out, @slow]`
const bool *compile_without(Compiler *compiler, Outline *outline, const Node *list);

// Appends each of a list of paths and NODE_WHENs.
void compile_destinations(Compiler *compiler, Outline *outline, Node *first,
                          Destination **destinations, uint32_t *count);

// The items of `[a, b]`, or else the value alone.
Node *listed(const Node *value);

// The set that a suite names, or the model's unnamed one if `name` is null. Null if there is none.
const Weights *find_weights(Compiler *compiler, const Outline *outline, const Node *name);
