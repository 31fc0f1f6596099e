// The names that could stand at a place. The nodes around it say what kind of name it wants, and
// the checker's tables what there is of that kind.
#include "compiler/library.h"
#include "compiler/outline.h"

typedef struct {
  const Compiler *compiler;
  Trail trail;
  const Outline *model; // the one that the place is in, or is about; or null
  GHashTable *seen;     // a nearer name hides a farther one
  Offers offers;
} Offering;

static const Node *outer(const Offering *offering, size_t steps) {
  return trail_node(offering->trail, steps);
}

static void offer(Offering *offering, Offer item) {
  if (item.name && *item.name && g_hash_table_add(offering->seen, (char *)item.name))
    arena_push(offering->compiler->arena, offering->offers.items, offering->offers.count, item);
}

static void offer_words(Offering *offering, const char *const *words, bool keys) {
  for (; *words; words++)
    offer(offering, (Offer){*words, .key = keys});
}
#define WORDS(...) ((const char *const[]){__VA_ARGS__, nullptr})

static void offer_table(Offering *offering, GHashTable *symbols) {
  GHashTableIter each;
  g_hash_table_iter_init(&each, symbols);
  for (const Symbol *symbol; g_hash_table_iter_next(&each, nullptr, (void **)&symbol);)
    offer(offering, (Offer){symbol->name, symbol->node});
}

static void offer_space(Offering *offering, Space space) {
  offer_table(offering, offering->compiler->script[space]);
  offer_table(offering, offering->compiler->library[space]);
}

static void offer_members(Offering *offering, const Type *type, bool keys) {
  for (uint32_t i = 0; type && i < type->member_count; i++)
    offer(offering, (Offer){type->members[i].name, type->members[i].node, keys});
}

static const Symbol *find(const Compiler *compiler, Space space, const Node *name) {
  if (!name || !name_of(name))
    return nullptr;
  const Symbol *symbol = g_hash_table_lookup(compiler->script[space], name->text);
  return symbol ? symbol : g_hash_table_lookup(compiler->library[space], name->text);
}

static const Type *settings_called(const Offering *offering, const char *name) {
  const Symbol *symbol =
      name ? g_hash_table_lookup(offering->compiler->library[SPACE_SETTINGS], name) : nullptr;
  return symbol ? symbol->type : nullptr;
}

static const Outline *model_of(const Compiler *compiler, const Node *declaration) {
  const Node *name = declaration->kind == NODE_MODEL ? declaration->name : declaration->subject;
  while (name && name->kind == NODE_FIELD)
    name = name->subject;
  const Symbol *symbol = declaration->kind >= NODE_MODEL && declaration->kind <= NODE_SUITE
                             ? find(compiler, SPACE_MODELS, name)
                             : nullptr;
  return symbol ? symbol->outline : nullptr;
}

// ---- Parts of a model

static void offer_states(Offering *offering, const Branch *parent) {
  for (uint32_t i = 0; i < parent->child_count; i++)
    if (!parent->children[i]->removed) {
      offer(offering, (Offer){parent->children[i]->name, parent->children[i]->node});
      offer_states(offering, parent->children[i]);
    }
}

// `parent` is the path before the dot, or null.
static void offer_parts(Offering *offering, const Node *parent, bool events) {
  if (!offering->model)
    return;
  Outline silent = *offering->model;
  silent.index = nullptr;
  const Branch *scope = parent ? seek_state(&silent, parent, silent.root) : silent.root;
  if (!scope)
    return;
  offer_states(offering, scope);
  if (events && !parent)
    offer_table(offering, silent.events);
  for (uint32_t i = scope->first_transition; events && parent && i < scope->end_transition; i++) {
    const Rule *rule = silent.model->transitions[i].rule;
    offer(offering, (Offer){rule->name, rule->node});
  }
}

static bool is_among(const Node *node, const Node *list) {
  while (list && list != node)
    list = list->next;
  return list;
}

