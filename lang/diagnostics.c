#include "lang/diagnostics.h"

#include <string.h>

static guint hash_diagnostic(const void *key) {
  const Diagnostic *diagnostic = key;
  return g_str_hash(diagnostic->message) * 31 + diagnostic->span.start * 2654435761U +
         diagnostic->span.end + g_direct_hash(diagnostic->span.source);
}

static gboolean same_diagnostic(const void *first, const void *second) {
  const Diagnostic *a = first, *b = second;
  return a->span.source == b->span.source && a->span.start == b->span.start &&
         a->span.end == b->span.end && a->severity == b->severity &&
         g_str_equal(a->message, b->message);
}

// A repeat is handed back without being listed, so that its notes do not pile up on the first.
static Diagnostic *add(Diagnostics *diagnostics, Severity severity, Span span,
                       const char *message) {
  Arena *arena = diagnostics->arena;
  Diagnostic *diagnostic = arena_new(arena, Diagnostic, 1);
  *diagnostic = (Diagnostic){arena, severity, span, message};
  if (!diagnostics->listed)
    diagnostics->listed = arena_adopt(arena, g_hash_table_new(hash_diagnostic, same_diagnostic),
                                      (GDestroyNotify)g_hash_table_unref);
  if (g_hash_table_add(diagnostics->listed, diagnostic)) {
    arena_push(arena, diagnostics->items, diagnostics->count, diagnostic);
    diagnostics->error_count += severity == SEVERITY_ERROR;
  }
  return diagnostic;
}

Diagnostic *diagnose_error(Diagnostics *diagnostics, Span span, const char *format, ...) {
  va_list values;
  va_start(values, format);
  const char *message = arena_vprintf(diagnostics->arena, format, values);
  va_end(values);
  return add(diagnostics, SEVERITY_ERROR, span, message);
}

Diagnostic *diagnose_warning(Diagnostics *diagnostics, Span span, const char *format, ...) {
  va_list values;
  va_start(values, format);
  const char *message = arena_vprintf(diagnostics->arena, format, values);
  va_end(values);
  return add(diagnostics, SEVERITY_WARNING, span, message);
}

void diagnostic_hint(Diagnostic *diagnostic, const char *format, ...) {
  va_list values;
  va_start(values, format);
  diagnostic->hint = arena_vprintf(diagnostic->arena, format, values);
  va_end(values);
}

void diagnostic_note(Diagnostic *diagnostic, Span span, const char *format, ...) {
  va_list values;
  va_start(values, format);
  Note note = {span, arena_vprintf(diagnostic->arena, format, values)};
  va_end(values);
  arena_push(diagnostic->arena, diagnostic->notes, diagnostic->note_count, note);
}

void diagnostic_fix(Diagnostic *diagnostic, Span span, const char *replacement) {
  diagnostic->fix_span = span;
  diagnostic->fix = arena_text(diagnostic->arena, replacement, strlen(replacement));
}

static int compare_places(const void *first, const void *second, void *) {
  Span a = (*(Diagnostic *const *)first)->span, b = (*(Diagnostic *const *)second)->span;
  int files = g_strcmp0(a.source ? a.source->path : nullptr, b.source ? b.source->path : nullptr);
  return files ? files : (a.start > b.start) - (a.start < b.start);
}

void diagnostics_sort(Diagnostics *diagnostics) {
  if (diagnostics->count > 1) // GLib's sort is stable
    g_qsort_with_data(diagnostics->items, diagnostics->count, sizeof *diagnostics->items,
                      compare_places, nullptr);
}

static constexpr int LONGEST_SPELLING = 64;

// Lower-cases `text` into `letters`, and returns their number; or -1 if there are too many.
static int spell_out(const char *text, gunichar letters[static LONGEST_SPELLING]) {
  int count = 0;
  for (Character letter; *text; text += letter.length) {
    if (count == LONGEST_SPELLING)
      return -1;
    letter = character_at(text);
    letters[count++] = g_unichar_tolower(letter.code);
  }
  return count;
}

// The fewest insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`.
// Cell (i, j) holds the answer for their first i and j letters.
static int edit_distance(const gunichar *a, int a_count, const gunichar *b, int b_count) {
  int edits[LONGEST_SPELLING + 1][LONGEST_SPELLING + 1];
  int least = 0;
  for (int i = 0; i <= a_count; i++)
    for (int j = 0; j <= b_count; j++) {
      least = i + j;
      if (i && j)
        least = MIN(MIN(edits[i - 1][j], edits[i][j - 1]) + 1,
                    edits[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        least = MIN(least, edits[i - 2][j - 2] + 1);
      edits[i][j] = least;
    }
  return least;
}

void spelling_consider(Spelling *spelling, const char *candidate) {
  gunichar written[LONGEST_SPELLING], other[LONGEST_SPELLING];
  int written_count = spell_out(spelling->written, written);
  int other_count = spell_out(candidate, other);
  int allowed = MAX(written_count, other_count) / 3;
  if (written_count < 0 || other_count < 0 || ABS(written_count - other_count) > allowed ||
      g_str_equal(spelling->written, candidate))
    return;
  int distance = edit_distance(written, written_count, other, other_count);
  if (distance > allowed)
    return;
  // Ties go by the alphabet, so that the order of the candidates does not matter.
  if (!spelling->best || distance < spelling->distance ||
      (distance == spelling->distance && strcmp(candidate, spelling->best) < 0)) {
    spelling->best = candidate;
    spelling->distance = distance;
  }
}

bool diagnostic_suggest(Diagnostic *diagnostic, const Spelling *spelling) {
  if (!spelling->best)
    return false;
  diagnostic_hint(diagnostic, "did you mean `%s`?", spelling->best);
  diagnostic_fix(diagnostic, diagnostic->span, spelling->best);
  return true;
}
