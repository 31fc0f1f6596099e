// `test` declarations, and the hooks around them.
#include "compiler/lower.h"
#include "compiler/outline.h"

void compile_hook(Compiler *compiler, Node *node) {
  USE_CONTEXT(compiler);
  Hook hook = {node->kind, .per_suite = g_strcmp0(name_of(node->name), "suite") == 0, .node = node};
  if (node->kind == NODE_WHENEVER) {
    check_condition(compiler, node->subject);
    forbid_effects(compiler, node->subject, EFFECT_STEP, "the condition of a `whenever`");
    hook.condition = lower_value(compiler, node->subject, nullptr, nullptr);
  } else if (name_of(node->name) && !hook.per_suite && !g_str_equal(node->name->text, "test")) {
    error_at(compiler, node->name, "expected `test` or `suite`");
  }
  check_statement(compiler, node->body);
  hook.code = lower_statements(compiler, nullptr, node->body, SLICE_WHOLE);
  Program *program = compiler->program;
  arena_push(compiler->arena, program->hooks, program->hook_count, hook);
}

static void compile_rows(Compiler *compiler, TestCase *test, Node *each) {
  const Type *row = check_items(compiler, each);
  if (each->kind != NODE_EACH)
    return;
  if (test->model)
    require_pure(compiler, each->value, "the rows of a `test … of`");
  else
    forbid_effects(compiler, each->value, EFFECT_READS | EFFECT_STEP, "the rows of a test");
  if (each->value->checked_type->kind == TYPE_MAP)
    diagnostic_hint(error_at(compiler, each->value, "the rows of a test are a list, not a map"),
                    "write `keys(…)` or `values(…)`");
  else if (each->value->checked_type->kind == TYPE_SET)
    coerce(compiler, each->value, type_collection(compiler->arena, TYPE_LIST, nullptr, row));
  test->rows = lower_value(compiler, each->value, nullptr, nullptr);
  declare_local(compiler, each, row, each->value->effects);
}

static void compile_name(Compiler *compiler, TestCase *test, Node *name, GHashTable *names) {
  check_as(compiler, name, type_basic(TYPE_STRING));
  if (test->model)
    require_pure(compiler, name, "the name of a test");
  else
    forbid_effects(compiler, name, EFFECT_READS | EFFECT_STEP, "the name of a test");
  test->name = lower_value(compiler, name, nullptr, nullptr);
  if (name->kind != NODE_STRING)
    return;
  const Node *earlier = g_hash_table_lookup(names, name->text);
  if (earlier)
    diagnostic_note(diagnose_warning(compiler->diagnostics, name->span, "two tests have this name"),
                    earlier->span, "this is the other");
  else
    g_hash_table_insert(names, (char *)name->text, name);
}

// The model would not know what such a step had done.
static void forbid_actions(Compiler *compiler, const Node *node) {
  if (node->call && (node->kind == NODE_STEP || node->kind == NODE_CALL) &&
      node->call->callee->effects & EFFECT_ACTS)
    diagnostic_hint(error_at(compiler, node->kind == NODE_STEP ? node->name : node->subject,
                             "`%s` acts on the app, and is not an event of `%s`",
                             node->call->callee->name, compiler->context->model->model->name),
                    "add an event for it to the model, or leave `of` out of the test");
  for (size_t slot = 0; slot < G_N_ELEMENTS(node->slots); slot++)
    for_nodes (child, node->slots[slot])
      forbid_actions(compiler, child);
}

void compile_test(Compiler *compiler, Node *node, GHashTable *names) {
  TestCase test = {.node = node};
  Outline *outline = node->subject ? find_model(compiler, node->subject, &test.submodel) : nullptr;
  if (node->subject && !outline)
    return;
  USE_CONTEXT(compiler);
  test.model = outline ? outline->model : nullptr;
  test.tags = tag_texts(compiler, node, &test.tag_count);
  if (node->other)
    compile_rows(compiler, &test, node->other);
  compile_name(compiler, &test, node->name, names);

  compiler->context->model = outline;
  compiler->context->calls_events = outline;
  check_statement(compiler, node->body);
  if (outline && node->body->effects & EFFECT_ACTS)
    forbid_actions(compiler, node->body);
  test.body = lower_body(compiler, nullptr, node->body);
  Program *program = compiler->program;
  arena_push(compiler->arena, program->tests, program->test_count, test);
}
