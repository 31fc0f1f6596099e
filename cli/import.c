// `mbt import`: other tools' tests and models, as one script.
#include "cli/import.h"

#include "base/wording.h"
#include "cli/console.h"
#include "lang/print.h"
#include "runtime/output/generated.h"

constexpr uint32_t SHOWN_LIMIT = 10;

static void describe_place(GString *out, const char *name, Span span) {
  show_text(out, name, 8);
  g_string_append(out, "  (");
  show_text(out, span.source->path, 8);
  g_string_append_printf(out, ":%u)\n", source_line(span.source, span.start));
}

static void describe_rest(GString *out, uint32_t count, uint32_t shown) {
  if (count > shown)
    g_string_append_printf(out, "        and %u more: `--summary` lists all\n", count - shown);
}

static void describe_gaps(GString *out, const Imported *imported, uint32_t shown) {
  uint64_t total = 0;
  for (uint32_t i = 0; i < imported->gap_count; i++)
    total += imported->gaps[i].count;
  if (!total)
    return;
  append_count(out, total, "step");
  g_string_append(out, total == 1 ? " has no translation, and fails when run:\n"
                                  : " have no translation, and fail when run:\n");
  for (const Gap *gap = imported->gaps; gap < imported->gaps + MIN(imported->gap_count, shown);
       gap++) {
    g_string_append_printf(out, "%6u  ", gap->count);
    describe_place(out, gap->name, gap->span);
  }
  describe_rest(out, imported->gap_count, shown);
}

static void describe_variables(GString *out, const Imported *imported, uint32_t shown) {
  if (imported->variable_count)
    g_string_append(out, "A run takes these from the environment:\n");
  for (uint32_t i = 0; i < MIN(imported->variable_count, shown); i++)
    describe_place(g_string_append(out, "        "), imported->variables[i].name,
                   imported->variables[i].span);
  describe_rest(out, imported->variable_count, shown);
}

void import_describe_needs(GString *out, const Imported *imported, uint32_t shown) {
  describe_gaps(out, imported, shown);
  describe_variables(out, imported, shown);
}

static void describe(GString *out, const Imported *imported, uint32_t shown) {
  const struct {
    uint32_t count;
    const char *noun;
  } parts[] = {{imported->test_count, "test"},
               {imported->keyword_count, "keyword"},
               {imported->model_count, "model"}};
  for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
    if (parts[i].count || (i == 0 && !imported->model_count))
      append_count(g_string_append(out, out->len ? ", " : ""), parts[i].count, parts[i].noun);
  append_count(g_string_append(out, " from "), imported->path_count - imported->unrelated_count,
               "file");
  g_string_append_c(out, '\n');
  if (imported->gui_calls) {
    append_number(out, imported->native_gui_calls);
    append_count(g_string_append(out, " of "), imported->gui_calls, "GUI call");
    g_string_append_printf(out, " run natively (%u%%)\n",
                           (unsigned)(100ULL * imported->native_gui_calls / imported->gui_calls));
  }
  import_describe_needs(out, imported, shown);
}

static Status write_script(Invocation *invocation, const Imported *imported) {
  Comment *header =
      node_comment(invocation->arena, imported->file, COMMENT_ABOVE,
                   GENERATED_COMMENT " import. Take this line out to keep changes of your own.");
  header->blank_after = true;
  g_autoptr(GString) text = g_string_new(nullptr);
  print_node(text, imported->file);
  return output_write(invocation, text);
}

ImportOptions import_options(const Invocation *invocation) {
  char *folder = g_path_get_dirname(invocation->output ?: ".");
  return (ImportOptions){arena_adopt(invocation->arena, folder, g_free),
                         option_flag(invocation, "through-robot"),
                         option_flag(invocation, "plain-passwords")};
}

bool import_spares_inputs(const Invocation *invocation, const Imported *imported) {
  for (uint32_t i = 0; i < imported->path_count; i++)
    if (!output_allowed(invocation, imported->paths[i]))
      return false;
  return true;
}

static Status import(Invocation *invocation) {
  ImportOptions options = import_options(invocation);
  Diagnostics diagnostics = {invocation->arena};
  Imported imported = import_paths(invocation->arena, invocation->operands, &options, &diagnostics);
  console_diagnostics(&diagnostics);
  if (!import_spares_inputs(invocation, &imported))
    return STATUS_INPUT;
  bool empty = !imported.test_count && !imported.keyword_count && !imported.model_count;
  if (empty && diagnostics.error_count)
    return STATUS_INPUT;
  g_autoptr(GString) summary = g_string_new(nullptr);
  bool only_summary = option_flag(invocation, "summary");
  describe(summary, &imported, only_summary ? UINT32_MAX : SHOWN_LIMIT);
  Status status =
      only_summary ? output_write(invocation, summary) : write_script(invocation, &imported);
  if (status == STATUS_OK && !only_summary)
    fprintf(stderr, "%s%s", diagnostics.count ? "\n" : "", summary->str);
  return status == STATUS_OK && diagnostics.error_count ? STATUS_INPUT : status;
}

static const Option OPTIONS[] = {
    {"summary", nullptr, "write no script; list all that has no translation"},
    IMPORT_OPTIONS,
    {},
};

const Command IMPORT_COMMAND = {
    .name = "import",
    .operands = "FILE...",
    .summary = "translate other tools' tests and models, from files or folders",
    .example = "mbt import tests/ -o imported.mbt",
    .options = OPTIONS,
    .run = import,
};
