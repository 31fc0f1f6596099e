// The IR as text, for `mbt compile`. It leaves out the standard library and all places in the
// source, so two scripts that mean the same are listed the same.
#include "compiler/bytecode.h"

#include "lang/print.h"

#include <inttypes.h>

typedef struct {
  GString *out;
  Arena *arena;
  const Program *program;
  const Model *model;
} Lister;

// How each instruction is shown: A, B and C are registers and b and c numbers; the rest are in
// list_operand.
static const struct {
  const char *name, *operands;
} FORMS[] = {
    [OP_NULL] = {"null", "A"},
    [OP_BOOL] = {"bool", "Ab"},
    [OP_INT] = {"int", "Ai"},
    [OP_REAL] = {"real", "Af"},
    [OP_DURATION] = {"duration", "Ai"},
    [OP_STRING] = {"string", "As"},
    [OP_MEMBER] = {"member", "Am"},
    [OP_MOVE] = {"move", "AB"},
    [OP_GLOBAL] = {"global", "Ag"},
    [OP_LOAD] = {"load", "Av"},
    [OP_STORE] = {"store", "vA"},
    [OP_CHECK] = {"check", "At"},
    [OP_CONVERT] = {"convert", "ABT"},
    [OP_ADD] = {"add", "ABC"},
    [OP_SUBTRACT] = {"subtract", "ABC"},
    [OP_MULTIPLY] = {"multiply", "ABC"},
    [OP_DIVIDE] = {"divide", "ABC"},
    [OP_MOD] = {"mod", "ABC"},
    [OP_ADD_REAL] = {"add_real", "ABC"},
    [OP_SUBTRACT_REAL] = {"subtract_real", "ABC"},
    [OP_MULTIPLY_REAL] = {"multiply_real", "ABC"},
    [OP_DIVIDE_REAL] = {"divide_real", "ABC"},
    [OP_NEGATE] = {"negate", "AB"},
    [OP_EQUAL] = {"equal", "ABC"},
    [OP_NOT_EQUAL] = {"not_equal", "ABC"},
    [OP_LESS] = {"less", "ABC"},
    [OP_LESS_EQUAL] = {"less_equal", "ABC"},
    [OP_NOT] = {"not", "AB"},
    [OP_CONTAINS] = {"contains", "ABC"},
    [OP_MATCHES] = {"matches", "ABC"},
    [OP_TEXT] = {"text", "ABc"},
    [OP_LIST] = {"list", "A"},
    [OP_APPEND] = {"append", "AB"},
    [OP_MAP] = {"map", "AB"},
    [OP_RECORD] = {"record", "AtC"},
    [OP_RANGE] = {"range", "ABC"},
    [OP_DISTINCT] = {"distinct", "AB"},
    [OP_JOIN] = {"join", "ABC"},
    [OP_WITHOUT] = {"without", "ABC"},
    [OP_INDEX] = {"index", "ABC"},
    [OP_PICK] = {"pick", "ABC"},
    [OP_FIELD] = {"field", "ABc"},
    [OP_SET_INDEX] = {"set_index", "ABC"},
    [OP_SET_FIELD] = {"set_field", "AbC"},
    [OP_JUMP] = {"jump", "b"},
    [OP_JUMP_IF] = {"jump_if", "Ab"},
    [OP_JUMP_UNLESS] = {"jump_unless", "Ab"},
    [OP_NEXT] = {"next", "ACb"},
    [OP_CALL] = {"call", "ArC"},
    [OP_RETURN] = {"return", "A"},
    [OP_END] = {"end", ""},
    [OP_EXPECT] = {"expect", "Ab"},
    [OP_NOTE] = {"note", "A"},
    [OP_VERDICT] = {"verdict", "A"},
    [OP_SWAP_TIMEOUT] = {"swap_timeout", "A"},
    [OP_SWAP_APP] = {"swap_app", "A"},
    [OP_EVENT] = {"event", "eC"},
};
static_assert(G_N_ELEMENTS(FORMS) == OP_EVENT + 1);

static const char *global_name(const Lister *lister, uint32_t index) {
  const char *name = lister->program->globals[index].name;
  return name ? name : arena_printf(lister->arena, "#%u", index);
}

