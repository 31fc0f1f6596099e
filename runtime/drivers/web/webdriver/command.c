// One command and its answer, and what each way of failing means for the test.
#include "base/mask.h"
#include "runtime/drivers/web/webdriver/state.h"

// A grid may be far away, and may queue a command.
constexpr int64_t GRID_GRACE = 20'000;

const char *webdriver_name(const WebDriver *self, Arena *arena) {
  if (!self->remote.grid)
    return "the WebDriver server";
  // Some clouds take their key in the path or the query.
  g_autoptr(GUri) uri = g_uri_parse(self->remote.grid, GRID_ADDRESS_FLAGS, nullptr);
  g_autofree char *origin =
      g_uri_join(G_URI_FLAGS_NONE, g_uri_get_scheme(uri), nullptr, g_uri_get_host(uri),
                 g_uri_get_port(uri), "", nullptr, nullptr);
  return arena_printf(arena, "the grid at %s", origin);
}

// The first line of what a server says, which may quote the request and so its credentials.
static const char *summarize(const WebDriver *self, Arena *arena, const char *message) {
  g_autoptr(GUri) uri = g_uri_parse(self->address, GRID_ADDRESS_FLAGS, nullptr);
  g_autoptr(Mask) mask = mask_create();
  const char *secret = g_uri_get_password(uri) ? g_uri_get_password(uri) : g_uri_get_user(uri);
  if (secret && *secret)
    mask_add(mask, secret);
  g_autofree char *valid = g_utf8_make_valid(message, (gssize)strcspn(message, "\n"));
  g_autofree char *masked = mask_apply(mask, valid);
  return arena_printf(arena, "%s", g_strstrip(masked ? masked : valid));
}

bool answer_is(const Answer *answer, const char *error) {
  return g_strcmp0(answer->error, error) == 0;
}

static HttpReply exchange(WebDriver *self, const DriverCall *call, const char *method,
                          const char *path, const char *body, Answer *answer) {
  Arena *arena = call->arena;
  const char *url =
      path[0] == '/' ? arena_printf(arena, "%s%s", self->address, path)
                     : arena_printf(arena, "%s/session/%s/%s", self->address, self->session, path);
  HttpHeader type = {"Content-Type", "application/json; charset=utf-8"};
  HttpRequest request = {method, url, &type, body ? 1 : 0, body, body ? strlen(body) : 0};
  int64_t grace = self->browser.options.grace + (self->remote.grid ? GRID_GRACE : 0);
  HttpReply reply =
      http_send(self->http, arena, &request,
                deadline_after(deadline_remaining(call->deadline) + grace), call->cancel);
  *answer = (Answer){};
  if (reply.outcome != HTTP_ANSWERED)
    return reply;
  json_object *json = wire_keep(arena, json_parse(reply.body, reply.body_length));
  json_object *value = nullptr;
  bool understood = json_object_object_get_ex(json, "value", &value);
  if (understood && reply.status == 200)
    *answer = (Answer){value};
  else if (wire_get(value, "error"))
    *answer = (Answer){nullptr, wire_text(value, "error"),
                       summarize(self, arena, wire_text(value, "message"))};
  else if (reply.status == 401 || reply.status == 403)
    *answer = (Answer){nullptr, "unknown error", "it does not accept the user name and the key"};
  else
    *answer = (Answer){
        nullptr, "unknown error",
        arena_printf(arena, "its reply, with status %d, is not WebDriver's", reply.status)};
  return reply;
}

static DriverOutcome lose(WebDriver *self, const DriverCall *call, const char *cause) {
  self->lost = true;
  return driver_outcome(call, DRIVER_LOST, "%s lost the browser: %s",
                        webdriver_name(self, call->arena), cause);
}

DriverOutcome webdriver_send(WebDriver *self, const DriverCall *call, const char *method,
                             const char *path, const char *body, Answer *answer) {
  *answer = (Answer){};
  bool in_session = path[0] != '/';
  if (in_session && (!self->session || self->lost))
    return (DriverOutcome){DRIVER_LOST, "the browser has ended"};
  if (in_session && self->hung)
    return browser_hung(call);
  HttpReply reply = exchange(self, call, method, path, body, answer);
  if (reply.outcome == HTTP_CANCELLED)
    return (DriverOutcome){DRIVER_CANCELLED};
  if (reply.outcome == HTTP_TIMED_OUT && in_session) {
    self->hung = true;
    return browser_hung(call);
  }
  if (reply.outcome != HTTP_ANSWERED) {
    self->lost = true;
    return driver_outcome(call, DRIVER_LOST, "cannot reach %s: %s",
                          webdriver_name(self, call->arena),
                          summarize(self, call->arena, reply.reason));
  }
  if (!answer->error || !in_session)
    return (DriverOutcome){};
  if (strstr(answer->message, "tab crashed") || strstr(answer->message, "page crash"))
    return (DriverOutcome){DRIVER_FAILED, "the page has crashed"};
  if (answer_is(answer, "invalid session id"))
    return lose(self, call, answer->message);
  // That code stands for anything from a bad address to a dead node. Only a live session has tabs.
  Answer probe;
  if (answer_is(answer, "unknown error") &&
      (exchange(self, call, "GET", "window/handles", nullptr, &probe).outcome != HTTP_ANSWERED ||
       probe.error))
    return cancel_requested(call->cancel) ? (DriverOutcome){DRIVER_CANCELLED}
                                          : lose(self, call, answer->message);
  return (DriverOutcome){};
}

DriverOutcome webdriver_post(WebDriver *self, const DriverCall *call, const char *path,
                             const char *format, ...) {
  va_list values;
  va_start(values);
  const char *members = arena_vprintf(call->arena, format, values);
  va_end(values);
  Answer answer;
  DRIVER_TRY(webdriver_send(self, call, "POST", path, arena_printf(call->arena, "{%s}", members),
                            &answer));
  if (!answer.error || answer_is(&answer, "unexpected alert open") ||
      answer_is(&answer, "no such window"))
    return (DriverOutcome){};
  return driver_outcome(call, DRIVER_FAILED, "the browser refused the step: %s", answer.message);
}

DriverOutcome webdriver_execute(WebDriver *self, const DriverCall *call, const char *script,
                                json_object *argument, Answer *answer) {
  const char *body = arena_printf(call->arena, "{\"script\":%s,\"args\":[%s]}",
                                  wire_quote(call->arena, script), wire_spell(argument));
  return webdriver_send(self, call, "POST", "execute/sync", body, answer);
}
