// A session is in one frame of one tab at a time. This moves it about.
#include "runtime/drivers/web/webdriver/state.h"

DriverOutcome webdriver_descend(WebDriver *self, const DriverCall *call, int depth, bool *there) {
  Answer answer = {};
  if (self->depth > depth || self->depth < 0) {
    DRIVER_TRY(webdriver_send(self, call, "POST", "frame", "{\"id\":null}", &answer));
    self->depth = answer.error ? -1 : 0;
  }
  while (!answer.error && self->depth < depth) {
    DRIVER_TRY(webdriver_execute(self, call, "return window.__mbt.held.frame", nullptr, &answer));
    if (!answer.value)
      break;
    const char *body = arena_printf(call->arena, "{\"id\":%s}", wire_spell(answer.value));
    DRIVER_TRY(webdriver_send(self, call, "POST", "frame", body, &answer));
    self->depth += !answer.error;
  }
  *there = self->depth == depth;
  return (DriverOutcome){};
}

static bool find_handle(GPtrArray *handles, const char *handle, guint *index) {
  return g_ptr_array_find_with_equal_func(handles, handle, g_str_equal, index);
}

static void keep_only(GPtrArray *handles, GPtrArray *open) {
  for (guint i = handles->len; i-- > 0;)
    if (!find_handle(open, handles->pdata[i], nullptr))
      g_ptr_array_remove_index(handles, i);
}

// WebDriver lists the handles in any order.
static DriverOutcome update_handles(WebDriver *self, const DriverCall *call) {
  Answer answer;
  DRIVER_TRY(webdriver_send(self, call, "GET", "window/handles", nullptr, &answer));
  g_autoptr(GPtrArray) open = g_ptr_array_new();
  for (size_t i = 0; i < wire_length(answer.value); i++) {
    const char *handle = json_object_get_string(wire_item(answer.value, i));
    if (!handle)
      continue;
    g_ptr_array_add(open, (char *)handle);
    if (!find_handle(self->opened, handle, nullptr))
      g_ptr_array_add(self->opened, g_strdup(handle));
  }
  keep_only(self->opened, open);
  keep_only(self->visited, open);
  if (!self->opened->len)
    return (DriverOutcome){DRIVER_FAILED, "the page closed its last tab"};
  if (!self->visited->len)
    g_ptr_array_add(self->visited, g_strdup(self->opened->pdata[0]));
  return (DriverOutcome){};
}

static DriverOutcome go_to(WebDriver *self, const DriverCall *call, const char *handle) {
  self->depth = 0;
  return webdriver_post(self, call, "window", "\"handle\":%s", wire_quote(call->arena, handle));
}

DriverOutcome webdriver_recover_tab(WebDriver *self, const DriverCall *call) {
  DRIVER_TRY(update_handles(self, call));
  return go_to(self, call, self->visited->pdata[self->visited->len - 1]);
}

DriverOutcome webdriver_list_tabs(Browser *browser, const DriverCall *call, BrowserTab **tabs,
                                  size_t *count) {
  WebDriver *self = (WebDriver *)browser;
  DRIVER_TRY(update_handles(self, call));
  *count = self->opened->len;
  *tabs = arena_new(call->arena, BrowserTab, *count);
  for (size_t i = 0; i < *count; i++) {
    Answer title;
    DRIVER_TRY(go_to(self, call, self->opened->pdata[i]));
    DRIVER_TRY(webdriver_send(self, call, "GET", "title", nullptr, &title));
    (*tabs)[i] = (BrowserTab){arena_printf(call->arena, "%s", (char *)self->opened->pdata[i]),
                              title.value ? json_object_get_string(title.value) : ""};
  }
  return go_to(self, call, self->visited->pdata[self->visited->len - 1]);
}

DriverOutcome webdriver_switch_tab(Browser *browser, const DriverCall *call, const char *id) {
  WebDriver *self = (WebDriver *)browser;
  guint index;
  bool known = find_handle(self->visited, id, &index);
  if (known)
    g_ptr_array_remove_index(self->visited, index);
  g_ptr_array_add(self->visited, g_strdup(id));
  DRIVER_TRY(go_to(self, call, id));
  return known ? (DriverOutcome){} : webdriver_preload_script(self, call, false);
}

DriverOutcome webdriver_close_tab(Browser *browser, const DriverCall *call) {
  WebDriver *self = (WebDriver *)browser;
  Answer answer;
  DRIVER_TRY(webdriver_send(self, call, "DELETE", "window", nullptr, &answer));
  return webdriver_recover_tab(self, call);
}
