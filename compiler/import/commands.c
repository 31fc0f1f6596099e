// Reads the tables, and fits a call's arguments to a definition's parameters.
#include "compiler/import/commands.h"

#include "lang/parse.h"

constexpr size_t PARAMETER_LIMIT = 12;

static const char BUILTIN[] = {
#embed "stdlib/import/builtin.mbt" suffix(, 0)
};
static const char SELENIUM[] = {
#embed "stdlib/import/selenium.mbt" suffix(, 0)
};
static const char BROWSER[] = {
#embed "stdlib/import/browser.mbt" suffix(, 0)
};
static const char APPIUM[] = {
#embed "stdlib/import/appium.mbt" suffix(, 0)
};
static const char TABLE[] = {
#embed "stdlib/import/table.mbt" suffix(, 0)
};
static const char SIDE[] = {
#embed "stdlib/import/side.mbt" suffix(, 0)
};
static const char MAESTRO[] = {
#embed "stdlib/import/maestro.mbt" suffix(, 0)
};

static const char *const TABLES[LIBRARY_COUNT] = {BUILTIN, SELENIUM, BROWSER, APPIUM,
                                                  TABLE,   SIDE,     MAESTRO};

static Sort sort_of(const Node *type) {
  static const char *const NAMES[] = {[SORT_INT] = "int", "real",  "bool", "json",
                                      "duration",         "widget"};
  for (Sort sort = SORT_INT; sort <= SORT_WIDGET && type->kind == NODE_NAME; sort++)
    if (g_str_equal(type->text, NAMES[sort]))
      return sort;
  return SORT_TEXT;
}

static const char *plain(Arena *arena, const char *name) {
  return plain_name(arena, name, strlen(name));
}

// A name may be defined again, with `#` and a number after it, for other arguments.
static ForeignCommand *add_command(Importer *importer, Library library, const char *name) {
  Arena *arena = importer->arena;
  ForeignCommand *command = arena_new(arena, ForeignCommand, 1);
  *command = (ForeignCommand){arena_text(arena, name, strcspn(name, "#")), library};
  const char *key = plain(arena, command->name);
  ForeignCommand *last = g_hash_table_lookup(importer->commands[library], key);
  if (!last)
    g_hash_table_insert(importer->commands[library], (char *)key, command);
  while (last && last->next)
    last = last->next;
  if (last)
    last->next = command;
  return command;
}

static void add_definition(Importer *importer, Library library, const Node *definition) {
  ForeignCommand *command = add_command(importer, library, definition->name->text);
  command->definition = definition;
  for_nodes (parameter, definition->items)
    arena_push(importer->arena, command->parameters, command->parameter_count,
               (Parameter){parameter->name->text, sort_of(parameter->type),
                           parameter->value != nullptr, parameter->type->kind == NODE_LIST_TYPE});
  g_assert(command->parameter_count <= PARAMETER_LIMIT);
}

static void load_table(Importer *importer, Library library) {
  Arena *arena = importer->arena;
  GHashTable *commands = importer->commands[library] = arena_table(arena);
  const Source *source =
      source_new(arena, "stdlib/import", TABLES[library], strlen(TABLES[library]));
  for_nodes (node, parse_file(arena, source, importer->diagnostics)->items) {
    if (node->kind == NODE_KEYWORD || node->kind == NODE_QUERY) {
      add_definition(importer, library, node);
    } else if (node->kind == NODE_LET && node->value->kind == NODE_MAP) {
      for_nodes (alias, node->value->items)
        g_hash_table_insert(commands, (char *)plain(arena, alias->name->text),
                            g_hash_table_lookup(commands, plain(arena, alias->value->text)));
    } else if (node->kind == NODE_LET) {
      for_nodes (line, node->value->items)
        for (char **name =
                 arena_adopt(arena, g_strsplit(line->text, ", ", 0), (GDestroyNotify)g_strfreev);
             *name; name++)
          add_command(importer, library, *name)->needless =
              g_str_equal(node->name->text, "needless");
    }
  }
}

const ForeignCommand *command_find(Importer *importer, Library library, const char *name) {
  if (!importer->commands[library])
    load_table(importer, library);
  return g_hash_table_lookup(importer->commands[library], name);
}

