  $ mkdir http lua
  $ cp "$TESTDIR"/../http/service.mbt "$TESTDIR"/../http/server.js http
  $ cp -r "$TESTDIR"/*.mbt "$TESTDIR"/*.lua "$TESTDIR"/lib lua
  $ cd lua

Functions, keywords, queries and oracles, with modules of their own and requests of their own.

  $ mbt run passing.mbt | tail -n 2 | sed -E 's/, [0-9.]+ s\)/)/'
  all covered 3 of 3 transitions by total
  4 passed, 0 failed (8 steps)

An error has its line of Lua, and the lines of both languages that led there.

  $ mbt run failing.mbt --no-shrink | grep -e ': error: ' -e 'called from'
  failing.lua:4:3: error: attempt to index a nil value (field 'item')
    called from failing.lua:13: local name = helper({})
    called from failing.mbt:25: test "crashes" { crashes }
  failing.lua:17:5: error: not like that
    called from failing.mbt:26: test "blames" { blames }
  failing.mbt:17:3: error: expected 200, but found 404
    called from failing.lua:21: mbt.must_be(200)
    called from failing.mbt:27: test "calls back" { calls_back }
  failing.lua:25:5: error: `post` acts on the app, which a query may only look at
    called from failing.mbt:28: test "acts" { log acts() }
  failing.lua:28:5: error: `os.exit` would end the whole run; raise an error to fail the test
    called from failing.mbt:29: test "exits" { exits }
  failing.lua:36:3: error: the result of `gives_text`: expected a value of type `int`, but this is "many"
    called from failing.mbt:30: test "gives text" { log gives_text() }
  failing.lua:40:5: error: the job is still running
    called from failing.mbt:31: test "waits" { waits }
  failing.lua:31:5: error: `get` has no parameter `header`; did you mean `headers`?
    called from failing.mbt:32: test "misnames" { misnames }
  failing.lua:34:5: error: the argument `address` of `get` is given twice
    called from failing.mbt:33: test "repeats" { repeats }
  failing.lua:44:3: error: `add` made it 2
    called from failing.mbt:34: test "oracle" of Counter { add; add }

`mbt check` finds what is wrong with a Lua file, and runs none of it outside the sandbox.

  $ check() { printf "$2" > x.lua; echo "$1 from \"x.lua\"" > x.mbt; mbt check x.mbt 2>&1 | grep -e error: -e hint:; }
  $ check 'keyword go()' 'return {\n  go = function( end }'
  x.lua:2:3: error: <name> or '...' expected near 'end'
  $ check 'keyword log_in()' 'return { login = function() end }'
  x.mbt:1:9: error: the table that x.lua returns has no function `log_in`; did you mean `login`?
  $ check 'keyword go()' 'function go() end'
  x.mbt:1:9: error: x.lua must end by returning a table of its functions: `return { go = go }`
  $ check 'keyword go()' 'io.open("made", "w"); return { go = print }'
  [1]
  $ check 'function f() -> int' 'io.open("made", "w"); return { f = print }'
  x.lua:1:1: error: only a keyword, a query or an oracle may use `io.open`
    hint: the function `f` must be pure, and so must the top level of its file; move this into a keyword, or the function into a file of its own
  $ check 'keyword go()' 'while true do pcall(function() end) end'
  x.mbt:1:19: error: this Lua code needs too much memory: more than 128 MiB
  $ test -e made
  [1]

The annotations describe the script's own routines, and never replace a file of the user's.

  $ mbt annotations passing.mbt -o mbt.d.lua
  $ grep -B 4 '^function mbt.order(' mbt.d.lua
  ---@param item ("tea"|"jam")
  ---@param count? integer
  ---@return { item: ("tea"|"jam"), count: integer }
  ---@overload fun(arguments: { [integer]: any, item?: ("tea"|"jam"), count?: integer }): { item: ("tea"|"jam"), count: integer }
  function mbt.order(item, count) end
  $ mbt annotations passing.mbt -o routines.lua
  mbt: error: `-o` would replace routines.lua, which this command did not write
  [2]
