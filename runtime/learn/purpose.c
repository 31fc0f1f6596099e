// Telling actions from verifications. A `merge` declaration has the first word, and then a
// keyword's own steps. Where those say nothing, as of a keyword with no translation, its name or a
// `Then` does.
#include "runtime/learn/sources.h"

#include "compiler/import/terms.h"

static const char *const IDLE_STEPS[] = {"pass", "log", "screenshot", "forget_variables", nullptr};
static const char *USUAL_NAMES[] = {"*should*",    "verify*",   "assert*",  "expect*",
                                    "wait until*", "wait for*", "validate*"};

static bool fits(Arena *arena, const char *name, const char **patterns, size_t count) {
  const char *plain = count ? plain_name(arena, name, strlen(name)) : "";
  for (size_t i = 0; i < count; i++)
    if (g_pattern_match_simple(plain_name(arena, patterns[i], strlen(patterns[i])), plain))
      return true;
  return false;
}

static Purpose purpose_within(const Sources *sources, const Node *node, GHashTable *known);

static Purpose purpose_of_name(const Sources *sources, const char *name, GHashTable *known) {
  Arena *arena = sources->arena;
  const Node *keyword = g_hash_table_lookup(sources->keywords, name);
  const Purpose *found = g_hash_table_lookup(known, name);
  if (found)
    return *found;
  Purpose *purpose = arena_copy(arena, &(Purpose){PURPOSE_UNKNOWN}, sizeof *purpose);
  g_hash_table_insert(known, (char *)name, purpose);
  if (fits(arena, name, sources->actions, sources->action_count))
    return *purpose = PURPOSE_ACTS;
  if (fits(arena, name, sources->verifications, sources->verification_count))
    return *purpose = PURPOSE_VERIFIES;
  if (keyword && keyword->body)
    *purpose = purpose_within(sources, keyword->body, known);
  else if (!keyword && g_strv_contains(IDLE_STEPS, name))
    *purpose = PURPOSE_NONE;
  else if (!keyword && g_str_equal(name, "fail"))
    *purpose = PURPOSE_VERIFIES;
  if (*purpose == PURPOSE_UNKNOWN && fits(arena, name, USUAL_NAMES, G_N_ELEMENTS(USUAL_NAMES)))
    *purpose = PURPOSE_VERIFIES;
  if (*purpose == PURPOSE_UNKNOWN && !keyword && !g_str_equal(name, "untranslated"))
    *purpose = PURPOSE_ACTS;
  return *purpose;
}

static bool is_wait(const Sources *sources, const Node *node) {
  return node->kind == NODE_STEP && g_str_equal(node->name->text, "wait") &&
         !g_hash_table_contains(sources->keywords, "wait");
}

// The strongest of all that is in it.
static Purpose purpose_within(const Sources *sources, const Node *node, GHashTable *known) {
  if (node->kind == NODE_EXPECT)
    return PURPOSE_VERIFIES;
  if (is_wait(sources, node))
    return node->items && node->items->kind != NODE_DURATION ? PURPOSE_VERIFIES : PURPOSE_NONE;
  Purpose purpose = PURPOSE_NONE;
  if (node->kind == NODE_STEP)
    purpose = purpose_of_name(sources, node->name->text, known);
  else if (node->kind == NODE_CALL && node->subject->kind == NODE_NAME &&
           g_hash_table_contains(sources->keywords, node->subject->text))
    purpose = purpose_of_name(sources, node->subject->text, known);
  for (size_t slot = 0; slot < G_N_ELEMENTS(node->slots); slot++)
    for_nodes (child, node->slots[slot]) {
      Purpose inner = purpose_within(sources, child, known);
      purpose = MAX(purpose, inner);
    }
  return purpose;
}

// A state can expect only a condition, or a keyword with no result.
Purpose purpose_of(const Sources *sources, const Node *statement, GHashTable *known) {
  if (statement->kind == NODE_EXPECT)
    return PURPOSE_VERIFIES;
  if (statement->kind != NODE_STEP)
    return PURPOSE_ACTS;
  const char *name = statement->name->text;
  const Node *keyword = g_hash_table_lookup(sources->keywords, name);
  Purpose purpose = purpose_within(sources, statement, known);
  if (purpose == PURPOSE_NONE)
    return keyword || is_wait(sources, statement) ? PURPOSE_ACTS : PURPOSE_NONE;
  bool verifies = purpose == PURPOSE_VERIFIES ||
                  (purpose == PURPOSE_UNKNOWN && imported_role(statement) == ROLE_OUTCOME);
  bool expectable = keyword ? !keyword->type && !keyword->value
                            : !g_str_equal(name, "fail") && !g_str_equal(name, "untranslated");
  return verifies && expectable ? PURPOSE_VERIFIES : PURPOSE_ACTS;
}
