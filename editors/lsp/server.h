// What the parts of the language server share.
//
// One thread reads messages and answers them from each document's index, which is made again after
// every edit. Exploring and planning can take long, so a child process does those once typing
// pauses, and the next edit kills it. Nothing here starts an app.
#pragma once

#include "base/cancel.h"
#include "compiler/index.h"
#include "editors/lsp/channel.h"

#include <sys/types.h>

typedef struct {
  char *uri, *path; // the path is canonical
  int64_t version;
  Arena *text_arena;
  const Source *source;

  Arena *arena; // of the index and the diagnostics
  Index *index; // null after an edit: use document_index
  Diagnostics diagnostics;
  bool published; // the editor has the diagnostics of this index

  bool explored;       // the child has ended for this index, or has nothing to do
  json_object *suites; // from the name of each to its size and coverage, as last planned
  json_object *asking; // the ids of the requests for lenses that wait for the child
} Document;

// The child that explores and plans.
typedef struct {
  Document *document; // null if there is none
  pid_t process;
  Channel channel;
} Background;

typedef struct {
  int output;
  const char *version;
  bool initialized, shut_down, exited;
  bool counts_bytes;    // a position's column is in UTF-8, not UTF-16
  GPtrArray *folders;   // of the workspace
  GPtrArray *documents; // the one that was edited last is last
  GHashTable *overlays; // from the path of each to its source
  char *library_folder; // where an editor can open the standard library
  Background background;
  Deadline quiet_time; // when typing counts as paused
} Server;

typedef struct {
  Server *server;
  Arena *arena; // lasts until the message is answered
  json_object *id, *params;
  Document *document;  // that of `params.textDocument`, or null
  uint32_t offset;     // of `params.position` in it
  const char *failure; // set by a handler that refuses, for the user to read
  bool deferred;       // set by a handler that answers later
} Request;

// Gives the result of a request, which may be null. That of a notification is null.
typedef json_object *Handler(Request *request);

// ---- server.c

typedef enum {
  ERROR_PARSE = -32700,
  ERROR_INVALID_REQUEST = -32600,
  ERROR_NO_METHOD = -32601,
  ERROR_NOT_INITIALIZED = -32002,
  ERROR_CONTENT_MODIFIED = -32801,
  ERROR_REQUEST_FAILED = -32803,
} ErrorCode;

// The first and the last take over `result` and `params`.
void server_answer(const Server *server, json_object *id, json_object *result);
void server_refuse(const Server *server, json_object *id, ErrorCode code, const char *message);
void server_notify(const Server *server, const char *method, json_object *params);

// ---- session.c

Handler handle_initialize, handle_shutdown, handle_exit, handle_folders;

// ---- documents.c

Handler handle_open, handle_change, handle_close, handle_saved, handle_formatting;

// The open document with that URI, or with that source's path; or null.
Document *document_find(const Server *server, const char *uri);
Document *document_of(const Server *server, const Source *source);
void document_free(Document *document);

Index *document_index(const Server *server, Document *document);

// Checks any source, with the open documents in the place of their files.
Index *server_index(const Server *server, Arena *arena, const Source *source,
                    Diagnostics *diagnostics);

// ---- workspace.c

// Each open document, and each other .mbt file in the workspace's folders. With no such folders,
// those beside the request's document count.
const Source **workspace_sources(const Request *request, size_t *count);

// ---- places.c

// The canonical path of a source; for the standard library, its own.
const char *source_key(Arena *arena, const Source *source);
bool source_is_library(const Source *source);

// Any URI has a path, if only a made-up one. Free it with g_free.
char *path_of_uri(const char *uri);

// The length of some text in the columns of a position.
uint32_t width_of(const Server *server, const char *text, size_t length);

// A position past the end of its line, or of the text, is that end.
uint32_t offset_of(const Server *server, const Source *source, json_object *position);
json_object *range_of(const Server *server, Span span);
json_object *edit_of(const Server *server, Span span, const char *text);

// A file of the standard library is first written out, so that the editor can open it.
const char *uri_of(const Server *server, Arena *arena, const Source *source);
json_object *location_of(const Server *server, Arena *arena, Span span);

// ---- problems.c

Handler handle_code_actions;

json_object *problems_of(const Server *server, const Document *document,
                         const Diagnostics *diagnostics);
// Takes over `problems`.
void problems_publish(const Server *server, const Document *document, json_object *problems);

// ---- background.c, lenses.c

// Starts a child if there is none, and a document needs one.
void background_start(Server *server);
// Takes what the child has sent.
void background_listen(Server *server);
void background_cancel(Server *server);

Handler handle_lenses;

// Answers the waiting requests; if the document has changed, with an error that says so.
void lenses_release(const Server *server, Document *document, bool changed);

// ---- describe.c

Handler handle_hover;

// A declaration without its body.
const char *describe_heading(Arena *arena, const Node *declaration);
// Its comment as a MarkupContent, or null.
json_object *describe_purpose(Arena *arena, const Node *declaration);

// ---- kinds.c

// What the protocol calls each kind of declaration.
typedef struct {
  int symbol, completion, token;
} Kinds;

Kinds kinds_of(const Node *declaration);
json_object *token_legend();

// ---- uses.c

// The places of a name in the whole workspace.
typedef struct {
  Mention *mentions; // one for each place; those of a file are together, in order
  size_t count;
  const Node **declarations;
  size_t declaration_count;
  Index **indexes; // of the scripts that have any of those
  size_t index_count;
} Uses;

// Of the name at the request's position. There are none if no name is there.
Uses uses_find(Request *request);

// ---- completion.c, signatures.c

// The document with a made-up name at the position, mended so that the line parses.
typedef struct {
  Span word;                // what is being typed, in the document
  const char *const *words; // of the language, that could stand there; null if no name could
  const Index *index;       // null if the line cannot be mended
  Trail trail;              // to the made-up name
} Sketch;

Sketch sketch_at(const Request *request);

Handler handle_completion, handle_signatures;

// ---- The other features

static inline bool is_from_lua(const Node *node) {
  return node->kind >= NODE_KEYWORD && node->kind <= NODE_ORACLE && node->subject &&
         node->subject->kind == NODE_STRING;
}

Handler handle_definition, handle_declaration, handle_references, handle_highlights;
Handler handle_prepare_rename, handle_rename;
Handler handle_symbols, handle_workspace_symbols, handle_tokens, handle_graph;
