// `mbt init`: a copy of examples/cart, and a setting for VS Code.
#include "cli/console.h"

#include <sys/stat.h>

static const unsigned char SCRIPT[] = {
#embed "examples/cart/cart.mbt"
};
static const unsigned char PAGE[] = {
#embed "examples/cart/app/index.html"
};
static const unsigned char CODE[] = {
#embed "examples/cart/app/shop.js"
};

static const struct {
  const char *name;
  const unsigned char *bytes;
  size_t length;
} FILES[] = {
    {"cart.mbt", SCRIPT, sizeof SCRIPT},
    {"app/index.html", PAGE, sizeof PAGE},
    {"app/shop.js", CODE, sizeof CODE},
};

static const char *path_in(Arena *arena, const char *folder, const char *name) {
  return arena_adopt(arena, g_build_filename(folder ? folder : "", name, nullptr), g_free);
}

// As it would be typed at a shell, where it must not pass for an option either.
static const char *as_typed(Arena *arena, const char *path) {
  if (path[0] == '-')
    path = arena_printf(arena, "./%s", path);
  bool plain = !path[strspn(path, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "/._-")];
  return plain ? path : arena_adopt(arena, g_shell_quote(path), g_free);
}

// MoonBit's files end in .mbt too. A folder that has files already may have some of those, so there
// the setting claims only the script. Settings that exist are left alone.
static Status associate(Arena *arena, const char *folder) {
  const char *path = path_in(arena, folder, ".vscode/settings.json");
  struct stat existing;
  if (lstat(path, &existing) == 0)
    return STATUS_OK;
  g_autoptr(GDir) listing = g_dir_open(folder ? folder : ".", 0, nullptr);
  const char *text =
      arena_printf(arena, "{\n  \"files.associations\": { \"%s\": \"mbt-model\" }\n}\n",
                   listing && g_dir_read_name(listing) ? FILES[0].name : "*.mbt");
  return output_file(path, text, strlen(text));
}

static Status init(Invocation *invocation) {
  Arena *arena = invocation->arena;
  const char *folder = invocation->operands[0];
  const char *paths[G_N_ELEMENTS(FILES)];
  for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++) {
    paths[i] = path_in(arena, folder, FILES[i].name);
    struct stat existing;
    if (lstat(paths[i], &existing) == 0) {
      console_error(STATUS_INPUT, "%s exists, so nothing was written", paths[i]);
      console_hint("name a new folder: mbt init DIR");
      return STATUS_INPUT;
    }
  }

  // The script comes last, so that there is none without its app.
  Status status = associate(arena, folder);
  for (size_t i = G_N_ELEMENTS(FILES); status == STATUS_OK && i-- > 0;)
    status = output_file(paths[i], (const char *)FILES[i].bytes, FILES[i].length);
  if (status != STATUS_OK)
    return status;
  g_autoptr(GString) text = g_string_new(nullptr);
  g_string_append_printf(text, "Wrote %s, a model of the small shop in %s. To test the shop:\n",
                         paths[0], path_in(arena, folder, "app/"));
  g_string_append_printf(text, "  mbt run %s\n", as_typed(arena, paths[0]));
  return output_write(invocation, text);
}

const Command INIT_COMMAND = {
    .name = "init",
    .operands = "[DIR]",
    .summary = "write a first script, and a small app for it to test",
    .example = "mbt init demo && mbt run demo/cart.mbt",
    .run = init,
};
