#include "runtime/output/plans.h"

#include "base/json.h"
#include "base/wording.h"
#include "lang/print.h"
#include "runtime/explore/steps.h"
#include "runtime/output/findings.h"
#include "runtime/output/generated.h"

#include <math.h>

// ---- The summary

static void summarize_cost(GString *out, const Plan *plan) {
  g_string_append(out, "  cost ");
  append_number(out, plan->cost);
  if (plan->proved) {
    g_string_append(out, ", the least possible\n");
  } else if (plan->complete) {
    g_string_append(out, "; no plan costs less than ");
    append_number(out, plan->lower_bound);
    g_string_append_c(out, '\n');
  } else {
    g_string_append(out, ", not proved least: the model was explored only in part\n");
  }
}

static void summarize_score(GString *out, const Plan *plan) {
  const Score *score = plan->score;
  for (const PlanTerm *term = score->terms; term < score->terms + score->term_count; term++)
    g_string_append_printf(out, "  %s = %.*g\n", term->name, term->value < 1 ? 4 : 10, term->value);
  g_string_append_printf(out, "  objective = %.6g", score->value);
  if (!plan->complete) {
    g_string_append(out, ", of the goals that were found: the model was explored only in part\n");
    return;
  }
  if (score->best)
    g_string_append(out, ", the best possible with ");
  else if (isfinite(score->bound))
    g_string_append_printf(out, "; none is %s %.6g with ",
                           plan->suite->minimize ? "below" : "above", score->bound);
  else
    g_string_append(out, ", the best found with ");
  append_count(out, score->tests, "test");
  g_string_append(out, " of ");
  append_count(out, score->length, "event");
  g_string_append_c(out, '\n');
}

static void summarize_coverage(GString *out, const Coverage *coverage) {
  g_string_append_printf(out, "  %s: ", coverage->name);
  append_number(out, coverage->covered);
  g_string_append(out, " of ");
  append_number(out, coverage->total);
  if (coverage->written > 0) {
    g_string_append(out, ", ");
    append_number(out, coverage->written);
    g_string_append(out, " of them by written tests");
  }
  if (coverage->infeasible > 0) {
    g_string_append(out, "; ");
    append_number(out, coverage->infeasible);
    g_string_append(out, " infeasible");
  }
  g_string_append_c(out, '\n');
}

static const char *subject_of(const Suite *suite) {
  return suite->submodel ? suite->submodel->name : suite->model->name;
}

void plan_summarize(GString *out, const Plan *plan, const Checked *checked) {
  const Suite *suite = plan->suite;
  if (suite->name)
    g_string_append_printf(out, "suite %s of %s: ", suite->name, subject_of(suite));
  else
    g_string_append_printf(out, "model %s: ", suite->model->name);
  if (plan->walk_milliseconds) {
    g_string_append(out, "a timed walk, whose tests are made up as it runs\n");
    return;
  }
  if (plan->walk_events)
    g_string_append(out, "a walk of ");
  append_count(out, plan->test_count, "test");
  g_string_append(out, ", ");
  append_count(out, plan->steps, "step");
  g_string_append_c(out, '\n');
  if (suite->submodel)
    part_summarize(g_string_append(out, "  "), suite->submodel, checked_graph(checked, suite));
  for (uint32_t i = 0; i < plan->coverage_count; i++)
    summarize_coverage(out, &plan->coverage[i]);
  if (plan->score)
    summarize_score(out, plan);
  else if (!plan->walk_events)
    summarize_cost(out, plan);
}

// ---- As a script

// Prints a file that holds one declaration or none, so that only one test's tree is in memory.
static void print_piece(GString *out, Arena *scratch, const char *comment, Node *declaration) {
  Node *file = node_build(scratch, (Node){NODE_FILE, .items = declaration});
  if (comment)
    node_comment(scratch, file, COMMENT_ABOVE, comment);
  print_node(out, file);
  arena_clear(scratch);
}

// The tree of a long test would take gigabytes, so it is printed as several, which are then joined
// by dropping the line that closes one and the line that opens the next.
static void print_test(GString *out, Arena *scratch, const Model *model, const PlanTest *test) {
  constexpr uint32_t PIECE_STEPS = 1000;
  for (uint32_t done = 0; done == 0 || done < test->step_count; done += PIECE_STEPS) {
    size_t start = out->len, closing = strlen("}\n");
    uint32_t count = MIN(test->step_count - done, PIECE_STEPS);
    Node *piece = steps_to_test(scratch, model, test->name, test->steps + done, count);
    if (test->step_count > PIECE_STEPS)
      piece->body->flags |= FLAG_SPREAD;
    print_piece(out, scratch, nullptr, piece);
    if (done > 0)
      g_string_erase(out, (gssize)(start - closing),
                     (gssize)(closing + strcspn(out->str + start, "\n") + 1));
  }
}

