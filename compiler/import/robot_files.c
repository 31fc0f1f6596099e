// Robot's files among each other: what they import, and which definition a name means in each.
#include "compiler/import/robot.h"

Robot *robot_of(Importer *importer) {
  Arena *arena = importer->arena;
  if (!importer->robot) {
    importer->robot = arena_new(arena, Robot, 1);
    *importer->robot = (Robot){.file_of = arena_direct_table(arena),
                               .keywords = arena_table(arena),
                               .variables = arena_table(arena),
                               .assigned = arena_table(arena),
                               .is_varying = arena_table(arena),
                               .delegates = arena_table(arena)};
  }
  return importer->robot;
}

RobotFile *robot_add_file(Importer *importer, const Source *source) {
  Robot *robot = robot_of(importer);
  RobotFile *file = arena_new(importer->arena, RobotFile, 1);
  file->source = source;
  g_hash_table_insert(robot->file_of, (Source *)source, file);
  arena_push(importer->arena, robot->files, robot->file_count, file);
  return file;
}

Definition *robot_define(Arena *arena, RobotFile *file, const char *name, Span span) {
  Definition *definition = arena_new(arena, Definition, 1);
  definition->name = name;
  definition->file = file;
  definition->span = span;
  return definition;
}

// A statement goes on while a bracket is open, and after a backslash.
static uint32_t read_python_statement(const Source *source, uint32_t line, GString *text) {
  int depth = 0;
  bool goes_on = false;
  do {
    Span span = line_span(source, line++);
    char quote = 0;
    const char *at = source->text + span.start, *end = source->text + span.end;
    goes_on = end > at && end[-1] == '\\';
    for (end -= goes_on; at < end && (quote || *at != '#'); at++) {
      if (*at == '\\' && at + 1 < end)
        g_string_append_c(text, *at++);
      else if (*at == quote || (!quote && (*at == '"' || *at == '\'')))
        quote = quote ? 0 : *at;
      else if (!quote)
        depth += (strchr("([{", *at) != nullptr) - (strchr(")]}", *at) != nullptr);
      g_string_append_c(text, *at);
    }
  } while ((depth > 0 || goes_on) && line < source->line_count);
  return line;
}

// Only `NAME = …`, outside of functions. A class of the file's name holds variables too.
static void read_python(Importer *importer, RobotFile *file) {
  Arena *arena = importer->arena;
  const Source *source = file->source;
  const char *own_class = arena_printf(arena, "class %s", file_stem(arena, source->path));
  g_autoptr(GString) text = g_string_new(nullptr);
  size_t indent = 0;
  for (uint32_t line = 0; line < source->line_count;) {
    Span span = line_span(source, line);
    line = read_python_statement(source, line, g_string_truncate(text, 0));
    size_t spaces = strspn(text->str, " \t");
    if (spaces < text->len && (!spaces || indent == SIZE_MAX))
      indent = g_str_has_prefix(text->str, own_class) ? SIZE_MAX : spaces;
    const char *name = text->str + spaces,
               *end = name + strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
    const char *sign = end + strspn(end, " ");
    if (spaces != indent || end == name || *sign != '=' || sign[1] == '=')
      continue;
    Definition *variable = robot_define(arena, file, arena_text(arena, name, end - name), span);
    variable->formula = arena_text(arena, sign + 1, strlen(sign + 1));
    arena_push(arena, file->variables, file->variable_count, variable);
  }
}

static RobotFile *load(Importer *importer, const Source *source) {
  RobotFile *file = g_hash_table_lookup(robot_of(importer)->file_of, source);
  if (file)
    return file;
  file = robot_add_file(importer, source);
  if (!g_str_has_suffix(source->path, ".py")) {
    if (!robot_parse(importer, file))
      *file = (RobotFile){source};
  } else if (source_is_text(importer, source)) {
    read_python(importer, file);
  }
  return file;
}

