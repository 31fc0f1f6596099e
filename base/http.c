#include "base/http.h"

#include <curl/curl.h>
#include <dlfcn.h>
#include <string.h>

// libcurl and the thirty libraries behind it take 5 ms to load, which is more than `mbt check`
// takes to run. So it is opened by the first client, and these are found in it.
// clang-format off
#define CURL_FUNCTIONS(each)                                                                       \
  each(easy_init) each(easy_cleanup) each(easy_setopt) each(easy_getinfo) each(easy_strerror)      \
  each(multi_init) each(multi_cleanup) each(multi_add_handle) each(multi_remove_handle)            \
  each(multi_perform) each(multi_poll) each(multi_info_read) each(slist_append)                    \
  each(slist_free_all) each(mime_init) each(mime_free) each(mime_addpart) each(mime_name)          \
  each(mime_data) each(mime_filedata)
// clang-format on

static const char LIBRARY[] = "libcurl.so.4";

struct HttpClient {
#define DECLARE(name) typeof(&(curl_##name)) name; // NOLINT(bugprone-macro-parentheses)
  CURL_FUNCTIONS(DECLARE)
  CURL *easy; // null if libcurl is missing
  CURLM *multi;
  char error[CURL_ERROR_SIZE];
};

// A reply as it comes in.
typedef struct {
  Arena *arena;
  HttpReply reply;
  GString *body;
  bool too_large;
} Transfer;

#define SET(client, option, value) (client)->easy_setopt((client)->easy, CURLOPT_##option, value)

static size_t take_body(char *bytes, size_t, size_t length, void *object) {
  Transfer *transfer = object;
  transfer->too_large = transfer->body->len + length > HTTP_BODY_LIMIT;
  if (transfer->too_large)
    return 0;
  g_string_append_len(transfer->body, bytes, length);
  return length;
}

static size_t take_header(char *line, size_t, size_t length, void *object) {
  constexpr size_t HEADER_LIMIT = 1000;
  Transfer *transfer = object;
  HttpReply *reply = &transfer->reply;
  const char *colon = memchr(line, ':', length);
  if (length > 5 && !memcmp(line, "HTTP/", 5)) { // those so far were of an interim reply
    reply->header_count = 0;
  } else if (colon) {
    char *name = arena_text(transfer->arena, line, length), *value = name + (colon - line);
    *value++ = '\0';
    for (char *letter = name; *letter; letter++)
      *letter = g_ascii_tolower(*letter);
    arena_push(transfer->arena, reply->headers, reply->header_count,
               (HttpHeader){name, g_strstrip(value)});
  }
  return reply->header_count > HEADER_LIMIT ? 0 : length;
}

const char *http_library_version() {
  void *library = dlopen(LIBRARY, RTLD_LAZY);
  typeof(&curl_version_info) describe = library ? dlsym(library, "curl_version_info") : nullptr;
  return describe ? describe(CURLVERSION_NOW)->version : nullptr;
}

HttpClient *http_create(const HttpOptions *options) {
  HttpClient *client = g_new0(HttpClient, 1);
  void *library = dlopen(LIBRARY, RTLD_LAZY);
  if (!library)
    return client;
#define FIND(name) client->name = dlsym(library, "curl_" #name);
  CURL_FUNCTIONS(FIND)
  client->easy = client->easy_init();
  client->multi = client->multi_init();
  SET(client, NOSIGNAL, 1L);
  SET(client, ERRORBUFFER, client->error);
  SET(client, COOKIEFILE, "");
  SET(client, ACCEPT_ENCODING, "");
  SET(client, USERAGENT, "mbt");
  SET(client, WRITEFUNCTION, take_body);
  SET(client, HEADERFUNCTION, take_header);
  if (options && options->authority) {
    SET(client, CAINFO, options->authority);
    SET(client, CAPATH, nullptr);
  }
  if (options && options->insecure) {
    SET(client, SSL_VERIFYPEER, 0L);
    SET(client, SSL_VERIFYHOST, 0L);
  }
  return client;
}

void http_free(HttpClient *client) {
  if (client && client->easy) {
    client->easy_cleanup(client->easy);
    client->multi_cleanup(client->multi);
  }
  g_free(client);
}

void http_forget_cookies(HttpClient *client) {
  if (client->easy)
    SET(client, COOKIELIST, "ALL");
}

const char *http_header(const HttpHeader *headers, size_t count, const char *name) {
  while (count--)
    if (!g_ascii_strcasecmp(headers[count].name, name))
      return headers[count].value;
  return nullptr;
}

// Null unless it is an http or https address with a host.
static GUri *parse_address(const char *url) {
  g_autoptr(GUri) uri = g_uri_parse(
      url, G_URI_FLAGS_ENCODED | G_URI_FLAGS_PARSE_RELAXED | G_URI_FLAGS_SCHEME_NORMALIZE, nullptr);
  bool usable = uri && g_uri_get_host(uri) && *g_uri_get_host(uri) &&
                g_strv_contains((const char *[]){"http", "https", nullptr}, g_uri_get_scheme(uri));
  return usable ? g_steal_pointer(&uri) : nullptr;
}

