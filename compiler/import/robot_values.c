// What a cell of Robot's stands for: text with escapes and variables in it.
#include "compiler/import/robot.h"

// Past the bracket that closes the one at `text`, or null.
static const char *closing(const char *text, char open, char close) {
  int depth = 0;
  for (; *text; text++) {
    depth += (*text == open) - (*text == close);
    if (*text == '\\' && text[1])
      text++;
    else if (depth == 0)
      return text + 1;
  }
  return nullptr;
}

const char *robot_variable_end(const char *text) {
  bool starts = (*text == '$' || *text == '@' || *text == '&' || *text == '%') && text[1] == '{';
  return starts ? closing(text + 1, '{', '}') : nullptr;
}

const char *robot_assigned(Arena *arena, const char *cell, const char **name) {
  const char *end = *cell == '%' ? nullptr : robot_variable_end(cell);
  if (!end || end[strspn(end, " =")])
    return nullptr;
  const char *type = strstr(cell, ": ");
  size_t length = (type ?: end - 1) - cell - 2;
  *name = arena_text(arena, cell + 2, length);
  return plain_name(arena, *name, length);
}

static Term constant(Scope *scope, const char *name) {
  static const char *const TEXTS[][2] = {
      {"empty", ""}, {"space", " "}, {"/", "/"}, {"\\n", "\n"}, {":", ":"}};
  Arena *arena = scope->arena;
  for (size_t i = 0; i < G_N_ELEMENTS(TEXTS); i++)
    if (g_ascii_strcasecmp(name, TEXTS[i][0]) == 0)
      return term_text(arena, TEXTS[i][1]);
  if (g_ascii_strcasecmp(name, "true") == 0 || g_ascii_strcasecmp(name, "false") == 0)
    return term_bool(arena, strlen(name) == 4);
  if (g_ascii_strcasecmp(name, "none") == 0 || g_ascii_strcasecmp(name, "null") == 0)
    return term_null(arena);
  if (g_str_equal(name, "CURDIR") || g_str_equal(name, "EXECDIR"))
    return term_text(arena,
                     script_path(scope->importer,
                                 *name == 'C' ? path_from(arena, scope->file->source, ".") : "."));
  bool in_test = scope->owner && !scope->in_keyword && !scope->in_table;
  if (in_test &&
      (g_ascii_strcasecmp(name, "test name") == 0 || g_ascii_strcasecmp(name, "test_name") == 0))
    return term_text(arena, scope->owner->name);
  return term_number(arena, name);
}

static Term item_of(Arena *arena, Term whole, Term key) {
  return (Term){whole.node && key.node ? make_call(arena, "item_of", NODES(whole.node, key.node))
                                       : nullptr,
                SORT_DATA};
}

