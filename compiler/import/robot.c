// Robot's suites as tests. mbt starts each test afresh, so each gets its suite's set-up too.
#include "compiler/import/robot.h"

typedef struct {
  RobotFile *file;
  Node **tests;
  Node **teardowns; // the first step of each test's, or null
} Suite;

void robot_document(Arena *arena, Node *node, const Row *documentation) {
  for (uint32_t i = 0; i < documentation->count; i++)
    node_comment(arena, node, COMMENT_ABOVE, documentation->cells[i]);
}

static bool is_above(const RobotFile *folder, const RobotFile *suite) {
  const char *path = folder->source->path, *slash = strrchr(path, '/');
  return strncmp(path, suite->source->path, slash ? slash + 1 - path : 0) == 0;
}

static int compare_depths(const void *a, const void *b) {
  return (int)strlen((*(RobotFile *const *)a)->source->path) -
         (int)strlen((*(RobotFile *const *)b)->source->path);
}

static void add_fixture(Scope *scope, RobotFile *file, const Row *row, StepRole role,
                        NodeList *steps) {
  RobotFile *own = scope->file;
  scope->file = file;
  append_nodes(steps, robot_fixture(scope, row, role));
  scope->file = own;
}

// The test's own, or else that of the innermost file that has one.
static void add_test_fixture(Scope *scope, const GPtrArray *files, StepRole role, NodeList *steps) {
  const Row *row = role == ROLE_SETUP ? &scope->owner->setup : &scope->owner->teardown;
  RobotFile *file = scope->file;
  for (guint i = files->len; !row->span.source && i-- > 0;) {
    file = files->pdata[i];
    row = role == ROLE_SETUP ? &file->setup : &file->teardown;
  }
  add_fixture(scope, file, row, role, steps);
}

static void add_tags(Arena *arena, NodeList *tags, const Row *row, const Row *own) {
  for (uint32_t i = 0; i < row->count; i++) {
    bool removed = *row->cells[i] == '-';
    for (uint32_t j = 0; j < own->count; j++)
      removed |= *own->cells[j] == '-' && g_str_equal(own->cells[j] + 1, row->cells[i]);
    if (!removed)
      add_tag(arena, tags, row->cells[i]);
  }
}

// `files` are the `__init__.robot`s above the suite, and then the suite.
static Node *translate_test(Importer *importer, const GPtrArray *files, Definition *test,
                            Node **teardown) {
  Arena *arena = importer->arena;
  RobotFile *suite = test->file;
  const Row *template = test->template.span.source ? &test->template : &suite->template;
  Scope scope = {importer, arena, suite, test};
  NodeList steps = {}, tags = {}, last = {};
  for (guint i = 0; i < files->len; i++) {
    RobotFile *file = files->pdata[i];
    add_fixture(&scope, file, &file->suite_setup, ROLE_SETUP, &steps);
    add_tags(arena, &tags, &file->tags, &test->tags);
  }
  add_tags(arena, &tags, test->tags.span.source ? &test->tags : &suite->default_tags, &test->tags);
  add_test_fixture(&scope, files, ROLE_SETUP, &steps);
  robot_find_stored(&scope);
  if (template->count && *template->cells[0] && g_ascii_strcasecmp(template->cells[0], "none") != 0)
    scope.template = template->cells[0];
  scope.role = ROLE_UNKNOWN;
  importer->place = test->span;
  append_nodes(&steps, robot_body(&scope)
                           ?: untranslated_step(importer, "a test with no steps", test->name));
  add_test_fixture(&scope, files, ROLE_TEARDOWN, &last);
  for (guint i = files->len; i-- > 0;) {
    RobotFile *file = files->pdata[i];
    add_fixture(&scope, file, &file->suite_teardown, ROLE_TEARDOWN, &last);
  }
  *teardown = scope.names ? nullptr : last.first;
  append_nodes(&steps, last.first);
  Node *node = add_test(importer, test->name, test->span, tags.first, steps.first);
  if (test == suite->tests[0]) {
    node_comment(arena, node, COMMENT_ABOVE,
                 arena_printf(arena, "---- %s", script_path(importer, suite->source->path)));
    robot_document(arena, node, &suite->documentation);
    node->comments->last[COMMENT_ABOVE]->blank_after = true;
  }
  robot_document(arena, node, &test->documentation);
  return node;
}

static Suite translate_suite(Importer *importer, const GPtrArray *folders, RobotFile *file) {
  g_autoptr(GPtrArray) files = g_ptr_array_new();
  for (guint i = 0; i < folders->len; i++)
    if (is_above(folders->pdata[i], file))
      g_ptr_array_add(files, folders->pdata[i]);
  g_ptr_array_add(files, file);
  robot_drive(importer, file);
  Suite suite = {file, arena_new(importer->arena, Node *, file->test_count),
                 arena_new(importer->arena, Node *, file->test_count)};
  for (uint32_t i = 0; i < file->test_count; i++)
    suite.tests[i] = translate_test(importer, files, file->tests[i], &suite.teardowns[i]);
  return suite;
}

