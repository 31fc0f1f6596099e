// The states as a model, or as additions to the known one. The moves of one shape from one state to
// another are one event: data that differs becomes its parameter, or the rows of a table.
#include "runtime/learn/merge.h"

#include "base/wording.h"
#include "compiler/import/importer.h"
#include "lang/print.h"

constexpr uint32_t CITED_LIMIT = 3;

typedef struct {
  uint32_t target;
  const TestAction **actions;
  uint32_t action_count;
  const Trace *cited[CITED_LIMIT], *last;
  uint32_t test_count;
} Event;

typedef struct {
  Arena *arena;
  const Merged *merged;
  const char **names;
  Event **events_of; // for each state, in the order in which the tests take them
  uint32_t *event_counts;
  GHashTable *taken; // at the top of the script
  NodeList tables;
  Written written;
} Writer;

static void gather_events(Writer *writer) {
  Arena *arena = writer->arena;
  const Traces *traces = writer->merged->traces;
  const Trie *trie = writer->merged->trie;
  GHashTable *index_of = pair_table(arena);
  bool *listed = arena_new(arena, bool, trie->move_count);
  for (const Trace *trace = traces->traces; trace < traces->traces + traces->trace_count; trace++)
    for (uint32_t i = 1; i < trace->count; i++) {
      uint32_t state = trie_state(trie, trace->strides[i - 1].place),
               action = trace->strides[i].action;
      uint32_t branch = trie_branch(trie, state, traces->actions[action].shape);
      uint32_t move = trie_move(trie, branch, action), target = trie_target(trie, move);
      if (move < writer->merged->known_moves)
        continue;
      if (!pair_get(index_of, branch, target)) {
        arena_push(arena, writer->events_of[state], writer->event_counts[state], (Event){target});
        pair_set(index_of, branch, target, writer->event_counts[state]);
      }
      Event *event = &writer->events_of[state][pair_get(index_of, branch, target) - 1];
      if (!listed[move])
        arena_push(arena, event->actions, event->action_count, &traces->actions[action]);
      listed[move] = true;
      if (event->last != trace && event->test_count < CITED_LIMIT)
        event->cited[event->test_count] = trace;
      event->test_count += event->last != trace;
      event->last = trace;
    }
}

static Node *path_of(const Writer *writer, uint32_t state) {
  if (writer->merged->trie->places[state].fixed)
    return node_copy(writer->arena, writer->merged->known->states[state - 1].path);
  return make_name(writer->arena, writer->names[state]);
}

// ---- Data

static bool varies(const Event *event, uint32_t datum) {
  for (uint32_t i = 1; i < event->action_count; i++)
    if (!node_equal(event->actions[0]->data[datum], event->actions[i]->data[datum]))
      return true;
  return false;
}

static bool is_same_column(const Event *event, uint32_t a, uint32_t b) {
  for (uint32_t i = 0; i < event->action_count; i++)
    if (!node_equal(event->actions[i]->data[a], event->actions[i]->data[b]))
      return false;
  return true;
}

static Node *type_of(Arena *arena, const Node *literal) {
  return make_type(arena, literal->kind == NODE_STRING ? SORT_TEXT
                          : literal->kind == NODE_INT  ? SORT_INT
                          : literal->kind == NODE_REAL ? SORT_REAL
                                                       : SORT_BOOL);
}