bool http_same_origin(const char *a, const char *b) {
  g_autoptr(GUri) first = parse_address(a);
  g_autoptr(GUri) second = parse_address(b);
  return first && second && g_str_equal(g_uri_get_scheme(first), g_uri_get_scheme(second)) &&
         !g_ascii_strcasecmp(g_uri_get_host(first), g_uri_get_host(second)) &&
         g_uri_get_port(first) == g_uri_get_port(second);
}

static bool is_loopback(const char *host) {
  return !g_ascii_strcasecmp(host, "localhost") || g_str_has_suffix(host, ".localhost") ||
         g_str_equal(host, "::1") ||
         (g_str_has_prefix(host, "127.") && g_hostname_is_ip_address(host));
}

// RFC 9110, 5.6.2.
static bool is_token(const char *text) {
  size_t length = strspn(text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "!#$%&'*+-.^_`|~");
  return length && !text[length];
}

// libcurl sends what it is given, so this is all that keeps a value from becoming a second header.
static const char *find_flaw(Arena *arena, const HttpRequest *request) {
  if (!is_token(request->method))
    return "that is not the name of a method";
  for (size_t i = 0; i < request->header_count; i++) {
    const HttpHeader *header = &request->headers[i];
    if (!is_token(header->name))
      return arena_printf(arena, "\"%s\" is not the name of a header",
                          (char *)arena_adopt(arena, g_strescape(header->name, nullptr), g_free));
    for (const char *byte = header->value; *byte; byte++)
      if (g_ascii_iscntrl(*byte) && *byte != '\t')
        return arena_printf(arena, "the header %s holds a line break or another control character",
                            header->name);
  }
  for (size_t i = 0; i < request->part_count; i++) {
    const char *file = request->parts[i].file;
    if (file && !g_file_test(file, G_FILE_TEST_IS_REGULAR))
      return arena_printf(arena, "there is no file %s", file);
  }
  return nullptr;
}

static struct curl_slist *list_headers(HttpClient *client, Arena *arena,
                                       const HttpRequest *request) {
  // To libcurl, `Name:` leaves out a header that it would add, and `Name;` sends an empty one.
  struct curl_slist *list = client->slist_append(nullptr, "Expect:");
  if (!request->part_count && !http_header(request->headers, request->header_count, "content-type"))
    list = client->slist_append(list, "Content-Type:");
  for (size_t i = 0; i < request->header_count; i++) {
    const HttpHeader *header = &request->headers[i];
    bool empty = !header->value[strspn(header->value, " \t")];
    list = client->slist_append(list,
                                empty ? arena_printf(arena, "%s;", header->name)
                                      : arena_printf(arena, "%s: %s", header->name, header->value));
  }
  return list;
}

static curl_mime *set_body(HttpClient *client, const HttpRequest *request) {
  SET(client, HTTPGET, 1L);
  SET(client, CUSTOMREQUEST, request->method);
  if (g_str_equal(request->method, "HEAD")) {
    SET(client, NOBODY, 1L);
  } else if (request->part_count) {
    curl_mime *form = client->mime_init(client->easy);
    for (size_t i = 0; i < request->part_count; i++) {
      curl_mimepart *part = client->mime_addpart(form);
      client->mime_name(part, request->parts[i].name);
      if (request->parts[i].file)
        client->mime_filedata(part, request->parts[i].file);
      else
        client->mime_data(part, request->parts[i].text, CURL_ZERO_TERMINATED);
    }
    SET(client, MIMEPOST, form);
    return form;
  } else if (request->body || request->method[0] == 'P') { // servers want a length of these three
    SET(client, POSTFIELDSIZE_LARGE, (curl_off_t)request->body_length);
    SET(client, POSTFIELDS, request->body ? request->body : "");
  }
  return nullptr;
}

static HttpOutcome outcome_of(CURLcode code) {
  switch (code) {
  case CURLE_OK:
    return HTTP_ANSWERED;
  case CURLE_URL_MALFORMAT:
  case CURLE_READ_ERROR:
    return HTTP_MALFORMED;
  case CURLE_COULDNT_RESOLVE_PROXY:
  case CURLE_COULDNT_RESOLVE_HOST:
  case CURLE_COULDNT_CONNECT:
  case CURLE_SSL_CONNECT_ERROR:
  case CURLE_PEER_FAILED_VERIFICATION:
  case CURLE_SSL_CACERT_BADFILE:
    return HTTP_UNREACHABLE;
  case CURLE_OPERATION_TIMEDOUT:
    return HTTP_TIMED_OUT;
  default:
    return HTTP_BROKEN;
  }
}

