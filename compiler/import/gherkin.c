// A feature's scenarios as tests: one for each that Cucumber would run. A step calls the keyword
// that is named by its text, with `{string}` and `{int}` where the arguments stood.
#include "compiler/import/gherkin.h"

constexpr size_t ARGUMENT_LIMIT = 32; // later ones stay in the name

typedef struct {
  Importer *importer;
  Arena *arena;
  const Section *feature, *rule, *backgrounds[2], *scenario, *examples;
  const Slice *row;
  GString *filled, *name;
} Feature;

static char *text_of(const Feature *feature, Slice text) {
  return arena_text(feature->arena, text.start, text.length);
}

// Puts the row's values in place of the `<names>`, column by column. It lasts until the next call.
static Slice fill(const Feature *feature, Slice text) {
  if (!feature->row || !memchr(text.start, '<', text.length))
    return text;
  GString *filled =
      g_string_append_len(g_string_truncate(feature->filled, 0), text.start, (gssize)text.length);
  const GherkinTable *table = &feature->examples->table;
  for (uint32_t i = 0; i < table->width; i++) {
    Slice name = table->cells[i], value = feature->row[i];
    for (const char *open = filled->str; (open = strchr(open, '<'));) {
      gssize at = open - filled->str;
      if (strncmp(open + 1, name.start, name.length) != 0 || open[name.length + 1] != '>') {
        open++;
        continue;
      }
      g_string_erase(filled, at, (gssize)name.length + 2);
      open = g_string_insert_len(filled, at, value.start, (gssize)value.length)->str + at +
             value.length;
    }
  }
  return (Slice){filled->str, filled->len};
}

static Term filled_text(const Feature *feature, Slice text) {
  return term_text(feature->arena, text_of(feature, fill(feature, text)));
}

static Term table_term(const Feature *feature, const GherkinTable *table) {
  NodeList rows = {};
  for (uint32_t row = 0; row < table->row_count; row++) {
    NodeList cells = {};
    for (uint32_t i = 0; i < table->width; i++)
      node_append(&cells, filled_text(feature, table->cells[row * table->width + i]).node);
    node_append(&rows, MAKE(feature->arena, LIST, .items = cells.first));
  }
  return (Term){MAKE(feature->arena, LIST, .flags = FLAG_SPREAD, .items = rows.first), SORT_DATA};
}

// The end of the whole number that starts a word at `at` and is all of it, or null.
static const char *number_end(const char *at, const char *end, int64_t *number) {
  const char *digit = at;
  for (*number = 0; digit < end && digit - at < 18 && g_ascii_isdigit(*digit); digit++)
    *number = *number * 10 + (*digit - '0');
  return (digit == end || *digit == ' ') && (*at != '0' || digit == at + 1) ? digit : nullptr;
}

// Leaves the rest of the text in `feature->name`.
static size_t lift_arguments(const Feature *feature, Slice text, Term *arguments) {
  GString *name = g_string_truncate(feature->name, 0);
  const char *end = text.start + text.length, *copied = text.start;
  size_t count = 0;
  for (const char *at = text.start; at < end && count < ARGUMENT_LIMIT; at++) {
    int64_t number = 0;
    bool digit = *at >= '0' && *at <= '9' && (at == text.start || at[-1] == ' ');
    const char *start = at, *close = digit        ? number_end(at, end, &number)
                                     : *at == '"' ? memchr(at + 1, '"', end - at - 1)
                                                  : nullptr;
    if (!close)
      continue;
    if (!digit) {
      arguments[count++] =
          term_text(feature->arena, arena_text(feature->arena, at + 1, close - at - 1));
      at = close;
    } else {
      arguments[count++] = (Term){make_int(feature->arena, number), SORT_INT};
      at = close - 1;
    }
    g_string_append(g_string_append_len(name, copied, start - copied),
                    *start == '"' ? "{string}" : "{int}");
    copied = at + 1;
  }
  g_string_append_len(name, copied, end - copied);
  return count;
}

