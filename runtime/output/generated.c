#include "runtime/output/generated.h"

#include <glib.h>
#include <stdio.h>

bool script_is_hand_written(const char *path) {
  const char *extension = strrchr(path, '.');
  if (!extension || g_ascii_strcasecmp(extension, ".mbt") != 0 ||
      !g_file_test(path, G_FILE_TEST_IS_REGULAR))
    return false;
  FILE *file = fopen(path, "re");
  if (!file)
    return true;
  char start[64] = {};
  size_t length = fread(start, 1, sizeof start - 1, file);
  fclose(file);
  return length > 0 && !g_str_has_prefix(start, GENERATED_MARK) &&
         !g_str_has_prefix(start, "\uFEFF" GENERATED_MARK);
}
