// `mbt merge`: tests, in any format that mbt reads, folded into one model.
#include "base/wording.h"
#include "cli/console.h"
#include "cli/import.h"
#include "cli/verify.h"
#include "lang/parse.h"
#include "lang/print.h"
#include "runtime/output/generated.h"

constexpr uint32_t SHOWN_LIMIT = 10;

// False after a message.
static bool read_base(const Invocation *invocation, const Node **base) {
  const char *path = option_text(invocation, "base");
  if (!path)
    return true;
  g_autoptr(GError) error = nullptr;
  const Source *source = source_read(invocation->arena, path, &error);
  if (!source) {
    console_error(STATUS_INPUT, "cannot read %s: %s", path, error->message);
    return false;
  }
  Diagnostics diagnostics = {invocation->arena};
  for_nodes (node, parse_file(invocation->arena, source, &diagnostics)->items)
    *base = node->kind == NODE_MODEL || node->kind == NODE_EXTEND_MODEL ? node : *base;
  if (!*base && !diagnostics.error_count)
    diagnose_error(&diagnostics, (Span){source}, "`--base` needs a script with a model");
  console_diagnostics(&diagnostics);
  return !diagnostics.error_count;
}

// The sources' model, if they have one. False after a message.
static bool read_known(const Invocation *invocation, Traces *traces, const Known **known) {
  if (!traces->sources->model_count)
    return true;
  g_autoptr(GString) text = g_string_new(nullptr);
  print_node(text, sources_script(traces->sources, nullptr));
  const Program *program = compile_written(invocation, invocation->arena, text);
  if (!program)
    return false;
  const char *wanted = option_text(invocation, "model");
  const char **names = arena_new(invocation->arena, const char *, program->model_count + 1);
  for (uint32_t i = 0; i < program->model_count; i++) {
    names[i] = program->models[i]->name;
    if (wanted ? g_str_equal(wanted, names[i]) : program->model_count == 1)
      *known = known_read(traces, program->models[i]);
  }
  if (!*known && wanted)
    console_unknown("model", wanted, names);
  else if (!*known)
    console_error(STATUS_INPUT, "there are several models: choose one, as in `--model %s`",
                  names[0]);
  return *known;
}

static void describe(GString *out, const Merged *merged, const Written *written, uint32_t shown) {
  const Traces *traces = merged->traces;
  append_count(out, traces->trace_count, "test");
  g_string_append(out, merged->known ? " merged, adding " : " merged into ");
  append_count(out, written->states, "state");
  append_count(g_string_append(out, " and "), written->transitions, "transition");
  if (traces->sources->other_tests)
    append_count(g_string_append(out, "\nNot merged, as they have a table or a model: "),
                 traces->sources->other_tests, "test");
  if (merged->unplaced_checks)
    append_count(
        g_string_append(out,
                        "\nNot added to the model's own states, where they may not always hold: "),
        merged->unplaced_checks, "verification");
  if (written->doubt_count)
    g_string_append(out, "\nDoubtful, and `--verify` tries them on the app:");
  for (uint32_t i = 0; i < MIN(written->doubt_count, shown); i++)
    show_text(g_string_append(out, "\n  "), written->doubts[i], 2);
  if (written->doubt_count > shown)
    g_string_append_printf(out, "\n  and %u more, which the script lists",
                           written->doubt_count - shown);
}

static Status write_script(const Invocation *invocation, const Merged *merged, const Node *base) {
  Arena *arena = invocation->arena;
  const char *name = merged->known ? merged->known->name
                                   : option_text(invocation, "model") ?: base && base->name ? base->name->text : "App";
  Written written = merged_write(arena, merged, name, base);
  Node *file = sources_script(merged->traces->sources, written.declarations);
  g_autoptr(GString) text = g_string_new(nullptr),
                     summary = g_string_new(
                         GENERATED_COMMENT
                         " merge. Keep your changes in another file, with `extend`.\n");
  describe(summary, merged, &written, UINT32_MAX);
  node_comment(arena, file, COMMENT_ABOVE, summary->str)->blank_after = true;
  print_node(text, file);
  if (!compile_written(invocation, arena, text))
    return STATUS_INPUT;
  Status status = output_write(invocation, text);
  describe(g_string_truncate(summary, 0), merged, &written, SHOWN_LIMIT);
  import_describe_needs(g_string_append_c(summary, '\n'), &merged->traces->sources->imported,
                        SHOWN_LIMIT);
  if (status == STATUS_OK)
    fputs(summary->str, stderr);
  return status;
}

static Status merge(Invocation *invocation) {
  Arena *arena = invocation->arena;
  ImportOptions options = import_options(invocation);
  Diagnostics diagnostics = {arena};
  Sources sources = sources_read(arena, invocation->operands, &options, &diagnostics);
  console_diagnostics(&diagnostics);
  const Node *base = nullptr;
  const Known *known = nullptr;
  Traces *traces = traces_create(&sources);
  if (!import_spares_inputs(invocation, &sources.imported) || !read_base(invocation, &base) ||
      !read_known(invocation, traces, &known))
    return STATUS_INPUT;
  if (!sources.test_count && !known)
    return diagnostics.error_count ? STATUS_INPUT
                                   : console_error(STATUS_INPUT, "there is no test to merge");
  traces_read(traces, !known);
  Merged merged = merge_traces(arena, traces, known, nullptr, 0);
  Status status =
      option_flag(invocation, "verify") ? verify_merges(invocation, &merged) : STATUS_OK;
  status = status ?: write_script(invocation, &merged, base);
  return status ?: diagnostics.error_count ? STATUS_INPUT : STATUS_OK;
}

static const Option OPTIONS[] = {
    {"verify", nullptr, "try the merges on the app, and undo those that fail"},
    {"base", "FILE", "keep the names of this earlier result"},
    {"model", "NAME", "the model's name (default App); or the model to add to"},
    IMPORT_OPTIONS,
    {},
};

const Command MERGE_COMMAND = {
    .name = "merge",
    .operands = "FILE...",
    .summary = "fold tests, in any format that mbt reads, into one model",
    .example = "mbt merge app.mbt tests/ --verify -o model.mbt",
    .options = OPTIONS,
    .run = merge,
};
