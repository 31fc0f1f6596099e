// A model lists an inherited event once for each leaf state. To draw it once, transitions that are
// alike but for their source are gathered, and each is then moved out to the largest box whose
// leaves all have it. Arrows with the same ends are drawn as one. The cost is the number of
// transitions times the depth of the states.
#include "runtime/output/diagram.h"

#include "base/json.h"

// Longer guards would crowd out the picture.
constexpr long GUARD_WIDTH = 40;

// The model's leaves may be nested as deep as a syntax tree; results from a file, no deeper.
constexpr int DEPTH_LIMIT = 500;

// Graphviz lays out this many arrows in layers in under a second, and twice as many in over ten.
constexpr size_t LAYERED_ARROW_LIMIT = 200;

typedef struct {
  Arena *arena;
  Diagram diagram;
  GHashTable *boxes;   // by name
  GHashTable *arrows;  // by their ends
  size_t *leaf_counts; // for each box, the leaves that inherit its events
  GHashTable *shares;  // a box and a likeness → its Share
} Builder;

typedef struct {
  size_t count; // of the leaves in the box that have the transition
  bool drawn;
} Share;

// A transition, with its states looked up.
typedef struct {
  Box *from, *to;
  bool stays, app_decides;
  Label label;
  const char *guard; // in full
} Move;

static Look look_of(const json_object *entry) {
  if (json_get(entry, "kept"))
    return json_get_bool(entry, "kept") ? LOOK_KEPT : LOOK_FADED;
  const char *status = json_get_text(entry, "status");
  return !*status                         ? LOOK_PLAIN
         : g_str_equal(status, "passed")  ? LOOK_COVERED
         : g_str_equal(status, "blocked") ? LOOK_BLOCKED
         : g_str_equal(status, "failed")  ? LOOK_FAILED
                                          : LOOK_FADED;
}

static Box *add_box(Builder *builder, Box shape) {
  Diagram *diagram = &builder->diagram;
  shape.number = diagram->box_count;
  Box *box = arena_copy(builder->arena, &shape, sizeof shape);
  arena_push(builder->arena, diagram->boxes, diagram->box_count, box);
  if (box->parent)
    arena_push(builder->arena, box->parent->children, box->parent->child_count, box);
  return box;
}

static int depth_of(const Box *box) {
  int depth = 0;
  for (; box; box = box->parent)
    depth++;
  return depth;
}

// The next box whose events a box has too.
static Box *benefactor(const Box *box) {
  return box->modal ? nullptr : box->parent;
}

// Given the `nested` diagram of the model, it adds only the leaves.
static void add_boxes(Builder *builder, json_object *model, const Diagram *nested) {
  const char *name = json_get_text(model, "name");
  Box *root = add_box(builder, (Box){name, name});
  for_json (state, json_get(model, "hierarchy")) {
    if (nested && nested->boxes[state_index + 1]->child_count > 0)
      continue;
    name = json_get_text(state, "name");
    Box *parent = g_hash_table_lookup(builder->boxes, json_get_text(state, "parent"));
    Box shape = {name,
                 !nested && json_get(state, "label") ? json_get_text(state, "label") : name,
                 .start = g_str_equal(name, json_get_text(model, "start")),
                 .end = json_get_bool(state, "end"),
                 .modal = json_get_bool(state, "modal"),
                 .look = look_of(state),
                 .parent = parent && depth_of(parent) < DEPTH_LIMIT ? parent : root};
    g_hash_table_insert(builder->boxes, (char *)name, add_box(builder, shape));
  }
  builder->leaf_counts = arena_new(builder->arena, size_t, builder->diagram.box_count);
  for (size_t i = builder->diagram.box_count; i-- > 1;) {
    const Box *box = builder->diagram.boxes[i];
    builder->leaf_counts[i] += box->child_count == 0;
    if (benefactor(box))
      builder->leaf_counts[box->parent->number] += builder->leaf_counts[i];
  }
}

static const char *label_text(Arena *arena, const json_object *transition) {
  g_autoptr(GString) text = g_string_new(json_get_text(transition, "event"));
  json_object *parameters = json_get(transition, "parameters");
  for (size_t i = 0; i < json_count(parameters); i++)
    g_string_append_printf(text, "%s%s%s", i == 0 ? "(" : "",
                           json_as_text(json_item(parameters, i)),
                           i + 1 < json_count(parameters) ? ", " : ")");
  const char *guard = json_get_text(transition, "guard");
  if (g_utf8_strlen(guard, -1) > GUARD_WIDTH)
    g_string_append_printf(text, " [%.*s…]",
                           (int)(g_utf8_offset_to_pointer(guard, GUARD_WIDTH - 1) - guard), guard);
  else if (*guard)
    g_string_append_printf(text, " [%s]", guard);
  return arena_text(arena, text->str, text->len);
}

