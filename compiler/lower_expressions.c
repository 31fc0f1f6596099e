// Lowers checked expressions. A result's register is never one that the expression reads.
#include "compiler/lower.h"

static void lower_members(Builder *builder, const Node *node, const Type *type, Register result) {
  Register member = reserve(builder, 1);
  emit(builder, node, OP_LIST, result, 0, 0);
  for (uint32_t i = 0; i < (type->kind == TYPE_BOOL ? 2 : type->member_count); i++) {
    if (type->kind == TYPE_BOOL)
      emit(builder, node, OP_BOOL, member, i, 0);
    else
      emit(builder, node, OP_MEMBER, member, reference(builder, &type->members[i]), 0);
    emit(builder, node, OP_APPEND, result, member, 0);
  }
}

static void lower_symbol(Builder *builder, const Node *node, const Symbol *symbol,
                         Register result) {
  switch (symbol->kind) {
  case SYMBOL_LOCAL:
    emit(builder, node, OP_MOVE, result, symbol->index, 0);
    break;
  case SYMBOL_GLOBAL:
    emit(builder, node, OP_GLOBAL, result, symbol->index, 0);
    break;
  case SYMBOL_VAR:
  case SYMBOL_MEMO:
    emit(builder, node, OP_LOAD, result, symbol->index, 0);
    break;
  case SYMBOL_MEMBER:
    emit(builder, node, OP_MEMBER, result, reference(builder, symbol->member), 0);
    break;
  case SYMBOL_TYPE:
    lower_members(builder, node, symbol->type, result);
    break;
  default:
    emit(builder, node, OP_NULL, result, 0, 0);
  }
}

static void lower_template(Builder *builder, const Node *node, Register result) {
  uint32_t count = node_count(node->items);
  Register first = reserve(builder, count), next = first;
  for_nodes (part, node->items)
    lower_into(builder, part->kind == NODE_INTERPOLATION ? part->value : part, next++);
  emit(builder, node, OP_TEXT, result, first, count);
}

static void append_item(Builder *builder, const Node *item, Register list) {
  Register top = builder->top;
  emit(builder, item, OP_APPEND, list, lower_operand(builder, item), 0);
  builder->top = top;
}

static void lower_list(Builder *builder, const Node *node, Register result) {
  emit(builder, node, OP_LIST, result, 0, 0);
  for_nodes (item, node->items) {
    if (item->kind == NODE_ENTRY)
      append_item(builder, item->name, result);
    append_item(builder, item->kind == NODE_ENTRY ? item->value : item, result);
  }
  if (node->kind == NODE_MAP)
    emit(builder, node, OP_MAP, result, result, 0);
}

uint32_t loop_start(Builder *builder, const Node *each) {
  Register loop = reserve(builder, 3);
  lower_into(builder, each->value, loop);
  emit_integer(builder, each, OP_INT, loop + 1, 0);
  each->name->symbol->index = loop + 2;
  return emit(builder, each, OP_NEXT, loop, 0, loop + 2);
}

void loop_end(Builder *builder, uint32_t start) {
  emit(builder, builder->code->nodes[start], OP_JUMP, 0, start, 0);
  land(builder, start);
}

static void lower_loops(Builder *builder, const Node *node, const Node *each, Register result) {
  uint32_t start = loop_start(builder, each);
  // What the parts were in the last turn would only mislead.
  bool observing = builder->observing;
  builder->observing = false;
  if (each->next) {
    lower_loops(builder, node, each->next, result);
  } else {
    if (node->subject)
      emit(builder, node->subject, OP_JUMP_UNLESS, lower_operand(builder, node->subject), start, 0);
    append_item(builder, node->value, result);
  }
  builder->observing = observing;
  loop_end(builder, start);
}

static void lower_conditional(Builder *builder, const Node *node, Register result) {
  uint32_t skip = emit(builder, node, OP_JUMP_UNLESS, lower_operand(builder, node->subject), 0, 0);
  lower_into(builder, node->value, result);
  uint32_t done = emit(builder, node, OP_JUMP, 0, 0, 0);
  land(builder, skip);
  lower_into(builder, node->other, result);
  land(builder, done);
}

static void lower_pair(Builder *builder, const Node *node, Opcode op, bool swapped,
                       Register result) {
  Register left = lower_operand(builder, node->subject);
  Register right = lower_operand(builder, node->value);
  emit(builder, node, op, result, swapped ? right : left, swapped ? left : right);
}

void lower_arithmetic(Builder *builder, const Node *node, Register result) {
  TypeKind kind = node->checked_type->kind;
  int offset = node->op - OPERATOR_ADD;
  static_assert(OPERATOR_MOD - OPERATOR_ADD == OP_MOD - OP_ADD);
  Opcode op = kind == TYPE_INT || kind == TYPE_DURATION ? OP_ADD + offset
              : kind == TYPE_REAL                       ? OP_ADD_REAL + offset
              : node->op == OPERATOR_ADD                ? OP_JOIN
                                                        : OP_WITHOUT;
  lower_pair(builder, node, op,
             kind == TYPE_DURATION && node->subject->checked_type->kind == TYPE_INT, result);
}

