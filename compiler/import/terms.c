#include "compiler/import/terms.h"

#include <math.h>

Node *make_chain(Node **nodes) {
  for (size_t i = 0; nodes[i]; i++)
    nodes[i]->next = nodes[i + 1];
  return nodes[0];
}

Node *make_name(Arena *arena, const char *name) {
  return MAKE(arena, NAME, .text = name);
}

Node *make_string(Arena *arena, const char *text) {
  return MAKE(arena, STRING, .text = text);
}

Node *make_int(Arena *arena, int64_t number) {
  return MAKE(arena, INT, .integer = number);
}

Node *make_call(Arena *arena, const char *name, Node *arguments) {
  return MAKE(arena, CALL, .subject = make_name(arena, name), .items = arguments);
}

Node *make_method(Arena *arena, Node *subject, const char *name, Node *arguments) {
  Node *field = MAKE(arena, FIELD, .subject = subject, .name = make_name(arena, name));
  return MAKE(arena, CALL, .subject = field, .items = arguments);
}

Node *make_binary(Arena *arena, Node *left, Operator op, Node *right) {
  return left && right ? MAKE(arena, BINARY, .op = op, .subject = left, .value = right) : nullptr;
}

Node *make_not(Arena *arena, Node *condition) {
  return condition ? MAKE(arena, UNARY, .op = OPERATOR_NOT, .value = condition) : nullptr;
}

Node *make_entry(Arena *arena, const char *name, Node *value) {
  return MAKE(arena, ENTRY, .name = make_name(arena, name), .value = value);
}

Node *make_step(Arena *arena, const char *name, Node *arguments) {
  return MAKE(arena, STEP, .name = make_name(arena, name), .items = arguments);
}

Node *make_block(Arena *arena, Node *statements) {
  return MAKE(arena, BLOCK, .flags = FLAG_SPREAD, .items = statements);
}

Node *make_if(Arena *arena, Node *condition, Node *statements) {
  return MAKE(arena, IF, .subject = condition, .body = make_block(arena, statements));
}

Node *make_for(Arena *arena, const char *name, Node *values, Node *statements) {
  Node *each = MAKE(arena, EACH, .name = make_name(arena, name), .value = values);
  return MAKE(arena, FOR, .other = each, .body = make_block(arena, statements));
}

Node *make_let(Arena *arena, const char *name, Term value) {
  return MAKE(arena, LET, .name = make_name(arena, name), .value = value.node,
              .type = value.sort == SORT_DATA ? make_type(arena, SORT_DATA) : nullptr);
}

Node *make_type(Arena *arena, Sort sort) {
  static const char *const NAMES[] = {"string", "int",      "real",  "bool",
                                      "json",   "duration", "widget"};
  return make_name(arena, NAMES[sort]);
}

// Once the condition is false nothing happens any more, so it stays false.
Node *make_while(Arena *arena, const char *name, Node *condition, Node *statements) {
  Node *rounds =
      make_binary(arena, make_int(arena, 0), OPERATOR_RANGE, make_int(arena, WHILE_LIMIT));
  Node *last =
      make_binary(arena, make_name(arena, name), OPERATOR_EQUAL, make_int(arena, WHILE_LIMIT));
  Node *limit =
      make_if(arena, last, make_step(arena, "fail", make_string(arena, "this loop does not end")));
  limit->body->flags = 0;
  limit->next = statements;
  return make_for(arena, name, rounds, make_if(arena, condition, limit));
}

void append_nodes(NodeList *list, Node *nodes) {
  for (Node *next; nodes; nodes = next) {
    next = nodes->next;
    nodes->next = nullptr;
    node_append(list, nodes);
  }
}

const char *called_name(const Node *node) {
  if (node->kind != NODE_CALL)
    return "";
  return node->subject->kind == NODE_FIELD ? node->subject->name->text : node->subject->text;
}

Term term_text(Arena *arena, const char *text) {
  return (Term){make_string(arena, text), SORT_TEXT};
}

Term term_bool(Arena *arena, bool truth) {
  return (Term){MAKE(arena, BOOL, .integer = truth), SORT_BOOL};
}

Term term_null(Arena *arena) {
  return (Term){make_name(arena, "null"), SORT_DATA};
}

Term term_number(Arena *arena, const char *text) {
  bool negative = *text == '-';
  const char *digits = text + negative;
  if (!g_ascii_isdigit(digits[*digits == '.']) || digits[strspn(digits, "0123456789.eE+-")])
    return (Term){};
  gint64 whole;
  char *end;
  Term term = {.sort = SORT_INT};
  double real = g_ascii_strtod(digits, &end);
  if (g_ascii_string_to_signed(digits, 10, 0, INT64_MAX, &whole, nullptr))
    term.node = make_int(arena, whole);
  else if (!*end && isfinite(real) && strpbrk(digits, ".eE"))
    term = (Term){MAKE(arena, REAL, .real = real), SORT_REAL};
  if (negative && term.node)
    term.node = MAKE(arena, UNARY, .op = OPERATOR_NEGATE, .value = term.node);
  return term;
}

const char *term_literal(Term term) {
  return term.node && term.node->kind == NODE_STRING ? term.node->text : nullptr;
}

static bool is_null(const Node *node) {
  return node->kind == NODE_NAME && g_str_equal(node->text, "null");
}

