// The rows of a test or a keyword: assignments, templates, IF, FOR and WHILE.
#include "compiler/import/robot.h"

typedef struct {
  Scope *scope;
  const Row *row, *end;
} Rows;

static Node *read_block(Rows *rows);

void robot_discount(Scope *scope, uint32_t before) {
  scope->importer->result.native_gui_calls -= scope->native - before;
  scope->native = before;
}

Node *robot_condition(Scope *scope, const char *cell) {
  Formulas formulas = robot_formulas(scope);
  Node *condition = formula_condition(&formulas, cell);
  if (!condition && scope->importer->options.through_robot &&
      !g_regex_match_simple("\\$\\w", cell, 0, 0)) {
    Term text = robot_value(scope, cell);
    if (text.node)
      return make_call(
          scope->arena, "is_true",
          step_result(scope->arena, robot_delegate(scope->importer, "Evaluate", &text, 1, true)));
  }
  return condition
             ?: make_call(scope->arena, "is_true",
                          untranslated_term(scope->importer, "a condition in Python", cell).node);
}

Node *robot_return(Scope *scope, Term value) {
  Node *node = MAKE(scope->arena, RETURN, .value = value.node);
  arena_push(scope->arena, scope->returns, scope->return_count, (Term){node, value.sort});
  return node;
}

Node *robot_passed_over(Arena *arena, const char *const *cells, size_t count) {
  Node *step = make_step(arena, "pass", nullptr);
  node_comment(arena, step, COMMENT_BESIDE, robot_source(arena, cells, count));
  return step;
}

static void assign(Scope *scope, const Row *row, uint32_t count, Term value, NodeList *out) {
  Arena *arena = scope->arena;
  const char *name, *whole = count > 1 ? robot_declare(scope, "", "results", SORT_DATA) : nullptr;
  if (whole)
    node_append(out, make_let(arena, whole, (Term){value.node, SORT_DATA}));
  for (uint32_t i = 0; i < count; i++) {
    const char *key = robot_assigned(arena, row->cells[i], &name);
    if (whole && *row->cells[i] == '@')
      value = untranslated_term(scope->importer, "a list among several results", row->cells[i]);
    else if (whole)
      value =
          (Term){make_call(arena, "item_of", NODES(make_name(arena, whole), make_int(arena, i))),
                 SORT_DATA};
    if (strpbrk(name, "{.["))
      node_append(out,
                  untranslated_step(scope->importer, "an assignment to a part", row->cells[i]));
    node_append(out, robot_assign(scope, key, name, value));
  }
}

static Node *read_call(Scope *scope, const Row *row) {
  uint32_t targets = 0;
  for (const char *name;
       targets < row->count && robot_assigned(scope->arena, row->cells[targets], &name);)
    targets++;
  Translation call = robot_call(scope, row->cells + targets, row->count - targets, targets > 0);
  NodeList steps = {};
  append_nodes(&steps, call.steps);
  assign(scope, row, targets, call.value, &steps);
  return steps.first;
}

Node *robot_fixture(Scope *scope, const Row *row, StepRole role) {
  if (!row->count || !*row->cells[0] || g_ascii_strcasecmp(row->cells[0], "none") == 0)
    return nullptr;
  scope->importer->place = row->span;
  Node *steps = robot_call(scope, row->cells, row->count, false).steps;
  mark_statements(steps, row->span, role);
  return steps;
}

// A template with as many variables in its name as the row has cells takes them there.
static Node *read_template_row(Scope *scope, const Row *row) {
  g_autoptr(GString) name = g_string_new(nullptr);
  const char *at = scope->template;
  uint32_t used = 0;
  for (const char *start, *end; (start = strstr(at, "${")) && (end = robot_variable_end(start));
       at = end, used++)
    g_string_append(g_string_append_len(name, at, start - at),
                    used < row->count ? row->cells[used] : "");
  const char **cells = arena_new(scope->arena, const char *, row->count + 1);
  cells[0] =
      used == row->count ? arena_printf(scope->arena, "%s%s", name->str, at) : scope->template;
  memcpy(cells + 1, row->cells, row->count * sizeof *cells);
  return robot_call(scope, cells, used == row->count ? 1 : row->count + 1, false).steps;
}

// ---- Blocks

static bool starts_with_word(const Rows *rows, const char *word) {
  return rows->row < rows->end && g_str_equal(rows->row->cells[0], word);
}

static bool ends_block(const Rows *rows) {
  static const char *const WORDS[] = {"END", "ELSE", "ELSE IF", "EXCEPT", "FINALLY"};
  for (size_t i = 0; i < G_N_ELEMENTS(WORDS); i++)
    if (starts_with_word(rows, WORDS[i]))
      return true;
  return rows->row == rows->end;
}

static Node *read_inner(Rows *rows) {
  Scope *scope = rows->scope;
  Local *locals = scope->locals;
  scope->depth++;
  Node *statements = read_block(rows);
  scope->depth--;
  scope->locals = locals;
  return statements;
}