// `${user.name}` and `${count + 1}`.
static Term extended(Scope *scope, const char *name, size_t length) {
  Arena *arena = scope->arena;
  char *base = g_strchomp(arena_text(arena, name, length));
  const char *rest = name + length;
  bool attributes =
      *rest == '.' && !rest[strspn(rest, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.")];
  if (attributes) {
    Term term = robot_variable(scope, base);
    g_auto(GStrv) keys = g_strsplit(rest + 1, ".", IMPORT_DEPTH_LIMIT);
    for (char **key = keys; *key; key++)
      term = item_of(arena, term, (Term){node_string(arena, *key)});
    return term;
  }
  Term count = *rest == '*' ? term_number(arena, rest + 1 + strspn(rest + 1, " ")) : (Term){};
  Node *text =
      count.sort == SORT_INT ? term_as(arena, robot_variable(scope, base), SORT_TEXT) : nullptr;
  if (text && count.node && g_ascii_strcasecmp(base, "space") == 0)
    return (Term){make_call(arena, "repeat", NODES(text, count.node)), SORT_TEXT};
  Formulas formulas = robot_formulas(scope);
  return formula_translate(&formulas,
                           arena_printf(arena, "$%s%s", g_strdelimit(base, " ", '_'), rest));
}

Term robot_variable(Scope *scope, const char *name) {
  Term term = robot_lookup(scope, name);
  if (term.node || term.sort == SORT_DATA)
    return term;
  term = constant(scope, name);
  if (term.node)
    return term;
  size_t length = 0;
  while (g_ascii_isalnum(name[length]) || name[length] == '_' || name[length] == ' ' ||
         (name[length] & 0x80))
    length++;
  if (!length)
    return (Term){};
  return name[length] ? extended(scope, name, length) : robot_outside(scope, name);
}

static Term environment(Scope *scope, const char *inside) {
  Arena *arena = scope->arena;
  const char *sign = strchr(inside, '=');
  const char *name = sign ? arena_text(arena, inside, sign - inside) : inside;
  if (strchr(name, '{'))
    return (Term){};
  if (sign) {
    Node *otherwise = term_as(arena, robot_value(scope, sign + 1), SORT_TEXT);
    return (Term){otherwise ? make_call(arena, "env", NODES(make_string(arena, name), otherwise))
                            : nullptr,
                  SORT_TEXT};
  }
  need_variable(scope->importer, name);
  scope->in_run = true; // or the script could not be checked without it
  return (Term){
      make_call(arena, mentions_password(name) ? "secret" : "env", make_string(arena, name)),
      SORT_TEXT};
}

static Term inside_braces(Scope *scope, char sign, char *inside) {
  Arena *arena = scope->arena;
  size_t length = strlen(inside);
  if (sign == '%')
    return environment(scope, inside);
  if (*inside == '{' && inside[length - 1] == '}') {
    Formulas formulas = robot_formulas(scope);
    return formula_translate(&formulas, arena_text(arena, inside + 1, length - 2));
  }
  if (sign != '$' && g_ascii_strcasecmp(inside, "empty") == 0)
    return sign == '@' ? term_list(arena, nullptr, 0) : term_map(arena, nullptr, 0);
  const char *name = strchr(inside, '{') ? term_literal(robot_value(scope, inside)) : inside;
  return name ? robot_variable(scope, name) : (Term){};
}

// The variable at `*at`, with the `[items]` after it.
static Term reference(Scope *scope, const char **at) {
  Arena *arena = scope->arena;
  const char *start = *at, *end = robot_variable_end(start);
  if (!end || scope->depth > IMPORT_DEPTH_LIMIT)
    return (Term){};
  scope->depth++;
  Term term = inside_braces(scope, *start, arena_text(arena, start + 2, end - start - 3));
  for (int items = 0; *start != '%' && *end == '[' && closing(end, '[', ']'); items++) {
    const char *next = closing(end, '[', ']'), *key = arena_text(arena, end + 1, next - end - 2);
    bool is_slice = strchr(key, ':') && !key[strspn(key, "-0123456789:")];
    term = is_slice || items > IMPORT_DEPTH_LIMIT ? (Term){}
                                                  : item_of(arena, term, robot_value(scope, key));
    end = next;
  }
  scope->depth--;
  *at = end;
  return term;
}

// Past the escape at `at`.
static const char *unescape(GString *out, const char *at) {
  size_t digits = at[1] == 'x' ? 2 : at[1] == 'u' ? 4 : at[1] == 'U' ? 8 : 0;
  gunichar code = 0;
  size_t read = 0;
  for (; read < digits && g_ascii_isxdigit(at[2 + read]); read++)
    code = code * 16 + g_ascii_xdigit_value(at[2 + read]);
  if (code && read == digits && g_unichar_validate(code)) {
    g_string_append_unichar(out, code);
    return at + 2 + digits;
  }
  if (at[1])
    g_string_append_c(out, at[1] == 'n' ? '\n' : at[1] == 'r' ? '\r' : at[1] == 't' ? '\t' : at[1]);
  return at + 1 + (at[1] != '\0');
}

Term robot_value(Scope *scope, const char *cell) {
  if (!strpbrk(cell, "{\\"))
    return term_text(scope->arena, cell);
  Pieces pieces = {scope->arena};
  g_autoptr(GString) text = nullptr;
  const char *last_brace = strrchr(cell, '}');
  for (const char *at = cell; *at && !pieces.broken;) {
    bool opens = last_brace && at < last_brace && at[1] == '{' && strchr("$@&%", *at);
    if (!opens) {
      text = text ?: g_string_new(nullptr);
      at = *at == '\\' ? unescape(text, at) : (g_string_append_c(text, *at), at + 1);
      continue;
    }
    bool first = at == cell;
    Term term = reference(scope, &at);
    if (first && !*at)
      return term;
    if (text) {
      pieces_add_text(&pieces, text->str, text->len);
      g_string_truncate(text, 0);
    }
    pieces_add(&pieces, term);
  }
  if (text)
    pieces_add_text(&pieces, text->str, text->len);
  return pieces_join(&pieces);
}

Argument *robot_arguments(Scope *scope, const char *const *cells, size_t count) {
  Argument *arguments = arena_new(scope->arena, Argument, count);
  for (size_t i = 0; i < count; i++) {
    const char *cell = cells[i], *end = robot_variable_end(cell);
    arguments[i] = (Argument){robot_value(scope, cell),
                              .spread = end && !*end && (*cell == '@' || *cell == '&')};
    if (arguments[i].spread && *cell == '&') // named arguments that only a run knows
      arguments[i].whole = (Term){};
    size_t length = strcspn(cell, "=\\{[/(");
    if (length && cell[length] == '=') {
      arguments[i].name = arena_text(scope->arena, cell, length);
      arguments[i].value = robot_value(scope, cell + length + 1);
    }
  }
  return arguments;
}

static Term collect_list(Scope *scope, const Argument *arguments, size_t count) {
  Arena *arena = scope->arena;
  Term *items = arena_new(arena, Term, count);
  bool spreads = false;
  for (size_t i = 0; i < count; i++)
    spreads |= arguments[i].spread;
  for (size_t i = 0; i < count; i++)
    items[i] = spreads && !arguments[i].spread ? term_list(arena, &arguments[i].whole, 1)
                                               : arguments[i].whole;
  if (spreads && count == 1)
    return (Term){items[0].node, SORT_DATA};
  Term list = term_list(arena, items, count);
  return spreads && list.node ? (Term){make_call(arena, "flattened", list.node), SORT_DATA} : list;
}

Term robot_collect(Scope *scope, char sign, const char *const *cells, size_t count) {
  if (sign == '&' && count == 1 && *cells[0] == '&')
    return robot_value(scope, cells[0]);
  if (sign != '$') {
    const Argument *arguments = robot_arguments(scope, cells, count);
    return sign == '@' ? collect_list(scope, arguments, count)
                       : term_map(scope->arena, arguments, count);
  }
  const char *separator = " ";
  if (count && g_str_has_prefix(cells[0], "SEPARATOR=")) {
    separator = *cells++ + strlen("SEPARATOR=");
    count--;
  } else if (count && g_str_has_prefix(cells[count - 1], "separator=")) {
    separator = cells[--count] + strlen("separator=");
  } else if (count == 1) {
    return robot_value(scope, cells[0]);
  }
  Pieces pieces = {scope->arena};
  for (size_t i = 0; i < count; i++) {
    if (i)
      pieces_add(&pieces, robot_value(scope, separator));
    pieces_add(&pieces, g_str_has_prefix(cells[i], "@{") ? (Term){} : robot_value(scope, cells[i]));
  }
  return pieces_join(&pieces);
}

// ---- In Python

static Term formula_name(const Formulas *formulas, const char *name) {
  return *name == '$' ? robot_variable(formulas->scope, name + 1) : (Term){};
}

// Robot puts the variable's text into the formula, where it may be a number or a constant.
static Term formula_reference(const Formulas *formulas, const char **at) {
  Term term = reference(formulas->scope, at);
  return (Term){term.node, term.sort == SORT_TEXT ? SORT_DATA : term.sort};
}

static Term formula_quoted(const Formulas *formulas, const char *text) {
  return robot_value(formulas->scope, text);
}

Formulas robot_formulas(Scope *scope) {
  return (Formulas){scope->arena, true, scope, formula_name, formula_reference, formula_quoted};
}
