// Tasks for the script in the page, followed into frames and across navigations.
#pragma once

#include "runtime/drivers/web/browser.h"

// The current tab of a browser.
typedef struct {
  Browser *browser;
  int depth;          // how many frames down the last task ended
  json_object *marks; // the background work that pages have had, or null
} Page;

typedef struct {
  const char *name;
  const Value *arguments; // a widget, if there is one, comes first
  size_t count;
  // Filled in. The value lives in the call's arena.
  DriverOutcome outcome;
  json_object *value;
} Task;

#define TASK(name, ...)                                                                            \
  ((Task){name, (Value[]){__VA_ARGS__}, sizeof((Value[]){__VA_ARGS__}) / sizeof(Value)})

// Lets the page settle, and then runs the tasks at one moment. See each one's outcome.
DriverOutcome page_read(Page *page, const DriverCall *call, Task *tasks, size_t count);

// Lets the page settle, and runs the task that leads to a step's input; or none, if it is null.
// A `point` in its value is moved from the task's frame to the top of the tab.
DriverOutcome page_prepare(Page *page, const DriverCall *call, Task *task);

// Runs a task at once, in the frame where the last one ended. If the page has gone, or is behind
// a dialog, it is done and has no value.
DriverOutcome page_continue(Page *page, const DriverCall *call, Task *task);

// Says that the widget is as the clause describes.
DriverOutcome page_refuse(const DriverCall *call, DriverStatus status, Value widget,
                          const char *clause);

Point page_point(json_object *value, const char *name);
