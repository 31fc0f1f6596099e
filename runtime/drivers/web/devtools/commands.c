// Sending commands, and handling all that comes in until they are answered.
#include "runtime/drivers/web/devtools/state.h"

int devtools_tell(Devtools *self, const Tab *tab, const char *method, const char *format, ...) {
  va_list values;
  va_start(values);
  int id = pipe_send(self->pipe, tab ? tab->session : nullptr, method, format, values);
  va_end(values);
  return id;
}

void devtools_send(Devtools *self, const Tab *tab, const char *method, const char *format, ...) {
  va_list values;
  va_start(values);
  int id = pipe_send(self->pipe, tab ? tab->session : nullptr, method, format, values);
  va_end(values);
  g_array_append_val(self->awaited, id);
}

void devtools_abandon(Devtools *self) {
  g_clear_pointer(&self->pipe, pipe_close);
  g_clear_pointer(&self->context, g_free);
  g_clear_pointer(&self->spare, g_free);
  g_clear_pointer(&self->cargo, g_free);
  g_ptr_array_set_size(self->tabs, 0);
  devtools_blocker(self);
}

static void handle_reply(Devtools *self, json_object *reply) {
  int id = (int)wire_number(reply, "id");
  if (id == self->spare_request)
    devtools_furnish_spare(self, reply);
  for (guint i = 0; i < self->awaited->len; i++)
    if (g_array_index(self->awaited, int, i) == id) {
      g_array_remove_index_fast(self->awaited, i);
      json_object_put(self->reply);
      self->reply = json_object_get(reply);
    }
}

DriverOutcome devtools_listen(Devtools *self, const DriverCall *call, Deadline deadline) {
  g_autoptr(json_object) message = nullptr;
  switch (pipe_receive(self->pipe, deadline, call->cancel, &message)) {
  case PIPE_SILENT:
    return (DriverOutcome){DRIVER_NOT_YET};
  case PIPE_CANCELLED:
    return (DriverOutcome){DRIVER_CANCELLED};
  case PIPE_CLOSED:
    const char *ending = pipe_ending(self->pipe, call->arena);
    devtools_abandon(self);
    return driver_outcome(call, DRIVER_LOST, "the browser %s", ending);
  case PIPE_MESSAGE:
    break;
  }
  if (wire_get(message, "id"))
    handle_reply(self, message);
  else
    devtools_handle_event(self, message);
  return (DriverOutcome){};
}

// Whether the tab that was current cannot answer for now, or for good.
static bool is_interrupted(Devtools *self, const Tab *awaited) {
  const Tab *tab = devtools_current(self);
  return tab != awaited || tab->crashed || devtools_blocker(self);
}

// DRIVER_NOT_YET if the time runs out. `tab` is only compared: it may be freed meanwhile.
static DriverOutcome await_replies(Devtools *self, const DriverCall *call, const Tab *tab,
                                   Deadline deadline, json_object **result) {
  DriverOutcome outcome = {};
  while (self->awaited->len && outcome.status == DRIVER_DONE && !(tab && is_interrupted(self, tab)))
    // A page that sends events without end is not answering either.
    outcome = deadline_passed(deadline) ? (DriverOutcome){DRIVER_NOT_YET}
                                        : devtools_listen(self, call, deadline);
  json_object *reply = wire_keep(call->arena, g_steal_pointer(&self->reply));
  if (result)
    *result = self->awaited->len ? nullptr : wire_get(reply, "result");
  g_array_set_size(self->awaited, 0);
  return outcome;
}

DriverOutcome devtools_await_browser(Devtools *self, const DriverCall *call, json_object **result) {
  DriverOutcome outcome =
      await_replies(self, call, nullptr, deadline_after(START_PATIENCE), result);
  if (outcome.status != DRIVER_NOT_YET)
    return outcome;
  devtools_abandon(self);
  return driver_outcome(call, DRIVER_LOST, "the browser does not answer");
}

DriverOutcome devtools_await(Devtools *self, const DriverCall *call, json_object **result) {
  Deadline limit = deadline_after(deadline_remaining(call->deadline) + self->browser.options.grace);
  DriverOutcome outcome = await_replies(self, call, devtools_current(self), limit, result);
  if (outcome.status > DRIVER_NOT_YET)
    return outcome;
  Tab *tab;
  DRIVER_TRY(devtools_tab(self, call, &tab));
  // Chromium holds commands back while a server is slow to send the next document.
  if (outcome.status == DRIVER_NOT_YET && !tab_frame(tab, tab->id)->navigating) {
    tab->hung = true;
    return browser_hung(call);
  }
  return (DriverOutcome){};
}
