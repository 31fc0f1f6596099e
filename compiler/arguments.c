// Matches a call's arguments with the parameters of one of its candidates.
//
// A candidate must first take that many arguments under those names. If just one does, its types
// settle what is ambiguous in the arguments. Otherwise the first that they fit exactly is chosen,
// or else the first that they can be converted to.
#include "compiler/checker.h"

typedef struct {
  const Symbol *symbol;
  const Member *parameters;
  uint32_t count;
  Node **arguments;
  Node *timeout;
  const Type *variables[3]; // what T, K and V stand for
} Match;

static Match match_start(Compiler *compiler, const Symbol *symbol) {
  bool record = symbol->kind == SYMBOL_TYPE;
  Match match = {symbol, record ? symbol->type->members : symbol->routine->parameters,
                 record ? symbol->type->member_count : symbol->routine->parameter_count};
  match.arguments = arena_new(compiler->arena, Node *, match.count);
  return match;
}

static const char *signature(Compiler *compiler, const Match *match) {
  const Routine *routine = match->symbol->kind == SYMBOL_TYPE ? nullptr : match->symbol->routine;
  g_autoptr(GString) list = g_string_new(nullptr);
  for (uint32_t i = routine && routine->attribute; i < match->count; i++) {
    const Member *parameter = &match->parameters[i];
    g_string_append_printf(list, "%s%s: %s", list->len ? ", " : "", parameter->name,
                           type_spelling(compiler->arena, parameter->type));
    if (parameter->fallback)
      g_string_append_printf(list, " = %s", excerpt(compiler->arena, parameter->node->value));
  }
  if (routine && routine->attribute)
    return arena_printf(compiler->arena, list->len ? "%s.%s(%s)" : "%s.%s%s",
                        type_spelling(compiler->arena, match->parameters[0].type),
                        match->symbol->name, list->str);
  return arena_printf(compiler->arena, "%s(%s)", match->symbol->name, list->str);
}

// Why the arguments do not line up with the parameters.
typedef struct {
  enum { ALIGNED, TOO_MANY, NO_SUCH_NAME, GIVEN_TWICE, NAMED_FIRST, MISSING } kind;
  const Node *place;
  const char *name;
} Misfit;

static Misfit place_named(Match *match, Node *entry) {
  const char *name = name_of(entry->name) ? entry->name->text : "";
  Node **slot = nullptr;
  if (match->symbol->kind == SYMBOL_TYPE) {
    const Member *field = type_member(match->symbol->type, name);
    slot = field ? &match->arguments[field->index] : nullptr;
  } else {
    for (uint32_t i = 0; i < match->count && !slot; i++)
      if (g_str_equal(match->parameters[i].name, name))
        slot = &match->arguments[i];
    if (!slot && match->symbol->effects & EFFECT_STEP && g_str_equal(name, "timeout"))
      slot = &match->timeout;
  }
  if (!slot || *slot)
    return (Misfit){slot ? GIVEN_TWICE : NO_SUCH_NAME, entry->name, name};
  *slot = entry->value;
  return (Misfit){};
}

static Misfit align(Match *match, Node *self, Node *arguments, const Node *name) {
  uint32_t position = 0;
  if (self)
    match->arguments[position++] = self;
  bool named = false;
  for_nodes (argument, arguments) {
    Misfit misfit = {};
    if (argument->kind == NODE_ENTRY)
      misfit = place_named(match, argument);
    else if (named || position == match->count)
      misfit = (Misfit){named ? NAMED_FIRST : TOO_MANY, argument};
    else
      match->arguments[position++] = argument;
    if (misfit.kind)
      return misfit;
    named = argument->kind == NODE_ENTRY;
  }
  for (uint32_t i = 0; i < match->count; i++)
    if (!match->arguments[i] && !match->parameters[i].fallback)
      return (Misfit){MISSING, name, match->parameters[i].name};
  return (Misfit){};
}

