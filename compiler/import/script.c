// The script under construction: its names, its tests, and what stands in for the untranslated.
#include "compiler/import/importer.h"

#include "base/files.h"

static const char *claim(Arena *arena, GHashTable *taken, const char *name, bool in_brackets) {
  const char *claimed = name;
  uint32_t *suffix = g_hash_table_lookup(taken, name);
  while (suffix && g_hash_table_contains(taken, claimed))
    claimed = arena_printf(arena, in_brackets ? "%s (%u)" : "%s_%u", name, ++*suffix + 1);
  g_hash_table_insert(taken, (char *)claimed, arena_new(arena, uint32_t, 1));
  return claimed;
}

const char *claim_name(Arena *arena, GHashTable *taken, const char *name) {
  return claim(arena, taken, name, false);
}

Node *add_test(Importer *importer, const char *name, Span span, Node *tags, Node *statements) {
  Arena *arena = importer->arena;
  Node *test = MAKE(arena, TEST, .flags = FLAG_BLANK_BEFORE, .span = span, .tags = tags,
                    .name = make_string(arena, claim(arena, importer->test_names, name, true)),
                    .body = make_block(arena, statements));
  node_append(&importer->tests, test);
  importer->result.test_count++;
  importer->has_steps = true;
  return test;
}

Node *add_keyword(Importer *importer, const char *name, Node *parameters, Node *statements) {
  Arena *arena = importer->arena;
  Node *keyword = MAKE(arena, KEYWORD, .flags = FLAG_PARENTHESIZED, .name = make_name(arena, name),
                       .items = parameters, .body = make_block(arena, statements));
  node_append(&importer->keywords, keyword);
  importer->result.keyword_count++;
  importer->has_steps = true;
  return keyword;
}

void add_tag(Arena *arena, NodeList *tags, const char *tag) {
  for_nodes (other, tags->first)
    if (g_str_equal(other->text, tag))
      return;
  if (*tag)
    node_append(tags, MAKE(arena, TAG, .text = tag));
}

void add_web_app(Importer *importer, Node *address) {
  if (importer->app || importer->has_own_app)
    return;
  Arena *arena = importer->arena;
  if (address) { // a `let`, so that `--set` can change it
    const char *name = claim_name(arena, importer->value_names, "base_url");
    node_append(&importer->lets, make_let(arena, name, (Term){address, SORT_TEXT}));
    address = make_name(arena, name);
  }
  Node *url = make_entry(arena, "url", address ?: make_string(arena, "about:blank"));
  importer->app =
      MAKE(arena, APP, .name = make_name(arena, "web"), .body = MAKE(arena, MAP, .items = url));
}

void mark_statements(Node *first, Span span, StepRole role) {
  for_nodes (statement, first) {
    statement->span = span;
    statement->effects = role;
  }
}

const char *script_path(Importer *importer, const char *path) {
  return arena_adopt(importer->arena, path_relative(importer->options.folder ?: ".", path), g_free);
}

// ---- What has no translation

static Gap *gap_called(Importer *importer, const char *what) {
  Gap *gap = g_hash_table_lookup(importer->gap_of, what);
  if (!gap) {
    gap = arena_copy(importer->arena, &(Gap){what, importer->place}, sizeof *gap);
    g_hash_table_insert(importer->gap_of, (char *)what, gap);
  }
  importer->has_steps = true;
  return gap;
}

Node *untranslated_step(Importer *importer, const char *what, const char *source) {
  gap_called(importer, what)->count++;
  return make_step(importer->arena, "untranslated", make_string(importer->arena, source));
}

Node *step_result(Arena *arena, Node *step) {
  return MAKE(arena, CALL, .subject = step->name, .items = step->items);
}

Term untranslated_term(Importer *importer, const char *what, const char *source) {
  return (Term){step_result(importer->arena, untranslated_step(importer, what, source)), SORT_DATA};
}

Node *untranslated_block(Importer *importer, const char *what, const char *source,
                         Node *statements) {
  return make_if(importer->arena, untranslated_term(importer, what, source).node, statements);
}

typedef struct {
  Node *keyword;
  NodeList parameters;
  Gap *gap;
} Stub;

static Stub *add_stub(Importer *importer, const char *name) {
  Arena *arena = importer->arena;
  Node *step = make_step(arena, "untranslated", make_string(arena, name));
  Stub *stub = arena_new(arena, Stub, 1);
  stub->gap = gap_called(importer, name);
  stub->keyword = MAKE(arena, KEYWORD, .flags = FLAG_PARENTHESIZED, .body = make_block(arena, step),
                       .name = make_name(arena, claim_name(arena, importer->routine_names, name)));
  node_append(&importer->stubs, stub->keyword);
  g_hash_table_insert(importer->stub_of, (char *)name, stub);
  return stub;
}

