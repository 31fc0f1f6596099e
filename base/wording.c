#include "base/wording.h"

void append_number(GString *out, uint64_t number) {
  if (number >= 1000)
    append_number(out, number / 1000);
  g_string_append_printf(out, number >= 1000 ? ",%03u" : "%u", (unsigned)(number % 1000));
}

void append_count(GString *out, uint64_t count, const char *noun) {
  append_number(out, count);
  g_string_append_printf(out, " %s%s", noun, count == 1 ? "" : "s");
}

const char *number_spelling(Arena *arena, uint64_t number) {
  g_autoptr(GString) text = g_string_new(nullptr);
  append_number(text, number);
  return arena_text(arena, text->str, text->len);
}

const char *count_spelling(Arena *arena, uint64_t count, const char *noun) {
  g_autoptr(GString) text = g_string_new(nullptr);
  append_count(text, count, noun);
  return arena_text(arena, text->str, text->len);
}
