// An event has no memory of another's locals, so a statement that sets a variable stays with all up
// to the last that reads it. A verification that repeats the data just entered stays with its step
// too: it is about that data, and would otherwise make a state for each value.
#include "runtime/learn/traces.h"

#include "compiler/import/terms.h"
#include "lang/print.h"

Traces *traces_create(const Sources *sources) {
  Arena *arena = sources->arena;
  Traces *traces = arena_new(arena, Traces, 1);
  *traces = (Traces){arena,
                     sources,
                     .shape_count = 1,
                     .action_of = arena_table(arena),
                     .shape_of = arena_table(arena),
                     .check_of = arena_table(arena),
                     .purposes = arena_table(arena),
                     .runs = arena_table(arena)};
  arena_push(arena, traces->actions, traces->action_count, (TestAction){});
  arena_push(arena, traces->checks, traces->check_count, nullptr);
  return traces;
}

static void spell(GString *text, const Node **statements, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    print_node(g_string_append_c(text, '\n'), statements[i]);
}

// The number that the text has; or else it gets `next`.
static uint32_t number_of(Arena *arena, GHashTable *numbers, const GString *text, uint32_t next) {
  uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, text->str));
  if (!number)
    g_hash_table_insert(numbers, arena_text(arena, text->str, text->len), GUINT_TO_POINTER(next));
  return number ?: next;
}

uint32_t traces_check(Traces *traces, const Node *expect) {
  g_autoptr(GString) text = g_string_new(nullptr);
  print_node(text, expect);
  uint32_t check = number_of(traces->arena, traces->check_of, text, traces->check_count);
  if (check == traces->check_count)
    arena_push(traces->arena, traces->checks, traces->check_count, expect);
  return check;
}

// ---- Data

static bool is_literal(const Node *node) {
  return node->kind == NODE_STRING || node->kind == NODE_INT || node->kind == NODE_REAL ||
         node->kind == NODE_BOOL;
}

// Counts the texts in `node` that hold one of the first `count` data; and adds them, with an arena.
static uint32_t find_echoes(Arena *arena, const Node *node, TestAction *action, uint32_t count) {
  for (uint32_t i = 0; node->kind == NODE_STRING && i < count; i++)
    if (action->data[i]->kind == NODE_STRING && strlen(action->data[i]->text) > 1 &&
        strstr(node->text, action->data[i]->text)) {
      if (arena)
        arena_push(arena, action->data, action->data_count, (Node *)node);
      return 1;
    }
  uint32_t found = 0;
  for (size_t slot = 0; slot < G_N_ELEMENTS(node->slots) && node->kind != NODE_TEMPLATE; slot++)
    for_nodes (child, node->slots[slot])
      found += find_echoes(arena, child, action, count);
  return found;
}

// The data are the first step's own arguments, and their echoes. A widget's name is none, nor is
// the name of a variable.
static void find_data(Arena *arena, TestAction *action) {
  const Node *first = action->statements[0];
  if (first->kind != NODE_STEP || g_str_equal(first->name->text, "untranslated") ||
      g_str_equal(first->name->text, "set_variable"))
    return;
  for_nodes (argument, first->items) {
    Node *value = argument->kind == NODE_ENTRY ? argument->value : argument;
    if (is_literal(value))
      arena_push(arena, action->data, action->data_count, value);
  }
  uint32_t own = action->data_count;
  for (uint32_t i = 1; i < action->count; i++)
    find_echoes(arena, action->statements[i], action, own);
}

static void exchange(Node *datum, Node *other) {
  Node kept = *datum;
  *datum = *other;
  datum->next = kept.next;
  *other = kept;
}

Node *bare_copy(Arena *arena, const Node *statement) {
  Node *copy = node_copy(arena, statement);
  copy->comments = nullptr;
  copy->flags &= ~FLAG_BLANK_BEFORE;
  return copy;
}

Node *action_statements(Arena *arena, const TestAction *action, Node *const *values) {
  NodeList copies = {};
  for (uint32_t i = 0; values && i < action->data_count; i++)
    if (values[i])
      exchange(action->data[i], values[i]);
  for (uint32_t i = 0; i < action->count; i++)
    node_append(&copies, bare_copy(arena, action->statements[i]));
  for (uint32_t i = 0; values && i < action->data_count; i++)
    if (values[i])
      exchange(action->data[i], values[i]);
  return copies.first;
}

