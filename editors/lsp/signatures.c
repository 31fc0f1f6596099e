// The parameters of the step or the call that is being typed.
#include "editors/lsp/server.h"

#include "lang/print.h"

static bool is_among_arguments(const Node *node, uint32_t offset) {
  if (node->kind == NODE_STEP)
    return offset > node->name->span.end;
  bool closed = node->span.source->text[node->span.end - 1] == ')';
  return node->kind == NODE_CALL && offset > node->subject->span.end &&
         (offset < node->span.end || !closed);
}

// The parameter that the argument at the offset is for; the count of them if there is none.
static size_t active_parameter(const Node *call, const Node *declaration, uint32_t offset) {
  size_t position = 0;
  const Node *argument = call->items;
  for (; argument && argument->next && argument->next->span.start <= offset; position++)
    argument = argument->next;
  if (!argument || argument->kind != NODE_ENTRY)
    return position;
  position = 0;
  for (const Node *parameter = declaration->items;
       parameter && !(parameter->name && node_equal(parameter->name, argument->name));
       parameter = parameter->next)
    position++;
  return position;
}

static json_object *signature_of(const Request *request, const Node *call, Offer callee) {
  Arena *arena = request->arena;
  bool step = call->kind == NODE_STEP;
  g_autoptr(GString) label = g_string_new(print_to_text(arena, node_name(arena, callee.name)));
  g_string_append(label, step ? " " : "(");
  json_object *signature = json_object_new_object();
  json_object *parameters = json_set_array(signature, "parameters");
  for_nodes (parameter, callee.declaration->items) {
    if (parameter->kind == NODE_ERROR)
      continue;
    g_string_append(label, json_count(parameters) ? ", " : "");
    json_object *ends = json_set_array(json_add_object(parameters), "label");
    json_object_array_add(ends,
                          json_object_new_int(width_of(request->server, label->str, label->len)));
    g_string_append(label, describe_heading(arena, parameter));
    json_object_array_add(ends,
                          json_object_new_int(width_of(request->server, label->str, label->len)));
  }
  const Type *result =
      callee.declaration->kind == NODE_RECORD ? nullptr : declared_type(callee.declaration);
  g_string_append_printf(label, "%s%s%s", step ? "" : ")", result ? " -> " : "",
                         result ? type_spelling(arena, result) : "");
  json_set_text(signature, "label", g_strchomp(label->str));
  json_object *purpose = describe_purpose(arena, callee.declaration);
  if (purpose)
    json_set(signature, "documentation", purpose);
  return signature;
}

json_object *handle_signatures(Request *request) {
  // Inside a string or a number, and after a whole value, the line is best read as it is.
  const char *text = request->document->source->text;
  bool after_value = request->offset > 0 && strchr(")]}\"'", text[request->offset - 1]);
  Sketch sketch = after_value ? (Sketch){} : sketch_at(request);
  uint32_t offset = sketch.word.start;
  if (!sketch.index && request->offset > 0) {
    offset = request->offset;
    sketch.index = document_index(request->server, request->document);
    sketch.trail = trail_to(request->arena, sketch.index->tree, offset - 1);
  }
  Trail trail = sketch.trail;
  while (trail.count > 1 && !is_among_arguments(trail_node(trail, 0), offset))
    trail.count--;
  Offers callees = trail.count > 1 ? index_callees(sketch.index, trail) : (Offers){};
  if (callees.count == 0)
    return nullptr;

  const Node *call = trail_node(trail, 0);
  json_object *help = json_object_new_object();
  json_object *signatures = json_set_array(help, "signatures");
  for (size_t i = 0; i < callees.count; i++) {
    size_t active = active_parameter(call, callees.items[i].declaration, offset);
    json_object *signature = signature_of(request, call, callees.items[i]);
    json_set_int(signature, "activeParameter", active);
    json_object_array_add(signatures, signature);
    if (!json_get(help, "activeSignature") &&
        active < node_count(callees.items[i].declaration->items)) {
      json_set_int(help, "activeSignature", i);
      json_set_int(help, "activeParameter", active);
    }
  }
  return help;
}
