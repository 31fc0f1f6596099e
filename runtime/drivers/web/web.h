// The driver of `app web { … }`.
#pragma once

#include "runtime/drivers/driver.h"

extern const DriverKind WEB_DRIVER;