static const char *list_operand(const Lister *lister, const Code *code, Instruction instruction,
                                char form) {
  Arena *arena = lister->arena;
  int32_t b = instruction.b, c = instruction.c;
  switch (form) {
  case 'A':
  case 'B':
  case 'C':
    return arena_printf(arena, "r%d", form == 'A' ? instruction.a : form == 'B' ? b : c);
  case 'b':
  case 'c':
    return arena_printf(arena, "%d", form == 'b' ? b : c);
  case 'i':
    return arena_printf(arena, "%" PRId64, instruction.integer);
  case 'f':
    return print_to_text(arena, &(Node){NODE_REAL, .real = instruction.real});
  case 's':
    return print_to_text(arena, &(Node){NODE_STRING, .text = code->references[b]});
  case 'm':
    return ((const Member *)code->references[b])->name;
  case 'g':
    return global_name(lister, b);
  case 'v':
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): only a model's code has variables.
    return lister->model->variables[b].name;
  case 't':
  case 'T':
    return type_spelling(arena, code->references[form == 't' ? b : c]);
  case 'r':
    return lister->program->routines[b]->name;
  default:
    const EventCall *call = code->references[b];
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): only a model's tests call events.
    const char *event = lister->model->events[call->event];
    return call->outcome ? arena_printf(arena, "%s -> %s", event, call->outcome->name) : event;
  }
}

[[gnu::format(printf, 3, 4)]] static void line(const Lister *lister, int depth, const char *format,
                                               ...) {
  va_list values;
  va_start(values, format);
  g_string_append_printf(lister->out, "%*s%s\n", 2 * depth, "",
                         arena_vprintf(lister->arena, format, values));
  va_end(values);
}

// `title` may be null.
static void list_code(const Lister *lister, int depth, const char *title, const Code *code) {
  if (code && title)
    line(lister, depth++, "%s", title);
  for (uint32_t i = 0; code && i < code->length; i++) {
    Instruction instruction = code->instructions[i];
    const char *operands = FORMS[instruction.op].operands;
    g_string_append_printf(lister->out, "%*s%3u  %-*s", 2 * depth, "", i, *operands ? 13 : 0,
                           FORMS[instruction.op].name);
    for (const char *form = operands; *form; form++)
      g_string_append_printf(lister->out, form == operands ? " %s" : ", %s",
                             list_operand(lister, code, instruction, *form));
    g_string_append_c(lister->out, '\n');
  }
}

static void list_body(const Lister *lister, int depth, Body body) {
  list_code(lister, depth, "whole", body.whole);
  list_code(lister, depth, "model half", body.model);
}

static void list_conditions(const Lister *lister, int depth, const char *title,
                            const Condition *conditions, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    list_code(lister, depth, title, conditions[i].code);
}

static void list_tags(const Lister *lister, int depth, const char *const *tags, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    line(lister, depth, "tag %s", tags[i]);
}

static void list_variables(const Lister *lister, const char *title, const uint32_t *indices,
                           uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    g_string_append_printf(lister->out, "%s%s", i ? ", " : title,
                           lister->model->variables[indices[i]].name);
}

static void list_transition(const Lister *lister, const Transition *transition) {
  g_string_append_printf(lister->out, "    transition %u: rule %u %s -> %s", transition->index,
                         transition->rule->index, transition->rule->name,
                         transition->to ? transition->to->name : "previous");
  for (uint32_t i = 0; i < transition->entered_count; i++)
    g_string_append_printf(lister->out, i ? ", %s" : "; enters %s", transition->entered[i]->name);
  list_variables(lister, "; reads ", transition->reads, transition->read_count);
  list_variables(lister, "; writes ", transition->writes, transition->write_count);
  g_string_append_c(lister->out, '\n');
}

