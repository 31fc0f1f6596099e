// Precedence climbing. The result is typed as it is built, and what would not type is refused.
#include "compiler/import/formula.h"

#include "compiler/import/commands.h"

constexpr int OPERATION_LIMIT = 200;

typedef struct {
  const Formulas *formulas;
  Arena *arena;
  const char *at;
  int depth, operations;
} Reader;

typedef enum {
  LEVEL_OR,
  LEVEL_AND,
  LEVEL_NOT,
  LEVEL_COMPARE,
  LEVEL_ADD,
  LEVEL_MULTIPLY,
  LEVEL_SIGN
} Level;

static const struct {
  const char *spelling;
  Level level;
  Operator op;
  bool negated;
} OPERATORS[] = {
    {"or", LEVEL_OR, OPERATOR_OR},
    {"||", LEVEL_OR, OPERATOR_OR},
    {"and", LEVEL_AND, OPERATOR_AND},
    {"&&", LEVEL_AND, OPERATOR_AND},
    {"===", LEVEL_COMPARE, OPERATOR_EQUAL},
    {"==", LEVEL_COMPARE, OPERATOR_EQUAL},
    {"!==", LEVEL_COMPARE, OPERATOR_NOT_EQUAL},
    {"!=", LEVEL_COMPARE, OPERATOR_NOT_EQUAL},
    {"is not", LEVEL_COMPARE, OPERATOR_NOT_EQUAL},
    {"is", LEVEL_COMPARE, OPERATOR_EQUAL},
    {"<=", LEVEL_COMPARE, OPERATOR_LESS_EQUAL},
    {"<", LEVEL_COMPARE, OPERATOR_LESS},
    {">=", LEVEL_COMPARE, OPERATOR_GREATER_EQUAL},
    {">", LEVEL_COMPARE, OPERATOR_GREATER},
    {"not in", LEVEL_COMPARE, OPERATOR_IN, true},
    {"in", LEVEL_COMPARE, OPERATOR_IN},
    {"+", LEVEL_ADD, OPERATOR_ADD},
    {"-", LEVEL_ADD, OPERATOR_SUBTRACT},
    {"*", LEVEL_MULTIPLY, OPERATOR_MULTIPLY},
    {"/", LEVEL_MULTIPLY, OPERATOR_DIVIDE},
    {"%", LEVEL_MULTIPLY, OPERATOR_MOD},
};

// Methods of text that take no argument or one, and functions that take one.
static const struct {
  const char *name, *function;
  Sort argument, result;
  bool is_method, has_argument;
} FUNCTIONS[] = {
    {"lower", "lower", SORT_TEXT, SORT_TEXT, true},
    {"toLowerCase", "lower", SORT_TEXT, SORT_TEXT, true},
    {"upper", "upper", SORT_TEXT, SORT_TEXT, true},
    {"toUpperCase", "upper", SORT_TEXT, SORT_TEXT, true},
    {"strip", "trim", SORT_TEXT, SORT_TEXT, true},
    {"trim", "trim", SORT_TEXT, SORT_TEXT, true},
    {"startswith", "starts_with", SORT_TEXT, SORT_BOOL, true, true},
    {"startsWith", "starts_with", SORT_TEXT, SORT_BOOL, true, true},
    {"endswith", "ends_with", SORT_TEXT, SORT_BOOL, true, true},
    {"endsWith", "ends_with", SORT_TEXT, SORT_BOOL, true, true},
    {"includes", "has_item", SORT_DATA, SORT_BOOL, true, true},
    {"split", "split", SORT_TEXT, SORT_DATA, true, true},
    {"len", "length_of", SORT_DATA, SORT_INT},
    {"int", nullptr, SORT_INT, SORT_INT},
    {"parseInt", nullptr, SORT_INT, SORT_INT},
    {"float", nullptr, SORT_REAL, SORT_REAL},
    {"str", nullptr, SORT_TEXT, SORT_TEXT},
};

static Term read_level(Reader *reader, Level level);

static bool is_name_letter(char letter) {
  return g_ascii_isalnum(letter) || letter == '_' || (letter & 0x80);
}

static bool take(Reader *reader, const char *word) {
  reader->at += strspn(reader->at, " \t\r\n");
  size_t length = strlen(word);
  if (strncmp(reader->at, word, length) != 0 ||
      (is_name_letter(*word) && is_name_letter(reader->at[length])))
    return false;
  reader->at += length;
  return true;
}

static bool is_number(Term term) {
  return term.sort == SORT_INT || term.sort == SORT_REAL;
}

static Node *as_text(const Reader *reader, Term term) {
  if (reader->formulas->python || term.sort == SORT_TEXT)
    return term_as(reader->arena, term, SORT_TEXT);
  return make_call(reader->arena, "string",
                   term.sort == SORT_DATA && term.node->kind != NODE_CALL
                       ? make_call(reader->arena, "data", term.node)
                       : term.node);
}

// A text in quotes is true unless it is empty. A variable's is true as the tool would have it.
static Node *as_condition(const Reader *reader, Term term) {
  if (term.node && term.sort == SORT_TEXT)
    return make_binary(reader->arena, term.node, OPERATOR_NOT_EQUAL,
                       make_string(reader->arena, ""));
  return term_as(reader->arena, term, SORT_BOOL);
}

