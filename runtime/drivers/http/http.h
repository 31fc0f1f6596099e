// The driver of `app api: http { … }`.
#pragma once

#include "runtime/drivers/driver.h"

extern const DriverKind HTTP_DRIVER;