static void report_misfit(Compiler *compiler, const Match *match, Misfit misfit) {
  const char *callee = match->symbol->name;
  Diagnostic *error;
  if (misfit.kind == TOO_MANY)
    error = error_at(compiler, misfit.place, "too many arguments for `%s`", callee);
  else if (misfit.kind == NAMED_FIRST)
    error = error_at(compiler, misfit.place, "this argument needs a name, as the one before has");
  else if (misfit.kind == GIVEN_TWICE)
    error = error_at(compiler, misfit.place, "`%s` is given twice", misfit.name);
  else if (misfit.kind == MISSING)
    error =
        error_at(compiler, misfit.place, "`%s` needs an argument for `%s`", callee, misfit.name);
  else
    error = error_at(compiler, misfit.place, "`%s` takes no `%s`", callee, misfit.name);
  diagnostic_note(error, (Span){}, "it is `%s`", signature(compiler, match));
  if (misfit.kind != NO_SUCH_NAME)
    return;
  Spelling spelling = {misfit.name};
  for (uint32_t i = 0; i < match->count; i++)
    spelling_consider(&spelling, match->parameters[i].name);
  if (match->symbol->effects & EFFECT_STEP)
    spelling_consider(&spelling, "timeout");
  diagnostic_suggest(error, &spelling);
}

// ---- Type variables

static const Type **variable(Match *match, const Type *type) {
  return &match->variables[type->name[0] == 'T' ? 0 : type->name[0] == 'K' ? 1 : 2];
}

static void infer(Compiler *compiler, Match *match, const Type *parameter, const Type *argument) {
  if (parameter->kind == TYPE_VARIABLE) {
    const Type **known = variable(match, parameter);
    const Type *common = *known ? type_common(compiler->arena, *known, argument) : argument;
    *known = common ? type_plain(common) : *known;
  } else if (parameter->element) {
    bool opaque = argument->kind == TYPE_JSON || argument->kind == TYPE_ERROR;
    if (opaque || argument->element)
      infer(compiler, match, parameter->element, opaque ? argument : argument->element);
    if (parameter->key && argument->key)
      infer(compiler, match, parameter->key, argument->key);
    else if (parameter->key && opaque)
      infer(compiler, match, parameter->key, type_basic(TYPE_STRING));
  }
}

static const Type *substitute(Compiler *compiler, Match *match, const Type *type) {
  if (type->kind == TYPE_VARIABLE)
    return *variable(match, type) ? *variable(match, type) : type_basic(TYPE_UNKNOWN);
  if (!type_holds(type, TYPE_VARIABLE))
    return type;
  const Type *key = type->key ? substitute(compiler, match, type->key) : nullptr;
  return type_collection(compiler->arena, type->kind, key,
                         substitute(compiler, match, type->element));
}

// The type that an argument must fit. A list of anything may be a set.
static const Type *wanted_type(Compiler *compiler, Match *match, uint32_t index) {
  const Type *declared = match->parameters[index].type;
  const Type *type = substitute(compiler, match, declared);
  if (type != declared && type->kind == TYPE_LIST && declared->kind == TYPE_LIST &&
      match->arguments[index]->checked_type->kind == TYPE_SET)
    return type_collection(compiler->arena, TYPE_SET, nullptr, type->element);
  return type;
}

static Fit match_fit(Compiler *compiler, Match *match) {
  for (uint32_t i = 0; i < match->count; i++)
    if (match->arguments[i])
      infer(compiler, match, match->parameters[i].type, match->arguments[i]->checked_type);
  Fit fit = FIT_EXACT;
  for (uint32_t i = 0; i < match->count; i++) {
    if (!match->arguments[i])
      continue;
    const Type *found = match->arguments[i]->checked_type,
               *wanted = wanted_type(compiler, match, i);
    Fit own = type_fit(found, wanted);
    // Among a function's overloads, the one for JSON is not a way for everything else to get in.
    if (own && wanted->kind == TYPE_JSON && found->kind != TYPE_JSON && found->kind != TYPE_ERROR)
      own = match->symbol->effects ? FIT_CONVERTED : FIT_NO;
    fit = MIN(fit, own);
  }
  return fit;
}

// ---- Choosing

void check_arguments_alone(Compiler *compiler, Node *arguments) {
  for_nodes (argument, arguments) {
    Node *value = argument->kind == NODE_ENTRY ? argument->value : argument;
    if (!value->checked_type)
      check_value(compiler, value, type_basic(TYPE_ERROR));
  }
}

// What all the matches want of an argument, if they agree.
static const Type *shared_hint(const Match *matches, size_t count, const Node *argument,
                               uint32_t position) {
  const Type *hint = nullptr;
  for (size_t m = 0; m < count; m++) {
    const Match *match = &matches[m];
    uint32_t i = position < match->count && match->arguments[position] == argument ? position : 0;
    while (i < match->count && match->arguments[i] != argument)
      i++;
    const Type *type = i < match->count ? match->parameters[i].type : type_basic(TYPE_DURATION);
    if (type_holds(type, TYPE_VARIABLE) || (hint && hint != type))
      return nullptr;
    hint = type;
  }
  return hint;
}

