// `mbt report`: journals in, one report out.
#include "cli/report.h"

#include "base/wording.h"
#include "cli/console.h"
#include "runtime/output/report/formats.h"
#include "runtime/run/journal.h"

static Status check_folder(const char *folder) {
  g_autofree char *clash = formats_clash(folder);
  if (!clash)
    return STATUS_OK;
  console_error(STATUS_INPUT, "the report would replace %s, which mbt did not write", clash);
  console_hint("choose another folder");
  return STATUS_INPUT;
}

static Status read_folder(Results *results, const char *folder) {
  const char *journal =
      g_file_test(folder, G_FILE_TEST_IS_REGULAR)
          ? folder
          : arena_adopt(results->arena, g_build_filename(folder, JOURNAL_NAME, nullptr), g_free);
  g_autoptr(GError) error = nullptr;
  if (results_read(results, journal, &error))
    return STATUS_OK;
  console_error(STATUS_INPUT, "cannot read %s: %s", journal, error->message);
  if (!g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_EXIST))
    console_hint("name the folders that `mbt run --report DIR` wrote");
  return STATUS_INPUT;
}

static Status write_folder(const Results *results, const char *folder) {
  g_autoptr(GError) error = nullptr;
  return formats_write(results, folder, &error)
             ? STATUS_OK
             : console_error(output_status(error), "%s", error->message);
}

Status report_begin(const char *folder) {
  Status status = check_folder(folder);
  if (status == STATUS_OK)
    formats_remove(folder);
  return status;
}

Status report_write(const char *folder) {
  g_autoptr(Arena) arena = arena_create();
  Results *results = results_create(arena);
  if (read_folder(results, folder) != STATUS_OK)
    return STATUS_ENVIRONMENT;
  results_finish(results, false);
  return write_folder(results, folder);
}

static void summarize(GString *out, json_object *summary) {
  for_json (cause, json_get(summary, "causes")) {
    json_object *place = json_item(json_get(cause, "places"), 0);
    if (place)
      g_string_append_printf(out, "%s:%.0f: ", json_get_text(place, "file"),
                             json_get_number(place, "line"));
    g_string_append_printf(out, "%s (", json_get_text(cause, "message"));
    append_count(out, json_count(json_get(cause, "tests")), "test");
    g_string_append(out, ")\n");
  }
  g_string_append_printf(out, "%.0f passed, %.0f failed", json_get_number(summary, "passed"),
                         json_get_number(summary, "failed"));
  for (const char *const *status = WORDS("inconclusive", "lost", "interrupted"); *status; status++)
    if (json_get_number(summary, *status) > 0)
      g_string_append_printf(out, ", %.0f %s", json_get_number(summary, *status), *status);
  g_string_append(out, " in ");
  append_count(out, json_count(json_get(summary, "runs")), "run");
  g_string_append_c(out, '\n');
}

static Status announce(json_object *summary, const char *folder) {
  for_json (problem, json_get(summary, "problems")) {
    console_error(STATUS_ENVIRONMENT, "%s", json_get_text(problem, "message"));
    if (json_get(problem, "hint"))
      console_hint("%s", json_get_text(problem, "hint"));
  }
  g_autoptr(GString) text = g_string_new(nullptr);
  summarize(text, summary);
  fputs(text->str, stdout);
  if (folder) {
    g_autofree char *page = g_build_filename(folder, PAGE_FORMAT.file, nullptr);
    printf("Report: %s\n", page);
  }
  return json_has_text(summary, "status", "passed")   ? STATUS_OK
         : json_has_text(summary, "status", "failed") ? STATUS_FAILED
                                                      : STATUS_ENVIRONMENT;
}

static Status report(Invocation *invocation) {
  const char *const *inputs = invocation->operands;
  const char *folder = invocation->output ? invocation->output : option_text(invocation, "report");
  if (!folder && !inputs[1] && g_file_test(inputs[0], G_FILE_TEST_IS_DIR))
    folder = inputs[0];
  Results *results = results_create(invocation->arena);
  Status status = folder ? check_folder(folder) : STATUS_OK;
  for (; status == STATUS_OK && *inputs; inputs++)
    status = read_folder(results, *inputs);
  if (status != STATUS_OK)
    return status;
  results_finish(results, true);
  status = folder ? write_folder(results, folder) : STATUS_OK;
  return status == STATUS_OK ? announce(results->summary, folder) : status;
}

static const Option OPTIONS[] = {
    {"report", "DIR", "the same as `-o`, under the name that `mbt run` has for it"},
    {},
};

const Command REPORT_COMMAND = {
    .name = "report",
    .operands = "DIR...",
    .summary = "merge the results of shards, or of any runs, into one report",
    .example = "mbt report shard-1 shard-2 -o report",
    .output = "write the report into this folder; a single DIR is its own default",
    .options = OPTIONS,
    .run = report,
};
