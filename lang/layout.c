// The layout is one string, which is the output as if all were flat, and a list of marks in it. A
// group's flat width is then a difference of two positions, and laying out is one pass over the
// marks. To see whether something fits, it looks ahead only to the next break.
#include "lang/layout.h"

#include "lang/source.h"

static constexpr int INDENT = 2;

typedef enum : uint8_t {
  MARK_OPEN,
  MARK_CLOSE,
  MARK_COMMA,
  MARK_BLANK,
  MARK_COMMENT,
  MARK_BREAK,
  MARK_LAST_BREAK,
  MARK_WRAP,
} MarkKind;

typedef struct {
  MarkKind kind;
  GroupKind group;
  bool forced;       // an OPEN: the group cannot be flat
  uint32_t partner;  // an OPEN: its CLOSE; and until that comes, the OPEN around it
  size_t start, end; // the text that it stands for: a break's flat form, or a comment
  size_t column;     // of `start`, were all on one line
} Mark;

struct Layout {
  GString *text;
  GArray *marks;
  size_t measured, column; // `column` is that of the offset `measured`
  uint32_t open;           // the innermost group
  int unbroken;            // how many groups are open, from the outermost GROUP_UNBROKEN on
};

static size_t text_width(const char *text, size_t length) {
  size_t width = 0;
  for (const char *end = text + length; text < end;) {
    if ((unsigned char)*text < 0x80) {
      text++;
      width++;
      continue;
    }
    Character character = character_at(text);
    text += character.length;
    width += g_unichar_iszerowidth(character.code) ? 0 : 1 + g_unichar_iswide(character.code);
  }
  return width;
}

static Mark *mark_at(const Layout *layout, uint32_t index) {
  return &g_array_index(layout->marks, Mark, index);
}

static void add_mark(Layout *layout, MarkKind kind, const char *text) {
  size_t start = layout->text->len;
  if (*text)
    g_string_append(layout->text, text);
  if (layout->unbroken)
    return;
  layout->column += text_width(layout->text->str + layout->measured, start - layout->measured);
  layout->measured = kind == MARK_COMMENT ? layout->text->len : start;
  Mark mark = {kind, .start = start, .end = layout->text->len, .column = layout->column};
  g_array_append_val(layout->marks, mark);
}

Layout *layout_create() {
  Layout *layout = g_new0(Layout, 1);
  layout->text = g_string_new(nullptr);
  layout->marks = g_array_new(false, false, sizeof(Mark));
  layout_open(layout, GROUP_BODY);
  layout_force(layout);
  return layout;
}

bool layout_is_unbroken(const Layout *layout) {
  return layout->unbroken;
}

GString *layout_text(Layout *layout) {
  return layout->text;
}

void layout_open(Layout *layout, GroupKind kind) {
  if (layout->unbroken || kind == GROUP_UNBROKEN) {
    layout->unbroken++;
    return;
  }
  add_mark(layout, MARK_OPEN, "");
  Mark *open = mark_at(layout, layout->marks->len - 1);
  open->group = kind;
  open->partner = layout->open;
  layout->open = layout->marks->len - 1;
}

void layout_close(Layout *layout) {
  if (layout->unbroken) {
    layout->unbroken--;
    return;
  }
  add_mark(layout, MARK_CLOSE, "");
  Mark *open = mark_at(layout, layout->open);
  layout->open = open->partner;
  open->partner = layout->marks->len - 1;
  mark_at(layout, layout->open)->forced |= open->forced;
}

void layout_force(Layout *layout) {
  mark_at(layout, layout->open)->forced |= !layout->unbroken;
}

void layout_break(Layout *layout, const char *flat) {
  add_mark(layout, MARK_BREAK, flat);
}

void layout_last_break(Layout *layout, const char *flat) {
  add_mark(layout, MARK_LAST_BREAK, flat);
}

void layout_wrap(Layout *layout) {
  add_mark(layout, MARK_WRAP, " ");
}

void layout_trailing_comma(Layout *layout) {
  add_mark(layout, MARK_COMMA, "");
}

void layout_blank_line(Layout *layout) {
  layout_force(layout);
  add_mark(layout, MARK_BLANK, "");
}

void layout_comment(Layout *layout, const char *text) {
  layout_force(layout);
  add_mark(layout, MARK_COMMENT, layout->unbroken ? "" : text);
}

// A broken group.
typedef struct {
  size_t base, indent; // of its last line, and of those before
  size_t statements;   // the indentation in the innermost GROUP_BODY
} Group;

typedef struct {
  size_t line, offset, column; // where the code before it ends
  const Mark *mark;
} Remark;

typedef struct {
  const Layout *layout;
  GString *out;
  GArray *groups, *remarks;
  size_t copied;               // of the layout's text
  size_t line, column, indent; // the current line's
  int owed;                    // line breaks that are written once text follows
} Page;

static Group innermost(const Page *page) {
  return g_array_index(page->groups, Group, page->groups->len - 1);
}

static void write_text(Page *page, const char *text, size_t length) {
  if (!length)
    return;
  if (page->owed) {
    for (; page->owed && page->out->len; page->owed--, page->line++)
      g_string_append_c(page->out, '\n');
    for (size_t i = 0; i < page->indent; i++)
      g_string_append_c(page->out, ' ');
    page->owed = 0;
  }
  g_string_append_len(page->out, text, length);
  page->column += text_width(text, length);
}

