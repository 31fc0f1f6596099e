// `mbt compile`: the IR, as text.
#include "cli/console.h"
#include "cli/load.h"

static Status compile(Invocation *invocation) {
  Loaded loaded;
  Status status = load_script(invocation, LOAD_COMPILED, &loaded);
  if (status != STATUS_OK)
    return status;
  g_autoptr(GString) listing = g_string_new(nullptr);
  program_list(listing, loaded.program);
  return output_write(invocation, listing);
}

const Command COMPILE_COMMAND = {
    .name = "compile",
    .operands = "FILE",
    .summary = "list the tables and the bytecode that a script becomes",
    .example = "mbt compile shop.mbt",
    .run = compile,
};
