// Finds what a step, a call or a `.name` refers to.
#include "compiler/outline.h"

// Resolves the routines of that name. The script's own comes first, but inside itself it leaves
// the name to the library, so that a keyword can wrap the step that it hides.
static GPtrArray *find_routines(Compiler *compiler, Space space, const Node *name, bool *found) {
  GPtrArray *candidates = g_ptr_array_new();
  Symbol *library = g_hash_table_lookup(compiler->library[space], name->text);
  Symbol *first = lookup(compiler, space, name->text);
  Symbol *chains[] = {first == library ? nullptr : first, library};
  for (size_t i = 0; i < G_N_ELEMENTS(chains); i++)
    for (Symbol *symbol = chains[i]; symbol; symbol = symbol->next) {
      bool hides = symbol->progress == PROGRESS_STARTED && library &&
                   (symbol->module || symbol == compiler->context->routine);
      if (!hides && resolve(compiler, symbol, name))
        g_ptr_array_add(candidates, symbol);
    }
  *found = first;
  return candidates;
}

static const Type *call_routines(Compiler *compiler, Node *node, Node *name, Node *self,
                                 const GPtrArray *candidates) {
  if (!candidates->len) {
    check_arguments_alone(compiler, node->items);
    return type_basic(TYPE_ERROR);
  }
  const Type *type =
      call_one_of(compiler, node, name, self, (Symbol **)candidates->pdata, candidates->len);
  if (node->call && node->call->callee->kind == SYMBOL_ROUTINE)
    check_driver(compiler, name, node->call->callee);
  return type;
}

static void suggest_module(Compiler *compiler, Diagnostic *error, const Node *name) {
  const char *module =
      suggestions_wanted(compiler) ? module_offering(compiler, name->text) : nullptr;
  if (module) {
    diagnostic_hint(error, "add `use %s` at the top of the script", module);
    const Source *source = name->span.source;
    uint32_t top = source->line_starts[0];
    diagnostic_fix(error, (Span){source, top, top},
                   arena_printf(compiler->arena, "use %s%s", module,
                                strstr(source->text, "\r\n") ? "\r\n" : "\n"));
  }
}

static void report_unknown_step(Compiler *compiler, const Node *name) {
  Spelling spelling = {name->text};
  bool events = compiler->context->calls_events;
  if (events)
    consider_names(compiler, &spelling, compiler->context->model->events);
  if (!spelling.best)
    consider_space(compiler, &spelling, SPACE_STEPS);
  if (events && compiler->context->model->damaged)
    return;
  Diagnostic *error = report_misspelt(compiler, name, &spelling, events ? "event" : "step");
  if (lookup(compiler, SPACE_FUNCTIONS, name->text))
    diagnostic_hint(error, "`%s` gives a value: use it in a `let` or an `expect`", name->text);
  else if (!events)
    suggest_module(compiler, error, name);
}

void check_step(Compiler *compiler, Node *node) {
  const Context *context = compiler->context;
  const char *name = name_of(node->name);
  Symbol *event = name && context->calls_events ? lookup_event(context->model, name) : nullptr;
  if (event) {
    check_event_call(compiler, node, event);
    return;
  }
  compiler->context->effects |= EFFECT_STEP;
  if (!name)
    return;
  bool found;
  g_autoptr(GPtrArray) candidates = find_routines(compiler, SPACE_STEPS, node->name, &found);
  if (!found && !context->calls_events && !node->other && steps_go_to_robot(compiler))
    g_ptr_array_add(candidates, robot_keyword(compiler, node, node->name));
  else if (!found)
    report_unknown_step(compiler, node->name);
  else if (node->other)
    error_at(compiler, node->other, "only an event in a `test … of` a model names an outcome");
  call_routines(compiler, node, node->name, nullptr, candidates);
}

// ---- Attributes and fields

bool has_attribute(const Type *type, const Symbol *attribute) {
  if (!attribute->routine->attribute)
    return false;
  const Type *owner = attribute->routine->parameters[0].type;
  return owner->kind == type->kind && type_fit(type, owner);
}

static void report_unknown_attribute(Compiler *compiler, const Node *field) {
  const Type *type = field->subject->checked_type;
  Spelling spelling = {field->name->text};
  if (type->kind == TYPE_RECORD)
    consider_members(compiler, &spelling, type);
  if (type->kind == TYPE_WIDGET)
    consider_space(compiler, &spelling, SPACE_ATTRIBUTES);
  if (compiler->incomplete)
    return;
  Diagnostic *error = error_at(compiler, field->name, "`%s` has no `.%s`",
                               spelling_of(compiler, field->subject), field->name->text);
  const char *name = field->name->text, *subject = excerpt(compiler->arena, field->subject);
  bool counts = g_str_equal(name, "length") || g_str_equal(name, "size") ||
                g_str_equal(name, "count") || g_str_equal(name, "len");
  if (counts && type->kind == TYPE_WIDGET)
    diagnostic_hint(error, "write `.count`");
  else if (counts && (type->element || type->kind == TYPE_STRING))
    diagnostic_hint(error, "write `len(%s)`", subject);
  else if (diagnostic_suggest(error, &spelling))
    return;
  else if (type->kind == TYPE_RECORD)
    diagnostic_hint(error, "it has %s", member_list(compiler->arena, type));
  else if (type->kind == TYPE_WIDGET && lookup(compiler, SPACE_STEPS, name))
    diagnostic_hint(error, "write it as a step: `%s %s`", name, subject);
  else if (lookup(compiler, SPACE_FUNCTIONS, name))
    diagnostic_hint(error, "write `%s(%s)`", name, subject);
}

