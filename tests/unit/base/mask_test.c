#include "base/mask.h"

static void assert_masked(const char *secret, const char *text, const char *expected) {
  g_autoptr(Mask) mask = mask_create();
  mask_add(mask, secret);
  g_autofree char *masked = mask_apply(mask, text);
  g_assert_cmpstr(masked, ==, expected);
}

static void test_plain() {
  assert_masked("hunter2", "a hunter2, HUNTER2hunter2", "a ***, ***");
  assert_masked("hunter2", "a hunt", nullptr);
  assert_masked("a.*(", "abc( a.*(", "abc( ***");
  assert_masked("", "anything", nullptr);
  assert_masked("  ", "any  thing", nullptr);
  assert_masked("token\n", "the token, trimmed", "the ***, trimmed");
  assert_masked("first line\nsecond line", "(second line)", "(***)");
  assert_masked("hunter2", "\xFF hunter2", "\uFFFD ***");
}

static void test_escaped() {
  const char *secret = "p@ss \"wö/rd&\\😀";
  const char *forms[] = {
      "p%40ss%20%22w%C3%B6%2Frd%26%5C%F0%9F%98%80",
      "p@ss+%22w%c3%b6/rd%26%5c%f0%9f%98%80",
      "p%2540ss%2520%2522w%25C3%25B6%252Frd%2526%255C%25F0%259F%2598%2580",
      "p@ss \\\"w\\u00f6\\/rd&\\\\\\ud83d\\ude00",
      "p@ss \\\\\\\"wö/rd&\\\\\\\\😀",
      "p&#64;ss &quot;w&ouml;&#x2F;rd&amp;\\😀",
  };
  for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
    g_autofree char *text = g_strdup_printf("<%s>", forms[i]);
    assert_masked(secret, text, "<***>");
  }
}

static void test_base64() {
  const char *pairs[] = {"al:correct horse", "ada:correct horse", "alan:correct horse"};
  for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
    g_autoptr(Mask) mask = mask_create();
    mask_add(mask, "correct horse");
    g_autofree char *header = g_base64_encode((const guchar *)pairs[i], strlen(pairs[i]));
    g_autofree char *masked = mask_apply(mask, header);
    g_assert_nonnull(masked);
    g_assert_cmpuint(strlen(masked), <=, strlen(header) - 16 + strlen(MASK_TEXT));
  }
}

static void test_cut_off() {
  assert_masked("correct horse", "<p>correct h…", "<p>***…");
  assert_masked("correct horse", "?q=correct%2…", "?q=***…");
  assert_masked("pass€word", "pass%E2%82%…", "***…");
  assert_masked("pass&word", "pass&am…", "***…");
  assert_masked("pass€word", "pass\\u20…", "***…");
  assert_masked("correct horse", "decor…", nullptr);
}

static void test_half_typed() {
  assert_masked("correct horse", "?q=correct+hors&n=1", "?q=***&n=1");
  assert_masked("correct horse", "correct", "***");
  assert_masked("correct horse", "correc", nullptr);
  assert_masked("4711", "47, 471", "47, ***");
}

static void test_overlapping() {
  g_autoptr(Mask) mask = mask_create();
  mask_add(mask, "abcdef");
  mask_add(mask, "defghi");
  g_autofree char *masked = mask_apply(mask, "(abcdefghi)");
  g_assert_cmpstr(masked, ==, "(***)");
}

static void test_long() {
  g_autoptr(GString) key = g_string_new(nullptr);
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int i = 0; i < 5000; i++)
    g_string_append_c(key, i % 65 == 64 ? '\n' : g_rand_int_range(random, '!', '~'));
  g_autofree char *text = g_strdup_printf("key %s end", key->str);
  assert_masked(key->str, text, "key *** end");
}

int main(int count, char **words) {
  g_test_init(&count, &words, nullptr);
  g_test_add_func("/mask/plain", test_plain);
  g_test_add_func("/mask/escaped", test_escaped);
  g_test_add_func("/mask/base64", test_base64);
  g_test_add_func("/mask/cut-off", test_cut_off);
  g_test_add_func("/mask/half-typed", test_half_typed);
  g_test_add_func("/mask/overlapping", test_overlapping);
  g_test_add_func("/mask/long", test_long);
  return g_test_run();
}
