// Finding Chromium, and starting it with its DevTools pipe.
#pragma once

#include "base/process.h"
#include "runtime/drivers/web/browser.h"

// `*socket` is mbt's end of the pipe, in both directions.
DriverOutcome chromium_launch(const BrowserOptions *options, const DriverCall *call,
                              Process **process, int *socket);

// The switches that any Chromium gets, whoever starts it. Free them with g_strfreev.
char **chromium_switches(bool headed, bool as_root);

// The path of a Chromium that is not a headless shell, or null.
const char *chromium_find_full(Arena *arena);

DriverNeed chromium_need(Arena *arena);
