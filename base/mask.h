// Secrets, and text without them. Any number of threads may use one Mask.
#pragma once

#include <glib.h>

// What stands in a secret's place.
#define MASK_TEXT "***"

typedef struct Mask Mask;

Mask *mask_create();
void mask_free(Mask *mask);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Mask, mask_free)

void mask_add(Mask *mask, const char *secret);
bool mask_is_empty(Mask *mask);

// A copy of `text` without the secrets, to free with g_free; or null if it holds none. A secret is
// found in either letter case; with any of its characters escaped as in a URL, JSON, a script or
// HTML; inside base64; by its first half or so; and where its start is all that is left before a
// "…".
char *mask_apply(Mask *mask, const char *text);
