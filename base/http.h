// An HTTP client, on libcurl. It keeps its connections and its cookies, and belongs to one thread
// at a time.
#pragma once

#include "base/arena.h"
#include "base/cancel.h"

constexpr size_t HTTP_BODY_LIMIT = 64 << 20;
constexpr int HTTP_REDIRECT_LIMIT = 20;

typedef struct HttpClient HttpClient;

typedef struct {
  const char *name, *value;
} HttpHeader;

// A part of a multipart form: `text`, or the content of `file`.
typedef struct {
  const char *name, *text, *file;
} HttpPart;

typedef struct {
  const char *method, *url;
  HttpHeader *headers; // none follows a redirect to another origin
  size_t header_count;
  const char *body; // or null
  size_t body_length;
  HttpPart *parts; // in place of a body
  size_t part_count;
  bool follow_redirects;
} HttpRequest;

typedef enum : uint8_t {
  HTTP_ANSWERED,    // with any status
  HTTP_MALFORMED,   // it was not sent: its address, its method or a header is not one
  HTTP_UNREACHABLE, // no such host, nothing listens, or its certificate is not trusted
  HTTP_BROKEN,      // the reply is cut off, is not HTTP, is too large or redirects without end
  HTTP_TIMED_OUT,
  HTTP_CANCELLED,
} HttpOutcome;

typedef struct {
  HttpOutcome outcome;
  const char *reason; // unless it was answered: a clause that does not name the request
  int status;
  const char *url;     // after redirects
  HttpHeader *headers; // in the order in which they came, with names in small letters
  size_t header_count;
  const char *body; // decompressed, and ended by a NUL
  size_t body_length;
  int64_t milliseconds;
  bool untrusted; // it is unreachable because of its certificate
} HttpReply;

typedef struct {
  const char *authority; // a PEM file of the certificates to trust, in place of the system's
  bool insecure;         // trust any certificate
} HttpOptions;

// The version of libcurl, or null if it is not installed.
const char *http_library_version();

// `options` may be null.
HttpClient *http_create(const HttpOptions *options);
void http_free(HttpClient *client);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HttpClient, http_free)

// All of the reply is in the arena.
HttpReply http_send(HttpClient *client, Arena *arena, const HttpRequest *request, Deadline deadline,
                    const Cancel *cancel);

void http_forget_cookies(HttpClient *client);

// The value of the last header of that name, in any letter case; or null.
const char *http_header(const HttpHeader *headers, size_t count, const char *name);

// Whether two addresses have one scheme, host and port.
bool http_same_origin(const char *a, const char *b);
