#include "cli/provenance.h"

#include "cli/console.h"

// `--set` is named without its values, which may be passwords.
static const char *shaping_options(const Invocation *invocation) {
  g_autoptr(GString) text = g_string_new(nullptr);
  if (option_flag(invocation, "seed"))
    g_string_append_printf(text, " --seed %lu", invocation->seed);
  for (const char *const *each = invocation->compile.assignments; each && *each; each++)
    g_string_append_printf(text, " --set %.*s=…", (int)strcspn(*each, "="), *each);
  return arena_text(invocation->arena, text->str, text->len);
}

Provenance provenance_of(const Invocation *invocation) {
  return (Provenance){output_path_to(invocation, invocation->operands[0]),
                      shaping_options(invocation)};
}
