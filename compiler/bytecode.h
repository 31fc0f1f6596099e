// Typed register bytecode. Below, A, B and C are the registers that an instruction's operands name,
// b and c the operands as numbers, and #b an entry of the code's `references`.
//
// The compiler has checked the types, so only a `json` operand can be of the wrong kind. A result
// may go to a register that is also an operand.
#pragma once

#include "compiler/ir.h"

typedef enum : uint16_t {
  // Constants and storage.
  OP_NULL,     // A = null
  OP_BOOL,     // A = b
  OP_INT,      // A = integer
  OP_REAL,     // A = real
  OP_DURATION, // A = integer, in milliseconds
  OP_STRING,   // A = #b, which has c bytes
  OP_MEMBER,   // A = #b, a Member of an enum
  OP_MOVE,     // A = B
  OP_GLOBAL,   // A = global b
  OP_LOAD,     // A = the model's variable b
  OP_STORE,    // the model's variable b = A
  OP_CHECK,    // a fault unless A fits every range in the Type #b; #c is the name of what gets it
  // A = B as the Type #c, at any depth: an int as a real, a list as a set or the reverse, a string
  // as a path from the instruction's file, anything as JSON, or JSON as anything that it fits.
  OP_CONVERT,

  // A = B op C. The result has the kind of B: an int or a duration. Division rounds down.
  OP_ADD,
  OP_SUBTRACT,
  OP_MULTIPLY,
  OP_DIVIDE,
  OP_MOD,
  OP_ADD_REAL,
  OP_SUBTRACT_REAL,
  OP_MULTIPLY_REAL,
  OP_DIVIDE_REAL,
  OP_NEGATE, // A = -B, of any of the three kinds

  // A = B op C, by value_compare. To order JSON values of different kinds is a fault.
  OP_EQUAL,
  OP_NOT_EQUAL,
  OP_LESS,
  OP_LESS_EQUAL,
  OP_NOT,      // A = not B
  OP_CONTAINS, // A = whether B has C: as a part of a string, an item, or a key of a map
  OP_MATCHES,  // A = whether the regular expression C is found in B

  // Strings and collections.
  OP_TEXT,      // A = the texts of the c registers from B, joined
  OP_LIST,      // A = [], to be built by OP_APPEND
  OP_APPEND,    // adds B to A in place
  OP_MAP,       // A = the map of the list B: key, value, key, value
  OP_RECORD,    // A = a record of the Type #b, with its fields in the registers from C
  OP_RANGE,     // A = the list of the ints from B to C
  OP_DISTINCT,  // A = the list of the items or keys of B, without those that repeat an earlier one
  OP_JOIN,      // A = B + C: two strings, lists, sets or maps; of a key in both, C's value counts
  OP_WITHOUT,   // A = the list, set or map B, without any of the items or keys in C
  OP_INDEX,     // A = B[C] of a list, a set or a map
  OP_PICK,      // A = B[C] of JSON; null if an object or an array lacks it
  OP_FIELD,     // A = field c of B
  OP_SET_INDEX, // A = a copy of the list or map A, in which [B] is C
  OP_SET_FIELD, // A = a copy of the record A, in which field b is C

  // Control. Targets count from the code's first instruction.
  OP_JUMP,        // to b
  OP_JUMP_IF,     // to b, if A
  OP_JUMP_UNLESS, // to b, unless A
  // A loop: A is a collection and the register after it counts from 0. Puts the next item, or key,
  // in C; or goes to b if there is none.
  OP_NEXT,
  OP_CALL,   // A = routine b, with all of its arguments in the registers from C
  OP_RETURN, // with A
  OP_END,    // returns null

  // The app half.
  // Gives the host an Expectation, and goes on at b. A and the register after it are `timeout:` and
  // `stays:`, or null; c is `reads_app`. The condition is the code from here to OP_VERDICT.
  OP_EXPECT,
  OP_NOTE,    // an Observation: the instruction's node has the value A
  OP_VERDICT, // the condition is A
  // Each exchanges A with a setting of the vm, which starts as null, so a second one undoes the
  // first. The end of the code undoes them too.
  OP_SWAP_TIMEOUT, // a duration
  OP_SWAP_APP,     // the index of an app
  OP_EVENT,        // gives the host the EventCall #b, with its arguments in the registers from C
} Opcode;

typedef struct {
  Opcode op;
  uint16_t a;
  union {
    struct {
      int32_t b, c;
    };
    int64_t integer;
    double real;
  };
} Instruction;

// The arguments are in the first registers. No code calls itself, however indirectly.
struct Code {
  Instruction *instructions;
  const Node **nodes; // for each instruction, what it was made from
  uint32_t length;
  const void **references;
  uint32_t reference_count;
  uint32_t parameter_count, register_count;
  bool library; // it is the standard library's
};
