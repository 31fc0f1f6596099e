#include "base/archive.h"

#include <dlfcn.h>
#include <zip.h>

// libzip brings a cryptographic library with it, which every command would have to load. So it is
// opened only here.
#define ZIP(name) ((typeof(&zip_##name))dlsym(library, "zip_" #name))

static void *refuse(GError **error, const char *reason) {
  g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, reason);
  return nullptr;
}

static void *open_library(GError **error) {
  return dlopen("libzip.so.5", RTLD_LAZY)
             ?: dlopen("libzip.so.4", RTLD_LAZY) ?: refuse(error, "libzip is not installed");
}

GBytes *archive_pack(const ArchiveEntry *entries, size_t count, GError **error) {
  void *library = open_library(error);
  if (!library)
    return nullptr;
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
  void *bytes = g_malloc(facts.size);
  ZIP(source_read)(buffer, bytes, facts.size);
  ZIP(source_close)(buffer);
  ZIP(source_free)(buffer);
  return g_bytes_new_take(bytes, facts.size);
}

static char *read_entry(void *library, zip_t *archive, const char *name, size_t limit,
                        size_t *length, GError **error) {
  zip_stat_t facts;
  if (ZIP(stat)(archive, name, ZIP_FL_NOCASE, &facts) < 0)
    return refuse(error, "it is missing");
  if (facts.size > limit)
    return refuse(error, "it is too large");
  zip_file_t *file = ZIP(fopen_index)(archive, facts.index, 0);
  if (!file)
    return refuse(error, ZIP(strerror)(archive));
  g_autofree char *bytes = g_malloc0(facts.size + 1);
  // The checksum is compared only by a read at the end.
  bool whole = ZIP(fread)(file, bytes, facts.size) == (zip_int64_t)facts.size &&
               ZIP(fread)(file, bytes + facts.size, 1) == 0;
  ZIP(fclose)(file);
  *length = facts.size;
  return whole ? g_steal_pointer(&bytes) : refuse(error, "it is damaged");
}

char *archive_unpack(const void *zip, size_t zip_length, const char *name, size_t limit,
                     size_t *length, GError **error) {
  void *library = open_library(error);
  if (!library)
    return nullptr;
  zip_source_t *buffer = ZIP(source_buffer_create)(zip, zip_length, 0, nullptr);
  zip_t *archive = ZIP(open_from_source)(buffer, ZIP_RDONLY, nullptr);
  if (!archive) {
    ZIP(source_free)(buffer);
    return refuse(error, "this is not a whole zip file");
  }
  char *bytes = read_entry(library, archive, name, limit, length, error);
  ZIP(discard)(archive);
  return bytes;
}
