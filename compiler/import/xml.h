// XML as a tree. Names are kept without their prefixes, and no entity is fetched or defined.
#pragma once

#include "lang/diagnostics.h"

typedef struct Element {
  const char *name;
  const char **attributes; // name, value, name, value, …, null
  const char *text;        // all that stands directly in it
  uint32_t line;
  struct Element *children, *next;
} Element;

// The root. Null after an error.
Element *xml_parse(Arena *arena, const Source *source, Diagnostics *diagnostics);

// "" if it is absent.
const char *xml_attribute(const Element *element, const char *name);

// The first child of that name, or null. `element` may be null.
const Element *xml_child(const Element *element, const char *name);

#define for_children(child, element, wanted)                                                       \
  for (const Element *child = xml_child(element, wanted); child; child = child->next)              \
    if (g_str_equal(child->name, wanted))