static uint32_t shape_of(Traces *traces, const TestAction *action) {
  g_autoptr(Arena) scratch = arena_create();
  Node **blanks = arena_new(scratch, Node *, action->data_count);
  for (uint32_t i = 0; i < action->data_count; i++)
    blanks[i] = make_name(scratch, arena_printf(scratch, "<%d>", action->data[i]->kind));
  g_autoptr(GString) text = g_string_new(nullptr);
  print_node(text, make_block(scratch, action_statements(scratch, action, blanks)));
  uint32_t shape = number_of(traces->arena, traces->shape_of, text, traces->shape_count);
  traces->shape_count += shape == traces->shape_count;
  return shape;
}

uint32_t traces_action(Traces *traces, const Node **statements, uint32_t count) {
  g_autoptr(GString) text = g_string_new(nullptr);
  spell(text, statements, count);
  uint32_t number = number_of(traces->arena, traces->action_of, text, traces->action_count);
  if (number < traces->action_count)
    return number;
  TestAction action = {arena_copy(traces->arena, (void *)statements, count * sizeof *statements),
                       count};
  find_data(traces->arena, &action);
  action.shape = shape_of(traces, &action);
  arena_push(traces->arena, traces->actions, traces->action_count, action);
  return number;
}

// ---- Where an action ends

// `runs` has each start of a preferred action: as true if that is all of one.
void traces_prefer(Traces *traces, uint32_t action) {
  const TestAction *whole = &traces->actions[action];
  g_autoptr(GString) text = g_string_new(nullptr);
  for (uint32_t i = 0; i < whole->count; i++) {
    spell(text, &whole->statements[i], 1);
    if (i + 1 == whole->count || !g_hash_table_contains(traces->runs, text->str))
      g_hash_table_insert(traces->runs, arena_text(traces->arena, text->str, text->len),
                          GINT_TO_POINTER(i + 1 == whole->count));
  }
}

static uint32_t preferred_length(const Traces *traces, const Node **statements, uint32_t count) {
  g_autoptr(GString) text = g_string_new(nullptr);
  uint32_t length = 0;
  void *whole = nullptr;
  for (uint32_t i = 0; i < count && g_hash_table_size(traces->runs); i++) {
    spell(text, &statements[i], 1);
    if (!g_hash_table_lookup_extended(traces->runs, text->str, nullptr, &whole))
      break;
    length = whole ? i + 1 : length;
  }
  return length;
}

// The name that `let` binds, or that `set_variable` is given; or null.
static const char *variable_set_by(const Node *statement) {
  if (statement->kind == NODE_LET)
    return statement->name->text;
  bool stores = statement->kind == NODE_STEP && g_str_equal(statement->name->text, "set_variable");
  return stores && statement->items ? statement->items->text : nullptr;
}

// Notes `index` as the last statement, so far, to have each of the names and texts in `node`.
static void note_mentions(GHashTable *last, const Node *node, uint32_t index) {
  if (node->kind == NODE_NAME || node->kind == NODE_STRING)
    g_hash_table_insert(last, (char *)node->text, GUINT_TO_POINTER(index));
  for (size_t slot = 0; slot < G_N_ELEMENTS(node->slots); slot++)
    for_nodes (child, node->slots[slot])
      note_mentions(last, child, index);
}

typedef struct {
  Traces *traces;
  const Node **statements; // a verifying step has become an `expect`
  uint32_t count;
  GHashTable *last_mention; // empty if the test has no variable
} Test;

