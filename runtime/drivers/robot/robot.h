// The driver whose steps are the keywords of Robot Framework.
#pragma once

#include "runtime/drivers/driver.h"

extern const DriverKind ROBOT_DRIVER;

// What a keyword of Robot's is given for a value. A duration gets its unit, or it would be seconds.
Value robot_argument(Arena *arena, const Member *parameter, Value value);
