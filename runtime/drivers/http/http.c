// A step is one request, and the only read is the last reply. Nothing happens between steps, so
// there is nothing to wait for or to try again.
#include "runtime/drivers/http/http.h"

#include "runtime/vm/request.h"

#include <malloc.h>

static constexpr size_t TRACE_LIMIT = 1000;
static constexpr size_t DETAIL_CHARACTERS = 500;
static const char TRUST_ADVICE[] =
    "\nto trust a certificate for this host, name its file in the app's `certificate`";

// The reply as a value, which every `response()` shares for as long as the reader's arena holds it.
// That arena and the driver each have a reference, as either may end first.
typedef struct {
  const Arena *arena; // null once it has been cleared
  Value value;
} SharedReply;

typedef struct {
  Driver driver;
  Value settings;
  char *base_url; // without a slash at its end
  HttpClient *client;

  Arena *test_arena;
  HttpRequest defaults; // only its headers

  Arena *reply_arena;  // cleared by each request
  HttpReply reply;     // its `url` is null if there is none
  SharedReply *shared; // null until it is read
  DriverError error;   // its `message` is null if there is none

  GQueue traces; // each holds its own texts
} HttpDriver;

static DriverOutcome start(const DriverOptions *options, const DriverCall *, Driver **driver) {
  // json-c frees a reply in thousands of small pieces, and glibc's "fast" bins then spend a quarter
  // of the time of the next one in joining them.
  mallopt(M_MXFAST, 0);
  Value authority = value_field(options->settings, "certificate");
  HttpOptions tls = {authority.kind == VALUE_STRING ? authority.text : nullptr,
                     value_field(options->settings, "insecure").integer != 0};
  HttpDriver *http = g_new(HttpDriver, 1);
  *http = (HttpDriver){{&HTTP_DRIVER},
                       options->settings,
                       g_strdup(options->base_url ?: ""),
                       http_create(&tls),
                       .test_arena = arena_create(),
                       .reply_arena = arena_create()};
  while (g_str_has_suffix(http->base_url, "/"))
    *strrchr(http->base_url, '/') = '\0';
  *driver = &http->driver;
  return (DriverOutcome){};
}

static void stop(Driver *driver) {
  HttpDriver *http = (HttpDriver *)driver;
  g_queue_clear_full(&http->traces, g_free);
  g_clear_pointer(&http->shared, g_rc_box_release);
  http_free(http->client);
  arena_free(http->test_arena);
  arena_free(http->reply_arena);
  g_free(http->base_url);
  g_free(http);
}

static void forget_reply(HttpDriver *http) {
  arena_clear(http->reply_arena);
  http->reply = (HttpReply){};
  g_clear_pointer(&http->shared, g_rc_box_release);
  http->error = (DriverError){};
}

static DriverOutcome reset(Driver *driver, const DriverCall *) {
  HttpDriver *http = (HttpDriver *)driver;
  forget_reply(http);
  http_forget_cookies(http->client);
  g_queue_clear_full(&http->traces, g_free);
  arena_clear(http->test_arena);
  http->defaults = (HttpRequest){};
  Value headers = value_field(http->settings, "headers");
  for (uint32_t i = 0; i < headers.count; i += 2)
    request_set_header(http->test_arena, &http->defaults, headers.items[i].text,
                       headers.items[i + 1].text);
  return (DriverOutcome){};
}

// ---- Steps

// An address goes after the app's `url`, path and all. One that already starts with that path, as
// a Location header does, does not get it twice.
static const char *whole_address(const HttpDriver *http, const char *address) {
  const char *scheme = g_uri_peek_scheme(address);
  if (scheme && g_str_has_prefix(address + strlen(scheme), "://"))
    return address;
  const char *host = strstr(http->base_url, "://");
  const char *path = strchrnul(host ? host + 3 : http->base_url, '/');
  if (*path && g_str_has_prefix(address, path) && strchr("/?#", address[strlen(path)]))
    address += strlen(path);
  return arena_printf(http->reply_arena, "%s%s%s", http->base_url,
                      strchr("/?#", *address) ? "" : "/", address);
}