static void make_optional(Arena *arena, Node *parameter) {
  parameter->type = make_type(arena, SORT_DATA);
  parameter->value = term_null(arena).node;
}

// Widens the parameters until they take these arguments too. Each remembers its sort in `effects`.
static void fit_stub(Arena *arena, Stub *stub, const Term *arguments, size_t count, bool is_new) {
  Node *parameter = stub->parameters.first;
  for (size_t i = 0; i < count; i++, parameter = parameter->next) {
    if (!parameter) {
      parameter = MAKE(arena, PARAMETER, .type = make_type(arena, arguments[i].sort),
                       .effects = arguments[i].sort,
                       .name = make_name(arena, arena_printf(arena, "value_%zu", i + 1)));
      node_append(&stub->parameters, parameter);
      if (!is_new)
        make_optional(arena, parameter);
    }
    if (parameter->effects != arguments[i].sort && parameter->effects != SORT_DATA) {
      parameter->effects = SORT_DATA;
      parameter->type = make_type(arena, SORT_DATA);
    }
  }
  for (; parameter; parameter = parameter->next)
    if (!parameter->value)
      make_optional(arena, parameter);
  stub->keyword->items = stub->parameters.first;
}

void give_result(Arena *arena, Node *keyword) {
  if (keyword->type)
    return;
  keyword->type = make_type(arena, SORT_DATA);
  keyword->body->items = MAKE(arena, RETURN, .value = step_result(arena, keyword->body->items));
}

Node *call_stub(Importer *importer, const char *name, const Term *arguments, size_t count,
                bool has_result) {
  Arena *arena = importer->arena;
  NodeList items = {};
  for (size_t i = 0; i < count; i++)
    node_append(&items, arguments[i].node);
  Stub *stub = g_hash_table_lookup(importer->stub_of, name);
  bool is_new = !stub;
  if (is_new && g_hash_table_contains(importer->own_keywords, name))
    return make_step(arena, arena_text(arena, name, strlen(name)), items.first);
  if (is_new)
    stub = add_stub(importer, arena_text(arena, name, strlen(name)));
  stub->gap->count++;
  fit_stub(arena, stub, arguments, count, is_new);
  if (has_result)
    give_result(arena, stub->keyword);
  return MAKE(arena, STEP, .name = stub->keyword->name, .items = items.first);
}

void count_gui_call(Importer *importer, bool native) {
  importer->result.gui_calls++;
  importer->result.native_gui_calls += native;
}

// ---- Variables

void need_variable(Importer *importer, const char *name) {
  if (g_hash_table_add(importer->variables, (char *)name))
    arena_push(importer->arena, importer->result.variables, importer->result.variable_count,
               (Need){name, importer->place});
}

bool mentions_password(const char *text) {
  return strcasestr(text, "passw") || strcasestr(text, "pwd") || strcasestr(text, "secret");
}

bool names_password(const char *name) {
  const char *last = name + strlen(name);
  while (last > name && !strchr(" _.-", last[-1]))
    last--;
  return mentions_password(last);
}

Term hide_password(Importer *importer, const char *name, Term value) {
  const char *password = term_literal(value);
  if (!password || !*password || importer->options.plain_passwords)
    return value;
  Arena *arena = importer->arena;
  const char *key = arena_printf(arena, "%s\n%s", name, password);
  const char *variable = g_hash_table_lookup(importer->secret_of, key);
  if (!variable) {
    char *capitals = arena_adopt(arena, g_ascii_strup(name, -1), g_free);
    g_strcanon(capitals, G_CSET_A_2_Z G_CSET_DIGITS, '_');
    variable = claim_name(arena, importer->secret_of, capitals);
    g_hash_table_insert(importer->secret_of, (char *)key, (char *)variable);
    need_variable(importer, variable);
  }
  return (Term){make_call(arena, "secret", make_string(arena, variable)), SORT_TEXT};
}

Term stored_variable(Importer *importer, const char *name) {
  return (Term){make_call(importer->arena, "get_variable", make_string(importer->arena, name)),
                SORT_DATA};
}

Node *store_variable(Importer *importer, Node *name, Term value) {
  importer->has_stored = true;
  return make_step(importer->arena, "set_variable", NODES(name, value.node));
}
