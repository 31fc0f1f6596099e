#include "tests/unit/plan/sketch.h"

#include "compiler/compile.h"

#include <stdlib.h>
#include <string.h>

static int below(Random *random, int bound) {
  return (int)random_below(random, bound);
}

static SketchRule random_rule(Random *random, const Sketch *sketch, SketchOptions options) {
  int index = sketch->rule_count, states = sketch->state_count;
  SketchRule rule = {below(random, states), below(random, states), .guard_variable = -1,
                     .set_variable = -1, .tag = below(random, 6) - 3};
  // The first rules make most states reachable.
  if (index + 1 < states && below(random, 8))
    rule.from = below(random, rule.to = index + 1);
  for (int i = 0; i < index; i++)
    rule.event += sketch->rules[i].from == rule.from;
  rule.parameter_count = rule.event % 3 == 2 ? 1 + rule.event / 3 % 3 : 0;
  rule.tag = MAX(rule.tag, -1);
  rule.excluded = options.excluding && !below(random, 8);
  if (options.guarded && below(random, 5) < 2) {
    rule.guard_variable = below(random, 2);
    rule.guard_value = below(random, 3);
    rule.guard_equal = below(random, 2);
  }
  if (options.guarded && below(random, 2)) {
    rule.set_variable = below(random, 2);
    rule.set_value = rule.parameter_count ? -2 : (int[]){-1, -1, 0, 1, 2}[below(random, 5)];
  }
  return rule;
}

Sketch sketch_random(Random *random, SketchOptions options) {
  Sketch sketch = {options.states - below(random, MIN(options.states, 5)),
                   .has_end = !below(random, 3)};
  sketch.restart_cost = (int[]){1, 1, 0, 2, 5, 100}[below(random, 6)];
  sketch.length = options.limited && below(random, 2) ? 2 + below(random, 2 + options.states) : 0;
  for (int state = 0; sketch.has_end && state < sketch.state_count; state++)
    sketch.ends[state] = state + 1 == sketch.state_count || !below(random, 4);
  for (int count = options.rules - below(random, options.rules / 2 + 1);
       sketch.rule_count < count;) {
    SketchRule rule = random_rule(random, &sketch, options);
    sketch.rules[sketch.rule_count++] = rule;
  }
  return sketch;
}

static void write_rule(GString *out, const SketchRule *rule) {
  g_string_append_printf(out, "    on e%d", rule->event);
  for (int i = 0; i < rule->parameter_count; i++)
    g_string_append_printf(out, "%sp%d in [0, 1]%s", i ? ", " : "(", i,
                           i + 1 == rule->parameter_count ? ")" : "");
  if (rule->guard_variable >= 0)
    g_string_append_printf(out, " when v%d %s %d", rule->guard_variable,
                           rule->guard_equal ? "==" : "!=", rule->guard_value);
  if (rule->tag >= 0)
    g_string_append_printf(out, " @R%d", rule->tag);
  g_string_append_printf(out, " -> S%d", rule->to);
  int variable = rule->set_variable;
  if (variable >= 0 && rule->set_value == -2)
    g_string_append_printf(out, " { v%d = p0 }", variable);
  else if (variable >= 0 && rule->set_value == -1)
    g_string_append_printf(out, " { v%d = (v%d + 1) mod 3 }", variable, variable);
  else if (variable >= 0)
    g_string_append_printf(out, " { v%d = %d }", variable, rule->set_value);
  g_string_append_c(out, '\n');
}

