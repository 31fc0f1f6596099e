// Every function of stdlib/core.mbt, at its edges.
#include "tests/unit/vm/evaluate.h"

// clang-format off
static void test_conversions() {
  check_examples("enum Role { guest, admin }\nrecord User { name: string, role: Role }", (Example[]){
    {"int(-2.7)", "-2"},
    {"int(7)", "7"},
    {"int(9007199254740993)", "9007199254740993"},
    {"int(' 42\u00A0')", "42"},
    {"int('−5') + int('+007')", "2"},
    {"int('4 items')", "error: \"4 items\" is not a whole number"},
    {"int('')", "error: \"\" is not a whole number"},
    {"int('99999999999999999999')", "error: \"99999999999999999999\" is not small enough for an int"},
    {"int(true) + int(1.5s)", "1501"},
    {"int(parse_json('\"12\"')) + int(parse_json('3.9'))", "15"},
    {"int(parse_json('null'))", "error: null is not a number"},
    {"real(1) / 4", "0.25"},
    {"real(' 19.90 ')", "19.9"},
    {"real('1,5')", "error: \"1,5\" is not a number"},
    {"real('nan')", "error: \"nan\" is not a number"},
    {"real('0x10')", "error: \"0x10\" is not a number"},
    {"string(admin) + string(2) + string('!')", "\"admin2!\""},
    {"string([0.1, 2.0])", "\"[0.1, 2.0]\""},
    {"to_json(User(name: 'a/b', role: admin)) == '{\"name\":\"a/b\",\"role\":\"admin\"}'", "true"},
    {"to_json([0.1, 2.5])", "\"[0.1,2.5]\""},
    {"parse_json('12')", "12"},
    {"parse_json(' [1, {\"b\": null, \"a\": 0.5}] ')", "[1, { \"a\": 0.5, \"b\": null }]"},
    {"parse_json('\"\\u0000\"')", "\"\uFFFD\""},
    {"parse_json('[1] 2')", "error: \"[1] 2\" is not JSON: unexpected character"},
    {"parse_json('')", "error: \"\" is not JSON: unexpected end of data"},
    {},
  });
}

static void test_numbers() {
  check_examples("let none: [int] = []", (Example[]){
    {"[abs(-3), abs(3)]", "[3, 3]"},
    {"abs(-0.5)", "0.5"},
    {"abs(-9223372036854775807 - 1)", "error: -9223372036854775807 - 1 is too large for an int"},
    {"[min(2, 1), max(2, 1), min([3, 1, 2]), max([3, 1, 2])]", "[1, 2, 1, 3]"},
    {"max(1, 2.5)", "2.5"},
    {"min('b', 'a')", "\"a\""},
    {"max(1s, 2min)", "2min"},
    {"max(none)", "error: an empty list has no `max`"},
    {"[sum(1..100), sum(none)]", "[5050, 0]"},
    {"sum([0.5, 0.25])", "0.75"},
    {"sum([1s, 500ms])", "1500ms"},
    {"sum([9223372036854775807, 1])", "error: the sum of [9223372036854775807, 1] is too large"},
    {"[round(2.5), round(-2.5), floor(-0.5), ceil(0.1)]", "[3, -3, -1, 1]"},
    {"[round(1.005, 2), round(0.1 + 0.2, 2), round(2.5, 0)]", "[1.01, 0.3, 3.0]"},
    {"round(1.0, 16)", "error: `places` is 16, outside 0..15"},
    {},
  });
}

