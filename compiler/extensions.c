// `extend model` and `extend state`: changes to an outline, made in the order they are written.
#include "compiler/outline.h"

static bool has_on(const Branch *branch, const char *name) {
  for (uint32_t i = 0; i < branch->on_count; i++)
    if (!branch->ons[i]->removed && g_str_equal(branch->ons[i]->name, name))
      return true;
  return false;
}

static void report_no_event(Compiler *compiler, const Outline *outline, const Node *name,
                            const Branch *scope, const char *what) {
  if (outline->damaged)
    return;
  Spelling spelling = {name->text};
  consider_names(compiler, &spelling, outline->namesakes);
  for (uint32_t i = 0; i < outline->on_count && suggestions_wanted(compiler); i++)
    spelling_consider(&spelling, outline->ons[i]->name);
  diagnostic_suggest(error_at(compiler, name, "`%s` has no %s `%s`", scope->name, what, name->text),
                     &spelling);
}

static void collect_ons(const Branch *branch, const char *name, GPtrArray *ons) {
  for (uint32_t i = 0; i < branch->on_count; i++)
    if (!branch->ons[i]->removed && g_str_equal(branch->ons[i]->name, name))
      g_ptr_array_add(ons, branch->ons[i]);
  for (uint32_t i = 0; i < branch->child_count; i++)
    collect_ons(branch->children[i], name, ons);
}

// The `on`s that `pay` or `Orders.pay` names: all of that name in the state and inside it.
static GPtrArray *find_ons(Compiler *compiler, Outline *outline, const Node *path, Branch *scope) {
  GPtrArray *ons = g_ptr_array_new();
  const Node *name = last_name(path);
  if (path->kind == NODE_FIELD && seek_state(outline, path->subject, scope) == outline->root)
    scope = outline->root;
  else if (path->kind == NODE_FIELD)
    scope = find_state(compiler, outline, path->subject, scope);
  if (!scope || !name_of(name))
    return ons;
  collect_ons(scope, name->text, ons);
  for (guint i = 0; i < ons->len; i++)
    mention(compiler->index, name, ((const On *)ons->pdata[i])->node);
  if (!ons->len && g_hash_table_contains(outline->namesakes, name->text))
    find_state(compiler, outline, path, scope);
  else if (!ons->len)
    report_no_event(compiler, outline, name, scope, "state or event");
  return ons;
}

static void rename_member(Compiler *compiler, Outline *outline, Branch *scope, const Node *node) {
  if (!seek_state(outline, node->subject, scope)) {
    g_autoptr(GPtrArray) ons = find_ons(compiler, outline, node->subject, scope);
    for (guint i = 0; i < ons->len; i++) {
      On *on = ons->pdata[i];
      on->name = node->name->text;
      mention(compiler->index, node->name, on->node);
      g_hash_table_insert(outline->old_events, (char *)on->node->name->text, (char *)on->name);
    }
    return;
  }
  Branch *branch = find_state(compiler, outline, node->subject, scope);
  if (!branch)
    return;
  const char *old = branch->name;
  g_hash_table_remove(outline->children, branch);
  branch->name = node->name->text;
  if (!index_state(compiler, outline, branch, node->name)) {
    branch->name = old;
    g_hash_table_add(outline->children, branch);
  }
}

static void discard(Outline *outline, Branch *branch) {
  if (!branch->removed)
    g_hash_table_remove(outline->children, branch);
  branch->removed = true;
  for (uint32_t i = 0; i < branch->on_count; i++)
    branch->ons[i]->removed = true;
  for (uint32_t i = 0; i < branch->child_count; i++)
    discard(outline, branch->children[i]);
}

static void remove_member(Compiler *compiler, Outline *outline, Branch *scope, const Node *node) {
  if (seek_state(outline, node->subject, scope)) {
    Branch *branch = find_state(compiler, outline, node->subject, scope);
    if (branch)
      discard(outline, branch);
    return;
  }
  g_autoptr(GPtrArray) ons = find_ons(compiler, outline, node->subject, scope);
  for (guint i = 0; i < ons->len; i++)
    ((On *)ons->pdata[i])->removed = true;
}

