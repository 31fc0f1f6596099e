`mbt doctor` says what it found, and where.

  $ mbt doctor | grep -E 'Chromium|Graphviz'
  found    Chromium: .*[0-9]+\.[0-9].* \(/.*\) (re)
  found    Graphviz: [0-9.]+ \(/.*dot\) (re)

Without a browser it fails, and says how to get one. Graphviz is optional.

  $ PATH=/nowhere "$BUILD/mbt" doctor > missing
  [3]
  $ grep -E 'Chromium|Graphviz' missing
  missing  Chromium: install one (on Debian: apt install chromium-headless-shell), or name yours in the app's `browser` setting
  optional Graphviz: install it to draw models (on Debian: apt install graphviz)
