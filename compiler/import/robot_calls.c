// What a keyword's name means, and the call to it.
#include "compiler/import/robot.h"

typedef struct {
  const char *name; // without Given, When or Then
  StepRole role;
  bool conjunction;
  Definition *keyword;
  const char **embedded; // the arguments in the name
  Special *special;
  const ForeignCommand *command;
} Callee;

static const struct {
  const char *word;
  StepRole role;
} PREFIXES[] = {
    {"given ", ROLE_CONTEXT}, {"when ", ROLE_ACTION}, {"then ", ROLE_OUTCOME}, {"and "}, {"but "}};

static const char *const LIBRARY_NAMES[] = {
    "builtin", "seleniumlibrary", "browser", "appiumlibrary", "", ""};

const char *robot_source(Arena *arena, const char *const *cells, size_t count) {
  g_autoptr(GString) text = g_string_new(nullptr);
  for (size_t i = 0; i < count; i++)
    g_string_append(g_string_append(text, i ? "  " : ""), cells[i]);
  return arena_text(arena, text->str, text->len);
}

Translation robot_untranslated(Scope *scope, const char *what, const char *const *cells,
                               size_t count, bool wanted) {
  const char *source = robot_source(scope->arena, cells, count);
  if (wanted)
    return (Translation){.value = untranslated_term(scope->importer, what, source)};
  return (Translation){untranslated_step(scope->importer, what, source)};
}

// ---- Finding the keyword

// Of several that fit, the nearest, and then the one with the most words of its own.
static bool find_embedded(const Scope *scope, Callee *callee) {
  const Robot *robot = scope->importer->robot;
  const char *name = callee->name;
  Definition *best = nullptr;
  long best_score = 0;
  for (uint32_t i = 0; i < robot->embedded_count; i++) {
    Definition *each = robot->embedded[i];
    size_t words = strcspn(each->name, "$");
    if ((g_str_is_ascii(each->name) && g_ascii_strncasecmp(each->name, name, words) != 0) ||
        !g_regex_match(each->pattern, name, 0, nullptr))
      continue;
    bool varies = false;
    if (robot_choose(scope->file, each, &varies) != each)
      continue;
    long score = (each->file == scope->file) * 2000L +
                 g_hash_table_contains(scope->file->visible, each->file) * 1000L +
                 (long)strlen(each->name);
    for (size_t p = 0; p < each->embedded_count; p++)
      score -= (long)strlen(each->parameters[p].name) + 2;
    if (!best || score > best_score) {
      best = each;
      best_score = score;
    }
  }
  g_autoptr(GMatchInfo) match = nullptr;
  if (!best || !g_regex_match(best->pattern, name, 0, &match))
    return false;
  callee->keyword = best;
  callee->embedded = arena_new(scope->arena, const char *, best->embedded_count);
  for (size_t i = 0; i < best->embedded_count; i++)
    callee->embedded[i] =
        arena_adopt(scope->arena,
                    g_match_info_fetch_named(match, arena_printf(scope->arena, "p%zu", i)), g_free);
  return true;
}

// The libraries that the file imports, else those of its suites, else any that is imported.
static bool find_command(const Scope *scope, Callee *callee, const char *key,
                         const char *library_name) {
  const RobotFile *file = scope->file;
  uint32_t of_suites = 0, any = scope->importer->robot->any_libraries;
  for (uint32_t i = 0; i < file->suite_count; i++)
    of_suites |= file->suites[i]->libraries;
  uint32_t rounds[] = {1U << LIBRARY_BUILTIN, file->libraries, of_suites,
                       any ?: 1U << LIBRARY_SELENIUM | 1U << LIBRARY_BROWSER};
  for (size_t round = 0; round < G_N_ELEMENTS(rounds); round++)
    for (Library library = 0; library <= LIBRARY_SIDE; library++) {
      bool looks = library_name ? g_str_equal(library_name, LIBRARY_NAMES[library])
                                : rounds[round] & 1U << library;
      callee->command = looks ? command_find(scope->importer, library, key) : nullptr;
      if (callee->command)
        return true;
    }
  return false;
}

// `login.Open Page` names its resource, and `Browser.Click` its library.
static bool find_qualified(const Scope *scope, Callee *callee, const char *key) {
  const char *dot = strrchr(key, '.');
  if (!dot)
    return false;
  const char *owner = arena_text(scope->arena, key, dot - key);
  for (Definition *each = g_hash_table_lookup(scope->importer->robot->keywords, dot + 1); each;
       each = each->namesake) {
    const char *stem = file_stem(scope->arena, each->file->source->path);
    if (g_str_equal(plain_name(scope->arena, stem, strlen(stem)), owner) &&
        (!callee->keyword || g_hash_table_contains(scope->file->visible, each->file)))
      callee->keyword = each;
  }
  bool standard = g_str_equal(owner, "builtin") || g_str_equal(owner, "string") ||
                  g_str_equal(owner, "collections");
  callee->special = standard ? robot_special(dot + 1) : nullptr;
  return callee->keyword || callee->special ||
         find_command(scope, callee, dot + 1, standard ? "builtin" : owner);
}