// `x in 1..1000000` needs no list.
static void lower_in_range(Builder *builder, const Node *node, Register result) {
  Register item = lower_operand(builder, node->subject);
  Register low = lower_operand(builder, node->value->subject);
  Register high = lower_operand(builder, node->value->value);
  emit(builder, node, OP_LESS_EQUAL, result, low, item);
  uint32_t done = emit(builder, node, OP_JUMP_UNLESS, result, 0, 0);
  emit(builder, node, OP_LESS_EQUAL, result, item, high);
  land(builder, done);
}

static void lower_binary(Builder *builder, const Node *node, Register result) {
  static const struct {
    Opcode op;
    bool swapped;
  } SIMPLE[] = {
      [OPERATOR_EQUAL] = {OP_EQUAL},        [OPERATOR_NOT_EQUAL] = {OP_NOT_EQUAL},
      [OPERATOR_LESS] = {OP_LESS},          [OPERATOR_LESS_EQUAL] = {OP_LESS_EQUAL},
      [OPERATOR_GREATER] = {OP_LESS, true}, [OPERATOR_GREATER_EQUAL] = {OP_LESS_EQUAL, true},
      [OPERATOR_IN] = {OP_CONTAINS, true},  [OPERATOR_CONTAINS] = {OP_CONTAINS},
      [OPERATOR_MATCHES] = {OP_MATCHES},    [OPERATOR_RANGE] = {OP_RANGE},
  };
  if (node->op == OPERATOR_AND || node->op == OPERATOR_OR) {
    lower_into(builder, node->subject, result);
    uint32_t done =
        emit(builder, node, node->op == OPERATOR_OR ? OP_JUMP_IF : OP_JUMP_UNLESS, result, 0, 0);
    lower_into(builder, node->value, result);
    land(builder, done);
  } else if (node->op == OPERATOR_IN && node->value->op == OPERATOR_RANGE &&
             node->subject->checked_type->kind != TYPE_JSON) {
    lower_in_range(builder, node, result);
  } else if (node->op <= OPERATOR_RANGE) {
    lower_pair(builder, node, SIMPLE[node->op].op, SIMPLE[node->op].swapped, result);
  } else {
    lower_arithmetic(builder, node, result);
  }
}

static Register lower_arguments(Builder *builder, const Node *node) {
  const Call *call = node->call;
  Register first = reserve(builder, call->count);
  for (uint32_t i = 0; i < call->count; i++) {
    const Member *parameter = &call->parameters[i];
    if (!call->arguments[i]) {
      emit(builder, node, OP_CALL, first + i, parameter->fallback->index, first + i);
      continue;
    }
    lower_into(builder, call->arguments[i], first + i);
    // An event's own check, against its domain, says more.
    if (!call->event)
      emit_check(builder, call->arguments[i], first + i, parameter->type, parameter->name);
  }
  return first;
}

void lower_call(Builder *builder, const Node *node, Register result) {
  const Call *call = node->call;
  if (call->callee->kind == SYMBOL_GLOBAL) {
    lower_symbol(builder, node, call->callee, result);
    return;
  }
  Register timeout = reserve(builder, call->timeout ? 1 : 0);
  if (call->timeout) {
    lower_into(builder, call->timeout, timeout);
    emit(builder, node, OP_SWAP_TIMEOUT, timeout, 0, 0);
  }
  Register first = lower_arguments(builder, node);
  if (call->event)
    emit(builder, node, OP_EVENT, result, reference(builder, call->event), first);
  else if (call->callee->kind == SYMBOL_TYPE)
    emit(builder, node, OP_RECORD, result, reference(builder, call->callee->type), first);
  else
    emit(builder, node, OP_CALL, result, call->callee->routine->index, first);
  if (call->timeout)
    emit(builder, node, OP_SWAP_TIMEOUT, timeout, 0, 0);
}

Register lower_key(Builder *builder, const Node *node) {
  if (node->kind == NODE_INDEX)
    return lower_operand(builder, node->value);
  Register key = reserve(builder, 1);
  emit_string(builder, node->name, key, node->name->text);
  return key;
}

// `x[k]` and `x.name`.
static void lower_part(Builder *builder, const Node *node, Register result) {
  const Type *type = node->subject->checked_type;
  if (!type) {
    lower_symbol(builder, node, node->name->symbol, result);
    return;
  }
  Register whole = lower_operand(builder, node->subject);
  bool json =
      type->kind == TYPE_JSON || (type->kind == TYPE_MAP && type->key->kind == TYPE_STRING &&
                                  type->element->kind == TYPE_JSON);
  if (type->kind == TYPE_RECORD)
    emit(builder, node, OP_FIELD, result, whole, record_field(type, node->name->text)->index);
  else
    emit(builder, node, json ? OP_PICK : OP_INDEX, result, whole, lower_key(builder, node));
}

