// Each encoder escapes its own choice of characters, so no list of a secret's encoded forms would
// be whole. A secret is instead a regular expression that lets each character be written in any
// way.
#include "base/mask.h"

// Less of a secret than this gives little away, and would match much else.
constexpr size_t FRAGMENT_LENGTH = 4;
// So much of its start is too much, if that is half of it or more.
constexpr size_t TELLING_LENGTH = 6;
// A longer secret, such as a private key, is found piece by piece: patterns have a limited size.
constexpr size_t PIECE_LENGTH = 64;

// Where a message has been shortened, perhaps in the middle of an escape.
#define CUT_OFF "(?:[%&\\\\][%\\\\#{\\w]{0,12})?(?=…)"

struct Mask {
  GMutex lock;
  GHashTable *secrets;
  GPtrArray *patterns;
};

Mask *mask_create() {
  Mask *mask = g_new0(Mask, 1);
  g_mutex_init(&mask->lock);
  mask->secrets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  mask->patterns = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);
  return mask;
}

void mask_free(Mask *mask) {
  g_mutex_clear(&mask->lock);
  g_hash_table_unref(mask->secrets);
  g_ptr_array_unref(mask->patterns);
  g_free(mask);
}

// The escaped forms come first, so that `&amp;` is not taken for `&`.
static void append_character(GString *pattern, const char *character) {
  gunichar code = g_utf8_get_char(character);
  g_string_append(pattern, "(?:");
  for (const char *byte = character; byte < g_utf8_next_char(character); byte++)
    g_string_append_printf(pattern, "%%(?:25)*%02X", (guchar)*byte);
  if (!g_ascii_isalnum(*character)) {
    g_string_append_printf(pattern, "|&#0*%u;|&#x0*%X;|&[a-z]+;|\\\\+u\\{?0*%X\\}?", code, code,
                           code);
    if (code > 0xFFFF)
      g_string_append_printf(pattern, "|\\\\+u%X\\\\+u%X", 0xD7C0 + (code >> 10),
                             0xDC00 + (code & 0x3FF));
  }
  // A page shows any run of white space as one space.
  if (g_unichar_isspace(code))
    g_string_append(pattern, "|\\+|\\\\+[nrt]|\\s|)");
  else
    g_string_append_printf(pattern, "|%s\\x{%X})", g_ascii_isalnum(*character) ? "" : "\\\\*",
                           code);
}

// An app sees a secret grow as it is typed, and may cut it to fit. So most of it counts as all.
static size_t telling_length(size_t length) {
  return MIN(MAX(TELLING_LENGTH, (length + 1) / 2), MAX(length, FRAGMENT_LENGTH) - 1);
}

// The match may end after `enough` of the `count` characters.
static void add_piece(Mask *mask, const char *piece, size_t count, size_t enough) {
  g_autoptr(GString) pattern = g_string_new(nullptr);
  for (size_t i = 0; i < count; i++, piece = g_utf8_next_char(piece)) {
    g_string_append(pattern, i < FRAGMENT_LENGTH ? "(?:" : "(?:" CUT_OFF "|");
    append_character(pattern, piece);
    g_string_append(pattern, i < enough ? ")" : "|(*ACCEPT))");
  }
  g_ptr_array_add(mask->patterns, g_regex_new(pattern->str, G_REGEX_CASELESS, 0, nullptr));
}

// A pattern that may end early never backtracks to match more, so the whole has one of its own.
static void add_pattern(Mask *mask, const char *secret, bool typed) {
  size_t length = g_utf8_strlen(secret, -1);
  size_t pieces = (length + PIECE_LENGTH - 1) / PIECE_LENGTH;
  for (size_t piece = 0; piece < pieces; piece++) {
    size_t count = length * (piece + 1) / pieces - length * piece / pieces;
    add_piece(mask, secret, count, count);
    if (typed)
      add_piece(mask, secret, count, telling_length(count));
    secret = g_utf8_offset_to_pointer(secret, (long)count);
  }
}

// In a header such as `Authorization: Basic …` a secret starts at any of three alignments. Each
// gives digits that depend on the secret alone.
static void add_base64(Mask *mask, const char *secret) {
  for (size_t offset = 0; offset < 3; offset++) {
    g_autofree char *padded = g_strconcat(&"xx"[2 - offset], secret, nullptr);
    size_t length = strlen(padded), first = (offset * 8 + 5) / 6, end = length * 8 / 6;
    g_autofree char *digits = g_base64_encode((const guchar *)padded, length);
    digits[end] = '\0';
    if (end > first + FRAGMENT_LENGTH)
      add_pattern(mask, digits + first, false);
  }
}

void mask_add(Mask *mask, const char *secret) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mask->lock);
  if (!g_hash_table_add(mask->secrets, g_strdup(secret)))
    return;
  g_autofree char *valid = g_utf8_make_valid(secret, -1);
  add_pattern(mask, g_strstrip(valid), true);
  add_base64(mask, secret);
  // A message may be masked a line at a time.
  g_auto(GStrv) lines = g_strsplit(valid, "\n", -1);
  for (size_t i = 0; lines[0] && lines[1] && lines[i]; i++)
    if (strlen(g_strstrip(lines[i])) >= FRAGMENT_LENGTH)
      add_pattern(mask, lines[i], true);
}

bool mask_is_empty(Mask *mask) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mask->lock);
  return mask->patterns->len == 0;
}

// All secrets are sought in the text as it was, so that hiding one leaves no part of another.
char *mask_apply(Mask *mask, const char *text) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mask->lock);
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  size_t length = strlen(valid);
  g_autofree bool *hidden = nullptr;
  for (guint i = 0; i < mask->patterns->len; i++) {
    g_autoptr(GMatchInfo) match = nullptr;
    g_regex_match(mask->patterns->pdata[i], valid, G_REGEX_MATCH_NOTEMPTY, &match);
    for (int start, end; g_match_info_matches(match); g_match_info_next(match, nullptr)) {
      g_match_info_fetch_pos(match, 0, &start, &end);
      hidden = hidden ?: g_new0(bool, length);
      memset(hidden + start, true, end - start);
    }
  }
  if (!hidden)
    return nullptr;
  GString *masked = g_string_new(nullptr);
  for (size_t i = 0; i < length; i++)
    if (!hidden[i])
      g_string_append_c(masked, valid[i]);
    else if (i == 0 || !hidden[i - 1])
      g_string_append(masked, MASK_TEXT);
  return g_string_free(masked, false);
}