char *sketch_script(const Sketch *sketch, const char *entries) {
  GString *out = g_string_new("model M {\n  var v0: 0..2 = 0\n  var v1: 0..2 = 0\n");
  g_autoptr(GString) without = g_string_new(nullptr);
  for (int state = 0; state < sketch->state_count; state++) {
    g_string_append_printf(out, "  %s%sstate S%d {\n", state ? "" : "start ",
                           sketch->ends[state] ? "end " : "", state);
    for (const SketchRule *rule = sketch->rules; rule < sketch->rules + sketch->rule_count;
         rule++) {
      if (rule->from == state)
        write_rule(out, rule);
      if (rule->from == state && rule->excluded)
        g_string_append_printf(without, "%sS%d.e%d", without->len ? ", " : "", state, rule->event);
    }
    g_string_append(out, "  }\n");
  }
  g_string_append_printf(out, "}\nsuite s of M {\n  %s\n  restart_cost: %d\n", entries,
                         sketch->restart_cost);
  if (sketch->length)
    g_string_append_printf(out, "  length: %d\n", sketch->length);
  if (without->len)
    g_string_append_printf(out, "  without: [%s]\n", without->str);
  g_string_append(out, "}\n");
  return g_string_free(out, false);
}

bool sketch_take(const Sketch *sketch, Spot *spot, Call call) {
  const SketchRule *rule = &sketch->rules[call.rule];
  if (rule->from != spot->state ||
      (rule->guard_variable >= 0 &&
       (spot->variables[rule->guard_variable] == rule->guard_value) != rule->guard_equal))
    return false;
  spot->state = rule->to;
  if (rule->set_variable >= 0) {
    int *variable = &spot->variables[rule->set_variable];
    *variable = rule->set_value == -2   ? call.arguments & 1
                : rule->set_value == -1 ? (*variable + 1) % 3
                                        : rule->set_value;
  }
  return true;
}

static int name_number(const char *name) {
  return (int)strtol(name + 1, nullptr, 10);
}

Call sketch_call(const Sketch *sketch, const PlanStep *step) {
  Call call = {};
  while (sketch->rules[call.rule].from != name_number(step->transition->from->name) ||
         sketch->rules[call.rule].event != name_number(step->transition->rule->name))
    call.rule++;
  for (int i = 0; i < sketch->rules[call.rule].parameter_count; i++)
    call.arguments |= (int)step->arguments[i].integer << i;
  return call;
}

void sketch_replay(const Sketch *sketch, const Plan *plan) {
  uint64_t steps = 0;
  for (const PlanTest *test = plan->tests; test < plan->tests + plan->test_count; test++) {
    Spot spot = {};
    for (uint32_t i = 0; i < test->step_count; i++) {
      Call call = sketch_call(sketch, &test->steps[i]);
      g_assert_false(sketch->rules[call.rule].excluded);
      g_assert_true(sketch_take(sketch, &spot, call));
      g_assert_cmpint(name_number(test->steps[i].to->name), ==, spot.state);
    }
    g_assert_true(sketch_may_end(sketch, spot));
    g_assert_true(!sketch->length || test->step_count <= (uint32_t)sketch->length);
    steps += test->step_count;
  }
  g_assert_cmpuint(plan->steps, ==, steps);
  g_assert_cmpuint(plan->cost, ==,
                   steps + (uint64_t)sketch->restart_cost * (MAX(plan->test_count, 1) - 1));
  g_assert_cmpuint(plan->lower_bound, <=, plan->cost);
}

Planned script_plan(Arena *arena, const char *text, uint64_t seed, uint32_t configuration_limit) {
  Diagnostics checks = {arena};
  const Program *program =
      compile_source(arena, source_new(arena, "m.mbt", text, strlen(text)), nullptr, &checks);
  const Script *script = program ? script_load(arena, program, &checks) : nullptr;
  Checked checked = {};
  if (script)
    checked = script_check(arena, script, &(ExploreOptions){configuration_limit}, &checks);
  if (!script || checks.error_count) {
    g_autoptr(GString) out = g_string_new(text);
    for (size_t i = 0; i < checks.count; i++)
      diagnostic_render(out, checks.items[i], false);
    g_error("%s", out->str);
  }
  Planned planned = {.graph = checked_graph(&checked, program->suites), {arena}};
  planned.plan =
      plan_suite(arena, script, program->suites, planned.graph,
                 &(PlanOptions){seed, checked.replays, checked.replay_count}, &planned.diagnostics);
  return planned;
}