static Term read_string(Reader *reader) {
  const char *start = reader->at;
  size_t fence = start[1] == *start && start[2] == *start ? 3 : 1;
  g_autoptr(GString) text = g_string_new(nullptr);
  const char *at = start + fence;
  for (; *at && strncmp(at, start, fence) != 0; at++) {
    bool escape = *at == '\\' && at[1] && strchr("\\\"'nt", at[1]) && !reader->formulas->quoted;
    at += escape;
    g_string_append_c(text, escape && *at == 'n' ? '\n' : escape && *at == 't' ? '\t' : *at);
  }
  if (!*at)
    return (Term){};
  reader->at = at + fence;
  const char *content = arena_text(reader->arena, text->str, text->len);
  Term term = reader->formulas->quoted ? reader->formulas->quoted(reader->formulas, content)
                                       : term_text(reader->arena, content);
  return (Term){term_as(reader->arena, term, SORT_TEXT), SORT_TEXT};
}

// Python joins strings that stand side by side.
static Term read_strings(Reader *reader) {
  Pieces pieces = {reader->arena};
  do {
    pieces_add(&pieces, read_string(reader));
    reader->at += strspn(reader->at, " \t\r\n");
  } while (!pieces.broken && (*reader->at == '"' || *reader->at == '\''));
  return pieces_join(&pieces);
}

static Term read_items(Reader *reader, const char *closing) {
  Term *items = nullptr;
  size_t count = 0;
  bool comma = true;
  while (!take(reader, closing)) {
    Term item = comma ? read_level(reader, LEVEL_OR) : (Term){};
    if (!item.node)
      return item;
    arena_push(reader->arena, items, count, item);
    comma = take(reader, ",");
  }
  return count == 1 && !comma && *closing == ')' ? items[0]
                                                 : term_list(reader->arena, items, count);
}

// After the `(`. A function has no `subject`.
static Term read_call(Reader *reader, const char *name, Term subject) {
  for (size_t i = 0; i < G_N_ELEMENTS(FUNCTIONS); i++) {
    if (!g_str_equal(FUNCTIONS[i].name, name) ||
        FUNCTIONS[i].is_method != (subject.node != nullptr))
      continue;
    Node *first = term_as(reader->arena, subject.node ? subject : read_level(reader, LEVEL_OR),
                          FUNCTIONS[i].argument);
    if (first && FUNCTIONS[i].has_argument)
      first->next = term_as(reader->arena, read_level(reader, LEVEL_OR), SORT_TEXT);
    if (!first || (FUNCTIONS[i].has_argument && !first->next) || !take(reader, ")"))
      break;
    return (Term){FUNCTIONS[i].function ? make_call(reader->arena, FUNCTIONS[i].function, first)
                                        : first,
                  FUNCTIONS[i].result};
  }
  return (Term){};
}

// Up to a last part that is a method, or `length`.
static const char *read_name(Reader *reader, bool dotted) {
  const char *start = reader->at, *end = start + (*start == '$'), *last_dot = nullptr;
  for (; is_name_letter(*end) || (dotted && *end == '.' && is_name_letter(end[1])); end++)
    last_dot = *end == '.' ? end : last_dot;
  if (last_dot && (*end == '(' || (end - last_dot == 7 && g_str_has_prefix(last_dot, ".length"))))
    end = last_dot;
  reader->at = end;
  return arena_text(reader->arena, start, end - start);
}

static Term read_atom(Reader *reader) {
  const Formulas *formulas = reader->formulas;
  if (take(reader, "("))
    return read_items(reader, ")");
  if (take(reader, "["))
    return read_items(reader, "]");
  const char *at = reader->at;
  if (*at == '"' || *at == '\'')
    return read_strings(reader);
  if (*at && strchr("$@&%", *at) && at[1] == '{')
    return formulas->reference ? formulas->reference(formulas, &reader->at) : (Term){};
  if (g_ascii_isdigit(*at)) {
    reader->at += strspn(at, "0123456789.");
    return term_number(reader->arena, arena_text(reader->arena, at, reader->at - at));
  }
  if (take(reader, formulas->python ? "True" : "true"))
    return term_bool(reader->arena, true);
  if (take(reader, formulas->python ? "False" : "false"))
    return term_bool(reader->arena, false);
  if (take(reader, formulas->python ? "None" : "null") || take(reader, "undefined"))
    return term_null(reader->arena);
  const char *name = read_name(reader, !formulas->python);
  if (!*name)
    return (Term){};
  return take(reader, "(") ? read_call(reader, name, (Term){}) : formulas->name(formulas, name);
}

static Term read_postfix(Reader *reader) {
  Term term = read_atom(reader);
  while (term.node && reader->operations++ < OPERATION_LIMIT) {
    if (take(reader, "[")) {
      Term key = read_level(reader, LEVEL_OR);
      if (!key.node || !take(reader, "]"))
        return (Term){};
      term = (Term){make_call(reader->arena, "item_of", NODES(term.node, key.node)), SORT_DATA};
    } else if (take(reader, ".length")) {
      term = (Term){make_call(reader->arena, "length_of", term.node), SORT_INT};
    } else if (take(reader, ".")) {
      const char *name = read_name(reader, false);
      term = take(reader, "(") ? read_call(reader, name, term) : (Term){};
    } else {
      return term;
    }
  }
  return (Term){};
}

