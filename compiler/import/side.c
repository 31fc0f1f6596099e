// Selenium IDE's projects. A test is a flat list of commands, in which `if`, `times`, `while`,
// `forEach` and `do` open blocks. Its suites become tags.
#include "compiler/import/flows.h"

typedef struct Project Project;

typedef struct {
  Flow flow;
  Project *project;
  json_object *commands;
  size_t next;
  uint32_t offset; // in the file
  int depth;
  NodeList tags;
} Test;

struct Project {
  Importer *importer;
  Arena *arena;
  const Source *source;
  const char *url;
  GHashTable *test_of; // by name, and by id
};

typedef struct {
  const char *name, *target, *value, *source;
} Command;

static Node *read_block(Test *test);

static bool next_is(const Test *test, const char *name) {
  return json_has_text(json_item(test->commands, test->next), "command", name);
}

static Command take_command(Test *test) {
  json_object *json = json_item(test->commands, test->next++);
  const Project *project = test->project;
  Command command = {json_get_text(json, "command"), json_get_text(json, "target"),
                     json_get_text(json, "value")};
  command.source = g_strchomp(
      arena_printf(project->arena, "%s  %s  %s", command.name, command.target, command.value));
  project->importer->place = json_place(project->source, command.name, &test->offset);
  return command;
}

// ---- Blocks

// Never null: what has no translation fails when it is run.
static Node *condition_of(Importer *importer, const char *formula) {
  Formulas formulas = flow_formulas(importer);
  return formula_condition(&formulas, formula)
             ?: untranslated_term(importer, "a condition in JavaScript", formula).node;
}

static Node *read_if(Test *test, Command command) {
  Project *project = test->project;
  Node *condition = condition_of(project->importer, command.target);
  Node *branch = make_if(project->arena, condition, read_block(test));
  if (next_is(test, "elseIf") && test->depth++ < IMPORT_DEPTH_LIMIT) {
    branch->other = read_if(test, take_command(test));
    test->depth--;
  } else if (next_is(test, "else")) {
    take_command(test);
    branch->other = make_block(project->arena, read_block(test));
  }
  return branch;
}

static Node *read_loop(Test *test, Command command) {
  Importer *importer = test->project->importer;
  Arena *arena = importer->arena;
  const char *counter = arena_printf(arena, "round_%d", test->depth);
  if (g_str_equal(command.name, "while")) {
    Node *condition = condition_of(importer, command.target);
    return make_while(arena, counter, condition, read_block(test));
  }
  Node *body = read_block(test);
  if (g_str_equal(command.name, "forEach")) {
    Node *first = store_variable(importer, make_string(arena, command.value),
                                 (Term){make_name(arena, counter), SORT_DATA});
    first->next = body;
    Node *items = make_call(arena, "items_of", stored_variable(importer, command.target).node);
    return make_for(arena, counter, items, first);
  }
  Node *times = term_as(arena, flow_text(importer, command.target), SORT_INT);
  if (!times)
    return untranslated_block(importer, command.name, command.source, body);
  return make_for(arena, counter, make_binary(arena, make_int(arena, 1), OPERATOR_RANGE, times),
                  body);
}

// The first round does not ask the condition.
static Node *read_do(Test *test) {
  Importer *importer = test->project->importer;
  Arena *arena = importer->arena;
  const char *counter = arena_printf(arena, "round_%d", test->depth);
  Node *body = read_block(test);
  if (!next_is(test, "repeatIf"))
    return untranslated_block(importer, "a block with no end", "do", body);
  Node *first = make_binary(arena, make_name(arena, counter), OPERATOR_EQUAL, make_int(arena, 0));
  Node *again = condition_of(importer, take_command(test).target);
  return make_while(arena, counter, make_binary(arena, first, OPERATOR_OR, again), body);
}

static Node *read_ended(Test *test, Command command) {
  Node *block = g_str_equal(command.name, "if") ? read_if(test, command) : read_loop(test, command);
  if (!next_is(test, "end"))
    return untranslated_block(test->project->importer, "a block with no end", command.source,
                              block);
  take_command(test);
  return block;
}

// ---- Commands

static Node *store(Importer *importer, const char *name, Term value) {
  if (!value.node || !*name)
    return nullptr;
  return store_variable(importer, make_string(importer->arena, name), value);
}

