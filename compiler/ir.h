// The IR: a whole script as flat tables, with bytecode for all that is computed. It is read-only,
// lives in the compilation's arena, and is all that exploring, planning and running read.
//
// A body that mixes the two halves of the language is lowered twice: `whole` does everything, and
// `model` only what the model needs, so it runs without an app.
#pragma once

#include "compiler/type.h"

// Bytecode (compiler/bytecode.h); run it with vm_run. In the tables below, null code does nothing.
typedef struct Code Code;

typedef struct {
  const Code *whole, *model;
} Body;

// ---- Routines and constants

typedef enum : uint8_t {
  ORIGIN_SCRIPT,  // it has `code`
  ORIGIN_RUNTIME, // `from runtime`: a function of the vm, or a keyword or query of the runner
  ORIGIN_DRIVER,  // `from driver`: a step, a read or, for a function, the description of a widget
  ORIGIN_LUA,     // `from "file.lua"`
} Origin;

typedef struct Routine {
  const char *name;
  uint32_t index;
  NodeKind kind; // NODE_KEYWORD, NODE_FUNCTION, NODE_QUERY or NODE_ORACLE
  Origin origin;
  bool attribute; // called as `x.name`; x is its first parameter
  Member *parameters;
  uint32_t parameter_count;
  const Type *result;
  const Code *code;
  const Node *node;
} Routine;

// A top-level `let`, or an end of a range. Each comes after those that it needs.
typedef struct {
  const char *name; // null for an end of a range, and for a table
  bool app_half;    // it needs `secret` or `unique`, so only a run evaluates it
  const Code *code;
  const Node *node;
} Global;

typedef struct {
  const char *name, *driver;
  uint32_t index;
  bool named_by_with; // some `with` sends steps to it
  // Takes the worker's port, and gives a record of the driver's `settings`. A setting that is not
  // given and has no default is null; one of type `keyword` is an index into `routines`.
  const Code *settings;
  const Node *node;
} App;

// `before`, `after` or `whenever`.
typedef struct {
  NodeKind kind;
  bool per_suite;
  const Code *condition; // of `whenever`
  const Code *code;
  const Node *node;
} Hook;

// ---- Models

// A model's code reads and writes an array of values: its `var`s, and after them its `memo`s. If
// it has modal states, its last `var` is a hidden one: the list of the states to return to.
typedef struct {
  const char *name;
  const Type *type;
  bool hidden;
  const Code *initial;
  const Node *node;
} Variable;

// An `invariant`, a `bound`, or a `when` after a state's name: the code gives a bool.
// An `expect` of a state: the code runs that statement.
typedef struct {
  const Code *code;
  const Node *node;
} Condition;

typedef struct State {
  const char *name;       // qualified by its parents only where two would clash
  const char *local_name; // as it is declared
  uint32_t index;
  const struct State *parent; // null at the top of the model
  const struct State *modal;  // the modal state that it is or is in, or null
  bool leaf, end;             // `end` holds for all that is inside an end state
  Body *enters;               // its `enter` blocks
  uint32_t enter_count;
  // These three are for leaves. The expectations include the inherited ones, outermost first.
  Condition *expectations;
  uint32_t expectation_count;
  uint32_t first_transition, transition_count;
  Node **members; // its own `expect`s and `enter`s, after every `extend`
  uint32_t member_count;
  const Node *node;
} State;

typedef struct {
  const char *name;
  const Type *type;
  const Code *domain; // takes the arguments before this one, and gives a list without repeats
  const Node *node;
} Parameter;

// One `on`. Its guard and its body take its arguments.
typedef struct Rule {
  const char *name;
  uint32_t index;
  uint32_t event; // into the model's `events`: the same for all rules of one name
  Parameter *parameters;
  uint32_t parameter_count;
  const Code *guard; // null: always enabled
  Body body;
  const char **tags;
  uint32_t tag_count;
  uint32_t outcome_count;   // more than 1 if the app decides
  const Node *block;        // its body, which an `override` may have taken over; or null
  const Node *implied_step; // the call of a keyword, if the body has no step; or null
  const Node *node;
} Rule;

// One rule, in one leaf state, with one outcome. A leaf's transitions are next to each other, and
// so are the outcomes of one rule, in the order in which they are written.
typedef struct Transition {
  uint32_t index, outcome;
  const Rule *rule;
  const State *from;
  const State *to;       // a leaf; null for `-> previous`
  const State *named;    // what its arrow names: `to` or a parent of it; null with no such arrow
  const State **entered; // those whose `enter` runs, outermost first
  uint32_t entered_count;
  // The `var`s on which the domains, the guard and the result depend, and those that may change;
  // ascending. Every variable in `writes` is in `reads`.
  uint32_t *reads, *writes;
  uint32_t read_count, write_count;
} Transition;

