// What the readers share: the script that they add to, and its names and counts.
#pragma once

#include "base/json.h"
#include "compiler/import/import.h"
#include "compiler/import/terms.h"

// Of blocks in blocks, of brackets in a formula, and of keywords or flows that call each other.
constexpr int IMPORT_DEPTH_LIMIT = 40;

typedef enum {
  LIBRARY_BUILTIN,
  LIBRARY_SELENIUM,
  LIBRARY_BROWSER,
  LIBRARY_APPIUM,
  LIBRARY_TABLE,
  LIBRARY_SIDE,
  LIBRARY_MAESTRO,
  LIBRARY_COUNT,
} Library;

typedef struct {
  Arena *arena;
  Diagnostics *diagnostics;
  ImportOptions options;
  Imported result;

  NodeList uses, lets, hooks, tests, models, keywords, stubs;
  Node *app;        // null until a reader knows what is tested
  bool has_own_app; // a hand-written script declares one
  bool has_steps;   // the script needs the module `imported`
  bool has_stored;  // it calls `set_variable`

  // Each maps a name that is taken to the last suffix that was tried for it.
  GHashTable *routine_names, *value_names, *test_names, *model_names;
  GHashTable *own_keywords; // of hand-written scripts, by name
  GHashTable *stub_of, *gap_of, *secret_of, *variables, *sources;
  GHashTable *commands[LIBRARY_COUNT];

  Span place; // of what is being translated

  // What a reader keeps from one file to the next.
  GHashTable *dialects;
  const char *side_url; // where the app starts, if that is a Selenium IDE project's address
  int flow_depth;
  struct Robot *robot;
  struct Maestro *maestro;
  struct Graphs *graphs;
} Importer;

// ---- The script (script.c)

// Takes `name`, or else the first of `name_2`, `name_3`, … that is free.
const char *claim_name(Arena *arena, GHashTable *taken, const char *name);

// `tags` is a list of NODE_TAG.
Node *add_test(Importer *importer, const char *name, Span span, Node *tags, Node *statements);

// `name` has been claimed.
Node *add_keyword(Importer *importer, const char *name, Node *parameters, Node *statements);

// Appends a tag, unless the list has it.
void add_tag(Arena *arena, NodeList *tags, const char *tag);

// Makes the script test a web app that starts at `address`, unless it has an app.
void add_web_app(Importer *importer, Node *address);

// Gives the statements, from `first` on, their place and their role.
void mark_statements(Node *first, Span span, StepRole role);

// A path that the script can use.
const char *script_path(Importer *importer, const char *path);

// Counts something that has no translation, and gives `untranslated "source"`.
Node *untranslated_step(Importer *importer, const char *what, const char *source);

// The same as a value, or a condition.
Term untranslated_term(Importer *importer, const char *what, const char *source);

// The same, around statements that it keeps in sight.
Node *untranslated_block(Importer *importer, const char *what, const char *source,
                         Node *statements);

// Makes a keyword of one step return that step's result.
void give_result(Arena *arena, Node *keyword);

// A step that calls a hand-written keyword, or else a stub that is declared for it.
Node *call_stub(Importer *importer, const char *name, const Term *arguments, size_t count,
                bool has_result);

// The result of a step, as an expression.
Node *step_result(Arena *arena, Node *step);

void count_gui_call(Importer *importer, bool native);

// Lists an environment variable that a run needs.
void need_variable(Importer *importer, const char *name);

// Whether a field with that locator is likely to take a password.
bool mentions_password(const char *text);

// Whether a variable is likely to hold one: `NEW PASSWORD` is, and `PASSWORD FIELD` is not.
bool names_password(const char *name);

// `secret("NAME")` in place of a password that is written out. Anything else is given back.
Term hide_password(Importer *importer, const char *name, Term value);

// Variables that change during a test.
Term stored_variable(Importer *importer, const char *name);
Node *store_variable(Importer *importer, Node *name, Term value);

// ---- Files (files.c)

// Null after an error. A file is read and listed once.
const Source *import_source(Importer *importer, const char *path, Span wanted_at);

// False, after an error, unless it is UTF-8.
bool source_is_text(Importer *importer, const Source *source);

// Counted from 0, and without its ending.
Span line_span(const Source *source, uint32_t line);

// Null after an error. Comments are allowed.
json_object *import_json(Importer *importer, const Source *source);

// The line on which a JSON string first stands, from `*from` on; which moves there.
Span json_place(const Source *source, const char *text, uint32_t *from);

// In any letter case. `extension` has its dot.
bool has_extension(const char *path, const char *extension);

// A file's name without its folder and its extension.
const char *file_stem(Arena *arena, const char *path);

// `path`, taken from the folder of `source`.
const char *path_from(Arena *arena, const Source *source, const char *path);

// ---- The readers. A file that is not `named` was found in a folder: if it is some other kind of
// JSON, YAML or table, that is no error.

void read_gherkin(Importer *importer, const Source *source, bool named);
void read_robot(Importer *importer, const Source *source, bool named);
void read_csv(Importer *importer, const Source *source, bool named);
void read_xlsx(Importer *importer, const Source *source, bool named);
void read_side(Importer *importer, const Source *source, bool named);
void read_maestro(Importer *importer, const Source *source, bool named);
void read_graph_json(Importer *importer, const Source *source, bool named);
void read_graphml(Importer *importer, const Source *source, bool named);

// Files of these kinds refer to each other, so they are translated once all are read.
void translate_robot(Importer *importer);
void translate_maestro(Importer *importer);
void translate_graphs(Importer *importer);
