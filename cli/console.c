#include "cli/console.h"

#include "base/files.h"
#include "runtime/output/generated.h"
#include "runtime/output/json.h"

#include <errno.h>
#include <unistd.h>

constexpr size_t LISTED_NAME_LIMIT = 20;

bool console_colour(FILE *stream) {
  const char *refusal = g_getenv("NO_COLOR");
  return isatty(fileno(stream)) && !(refusal && *refusal) &&
         g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

[[gnu::format(printf, 4, 0)]] static void say(const char *lead, const char *label, int colour,
                                              const char *format, va_list values) {
  g_autofree char *message = g_strdup_vprintf(format, values);
  if (console_colour(stderr))
    fprintf(stderr, "%s\033[1;%dm%s:\033[0m %s\n", lead, colour, label, message);
  else
    fprintf(stderr, "%s%s: %s\n", lead, label, message);
}

Status console_error(Status status, const char *format, ...) {
  va_list values;
  va_start(values, format);
  say("mbt: ", "error", 31, format, values);
  va_end(values);
  return status;
}

void console_hint(const char *format, ...) {
  va_list values;
  va_start(values, format);
  say("  ", "hint", 36, format, values);
  va_end(values);
}

Status console_unknown(const char *kind, const char *written, const char *const *names) {
  console_error(STATUS_INPUT, "there is no %s `%s`", kind, written);
  Spelling spelling = {.written = written};
  g_autoptr(GString) list = g_string_new(nullptr);
  for (size_t i = 0; names[i]; i++) {
    spelling_consider(&spelling, names[i]);
    if (i < LISTED_NAME_LIMIT)
      g_string_append_printf(list, "%s`%s`", i == 0 ? "" : names[i + 1] ? ", " : " or ", names[i]);
    else if (i == LISTED_NAME_LIMIT)
      g_string_append(list, " or another");
  }
  if (spelling.best)
    console_hint("did you mean `%s`?", spelling.best);
  else if (list->len > 0)
    console_hint("use %s", list->str);
  return STATUS_INPUT;
}

void console_diagnostics(Diagnostics *diagnostics) {
  diagnostics_sort(diagnostics);
  bool colour = console_colour(stderr);
  g_autoptr(GString) text = g_string_new(nullptr);
  for (size_t i = 0; i < diagnostics->count; i++) {
    if (i > 0)
      g_string_append_c(text, '\n');
    if (!diagnostics->items[i]->span.source)
      g_string_append(text, "mbt: ");
    diagnostic_render(text, diagnostics->items[i], colour);
  }
  fwrite(text->str, 1, text->len, stderr);
}

bool output_allowed(const Invocation *invocation, const char *input) {
  const char *path = invocation->output;
  if (!path)
    return true;
  if (input && file_same(path, input))
    console_error(STATUS_INPUT, "`-o` would replace %s, which is an input", path);
  else if (script_is_hand_written(path))
    console_error(STATUS_INPUT, "`-o` would replace %s, a script that mbt did not generate", path);
  else
    return true;
  console_hint("choose another name");
  return false;
}

const char *output_path_to(const Invocation *invocation, const char *path) {
  g_autofree char *folder = g_path_get_dirname(invocation->output ? invocation->output : ".");
  return arena_adopt(invocation->arena, path_relative(folder, path), g_free);
}

static Status standard_output_failed(int code) {
  clearerr(stdout);
  return console_error(STATUS_ENVIRONMENT, "cannot write to standard output%s%s", code ? ": " : "",
                       code ? g_strerror(code) : "");
}

Status output_status(const GError *error) {
  bool wrong_path = error->code == G_FILE_ERROR_ISDIR || error->code == G_FILE_ERROR_NOTDIR ||
                    error->code == G_FILE_ERROR_NAMETOOLONG;
  return wrong_path ? STATUS_INPUT : STATUS_ENVIRONMENT;
}

Status output_file(const char *path, const char *bytes, size_t length) {
  g_autoptr(GError) error = nullptr;
  if (file_write(path, bytes, length, &error))
    return STATUS_OK;
  return console_error(output_status(error), "cannot write %s: %s", path, error->message);
}

Status output_write(const Invocation *invocation, const GString *result) {
  if (invocation->output)
    return output_file(invocation->output, result->str, result->len);
  bool whole = fwrite(result->str, 1, result->len, stdout) == result->len;
  return whole ? output_flush() : standard_output_failed(errno);
}

Status output_json(const Invocation *invocation, json_object *document) {
  g_autoptr(GString) text = g_string_new(nullptr);
  json_write(text, document);
  return output_write(invocation, text);
}

Status output_flush() {
  if (fflush(stdout) != 0)
    return standard_output_failed(errno);
  return ferror(stdout) ? standard_output_failed(0) : STATUS_OK;
}
