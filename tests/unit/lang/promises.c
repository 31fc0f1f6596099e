#include "tests/unit/lang/promises.h"

#include "lang/print.h"

#include <stdio.h>
#include <string.h>

static void require(bool holds, const char *promise, const Source *source, const char *detail) {
  if (holds)
    return;
  fprintf(stderr, "---- script\n%.5000s\n---- detail\n%.5000s\n", source->text, detail);
  g_error("broken promise: %s", promise);
}

int count_comments(const Node *node) {
  int count = 0;
  for (CommentPlace place = 0; place < COMMENT_PLACES; place++)
    for (const Comment *comment = node_comments(node, place); comment; comment = comment->next)
      count++;
  for (size_t slot = 0; slot < G_N_ELEMENTS(node->slots); slot++)
    for_nodes (child, node->slots[slot])
      count += count_comments(child);
  return count;
}

static bool lies_in(Span span, const Source *source) {
  return span.source == source && span.start <= span.end && span.end <= source->length;
}

static void check_tree(const Node *node, const Source *source, int depth, bool has_errors) {
  require(depth <= TREE_DEPTH_LIMIT, "a tree's depth is limited", source, "");
  require(lies_in(node->span, source), "a node has a place", source, "");
  require(has_errors || node->kind != NODE_ERROR, "what does not parse is reported", source, "");
  for (size_t slot = 0; slot < G_N_ELEMENTS(node->slots); slot++)
    for_nodes (child, node->slots[slot])
      check_tree(child, source, depth + 1, has_errors);
}

static void check_errors(const Diagnostics *diagnostics, const Source *source) {
  require(diagnostics->count <= SYNTAX_ERROR_LIMIT + 1, "errors are limited", source, "");
  g_autoptr(GString) shown = g_string_new(nullptr);
  for (size_t i = 0; i < diagnostics->count; i++) {
    const Diagnostic *error = diagnostics->items[i];
    require(lies_in(error->span, source), "an error has a place", source, error->message);
    require(!error->fix || lies_in(error->fix_span, source), "a fix has a place", source,
            error->message);
    diagnostic_render(shown, error, false);
  }
  require(g_utf8_validate(shown->str, shown->len, nullptr) && !strchr(shown->str, '\x1B'),
          "errors are plain text", source, shown->str);
}

static void check_printing(Arena *arena, const Node *file, const Source *source) {
  const char *printed = print_to_text(arena, file);
  Diagnostics diagnostics = {arena};
  Node *again = parse_file(arena, source_new(arena, "", printed, strlen(printed)), &diagnostics);
  // The parentheses that the printer adds count as nesting.
  if (diagnostics.count && strstr(diagnostics.items[0]->message, "deeper than the limit"))
    return;
  require(!diagnostics.count, "what is printed parses", source, printed);
  require(node_equal(file, again), "printing keeps the meaning", source, printed);
  require(count_comments(file) == count_comments(again), "printing keeps comments", source,
          printed);
  const char *reprinted = print_to_text(arena, again);
  require(g_str_equal(printed, reprinted), "printing twice is printing once", source,
          arena_printf(arena, "%s---- and then\n%s", printed, reprinted));
}

size_t check_promises(const char *text, size_t length) {
  g_autoptr(Arena) arena = arena_create();
  const Source *source = source_new(arena, "script.mbt", text, length);
  Diagnostics diagnostics = {arena}, expression_diagnostics = {arena};
  Node *file = parse_file(arena, source, &diagnostics);
  check_tree(file, source, 1, diagnostics.count);
  check_errors(&diagnostics, source);
  if (!diagnostics.count)
    check_printing(arena, file, source);

  Node *expression = parse_expression(arena, source, &expression_diagnostics);
  check_tree(expression, source, 1, expression_diagnostics.count);
  check_errors(&expression_diagnostics, source);
  return diagnostics.count;
}