static void close_block(Rows *rows, const Row *opening) {
  if (starts_with_word(rows, "END"))
    rows->row++;
  else
    rows->scope->broken = rows->scope->broken ?: opening;
}

static Node *read_if(Rows *rows, const Row *opening) {
  Scope *scope = rows->scope;
  Node *first = nullptr, **place = &first;
  int branches = 0;
  for (const Row *row = opening;; row = rows->row++) {
    scope->importer->place = row->span;
    Node *condition = robot_condition(scope, row->count > 1 ? row->cells[1] : "");
    *place = make_if(scope->arena, condition, read_inner(rows));
    place = &(*place)->other;
    if (!starts_with_word(rows, "ELSE IF") || ++branches > 10 * IMPORT_DEPTH_LIMIT)
      break;
  }
  if (starts_with_word(rows, "ELSE")) {
    rows->row++;
    *place = make_block(scope->arena, read_inner(rows));
  }
  close_block(rows, opening);
  return first;
}

static Node *read_untranslated(Rows *rows, const Row *opening) {
  Scope *scope = rows->scope;
  NodeList blocks = {};
  uint32_t native = scope->native;
  for (const Row *row = opening;; row = rows->row++) {
    Node *statements = read_inner(rows);
    scope->importer->place = row->span;
    node_append(&blocks,
                untranslated_block(scope->importer, opening->cells[0],
                                   robot_source(scope->arena, row->cells, row->count), statements));
    if (rows->row == rows->end || starts_with_word(rows, "END"))
      break;
  }
  robot_discount(scope, native);
  close_block(rows, opening);
  return blocks.first;
}

static Node *has_jumped(const Scope *scope, const char *kind, Operator op) {
  return make_binary(scope->arena, stored_variable(scope->importer, scope->loop).node, op,
                     make_string(scope->arena, kind));
}

// BREAK and CONTINUE set a variable, which all that follows them looks at. `*reset` is then the
// step that must come before the loop.
static Node *read_loop_body(Rows *rows, const char *counter, Node **reset) {
  Scope *scope = rows->scope;
  Arena *arena = scope->arena;
  const char *outer = scope->loop;
  uint32_t jumps = scope->jumps;
  scope->loop = arena_printf(arena, "%s: loop %s", scope->keyword_name ?: "test", counter);
  Node *body = read_inner(rows);
  if (scope->jumps > jumps) {
    *reset = store_variable(scope->importer, make_string(arena, scope->loop), term_text(arena, ""));
    Node *again = node_copy(arena, *reset);
    again->next = body;
    body = make_if(arena, has_jumped(scope, "BREAK", OPERATOR_NOT_EQUAL), again);
  }
  scope->loop = outer;
  scope->jumps = jumps;
  return body;
}

static Node *after_reset(Node *reset, Node *loop) {
  return reset ? NODES(reset, loop) : loop;
}

static Node *read_while(Rows *rows, const Row *opening) {
  Scope *scope = rows->scope;
  Node *condition = robot_condition(scope, opening->count > 1 ? opening->cells[1] : "True"),
       *reset = nullptr;
  const char *counter = robot_declare(scope, "", "round", SORT_INT);
  Node *body = read_loop_body(rows, counter, &reset);
  if (reset) {
    condition = make_binary(scope->arena, body->subject, OPERATOR_AND, condition);
    body = body->body->items;
  }
  close_block(rows, opening);
  return after_reset(reset, make_while(scope->arena, counter, condition, body));
}

static Term range_of(Scope *scope, const char *const *cells, size_t count) {
  Arena *arena = scope->arena;
  NodeList limits = {};
  if (count == 1)
    node_append(&limits, make_int(arena, 0));
  for (size_t i = 0; i < count; i++) {
    Formulas formulas = robot_formulas(scope);
    Node *limit = term_as(arena, formula_translate(&formulas, cells[i]), SORT_INT);
    if (!limit || count > 3)
      return (Term){};
    node_append(&limits, limit);
  }
  return (Term){make_call(arena, "numbers", limits.first), SORT_INT};
}

// The list to go through, with the sort of its items. For several variables, each item is a list.
static Term values_of(Scope *scope, const char *kind, const char *const *cells, size_t count,
                      uint32_t variables) {
  Arena *arena = scope->arena;
  if (!count || (!g_str_equal(kind, "IN") && strchr(cells[count - 1], '='))) // an option
    return (Term){};
  if (g_str_equal(kind, "IN RANGE"))
    return variables == 1 ? range_of(scope, cells, count) : (Term){};
  bool of_map = count == 1 && g_str_has_prefix(cells[0], "&{");
  Term list = robot_collect(scope, of_map ? '&' : '@', cells, count);
  if (!list.node)
    return list;
  if (!g_str_equal(kind, "IN") || of_map) {
    const char *function = g_str_equal(kind, "IN ZIP") ? "zipped"
                           : of_map                    ? "entries_of"
                                                       : "enumerated";
    bool fits =
        g_str_equal(kind, "IN ZIP") || (variables <= 2 && of_map == g_str_equal(kind, "IN"));
    return (Term){fits ? make_call(arena, function, list.node) : nullptr, SORT_DATA};
  }
  if (variables > 1)
    return (Term){make_call(arena, "grouped", NODES(list.node, make_int(arena, variables))),
                  SORT_DATA};
  bool texts = list.node->kind == NODE_LIST;
  for_nodes (item, list.node->items)
    texts &= item->kind == NODE_STRING || item->kind == NODE_TEMPLATE;
  return texts ? (Term){list.node, SORT_TEXT}
               : (Term){make_call(arena, "items_of", list.node), SORT_DATA};
}

