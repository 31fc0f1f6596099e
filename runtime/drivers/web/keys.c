#include "runtime/drivers/web/keys.h"

#include <string.h>

static const Key NAMED_KEYS[] = {
    {"Backspace", "Backspace", 8, 0xE003},
    {"Tab", "Tab", 9, 0xE004},
    {"Enter", "Enter", 13, 0xE006, "\r"},
    {"Shift", "ShiftLeft", 16, 0xE008, .modifier = MODIFIER_SHIFT},
    {"Control", "ControlLeft", 17, 0xE009, .modifier = MODIFIER_CONTROL},
    {"Alt", "AltLeft", 18, 0xE00A, .modifier = MODIFIER_ALT},
    {"Pause", "Pause", 19, 0xE00B},
    {"Escape", "Escape", 27, 0xE00C},
    {"PageUp", "PageUp", 33, 0xE00E},
    {"PageDown", "PageDown", 34, 0xE00F},
    {"End", "End", 35, 0xE010},
    {"Home", "Home", 36, 0xE011},
    {"ArrowLeft", "ArrowLeft", 37, 0xE012},
    {"ArrowUp", "ArrowUp", 38, 0xE013},
    {"ArrowRight", "ArrowRight", 39, 0xE014},
    {"ArrowDown", "ArrowDown", 40, 0xE015},
    {"Insert", "Insert", 45, 0xE016},
    {"Delete", "Delete", 46, 0xE017},
    {"Meta", "MetaLeft", 91, 0xE03D, .modifier = MODIFIER_META},
};

static const char *const ALIASES[][2] = {
    {"Return", "Enter"},   {"Esc", "Escape"},       {"Del", "Delete"},   {"Ctrl", "Control"},
    {"Option", "Alt"},     {"Cmd", "Meta"},         {"Command", "Meta"}, {"Space", " "},
    {"Left", "ArrowLeft"}, {"Right", "ArrowRight"}, {"Up", "ArrowUp"},   {"Down", "ArrowDown"},
};

// What each key types without Shift and with it.
static const struct {
  char plain, shifted;
  const char *code;
  int number;
} SIGNS[] = {
    {' ', ' ', "Space", 32},         {'0', ')', "Digit0", 48},      {'1', '!', "Digit1", 49},
    {'2', '@', "Digit2", 50},        {'3', '#', "Digit3", 51},      {'4', '$', "Digit4", 52},
    {'5', '%', "Digit5", 53},        {'6', '^', "Digit6", 54},      {'7', '&', "Digit7", 55},
    {'8', '*', "Digit8", 56},        {'9', '(', "Digit9", 57},      {';', ':', "Semicolon", 186},
    {'=', '+', "Equal", 187},        {',', '<', "Comma", 188},      {'-', '_', "Minus", 189},
    {'.', '>', "Period", 190},       {'/', '?', "Slash", 191},      {'`', '~', "Backquote", 192},
    {'[', '{', "BracketLeft", 219},  {'\\', '|', "Backslash", 220}, {'\'', '"', "Quote", 222},
    {']', '}', "BracketRight", 221},
};

static Key character_key(Arena *arena, gunichar character, uint8_t modifiers) {
  Key key = {.code = ""};
  bool shift = modifiers & MODIFIER_SHIFT;
  if (character < 128 && g_ascii_isalpha(character)) {
    key.number = (unsigned char)g_ascii_toupper((char)character);
    key.code = arena_printf(arena, "Key%c", key.number);
    // People write "Control+A" and do not mean Shift.
    if (modifiers)
      character = shift ? key.number : g_ascii_tolower((char)character);
    key.shifted = g_ascii_isupper(character);
  }
  for (size_t i = 0; i < G_N_ELEMENTS(SIGNS); i++)
    if (character == (gunichar)SIGNS[i].plain || character == (gunichar)SIGNS[i].shifted) {
      character = shift ? (gunichar)SIGNS[i].shifted : character;
      key.code = SIGNS[i].code;
      key.number = SIGNS[i].number;
      key.shifted = character != (gunichar)SIGNS[i].plain;
    }
  char bytes[6];
  key.name = key.text = arena_text(arena, bytes, g_unichar_to_utf8(character, bytes));
  key.webdriver = character;
  return key;
}

// Its name is null if there is no such key.
static Key find_key(Arena *arena, const char *name, uint8_t modifiers) {
  for (size_t i = 0; i < G_N_ELEMENTS(ALIASES); i++)
    if (g_ascii_strcasecmp(name, ALIASES[i][0]) == 0)
      name = ALIASES[i][1];
  if (g_utf8_strlen(name, -1) == 1 && !g_unichar_iscntrl(g_utf8_get_char(name)))
    return character_key(arena, g_utf8_get_char(name), modifiers);
  for (size_t i = 0; i < G_N_ELEMENTS(NAMED_KEYS); i++)
    if (g_ascii_strcasecmp(name, NAMED_KEYS[i].name) == 0)
      return NAMED_KEYS[i];
  guint64 number;
  if (g_ascii_toupper(name[0]) == 'F' &&
      g_ascii_string_to_unsigned(name + 1, 10, 1, 12, &number, nullptr)) {
    name = arena_printf(arena, "F%d", (int)number);
    return (Key){name, name, 111 + (int)number, 0xE030 + (gunichar)number};
  }
  return (Key){};
}

Chord chord_parse(Arena *arena, const char *text, const char **unknown) {
  Chord chord = {};
  uint8_t modifiers = 0;
  for (const char *part = text;;) {
    // A plus sign where a key should start is that key.
    const char *end = *part ? strchrnul(part + 1, '+') : part;
    char *name = arena_text(arena, part, end - part);
    Key key = find_key(arena, name[0] && name[1] ? g_strstrip(name) : name, modifiers);
    if (!key.name) {
      *unknown = name;
      return (Chord){};
    }
    modifiers |= key.modifier;
    if (modifiers & ~MODIFIER_SHIFT)
      key.text = nullptr;
    arena_push(arena, chord.events, chord.count, (KeyEvent){key, true, modifiers});
    if (!*end)
      break;
    part = end + 1;
  }
  for (size_t i = chord.count; i-- > 0;) {
    Key key = chord.events[i].key;
    modifiers &= ~key.modifier;
    arena_push(arena, chord.events, chord.count, (KeyEvent){key, false, modifiers});
  }
  return chord;
}