static void lower_unconverted(Builder *builder, const Node *node, Register result) {
  switch (node->kind) {
  case NODE_BOOL:
    emit(builder, node, OP_BOOL, result, node->integer, 0);
    break;
  case NODE_INT:
    emit_integer(builder, node, OP_INT, result, node->integer);
    break;
  case NODE_REAL: // both unions hold it in the same bits
    emit_integer(builder, node, OP_REAL, result, node->integer);
    break;
  case NODE_DURATION:
    emit_integer(builder, node, OP_DURATION, result, node->integer);
    break;
  case NODE_STRING:
  case NODE_NAME:
    if (node->symbol)
      lower_symbol(builder, node, node->symbol, result);
    else
      emit_string(builder, node, result, node->text);
    break;
  case NODE_TEMPLATE:
    lower_template(builder, node, result);
    break;
  case NODE_LIST:
  case NODE_MAP:
    lower_list(builder, node, result);
    break;
  case NODE_COMPREHENSION:
    emit(builder, node, OP_LIST, result, 0, 0);
    lower_loops(builder, node, node->other, result);
    break;
  case NODE_UNARY:
    emit(builder, node, node->op == OPERATOR_NOT ? OP_NOT : OP_NEGATE, result,
         lower_operand(builder, node->value), 0);
    break;
  case NODE_BINARY:
    lower_binary(builder, node, result);
    break;
  case NODE_CONDITIONAL:
    lower_conditional(builder, node, result);
    break;
  default:
    if (node->call)
      lower_call(builder, node, result);
    else
      lower_part(builder, node, result);
  }
}

// Whether a failed `expect` should show this part's value, which its text alone does not tell.
static bool worth_noting(const Node *node) {
  if (node->checked_type->kind == TYPE_WIDGET)
    return node->converted_type;
  switch (node->kind) {
  case NODE_NAME:
    return node->symbol && node->symbol->kind < SYMBOL_MEMBER;
  case NODE_FIELD:
    return node->subject->checked_type;
  case NODE_CALL:
    return node->call->callee->kind == SYMBOL_ROUTINE;
  case NODE_BINARY:
    return node->op != OPERATOR_RANGE && node->op != OPERATOR_AND && node->op != OPERATOR_OR;
  case NODE_TEMPLATE:
  case NODE_COMPREHENSION:
  case NODE_CONDITIONAL:
  case NODE_INDEX:
    return true;
  default:
    return false;
  }
}

static void lower_conversion(Builder *builder, const Node *node, Register result) {
  if (node->checked_type->kind != TYPE_WIDGET) {
    emit(builder, node, OP_CONVERT, result, result, reference(builder, node->converted_type));
    return;
  }
  const Symbol *visible =
      g_hash_table_lookup(builder->compiler->library[SPACE_ATTRIBUTES], "visible");
  emit(builder, node, OP_CALL, result, visible->routine->index, result);
}

void lower_into(Builder *builder, const Node *node, Register result) {
  Register top = builder->top;
  lower_unconverted(builder, node, result);
  builder->top = top;
  if (node->converted_type)
    lower_conversion(builder, node, result);
  if (builder->observing && node != builder->condition && worth_noting(node))
    emit(builder, node, OP_NOTE, result, 0, 0);
}

Register lower_operand(Builder *builder, const Node *node) {
  if (node->kind == NODE_NAME && node->symbol && node->symbol->kind == SYMBOL_LOCAL &&
      !node->converted_type && !builder->observing)
    return node->symbol->index;
  Register result = reserve(builder, 1);
  lower_into(builder, node, result);
  return result;
}

const Code *lower_value(Compiler *compiler, const Node *value, const Type *type, const char *name) {
  Builder builder;
  if (!builder_start(&builder, compiler))
    return nullptr;
  Register result = lower_operand(&builder, value);
  emit_check(&builder, value, result, type, name);
  return builder_return(&builder, value, result);
}

const Code *lower_domain(Compiler *compiler, const Node *parameter) {
  Builder builder;
  if (!builder_start(&builder, compiler))
    return nullptr;
  Register result = reserve(&builder, 2);
  if (parameter->kind == NODE_EACH) {
    lower_into(&builder, parameter->value, result);
    if (parameter->value->op != OPERATOR_RANGE)
      emit(&builder, parameter->value, OP_DISTINCT, result, result, 0);
  } else if (parameter->type->checked_type->kind == TYPE_INT) {
    emit(&builder, parameter, OP_GLOBAL, result, parameter->type->checked_type->low, 0);
    emit(&builder, parameter, OP_GLOBAL, result + 1, parameter->type->checked_type->high, 0);
    emit(&builder, parameter, OP_RANGE, result, result, result + 1);
  } else {
    lower_members(&builder, parameter, parameter->type->checked_type, result);
  }
  return builder_return(&builder, parameter, result);
}
