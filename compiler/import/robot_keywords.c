// A team's own keywords. Each is translated when it is first called, so that its parameters can
// take the sorts of those arguments.
#include "compiler/import/robot.h"

static void add_parameter(Arena *arena, Definition *keyword, Parameter parameter,
                          const char *otherwise) {
  size_t count = keyword->parameter_count;
  arena_push(arena, keyword->defaults, count, otherwise);
  arena_push(arena, keyword->parameters, keyword->parameter_count, parameter);
}

static void append_escaped(GString *pattern, const char *text, size_t length) {
  g_autofree char *escaped = g_regex_escape_string(text, (int)length);
  g_string_append(pattern, escaped);
}

// `Log in as ${user}`, or with a pattern of its own: `Buy ${count:\d+} items`.
static void read_embedded(Arena *arena, Definition *keyword) {
  g_autoptr(GString) pattern = g_string_new("^");
  const char *at = keyword->name;
  for (const char *start, *end; (start = strstr(at, "${")) && (end = robot_variable_end(start));
       at = end) {
    append_escaped(pattern, at, start - at);
    const char *colon = memchr(start, ':', end - start);
    g_string_append_printf(pattern, "(?<p%zu>", keyword->parameter_count);
    if (colon && colon[1] != ' ')
      g_string_append_c(g_string_append_len(pattern, colon + 1, end - colon - 2), '|');
    g_string_append(pattern, colon && colon[1] != ' ' ? "\\$\\{.*?\\})" : ".*?)");
    add_parameter(arena, keyword,
                  (Parameter){arena_text(arena, start + 2, (colon ?: end - 1) - start - 2)},
                  nullptr);
  }
  append_escaped(pattern, at, strlen(at));
  keyword->embedded_count = keyword->parameter_count;
  if (keyword->embedded_count)
    keyword->pattern =
        g_regex_new(g_string_append_c(pattern, '$')->str, G_REGEX_CASELESS, 0, nullptr);
  if (keyword->pattern)
    arena_adopt(arena, keyword->pattern, (GDestroyNotify)g_regex_unref);
  else
    keyword->parameter_count = keyword->embedded_count = 0;
}

void robot_read_signature(Arena *arena, Definition *keyword) {
  if (strstr(keyword->name, "${"))
    read_embedded(arena, keyword);
  for (uint32_t i = 0; i < keyword->arguments.count; i++) {
    const char *cell = keyword->arguments.cells[i], *end = robot_variable_end(cell), *name;
    if (!end || !robot_assigned(arena, arena_text(arena, cell, end - cell), &name) || !*name)
      continue;
    bool is_rest = *cell != '$';
    add_parameter(arena, keyword,
                  (Parameter){name, is_rest ? SORT_DATA : SORT_TEXT, is_rest || *end == '=',
                              *cell == '@', *cell == '&'},
                  *cell == '@'   ? "@{EMPTY}"
                  : *cell == '&' ? "&{EMPTY}"
                  : *end == '='  ? end + 1
                                 : nullptr);
  }
}

// As in `@{name}`, `${name}[0]` and `${name.key}`.
static bool is_used_as_collection(const Definition *keyword, const char *name) {
  size_t length = strlen(name);
  for (const Row *row = keyword->rows; row < keyword->rows + keyword->row_count; row++)
    for (uint32_t i = 0; i < row->count; i++)
      for (const char *at = row->cells[i]; (at = strchr(at, '{')); at++)
        if (at > row->cells[i] && g_ascii_strncasecmp(at + 1, name, length) == 0 &&
            (at[length + 1] == '.' ||
             (at[length + 1] == '}' && (at[-1] != '$' || at[length + 2] == '['))))
          return true;
  return false;
}

static bool is_collection(Term value) {
  return value.node && value.sort == SORT_DATA &&
         !(value.node->kind == NODE_NAME && g_str_equal(value.node->text, "null"));
}

size_t robot_default_parameter(Scope *scope, const Definition *keyword, size_t index) {
  const char *name, *key = robot_assigned(scope->arena, keyword->defaults[index], &name);
  for (size_t i = 0; key && i < index; i++) {
    name = keyword->parameters[i].name;
    if (g_str_equal(key, plain_name(scope->arena, name, strlen(name))))
      return i;
  }
  return index;
}

static Node *declare_parameters(Scope *scope, Definition *keyword, const Term *slots) {
  Arena *arena = scope->arena;
  NodeList nodes = {};
  for (size_t i = 0; i < keyword->parameter_count; i++) {
    Parameter *parameter = &keyword->parameters[i];
    const char *written = keyword->defaults[i];
    bool fixed = written && robot_default_parameter(scope, keyword, i) == i;
    scope->in_run = false;
    Term otherwise = fixed ? robot_value(scope, written) : (Term){};
    if (scope->in_run) // a default must be a constant, so each call gives this one
      otherwise = (Term){};
    if (is_collection(otherwise) || (slots && is_collection(slots[i])) ||
        is_used_as_collection(keyword, parameter->name))
      parameter->sort = SORT_DATA;
    node_append(&nodes, MAKE(arena, PARAMETER, .type = make_type(arena, parameter->sort),
                             .value = term_as(arena, otherwise, parameter->sort)));
  }
  const Parameter *parameter = keyword->parameters;
  for_nodes (node, nodes.first) {
    const char *key = plain_name(arena, parameter->name, strlen(parameter->name));
    node->name = make_name(arena, robot_declare(scope, key, parameter->name, parameter->sort));
    parameter++;
  }
  return nodes.first;
}

