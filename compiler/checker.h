// What the compiler's own files share.
//
// All names are declared first. Then each declaration is resolved when something first needs it,
// which finds cycles and puts the globals in a safe order. Resolving checks a tree, annotates it
// and, while the script has no error, lowers it at once.
#pragma once

#include "compiler/index.h"

// What running a node may involve: the bits of Node.effects.
typedef enum : uint32_t {
  EFFECT_APP_VALUE = 1 << 0, // a value of the app half: a read, a memo, a secret, a step's result
  EFFECT_READS = 1 << 1,     // asks the app, so the answer may change by itself
  EFFECT_STEP = 1 << 2,      // calls a keyword
  EFFECT_ACTS = 1 << 3,      // calls a keyword that may change the app
  EFFECT_EXPECTS = 1 << 4,
  EFFECT_MODEL = 1 << 5,   // assigns a `var`, or calls an event
  EFFECT_INDEXES = 1 << 6, // may be out of bounds, which exploring can find
  EFFECT_DAMAGED = 1 << 7, // a statement did not parse

  EFFECTS_OF_APP = EFFECT_APP_VALUE | EFFECT_READS | EFFECT_STEP | EFFECT_ACTS | EFFECT_EXPECTS,
} Effect;

typedef enum : uint8_t {
  SPACE_VALUES,
  SPACE_TYPES,
  SPACE_STEPS,
  SPACE_FUNCTIONS,
  SPACE_ATTRIBUTES,
  SPACE_ORACLES,
  SPACE_APPS,
  SPACE_MODELS,
  SPACE_SETTINGS,
  SPACE_SUITES,
  SPACE_WEIGHTS,
  SPACE_COUNT,
} Space;

typedef enum : uint8_t {
  SYMBOL_GLOBAL,
  SYMBOL_LOCAL,
  SYMBOL_VAR,
  SYMBOL_MEMO,
  SYMBOL_MEMBER,
  SYMBOL_NULL,
  SYMBOL_TYPE,
  SYMBOL_ROUTINE,
  SYMBOL_EVENT,
  SYMBOL_APP,
  SYMBOL_MODEL,
  SYMBOL_SUBMODEL,
  SYMBOL_SUITE,
  SYMBOL_WEIGHTS,
  SYMBOL_MERGE,
} SymbolKind;

typedef enum : uint8_t { PROGRESS_NONE, PROGRESS_STARTED, PROGRESS_DONE } Progress;

constexpr int MODULE_LIMIT = 16;

// A module of the standard library.
typedef struct {
  const char *name; // null until it is loaded
  uint32_t index;
  uint32_t offers; // a bit for itself, and for each module that it uses
} Module;

typedef struct Symbol Symbol;
typedef struct Outline Outline;

// Where in the script the checker is.
typedef struct Context {
  const Module *module;      // null in the user's script
  const Symbol *declaration; // the one that is being resolved, if this is its outermost context
  Symbol *routine;           // the one whose body this is, unless it is an oracle of the script
  bool may_return;
  Outline *model;           // the one whose variables can be read, or null
  bool assigns;             // the body of an event, or an `enter`
  bool calls_events;        // the body of a `test … of`
  const Symbol *app;        // of the innermost `with`
  const Node *decider;      // the innermost `if` or `for` that the app decides, or null
  const Node *verification; // the latest call that is a whole `expect`, and needs no result
  Symbol *locals;           // the latest first
  uint32_t local_count;
  uint32_t effects; // of what has been checked of the current node
  struct Context *outer;
} Context;

struct Symbol {
  SymbolKind kind;
  Progress progress;
  bool damaged; // a part of its signature did not parse
  const char *name;
  Node *node;
  const Module *module; // null if the script declares it
  const Type *type;
  uint32_t effects; // of using it
  uint32_t index;   // of a global, variable, event or app; the register of a local
  Symbol *next;     // another of this name: an overload, or one that it hides
  union {
    const Member *member;
    struct {
      Outline *outline;
      Submodel *submodel;
      const Node **extensions;
      size_t extension_count;
    };
    Weights *weights;
    const Module *driver;
    struct {
      Routine *routine;
      // For each module: a step or query of its driver that this sends to the caller's app.
      const Symbol **needs;
    };
    struct {
      const Context *context;
      Symbol *earlier;
    };
  };
};

