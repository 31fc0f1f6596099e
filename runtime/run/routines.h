// The keywords and queries of the standard library that are `from runtime`.
#pragma once

#include "runtime/run/worker.h"

bool routine_call(Worker *worker, const Routine *routine, const Value *arguments, Value *result);
