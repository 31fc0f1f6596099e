// Seeded properties of the parser and the printer together.
#include "lang/print.h"
#include "lang/token.h"
#include "tests/unit/lang/promises.h"
#include "tests/unit/lang/random_tree.h"

#include <string.h>

static const char SCRIPT[] = {
#embed "tests/unit/lang/every_construct.mbt"
    , 0};

// `-m thorough` makes each property run a hundred times as long.
static guint32 rounds(guint32 count) {
  return g_test_thorough() ? 100 * count : count;
}

static Node *parse(Arena *arena, const char *text, Diagnostics *diagnostics) {
  return parse_file(arena, source_new(arena, "script.mbt", text, strlen(text)), diagnostics);
}

static GString *random_script(GRand *random) {
  g_autoptr(Arena) arena = arena_create();
  GString *text = g_string_new(nullptr);
  for (int comment_count; !text->len;)
    print_node(text, random_file(arena, random, &comment_count));
  return text;
}

static void trees_read_back() {
  for (guint32 seed = 0; seed < rounds(1500); seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(Arena) arena = arena_create();
    int comment_count;
    Node *file = random_file(arena, random, &comment_count);
    const char *text = print_to_text(arena, file);
    Diagnostics diagnostics = {arena};
    Node *read = parse(arena, text, &diagnostics);
    if (diagnostics.count || !node_equal(file, read) || count_comments(read) != comment_count)
      g_error("seed %u: %s\n%s", seed, diagnostics.count ? diagnostics.items[0]->message : "",
              text);
    g_assert_cmpstr(print_to_text(arena, read), ==, text);
  }
}

// Wherever a script still parses with a comment or a line break put in, formatting keeps it.
static void comments_survive_anywhere() {
  int parsed = 0;
  for (guint32 seed = 0; seed < rounds(1500); seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) text = random_script(random);
    const char *place = strpbrk(text->str + g_rand_int_range(random, 0, text->len), " ()[],\n");
    static const char *const PIECES[] = {" # kept\n", "\n# kept\n", "\n\n# kept\n\n"};
    g_string_insert(text, place - text->str + (*place != '\n' && seed % 2), PIECES[seed % 3]);
    if (check_promises(text->str, text->len))
      continue;
    g_autoptr(Arena) arena = arena_create();
    g_assert_nonnull(
        strstr(print_to_text(arena, parse(arena, text->str, &(Diagnostics){arena})), "# kept"));
    parsed++;
  }
  g_assert_cmpint(parsed, >, 500);
}

static void mutate(GString *text, GRand *random) {
  static const char *const PIECES[] = {"\n", "\n  ", ";",  "\"",   "'",   "`",  "${",
                                       "@",  "#",    "\\", "&&",   "//",  "/*", "“",
                                       "1",  "5x",   "\r", "\xFF", "elif"};
  size_t at = g_rand_int_range(random, 0, text->len + 1);
  size_t length = g_rand_int_range(random, 0, MIN(text->len - at, 12) + 1);
  const char *sign = token_spelling(g_rand_int_range(random, TOKEN_AFTER, TOKEN_TEMPLATE_HEAD));
  switch (g_rand_int_range(random, 0, 6)) {
  case 0:
    g_string_insert(text, at, PIECES[g_rand_int_range(random, 0, G_N_ELEMENTS(PIECES))]);
    break;
  case 1:
    g_string_insert(g_string_insert_c(text, at, ' '), at + 1, sign);
    break;
  case 2:
    g_string_insert_c(text, at, "()[]{}"[g_rand_int_range(random, 0, 6)]);
    break;
  case 3:
    g_string_insert_len(text, g_rand_int_range(random, 0, text->len + 1), text->str + at, length);
    break;
  default:
    g_string_erase(text, at, length);
  }
}

static void mutated_scripts() {
  for (guint32 seed = 0; seed < rounds(800); seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) text = random_script(random);
    for (int i = 0; i < 5; i++) {
      mutate(text, random);
      check_promises(text->str, text->len);
    }
  }
}

static void random_bytes() {
  for (guint32 seed = 0; seed < rounds(1000); seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    char bytes[200];
    for (size_t i = 0; i < sizeof bytes; i++)
      bytes[i] = seed % 2 ? g_rand_int_range(random, 1, 256) : g_rand_int_range(random, 9, 127);
    check_promises(bytes, seed % sizeof bytes);
  }
}

// As in an editor, while the script is typed.
static void every_prefix() {
  for (size_t length = 0; length < sizeof SCRIPT; length++)
    check_promises(SCRIPT, length);
  g_assert_cmpuint(check_promises(SCRIPT, strlen(SCRIPT)), ==, 0);
}

// One mistake should be one error. A few do turn what follows into something else that is wrong.
static void no_cascades() {
  g_autoptr(GRegex) pieces = g_regex_new("\\w+|\\S", 0, 0, nullptr);
  g_autoptr(GMatchInfo) match = nullptr;
  int broken = 0, cascades = 0;
  for (g_regex_match(pieces, SCRIPT, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, nullptr)) {
    int start, end;
    g_match_info_fetch_pos(match, 0, &start, &end);
    g_autoptr(GString) text = g_string_erase(g_string_new(SCRIPT), start, end - start);
    size_t errors = check_promises(text->str, text->len);
    broken += errors > 0;
    cascades += errors > 1;
  }
  g_assert_cmpint(broken, >, 400);
  g_assert_cmpint(cascades, <=, broken / 100);
}

int main(int count, char **arguments) {
  g_test_init(&count, &arguments, nullptr);
  g_test_add_func("/properties/trees_read_back", trees_read_back);
  g_test_add_func("/properties/comments_survive_anywhere", comments_survive_anywhere);
  g_test_add_func("/properties/mutated_scripts", mutated_scripts);
  g_test_add_func("/properties/random_bytes", random_bytes);
  g_test_add_func("/properties/every_prefix", every_prefix);
  g_test_add_func("/properties/no_cascades", no_cascades);
  return g_test_run();
}
