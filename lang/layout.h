// Fits text into lines. The printer describes its output as text, breaks and nested groups; a group
// is laid out flat if that fits, and otherwise each of its own breaks starts a line.
#pragma once

#include <glib.h>

constexpr int LINE_WIDTH = 100;

typedef struct Layout Layout;

typedef enum {
  GROUP_BODY,         // indents from the start of its statement; broken if its heading is
  GROUP_BRACKETS,     // indents from the line on which it opens
  GROUP_CONTINUATION, // likewise, and twice as far
  GROUP_ALIGNED,      // does not indent from there
  GROUP_UNBROKEN,     // flat, with all that it holds and without comments, whatever its width
} GroupKind;

Layout *layout_create();

// Whether a GROUP_UNBROKEN is open.
bool layout_is_unbroken(const Layout *layout);

// Appends the lines, and frees the layout.
void layout_finish(Layout *layout, GString *out);

// Where text is appended. It must hold no line break.
GString *layout_text(Layout *layout);

void layout_open(Layout *layout, GroupKind kind);
void layout_close(Layout *layout);

// Breaks the innermost group, and so all that are around it.
void layout_force(Layout *layout);

// A new line if the group is broken, and else `flat`.
void layout_break(Layout *layout, const char *flat);

// The same, before a closing bracket: the line is not indented.
void layout_last_break(Layout *layout, const char *flat);

// A space; or a new line if what follows, up to the group's next break, does not fit.
void layout_wrap(Layout *layout);

// A comma, if the group is broken.
void layout_trailing_comma(Layout *layout);

// Right after a break: leaves a line empty.
void layout_blank_line(Layout *layout);

// `#text` at the end of this line, in one column with those of the lines around it. A break must
// follow.
void layout_comment(Layout *layout, const char *text);