typedef struct Model {
  const char *name;
  uint32_t index;
  Variable *variables;
  uint32_t var_count, variable_count; // without and with the memos
  State *states;                      // a parent comes before its children
  uint32_t state_count;
  const State *start; // a leaf
  bool has_end, has_modal;
  const char **events;
  uint32_t event_count;
  Rule *rules;
  uint32_t rule_count;
  Transition *transitions;
  uint32_t transition_count;
  Condition *invariants, *bounds;
  uint32_t invariant_count, bound_count;
  const Node *node;
} Model;

// ---- Parts and weights of models

// `Catalog when len(cart) == 2`. The state need not be a leaf.
typedef struct {
  const State *state;
  const Code *condition; // or null
  const Node *node;
} Destination;

typedef struct Submodel {
  const char *name;
  uint32_t index;
  const Model *model;
  const struct Submodel *parent; // if it is a part of another sub-model
  Destination *to, *via;
  uint32_t to_count, via_count;
  const bool *without; // for each transition; or null
  const Code *detour;  // gives an int; null for 0, and for `any`
  bool any_detour;
  const Node *node;
} Submodel;

constexpr uint32_t WEIGHT_UNSET = UINT32_MAX;

// A named set starts with the entries of the model's unnamed one, which count where it is silent.
typedef struct {
  const char *name; // or null
  const Model *model;
  Condition *entries; // each gives a real, and its node is the NODE_ENTRY
  uint32_t entry_count;
  const uint32_t *entry_of; // for each transition: its most specific entry, or WEIGHT_UNSET
  const Node *node;
} Weights;

// ---- Tests and suites

// A step of a `test … of Model`.
typedef struct {
  uint32_t event;
  uint32_t argument_count;
  const State *outcome; // the leaf after `->`, or null
  const Node *node;
} EventCall;

typedef struct {
  const Model *model;       // after `of`, or null
  const Submodel *submodel; // if that is what `of` names; `model` is then its model
  const Code *rows; // gives the list after `for … in`, or is null; `name` and `body` take one row
  const Code *name;
  Body body; // `body.model` makes only the event calls; both may read the model's variables
  const char **tags;
  uint32_t tag_count;
  const Node *node;
} TestCase;

// `transitions by len(cart)`, `sequences(3)`. The names are those of `settings cover`.
typedef struct {
  const char *name;
  const Code *size; // what is in the parentheses, or null
  const Code *by;   // reads the variables, or is null
  const Node *node;
} Criterion;

typedef enum : uint8_t {
  TERM_NUMBER,
  TERM_COVERED,
  TERM_WEIGHTED,
  TERM_DIVERSITY,
  TERM_STEPS,
  TERM_ARITHMETIC,
} TermKind;

// An objective, or a part of one.
typedef struct Term {
  TermKind kind;
  const Code *number;  // gives a real
  Criterion criterion; // of TERM_COVERED and TERM_WEIGHTED
  Operator op;         // OPERATOR_NEGATE has only `left`
  const struct Term *left, *right;
  const Node *node;
} Term;

typedef struct {
  const char *name; // null for the suite that a model with none is given
  const Model *model;
  const Submodel *submodel; // or null
  Criterion *criteria;
  uint32_t criterion_count;
  Destination *destinations; // `reach`
  uint32_t destination_count;
  const Term *objective; // or null
  bool minimize;
  const Weights *weights; // the set that it names, or else the model's unnamed one; or null
  const bool *without;    // for each transition; or null
  const Code *settings;   // gives a record of `settings suite`; node_entry finds where one is set
  const Node *node;       // the model's, if there is no name
} Suite;

typedef struct Program {
  const Source **sources; // the script first; then all that it uses, but for the standard library
  uint32_t source_count;
  Node **declarations; // checked; those of a used file come before those of its user
  size_t declaration_count;
  Global *globals;
  uint32_t global_count;
  Routine **routines;
  uint32_t routine_count;
  const Routine **oracles; // those to check after every event
  uint32_t oracle_count;
  App *apps;
  uint32_t app_count;
  Hook *hooks;
  uint32_t hook_count;
  Model **models;
  uint32_t model_count;
  Submodel **submodels; // each after its parent
  uint32_t submodel_count;
  Weights **weights;
  uint32_t weights_count;
  TestCase *tests;
  uint32_t test_count;
  Suite *suites;
  uint32_t suite_count;
} Program;

// Whether an expression asks the app for anything.
bool node_reads_app(const Node *node);

// Whether `state` is `ancestor` or lies inside it.
bool state_within(const State *state, const State *ancestor);

// False for the standard library.
bool program_has_source(const Program *program, const Source *source);

// Appends the whole IR, as `mbt compile` shows it.
void program_list(GString *out, const Program *program);
