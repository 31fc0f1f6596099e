// Errors and warnings about a script. They are collected, never printed: the caller renders them.
#pragma once

#include "lang/source.h"

typedef enum { SEVERITY_ERROR, SEVERITY_WARNING } Severity;

// More about a diagnostic. A note with a span shows that line too; its text may have many lines.
typedef struct {
  Span span;
  const char *text;
} Note;

typedef struct {
  Arena *arena;
  Severity severity;
  Span span;
  const char *message;
  Note *notes;
  size_t note_count;
  const char *hint; // what to do about it, or null
  Span fix_span;    // an edit that an editor can apply, if `fix` is set
  const char *fix;
} Diagnostic;

typedef struct {
  Arena *arena;
  Diagnostic **items;
  size_t count, error_count;
  GHashTable *listed; // private; start with `(Diagnostics){arena}`
} Diagnostics;

// Adds a diagnostic. One that repeats the span and message of another is not listed twice.
[[gnu::format(printf, 3, 4), gnu::returns_nonnull]] Diagnostic *
diagnose_error(Diagnostics *diagnostics, Span span, const char *format, ...);
[[gnu::format(printf, 3, 4), gnu::returns_nonnull]] Diagnostic *
diagnose_warning(Diagnostics *diagnostics, Span span, const char *format, ...);

[[gnu::format(printf, 2, 3)]] void diagnostic_hint(Diagnostic *diagnostic, const char *format, ...);
[[gnu::format(printf, 3, 4)]] void diagnostic_note(Diagnostic *diagnostic, Span span,
                                                   const char *format, ...);
void diagnostic_fix(Diagnostic *diagnostic, Span span, const char *replacement);

// Orders by file, then by place.
void diagnostics_sort(Diagnostics *diagnostics);

// Appends `file:line:column: error: message`, the marked source line, the notes and the hint.
void diagnostic_render(GString *out, const Diagnostic *diagnostic, bool colour);

// Appends text with nothing in it that a terminal would act on. Later lines are indented.
void show_text(GString *out, const char *text, int indent);

// The search for the name that a misspelt one stands for: set `written`, then consider each
// candidate.
typedef struct {
  const char *written;
  const char *best; // null while nothing is close
  int distance;
} Spelling;

void spelling_consider(Spelling *spelling, const char *candidate);

// Adds "did you mean `best`?" and its fix. False, and nothing is added, if nothing was close.
bool diagnostic_suggest(Diagnostic *diagnostic, const Spelling *spelling);
