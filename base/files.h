// Files that are written whole or not at all, and paths between files.
#pragma once

#include <glib.h>

// Replaces the file, or creates it and its folders. A symbolic link is followed and the file's
// permissions are kept; a device or a pipe is written to in place. The error does not repeat the
// path.
bool file_write(const char *path, const char *bytes, size_t length, GError **error);

// The same, a piece at a time. Only draft_commit changes the file, and only it reports an error.
typedef struct Draft Draft;

[[gnu::returns_nonnull]] Draft *draft_open(const char *path);
void draft_append(Draft *draft, const char *bytes, size_t length);
bool draft_commit(Draft *draft, GError **error);
void draft_free(Draft *draft);

// Whether both paths exist and lead to one file.
bool file_same(const char *a, const char *b);

// The way from `folder` to `path`. Neither has to exist. Free it with g_free.
char *path_relative(const char *folder, const char *path);