// `1 min 30 s`, `500ms` or `2.5`, which is in seconds. -1 if it is none of these.
static int64_t milliseconds_of(const char *text) {
  static const struct {
    const char *names;
    double size;
  } UNITS[] = {{" ms millis millisec millisecs millisecond milliseconds ", 1},
               {"  s sec secs second seconds ", 1e3},
               {" m min mins minute minutes ", 60e3},
               {" h hour hours ", 3600e3}};
  double total = 0;
  do {
    char *end;
    double amount = g_ascii_strtod(text, &end), size = 0;
    if (end == text || !g_ascii_isdigit(text[strspn(text, " .")]))
      return -1;
    text = end + strspn(end, " ");
    int length = strcspn(text, " .0123456789");
    g_autofree char *unit = g_strdup_printf(" %.*s ", length, text);
    for (size_t i = 0; i < G_N_ELEMENTS(UNITS); i++)
      size = strcasestr(UNITS[i].names, unit) ? UNITS[i].size : size;
    if (size == 0)
      return -1;
    total += amount * size;
    text += length;
  } while (text[strspn(text, " ")]);
  return total < 1e12 ? llround(total) : -1;
}

static Node *as_text(Arena *arena, Term term) {
  Node *node = term.node;
  if (node->kind == NODE_BOOL || is_null(node))
    return make_string(arena, is_null(node) ? "None" : node->integer ? "True" : "False");
  if (node->kind == NODE_INT)
    return make_string(arena, arena_printf(arena, "%" G_GINT64_FORMAT, node->integer));
  if (node->kind == NODE_STRING || node->kind == NODE_TEMPLATE)
    return node;
  return make_call(arena, term.sort == SORT_DATA || term.sort == SORT_BOOL ? "as_text" : "string",
                   node);
}

static Node *as_number(Arena *arena, Term term, Sort sort) {
  if (term_literal(term))
    term = term_number(arena, term_literal(term));
  if (!term.node || term.sort == SORT_BOOL || is_null(term.node))
    return nullptr;
  if (term.sort == sort || term.sort == SORT_INT)
    return term.node;
  Node *value = term.sort == SORT_DATA ? as_text(arena, term) : term.node;
  return make_call(arena, sort == SORT_INT ? "int" : "real", value);
}

static Node *as_bool(Arena *arena, Term term) {
  const char *text = is_null(term.node) ? "" : term_literal(term);
  if (text) {
    g_autofree char *word = g_strdup_printf("|%s|", text);
    return term_bool(arena, !strcasestr("||false|no|off|none|0|unchecked|", word)).node;
  }
  if (term.sort == SORT_INT || term.sort == SORT_REAL)
    return make_binary(arena, term.node, OPERATOR_NOT_EQUAL, make_int(arena, 0));
  return make_call(arena, "is_true", term.node);
}

static Node *as_duration(Arena *arena, Term term) {
  Node *text = term_as(arena, term, SORT_TEXT);
  if (text->kind != NODE_STRING)
    return make_call(arena, "as_duration", text);
  int64_t milliseconds = milliseconds_of(text->text);
  return milliseconds < 0 ? nullptr : MAKE(arena, DURATION, .integer = milliseconds);
}

// NOLINTNEXTLINE(misc-no-recursion): a duration is read from text
Node *term_as(Arena *arena, Term term, Sort sort) {
  if (!term.node || term.sort == sort)
    return term.node;
  if (term.sort == SORT_WIDGET || term.sort == SORT_DURATION)
    return nullptr;
  switch (sort) {
  case SORT_TEXT:
    return as_text(arena, term);
  case SORT_INT:
  case SORT_REAL:
    return as_number(arena, term, sort);
  case SORT_BOOL:
    return as_bool(arena, term);
  case SORT_DURATION:
    return as_duration(arena, term);
  case SORT_DATA:
    return term.node;
  default:
    return nullptr;
  }
}

void pieces_add_text(Pieces *pieces, const char *text, size_t length) {
  if (length)
    node_append(&pieces->parts,
                make_string(pieces->arena, arena_text(pieces->arena, text, length)));
}

void pieces_add(Pieces *pieces, Term term) {
  Node *text = term_as(pieces->arena, term, SORT_TEXT);
  if (!text)
    pieces->broken = true;
  else if (text->kind == NODE_TEMPLATE)
    append_nodes(&pieces->parts, text->items);
  else if (text->kind == NODE_STRING)
    pieces_add_text(pieces, text->text, strlen(text->text));
  else
    node_append(&pieces->parts, MAKE(pieces->arena, INTERPOLATION,
                                     .value = term.sort == SORT_INT ? term.node : text));
}

Term pieces_join(const Pieces *pieces) {
  Node *first = pieces->parts.first;
  if (pieces->broken || !first)
    return pieces->broken ? (Term){} : term_text(pieces->arena, "");
  for_nodes (part, first) {
    if (part->kind != NODE_STRING || !part->next || part->next->kind != NODE_STRING)
      continue;
    GString *run = g_string_new(part->text);
    for (; part->next && part->next->kind == NODE_STRING; part->next = part->next->next)
      g_string_append(run, part->next->text);
    part->text = arena_adopt(pieces->arena, g_string_free(run, false), g_free);
  }
  bool plain = first->kind == NODE_STRING && !first->next;
  return (Term){plain ? first : MAKE(pieces->arena, TEMPLATE, .items = first), SORT_TEXT};
}

char *plain_name(Arena *arena, const char *name, size_t length) {
  char *plain = arena_text(arena, name, length), *end = plain;
  bool ascii = true;
  for (const char *at = plain; *at; at++) {
    if (at[0] == '\xC2' && at[1] == '\xA0') { // a no-break space
      at++;
      continue;
    }
    ascii &= !(*at & 0x80);
    if (*at != ' ' && *at != '_')
      *end++ = (char)(*at >= 'A' && *at <= 'Z' ? *at + ('a' - 'A') : *at);
  }
  *end = '\0';
  return ascii ? plain : arena_adopt(arena, g_utf8_casefold(plain, -1), g_free);
}