static void report_no_match(Compiler *compiler, const Node *node, const Node *name,
                            Symbol *const *candidates, size_t count) {
  g_autoptr(GString) types = g_string_new(nullptr);
  for_nodes (argument, node->items) {
    const Node *value = argument->kind == NODE_ENTRY ? argument->value : argument;
    if (value->checked_type->kind == TYPE_ERROR)
      return;
    g_string_append_printf(types, "%s`%s`", types->len ? ", " : "", spelling_of(compiler, value));
  }
  Diagnostic *error =
      types->len ? error_at(compiler, name, "`%s` does not take %s", name->text, types->str)
                 : error_at(compiler, name, "`%s` needs arguments", name->text);
  g_string_assign(types, "it is one of:");
  for (size_t i = 0; i < count; i++) {
    Match match = match_start(compiler, candidates[i]);
    g_string_append_printf(types, "\n%s", signature(compiler, &match));
  }
  diagnostic_note(error, (Span){}, "%s", types->str);
}

static const Type *bind(Compiler *compiler, Node *node, Match *match) {
  for (uint32_t i = 0; i < match->count; i++)
    if (match->arguments[i])
      coerce(compiler, match->arguments[i], wanted_type(compiler, match, i));
    else
      compiler->context->effects |= match->parameters[i].node->value->effects;
  if (match->timeout)
    coerce(compiler, match->timeout, type_basic(TYPE_DURATION));
  Call call = {match->symbol, match->parameters, match->arguments, match->count, match->timeout};
  node->call = arena_copy(compiler->arena, &call, sizeof call);
  compiler->context->effects |= match->symbol->effects;
  if (match->symbol->kind == SYMBOL_TYPE)
    return match->symbol->type;
  return substitute(compiler, match, match->symbol->routine->result);
}

static const Type *choose(Compiler *compiler, Node *node, Node *name, Node *self,
                          Symbol *const *candidates, size_t count) {
  g_autofree Match *matches = g_new(Match, count);
  size_t aligned = 0;
  bool damaged = false;
  for (size_t i = 0; i < count; i++) {
    damaged |= candidates[i]->damaged;
    matches[aligned] = match_start(compiler, candidates[i]);
    Misfit misfit = align(&matches[aligned], self, node->items, name);
    if (!misfit.kind)
      aligned++;
    else if (count == 1 && !damaged)
      report_misfit(compiler, &matches[0], misfit);
  }
  if (!aligned || damaged) {
    check_arguments_alone(compiler, node->items);
    if (count > 1 && !damaged)
      report_no_match(compiler, node, name, candidates, count);
    compiler->context->effects |= candidates[0]->effects;
    return type_basic(TYPE_ERROR);
  }

  uint32_t position = self ? 1 : 0;
  for_nodes (argument, node->items) {
    Node *value = argument->kind == NODE_ENTRY ? argument->value : argument;
    check_value(compiler, value, shared_hint(matches, aligned, value, position++));
  }
  Match *best = nullptr;
  Fit best_fit = FIT_NO;
  for (size_t i = 0; i < aligned && best_fit != FIT_EXACT; i++) {
    Fit fit = match_fit(compiler, &matches[i]);
    if (fit > best_fit || aligned == 1)
      best = &matches[i];
    best_fit = MAX(best_fit, fit);
  }
  if (!best) {
    report_no_match(compiler, node, name, candidates, count);
    compiler->context->effects |= candidates[0]->effects;
    return type_basic(TYPE_ERROR);
  }
  name->symbol = (Symbol *)best->symbol;
  return bind(compiler, node, best);
}

// A call that fits no candidate is still taken to mean the first.
const Type *call_one_of(Compiler *compiler, Node *node, Node *name, Node *self,
                        Symbol *const *candidates, size_t count) {
  const Type *type = choose(compiler, node, name, self, candidates, count);
  const Call *call = node->call;
  mention(compiler->index, name, (call ? call->callee : candidates[0])->node);
  for (const Node *entry = node->items; compiler->index && call && entry; entry = entry->next)
    for (uint32_t i = 0; entry->kind == NODE_ENTRY && i < call->count; i++)
      if (call->arguments[i] == entry->value)
        mention(compiler->index, entry->name, call->parameters[i].node);
  return type;
}
