The reference says what stdlib/*.mbt says.

  $ cd "$ROOT"
  $ node tests/library/reference.js | cmp -s - docs/library.md ||
  >   echo 'It is out of date. Run: node tests/library/reference.js >docs/library.md'
