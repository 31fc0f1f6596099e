// Trusted input, as WebDriver's actions.
#include "runtime/drivers/web/webdriver/state.h"

static DriverOutcome perform(WebDriver *self, const DriverCall *call, const char *source,
                             GString *actions) {
  g_string_truncate(actions, actions->len - 1); // the last comma
  return webdriver_post(self, call, "actions", "\"actions\":[{%s,\"actions\":[%s]}]", source,
                        actions->str);
}

DriverOutcome webdriver_point(Browser *browser, const DriverCall *call, PointerButton button,
                              const PointerEvent *events, size_t count) {
  WebDriver *self = (WebDriver *)browser;
  bool there;
  DRIVER_TRY(webdriver_descend(self, call, 0, &there));
  g_autoptr(GString) actions = g_string_new(nullptr);
  int64_t pauses = 0;
  for (const PointerEvent *event = events; event < events + count; event++)
    if (event->action == POINTER_MOVE) {
      g_string_append_printf(actions,
                             "{\"type\":\"pointerMove\",\"duration\":0,\"x\":%d,\"y\":%d},",
                             event->point.x, event->point.y);
    } else if (event->action == POINTER_PAUSE) {
      g_string_append_printf(actions, "{\"type\":\"pause\",\"duration\":%d},", event->amount);
      pauses += event->amount;
    } else {
      g_string_append_printf(actions, "{\"type\":\"pointer%s\",\"button\":%d},",
                             event->action == POINTER_DOWN ? "Down" : "Up",
                             button == POINTER_RIGHT ? 2 : 0);
    }
  const char *kind = button == POINTER_FINGER ? "touch" : "mouse";
  const char *source = arena_printf(
      call->arena, "\"type\":\"pointer\",\"id\":\"%s\",\"parameters\":{\"pointerType\":\"%s\"}",
      kind, kind);
  DriverCall patient = browser_extend(call, pauses);
  DRIVER_TRY(perform(self, &patient, source, actions));
  // This makes the server forget the click, or it would count the next one as a double click.
  Answer ignored;
  return events[count - 1].action == POINTER_UP
             ? webdriver_send(self, call, "DELETE", "actions", nullptr, &ignored)
             : (DriverOutcome){};
}

// Text is not sent as keys: WebDriver would take a line break in it for Enter, and some characters
// for other keys.
DriverOutcome webdriver_type(Browser *browser, const DriverCall *call, int depth, const char *text,
                             Chord chord) {
  WebDriver *self = (WebDriver *)browser;
  bool there;
  DRIVER_TRY(webdriver_descend(self, call, depth, &there));
  if (*text) {
    Answer answer;
    DRIVER_TRY(webdriver_execute(self, call,
                                 "return document.execCommand('insertText', false, arguments[0])",
                                 wire_keep(call->arena, json_text(text)), &answer));
    if (answer.value && !json_object_get_boolean(answer.value))
      return (DriverOutcome){DRIVER_FAILED, "the field did not take the text"};
  }
  g_autoptr(GString) actions = g_string_new(nullptr);
  for (const KeyEvent *event = chord.events; event < chord.events + chord.count; event++) {
    char character[7] = {};
    g_unichar_to_utf8(event->key.webdriver, character);
    g_string_append_printf(actions, "{\"type\":\"key%s\",\"value\":%s},",
                           event->down ? "Down" : "Up", wire_quote(call->arena, character));
  }
  return perform(self, call, "\"type\":\"key\",\"id\":\"keyboard\"", actions);
}

// Copies a file to the machine that has the browser, and gives its path there.
static DriverOutcome send_file(WebDriver *self, const DriverCall *call, const char **path) {
  g_autofree char *bytes = nullptr, *name = g_path_get_basename(*path);
  g_autoptr(GError) error = nullptr;
  gsize length;
  if (!g_file_get_contents(*path, &bytes, &length, &error))
    return driver_outcome(call, DRIVER_FAILED, "%s", error->message);
  const char *archive = nullptr;
  DRIVER_TRY(archive_encode(call, &(ArchiveEntry){name, bytes, length}, 1, &archive));
  Answer answer;
  DRIVER_TRY(webdriver_send(self, call, "POST", "se/file",
                            arena_printf(call->arena, "{\"file\":\"%s\"}", archive), &answer));
  // A plain server has no such command. It is often on this machine, and then has the file anyway.
  if (json_object_is_type(answer.value, json_type_string))
    *path = json_object_get_string(answer.value);
  return (DriverOutcome){};
}

DriverOutcome webdriver_attach(Browser *browser, const DriverCall *call, int depth, Value paths) {
  WebDriver *self = (WebDriver *)browser;
  g_autoptr(GString) lines = g_string_new(nullptr);
  for (uint32_t i = 0; i < paths.count; i++) {
    const char *path = paths.items[i].text;
    if (self->remote.grid)
      DRIVER_TRY(send_file(self, call, &path));
    g_string_append_printf(lines, i ? "\n%s" : "%s", path);
  }
  bool there;
  DRIVER_TRY(webdriver_descend(self, call, depth, &there));
  // WebDriver adds to the files that a field has, and knows only elements that are in the document.
  Answer field;
  DRIVER_TRY(webdriver_execute(self, call,
                               "const field = window.__mbt.held.element; field.value = '';"
                               "if (!field.isConnected) document.head.append(field); return field",
                               nullptr, &field));
  if (!field.value)
    return (DriverOutcome){DRIVER_FAILED, "the file field went away before it took the files"};
  g_autofree char *id = g_uri_escape_string(wire_text(field.value, ELEMENT_KEY), nullptr, false);
  return paths.count ? webdriver_post(self, call, arena_printf(call->arena, "element/%s/value", id),
                                      "\"text\":%s", wire_quote(call->arena, lines->str))
                     : (DriverOutcome){};
}
