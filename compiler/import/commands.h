// Other tools' commands, as the tables in stdlib/import define them in mbt's own steps.
#pragma once

#include "compiler/import/importer.h"

// `name=value` is a named argument only to what has a parameter of that name. To all else it is
// the text `whole`.
typedef struct {
  Term whole, value;
  const char *name;
  bool spread; // a list that stands for its items
} Argument;

typedef struct {
  const char *name;
  Sort sort;
  bool optional;
  bool rest;       // takes the remaining arguments, as a list
  bool named_rest; // takes the remaining named arguments, as a map
} Parameter;

// Fills one slot for each parameter; one that was not given has no node. False if they do not fit.
bool bind_arguments(Arena *arena, const Parameter *parameters, size_t parameter_count,
                    const Argument *arguments, size_t count, Term *slots);

// A list of any values, or nothing if one of them is nothing.
Term term_list(Arena *arena, const Term *items, size_t count);

// A map of the arguments' names and values, likewise.
Term term_map(Arena *arena, const Argument *entries, size_t count);

typedef struct ForeignCommand {
  const char *name;
  Library library;
  const Node *definition; // null if it has no translation, or needs none
  bool needless;          // mbt does its work by itself, as with starting a browser
  Parameter *parameters;
  size_t parameter_count;
  struct ForeignCommand *next; // of the same name
} ForeignCommand;

// `name` is a plain_name. Null if the library has no such command.
const ForeignCommand *command_find(Importer *importer, Library library, const char *name);

// Steps, or a value. Neither if the command has no translation with these arguments.
typedef struct {
  Node *steps;
  Term value;
} Translation;

Translation command_translate(Importer *importer, const ForeignCommand *command,
                              const Argument *arguments, size_t count);

// Counts it if it is a GUI call.
void command_count(Importer *importer, const ForeignCommand *command, bool native);

// The steps or the expression of a definition, with `values` in place of its parameters, and all
// that they decide left out. Null if that leaves `untranslated`.
Node *definition_expand(Arena *arena, const Node *definition, Node *const *values);

// The first element that a locator of that library finds. Null if it has no translation. `kind` is
// "button", "link" or "image" for commands that know more ways to find those, or else null.
Node *locator_widget(Arena *arena, Library library, Node *text, const char *kind);