void read_robot(Importer *importer, const Source *source, bool) {
  load(importer, source)->named = true;
}

// Robot also looks on Python's path, which is mostly a folder above.
const char *robot_find_file(Arena *arena, const RobotFile *file, const char *written) {
  g_autoptr(GString) name = g_string_new(written);
  g_string_replace(name, "${/}", "/", 0);
  g_string_replace(name, "${CURDIR}/", "", 1);
  g_string_replace(name, "${EXECDIR}/", "", 1);
  for (uint32_t i = 0; i < file->variable_count && strchr(name->str, '$'); i++)
    if (file->variables[i]->arguments.count == 1)
      g_string_replace(name, arena_printf(arena, "${%s}", file->variables[i]->name),
                       file->variables[i]->arguments.cells[0], 0);
  g_string_replace(name, "${CURDIR}/", "", 1);
  for (int level = 0; level < 6; level++, g_string_prepend(name, "../")) {
    const char *path = path_from(arena, file->source, arena_text(arena, name->str, name->len));
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
      return path;
  }
  return nullptr;
}

static void import_library(Importer *importer, RobotFile *file, const char *name) {
  static const struct {
    const char *name;
    Library library;
  } KNOWN[] = {{"SeleniumLibrary", LIBRARY_SELENIUM},
               {"Selenium2Library", LIBRARY_SELENIUM},
               {"Browser", LIBRARY_BROWSER},
               {"AppiumLibrary", LIBRARY_APPIUM}};
  for (size_t i = 0; i < G_N_ELEMENTS(KNOWN); i++)
    if (g_str_equal(name, KNOWN[i].name))
      file->libraries |= 1U << KNOWN[i].library;
  importer->robot->any_libraries |= file->libraries;
}

static void import_all(Importer *importer, RobotFile *file) {
  for (const Row *row = file->imports; row && row < file->imports + file->import_count; row++) {
    bool is_resource = g_str_equal(row->cells[0], "resource");
    if (g_str_equal(row->cells[0], "library"))
      import_library(importer, file, row->cells[1]);
    else if (is_resource || g_str_has_suffix(row->cells[1], ".py")) {
      const char *path = robot_find_file(importer->arena, file, row->cells[1]);
      const Source *source = path ? import_source(importer, path, row->span) : nullptr;
      RobotFile *resource = source ? load(importer, source) : nullptr;
      if (resource)
        arena_push(importer->arena, file->resources, file->resource_count, resource);
      if (!path)
        diagnose_warning(importer->diagnostics, row->span, "cannot find this file, so its %s",
                         is_resource ? "keywords have no translation"
                                     : "variables come from the environment");
    }
  }
}

// Depth first, as Robot imports them: of two variables of one name, the first counts.
static void find_visible(Arena *arena, RobotFile *file) {
  file->visible = arena_direct_table(arena);
  g_autoptr(GPtrArray) pending = g_ptr_array_new();
  for (g_ptr_array_add(pending, file); pending->len;) {
    RobotFile *seen = g_ptr_array_steal_index(pending, pending->len - 1);
    if (g_hash_table_contains(file->visible, seen))
      continue;
    g_hash_table_insert(file->visible, seen,
                        GUINT_TO_POINTER(g_hash_table_size(file->visible) + 1));
    file->libraries |= seen->libraries;
    if (file->test_count && file->named)
      arena_push(arena, seen->suites, seen->suite_count, file);
    for (uint32_t i = seen->resource_count; i-- > 0;)
      g_ptr_array_add(pending, seen->resources[i]);
  }
}

// The new one goes first, so of two in one file the earlier is the later in the list.
static void index_definition(Arena *arena, GHashTable *index, Definition *definition) {
  char *key = plain_name(arena, definition->name, strlen(definition->name));
  definition->namesake = g_hash_table_lookup(index, key);
  g_hash_table_insert(index, key, definition);
}

