// Declarations, members and statements. Most are a row of words and slots, which a pattern gives.
#include "lang/print.h"

#include "lang/printer.h"

#include <string.h>

// In a pattern, `%` and a letter stand for a slot; see print_slot. What is between `<` and `>` is
// left out if the slot in it is empty.
static const char *const PATTERNS[NODE_FIELD + 1] = {
    [NODE_USE] = "use %v",
    [NODE_APP] = "app %n<: %t> %b",
    [NODE_LET] = "let %n<: %t>%=",
    [NODE_ENUM] = "enum %n %{",
    [NODE_RECORD] = "record %n %{",
    [NODE_SETTINGS] = "settings %n %{",
    [NODE_KEYWORD] = "keyword %r",
    [NODE_FUNCTION] = "function %r",
    [NODE_QUERY] = "query %r",
    [NODE_ORACLE] = "oracle %r",
    [NODE_BEFORE] = "before %n %b",
    [NODE_AFTER] = "after %n %b",
    [NODE_WHENEVER] = "whenever %s %b",
    [NODE_MODEL] = "model %n %B",
    [NODE_EXTEND_MODEL] = "extend model %s %B",
    [NODE_EXTEND_STATE] = "extend state %s %B",
    [NODE_TEST] = "test %n%@< of %s>< for %o> %B",
    [NODE_WEIGHTS] = "weights< %n> of %s %b",
    [NODE_SUBMODEL] = "submodel %n of %s %b",
    [NODE_SUITE] = "suite %n of %s %b",
    [NODE_CRAWL] = "crawl %n %b",
    [NODE_MERGE] = "merge %n %b",
    [NODE_MUTATION] = "mutation %n %b",
    [NODE_VAR] = "var %n<: %t>%=",
    [NODE_MEMO] = "memo %n<: %t>%=",
    [NODE_INVARIANT] = "invariant %v",
    [NODE_BOUND] = "bound %v",
    [NODE_STATE] = "%fstate %n< %B>",
    [NODE_ON] = "%fon %n%(< when %s>%@%-< %b>",
    [NODE_ENTER] = "enter %b",
    [NODE_RENAME] = "rename %s to %n",
    [NODE_JOIN] = "join %s into %v",
    [NODE_REMOVE] = "remove %s",
    [NODE_COVER] = "cover%i",
    [NODE_BY] = "%s by %v",
    [NODE_REACH] = "reach%i",
    [NODE_MAXIMIZE] = "maximize %v",
    [NODE_MINIMIZE] = "minimize %v",
    [NODE_STEP] = "%p%i%-",
    [NODE_ASSIGN] = "%p%=",
    [NODE_EXPECT] = "expect %v%i",
    [NODE_FOR] = "for %o %b",
    [NODE_RETURN] = "return< %v>",
    [NODE_WITH] = "with %n %b",
    [NODE_PARAMETER] = "%n: %t<%=>",
    [NODE_EACH] = "%n in %v",
    [NODE_ENTRY] = "%n: %v",
    [NODE_WHEN] = "%s when %v",
    [NODE_LIST_TYPE] = "[%t]",
    [NODE_GENERIC_TYPE] = "%n[%T]",
    [NODE_INTERPOLATION] = "${%v}",
};

static void print_pattern(Layout *out, const Node *node, const char *pattern);

static const Node *slot_of(const Node *node, char letter) {
  switch (letter) {
  case 'n':
    return node->name;
  case 's':
    return node->subject;
  case 't':
    return node->type;
  case 'o':
    return node->other;
  case 'b':
  case 'B':
    return node->body;
  default:
    return node->value;
  }
}

static void print_routine(Layout *out, const Node *routine) {
  if (routine->other) {
    print_pattern(out, routine, "%o.");
    print_field_name(out, routine->name);
  } else {
    print_name(out, routine->name);
  }
  bool is_called =
      !routine->other && (routine->kind == NODE_FUNCTION || routine->kind == NODE_QUERY);
  if (has_contents(routine) || is_called || (routine->flags & FLAG_PARENTHESIZED))
    print_list(out, routine, LIST_ROUND);
  print_text(out, routine->type ? " -> " : "");
  print_pattern(out, routine, "<%t>< %b><%=>< from %s>");
}

// What starts a step or an assignment, where `with` and `return` would start another statement.
static void print_place(Layout *out, const Node *place) {
  if (place->kind == NODE_NAME) {
    TokenKind word = token_of_word(place->text);
    (word == TOKEN_WITH || word == TOKEN_RETURN ? print_quoted_name : print_name)(out, place);
  } else if (place->kind == NODE_FIELD) {
    print_place(out, place->subject);
    print_text(out, ".");
    print_field_name(out, place->name);
  } else if (place->kind == NODE_INDEX) {
    print_place(out, place->subject);
    print_pattern(out, place, "[%v]");
  } else {
    print_any(out, place);
  }
}

