`grid:` against a stand-in hub with two real chromedrivers. selenium.t has the real thing.

  $ command -v chromedriver > /dev/null || exit 80
  $ . "$TESTDIR/session.sh"
  $ mkdir hub; node hub.js "$PWD/hub" > /dev/null 2>&1 &
  $ hub=$!; trap 'kill $hub; wait' EXIT
  $ await 'test -f hub/port'
  $ export GRID=http://ada:s3cret%2Fkey@127.0.0.1:$(cat hub/port)/wd/hub/

Tests are spread over the nodes, capabilities and files are sent along, and each session is closed.

  $ run grid.mbt --tag spread --jobs 2 | sort
  2 passed, 0 failed
  passed forms
  passed storage
  $ sort hub/log
  close a
  close b
  open a 7
  open b 7
  upload
  upload
  upload

A node that dies costs its own test, and no other.

  $ run_and_kill_a_node $(pgrep -P $hub)
  passed before
  LOST during
  mbt: error: the grid at http://HOST lost the browser: the node does not answer
  passed after (row 1)
  passed after (row 2)
  3 passed, 0 failed, 1 lost
  Report: report/index.html
  passed,lost,passed,passed
  [3]

No message has the key.

  $ GRID_BROWSER=safari run grid.mbt --test before
  mbt: error: the grid at http://HOST gave no browser: no node has safari for ada:***
  [3]
  $ GRID=http://ada:wrong@127.0.0.1:$(cat hub/port) run grid.mbt --test before
  mbt: error: the grid at http://HOST gave no browser: it does not accept the user name and the key
  [3]
  $ GRID=ada:s3cret@127.0.0.1 run grid.mbt --test before
  mbt: error: `grid` is not an address such as "http://localhost:4444"
    in a user name or a key, write / as %2F, @ as %40 and # as %23
  [3]
