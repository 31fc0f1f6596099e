#include "compiler/import/xml.h"

#include "compiler/import/importer.h"

constexpr int XML_DEPTH_LIMIT = 100;

typedef struct {
  Arena *arena;
  Element *open[XML_DEPTH_LIMIT + 1], **ends[XML_DEPTH_LIMIT + 1];
  size_t text_starts[XML_DEPTH_LIMIT + 1];
  int depth;
  GString *text; // of all the open elements, the outermost first
} Builder;

static const char *local_name(Arena *arena, const char *name) {
  const char *colon = strchr(name, ':'), *local = colon ? colon + 1 : name;
  return arena_text(arena, local, strlen(local));
}

static void open_element(GMarkupParseContext *context, const char *name, const char **keys,
                         const char **values, void *data, GError **error) {
  Builder *builder = data;
  if (builder->depth == XML_DEPTH_LIMIT) {
    g_set_error(error, G_MARKUP_ERROR, G_MARKUP_ERROR_INVALID_CONTENT,
                "elements lie more than %d deep", XML_DEPTH_LIMIT);
    return;
  }
  Arena *arena = builder->arena;
  size_t count = g_strv_length((char **)keys);
  int line, column;
  g_markup_parse_context_get_position(context, &line, &column);
  line -= column == 1 && line > 1; // the parser has taken the line's end too
  Element *element = arena_new(arena, Element, 1);
  *element =
      (Element){local_name(arena, name), arena_new(arena, const char *, 2 * count + 1), "", line};
  for (size_t i = 0; i < count; i++) {
    element->attributes[2 * i] = local_name(arena, keys[i]);
    element->attributes[2 * i + 1] = arena_text(arena, values[i], strlen(values[i]));
  }
  *builder->ends[builder->depth] = element;
  builder->ends[builder->depth++] = &element->next;
  builder->open[builder->depth] = element;
  builder->ends[builder->depth] = &element->children;
  builder->text_starts[builder->depth] = builder->text->len;
}

static void close_element(GMarkupParseContext *, const char *, void *data, GError **) {
  Builder *builder = data;
  size_t start = builder->text_starts[builder->depth];
  builder->open[builder->depth--]->text =
      arena_text(builder->arena, builder->text->str + start, builder->text->len - start);
  g_string_truncate(builder->text, start);
}

static void add_text(GMarkupParseContext *, const char *text, gsize length, void *data, GError **) {
  g_string_append_len(((Builder *)data)->text, text, (gssize)length);
}

Element *xml_parse(Arena *arena, const Source *source, Diagnostics *diagnostics) {
  static const GMarkupParser PARSER = {open_element, close_element, add_text};
  g_autoptr(GString) text = g_string_new(nullptr);
  Element *root = nullptr;
  Builder builder = {arena, .ends = {&root}, .text = text};
  g_autoptr(GMarkupParseContext) context =
      g_markup_parse_context_new(&PARSER, G_MARKUP_TREAT_CDATA_AS_TEXT, &builder, nullptr);
  g_autoptr(GError) error = nullptr;
  uint32_t start = source->line_starts[0];
  if (g_markup_parse_context_parse(context, source->text + start, source->length - start, &error) &&
      g_markup_parse_context_end_parse(context, &error) && root)
    return root;
  int line;
  g_markup_parse_context_get_position(context, &line, nullptr);
  // GLib's message starts with the place.
  const char *reason = error ? error->message : "it has no element";
  const char *colon = strstr(reason, ": ");
  diagnose_error(diagnostics, line_span(source, line - 1), "this is not XML: %s",
                 colon ? colon + 2 : reason);
  return nullptr;
}

const char *xml_attribute(const Element *element, const char *name) {
  for (const char **each = element->attributes; *each; each += 2)
    if (g_str_equal(*each, name))
      return each[1];
  return "";
}

const Element *xml_child(const Element *element, const char *name) {
  const Element *child = element ? element->children : nullptr;
  while (child && !g_str_equal(child->name, name))
    child = child->next;
  return child;
}
