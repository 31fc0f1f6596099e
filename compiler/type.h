// The static types of the language.
#pragma once

#include "lang/tree.h"

typedef enum : uint8_t {
  TYPE_ERROR,   // of something that already has a diagnostic: it fits everywhere
  TYPE_NOTHING, // the result of a routine that has none
  TYPE_BOOL,
  TYPE_INT,
  TYPE_REAL,
  TYPE_DURATION,
  TYPE_STRING,
  TYPE_PATH, // a string that is resolved against the folder of the script that gives it
  TYPE_ENUM,
  TYPE_RECORD,
  TYPE_LIST,
  TYPE_SET,
  TYPE_MAP,
  TYPE_JSON,
  TYPE_WIDGET,
  TYPE_UNKNOWN,  // the element of `[]`
  TYPE_VARIABLE, // `T` in a signature of the standard library
  TYPE_SPECIAL,  // of a setting that names parts of the script, such as `reset:` and `without:`
} TypeKind;

// No type has more levels than this, so passes over types and values may recurse.
constexpr uint32_t TYPE_DEPTH_LIMIT = 32;

typedef struct Type Type;

// A member of an enum, a field of a record, or a parameter.
typedef struct Member {
  const char *name;
  uint32_t index;
  const Type *type; // the enum, or the type of the field
  Node *node;
  const struct Routine *fallback; // a function with no parameters that gives its default, or null
} Member;

struct Type {
  TypeKind kind;
  bool bounded;       // it is a range, or holds one
  uint32_t low, high; // of a range: the globals that hold its ends
  const char *name;
  const Type *key, *element;
  Member *members;
  uint32_t member_count;
  GHashTable *member_index;
  uint32_t depth, held; // of the types inside it: how many levels, and a bit for each kind
  const Node *node;     // where it is declared, or the range as it is written
};

// The one type of a kind that has no parts, such as TYPE_INT.
const Type *type_basic(TypeKind kind);
const Type *type_collection(Arena *arena, TypeKind kind, const Type *key, const Type *element);

typedef enum { FIT_NO, FIT_CONVERTED, FIT_EXACT } Fit;

// Whether a value of type `from` may stand where `to` is wanted. Ranges count as `int`.
Fit type_fit(const Type *from, const Type *to);

// The narrowest type that values of both fit, or null. Only `json` makes it `json`.
const Type *type_common(Arena *arena, const Type *a, const Type *b);

// Whether `type`, or a type inside it, is of that kind.
bool type_holds(const Type *type, TypeKind kind);

// `int` for a range; any other type is itself.
const Type *type_plain(const Type *type);

const Member *type_member(const Type *type, const char *name);

// Adds to `members`, which must have room. False if the name is taken.
bool type_add_member(Arena *arena, Type *type, Member member);

// As a script writes it.
const char *type_spelling(Arena *arena, const Type *type);