static void add_trace(HttpDriver *http, const HttpRequest *request, int64_t started) {
  size_t method_size = strlen(request->method) + 1, url_size = strlen(request->url) + 1;
  DriverTrace *trace = g_malloc(sizeof *trace + method_size + url_size);
  char *texts = (char *)(trace + 1);
  *trace = (DriverTrace){TRACE_REQUEST, memcpy(texts, request->method, method_size),
                         memcpy(texts + method_size, request->url, url_size), http->reply.status,
                         (double)(g_get_monotonic_time() - started) / 1000};
  g_queue_push_tail(&http->traces, trace);
  if (http->traces.length > TRACE_LIMIT)
    g_free(g_queue_pop_head(&http->traces));
}

static void note_server_error(HttpDriver *http, const HttpRequest *request) {
  Arena *arena = http->reply_arena;
  const char *body = value_from_bytes(arena, http->reply.body,
                                      MIN(http->reply.body_length, 4 * DETAIL_CHARACTERS + 4))
                         .text;
  if ((size_t)g_utf8_strlen(body, -1) > DETAIL_CHARACTERS)
    body = arena_printf(arena, "%.*s…",
                        (int)(g_utf8_offset_to_pointer(body, DETAIL_CHARACTERS) - body), body);
  http->error = (DriverError){
      arena_printf(arena, "%s %s answered %d", request->method, request->url, http->reply.status),
      *body ? body : nullptr};
}

// The step's parameters are named as request_complete knows them.
static const char *describe_request(HttpDriver *http, const Routine *step, const Value *arguments,
                                    HttpRequest *request) {
  Arena *arena = http->reply_arena;
  Value *entries = arena_new(arena, Value, 2 * step->parameter_count);
  for (uint32_t i = 0; i < step->parameter_count; i++) {
    entries[2 * i] = value_string(step->parameters[i].name);
    entries[2 * i + 1] = arguments[i];
  }
  Value options = value_map(arena, entries, step->parameter_count);
  const Value *method = value_lookup(options, value_string("method"));
  *request = (HttpRequest){
      arena_adopt(arena, g_ascii_strup(method ? method->text : step->name, -1), g_free),
      whole_address(http, value_lookup(options, value_string("address"))->text)};
  // They often hold a key, which no other server should see.
  if (http->defaults.header_count && http_same_origin(request->url, http->base_url))
    for (size_t i = 0; i < http->defaults.header_count; i++)
      arena_push(arena, request->headers, request->header_count, http->defaults.headers[i]);
  return request_complete(arena, request, options);
}

static DriverOutcome send_request(HttpDriver *http, const DriverCall *call, const Routine *step,
                                  const Value *arguments) {
  forget_reply(http);
  HttpRequest request;
  int64_t started = g_get_monotonic_time();
  HttpReply reply = {HTTP_MALFORMED, describe_request(http, step, arguments, &request)};
  if (!reply.reason)
    reply = http_send(http->client, http->reply_arena, &request, call->deadline, call->cancel);
  http->reply = reply;
  add_trace(http, &request, started);
  switch (reply.outcome) {
  case HTTP_ANSWERED:
    if (reply.status >= 500)
      note_server_error(http, &request);
    return (DriverOutcome){};
  case HTTP_CANCELLED:
    return (DriverOutcome){DRIVER_CANCELLED};
  default:
    return driver_outcome(call, reply.outcome == HTTP_UNREACHABLE ? DRIVER_LOST : DRIVER_FAILED,
                          "%s %s: %s%s", request.method, request.url, reply.reason,
                          reply.untrusted ? TRUST_ADVICE : "");
  }
}

static DriverOutcome act(Driver *driver, const DriverCall *call, const Routine *step,
                         const Value *arguments) {
  HttpDriver *http = (HttpDriver *)driver;
  if (g_str_equal(step->name, "set_header")) {
    Arena *arena = http->test_arena;
    request_set_header(arena, &http->defaults, value_copy(arena, arguments[0]).text,
                       value_copy(arena, arguments[1]).text);
    return (DriverOutcome){};
  }
  for (uint32_t i = 0; i < step->parameter_count; i++)
    if (g_str_equal(step->parameters[i].name, "redirects"))
      return send_request(http, call, step, arguments);
  return driver_outcome(call, DRIVER_FAILED, "an HTTP app has no step `%s`", step->name);
}

