// Robot Framework's files, and what their translation shares. Keyword tables are read into the same
// form.
#pragma once

#include "compiler/import/commands.h"
#include "compiler/import/formula.h"
#include "compiler/sheet.h"

// A statement or a setting, with the lines that continue it. One that is absent has no source.
typedef struct {
  const char **cells;
  uint32_t count;
  StepRole role;
  Span span;
} Row;

typedef struct RobotFile RobotFile;
typedef enum { NOT_BEGUN, BEGUN, FINISHED } Stage;

// A test, a keyword or a variable.
typedef struct Definition {
  const char *name; // a variable's is without its sign and braces
  RobotFile *file;
  Span span;
  Row *rows;
  uint32_t row_count;
  Row arguments, setup, teardown, template, tags, documentation, returned; // without `[Setting]`
  char sign;           // of a variable: `$`, `@` or `&`
  const char *formula; // of a variable in a Python file
  struct Definition *namesake;

  Stage stage;
  Term value;            // how a variable is read. Of a keyword, the sort of its result
  bool in_run;           // the variable's value is known only in a run
  Node *keyword;         // the translation
  GRegex *pattern;       // of a keyword with arguments in its name
  Parameter *parameters; // those first
  const char **defaults;
  size_t parameter_count, embedded_count;
} Definition;

struct RobotFile {
  const Source *source;
  bool named;   // it is to be imported, and not only used by another
  Row *imports; // with the setting's name
  Row suite_setup, suite_teardown, setup, teardown, template, tags, default_tags, documentation;
  Definition **tests, **keywords, **variables;
  uint32_t import_count, test_count, keyword_count, variable_count;

  RobotFile **resources;
  uint32_t resource_count;
  uint32_t libraries;  // a bit for each Library, its resources' too
  GHashTable *visible; // itself and all its resources, each to its rank from 1
  RobotFile **suites;  // to which it is visible
  uint32_t suite_count;
  GHashTable *callees, *variable_of; // what names have been found to mean here
};

typedef struct Robot {
  RobotFile **files;
  Definition **embedded;
  const char **varying; // variables to which suites give different values
  uint32_t file_count, embedded_count, varying_count;
  uint32_t any_libraries;
  GHashTable *file_of;              // by source
  GHashTable *keywords, *variables; // by plain_name, to the first of the namesakes
  GHashTable *assigned;             // the variables that `Set Suite Variable` and the like set
  GHashTable *is_varying, *delegates;
  int depth; // of keywords and variables that are being translated
} Robot;

typedef struct Local {
  const char *key, *name; // with no name, it has been set for more than this body
  Sort sort;
  struct Local *outer;
} Local;

// One body under translation.
typedef struct {
  Importer *importer;
  Arena *arena;
  RobotFile *file;
  Definition *owner;         // null in a set-up
  bool in_keyword, in_table; // the table is that of the variables
  bool in_run;               // something has been read that only a run knows
  const char *template;
  const char *keyword_name;
  Local *locals, *parameters;
  GHashTable *names;  // of the locals
  GHashTable *stored; // locals that outlast the block in which they are set
  Term *returns;      // the statements, each with the sort of its value
  uint32_t return_count;
  const char *loop;  // the variable that tells of a BREAK or a CONTINUE
  uint32_t jumps;    // how many of those there have been
  uint32_t native;   // GUI calls
  const Row *broken; // a block that does not end
  int depth;
  StepRole role; // of the last step
} Scope;

// ---- Files (robot_read.c, robot_files.c)

Robot *robot_of(Importer *importer);

// An empty file, which the caller fills.
RobotFile *robot_add_file(Importer *importer, const Source *source);
Definition *robot_define(Arena *arena, RobotFile *file, const char *name, Span span);

// False after an error.
bool robot_parse(Importer *importer, RobotFile *file);

// Reads all that the files import, and finds what each can see.
void robot_link(Importer *importer);

