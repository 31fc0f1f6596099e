An older compiler gets a clear message before anything is built, and so does an older Node.js.

  $ mkdir old
  $ printf '#!/bin/sh\necho 12.2.0\n' > old/gcc
  $ printf '#!/bin/sh\necho 22.1.0\n' > old/node
  $ chmod +x old/*
  $ make -s -C "$ROOT" CC="$PWD/old/gcc" BUILD="$PWD/build" 2>&1 | grep -v '^make' | sed "s|$PWD/||"
  mbt needs GCC 16 or later, but `old/gcc` is 12.2.0.
  Install GCC 16. If it has another name, give that: make CC=gcc-16
  $ test ! -e build
  $ PATH="$PWD/old:$PATH" "$ROOT/setup/install" npm
  mbt's tests and examples need Node.js 26 or later, but `node` is 22.1.0.
  Install Node.js 26, with npm, and put it first on PATH.
  [1]

Plain `make` installs nothing: it names the packages that it lacks.

  $ PKG_CONFIG_LIBDIR=/nowhere PKG_CONFIG_PATH= make -s -C "$ROOT" BUILD="$PWD/build" 2>&1 | grep -v '^make'
  mbt needs *libglib2.0-dev* (glob)
  * (glob)

`make help` lists the habits.

  $ make -s -C "$ROOT" help | grep -oE '^(demo|test|lint|format|sanitize|bench|fuzz|install) ' | xargs
  demo test sanitize fuzz lint format bench install