// Gives the name of a new list of records, with a field for each datum that has a name.
static const char *add_table(Writer *writer, const Event *event, const char *stem,
                             const char **columns) {
  Arena *arena = writer->arena;
  const char *type = claim_name(arena, writer->taken, "Row");
  const char *name = claim_name(
      arena, writer->taken, arena_printf(arena, strchr(stem, ' ') ? "%s rows" : "%s_rows", stem));
  NodeList fields = {}, rows = {};
  for (uint32_t i = 0; i < event->action_count; i++) {
    NodeList cells = {};
    for (uint32_t datum = 0; datum < event->actions[i]->data_count; datum++) {
      const Node *cell = event->actions[i]->data[datum];
      if (columns[datum])
        node_append(&cells, make_entry(arena, columns[datum], node_copy(arena, cell)));
      if (columns[datum] && i == 0)
        node_append(&fields, MAKE(arena, PARAMETER, .name = make_name(arena, columns[datum]),
                                  .type = type_of(arena, cell)));
    }
    node_append(&rows, make_call(arena, type, cells.first));
  }
  node_append(&writer->tables, MAKE(arena, RECORD, .flags = FLAG_BLANK_BEFORE,
                                    .name = make_name(arena, type), .items = fields.first));
  node_append(
      &writer->tables,
      make_let(arena, name, (Term){MAKE(arena, LIST, .flags = FLAG_SPREAD, .items = rows.first)}));
  return name;
}

// Gives the event its parameter, if its data differs, and its body.
static void add_body(Writer *writer, const Event *event, Node *on) {
  Arena *arena = writer->arena;
  const TestAction *first = event->actions[0];
  const char **columns = arena_new(arena, const char *, first->data_count);
  const char **uses = arena_new(arena, const char *, first->data_count);
  g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
  uint32_t width = 0, only = 0;
  for (uint32_t i = 0; i < first->data_count; i++) {
    for (uint32_t earlier = 0; earlier < i; earlier++)
      uses[i] = uses[i]
                    ?: columns[earlier] && is_same_column(event, i, earlier) ? columns[earlier]
                                                                             : nullptr;
    if (uses[i] || !varies(event, i))
      continue;
    uses[i] = columns[i] = claim_name(arena, names, datum_name(writer->merged->traces, first, i));
    only = i;
    width++;
  }
  // A parameter must not hide a constant that the steps use.
  const char *parameter = width == 1 ? columns[only] : "row";
  while (g_hash_table_contains(writer->merged->traces->sources->names, parameter))
    parameter = arena_printf(arena, "%s_", parameter);
  Node **values = arena_new(arena, Node *, first->data_count);
  for (uint32_t i = 0; i < first->data_count; i++)
    if (uses[i])
      values[i] = width == 1 ? make_name(arena, parameter)
                             : MAKE(arena, FIELD, .subject = make_name(arena, parameter),
                                    .name = make_name(arena, uses[i]));
  NodeList listed = {};
  for (uint32_t i = 0; width == 1 && i < event->action_count; i++)
    node_append(&listed, node_copy(arena, event->actions[i]->data[only]));
  if (width)
    on->items = MAKE(
        arena, EACH, .name = make_name(arena, parameter),
        .value = width == 1 ? MAKE(arena, LIST, .items = listed.first)
                            : make_name(arena, add_table(writer, event, on->name->text, columns)));
  Node *body = action_statements(arena, first, values);
  Node *last = body;
  while (last->kind != NODE_STEP && last->next)
    last = last->next;
  if (last->kind != NODE_STEP) // or else the keyword of the event's name would be called
    last->next = make_step(arena, "pass", nullptr);
  bool implied = body->kind == NODE_STEP && !body->next && !body->items &&
                 g_str_equal(body->name->text, on->name->text) &&
                 g_hash_table_contains(writer->merged->traces->sources->keywords, on->name->text);
  on->body = implied ? nullptr : MAKE(arena, BLOCK, .items = body);
}

// ---- States

static const char *citation(Arena *arena, const Event *event) {
  g_autoptr(GString) text = g_string_new(nullptr);
  for (uint32_t i = 0; i < MIN(event->test_count, CITED_LIMIT); i++)
    print_node(g_string_append(text, i ? ", " : "From "),
               make_string(arena, event->cited[i]->name));
  if (event->test_count > CITED_LIMIT)
    g_string_append_printf(text, " and %s more",
                           number_spelling(arena, event->test_count - CITED_LIMIT));
  return arena_text(arena, text->str, text->len);
}