static bool is_setting(const Offering *offering, size_t depth, const char *name) {
  const Node *entry = outer(offering, depth);
  NodeKind owner = outer(offering, depth + 2)->kind;
  return entry->kind == NODE_ENTRY && (owner == NODE_SUITE || owner == NODE_SUBMODEL) &&
         entry->value == outer(offering, depth - 1) && g_strcmp0(name_of(entry->name), name) == 0;
}

// False unless the place is in a path to a state or an event.
static bool offer_path(Offering *offering) {
  const Node *field = outer(offering, 1);
  bool dotted = field->kind == NODE_FIELD && field->name == outer(offering, 0);
  size_t depth = 1;
  while (outer(offering, depth)->kind == NODE_FIELD)
    depth++;
  const Node *path = outer(offering, depth - 1), *owner = outer(offering, depth);
  size_t entry = depth + (owner->kind == NODE_LIST);
  bool arrow = (owner->kind == NODE_ON || owner->kind == NODE_STEP) && is_among(path, owner->other);
  bool states = arrow || owner->kind == NODE_JOIN || owner->kind == NODE_REACH ||
                (owner->kind == NODE_WHEN && owner->subject == path) ||
                (owner->kind == NODE_EXTEND_STATE && dotted) || is_setting(offering, entry, "to") ||
                is_setting(offering, entry, "via");
  bool events = owner->kind == NODE_REMOVE ||
                (owner->kind == NODE_RENAME && owner->subject == path) ||
                is_setting(offering, entry, "without") ||
                (owner->kind == NODE_ENTRY && owner->name == path &&
                 outer(offering, depth + 2)->kind == NODE_WEIGHTS);
  if (states || events)
    offer_parts(offering, dotted ? field->subject : nullptr, events);
  for (size_t i = depth; arrow && !dotted && i < offering->trail.count; i++)
    if (outer(offering, i)->kind == NODE_STATE && outer(offering, i)->flags & FLAG_MODAL)
      offer_words(offering, WORDS("previous"), false);
  return states || events;
}

// ---- Values

static void offer_declared(Offering *offering, const Node *list, const Node *until) {
  for (const Node *node = list; node && node != until; node = node->next)
    if (node->kind == NODE_LET || node->kind == NODE_EACH || node->kind == NODE_PARAMETER)
      offer(offering, (Offer){name_of(node->name), node});
}

static void offer_values(Offering *offering) {
  for (size_t i = 1; i + 1 < offering->trail.count; i++) {
    const Node *node = outer(offering, i), *inner = outer(offering, i - 1);
    if (node->kind != NODE_RECORD)
      offer_declared(offering, node->items, inner);
    offer_declared(offering, node->other, inner);
  }
  if (offering->model)
    offer_table(offering, offering->model->variables);
  offer_space(offering, SPACE_VALUES);
  offer_space(offering, SPACE_FUNCTIONS);
  offer_table(offering, offering->compiler->script[SPACE_TYPES]);
}

static void offer_attributes(Offering *offering, const Node *subject) {
  const Type *type = subject->checked_type;
  if (!type && subject->kind == NODE_NAME && subject->symbol)
    offer_members(offering, subject->symbol->type, false);
  if (!type || type->kind == TYPE_ERROR)
    return;
  if (type->kind == TYPE_RECORD)
    offer_members(offering, type, false);
  for (size_t i = 0; i < offering->compiler->symbol_count; i++) {
    const Symbol *symbol = offering->compiler->symbols[i];
    if (symbol->kind == SYMBOL_ROUTINE && symbol->routine && has_attribute(type, symbol))
      offer(offering, (Offer){symbol->name, symbol->node});
  }
}

