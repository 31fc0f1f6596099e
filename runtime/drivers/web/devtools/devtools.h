// A Chromium of mbt's own, driven over its DevTools pipe.
#pragma once

#include "runtime/drivers/web/browser.h"

DriverOutcome devtools_start(const BrowserOptions *options, const DriverCall *call,
                             Browser **browser);