// A call, with each parameter given its argument.
typedef struct Call {
  const Symbol *callee; // a routine, an event, a record; or the global that holds a table
  const Member *parameters;
  Node **arguments; // null where the default counts
  uint32_t count;
  const Node *timeout;
  const EventCall *event;
} Call;

typedef struct Compiler {
  Arena *arena;
  Diagnostics *diagnostics;
  CompileOptions options;
  Program *program;
  Index *index; // if there is one, nothing is lowered
  Module modules[MODULE_LIMIT];
  GHashTable *files; // the real paths of those that are loaded
  Symbol **symbols;  // of the top level, the library's too
  size_t symbol_count;
  GHashTable *script[SPACE_COUNT], *library[SPACE_COUNT], *locals;
  GHashTable *damaged; // the names whose declarations did not parse
  bool incomplete;     // a `use` failed, so any name may be missing for that reason
  const Symbol **apps; // those that get the steps outside any `with`
  size_t app_count;
  Context *context;
  int depth;
  size_t earlier_errors; // those that `diagnostics` came with
} Compiler;

static inline bool has_errors(const Compiler *compiler) {
  return compiler->diagnostics->error_count > compiler->earlier_errors;
}

// Notes that `name` stands for `declaration`. Any of the three may be null.
static inline void mention(Index *index, const Node *name, const Node *declaration) {
  if (index && name && declaration)
    arena_push(index->arena, index->mentions, index->mention_count, (Mention){name, declaration});
}

// Gives a name its symbol, which may be null, and returns that.
static inline Symbol *refer(Compiler *compiler, Node *name, Symbol *symbol) {
  mention(compiler->index, name, symbol ? symbol->node : nullptr);
  return name->symbol = symbol;
}

// ---- context.c

// Checks in `context` until the end of the C block.
#define USE_CONTEXT(compiler, ...)                                                                 \
  Context entered_context = {__VA_ARGS__};                                                         \
  [[gnu::cleanup(context_leave), maybe_unused]] Compiler *leaving_compiler =                       \
      context_enter(compiler, &entered_context)
Compiler *context_enter(Compiler *compiler, Context *context);
void context_leave(Compiler **compiler);

// Counts a level of the checker's own recursion; false, with an error, if there are too many.
// After true, decrement `depth`.
bool descend(Compiler *compiler, const Node *node);

// Collects effects from here until effects_end, which stores them in the node.
uint32_t effects_begin(Compiler *compiler);
void effects_end(Compiler *compiler, Node *node, uint32_t outer);

// The innermost part of a checked tree that has one of the effects.
const Node *effect_source(const Node *node, uint32_t effects);

// An error unless the checked tree is of the model half. `what` is "a guard".
void require_pure(Compiler *compiler, const Node *node, const char *what);
// Adds the notes that say how `node` depends on the app.
void explain_app_value(Diagnostic *diagnostic, const Node *node);
// An error if the checked tree has one of the effects: "`x` …, which `what` cannot do".
bool forbid_effects(Compiler *compiler, const Node *node, uint32_t effects, const char *what);

[[gnu::format(printf, 3, 4), gnu::returns_nonnull]] Diagnostic *
error_at(Compiler *compiler, const Node *node, const char *format, ...);

// A node's text, cut short to fit in a message.
const char *excerpt(Arena *arena, const Node *node);

GHashTable *name_table(Compiler *compiler);

// ---- modules.c

void load_modules(Compiler *compiler, const Source *source);

// Null, with an error at `name`, if there is no such module.
const Module *load_module(Compiler *compiler, const Node *name);

// The name of a module, not yet loaded, that has such a routine; or null.
const char *module_offering(Compiler *compiler, const char *name);

