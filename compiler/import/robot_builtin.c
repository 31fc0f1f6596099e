// BuiltIn's keywords that no table can define: those that take keywords, variables or Python.
#include "compiler/import/robot.h"

// The parameters of a Special.
#define CALL Scope *scope, const char *const *cells, size_t count, [[maybe_unused]] bool wanted

static Node *condition_of(Scope *scope, const char *cell) {
  Formulas formulas = robot_formulas(scope);
  return formula_condition(&formulas, cell);
}

static size_t index_of(const char *const *cells, size_t count, const char *word,
                       const char *other) {
  size_t index = 0;
  while (index < count && !g_str_equal(cells[index], word) && !g_str_equal(cells[index], other))
    index++;
  return index;
}

static Term choose(Arena *arena, Node *condition, Term then, Term otherwise) {
  if (!condition || !then.node || !otherwise.node)
    return (Term){};
  if (then.sort != otherwise.sort || then.sort == SORT_DATA) {
    then = (Term){make_call(arena, "data", then.node), SORT_DATA};
    otherwise.node = make_call(arena, "data", otherwise.node);
  }
  return (Term){
      MAKE(arena, CONDITIONAL, .subject = condition, .value = then.node, .other = otherwise.node),
      then.sort};
}

// A branch's result goes through a stored variable, unless it is a value and no more.
static Node *branch_steps(Scope *scope, Translation branch, bool wanted) {
  NodeList steps = {};
  append_nodes(&steps, branch.steps);
  if (wanted)
    node_append(&steps, store_variable(scope->importer, make_string(scope->arena, "result of IF"),
                                       branch.value));
  return steps.first;
}

// `Run Keyword If`, and `IF` on one line.
static Translation run_if(CALL) {
  Arena *arena = scope->arena;
  if (count < 3 || scope->depth > IMPORT_DEPTH_LIMIT)
    return (Translation){};
  size_t end = index_of(cells + 2, count - 2, "ELSE", "ELSE IF") + 2;
  Node *condition = robot_condition(scope, cells[1]);
  if (strcasestr(cells[0], "unless"))
    condition = make_not(arena, condition);
  Local *locals = scope->locals;
  Translation then = robot_call(scope, cells + 2, end - 2, wanted),
              otherwise = {.value = term_null(arena)};
  scope->locals = locals;
  scope->depth++;
  if (end < count)
    otherwise = g_str_equal(cells[end], "ELSE")
                    ? robot_call(scope, cells + end + 1, count - end - 1, wanted)
                    : run_if(scope, cells + end, count - end, wanted);
  scope->depth--;
  scope->locals = locals;
  if (!otherwise.steps && !otherwise.value.node)
    return otherwise;
  if (wanted && !then.steps && !otherwise.steps)
    return (Translation){.value = choose(arena, condition, then.value, otherwise.value)};
  Node *choice = make_if(arena, condition, branch_steps(scope, then, wanted)),
       *other = branch_steps(scope, otherwise, wanted);
  choice->other =
      !other || (other->kind == NODE_IF && !other->next) ? other : make_block(arena, other);
  return (Translation){choice,
                       wanted ? stored_variable(scope->importer, "result of IF") : (Term){}};
}

static Translation run(CALL) {
  return robot_call(scope, cells + 1, count - 1, wanted);
}

// With no `AND`, each argument is a keyword.
static Translation run_each(CALL) {
  bool joined = index_of(cells, count, "AND", "AND") < count;
  NodeList steps = {};
  for (size_t start = 1, length; start < count; start += length + joined) {
    length = joined ? index_of(cells + start, count - start, "AND", "AND") : 1;
    append_nodes(&steps, robot_call(scope, cells + start, length, false).steps);
  }
  return (Translation){steps.first};
}

// mbt's steps try again by themselves, so only the time carries over.
static Translation run_until_it_succeeds(CALL) {
  if (count < 4)
    return (Translation){};
  Translation call = robot_call(scope, cells + 3, count - 3, wanted);
  Node *step = call.steps,
       *time = strchr(cells[1], '{')
                   ? nullptr
                   : term_as(scope->arena, term_text(scope->arena, cells[1]), SORT_DURATION);
  if (time && step && step->kind == NODE_EXPECT && !step->next)
    step->items = make_entry(scope->arena, "timeout", time);
  return call;
}

static Translation repeat(CALL) {
  Arena *arena = scope->arena;
  if (count < 3)
    return (Translation){};
  const char *unit = strchr(cells[1], '{') ? nullptr : strpbrk(cells[1], " xt");
  bool counts = !unit || g_str_equal(unit + (*unit == ' '), "times") ||
                g_str_equal(unit + (*unit == ' '), "x");
  Node *times = counts
                    ? term_as(arena,
                              robot_value(scope, unit ? arena_text(arena, cells[1], unit - cells[1])
                                                      : cells[1]),
                              SORT_INT)
                    : nullptr;
  if (!times)
    return (Translation){};
  const char *name = robot_declare(scope, "", "round", SORT_INT);
  Local *locals = scope->locals;
  Node *steps = robot_call(scope, cells + 2, count - 2, false).steps;
  scope->locals = locals;
  return (Translation){
      make_for(arena, name, make_binary(arena, make_int(arena, 1), OPERATOR_RANGE, times), steps)};
}

