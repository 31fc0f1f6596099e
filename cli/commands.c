// The table of commands, in the order in which help lists them.
#include "cli/command.h"

extern const Command INIT_COMMAND;
extern const Command CHECK_COMMAND;
extern const Command PLAN_COMMAND;
extern const Command REPORT_COMMAND;
extern const Command RUN_COMMAND;
extern const Command GRAPH_COMMAND;
extern const Command EXTRACT_COMMAND;
extern const Command IMPORT_COMMAND;
extern const Command MERGE_COMMAND;
extern const Command COMPILE_COMMAND;
extern const Command FMT_COMMAND;
extern const Command LSP_COMMAND;
extern const Command ANNOTATIONS_COMMAND;
extern const Command DOCTOR_COMMAND;

// One that is not supported yet has only a name.
const Command *const COMMANDS[] = {
    &INIT_COMMAND,
    &CHECK_COMMAND,
    &PLAN_COMMAND,
    &RUN_COMMAND,
    &REPORT_COMMAND,
    &GRAPH_COMMAND,
    &COMPILE_COMMAND,
    &FMT_COMMAND,
    &EXTRACT_COMMAND,
    &(const Command){"crawl"},
    &IMPORT_COMMAND,
    &MERGE_COMMAND,
    &(const Command){"diff"},
    &(const Command){"mutate"},
    &(const Command){"record"},
    &(const Command){"inspect"},
    &LSP_COMMAND,
    &ANNOTATIONS_COMMAND,
    &DOCTOR_COMMAND,
    nullptr,
};
