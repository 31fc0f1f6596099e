// What the printer's parts share. Nothing outside lang/ includes this.
#pragma once

#include "lang/layout.h"
#include "lang/token.h"
#include "lang/tree.h"

static inline void print_text(Layout *out, const char *text) {
  g_string_append(layout_text(out), text);
}

// Whether a program built the node, so that it has no layout of its author's to keep.
static inline bool is_generated(const Node *node) {
  return !node->span.source;
}

// ---- print.c

void print_any(Layout *out, const Node *node);

// ---- print_expression.c

void print_expression(Layout *out, const Node *node);
void print_type(Layout *out, const Node *type);

// A list with no brackets, such as a step's arguments. Each item has a space before it.
void print_series(Layout *out, const Node *items, bool first_comma);

// ` = value`, or the like for another sign.
void print_assigned(Layout *out, const char *sign, const Node *value);

// ---- print_list.c

typedef enum { LIST_ROUND, LIST_SQUARE, LIST_BRACES, LIST_BLOCK, LIST_SUITE } ListStyle;

// The items of `node`, with their comments and brackets, as a group.
void print_list(Layout *out, const Node *node, ListStyle style);

// The same, as part of the group that is open.
void print_list_in_group(Layout *out, const Node *node, ListStyle style);

void print_file(Layout *out, const Node *file);

// Whether there are items, or comments, to put between brackets.
bool has_contents(const Node *node);

// ---- print_literal.c

void print_name(Layout *out, const Node *name);

// In backticks even if it is a plain word.
void print_quoted_name(Layout *out, const Node *name);

// After a `.`, where a reserved word is a name too.
void print_field_name(Layout *out, const Node *name);

void print_tag(Layout *out, const Node *tag);
void print_string(Layout *out, const Node *string);
void print_template(Layout *out, const Node *template);
