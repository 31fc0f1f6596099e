// The keys of a US keyboard, by the names that `press` takes.
#pragma once

#include "base/arena.h"

#include <stdint.h>

// The values are DevTools's.
typedef enum : uint8_t {
  MODIFIER_NONE = 0,
  MODIFIER_ALT = 1,
  MODIFIER_CONTROL = 2,
  MODIFIER_META = 4,
  MODIFIER_SHIFT = 8,
} Modifier;

// The first three are the `key`, `code` and `keyCode` of a KeyboardEvent.
typedef struct {
  const char *name, *code;
  int number;
  gunichar webdriver; // the character that stands for it in WebDriver
  const char *text;   // what it types, or null
  Modifier modifier;  // what it is, if it is one
  bool shifted;       // Shift is needed to type it
} Key;

typedef struct {
  Key key;
  bool down;
  uint8_t modifiers; // those that are held once this has happened
} KeyEvent;

typedef struct {
  KeyEvent *events;
  size_t count;
} Chord;

// The presses and releases of "Enter", "é" or "Control+Shift+Z". If it has no events, `*unknown` is
// the part that names no key.
Chord chord_parse(Arena *arena, const char *text, const char **unknown);
