Apps that a command starts, in Chromium. Each run keeps its temporary files in a folder of its own,
and marks its processes, so that it shows what a run leaves behind.

  $ cp "$TESTDIR/server.js" server.mjs
  $ mkdir temporary
  $ run() { MARK=$PWD TMPDIR=$PWD/temporary mbt run "$@" > out 2>&1; status=$?; show; return $status; }
  $ show() { sed -E 's/, [0-9.]+ s\)/)/; s/(localhost|127.0.0.1):[0-9]+/\1:PORT/' out; }
  $ marked() { grep -lszx "MARK=$PWD" /proc/[0-9]*/environ | cut -d/ -f3; }
  $ left_behind() { marked; ls -A temporary; }
  $ await() { for _ in $(seq 1200); do eval "$1" && return; sleep 0.05; done; echo "never: $1"; }

The app is started on a free port and reset before each test. An exception, a 5xx reply and the end
of the app's process each fail a test; the app is started again for the next.

  $ cat > count.mbt <<'END'
  > use web
  > app web { command: "exec node server.mjs ${port} > log", reset: clear }
  > keyword clear { open "/clear" }
  > test "adds" for n in 1..2 { click link("Add"); expect heading("Count 1") }
  > test "throws" { click button("Throw") }
  > test "gets a 500" { click button("Fetch") }
  > test "exits" { click link("Exit") }
  > test "is back" { expect heading("Count 0") }
  > END
  $ run count.mbt --no-shrink > /dev/null
  [1]
  $ show | grep -Ev '^ '
  passed adds (row 1) (2 steps)
  passed adds (row 2) (2 steps)
  
  FAILED throws (1 step)
  count.mbt:5:17: error: uncaught TypeError: Cannot read properties of null (reading 'length')
  
  FAILED gets a 500 (1 step)
  count.mbt:6:21: error: GET http://localhost:PORT/broken replied with status 500
  
  FAILED exits (1 step)
  count.mbt:7:16: error: the command of `web` exited with status 7
  
  passed is back (1 step)
  
  The failures have 3 causes:
  
  3 passed, 3 failed (8 steps)
  $ left_behind

What keeps an app from starting is the environment's fault, and mbt says what to do.

  $ try() {
  >   printf 'use web\napp web { %s }\ntest "t" for n in 1..2 { pass }\n' "$1" > app.mbt
  >   shift; run app.mbt "$@"
  > }
  $ try 'command: "echo no such module; exit 1"'
  app.mbt:2:20: error: the app did not start: the command of `web` exited with status 1
     2 | app web { command: "echo no such module; exit 1" }
       |                    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
    Its last output:
    no such module
    hint: try the command by hand, in the script's folder
  [3]
  $ try 'command: "sleep 60", start_timeout: 50ms'
  app.mbt:2:20: error: the app did not start: nothing listens at http://localhost:PORT/ after 50ms
     2 | app web { command: "sleep 60", start_timeout: 50ms }
       |                    ^^^^^^^^^^
    hint: have the command listen on `${port}`, or set `url` to where it does; if it is only slow, raise `start_timeout`
  [3]
  $ node server.mjs 0 > port & server=$!
  $ await 'test -s port'
  $ try "command: 'sleep 60', url: 'localhost:$(cat port)'" | grep -v '|'
  app.mbt:2:37: error: the port is busy: something already listens at http://localhost:PORT
    hint: use `${port}` in `command` and `url`, and mbt picks a free one; or remove `command` to test what is running there
  $ kill $server; wait $server 2> /dev/null
  [143]
  $ try 'url: "about:blank", browser: "no-such-browser"'
  mbt: error: there is no browser "no-such-browser"
    the `browser` setting takes the name of a program on PATH, or its path
  [3]
  $ left_behind

Wrong settings are the script's.

  $ try 'serve: "nowhere"'
  app.mbt:2:18: error: there is no folder nowhere
     2 | app web { serve: "nowhere" }
       |                  ^^^^^^^^^
    hint: `serve` takes a folder, relative to the script
  [2]
  $ try 'serve: "temporary"' | grep -v '|'
  app.mbt:2:18: error: temporary has no index.html
    hint: name the first page with `url: "page.html"`
  $ try 'command: "node server.mjs 8123", url: "localhost:8123"' --jobs 2 | grep -v '|'
  app.mbt:2:5: error: `--jobs` starts `web` once for each worker, but its port is fixed
    hint: use `${port}` in `command` and `url`, and each gets a free one
  $ try 'timeout: 1s' | grep -v '|'
  app.mbt:2:5: error: nothing says where `web` is
    hint: give it a whole `url`, or a `command` or a folder to `serve`

Ctrl-C keeps the results so far and leaves nothing behind. Nor does being killed.

  $ cat > slow.mbt <<'END'
  > use web
  > app web { command: "node server.mjs ${port}" }
  > test "quick" { pass }
  > test "slow" { screenshot "begun.png"; expect heading("Never"), timeout: 1min }
  > test "last" { expect heading("Count 0") }
  > END
  $ begin() {
  >   rm -f begun.png
  >   MARK=$PWD TMPDIR=$PWD/temporary mbt run slow.mbt --report report --no-shrink > out 2>&1 & mbt=$!
  >   await 'test -f begun.png'
  > }
  $ begin; kill -INT $mbt; wait $mbt
  [130]
  $ show; left_behind
  passed quick (0 steps)
  interrupted slow (1 step)
  Interrupted: 1 passed, 0 failed, 1 interrupted (1 step)
  Report: report/index.html
  $ begin; kill -KILL $mbt; wait $mbt 2> /dev/null
  [137]
  $ await 'test -z "$(left_behind)"'
  $ grep -c '"status":"passed"' report/journal.jsonl
  1

A browser that is killed costs one test, and the rest go on in a new one.

  $ begin
  $ for keeper in $(pgrep -P $mbt); do
  >   browser=$(pgrep -P "$keeper" -f remote-debugging-pipe) && kill -KILL $browser
  > done; wait $mbt
  [3]
  $ show | grep -E '^(passed|LOST|[0-9])'; left_behind
  passed quick (0 steps)
  LOST slow (1 step)
  passed last (1 step)
  2 passed, 0 failed, 1 lost (2 steps)
  $ statuses() { node -p 'require("./report/results.json").tests.map((test) => test.status).join()'; }
  $ statuses
  passed,lost,passed

An app that is killed fails the test that is running, and is started again for the rest.

  $ begin
  $ for keeper in $(pgrep -P $mbt); do
  >   app=$(pgrep -P "$keeper" -f server.mjs) && kill -KILL "-$app"
  > done; wait $mbt
  [1]
  $ show | grep -Ev '^( |$)'; left_behind
  passed quick (0 steps)
  FAILED slow (1 step)
  slow.mbt:2:5: error: the command of `web` was killed by SIGKILL
  passed last (1 step)
  2 passed, 1 failed (2 steps)
  Report: report/index.html
  $ statuses
  passed,failed,passed
