// What a declaration is and what it is for, as a hover and a list of completions show it.
#include "editors/lsp/server.h"

#include "lang/print.h"

static constexpr long VALUE_LENGTH = 80;

static const char *describe_value(Arena *arena, const Node *declaration) {
  NodeKind kind = declaration->kind;
  const char *word = kind == NODE_LET    ? "let "
                     : kind == NODE_VAR  ? "var "
                     : kind == NODE_MEMO ? "memo "
                                         : "";
  const Type *type = declared_type(declaration);
  const char *value = declaration->value ? print_to_text(arena, declaration->value) : "";
  bool short_enough = *value && g_utf8_strlen(value, -1) <= VALUE_LENGTH;
  return arena_printf(arena, "%s%s%s%s%s%s", word, print_to_text(arena, declaration->name),
                      type ? ": " : "", type ? type_spelling(arena, type) : "",
                      !short_enough       ? ""
                      : kind == NODE_EACH ? " in "
                                          : " = ",
                      short_enough ? value : "");
}

const char *describe_heading(Arena *arena, const Node *declaration) {
  Node heading = *declaration;
  heading.comments = nullptr;
  heading.flags &= ~FLAG_SPREAD;
  const Type *type = declared_type(declaration);
  switch (declaration->kind) {
  case NODE_LET:
  case NODE_VAR:
  case NODE_MEMO:
  case NODE_PARAMETER:
  case NODE_EACH:
    return describe_value(arena, declaration);
  case NODE_NAME:
    return arena_printf(arena, "%s.%s", type ? type_spelling(arena, type) : "",
                        print_to_text(arena, declaration));
  case NODE_KEYWORD:
  case NODE_FUNCTION:
  case NODE_QUERY:
  case NODE_ORACLE:
    heading.body = heading.value = heading.subject = nullptr;
    return arena_printf(arena, "%s%s%s", print_to_text(arena, &heading),
                        type && !heading.type ? " -> " : "",
                        type && !heading.type ? type_spelling(arena, type) : "");
  case NODE_STATE:
  case NODE_ON:
  case NODE_ENUM:
  case NODE_RECORD:
    heading.body = nullptr;
    return print_to_text(arena, &heading);
  default:
    Span span = declaration->span;
    uint32_t end = declaration->body ? declaration->body->span.start : span.end;
    return g_strstrip(arena_text(arena, span.source->text + span.start, end - span.start));
  }
}

static json_object *markup(const GString *text) {
  json_object *content = json_object_new_object();
  json_set_text(content, "kind", "markdown");
  json_set_text(content, "value", text->str);
  return content;
}

// A comment is plain text, but for its `code`: it cannot make a link, a picture or a tag.
static void append_comment(GString *out, const char *text) {
  while (*text) {
    size_t inside = *text == '`' ? strcspn(text + 1, "`\n") : 0;
    size_t length = inside && text[inside + 1] == '`' && text[inside + 2] != '`' ? inside + 2 : 1;
    if (length == 1 && strchr("\\`*_[<&#~|>", *text))
      g_string_append_c(out, '\\');
    g_string_append_len(out, text, length);
    text += length;
  }
}

json_object *describe_purpose(Arena *arena, const Node *declaration) {
  const char *comment = node_documentation(arena, declaration);
  g_autoptr(GString) text = g_string_new(nullptr);
  append_comment(text, comment ?: "");
  return comment ? markup(text) : nullptr;
}

json_object *handle_hover(Request *request) {
  Document *document = request->document;
  Mentions here = index_mentions_at(document_index(request->server, document), document->source,
                                    request->offset);
  if (here.count == 0)
    return nullptr;
  g_autoptr(GString) text = g_string_new(nullptr);
  // Where an `on` is declared, the other `on`s of its event say nothing about it.
  bool is_on = here.items[here.count - 1].declaration->kind == NODE_ON;
  for (size_t i = here.count; i-- > 0;) {
    const Node *declaration = here.items[i].declaration;
    if (is_on && i + 1 < here.count && declaration->kind == NODE_ON)
      continue;
    g_string_append_printf(text, "%s```mbt-model\n%s\n```\n", text->len ? "\n" : "",
                           describe_heading(request->arena, declaration));
    append_comment(text, node_documentation(request->arena, declaration) ?: "");
  }
  json_object *hover = json_object_new_object();
  json_set(hover, "contents", markup(text));
  json_set(hover, "range", range_of(request->server, here.items->name->span));
  return hover;
}
