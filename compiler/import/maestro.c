// Maestro's flows: a document of settings, and then a list of commands. Each flow that is imported
// is a test, and one that another runs is a keyword too.
#include "compiler/import/flows.h"
#include "compiler/import/yaml.h"

typedef struct {
  Flow flow;
  Importer *importer;
  const Source *source;
  const Yaml *settings, *commands;
  bool is_test, acted;
  int depth;
} File;

typedef struct Maestro {
  GHashTable *file_of; // by source; null for one that is not a flow
  File **files;
  uint32_t count;
} Maestro;

static Node *translate_file(Flow *flow);
static Node *translate_commands(File *file, const Yaml *commands);

static File *load(Importer *importer, const Source *source, bool must_be_flow) {
  Arena *arena = importer->arena;
  if (!importer->maestro)
    importer->maestro = arena_copy(arena, &(Maestro){arena_direct_table(arena)}, sizeof(Maestro));
  Maestro *maestro = importer->maestro;
  File *file = g_hash_table_lookup(maestro->file_of, source);
  bool likely = must_be_flow || strstr(source->text, "appId:");
  if (file || (likely && !source_is_text(importer, source)))
    return file;
  Diagnostics ignored = {arena};
  const Yaml *documents = yaml_read(arena, source, likely ? importer->diagnostics : &ignored);
  const Yaml *settings = documents ? documents->items : nullptr;
  if (!settings || !(yaml_get(settings, "appId") || yaml_get(settings, "url")) || !settings->next ||
      settings->next->kind != YAML_IS_LIST) {
    if (documents && must_be_flow)
      diagnostic_hint(
          diagnose_error(importer->diagnostics, line_span(source, 0), "this is not a Maestro flow"),
          "a flow has an `appId` or a `url`, then `---`, and then a list of commands");
    return nullptr;
  }
  const char *name = yaml_text(settings, "name");
  file = arena_new(arena, File, 1);
  *file = (File){{*name ? name : file_stem(arena, source->path), settings->span, translate_file},
                 importer,
                 source,
                 settings,
                 settings->next};
  g_hash_table_insert(maestro->file_of, (Source *)source, file);
  arena_push(arena, maestro->files, maestro->count, file);
  return file;
}

void read_maestro(Importer *importer, const Source *source, bool named) {
  File *file = load(importer, source, named);
  if (file)
    file->is_test = true;
  importer->result.unrelated_count += !file;
}

// ---- Selectors

// A selector's text is a regular expression. This takes those that are plain but for `.*` at their
// ends, and where `.`, `?` and brackets stand as they do in a sentence.
static Node *plain_text(Importer *importer, const char *pattern, bool may_be_part) {
  static const char PLAIN[] =
      "^(?:\\(\\?[is]+\\))?(?:\\.\\*)?((?:\\$\\{.*?}|\\\\\\W|[^\\\\*+|[{^$])+?)(?:\\.\\*)?$";
  g_auto(GStrv) parts = g_regex_split_simple(PLAIN, pattern, G_REGEX_DOTALL, 0);
  if (g_strv_length(parts) != 3 || (!may_be_part && strstr(pattern, ".*")))
    return nullptr;
  g_auto(GStrv) pieces = g_strsplit(parts[1], "\\", 0);
  g_autofree char *text = g_strjoinv("", pieces);
  return flow_text(importer, text).node;
}

static bool is_selector_key(const char *key) {
  return g_strv_contains((const char *[]){"text", "id", "css", "index", "childOf", nullptr}, key);
}

// Null if it has no translation. With `whole`, any other key is a reason for that.
static Node *widget_of(Importer *importer, const Yaml *selector, bool whole) {
  Arena *arena = importer->arena;
  Node *widget = nullptr;
  const Yaml bare = {.items = &(Yaml){.key = "text", .text = selector->text}};
  for_yaml (item, selector->kind == YAML_IS_TEXT ? &bare : selector) {
    if (!is_selector_key(item->key) && whole && !g_str_equal(item->key, "optional"))
      return nullptr;
    if (!is_selector_key(item->key) || g_str_equal(item->key, "index") ||
        g_str_equal(item->key, "childOf"))
      continue;
    Node *text = *item->key == 'c' ? flow_text(importer, item->text).node
                                   : plain_text(importer, item->text, *item->key == 't');
    if (!text)
      return nullptr;
    Node *part = make_call(arena, item->key, text);
    widget = !widget             ? part
             : *item->key == 't' ? make_method(arena, widget, "having", part)
                                 : make_method(arena, part, "having", widget);
  }
  const Yaml *parent = yaml_get(selector, "childOf"), *index = yaml_get(selector, "index");
  Node *outer = parent && widget ? widget_of(importer, parent, true) : nullptr;
  Node *place = term_as(arena, flow_text(importer, index ? index->text : "0"), SORT_INT);
  if (!widget || !place || (parent && !outer))
    return nullptr;
  return make_method(arena, outer ? make_method(arena, outer, "find", widget) : widget, "nth",
                     place);
}

