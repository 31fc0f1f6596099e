// The definitions that tell a Lua editor what `require "mbt"` gives a script.
#pragma once

#include "compiler/ir.h"

// Appends a file in the notation of the Lua language server (LuaCATS).
void lua_types_write(GString *out, const Program *program);
