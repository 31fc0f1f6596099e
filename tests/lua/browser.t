In Chromium, beside an HTTP app: widgets from Lua, and the ready oracles. A sound page passes them
all, and each finds the fault that it is for.

  $ cp -r "$TESTDIR"/browser.* "$TESTDIR/site" .
  $ mbt run browser.mbt --tag each --no-shrink > out
  [1]
  $ grep -e '^passed' -e '^FAILED' -e ': error: ' out |
  >   sed -E 's/ \([0-9]+ steps?, .*//; s/127.0.0.1:[0-9]+/HOST/; s/took [0-9]+/took N/'
  passed sound
  FAILED image
  browser.mbt:38:30: error: expected broken_images() to be empty, but it is ["http://HOST/absent.png"]
  FAILED link
  browser.mbt:39:29: error: the page has a broken link: /absent.html answers 404
  FAILED control
  browser.mbt:40:32: error: expected unnamed_controls() to be empty, but it is ['<input id="nameless">']
  FAILED text
  browser.mbt:41:29: error: expected leaked_text() to be empty, but it is ["NaN", "undefined", "{{ name }}", "[object Object]"]
  FAILED slow
  browser.mbt:42:29: error: expected slow_responses(2s) to be empty, but it is ["/slow took N ms"]
  FAILED link in a keyword test
  browser.mbt:43:39: error: the page has a broken link: /absent.html answers 404
