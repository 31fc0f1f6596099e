#include "runtime/run/serve.h"

#include <errno.h>
#include <fcntl.h>
#include <microhttpd.h>
#include <netinet/in.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

struct Server {
  char *root; // without links, and with a `/` at its end
  struct MHD_Daemon *daemon;
};

#define UTF8 "; charset=utf-8"

static const struct {
  const char *extension, *type;
} MEDIA_TYPES[] = {
    {"html", "text/html" UTF8},
    {"htm", "text/html" UTF8},
    {"js", "text/javascript" UTF8},
    {"mjs", "text/javascript" UTF8},
    {"cjs", "text/javascript" UTF8},
    {"css", "text/css" UTF8},
    {"txt", "text/plain" UTF8},
    {"md", "text/markdown" UTF8},
    {"csv", "text/csv" UTF8},
    {"vtt", "text/vtt" UTF8},
    {"json", "application/json"},
    {"map", "application/json"},
    {"webmanifest", "application/manifest+json"},
    {"xhtml", "application/xhtml+xml"},
    {"xml", "application/xml"},
    {"yaml", "application/yaml"},
    {"yml", "application/yaml"},
    {"wasm", "application/wasm"},
    {"pdf", "application/pdf"},
    {"zip", "application/zip"},
    {"svg", "image/svg+xml"},
    {"png", "image/png"},
    {"jpg", "image/jpeg"},
    {"jpeg", "image/jpeg"},
    {"gif", "image/gif"},
    {"webp", "image/webp"},
    {"avif", "image/avif"},
    {"ico", "image/vnd.microsoft.icon"},
    {"woff", "font/woff"},
    {"woff2", "font/woff2"},
    {"ttf", "font/ttf"},
    {"otf", "font/otf"},
    {"mp3", "audio/mpeg"},
    {"ogg", "audio/ogg"},
    {"wav", "audio/wav"},
    {"mp4", "video/mp4"},
    {"webm", "video/webm"},
};

static const char *media_type(const char *path) {
  const char *dot = strrchr(path, '.');
  for (size_t i = 0; dot && i < G_N_ELEMENTS(MEDIA_TYPES); i++)
    if (g_ascii_strcasecmp(dot + 1, MEDIA_TYPES[i].extension) == 0)
      return MEDIA_TYPES[i].type;
  return "application/octet-stream";
}

static void set_system_error(GError **error) {
  int code = errno;
  g_set_error_literal(error, G_FILE_ERROR, g_file_error_from_errno(code), g_strerror(code));
}

int listen_on_free_port(int *port, GError **error) {
  struct sockaddr_in address = {AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
  socklen_t size = sizeof address;
  int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
  if (listener >= 0 && bind(listener, (struct sockaddr *)&address, size) == 0 &&
      listen(listener, SOMAXCONN) == 0 &&
      getsockname(listener, (struct sockaddr *)&address, &size) == 0) {
    *port = ntohs(address.sin_port);
    return listener;
  }
  set_system_error(error);
  if (listener >= 0)
    close(listener);
  return -1;
}

static enum MHD_Result send_response(struct MHD_Connection *connection, unsigned status,
                                     struct MHD_Response *response, const char *header,
                                     const char *value) {
  MHD_add_response_header(response, header, value);
  MHD_add_response_header(response, MHD_HTTP_HEADER_CACHE_CONTROL, "no-cache");
  enum MHD_Result result = MHD_queue_response(connection, status, response);
  MHD_destroy_response(response);
  return result;
}

static enum MHD_Result send_status(struct MHD_Connection *connection, unsigned status,
                                   const char *header, const char *value) {
  const char *phrase = MHD_get_reason_phrase_for(status);
  struct MHD_Response *response =
      MHD_create_response_from_buffer(strlen(phrase), (void *)phrase, MHD_RESPMEM_PERSISTENT);
  return send_response(connection, status, response, header, value);
}

// A browser cannot seek in a video without ranges. It asks for `bytes=N-` or `bytes=N-M`; a server
// may answer any other form with the whole file.
static bool requested_range(struct MHD_Connection *connection, uint64_t size, uint64_t *first,
                            uint64_t *last) {
  const char *range = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Range");
  if (!range || !g_regex_match_simple("^bytes=\\d+-\\d*$", range, 0, 0))
    return false;
  char *dash;
  *first = g_ascii_strtoull(strchr(range, '=') + 1, &dash, 10);
  *last = MIN(dash[1] ? g_ascii_strtoull(dash + 1, nullptr, 10) : size, size - 1);
  return *first < size && *first <= *last;
}

static enum MHD_Result send_file(struct MHD_Connection *connection, int file, uint64_t size,
                                 const char *type) {
  uint64_t first, last;
  bool part = requested_range(connection, size, &first, &last);
  struct MHD_Response *response = MHD_create_response_from_fd_at_offset64(
      part ? last + 1 - first : size, file, part ? first : 0);
  if (part) {
    g_autofree char *range = g_strdup_printf("bytes %lu-%lu/%lu", first, last, size);
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_RANGE, range);
  }
  MHD_add_response_header(response, MHD_HTTP_HEADER_ACCEPT_RANGES, "bytes");
  return send_response(connection, part ? MHD_HTTP_PARTIAL_CONTENT : MHD_HTTP_OK, response,
                       MHD_HTTP_HEADER_CONTENT_TYPE, type);
}

