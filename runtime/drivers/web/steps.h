// The keywords that are `from driver`.
#pragma once

#include "runtime/drivers/web/page.h"

// Relative addresses are taken from `base_url`, which may be null.
DriverOutcome web_act(Page *page, const DriverCall *call, const char *base_url, const Routine *step,
                      const Value *arguments);

DriverOutcome web_await_change(Page *page, const DriverCall *call);
