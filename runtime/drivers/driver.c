#include "runtime/drivers/driver.h"

#include "runtime/drivers/http/http.h"
#include "runtime/drivers/robot/robot.h"
#include "runtime/drivers/web/web.h"

const DriverKind *const driver_kinds[] = {&WEB_DRIVER, &HTTP_DRIVER, &ROBOT_DRIVER, nullptr};

const DriverKind *driver_kind(const char *name) {
  for (const DriverKind *const *kind = driver_kinds; *kind; kind++)
    if (g_str_equal((*kind)->name, name))
      return *kind;
  return nullptr;
}

DriverOutcome driver_outcome(const DriverCall *call, DriverStatus status, const char *format, ...) {
  va_list values;
  va_start(values);
  const char *reason = arena_vprintf(call->arena, format, values);
  va_end(values);
  return (DriverOutcome){status, reason};
}
