// What could be typed at a place.
//
// A half-typed line seldom parses. So a made-up name is put at the cursor, and the usual endings of
// a line are tried after it until the name is part of a whole construct. The compiler then says
// which names fit there, and the grammar which words.
#include "editors/lsp/server.h"

#include "lang/parse.h"
#include "lang/print.h"

static const char STAND_IN[] = "_at_the_cursor_";

static const struct {
  const char *after_name, *after_line;
} ENDINGS[] = {
    {"", ""}, {": 0", ""}, {" {}", ""}, {" = 0", ""}, {"", " {}"}, {"", " = 0"}, {") {}", ""},
};

static bool is_word_byte(char byte) {
  return g_ascii_isalnum(byte) || byte == '_' || byte & 0x80;
}

static Span word_at(const Source *source, uint32_t offset) {
  const char *text = source->text;
  uint32_t line = source->line_starts[source_line(source, offset) - 1];
  Span word = {source, offset, offset};
  bool quoted = false;
  for (uint32_t at = line; at < offset; at++)
    if (text[at] == '`') {
      quoted = !quoted;
      word.start = quoted ? at : word.start;
    }
  if (quoted) {
    size_t rest = strcspn(text + offset, "`\r\n");
    word.end += text[offset + rest] == '`' ? rest + 1 : 0;
    return word;
  }
  for (word.start = offset; word.start > line && is_word_byte(text[word.start - 1]);)
    word.start--;
  while (is_word_byte(text[word.end]))
    word.end++;
  return word;
}

static const Source *mend(Arena *arena, Span word, size_t ending) {
  const Source *source = word.source;
  size_t rest = strcspn(source->text + word.end, "\r\n");
  g_autoptr(GString) text = g_string_new_len(source->text, word.start);
  g_string_append(g_string_append(text, STAND_IN), ENDINGS[ending].after_name);
  g_string_append(g_string_append_len(text, source->text + word.end, rest),
                  ENDINGS[ending].after_line);
  g_string_append_len(text, source->text + word.end + rest, source->length - word.end - rest);
  return source_new(arena, source->path, text->str, text->len);
}

static bool parses(const Source *source, uint32_t offset) {
  g_autoptr(Arena) arena = arena_create();
  Trail trail = trail_to(arena, parse_file(arena, source, &(Diagnostics){arena}), offset);
  return trail_node(trail, 0)->kind == NODE_NAME && trail_node(trail, 1)->kind != NODE_ERROR;
}

Sketch sketch_at(const Request *request) {
  Arena *arena = request->arena;
  Sketch sketch = {word_at(request->document->source, request->offset)};
  uint32_t start = sketch.word.start;
  if (!g_ascii_isdigit(sketch.word.source->text[start]))
    sketch.words = parse_words_at(arena, mend(arena, sketch.word, 0), start);
  for (size_t i = 0; sketch.words && !sketch.index && i < G_N_ELEMENTS(ENDINGS); i++) {
    const Source *source = mend(arena, sketch.word, i);
    if (parses(source, start)) {
      Diagnostics *diagnostics = arena_copy(arena, &(Diagnostics){arena}, sizeof *diagnostics);
      sketch.index = server_index(request->server, arena, source, diagnostics);
      sketch.trail = trail_to(arena, sketch.index->tree, start);
    }
  }
  return sketch;
}

// The script's own names come first, and the language's words last.
static void add_item(const Request *request, json_object *items, json_object *range, Offer offer,
                     const char *text) {
  constexpr int ITEM_KEYWORD = 14;
  Arena *arena = request->arena;
  const Node *declaration = offer.declaration;
  int rank = !declaration ? 2 : source_is_library(declaration->span.source);
  json_object *item = json_add_object(items);
  json_set_text(item, "label", offer.key ? arena_printf(arena, "%s:", offer.name) : offer.name);
  json_set_int(item, "kind", declaration ? kinds_of(declaration).completion : ITEM_KEYWORD);
  json_set_text(item, "sortText", arena_printf(arena, "%d%s", rank, offer.name));
  json_object *edit = json_set_object(item, "textEdit");
  json_set(edit, "range", json_object_get(range));
  json_set_text(edit, "newText", offer.key ? arena_printf(arena, "%s: ", text) : text);
  if (!declaration)
    return;
  json_set_text(item, "detail", describe_heading(arena, declaration));
  json_object *purpose = describe_purpose(arena, declaration);
  if (purpose)
    json_set(item, "documentation", purpose);
}

json_object *handle_completion(Request *request) {
  Arena *arena = request->arena;
  Sketch sketch = sketch_at(request);
  Span word = sketch.word;
  bool quoted = word.source->text[word.start] == '`';
  word.end = quoted ? word.end : request->offset;
  g_autoptr(json_object) range = range_of(request->server, word);
  json_object *items = json_object_new_array();
  Offers offers = sketch.index ? index_offers(sketch.index, sketch.trail) : (Offers){};
  for (size_t i = 0; i < offers.count; i++) {
    Offer offer = offers.items[i];
    add_item(request, items, range, offer, print_to_text(arena, node_name(arena, offer.name)));
    if (quoted)
      json_set_text(json_item(items, i), "filterText", arena_printf(arena, "`%s`", offer.name));
  }
  for (const char *const *each = sketch.words; !quoted && each && *each; each++)
    add_item(request, items, range, (Offer){*each}, *each);
  return items;
}
