// Finding mentions. The checker notes them as it goes; they are sorted when first asked for, so a
// keystroke that only wants diagnostics does not pay for it.
#include "compiler/checker.h"

#include <stdlib.h>

const Node *declared_name(const Node *declaration) {
  return declaration->name ? declaration->name : declaration;
}

const Type *declared_type(const Node *declaration) {
  const Node *name = declared_name(declaration);
  const Symbol *symbol = name->kind == NODE_NAME ? name->symbol : nullptr;
  const Type *type = declaration->type ? declaration->type->checked_type : nullptr;
  if (symbol && symbol->kind == SYMBOL_ROUTINE && symbol->routine)
    type = symbol->routine->result;
  else if (symbol && symbol->kind <= SYMBOL_MEMBER)
    type = symbol->type;
  return type && type->kind > TYPE_NOTHING ? type : nullptr;
}

// The checker also makes up names, such as `self`, and gives them the place of another.
static bool is_written(const Node *name) {
  if (name->kind != NODE_NAME || !name->span.source)
    return false;
  const char *text = name->span.source->text + name->span.start;
  size_t length = strlen(name->text);
  return *text == '`'
             ? text[1] == *name->text
             : name->span.end - name->span.start == length && memcmp(text, name->text, length) == 0;
}

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_places(Span a, Span b) {
  if (a.source == b.source)
    return ORDER(a.start, b.start);
  return g_strcmp0(a.source ? a.source->path : nullptr, b.source ? b.source->path : nullptr);
}

bool mention_declares(const Mention *mention) {
  return compare_places(mention->name->span, declared_name(mention->declaration)->span) == 0;
}

// An `override` checks a copy of a body, so declarations are told apart by their places.
static int compare_mentions(const void *one, const void *other) {
  const Mention *a = one, *b = other;
  int order = compare_places(a->name->span, b->name->span);
  if (!order)
    order = ORDER(mention_declares(a), mention_declares(b));
  return order ? order : compare_places(a->declaration->span, b->declaration->span);
}

Mentions index_mentions(Index *index) {
  if (!index->sorted && index->mention_count > 0) {
    Mention *all = index->mentions;
    size_t written = 0, distinct = 0;
    for (size_t i = 0; i < index->mention_count; i++)
      if (is_written(all[i].name) && all[i].declaration->span.source)
        all[written++] = all[i];
    qsort(all, written, sizeof *all, compare_mentions);
    for (size_t i = 0; i < written; i++)
      if (!distinct || compare_mentions(&all[distinct - 1], &all[i]) != 0)
        all[distinct++] = all[i];
    index->mention_count = distinct;
  }
  index->sorted = true;
  return (Mentions){index->mentions, index->mention_count};
}

// The mentions, from `first` on, that have its place.
static Mentions group_at(Mentions all, size_t first) {
  Mentions group = {all.items + first};
  while (first + group.count < all.count &&
         compare_places(group.items[group.count].name->span, group.items->name->span) == 0)
    group.count++;
  return group;
}

Mentions index_mentions_at(Index *index, const Source *source, uint32_t offset) {
  Mentions all = index_mentions(index);
  for (size_t i = 0; i < all.count; i++) {
    Span span = all.items[i].name->span;
    if (span.source == source && span.start <= offset && offset <= span.end)
      return group_at(all, i);
  }
  return (Mentions){};
}

// Where its name starts.
static void *identity(const Node *declaration) {
  Span span = declared_name(declaration)->span;
  return (char *)span.source->text + span.start;
}

static bool is_linked(GHashTable *declarations, Mentions group, const char *text) {
  for (size_t i = 0; i < group.count; i++)
    if (g_hash_table_contains(declarations, identity(group.items[i].declaration)))
      return g_str_equal(group.items[i].name->text, text);
  return false;
}

Mentions index_namesakes(Index *index, const Mention *seed) {
  Mentions all = index_mentions(index);
  g_autoptr(GHashTable) declarations = g_hash_table_new(nullptr, nullptr);
  g_hash_table_add(declarations, identity(seed->declaration));
  Mention *found = nullptr;
  size_t count = 0;
  for (bool grew = true; grew;) {
    grew = false;
    found = nullptr;
    count = 0;
    for (size_t first = 0; first < all.count;) {
      Mentions group = group_at(all, first);
      first += group.count;
      bool linked = is_linked(declarations, group, seed->name->text);
      for (size_t i = 0; linked && i < group.count; i++) {
        grew |= g_hash_table_add(declarations, identity(group.items[i].declaration));
        arena_push(index->arena, found, count, group.items[i]);
      }
    }
  }
  return (Mentions){found, count};
}

static const Node *child_at(const Node *node, uint32_t offset) {
  for (size_t slot = 0; slot < G_N_ELEMENTS(node->slots); slot++)
    for_nodes (child, node->slots[slot])
      if (child->span.start <= offset && offset < child->span.end)
        return child;
  return nullptr;
}

Trail trail_to(Arena *arena, const Node *tree, uint32_t offset) {
  Trail trail = {};
  for (const Node *node = tree; node; node = child_at(node, offset))
    arena_push(arena, trail.nodes, trail.count, node);
  return trail;
}

const Node *trail_node(Trail trail, size_t steps) {
  static const Node OUTSIDE = {NODE_ERROR};
  return steps < trail.count ? trail.nodes[trail.count - 1 - steps] : &OUTSIDE;
}