static uint32_t action_end(const Test *test, uint32_t start) {
  uint32_t preferred =
      preferred_length(test->traces, test->statements + start, test->count - start);
  uint32_t end = start + MAX(preferred, 1);
  for (uint32_t i = start; i < end; i++) {
    const char *name = variable_set_by(test->statements[i]);
    if (name)
      end = MAX(end, GPOINTER_TO_UINT(g_hash_table_lookup(test->last_mention, name)) + 1);
  }
  if (preferred || end > start + 1)
    return end;
  TestAction alone = {test->statements + start, 1};
  find_data(test->traces->arena, &alone);
  // Verifications change nothing, so those that echo may go before the others.
  for (uint32_t i = end; i < test->count && test->statements[i]->kind == NODE_EXPECT; i++)
    if (find_echoes(nullptr, test->statements[i], &alone, alone.data_count)) {
      const Node *echo = test->statements[i];
      test->statements[i] = test->statements[end];
      test->statements[end++] = echo;
    }
  return end;
}

static const Node *as_expectation(Arena *arena, const Node *statement) {
  if (statement->kind == NODE_EXPECT)
    return statement;
  return MAKE(arena, EXPECT,
              .value = MAKE(arena, CALL, .subject = statement->name, .items = statement->items));
}

static Trace read_test(Traces *traces, const Node *node) {
  Arena *arena = traces->arena;
  g_autoptr(GHashTable) last_mention = g_hash_table_new(g_str_hash, g_str_equal);
  Test test = {traces, .last_mention = last_mention};
  bool has_variable = false;
  for_nodes (statement, node->body->items) {
    Purpose purpose = purpose_of(traces->sources, statement, traces->purposes);
    if (purpose == PURPOSE_NONE)
      continue;
    has_variable |= variable_set_by(statement) != nullptr;
    if (has_variable)
      note_mentions(last_mention, statement, test.count);
    arena_push(arena, test.statements, test.count,
               purpose == PURPOSE_VERIFIES ? as_expectation(arena, statement) : statement);
  }
  Trace trace = {node->name->text};
  arena_push(arena, trace.strides, trace.count, (Stride){});
  for (uint32_t at = 0, end; at < test.count; at = end) {
    Stride *last = &trace.strides[trace.count - 1];
    bool verifies = test.statements[at]->kind == NODE_EXPECT;
    end = verifies ? at + 1 : action_end(&test, at);
    if (verifies)
      arena_push(arena, last->checks, last->check_count, traces_check(traces, test.statements[at]));
    else
      arena_push(arena, trace.strides, trace.count,
                 (Stride){traces_action(traces, test.statements + at, end - at)});
  }
  return trace;
}

// ---- The set-up

static uint32_t set_up_length(const Traces *traces) {
  uint32_t *uses = arena_new(traces->arena, uint32_t, traces->action_count);
  const Trace *first = traces->traces, *end = first + traces->trace_count;
  for (const Trace *trace = first; trace < end; trace++)
    for (uint32_t i = 1; i < trace->count; i++)
      uses[trace->strides[i].action]++;
  for (uint32_t next = 1;; next++)
    for (const Trace *trace = first; trace < end; trace++)
      if (next >= trace->count || trace->strides[next].action != first->strides[next].action ||
          uses[trace->strides[next].action] > traces->trace_count ||
          (next > 1 && trace->strides[next - 1].check_count))
        return next - 1;
}

static void join_set_up(Traces *traces) {
  uint32_t length = traces->trace_count > 1 ? set_up_length(traces) : 0, count = 0;
  if (length < 2)
    return;
  const Node **statements = nullptr;
  for (uint32_t i = 1; i <= length; i++) {
    const TestAction *action = &traces->actions[traces->traces[0].strides[i].action];
    for (uint32_t each = 0; each < action->count; each++)
      arena_push(traces->arena, statements, count, action->statements[each]);
  }
  uint32_t set_up = traces_action(traces, statements, count);
  traces->actions[set_up].name = "set_up";
  for (Trace *trace = traces->traces; trace < traces->traces + traces->trace_count; trace++) {
    trace->strides[length].action = set_up;
    trace->strides[length - 1] = trace->strides[0];
    trace->strides += length - 1;
    trace->count -= length - 1;
  }
}

void traces_read(Traces *traces, bool set_up) {
  for (uint32_t i = 0; i < traces->sources->test_count; i++)
    arena_push(traces->arena, traces->traces, traces->trace_count,
               read_test(traces, traces->sources->tests[i]));
  if (set_up)
    join_set_up(traces);
}
