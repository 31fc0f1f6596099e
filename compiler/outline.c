// Sorts the members of a model into its outline.
#include "compiler/outline.h"

static guint hash_child(const void *key) {
  const Branch *branch = key;
  return g_str_hash(branch->name) * 31 + (guint)((uintptr_t)branch->parent >> 3);
}

static gboolean same_child(const void *one, const void *other) {
  const Branch *a = one, *b = other;
  return a->parent == b->parent && g_str_equal(a->name, b->name);
}

static void add_members(Compiler *compiler, Outline *outline, Branch *branch, const Node *body) {
  if (body && body->kind != NODE_BLOCK)
    outline->damaged = true;
  else if (body)
    for_nodes (member, body->items)
      add_member(compiler, outline, branch, member);
}

static void add_state(Compiler *compiler, Outline *outline, Branch *parent, Node *node) {
  Branch *branch = arena_new(compiler->arena, Branch, 1);
  *branch = (Branch){node->name->text, node, parent, .depth = parent->depth + 1,
                     .starts = node->flags & FLAG_START};
  if (branch->depth > STATE_DEPTH_LIMIT) {
    error_at(compiler, node->name, "states can be nested at most %u deep", STATE_DEPTH_LIMIT);
    outline->damaged = true;
  } else if (index_state(compiler, outline, branch, node->name)) {
    arena_push(compiler->arena, parent->children, parent->child_count, branch);
    add_members(compiler, outline, branch, node->body);
  } else {
    outline->damaged = true;
  }
}

On *add_on(Compiler *compiler, Outline *outline, Branch *branch, Node *node) {
  On *on = arena_new(compiler->arena, On, 1);
  *on = (On){node->name->text,
             node,
             node->items,
             node->body,
             branch,
             .arrows = arena_new(compiler->arena, Arrow, node_count(node->other)),
             .keyword = node->name->text};
  for_nodes (path, node->other)
    on->arrows[on->arrow_count++] = (Arrow){path};
  arena_push(compiler->arena, branch->ons, branch->on_count, on);
  arena_push(compiler->arena, outline->ons, outline->on_count, on);
  return on;
}

void add_member(Compiler *compiler, Outline *outline, Branch *branch, Node *member) {
  static const char *const WORDS[] = {
      [NODE_VAR] = "var",     [NODE_MEMO] = "memo",     [NODE_INVARIANT] = "invariant",
      [NODE_BOUND] = "bound", [NODE_ON] = "override",   [NODE_RENAME] = "rename",
      [NODE_JOIN] = "join",   [NODE_REMOVE] = "remove",
  };
  NodeKind kind = member->kind;
  bool named = kind == NODE_STATE || kind == NODE_ON || kind == NODE_VAR || kind == NODE_MEMO;
  if (kind == NODE_ERROR || (named && !name_of(member->name))) {
    outline->damaged = true;
    if (name_of(member->name))
      g_hash_table_add(compiler->damaged, (char *)member->name->text);
  } else if (kind == NODE_STATE) {
    add_state(compiler, outline, branch, member);
  } else if (kind == NODE_ON && !(member->flags & FLAG_OVERRIDE)) {
    add_on(compiler, outline, branch, member);
  } else if (kind == NODE_ENTER && !branch->parent) {
    diagnostic_hint(error_at(compiler, member, "an `enter` belongs in a state"),
                    "for what runs before each test, write `before test { … }`");
  } else if (kind == NODE_EXPECT || kind == NODE_ENTER) {
    arena_push(compiler->arena, branch->members, branch->member_count, member);
  } else if (kind >= NODE_VAR && kind <= NODE_BOUND) {
    if (branch->parent)
      diagnostic_hint(
          error_at(compiler, member, "`%s` belongs to the model, not to a state", WORDS[kind]),
          "move it out of `%s`", branch->name);
    arena_push(compiler->arena, outline->members, outline->member_count, member);
  } else {
    diagnostic_hint(error_at(compiler, member, "`%s` belongs in an `extend`", WORDS[kind]),
                    "here, change the model itself");
  }
}

void follow_arrows(Outline *outline) {
  for (; outline->followed < outline->on_count; outline->followed++) {
    const On *on = outline->ons[outline->followed];
    for (uint32_t i = 0; i < on->arrow_count; i++)
      on->arrows[i].state = seek_state(outline, on->arrows[i].path, on->owner);
  }
}

Outline *outline_create(Compiler *compiler, const Symbol *model) {
  Arena *arena = compiler->arena;
  Outline *outline = arena_new(arena, Outline, 1);
  *outline = (Outline){
      .root = arena_copy(arena, &(Branch){model->name, model->node}, sizeof(Branch)),
      .index = compiler->index,
      .children = arena_adopt(arena, g_hash_table_new(hash_child, same_child),
                              (GDestroyNotify)g_hash_table_unref),
      .namesakes = name_table(compiler),
      .variables = name_table(compiler),
      .events = name_table(compiler),
      .old_events = name_table(compiler),
  };
  add_members(compiler, outline, outline->root, model->node->body);
  for (size_t i = 0; i < model->extension_count; i++)
    apply_extension(compiler, outline, model->extensions[i]);
  follow_arrows(outline);
  return outline;
}
