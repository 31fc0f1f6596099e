// Diagrams in Graphviz's DOT language. A leaf state is a node and a parent is a cluster; labels are
// HTML-like tables, so that each event on an arrow has a colour and a link of its own.
#include "runtime/output/diagram.h"
#include "runtime/output/markup.h"

// report/page.css repaints these colours for a dark page, so the two must agree.
#define INK "#1f2328"
#define LINE "#59636e"
#define PAPER "#f6f8fa"
#define BORDER "#c8d1da"

#define FONT "\"Helvetica,Arial,sans-serif\""

static const struct {
  const char *text, *line, *fill;
  const char *mark; // so that colour is not the only sign
  const char *width;
} LOOKS[] = {
    [LOOK_PLAIN] = {INK, LINE, PAPER, "", "1"},
    [LOOK_FADED] = {"#8c959f", BORDER, "#ffffff", "", "1"},
    [LOOK_KEPT] = {"#0550ae", "#0969da", "#ddf4ff", "", "2"},
    [LOOK_COVERED] = {"#116329", "#1a7f37", PAPER, "✓ ", "1.2"},
    [LOOK_BLOCKED] = {"#9a6700", "#bf8700", "#fff8c5", "⊘ ", "1.2"},
    [LOOK_FAILED] = {"#cf222e", "#cf222e", "#ffebe9", "✗ ", "2.2"},
};

typedef struct {
  GString *out;
  const Diagram *diagram;
  const char *prefix; // of its nodes' names, where a picture has several models; or ""
  size_t serial;      // of the diagram in the picture
} Writer;

// Graphviz expands `\N` and the like even in an HTML-like label.
static void write_text(GString *out, const char *text) {
  g_autoptr(GString) doubled = g_string_new(text);
  g_string_replace(doubled, "\\", "\\\\", 0);
  markup_append(out, *text ? doubled->str : " ");
}

// A node's name reaches an SVG's <title>, where Graphviz lets whatever looks like an entity pass.
static void write_name_part(GString *out, const char *text) {
  for (; *text; text++)
    if (strchr("\"\\&:%", *text) || g_ascii_iscntrl(*text))
      g_string_append_printf(out, "%%%02X", *text);
    else
      g_string_append_c(out, *text);
}

// `role` tells apart the nodes that are not states: no state's name has a colon.
static void write_name(const Writer *writer, const char *name, const char *role) {
  g_string_append_c(writer->out, '"');
  write_name_part(writer->out, writer->prefix);
  g_string_append(writer->out, *writer->prefix ? ":" : "");
  write_name_part(writer->out, name);
  g_string_append_printf(writer->out, "%s\"", role);
}

static void write_rows(const Writer *writer, const Label *labels, size_t count) {
  GString *out = writer->out;
  for (const Label *label = labels; label < labels + count; label++) {
    g_string_append(out, "<tr><td align=\"left\"");
    if (writer->diagram->linked)
      g_string_append_printf(out, " href=\"#t%zu\" title=\" \"", label->transition);
    g_string_append_printf(out, "><font point-size=\"11\" color=\"%s\">%s", LOOKS[label->look].text,
                           LOOKS[label->look].mark);
    write_text(out, label->text);
    g_string_append(out, "</font></td></tr>");
  }
}

static void write_box_label(const Writer *writer, const Box *box, const char *title) {
  GString *out = writer->out;
  g_string_append_printf(out,
                         "label=<<table border=\"0\" cellspacing=\"0\" cellpadding=\"2\">"
                         "<tr><td><font color=\"%s\"><b>",
                         LOOKS[box->look].text);
  write_text(out, title);
  g_string_append(out, "</b></font></td></tr>");
  write_rows(writer, box->stays, box->stay_count);
  g_string_append(out, "</table>>");
}

static void write_box(const Writer *writer, const Box *box, int indent) {
  GString *out = writer->out;
  g_string_append_printf(out, "%*s", indent, "");
  if (box->child_count == 0) {
    write_name(writer, box->name, "");
    g_string_append(out, " [");
    write_box_label(writer, box, box->title);
    if (box->look != LOOK_PLAIN)
      g_string_append_printf(out, " color=\"%s\" fillcolor=\"%s\"", LOOKS[box->look].line,
                             LOOKS[box->look].fill);
    g_string_append_printf(out, "%s%s]\n", box->end ? " peripheries=2" : "",
                           box->modal ? " style=\"rounded,filled,dashed\"" : "");
    return;
  }
  g_string_append_printf(out, "subgraph cluster_%zu_%zu {\n%*s  style=\"rounded%s\" ",
                         writer->serial, box->number, indent, "", box->modal ? ",dashed" : "");
  write_box_label(writer, box, box->title);
  g_string_append_c(out, '\n');
  for (size_t i = 0; i < box->child_count; i++)
    write_box(writer, box->children[i], indent + 2);
  g_string_append_printf(out, "%*s}\n", indent, "");
}

