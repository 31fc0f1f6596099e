// The language server.
#pragma once

// Serves one editor until it says `exit` or hangs up, and closes `input`. True if the editor asked
// for a shutdown first.
bool lsp_serve(int input, int output, const char *version);
