// Which argument goes to which parameter.
#include "compiler/import/commands.h"

Term term_list(Arena *arena, const Term *items, size_t count) {
  NodeList list = {};
  for (size_t i = 0; i < count; i++) {
    if (!items[i].node)
      return (Term){};
    Node item = *items[i].node; // it may be tried in another list, for another definition
    item.next = nullptr;
    node_append(&list, node_build(arena, item));
  }
  return (Term){MAKE(arena, LIST, .items = list.first), SORT_DATA};
}

Term term_map(Arena *arena, const Argument *entries, size_t count) {
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  NodeList list = {};
  for (size_t i = 0; i < count; i++) {
    if (!entries[i].name || !entries[i].value.node)
      return (Term){};
    Node *entry = g_hash_table_lookup(seen, entries[i].name);
    if (!entry) {
      entry = MAKE(arena, ENTRY, .name = make_string(arena, entries[i].name));
      g_hash_table_insert(seen, (char *)entries[i].name, entry);
      node_append(&list, entry);
    }
    entry->value = entries[i].value.node;
  }
  return (Term){MAKE(arena, MAP, .items = list.first), SORT_DATA};
}

static size_t parameter_called(const Parameter *parameters, size_t count, const char *name) {
  size_t index = name ? 0 : count;
  while (index < count && (parameters[index].rest || parameters[index].named_rest ||
                           !g_str_equal(parameters[index].name, name)))
    index++;
  return index;
}

bool bind_arguments(Arena *arena, const Parameter *parameters, size_t parameter_count,
                    const Argument *arguments, size_t count, Term *slots) {
  bool takes_named = parameter_count && parameters[parameter_count - 1].named_rest;
  Term *rest = nullptr;
  Argument *named = nullptr;
  size_t next = 0, rest_count = 0, named_count = 0;
  for (size_t i = 0; i < parameter_count; i++)
    slots[i] = (Term){};
  for (const Argument *argument = arguments; argument < arguments + count; argument++) {
    size_t index = parameter_called(parameters, parameter_count, argument->name);
    if (index < parameter_count && !slots[index].node && argument->value.node)
      slots[index] = argument->value;
    else if (argument->name && takes_named)
      arena_push(arena, named, named_count, *argument);
    else if (!argument->whole.node || next == parameter_count || parameters[next].named_rest ||
             slots[next].node || (argument->spread && (!parameters[next].rest || rest_count)))
      return false;
    else if (parameters[next].rest && !argument->spread)
      arena_push(arena, rest, rest_count, argument->whole);
    else if (argument->spread)
      slots[next] = argument->whole;
    else
      slots[next++] = argument->whole;
  }
  if (rest_count)
    slots[next] = term_list(arena, rest, rest_count);
  if (named_count)
    slots[parameter_count - 1] = term_map(arena, named, named_count);
  if (named_count && !slots[parameter_count - 1].node)
    return false;
  for (size_t i = 0; i < parameter_count; i++)
    if (!slots[i].node && !parameters[i].optional)
      return false;
  return true;
}
