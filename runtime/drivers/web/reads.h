// The queries that are `from driver`. The page answers most. It knows nothing of tabs, and nothing
// at all while an alert blocks it, so those are answered here.
#pragma once

#include "runtime/drivers/web/page.h"

DriverOutcome web_read(Page *page, const DriverCall *call, DriverRead *reads, size_t count);

// Whether it is a call of that function, such as "dialog".
bool widget_is(Value widget, const char *selector);

// The one tab that a widget describes.
DriverOutcome web_find_tab(Browser *browser, const DriverCall *call, Value widget, BrowserTab *tab);

// Whether it is `button(name)`, in the dialog or anywhere.
bool widget_is_dialog_button(Value widget, const char *name);
