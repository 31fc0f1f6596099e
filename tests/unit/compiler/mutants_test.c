// The language tests, with parts of their trees exchanged at random. Such scripts mostly parse, so
// they reach corners of the checker, the lowering and the vm that random bytes do not.
#include "compiler/compile.h"
#include "lang/parse.h"
#include "lang/print.h"
#include "runtime/explore/check.h"

#include <glob.h>

static void collect(Node *node, GPtrArray *nodes) {
  g_ptr_array_add(nodes, node);
  for (size_t slot = 0; slot < G_N_ELEMENTS(node->slots); slot++)
    for_nodes (child, node->slots[slot])
      collect(child, nodes);
}

static void *any_of(GRand *random, const GPtrArray *items) {
  return items->pdata[g_rand_int_range(random, 0, items->len)];
}

static bool is_expression(const Node *node) {
  return node->kind >= NODE_NAME && node->kind != NODE_INTERPOLATION;
}

// Replaces a name's text, a value, or a node of any kind with another of that kind.
static void mutate(Arena *arena, GRand *random, Node *tree, const GPtrArray *donors) {
  g_autoptr(GPtrArray) nodes = g_ptr_array_new();
  collect(tree, nodes);
  Node *target = any_of(random, nodes);
  const Node *donor = any_of(random, g_rand_boolean(random) ? nodes : donors);
  for (int tries = 0; tries < 50 && donor->kind != target->kind; tries++) {
    if (target->value && is_expression(target->value) && is_expression(donor)) {
      target->value = node_copy(arena, donor);
      return;
    }
    donor = any_of(random, nodes);
  }
  if (donor->kind == target->kind && target != tree) {
    Node *next = target->next;
    *target = *node_copy(arena, donor);
    target->next = next;
  }
}

// Whether it compiled.
static bool try_script(Arena *arena, const char *text) {
  Diagnostics diagnostics = {arena};
  const Source *source = source_new(arena, "mutant.mbt", text, strlen(text));
  const Program *program = compile_source(arena, source, nullptr, &diagnostics);
  g_assert_true((program == nullptr) == (diagnostics.error_count > 0));
  g_autoptr(GString) out = g_string_new(nullptr);
  const Script *script = program ? script_load(arena, program, &diagnostics) : nullptr;
  if (script) {
    program_list(out, program);
    script_check(arena, script, &(ExploreOptions){.limit = 200}, &diagnostics);
  }
  for (size_t i = 0; i < diagnostics.count; i++) {
    g_assert_nonnull(diagnostics.items[i]->span.source);
    diagnostic_render(out, diagnostics.items[i], false);
  }
  return program;
}

static void test_mutants() {
  g_autoptr(Arena) corpus = arena_create();
  g_autoptr(GPtrArray) trees = g_ptr_array_new();
  g_autoptr(GPtrArray) donors = g_ptr_array_new();
  glob_t paths;
  g_assert_cmpint(glob("tests/language/*/*.mbt", 0, nullptr, &paths), ==, 0);
  for (size_t i = 0; i < paths.gl_pathc; i++) {
    const Source *source = source_read(corpus, paths.gl_pathv[i], nullptr);
    Diagnostics diagnostics = {corpus};
    Node *tree = parse_file(corpus, source, &diagnostics);
    // A mutant must not name files.
    if (diagnostics.count || g_regex_match_simple("use \"|csv|from \"", source->text, 0, 0))
      continue;
    g_ptr_array_add(trees, tree);
    collect(tree, donors);
  }
  globfree(&paths);

  g_autoptr(GRand) random = g_rand_new_with_seed(g_test_thorough() ? g_test_rand_int() : 1);
  int compiled = 0;
  for (int round = 0; round < (g_test_thorough() ? 30'000 : 1000); round++) {
    g_autoptr(Arena) arena = arena_create();
    Node *tree = node_copy(arena, any_of(random, trees));
    for (int count = g_rand_int_range(random, 1, 4); count > 0; count--)
      mutate(arena, random, tree, donors);
    const char *text = print_to_text(arena, tree);
    if (g_test_verbose())
      g_printerr("---- round %d\n%s", round, text);
    compiled += try_script(arena, text);
  }
  g_assert_cmpint(compiled, >, 100);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_func("/mutants/never-crash", test_mutants);
  return g_test_run();
}