static bool only_checks(const Node *steps) {
  for_nodes (step, steps)
    if (step->kind != NODE_EXPECT &&
        !(step->kind == NODE_STEP && g_str_equal(step->name->text, "pass")))
      return false;
  return true;
}

// A bare widget is a condition, but no value.
static Node *condition_as_bool(Arena *arena, Node *condition) {
  static const char *const WIDGETS[] = {"nth", "find", "id", "text", "dialog", "focused", nullptr};
  if (!g_strv_contains(WIDGETS, called_name(condition)))
    return condition;
  return MAKE(arena, FIELD, .subject = condition, .name = make_name(arena, "visible"));
}

// Nothing in mbt goes on after a failure. But whether a check would pass is a condition.
static Translation run_and_catch(CALL) {
  Arena *arena = scope->arena;
  size_t first = strcasestr(cells[0], "expect") ? 2 : 1;
  if (count <= first)
    return (Translation){};
  uint32_t native = scope->native;
  Local *locals = scope->locals;
  Node *steps = robot_call(scope, cells + first, count - first, false).steps;
  scope->locals = locals;
  if (first == 2 || !only_checks(steps)) {
    robot_discount(scope, native);
    return (Translation){
        untranslated_block(scope->importer, cells[0], robot_source(arena, cells, first), steps)};
  }
  Node *passes = nullptr;
  for_nodes (step, steps)
    if (step->kind == NODE_EXPECT) {
      Node *holds = condition_as_bool(arena, step->value);
      passes = passes ? make_binary(arena, passes, OPERATOR_AND, holds) : holds;
    }
  Term status = passes ? (Term){passes, SORT_BOOL} : term_bool(arena, true);
  if (!wanted)
    return (Translation){robot_passed_over(arena, cells, count)};
  if (strcasestr(cells[0], "status"))
    return (Translation){.value = status};
  Term pair[] = {choose(arena, status.node, term_text(arena, "PASS"), term_text(arena, "FAIL")),
                 term_text(arena, "")};
  return (Translation){.value = term_list(arena, pair, 2)};
}

// It has no say in whether the test passes.
static Translation run_after_failure(CALL) {
  return (Translation){robot_passed_over(scope->arena, cells, count)};
}

static Term values_of(Scope *scope, const char *const *cells, size_t count) {
  return robot_collect(scope, count > 1 ? '@' : '$', cells, count);
}

static Translation leave(CALL) {
  Term value = count > 1 ? values_of(scope, cells + 1, count - 1) : (Term){};
  if (!scope->in_keyword || (count > 1 && !value.node))
    return (Translation){};
  return (Translation){robot_return(scope, value)};
}

static Translation run_and_leave(CALL) {
  if (!scope->in_keyword)
    return (Translation){};
  Translation call = robot_call(scope, cells + 1, count - 1, true);
  NodeList steps = {};
  append_nodes(&steps, call.steps);
  node_append(&steps, robot_return(scope, call.value));
  return (Translation){steps.first};
}

static Translation jump(CALL) {
  if (!scope->loop || count > 1)
    return (Translation){};
  scope->jumps++;
  const char *kind = (*cells[0] | 0x20) == 'c' ? "CONTINUE" : "BREAK";
  return (Translation){store_variable(scope->importer, make_string(scope->arena, scope->loop),
                                      term_text(scope->arena, kind))};
}

// `X If  condition  …` is `IF  condition  X  …`.
static Translation conditionally(CALL) {
  if (count < 2)
    return (Translation){};
  const char **rewritten = arena_new(scope->arena, const char *, count + 1);
  rewritten[0] = "IF";
  rewritten[1] = cells[1];
  rewritten[2] = arena_text(scope->arena, cells[0], strlen(cells[0]) - strlen("If"));
  memcpy(rewritten + 3, cells + 2, (count - 2) * sizeof *cells);
  return run_if(scope, rewritten, count + 1, false);
}

// ---- Values and variables

static Translation value(CALL) {
  return (Translation){.value = values_of(scope, cells + 1, count - 1)};
}

static Translation value_if(CALL) {
  Term result = count % 2 ? term_null(scope->arena) : robot_value(scope, cells[--count]);
  for (; count > 2 && count < IMPORT_DEPTH_LIMIT; count -= 2)
    result = choose(scope->arena, condition_of(scope, cells[count - 2]),
                    robot_value(scope, cells[count - 1]), result);
  return (Translation){.value = count == 1 ? result : (Term){}};
}

static Translation collection(CALL) {
  char sign = strcasestr(cells[0], "list") ? '@' : strcasestr(cells[0], "dict") ? '&' : '$';
  return (Translation){.value = robot_collect(scope, sign, cells + 1, count - 1)};
}

static Translation evaluate(CALL) {
  Formulas formulas = robot_formulas(scope);
  return (Translation){.value = count == 2 ? formula_translate(&formulas, cells[1]) : (Term){}};
}

