#include "compiler/import/gherkin_words.h"

// The build copies this from @cucumber/gherkin, or leaves it empty.
static const char LANGUAGES[] = {
#embed "gherkin-languages.json" suffix(, )
    0};

static const char ENGLISH[] =
    "{\"en\": {\"feature\": [\"Feature\", \"Business Need\", \"Ability\"], \"rule\": [\"Rule\"],"
    "\"background\": [\"Background\"], \"scenario\": [\"Scenario\", \"Example\"],"
    "\"scenarioOutline\": [\"Scenario Outline\", \"Scenario Template\"],"
    "\"examples\": [\"Examples\", \"Scenarios\"], \"given\": [\"Given \", \"* \"],"
    "\"when\": [\"When \", \"* \"], \"then\": [\"Then \"], \"and\": [\"And \"], \"but\": [\"But "
    "\"]}}";

static const struct {
  const char *key;
  WordKind kind;
  StepRole role;
} KINDS[] = {
    {"feature", WORD_FEATURE},          {"rule", WORD_RULE},
    {"background", WORD_BACKGROUND},    {"scenario", WORD_SCENARIO},
    {"scenarioOutline", WORD_SCENARIO}, {"examples", WORD_EXAMPLES},
    {"given", WORD_STEP, ROLE_CONTEXT}, {"when", WORD_STEP, ROLE_ACTION},
    {"then", WORD_STEP, ROLE_OUTCOME},  {"and", WORD_CONJUNCTION},
    {"but", WORD_CONJUNCTION},
};

static void add_word(Arena *arena, Dialect *dialect, Word word) {
  word.length = strlen(word.text);
  Word **place = &dialect->words[(unsigned char)word.text[0]];
  for (; *place && (*place)->length >= word.length; place = &(*place)->next) {
    if (!g_str_equal((*place)->text, word.text))
      continue;
    if (word.kind >= WORD_STEP) { // one word for several roles tells none
      (*place)->kind = WORD_STEP;
      (*place)->role = ROLE_UNKNOWN;
    }
    return;
  }
  Node holder = {};
  node_comment(arena, &holder, COMMENT_BESIDE, word.text);
  word.comments = holder.comments;
  word.next = *place;
  *place = arena_copy(arena, &word, sizeof word);
}

const Dialect *gherkin_dialect(Importer *importer, const char *language, Span span) {
  Dialect *dialect = g_hash_table_lookup(importer->dialects, language);
  if (dialect)
    return dialect;
  Arena *arena = importer->arena;
  g_autoptr(json_object) all =
      json_tokener_parse(g_str_equal(language, "en") ? ENGLISH : LANGUAGES);
  json_object *words = json_get(all, language);
  if (!words && !all) {
    diagnostic_hint(diagnose_error(importer->diagnostics, span,
                                   "this mbt was built with only Gherkin's English words"),
                    "in its source folder, run `setup/install npm` and then `make`");
    return nullptr;
  }
  if (!words) {
    diagnose_error(importer->diagnostics, span, "Gherkin has no language `%s`", language);
    return nullptr;
  }
  dialect = arena_new(arena, Dialect, 1);
  for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++)
    for_json (word, json_get(words, KINDS[i].key)) {
      const char *text =
          arena_printf(arena, "%s%s", json_as_text(word), KINDS[i].kind < WORD_STEP ? ":" : "");
      add_word(arena, dialect, (Word){text, .kind = KINDS[i].kind, .role = KINDS[i].role});
    }
  g_hash_table_insert(importer->dialects, (char *)language, dialect);
  return dialect;
}

const Word *gherkin_word(const Dialect *dialect, const char *text, size_t length) {
  const Word *word = dialect->words[(unsigned char)*text];
  while (word && (word->length > length || memcmp(word->text, text, word->length) != 0))
    word = word->next;
  return word;
}
