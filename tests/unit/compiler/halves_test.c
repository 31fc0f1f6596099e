// The promise that makes plans exact: if a random event body compiles, then whatever the app
// answers, running all of it leaves the `var`s as its model half alone does.
#include "compiler/compile.h"
#include "runtime/vm/vm.h"

typedef struct {
  GRand *random;
  GString *text;
  int locals, next_local;
  int names[64]; // of the locals in scope
} Writer;

static int pick(const Writer *writer, int count) {
  return g_rand_int_range(writer->random, 0, count);
}

static void write_number(Writer *writer, int depth) {
  static const char *const LEAVES[] = {"a", "b", "xs[0]", "xs[1]", "1", "2", "5", "a", "b"};
  static const char *const FROM_APP[] = {"seen", "css(\"li\").count", "count_rows()"};
  int choice = pick(writer, depth ? 10 : 6);
  if (choice == 0 && pick(writer, 3) == 0) {
    g_string_append(writer->text, FROM_APP[pick(writer, G_N_ELEMENTS(FROM_APP))]);
  } else if (choice < 3 && writer->locals) {
    g_string_append_printf(writer->text, "v%d", writer->names[pick(writer, writer->locals)]);
  } else if (choice < 6) {
    g_string_append(writer->text, LEAVES[pick(writer, G_N_ELEMENTS(LEAVES))]);
  } else {
    static const char *const SHAPES[][3] = {{"((", " + ", ") mod 7)"},
                                            {"((", " * ", ") mod 5)"},
                                            {"(if ", " > 2 then 1 else ", ")"},
                                            {"len([", " for _ in 1..", " mod 4])"}};
    const char *const *shape = SHAPES[choice - 6];
    for (int part = 0; part < 3; part++) {
      g_string_append(writer->text, shape[part]);
      if (part < 2)
        write_number(writer, depth - 1);
    }
  }
}

static void write_block(Writer *writer, int depth);

static void write_statement(Writer *writer, int depth) {
  static const char *const OPENINGS[] = {
      "a = ",        "b += ",      "xs[1] = ", "seen = ",        "log ",
      "expect 9 > ", "let v%d = ", "if 1 < ",  "for v%d in 1..", "with web "};
  int choice = pick(writer, depth ? 10 : 7), name = writer->next_local++, locals = writer->locals;
  g_auto(GStrv) parts = g_strsplit(OPENINGS[choice], "%d", 2);
  g_string_append(writer->text, parts[0]);
  if (parts[1])
    g_string_append_printf(writer->text, "%d%s", name, parts[1]);
  if (choice != 9)
    write_number(writer, 2);
  if (choice == 8)
    g_string_append(writer->text, " mod 4");
  if (parts[1])
    writer->names[writer->locals++] = name;
  if (choice >= 7) {
    write_block(writer, depth - 1);
    writer->locals = locals;
  }
  if (choice == 7 && pick(writer, 2)) {
    g_string_append(writer->text, " else");
    write_block(writer, depth - 1);
  }
  g_string_append_c(writer->text, '\n');
}

static void write_block(Writer *writer, int depth) {
  int locals = writer->locals;
  g_string_append(writer->text, " {\n");
  for (int count = 1 + pick(writer, 4); count > 0; count--)
    write_statement(writer, depth);
  g_string_append(writer->text, "}");
  writer->locals = locals;
}

typedef struct {
  GRand *random;
  Vm *vm;
} Stage;

static bool answer(void *self, const Routine *, const Value *, Value *result) {
  *result = value_int(g_rand_int_range(((Stage *)self)->random, 0, 4));
  return true;
}

static bool evaluate(void *self, const Expectation *expectation) {
  bool holds;
  return vm_evaluate(((Stage *)self)->vm, expectation, &holds);
}

static void compare_halves(Arena *arena, const Program *program, GRand *random) {
  Diagnostics diagnostics = {arena};
  const Model *model = program->models[0];
  Stage stage = {random};
  Host host = {&stage, answer, evaluate};
  g_autoptr(Vm) vm = stage.vm = vm_create(script_load(arena, program, &diagnostics), &host);
  Value alone[4], with_app[4];
  vm_use_variables(vm, alone);
  g_assert_true(vm_start(vm, model, HALF_MODEL));
  if (!vm_run(vm, model->rules[0].body.model, nullptr, nullptr))
    g_error("%s\n%s", vm_fault(vm)->message, program->sources[0]->text);
  for (int run = 0; run < 3; run++) {
    vm_use_variables(vm, with_app);
    g_assert_true(vm_start(vm, model, HALF_BOTH));
    g_assert_true(vm_run(vm, model->rules[0].body.whole, nullptr, nullptr));
    for (uint32_t i = 0; i < model->var_count; i++)
      g_assert_cmpstr(value_spelling(arena, with_app[i]), ==, value_spelling(arena, alone[i]));
  }
}

static void test_the_app_cannot_reach_a_var() {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  int accepted = 0, mixed = 0, refused = 0;
  for (int round = 0; round < 600; round++) {
    g_autoptr(Arena) arena = arena_create();
    g_autoptr(GString) text = g_string_new("app web {}\n"
                                           "query count_rows() = css(\"tr\").count\n"
                                           "keyword go() { pass }\n"
                                           "model M {\n"
                                           "var a = 1; var b = 2; var xs = [3, 4]; memo seen = 0\n"
                                           "on go");
    write_block(&(Writer){random, text}, 2);
    g_string_append(text, "\n}\n");
    Diagnostics diagnostics = {arena};
    const Program *program = compile_source(
        arena, source_new(arena, "random.mbt", text->str, text->len), nullptr, &diagnostics);
    for (size_t i = 0; i < diagnostics.count; i++)
      if (!strstr(diagnostics.items[i]->message, "the app"))
        g_error("%s\n%s", diagnostics.items[i]->message, text->str);
    if (program)
      compare_halves(arena, program, random);
    accepted += program != nullptr;
    refused += program == nullptr;
    mixed += program && strstr(text->str, "css(\"li\")") && program->models[0]->rules[0].body.model;
  }
  g_assert_cmpint(accepted, >, 200);
  g_assert_cmpint(refused, >, 50);
  g_assert_cmpint(mixed, >, 10);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_func("/halves/the-app-cannot-reach-a-var", test_the_app_cannot_reach_a_var);
  return g_test_run();
}
