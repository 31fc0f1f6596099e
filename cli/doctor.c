// `mbt doctor`: the programs that mbt calls on, and whether they are here.
#include "cli/console.h"
#include "runtime/drivers/driver.h"
#include "runtime/output/graphviz.h"

// False if something that is not optional is missing.
static bool append_need(GString *out, DriverNeed need, bool colour) {
  const char *verdict = need.found ? "found" : need.optional ? "optional" : "missing";
  if (colour)
    g_string_append_printf(out, "\033[1;%dm", need.found ? 32 : need.optional ? 33 : 31);
  g_string_append_printf(out, "%-9s%s%s: ", verdict, colour ? "\033[0m" : "", need.name);
  // A program's own version line often starts with its name.
  const char *text = need.found ? need.found : need.remedy;
  if (g_str_has_prefix(text, need.name) && text[strlen(need.name)] == ' ')
    text += strlen(need.name) + 1;
  g_string_append_printf(out, "%s\n", text);
  return need.found || need.optional;
}

static Status doctor(Invocation *invocation) {
  Arena *arena = invocation->arena;
  bool colour = !invocation->output && console_colour(stdout);
  g_autoptr(GString) text = g_string_new(nullptr);
  bool ready = true;
  for (const DriverKind *const *kind = driver_kinds; *kind; kind++) {
    size_t count = 0;
    const DriverNeed *needs = (*kind)->needs ? (*kind)->needs(arena, &count) : nullptr;
    for (size_t i = 0; i < count; i++)
      ready &= append_need(text, needs[i], colour);
  }
  append_need(text, (DriverNeed){"Graphviz", graphviz_find(arena), GRAPHVIZ_REMEDY, true}, colour);
  Status status = output_write(invocation, text);
  return ready ? status : STATUS_ENVIRONMENT;
}

const Command DOCTOR_COMMAND = {
    .name = "doctor",
    .summary = "show what is installed, what is missing and how to get it",
    .example = "mbt doctor",
    .run = doctor,
};