// The file that a NODE_STRING names, from the folder of its own. Reading reports its failure.
const char *path_beside(Compiler *compiler, const Node *string);
Source *read_beside(Compiler *compiler, const Node *string);

// ---- robot.c

// Whether a keyword that nothing declares is Robot Framework's to find.
bool steps_go_to_robot(Compiler *compiler);

// A keyword `from driver` that takes just the arguments of this step or call.
Symbol *robot_keyword(Compiler *compiler, const Node *call, Node *name);

// ---- names.c

// The text of a NODE_NAME; null for anything else, such as what did not parse.
const char *name_of(const Node *node);

Symbol *symbol_new(Compiler *compiler, SymbolKind kind, Node *node);
void declare(Compiler *compiler, const Module *module, Node *node);
void report_duplicate(Compiler *compiler, const Node *name, const Node *earlier);

// What the current context sees of the top level: the script's symbols, then the library's.
Symbol *lookup(Compiler *compiler, Space space, const char *name);
Symbol *lookup_local(Compiler *compiler, const char *name);
Symbol *lookup_variable(const Outline *model, const char *name);

// The node's name is declared until forget_locals goes back past it. A parameter's register is the
// number of locals before it.
Symbol *declare_local(Compiler *compiler, Node *node, const Type *type, uint32_t effects);
void forget_locals(Compiler *compiler, uint32_t count);

// "there is no WHAT `name`", with a suggestion from the space. It is left unsaid if the name's
// declaration has an error of its own.
Diagnostic *report_unknown(Compiler *compiler, const Node *name, Space space, const char *what);
// Likewise, with the suggestion that the caller found.
Diagnostic *report_misspelt(Compiler *compiler, const Node *name, const Spelling *spelling,
                            const char *what);
bool suggestions_wanted(const Compiler *compiler);
void consider_names(Compiler *compiler, Spelling *spelling, GHashTable *table);
void consider_members(Compiler *compiler, Spelling *spelling, const Type *type);
void consider_space(Compiler *compiler, Spelling *spelling, Space space);

// ---- declarations.c, annotations.c

// Makes a top-level symbol ready for use at `use`. False if it depends on itself.
bool resolve(Compiler *compiler, Symbol *symbol, const Node *use);

// Lowers a checked expression as a new global, and gives its index.
uint32_t add_global(Compiler *compiler, const char *name, const Node *declaration,
                    const Node *value, const Type *type);

void add_routine(Compiler *compiler, Routine *routine);

const Type *resolve_type(Compiler *compiler, Node *node);
void resolve_record(Compiler *compiler, Symbol *symbol);
// A parameter or a field, with its default checked.
Member resolve_member(Compiler *compiler, Node *parameter);
// `type`; or an error, past TYPE_DEPTH_LIMIT.
const Type *limit_depth(Compiler *compiler, const Node *node, const Type *type);

// Checks the `type?` and `value` of a `let`, `var` or `memo`, and gives its type.
const Type *check_initializer(Compiler *compiler, Node *node);

// ---- expressions.c, collections.c, operators.c, calls.c, statements.c

// `hint`, which may be null, is the type that the place wants: it settles what is ambiguous.
const Type *check_expression(Compiler *compiler, Node *node, const Type *hint);
// Likewise, for a place that needs a value, which a keyword may lack.
const Type *check_value(Compiler *compiler, Node *node, const Type *hint);
void check_as(Compiler *compiler, Node *node, const Type *type);
void check_condition(Compiler *compiler, Node *node);

// Makes a checked expression fit `type`, or reports that it does not.
bool coerce(Compiler *compiler, Node *node, const Type *type);

// Adds a hint on how to get a `wanted` from the checked expression, if there is a usual way.
void hint_conversion(Diagnostic *error, const Node *node, const Type *wanted);

// For messages: the type of a checked expression, and "`a`, `b`, `c`".
const char *spelling_of(Compiler *compiler, const Node *node);
const char *member_list(Arena *arena, const Type *type);

// What a name means as a value, or null.
Symbol *lookup_value(Compiler *compiler, const char *name, const Type *hint);

