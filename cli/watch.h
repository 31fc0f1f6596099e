// Waiting for a change to a script, to what it may read, or to an app's folder.
#pragma once

#include "base/cancel.h"

typedef struct Watch Watch;

// Changes to these paths, and under them, do not count; they are ended by null.
Watch *watch_create(const char *const *outputs, GError **error);
void watch_free(Watch *watch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Watch, watch_free)

// Watches the scripts, Lua files and tables in the folder of `path` and under it.
void watch_script(Watch *watch, const char *path);

// Watches all files in the folder and under it, but for PNG pictures.
void watch_folder(Watch *watch, const char *folder);

// The first file that has changed since the last call, to free with g_free; null if cancelled.
char *watch_wait(Watch *watch, const Cancel *cancel);
