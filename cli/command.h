// What a command is, and what it is given. Each command is a file that defines one Command, and a
// line in the table of commands.c. Help is made from these tables alone.
#pragma once

#include "compiler/compile.h"

#define VERSION "0.1.0"

typedef enum {
  STATUS_OK = 0,
  STATUS_FAILED = 1,      // a test failed
  STATUS_INPUT = 2,       // the command line or an input is wrong
  STATUS_ENVIRONMENT = 3, // no browser, a full disk
  STATUS_INTERRUPTED = 130,
} Status;

typedef struct {
  const char *name;  // without its dashes
  const char *value; // what help calls its value; null for a flag
  const char *summary;
  char letter;
  bool repeats;               // it may be given several times
  const char *const *choices; // its only values, the default first, ended by null; or null
  const char *const *planned; // values that are not supported yet, likewise
  bool planned_option;        // the option itself is not supported yet
  bool number;                // its value is a whole number, from `least` to `most`
  uint64_t least, most;
} Option;

#define WORDS(...) ((const char *const[]){__VA_ARGS__, nullptr})

typedef struct Invocation Invocation;

typedef struct {
  const char *name;
  // `FILE` is exactly one, `FILE...` one or more, `[DIR]` at most one; or null.
  const char *operands;
  const char *summary;
  const char *example;
  const char *output;                    // what `-o` does, if it is not the usual; or null
  const Option *options;                 // beside the common ones, ended by `{}`; or null
  Status (*run)(Invocation *invocation); // null: not supported yet
} Command;

struct Invocation {
  const Command *command;
  Arena *arena;          // lasts until the command ends
  const char **operands; // ended by null
  const char *output;    // `-o`, or null for standard output
  uint64_t seed;
  CompileOptions compile; // `--set` and `--app`
  GHashTable *given;      // an option's name → its values
};

// Both end with null, or with `{}`.
extern const Command *const COMMANDS[];
extern const Option COMMON_OPTIONS[];

// Reads the command's name and the words after it. False, after a message, if they are wrong.
bool invocation_parse(Invocation *invocation, char **words);

// The value of an option; else its first choice; else null.
const char *option_text(const Invocation *invocation, const char *name);
// `--format`; else the format that the extension of `-o` names; else the first.
const char *option_format(const Invocation *invocation);
// All its values, ended by null; or null if it is not given.
const char *const *option_list(const Invocation *invocation, const char *name);
uint64_t option_number(const Invocation *invocation, const char *name, uint64_t otherwise);
bool option_flag(const Invocation *invocation, const char *name);

void help_overview(GString *out);
void help_command(GString *out, const Command *command);
