// Names that a person would choose: a state's from what is verified there, or else from the event
// that leads to it; an event's from its keyword, or from its step and its widget.
#include "runtime/learn/merge.h"

#include "compiler/import/importer.h"

constexpr int WORD_LIMIT = 4;

static const char *const FILLERS[] = {
    "should", "be",  "is", "are",  "verify", "assert", "expect", "wait",  "until",   "i",
    "see",    "the", "a",  "have", "open",   "string", "int",    "shown", "visible", nullptr};

// In `snake_case`, or in `CamelCase` and without the words that say nothing of a screen.
static const char *words_of(Arena *arena, const char *text, bool camel) {
  g_auto(GStrv) words = g_regex_split_simple("[^\\pL\\p{Nd}]+", text, 0, 0);
  g_autoptr(GString) name = g_string_new(nullptr);
  int count = 0;
  for (char **word = words; *word && count < WORD_LIMIT; word++) {
    g_autofree char *lower = g_utf8_strdown(*word, -1);
    if (!*lower || (camel && g_strv_contains(FILLERS, lower)))
      continue;
    g_string_append(name, camel || !count ? "" : "_");
    g_string_append_unichar(name, camel ? g_unichar_totitle(g_utf8_get_char(lower))
                                        : g_utf8_get_char(lower));
    g_string_append(name, g_utf8_next_char(lower));
    count++;
  }
  return arena_text(arena, name->str, name->len);
}

static const Node *first_of(const Node *node, NodeKind kind) {
  const Node *found = node->kind == kind ? node : nullptr;
  for (size_t slot = 0; slot < G_N_ELEMENTS(node->slots); slot++)
    for_nodes (child, node->slots[slot])
      found = found ?: first_of(child, kind);
  return found;
}

static const char *widget_words(Arena *arena, const Node *step) {
  const Node *text = step->items && step->items->kind != NODE_STRING
                         ? first_of(step->items, NODE_STRING)
                         : nullptr;
  return text ? words_of(arena, text->text, false) : "";
}

static bool is_library_step(const char *name) {
  return g_regex_match_simple(
      "^((double_)?click|long_press|hover|drag|type|select|(un)?check|upload|"
      "press|scroll|swipe|switch_to)$",
      name, 0, 0);
}

const char *event_name(Arena *arena, const TestAction *action) {
  const Node *first = action->statements[0], *step = first_of(first, NODE_STEP);
  const Node *call = first->kind == NODE_LET ? first_of(first, NODE_CALL) : nullptr;
  if (action->name || !step)
    return action->name ?: call && call->subject->kind == NODE_NAME ? call->subject->text : "step";
  const char *widget = is_library_step(step->name->text) ? widget_words(arena, step) : "";
  return *widget ? arena_printf(arena, "%s_%s", step->name->text, widget) : step->name->text;
}

const char *datum_name(const Traces *traces, const TestAction *action, uint32_t index) {
  const Node *step = action->statements[0];
  const Node *keyword = g_hash_table_lookup(traces->sources->keywords, step->name->text);
  const Node *parameter = keyword ? keyword->items : nullptr;
  for_nodes (argument, step->items) {
    if (argument->kind == NODE_ENTRY && argument->value == action->data[index])
      return argument->name->text;
    if (argument == action->data[index])
      return parameter                                ? parameter->name->text
             : g_str_equal(step->name->text, "press") ? "key"
             : g_str_equal(step->name->text, "open")  ? "address"
                                                      : "value";
    parameter = parameter ? parameter->next : nullptr;
  }
  return "expected";
}

// ---- States

// How well a check names a screen; 0 if it does not.
static int name_from_check(Arena *arena, const Traces *traces, const Node *check,
                           const char **name) {
  const Node *call = first_of(check, NODE_CALL), *text = first_of(check, NODE_STRING);
  const char *called = call ? called_name(call) : "";
  bool is_keyword =
      call == check->value && g_hash_table_contains(traces->sources->keywords, called);
  if (!call || check->value->kind == NODE_UNARY || (!text && !is_keyword))
    return 0;
  *name = words_of(arena, text ? text->text : called, true);
  if (!g_unichar_isalpha(g_utf8_get_char(*name)))
    return 0;
  bool titles = strcasestr(called, "heading") || strcasestr(called, "title") ||
                strcasestr(called, "page") || strcasestr(called, "screen");
  return titles ? 3 : is_keyword || g_str_equal(called, "text") ? 2 : 1;
}

