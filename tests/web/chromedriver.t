Every step and widget, in Chromium through chromedriver.

  $ command -v chromedriver > /dev/null || exit 80
  $ . "$TESTDIR/session.sh"
  $ export WEBDRIVER=chromedriver
  $ run webdriver.mbt
  passed everything
  passed the next test finds nothing left
  2 passed, 0 failed

What goes wrong in the app fails the test.

  $ run faults.mbt --test 'exception while*' --test rejection --test 'server error' | grep -v '^ '
  FAILED exception while loading
  faults.mbt:11:34: error: uncaught TypeError: no such <thing>
  FAILED rejection
  faults.mbt:12:20: error: uncaught RangeError: too far
  FAILED server error
  faults.mbt:13:23: error: POST http://HOST/data?status=503 replied with status 503
  0 passed, 3 failed
  $ ls -A temporary
