// `submodel` declarations.
#include "compiler/lower.h"
#include "compiler/outline.h"

const char *const SUBMODEL_SETTINGS[] = {"to", "via", "without", "detour", nullptr};

static void compile_detour(Compiler *compiler, Submodel *submodel, Node *value) {
  submodel->any_detour = g_strcmp0(name_of(value), "any") == 0;
  if (!submodel->any_detour)
    submodel->detour = compile_constant(compiler, value, type_basic(TYPE_INT), "a `detour`");
}

void compile_submodel(Compiler *compiler, Symbol *symbol) {
  Node *node = symbol->node;
  const Submodel *parent;
  Outline *outline = symbol->outline = find_model(compiler, node->subject, &parent);
  if (!outline)
    return;
  Program *program = compiler->program;
  Submodel *submodel = symbol->submodel = arena_new(compiler->arena, Submodel, 1);
  *submodel =
      (Submodel){symbol->name, program->submodel_count, outline->model, parent, .node = node};
  arena_push(compiler->arena, program->submodels, program->submodel_count, submodel);

  for_nodes (entry, node->body->items) {
    const char *name = setting_name(compiler, node->body, entry);
    if (!name)
      continue;
    if (g_str_equal(name, "to")) {
      compile_destinations(compiler, outline, listed(entry->value), &submodel->to,
                           &submodel->to_count);
    } else if (g_str_equal(name, "via")) {
      compile_destinations(compiler, outline, listed(entry->value), &submodel->via,
                           &submodel->via_count);
    } else if (g_str_equal(name, "without")) {
      submodel->without = compile_without(compiler, outline, entry->value);
    } else if (g_str_equal(name, "detour")) {
      compile_detour(compiler, submodel, entry->value);
    } else {
      Spelling spelling = {name};
      for (const char *const *setting = SUBMODEL_SETTINGS; *setting; setting++)
        spelling_consider(&spelling, *setting);
      Diagnostic *error = error_at(compiler, entry->name, "a sub-model has no setting `%s`", name);
      if (!diagnostic_suggest(error, &spelling))
        diagnostic_hint(error, "it has `to`, `via`, `without`, `detour`");
    }
  }
  if (!submodel->to_count &&
      (submodel->via_count || node_entry(node->body, "detour") || node_entry(node->body, "to")))
    diagnostic_hint(error_at(compiler, node->name, "`%s` has no destination", symbol->name),
                    "name the states to go to, as in `to: [Paid]`");
}