// ---- Reads

static void end_sharing(void *shared) {
  ((SharedReply *)shared)->arena = nullptr;
  g_rc_box_release(shared);
}

static SharedReply *share_reply(Arena *arena, const HttpReply *reply, const Type *type) {
  Value parts = reply_to_value(arena, reply);
  Value *fields = arena_new(arena, Value, type->member_count);
  for (uint32_t i = 0; i < type->member_count; i++)
    fields[i] = *value_lookup(parts, value_string(type->members[i].name));
  SharedReply *shared = g_rc_box_new(SharedReply);
  *shared = (SharedReply){arena, value_record(arena, type, fields)};
  return g_rc_box_acquire(arena_adopt(arena, shared, end_sharing));
}

static DriverOutcome read_response(HttpDriver *http, const DriverCall *call, DriverRead *read) {
  if (!g_str_equal(read->routine->name, "response"))
    return driver_outcome(call, DRIVER_FAILED, "an HTTP app has no `%s`", read->routine->name);
  if (!http->reply.url)
    return driver_outcome(call, DRIVER_NOT_YET,
                          "there is no response: this test has sent no request yet");
  Arena *arena = call->lasting ?: call->arena;
  if (!http->shared || http->shared->arena != arena) {
    g_clear_pointer(&http->shared, g_rc_box_release);
    http->shared = share_reply(arena, &http->reply, read->routine->result);
  }
  read->value = http->shared->value;
  read->lasts = call->lasting != nullptr;
  return (DriverOutcome){};
}

static DriverOutcome settle(Driver *driver, const DriverCall *call, DriverRead *reads,
                            size_t count) {
  for (size_t i = 0; i < count; i++)
    reads[i].outcome = read_response((HttpDriver *)driver, call, &reads[i]);
  return (DriverOutcome){};
}

static DriverOutcome await_change(Driver *, const DriverCall *) {
  return (DriverOutcome){DRIVER_NOT_YET, "a reply does not change"};
}

static DriverOutcome screenshot(Driver *, const DriverCall *, bool, GBytes **) {
  return (DriverOutcome){DRIVER_NOT_YET, "an HTTP app has no screen"};
}

static const char *copy_text(Arena *arena, const char *text) {
  return text ? arena_text(arena, text, strlen(text)) : nullptr;
}

static DriverError *errors(Driver *driver, Arena *arena, size_t *count) {
  DriverError *error = &((HttpDriver *)driver)->error;
  *count = error->message != nullptr;
  if (!*count)
    return nullptr;
  DriverError copy = {copy_text(arena, error->message), copy_text(arena, error->detail)};
  *error = (DriverError){};
  return arena_copy(arena, &copy, sizeof copy);
}

static DriverTrace *traces(Driver *driver, Arena *arena, size_t *count) {
  GQueue *queue = &((HttpDriver *)driver)->traces;
  *count = queue->length;
  DriverTrace *list = arena_new(arena, DriverTrace, *count);
  for (size_t i = 0; i < *count; i++)
    list[i] = *(DriverTrace *)arena_adopt(arena, g_queue_pop_head(queue), g_free);
  return list;
}

static DriverNeed *needs(Arena *arena, size_t *count) {
  *count = 1;
  DriverNeed need = {"libcurl", copy_text(arena, http_library_version()), "apt install libcurl4",
                     true};
  return arena_copy(arena, &need, sizeof need);
}

const DriverKind HTTP_DRIVER = {
    .name = "http",
    .start = start,
    .reset = reset,
    .act = act,
    .settle = settle,
    .await_change = await_change,
    .screenshot = screenshot,
    .errors = errors,
    .traces = traces,
    .stop = stop,
    .needs = needs,
};
