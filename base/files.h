// Files that are written whole or not at all, and paths between files.
#pragma once

#include <glib.h>

// Replaces the file, or creates it and its folders. A symbolic link is followed and the file's
// permissions are kept; a device or a pipe is written to in place. The error does not repeat the
// path.
bool file_write(const char *path, const char *bytes, size_t length, GError **error);

// Whether both paths exist and lead to one file.
bool file_same(const char *a, const char *b);

// The way from `folder` to `path`. Neither has to exist. Free it with g_free.
char *path_relative(const char *folder, const char *path);
