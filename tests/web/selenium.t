A real Selenium Grid, with two nodes of one browser each. This is skipped unless SELENIUM_JAR is the
absolute path of a Selenium server, of version 3 or 4.

  $ test -n "$SELENIUM_JAR" || exit 80
  $ . "$TESTDIR/session.sh"
  $ . "$TESTDIR/selenium.sh"

  $ run grid.mbt --tag spread --jobs 2 | sort
  2 passed, 0 failed
  passed forms
  passed storage
  $ grep -lE 'Started new session|Session created' node-*.log
  node-a.log
  node-b.log
  $ run grid.mbt --test everything
  passed everything
  1 passed, 0 failed

A node that dies costs its own test, and no other. What the hub says of it differs between versions.

  $ run_and_kill_a_node $nodes | sed 's/\(lost the browser\): .*/\1/'
  passed before
  LOST during
  mbt: error: the grid at http://HOST lost the browser
  passed after (row 1)
  passed after (row 2)
  3 passed, 0 failed, 1 lost
  Report: report/index.html
  passed,lost,passed,passed
