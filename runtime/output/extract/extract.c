// Deleting states and events is not always enough: a sub-model may keep an event only for some
// values of the variables, only after a `via` state, or with only some of its outcomes. Then the
// script also declares the sub-model, and a suite of it. Cutting it from the smaller model gives
// the same graph, since every step that is kept still has its way from the start to a destination.
#include "runtime/output/extract/extract.h"

#include "runtime/explore/steps.h"
#include "runtime/explore/submodel.h"
#include "runtime/output/extract/prune.h"

// ---- What the model needs around it

static bool is_about_models(const Node *node) {
  return node->kind >= NODE_MODEL && node->kind <= NODE_MUTATION;
}

static void append_surroundings(const Relocation *relocation, const Program *program,
                                NodeList *declarations) {
  GHashTable *modules = arena_table(relocation->arena);
  for (size_t i = 0; i < program->declaration_count; i++) {
    const Node *node = program->declarations[i];
    if (node->kind == NODE_USE && node->value->kind == NODE_NAME &&
        g_hash_table_add(modules, (char *)node->value->text))
      node_append(declarations,
                  node_build(relocation->arena, (Node){NODE_USE, .value = node->value}));
  }
  for (size_t i = 0; i < program->declaration_count; i++) {
    const Node *node = program->declarations[i];
    if (node->kind == NODE_USE || is_about_models(node))
      continue;
    Node *copy = relocate(relocation, node);
    if (declarations->last && declarations->last->kind != node->kind)
      copy->flags |= FLAG_BLANK_BEFORE;
    node_append(declarations, copy);
  }
}

// ---- The model

static bool *all_of(Arena *arena, uint32_t count) {
  return memset(arena_new(arena, bool, count), true, count);
}

static Pruning keep_everything(Arena *arena, const Model *model) {
  bool *ends = arena_new(arena, bool, model->state_count);
  for (uint32_t i = 0; i < model->state_count; i++)
    ends[i] = model->states[i].leaf && model->states[i].end;
  return (Pruning){all_of(arena, model->state_count), all_of(arena, model->transition_count), ends};
}

// The app may choose an outcome outside the sub-model. Its state stays, with no events, so that a
// run can tell it from a failure; `outside` lists those states.
static Pruning keep_part(Arena *arena, const Graph *part, NodeList *outside) {
  const Model *model = part->model;
  bool *states = arena_copy(arena, part->kept_states, model->state_count);
  bool *transitions = arena_new(arena, bool, model->transition_count);
  bool has_end = model->has_end;
  for (const Submodel *submodel = part->submodel; submodel; submodel = submodel->parent)
    has_end |= submodel->to_count > 0;
  bool *ends = has_end ? submodel_ends(arena, part) : arena_new(arena, bool, model->state_count);
  for (uint32_t i = 0; i < model->transition_count; i++) {
    const State *to = model->transitions[i].to;
    transitions[i] = submodel_takes(part, &model->transitions[i]);
    if (!transitions[i] || !to || states[to->index])
      continue;
    node_append(outside, state_to_node(arena, to));
    ends[to->index] = has_end;
    for (; to; to = to->parent)
      states[to->index] = true;
  }
  return (Pruning){states, transitions, ends};
}

// ---- The sub-model

static void append_entry(Arena *arena, NodeList *entries, const char *name, Node *value) {
  if (value)
    node_append(entries, node_build(arena, (Node){NODE_ENTRY, .name = node_name(arena, name),
                                                  .value = value}));
}

static Node *list_of(Arena *arena, Node *items) {
  return items ? node_build(arena, (Node){NODE_LIST, .items = items}) : nullptr;
}

static Node *destinations_to_node(Arena *arena, const Destination *destinations, uint32_t count) {
  NodeList items = {};
  for (const Destination *each = destinations; each < destinations + count; each++) {
    Node *state = state_to_node(arena, each->state);
    node_append(&items, each->condition ? node_build(arena, (Node){NODE_WHEN, .subject = state,
                                                                   .value = each->node->value})
                                        : state);
  }
  return list_of(arena, items.first);
}

static Node *written_setting(const Submodel *submodel, const char *name) {
  const Node *entry = node_entry(submodel->node->body, name);
  return entry ? entry->value : nullptr;
}

static Node *submodel_to_node(Arena *arena, const Submodel *submodel, Node *without) {
  NodeList entries = {};
  append_entry(arena, &entries, "to",
               destinations_to_node(arena, submodel->to, submodel->to_count));
  append_entry(arena, &entries, "via",
               destinations_to_node(arena, submodel->via, submodel->via_count));
  append_entry(arena, &entries, "without", without);
  append_entry(arena, &entries, "detour", written_setting(submodel, "detour"));
  const char *whole = submodel->parent ? submodel->parent->name : submodel->model->name;
  return node_build(
      arena, (Node){NODE_SUBMODEL, .flags = FLAG_BLANK_BEFORE,
                    .name = node_name(arena, submodel->name), .subject = node_name(arena, whole),
                    .body = node_build(arena, (Node){NODE_MAP, .items = entries.first})});
}

static void append_chain(Arena *arena, const Submodel *submodel, NodeList *declarations) {
  if (submodel->parent)
    append_chain(arena, submodel->parent, declarations);
  node_append(declarations,
              submodel_to_node(arena, submodel, written_setting(submodel, "without")));
}

static Node *suite_to_node(Arena *arena, const Submodel *submodel) {
  Node *cover = node_build(arena, (Node){NODE_COVER, .items = node_name(arena, "transitions")});
  return node_build(arena, (Node){NODE_SUITE, .flags = FLAG_BLANK_BEFORE,
                                  .name = node_name(arena, "extracted"),
                                  .subject = node_name(arena, submodel->name),
                                  .body = node_build(arena, (Node){NODE_BLOCK, .items = cover})});
}

Node *extract_script(const Relocation *relocation, const Graph *part) {
  Arena *arena = relocation->arena;
  const Model *model = part->model;
  NodeList declarations = {}, outside = {};
  append_surroundings(relocation, part->script->program, &declarations);
  bool plain = submodel_is_plain(part);
  // The sub-models around this one measure their distances in the whole model.
  bool nested = !plain && part->submodel->parent;
  Pruning pruning = nested ? keep_everything(arena, model) : keep_part(arena, part, &outside);
  node_append(&declarations, prune_model(relocation, model, pruning));
  if (nested)
    append_chain(arena, part->submodel, &declarations);
  else if (!plain)
    node_append(&declarations,
                submodel_to_node(arena, part->submodel, list_of(arena, outside.first)));
  if (!plain) {
    node_comment(arena, declarations.last, COMMENT_ABOVE,
                 "The model above still allows more than this sub-model keeps.");
    node_append(&declarations, suite_to_node(arena, part->submodel));
  }
  return node_build(arena, (Node){NODE_FILE, .items = declarations.first});
}
