#include "runtime/explore/resolve.h"

#include "runtime/explore/calls.h"
#include "runtime/explore/steps.h"

// How far a call got with one rule. Of several rules, the error is about the one that got furthest.
typedef enum { MISS_EVENT, MISS_COUNT, MISS_DOMAIN, MISS_GUARD, MISS_NONE, MISS_FAULT } Miss;

typedef struct {
  Miss miss;
  const Transition *first; // the rule's first outcome
  uint32_t parameter;      // whose domain lacks its argument
  Value domain;
} Attempt;

typedef struct {
  Vm *vm;
  const Situation *situation;
  const EventCall *call;
  const Value *arguments;
  Diagnostics *diagnostics;
} Request;

// Names, separated by commas, each once; the rest of a long list is left out.
typedef struct {
  const char *names[12];
  size_t count;
  bool more;
} Names;

static void names_add(Names *names, const char *name) {
  for (size_t i = 0; i < names->count; i++)
    if (g_str_equal(names->names[i], name))
      return;
  if (names->count < G_N_ELEMENTS(names->names))
    names->names[names->count++] = name;
  else
    names->more = true;
}

static const char *names_spelling(Arena *arena, const Names *names) {
  const char *text = "";
  for (size_t i = 0; i < names->count; i++)
    text = arena_printf(arena, "%s%s`%s`", text, i ? ", " : "", names->names[i]);
  return names->more ? arena_printf(arena, "%s and more", text) : text;
}

static bool list_holds(Value list, Value item) {
  for (uint32_t i = 0; i < list.count; i++)
    if (value_equal(list.items[i], item))
      return true;
  return false;
}

static Attempt attempt(const Request *request, const Transition *first) {
  const Rule *rule = first->rule;
  if (rule->parameter_count != request->call->argument_count)
    return (Attempt){MISS_COUNT, first};
  for (uint32_t i = 0; i < rule->parameter_count; i++) {
    Value domain;
    if (!vm_run(request->vm, rule->parameters[i].domain, request->arguments, &domain))
      return (Attempt){MISS_FAULT};
    if (!list_holds(domain, request->arguments[i]))
      return (Attempt){MISS_DOMAIN, first, i, domain};
  }
  Value enabled = value_bool(true);
  if (rule->guard && !vm_run(request->vm, rule->guard, request->arguments, &enabled))
    return (Attempt){MISS_FAULT};
  return (Attempt){enabled.integer ? MISS_NONE : MISS_GUARD, first};
}

// ---- Saying why not

static void hint_at_enabled(const Request *request, Diagnostic *error) {
  constexpr int MOST_TRIES = 10'000;
  const Model *model = request->situation->model;
  const State *leaf = request->situation->leaf;
  Calls calls = calls_create(error->arena, model);
  Names names = {};
  for (uint32_t i = 0; i < leaf->transition_count; i++) {
    calls_start(&calls, model->transitions[leaf->first_transition + i].rule);
    CallResult result = CALL_DISABLED;
    for (int tries = 0; result == CALL_DISABLED && tries < MOST_TRIES; tries++)
      result = calls_next(&calls, request->vm);
    if (result == CALL_ENABLED)
      names_add(&names, calls.rule->name);
  }
  if (names.count)
    diagnostic_hint(error, "what is possible here: %s", names_spelling(error->arena, &names));
  else
    diagnostic_hint(error, "no event is possible here");
}

static Diagnostic *explain_event(const Request *request, const char *name) {
  const Model *model = request->situation->model;
  Diagnostic *error = diagnose_error(request->diagnostics, request->call->node->name->span,
                                     "`%s` is not possible here: `%s` has no such event", name,
                                     request->situation->leaf->name);
  Names owners = {};
  for (uint32_t i = 0; i < model->transition_count; i++)
    if (model->transitions[i].rule->event == request->call->event)
      names_add(&owners, model->transitions[i].from->name);
  if (owners.count)
    diagnostic_note(error, (Span){}, "it is an event of %s", names_spelling(error->arena, &owners));
  return error;
}

static Diagnostic *explain_domain(const Request *request, const char *name, Attempt best) {
  Arena *arena = request->diagnostics->arena;
  const Parameter *parameter = &best.first->rule->parameters[best.parameter];
  Diagnostic *error =
      diagnose_error(request->diagnostics, request->call->node->span,
                     "`%s` is not possible here: %s is not one of the values of `%s`", name,
                     value_summary(arena, request->arguments[best.parameter]), parameter->name);
  diagnostic_note(error, parameter->node->span, "here they are %s",
                  value_summary(arena, best.domain));
  return error;
}