static void list_state(const Lister *lister, const State *state) {
  const Model *model = lister->model;
  line(lister, 1, "%s%s%sstate %s%s%s", state == model->start ? "start " : "",
       state->end ? "end " : "", state->modal == state ? "modal " : "", state->name,
       state->parent ? " in " : "", state->parent ? state->parent->name : "");
  for (uint32_t i = 0; i < state->transition_count; i++)
    list_transition(lister, &model->transitions[state->first_transition + i]);
  for (uint32_t i = 0; i < state->enter_count; i++) {
    line(lister, 2, "enter");
    list_body(lister, 3, state->enters[i]);
  }
  list_conditions(lister, 2, "expect", state->expectations, state->expectation_count);
}

static void list_rule(const Lister *lister, const Rule *rule) {
  line(lister, 1, "rule %u %s", rule->index, rule->name);
  list_tags(lister, 2, rule->tags, rule->tag_count);
  for (uint32_t i = 0; i < rule->parameter_count; i++) {
    line(lister, 2, "parameter %s: %s", rule->parameters[i].name,
         type_spelling(lister->arena, rule->parameters[i].type));
    list_code(lister, 3, nullptr, rule->parameters[i].domain);
  }
  list_code(lister, 2, "guard", rule->guard);
  list_body(lister, 2, rule->body);
}

static void list_model(const Lister *lister) {
  const Model *model = lister->model;
  line(lister, 0, "model %s", model->name);
  for (uint32_t i = 0; i < model->variable_count; i++) {
    const Variable *variable = &model->variables[i];
    line(lister, 1, "%s %s: %s", i < model->var_count ? "var" : "memo", variable->name,
         type_spelling(lister->arena, variable->type));
    list_code(lister, 2, nullptr, variable->initial);
  }
  list_conditions(lister, 1, "invariant", model->invariants, model->invariant_count);
  list_conditions(lister, 1, "bound", model->bounds, model->bound_count);
  for (uint32_t i = 0; i < model->state_count; i++)
    list_state(lister, &model->states[i]);
  for (uint32_t i = 0; i < model->rule_count; i++)
    list_rule(lister, &model->rules[i]);
}

static void list_destinations(const Lister *lister, const char *title,
                              const Destination *destinations, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    line(lister, 1, "%s %s", title, destinations[i].state->name);
    list_code(lister, 2, "when", destinations[i].condition);
  }
}

static void list_without(const Lister *lister, const bool *without) {
  for (uint32_t i = 0; without && i < lister->model->transition_count; i++)
    if (without[i])
      line(lister, 1, "without transition %u", i);
}

static void list_criterion(const Lister *lister, int depth, const char *title,
                           const Criterion *criterion) {
  line(lister, depth, "%s %s", title, criterion->name);
  list_code(lister, depth + 1, "size", criterion->size);
  list_code(lister, depth + 1, "by", criterion->by);
}

static void list_term(const Lister *lister, int depth, const Term *term) {
  if (!term)
    return;
  if (term->kind == TERM_COVERED || term->kind == TERM_WEIGHTED)
    list_criterion(lister, depth, term->kind == TERM_COVERED ? "covered" : "weighted",
                   &term->criterion);
  else if (term->kind != TERM_NUMBER)
    line(lister, depth, "%s", term->op ? operator_spelling(term->op) : term->node->text);
  list_code(lister, depth, "number", term->number);
  list_term(lister, depth + 1, term->left);
  list_term(lister, depth + 1, term->right);
}

static void list_suite(const Lister *lister, const Suite *suite) {
  line(lister, 0, "suite %s of %s", suite->name ? suite->name : "(default)",
       suite->submodel ? suite->submodel->name : suite->model->name);
  for (uint32_t i = 0; i < suite->criterion_count; i++)
    list_criterion(lister, 1, "cover", &suite->criteria[i]);
  list_destinations(lister, "reach", suite->destinations, suite->destination_count);
  if (suite->objective)
    line(lister, 1, suite->minimize ? "minimize" : "maximize");
  list_term(lister, 2, suite->objective);
  if (suite->weights && suite->weights->name)
    line(lister, 1, "weights %s", suite->weights->name);
  list_without(lister, suite->without);
  if (suite->name)
    list_code(lister, 1, "settings", suite->settings);
}