// The state that is kept gains the events that it lacks. Its own expectations are the ones that
// count, since the two states were told apart by theirs.
static void join_states(Compiler *compiler, Outline *outline, Branch *scope, const Node *node) {
  Branch *gone = find_state(compiler, outline, node->subject, scope);
  Branch *kept = find_state(compiler, outline, node->value, scope);
  if (!gone || !kept)
    return;
  if (gone == kept || gone->child_count) {
    error_at(compiler, node->subject,
             gone == kept ? "`%s` cannot be joined into itself"
                          : "`%s` has states inside it: join those, one by one",
             gone->name);
    return;
  }
  if (gone->starts && gone->parent != kept->parent) {
    error_at(compiler, node->subject, "`%s` is a start state, so it can only join one beside it",
             gone->name);
    return;
  }
  Branch own = *kept;
  for (uint32_t i = 0; i < gone->on_count; i++) {
    On *on = gone->ons[i];
    on->removed |= has_on(&own, on->name);
    on->owner = kept;
    arena_push(compiler->arena, kept->ons, kept->on_count, on);
  }
  gone->on_count = 0;
  discard(outline, gone);
  gone->joined = kept;
  kept->starts |= gone->starts;
}

// With no body of its own, an override keeps the steps of what it replaces.
static void override_on(Compiler *compiler, Outline *outline, Branch *scope, Node *node) {
  const Branch *owner = scope;
  while (owner && !has_on(owner, node->name->text))
    owner = owner->parent;
  if (!owner) {
    report_no_event(compiler, outline, node->name, scope, "event");
    return;
  }
  const On *replaced = nullptr;
  for (uint32_t i = 0; i < owner->on_count; i++) {
    On *on = owner->ons[i];
    if (on->removed || !g_str_equal(on->name, node->name->text))
      continue;
    if (replaced && !node->body)
      diagnostic_hint(
          error_at(compiler, node->name, "this replaces more than one `on %s`", on->name),
          "give it a body of its own");
    replaced = on;
    on->removed = owner == scope;
  }
  On *on = add_on(compiler, outline, scope, node);
  if (node->body || !replaced)
    return;
  on->keyword = replaced->keyword;
  on->body = node_copy(compiler->arena, replaced->body);
  NodeList parameters = {};
  for_nodes (parameter, replaced->parameters)
    node_append(&parameters, node_copy(compiler->arena, parameter));
  if (!node->items)
    on->parameters = parameters.first;
}

void apply_extension(Compiler *compiler, Outline *outline, const Node *extension) {
  follow_arrows(outline);
  Branch *scope = outline->root;
  if (extension->kind == NODE_EXTEND_STATE)
    scope = find_state(compiler, outline, extension->subject, scope);
  else if (extension->subject->kind != NODE_NAME)
    diagnostic_hint(error_at(compiler, extension->subject, "expected the name of a model"),
                    "for a state, write `extend state`");
  if (!scope || extension->body->kind != NODE_BLOCK) {
    outline->damaged = true;
    return;
  }
  for_nodes (member, extension->body->items) {
    if (member->kind == NODE_RENAME || member->kind == NODE_JOIN || member->kind == NODE_REMOVE)
      follow_arrows(outline);
    if (member->kind == NODE_RENAME && name_of(member->name))
      rename_member(compiler, outline, scope, member);
    else if (member->kind == NODE_JOIN)
      join_states(compiler, outline, scope, member);
    else if (member->kind == NODE_REMOVE)
      remove_member(compiler, outline, scope, member);
    else if (member->flags & FLAG_OVERRIDE && name_of(member->name))
      override_on(compiler, outline, scope, member);
    else
      add_member(compiler, outline, scope, member);
    scope = survivor(scope);
    if (scope->removed)
      return;
  }
}
