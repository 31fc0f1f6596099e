// `mbt annotations`: what `require "mbt"` gives a script, for Lua editors.
#include "cli/console.h"
#include "cli/load.h"
#include "runtime/output/lua_types.h"

// Lua files are what this command's user has most of, and a slip must not cost one.
static bool is_hand_written(const char *path) {
  g_autofree char *text = nullptr;
  return path && g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
         g_file_get_contents(path, &text, nullptr, nullptr) && *text &&
         !g_str_has_prefix(text, "---@meta mbt");
}

static Status annotations(Invocation *invocation) {
  Loaded loaded;
  Status status = load_script(invocation, LOAD_COMPILED, &loaded);
  if (status != STATUS_OK)
    return status;
  if (is_hand_written(invocation->output))
    return console_error(STATUS_INPUT, "`-o` would replace %s, which this command did not write",
                         invocation->output);
  g_autoptr(GString) definitions = g_string_new(nullptr);
  lua_types_write(definitions, loaded.program);
  return output_write(invocation, definitions);
}

const Command ANNOTATIONS_COMMAND = {
    .name = "annotations",
    .operands = "FILE",
    .summary = "write the types of a script's Lua module, for editors",
    .example = "mbt annotations shop.mbt -o mbt.d.lua",
    .run = annotations,
};