static const char *state_name(Arena *arena, const Merged *merged, uint32_t state) {
  const Traces *traces = merged->traces;
  const char *best = "Start";
  Moment moment = merged->moments[state];
  if (state != merged->start && moment.trace) {
    const TestAction *action = &traces->actions[moment.trace->strides[moment.stride].action];
    best = action->name
               ? "Ready"
               : arena_printf(arena, "After%s", words_of(arena, event_name(arena, action), true));
  }
  int best_rank = 0;
  for (const uint32_t *check = merged->trie->sets[merged->trie->places[state].checks]; *check;
       check++) {
    const char *name = "";
    int rank = name_from_check(arena, traces, traces->checks[*check], &name);
    best = rank > best_rank ? name : best;
    best_rank = MAX(rank, best_rank);
  }
  return best;
}

typedef struct {
  Arena *arena;
  const Merged *merged;
  const char **names;
  GHashTable *unclaimed; // the base's states, by name
  GQueue pairs;          // a place, and then the base's state that it is
} Pairing;

static void pair(Pairing *pairing, uint32_t state, const char *name) {
  const Node *old = g_hash_table_lookup(pairing->unclaimed, name);
  if (!old || pairing->names[state])
    return;
  g_hash_table_remove(pairing->unclaimed, name);
  pairing->names[state] = name;
  g_queue_push_tail(&pairing->pairs, GUINT_TO_POINTER(state));
  g_queue_push_tail(&pairing->pairs, (Node *)old);
}

// What an event leads to from a state that is paired is the same state too.
static void follow_events(Pairing *pairing) {
  const Trie *trie = pairing->merged->trie;
  while (!g_queue_is_empty(&pairing->pairs)) {
    uint32_t state = GPOINTER_TO_UINT(g_queue_pop_head(&pairing->pairs));
    const Node *old = g_queue_pop_head(&pairing->pairs);
    for_branches (branch, trie, state) {
      uint32_t move = trie->branches[branch].first_move;
      const char *name =
          event_name(pairing->arena, &pairing->merged->traces->actions[trie->moves[move].symbol]);
      for_nodes (event, old->body ? old->body->items : nullptr)
        if (event->kind == NODE_ON && event->other && event->other->kind == NODE_NAME &&
            g_str_equal(event->name->text, name))
          pair(pairing, trie_target(trie, move), event->other->text);
    }
  }
}

// The base's states are found again by the events from the start; and the rest by verifications
// that are theirs alone.
static void keep_names(Pairing *pairing, const Node *base, GHashTable *taken) {
  const Merged *merged = pairing->merged;
  const Trie *trie = merged->trie;
  GHashTable *owner_of = pair_table(pairing->arena);
  for_nodes (old, base->body->items) {
    if (old->kind != NODE_STATE)
      continue;
    claim_name(pairing->arena, taken, old->name->text);
    g_hash_table_insert(pairing->unclaimed, (char *)old->name->text, (Node *)old);
    if (old->flags & FLAG_START)
      pair(pairing, trie_state(trie, merged->start), old->name->text);
    for_nodes (member, old->body ? old->body->items : nullptr)
      if (member->kind == NODE_EXPECT) {
        void *key = pair_key(0, traces_check(merged->traces, member));
        g_hash_table_insert(owner_of, key,
                            g_hash_table_contains(owner_of, key) ? "" : (char *)old->name->text);
      }
  }
  follow_events(pairing);
  for (uint32_t state = 1; state < trie->place_count; state++)
    for (const uint32_t *check = trie->sets[trie->places[state].checks];
         trie->places[state].leader == state && *check; check++)
      pair(pairing, state, g_hash_table_lookup(owner_of, pair_key(0, *check)) ?: "");
  follow_events(pairing);
}

const char **state_names(Arena *arena, const Merged *merged, const Node *base) {
  const Trie *trie = merged->trie;
  Pairing pairing = {arena, merged, arena_new(arena, const char *, trie->place_count),
                     arena_table(arena)};
  GHashTable *taken = arena_table(arena);
  if (base)
    keep_names(&pairing, base, taken);
  for (uint32_t state = 1; state < trie->place_count; state++) {
    if (trie->places[state].leader != state || trie->places[state].fixed || pairing.names[state])
      continue;
    const char *wanted = state_name(arena, merged, state);
    do
      pairing.names[state] = claim_name(arena, taken, wanted);
    while (merged->known && g_hash_table_contains(merged->known->names, pairing.names[state]));
  }
  return pairing.names;
}
