// The page sends its texts and is told which to hide, so it learns no secret that it did not have.
// It may change meanwhile, so a picture counts only if no secret is bare after it was taken either.
#include "runtime/drivers/web/veil.h"

constexpr int PICTURE_TRIES = 3;

// The page has settled as far as it will.
static DriverOutcome perform(Page *page, const DriverCall *call, Task *task) {
  DriverCall now = {call->arena, deadline_after(0), call->cancel};
  DRIVER_TRY(page_read(page, &now, task, 1));
  return task->outcome;
}

static DriverOutcome find_bare(Page *page, const DriverCall *call, Mask *secrets, Value *indexes) {
  Task texts = {"unveiled_texts"};
  DRIVER_TRY(perform(page, call, &texts));
  Value *items = nullptr;
  size_t count = 0;
  for (size_t i = 0; i < wire_length(texts.value); i++) {
    json_object *text = wire_item(texts.value, i);
    g_autofree char *masked = text ? mask_apply(secrets, json_object_get_string(text)) : nullptr;
    if (masked || !text)
      arena_push(call->arena, items, count, value_int((int64_t)i));
  }
  *indexes = value_list(items, count);
  return (DriverOutcome){};
}

static DriverOutcome take_veiled(Page *page, const DriverCall *call, Mask *secrets, bool exact,
                                 const char **picture) {
  Value bare;
  DRIVER_TRY(find_bare(page, call, secrets, &bare));
  for (int tries = 0; tries < PICTURE_TRIES; tries++) {
    DRIVER_TRY(perform(page, call, &TASK("veil", bare)));
    DRIVER_TRY(page->browser->protocol->screenshot(page->browser, call, exact, picture));
    DRIVER_TRY(find_bare(page, call, secrets, &bare));
    if (bare.count == 0)
      return (DriverOutcome){};
  }
  return driver_outcome(call, DRIVER_NOT_YET, "the page keeps showing a secret in new places");
}

DriverOutcome veiled_screenshot(Page *page, const DriverCall *call, Mask *secrets, bool exact,
                                const char **picture) {
  if (!secrets || mask_is_empty(secrets))
    return page->browser->protocol->screenshot(page->browser, call, exact, picture);
  DriverOutcome taken = take_veiled(page, call, secrets, exact, picture);
  if (taken.status > DRIVER_NOT_YET)
    return taken;
  DriverOutcome lifted = perform(page, call, &(Task){"unveil"});
  return lifted.status > DRIVER_NOT_YET ? lifted : taken;
}