static void test_text() {
  check_examples("", (Example[]){
    {"[len('café ☕'), len('')]", "[6, 0]"},
    {"[upper('straße'), lower('ÉA'), trim('\u00A0 a b ')]", "[\"STRASSE\", \"éa\", \"a b\"]"},
    {"[slice('añob', 1, 3), slice('añob', -2), slice('ab', 5, 1)]", "[\"ño\", \"ob\", \"\"]"},
    {"slice('ab', -9223372036854775807, 9223372036854775807)", "\"ab\""},
    {"[index_of('añob', 'o'), index_of('a', 'b'), index_of('a', '')]", "[2, -1, 0]"},
    {"split('a,,b,', ',')", "[\"a\", \"\", \"b\", \"\"]"},
    {"[split('añ', ''), split('', ',')]", "[[\"a\", \"ñ\"], []]"},
    {"join([1, 2], ', ') + join(['a', 'b'])", "\"1, 2ab\""},
    {"replace('a.b.', '.', '$0')", "\"a$0b$0\""},
    {"replace('a', '', 'b')", "error: the text to replace is empty"},
    {"[starts_with('ab', 'a'), starts_with('a', 'ab'), ends_with('ab', 'b')]", "[true, false, true]"},
    {"repeat('ab', 3) + repeat('c', 0) + repeat('', 9223372036854775807)", "\"ababab\""},
    {"repeat('a', -1)", "error: cannot repeat something -1 times"},
    {"url_encode('a b/é&')", "\"a%20b%2F%C3%A9%26\""},
    {"base64('é?>') + base64('')", "\"w6k/Pg==\""},
    {"extract('Order 17 placed', 'Order (\\d+)') + extract('é1', '\\w')", "\"17é\""},
    {"extract('b', '(a)?b') + extract('abc', '(a)(b)(c)')", "\"a\""},
    {"extract('abc', '\\d')", "error: nothing in \"abc\" matches '\\d'"},
    {"extract_all('1 and 22', '\\d+')", "[\"1\", \"22\"]"},
    {"extract_all('añ', 'a*')", "[\"a\", \"\", \"\"]"},
    {"extract('a', '(' + '')", "error: \"(\" is not a regular expression: missing closing parenthesis"},
    {"env('MBT_TEST_SET', 'x') + env('MBT_TEST_UNSET', 'x')", "\"\uFFFDx\""},
    {"env('MBT_TEST_UNSET')", "error: the environment variable MBT_TEST_UNSET is not set"},
    {},
  });
}

static void test_collections() {
  check_examples("let s: set[int] = [3, 1, 3]\nlet m: map[string, int] = { b: 1, a: 2 }", (Example[]){
    {"[len([1]), len(s), len(m), len(parse_json('{\"a\": 1}'))]", "[1, 2, 2, 1]"},
    {"len(parse_json('5'))", "error: 5 has no length"},
    {"[slice([1, 2, 3], 1), slice(s, 0, -1), slice([1], 2, 1)]", "[[2, 3], [1], []]"},
    {"[index_of([5, 6, 6], 6), index_of(s, 2), count([5, 6, 6], 6)]", "[1, -1, 2]"},
    {"sorted(['b', 'Z', 'a'])", "[\"Z\", \"a\", \"b\"]"},
    {"[reversed(s), reversed(slice([1], 1)), distinct([2, 1, 2, 3, 1])]", "[[3, 1], [], [2, 1, 3]]"},
    {"repeat([1, 2], 3)", "[1, 2, 1, 2, 1, 2]"},
    {"[any([n > 2 for n in s]), all([n > 2 for n in s]), all([false for n in 1..0])]", "[true, false, true]"},
    {"keys(m)", "[\"a\", \"b\"]"},
    {"values(m)", "[2, 1]"},
    {"keys(parse_json('[1]'))", "error: [1] is not an object, so it has no keys"},
    {},
  });
}
// clang-format on

int main(int count, char **words) {
  g_setenv("MBT_TEST_SET", "\xff", true);
  g_test_init(&count, &words, nullptr);
  g_test_set_nonfatal_assertions();
  g_test_add_func("/builtins/conversions", test_conversions);
  g_test_add_func("/builtins/numbers", test_numbers);
  g_test_add_func("/builtins/text", test_text);
  g_test_add_func("/builtins/collections", test_collections);
  return g_test_run();
}
