// The loop, and the table of what the server answers.
#include "editors/lsp/server.h"

#include "editors/lsp/lsp.h"

#include <malloc.h>

typedef enum { NOTIFICATION, REQUEST, OF_DOCUMENT } MethodKind;

typedef struct {
  const char *name;
  Handler *handle;
  MethodKind kind; // a request of a document that is not open has a null result
} Method;

static const Method METHODS[] = {
    {"initialize", handle_initialize, REQUEST},
    {"shutdown", handle_shutdown, REQUEST},
    {"exit", handle_exit},
    {"workspace/didChangeWorkspaceFolders", handle_folders},
    {"workspace/didChangeWatchedFiles", handle_saved},
    {"workspace/symbol", handle_workspace_symbols, REQUEST},
    {"textDocument/didOpen", handle_open},
    {"textDocument/didChange", handle_change},
    {"textDocument/didSave", handle_saved},
    {"textDocument/didClose", handle_close},
    {"textDocument/completion", handle_completion, OF_DOCUMENT},
    {"textDocument/signatureHelp", handle_signatures, OF_DOCUMENT},
    {"textDocument/hover", handle_hover, OF_DOCUMENT},
    {"textDocument/definition", handle_definition, OF_DOCUMENT},
    {"textDocument/declaration", handle_declaration, OF_DOCUMENT},
    {"textDocument/references", handle_references, OF_DOCUMENT},
    {"textDocument/documentHighlight", handle_highlights, OF_DOCUMENT},
    {"textDocument/prepareRename", handle_prepare_rename, OF_DOCUMENT},
    {"textDocument/rename", handle_rename, OF_DOCUMENT},
    {"textDocument/documentSymbol", handle_symbols, OF_DOCUMENT},
    {"textDocument/semanticTokens/full", handle_tokens, OF_DOCUMENT},
    {"textDocument/codeAction", handle_code_actions, OF_DOCUMENT},
    {"textDocument/codeLens", handle_lenses, OF_DOCUMENT},
    {"textDocument/formatting", handle_formatting, OF_DOCUMENT},
    {"mbt/graph", handle_graph, OF_DOCUMENT},
    {},
};

static void send_message(const Server *server, const char *key, json_object *value,
                         const char *other_key, json_object *other_value) {
  json_object *message = json_object_new_object();
  json_set_text(message, "jsonrpc", "2.0");
  json_set(message, key, value);
  json_set(message, other_key, other_value);
  channel_send(server->output, message);
}

void server_answer(const Server *server, json_object *id, json_object *result) {
  send_message(server, "id", json_object_get(id), "result", result);
}

void server_refuse(const Server *server, json_object *id, ErrorCode code, const char *message) {
  json_object *error = json_object_new_object();
  json_set_int(error, "code", code);
  json_set_text(error, "message", message);
  send_message(server, "id", json_object_get(id), "error", error);
}

void server_notify(const Server *server, const char *method, json_object *params) {
  send_message(server, "method", json_text(method), "params", params);
}

static void call(Server *server, const Method *method, json_object *id, json_object *params) {
  g_autoptr(Arena) arena = arena_create();
  Request request = {server, arena, id, params,
                     document_find(server, json_get_text(json_get(params, "textDocument"), "uri"))};
  if (request.document)
    request.offset = offset_of(server, request.document->source, json_get(params, "position"));
  json_object *result =
      method->kind == OF_DOCUMENT && !request.document ? nullptr : method->handle(&request);
  if (request.failure)
    server_refuse(server, id, ERROR_REQUEST_FAILED, request.failure);
  else if (id && !request.deferred)
    server_answer(server, id, result);
}

static void dispatch(Server *server, json_object *message) {
  json_object *id = json_get(message, "id");
  bool has_id = json_object_is_type(id, json_type_int) || json_object_is_type(id, json_type_string);
  const char *name = json_get_text(message, "method");
  if (!message)
    return server_refuse(server, nullptr, ERROR_PARSE, "this is not a JSON message");
  if (!*name || (id && !has_id))
    return server_refuse(server, has_id ? id : nullptr, ERROR_INVALID_REQUEST,
                         "a message needs a method, and its id must be a number or a string");

  const Method *method = METHODS;
  while (method->name && !g_str_equal(method->name, name))
    method++;
  bool ready = server->initialized != (method->handle == handle_initialize) && !server->shut_down;
  bool fits = method->name && has_id == (method->kind != NOTIFICATION);
  if (fits && (ready || method->handle == handle_exit))
    call(server, method, id, json_get(message, "params"));
  else if (has_id && !server->initialized)
    server_refuse(server, id, ERROR_NOT_INITIALIZED, "`initialize` must come first");
  else if (has_id && !ready)
    server_refuse(server, id, ERROR_INVALID_REQUEST, "this request comes too late");
  else if (has_id)
    server_refuse(server, id, ERROR_NO_METHOD, "there is no such request");
}

// The one that was edited last comes first.
static Document *unpublished(const Server *server) {
  for (guint i = server->documents->len; i-- > 0;)
    if (!((Document *)server->documents->pdata[i])->published)
      return server->documents->pdata[i];
  return nullptr;
}

// Messages go before diagnostics, so a burst of edits is checked once. False at the end of input.
static bool take_turn(Server *server, Channel *input) {
  Document *document = unpublished(server);
  bool typing = !deadline_passed(server->quiet_time);
  if (!document && !typing)
    background_start(server);
  struct pollfd sources[] = {
      {input->descriptor, POLLIN},
      {server->background.document ? server->background.channel.descriptor : -1, POLLIN},
  };
  poll(sources, 2, document ? 0 : typing ? deadline_remaining(server->quiet_time) : -1);
  if (sources[0].revents) {
    if (!channel_fill(input))
      return false;
    for (json_object *message; !server->exited && channel_take(input, &message);) {
      dispatch(server, message);
      json_object_put(message);
    }
  } else if (document) {
    document_index(server, document);
    document->published = true;
    problems_publish(server, document, problems_of(server, document, &document->diagnostics));
  } else if (sources[1].revents) {
    background_listen(server);
  }
  return !server->exited;
}

bool lsp_serve(int input, int output, const char *version) {
  // Each edit frees an index and makes another. Memory that went back to the kernel in between
  // would cost more to fault in than the index costs to make.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
  g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GPtrArray) documents = g_ptr_array_new_with_free_func((GDestroyNotify)document_free);
  g_autoptr(GHashTable) overlays = g_hash_table_new(g_str_hash, g_str_equal);
  g_autofree char *library = g_build_filename(g_get_user_cache_dir(), "mbt", "stdlib", nullptr);
  Server server = {output, version, .folders = folders, documents, overlays, library};
  Channel channel = channel_open(input);
  while (take_turn(&server, &channel)) {
  }
  background_cancel(&server);
  channel_close(&channel);
  return server.shut_down;
}
