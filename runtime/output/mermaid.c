// Diagrams as Mermaid's state diagrams, which GitHub and GitLab draw in Markdown. States get
// numbered ids, since Mermaid's own words (`state`, `note`, `default`) cannot be quoted.
#include "runtime/output/diagram.h"

typedef struct {
  GString *out;
  const Diagram *diagram;
  size_t first; // the id of its first box
} Writer;

// All that Mermaid, Markdown or HTML might read is written as Mermaid's `#60;`. An underscore
// inside a word is no emphasis; `direction` is a statement wherever it stands on a line.
static void write_text(GString *out, const char *text) {
  for (const char *at = text; *at; at++) {
    bool inner = *at == '_' && at > text && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[1]);
    bool plain = inner || g_ascii_isalnum(*at) || (*at & 0x80) || strchr(" ,.=+?!/()'", *at);
    if (plain && g_ascii_strncasecmp(at, "direction", strlen("direction")) != 0)
      g_string_append_c(out, *at);
    else
      g_string_append_printf(out, "#%d;", *at);
  }
}

// Mermaid cannot colour an arrow, so what a sub-model keeps is bold.
static void write_labels(GString *out, const Label *labels, size_t count) {
  for (size_t i = 0; i < count; i++) {
    bool kept = labels[i].look == LOOK_KEPT;
    g_string_append_printf(out, "%s%s", i > 0 ? "<br>" : "", kept ? "<b>" : "");
    write_text(out, labels[i].text);
    g_string_append(out, kept ? "</b>" : "");
  }
}

static void write_state(const Writer *writer, size_t number, const char *suffix, const char *title,
                        int indent) {
  g_string_append_printf(writer->out, "%*sstate \"", indent, "");
  write_text(writer->out, title);
  g_string_append_printf(writer->out, "\" as s%zu%s", writer->first + number, suffix);
}

static void write_stays(const Writer *writer, const Box *box, int indent) {
  if (box->stay_count == 0)
    return;
  g_string_append_printf(
      writer->out,
      box->parent && box->child_count > 0 ? "%*snote right of s%zu : " : "%*ss%zu : ", indent, "",
      writer->first + box->number);
  write_labels(writer->out, box->stays, box->stay_count);
  g_string_append_c(writer->out, '\n');
}

static void write_box(const Writer *writer, const Box *box, int indent) {
  write_state(writer, box->number, "", box->title, indent);
  g_string_append(writer->out, box->child_count > 0 ? " {\n" : "\n");
  for (size_t i = 0; i < box->child_count; i++)
    write_box(writer, box->children[i], indent + 2);
  if (box->child_count > 0)
    g_string_append_printf(writer->out, "%*s}\n", indent, "");
  write_stays(writer, box, indent);
}

static void write_arrow(const Writer *writer, const Arrow *arrow, int indent) {
  GString *out = writer->out;
  if (!arrow->to) {
    write_state(writer, arrow->from->number, "_previous", "previous", indent);
    g_string_append_c(out, '\n');
  }
  g_string_append_printf(
      out, "%*ss%zu --> s%zu%s : ", indent, "", writer->first + arrow->from->number,
      writer->first + (arrow->to ? arrow->to : arrow->from)->number, arrow->to ? "" : "_previous");
  write_labels(out, arrow->labels, arrow->label_count);
  g_string_append_c(out, '\n');
}

static void write_diagram(const Writer *writer, int indent) {
  GString *out = writer->out;
  const Diagram *diagram = writer->diagram;
  const Box *root = diagram->boxes[0];
  for (size_t i = 0; i < root->child_count; i++)
    write_box(writer, root->children[i], indent);
  const char *everywhere = diagram_everywhere(diagram);
  if (everywhere) {
    write_state(writer, 0, "\n", everywhere, indent);
    write_stays(writer, root, indent);
  }
  for (size_t i = 0; i < diagram->box_count; i++)
    if (diagram->boxes[i]->start)
      g_string_append_printf(out, "%*s[*] --> s%zu\n", indent, "", writer->first + i);
  for (size_t i = 0; i < diagram->arrow_count; i++)
    write_arrow(writer, diagram->arrows[i], indent);
  for (size_t i = 0; i < diagram->box_count; i++) {
    const Box *box = diagram->boxes[i];
    if (box->end && box->child_count == 0)
      g_string_append_printf(out, "%*ss%zu --> [*]\n", indent, "", writer->first + i);
    if (box->look == LOOK_KEPT)
      g_string_append_printf(out, "%*sclass s%zu kept\n", indent, "", writer->first + i);
  }
}

static bool keeps_any(const Diagram *diagram) {
  for (size_t i = 0; i < diagram->box_count; i++)
    if (diagram->boxes[i]->look == LOOK_KEPT)
      return true;
  return false;
}

void diagrams_to_mermaid(GString *out, const Diagram *diagrams, size_t count) {
  g_string_append(out, "stateDiagram-v2\n");
  if (keeps_any(diagrams))
    g_string_append(out,
                    "  classDef kept fill:#ddf4ff,stroke:#0969da,stroke-width:2px,color:#0550ae\n");
  Writer writer = {out};
  for (size_t i = 0; i < count; i++) {
    writer.diagram = &diagrams[i];
    if (count > 1) {
      write_state(&writer, 0, "_model {\n", diagrams[i].boxes[0]->name, 2);
    }
    write_diagram(&writer, count > 1 ? 4 : 2);
    g_string_append(out, count > 1 ? "  }\n" : "");
    writer.first += diagrams[i].box_count;
  }
}
