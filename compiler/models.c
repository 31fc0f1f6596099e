// From a model's outline to its states and variables.
#include "compiler/lower.h"
#include "compiler/outline.h"

// ---- States

static uint32_t count_states(const Branch *branch) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < branch->child_count; i++)
    if (!branch->children[i]->removed)
      count += 1 + count_states(branch->children[i]);
  return count;
}

static void choose_start(Compiler *compiler, Branch *branch) {
  Branch *last = nullptr;
  uint32_t count = 0;
  for (uint32_t i = 0; i < branch->child_count; i++) {
    Branch *child = branch->children[i];
    if (child->removed)
      continue;
    count++;
    last = child;
    if (child->starts && branch->start)
      diagnostic_note(
          error_at(compiler, child->node->name, "`%s` has two start states", branch->name),
          branch->start->node->name->span, "this is the other");
    else if (child->starts)
      branch->start = child;
  }
  if (count == 1)
    branch->start = last;
  if (branch->state)
    branch->state->leaf = count == 0;
}

static void number_states(Compiler *compiler, Outline *outline, Branch *branch) {
  Model *model = outline->model;
  if (branch->parent) {
    const State *parent = branch->parent->state;
    State *state = branch->state = &model->states[model->state_count];
    uint16_t flags = branch->node->flags;
    *state = (State){
        has_namesake(outline, branch) ? full_name(compiler->arena, branch) : branch->name,
        branch->name,
        model->state_count,
        parent,
        .modal = flags & FLAG_MODAL ? state
                 : parent           ? parent->modal
                                    : nullptr,
        .end = flags & FLAG_END || (parent && parent->end),
        .members = branch->members,
        .member_count = branch->member_count,
        .node = branch->node,
    };
    model->has_end |= state->end;
    model->has_modal |= state->modal != nullptr;
    outline->states[model->state_count++] = branch;
  }
  choose_start(compiler, branch);
  for (uint32_t i = 0; i < branch->child_count; i++)
    if (!branch->children[i]->removed)
      number_states(compiler, outline, branch->children[i]);
}

static void build_states(Compiler *compiler, Outline *outline) {
  Model *model = outline->model;
  Branch *root = outline->root;
  // A model with no states is in one, which has its name.
  if (!count_states(root)) {
    Branch *only =
        arena_copy(compiler->arena, &(Branch){root->name, root->node, root}, sizeof *only);
    index_state(compiler, outline, only, root->node->name);
    arena_push(compiler->arena, root->children, root->child_count, only);
  }
  uint32_t count = count_states(root);
  model->states = arena_new(compiler->arena, State, count);
  outline->states = arena_new(compiler->arena, Branch *, count);
  number_states(compiler, outline, root);
  const Branch *start = start_leaf(compiler, outline, root);
  model->start = start ? start->state : nullptr;
  if (start && start->state->modal)
    error_at(compiler, start->state->modal->node->name,
             "a model cannot start in a modal state, which has nowhere to return to");
}

static void compile_state_members(Compiler *compiler, Outline *outline, Branch *branch) {
  for (uint32_t i = 0; i < branch->member_count; i++) {
    Node *member = branch->members[i];
    USE_CONTEXT(compiler, .model = outline, .assigns = true);
    check_statement(compiler, member->kind == NODE_ENTER ? member->body : member);
    if (member->kind == NODE_ENTER) {
      Body body = lower_body(compiler, nullptr, member->body);
      arena_push(compiler->arena, branch->state->enters, branch->state->enter_count, body);
    } else {
      Condition expectation = {lower_statements(compiler, nullptr, member, SLICE_WHOLE), member};
      arena_push(compiler->arena, branch->expectations, branch->expectation_count, expectation);
    }
  }
}

// ---- Variables

Symbol *lookup_variable(const Outline *model, const char *name) {
  return g_hash_table_lookup(model->variables, name);
}

const char *model_with_variable(Compiler *compiler, const char *name) {
  for (size_t i = 0; i < compiler->program->declaration_count && suggestions_wanted(compiler);
       i++) {
    const Node *node = compiler->program->declarations[i];
    if (node->kind != NODE_MODEL || !name_of(node->name))
      continue;
    for_nodes (member, node->body->items)
      if ((member->kind == NODE_VAR || member->kind == NODE_MEMO) &&
          g_strcmp0(name_of(member->name), name) == 0)
        return node->name->text;
  }
  return nullptr;
}

