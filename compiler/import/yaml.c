#include "compiler/import/yaml.h"

#include <yaml.h>

// An alias is a copy, so a small file could stand for a vast tree.
constexpr size_t VALUE_LIMIT = 1'000'000;

typedef struct {
  Arena *arena;
  const Source *source;
  Diagnostics *diagnostics;
  yaml_parser_t parser;
  GHashTable *anchors;
  size_t count;
  bool broken;
} Reader;

typedef struct {
  const Yaml *value;
  size_t size;
} Anchor;

static Yaml *refuse(Reader *reader, size_t line, const char *reason) {
  if (!reader->broken)
    diagnose_error(reader->diagnostics, line_span(reader->source, line),
                   "this is not YAML that mbt reads: %s", reason);
  reader->broken = true;
  return nullptr;
}

static Yaml *read_value(Reader *reader, int depth);

static void read_items(Reader *reader, Yaml *parent, int depth) {
  Yaml **end = &parent->items;
  for (Yaml *item; (item = read_value(reader, depth + 1)); end = &item->next) {
    const Yaml *key = item;
    if (parent->kind == YAML_IS_MAP) {
      item = read_value(reader, depth + 1);
      if (!item)
        return;
      item->key = key->text;
      item->span = key->span;
    }
    *end = item;
  }
}

static Yaml *read_event(Reader *reader, const yaml_event_t *event, int depth) {
  Arena *arena = reader->arena;
  size_t line = event->start_mark.line, before = reader->count;
  Yaml *value = arena_new(arena, Yaml, 1);
  *value = (Yaml){YAML_IS_TEXT, "", "", line_span(reader->source, line)};
  if (depth > IMPORT_DEPTH_LIMIT || ++reader->count > VALUE_LIMIT)
    return refuse(reader, line, "it is nested too deeply, or has too many values");
  const yaml_char_t *name = nullptr;
  switch (event->type) {
  case YAML_STREAM_START_EVENT:
  case YAML_SEQUENCE_START_EVENT:
  case YAML_MAPPING_START_EVENT:
    value->kind = event->type == YAML_MAPPING_START_EVENT ? YAML_IS_MAP : YAML_IS_LIST;
    name = depth ? event->data.sequence_start.anchor : nullptr;
    read_items(reader, value, depth);
    break;
  case YAML_DOCUMENT_START_EVENT:
    read_items(reader, value, depth);
    return value->items;
  case YAML_SCALAR_EVENT:
    value->text = arena_printf(arena, "%s", event->data.scalar.value);
    name = event->data.scalar.anchor;
    break;
  case YAML_ALIAS_EVENT:
    const Anchor *anchor = g_hash_table_lookup(reader->anchors, event->data.alias.anchor);
    if (!anchor)
      return refuse(reader, line, "this alias has no anchor");
    *value =
        (Yaml){anchor->value->kind, "", anchor->value->text, value->span, anchor->value->items};
    reader->count += anchor->size;
    break;
  default:
    return nullptr;
  }
  if (name)
    g_hash_table_insert(
        reader->anchors, arena_printf(arena, "%s", name),
        arena_copy(arena, &(Anchor){value, reader->count - before}, sizeof(Anchor)));
  return value;
}

// Null at the end of a list, a map or a document.
static Yaml *read_value(Reader *reader, int depth) {
  yaml_event_t event;
  if (reader->broken || !yaml_parser_parse(&reader->parser, &event))
    return refuse(reader, reader->parser.problem_mark.line, reader->parser.problem);
  Yaml *value = read_event(reader, &event, depth);
  yaml_event_delete(&event);
  return value;
}

const Yaml *yaml_read(Arena *arena, const Source *source, Diagnostics *diagnostics) {
  Reader reader = {arena, source, diagnostics, .anchors = arena_table(arena)};
  yaml_parser_initialize(&reader.parser);
  yaml_parser_set_input_string(&reader.parser, (const yaml_char_t *)source->text, source->length);
  const Yaml *documents = read_value(&reader, 0);
  yaml_parser_delete(&reader.parser);
  return reader.broken ? nullptr : documents;
}

const Yaml *yaml_get(const Yaml *map, const char *key) {
  for_yaml (item, map)
    if (g_str_equal(item->key, key))
      return item;
  return nullptr;
}

const char *yaml_text(const Yaml *map, const char *key) {
  const Yaml *value = yaml_get(map, key);
  return value ? value->text : "";
}

static void spell(GString *out, const Yaml *value, int depth) {
  if (*value->key)
    g_string_append_printf(out, "%s: ", value->key);
  if (value->kind == YAML_IS_TEXT || depth > IMPORT_DEPTH_LIMIT) {
    g_string_append(out, value->text);
    return;
  }
  g_string_append_c(out, value->kind == YAML_IS_MAP ? '{' : '[');
  for_yaml (item, value)
    spell(g_string_append(out, item == value->items ? "" : ", "), item, depth + 1);
  g_string_append_c(out, value->kind == YAML_IS_MAP ? '}' : ']');
}

const char *yaml_spelling(Arena *arena, const Yaml *value) {
  g_autoptr(GString) text = g_string_new(nullptr);
  spell(text, value, 0);
  return arena_text(arena, text->str, text->len);
}