// The attributes of that name that the checked subject of `field` has.
static GPtrArray *find_attributes(Compiler *compiler, const Node *field) {
  bool found;
  GPtrArray *candidates = find_routines(compiler, SPACE_ATTRIBUTES, field->name, &found);
  for (guint i = candidates->len; i-- > 0;)
    if (!has_attribute(field->subject->checked_type, candidates->pdata[i]))
      g_ptr_array_remove_index(candidates, i);
  return candidates;
}

static const Type *check_qualified_member(Compiler *compiler, Node *node, const Type *type) {
  const Member *member = type_member(type, node->name->text);
  if (member) {
    refer(compiler, node->name, member->node->symbol);
    return type;
  }
  Spelling spelling = {node->name->text};
  consider_members(compiler, &spelling, type);
  Diagnostic *error =
      error_at(compiler, node->name, "`%s` has no `%s`", type->name, node->name->text);
  if (!diagnostic_suggest(error, &spelling))
    diagnostic_hint(error, "it has %s", member_list(compiler->arena, type));
  return type_basic(TYPE_ERROR);
}

const Member *record_field(const Type *record, const char *name) {
  const Member *field = type_member(record, name);
  return field || record->node->kind != NODE_CALL ? field : table_column(record, name);
}

const Type *check_field(Compiler *compiler, Node *node) {
  const char *owner = name_of(node->subject), *name = name_of(node->name);
  if (owner && name && !lookup_value(compiler, owner, nullptr)) {
    Symbol *symbol = refer(compiler, node->subject, lookup(compiler, SPACE_TYPES, owner));
    if (symbol && symbol->node->kind == NODE_ENUM)
      return check_qualified_member(compiler, node, symbol->type);
  }
  const Type *type = check_value(compiler, node->subject, nullptr);
  if (!name || type->kind == TYPE_ERROR)
    return type_basic(TYPE_ERROR);
  const Member *field = type->kind == TYPE_RECORD ? record_field(type, name) : nullptr;
  mention(compiler->index, node->name, field ? field->node : nullptr);
  if (field || type->kind == TYPE_JSON)
    return field ? field->type : type;
  if (type->kind == TYPE_MAP && type->key->kind == TYPE_STRING) {
    compiler->context->effects |= EFFECT_INDEXES;
    return type->element;
  }
  g_autoptr(GPtrArray) candidates = find_attributes(compiler, node);
  if (!candidates->len)
    report_unknown_attribute(compiler, node);
  return call_routines(compiler, node, node->name, node->subject, candidates);
}

// ---- Calls

static const Type *check_attribute_call(Compiler *compiler, Node *node) {
  Node *field = node->subject;
  const Type *type = check_value(compiler, field->subject, nullptr);
  bool known = name_of(field->name) && type->kind != TYPE_ERROR;
  g_autoptr(GPtrArray) candidates = known ? find_attributes(compiler, field) : g_ptr_array_new();
  if (known && !candidates->len)
    report_unknown_attribute(compiler, field);
  return call_routines(compiler, node, field->name, field->subject, candidates);
}

static void report_unknown_function(Compiler *compiler, const Node *name) {
  Spelling spelling = {name->text};
  consider_space(compiler, &spelling, SPACE_FUNCTIONS);
  consider_names(compiler, &spelling, compiler->script[SPACE_TYPES]);
  consider_names(compiler, &spelling, compiler->script[SPACE_STEPS]);
  Diagnostic *error = report_misspelt(compiler, name, &spelling, "function");
  if (lookup_value(compiler, name->text, nullptr))
    diagnostic_hint(error, "`%s` is a value: leave out the parentheses", name->text);
  else if (lookup(compiler, SPACE_ATTRIBUTES, name->text))
    diagnostic_hint(error, "write it after the widget: `.%s`", name->text);
  else
    suggest_module(compiler, error, name);
}

const Type *check_call(Compiler *compiler, Node *node, const Type *hint) {
  Node *name = node->subject;
  if (name->kind == NODE_FIELD)
    return check_attribute_call(compiler, node);
  if (name->kind != NODE_NAME) {
    if (name->kind != NODE_ERROR)
      error_at(compiler, name, "only a name can be called");
    check_arguments_alone(compiler, node->items);
    return type_basic(TYPE_ERROR);
  }
  if (g_str_equal(name->text, "csv") &&
      !g_hash_table_contains(compiler->script[SPACE_FUNCTIONS], "csv"))
    return check_table(compiler, node, hint);

  Symbol *record = lookup(compiler, SPACE_TYPES, name->text);
  if (record && record->node->kind == NODE_RECORD) {
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    if (resolve(compiler, record, name) && record->type->kind == TYPE_RECORD)
      g_ptr_array_add(candidates, record);
    return call_routines(compiler, node, name, nullptr, candidates);
  }
  bool found;
  Space space = lookup(compiler, SPACE_FUNCTIONS, name->text) ? SPACE_FUNCTIONS : SPACE_STEPS;
  g_autoptr(GPtrArray) candidates = find_routines(compiler, space, name, &found);
  if (!found && steps_go_to_robot(compiler))
    g_ptr_array_add(candidates, robot_keyword(compiler, node, name));
  else if (!found)
    report_unknown_function(compiler, name);
  return call_routines(compiler, node, name, nullptr, candidates);
}