// ---- Commands

static Node *translate_tabled(Importer *importer, const ForeignCommand *command, const Yaml *body) {
  Arena *arena = importer->arena;
  Argument *arguments = nullptr;
  size_t count = 0;
  bool selects = command->parameter_count && command->parameters[0].sort == SORT_WIDGET &&
                 g_str_equal(command->parameters[0].name, "element") && !yaml_get(body, "element");
  if (selects)
    arena_push(arena, arguments, count,
               (Argument){{widget_of(importer, body, false), SORT_WIDGET}});
  else if (*body->text)
    arena_push(arena, arguments, count, (Argument){flow_text(importer, body->text)});
  for_yaml (item, body) {
    if ((selects && is_selector_key(item->key)) || g_str_equal(item->key, "label"))
      continue;
    bool is_widget = g_strv_contains(
        (const char *[]){"element", "from", "visible", "notVisible", nullptr}, item->key);
    Term value = is_widget                    ? (Term){widget_of(importer, item, true), SORT_WIDGET}
                 : item->kind == YAML_IS_TEXT ? flow_text(importer, item->text)
                                              : (Term){};
    arena_push(arena, arguments, count, (Argument){.value = value, .name = item->key});
  }
  return command_translate(importer, command, arguments, count).steps;
}

// Null if it has no translation.
static Node *condition_in(Importer *importer, const char *text) {
  size_t length = strlen(text);
  if (g_str_has_prefix(text, "${") && strchr(text, '}') == text + length - 1)
    text = arena_text(importer->arena, text + 2, length - 3);
  Formulas formulas = flow_formulas(importer);
  return formula_condition(&formulas, text);
}

// All of a `when` or a `while`.
static Node *condition_of(Importer *importer, const Yaml *conditions) {
  Arena *arena = importer->arena;
  Node *all = nullptr;
  for_yaml (item, conditions) {
    if (g_str_equal(item->key, "label") || g_str_equal(item->key, "optional"))
      continue;
    Node *one = g_str_equal(item->key, "true")      ? condition_in(importer, item->text)
                : g_str_equal(item->key, "visible") ? widget_of(importer, item, true)
                : g_str_equal(item->key, "notVisible")
                    ? make_not(arena, widget_of(importer, item, true))
                    : nullptr;
    one = one
              ?: untranslated_term(importer, arena_printf(arena, "a condition on `%s`", item->key),
                                   yaml_spelling(arena, item))
                     .node;
    all = all ? make_binary(arena, all, OPERATOR_AND, one) : one;
  }
  return all;
}

static void set_variables(Importer *importer, const Yaml *variables, NodeList *steps) {
  Arena *arena = importer->arena;
  for_yaml (item, variables) {
    Term value = flow_text(importer, item->text);
    if (names_password(item->key))
      value = hide_password(importer, item->key, value);
    node_append(steps, value.node ? store_variable(importer, make_string(arena, item->key), value)
                                  : untranslated_step(importer, "a value in JavaScript",
                                                      yaml_spelling(arena, item)));
  }
}

// Of `runFlow`, `retry` and `repeat`: the commands, or the call of the file.
static Node *inner_steps(File *file, const Yaml *body) {
  Importer *importer = file->importer;
  NodeList steps = {};
  set_variables(importer, yaml_get(body, "env"), &steps);
  const char *name = *body->text ? body->text : yaml_text(body, "file");
  const char *path = path_from(importer->arena, file->source, name);
  const Source *source = *name && g_file_test(path, G_FILE_TEST_IS_REGULAR)
                             ? import_source(importer, path, body->span)
                             : nullptr;
  File *called = source ? load(importer, source, true) : nullptr;
  Node *call = called ? flow_call(importer, &called->flow) : nullptr;
  if (*name && !call)
    return nullptr;
  append_nodes(&steps, call ?: translate_commands(file, yaml_get(body, "commands")));
  return steps.first;
}

static Node *translate_repeat(File *file, const Yaml *body) {
  Importer *importer = file->importer;
  Arena *arena = importer->arena;
  const char *counter = arena_printf(arena, "round_%d", file->depth);
  const Yaml *count = yaml_get(body, "times");
  Node *times = count ? term_as(arena, flow_text(importer, count->text), SORT_INT) : nullptr;
  Node *condition = condition_of(importer, yaml_get(body, "while"));
  Node *steps = (count ? times : condition) ? inner_steps(file, body) : nullptr;
  if (!steps)
    return nullptr;
  if (!count)
    return make_while(arena, counter, condition, steps);
  return make_for(arena, counter, make_binary(arena, make_int(arena, 1), OPERATOR_RANGE, times),
                  condition ? make_if(arena, condition, steps) : steps);
}

