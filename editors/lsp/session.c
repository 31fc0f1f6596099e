// The start and the end of a conversation with an editor.
#include "editors/lsp/server.h"

static const char CAPABILITIES[] = R"({
  "textDocumentSync": {"openClose": true, "change": 2, "save": true},
  "workspace": {"workspaceFolders": {"supported": true, "changeNotifications": true}},
  "completionProvider": {"triggerCharacters": ["."]},
  "signatureHelpProvider": {"triggerCharacters": ["(", ",", " "]},
  "hoverProvider": true,
  "definitionProvider": true,
  "declarationProvider": true,
  "referencesProvider": true,
  "documentHighlightProvider": true,
  "renameProvider": {"prepareProvider": true},
  "documentSymbolProvider": true,
  "workspaceSymbolProvider": true,
  "semanticTokensProvider": {"full": true},
  "codeActionProvider": {"codeActionKinds": ["quickfix"]},
  "codeLensProvider": {},
  "documentFormattingProvider": true
})";

static void add_folder(Server *server, const char *uri) {
  if (g_str_has_prefix(uri, "file:"))
    g_ptr_array_add(server->folders, path_of_uri(uri));
}

json_object *handle_initialize(Request *request) {
  Server *server = request->server;
  server->initialized = true;
  for_json (folder, json_get(request->params, "workspaceFolders"))
    add_folder(server, json_get_text(folder, "uri"));
  if (server->folders->len == 0)
    add_folder(server, json_get_text(request->params, "rootUri"));
  json_object *general = json_get(json_get(request->params, "capabilities"), "general");
  for_json (encoding, json_get(general, "positionEncodings"))
    server->counts_bytes |= g_str_equal(json_as_text(encoding), "utf-8");

  json_object *result = json_object_new_object();
  json_object *capabilities = json_parse(CAPABILITIES, sizeof CAPABILITIES - 1);
  json_set(result, "capabilities", capabilities);
  json_set_text(capabilities, "positionEncoding", server->counts_bytes ? "utf-8" : "utf-16");
  json_set(json_get(capabilities, "semanticTokensProvider"), "legend", token_legend());
  json_object *about = json_set_object(result, "serverInfo");
  json_set_text(about, "name", "mbt");
  json_set_text(about, "version", server->version);
  return result;
}

json_object *handle_folders(Request *request) {
  json_object *event = json_get(request->params, "event");
  for_json (folder, json_get(event, "removed")) {
    g_autofree char *path = path_of_uri(json_get_text(folder, "uri"));
    guint index;
    if (g_ptr_array_find_with_equal_func(request->server->folders, path, g_str_equal, &index))
      g_ptr_array_remove_index(request->server->folders, index);
  }
  for_json (folder, json_get(event, "added"))
    add_folder(request->server, json_get_text(folder, "uri"));
  return nullptr;
}

json_object *handle_shutdown(Request *request) {
  Server *server = request->server;
  background_cancel(server);
  for (guint i = 0; i < server->documents->len; i++)
    lenses_release(server, server->documents->pdata[i], true);
  g_hash_table_remove_all(server->overlays);
  g_ptr_array_set_size(server->documents, 0);
  server->shut_down = true;
  return nullptr;
}

json_object *handle_exit(Request *request) {
  request->server->exited = true;
  return nullptr;
}