// The type that both checked expressions are made to fit; an error if there is none.
const Type *unify(Compiler *compiler, Node *left, Node *right);

const Type *check_list(Compiler *compiler, Node *node, const Type *hint);
const Type *check_comprehension(Compiler *compiler, Node *node, const Type *hint);
const Type *check_map(Compiler *compiler, Node *node, const Type *hint);
// Whether a key of a map is a word that stands for its own text.
bool is_bare_key(const Node *key);
const Type *check_index(Compiler *compiler, Node *node);

// Checks the collection of a NODE_EACH, and gives the type of its items.
const Type *check_items(Compiler *compiler, Node *each);
// Likewise, and declares its name.
void check_each(Compiler *compiler, Node *each);

const Type *check_unary(Compiler *compiler, Node *node);
const Type *check_binary(Compiler *compiler, Node *node, const Type *hint);
// The rest of `subject op value`, for an arithmetic operator, once the subject is checked.
const Type *check_right_side(Compiler *compiler, Node *node);

const Type *check_call(Compiler *compiler, Node *node, const Type *hint);
const Type *check_field(Compiler *compiler, Node *node);
void check_step(Compiler *compiler, Node *node);

// Chooses among resolved candidates, and binds the arguments. `self` is what comes
// before the dot of an attribute, or null.
const Type *call_one_of(Compiler *compiler, Node *node, Node *name, Node *self,
                        Symbol *const *candidates, size_t count);

// Finds the errors in the arguments of a call that has no callee.
void check_arguments_alone(Compiler *compiler, Node *arguments);

// Whether a resolved routine can be called as `.name` on a value of the type.
bool has_attribute(const Type *type, const Symbol *attribute);

const Member *record_field(const Type *record, const char *name);

// The event that a step of a `test … of` names, or null.
Symbol *lookup_event(const Outline *model, const char *name);
void check_event_call(Compiler *compiler, Node *step, Symbol *event);

// Reports the steps and queries of `callee` that the app in use has no driver for.
void check_driver(Compiler *compiler, const Node *place, const Symbol *callee);

// `csv("users.csv")`
const Type *check_table(Compiler *compiler, Node *call, const Type *hint);
// A field of a table's row, whatever its letter case and spacing.
const Member *table_column(const Type *row, const char *name);

void check_statement(Compiler *compiler, Node *node);

// An error, "the app cannot decide whether WHAT", inside an `if` or a `for` that reads the app.
void require_undecided(Compiler *compiler, const Node *node, const char *what);

// ---- settings.c, tests.c, suites.c, submodels.c, weights.c

// Checks the NODE_ENTRYs of `body` against `settings NAME`, and lowers the record that they make.
const Code *compile_settings(Compiler *compiler, const char *name, const Node *owner, Node *body);

const Type *settings_type(Compiler *compiler, const char *name);
bool type_is_special(const Type *type, const char *name);

// Ended by null.
extern const char *const SUBMODEL_SETTINGS[];

// The name of an entry of `body`. Null, with an error, if it has none or is not the first with it.
const char *setting_name(Compiler *compiler, const Node *body, const Node *entry);

// Each checks and lowers an expression of the model half. `what` is for the error: "a guard".
const Code *compile_constant(Compiler *compiler, Node *value, const Type *type, const char *what);
const Code *compile_condition(Compiler *compiler, Node *condition, const char *what);

void declare_app(Compiler *compiler, Symbol *symbol);
void choose_apps(Compiler *compiler);
void compile_app(Compiler *compiler, Symbol *symbol);
void compile_hook(Compiler *compiler, Node *node);
void compile_test(Compiler *compiler, Node *node, GHashTable *names);
void compile_suite(Compiler *compiler, Symbol *symbol);
void add_default_suites(Compiler *compiler);
void compile_submodel(Compiler *compiler, Symbol *symbol);
void compile_weights(Compiler *compiler, Symbol *symbol);

const char **tag_texts(Compiler *compiler, const Node *node, uint32_t *count);
