#include "runtime/output/extract/relocate.h"

#include "base/files.h"
#include "compiler/type.h"

// From the new script's folder to that of the file which has the node.
static const char *way_to(const Relocation *relocation, const Node *node) {
  g_autofree char *file = path_relative(relocation->folder, node->span.source->path);
  return arena_adopt(relocation->arena, g_path_get_dirname(file), g_free);
}

static void move_literal(const Relocation *relocation, Node *string) {
  const char *way = way_to(relocation, string);
  if (g_path_is_absolute(string->text) || g_str_equal(way, "."))
    return;
  string->text = arena_printf(relocation->arena, "%s/%s", way, string->text);
  string->flags &= ~FLAG_RAW;
}

// A path that is computed may turn out absolute: `if p matches "^/" then p else "../old/" + p`.
static void move_computed(Arena *arena, Node *node, const char *way) {
  Node *test =
      node_build(arena, (Node){NODE_BINARY, OPERATOR_MATCHES, .subject = node_copy(arena, node),
                               .value = node_string(arena, "^/")});
  Node *moved =
      node_build(arena, (Node){NODE_BINARY, OPERATOR_ADD,
                               .subject = node_string(arena, arena_printf(arena, "%s/", way)),
                               .value = node_copy(arena, node)});
  *node = (Node){NODE_CONDITIONAL, .subject = test, .value = node_copy(arena, node), .other = moved,
                 .next = node->next};
}

// `copy` stands where text is turned into `type`, which is a path or holds some.
static void move_value(const Relocation *relocation, Node *copy, const Type *type) {
  const char *way = way_to(relocation, copy);
  if (g_str_equal(way, "."))
    return;
  if (copy->kind == NODE_STRING)
    move_literal(relocation, copy);
  else if (type->kind == TYPE_PATH)
    move_computed(relocation->arena, copy, way);
  else if (type->element && (copy->kind == NODE_LIST || copy->kind == NODE_MAP))
    for_nodes (item, copy->items)
      move_value(relocation, item->kind == NODE_ENTRY ? item->value : item, type->element);
  else
    diagnostic_hint(diagnose_error(relocation->diagnostics, copy->span,
                                   "these paths cannot be rewritten for another folder"),
                    "declare them as `%s`, or write the new script beside this one",
                    type_spelling(relocation->arena, type));
}

static bool becomes_path(const Node *node) {
  return node->converted_type && type_holds(node->converted_type, TYPE_PATH) &&
         !type_holds(node->checked_type, TYPE_PATH);
}

// The file that the compiler itself reads for this node: `csv("…")`, or `from "…"`. Or null.
static Node *named_file(const Node *node, Node *copy) {
  bool routine = node->kind >= NODE_KEYWORD && node->kind <= NODE_ORACLE;
  bool table = node->kind == NODE_CALL && node->subject->kind == NODE_NAME &&
               g_str_equal(node->subject->text, "csv") && node->items && !becomes_path(node->items);
  Node *file = routine ? copy->subject : table ? copy->items : nullptr;
  return file && file->kind == NODE_STRING ? file : nullptr;
}

static void move_paths(const Relocation *relocation, const Node *node, Node *copy) {
  for (size_t slot = 0; slot < G_N_ELEMENTS(node->slots); slot++) {
    Node *twin = copy->slots[slot];
    for (const Node *child = node->slots[slot]; child; child = child->next, twin = twin->next)
      move_paths(relocation, child, twin);
  }
  Node *file = named_file(node, copy);
  if (file)
    move_literal(relocation, file);
  if (becomes_path(node))
    move_value(relocation, copy, node->converted_type);
}

Node *relocate(const Relocation *relocation, const Node *node) {
  Node *copy = node_copy(relocation->arena, node);
  if (copy)
    move_paths(relocation, node, copy);
  return copy;
}
