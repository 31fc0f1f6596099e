// Expressions and statements under construction. Other tools' values have no declared types, so
// each expression carries its sort, and is converted where another sort is wanted.
#pragma once

#include "lang/tree.h"

typedef enum : uint8_t {
  SORT_TEXT,
  SORT_INT,
  SORT_REAL,
  SORT_BOOL,
  SORT_DATA, // anything. Such an expression may stand only where `json` is expected
  SORT_DURATION,
  SORT_WIDGET,
} Sort;

// With no node, it is something that has no translation. Whatever is made from that has none
// either.
typedef struct {
  Node *node;
  Sort sort;
} Term;

// Texts are not copied. A list of nodes is given by its first.
#define MAKE(arena, kind, ...) node_build(arena, (Node){NODE_##kind __VA_OPT__(, ) __VA_ARGS__})
#define NODES(...) make_chain((Node *[]){__VA_ARGS__, nullptr})
Node *make_chain(Node **nodes);
Node *make_name(Arena *arena, const char *name);
Node *make_string(Arena *arena, const char *text);
Node *make_int(Arena *arena, int64_t number);
Node *make_call(Arena *arena, const char *name, Node *arguments);
Node *make_method(Arena *arena, Node *subject, const char *name, Node *arguments);
Node *make_binary(Arena *arena, Node *left, Operator op, Node *right);
Node *make_not(Arena *arena, Node *condition);
Node *make_entry(Arena *arena, const char *name, Node *value);
Node *make_step(Arena *arena, const char *name, Node *arguments);
Node *make_block(Arena *arena, Node *statements);
Node *make_if(Arena *arena, Node *condition, Node *statements);
Node *make_for(Arena *arena, const char *name, Node *values, Node *statements);
Node *make_let(Arena *arena, const char *name, Term value);
Node *make_type(Arena *arena, Sort sort);

// A loop with a condition, whose counter is called `name`. It fails after WHILE_LIMIT rounds.
constexpr int WHILE_LIMIT = 100;
Node *make_while(Arena *arena, const char *name, Node *condition, Node *statements);

// Appends all of a list.
void append_nodes(NodeList *list, Node *nodes);

// The name of the function that `node` calls, or "".
const char *called_name(const Node *node);

Term term_text(Arena *arena, const char *text);
Term term_bool(Arena *arena, bool truth);
Term term_null(Arena *arena);

// An int or a real, if that is all of the text.
Term term_number(Arena *arena, const char *text);

// The text of a plain string, or null.
const char *term_literal(Term term);

// Converts as Robot Framework does. Null if that is known to fail. A widget converts to nothing.
Node *term_as(Arena *arena, Term term, Sort sort);

// Text that is put together from pieces. Start with `(Pieces){arena}`.
typedef struct {
  Arena *arena;
  NodeList parts;
  bool broken;
} Pieces;

void pieces_add_text(Pieces *pieces, const char *text, size_t length);
void pieces_add(Pieces *pieces, Term term);
Term pieces_join(const Pieces *pieces);

// In lower case, and without spaces and underscores: the form in which names are compared.
char *plain_name(Arena *arena, const char *name, size_t length);