static bool find(const Scope *scope, Callee *callee) {
  if (g_hash_table_contains(scope->importer->own_keywords, callee->name))
    return true;
  const char *key = plain_name(scope->arena, callee->name, strlen(callee->name));
  bool varies = false;
  callee->keyword = robot_choose(
      scope->file, g_hash_table_lookup(scope->importer->robot->keywords, key), &varies);
  if (varies) // each suite has its own
    callee->keyword = nullptr;
  return varies || callee->keyword || find_embedded(scope, callee) ||
         (callee->special = robot_special(key)) || find_command(scope, callee, key, nullptr) ||
         find_qualified(scope, callee, key);
}

static const Callee *callee_of(const Scope *scope, const char *name) {
  Callee *callee = g_hash_table_lookup(scope->file->callees, name);
  if (callee)
    return callee;
  callee = arena_new(scope->arena, Callee, 1);
  *callee = (Callee){name};
  for (size_t i = 0; i < G_N_ELEMENTS(PREFIXES); i++)
    if (g_ascii_strncasecmp(name, PREFIXES[i].word, strlen(PREFIXES[i].word)) == 0)
      *callee = (Callee){name + strlen(PREFIXES[i].word), PREFIXES[i].role, !PREFIXES[i].role};
  Callee whole = {name, callee->role, callee->conjunction};
  if (!find(scope, callee) && callee->name != name && find(scope, &whole))
    *callee = whole;
  g_hash_table_insert(scope->file->callees, (char *)name, callee);
  return callee;
}

Definition *robot_keyword_called(Scope *scope, const char *name) {
  return callee_of(scope, name)->keyword;
}

// ---- Calling it

static Translation with_result(Arena *arena, Node *step, bool has_result, Sort sort, bool wanted) {
  if (wanted && has_result)
    return (Translation){.value = {step_result(arena, step), sort}};
  return (Translation){step, wanted ? term_null(arena) : (Term){}};
}

static Node *pass_as(Arena *arena, Term value, Sort sort) {
  Node *node = term_as(arena, value, sort);
  if (value.sort == SORT_DATA && sort == SORT_TEXT && node->kind == NODE_CALL)
    node->subject = make_name(arena, "as_single_text");
  return node;
}

static Term default_in_run(Scope *scope, Definition *keyword, const Term *slots, size_t index) {
  size_t other = robot_default_parameter(scope, keyword, index);
  Term given = slots[other];
  if (given.node)
    return (Term){node_copy(scope->arena, given.node), given.sort};
  Scope own = {scope->importer, scope->arena, keyword->file, keyword, .in_keyword = true};
  return robot_value(&own, keyword->defaults[other]);
}

static Translation call_keyword(Scope *scope, const Callee *callee, const char *const *cells,
                                size_t count, bool wanted) {
  Arena *arena = scope->arena;
  Definition *keyword = callee->keyword;
  size_t embedded = keyword->embedded_count, total = keyword->parameter_count;
  Term *slots = arena_new(arena, Term, total);
  for (size_t i = 0; i < embedded; i++) {
    slots[i] = robot_value(scope, callee->embedded[i]);
    if (!slots[i].node)
      return (Translation){};
  }
  if (!bind_arguments(arena, total ? keyword->parameters + embedded : nullptr, total - embedded,
                      robot_arguments(scope, cells, count), count, slots + embedded))
    return (Translation){};
  if (keyword->stage == NOT_BEGUN && scope->importer->robot->depth < IMPORT_DEPTH_LIMIT)
    robot_translate_keyword(scope->importer, keyword, slots);
  if (keyword->stage != FINISHED) // it calls itself
    return (Translation){};
  NodeList arguments = {};
  bool by_name = false;
  size_t i = 0;
  for (const Node *parameter = keyword->keyword->items; parameter;
       parameter = parameter->next, i++) {
    if (slots[i].node && names_password(keyword->parameters[i].name))
      slots[i] = hide_password(scope->importer, keyword->parameters[i].name, slots[i]);
    if (!slots[i].node && !parameter->value)
      slots[i] = default_in_run(scope, keyword, slots, i);
    if (!slots[i].node && !parameter->value)
      return (Translation){};
    by_name |= !slots[i].node;
    Node *value = slots[i].node ? pass_as(arena, slots[i], keyword->parameters[i].sort) : nullptr;
    if (value)
      node_append(&arguments, by_name ? make_entry(arena, parameter->name->text, value) : value);
  }
  Node *step = MAKE(arena, STEP, .name = keyword->keyword->name, .items = arguments.first);
  return with_result(arena, step, keyword->keyword->type, keyword->value.sort, wanted);
}

