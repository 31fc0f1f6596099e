The example that `make demo` runs passes on the real TodoMVC, in Chromium.

  $ steady() { sed -E 's/, [0-9.]+ s\)/)/; s/[0-9,]+ (steps?|tests?)/N \1/g'; }
  $ mbt run "$ROOT/examples/todomvc/todomvc.mbt" > out
  $ tail -n 2 out | steady
  regression covered 144 of 144 transitions by [len(todos), len(done)], 15 of 15 values
  5 passed, 0 failed (N steps)

One run finds each of five bugs that are planted in a copy. A shorter plan and timeout keep it quick.

  $ node "$ROOT/examples/todomvc/plant-bugs.js" buggy
  $ sed 's/serve: site/&, timeout: 1s/; /^suite/,$d' "$ROOT/examples/todomvc/todomvc.mbt" > todomvc.mbt
  $ cat >> todomvc.mbt <<'END'
  > suite quick of TodoMVC {
  >   cover events by len(done)
  >   without: [show_active, show_completed]
  > }
  > END
  $ mbt run todomvc.mbt --set site=buggy --no-shrink > out
  [1]
  $ grep -o ': on `[a-z_]*`' out | sort -u
  : on `cancel`
  : on `clear_completed`
  : on `erase`
  : on `reload`
  : on `toggle_all`