static Node *read_for(Rows *rows, const Row *opening) {
  Scope *scope = rows->scope;
  Arena *arena = scope->arena;
  const char *const *cells = opening->cells + 1, *name = "", *key = "";
  uint32_t count = opening->count - 1, variables = 0;
  while (variables < count && robot_assigned(arena, cells[variables], &name))
    variables++;
  bool whole = variables && variables < count && g_str_has_prefix(cells[variables], "IN");
  Term values = whole ? values_of(scope, cells[variables], cells + variables + 1,
                                  count - variables - 1, variables)
                      : (Term){};
  Local *locals = scope->locals;
  if (!values.node)
    values = (Term){make_call(arena, "items_of",
                              untranslated_term(scope->importer, "FOR",
                                                robot_source(arena, opening->cells, opening->count))
                                  .node),
                    SORT_DATA};
  if (variables == 1)
    key = robot_assigned(arena, cells[0], &name);
  const char *item = robot_declare(scope, key, variables == 1 ? name : "items", values.sort);
  NodeList body = {};
  for (uint32_t i = 0; i < variables && variables > 1; i++) {
    key = robot_assigned(arena, cells[i], &name);
    Term part = {make_call(arena, "item_of", NODES(make_name(arena, item), make_int(arena, i))),
                 SORT_DATA};
    node_append(&body, make_let(arena, robot_declare(scope, key, name, SORT_DATA), part));
  }
  Node *reset = nullptr;
  append_nodes(&body, read_loop_body(rows, item, &reset));
  scope->locals = locals;
  close_block(rows, opening);
  return after_reset(reset, make_for(arena, item, values.node, body.first));
}

static Node *read_group(Rows *rows, const Row *opening) {
  rows->scope->depth++;
  Node *statements = read_block(rows);
  rows->scope->depth--;
  close_block(rows, opening);
  return statements;
}

static Node *read_statement(Rows *rows) {
  Scope *scope = rows->scope;
  const Row *row = rows->row++;
  const char *word = row->cells[0];
  scope->importer->place = row->span;
  if (g_str_equal(word, "IF") && row->count <= 2)
    return read_if(rows, row);
  if (g_str_equal(word, "FOR"))
    return read_for(rows, row);
  if (g_str_equal(word, "WHILE"))
    return read_while(rows, row);
  if (g_str_equal(word, "GROUP"))
    return read_group(rows, row);
  if (g_str_equal(word, "TRY"))
    return read_untranslated(rows, row);
  return scope->template ? read_template_row(scope, row) : read_call(scope, row);
}

static Node *read_block(Rows *rows) {
  Scope *scope = rows->scope;
  NodeList statements = {};
  while (!ends_block(rows) && !scope->broken) {
    const Row *row = rows->row;
    uint32_t jumps = scope->jumps;
    if (scope->depth > IMPORT_DEPTH_LIMIT) {
      scope->broken = row;
      break;
    }
    Node *first = read_statement(rows);
    mark_statements(first, row->span, row->role ?: scope->role);
    append_nodes(&statements, first);
    if (scope->jumps > jumps && !ends_block(rows))
      node_append(&statements,
                  make_if(scope->arena, has_jumped(scope, "", OPERATOR_EQUAL), read_inner(rows)));
  }
  return statements.first;
}

Node *robot_body(Scope *scope) {
  const Definition *owner = scope->owner;
  if (!owner->row_count)
    return nullptr;
  Rows rows = {scope, owner->rows, owner->rows + owner->row_count};
  Node *statements = read_block(&rows);
  const Row *broken = scope->broken ?: rows.row < rows.end ? rows.row : nullptr;
  if (!broken)
    return statements;
  Rows at_fault = {scope, broken, rows.end};
  const char *word = broken->cells[0];
  Diagnostics *diagnostics = scope->importer->diagnostics;
  if (ends_block(&at_fault))
    diagnose_error(diagnostics, broken->span, "this `%s` belongs to no block", word);
  else if (rows.row == broken)
    diagnose_error(diagnostics, broken->span, "blocks are nested more than %d deep",
                   IMPORT_DEPTH_LIMIT);
  else
    diagnose_error(diagnostics, broken->span, "this `%s` has no `END`", word);
  robot_discount(scope, 0);
  scope->importer->place = broken->span;
  scope->locals = scope->parameters;
  return untranslated_block(scope->importer, "a broken block", word, statements);
}