static HttpReply await_reply(HttpClient *client, Transfer *transfer, Deadline deadline,
                             const Cancel *cancel) {
  struct curl_waitfd flag = {cancel_descriptor(cancel), CURL_WAIT_POLLIN};
  int running, queued;
  while (client->multi_perform(client->multi, &running) == CURLM_OK && running) {
    if (cancel_requested(cancel))
      return (HttpReply){HTTP_CANCELLED, "it was cancelled"};
    if (deadline_passed(deadline))
      return (HttpReply){HTTP_TIMED_OUT, "the reply did not come in time"};
    client->multi_poll(client->multi, &flag, cancel ? 1 : 0, deadline_remaining(deadline), nullptr);
  }
  const CURLMsg *message = client->multi_info_read(client->multi, &queued);
  CURLcode code = message ? message->data.result : CURLE_FAILED_INIT;
  if (transfer->too_large)
    return (HttpReply){
        HTTP_BROKEN,
        arena_printf(transfer->arena, "the reply is larger than %zu MiB", HTTP_BODY_LIMIT >> 20)};
  if (code != CURLE_OK)
    return (HttpReply){outcome_of(code),
                       arena_printf(transfer->arena, "%s",
                                    *client->error ? client->error : client->easy_strerror(code)),
                       .untrusted = code == CURLE_PEER_FAILED_VERIFICATION};
  long status;
  client->easy_getinfo(client->easy, CURLINFO_RESPONSE_CODE, &status);
  transfer->reply.status = (int)status;
  transfer->reply.body = transfer->body->str;
  transfer->reply.body_length = transfer->body->len;
  return transfer->reply;
}

static HttpReply send_once(HttpClient *client, Arena *arena, const HttpRequest *request,
                           Deadline deadline, const Cancel *cancel) {
  g_autoptr(GUri) address = parse_address(request->url);
  if (!address)
    return (HttpReply){HTTP_MALFORMED, "that is not an http:// or https:// address"};
  Transfer transfer = {arena, {.url = request->url}, g_string_new(nullptr)};
  struct curl_slist *headers = list_headers(client, arena, request);
  curl_mime *form = set_body(client, request);
  SET(client, URL, request->url);
  // A proxy that the environment names has a loopback of its own.
  SET(client, NOPROXY, is_loopback(g_uri_get_host(address)) ? "*" : nullptr);
  SET(client, HTTPHEADER, headers);
  SET(client, WRITEDATA, &transfer);
  SET(client, HEADERDATA, &transfer);
  *client->error = '\0';
  client->multi_add_handle(client->multi, client->easy);
  HttpReply reply = await_reply(client, &transfer, deadline, cancel);
  client->multi_remove_handle(client->multi, client->easy);
  client->slist_free_all(headers);
  client->mime_free(form);
  arena_adopt(arena, g_string_free(transfer.body, false), g_free);
  return reply;
}

// As browsers do it. libcurl's own way would take an API key's header to any other host.
static bool redirect(HttpClient *client, Arena *arena, int status, HttpRequest *request) {
  const char *target = nullptr;
  if ((status >= 301 && status <= 303) || status == 307 || status == 308)
    client->easy_getinfo(client->easy, CURLINFO_REDIRECT_URL, &target);
  if (!target)
    return false;
  HttpRequest next = *request;
  bool fetches = status == 303 ? !g_str_equal(request->method, "HEAD")
                               : status < 303 && g_str_equal(request->method, "POST");
  if (fetches)
    next = (HttpRequest){"GET", .follow_redirects = true};
  next.url = arena_text(arena, target, strlen(target));
  next.headers = nullptr;
  next.header_count = 0;
  bool same_origin = http_same_origin(request->url, target);
  for (size_t i = 0; i < request->header_count; i++)
    if (g_ascii_strncasecmp(request->headers[i].name, "content-", 8) ? same_origin : !fetches)
      arena_push(arena, next.headers, next.header_count, request->headers[i]);
  *request = next;
  return true;
}

HttpReply http_send(HttpClient *client, Arena *arena, const HttpRequest *request, Deadline deadline,
                    const Cancel *cancel) {
  if (!client->easy)
    return (HttpReply){HTTP_UNREACHABLE, "libcurl is not installed"};
  const char *flaw = find_flaw(arena, request);
  if (flaw)
    return (HttpReply){HTTP_MALFORMED, flaw};
  int64_t start = g_get_monotonic_time();
  HttpRequest current = *request;
  for (int redirects = 0; redirects <= HTTP_REDIRECT_LIMIT; redirects++) {
    HttpReply reply = send_once(client, arena, &current, deadline, cancel);
    if (redirects && reply.outcome == HTTP_MALFORMED)
      return (HttpReply){HTTP_BROKEN, arena_printf(arena, "it redirects to %s, and %s", current.url,
                                                   reply.reason)};
    if (reply.outcome != HTTP_ANSWERED || !request->follow_redirects ||
        !redirect(client, arena, reply.status, &current)) {
      reply.milliseconds = (g_get_monotonic_time() - start) / 1000;
      return reply;
    }
  }
  return (HttpReply){HTTP_BROKEN,
                     arena_printf(arena, "it redirects more than %d times", HTTP_REDIRECT_LIMIT)};
}
