// `suite` declarations: criteria, destinations, objectives and settings.
#include "compiler/lower.h"
#include "compiler/outline.h"

static Criterion compile_criterion(Compiler *compiler, Outline *outline, Node *node) {
  Criterion criterion = {.node = node};
  if (node->kind == NODE_BY) {
    USE_CONTEXT(compiler, .model = outline);
    check_value(compiler, node->value, nullptr);
    require_pure(compiler, node->value, "what follows `by`");
    criterion.by = lower_value(compiler, node->value, nullptr, nullptr);
    node = node->subject;
  }
  const Type *known = settings_type(compiler, "cover");
  const Node *name = node->kind == NODE_CALL ? node->subject : node;
  const Member *member = name_of(name) ? type_member(known, name->text) : nullptr;
  if (!member) {
    if (name->kind == NODE_ERROR)
      return criterion;
    Spelling spelling = {excerpt(compiler->arena, name)};
    consider_members(compiler, &spelling, known);
    Diagnostic *error = error_at(compiler, name, "there is no criterion `%s`", spelling.written);
    if (!diagnostic_suggest(error, &spelling))
      diagnostic_hint(error, "write one of %s", member_list(compiler->arena, known));
    return criterion;
  }

  mention(compiler->index, name, member->node);
  criterion.name = member->name;
  bool sized = member->type->kind == TYPE_INT;
  if (sized && node->kind == NODE_CALL && node_count(node->items) == 1)
    criterion.size = compile_constant(compiler, node->items, member->type, "a criterion");
  else if (node->kind == NODE_CALL || (sized && !member->fallback))
    error_at(compiler, node,
             sized ? "`%s` takes one number, as in `%s(3)`" : "`%s` takes no number: write `%s`",
             member->name, member->name);
  else if (sized)
    criterion.size = member->fallback->code;
  return criterion;
}

static const Term *compile_term(Compiler *compiler, Outline *outline, Node *node) {
  Term *term = arena_new(compiler->arena, Term, 1);
  term->node = node;
  const char *word = name_of(node),
             *called = node->kind == NODE_CALL ? name_of(node->subject) : nullptr;
  if (node->op >= OPERATOR_ADD && node->op != OPERATOR_MOD) {
    term->kind = TERM_ARITHMETIC;
    term->op = node->op;
    term->left = compile_term(compiler, outline, node->subject ? node->subject : node->value);
    term->right = node->subject ? compile_term(compiler, outline, node->value) : nullptr;
  } else if (g_strcmp0(word, "diversity") == 0 || g_strcmp0(word, "steps") == 0) {
    term->kind = g_strcmp0(word, "diversity") == 0 ? TERM_DIVERSITY : TERM_STEPS;
  } else if (g_strcmp0(called, "covered") == 0 || g_strcmp0(called, "weighted") == 0) {
    term->kind = g_strcmp0(called, "covered") == 0 ? TERM_COVERED : TERM_WEIGHTED;
    if (node_count(node->items) == 1)
      term->criterion = compile_criterion(compiler, outline, node->items);
    else
      error_at(compiler, node, "`%s` takes one criterion, as in `%s(transitions)`", called, called);
  } else if ((word && !lookup(compiler, SPACE_VALUES, word)) ||
             (called && !lookup(compiler, SPACE_FUNCTIONS, called))) {
    const Node *name = word ? node : node->subject;
    Spelling spelling = {name->text};
    consider_space(compiler, &spelling, SPACE_VALUES);
    spelling_consider(&spelling, word ? "diversity" : "covered");
    spelling_consider(&spelling, word ? "steps" : "weighted");
    Diagnostic *error = report_misspelt(compiler, name, &spelling, "term");
    if (!error->hint)
      diagnostic_hint(error,
                      "combine `covered(…)`, `weighted(…)`, `diversity`, `steps` and numbers");
  } else {
    term->number = compile_constant(compiler, node, type_basic(TYPE_REAL), "an objective");
  }
  return term;
}

static void compile_entry(Compiler *compiler, Outline *outline, Suite *suite, Node *entry) {
  if (entry->kind == NODE_COVER) {
    for_nodes (item, entry->items) {
      Criterion criterion = compile_criterion(compiler, outline, item);
      arena_push(compiler->arena, suite->criteria, suite->criterion_count, criterion);
    }
  } else if (entry->kind == NODE_REACH) {
    compile_destinations(compiler, outline, entry->items, &suite->destinations,
                         &suite->destination_count);
  } else if (entry->kind == NODE_MAXIMIZE || entry->kind == NODE_MINIMIZE) {
    if (suite->objective)
      diagnostic_hint(error_at(compiler, entry, "a suite has one objective"),
                      "add their terms, or subtract those to minimize");
    suite->objective = compile_term(compiler, outline, entry->value);
    suite->minimize = entry->kind == NODE_MINIMIZE;
  }
}

// `body` is null for the suite of a model that has none.
static void add_suite(Compiler *compiler, Outline *outline, Suite suite, Node *body) {
  USE_CONTEXT(compiler);
  outline->has_suite = true;
  const Node *without = body ? node_entry(body, "without") : nullptr;
  const Node *weights = body ? node_entry(body, "weights") : nullptr;
  suite.settings = compile_settings(compiler, "suite", suite.node, body);
  suite.without = without ? compile_without(compiler, outline, without->value) : nullptr;
  suite.weights = find_weights(compiler, outline, weights ? weights->value : nullptr);
  for (Node *entry = body ? body->items : nullptr; entry; entry = entry->next)
    if (entry->kind == NODE_ENTRY)
      require_pure(compiler, entry->value, "a suite");
    else
      compile_entry(compiler, outline, &suite, entry);

  if (!suite.criterion_count && !suite.destination_count && !suite.objective &&
      !(body && node_entry(body, "walk")))
    arena_push(compiler->arena, suite.criteria, suite.criterion_count,
               (Criterion){"transitions", .node = suite.node->name});
  Program *program = compiler->program;
  arena_push(compiler->arena, program->suites, program->suite_count, suite);
}

void compile_suite(Compiler *compiler, Symbol *symbol) {
  Suite suite = {symbol->name, .node = symbol->node};
  Outline *outline = find_model(compiler, symbol->node->subject, &suite.submodel);
  if (!outline)
    return;
  suite.model = outline->model;
  add_suite(compiler, outline, suite, symbol->node->body);
}

void add_default_suites(Compiler *compiler) {
  for (size_t i = 0; i < compiler->symbol_count; i++) {
    const Symbol *symbol = compiler->symbols[i];
    if (symbol->kind == SYMBOL_MODEL && !symbol->outline->has_suite)
      add_suite(compiler, symbol->outline,
                (Suite){.model = symbol->outline->model, .node = symbol->node}, nullptr);
  }
}