static Node *members_of(Writer *writer, uint32_t state) {
  Arena *arena = writer->arena;
  const Merged *merged = writer->merged;
  const Place *place = &merged->trie->places[state];
  NodeList members = {};
  for (const uint32_t *check = merged->trie->sets[place->fixed ? 0 : place->checks]; *check;
       check++)
    node_append(&members, bare_copy(arena, merged->traces->checks[*check]));
  g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
  for (uint32_t i = 0; i < writer->event_counts[state]; i++) {
    const Event *event = &writer->events_of[state][i];
    const char *name;
    do
      name = claim_name(arena, names, event_name(arena, event->actions[0]));
    while (place->fixed && g_hash_table_contains(merged->known->states[state - 1].events, name));
    Node *on = MAKE(arena, ON, .flags = members.first && !i ? FLAG_BLANK_BEFORE : 0,
                    .name = make_name(arena, name),
                    .other = event->target == state ? nullptr : path_of(writer, event->target));
    add_body(writer, event, on);
    node_comment(arena, on, COMMENT_ABOVE, citation(arena, event));
    node_append(&members, on);
    writer->written.transitions++;
  }
  return members.first;
}

static void list_doubts(Writer *writer) {
  const Merged *merged = writer->merged;
  Arena *arena = writer->arena;
  for (size_t i = 0;
       i < merged->findings.count && merged->findings.guesses[i].confidence < DOUBT_BELOW; i++) {
    Guess guess = merged->findings.guesses[i];
    Moment moment = merged->moments[guess.place];
    arena_push(
        arena, writer->written.doubts, writer->written.doubt_count,
        arena_printf(arena, "%s is in %s after its event %u (%d%% sure)",
                     print_to_text(arena, make_string(arena, moment.trace->name)),
                     print_to_text(arena, path_of(writer, trie_state(merged->trie, guess.state))),
                     moment.stride, (int)(100 * guess.confidence)));
  }
}

// `Parent.Leaf` becomes `Model.Parent.Leaf`.
static Node *within_model(Arena *arena, const char *model, Node *path) {
  Node *outer = path->kind == NODE_FIELD ? within_model(arena, model, path->subject)
                                         : make_name(arena, model);
  return MAKE(arena, FIELD, .subject = outer, .name = path->kind == NODE_FIELD ? path->name : path);
}

Written merged_write(Arena *arena, const Merged *merged, const char *model, const Node *base) {
  const Trie *trie = merged->trie;
  Writer writer = {arena,
                   merged,
                   state_names(arena, merged, base),
                   arena_new(arena, Event *, trie->place_count),
                   arena_new(arena, uint32_t, trie->place_count),
                   merged->traces->sources->names};
  gather_events(&writer);
  NodeList states = {}, extensions = {};
  for (uint32_t state = 1; state < trie->place_count; state++) {
    Node *members = trie->places[state].leader == state ? members_of(&writer, state) : nullptr;
    Node *body = members ? make_block(arena, members) : nullptr;
    if (trie->places[state].fixed && body)
      node_append(&extensions,
                  MAKE(arena, EXTEND_STATE, .flags = FLAG_BLANK_BEFORE, .body = body,
                       .subject = within_model(arena, model, path_of(&writer, state))));
    if (!writer.names[state])
      continue;
    bool starts = state == trie_state(trie, merged->start);
    node_append(&states, MAKE(arena, STATE, .flags = FLAG_BLANK_BEFORE | (starts ? FLAG_START : 0),
                              .name = path_of(&writer, state), .body = body));
    writer.written.states++;
  }
  list_doubts(&writer);
  NodeList all = writer.tables;
  Node *name = make_name(arena, model), *body = make_block(arena, states.first);
  if (states.first)
    node_append(&all, merged->known ? MAKE(arena, EXTEND_MODEL, .subject = name, .body = body)
                                    : MAKE(arena, MODEL, .name = name, .body = body));
  append_nodes(&all, extensions.first);
  writer.written.declarations = all.first;
  return writer.written;
}