static Move *read_moves(const Builder *builder, json_object *model, size_t *count) {
  Move *moves = nullptr;
  for_json (transition, json_get(model, "transitions")) {
    bool returns = json_get_bool(transition, "returns");
    Move move = {
        g_hash_table_lookup(builder->boxes, json_get_text(transition, "from")),
        returns ? nullptr : g_hash_table_lookup(builder->boxes, json_get_text(transition, "to")),
        json_get_bool(transition, "stays"),
        json_get_bool(transition, "app_decides"),
        {label_text(builder->arena, transition), look_of(transition), transition_index},
        json_get_text(transition, "guard"),
    };
    if (move.from && (move.to || returns))
      arena_push(builder->arena, moves, *count, move);
  }
  return moves;
}

static Share *share_of(Builder *builder, const Box *box, const Move *move) {
  g_autofree char *key = g_strdup_printf(
      "%zu %p %d %d %d %s\n%s", box->number, move->stays ? nullptr : (void *)move->to, move->stays,
      move->app_decides, move->label.look, move->label.text, move->guard);
  Share *share = g_hash_table_lookup(builder->shares, key);
  if (!share) {
    share = arena_new(builder->arena, Share, 1);
    g_hash_table_insert(builder->shares, g_steal_pointer(&key), share);
  }
  return share;
}

static bool box_holds(const Box *box, const Box *inner) {
  while (inner && inner != box)
    inner = inner->parent;
  return inner;
}

// The box to draw the move from, or null if it has been drawn. No arrow leads from a box to its
// own inside, which Graphviz cannot draw; the model's own box is drawn beside its states.
static Box *fold(Builder *builder, const Move *move) {
  Box *source = move->from;
  Share *chosen = nullptr;
  for (Box *box = benefactor(source); box; box = benefactor(box)) {
    Share *share = share_of(builder, box, move);
    size_t leaves = builder->leaf_counts[box->number];
    if (share->count != leaves)
      break;
    if (leaves > builder->leaf_counts[source->number] &&
        (move->stays || !box->parent || !box_holds(box, move->to))) {
      source = box;
      chosen = share;
    }
  }
  if (chosen && chosen->drawn)
    return nullptr;
  if (chosen)
    chosen->drawn = true;
  return source;
}

static void draw(Builder *builder, Box *source, const Move *move) {
  Arena *arena = builder->arena;
  if (move->stays) {
    arena_push(arena, source->stays, source->stay_count, move->label);
    return;
  }
  char *key = arena_printf(arena, "%zu %p %d", source->number, (void *)move->to, move->app_decides);
  Arrow *arrow = g_hash_table_lookup(builder->arrows, key);
  if (!arrow) {
    arrow = arena_copy(arena, &(Arrow){source, move->to, move->app_decides}, sizeof *arrow);
    g_hash_table_insert(builder->arrows, key, arrow);
    arena_push(arena, builder->diagram.arrows, builder->diagram.arrow_count, arrow);
  }
  arena_push(arena, arrow->labels, arrow->label_count, move->label);
  arrow->look = MAX(arrow->look, move->label.look);
}

static Diagram build(Arena *arena, json_object *model, DiagramStyle style, const Diagram *nested) {
  g_autoptr(GHashTable) boxes = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) arrows = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) shares = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  Builder builder = {arena,
                     {.linked = style == DIAGRAM_LINKED, .crowded = nested},
                     boxes,
                     arrows,
                     .shares = shares};
  add_boxes(&builder, model, nested);
  size_t count = 0;
  const Move *moves = read_moves(&builder, model, &count);
  for (size_t i = 0; style == DIAGRAM_FOLDED && i < count; i++)
    for (const Box *box = benefactor(moves[i].from); box; box = benefactor(box))
      share_of(&builder, box, &moves[i])->count++;
  for (size_t i = 0; i < count; i++) {
    Box *source = style == DIAGRAM_FOLDED ? fold(&builder, &moves[i]) : moves[i].from;
    if (source)
      draw(&builder, source, &moves[i]);
  }
  return builder.diagram;
}

Diagram diagram_of(Arena *arena, json_object *model, DiagramStyle style) {
  Diagram nested = build(arena, model, style, nullptr);
  return nested.arrow_count > LAYERED_ARROW_LIMIT ? build(arena, model, style, &nested) : nested;
}

const char *diagram_everywhere(const Diagram *diagram) {
  const Box *root = diagram->boxes[0];
  bool used = root->stay_count > 0, modal = false;
  for (size_t i = 0; i < diagram->arrow_count; i++)
    used |= diagram->arrows[i]->from == root;
  for (size_t i = 0; i < diagram->box_count; i++)
    modal |= diagram->boxes[i]->modal;
  return !used ? nullptr : modal ? "every state that is not modal" : "every state";
}
