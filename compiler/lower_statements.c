// Lowers checked statements, whole or as the slice that runs without the app.
//
// The checker has made sure that no assignment of a `var` and no event depends on the app, so the
// slice is just the statements that have none of the app's effects in their own expressions.
#include "compiler/lower.h"

static void lower_statement(Builder *builder, const Node *node, Slice slice);

static bool is_pure(const Node *node) {
  return !(node->effects & EFFECTS_OF_APP);
}

// Stores `value` in a variable or a part of one, by making new copies from the inside out.
static void lower_store(Builder *builder, const Node *assignment, const Node *target,
                        Register value) {
  if (target->kind == NODE_NAME) {
    emit_check(builder, assignment, value, target->symbol->type, target->text);
    emit(builder, assignment, OP_STORE, value, target->symbol->index, 0);
    return;
  }
  const Type *type = target->subject->checked_type;
  Register whole = reserve(builder, 1);
  lower_into(builder, target->subject, whole);
  if (type->kind == TYPE_RECORD)
    emit(builder, target, OP_SET_FIELD, whole, record_field(type, target->name->text)->index,
         value);
  else
    emit(builder, target, OP_SET_INDEX, whole, lower_key(builder, target), value);
  lower_store(builder, assignment, target->subject, whole);
}

static void lower_assignment(Builder *builder, const Node *node) {
  Register value = reserve(builder, 1);
  if (node->op == OPERATOR_NONE)
    lower_into(builder, node->value, value);
  else
    lower_arithmetic(builder, node, value);
  lower_store(builder, node, node->subject, value);
}

static void lower_expect(Builder *builder, const Node *node) {
  if (node->value->checked_type->kind == TYPE_NOTHING) {
    lower_call(builder, node->value, reserve(builder, 1));
    return;
  }
  Register options = reserve(builder, 2);
  const Node *entries[] = {node_entry(node, "timeout"), node_entry(node, "stays")};
  for (uint32_t i = 0; i < G_N_ELEMENTS(entries); i++)
    if (entries[i])
      lower_into(builder, entries[i]->value, options + i);
    else
      emit(builder, node, OP_NULL, options + i, 0, 0);
  bool reads_app = node->value->effects & EFFECT_READS;
  uint32_t start = emit(builder, node, OP_EXPECT, options, 0, reads_app);
  builder->observing = true;
  builder->condition = node->value;
  emit(builder, node, OP_VERDICT, lower_operand(builder, node->value), 0, 0);
  builder->observing = false;
  land(builder, start);
}

static void lower_if(Builder *builder, const Node *node, Slice slice) {
  uint32_t skip = emit(builder, node, OP_JUMP_UNLESS, lower_operand(builder, node->subject), 0, 0);
  lower_statement(builder, node->body, slice);
  if (node->other) {
    uint32_t done = emit(builder, node, OP_JUMP, 0, 0, 0);
    land(builder, skip);
    lower_statement(builder, node->other, slice);
    skip = done;
  }
  land(builder, skip);
}

static void lower_with(Builder *builder, const Node *node) {
  builder->compiler->program->apps[node->name->symbol->index].named_by_with = true;
  Register app = reserve(builder, 1);
  emit_integer(builder, node, OP_INT, app, node->name->symbol->index);
  emit(builder, node, OP_SWAP_APP, app, 0, 0);
  lower_statement(builder, node->body, SLICE_WHOLE);
  emit(builder, node, OP_SWAP_APP, app, 0, 0);
}

static void lower_return(Builder *builder, const Node *node) {
  if (!node->value) {
    emit(builder, node, OP_END, 0, 0, 0);
    return;
  }
  Register result = lower_operand(builder, node->value);
  emit_check(builder, node->value, result, node->checked_type, "the result");
  emit(builder, node, OP_RETURN, result, 0, 0);
}

// In the slice, a step leaves only those arguments in which exploring may find a bad index.
static void lower_step(Builder *builder, const Node *node, Slice slice) {
  const Call *call = node->call;
  if (slice == SLICE_WHOLE || call->event) {
    lower_call(builder, node, reserve(builder, 1));
    return;
  }
  for (uint32_t i = 0; i < call->count; i++)
    if (call->arguments[i] && is_pure(call->arguments[i]) &&
        call->arguments[i]->effects & EFFECT_INDEXES)
      lower_operand(builder, call->arguments[i]);
}

static bool in_model_slice(const Node *node) {
  if (node->kind == NODE_LET)
    return is_pure(node);
  if (node->kind == NODE_ASSIGN)
    return node->effects & EFFECT_MODEL;
  if (node->kind == NODE_EXPECT || (node->kind == NODE_IF && !is_pure(node->subject)) ||
      (node->kind == NODE_FOR && !is_pure(node->other->value)))
    return false;
  return node->effects & (EFFECT_MODEL | EFFECT_INDEXES);
}

static void lower_statement(Builder *builder, const Node *node, Slice slice) {
  if (!node || (slice == SLICE_MODEL && !in_model_slice(node)))
    return;
  Register top = builder->top;
  switch (node->kind) {
  case NODE_BLOCK:
    for_nodes (statement, node->items)
      lower_statement(builder, statement, slice);
    break;
  case NODE_LET:
    node->name->symbol->index = reserve(builder, 1);
    lower_into(builder, node->value, top);
    emit_check(builder, node->value, top, node->checked_type, node->name->text);
    top++;
    break;
  case NODE_STEP:
    lower_step(builder, node, slice);
    break;
  case NODE_ASSIGN:
    lower_assignment(builder, node);
    break;
  case NODE_EXPECT:
    lower_expect(builder, node);
    break;
  case NODE_IF:
    lower_if(builder, node, slice);
    break;
  case NODE_FOR:
    uint32_t start = loop_start(builder, node->other);
    lower_statement(builder, node->body, slice);
    loop_end(builder, start);
    break;
  case NODE_WITH:
    if (slice == SLICE_WHOLE)
      lower_with(builder, node);
    else
      lower_statement(builder, node->body, slice);
    break;
  default:
    lower_return(builder, node);
  }
  builder->top = top;
}

const Code *lower_statements(Compiler *compiler, const Node *first, const Node *second,
                             Slice slice) {
  Builder builder;
  if ((!first && !second) || !builder_start(&builder, compiler))
    return nullptr;
  lower_statement(&builder, first, slice);
  lower_statement(&builder, second, slice);
  if (!builder.code->length && !compiler->context->may_return)
    return nullptr;
  return builder_end(&builder, second ? second : first);
}

Body lower_body(Compiler *compiler, const Node *first, const Node *block) {
  return (Body){lower_statements(compiler, first, block, SLICE_WHOLE),
                lower_statements(compiler, first, block, SLICE_MODEL)};
}
