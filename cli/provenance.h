// What the header of a script that mbt writes says of where it came from.
#pragma once

#include "cli/command.h"
#include "runtime/output/plans.h"

Provenance provenance_of(const Invocation *invocation);