// The one of the namesakes that a name means in `file`. `*varies` is set if that depends on the
// suite that is running.
Definition *robot_choose(const RobotFile *file, Definition *namesakes, bool *varies);

// The path of a file that `file` names, or null.
const char *robot_find_file(Arena *arena, const RobotFile *file, const char *written);

// Replaces the tests of a suite that uses the DataDriver library (robot_driven.c).
void robot_drive(Importer *importer, RobotFile *suite);

// ---- Values (robot_values.c)

// Past the `${…}` that starts at `text`, or null if none does.
const char *robot_variable_end(const char *text);

// The plain_name of the variable that a cell assigns to, as in `${name} =`; or null.
const char *robot_assigned(Arena *arena, const char *cell, const char **name);

Term robot_value(Scope *scope, const char *cell);
Term robot_variable(Scope *scope, const char *name);
Argument *robot_arguments(Scope *scope, const char *const *cells, size_t count);

// The value of a variable with that sign, that is given these cells.
Term robot_collect(Scope *scope, char sign, const char *const *cells, size_t count);
Formulas robot_formulas(Scope *scope);

// ---- Variables (robot_variables.c)

// Nothing if no such variable is known; and then of SORT_DATA if it is, but has no translation.
Term robot_lookup(Scope *scope, const char *name);
Term robot_table_value(Importer *importer, Definition *variable);

// A variable that is left to the run.
Term robot_outside(Scope *scope, const char *name);

// Makes `key` a local from here on, and returns its name in the script.
const char *robot_declare(Scope *scope, const char *key, const char *name, Sort sort);
Node *robot_assign(Scope *scope, const char *key, const char *name, Term value);

// Finds the locals that must be stored, and starts those off that are parameters.
Node *robot_find_stored(Scope *scope);

// ---- Calls (robot_calls.c, robot_builtin.c, robot_keywords.c)

// Gives steps and, if it is `wanted`, a value to be taken after them.
Translation robot_call(Scope *scope, const char *const *cells, size_t count, bool wanted);
Translation robot_untranslated(Scope *scope, const char *what, const char *const *cells,
                               size_t count, bool wanted);
const char *robot_source(Arena *arena, const char *const *cells, size_t count);

// The user keyword that a name calls, or null.
Definition *robot_keyword_called(Scope *scope, const char *name);

// BuiltIn's keywords that take keywords, variables or Python. `cells` start with the name. What
// has no translation gives neither steps nor a value.
typedef Translation Special(Scope *scope, const char *const *cells, size_t count, bool wanted);
Special *robot_special(const char *plain);

// Whether it is better left to Robot, where Robot runs the keywords.
bool robot_runs_itself(Special *special);

void robot_read_signature(Arena *arena, Definition *keyword);

// The earlier parameter that is the default of this one, as in `${b}=${a}`; or else `index`.
size_t robot_default_parameter(Scope *scope, const Definition *keyword, size_t index);

// `slots` are the arguments of its first call, or null.
void robot_translate_keyword(Importer *importer, Definition *keyword, const Term *slots);

// A step that has Robot run a keyword.
Node *robot_delegate(Importer *importer, const char *name, const Term *arguments, size_t count,
                     bool wanted);

// ---- Statements (robot_steps.c)

// All of the owner's rows.
Node *robot_body(Scope *scope);

// A set-up or a teardown, or null if there is none.
Node *robot_fixture(Scope *scope, const Row *row, StepRole role);

// Never null: what has no translation fails when it is run.
Node *robot_condition(Scope *scope, const char *cell);
Node *robot_return(Scope *scope, Term value);

// `pass`, with the cells beside it.
Node *robot_passed_over(Arena *arena, const char *const *cells, size_t count);
void robot_document(Arena *arena, Node *node, const Row *documentation);

// Takes the GUI calls since `scope->native` was `before` off the count of those that run natively.
void robot_discount(Scope *scope, uint32_t before);