// What follows the arguments of one of the Browser library's getters is an assertion.
static Translation call_getter(Scope *scope, const ForeignCommand *command, Argument *arguments,
                               size_t count) {
  size_t own = command->parameter_count;
  Translation read = command_translate(scope->importer, command, arguments, own);
  if (!read.value.node)
    return read;
  Argument *rest = arena_new(scope->arena, Argument, count - own + 1);
  rest[0] = (Argument){{node_copy(scope->arena, read.value.node), read.value.sort}};
  memcpy(rest + 1, arguments + own, (count - own) * sizeof *rest);
  read.steps = command_translate(scope->importer,
                                 command_find(scope->importer, LIBRARY_BROWSER, "assertion"), rest,
                                 count - own + 1)
                   .steps;
  return read.steps ? read : (Translation){};
}

static Translation call_command(Scope *scope, const ForeignCommand *command,
                                const char *const *cells, size_t count, bool wanted) {
  Argument *arguments = command->needless ? nullptr : robot_arguments(scope, cells, count);
  bool asserts = arguments && command->library == LIBRARY_BROWSER && !command->definition->body &&
                 count > command->parameter_count;
  Translation call = asserts ? call_getter(scope, command, arguments, count)
                             : command_translate(scope->importer, command, arguments, count);
  bool native = call.steps || call.value.node;
  uint32_t before = scope->importer->result.native_gui_calls;
  command_count(scope->importer, command, native);
  scope->native += scope->importer->result.native_gui_calls - before;
  if (native && wanted && !call.value.node)
    call.value = term_null(scope->arena);
  return call;
}

static Translation call_other(Scope *scope, const Callee *callee, const char *const *cells,
                              size_t count, bool wanted) {
  Importer *importer = scope->importer;
  bool delegates = importer->options.through_robot &&
                   !g_hash_table_contains(importer->own_keywords, callee->name);
  if (callee->command && !delegates)
    command_count(importer, callee->command, false);
  Term *arguments = arena_new(scope->arena, Term, count);
  for (size_t i = 0; i < count; i++) {
    arguments[i] = robot_value(scope, cells[i]);
    if (!arguments[i].node ||
        (delegates && *cells[i] != '$' && robot_variable_end(cells[i]) && *cells[i] != '%'))
      return (Translation){};
  }
  if (!callee->keyword && strstr(callee->name, "${"))
    return (Translation){};
  const char *name = callee->keyword                 ? callee->keyword->name
                     : callee->command && !delegates ? callee->command->name
                                                     : callee->name;
  Node *step = (delegates ? robot_delegate : call_stub)(importer, name, arguments, count, wanted);
  return with_result(scope->arena, step, true, SORT_DATA, wanted);
}

static Translation dispatch(Scope *scope, const Callee *callee, const char *const *cells,
                            size_t count, bool wanted) {
  bool translates = !scope->importer->options.through_robot;
  if (callee->keyword && (translates || callee->keyword->pattern))
    return call_keyword(scope, callee, cells + 1, count - 1, wanted);
  if (callee->special && (translates || !robot_runs_itself(callee->special)))
    return callee->special(scope, cells, count, wanted);
  if (translates && callee->command && (callee->command->definition || callee->command->needless))
    return call_command(scope, callee->command, cells + 1, count - 1, wanted);
  return call_other(scope, callee, cells + 1, count - 1, wanted);
}

Translation robot_call(Scope *scope, const char *const *cells, size_t count, bool wanted) {
  if (!count || scope->depth > IMPORT_DEPTH_LIMIT)
    return robot_untranslated(scope, count ? "nesting past the limit" : "a missing keyword", cells,
                              count, wanted);
  const Callee *callee = callee_of(scope, cells[0]);
  scope->depth++;
  Translation call = dispatch(scope, callee, cells, count, wanted);
  scope->depth--;
  if (!callee->conjunction)
    scope->role = callee->role;
  if (!call.steps && !call.value.node)
    return robot_untranslated(scope,
                              callee->keyword   ? callee->keyword->name
                              : callee->command ? callee->command->name
                                                : callee->name,
                              cells, count, wanted);
  if (wanted && !call.value.node)
    call.value = term_null(scope->arena);
  if (!wanted && !call.steps)
    call.steps =
        make_step(scope->arena, "log",
                  call.value.sort == SORT_DATA ? make_call(scope->arena, "data", call.value.node)
                                               : call.value.node);
  return call;
}