void plans_to_script(GString *out, const Plan *const *plans, const Checked *checked,
                     Provenance provenance) {
  g_autoptr(Arena) scratch = arena_create();
  const char *header =
      arena_printf(scratch, "%s plan%s. Copy a test into your own script to keep it.",
                   GENERATED_COMMENT, provenance.options);
  print_piece(
      out, scratch, header,
      node_build(scratch, (Node){NODE_USE, .value = node_string(scratch, provenance.script)}));
  for (; *plans; plans++) {
    g_autoptr(GString) summary = g_string_new(nullptr);
    plan_summarize(summary, *plans, checked);
    g_string_truncate(summary, summary->len - 1);
    g_string_append_c(out, '\n');
    print_piece(out, scratch, summary->str, nullptr);
    for (uint32_t i = 0; i < (*plans)->test_count; i++) {
      g_string_append_c(out, '\n');
      print_test(out, scratch, (*plans)->suite->model, &(*plans)->tests[i]);
    }
  }
}

// ---- As JSON

static guint step_hash(const void *key) {
  const Step *step = key;
  Value arguments = value_list(step->arguments, step->transition->rule->parameter_count);
  return (guint)(value_hash(arguments) + step->transition->index);
}

static gboolean step_equal(const void *left, const void *right) {
  const Step *a = left, *b = right;
  uint32_t count = a->transition->rule->parameter_count;
  return a->transition == b->transition && a->to == b->to &&
         value_equal(value_list(a->arguments, count), value_list(b->arguments, count));
}

// Equal steps share one object: json-c spends most of a kilobyte on each.
static void add_step(json_object *array, const Step *step, GHashTable *made) {
  json_object *object = g_hash_table_lookup(made, step);
  if (object) {
    json_object_array_add(array, json_object_get(object));
    return;
  }
  const Rule *rule = step->transition->rule;
  object = json_add_object(array);
  json_set_text(object, "event", rule->name);
  json_set(object, "args", value_to_json(value_list(step->arguments, rule->parameter_count)));
  json_set_text(object, "from", step->transition->from->name);
  json_set_text(object, "to", step->to->name);
  g_hash_table_insert(made, (void *)step, object);
}

static void add_test(json_object *tests, const char *name, const Step *steps, size_t count,
                     GHashTable *made) {
  json_object *test = json_add_object(tests);
  json_set_text(test, "name", name);
  json_object *array = json_set_array(test, "steps");
  for (size_t i = 0; i < count; i++)
    add_step(array, &steps[i], made);
}

static void set_coverage(json_object *suite, const Plan *plan) {
  json_object *criteria = json_set_object(suite, "coverage");
  for (const Coverage *each = plan->coverage; each < plan->coverage + plan->coverage_count;
       each++) {
    json_object *counts = json_set_object(criteria, each->name);
    json_set_int(counts, "covered", each->covered);
    json_set_int(counts, "total", each->total);
    json_set_int(counts, "infeasible", each->infeasible);
    if (each->written > 0)
      json_set_int(counts, "written", each->written);
  }
  json_object *unmet = json_set_array(suite, "unmet");
  for (const UnmetGoal *each = plan->unmet; each < plan->unmet + plan->unmet_count; each++) {
    json_object *goal = json_add_object(unmet);
    json_set_text(goal, "criterion", plan->coverage[each->criterion].name);
    json_set_text(goal, "goal", each->goal);
    json_set_text(goal, "explanation", each->explanation);
  }
}

static void set_score(json_object *suite, const Score *score) {
  json_object *objective = json_set_object(suite, "objective");
  json_set(objective, "value", json_object_new_double(score->value));
  if (isfinite(score->bound))
    json_set(objective, "bound", json_object_new_double(score->bound));
  json_set_bool(objective, "best", score->best);
  json_set_int(objective, "tests", score->tests);
  json_set_int(objective, "length", score->length);
  json_object *terms = json_set_object(objective, "terms");
  for (const PlanTerm *term = score->terms; term < score->terms + score->term_count; term++)
    json_set(terms, term->name, json_object_new_double(term->value));
}

static void add_plan(json_object *suites, const Plan *plan) {
  json_object *suite = json_add_object(suites);
  json_set_text(suite, "name", plan->name);
  json_set_text(suite, "model", subject_of(plan->suite));
  json_set_int(suite, "steps", plan->steps);
  json_set_int(suite, "cost", plan->cost);
  json_set_int(suite, "lower_bound", plan->lower_bound);
  json_set_bool(suite, "proved", plan->proved);
  json_set_bool(suite, "complete", plan->complete);
  if (plan->score)
    set_score(suite, plan->score);
  if (plan->walk_events || plan->walk_milliseconds)
    json_set_int(json_set_object(suite, "walk"), plan->walk_events ? "events" : "ms",
                 plan->walk_events ?: plan->walk_milliseconds);
  set_coverage(suite, plan);
  g_autoptr(GHashTable) made = g_hash_table_new(step_hash, step_equal);
  json_object *tests = json_set_array(suite, "tests");
  for (const PlanTest *each = plan->tests; each < plan->tests + plan->test_count; each++)
    add_test(tests, each->name, each->steps, each->step_count, made);
  json_object *written = plan->written_count > 0 ? json_set_array(suite, "written") : nullptr;
  for (const Replay **each = plan->written; each < plan->written + plan->written_count; each++)
    add_test(written, (*each)->name, (*each)->steps, (*each)->step_count, made);
}

json_object *plans_to_json(const Plan *const *plans) {
  json_object *document = json_object_new_object();
  json_object *suites = json_set_array(document, "suites");
  for (; *plans; plans++)
    add_plan(suites, *plans);
  return document;
}
