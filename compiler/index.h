// What an editor asks about a script, which may be half typed: what each name stands for, and which
// names could stand at a place.
#pragma once

#include "compiler/compile.h"

// A name in a file, and the node that declares what it stands for. A declaration mentions itself.
// One name can stand for several: that of an `on` with no step is also the call of its keyword.
typedef struct {
  const Node *name, *declaration;
} Mention;

typedef struct Index {
  Arena *arena;
  const Node *tree;       // of the script itself
  const Program *program; // without code; if there are errors, only its sources are whole
  const Diagnostics *diagnostics;
  // The rest is private.
  Mention *mentions;
  size_t mention_count;
  bool sorted;
  struct Compiler *compiler;
} Index;

// Checks the script, and lowers nothing. Never null, whatever its errors. `diagnostics` must last
// as long as the index.
Index *index_source(Arena *arena, const Source *source, const CompileOptions *options,
                    Diagnostics *diagnostics);

typedef struct {
  const Mention *items;
  size_t count;
} Mentions;

// Those in the script and in all that it uses. Those of one file are together, in order.
Mentions index_mentions(Index *index);

// Those of the name that holds or touches the offset. What it uses comes before what it declares.
Mentions index_mentions_at(Index *index, const Source *source, uint32_t offset);

// All that must be spelt like `seed`: those of its text and declaration, and of every declaration
// that shares a name with one of those.
Mentions index_namesakes(Index *index, const Mention *seed);

bool mention_declares(const Mention *mention);

// The NODE_NAME that a declaration declares.
const Node *declared_name(const Node *declaration);

// Of a value, a parameter or a field; the result of a routine; else null.
const Type *declared_type(const Node *declaration);

// ---- Places

// The nodes that hold an offset, from the file inward.
typedef struct {
  const Node **nodes;
  size_t count;
} Trail;

Trail trail_to(Arena *arena, const Node *tree, uint32_t offset);

// The node that is `steps` out from the innermost; a NODE_ERROR past the file.
const Node *trail_node(Trail trail, size_t steps);

// A name that could be written, and its declaration if it has one.
typedef struct {
  const char *name;
  const Node *declaration;
  bool key; // a colon and a value follow it
} Offer;

typedef struct {
  Offer *items;
  size_t count;
} Offers;

// What could replace the name at the end of a trail through the index's tree, the nearest first.
Offers index_offers(const Index *index, Trail trail);

// All that the NODE_STEP or NODE_CALL at the end of the trail may call, whatever its arguments.
Offers index_callees(const Index *index, Trail trail);
