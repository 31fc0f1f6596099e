// The errors that exploring finds, each with the shortest test that shows it.
#include "lang/print.h"
#include "runtime/explore/explorer.h"
#include "runtime/explore/steps.h"

// A trace is folded where it repeats only if it is longer than this.
static constexpr size_t PLAIN_STEPS = 40;
static constexpr size_t LONGEST_REPEAT = 8;
static constexpr size_t FEWEST_REPEATS = 4;
static constexpr size_t MOST_STATEMENTS = 1000;

static bool steps_equal(const Step *a, const Step *b) {
  return a->transition == b->transition && a->to == b->to &&
         arguments_equal(a->transition->rule, a->arguments, b->arguments);
}

// How many times the first `period` steps come in a row.
static size_t count_repeats(const Step *steps, size_t count, size_t period) {
  size_t same = period;
  while (same < count && steps_equal(&steps[same], &steps[same - period]))
    same++;
  return same / period;
}

static Node *repeat_to_node(Arena *arena, const Step *steps, size_t period, size_t repeats) {
  NodeList body = {};
  for (size_t i = 0; i < period; i++)
    node_append(&body, step_to_node(arena, &steps[i]));
  Node *range = node_build(arena, (Node){NODE_BINARY, OPERATOR_RANGE,
                                         .subject = value_to_node(arena, value_int(1)),
                                         .value = value_to_node(arena, value_int(repeats))});
  Node *each = node_build(arena, (Node){NODE_EACH, .name = node_name(arena, "_"), .value = range});
  Node *block = node_build(arena, (Node){NODE_BLOCK, .items = body.first});
  return node_build(arena, (Node){NODE_FOR, .other = each, .body = block});
}

// Gives the statement for the first of the steps, and how many of them it stands for.
static Node *fold(Arena *arena, const Step *steps, size_t count, size_t *used) {
  size_t best_period = 0;
  *used = 1;
  for (size_t period = 1; period <= LONGEST_REPEAT; period++) {
    size_t repeats = count_repeats(steps, count, period);
    if (repeats >= FEWEST_REPEATS && repeats * period > *used) {
      best_period = period;
      *used = repeats * period;
    }
  }
  return best_period ? repeat_to_node(arena, steps, best_period, *used / best_period)
                     : step_to_node(arena, steps);
}

static Node *trace_to_test(Arena *arena, const Model *model, const char *name, const Step *steps,
                           size_t count) {
  if (count <= PLAIN_STEPS)
    return steps_to_test(arena, model, name, steps, count);
  Node *test = steps_to_test(arena, model, name, steps, 0);
  NodeList statements = {};
  size_t done = 0;
  for (size_t used, listed = 0; done < count && listed < MOST_STATEMENTS; done += used, listed++)
    node_append(&statements, fold(arena, steps + done, count - done, &used));
  test->body->items = statements.first;
  if (done < count)
    node_comment(arena, test->body, COMMENT_CLOSING,
                 arena_printf(arena, "and %zu more", count - done));
  return test;
}

void note_trace(Diagnostic *diagnostic, const Graph *graph, uint32_t configuration,
                const Step *last, const char *name) {
  g_autoptr(Arena) arena = arena_create();
  Value *variables = arena_new(arena, Value, graph->model->var_count);
  graph_variables(graph, configuration, variables);
  const char *place =
      configuration_spelling(arena, graph->model, graph_leaf(graph, configuration), variables);
  size_t count;
  Step *steps = graph_trace(arena, graph, configuration, &count);
  if (last)
    steps[count++] = *last;
  if (!count) {
    diagnostic_note(diagnostic, (Span){}, "this is at the start, in %s", place);
    return;
  }
  diagnostic_note(diagnostic, (Span){}, "this shortest test %s in %s:\n%s",
                  last ? "takes its last step" : "ends", place,
                  print_to_text(arena, trace_to_test(arena, graph->model, name, steps, count)));
}

// Marks the configuration, and tells whether this is the first error about `subject`.
static bool is_news(Explorer *explorer, uint32_t configuration, const void *subject) {
  explorer->graph->marks[configuration] |= MARK_FAULTY;
  return g_hash_table_add(explorer->reported, (void *)subject);
}

void report_fault(Explorer *explorer, uint32_t configuration, const Step *step) {
  static const char *const NAMES[] = {
      [FAULT_RANGE] = "out of range",         [FAULT_INDEX] = "out of bounds",
      [FAULT_ARITHMETIC] = "bad arithmetic",  [FAULT_VALUE] = "bad value",
      [FAULT_LIMIT] = "too much to evaluate", [FAULT_HOST] = "fault",
  };
  const Fault *fault = vm_fault(explorer->vm);
  if (fault->kind == FAULT_LIMIT)
    explorer->stopped = STOP_FAULT;
  explorer->had_fault = true;
  Span span = fault->span_count ? fault->spans[0] : (Span){};
  if (is_news(explorer, configuration, span.source ? span.source->text + span.start : nullptr))
    note_trace(vm_diagnose(explorer->vm, explorer->diagnostics), explorer->graph, configuration,
               step, NAMES[fault->kind]);
}

void report_broken_invariant(Explorer *explorer, uint32_t configuration,
                             const Condition *invariant) {
  if (is_news(explorer, configuration, invariant))
    note_trace(diagnose_invariant(explorer->diagnostics, invariant), explorer->graph, configuration,
               nullptr, "broken invariant");
}

void report_overlap(Explorer *explorer, const Rule *earlier, const Action *later) {
  const Transition *transition = later->transition;
  const Rule *rule = transition->rule;
  if (!is_news(explorer, explorer->current, rule))
    return;
  note_trace(diagnose_overlap(explorer->diagnostics, earlier, rule), explorer->graph,
             explorer->current, &(Step){transition, later->arguments, transition->to},
             "overlapping guards");
}

void report_start_out_of_bounds(const Explorer *explorer, const Condition *bound) {
  Diagnostic *error = diagnose_error(explorer->diagnostics, condition_span(bound),
                                     "the start of `%s` breaks this bound", explorer->model->name);
  diagnostic_note(error, (Span){}, "it starts in %s",
                  configuration_spelling(explorer->arena, explorer->model, explorer->model->start,
                                         explorer->variables));
}
