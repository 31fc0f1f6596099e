// Diagnostics as text for a terminal. Nothing that a script holds reaches the terminal as a
// control character, and the marks line up under tabs and wide characters.
#include "lang/diagnostics.h"

#include <stdio.h>

static constexpr int EXCERPT_WIDTH = 110; // the most of a line that is shown
static constexpr int EXCERPT_LEAD = 40;   // how much of a longer line is shown before the span
static constexpr int TAB_WIDTH = 4;

static const char BOLD[] = "1", RED[] = "1;31", GREEN[] = "1;32", YELLOW[] = "1;33",
                  BLUE[] = "1;34", CYAN[] = "1;36";

typedef struct {
  GString *out;
  bool colour;
  int gutter; // the width of the largest line number
} Renderer;

static void start_style(const Renderer *renderer, const char *style) {
  if (renderer->colour)
    g_string_append_printf(renderer->out, "\x1B[%sm", style);
}

static void end_style(const Renderer *renderer) {
  start_style(renderer, "0");
}

static void repeat(GString *out, char character, int count) {
  for (int i = 0; i < count; i++)
    g_string_append_c(out, character);
}

// Appends a visible form of the character, and returns the columns that it takes.
static int show_character(GString *out, Character character) {
  size_t before = out->len;
  if (!character.valid) {
    g_string_append_printf(out, "<%02X>", character.code);
  } else if (character.code == '\t') {
    repeat(out, ' ', TAB_WIDTH);
  } else if (character_is_hidden(character.code)) {
    g_string_append_printf(out, "<U+%04X>", character.code);
  } else {
    g_string_append_unichar(out, character.code);
    return g_unichar_iszerowidth(character.code) ? 0 : 1 + g_unichar_iswide(character.code);
  }
  return out->len - before;
}

void show_text(GString *out, const char *text, int indent) {
  for (Character character; *text; text += character.length) {
    character = character_at(text);
    if (*text != '\n') {
      show_character(out, character);
    } else if (text[1]) {
      g_string_append_c(out, '\n');
      repeat(out, ' ', text[1] == '\n' ? 0 : indent);
    }
  }
}

static void show_gutter(const Renderer *renderer, uint32_t line) {
  start_style(renderer, BLUE);
  g_string_append_printf(renderer->out, " %*.0u |", renderer->gutter, line);
  end_style(renderer);
}

static void show_excerpt(const Renderer *renderer, Span span, const char *style) {
  const Source *source = span.source;
  uint32_t line = source_line(source, span.start), at = source->line_starts[line - 1];
  uint32_t end = line < source->line_count ? source->line_starts[line] : source->length;
  while (end > at && (source->text[end - 1] == '\n' || source->text[end - 1] == '\r'))
    end--;

  g_autoptr(GString) shown = g_string_new(nullptr);
  if (span.start > at + EXCERPT_WIDTH - EXCERPT_LEAD / 2 && end > at + EXCERPT_WIDTH) {
    at = MIN(span.start, end) - EXCERPT_LEAD;
    for (int i = 0; i < 3 && (source->text[at] & 0xC0) == 0x80; i++)
      at++;
    g_string_append(shown, "...");
  }
  int before = shown->len, marked = 0, after = 0;
  while (at < end && (before + marked + after < EXCERPT_WIDTH || at <= span.start) &&
         shown->len < 16 * EXCERPT_WIDTH) {
    Character character = character_at(source->text + at);
    *(at < span.start ? &before
      : at < span.end ? &marked
                      : &after) += show_character(shown, character);
    at += character.length;
  }

  GString *out = renderer->out;
  show_gutter(renderer, line);
  g_string_append_printf(out, "%s%s%s\n", shown->len ? " " : "", shown->str, at < end ? "..." : "");
  show_gutter(renderer, 0);
  repeat(out, ' ', before + 1);
  start_style(renderer, style);
  repeat(out, '^', MAX(marked, 1));
  end_style(renderer);
  g_string_append_c(out, '\n');
}

// One part of a diagnostic. The parts that have no place hang under the first.
static void show_part(const Renderer *renderer, Span span, const char *label, const char *style,
                      const char *text, bool first) {
  GString *out = renderer->out;
  if (span.source) {
    Position position = source_position(span.source, span.start);
    start_style(renderer, BOLD);
    show_text(out, span.source->path, 0);
    g_string_append_printf(out, ":%u:%u: ", position.line, position.column);
    end_style(renderer);
  } else if (!first) {
    g_string_append(out, "  ");
  }
  start_style(renderer, style);
  g_string_append_printf(out, "%s:", label);
  end_style(renderer);
  g_string_append_c(out, ' ');
  if (first)
    start_style(renderer, BOLD);
  show_text(out, text, 4);
  if (first)
    end_style(renderer);
  g_string_append_c(out, '\n');
  if (span.source)
    show_excerpt(renderer, span, style);
}

static int line_number_width(Span span) {
  return span.source ? snprintf(nullptr, 0, "%u", source_line(span.source, span.start)) : 0;
}

void diagnostic_render(GString *out, const Diagnostic *diagnostic, bool colour) {
  Renderer renderer = {out, colour, MAX(3, line_number_width(diagnostic->span))};
  for (size_t i = 0; i < diagnostic->note_count; i++)
    renderer.gutter = MAX(renderer.gutter, line_number_width(diagnostic->notes[i].span));

  bool error = diagnostic->severity == SEVERITY_ERROR;
  show_part(&renderer, diagnostic->span, error ? "error" : "warning", error ? RED : YELLOW,
            diagnostic->message, true);
  for (size_t i = 0; i < diagnostic->note_count; i++)
    show_part(&renderer, diagnostic->notes[i].span, "note", CYAN, diagnostic->notes[i].text, false);
  if (diagnostic->hint)
    show_part(&renderer, (Span){}, "hint", GREEN, diagnostic->hint, false);
}
