#include "runtime/drivers/web/webdriver/state.h"

#include <dlfcn.h>
#include <zip.h>

// libzip brings a cryptographic library with it, which every command would have to load. So it is
// opened only here.
#define ZIP(name) ((typeof(&zip_##name))dlsym(library, "zip_" #name))

DriverOutcome archive_encode(const DriverCall *call, const ArchiveEntry *entries, size_t count,
                             const char **encoded) {
  void *library = dlopen("libzip.so.5", RTLD_LAZY) ?: dlopen("libzip.so.4", RTLD_LAZY);
  if (!library)
    return (DriverOutcome){DRIVER_LOST, "WebDriver needs libzip, which is not installed"};
  zip_source_t *buffer = ZIP(source_buffer_create)(nullptr, 0, 0, nullptr);
  ZIP(source_keep)(buffer);
  zip_t *archive = ZIP(open_from_source)(buffer, ZIP_TRUNCATE, nullptr);
  for (const ArchiveEntry *entry = entries; entry < entries + count; entry++) {
    zip_source_t *content = ZIP(source_buffer)(archive, entry->bytes, entry->length, 0);
    ZIP(file_add)(archive, entry->name, content, ZIP_FL_ENC_UTF_8);
  }
  zip_stat_t facts;
  // It is all in memory, so only a lack of that can make it fail.
  if (ZIP(close)(archive) < 0 || ZIP(source_stat)(buffer, &facts) < 0 ||
      ZIP(source_open)(buffer) < 0)
    g_error("cannot make a zip file in memory");
  g_autofree guchar *bytes = g_malloc(facts.size);
  ZIP(source_read)(buffer, bytes, facts.size);
  ZIP(source_close)(buffer);
  ZIP(source_free)(buffer);
  *encoded = arena_adopt(call->arena, g_base64_encode(bytes, facts.size), g_free);
  return (DriverOutcome){};
}
