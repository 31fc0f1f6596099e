#include "runtime/drivers/web/webdriver/state.h"

DriverOutcome archive_encode(const DriverCall *call, const ArchiveEntry *entries, size_t count,
                             const char **encoded) {
  g_autoptr(GError) error = nullptr;
  g_autoptr(GBytes) zip = archive_pack(entries, count, &error);
  if (!zip)
    return driver_outcome(call, DRIVER_LOST, "WebDriver cannot send a file: %s", error->message);
  char *text = g_base64_encode(g_bytes_get_data(zip, nullptr), g_bytes_get_size(zip));
  *encoded = arena_adopt(call->arena, text, g_free);
  return (DriverOutcome){};
}
