// `weights` declarations: which entry counts for each transition.
#include "compiler/lower.h"
#include "compiler/outline.h"
#include "lang/print.h"

static bool weighs(Compiler *compiler, const Symbol *weights, const Outline *outline) {
  const char *name = name_of(weights->node->subject);
  const Symbol *model = name ? lookup(compiler, SPACE_MODELS, name) : nullptr;
  return model && model->kind == SYMBOL_MODEL && model->outline == outline;
}

const Weights *find_weights(Compiler *compiler, const Outline *outline, const Node *name) {
  if (name && !name_of(name)) {
    error_at(compiler, name, "expected the name of a set of `weights`");
    return nullptr;
  }
  Symbol *first = lookup(compiler, SPACE_WEIGHTS, name ? name->text : "");
  for (Symbol *symbol = first; symbol; symbol = symbol->next)
    if (weighs(compiler, symbol, outline)) {
      mention(compiler->index, name, symbol->node);
      return resolve(compiler, symbol, symbol->node) ? symbol->weights : nullptr;
    }
  if (name && first)
    error_at(compiler, name, "`%s` are the weights of another model", name->text);
  else if (name)
    report_unknown(compiler, name, SPACE_WEIGHTS, "set of weights");
  return nullptr;
}

// Of two entries that are as specific, the later counts.
static void add_entries(Compiler *compiler, Outline *outline, Weights *weights,
                        uint32_t *entry_of) {
  uint32_t *ranks = arena_new(compiler->arena, uint32_t, outline->model->transition_count);
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  for_nodes (entry, weights->node->body->items) {
    if (entry->kind != NODE_ENTRY)
      continue;
    if (!g_hash_table_add(seen, (char *)print_to_text(compiler->arena, entry->name)))
      error_at(compiler, entry->name, "`%s` is given twice", excerpt(compiler->arena, entry->name));
    Selection selection = select_transitions(compiler, outline, entry->name);
    for (uint32_t i = 0; i < selection.count; i++) {
      uint32_t transition = selection.transitions[i];
      if (selection.rank >= ranks[transition]) {
        ranks[transition] = selection.rank;
        entry_of[transition] = weights->entry_count;
      }
    }
    Condition weight = {compile_constant(compiler, entry->value, type_basic(TYPE_REAL), "a weight"),
                        entry};
    arena_push(compiler->arena, weights->entries, weights->entry_count, weight);
  }
}

void compile_weights(Compiler *compiler, Symbol *symbol) {
  Node *node = symbol->node;
  const Submodel *submodel;
  Outline *outline = find_model(compiler, node->subject, &submodel);
  if (submodel)
    diagnostic_hint(error_at(compiler, node->subject, "a sub-model has the weights of its model"),
                    "write `of %s`", submodel->model->name);
  if (!outline || submodel)
    return;

  const Weights *base = node->name ? find_weights(compiler, outline, nullptr) : nullptr;
  uint32_t *entry_of = arena_new(compiler->arena, uint32_t, outline->model->transition_count);
  Weights *weights = symbol->weights = arena_new(compiler->arena, Weights, 1);
  *weights = (Weights){name_of(node->name), outline->model, .entry_of = entry_of, .node = node};
  for (uint32_t i = 0; i < outline->model->transition_count; i++)
    entry_of[i] = base ? base->entry_of[i] : WEIGHT_UNSET;
  for (uint32_t i = 0; base && i < base->entry_count; i++)
    arena_push(compiler->arena, weights->entries, weights->entry_count, base->entries[i]);
  add_entries(compiler, outline, weights, entry_of);
  Program *program = compiler->program;
  arena_push(compiler->arena, program->weights, program->weights_count, weights);
}
