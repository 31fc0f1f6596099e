// Finds the state that a path names.
//
// A path is first read outward from where it is written, as a scope is. Failing that, parents may
// be left out if just one state fits. Failing that too, a name that an `extend` took away still
// counts, so that a generated file's own tests keep working.
#include "compiler/outline.h"

typedef struct Namesake {
  Branch *branch;
  struct Namesake *next;
} Namesake;

static Branch *child_named(const Outline *outline, const Branch *parent, const char *name) {
  return g_hash_table_lookup(outline->children, &(Branch){name, .parent = (Branch *)parent});
}

bool index_state(Compiler *compiler, Outline *outline, Branch *branch, const Node *name) {
  const Branch *sibling = child_named(outline, branch->parent, branch->name);
  if (sibling) {
    report_duplicate(compiler, name, sibling->node);
    return false;
  }
  mention(outline->index, name, branch->node);
  g_hash_table_add(outline->children, branch);
  Namesake namesake = {branch, g_hash_table_lookup(outline->namesakes, branch->name)};
  g_hash_table_insert(outline->namesakes, (char *)branch->name,
                      arena_copy(compiler->arena, &namesake, sizeof namesake));
  return true;
}

static bool is_called(const Branch *branch, const char *name) {
  return !branch->removed && g_str_equal(branch->name, name);
}

bool has_namesake(const Outline *outline, const Branch *branch) {
  for (const Namesake *other = g_hash_table_lookup(outline->namesakes, branch->name); other;
       other = other->next)
    if (other->branch != branch && is_called(other->branch, branch->name))
      return true;
  return false;
}

const Node *last_name(const Node *path) {
  return path->kind == NODE_FIELD ? path->name : path;
}

static bool is_path(const Node *path) {
  while (path->kind == NODE_FIELD && name_of(path->name))
    path = path->subject;
  return name_of(path);
}

static Branch *seek_outward(const Outline *outline, const Node *path, const Branch *scope) {
  if (path->kind == NODE_FIELD) {
    const Branch *parent = seek_outward(outline, path->subject, scope);
    return parent ? child_named(outline, parent, path->name->text) : nullptr;
  }
  for (; scope; scope = scope->parent) {
    Branch *child = child_named(outline, scope, path->text);
    if (child)
      return child;
  }
  return nullptr;
}

static bool answers_to(const Branch *branch, const Node *word) {
  return g_str_equal(branch->name, word->text) || g_str_equal(branch->node->name->text, word->text);
}

// Whether the words of the path before its last name parents of `branch`, in order.
static bool lies_along(const Branch *branch, const Node *path) {
  for (branch = branch->parent; branch && path->kind == NODE_FIELD; branch = branch->parent)
    if (answers_to(branch, last_name(path->subject)))
      path = path->subject;
  return path->kind != NODE_FIELD;
}

// The first two states that fit.
static void seek_anywhere(const Outline *outline, const Node *path, Branch *found[static 2]) {
  const char *name = last_name(path)->text;
  for (int former = 0; former < 2 && !found[0]; former++)
    for (const Namesake *each = g_hash_table_lookup(outline->namesakes, name); each && !found[1];
         each = each->next)
      if ((former || is_called(each->branch, name)) && each->branch != found[0] &&
          lies_along(each->branch, path))
        found[found[0] ? 1 : 0] = each->branch;
}

static void mention_path(Index *index, const Node *path, const Branch *branch) {
  for (; branch && path; branch = branch->parent)
    if (answers_to(branch, last_name(path))) {
      mention(index, last_name(path), branch->node);
      path = path->kind == NODE_FIELD ? path->subject : nullptr;
    }
}

Branch *seek_state(const Outline *outline, const Node *path, const Branch *scope) {
  if (!is_path(path))
    return nullptr;
  Branch *found[2] = {seek_outward(outline, path, scope)};
  if (!found[0])
    seek_anywhere(outline, path, found);
  if (!found[0] && path->kind == NODE_NAME && g_str_equal(path->text, outline->root->name))
    found[0] = outline->root;
  if (outline->index && !found[1])
    mention_path(outline->index, path, found[0]);
  return found[1] ? nullptr : survivor(found[0]);
}

Branch *survivor(Branch *branch) {
  while (branch && branch->joined)
    branch = branch->joined;
  return branch;
}

const char *full_name(Arena *arena, const Branch *branch) {
  if (!branch->parent || !branch->parent->parent)
    return branch->name;
  return arena_printf(arena, "%s.%s", full_name(arena, branch->parent), branch->name);
}

static void report_missing(Compiler *compiler, const Outline *outline, const Node *path) {
  Branch *found[2] = {};
  const Node *name = last_name(path);
  seek_anywhere(outline, path, found);
  if (found[1]) {
    diagnostic_hint(error_at(compiler, path, "more than one state is called `%s`", name->text),
                    "write `%s` or `%s`", full_name(compiler->arena, found[1]),
                    full_name(compiler->arena, found[0]));
    return;
  }
  if (outline->damaged)
    return;
  seek_anywhere(outline, name, found);
  if (found[0] && path->kind == NODE_FIELD) {
    diagnostic_hint(error_at(compiler, path, "there is no `%s` inside `%s`", name->text,
                             excerpt(compiler->arena, path->subject)),
                    "did you mean `%s`?", full_name(compiler->arena, found[0]));
    return;
  }
  Spelling spelling = {name->text};
  consider_names(compiler, &spelling, outline->namesakes);
  spelling_consider(&spelling, "previous");
  report_misspelt(compiler, name, &spelling, "state");
}

Branch *find_state(Compiler *compiler, const Outline *outline, const Node *path,
                   const Branch *scope) {
  Branch *branch = seek_state(outline, path, scope);
  if (branch && branch->parent && !branch->removed)
    return branch;
  if (branch)
    error_at(compiler, path,
             branch->parent ? "`%s` has been removed" : "`%s` is the model, not a state",
             branch->name);
  else if (is_path(path))
    report_missing(compiler, outline, path);
  else if (!has_errors(compiler) || path->kind != NODE_ERROR)
    error_at(compiler, path, "expected the name of a state");
  return nullptr;
}

const Branch *start_leaf(Compiler *compiler, const Outline *outline, const Branch *branch) {
  while (branch->start)
    branch = branch->start;
  if (branch->state && branch->state->leaf)
    return branch;
  if (outline->damaged)
    return nullptr;
  const Branch *const *child = (const Branch *const *)branch->children;
  while ((*child)->removed)
    child++;
  diagnostic_hint(error_at(compiler, branch->node->name, "`%s` has no start state", branch->name),
                  "mark the one to begin in, as in `start state %s`", (*child)->name);
  return nullptr;
}
