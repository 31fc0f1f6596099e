// Robot's variables. Most become a `let`. One that changes, or that outlasts the block in which it
// is set, is stored with `set_variable`.
#include "compiler/import/robot.h"

static const char *identifier(Arena *arena, const char *name) {
  return g_strdelimit(arena_text(arena, name, strlen(name)), " ", '_');
}

static const char *stored_name(const Scope *scope, const char *key) {
  return arena_printf(scope->arena, "%s: %s", scope->keyword_name ?: "test", key);
}

static bool is_stored(const Scope *scope, const char *key) {
  return scope->stored && g_hash_table_contains(scope->stored, key);
}

const char *robot_declare(Scope *scope, const char *key, const char *name, Sort sort) {
  if (!scope->names) {
    scope->names = arena_table(scope->arena);
    claim_name(scope->arena, scope->names, "null");
  }
  Local local = {key, claim_name(scope->arena, scope->names, identifier(scope->arena, name)), sort,
                 scope->locals};
  scope->locals = arena_copy(scope->arena, &local, sizeof local);
  return local.name;
}

Node *robot_assign(Scope *scope, const char *key, const char *name, Term value) {
  if (is_stored(scope, key))
    return store_variable(scope->importer, make_string(scope->arena, stored_name(scope, key)),
                          value);
  return make_let(scope->arena, robot_declare(scope, key, name, value.sort), value);
}

// ---- Locals that outlast their block

typedef struct {
  uint32_t first, last;
} Rows;

static void note_mentions(Arena *arena, GHashTable *mentions, const Row *row, uint32_t index) {
  for (uint32_t i = 0; i < row->count; i++)
    for (const char *at = row->cells[i]; (at = strpbrk(at, "$@&"));) {
      bool braced = *++at == '{';
      at += braced;
      char *key = plain_name(arena, at, strcspn(at, braced ? "}.[:+*${" : "}.[]:+-*${ =!<>(),'\""));
      Rows *rows = g_hash_table_lookup(mentions, key);
      if (!rows)
        g_hash_table_insert(mentions, key, rows = arena_copy(arena, &(Rows){index}, sizeof *rows));
      rows->last = index;
    }
}

static int nesting_change(const Row *row) {
  const char *word = row->cells[0];
  bool opens = g_str_equal(word, "FOR") || g_str_equal(word, "WHILE") || g_str_equal(word, "TRY") ||
               (g_str_equal(word, "IF") && row->count <= 2);
  return opens - g_str_equal(word, "END");
}

static bool starts_branch(const Row *row) {
  const char *word = row->cells[0];
  return g_str_has_prefix(word, "ELSE") || g_str_equal(word, "EXCEPT") ||
         g_str_equal(word, "FINALLY");
}

// When a branch ends, all that it has set is stored if a row outside it mentions that.
static void store_escaping(Scope *scope, GHashTable *mentions) {
  const Definition *owner = scope->owner;
  g_autoptr(GPtrArray) set = g_ptr_array_new(); // the keys, with a null where a block starts
  g_autoptr(GArray) starts = g_array_new(false, false, sizeof(uint32_t));
  for (uint32_t index = 1; index <= owner->row_count; index++) {
    const Row *row = &owner->rows[index - 1];
    bool branch = starts_branch(row);
    if ((nesting_change(row) < 0 || branch) && starts->len) {
      uint32_t start = g_array_index(starts, uint32_t, --starts->len);
      for (const char *key; (key = g_ptr_array_steal_index(set, set->len - 1));) {
        const Rows *rows = g_hash_table_lookup(mentions, key);
        if (rows && (rows->first <= start || rows->last >= index))
          g_hash_table_add(scope->stored, (char *)key);
      }
    }
    if (nesting_change(row) > 0 || branch) {
      g_array_append_val(starts, index);
      g_ptr_array_add(set, nullptr);
    }
    const char *name, *key;
    for (uint32_t i = g_str_equal(row->cells[0], "VAR");
         starts->len && i < row->count &&
         (key = robot_assigned(scope->arena, row->cells[i], &name));
         i++)
      g_ptr_array_add(set, (char *)key);
  }
}

Node *robot_find_stored(Scope *scope) {
  Arena *arena = scope->arena;
  const Definition *owner = scope->owner;
  bool has_blocks = false;
  for (uint32_t i = 0; i < owner->row_count; i++)
    has_blocks |= g_str_equal(owner->rows[i].cells[0], "END");
  if (!has_blocks)
    return nullptr;
  g_autoptr(GHashTable) mentions = g_hash_table_new(g_str_hash, g_str_equal);
  note_mentions(arena, mentions, &owner->arguments, 0);
  for (uint32_t i = 0; i < owner->row_count; i++)
    note_mentions(arena, mentions, &owner->rows[i], i + 1);
  note_mentions(arena, mentions, &owner->returned, owner->row_count + 1);
  note_mentions(arena, mentions, &owner->teardown, owner->row_count + 1);
  scope->stored = arena_table(arena);
  store_escaping(scope, mentions);
  NodeList steps = {};
  for (const Local *local = scope->locals; local; local = local->outer)
    if (is_stored(scope, local->key))
      node_append(&steps, robot_assign(scope, local->key, local->name,
                                       (Term){make_name(arena, local->name), local->sort}));
  scope->parameters = scope->locals;
  return steps.first;
}

// ---- The table of variables

static Term python_name(const Formulas *formulas, const char *name) {
  return robot_lookup(formulas->scope, name);
}

