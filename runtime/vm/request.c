#include "runtime/vm/request.h"

#include <string.h>

static Value option(Value options, const char *name) {
  const Value *given = value_lookup(options, value_string(name));
  return given ? *given : (Value){};
}

void request_set_header(Arena *arena, HttpRequest *request, const char *name, const char *value) {
  for (size_t i = 0; i < request->header_count; i++)
    if (!g_ascii_strcasecmp(request->headers[i].name, name)) {
      request->headers[i].value = value;
      return;
    }
  arena_push(arena, request->headers, request->header_count, (HttpHeader){name, value});
}

static void set_body(Arena *arena, HttpRequest *request, const char *type, const char *body) {
  request->body_length = strlen(body);
  request->body = arena_text(arena, body, request->body_length);
  if (!http_header(request->headers, request->header_count, "content-type"))
    request_set_header(arena, request, "Content-Type", type);
}

// The names and values of a map: a list gives its name once for each item, and null leaves it out.
static HttpPart *fields_of(Arena *arena, Value map, size_t *count) {
  HttpPart *fields = nullptr;
  *count = 0;
  for (uint32_t i = 0; i < map.count; i += 2) {
    Value given = map.items[i + 1];
    Value list = given.kind == VALUE_LIST ? given : value_list(&given, given.kind != VALUE_NULL);
    for (uint32_t j = 0; j < list.count; j++) {
      Value item = list.items[j];
      HttpPart field = {value_to_text(arena, map.items[i]), value_has_items(item)
                                                                ? value_json_text(arena, item)
                                                                : value_to_text(arena, item)};
      arena_push(arena, fields, *count, field);
    }
  }
  return fields;
}

static void append_encoded(GString *out, Arena *arena, Value map) {
  size_t count;
  const HttpPart *fields = fields_of(arena, map, &count);
  for (size_t i = 0; i < count; i++) {
    g_string_append(out, i ? "&" : "");
    g_string_append_uri_escaped(out, fields[i].name, nullptr, false);
    g_string_append_c(out, '=');
    g_string_append_uri_escaped(out, fields[i].text, nullptr, false);
  }
}

// Encodes what a browser's address bar would, and leaves alone what is encoded already.
static void complete_address(Arena *arena, HttpRequest *request, Value query) {
  g_autoptr(GString) address = g_string_new(nullptr);
  for (const char *byte = request->url; *byte && *byte != '#'; byte++)
    if (*byte == '%' ? g_ascii_isxdigit(byte[1]) && g_ascii_isxdigit(byte[2])
                     : g_ascii_isgraph(*byte) && !strchr("\"<>\\^`{|}", *byte))
      g_string_append_c(address, *byte);
    else
      g_string_append_printf(address, "%%%02X", (unsigned char)*byte);
  g_autoptr(GString) fields = g_string_new(nullptr);
  append_encoded(fields, arena, query);
  const char *separator = !fields->len ? "" : strchr(address->str, '?') ? "&" : "?";
  request->url = arena_printf(arena, "%s%s%s", address->str, separator, fields->str);
}

static const char *find_flaw(Arena *arena, Value options) {
  static const struct {
    const char *name, *description;
    ValueKind kind;
  } KNOWN[] = {
      {"files", "a map", VALUE_MAP},       {"form", "a map", VALUE_MAP},
      {"headers", "a map", VALUE_MAP},     {"query", "a map", VALUE_MAP},
      {"redirects", "a bool", VALUE_BOOL}, {"text", "a string", VALUE_STRING},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(KNOWN); i++) {
    Value given = option(options, KNOWN[i].name);
    bool empty = given.kind == VALUE_NULL || (given.kind == VALUE_LIST && !given.count);
    if (!empty && given.kind != KNOWN[i].kind)
      return arena_printf(arena, "`%s` must be %s, but it is %s", KNOWN[i].name,
                          KNOWN[i].description, value_summary(arena, given));
  }
  int bodies = (option(options, "json").kind != VALUE_NULL) + (option(options, "text").count > 0) +
               (option(options, "form").count || option(options, "files").count);
  return bodies > 1 ? "a request has one body: `json`, or `text`, or `form` and `files`" : nullptr;
}

