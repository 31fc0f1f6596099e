// Values as a script writes them.
#include "lang/print.h"
#include "runtime/vm/value.h"

#include <math.h>
#include <string.h>

static constexpr size_t SUMMARY_CHARACTERS = 120;

static Node *negated(Arena *arena, Node *magnitude) {
  return node_build(arena, (Node){NODE_UNARY, OPERATOR_NEGATE, .value = magnitude});
}

static Node *integer_node(Arena *arena, NodeKind kind, int64_t integer) {
  if (integer == INT64_MIN) // its magnitude has no literal
    return node_build(arena, (Node){NODE_BINARY, OPERATOR_SUBTRACT,
                                    .subject = integer_node(arena, kind, integer + 1),
                                    .value = integer_node(arena, kind, 1)});
  Node *magnitude = node_build(arena, (Node){kind, .integer = ABS(integer)});
  return integer < 0 ? negated(arena, magnitude) : magnitude;
}

static Node *field_node(Arena *arena, Node *subject, const char *name) {
  return node_build(arena, (Node){NODE_FIELD, .subject = subject, .name = node_name(arena, name)});
}

static Node *entry_node(Arena *arena, Node *key, Value value) {
  return node_build(arena, (Node){NODE_ENTRY, .name = key, .value = value_to_node(arena, value)});
}

// A bare name as a key would be read as a string, so an enum's member has its enum in front.
static Node *key_node(Arena *arena, Value key) {
  if (key.kind != VALUE_ENUM)
    return value_to_node(arena, key);
  return field_node(arena, node_name(arena, key.member->type->name), key.member->name);
}

static bool is_default(Arena *arena, const Member *parameter, Value argument) {
  const Node *given = parameter->node ? parameter->node->value : nullptr;
  return given && !value_has_items(argument) && node_equal(given, value_to_node(arena, argument));
}

static Node *widget_node(Arena *arena, Value widget) {
  const Routine *selector = value_selector(widget);
  uint32_t first = selector->attribute, end = widget.count;
  while (end > first && is_default(arena, &selector->parameters[end - 1], widget.items[end - 1]))
    end--;
  NodeList arguments = {};
  for (uint32_t i = first; i < end; i++)
    node_append(&arguments, value_to_node(arena, widget.items[i]));
  Node *callee = selector->attribute
                     ? field_node(arena, value_to_node(arena, widget.items[0]), selector->name)
                     : node_name(arena, selector->name);
  return node_build(arena, (Node){NODE_CALL, .subject = callee, .items = arguments.first});
}

Node *value_to_node(Arena *arena, Value value) {
  NodeList items = {};
  switch (value.kind) {
  case VALUE_NULL:
    return node_name(arena, "null");
  case VALUE_BOOL:
    return node_build(arena, (Node){NODE_BOOL, .integer = value.integer});
  case VALUE_INT:
    return integer_node(arena, NODE_INT, value.integer);
  case VALUE_DURATION:
    return integer_node(arena, NODE_DURATION, value.integer);
  case VALUE_REAL:
    Node *magnitude = node_build(arena, (Node){NODE_REAL, .real = fabs(value.real)});
    return value.real < 0 ? negated(arena, magnitude) : magnitude;
  case VALUE_STRING:
    return node_string(arena, value.text);
  case VALUE_ENUM:
    return node_name(arena, value.member->name);
  case VALUE_LIST:
  case VALUE_SET:
    for (uint32_t i = 0; i < value.count; i++)
      node_append(&items, value_to_node(arena, value.items[i]));
    return node_build(arena, (Node){NODE_LIST, .items = items.first});
  case VALUE_MAP:
    for (uint32_t i = 0; i < value.count; i += 2)
      node_append(&items, entry_node(arena, key_node(arena, value.items[i]), value.items[i + 1]));
    return node_build(arena, (Node){NODE_MAP, .items = items.first});
  case VALUE_RECORD:
    const Type *type = value_record_type(value);
    for (uint32_t i = 0; i < value.count; i++)
      node_append(&items,
                  entry_node(arena, node_name(arena, type->members[i].name), value.items[i]));
    return node_build(
        arena, (Node){NODE_CALL, .subject = node_name(arena, type->name), .items = items.first});
  case VALUE_WIDGET:
    return widget_node(arena, value);
  }
  unreachable();
}

const char *value_spelling(Arena *arena, Value value) {
  // The tree is many times the size of its text, so it does not go in the caller's arena.
  g_autoptr(Arena) scratch = arena_create();
  const char *text = print_to_text(scratch, value_to_node(scratch, value));
  return arena_text(arena, text, strlen(text));
}

const char *value_to_text(Arena *arena, Value value) {
  switch (value.kind) {
  case VALUE_STRING:
    return value.text;
  case VALUE_ENUM:
    return value.member->name;
  case VALUE_INT:
    char digits[24];
    return arena_text(arena, digits,
                      g_snprintf(digits, sizeof digits, "%" G_GINT64_FORMAT, value.integer));
  default:
    return value_spelling(arena, value);
  }
}

// Without the items that could not show in a summary, of which `*room` are left.
static Value pruned(Arena *arena, Value value, size_t *room) {
  if (!value_has_items(value) || value.kind >= VALUE_RECORD)
    return value;
  Value *items = arena_new(arena, Value, MIN(value.count, *room + 1));
  uint32_t count = 0;
  for (; count < value.count && (*room || (value.kind == VALUE_MAP && count % 2)); count++) {
    *room -= *room > 0;
    items[count] = pruned(arena, value.items[count], room);
  }
  return (Value){value.kind, count, .items = items};
}

const char *value_summary(Arena *arena, Value value) {
  size_t room = SUMMARY_CHARACTERS;
  const char *text = value_spelling(arena, pruned(arena, value, &room));
  if ((size_t)g_utf8_strlen(text, -1) <= SUMMARY_CHARACTERS)
    return text;
  int length = g_utf8_offset_to_pointer(text, SUMMARY_CHARACTERS) - text;
  return arena_printf(arena, "%.*s…", length, text);
}
