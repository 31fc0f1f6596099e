std = "lua54"
max_line_length = 120

-- These two set up a Lua state, so they replace parts of the standard library.
files["runtime/vm/lua"] = { globals = { "_G", "package" } }

files["editors/vim"] = { std = "luajit", globals = { "vim" } }
files["tests/editors"] = { std = "luajit", globals = { "vim" } }
