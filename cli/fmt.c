// `mbt fmt`: scripts in the one style.
#include "cli/console.h"
#include "lang/format.h"

static uint32_t first_changed_line(const Source *source, const GString *formatted) {
  uint32_t at = 0;
  while (at < source->length && source->text[at] == formatted->str[at])
    at++;
  return source_line(source, at);
}

// What is not written in place, the text or the report of `--check`, is appended to `out`.
static Status format_file(const Invocation *invocation, const char *path, GString *out) {
  g_autoptr(Arena) arena = arena_create();
  g_autoptr(GError) error = nullptr;
  bool filter = g_str_equal(path, "-");
  const Source *source = filter ? source_read_stream(arena, "<stdin>", stdin, &error)
                                : source_read(arena, path, &error);
  if (!source)
    return console_error(STATUS_INPUT, "cannot read %s: %s", path, error->message);

  Diagnostics diagnostics = {arena};
  g_autoptr(GString) formatted = g_string_new(nullptr);
  if (!format_source(formatted, arena, source, &diagnostics)) {
    console_diagnostics(&diagnostics);
    return STATUS_INPUT;
  }
  bool changed = !g_str_equal(formatted->str, source->text);
  if (option_flag(invocation, "check")) {
    if (changed)
      g_string_append_printf(out, "%s:%u: not formatted\n", source->path,
                             first_changed_line(source, formatted));
    return changed ? STATUS_FAILED : STATUS_OK;
  }
  if (filter || option_text(invocation, "output")) {
    g_string_append(out, formatted->str);
    return STATUS_OK;
  }
  return changed ? output_file(path, formatted->str, formatted->len) : STATUS_OK;
}

static Status format(Invocation *invocation) {
  const char **paths = invocation->operands;
  if (paths[1] && option_text(invocation, "output") && !option_flag(invocation, "check"))
    return console_error(STATUS_INPUT, "with `-o`, `mbt fmt` takes one file");

  g_autoptr(GString) out = g_string_new(nullptr);
  Status worst = STATUS_OK;
  for (const char **path = paths; *path; path++) {
    Status status = format_file(invocation, *path, out);
    worst = MAX(worst, status);
  }
  Status written = out->len || worst == STATUS_OK ? output_write(invocation, out) : STATUS_OK;
  return MAX(worst, written);
}

static const Option OPTIONS[] = {
    {"check", nullptr, "change nothing; list the files that are not formatted, and fail if any"},
    {},
};

const Command FMT_COMMAND = {
    .name = "fmt",
    .operands = "FILE...",
    .summary = "format scripts in place; `-` formats standard input",
    .example = "mbt fmt shop.mbt",
    .options = OPTIONS,
    .run = format,
};