const char *request_complete(Arena *arena, HttpRequest *request, Value options) {
  const char *flaw = find_flaw(arena, options);
  if (flaw)
    return flaw;
  complete_address(arena, request, option(options, "query"));
  Value redirects = option(options, "redirects");
  request->follow_redirects = redirects.kind != VALUE_BOOL || redirects.integer;

  size_t count;
  const HttpPart *headers = fields_of(arena, option(options, "headers"), &count);
  for (size_t i = 0; i < count; i++)
    request_set_header(arena, request, headers[i].name, headers[i].text);

  Value json = option(options, "json"), form = option(options, "form");
  const HttpPart *files = fields_of(arena, option(options, "files"), &count);
  if (count) {
    request->parts = fields_of(arena, form, &request->part_count);
    for (size_t i = 0; i < count; i++)
      arena_push(arena, request->parts, request->part_count,
                 (HttpPart){files[i].name, .file = files[i].text});
  } else if (form.count) {
    g_autoptr(GString) body = g_string_new(nullptr);
    append_encoded(body, arena, form);
    set_body(arena, request, "application/x-www-form-urlencoded", body->str);
  } else if (json.kind != VALUE_NULL) {
    set_body(arena, request, "application/json", value_json_text(arena, json));
  } else if (option(options, "text").count) {
    set_body(arena, request, "text/plain; charset=utf-8", option(options, "text").text);
  }
  return nullptr;
}

static Value decode_body(Arena *arena, const HttpReply *reply) {
  const char *type = http_header(reply->headers, reply->header_count, "content-type");
  const char *charset = type ? strcasestr(type, "charset=") : nullptr;
  if (charset) {
    charset += strlen("charset=");
    charset += *charset == '"';
    charset = arena_text(arena, charset, strcspn(charset, "\"; "));
  }
  gsize length;
  g_autofree char *converted =
      charset && *charset && g_ascii_strcasecmp(charset, "utf-8")
          ? g_convert(reply->body, reply->body_length, "UTF-8", charset, nullptr, &length, nullptr)
          : nullptr;
  return converted ? value_from_bytes(arena, converted, length)
                   : value_from_bytes(arena, reply->body, reply->body_length);
}

// A header that comes several times has its values joined: by commas, as RFC 9110 allows for all
// but Set-Cookie, and that one by line breaks.
static Value headers_to_value(Arena *arena, const HttpReply *reply) {
  Value *entries = arena_new(arena, Value, 2 * reply->header_count);
  size_t count = 0;
  for (size_t i = 0; i < reply->header_count; i++) {
    const HttpHeader *header = &reply->headers[i];
    size_t place = 0;
    while (place < count && !g_str_equal(entries[place].text, header->name))
      place += 2;
    const char *text = header->value;
    if (place < count)
      text = arena_printf(arena, "%s%s%s", entries[place + 1].text,
                          g_str_equal(header->name, "set-cookie") ? "\n" : ", ", text);
    entries[place] = value_from_bytes(arena, header->name, strlen(header->name));
    entries[place + 1] = value_from_bytes(arena, text, strlen(text));
    count = MAX(count, place + 2);
  }
  return value_map(arena, entries, count / 2);
}

Value reply_to_value(Arena *arena, const HttpReply *reply) {
  Value text = decode_body(arena, reply), json = {};
  value_parse_json(arena, text, &json);
  const Value entries[][2] = {
      {value_string("headers"), headers_to_value(arena, reply)},
      {value_string("json"), json},
      {value_string("status"), value_int(reply->status)},
      {value_string("text"), text},
      {value_string("time"), value_duration(reply->milliseconds)},
      {value_string("url"), value_from_bytes(arena, reply->url, strlen(reply->url))},
  };
  return value_map(arena, (const Value *)entries, G_N_ELEMENTS(entries));
}
