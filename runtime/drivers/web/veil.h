// Screenshots that show no secret.
#pragma once

#include "base/mask.h"
#include "runtime/drivers/web/page.h"

// As BrowserProtocol.screenshot, with a grey box over each field and passage that holds a secret,
// and over each frame of another origin, which cannot be read. `secrets` may be null.
DriverOutcome veiled_screenshot(Page *page, const DriverCall *call, Mask *secrets, bool exact,
                                const char **picture);