// mbt starts each test on a cleared app, so at its start these have nothing left to do.
static bool only_starts(const File *file, const char *name, const Yaml *body) {
  bool starts =
      g_strv_contains((const char *[]){"launchApp", "clearState", "stopApp", nullptr}, name);
  return starts && !file->acted && !yaml_get(body, "arguments") && !yaml_get(body, "permissions");
}

static Node *translate_command(File *file, const char *name, const Yaml *body) {
  Importer *importer = file->importer;
  Arena *arena = importer->arena;
  if (only_starts(file, name, body)) {
    Node *step = make_step(arena, "pass", nullptr);
    node_comment(arena, step, COMMENT_BESIDE, name);
    return step;
  }
  file->acted = true;
  if (g_str_equal(name, "runFlow") || g_str_equal(name, "retry")) {
    Node *condition = condition_of(importer, yaml_get(body, "when"));
    Node *steps = inner_steps(file, body);
    return condition && steps ? make_if(arena, condition, steps) : steps;
  }
  if (g_str_equal(name, "repeat"))
    return translate_repeat(file, body);
  if (g_str_equal(name, "assertTrue")) {
    Node *truth = condition_in(importer, *body->text ? body->text : yaml_text(body, "condition"));
    return truth ? MAKE(arena, EXPECT, .value = truth) : nullptr;
  }
  const ForeignCommand *command =
      command_find(importer, LIBRARY_MAESTRO, plain_name(arena, name, strlen(name)));
  Node *steps = command ? translate_tabled(importer, command, body) : nullptr;
  if (command)
    command_count(importer, command, steps);
  else if (!g_str_has_suffix(name, "Script"))
    count_gui_call(importer, false);
  return steps;
}

static Node *translate_commands(File *file, const Yaml *commands) {
  static const Yaml NOTHING = {.key = "", .text = ""};
  Importer *importer = file->importer;
  NodeList steps = {};
  file->depth++;
  for_yaml (item, commands) {
    const Yaml *body = item->kind == YAML_IS_MAP && item->items ? item->items : nullptr;
    const char *name = body ? body->key : item->text;
    importer->place = item->span;
    bool readable = file->depth <= IMPORT_DEPTH_LIMIT && !(body && body->next);
    Node *step = readable ? translate_command(file, name, body ?: &NOTHING) : nullptr;
    importer->place = item->span;
    step =
        step
            ?: untranslated_step(importer, name,
                                 yaml_spelling(importer->arena, body && !body->next ? body : item));
    if (*yaml_text(body, "label"))
      node_comment(importer->arena, step, COMMENT_ABOVE, yaml_text(body, "label"));
    mark_statements(step, item->span, ROLE_UNKNOWN);
    append_nodes(&steps, step);
  }
  file->depth--;
  return steps.first;
}

static Node *translate_file(Flow *flow) {
  File *file = (File *)flow;
  NodeList steps = {};
  set_variables(file->importer, yaml_get(file->settings, "env"), &steps);
  Node *url = flow_text(file->importer, yaml_text(file->settings, "url")).node;
  if (url && yaml_get(file->settings, "url")) {
    add_web_app(file->importer, nullptr);
    node_append(&steps, make_step(file->importer->arena, "open", url));
  }
  append_nodes(&steps, translate_commands(file, yaml_get(file->settings, "onFlowStart")));
  mark_statements(steps.first, file->settings->span, ROLE_SETUP);
  append_nodes(&steps, translate_commands(file, file->commands));
  Node *last = translate_commands(file, yaml_get(file->settings, "onFlowComplete"));
  mark_statements(last, file->settings->span, ROLE_TEARDOWN);
  append_nodes(&steps, last);
  return steps.first;
}

void translate_maestro(Importer *importer) {
  const Maestro *maestro = importer->maestro;
  for (uint32_t i = 0; maestro && i < maestro->count; i++)
    flow_translate(importer, &maestro->files[i]->flow);
  for (uint32_t i = 0; maestro && i < maestro->count; i++) {
    File *file = maestro->files[i];
    NodeList tags = {};
    for_yaml (tag, yaml_get(file->settings, "tags"))
      add_tag(importer->arena, &tags, tag->text);
    if (file->is_test)
      add_test(importer, file->flow.name, file->flow.span, tags.first,
               flow_steps(importer, &file->flow));
  }
}