static Node *translate_step(const Feature *feature, const GherkinStep *step) {
  Term arguments[ARGUMENT_LIMIT + 3];
  size_t count = lift_arguments(feature, fill(feature, step->text), arguments);
  if (step->table && step->table_first)
    arguments[count++] = table_term(feature, step->table);
  if (step->doc_string)
    arguments[count++] = filled_text(feature, *step->doc_string);
  if (step->table && !step->table_first)
    arguments[count++] = table_term(feature, step->table);
  feature->importer->place = step->span;
  Node *call = call_stub(feature->importer, feature->name->str, arguments, count, false);
  call->comments = step->word->comments;
  if (step->media_type.length) {
    call->comments = nullptr;
    const char *type = text_of(feature, fill(feature, step->media_type));
    node_comment(feature->arena, call, COMMENT_BESIDE,
                 arena_printf(feature->arena, "%s(%s)", step->word->text, type));
  }
  return call;
}

static void add_steps(const Feature *feature, const Section *section, NodeList *steps,
                      StepRole *role) {
  for (const GherkinStep *step = section ? section->steps : nullptr; step; step = step->next) {
    Node *call = translate_step(feature, step);
    *role = step->word->kind == WORD_CONJUNCTION ? *role : step->word->role;
    mark_statements(call, step->span, section->kind == WORD_BACKGROUND ? ROLE_SETUP : *role);
    node_append(steps, call);
  }
}

static void describe(const Feature *feature, Node *test, const Section *section) {
  for (uint32_t i = 0; i < section->description_count; i++)
    node_comment(feature->arena, test, COMMENT_ABOVE, text_of(feature, section->description[i]));
}

// The first test of a feature or a rule carries its title.
static void introduce(const Feature *feature, Node *test, const Section *section) {
  node_comment(
      feature->arena, test, COMMENT_ABOVE,
      arena_printf(feature->arena, "---- %.*s", (int)section->name.length, section->name.start));
  describe(feature, test, section);
  test->comments->last[COMMENT_ABOVE]->blank_after = true;
}

static Node *add_scenario(Feature *feature, const Slice *row, Span span) {
  NodeList steps = {}, tags = {};
  StepRole role = ROLE_UNKNOWN;
  feature->row = nullptr;
  for (size_t i = 0; i < 2 && feature->scenario->steps; i++)
    add_steps(feature, feature->backgrounds[i], &steps, &role);
  feature->row = row;
  add_steps(feature, feature->scenario, &steps, &role);
  const Section *tagged[] = {feature->feature, feature->rule, feature->scenario,
                             row ? feature->examples : nullptr};
  for (size_t i = 0; i < G_N_ELEMENTS(tagged); i++)
    for (uint32_t tag = 0; tagged[i] && tag < tagged[i]->tag_count; tag++)
      add_tag(feature->arena, &tags, text_of(feature, tagged[i]->tags[tag]));
  const char *name = text_of(feature, fill(feature, feature->scenario->name));
  return add_test(feature->importer, name, span, tags.first, steps.first);
}

static void add_section(Feature *feature, const Section *section) {
  const GherkinTable *table = &section->table;
  if (section->kind == WORD_RULE) {
    feature->rule = section;
    feature->backgrounds[1] = nullptr;
  } else if (section->kind == WORD_BACKGROUND) {
    feature->backgrounds[feature->rule != nullptr] = section;
  } else if (section->kind == WORD_SCENARIO) {
    feature->scenario = section;
    if (!section->next || section->next->kind != WORD_EXAMPLES)
      add_scenario(feature, nullptr, section->span);
  } else if (section->kind == WORD_EXAMPLES && feature->scenario) {
    feature->examples = section;
    for (uint32_t row = 1; row < table->row_count; row++)
      add_scenario(feature,
                   table->width ? table->cells + (size_t)row * table->width : &section->name,
                   table->rows[row]);
  }
}

void read_gherkin(Importer *importer, const Source *source, bool) {
  g_autoptr(Arena) scratch = arena_create();
  const Section *first =
      source_is_text(importer, source) ? gherkin_parse(importer, scratch, source) : nullptr;
  g_autoptr(GString) filled = g_string_new(nullptr);
  g_autoptr(GString) name = g_string_new(nullptr);
  Feature feature = {importer, importer->arena, first, .filled = filled, .name = name};
  const Section *introduced[2] = {};
  for (const Section *section = first; section; section = section->next) {
    const Node *last = importer->tests.last;
    add_section(&feature, section);
    Node *test = last ? last->next : importer->tests.first;
    if (!test)
      continue;
    const Section *around[] = {first, feature.rule};
    for (size_t i = 0; i < 2; i++)
      if (introduced[i] != around[i])
        introduce(&feature, test, introduced[i] = around[i]);
    describe(&feature, test, feature.scenario);
  }
}
