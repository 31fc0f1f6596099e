// From checked trees to bytecode. The code takes the locals that are in scope as its parameters.
// Once the script has an error there is nothing to run, so each function gives null.
#pragma once

#include "compiler/bytecode.h"
#include "compiler/checker.h"

typedef enum : uint8_t {
  SLICE_WHOLE,
  SLICE_MODEL, // only what runs without the app
} Slice;

// Gives the value. If `type` has ranges, the value is checked against them, as `name`.
const Code *lower_value(Compiler *compiler, const Node *value, const Type *type, const char *name);

// Runs one statement and then the other. Either may be null, and so is code with nothing to do.
const Code *lower_statements(Compiler *compiler, const Node *first, const Node *second,
                             Slice slice);

Body lower_body(Compiler *compiler, const Node *first, const Node *block);

// Gives the values of an event's parameter: a NODE_EACH, or a NODE_PARAMETER with its type checked.
const Code *lower_domain(Compiler *compiler, const Node *parameter);

// ---- Building code piece by piece

typedef uint32_t Register;

typedef struct {
  Compiler *compiler;
  Code *code;
  Register top;          // the first that is free
  bool observing;        // inside the condition of an `expect`
  const Node *condition; // that whole condition, which is known to be false if anyone looks
} Builder;

// False if the script has an error.
bool builder_start(Builder *builder, Compiler *compiler);
const Code *builder_return(Builder *builder, const Node *node, Register result);
const Code *builder_end(Builder *builder, const Node *node);

// Takes registers, and gives the first. Restore `top` to free them.
Register reserve(Builder *builder, uint32_t count);

// Each gives the instruction's index.
uint32_t emit(Builder *builder, const Node *node, Opcode op, Register a, int32_t b, int32_t c);
uint32_t emit_integer(Builder *builder, const Node *node, Opcode op, Register a, int64_t integer);
void emit_string(Builder *builder, const Node *node, Register a, const char *text);
void emit_check(Builder *builder, const Node *node, Register a, const Type *type, const char *name);
int32_t reference(Builder *builder, const void *object);

// Makes a jump go to the next instruction.
void land(Builder *builder, uint32_t jump);

void lower_into(Builder *builder, const Node *node, Register result);

// The register of a local, or a new one with the value.
Register lower_operand(Builder *builder, const Node *node);

// `subject op value` of a binary expression or an assignment.
void lower_arithmetic(Builder *builder, const Node *node, Register result);

// Starts a loop over a NODE_EACH. Pass what it gives to loop_end.
uint32_t loop_start(Builder *builder, const Node *each);
void loop_end(Builder *builder, uint32_t start);

// Any node that has a `call`.
void lower_call(Builder *builder, const Node *node, Register result);

// The key of `m[k]` or `m.k`.
Register lower_key(Builder *builder, const Node *node);