static Translation should_be_true(CALL) {
  Node *condition = count > 1 ? condition_of(scope, cells[1]) : nullptr;
  if (strcasestr(cells[0], "not"))
    condition = make_not(scope->arena, condition);
  return (Translation){condition ? MAKE(scope->arena, EXPECT, .value = condition) : nullptr};
}

// `${name}`, `\${name}` or `$name`.
static const char *target_of(Arena *arena, const char *cell, const char **name) {
  cell += *cell == '\\';
  return robot_assigned(
      arena, *cell && cell[1] != '{' ? arena_printf(arena, "%c{%s}", *cell, cell + 1) : cell, name);
}

static Translation set(Scope *scope, const char *target, const char *const *cells, size_t count,
                       bool local) {
  Arena *arena = scope->arena;
  const char *name, *key = target_of(arena, target, &name);
  if (!key)
    return (Translation){};
  char sign = target[*target == '\\'];
  Term given =
      count || local ? robot_collect(scope, sign, cells, count) : robot_variable(scope, name);
  Node *text = term_as(arena, robot_value(scope, name), SORT_TEXT);
  if (!given.node || !text || (local && text->kind != NODE_STRING))
    return (Translation){};
  if (local)
    return (Translation){robot_assign(scope, key, name, given)};
  if (scope->importer->options.through_robot) {
    Term arguments[] = {term_text(arena, arena_printf(arena, "$%s", name)), given};
    return (Translation){
        robot_delegate(scope->importer, "Set Suite Variable", arguments, 2, false)};
  }
  if (count)
    scope->locals = arena_copy(arena, &(Local){key, .outer = scope->locals}, sizeof(Local));
  return (Translation){store_variable(scope->importer, text, given)};
}

static Translation set_variable(CALL) {
  return count > 1 ? set(scope, cells[1], cells + 2, count - 2, strcasestr(cells[0], "local"))
                   : (Translation){};
}

static Translation var(CALL) {
  bool scoped = count > 2 && g_str_has_prefix(cells[count - 1], "scope=");
  bool local = !scoped || strcasestr(cells[count - 1], "local");
  return count > 1 ? set(scope, cells[1], cells + 2, count - 2 - scoped, local) : (Translation){};
}

static Translation variable_or(CALL) {
  Arena *arena = scope->arena;
  const char *name;
  if (count < 2 || !target_of(arena, cells[1], &name) || strpbrk(name, "{.["))
    return (Translation){};
  Term known = robot_lookup(scope, name),
       otherwise = count > 2 ? robot_value(scope, cells[2]) : term_null(arena);
  if (known.node && !g_str_equal(called_name(known.node), "get_variable"))
    return (Translation){.value = known};
  Node *stored = known.node ? known.node->items : make_string(arena, name);
  return (Translation){
      .value = {otherwise.node ? make_call(arena, "variable_or", NODES(stored, otherwise.node))
                               : nullptr,
                SORT_DATA}};
}

static const struct {
  const char *name;
  Special *special;
} SPECIALS[] = {
    {"if", run_if},
    {"runkeywordif", run_if},
    {"runkeywordunless", run_if},
    {"runkeyword", run},
    {"runkeywordandcontinueonfailure", run},
    {"runkeywordiftestpassed", run},
    {"runkeywords", run_each},
    {"waituntilkeywordsucceeds", run_until_it_succeeds},
    {"repeatkeyword", repeat},
    {"runkeywordandreturnstatus", run_and_catch},
    {"runkeywordandignoreerror", run_and_catch},
    {"runkeywordandwarnonfailure", run_and_catch},
    {"runkeywordandexpecterror", run_and_catch},
    {"runkeywordiftestfailed", run_after_failure},
    {"runkeywordifanytestsfailed", run_after_failure},
    {"runkeywordiftimeoutoccurred", run_after_failure},
    {"return", leave},
    {"returnfromkeyword", leave},
    {"returnfromkeywordif", conditionally},
    {"runkeywordandreturn", run_and_leave},
    {"runkeywordandreturnif", conditionally},
    {"break", jump},
    {"continue", jump},
    {"exitforloop", jump},
    {"continueforloop", jump},
    {"exitforloopif", conditionally},
    {"continueforloopif", conditionally},
    {"setvariable", value},
    {"setvariableif", value_if},
    {"createlist", collection},
    {"createdictionary", collection},
    {"catenate", collection},
    {"evaluate", evaluate},
    {"shouldbetrue", should_be_true},
    {"shouldnotbetrue", should_be_true},
    {"setlocalvariable", set_variable},
    {"settestvariable", set_variable},
    {"settaskvariable", set_variable},
    {"setsuitevariable", set_variable},
    {"setglobalvariable", set_variable},
    {"var", var},
    {"getvariablevalue", variable_or},
};

Special *robot_special(const char *plain) {
  for (size_t i = 0; i < G_N_ELEMENTS(SPECIALS); i++)
    if (g_str_equal(SPECIALS[i].name, plain))
      return SPECIALS[i].special;
  return nullptr;
}

bool robot_runs_itself(Special *special) {
  return special == run_and_catch || special == run_until_it_succeeds || special == evaluate ||
         special == should_be_true;
}
