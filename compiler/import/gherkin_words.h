// Gherkin's words, in each spoken language.
#pragma once

#include "compiler/import/importer.h"

typedef enum : uint8_t {
  WORD_FEATURE,
  WORD_RULE,
  WORD_BACKGROUND,
  WORD_SCENARIO,
  WORD_EXAMPLES,
  WORD_STEP,
  WORD_CONJUNCTION, // a step with the role of the one before
} WordKind;

typedef struct Word {
  const char *text; // with the `:` of a title, and with a step's space if its language has one
  size_t length;
  WordKind kind;
  StepRole role;
  Comments *comments; // the word, to stand beside each step that it starts
  struct Word *next;
} Word;

// By their first byte, and then the longest first.
typedef struct {
  Word *words[256];
} Dialect;

// Null, after an error at `span`, if the language is not known.
const Dialect *gherkin_dialect(Importer *importer, const char *language, Span span);

// The word that `text` starts with, or null.
const Word *gherkin_word(const Dialect *dialect, const char *text, size_t length);