// Of scripts, those that only give a value.
static Term script_value(Importer *importer, const char *script) {
  Formulas formulas = flow_formulas(importer);
  bool plain = g_str_has_prefix(script, "return ") &&
               !g_regex_match_simple("\\b(window|document|Math|Date)\\b", script, 0, 0);
  return plain ? formula_translate(&formulas, script + strlen("return ")) : (Term){};
}

// Null if it is not one of those that are about variables and other tests.
static Node *translate_own(const Project *project, const char *name, Command command) {
  Importer *importer = project->importer;
  Arena *arena = project->arena;
  if (g_str_equal(name, "store"))
    return store(importer, command.value, flow_text(importer, command.target));
  if (g_str_equal(name, "storeJson"))
    return store(importer, command.value,
                 (Term){make_call(arena, "parse_json", make_string(arena, command.target))});
  if (g_str_equal(name, "executeScript"))
    return store(importer, command.value, script_value(importer, command.target));
  Test *called = g_hash_table_lookup(project->test_of, command.target);
  if (g_str_equal(name, "run") && called)
    return flow_call(importer, &called->flow);
  if (!g_str_equal(name, "assert"))
    return nullptr;
  Node *actual = make_call(arena, "string", stored_variable(importer, command.target).node);
  Node *same = make_binary(arena, actual, OPERATOR_EQUAL, flow_text(importer, command.value).node);
  return same ? MAKE(arena, EXPECT, .value = same) : nullptr;
}

// `${KEY_ENTER}` is a key, and the rest is typed. A first letter that goes alone cannot be the
// start of a key's name.
static void add_keys(Importer *importer, const char *text, Argument **arguments, size_t *count) {
  Arena *arena = importer->arena;
  g_auto(GStrv) parts = g_regex_split_simple("\\$\\{KEY_(\\w+)}", text, 0, 0);
  for (size_t i = 0; parts[i]; i++) {
    const char *part = parts[i];
    if (i % 2 == 0 && g_ascii_isupper(*part))
      arena_push(arena, *arguments, *count,
                 (Argument){term_text(arena, arena_text(arena, part++, 1))});
    if (*part)
      arena_push(arena, *arguments, *count, (Argument){flow_text(importer, part)});
  }
}

// The script has one app, which starts at the first project's address.
static const char *address_of(const Project *project, const char *target) {
  if (g_str_equal(project->url, project->importer->side_url) || strstr(target, "${"))
    return target;
  char *whole = g_uri_resolve_relative(project->url, target, G_URI_FLAGS_ENCODED, nullptr);
  return whole ? arena_adopt(project->arena, whole, g_free) : target;
}

static Node *translate_tabled(const Project *project, const ForeignCommand *foreign,
                              Command command) {
  Importer *importer = project->importer;
  Arena *arena = project->arena;
  bool stores = foreign->definition && !foreign->definition->body;
  const char *texts[] = {command.target, stores ? "" : command.value};
  const char *sign = strrchr(command.target, '@');
  if (g_str_equal(foreign->name, "storeAttribute") && sign) {
    texts[0] = arena_text(arena, command.target, sign - command.target);
    texts[1] = sign + 1;
  }
  if (g_str_equal(foreign->name, "open"))
    texts[0] = address_of(project, command.target);
  Argument *arguments = nullptr;
  size_t count = 0;
  // A cell that the command does not use may hold anything.
  for (size_t i = 0; i < MIN(2, foreign->parameter_count); i++)
    if (foreign->parameters[i].rest)
      add_keys(importer, texts[i], &arguments, &count);
    else
      arena_push(arena, arguments, count, (Argument){flow_text(importer, texts[i])});
  Translation call = command_translate(importer, foreign, arguments, count);
  return stores ? store(importer, command.value, call.value) : call.steps;
}

