Every step and widget, in Chromium over DevTools.

  $ . "$TESTDIR/session.sh"
  $ run devtools.mbt
  passed names
  passed forms
  passed pointer
  passed settling
  passed navigation
  passed dialogs
  passed tabs
  passed frames
  passed a test leaves things behind
  passed the next test finds none
  passed scripts on their way, and downloads
  passed loops and long polls
  12 passed, 0 failed

What goes wrong in the app fails the test. A 404 and a warning do not.

  $ run faults.mbt
  FAILED exception
  faults.mbt:10:20: error: uncaught TypeError: no such <thing>
        at explode (http://HOST/faults.html:11:11)
        at HTMLButtonElement.onclick (http://HOST/faults.html:4:29)
    hint: if this is harmless, add a part of it to the app's `ignore`
  FAILED exception while loading: as exception did
  FAILED rejection
  faults.mbt:12:20: error: uncaught RangeError: too far
        at HTMLButtonElement.onclick (http://HOST/faults.html:5:76)
    hint: if this is harmless, add a part of it to the app's `ignore`
  FAILED server error
  faults.mbt:13:23: error: POST http://HOST/data?status=503 replied with status 503
    hint: if this is harmless, add a part of it to the app's `ignore`
  passed harmless
  1 passed, 4 failed
  [1]

A step that cannot be taken says why.

  $ run refusals.mbt | sed "s|$PWD|.|"
  FAILED several
  refusals.mbt:11:18: error: cannot click: button("Remove") matches 2 elements, where one is needed
    .nth(0) is <button>Remove</button>
    .nth(1) is <button id="jam">Remove</button>
  FAILED absent
  refusals.mbt:12:17: error: cannot click: link("Activ") is not on the page
    those on the page are named "Active", "Inactive"
  FAILED hidden
  refusals.mbt:13:17: error: cannot click: css("li[hidden]") is hidden
  FAILED disabled
  refusals.mbt:14:19: error: cannot click: button("Locked") is disabled
  FAILED selector
  refusals.mbt:15:19: error: css("li[") is not valid: "li[" is not a CSS selector
  FAILED key
  refusals.mbt:16:14: error: there is no key named "Entre"
    a key is one character, or a name such as Enter, Tab, Escape, ArrowDown or F5; `type` enters text
  FAILED no field
  refusals.mbt:17:19: error: cannot type: button("Save") is not a field to type in, but <button id="save">Save</button>
  FAILED option
  refusals.mbt:18:17: error: cannot select: field("Country") has no option "Peru"
    it has "Iceland"
  FAILED file
  refusals.mbt:19:15: error: there is no file ./absent.txt to upload
  FAILED history
  refusals.mbt:20:18: error: there is no page to go back to
  FAILED covered
  refusals.mbt:21:61: error: cannot click: link("Part") is covered by <dialog id="modal">Drawn OK</dialog>
  FAILED blocked
  refusals.mbt:22:61: error: cannot click: the page is blocked by a dialog that says "Saved <b>"
    answer it with `accept` or `dismiss`
  FAILED tab
  refusals.mbt:23:14: error: cannot switch_to: tab("Help") is not open
    the tabs are titled "Names"
  FAILED hang
  refusals.mbt:24:35: error: the page has hung
    it does not answer: a script may be in an endless loop
  passed after all that
  FAILED near miss
  refusals.mbt:26:20: error: expected link("Actif") to be visible, but it is not
    link("Active") is visible
    those on the page are named "Active", "Inactive"
  1 passed, 15 failed

A page that crashes fails its test, and no other.

  $ run crash.mbt --jobs 1 > shown &
  $ await 'test -f ready.png'
  $ for id in $(descendants $!); do grep -qs type=renderer /proc/$id/cmdline && kill -KILL $id; done; wait
  $ sed 's/:5:[0-9]*:/:5:/' shown
  FAILED crash
  crash.mbt:5: error: the page has crashed
  passed after it
  1 passed, 1 failed
  $ ls -A temporary
