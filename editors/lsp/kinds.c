// What the protocol calls each kind of declaration, and the semantic tokens that follow from that.
#include "editors/lsp/server.h"

#include <stdlib.h>

// The three lists have the protocol's names and numbers.
enum {
  SYMBOL_NAMESPACE = 3,
  SYMBOL_PACKAGE = 4,
  SYMBOL_CLASS = 5,
  SYMBOL_METHOD = 6,
  SYMBOL_FIELD = 8,
  SYMBOL_ENUM = 10,
  SYMBOL_FUNCTION = 12,
  SYMBOL_VARIABLE = 13,
  SYMBOL_CONSTANT = 14,
  SYMBOL_OBJECT = 19,
  SYMBOL_ENUM_MEMBER = 22,
  SYMBOL_STRUCT = 23,
  SYMBOL_EVENT = 24,
};

enum {
  ITEM_METHOD = 2,
  ITEM_FUNCTION = 3,
  ITEM_FIELD = 5,
  ITEM_VARIABLE = 6,
  ITEM_CLASS = 7,
  ITEM_MODULE = 9,
  ITEM_PROPERTY = 10,
  ITEM_ENUM = 13,
  ITEM_ENUM_MEMBER = 20,
  ITEM_CONSTANT = 21,
  ITEM_STRUCT = 22,
  ITEM_EVENT = 23,
};

enum {
  NAMESPACE,
  CLASS,
  STRUCT,
  ENUM,
  ENUM_MEMBER,
  PARAMETER,
  VARIABLE,
  PROPERTY,
  EVENT,
  FUNCTION,
  METHOD
};
enum { DECLARATION = 1, READONLY = 2, DEFAULT_LIBRARY = 4 };

json_object *token_legend() {
  static const char LEGEND[] = R"({
    "tokenTypes": ["namespace", "class", "struct", "enum", "enumMember", "parameter", "variable",
                   "property", "event", "function", "method"],
    "tokenModifiers": ["declaration", "readonly", "defaultLibrary"]
  })";
  return json_parse(LEGEND, sizeof LEGEND - 1);
}

Kinds kinds_of(const Node *declaration) {
  switch (declaration->kind) {
  case NODE_MODEL:
  case NODE_SUBMODEL:
  case NODE_EXTEND_MODEL:
    return (Kinds){SYMBOL_NAMESPACE, ITEM_MODULE, NAMESPACE};
  case NODE_STATE:
  case NODE_EXTEND_STATE:
    return (Kinds){SYMBOL_CLASS, ITEM_CLASS, CLASS};
  case NODE_ON:
    return (Kinds){SYMBOL_EVENT, ITEM_EVENT, EVENT};
  case NODE_KEYWORD:
  case NODE_TEST:
    return (Kinds){SYMBOL_METHOD, ITEM_METHOD, METHOD};
  case NODE_FUNCTION:
  case NODE_QUERY:
  case NODE_ORACLE:
    return declaration->other && !declaration->items
               ? (Kinds){SYMBOL_FUNCTION, ITEM_PROPERTY, PROPERTY}
               : (Kinds){SYMBOL_FUNCTION, ITEM_FUNCTION, FUNCTION};
  case NODE_RECORD:
    return (Kinds){SYMBOL_STRUCT, ITEM_STRUCT, STRUCT};
  case NODE_ENUM:
    return (Kinds){SYMBOL_ENUM, ITEM_ENUM, ENUM};
  case NODE_NAME:
    return (Kinds){SYMBOL_ENUM_MEMBER, ITEM_ENUM_MEMBER, ENUM_MEMBER};
  case NODE_LET:
    return (Kinds){SYMBOL_CONSTANT, ITEM_CONSTANT, VARIABLE};
  case NODE_VAR:
  case NODE_MEMO:
    return (Kinds){SYMBOL_VARIABLE, ITEM_VARIABLE, VARIABLE};
  case NODE_EACH:
  case NODE_PARAMETER: // a field is the one that has no symbol
    return declaration->name->symbol ? (Kinds){SYMBOL_VARIABLE, ITEM_VARIABLE, PARAMETER}
                                     : (Kinds){SYMBOL_FIELD, ITEM_FIELD, PROPERTY};
  case NODE_SUITE:
    return (Kinds){SYMBOL_PACKAGE, ITEM_MODULE, NAMESPACE};
  default:
    return (Kinds){SYMBOL_OBJECT, ITEM_MODULE, NAMESPACE};
  }
}

// Each token is five numbers, and its place is counted from the one before. They are written as
// text, since a large script has too many to make a JSON value of each.
json_object *handle_tokens(Request *request) {
  const Server *server = request->server;
  const Source *source = request->document->source;
  Mentions all = index_mentions(document_index(server, request->document));
  GString *numbers = g_string_new("[");
  uint32_t line = 0, from = source->line_starts[0];
  for (size_t i = 0; i < all.count; i++) {
    const Node *declaration = all.items[i].declaration;
    Span span = all.items[i].name->span;
    bool last_here = i + 1 == all.count || all.items[i + 1].name->span.source != source ||
                     all.items[i + 1].name->span.start != span.start;
    if (span.source != source || !last_here)
      continue;
    uint32_t down = source_line(source, span.start) - 1 - line;
    line += down;
    from = down ? source->line_starts[line] : from;
    g_string_append_printf(numbers, "%s%u,%u,%u,%d,%d", numbers->len > 1 ? "," : "", down,
                           width_of(server, source->text + from, span.start - from),
                           width_of(server, source->text + span.start, span.end - span.start),
                           kinds_of(declaration).token,
                           (mention_declares(&all.items[i]) ? DECLARATION : 0) |
                               (declaration->kind == NODE_LET ? READONLY : 0) |
                               (source_is_library(declaration->span.source) ? DEFAULT_LIBRARY : 0));
    from = span.start;
  }
  json_object *tokens = json_object_new_object();
  json_object_set_serializer(json_set_array(tokens, "data"), json_object_userdata_to_json_string,
                             g_string_free(g_string_append_c(numbers, ']'), false),
                             json_object_free_userdata);
  return tokens;
}
