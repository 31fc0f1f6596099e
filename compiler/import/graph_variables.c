// GraphWalker's guards and actions are JavaScript, on variables that nobody declares. A variable's
// type is that of the first value that it is given. One that counts gets a `bound`, just past the
// largest number that a guard could compare it with; if nothing reads it, it is only a `memo`.
#include "compiler/import/formula.h"
#include "compiler/import/graph.h"

constexpr int64_t LEAST_BOUND = 3;

typedef struct {
  const char *name;
  Term first;
  bool read, computed, falls;
  int64_t largest; // of the numbers that it is given
} Variable;

struct Variables {
  Importer *importer;
  Arena *arena;
  GHashTable *by_key, *names;
  Variable **all;
  uint32_t count;
  int64_t largest; // of the numbers in guards

  // Of the statement in hand.
  const Graph *graph;
  const Variable *target;
  bool setting_up;
};

typedef struct {
  const char *name, *value;
  Operator op;
} Assignment;

static const char *key_of(const Variables *variables, const char *name) {
  return g_str_has_prefix(name, "global.")
             ? name
             : arena_printf(variables->arena, "%p.%s", (void *)variables->graph, name);
}

static Term read_name(const Formulas *formulas, const char *name) {
  Variables *variables = formulas->scope;
  Variable *variable = g_hash_table_lookup(variables->by_key, key_of(variables, name));
  if (!variable)
    return (Term){};
  if (variables->setting_up)
    return (Term){node_copy(formulas->arena, variable->first.node), variable->first.sort};
  variable->read |= variable != variables->target;
  return (Term){make_name(formulas->arena, variable->name), variable->first.sort};
}

// Whether it is only operators on names and literals. It raises `*largest` to its largest number.
static bool is_plain(const Node *node, int64_t *largest) {
  if (node && node->kind == NODE_INT)
    *largest = MAX(*largest, node->integer);
  return !node || (node->kind != NODE_CALL && node->kind != NODE_LIST &&
                   is_plain(node->subject, largest) && is_plain(node->value, largest));
}

static Term translate(Variables *variables, const char *formula, int64_t *largest) {
  Term term =
      formula_translate(&(Formulas){variables->arena, false, variables, read_name}, formula);
  return term.sort != SORT_DATA && is_plain(term.node, largest) ? term : (Term){};
}

// The next statement, up to a `;` outside brackets and quotes. Null after the last.
static const char *next_statement(Arena *arena, const char **at) {
  *at += strspn(*at, "; \t\r\n");
  const char *start = *at;
  char quote = 0;
  for (int depth = 0; **at && (quote || depth > 0 || **at != ';'); (*at)++)
    if (quote || **at == '"' || **at == '\'')
      quote = !quote ? **at : **at == quote ? '\0' : quote;
    else
      depth += (strchr("([{", **at) != nullptr) - (strchr(")]}", **at) != nullptr);
  return *start ? g_strchomp(arena_text(arena, start, *at - start)) : nullptr;
}

// With no name, it is something else.
static Assignment parse_assignment(Arena *arena, const char *statement) {
  static const char FORM[] =
      "^(?:(?:var|let|const)\\s+)?(\\+\\+|--)?\\s*((?:global\\.)?[\\w$]+)\\s*"
      "(\\+\\+$|--$|[-+]?=(?!=)|$)";
  g_auto(GStrv) parts = g_regex_split_simple(FORM, statement, 0, 0);
  if (g_strv_length(parts) < 4 || !*parts[1] == !*parts[3])
    return (Assignment){};
  const char *sign = *parts[1] ? parts[1] : parts[3];
  return (Assignment){arena_printf(arena, "%s", parts[2]),
                      strchr(sign, '=') ? arena_printf(arena, "%s", parts[4] ?: "") : "1",
                      *sign == '+'   ? OPERATOR_ADD
                      : *sign == '-' ? OPERATOR_SUBTRACT
                                     : OPERATOR_NONE};
}

static Variable *add_variable(Variables *variables, const char *name, Term first) {
  Variable *variable = arena_new(variables->arena, Variable, 1);
  *variable = (Variable){claim_name(variables->arena, variables->names, name), first};
  arena_push(variables->arena, variables->all, variables->count, variable);
  return variable;
}

static Term zero_of(Arena *arena, Sort sort) {
  return sort == SORT_BOOL   ? term_bool(arena, false)
         : sort == SORT_TEXT ? term_text(arena, "")
                             : term_number(arena, sort == SORT_INT ? "0" : "0.0");
}

// `n = n + 1` may be all that is ever said of `n`, so an unknown variable is tried as a number.
static Variable *discover(Variables *variables, Assignment assignment) {
  Arena *arena = variables->arena;
  const char *key = key_of(variables, assignment.name);
  Variable *known = g_hash_table_lookup(variables->by_key, key);
  if (known)
    return known;
  Variable trial = {"", zero_of(arena, SORT_INT)};
  g_hash_table_insert(variables->by_key, (char *)key, &trial);
  Term value = translate(variables, assignment.value, &trial.largest);
  g_hash_table_remove(variables->by_key, key);
  if (!value.node)
    return nullptr;
  const char *dot = strchr(assignment.name, '.');
  known = add_variable(variables, dot ? dot + 1 : assignment.name, zero_of(arena, value.sort));
  g_hash_table_insert(variables->by_key, (char *)key, known);
  return known;
}