// The result has a sort if every way through the body returns that, and else may be anything.
static void settle_result(Scope *scope, Definition *keyword, NodeList *body) {
  bool has_value = false, uniform = body->last && body->last->kind == NODE_RETURN;
  for (uint32_t i = 0; i < scope->return_count; i++) {
    const Node *each = scope->returns[i].node;
    has_value |= each->value != nullptr;
    uniform &= each->value && scope->returns[i].sort == scope->returns[0].sort;
  }
  if (!has_value)
    return;
  keyword->value.sort = uniform ? scope->returns[0].sort : SORT_DATA;
  keyword->keyword->type = make_type(scope->arena, keyword->value.sort);
  for (uint32_t i = 0; i < scope->return_count; i++)
    scope->returns[i].node->value = scope->returns[i].node->value ?: term_null(scope->arena).node;
  if (!body->last || body->last->kind != NODE_RETURN)
    node_append(body, MAKE(scope->arena, RETURN, .value = term_null(scope->arena).node));
}

static Node *delegated_body(Scope *scope, const Definition *keyword) {
  Arena *arena = scope->arena;
  Pieces name = {arena};
  const char *at = keyword->name;
  const Node *parameter = keyword->keyword->items;
  for (size_t i = 0; i < keyword->embedded_count; i++, parameter = parameter->next) {
    const char *start = strstr(at, "${");
    pieces_add_text(&name, at, start - at);
    pieces_add(&name, (Term){make_name(arena, parameter->name->text), keyword->parameters[i].sort});
    at = robot_variable_end(start);
  }
  pieces_add_text(&name, at, strlen(at));
  NodeList others = {};
  for_nodes (other, parameter)
    node_append(&others, make_name(arena, other->name->text));
  Node *call = make_call(arena, "run_keyword",
                         NODES(pieces_join(&name).node, MAKE(arena, LIST, .items = others.first)));
  return robot_return(scope, (Term){call, SORT_DATA});
}

static void translate_body(Scope *scope, Definition *keyword, NodeList *body) {
  append_nodes(body, robot_find_stored(scope));
  append_nodes(body, robot_fixture(scope, &keyword->setup, ROLE_UNKNOWN));
  append_nodes(body, robot_body(scope));
  if (keyword->returned.count) {
    const Row *row = &keyword->returned;
    Term value = robot_collect(scope, row->count > 1 ? '@' : '$', row->cells, row->count);
    scope->importer->place = row->span;
    node_append(body, robot_return(scope, value.node ? value
                                                     : untranslated_term(
                                                           scope->importer, "[Return]",
                                                           robot_source(scope->arena, row->cells,
                                                                        row->count))));
  }
  Node *teardown = robot_fixture(scope, &keyword->teardown, ROLE_UNKNOWN);
  if (!teardown || !body->last || body->last->kind != NODE_RETURN) {
    append_nodes(body, teardown);
    return;
  }
  Node *last = body->last, *first = body->first;
  *body = (NodeList){};
  for (Node *next; first != last; first = next) {
    next = g_steal_pointer(&first->next);
    node_append(body, first);
  }
  append_nodes(body, teardown);
  node_append(body, last);
}

void robot_translate_keyword(Importer *importer, Definition *keyword, const Term *slots) {
  Arena *arena = importer->arena;
  const char *name = claim_name(arena, importer->routine_names, keyword->name);
  Scope scope = {importer, arena, keyword->file, keyword, .in_keyword = true, .keyword_name = name};
  Span place = importer->place;
  importer->place = keyword->span;
  keyword->stage = BEGUN;
  importer->robot->depth++;
  keyword->keyword =
      add_keyword(importer, name, declare_parameters(&scope, keyword, slots), nullptr);
  robot_document(arena, keyword->keyword, &keyword->documentation);
  NodeList body = {};
  if (importer->options.through_robot)
    node_append(&body, delegated_body(&scope, keyword));
  else
    translate_body(&scope, keyword, &body);
  settle_result(&scope, keyword, &body);
  keyword->keyword->body->items = body.first;
  importer->robot->depth--;
  keyword->stage = FINISHED;
  importer->place = place;
}

// Robot's keywords take any number of arguments, so each number gets a declaration of its own.
Node *robot_delegate(Importer *importer, const char *name, const Term *arguments, size_t count,
                     bool wanted) {
  Arena *arena = importer->arena;
  const char *key = arena_printf(arena, "%zu %s", count, plain_name(arena, name, strlen(name)));
  Node *keyword = g_hash_table_lookup(importer->robot->delegates, key);
  NodeList parameters = {}, passed = {}, given = {};
  for (size_t i = 0; i < count; i++) {
    node_append(&given, arguments[i].node);
    if (keyword)
      continue;
    const char *parameter = arena_printf(arena, "value_%zu", i + 1);
    node_append(&parameters, MAKE(arena, PARAMETER, .name = make_name(arena, parameter),
                                  .type = make_type(arena, SORT_DATA)));
    node_append(&passed, make_name(arena, parameter));
  }
  if (!keyword) {
    Node *list = count ? MAKE(arena, LIST, .items = passed.first) : nullptr;
    Node *step = make_step(arena, "run_keyword", NODES(make_string(arena, name), list));
    keyword = add_keyword(importer, claim_name(arena, importer->routine_names, name),
                          parameters.first, step);
    g_hash_table_insert(importer->robot->delegates, (char *)key, keyword);
  }
  if (wanted)
    give_result(arena, keyword);
  return MAKE(arena, STEP, .name = keyword->name, .items = given.first);
}