static void print_outcomes(Layout *out, const Node *outcomes) {
  layout_open(out, GROUP_CONTINUATION);
  for_nodes (outcome, outcomes) {
    layout_wrap(out);
    print_text(out, outcome == outcomes ? "-> " : "| ");
    print_any(out, outcome);
  }
  layout_close(out);
}

static void print_modifiers(Layout *out, uint16_t flags) {
  print_text(out, flags & FLAG_START ? "start " : "");
  print_text(out, flags & FLAG_END ? "end " : "");
  print_text(out, flags & FLAG_MODAL ? "modal " : "");
  print_text(out, flags & FLAG_OVERRIDE ? "override " : "");
}

// Generated models, states and tests look alike, however little some of them hold.
static void print_tall_body(Layout *out, const Node *body) {
  layout_open(out, GROUP_BODY);
  if (is_generated(body) && body->items)
    layout_force(out);
  print_list_in_group(out, body, LIST_BLOCK);
  layout_close(out);
}

static void print_slot(Layout *out, const Node *node, char letter) {
  switch (letter) {
  case 'n':
    if (node->kind == NODE_WEIGHTS && token_of_word(node->name->text) == TOKEN_OF)
      return print_quoted_name(out, node->name);
    return print_any(out, node->name);
  case 't':
    return print_type(out, node->type);
  case 'T':
    for_nodes (type, node->items) {
      print_type(out, type);
      print_text(out, type->next ? ", " : "");
    }
    return;
  case 'b':
    if (node->kind == NODE_SUITE)
      return print_list(out, node->body, LIST_SUITE);
    return print_any(out, node->body);
  case 'B':
    return print_tall_body(out, node->body);
  case '=':
    return print_assigned(out,
                          !node->op                  ? " ="
                          : node->op == OPERATOR_ADD ? " +="
                                                     : " -=",
                          node->value);
  case 'i':
    return print_series(out, node->items, node->kind == NODE_EXPECT);
  case '{':
    return print_list(out, node, LIST_BRACES);
  case '(':
    if (has_contents(node))
      print_list(out, node, LIST_ROUND);
    return;
  case '@':
    for_nodes (tag, node->tags) {
      print_text(out, " ");
      print_tag(out, tag);
    }
    return;
  case '-':
    return print_outcomes(out, node->other);
  case 'f':
    return print_modifiers(out, node->flags);
  case 'p':
    return print_place(out, node->kind == NODE_STEP ? node->name : node->subject);
  case 'r':
    return print_routine(out, node);
  default:
    return print_any(out, slot_of(node, letter));
  }
}

static void print_pattern(Layout *out, const Node *node, const char *pattern) {
  for (const char *at = pattern; *at; at++) {
    if (*at == '%')
      print_slot(out, node, *++at);
    else if (*at == '<' && !slot_of(node, strchr(at, '%')[1]))
      at = strchr(at, '>');
    else if (*at != '<' && *at != '>')
      g_string_append_c(layout_text(out), *at);
  }
}

// The blocks of an `if` are all on one line, or all broken.
static void print_if(Layout *out, const Node *node) {
  layout_open(out, GROUP_BODY);
  for (; node && node->kind == NODE_IF; node = node->other) {
    print_pattern(out, node, "if %s ");
    print_list_in_group(out, node->body, LIST_BLOCK);
    print_text(out, node->other ? " else " : "");
  }
  if (node)
    print_list_in_group(out, node, LIST_BLOCK);
  layout_close(out);
}

// What did not parse is shown by its first line.
static void print_error(Layout *out, Span span) {
  const char *text = span.source ? span.source->text + span.start : "";
  g_string_append_len(layout_text(out), text, MIN(strcspn(text, "\r\n"), span.end - span.start));
}

void print_any(Layout *out, const Node *node) {
  if (PATTERNS[node->kind])
    print_pattern(out, node, PATTERNS[node->kind]);
  else if (node->kind == NODE_ERROR)
    print_error(out, node->span);
  else if (node->kind == NODE_FILE)
    print_file(out, node);
  else if (node->kind == NODE_BLOCK)
    print_list(out, node, LIST_BLOCK);
  else if (node->kind == NODE_IF)
    print_if(out, node);
  else if (node->kind == NODE_TAG)
    print_tag(out, node);
  else
    print_expression(out, node);
}

void print_node(GString *out, const Node *node) {
  size_t before = out->len;
  Layout *layout = layout_create();
  // A part of a statement is wanted for a message, which has no use for line breaks.
  bool one_line = node->kind >= NODE_PARAMETER;
  if (one_line)
    layout_open(layout, GROUP_UNBROKEN);
  print_any(layout, node);
  if (one_line)
    layout_close(layout);
  layout_finish(layout, out);
  if (node->kind == NODE_FILE && out->len > before)
    g_string_append_c(out, '\n');
}

const char *print_to_text(Arena *arena, const Node *node) {
  g_autoptr(GString) text = g_string_new(nullptr);
  print_node(text, node);
  return arena_text(arena, text->str, text->len);
}
