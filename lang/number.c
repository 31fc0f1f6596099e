#include "lang/number.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

static const struct {
  const char *name;
  int64_t milliseconds;
} UNITS[] = {{"h", 3'600'000}, {"min", 60'000}, {"s", 1000}, {"ms", 1}};

static NumberProblem read_duration(Node *node, double count, const char *unit) {
  node->kind = NODE_DURATION;
  for (size_t i = 0; i < G_N_ELEMENTS(UNITS); i++) {
    if (!g_str_equal(unit, UNITS[i].name))
      continue;
    double milliseconds = count * UNITS[i].milliseconds;
    if (milliseconds > 0x1p53)
      return NUMBER_TOO_LARGE;
    node->integer = llround(milliseconds);
    return fabs(milliseconds - node->integer) > 1e-12 * milliseconds ? NUMBER_TOO_FINE : NUMBER_OK;
  }
  return NUMBER_UNKNOWN_UNIT;
}

NumberProblem number_read(Node *node, uint32_t *unit) {
  const char *text = node->span.source->text;
  char small[32];
  size_t size = node->span.end - node->span.start + 1, length = 0;
  g_autofree char *large = size > sizeof small ? g_malloc(size) : nullptr;
  char *plain = large ? large : small; // without the `_` between digits
  for (uint32_t at = node->span.start; at < node->span.end; at++)
    if (text[at] != '_' || !g_ascii_isdigit(text[at + 1]))
      plain[length++] = text[at];
  plain[length] = '\0';

  char *rest;
  errno = 0;
  node->kind = NODE_INT;
  node->integer = g_ascii_strtoll(plain, &rest, 10);
  NumberProblem problem = errno ? NUMBER_TOO_LARGE : NUMBER_OK;
  if (*rest) {
    // strtod would take `0x1F` for a number.
    double real = g_ascii_tolower(*rest) == 'x' ? 0 : g_ascii_strtod(plain, &rest);
    node->kind = NODE_REAL;
    node->real = real;
    problem = *rest ? read_duration(node, real, rest) : isinf(real) ? NUMBER_TOO_LARGE : NUMBER_OK;
  }
  *unit = node->span.end - (plain + length - rest);
  return problem;
}

static void write_real(GString *out, double real) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  static const char *const FORMATS[] = {"%.15g", "%.16g", "%.17g"};
  for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++)
    if (g_ascii_strtod(g_ascii_formatd(text, sizeof text, FORMATS[i], real), nullptr) == real)
      break;
  if (isfinite(real))
    g_string_append_printf(out, "%s%s", text, strpbrk(text, ".e") ? "" : ".0");
  else
    g_string_append_printf(out, "(%s / 0.0)", isnan(real) ? "0.0" : real > 0 ? "1.0" : "-1.0");
}

// A node may have been given another value, or the span of another node.
static bool is_as_written(const Node *node) {
  Node written = {.span = node->span};
  uint32_t unit;
  return node->span.source && g_ascii_isdigit(node->span.source->text[node->span.start]) &&
         number_read(&written, &unit) == NUMBER_OK && written.kind == node->kind &&
         written.integer == node->integer;
}

void number_write(GString *out, const Node *node) {
  if (is_as_written(node)) {
    g_string_append_len(out, node->span.source->text + node->span.start,
                        node->span.end - node->span.start);
  } else if (node->kind == NODE_REAL) {
    write_real(out, node->real);
  } else if (node->kind == NODE_DURATION) {
    size_t i = node->integer ? 0 : 2;
    while (node->integer % UNITS[i].milliseconds)
      i++;
    g_string_append_printf(out, "%" PRId64 "%s", node->integer / UNITS[i].milliseconds,
                           UNITS[i].name);
  } else if (node->integer == INT64_MIN) {
    g_string_append_printf(out, "(%" PRId64 " - 1)", -INT64_MAX);
  } else {
    g_string_append_printf(out, "%" PRId64, node->integer);
  }
}
