#include "tests/unit/explore/random_script.h"

#include "compiler/compile.h"

#include <string.h>

#define PICK(random, list) ((list)[random_below(random, G_N_ELEMENTS(list))])

typedef struct {
  Random *random;
  ScriptShape shape;
  GString *text;
  unsigned state_count;
  bool modal;
} Writer;

static bool one_in(const Writer *writer, unsigned count) {
  return random_below(writer->random, count) == 0;
}

static const char *const GUARDS[] = {
    "a < 2",       "a > 0",         "b == 1",        "flag",      "not flag",    "a != b",
    "len(xs) < 2", "\"x\" in seen", "colour == red", "count < 2", "len(xs) > 0", "a + b < 3",
};

static const char *const UPDATES[] = {
    "a = (a + 1) mod 3", "b = a",        "flag = not flag", "if flag { a = 0 }",
    "colour = green",    "colour = red", "seen += [\"x\"]", "seen -= [\"x\"]",
    "xs += [a]",         "xs = []",      "count += 1",      "b = (b + 2) mod 3",
};

static const char *const RISKY_UPDATES[] = {"a += 1", "b -= 1", "b = xs[1]", "count = 2 / a"};

static void write_update(const Writer *writer) {
  bool risky = writer->shape.faults && one_in(writer, 12);
  g_string_append_printf(writer->text, " %s;",
                         risky ? PICK(writer->random, RISKY_UPDATES)
                               : PICK(writer->random, UPDATES));
}

static void write_arrow(const Writer *writer, bool in_modal) {
  unsigned first = random_below(writer->random, writer->state_count);
  if (in_modal && one_in(writer, 2))
    g_string_append(writer->text, " -> previous");
  else if (writer->modal && !in_modal && one_in(writer, 5))
    g_string_append(writer->text, " -> Help");
  else if (one_in(writer, 8))
    g_string_append_printf(writer->text, " -> S%u | S%u", first, (first + 1) % writer->state_count);
  else if (!one_in(writer, 4))
    g_string_append_printf(writer->text, " -> S%u", first);
}

static void write_rule(const Writer *writer, unsigned event, const char *guard, bool in_modal) {
  GString *text = writer->text;
  // An event's number decides its parameters, so that all its rules agree.
  const char *parameters = writer->shape.plain ? ""
                           : event == 1        ? "(item in [\"x\", \"y\"])"
                           : event == 3        ? "(i in 0..a, j in i..1)"
                                               : "";
  g_string_append_printf(text, "    on e%u%s", event, parameters);
  if (guard)
    g_string_append_printf(text, " when %s", guard);
  write_arrow(writer, in_modal);
  if (!writer->shape.plain) {
    g_string_append(text, " {");
    if (*parameters && one_in(writer, 2))
      g_string_append(text, event == 1 ? " seen += [item];" : " b = j;");
    for (unsigned count = random_below(writer->random, 3); count; count--)
      write_update(writer);
    g_string_append(text, " }");
  }
  g_string_append_c(text, '\n');
}

static void write_rules(const Writer *writer, unsigned rarity, bool in_modal) {
  for (unsigned event = 0; event < 5; event++) {
    if (!one_in(writer, rarity))
      continue;
    const char *guard =
        writer->shape.plain || one_in(writer, 2) ? nullptr : PICK(writer->random, GUARDS);
    write_rule(writer, event, guard, in_modal);
    if (!guard || !one_in(writer, 3))
      continue;
    bool careless = writer->shape.faults && one_in(writer, 6);
    g_autofree char *other =
        careless ? g_strdup(PICK(writer->random, GUARDS)) : g_strdup_printf("not (%s)", guard);
    write_rule(writer, event, other, in_modal);
  }
}

static void write_state(const Writer *writer, const char *kind, unsigned index) {
  g_string_append_printf(writer->text, "  %sstate S%u {\n", kind, index);
  if (!writer->shape.plain && one_in(writer, 4)) {
    g_string_append(writer->text, "    enter {");
    write_update(writer);
    g_string_append(writer->text, " }\n");
  }
  write_rules(writer, 2, false);
  g_string_append(writer->text, "  }\n");
}

GString *random_script(Random *random, ScriptShape shape) {
  GString *text = g_string_new("enum Colour { red, green, blue }\nmodel M {\n");
  Writer writer = {random, shape, text, 3 + random_below(random, 4)};
  writer.modal = !shape.plain && one_in(&writer, 3);
  if (!shape.plain)
    g_string_append(text, "  var a: 0..2 = 0\n  var b: 0..2 = 1\n  var flag: bool = false\n"
                          "  var colour: Colour = blue\n  var seen: set[string] = []\n"
                          "  var xs: [int] = []\n  var count: int = 0\n"
                          "  bound len(xs) <= 2\n  bound count <= 2\n");
  if (shape.faults && one_in(&writer, 3))
    g_string_append(text, "  invariant a + b + count < 5\n");
  write_rules(&writer, 8, false);
  write_state(&writer, "start ", 0);
  g_string_append(text, "  state Group {\n");
  write_rules(&writer, 5, false);
  write_state(&writer, "start ", 1);
  write_state(&writer, "", 2);
  g_string_append(text, "  }\n");
  for (unsigned i = 3; i < writer.state_count; i++)
    write_state(&writer, one_in(&writer, 3) ? "end " : "", i);
  if (writer.modal) {
    g_string_append(text, "  modal state Help {\n");
    write_rules(&writer, 2, true);
    g_string_append(text, "  }\n");
  }
  return g_string_append(text, "}\n");
}

Explored explore_text(Arena *arena, const char *text, const ExploreOptions *options) {
  Explored explored = {.diagnostics = {arena}};
  Diagnostics *diagnostics = &explored.diagnostics;
  const Source *source = source_new(arena, "test.mbt", text, strlen(text));
  const Program *program = compile_source(arena, source, nullptr, diagnostics);
  explored.script = program ? script_load(arena, program, diagnostics) : nullptr;
  if (!explored.script) {
    g_autoptr(GString) errors = g_string_new(text);
    for (size_t i = 0; i < diagnostics->count; i++)
      diagnostic_render(errors, diagnostics->items[i], false);
    g_error("%s", errors->str);
  }
  explored.checked = script_check(arena, explored.script, options, diagnostics);
  return explored;
}

const Diagnostic *find_diagnostic(const Diagnostics *diagnostics, const char *part) {
  for (size_t i = 0; i < diagnostics->count; i++)
    if (strstr(diagnostics->items[i]->message, part))
      return diagnostics->items[i];
  return nullptr;
}
