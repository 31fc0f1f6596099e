// Waiting for a change to a script, to what it may read, or to an app's folder.
#pragma once

#include "base/cancel.h"

typedef struct Watch Watch;

// Changes to these paths, and under them, do not count; they are ended by null.
Watch *watch_create(const char *const *outputs, GError **error);
void watch_free(Watch *watch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Watch, watch_free)

// Which changes count. Each includes those before it.
typedef enum : uint8_t {
  WATCH_SCRIPTS, // to scripts, Lua files and tables
  WATCH_IDLE,    // to any file between runs: a running app may write files of its own
  WATCH_ALL,     // to any file but a PNG picture, during a run too
} WatchScope;

// Watches the folder and all under it.
void watch_folder(Watch *watch, const char *path, WatchScope scope);

// The same for the folder that a file is in.
void watch_beside(Watch *watch, const char *path, WatchScope scope);

// Marks the end of a run. watch_wait must follow.
void watch_end_run(Watch *watch);

// The first file that has changed since the last call, to free with g_free; null if cancelled.
char *watch_wait(Watch *watch, const Cancel *cancel);
