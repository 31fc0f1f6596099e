// libFuzzer's way in, for `make fuzz`.
#include "compiler/compile.h"
#include "tests/unit/lang/promises.h"

#include <string.h>

// Left alone, the fuzzer would have the compiler read whatever file it can spell.
static bool may_name_a_file(const char *text, size_t length) {
  const char *use = memmem(text, length, "use", 3);
  for (; use; use = memmem(use + 3, text + length - use - 3, "use", 3))
    if (text + length - use < 5 || use[3] != ' ' || !g_ascii_isalpha(use[4]))
      return true;
  return memmem(text, length, "csv", 3) || memmem(text, length, "lua", 3);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  const char *text = (const char *)bytes;
  check_promises(text, length);
  if (may_name_a_file(text, length))
    return 0;
  g_autoptr(Arena) arena = arena_create();
  Diagnostics diagnostics = {arena};
  const Source *source = source_new(arena, "script.mbt", text, length);
  const Program *program = compile_source(arena, source, nullptr, &diagnostics);
  g_assert((program == nullptr) == (diagnostics.error_count > 0));
  return 0;
}
