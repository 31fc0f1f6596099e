// Trusted input. The events of a step leave together, and the step is over when the page has
// handled them all: a read that is sent any sooner can overtake them.
#include "runtime/drivers/web/devtools/state.h"

static void send_mouse(Devtools *self, const Tab *tab, PointerButton button, PointerEvent event) {
  static const char *const types[] = {"mouseMoved", "mousePressed", "mouseReleased"};
  if (event.action != POINTER_MOVE)
    self->button_down = event.action == POINTER_DOWN;
  bool right = button == POINTER_RIGHT, idle = event.action == POINTER_MOVE && !self->button_down;
  devtools_send(self, tab, "Input.dispatchMouseEvent",
                "\"type\":\"%s\",\"x\":%d,\"y\":%d,\"button\":\"%s\",\"buttons\":%d,"
                "\"clickCount\":%d,\"force\":%s",
                types[event.action], event.point.x, event.point.y,
                idle    ? "none"
                : right ? "right"
                        : "left",
                self->button_down << right, event.amount, self->button_down ? "0.5" : "0");
}

static void send_drag(Devtools *self, const Tab *tab, PointerEvent event) {
  const char *type = event.action == POINTER_UP ? "drop"
                     : self->cargo_entered      ? "dragOver"
                                                : "dragEnter";
  devtools_send(self, tab, "Input.dispatchDragEvent",
                "\"type\":\"%s\",\"x\":%d,\"y\":%d,\"data\":%s", type, event.point.x, event.point.y,
                self->cargo);
  self->cargo_entered = true;
  self->button_down = event.action != POINTER_UP;
  if (!self->button_down)
    g_clear_pointer(&self->cargo, g_free);
}

// Moves that wait in a queue are merged into one, which would not be a drag. And word that the page
// has begun an HTML drag may come after the move is acknowledged, but not after a later evaluation.
static DriverOutcome finish_held_move(Devtools *self, const DriverCall *call) {
  DRIVER_TRY(devtools_await(self, call, nullptr));
  devtools_send(self, devtools_current(self), "Runtime.evaluate", "\"expression\":\"0\"");
  return devtools_await(self, call, nullptr);
}

static void send_touch(Devtools *self, const Tab *tab, PointerEvent event) {
  static const char *const types[] = {"touchMove", "touchStart", "touchEnd"};
  if (event.action == POINTER_MOVE && !self->button_down)
    return;
  self->button_down = event.action != POINTER_UP;
  devtools_send(self, tab, "Input.dispatchTouchEvent",
                "\"type\":\"%s\",\"touchPoints\":[{\"x\":%d,\"y\":%d}]", types[event.action],
                event.point.x, event.point.y);
}

DriverOutcome devtools_point(Browser *browser, const DriverCall *call, PointerButton button,
                             const PointerEvent *events, size_t count) {
  Devtools *self = (Devtools *)browser;
  Tab *first, *tab;
  DRIVER_TRY(devtools_tab(self, call, &first));
  for (const PointerEvent *event = events; event < events + count; event++) {
    DRIVER_TRY(devtools_tab(self, call, &tab));
    if (tab != first || devtools_blocker(self)) {
      self->button_down = false;
      g_clear_pointer(&self->cargo, g_free);
      break;
    }
    if (event->action == POINTER_PAUSE) {
      DRIVER_TRY(devtools_await(self, call, nullptr));
      DRIVER_TRY(browser_pause(call, event->amount));
    } else if (button == POINTER_FINGER) {
      send_touch(self, tab, *event);
    } else if (self->cargo) {
      send_drag(self, tab, *event);
    } else {
      send_mouse(self, tab, button, *event);
    }
    if (event->action == POINTER_MOVE && self->button_down)
      DRIVER_TRY(finish_held_move(self, call));
  }
  return devtools_await(self, call, nullptr);
}

DriverOutcome devtools_type(Browser *browser, const DriverCall *call, int, const char *text,
                            Chord chord) {
  Devtools *self = (Devtools *)browser;
  Tab *tab;
  DRIVER_TRY(devtools_tab(self, call, &tab));
  if (*text)
    devtools_send(self, tab, "Input.insertText", "\"text\":%s", wire_quote(call->arena, text));
  for (const KeyEvent *event = chord.events; event < chord.events + chord.count; event++) {
    const Key *key = &event->key;
    bool types = event->down && key->text;
    devtools_send(self, tab, "Input.dispatchKeyEvent",
                  "\"type\":\"%s\",\"key\":%s,\"code\":\"%s\",\"windowsVirtualKeyCode\":%d,"
                  "\"modifiers\":%d,\"location\":%d,\"text\":%s",
                  types         ? "keyDown"
                  : event->down ? "rawKeyDown"
                                : "keyUp",
                  wire_quote(call->arena, key->name), key->code, key->number,
                  event->modifiers | (key->shifted ? MODIFIER_SHIFT : 0), key->modifier != 0,
                  wire_quote(call->arena, types ? key->text : ""));
  }
  return devtools_await(self, call, nullptr);
}
