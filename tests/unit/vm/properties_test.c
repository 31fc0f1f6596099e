// Laws that hold for all values, on seeded random ones.
#include "tests/unit/vm/evaluate.h"

static constexpr int ROUNDS = 300;

static Value random_json(Arena *arena, GRand *random, int depth) {
  static const char *const TEXTS[] = {"", "a", "ab", "é☕", "\"\\\n", "${x}", "'", "\u202E\x7f"};
  static const double REALS[] = {0, -0.0, 1, 0.1, -2.5, 1e300, 5e-324, 0x1p53, 0x1p63, -0x1p63};
  static const int64_t INTS[] = {0,         1,        -1, 9007199254740993, 9007199254740992,
                                 INT64_MAX, INT64_MIN};
#define PICK(items) (items)[g_rand_int_range(random, 0, G_N_ELEMENTS(items))]
  int kind = g_rand_int_range(random, 0, depth ? 7 : 5);
  size_t count = g_rand_int_range(random, 0, 4);
  Value items[6];
  for (size_t i = 0; kind >= 5 && i < 2 * count; i++)
    items[i] =
        kind == 6 && i % 2 == 0 ? value_string(PICK(TEXTS)) : random_json(arena, random, depth - 1);
  switch (kind) {
  case 0:
    return (Value){VALUE_NULL};
  case 1:
    return value_bool(count % 2);
  case 2:
    return value_int(PICK(INTS));
  case 3:
    return value_real(PICK(REALS));
  case 4:
    return value_string(PICK(TEXTS));
  case 5:
    return value_list(arena_copy(arena, items, count * sizeof(Value)), count);
  default:
    return value_map(arena, items, count);
  }
}

static int sign(int order) {
  return (order > 0) - (order < 0);
}

static void test_order_is_total() {
  g_autoptr(Arena) arena = arena_create();
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int round = 0; round < 200 * ROUNDS; round++) {
    arena_clear(arena);
    Value a = random_json(arena, random, 2), b = random_json(arena, random, 2),
          c = random_json(arena, random, 2);
    int order = sign(value_compare(a, b));
    g_assert_cmpint(order, ==, -sign(value_compare(b, a)));
    g_assert_true(value_equal(a, b) == (order == 0));
    g_assert_true(order || value_hash(a) == value_hash(b));
    g_assert_true(order > 0 || value_compare(b, c) > 0 || value_compare(a, c) <= 0);
  }
}

static void test_values_come_back() {
  g_autoptr(GRand) random = g_rand_new_with_seed(2);
  for (int round = 0; round < ROUNDS; round++) {
    g_autoptr(Arena) arena = arena_create();
    Arena *first = arena_create();
    Value value = value_copy(arena, random_json(first, random, 3)), parsed;
    arena_free(first);
    g_assert_null(value_parse_json(arena, value_string(value_json_text(arena, value)), &parsed));
    g_assert_true(value_equal(value, parsed));
    const char *spelling = value_spelling(arena, value);
    g_assert_cmpstr(evaluate(arena, arena_printf(arena, "let x: json = %s", spelling), "x"), ==,
                    spelling);
  }
}

static const char *spell_bits(Arena *arena, unsigned bits) {
  Value items[8];
  size_t count = 0;
  for (int i = 0; i < 8; i++)
    if (bits >> i & 1)
      items[count++] = value_int(i);
  return value_spelling(arena, value_list(items, count));
}

static void test_sets_are_bit_masks() {
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  for (int round = 0; round < ROUNDS; round++) {
    g_autoptr(Arena) arena = arena_create();
    unsigned bits = 0;
    const char *expression = "none";
    for (int turn = 0; turn < 6; turn++) {
      int a = g_rand_int_range(random, 0, 8), b = g_rand_int_range(random, 0, 8);
      bool adds = g_rand_int_range(random, 0, 3);
      bits = adds ? bits | 1U << a | 1U << b : bits & ~(1U << a | 1U << b);
      expression = arena_printf(arena, "%s %c [%d, %d]", expression, adds ? '+' : '-', a, b);
    }
    g_assert_cmpstr(evaluate(arena, "let none: set[int] = []", expression), ==,
                    spell_bits(arena, bits));
  }
}

static void test_laws_in_the_language() {
  // clang-format off
  check_examples("let texts = [a + b + c for a in ['', 'a', 'é'] for b in ['', ',', ',,'] for c in ['', 'a', ',']]", (Example[]){
    {"all([a / b * b + a mod b == a and abs(a mod b) < abs(b) for a in -20..20 for b in -7..7 if b != 0])", "true"},
    {"all([join(split(t, s), s) == t for t in texts for s in texts])", "true"},
    {"all([slice(t, 0, i) + slice(t, i) == t for t in texts for i in -6..6])", "true"},
    {"all([(index_of(t, s) >= 0) == (t contains s) for t in texts for s in texts])", "true"},
    {"sorted(reversed(texts)) == sorted(texts) and distinct(texts + texts) == distinct(texts)", "true"},
    {},
  });
  // clang-format on
}

int main(int count, char **words) {
  g_test_init(&count, &words, nullptr);
  g_test_add_func("/values/order-is-total", test_order_is_total);
  g_test_add_func("/values/come-back", test_values_come_back);
  g_test_add_func("/values/sets-are-bit-masks", test_sets_are_bit_masks);
  g_test_add_func("/values/laws-in-the-language", test_laws_in_the_language);
  return g_test_run();
}
