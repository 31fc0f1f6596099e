#include "runtime/output/markup.h"

#include "lang/source.h"

constexpr gunichar CONTROL_PICTURES = 0x2400;
constexpr gunichar REPLACEMENT = 0xFFFD;

// A parser turns the line breaks and tabs of an attribute into spaces, unless they are references.
static void escape(GString *out, const char *text, const char *referred) {
  while (*text) {
    Character character = character_at(text);
    gunichar code = character.code;
    if (!character.valid || code == 0xFFFE || code == 0xFFFF)
      g_string_append_unichar(out, REPLACEMENT);
    else if (code == '&' || code == '<' || code == '>')
      g_string_append(out, code == '&' ? "&amp;" : code == '<' ? "&lt;" : "&gt;");
    else if (code < 0x80 && strchr(referred, (int)code))
      g_string_append_printf(out, "&#%u;", code);
    else if (code < ' ' && code != '\n' && code != '\t')
      g_string_append_unichar(out, CONTROL_PICTURES + code);
    else
      g_string_append_len(out, text, character.length);
    text += character.length;
  }
}

void markup_append(GString *out, const char *text) {
  escape(out, text, "\r");
}

void markup_attribute(GString *out, const char *name, const char *text) {
  g_string_append_printf(out, " %s=\"", name);
  escape(out, text, "\r\n\t\"'");
  g_string_append_c(out, '"');
}
