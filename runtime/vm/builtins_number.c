// The builtins that give numbers.
#include "runtime/vm/builtins.h"

#include <math.h>
#include <stdckdint.h>
#include <string.h>

// What a page shows may have spaces around it, and a typographer's minus sign.
static char *number_text(Value string) {
  Value inner = builtin_trimmed(string);
  size_t minus = g_str_has_prefix(inner.text, "−") ? strlen("−") : 0;
  return g_strdup_printf("%s%.*s", minus ? "-" : "", (int)(inner.count - minus),
                         inner.text + minus);
}

static bool not_a(const BuiltinCall *call, const char *what) {
  return vm_raise(call->vm, FAULT_VALUE, "%s is not %s", vm_show(call->vm, call->arguments[0]),
                  what);
}

static bool gives_whole(const BuiltinCall *call, double whole) {
  int64_t integer;
  if (value_whole_number(value_real(whole), &integer))
    return builtin_gives(call, value_int(integer));
  return vm_raise(call->vm, FAULT_ARITHMETIC, "%s is too large for an int",
                  vm_show(call->vm, call->arguments[0]));
}

static bool to_int(const BuiltinCall *call) {
  Value value = call->arguments[0];
  if (value.kind == VALUE_BOOL || value.kind == VALUE_INT || value.kind == VALUE_DURATION)
    return builtin_gives(call, value_int(value.integer));
  if (value.kind == VALUE_REAL)
    return gives_whole(call, trunc(value.real));
  if (value.kind != VALUE_STRING)
    return not_a(call, "a number");
  g_autofree char *text = number_text(value);
  g_autoptr(GError) error = nullptr;
  int64_t integer;
  if (g_ascii_string_to_signed(text, 10, INT64_MIN, INT64_MAX, &integer, &error))
    return budget_spend(call->vm, 20 + value.count) && builtin_gives(call, value_int(integer));
  return not_a(call, error->code == G_NUMBER_PARSER_ERROR_OUT_OF_BOUNDS ? "small enough for an int"
                                                                        : "a whole number");
}

static bool to_real(const BuiltinCall *call) {
  Value value = call->arguments[0];
  if (value.kind == VALUE_INT || value.kind == VALUE_REAL)
    return builtin_gives(call, value.kind == VALUE_INT ? value_real((double)value.integer) : value);
  if (value.kind != VALUE_STRING)
    return not_a(call, "a number");
  g_autofree char *text = number_text(value);
  char *end;
  double real = g_ascii_strtod(text, &end);
  if (end == text || *end || !isfinite(real) || strpbrk(text, "xX"))
    return not_a(call, "a number");
  return budget_spend(call->vm, 20 + value.count) && builtin_gives(call, value_real(real));
}

static bool round_number(const BuiltinCall *call) {
  double real = call->arguments[0].real;
  if (call->count == 1)
    return gives_whole(call, round(real));
  int64_t places = call->arguments[1].integer;
  if (places < 0 || places > 15)
    return vm_raise(call->vm, FAULT_VALUE, "`places` is %s, outside 0..15",
                    vm_show(call->vm, call->arguments[1]));
  double scale = 1;
  while (places--)
    scale *= 10;
  // 1.005 is stored as a little less. A tester means the decimal, so the product is first rounded
  // to the 15 digits that a real is good for.
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  if (fabs(real * scale) < 1e14)
    real = g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, "%.15g", real * scale), nullptr);
  else if (fabs(real * scale) < 0x1p53)
    real *= scale;
  else
    return builtin_gives(call, value_real(real));
  return budget_spend(call->vm, 50) && builtin_gives(call, value_real(round(real) / scale));
}

static bool round_down(const BuiltinCall *call) {
  return gives_whole(call, floor(call->arguments[0].real));
}

static bool round_up(const BuiltinCall *call) {
  return gives_whole(call, ceil(call->arguments[0].real));
}

static bool absolute(const BuiltinCall *call) {
  Value value = call->arguments[0];
  if (value.kind == VALUE_REAL)
    return builtin_gives(call, value_real(fabs(value.real)));
  if (value.integer == INT64_MIN)
    return gives_whole(call, 0x1p63);
  return builtin_gives(call, (Value){value.kind, .integer = ABS(value.integer)});
}

// Of two arguments, or of the items of one.
static bool extreme(const BuiltinCall *call, int direction) {
  const Value *items = call->count == 1 ? call->arguments[0].items : call->arguments;
  size_t count = call->count == 1 ? call->arguments[0].count : call->count;
  if (!count)
    return vm_raise(call->vm, FAULT_INDEX, "an empty list has no `%s`", call->routine->name);
  *call->result = items[0];
  for (size_t i = 1; i < count; i++)
    if (direction * value_compare(items[i], *call->result) > 0)
      *call->result = items[i];
  return budget_touch(call->vm, items, count, 1);
}

static bool minimum(const BuiltinCall *call) {
  return extreme(call, -1);
}

static bool maximum(const BuiltinCall *call) {
  return extreme(call, 1);
}

static bool sum(const BuiltinCall *call) {
  Value list = call->arguments[0], total = value_zero(call->vm->arena, call->routine->result);
  bool overflow = false;
  for (uint32_t i = 0; i < list.count && !overflow; i++)
    if (total.kind == VALUE_REAL) {
      total.real += list.items[i].real;
      overflow = !isfinite(total.real);
    } else {
      overflow = ckd_add(&total.integer, total.integer, list.items[i].integer);
    }
  if (overflow)
    return vm_raise(call->vm, FAULT_ARITHMETIC, "the sum of %s is too large",
                    vm_show(call->vm, list));
  return budget_spend(call->vm, list.count) && builtin_gives(call, total);
}

const Builtin NUMBER_BUILTINS[] = {
    {"abs", absolute},     {"ceil", round_up},
    {"floor", round_down}, {"int", to_int},
    {"max", maximum},      {"min", minimum},
    {"real", to_real},     {"round", round_number},
    {"sum", sum},          {},
};