// From `/docs?page=2` to `./docs/?page=2`, so that the page's relative links work.
static enum MHD_Result send_to_folder(struct MHD_Connection *connection, const char *target) {
  const char *query = target + strcspn(target, "?"), *name = query;
  while (name > target && name[-1] != '/')
    name--;
  g_autofree char *location = g_strdup_printf("./%.*s/%s", (int)(query - name), name, query);
  return send_status(connection, MHD_HTTP_FOUND, MHD_HTTP_HEADER_LOCATION, location);
}

// What is kept between the calls for one request.
typedef struct {
  bool begun;
  char target[]; // as it was sent, with its query
} Request;

static void *begin_request(void *, const char *target, struct MHD_Connection *) {
  size_t size = strlen(target) + 1;
  Request *request = g_malloc0(sizeof(Request) + size);
  memcpy(request->target, target, size);
  return request;
}

static void end_request(void *, struct MHD_Connection *, void **request,
                        enum MHD_RequestTerminationCode) {
  g_free(*request);
}

static enum MHD_Result answer(void *self, struct MHD_Connection *connection, const char *url,
                              const char *method, const char *, const char *, size_t *body_size,
                              void **kept) {
  const Server *server = self;
  Request *request = *kept;
  // To answer before the whole request is read would close the connection.
  if (!request->begun || *body_size > 0) {
    request->begun = true;
    *body_size = 0;
    return MHD_YES;
  }
  if (!g_str_equal(method, "GET") && !g_str_equal(method, "HEAD"))
    return send_status(connection, MHD_HTTP_METHOD_NOT_ALLOWED, MHD_HTTP_HEADER_ALLOW, "GET, HEAD");

  bool index = g_str_has_suffix(url, "/");
  g_autofree char *path = g_strconcat(server->root, url, index ? "index.html" : "", nullptr);
  g_autofree char *real = realpath(path, nullptr);
  struct stat status;
  bool inside = real && g_str_has_prefix(real, server->root) && stat(real, &status) == 0;
  if (inside && S_ISDIR(status.st_mode) && !index)
    return send_to_folder(connection, request->target);
  int file = inside && S_ISREG(status.st_mode) ? open(real, O_RDONLY | O_CLOEXEC | O_NOFOLLOW) : -1;
  if (file < 0)
    return send_status(connection, MHD_HTTP_NOT_FOUND, MHD_HTTP_HEADER_CONTENT_TYPE, "text/plain");
  return send_file(connection, file, status.st_size, media_type(path));
}

Server *server_start(const char *folder, int listener, GError **error) {
  g_autofree char *real = realpath(folder, nullptr);
  g_autoptr(Server) server = g_new0(Server, 1);
  if (real) {
    server->root = g_build_filename(real, "/", nullptr);
    server->daemon = MHD_start_daemon(
        MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, 0, nullptr, nullptr, answer, server,
        MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_URI_LOG_CALLBACK, begin_request, nullptr,
        MHD_OPTION_NOTIFY_COMPLETED, end_request, nullptr, MHD_OPTION_END);
  }
  if (server->daemon)
    return g_steal_pointer(&server);
  set_system_error(error);
  close(listener);
  return nullptr;
}

void server_stop(Server *server) {
  if (!server)
    return;
  if (server->daemon)
    MHD_stop_daemon(server->daemon);
  g_free(server->root);
  g_free(server);
}
