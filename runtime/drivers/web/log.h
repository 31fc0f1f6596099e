// What the app did by itself, kept until the runner takes it.
#pragma once

#include "runtime/drivers/driver.h"

// Starts out zeroed.
typedef struct {
  GQueue errors, traces;
} BrowserLog;

void browser_log_clear(BrowserLog *log);

// `description` is what the exception says of itself: a line, and then perhaps its stack.
void browser_log_exception(BrowserLog *log, const char *description);
void browser_log_error(BrowserLog *log, const char *message, const char *detail);
void browser_log_console(BrowserLog *log, const char *level, const char *text);

// A status from 500 up is an error too.
void browser_log_request(BrowserLog *log, const char *method, const char *url, int status,
                         double milliseconds);

DriverError *browser_log_take_errors(BrowserLog *log, Arena *arena, size_t *count);
DriverTrace *browser_log_take_traces(BrowserLog *log, Arena *arena, size_t *count);