Offers index_callees(const Index *index, Trail trail) {
  const Compiler *compiler = index->compiler;
  const Node *call = trail_node(trail, 0), *top = trail_node(trail, trail.count - 2);
  const Node *name = call->kind == NODE_STEP ? call->name : call->subject;
  const Outline *model = top->kind == NODE_TEST ? model_of(compiler, top) : nullptr;
  const Symbol *symbol =
      model && call->kind == NODE_STEP && name_of(name) ? lookup_event(model, name->text) : nullptr;
  if (name->kind == NODE_FIELD)
    symbol = find(compiler, SPACE_ATTRIBUTES, name->name);
  if (!symbol && call->kind == NODE_CALL)
    symbol = find(compiler, SPACE_TYPES, name) ?: find(compiler, SPACE_FUNCTIONS, name);
  Offers callees = {};
  for (symbol = symbol ?: find(compiler, SPACE_STEPS, name); symbol; symbol = symbol->next)
    arena_push(index->arena, callees.items, callees.count, (Offer){symbol->name, symbol->node});
  return callees;
}

// The members of the enum that an argument's parameter wants, and the names of the parameters.
static void offer_parameters(Offering *offering) {
  bool named = outer(offering, 1)->kind == NODE_ENTRY;
  const Node *argument = outer(offering, named), *call = outer(offering, named + 1);
  if ((call->kind != NODE_STEP && call->kind != NODE_CALL) || !is_among(argument, call->items))
    return;
  size_t position = node_count(call->items) - node_count(argument);
  Trail trail = {offering->trail.nodes, offering->trail.count - 1 - named};
  Offers callees = index_callees(offering->compiler->index, trail);
  for (size_t i = 0; i < callees.count; i++) {
    size_t place = 0;
    for_nodes (parameter, callees.items[i].declaration->items) {
      const Type *type = declared_type(parameter);
      bool its_own = named ? g_strcmp0(name_of(parameter->name), name_of(argument->name)) == 0
                           : place == position;
      if (its_own && type && type->kind == TYPE_ENUM)
        offer_members(offering, type, false);
      if (!named && place++ >= position && (parameter->value || position > 0))
        offer(offering, (Offer){name_of(parameter->name), parameter, .key = true});
    }
  }
  if (!named && call->kind == NODE_STEP && position > 0)
    offer_words(offering, WORDS("timeout"), true);
}

// ---- Settings

// False unless the place is the name of a setting, or a value that is not an expression.
static bool offer_setting(Offering *offering) {
  const Node *entry = outer(offering, 1), *owner = outer(offering, 3);
  if (entry->kind != NODE_ENTRY)
    return false;
  bool key = entry->name == outer(offering, 0);
  const Type *settings = settings_called(
      offering, owner->kind == NODE_APP     ? name_of(owner->type ? owner->type : owner->name)
                : owner->kind == NODE_SUITE ? "suite"
                : owner->kind == NODE_MERGE ? "merge"
                                            : nullptr);
  if (key && outer(offering, 2)->kind == NODE_EXPECT)
    offer_words(offering, WORDS("timeout", "stays"), true);
  else if (key && owner->kind == NODE_SUBMODEL)
    offer_words(offering, SUBMODEL_SETTINGS, true);
  else if (key)
    offer_members(offering, settings, true);
  if (key)
    return true;
  if (is_setting(offering, 1, "detour"))
    offer_words(offering, WORDS("any"), false);
  const Member *setting =
      settings && name_of(entry->name) ? type_member(settings, entry->name->text) : nullptr;
  if (!setting)
    return false;
  if (setting->type->kind == TYPE_ENUM)
    offer_members(offering, setting->type, false);
  else if (type_is_special(setting->type, "keyword"))
    offer_table(offering, offering->compiler->script[SPACE_STEPS]);
  else if (type_is_special(setting->type, "weights"))
    offer_space(offering, SPACE_WEIGHTS);
  return offering->offers.count > 0;
}