static void list_submodel(const Lister *lister, const Submodel *submodel) {
  line(lister, 0, "submodel %s of %s%s", submodel->name,
       submodel->parent ? submodel->parent->name : submodel->model->name,
       submodel->any_detour ? ", with any detour" : "");
  list_destinations(lister, "to", submodel->to, submodel->to_count);
  list_destinations(lister, "via", submodel->via, submodel->via_count);
  list_without(lister, submodel->without);
  list_code(lister, 1, "detour", submodel->detour);
}

static void list_weights(const Lister *lister, const Weights *weights) {
  line(lister, 0, "weights %s of %s", weights->name ? weights->name : "(default)",
       weights->model->name);
  for (uint32_t i = 0; i < weights->entry_count; i++)
    list_code(lister, 1, arena_printf(lister->arena, "weight %u", i), weights->entries[i].code);
  for (uint32_t i = 0; i < weights->model->transition_count; i++)
    if (weights->entry_of[i] != WEIGHT_UNSET)
      line(lister, 1, "transition %u has weight %u", i, weights->entry_of[i]);
}

static void list_test(const Lister *lister, const TestCase *test) {
  line(lister, 0, "test%s%s", test->model ? " of " : "", test->model ? test->model->name : "");
  list_tags(lister, 1, test->tags, test->tag_count);
  list_code(lister, 1, "rows", test->rows);
  list_code(lister, 1, "name", test->name);
  list_body(lister, 1, test->body);
}

static void list_routine(const Lister *lister, const Routine *routine) {
  static const char *const KINDS[] = {"keyword", "function", "query", "oracle"};
  if (routine->code ? routine->code->library
                    : !program_has_source(lister->program, routine->node->span.source))
    return;
  line(lister, 0, "%s %s -> %s", KINDS[routine->kind - NODE_KEYWORD], routine->name,
       type_spelling(lister->arena, routine->result));
  for (uint32_t i = 0; i < routine->parameter_count; i++)
    line(lister, 1, "parameter %s: %s", routine->parameters[i].name,
         type_spelling(lister->arena, routine->parameters[i].type));
  if (routine->origin == ORIGIN_LUA)
    line(lister, 1, "from %s", routine->node->subject->text);
  list_code(lister, 1, nullptr, routine->code);
}

void program_list(GString *out, const Program *program) {
  g_autoptr(Arena) arena = arena_create();
  Lister lister = {out, arena, program, &(Model){}};
  for (uint32_t i = 0; i < program->global_count; i++)
    if (!program->globals[i].code->library)
      list_code(&lister, 0, arena_printf(arena, "global %s", global_name(&lister, i)),
                program->globals[i].code);
  for (uint32_t i = 0; i < program->routine_count; i++)
    list_routine(&lister, program->routines[i]);
  for (uint32_t i = 0; i < program->oracle_count; i++)
    line(&lister, 0, "after each event: %s", program->oracles[i]->name);
  for (uint32_t i = 0; i < program->app_count; i++) {
    line(&lister, 0, "app %s: %s", program->apps[i].name, program->apps[i].driver);
    list_code(&lister, 1, nullptr, program->apps[i].settings);
  }
  for (uint32_t i = 0; i < program->hook_count; i++) {
    const Hook *hook = &program->hooks[i];
    if (hook->condition)
      list_code(&lister, 0, "whenever", hook->condition);
    else
      line(&lister, 0, "%s %s", hook->kind == NODE_BEFORE ? "before" : "after",
           hook->node->name->text);
    list_code(&lister, 1, "do", hook->code);
  }
  for (uint32_t i = 0; i < program->model_count; i++) {
    lister.model = program->models[i];
    list_model(&lister);
  }
  for (uint32_t i = 0; i < program->submodel_count; i++) {
    lister.model = program->submodels[i]->model;
    list_submodel(&lister, program->submodels[i]);
  }
  for (uint32_t i = 0; i < program->weights_count; i++)
    list_weights(&lister, program->weights[i]);
  for (uint32_t i = 0; i < program->test_count; i++) {
    lister.model = program->tests[i].model;
    list_test(&lister, &program->tests[i]);
  }
  for (uint32_t i = 0; i < program->suite_count; i++) {
    lister.model = program->suites[i].model;
    list_suite(&lister, &program->suites[i]);
  }
}