static const char *kind_of(const ForeignCommand *command) {
  if (command->library != LIBRARY_SELENIUM && command->library != LIBRARY_TABLE)
    return nullptr;
  if (strstr(command->name, "Button") && !strstr(command->name, "Radio"))
    return "button";
  return strstr(command->name, "Link")    ? "link"
         : strstr(command->name, "Image") ? "image"
                                          : nullptr;
}

// The items of a list that is written out, as text.
static Node *convert_rest(Arena *arena, Term list) {
  if (list.node->kind != NODE_LIST)
    return make_call(arena, "as_texts", list.node);
  NodeList texts = {};
  for_nodes (item, list.node->items)
    node_append(&texts, term_as(arena, (Term){node_copy(arena, item), SORT_DATA}, SORT_TEXT));
  return MAKE(arena, LIST, .items = texts.first);
}

static Node *convert(Arena *arena, const ForeignCommand *command, const Parameter *parameter,
                     Term value) {
  if (parameter->rest)
    return convert_rest(arena, value);
  if (parameter->sort != SORT_WIDGET || value.sort == SORT_WIDGET)
    return term_as(arena, value, parameter->sort);
  Node *text = term_as(arena, value, SORT_TEXT);
  return text ? locator_widget(arena, command->library, text, kind_of(command)) : nullptr;
}

static bool is_none(Arena *arena, Term value) {
  const char *text = term_literal((Term){term_as(arena, value, SORT_TEXT)});
  return text && (!*text || g_ascii_strcasecmp(text, "none") == 0);
}

static bool takes_password(const ForeignCommand *command, const Term *slots, size_t index) {
  const Node *body = command->definition->body;
  const char *name = command->parameters[index].name, *locator = term_literal(slots[0]);
  if (g_str_equal(name, "password") || g_str_equal(name, "secret"))
    return true;
  bool types =
      body && body->items->kind == NODE_STEP && g_str_equal(body->items->name->text, "type");
  return types && index == 1 && locator && mentions_password(locator);
}

static Translation expand(Importer *importer, const ForeignCommand *command, const Term *slots) {
  Node *values[PARAMETER_LIMIT] = {};
  for (size_t i = 0; i < command->parameter_count; i++) {
    const Parameter *parameter = &command->parameters[i];
    bool may_be_none = parameter->optional && parameter->sort != SORT_TEXT &&
                       parameter->sort != SORT_BOOL && !parameter->rest;
    if (!slots[i].node || (may_be_none && is_none(importer->arena, slots[i])))
      continue;
    Term value = takes_password(command, slots, i) ? hide_password(importer, "password", slots[i])
                                                   : slots[i];
    values[i] = convert(importer->arena, command, parameter, value);
    if (!values[i])
      return (Translation){};
  }
  Node *expanded = definition_expand(importer->arena, command->definition, values);
  if (command->definition->body)
    return (Translation){expanded};
  return (Translation){.value = {expanded, sort_of(command->definition->type)}};
}

// Of several definitions, the one whose parameters have most of the arguments' sorts.
Translation command_translate(Importer *importer, const ForeignCommand *command,
                              const Argument *arguments, size_t count) {
  Arena *arena = importer->arena;
  if (command->needless) {
    Node *step = make_step(arena, "pass", nullptr);
    node_comment(arena, step, COMMENT_BESIDE, command->name);
    return (Translation){step};
  }
  Term slots[PARAMETER_LIMIT];
  const ForeignCommand *best = nullptr;
  size_t best_score = 0;
  for (; command && command->definition; command = command->next) {
    if (!bind_arguments(arena, command->parameters, command->parameter_count, arguments, count,
                        slots))
      continue;
    if (!best && !command->next)
      return expand(importer, command, slots);
    size_t score = 1;
    for (size_t i = 0; i < command->parameter_count; i++)
      if (slots[i].node && slots[i].sort == command->parameters[i].sort)
        score += i == 0 ? PARAMETER_LIMIT : 1;
    if (score > best_score) {
      best = command;
      best_score = score;
    }
  }
  if (!best ||
      !bind_arguments(arena, best->parameters, best->parameter_count, arguments, count, slots))
    return (Translation){};
  return expand(importer, best, slots);
}

void command_count(Importer *importer, const ForeignCommand *command, bool native) {
  if (command->library != LIBRARY_BUILTIN && !command->needless)
    count_gui_call(importer, native);
}
