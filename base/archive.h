// Zip files in memory.
#pragma once

#include <glib.h>

typedef struct {
  const char *name, *bytes;
  size_t length;
} ArchiveEntry;

// Null if libzip is not installed.
GBytes *archive_pack(const ArchiveEntry *entries, size_t count, GError **error);

// One entry of a zip file, with a NUL after it. Null if it is absent, damaged or over `limit`
// bytes.
char *archive_unpack(const void *zip, size_t zip_length, const char *name, size_t limit,
                     size_t *length, GError **error);
