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

typedef struct Type Type;

// A member of an enum, or a field of a record.
typedef struct Member {
  const char *name;
  uint32_t index;
  const Type *type; // the enum, or the type of the field
  Node *node;
} Member;

struct Type {
  TypeKind kind;
  bool bounded;       // it is a range, or holds one
  uint32_t low, high; // of a range: the globals that hold its ends
  const char *name;
  const Type *key, *element;
  Member *members;
  uint32_t member_count;
  const Node *node; // where it is declared, or the range as it is written
};

// The one type of a kind that has no parts, such as TYPE_INT.
const Type *type_basic(TypeKind kind);
const Type *type_collection(Arena *arena, TypeKind kind, const Type *key, const Type *element);

// The type that holds values of both as they are, or null. Ranges count as `int`.
const Type *type_common(Arena *arena, const Type *a, const Type *b);

// Whether `type`, or a type inside it, is of that kind.
bool type_holds(const Type *type, TypeKind kind);

const Member *type_member(const Type *type, const char *name);

// As a script writes it.
const char *type_spelling(Arena *arena, const Type *type);
