#include "runtime/drivers/web/page.h"

constexpr int FRAME_DEPTH_LIMIT = 16;

// Even past the deadline, a request gets this many tries at a page that is being replaced.
constexpr int LEAST_TRIES = 3;

static json_object *argument_to_json(Value value) {
  if (value.kind != VALUE_WIDGET)
    return value_to_json(value);
  json_object *widget = json_object_new_object();
  json_set_text(widget, "kind", value_selector(value)->name);
  json_object *arguments = json_set_array(widget, "args");
  for (uint32_t i = 0; i < value.count; i++)
    json_object_array_add(arguments, argument_to_json(value.items[i]));
  return widget;
}

// `inner`, unless it is null, takes the place of the first task's widget.
static json_object *make_request(Arena *arena, const Task *tasks, size_t count,
                                 json_object *inner) {
  json_object *request = wire_keep(arena, json_object_new_object());
  json_object *list = json_set_array(request, "tasks");
  for (size_t i = 0; i < count; i++) {
    json_object *task = json_add_object(list);
    json_set_text(task, "name", tasks[i].name);
    json_object *arguments = json_set_array(task, "args");
    for (size_t k = 0; k < tasks[i].count; k++)
      json_object_array_add(arguments, inner && k == 0 ? json_object_get(inner)
                                                       : argument_to_json(tasks[i].arguments[k]));
  }
  return request;
}

// `*results` is null if the document went away.
static DriverOutcome ask(Page *page, const DriverCall *call, int depth, json_object *request,
                         bool settled, json_object **results) {
  bool remembers = settled && depth == 0;
  if (settled)
    json_set_int(request, "patience", deadline_remaining(call->deadline));
  if (remembers && wire_length(page->marks))
    json_set(request, "marks", json_object_get(page->marks));
  json_object *reply = nullptr;
  DRIVER_TRY(page->browser->protocol->ask(page->browser, call, depth, request, settled, &reply));
  *results = wire_get(reply, "results");
  if (remembers && reply) {
    json_object_put(page->marks);
    page->marks = json_object_get(wire_get(reply, "marks"));
  }
  return (DriverOutcome){};
}

static DriverOutcome ask_top(Page *page, const DriverCall *call, json_object *request,
                             json_object **results) {
  // What the last step began in a frame is likely to end in the page around it.
  for (; page->depth > 0; page->depth--) {
    DriverOutcome outcome =
        ask(page, call, page->depth, make_request(call->arena, nullptr, 0, nullptr), true, results);
    if (outcome.status > DRIVER_NOT_YET)
      return outcome;
  }
  for (int tries = 0; tries < LEAST_TRIES || !deadline_passed(call->deadline); tries++) {
    DRIVER_TRY(ask(page, call, 0, request, true, results));
    if (*results)
      return (DriverOutcome){};
  }
  return driver_outcome(call, DRIVER_NOT_YET, "the page keeps loading another");
}

DriverOutcome page_refuse(const DriverCall *call, DriverStatus status, Value widget,
                          const char *clause) {
  const char *subject = widget.kind == VALUE_WIDGET ? value_spelling(call->arena, widget) : nullptr;
  g_autofree char *valid = g_utf8_make_valid(clause, -1);
  return driver_outcome(call, status, "%s %s", subject ? subject : "the page", valid);
}

static Value subject_of(const Task *task) {
  return task->count ? task->arguments[0] : (Value){};
}

static DriverOutcome judge(const DriverCall *call, Value subject, json_object *result) {
  if (wire_get(result, "wait"))
    return page_refuse(call, DRIVER_NOT_YET, subject, wire_text(result, "wait"));
  if (wire_get(result, "fail"))
    return page_refuse(call, DRIVER_FAILED, subject, wire_text(result, "fail"));
  return (DriverOutcome){};
}

// Takes a task's result at the top of the page down through frames, until it is final.
static DriverOutcome conclude(Page *page, const DriverCall *call, Task *task, json_object *result,
                              bool step) {
  for (json_object *inner; (inner = wire_get(result, "enter"));) {
    if (page->depth == FRAME_DEPTH_LIMIT) {
      task->outcome = page_refuse(call, DRIVER_FAILED, subject_of(task), "is in too many frames");
      return (DriverOutcome){};
    }
    json_object *request = make_request(call->arena, task, 1, inner), *results = nullptr;
    json_set_bool(request, "step", step);
    DRIVER_TRY(ask(page, call, ++page->depth, request, true, &results));
    if (!results) {
      task->outcome =
          page_refuse(call, DRIVER_NOT_YET, subject_of(task), "is in a frame that is loading");
      return (DriverOutcome){};
    }
    result = wire_item(results, 0);
  }
  task->outcome = judge(call, subject_of(task), result);
  task->value = wire_get(result, "value");
  return (DriverOutcome){};
}

DriverOutcome page_read(Page *page, const DriverCall *call, Task *tasks, size_t count) {
  json_object *results;
  DRIVER_TRY(ask_top(page, call, make_request(call->arena, tasks, count, nullptr), &results));
  for (size_t i = 0; i < count; i++) {
    json_object *result = wire_item(results, i);
    // The page holds one frame at a time, so a read that is in one is made again by itself.
    if (count > 1 && wire_get(result, "enter"))
      DRIVER_TRY(page_read(page, call, &tasks[i], 1));
    else
      DRIVER_TRY(conclude(page, call, &tasks[i], result, false));
    page->depth = 0;
  }
  return (DriverOutcome){};
}

Point page_point(json_object *value, const char *name) {
  json_object *point = wire_get(value, name);
  return (Point){(int)wire_number(point, "x"), (int)wire_number(point, "y")};
}

static DriverOutcome lift_point(Page *page, const DriverCall *call, Task *task) {
  for (int depth = page->depth - 1; depth >= 0; depth--) {
    Value point = value_from_json(call->arena, wire_get(task->value, "point"));
    Task project = TASK("project", point, value_bool(!wire_get(task->value, "covered")));
    json_object *results = nullptr;
    DRIVER_TRY(
        ask(page, call, depth, make_request(call->arena, &project, 1, nullptr), false, &results));
    if (!results)
      return driver_outcome(call, DRIVER_NOT_YET, "the page is loading");
    DRIVER_TRY(judge(call, subject_of(task), wire_item(results, 0)));
    json_set(task->value, "point", json_object_get(wire_get(wire_item(results, 0), "value")));
  }
  return (DriverOutcome){};
}

DriverOutcome page_prepare(Page *page, const DriverCall *call, Task *task) {
  json_object *request = make_request(call->arena, task, task ? 1 : 0, nullptr), *results;
  json_set_bool(request, "step", true);
  DRIVER_TRY(ask_top(page, call, request, &results));
  if (!task)
    return (DriverOutcome){};
  DRIVER_TRY(conclude(page, call, task, wire_item(results, 0), true));
  DRIVER_TRY(task->outcome);
  return wire_get(task->value, "point") ? lift_point(page, call, task) : (DriverOutcome){};
}

DriverOutcome page_continue(Page *page, const DriverCall *call, Task *task) {
  json_object *results = nullptr;
  DriverOutcome outcome =
      ask(page, call, page->depth, make_request(call->arena, task, 1, nullptr), false, &results);
  if (outcome.status > DRIVER_NOT_YET)
    return outcome;
  task->value = wire_get(wire_item(results, 0), "value");
  return judge(call, subject_of(task), wire_item(results, 0));
}