// Null if it has no translation. While setting up, it changes the variable's first value instead.
static Node *translate_statement(Variables *variables, const char *statement) {
  Arena *arena = variables->arena;
  Assignment assignment = parse_assignment(arena, statement);
  Variable *target = assignment.name ? discover(variables, assignment) : nullptr;
  if (!target)
    return nullptr;
  variables->target = target;
  Term value = translate(variables, assignment.value, &target->largest);
  variables->target = nullptr;
  Sort sort = target->first.sort;
  if (!value.node || (value.sort != sort && !(sort == SORT_REAL && value.sort == SORT_INT)) ||
      (assignment.op && sort == SORT_BOOL) ||
      (assignment.op == OPERATOR_SUBTRACT && sort == SORT_TEXT))
    return nullptr;
  if (variables->setting_up) {
    target->first.node = assignment.op
                             ? make_binary(arena, target->first.node, assignment.op, value.node)
                             : value.node;
  } else {
    target->computed |= assignment.op || value.node->kind == NODE_BINARY;
    target->falls |= strchr(statement, '-') != nullptr;
  }
  return MAKE(arena, ASSIGN, .op = assignment.op, .subject = make_name(arena, target->name),
              .value = value.node);
}

// With no `body`, it only finds the variables.
static void translate_all(Variables *variables, const char *text, Span span, NodeList *body) {
  variables->importer->place = span;
  for (const char *statement; (statement = next_statement(variables->arena, &text));) {
    Node *step = translate_statement(variables, statement);
    if (body && !(step && variables->setting_up))
      node_append(
          body,
          step ?: untranslated_step(variables->importer, "an action in JavaScript", statement));
  }
}

void variables_actions(Variables *variables, const Part *part, NodeList *body) {
  variables->graph = part->graph;
  translate_all(variables, part->actions, part->span, body);
}

Variables *variables_find(Importer *importer, Graph *const *graphs, uint32_t count,
                          NodeList *unset) {
  Arena *arena = importer->arena;
  Variables *variables = arena_new(arena, Variables, 1);
  *variables = (Variables){importer, arena, arena_table(arena), arena_table(arena)};
  variables->setting_up = true;
  for (uint32_t i = 0; i < count; i++) {
    variables->graph = graphs[i];
    translate_all(variables, graphs[i]->actions, graphs[i]->span, unset);
  }
  variables->setting_up = false;
  for (int round = 0; round < 2; round++) // a value may name a variable that is found later
    for (Graph *const *graph = graphs; graph < graphs + count; graph++) {
      for (uint32_t i = 0; i < (*graph)->edge_count; i++)
        variables_actions(variables, &(*graph)->edges[i], nullptr);
      for (uint32_t i = 0; i < (*graph)->vertex_count; i++)
        variables_actions(variables, &(*graph)->vertices[i], nullptr);
    }
  return variables;
}

Node *variables_guard(Variables *variables, const Part *edge, NodeList *body) {
  if (!edge->guard[strspn(edge->guard, " \t\r\n")])
    return nullptr;
  variables->graph = edge->graph;
  variables->importer->place = edge->span;
  Term term = translate(variables, edge->guard, &variables->largest);
  Node *guard = term.sort == SORT_TEXT ? nullptr : term_as(variables->arena, term, SORT_BOOL);
  if (!guard)
    node_append(body, untranslated_step(variables->importer, "a guard in JavaScript", edge->guard));
  return guard;
}

const char *variables_add_flag(Variables *variables, const char *name) {
  return add_variable(variables, name, term_bool(variables->arena, false))->name;
}

static Node *bound_of(Arena *arena, const Variable *variable, int64_t limit) {
  Node *size = make_name(arena, variable->name);
  if (variable->falls || variable->first.sort == SORT_TEXT)
    size = make_call(arena, variable->first.sort == SORT_TEXT ? "len" : "abs", size);
  return MAKE(arena, BOUND,
              .value = make_binary(arena, size, OPERATOR_LESS_EQUAL, make_int(arena, limit)));
}

void variables_declare(Variables *variables, NodeList *members) {
  Arena *arena = variables->arena;
  int64_t largest = variables->largest;
  for (uint32_t i = 0; i < variables->count; i++)
    largest = MAX(largest, variables->all[i]->read ? variables->all[i]->largest : 0);
  int64_t limit = CLAMP(largest, LEAST_BOUND - 1, INT64_MAX - 1) + 1;
  NodeList bounds = {};
  for (uint32_t i = 0; i < variables->count; i++) {
    const Variable *variable = variables->all[i];
    bool grows = variable->computed && variable->first.sort != SORT_BOOL;
    node_append(members, node_build(arena, (Node){grows && !variable->read ? NODE_MEMO : NODE_VAR,
                                                  .name = make_name(arena, variable->name),
                                                  .value = variable->first.node}));
    if (grows && variable->read)
      node_append(&bounds, bound_of(arena, variable, limit));
  }
  if (bounds.first) {
    bounds.first->flags |= FLAG_BLANK_BEFORE;
    node_comment(arena, bounds.first, COMMENT_ABOVE,
                 "GraphWalker sets no limit. Plans keep within this one.");
  }
  append_nodes(members, bounds.first);
}
