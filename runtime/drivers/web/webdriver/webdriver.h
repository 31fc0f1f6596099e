// Any browser, driven over W3C WebDriver: through a server that mbt starts, or on a grid.
#pragma once

#include "runtime/drivers/web/browser.h"

// The settings of the same names. Each may be null.
typedef struct {
  const char *server, *grid;
  Value capabilities;
} WebDriverOptions;

// Whether the settings ask for something that DevTools cannot drive.
bool webdriver_is_wanted(const BrowserOptions *options, const WebDriverOptions *remote);

DriverOutcome webdriver_start(const BrowserOptions *options, const WebDriverOptions *remote,
                              const DriverCall *call, Browser **browser);

DriverNeed firefox_need(Arena *arena);
DriverNeed geckodriver_need(Arena *arena);