static void compile_variable(Compiler *compiler, Outline *outline, Node *node, uint32_t index) {
  USE_CONTEXT(compiler, .model = outline);
  const char *name = node->name->text;
  const Type *type = check_initializer(compiler, node);
  bool memo = node->kind == NODE_MEMO;
  if (memo)
    forbid_effects(compiler, node->value, EFFECT_READS | EFFECT_STEP,
                   "the first value of a `memo`");
  else
    require_pure(compiler, node->value, "a `var`");
  if (!memo && (type_holds(type, TYPE_JSON) || type_holds(type, TYPE_WIDGET)))
    diagnostic_hint(error_at(compiler, node->type ? node->type : node->value,
                             "a `var` cannot hold `%s`",
                             type_holds(type, TYPE_JSON) ? "json" : "widget"),
                    "use a record or an enum; or a `memo`, which is not explored");

  Symbol *symbol = symbol_new(compiler, memo ? SYMBOL_MEMO : SYMBOL_VAR, node);
  symbol->type = type;
  symbol->index = index;
  symbol->effects = memo ? EFFECT_APP_VALUE : 0;
  const Symbol *earlier = lookup_variable(outline, name);
  if (earlier)
    report_duplicate(compiler, node->name, earlier->node);
  else
    g_hash_table_insert(outline->variables, (char *)name, symbol);
  outline->model->variables[index] = (Variable){
      name, type, .initial = lower_value(compiler, node->value, type, name), .node = node};
}

static Variable way_back(Compiler *compiler, const Node *model) {
  const Type *type = type_collection(compiler->arena, TYPE_LIST, nullptr, type_basic(TYPE_INT));
  Node *empty = node_new(compiler->arena, NODE_LIST, model->name->span);
  check_as(compiler, empty, type);
  return (Variable){"previous", type, .hidden = true,
                    .initial = lower_value(compiler, empty, nullptr, nullptr), .node = model};
}

static void compile_variables(Compiler *compiler, Outline *outline) {
  Model *model = outline->model;
  model->var_count = model->has_modal;
  for (uint32_t i = 0; i < outline->member_count; i++)
    model->var_count += outline->members[i]->kind == NODE_VAR;
  model->variables = arena_new(compiler->arena, Variable, outline->member_count + 1);
  model->variable_count = model->var_count;
  uint32_t vars = 0;
  for (uint32_t i = 0; i < outline->member_count; i++) {
    Node *node = outline->members[i];
    if (node->kind == NODE_VAR || node->kind == NODE_MEMO)
      compile_variable(compiler, outline, node,
                       node->kind == NODE_VAR ? vars++ : model->variable_count++);
  }
  if (model->has_modal)
    model->variables[vars] = way_back(compiler, model->node);
}

const Code *compile_condition(Compiler *compiler, Node *condition, const char *what) {
  check_condition(compiler, condition);
  require_pure(compiler, condition, what);
  return lower_value(compiler, condition, nullptr, nullptr);
}

static void compile_properties(Compiler *compiler, Outline *outline) {
  Model *model = outline->model;
  USE_CONTEXT(compiler, .model = outline);
  for (uint32_t i = 0; i < outline->member_count; i++) {
    Node *node = outline->members[i];
    if (node->kind == NODE_INVARIANT) {
      Condition invariant = {compile_condition(compiler, node->value, "an `invariant`"), node};
      arena_push(compiler->arena, model->invariants, model->invariant_count, invariant);
    } else if (node->kind == NODE_BOUND) {
      Condition bound = {compile_condition(compiler, node->value, "a `bound`"), node};
      arena_push(compiler->arena, model->bounds, model->bound_count, bound);
    }
  }
}

// ---- The whole

void compile_model(Compiler *compiler, Symbol *symbol) {
  Program *program = compiler->program;
  Outline *outline = symbol->outline = outline_create(compiler, symbol);
  Model *model = outline->model = arena_new(compiler->arena, Model, 1);
  *model = (Model){symbol->name, program->model_count, .node = symbol->node};
  arena_push(compiler->arena, program->models, program->model_count, model);

  build_states(compiler, outline);
  compile_variables(compiler, outline);
  compile_properties(compiler, outline);
  compile_state_members(compiler, outline, outline->root);
  for (uint32_t i = 0; i < model->state_count; i++)
    compile_state_members(compiler, outline, outline->states[i]);
  compile_rules(compiler, outline);
  build_transitions(compiler, outline);
}

Outline *find_model(Compiler *compiler, Node *name, const Submodel **submodel) {
  *submodel = nullptr;
  if (!name_of(name))
    return nullptr;
  Symbol *symbol = refer(compiler, name, lookup(compiler, SPACE_MODELS, name->text));
  if (!symbol)
    report_unknown(compiler, name, SPACE_MODELS, "model");
  if (!symbol || !resolve(compiler, symbol, name))
    return nullptr;
  *submodel = symbol->submodel;
  return symbol->outline;
}
