#include "runtime/run/explain.h"

#include "lang/print.h"

// In characters. The first line has two values; each also has a line of its own.
constexpr size_t HEADLINE_VALUE_LIMIT = 60;
constexpr size_t VALUE_LIMIT = 2000;

typedef struct {
  Arena *arena;
  const Observation *parts;
  size_t count;
} Explanation;

static const char *shortened(Arena *arena, const char *text, size_t limit) {
  if ((size_t)g_utf8_strlen(text, -1) <= limit)
    return text;
  return arena_printf(arena, "%.*s…", (int)(g_utf8_offset_to_pointer(text, limit) - text), text);
}

// On one line, however the printer would lay it out.
static const char *one_line(Arena *arena, const Node *node) {
  g_auto(GStrv) lines = g_strsplit(print_to_text(arena, node), "\n", -1);
  for (char **line = lines; *line; line++)
    g_strstrip(*line);
  return arena_adopt(arena, g_strjoinv(" ", lines), g_free);
}

static const Value *observed(const Explanation *explanation, const Node *node) {
  for (size_t i = explanation->count; i-- > 0;)
    if (explanation->parts[i].node == node)
      return &explanation->parts[i].value;
  return nullptr;
}

// A literal is not observed: it is its own value.
static const char *value_of(const Explanation *explanation, const Node *node) {
  Arena *arena = explanation->arena;
  const Value *value = observed(explanation, node);
  return value ? value_spelling(arena, *value) : one_line(arena, node);
}

// Of `a and b`, the side that is false.
static const Node *culprit(const Explanation *explanation, const Node *node) {
  while (node->kind == NODE_BINARY && node->op == OPERATOR_AND) {
    const Value *left = observed(explanation, node->subject);
    if (!left || left->kind != VALUE_BOOL)
      break;
    node = left->integer ? node->value : node->subject;
  }
  return node;
}

static bool is_widget(const Node *node) {
  return node->checked_type && node->checked_type->kind == TYPE_WIDGET;
}

// What `actual op expected` asks for; `mirrored` if the sides are written the other way round.
static const char *demand(Operator op, bool mirrored) {
  switch (op) {
  case OPERATOR_EQUAL:
    return "";
  case OPERATOR_NOT_EQUAL:
    return "anything but ";
  case OPERATOR_LESS:
  case OPERATOR_GREATER:
    return (op == OPERATOR_LESS) != mirrored ? "less than " : "more than ";
  case OPERATOR_LESS_EQUAL:
  case OPERATOR_GREATER_EQUAL:
    return (op == OPERATOR_LESS_EQUAL) != mirrored ? "at most " : "at least ";
  case OPERATOR_IN:
  case OPERATOR_CONTAINS:
    return (op == OPERATOR_IN) != mirrored ? "a part of " : "something that contains ";
  case OPERATOR_MATCHES:
    return mirrored ? nullptr : "a match for ";
  default:
    return nullptr;
  }
}

static const char *headline(const Explanation *explanation, const Node *node) {
  Arena *arena = explanation->arena;
  if (is_widget(node))
    return arena_printf(arena, "expected %s to be visible, but it is not", one_line(arena, node));
  if (node->kind == NODE_UNARY && is_widget(node->value))
    return arena_printf(arena, "expected %s not to be visible, but it is",
                        one_line(arena, node->value));
  if (node->kind == NODE_BINARY) {
    bool mirrored = !node_reads_app(node->subject) && node_reads_app(node->value);
    const char *wanted = demand(node->op, mirrored);
    const char *actual = value_of(explanation, mirrored ? node->value : node->subject);
    const char *expected = value_of(explanation, mirrored ? node->subject : node->value);
    if (node->op == OPERATOR_EQUAL && node->value->kind == NODE_LIST && !node->value->items)
      return arena_printf(arena, "expected %s to be empty, but it is %s",
                          one_line(arena, node->subject),
                          shortened(arena, actual, HEADLINE_VALUE_LIMIT));
    if (wanted)
      return arena_printf(arena, "expected %s%s, but found %s", wanted,
                          shortened(arena, expected, HEADLINE_VALUE_LIMIT),
                          shortened(arena, actual, HEADLINE_VALUE_LIMIT));
  }
  return arena_printf(arena, "expected `%s`, but it is false", one_line(arena, node));
}

const char *explain_expectation(Vm *vm, const Expectation *expectation) {
  Explanation explanation = {vm_arena(vm)};
  explanation.parts = vm_observations(vm, &explanation.count);
  Arena *arena = explanation.arena;
  const Node *condition = expectation->node->value, *cause = culprit(&explanation, condition);

  g_autoptr(GPtrArray) lines = g_ptr_array_new_null_terminated(8, nullptr, true);
  g_ptr_array_add(lines, (char *)headline(&explanation, cause));
  for (size_t i = 0; i < explanation.count; i++) {
    const Observation *part = &explanation.parts[i];
    const char *name = one_line(arena, part->node), *value = value_spelling(arena, part->value);
    if (is_widget(part->node) && part->value.kind == VALUE_BOOL)
      value = part->value.integer ? "visible" : "not visible";
    char *line = arena_printf(arena, "%s is %s", name, shortened(arena, value, VALUE_LIMIT));
    bool said = (part->node == condition || part->node == cause) && part->value.kind == VALUE_BOOL;
    if (!said && !g_str_equal(name, value) &&
        !g_ptr_array_find_with_equal_func(lines, line, g_str_equal, nullptr))
      g_ptr_array_add(lines, line);
  }
  return arena_adopt(arena, g_strjoinv("\n", (char **)lines->pdata), g_free);
}

static bool is_default(Vm *vm, const Member *parameter, Value argument) {
  Value usual;
  return parameter->fallback && vm_call(vm, parameter->fallback, nullptr, &usual) &&
         value_equal(usual, argument);
}

const char *explain_step(Arena *arena, Vm *vm, const Routine *step, const Value *arguments) {
  NodeList items = {};
  bool skipped = false;
  for (uint32_t i = 0; i < step->parameter_count; i++) {
    const Member *parameter = &step->parameters[i];
    if (is_default(vm, parameter, arguments[i])) {
      skipped = true;
      continue;
    }
    Node *value = value_to_node(arena, arguments[i]);
    Node named = {NODE_ENTRY, .name = node_name(arena, parameter->name), .value = value};
    node_append(&items, skipped ? node_build(arena, named) : value);
  }
  return one_line(arena,
                  &(Node){NODE_STEP, .name = node_name(arena, step->name), .items = items.first});
}
