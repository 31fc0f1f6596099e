#include "compiler/import/flows.h"

static Term read_name(const Formulas *formulas, const char *name) {
  return stored_variable(formulas->scope, name);
}

static Term read_reference(const Formulas *formulas, const char **at) {
  const char *start = *at + 2, *end = strchr(start, '}');
  if (!end || **at != '$')
    return (Term){};
  *at = end + 1;
  const char *inside = arena_text(formulas->arena, start, end - start);
  if (!strpbrk(inside, "+*/|&?=<>!([\"'"))
    return read_name(formulas, inside);
  return formula_translate(&(Formulas){formulas->arena, false, formulas->scope, read_name}, inside);
}

Formulas flow_formulas(Importer *importer) {
  return (Formulas){importer->arena, false, importer, read_name, read_reference};
}

Term flow_text(Importer *importer, const char *text) {
  Arena *arena = importer->arena;
  Formulas formulas = flow_formulas(importer);
  Pieces pieces = {arena};
  for (const char *start; !pieces.broken && (start = strstr(text, "${")) && strchr(start, '}');) {
    pieces_add_text(&pieces, text, start - text);
    text = start;
    Term value = read_reference(&formulas, &text);
    // As text, JavaScript's `true` is mbt's and not Python's.
    if (value.node && value.sort != SORT_TEXT)
      value = (Term){make_call(arena, "string", value.node), SORT_TEXT};
    pieces_add(&pieces, value);
  }
  pieces_add_text(&pieces, text, strlen(text));
  return pieces_join(&pieces);
}

void flow_translate(Importer *importer, Flow *flow) {
  if (flow->begun)
    return;
  flow->begun = true;
  Span place = importer->place;
  importer->place = flow->span;
  importer->flow_depth++;
  flow->steps = flow->translate(flow) ?: make_step(importer->arena, "pass", nullptr);
  importer->flow_depth--;
  importer->place = place;
}

Node *flow_call(Importer *importer, Flow *flow) {
  if (importer->flow_depth < IMPORT_DEPTH_LIMIT)
    flow_translate(importer, flow);
  if (flow->steps && !flow->keyword)
    flow->keyword =
        add_keyword(importer, claim_name(importer->arena, importer->routine_names, flow->name),
                    nullptr, flow->steps);
  return flow->keyword ? make_step(importer->arena, flow->keyword->name->text, nullptr) : nullptr;
}

Node *flow_steps(Importer *importer, Flow *flow) {
  if (!flow->keyword)
    return flow->steps;
  Node *call = flow_call(importer, flow);
  mark_statements(call, flow->span, ROLE_UNKNOWN);
  return call;
}
