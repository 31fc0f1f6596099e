#include "runtime/drivers/web/reads.h"

bool widget_is(Value widget, const char *selector) {
  return widget.kind == VALUE_WIDGET && g_str_equal(value_selector(widget)->name, selector);
}

static bool is_tab(Value widget) {
  return widget_is(widget, "nth") ? is_tab(widget.items[0]) : widget_is(widget, "tab");
}

// With `single`, tabs that have exactly the title are preferred to those that contain it.
static DriverOutcome match_tabs(Browser *browser, const DriverCall *call, Value widget, bool single,
                                BrowserTab **tabs, size_t *count) {
  if (widget_is(widget, "nth")) {
    DRIVER_TRY(match_tabs(browser, call, widget.items[0], false, tabs, count));
    int64_t index = widget.items[1].integer;
    index += index < 0 ? (int64_t)*count : 0;
    *count = index >= 0 && (size_t)index < *count;
    *tabs += *count ? index : 0;
    return (DriverOutcome){};
  }
  size_t total;
  DRIVER_TRY(browser->protocol->list_tabs(browser, call, tabs, &total));
  const char *title = widget.items[0].text;
  bool exact = false;
  for (size_t i = 0; i < total; i++)
    exact |= single && g_str_equal((*tabs)[i].title, title);
  *count = 0;
  for (size_t i = 0; i < total; i++)
    if (exact ? g_str_equal((*tabs)[i].title, title) : strstr((*tabs)[i].title, title) != nullptr)
      (*tabs)[(*count)++] = (*tabs)[i];
  return (DriverOutcome){};
}

DriverOutcome web_find_tab(Browser *browser, const DriverCall *call, Value widget,
                           BrowserTab *tab) {
  if (!is_tab(widget))
    return page_refuse(call, DRIVER_FAILED, widget,
                       "is not a tab\nto look inside a frame, write frame(name).find(…)");
  BrowserTab *tabs;
  size_t count;
  DRIVER_TRY(match_tabs(browser, call, widget, true, &tabs, &count));
  if (count == 1) {
    *tab = tabs[0];
    return (DriverOutcome){};
  }
  g_autoptr(GString) clause = g_string_new("is not open");
  if (count)
    g_string_printf(clause, "matches %zu tabs, where one is needed", count);
  else
    DRIVER_TRY(browser->protocol->list_tabs(browser, call, &tabs, &count));
  for (size_t i = 0; i < count; i++)
    g_string_append_printf(clause, i ? ", %s" : "\nthe tabs are titled %s",
                           wire_quote(call->arena, tabs[i].title));
  return page_refuse(call, DRIVER_NOT_YET, widget, clause->str);
}

static Value text_value(Arena *arena, const char *text) {
  return value_from_bytes(arena, text, strlen(text));
}

// Answers the queries that need only the text of each match. False for any other.
static bool read_texts(DriverRead *read, const Value *texts, size_t count) {
  const char *name = read->routine->name;
  if (g_str_equal(name, "visible"))
    read->value = value_bool(count > 0);
  else if (g_str_equal(name, "count"))
    read->value = value_int((int64_t)count);
  else if (g_str_equal(name, "texts"))
    read->value = value_list(texts, count);
  else if (g_str_equal(name, "text") && count == 1)
    read->value = texts[0];
  else
    return false;
  return true;
}

static DriverOutcome read_tab(Browser *browser, const DriverCall *call, DriverRead *read) {
  Value widget = read->arguments[0];
  BrowserTab tab = {.title = ""}, *tabs = &tab;
  size_t count = 1;
  if (g_str_equal(read->routine->name, "text"))
    DRIVER_TRY(web_find_tab(browser, call, widget, &tab));
  else
    DRIVER_TRY(match_tabs(browser, call, widget, false, &tabs, &count));
  Value *titles = arena_new(call->arena, Value, count);
  for (size_t i = 0; i < count; i++)
    titles[i] = text_value(call->arena, tabs[i].title);
  if (read_texts(read, titles, count))
    return (DriverOutcome){};
  return page_refuse(call, DRIVER_FAILED, widget,
                     "is a tab, which has only .visible, .count, .text and .texts");
}

static Value within_dialog(Value widget) {
  bool inside = widget_is(widget, "find") && widget_is(widget.items[0], "dialog");
  return inside ? widget.items[1] : widget;
}

bool widget_is_dialog_button(Value widget, const char *name) {
  widget = within_dialog(widget);
  return widget_is(widget, "button") && g_ascii_strcasecmp(widget.items[0].text, name) == 0;
}

// The user sees the dialog and nothing else.
static DriverOutcome read_behind_dialog(Browser *browser, const DriverCall *call,
                                        DriverRead *read) {
  if (!read->routine->attribute)
    return browser_behind_dialog(browser, call);
  Value widget = read->arguments[0];
  if (widget_is(widget, "having") && widget_is(widget.items[0], "dialog"))
    widget = widget.items[1];
  widget = within_dialog(widget);
  Value *text = arena_new(call->arena, Value, 1);
  *text = text_value(call->arena, browser->dialog);
  bool shown = widget_is(widget, "dialog") ||
               (widget_is(widget, "text") && strstr(text->text, widget.items[0].text));
  if (shown && read_texts(read, text, 1))
    return (DriverOutcome){};
  if (shown && g_str_equal(read->routine->name, "value"))
    read->value = text_value(call->arena, browser->dialog_answer ? browser->dialog_answer : "");
  else if (g_str_equal(read->routine->name, "visible"))
    read->value = value_bool(widget_is_dialog_button(widget, "OK"));
  else
    return browser_behind_dialog(browser, call);
  return (DriverOutcome){};
}

static bool is_of_tab(const DriverRead *read) {
  return read->routine->attribute && is_tab(read->arguments[0]);
}

DriverOutcome web_read(Page *page, const DriverCall *call, DriverRead *reads, size_t count) {
  Task *tasks = arena_new(call->arena, Task, count);
  size_t task_count = 0;
  for (size_t i = 0; i < count; i++)
    if (!is_of_tab(&reads[i]))
      tasks[task_count++] =
          (Task){reads[i].routine->name, reads[i].arguments, reads[i].routine->parameter_count};
  DriverOutcome asked = page_read(page, call, tasks, task_count);
  if (asked.status > DRIVER_NOT_YET)
    return asked;

  for (DriverRead *read = reads; read < reads + count; read++) {
    if (is_of_tab(read)) {
      read->outcome = read_tab(page->browser, call, read);
      if (read->outcome.status > DRIVER_FAILED)
        return read->outcome;
    } else if (asked.status == DRIVER_NOT_YET) {
      read->outcome = page->browser->dialog ? read_behind_dialog(page->browser, call, read) : asked;
    } else {
      read->outcome = tasks->outcome;
      read->value = value_from_json(call->arena, tasks->value);
      tasks++;
    }
  }
  return (DriverOutcome){};
}
