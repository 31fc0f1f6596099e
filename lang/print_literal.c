// Names, tags and strings, quoted and escaped so that any text reads back as it was.
#include "lang/printer.h"

#include <string.h>

// Whether a reader could overlook the character, or take it for a space.
static bool needs_code(gunichar code) {
  return code < 0x80 ? g_ascii_iscntrl(code)
                     : character_is_hidden(code) || g_unichar_isspace(code) || code == 0xAD;
}

// `more` says that text follows, which might start with the `{` that makes a `$` special.
static void append_escaped(GString *out, const char *text, char quote, bool more) {
  for (Character next; *text; text += next.length) {
    next = character_at(text);
    bool interpolates = quote == '"' && *text == '$' && (text[1] == '{' || (more && !text[1]));
    if (*text == quote || *text == '\\' || interpolates)
      g_string_append_c(g_string_append_c(out, '\\'), *text);
    else if (*text == '\n' || *text == '\r' || *text == '\t')
      g_string_append(out, *text == '\n' ? "\\n" : *text == '\r' ? "\\r" : "\\t");
    else if (!next.valid)
      g_string_append_unichar(out, 0xFFFD);
    else if (needs_code(next.code))
      g_string_append_printf(out, "\\u{%X}", next.code);
    else if (next.length == 1)
      g_string_append_c(out, *text);
    else
      g_string_append_len(out, text, next.length);
  }
}

static void print_quoted(Layout *out, const char *text, char quote) {
  append_escaped(g_string_append_c(layout_text(out), quote), text, quote, false);
  g_string_append_c(layout_text(out), quote);
}

static void print_word(Layout *out, const char *text, bool plain) {
  if (plain && g_utf8_validate(text, -1, nullptr))
    print_text(out, text);
  else
    print_quoted(out, text, '`');
}

void print_name(Layout *out, const Node *name) {
  print_word(out, name->text, token_is_name(token_of_word(name->text)));
}

void print_quoted_name(Layout *out, const Node *name) {
  print_word(out, name->text, false);
}

void print_field_name(Layout *out, const Node *name) {
  print_word(out, name->text, token_of_word(name->text) != TOKEN_INVALID);
}

void print_tag(Layout *out, const Node *tag) {
  print_text(out, "@");
  print_word(out, tag->text, token_is_tag(tag->text));
}

static bool can_be_raw(const char *text) {
  for (Character next; *text; text += next.length) {
    next = character_at(text);
    if (*text == '\'' || !next.valid || needs_code(next.code))
      return false;
  }
  return true;
}

// Selectors and patterns read better without escapes.
void print_string(Layout *out, const Node *string) {
  bool raw = (string->flags & FLAG_RAW) || (is_generated(string) && strpbrk(string->text, "\"\\"));
  if (raw && can_be_raw(string->text))
    g_string_append_printf(layout_text(out), "'%s'", string->text);
  else
    print_quoted(out, string->text, '"');
}

void print_template(Layout *out, const Node *template) {
  layout_open(out, GROUP_UNBROKEN);
  print_text(out, "\"");
  for_nodes (part, template->items) {
    if (part->kind == NODE_STRING)
      append_escaped(layout_text(out), part->text, '"',
                     part->next && part->next->kind == NODE_STRING);
    else
      print_any(out, part);
  }
  print_text(out, "\"");
  layout_close(out);
}
