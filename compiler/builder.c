// Appends instructions, and hands out registers as a stack.
#include "compiler/lower.h"

bool builder_start(Builder *builder, Compiler *compiler) {
  if (has_errors(compiler) || compiler->index)
    return false;
  uint32_t parameters = compiler->context->local_count;
  *builder = (Builder){compiler, arena_new(compiler->arena, Code, 1), .top = parameters};
  *builder->code = (Code){.parameter_count = parameters,
                          .register_count = parameters,
                          .library = compiler->context->module};
  return true;
}

static const Code *finish(Builder *builder, const Node *node) {
  if (builder->code->register_count <= UINT16_MAX)
    return builder->code;
  diagnostic_hint(error_at(builder->compiler, node, "this needs more than 65,535 values at once"),
                  "split it into smaller parts");
  return nullptr;
}

const Code *builder_return(Builder *builder, const Node *node, Register result) {
  emit(builder, node, OP_RETURN, result, 0, 0);
  return finish(builder, node);
}

const Code *builder_end(Builder *builder, const Node *node) {
  emit(builder, node, OP_END, 0, 0, 0);
  return finish(builder, node);
}

Register reserve(Builder *builder, uint32_t count) {
  builder->top += count;
  builder->code->register_count = MAX(builder->code->register_count, builder->top);
  return builder->top - count;
}

static uint32_t append(Builder *builder, const Node *node, Instruction instruction) {
  Code *code = builder->code;
  Arena *arena = builder->compiler->arena;
  code->nodes = arena_grow(arena, (void *)code->nodes, code->length, sizeof *code->nodes);
  code->nodes[code->length] = node;
  arena_push(arena, code->instructions, code->length, instruction);
  return code->length - 1;
}

uint32_t emit(Builder *builder, const Node *node, Opcode op, Register a, int32_t b, int32_t c) {
  return append(builder, node, (Instruction){op, a, .b = b, .c = c});
}

uint32_t emit_integer(Builder *builder, const Node *node, Opcode op, Register a, int64_t integer) {
  return append(builder, node, (Instruction){op, a, .integer = integer});
}

void emit_string(Builder *builder, const Node *node, Register a, const char *text) {
  emit(builder, node, OP_STRING, a, reference(builder, text), strlen(text));
}

void emit_check(Builder *builder, const Node *node, Register a, const Type *type,
                const char *name) {
  if (!type || !type->bounded)
    return;
  int32_t range = reference(builder, type);
  emit(builder, node, OP_CHECK, a, range, reference(builder, name));
}

int32_t reference(Builder *builder, const void *object) {
  Code *code = builder->code;
  arena_push(builder->compiler->arena, code->references, code->reference_count, object);
  return code->reference_count - 1;
}

void land(Builder *builder, uint32_t jump) {
  builder->code->instructions[jump].b = builder->code->length;
}