static void copy_to(Page *page, size_t offset) {
  write_text(page, page->layout->text->str + page->copied, offset - page->copied);
  page->copied = offset;
}

// Whether all from `start` to `end`, and on to the next break, fits on this line.
static bool fits(const Page *page, const Mark *start, const Mark *end) {
  const Mark *last = mark_at(page->layout, page->layout->marks->len - 1);
  size_t room = LINE_WIDTH - MIN(page->column, (size_t)LINE_WIDTH), comma = 0;
  for (; end < last && end->kind < MARK_BREAK && end->column - start->column <= room; end++)
    comma |= end->kind == MARK_COMMA;
  return end->column - start->column + comma <= room;
}

static bool wrap_fits(const Page *page, const Mark *wrap) {
  const Mark *end = wrap + 1;
  for (; end->kind == MARK_OPEN; end = mark_at(page->layout, end->partner) + 1)
    if (end->forced)
      return false;
  return fits(page, wrap, end);
}

static void open_group(Page *page, GroupKind kind) {
  Group group = innermost(page);
  group.base = kind == GROUP_BODY ? group.statements : page->indent;
  group.indent = group.base + (kind == GROUP_CONTINUATION ? 2 * INDENT
                               : kind == GROUP_ALIGNED    ? 0
                                                          : INDENT);
  if (kind == GROUP_BODY)
    group.statements = group.indent;
  g_array_append_val(page->groups, group);
}

static void start_line(Page *page, const Mark *mark) {
  Group group = innermost(page);
  page->column = page->indent = mark->kind == MARK_LAST_BREAK ? group.base : group.indent;
  page->owed = MAX(page->owed, 1);
  page->copied = mark->end;
}

// Returns the last mark that it has dealt with.
static const Mark *take_mark(Page *page, const Mark *mark) {
  copy_to(page, mark->start);
  switch (mark->kind) {
  case MARK_OPEN: {
    const Mark *close = mark_at(page->layout, mark->partner);
    bool after_break = mark->group == GROUP_BODY && page->indent > innermost(page).statements;
    if (!mark->forced && !after_break && fits(page, mark, close))
      return close;
    open_group(page, mark->group);
    break;
  }
  case MARK_CLOSE:
    g_array_set_size(page->groups, page->groups->len - 1);
    break;
  case MARK_COMMA:
    write_text(page, ",", 1);
    break;
  case MARK_BLANK:
    page->owed = 2;
    break;
  case MARK_COMMENT:
    g_array_append_vals(page->remarks, &(Remark){page->line, page->out->len, page->column, mark},
                        1);
    page->copied = mark->end;
    break;
  case MARK_WRAP:
  case MARK_BREAK:
  case MARK_LAST_BREAK:
    if (mark->kind != MARK_WRAP || !wrap_fits(page, mark))
      start_line(page, mark);
  }
  return mark;
}

static size_t remark_width(const Page *page, const Remark *remark) {
  return 3 + text_width(page->layout->text->str + remark->mark->start,
                        remark->mark->end - remark->mark->start);
}

// Comments on neighbouring lines share a column, for as long as all of them then fit.
static void merge_remarks(const Page *page, GString *out) {
  const Remark *remarks = (Remark *)page->remarks->data;
  size_t copied = 0;
  for (size_t first = 0, end; first < page->remarks->len; first = end) {
    size_t column = remarks[first].column, width = remark_width(page, &remarks[first]);
    for (end = first + 1; end < page->remarks->len; end++) {
      width = MAX(width, remark_width(page, &remarks[end]));
      if (remarks[end].line != remarks[end - 1].line + 1 ||
          MAX(column, remarks[end].column) + width > LINE_WIDTH)
        break;
      column = MAX(column, remarks[end].column);
    }
    for (const Remark *remark = remarks + first; remark < remarks + end; remark++) {
      g_string_append_len(out, page->out->str + copied, remark->offset - copied);
      copied = remark->offset;
      g_string_append_printf(out, "%*s  #", (int)(column - remark->column), "");
      g_string_append_len(out, page->layout->text->str + remark->mark->start,
                          remark->mark->end - remark->mark->start);
    }
  }
  g_string_append_len(out, page->out->str + copied, page->out->len - copied);
}

void layout_finish(Layout *layout, GString *out) {
  layout_close(layout);
  g_autoptr(GString) code = g_string_sized_new(layout->text->len);
  g_autoptr(GArray) groups = g_array_new(false, true, sizeof(Group));
  g_autoptr(GArray) remarks = g_array_new(false, false, sizeof(Remark));
  g_array_set_size(groups, 1); // the outermost, which does not indent
  Page page = {layout, code, groups, remarks};
  const Mark *end = mark_at(layout, layout->marks->len);
  for (const Mark *mark = mark_at(layout, 1); mark < end; mark++)
    mark = take_mark(&page, mark);
  merge_remarks(&page, out);
  g_string_free(layout->text, true);
  g_array_unref(layout->marks);
  g_free(layout);
}
