// Locators as widgets. One whose strategy is known only in a run is left to `locate` or
// `locate_selector` of stdlib/imported.mbt.
#include "compiler/import/commands.h"

typedef struct {
  const char *name, *function;
} Strategy;

// With no function, it has no translation.
static const Strategy SELENIUM[] = {
    {"id", "id"},
    {"css", "css"},
    {"xpath", "xpath"},
    {"name", "by_name"},
    {"class", "by_class"},
    {"tag", "css"},
    {"link", "link"},
    {"linkText", "link"},
    {"partial link", "by_link_part"},
    {"partialLinkText", "by_link_part"},
    {"identifier", "named"},
    {"default", "named"},
    {"data", "by_data"},
    {"accessibility_id", "by_description"},
    {"text", "text"},
    {"dom"},
    {"jquery"},
    {"sizzle"},
    {"scLocator"},
    {"android"},
    {"ios"},
    {"predicate"},
    {"chain"},
    {},
};

static const Strategy PLAYWRIGHT[] = {
    {"id", "id"},
    {"css", "css"},
    {"xpath", "xpath"},
    {"text", "text"},
    {"data-testid", "by_test_id"},
    {"role"},
    {"element"},
    {"visible"},
    {},
};

// The text that a string or a template starts with.
static const char *start_of(const Node *text) {
  const Node *first = text->kind == NODE_TEMPLATE ? text->items : text;
  return first->kind == NODE_STRING ? first->text : "";
}

static Node *without_start(Arena *arena, const Node *text, size_t length) {
  Node *rest = node_copy(arena, text), *first = rest->kind == NODE_TEMPLATE ? rest->items : rest;
  first->text += length;
  if (rest == first || *first->text)
    return rest;
  rest->items = first->next;
  return rest->items->next                       ? rest
         : rest->items->value->kind == NODE_NAME ? rest
                                                 : rest->items->value;
}

static bool holds(const Node *text, const char *part) {
  for_nodes (piece, text->kind == NODE_TEMPLATE ? text->items : text)
    if (piece->kind == NODE_STRING && strstr(piece->text, part))
      return true;
  return false;
}

// `*length` is that of `strategy=`, with its spaces.
static const Strategy *strategy_of(const Strategy *strategy, const char *text, const char *signs,
                                   size_t *length) {
  size_t end = strcspn(text, signs), name = end;
  while (name && text[name - 1] == ' ')
    name--;
  for (; end < strlen(text) && strategy->name; strategy++)
    if (strlen(strategy->name) == name && g_ascii_strncasecmp(strategy->name, text, name) == 0) {
      *length = end + 1 + strspn(text + end + 1, " ");
      return strategy;
    }
  return nullptr;
}

static bool is_xpath(const char *text) {
  return g_str_has_prefix(text + strspn(text, "("), "//");
}

static Node *with_kind(Arena *arena, const char *function, Node *text, const char *kind) {
  text = node_copy(arena, text);
  return make_call(arena, function, kind ? NODES(text, make_string(arena, kind)) : text);
}

static Node *selenium_widget(Arena *arena, Library library, Node *text, const char *kind) {
  const char *start = start_of(text);
  size_t length;
  const Strategy *strategy = strategy_of(SELENIUM, start, ":=", &length);
  if (holds(text, " >> "))
    return with_kind(arena, "locate", text, kind);
  if (is_xpath(start))
    return with_kind(arena, "xpath", text, nullptr);
  if (strategy)
    return strategy->function
               ? make_call(arena, strategy->function, without_start(arena, text, length))
               : nullptr;
  if (text->kind != NODE_STRING)
    return with_kind(arena, "locate", text, kind);
  if (library == LIBRARY_TABLE && (*start == '#' || *start == '.' || strchr(start, '[')))
    return with_kind(arena, "css", text, nullptr);
  if (library == LIBRARY_APPIUM)
    return with_kind(arena, "id", text, nullptr);
  return with_kind(arena, "named", text, library == LIBRARY_TABLE && !kind ? "any" : kind);
}

static Node *text_widget(Arena *arena, Node *text) {
  const char *start = start_of(text);
  size_t length = strlen(start);
  if (*start == '/')
    return nullptr;
  if (*start != '"' && *start != '\'')
    return make_call(arena, "text", text);
  if (text->kind != NODE_STRING)
    return make_call(arena, "text", make_call(arena, "unquoted", text));
  return make_call(arena, "text",
                   make_string(arena, arena_text(arena, start + 1, length - MIN(length, 2))));
}

static Node *playwright_part(Arena *arena, Node *text) {
  const char *start = start_of(text);
  size_t length = 0;
  const Strategy *strategy = strategy_of(PLAYWRIGHT, start, "=", &length);
  const char *function = strategy                                           ? strategy->function
                         : is_xpath(start) || g_str_has_prefix(start, "..") ? "xpath"
                         : *start == '"' || *start == '\''                  ? "text"
                                                                            : "css";
  if (!function)
    return nullptr;
  Node *value = without_start(arena, text, length);
  if (g_str_equal(function, "text"))
    return text_widget(arena, value);
  bool only_playwright =
      holds(text, ":has-text(") || holds(text, ":text") || holds(text, ":visible");
  return only_playwright && g_str_equal(function, "css") ? nullptr
                                                         : make_call(arena, function, value);
}

// `a >> b` finds `b` in `a`, and `a >>> b` in the frame `a`.
static Node *playwright_widget(Arena *arena, Node *text) {
  if (text->kind != NODE_STRING)
    return *start_of(text) && !holds(text, ">>")
               ? playwright_part(arena, text)
               : with_kind(arena, "locate_selector", text, nullptr);
  g_auto(GStrv) parts = g_strsplit(text->text, ">>", IMPORT_DEPTH_LIMIT);
  Node *widget = nullptr;
  for (char **each = parts; *each; each++) {
    bool in_frame = **each == '>';
    const char *part = g_strstrip(*each + in_frame);
    if (widget && g_str_has_prefix(part, "nth=")) {
      Node *index = term_as(arena, term_text(arena, part + 4), SORT_INT);
      if (!index)
        return nullptr;
      widget = make_method(arena, widget, "nth", index);
      continue;
    }
    Node *inner = playwright_part(arena, node_string(arena, part));
    if (!inner)
      return nullptr;
    if (widget && !in_frame && g_str_equal(called_name(inner), "xpath") &&
        *inner->items->text == '/')
      inner->items->text = arena_printf(arena, ".%s", inner->items->text);
    widget = widget ? make_method(arena, widget, "find", inner) : inner;
  }
  return widget;
}

Node *locator_widget(Arena *arena, Library library, Node *text, const char *kind) {
  if (text->kind == NODE_STRING && g_ascii_strcasecmp(text->text, "none") == 0)
    return make_call(arena, "focused", nullptr);
  Node *widget = library == LIBRARY_BROWSER ? playwright_widget(arena, text)
                                            : selenium_widget(arena, library, text, kind);
  if (!widget || g_str_equal(called_name(widget), "id") || g_str_equal(called_name(widget), "nth"))
    return widget;
  return make_method(arena, widget, "nth", make_int(arena, 0));
}
