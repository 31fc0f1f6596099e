#include "runtime/drivers/web/log.h"

constexpr unsigned ENTRY_LIMIT = 1000;
constexpr size_t TEXT_LIMIT = 4000;

// One block of memory, with the two texts after it.
typedef struct {
  DriverTrace trace;
  char texts[];
} Entry;

static char *shortened(const char *text) {
  size_t length = strnlen(text, TEXT_LIMIT);
  if (!text[length])
    return g_utf8_make_valid(text, (gssize)length);
  const char *end = g_utf8_find_prev_char(text, text + length);
  g_autofree char *start = g_utf8_make_valid(text, end ? end - text : 0);
  return g_strconcat(start, "…", nullptr);
}

static void append(GQueue *queue, DriverTrace trace) {
  g_autofree char *label = shortened(trace.label), *text = shortened(trace.text);
  Entry *entry = g_malloc(sizeof *entry + strlen(label) + strlen(text) + 2);
  char *second = g_stpcpy(entry->texts, label) + 1;
  g_stpcpy(second, text);
  entry->trace = (DriverTrace){trace.kind, entry->texts, second, trace.status, trace.milliseconds};
  g_queue_push_tail(queue, entry);
}

static void append_trace(BrowserLog *log, DriverTrace trace) {
  append(&log->traces, trace);
  if (log->traces.length > ENTRY_LIMIT)
    g_free(g_queue_pop_head(&log->traces));
}

void browser_log_clear(BrowserLog *log) {
  g_queue_clear_full(&log->errors, g_free);
  g_queue_clear_full(&log->traces, g_free);
}

// Only different errors count toward the limit, so a flood of one that is ignored hides no other.
void browser_log_error(BrowserLog *log, const char *message, const char *detail) {
  for (GList *link = log->errors.head; link; link = link->next)
    if (g_str_equal(((Entry *)link->data)->trace.label, message))
      return;
  if (log->errors.length < ENTRY_LIMIT)
    append(&log->errors, (DriverTrace){.label = message, .text = detail ? detail : ""});
}

void browser_log_exception(BrowserLog *log, const char *description) {
  const char *end = strchrnul(description, '\n');
  g_autofree char *message =
      g_strdup_printf("uncaught %.*s", (int)(end - description), description);
  browser_log_error(log, message, *end ? end + 1 : nullptr);
}

void browser_log_console(BrowserLog *log, const char *level, const char *text) {
  append_trace(log, (DriverTrace){TRACE_CONSOLE, level, text});
}

void browser_log_request(BrowserLog *log, const char *method, const char *url, int status,
                         double milliseconds) {
  append_trace(log, (DriverTrace){TRACE_REQUEST, method, url, status, milliseconds});
  if (status >= 500) {
    g_autofree char *message = g_strdup_printf("%s %s replied with status %d", method, url, status);
    browser_log_error(log, message, nullptr);
  }
}

static DriverTrace *take(GQueue *queue, Arena *arena, size_t *count) {
  *count = queue->length;
  DriverTrace *traces = arena_new(arena, DriverTrace, *count);
  for (size_t i = 0; i < *count; i++)
    traces[i] = ((Entry *)arena_adopt(arena, g_queue_pop_head(queue), g_free))->trace;
  return traces;
}

DriverError *browser_log_take_errors(BrowserLog *log, Arena *arena, size_t *count) {
  DriverTrace *entries = take(&log->errors, arena, count);
  DriverError *errors = arena_new(arena, DriverError, *count);
  for (size_t i = 0; i < *count; i++)
    errors[i] = (DriverError){entries[i].label, *entries[i].text ? entries[i].text : nullptr};
  return errors;
}

DriverTrace *browser_log_take_traces(BrowserLog *log, Arena *arena, size_t *count) {
  return take(&log->traces, arena, count);
}