static Node *read_command(Test *test) {
  const Project *project = test->project;
  Importer *importer = project->importer;
  Command command = take_command(test);
  if (g_strv_contains((const char *[]){"if", "while", "times", "forEach", nullptr}, command.name))
    return read_ended(test, command);
  if (g_str_equal(command.name, "do"))
    return read_do(test);
  const char *name = g_str_has_prefix(command.name, "verify")
                         ? arena_printf(project->arena, "assert%s", command.name + strlen("verify"))
                         : command.name;
  const ForeignCommand *foreign =
      command_find(importer, LIBRARY_SIDE, plain_name(project->arena, name, strlen(name)));
  Node *steps =
      foreign ? translate_tabled(project, foreign, command) : translate_own(project, name, command);
  if (foreign)
    command_count(importer, foreign, steps);
  else if (!steps)
    count_gui_call(importer, false);
  return steps ?: untranslated_step(importer, command.name, command.source);
}

static bool ends_block(const Test *test) {
  return test->depth > 1 && (next_is(test, "end") || next_is(test, "else") ||
                             next_is(test, "elseIf") || next_is(test, "repeatIf"));
}

// Comments and disabled commands go above the next step.
static Node *read_block(Test *test) {
  Arena *arena = test->project->arena;
  NodeList steps = {};
  Node *notes = make_step(arena, "pass", nullptr);
  test->depth++;
  while (test->next < json_count(test->commands) && !ends_block(test) &&
         test->depth <= IMPORT_DEPTH_LIMIT) {
    json_object *json = json_item(test->commands, test->next);
    const char *name = json_get_text(json, "command"), *comment = json_get_text(json, "comment");
    if (*comment)
      node_comment(arena, notes, COMMENT_ABOVE, comment);
    if (!*name || *name == '/' || json_get_bool(json, "skip")) {
      const char *source = take_command(test).source;
      if (*source)
        node_comment(arena, notes, COMMENT_ABOVE, source);
      continue;
    }
    uint32_t offset = test->offset;
    Span span = json_place(test->project->source, name, &offset);
    Node *step = read_command(test);
    for (const Comment *note = node_comments(notes, COMMENT_ABOVE); note; note = note->next)
      node_attach(arena, step, COMMENT_ABOVE,
                  arena_copy(arena, &(Comment){note->text}, sizeof *note));
    notes->comments = nullptr;
    mark_statements(step, span, ROLE_UNKNOWN);
    append_nodes(&steps, step);
  }
  if (notes->comments)
    node_append(&steps, notes);
  test->depth--;
  return steps.first;
}

static Node *translate_test(Flow *flow) {
  return read_block((Test *)flow);
}

void read_side(Importer *importer, const Source *source, bool) {
  Arena *arena = importer->arena;
  json_object *json = import_json(importer, source), *list = json_get(json, "tests");
  if (!json_object_is_type(list, json_type_array)) {
    if (json)
      diagnose_error(importer->diagnostics, line_span(source, 0),
                     "this is not a Selenium IDE project: it has no list of `tests`");
    return;
  }
  Project project = {importer, arena, source, json_get_text(json, "url"), arena_table(arena)};
  if (!importer->app && !importer->has_own_app)
    importer->side_url = project.url;
  importer->side_url = importer->side_url ?: importer->has_own_app ? project.url : "";
  add_web_app(importer, *project.url ? make_string(arena, project.url) : nullptr);
  size_t count = json_count(list);
  Test *tests = arena_new(arena, Test, count);
  uint32_t offset = 0;
  for (size_t i = 0; i < count; i++) {
    json_object *each = json_item(list, i);
    const char *name = json_get_text(each, "name");
    tests[i] =
        (Test){{*name ? name : "untitled", json_place(source, name, &offset), translate_test},
               &project,
               json_get(each, "commands")};
    tests[i].offset = offset;
    g_hash_table_insert(project.test_of, (char *)name, &tests[i]);
    g_hash_table_insert(project.test_of, (char *)json_get_text(each, "id"), &tests[i]);
  }
  for_json (suite, json_get(json, "suites"))
    for_json (member, json_get(suite, "tests")) {
      Test *test = g_hash_table_lookup(project.test_of, json_as_text(member));
      if (test)
        add_tag(arena, &test->tags, json_get_text(suite, "name"));
    }
  for (Test *test = tests; test < tests + count; test++)
    flow_translate(importer, &test->flow);
  for (Test *test = tests; test < tests + count; test++)
    add_test(importer, test->flow.name, test->flow.span, test->tags.first,
             flow_steps(importer, &test->flow));
}