// An arrow from a cluster starts at a node in it, and is cut off at the cluster's edge. Its label
// stands midway, so the node should be near the target; states tend to be drawn as they are
// declared.
static void write_source(const Writer *writer, const Box *box, const Box *target) {
  if (!box->parent) {
    write_name(writer, "", ":everywhere");
    return;
  }
  bool upwards = target && target->number < box->number;
  while (box->child_count > 0)
    box = box->children[upwards ? 0 : box->child_count - 1];
  write_name(writer, box->name, "");
}

static void write_arrow(const Writer *writer, const Arrow *arrow) {
  GString *out = writer->out;
  g_string_append(out, "  ");
  if (!arrow->to) {
    write_name(writer, arrow->from->name, ":previous");
    g_string_append(out, " [label=\"previous\" fontsize=11 fontcolor=\"" LINE
                         "\" shape=ellipse style=dotted height=0.3 margin=0.03]\n  ");
  }
  write_source(writer, arrow->from, arrow->to);
  g_string_append(out, " -> ");
  write_name(writer, (arrow->to ? arrow->to : arrow->from)->name, arrow->to ? "" : ":previous");
  g_string_append(out, " [label=<<table border=\"0\" cellspacing=\"0\" cellpadding=\"3\">");
  write_rows(writer, arrow->labels, arrow->label_count);
  g_string_append(out, "</table>>");
  if (arrow->look != LOOK_PLAIN)
    g_string_append_printf(out, " color=\"%s\" penwidth=%s", LOOKS[arrow->look].line,
                           LOOKS[arrow->look].width);
  if (arrow->from->parent && arrow->from->child_count > 0)
    g_string_append_printf(out, " ltail=cluster_%zu_%zu", writer->serial, arrow->from->number);
  g_string_append(out, arrow->app_decides ? " style=dashed]\n" : "]\n");
}

static void write_diagram(const Writer *writer) {
  GString *out = writer->out;
  const Diagram *diagram = writer->diagram;
  const Box *root = diagram->boxes[0];
  g_string_append(out, "  ");
  write_name(writer, "", ":start");
  g_string_append(out, " [shape=point width=0.14 fillcolor=\"" LINE "\"]\n");
  for (size_t i = 0; i < root->child_count; i++)
    write_box(writer, root->children[i], 2);
  const char *everywhere = diagram_everywhere(diagram);
  if (everywhere) {
    g_string_append(out, "  ");
    write_source(writer, root, nullptr);
    g_string_append(out, " [style=\"rounded,dotted\" ");
    write_box_label(writer, root, everywhere);
    g_string_append(out, "]\n");
  }
  for (size_t i = 0; i < diagram->box_count; i++) {
    if (!diagram->boxes[i]->start)
      continue;
    g_string_append(out, "  ");
    write_name(writer, "", ":start");
    g_string_append(out, " -> ");
    write_name(writer, diagram->boxes[i]->name, "");
    g_string_append_c(out, '\n');
  }
  for (size_t i = 0; i < diagram->arrow_count; i++)
    write_arrow(writer, diagram->arrows[i]);
}

void diagrams_to_dot(GString *out, const Diagram *diagrams, size_t count) {
  g_string_append(out, "digraph ");
  write_name(&(Writer){out, .prefix = ""}, count == 1 ? diagrams->boxes[0]->name : "models", "");
  g_string_append(out,
                  " {\n"
                  "  graph [compound=true newrank=true fontname=" FONT " fontsize=13 nodesep=0.4 "
                  "ranksep=0.35 pad=0.15 labeljust=l color=\"" BORDER "\"]\n"
                  "  node [shape=box style=\"rounded,filled\" fontname=" FONT " fontsize=13 "
                  "margin=\"0.14,0.06\" color=\"" LINE "\" fillcolor=\"" PAPER "\"]\n"
                  "  edge [fontname=" FONT " arrowsize=0.7 color=\"" LINE "\"]\n");
  bool crowded = false;
  for (size_t i = 0; i < count; i++)
    crowded |= diagrams[i].crowded;
  if (crowded)
    g_string_append(out, "  graph [layout=neato overlap=false sep=\"+25\" outputorder=edgesfirst]\n"
                         "  edge [len=4]\n");
  for (size_t i = 0; i < count; i++) {
    const char *name = diagrams[i].boxes[0]->name;
    if (count > 1) {
      g_string_append_printf(out, "  subgraph cluster_%zu {\n  label=<<b>", i);
      write_text(out, name);
      g_string_append(out, "</b>>\n");
    }
    write_diagram(&(Writer){out, &diagrams[i], count > 1 ? name : "", i});
    g_string_append(out, count > 1 ? "  }\n" : "");
  }
  g_string_append(out, "}\n");
}