// A variable's value may be a password, and it may be the locator of the field for one.
static bool holds_password(const Definition *variable, Term value) {
  const char *text = term_literal(value);
  return text && names_password(variable->name) &&
         !g_regex_match_simple("^(?:\\(*//|[#.]\\w|\\w+\\[|(?:id|css|xpath|name|class|text) ?[:=])",
                               text, 0, 0);
}

static Term evaluate(Scope *scope, const Definition *variable) {
  if (variable->formula)
    return formula_translate(&(Formulas){scope->arena, true, scope, python_name},
                             variable->formula);
  return robot_collect(scope, variable->sign, variable->arguments.cells, variable->arguments.count);
}

static void translate_variable(Importer *importer, Definition *variable) {
  Arena *arena = importer->arena;
  Scope scope = {importer, arena, variable->file, variable, .in_table = true};
  Term written = evaluate(&scope, variable);
  if (!written.node)
    return;
  Term value = holds_password(variable, written) ? hide_password(importer, variable->name, written)
                                                 : written;
  variable->in_run = scope.in_run || value.node != written.node;
  GHashTable *names = variable->in_run ? importer->routine_names : importer->value_names;
  const char *name = identifier(arena, variable->name);
  if (g_hash_table_contains(names, name)) // a local's name may end in a number
    name = arena_printf(arena, "%s_of_%s", name,
                        identifier(arena, file_stem(arena, variable->file->source->path)));
  name = claim_name(arena, names, name);
  node_append(&importer->lets,
              !variable->in_run
                  ? make_let(arena, name, value)
                  : MAKE(arena, QUERY, .flags = FLAG_PARENTHESIZED, .name = make_name(arena, name),
                         .type = make_type(arena, value.sort), .value = value.node));
  variable->value = (Term){
      variable->in_run ? make_call(arena, name, nullptr) : make_name(arena, name), value.sort};
}

Term robot_table_value(Importer *importer, Definition *variable) {
  if (variable->stage == NOT_BEGUN && importer->robot->depth < IMPORT_DEPTH_LIMIT) {
    variable->stage = BEGUN;
    importer->robot->depth++;
    Span place = importer->place;
    importer->place = variable->span;
    translate_variable(importer, variable);
    importer->place = place;
    importer->robot->depth--;
  }
  Node *node = variable->value.node;
  return (Term){node ? node_build(importer->arena, *node) : nullptr, variable->value.sort};
}

// ---- Looking up

static Term read_in_run(Scope *scope, const char *name) {
  Arena *arena = scope->arena;
  scope->in_run = true;
  if (!scope->importer->options.through_robot)
    return stored_variable(scope->importer, name);
  if (scope->in_table)
    return (Term){.sort = SORT_DATA};
  Node *arguments =
      MAKE(arena, LIST, .items = make_string(arena, arena_printf(arena, "${%s}", name)));
  return (Term){
      make_call(arena, "run_keyword", NODES(make_string(arena, "Replace Variables"), arguments)),
      SORT_DATA};
}

Term robot_outside(Scope *scope, const char *name) {
  if (!scope->importer->options.through_robot)
    need_variable(scope->importer, name);
  return read_in_run(scope, name);
}

typedef struct {
  Definition *variable;
  bool in_run;
} Meaning;

static const Meaning *meaning_of(const Scope *scope, const char *key) {
  Robot *robot = scope->importer->robot;
  Meaning *meaning = g_hash_table_lookup(scope->file->variable_of, key);
  if (meaning)
    return meaning;
  meaning = arena_new(scope->arena, Meaning, 1);
  Definition *namesakes = g_hash_table_lookup(robot->variables, key);
  meaning->variable = robot_choose(scope->file, namesakes, &meaning->in_run);
  g_hash_table_insert(scope->file->variable_of, (char *)key, meaning);
  return meaning;
}

// Each suite must give it its first value.
static void note_varying(const Scope *scope, const char *key) {
  Robot *robot = scope->importer->robot;
  if (g_hash_table_contains(robot->variables, key) &&
      g_hash_table_add(robot->is_varying, (char *)key))
    arena_push(scope->arena, robot->varying, robot->varying_count, key);
}

Term robot_lookup(Scope *scope, const char *name) {
  Importer *importer = scope->importer;
  const char *key = plain_name(scope->arena, name, strlen(name));
  bool stored = is_stored(scope, key);
  for (const Local *local = scope->locals; local && !(stored && local == scope->parameters);
       local = local->outer)
    if (g_str_equal(local->key, key))
      return local->name ? (Term){make_name(scope->arena, local->name), local->sort}
                         : read_in_run(scope, name);
  const Meaning *meaning = meaning_of(scope, key);
  bool in_run = meaning->in_run ||
                (!scope->in_table && g_hash_table_contains(importer->robot->assigned, key));
  if (in_run)
    note_varying(scope, key);
  Term outer = in_run              ? read_in_run(scope, name)
               : meaning->variable ? robot_table_value(importer, meaning->variable)
                                   : (Term){};
  if (stored && outer.node && !in_run) // until it is set, the table's value shows through
    return (Term){make_call(scope->arena, "variable_or",
                            NODES(make_string(scope->arena, stored_name(scope, key)), outer.node)),
                  SORT_DATA};
  if (stored)
    return stored_variable(importer, stored_name(scope, key));
  if (in_run || !meaning->variable)
    return outer;
  scope->in_run |= meaning->variable->in_run;
  if (!outer.node && (meaning->variable->formula || importer->options.through_robot))
    return robot_outside(scope, name);
  return outer.node ? outer : (Term){.sort = SORT_DATA};
}