// `Set Suite Variable` may stand anywhere in a row, after a condition or another keyword.
static void find_assigned(Arena *arena, Robot *robot, const Row *row) {
  for (uint32_t i = 0; i + 1 < row->count; i++) {
    const char *cell = row->cells[i], *target = row->cells[i + 1], *name;
    if ((*cell | 0x20) != 's' && (*cell | 0x20) != 'b' && *cell != 'V')
      continue;
    bool sets = g_str_equal(cell, "VAR")
                    ? g_str_has_prefix(row->cells[row->count - 1], "scope=")
                    : strcasestr(cell, " variable") && strcasestr(cell, "set ") &&
                          !strcasestr(cell, "set variable") && !strcasestr(cell, "local");
    const char *key = sets ? robot_assigned(arena, target + (*target == '\\'), &name) : nullptr;
    if (sets && !key && *target == '$')
      key = plain_name(arena, target + 1, strlen(target + 1));
    if (key)
      g_hash_table_add(robot->assigned, (char *)key);
  }
}

static void index_file(Importer *importer, RobotFile *file) {
  Arena *arena = importer->arena;
  Robot *robot = importer->robot;
  for (uint32_t i = 0; i < file->variable_count; i++)
    index_definition(arena, robot->variables, file->variables[i]);
  find_assigned(arena, robot, &file->suite_setup);
  find_assigned(arena, robot, &file->setup);
  for (uint32_t i = 0; i < file->keyword_count + file->test_count; i++) {
    Definition *each =
        i < file->keyword_count ? file->keywords[i] : file->tests[i - file->keyword_count];
    for (uint32_t row = 0; row < each->row_count; row++)
      find_assigned(arena, robot, &each->rows[row]);
    if (i >= file->keyword_count)
      continue;
    robot_read_signature(arena, each);
    if (each->pattern)
      arena_push(arena, robot->embedded, robot->embedded_count, each);
    else
      index_definition(arena, robot->keywords, each);
  }
}

void robot_link(Importer *importer) {
  Robot *robot = importer->robot;
  for (uint32_t i = 0; i < robot->file_count; i++)
    import_all(importer, robot->files[i]);
  for (uint32_t i = 0; i < robot->file_count; i++) {
    RobotFile *file = robot->files[i];
    file->callees = arena_table(importer->arena);
    file->variable_of = arena_table(importer->arena);
    find_visible(importer->arena, file);
    index_file(importer, file);
  }
}

static Definition *nearest(const RobotFile *file, Definition *namesakes) {
  Definition *best = nullptr;
  guint best_rank = G_MAXUINT;
  for (Definition *each = namesakes; each; each = each->namesake) {
    guint rank = GPOINTER_TO_UINT(g_hash_table_lookup(file->visible, each->file));
    if (rank && rank <= best_rank) {
      best = each;
      best_rank = rank;
    }
  }
  return best;
}

static bool say_the_same(const Definition *a, const Definition *b) {
  bool same = a->sign && a->sign == b->sign && a->arguments.count == b->arguments.count;
  for (uint32_t i = 0; same && i < a->arguments.count; i++)
    same = g_str_equal(a->arguments.cells[i], b->arguments.cells[i]) &&
           !strchr(a->arguments.cells[i], '{');
  return same || a == b;
}

Definition *robot_choose(const RobotFile *file, Definition *namesakes, bool *varies) {
  Definition *own = nearest(file, namesakes), *chosen = nullptr;
  if (!namesakes ||
      (own && (!namesakes->namesake || (!own->sign && !own->formula && own->file == file))))
    return own;
  for (uint32_t i = 0; i < file->suite_count && !*varies; i++) {
    Definition *seen = nearest(file->suites[i], namesakes);
    *varies = seen && chosen && !say_the_same(seen, chosen);
    chosen = chosen ?: seen;
  }
  if (*varies || !chosen)
    return own || file->suite_count || namesakes->namesake ? own : namesakes;
  return chosen;
}