static void note_situation(const Situation *situation, Diagnostic *error) {
  diagnostic_note(error, (Span){}, "the test is in %s",
                  configuration_spelling(error->arena, situation->model, situation->leaf,
                                         situation->variables));
}

static void explain(const Request *request, Attempt best) {
  const char *name = request->situation->model->events[request->call->event];
  Span span = request->call->node->span;
  Diagnostic *error;
  if (best.miss == MISS_FAULT) {
    error = vm_diagnose(request->vm, request->diagnostics);
    diagnostic_note(error, span, "while trying this event");
  } else if (best.miss == MISS_EVENT) {
    error = explain_event(request, name);
  } else if (best.miss == MISS_DOMAIN) {
    error = explain_domain(request, name, best);
  } else if (best.miss == MISS_COUNT) {
    uint32_t count = best.first->rule->parameter_count;
    error = diagnose_error(request->diagnostics, span, "`%s` takes %u argument%s in `%s`, not %u",
                           name, count, count == 1 ? "" : "s", request->situation->leaf->name,
                           request->call->argument_count);
    diagnostic_note(error, best.first->rule->node->name->span, "it is declared here");
  } else {
    error = diagnose_error(request->diagnostics, span,
                           "`%s` is not possible here: its guard is false", name);
    diagnostic_note(error, best.first->rule->node->subject->span, "this is the guard");
  }
  note_situation(request->situation, error);
  if (best.miss == MISS_EVENT || best.miss == MISS_GUARD)
    hint_at_enabled(request, error);
}

// ---- Outcomes

static const State *destination(const Situation *situation, const Transition *transition) {
  if (transition->to)
    return transition->to;
  Value returns = situation->variables[situation->model->var_count - 1];
  return returns.count ? &situation->model->states[returns.items[returns.count - 1].integer]
                       : situation->leaf;
}

static bool choose_outcome(const Request *request, const Transition *first, Step *step) {
  const Rule *rule = first->rule;
  const EventCall *call = request->call;
  Names outcomes = {};
  for (const Transition *outcome = first; outcome < first + rule->outcome_count; outcome++) {
    const State *to = destination(request->situation, outcome);
    if (call->outcome ? to == call->outcome : rule->outcome_count == 1) {
      *step = (Step){outcome, request->arguments, to};
      return true;
    }
    names_add(&outcomes, to->name);
  }
  Diagnostic *error =
      call->outcome
          ? diagnose_error(request->diagnostics, call->node->other->span,
                           "`%s` does not lead to `%s` here", rule->name, call->outcome->name)
          : diagnose_error(request->diagnostics, call->node->span,
                           "the app decides where `%s` leads, so the test must say what it expects",
                           rule->name);
  diagnostic_note(error, rule->node->name->span, "it %s to %s",
                  rule->outcome_count > 1 ? "can lead" : "leads",
                  names_spelling(error->arena, &outcomes));
  diagnostic_hint(error, "write `-> %s`", outcomes.names[0]);
  return false;
}

bool event_resolve(Vm *vm, const Situation *situation, const EventCall *call,
                   const Value *arguments, Step *step, Diagnostics *diagnostics) {
  Request request = {vm, situation, call, arguments, diagnostics};
  const Transition *first = &situation->model->transitions[situation->leaf->first_transition];
  const Transition *end = first + situation->leaf->transition_count;
  Attempt best = {MISS_EVENT};
  for (; first < end && best.miss != MISS_FAULT; first += first->rule->outcome_count) {
    if (first->rule->event != call->event)
      continue;
    Attempt next = attempt(&request, first);
    if (next.miss == MISS_NONE && best.miss == MISS_NONE) {
      Diagnostic *error = diagnose_overlap(diagnostics, best.first->rule, first->rule);
      diagnostic_note(error, call->node->span, "both could take this event");
      note_situation(situation, error);
      return false;
    }
    if (next.miss > best.miss)
      best = next;
  }
  if (best.miss == MISS_NONE)
    return choose_outcome(&request, best.first, step);
  explain(&request, best);
  return false;
}