// False unless the place is in a criterion or an objective.
static bool offer_criterion(Offering *offering) {
  const Node *parent = outer(offering, 1);
  bool in_objective = false;
  for (size_t i = 1; i < offering->trail.count; i++)
    in_objective |=
        outer(offering, i)->kind == NODE_MAXIMIZE || outer(offering, i)->kind == NODE_MINIMIZE;
  if (parent->kind == NODE_COVER ||
      (parent->kind == NODE_BY && parent->subject == outer(offering, 0)) ||
      (in_objective && parent->kind == NODE_CALL && parent->subject != outer(offering, 0)))
    offer_members(offering, settings_called(offering, "cover"), false);
  else if (in_objective)
    offer_words(offering, WORDS("covered", "weighted", "diversity", "steps"), false);
  return offering->offers.count > 0;
}

// ---- The whole

static void offer_modules(Offering *offering) {
  for (const LibraryFile *file = library_files; file->name; file++)
    if (file->text && !file->implicit)
      offer(offering, (Offer){file->name});
}

static void offer_types(Offering *offering) {
  offer_table(offering, offering->compiler->script[SPACE_TYPES]);
  for (TypeKind kind = TYPE_BOOL; kind <= TYPE_WIDGET; kind++)
    if (kind < TYPE_ENUM || kind > TYPE_MAP)
      offer(offering, (Offer){type_basic(kind)->name});
  offer_words(offering, WORDS("set", "map"), false);
}

static void offer_steps(Offering *offering) {
  bool in_test = outer(offering, offering->trail.count - 2)->kind == NODE_TEST;
  if (offering->model)
    offer_table(offering, in_test ? offering->model->events : offering->model->variables);
  if (!offering->model || !in_test)
    offer_space(offering, SPACE_STEPS);
}

// The name after `on`, `with`, `app` and the like. Most declare something new.
static void offer_heading(Offering *offering, const Node *parent) {
  if (parent->kind == NODE_STEP)
    offer_steps(offering);
  else if (parent->kind == NODE_FIELD)
    offer_attributes(offering, parent->subject);
  else if (parent->kind == NODE_WITH)
    offer_space(offering, SPACE_APPS);
  else if (parent->kind == NODE_APP && !parent->type)
    offer_modules(offering);
  else if (parent->kind == NODE_ORACLE)
    offer_table(offering, offering->compiler->library[SPACE_ORACLES]);
  if (parent->kind == NODE_ON && offering->model)
    offer_table(offering, offering->model->events);
  if (parent->kind == NODE_ON)
    offer_table(offering, offering->compiler->script[SPACE_STEPS]);
}

static void offer_all(Offering *offering) {
  const Node *name = outer(offering, 0), *parent = outer(offering, 1);
  NodeKind kind = parent->kind;
  if (name->kind != NODE_NAME || kind == NODE_ERROR || kind == NODE_ENUM || offer_path(offering) ||
      offer_setting(offering) || offer_criterion(offering))
    return;
  if (name == parent->name)
    offer_heading(offering, parent);
  else if (kind == NODE_USE || kind == NODE_APP || (kind == NODE_ORACLE && name == parent->subject))
    offer_modules(offering);
  else if (name == parent->type || kind == NODE_GENERIC_TYPE)
    offer_types(offering);
  else if (kind >= NODE_EXTEND_MODEL && kind <= NODE_SUITE)
    offer_space(offering, SPACE_MODELS);
  else {
    offer_parameters(offering);
    offer_values(offering);
  }
}

Offers index_offers(const Index *index, Trail trail) {
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  Offering offering = {index->compiler, trail,
                       model_of(index->compiler, trail_node(trail, trail.count - 2)), seen};
  // What is being typed has declared itself.
  const Node *name = trail_node(trail, 0);
  if (name->kind == NODE_NAME && trail_node(trail, 1)->kind == NODE_ON)
    g_hash_table_add(seen, (char *)name->text);
  offer_all(&offering);
  return offering.offers;
}
