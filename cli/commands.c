// The table of commands, in the order in which help lists them.
#include "cli/command.h"

extern const Command CHECK_COMMAND, COMPILE_COMMAND;

// One that is not supported yet has only a name.
const Command *const COMMANDS[] = {
    &CHECK_COMMAND,
    &COMPILE_COMMAND,
    &(const Command){"run"},
    &(const Command){"fmt"},
    &(const Command){"extract"},
    &(const Command){"crawl"},
    &(const Command){"import"},
    &(const Command){"merge"},
    &(const Command){"diff"},
    &(const Command){"mutate"},
    &(const Command){"record"},
    &(const Command){"inspect"},
    &(const Command){"report"},
    &(const Command){"lsp"},
    nullptr,
};
