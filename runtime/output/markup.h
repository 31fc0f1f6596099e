// Users' text in HTML and XML.
#pragma once

#include <glib.h>

// Appends text that is safe between tags and in a quoted attribute. A character that XML cannot
// hold, even as a reference, becomes its visible picture (␛) or U+FFFD.
void markup_append(GString *out, const char *text);

// Appends ` name="text"`.
void markup_attribute(GString *out, const char *name, const char *text);
