// `mbt lsp`: the language server, which an editor starts.
#include "editors/lsp/lsp.h"

#include "cli/console.h"

#include <unistd.h>

static Status serve(Invocation *) {
  if (isatty(STDIN_FILENO))
    fputs("mbt lsp waits for an editor to speak the Language Server Protocol. Ctrl-D ends it.\n",
          stderr);
  return lsp_serve(STDIN_FILENO, STDOUT_FILENO, VERSION) ? STATUS_OK : STATUS_FAILED;
}

static const Option OPTIONS[] = {
    {"stdio", nullptr, "talk over standard input and output, as it always does"},
    {},
};

const Command LSP_COMMAND = {
    .name = "lsp",
    .summary = "serve an editor: diagnostics, completion, renaming and more",
    .example = "mbt lsp",
    .options = OPTIONS,
    .run = serve,
};
