#include "tests/unit/vm/evaluate.h"

#include "compiler/compile.h"

Script *load_text(Arena *arena, const char *path, const char *text, Diagnostics *diagnostics) {
  const Source *source = source_new(arena, path, text, strlen(text));
  const Program *program = compile_source(arena, source, nullptr, diagnostics);
  return program ? script_load(arena, program, diagnostics) : nullptr;
}

const char *evaluate(Arena *arena, const char *declarations, const char *expression) {
  Diagnostics diagnostics = {arena};
  const char *text = arena_printf(arena, "%s\nlet result = %s\n", declarations, expression);
  const Script *script = load_text(arena, "tests/unit/vm/example.mbt", text, &diagnostics);
  for (uint32_t i = 0; script && i < script->program->global_count; i++)
    if (!g_strcmp0(script->program->globals[i].name, "result"))
      return value_spelling(arena, script->globals[i]);
  for (size_t i = 0; i < diagnostics.count; i++)
    if (diagnostics.items[i]->severity == SEVERITY_ERROR)
      return arena_printf(arena, "error: %s", diagnostics.items[i]->message);
  return "neither a value nor an error";
}

void check_examples(const char *declarations, const Example *examples) {
  for (const Example *example = examples; example->expression; example++) {
    g_autoptr(Arena) arena = arena_create();
    const char *actual = evaluate(arena, declarations, example->expression);
    if (!g_str_equal(actual, example->expected)) {
      g_printerr("%s\n  expected %s\n  but got  %s\n", example->expression, example->expected,
                 actual);
      g_test_fail();
    }
  }
}