// A variable's value may use those that were found to vary after it, so they are set first.
static Node *first_values(Importer *importer, RobotFile *suite) {
  Robot *robot = importer->robot;
  Node *steps = nullptr;
  for (uint32_t i = 0; i < robot->varying_count; i++) {
    bool varies = false;
    Definition *variable =
        robot_choose(&(RobotFile){.visible = suite->visible, .suites = &suite, .suite_count = 1},
                     g_hash_table_lookup(robot->variables, robot->varying[i]), &varies);
    Term value = variable ? robot_table_value(importer, variable) : (Term){};
    if (!value.node)
      continue;
    Node *step = store_variable(importer, make_string(importer->arena, variable->name), value);
    step->next = steps;
    steps = step;
  }
  return steps;
}

static void start_variables(Importer *importer, const Suite *suite, GPtrArray *starters) {
  Arena *arena = importer->arena;
  Node *block = make_block(arena, first_values(importer, suite->file)), *keyword = nullptr;
  if (!block->items)
    return;
  for (guint i = 0; i < starters->len && !keyword; i++)
    if (node_equal(((Node *)starters->pdata[i])->body, block))
      keyword = starters->pdata[i];
  if (!keyword) {
    const char *name =
        arena_printf(arena, "Variables of %s", file_stem(arena, suite->file->source->path));
    keyword = add_keyword(importer, claim_name(arena, importer->routine_names, name), nullptr,
                          block->items);
    g_ptr_array_add(starters, keyword);
  }
  for (uint32_t i = 0; i < suite->file->test_count; i++) {
    Node *step = MAKE(arena, STEP, .name = keyword->name), *body = suite->tests[i]->body;
    mark_statements(step, suite->tests[i]->span, ROLE_SETUP);
    step->next = body->items;
    body->items = step;
  }
}

// A teardown that all tests have becomes `after test`, which runs after a failure too.
static void share_teardown(Importer *importer, const Suite *suites, size_t count) {
  Node shared = {NODE_BLOCK, .items = count ? suites[0].teardowns[0] : nullptr};
  uint32_t tests = 0;
  for (const Suite *suite = suites; suite < suites + count; suite++)
    for (uint32_t i = 0; i < suite->file->test_count; i++)
      tests += node_equal(&shared, &(Node){NODE_BLOCK, .items = suite->teardowns[i]});
  if (!shared.items || tests != importer->result.test_count)
    return;
  for (const Suite *suite = suites; suite < suites + count; suite++)
    for (uint32_t i = 0; i < suite->file->test_count; i++)
      for_nodes (step, suite->tests[i]->body->items)
        if (step->next == suite->teardowns[i])
          step->next = nullptr;
  node_append(&importer->hooks,
              MAKE(importer->arena, AFTER, .name = make_name(importer->arena, "test"),
                   .body = make_block(importer->arena, shared.items)));
}

static void add_robot_app(Importer *importer) {
  Arena *arena = importer->arena;
  const Robot *robot = importer->robot;
  NodeList resources = {};
  for (uint32_t i = 0; i < robot->file_count; i++) {
    const RobotFile *file = robot->files[i];
    if (file->named && !(file->libraries & 1U << LIBRARY_TABLE))
      node_append(&resources, make_string(arena, script_path(importer, file->source->path)));
  }
  Node *settings =
      MAKE(arena, MAP,
           .items = make_entry(arena, "resources", MAKE(arena, LIST, .items = resources.first)));
  if (!importer->has_own_app)
    importer->app = MAKE(arena, APP, .name = make_name(arena, "robot"), .body = settings);
}

// What no test uses is imported too, from the files that were asked for.
static void translate_rest(Importer *importer, RobotFile *file) {
  for (uint32_t i = 0; i < file->keyword_count; i++)
    if (file->keywords[i]->stage == NOT_BEGUN &&
        !g_hash_table_contains(importer->own_keywords, file->keywords[i]->name))
      robot_translate_keyword(importer, file->keywords[i], nullptr);
  for (uint32_t i = 0; i < file->variable_count; i++)
    robot_table_value(importer, file->variables[i]);
}

void translate_robot(Importer *importer) {
  Robot *robot = importer->robot;
  if (!robot)
    return;
  robot_link(importer);
  g_autoptr(GPtrArray) folders = g_ptr_array_new();
  g_autoptr(GPtrArray) starters = g_ptr_array_new();
  for (uint32_t i = 0; i < robot->file_count; i++)
    if (g_str_equal(file_stem(importer->arena, robot->files[i]->source->path), "__init__"))
      g_ptr_array_add(folders, robot->files[i]);
  g_ptr_array_sort(folders, compare_depths);
  Suite *suites = arena_new(importer->arena, Suite, robot->file_count);
  size_t count = 0;
  for (uint32_t i = 0; i < robot->file_count; i++)
    if (robot->files[i]->named && robot->files[i]->test_count)
      suites[count++] = translate_suite(importer, folders, robot->files[i]);
  share_teardown(importer, suites, count);
  if (importer->options.through_robot) {
    add_robot_app(importer);
    return;
  }
  for (uint32_t i = 0; i < robot->file_count; i++)
    if (robot->files[i]->named)
      translate_rest(importer, robot->files[i]);
  for (size_t i = 0; i < count; i++)
    start_variables(importer, &suites[i], starters);
  if (importer->result.gui_calls && robot->any_libraries != 1U << LIBRARY_APPIUM)
    add_web_app(importer, nullptr);
}