static Term read_prefix(Reader *reader) {
  if (reader->formulas->python ? take(reader, "not") : take(reader, "!")) {
    Term operand = read_level(reader, reader->formulas->python ? LEVEL_NOT : LEVEL_SIGN);
    return (Term){make_not(reader->arena, as_condition(reader, operand)), SORT_BOOL};
  }
  if (!take(reader, "-"))
    return read_postfix(reader);
  Term operand = read_level(reader, LEVEL_SIGN);
  Sort sort = operand.sort == SORT_REAL ? SORT_REAL : SORT_INT;
  Node *number = term_as(reader->arena, operand, sort);
  return (Term){
      number ? MAKE(reader->arena, UNARY, .op = OPERATOR_NEGATE, .value = number) : nullptr, sort};
}

static Node *compare(const Reader *reader, Term left, Operator op, Term right) {
  Arena *arena = reader->arena;
  if (op == OPERATOR_IN) {
    bool in_texts = right.node->kind == NODE_LIST && right.node->items;
    for_nodes (item, right.node->items)
      in_texts &= item->kind == NODE_STRING;
    if (right.sort == SORT_TEXT || in_texts)
      return make_binary(arena, as_text(reader, left), op, right.node);
    return make_call(arena, "has_item", NODES(right.node, as_text(reader, left)));
  }
  bool ordering = op != OPERATOR_EQUAL && op != OPERATOR_NOT_EQUAL;
  if ((is_number(left) && is_number(right)) ||
      (left.sort == right.sort && left.sort == (ordering ? SORT_TEXT : SORT_BOOL)))
    return make_binary(arena, left.node, op, right.node);
  if (ordering || left.sort == SORT_REAL || right.sort == SORT_REAL)
    return make_binary(arena, term_as(arena, left, SORT_REAL), op,
                       term_as(arena, right, SORT_REAL));
  return make_binary(arena, as_text(reader, left), op, as_text(reader, right));
}

static Term combine(const Reader *reader, Term left, Operator op, Term right) {
  Arena *arena = reader->arena;
  if (op == OPERATOR_OR && left.sort == SORT_DATA &&
      right.sort == SORT_TEXT) // a value, or its default
    return (Term){make_call(arena, "value_or", NODES(left.node, right.node)), SORT_DATA};
  if (op <= OPERATOR_AND)
    return (Term){make_binary(arena, as_condition(reader, left), op, as_condition(reader, right)),
                  SORT_BOOL};
  if (op <= OPERATOR_IN)
    return (Term){compare(reader, left, op, right), SORT_BOOL};
  if (left.sort == SORT_TEXT || right.sort == SORT_TEXT)
    return (Term){op == OPERATOR_ADD
                      ? make_binary(arena, as_text(reader, left), op, as_text(reader, right))
                      : nullptr,
                  SORT_TEXT};
  bool real = left.sort == SORT_REAL || right.sort == SORT_REAL || op == OPERATOR_DIVIDE;
  Sort sort = real ? SORT_REAL : SORT_INT;
  Node *first = term_as(arena, left, sort);
  if (first && op == OPERATOR_DIVIDE && left.sort == SORT_INT)
    first = make_call(arena, "real", first);
  return (Term){real && op == OPERATOR_MOD
                    ? nullptr
                    : make_binary(arena, first, op, term_as(arena, right, sort)),
                sort};
}

static Term read_level(Reader *reader, Level level) {
  Term left = ++reader->depth > IMPORT_DEPTH_LIMIT ? (Term){} : read_prefix(reader);
  bool compared = false;
  for (size_t i = 0; left.node && i < G_N_ELEMENTS(OPERATORS); i++) {
    if (OPERATORS[i].level < level || !take(reader, OPERATORS[i].spelling))
      continue;
    // Python's `a < b < c` is not JavaScript's, and neither is mbt's.
    bool chained = compared && OPERATORS[i].level == LEVEL_COMPARE;
    compared = OPERATORS[i].level == LEVEL_COMPARE;
    Term right = read_level(reader, OPERATORS[i].level + 1);
    left = right.node && !chained ? combine(reader, left, OPERATORS[i].op, right) : (Term){};
    if (OPERATORS[i].negated)
      left.node = make_not(reader->arena, left.node);
    i = SIZE_MAX; // from the first operator again
  }
  reader->depth--;
  return left;
}

Term formula_translate(const Formulas *formulas, const char *text) {
  Reader reader = {formulas, formulas->arena, text};
  Term term = read_level(&reader, LEVEL_OR);
  return reader.at[strspn(reader.at, " \t\r\n;")] ? (Term){} : term;
}

Node *formula_condition(const Formulas *formulas, const char *text) {
  return as_condition(&(Reader){formulas, formulas->arena}, formula_translate(formulas, text));
}
