// What the commands that read other tools' files share.
#pragma once

#include "cli/command.h"
#include "compiler/import/import.h"

#define IMPORT_OPTIONS                                                                             \
  {"through-robot", nullptr, "have Robot Framework run its keywords, and do not translate them"},  \
      {"plain-passwords", nullptr, "keep passwords in the script, not in the environment"}

ImportOptions import_options(const Invocation *invocation);

// False, after a message, if `-o` names one of the files that were read.
bool import_spares_inputs(const Invocation *invocation, const Imported *imported);

// Appends what has no translation, and the variables that a run needs; at most `shown` of each.
void import_describe_needs(GString *out, const Imported *imported, uint32_t shown);
