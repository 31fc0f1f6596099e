Every script of the project is as `mbt fmt` leaves it, but for those that are wrong on purpose.

  $ cd "$ROOT"
  $ find . \( -name node_modules -o -path ./build \) -prune -o -name '*.mbt' -print0 |
  > xargs -0 grep -LZE '# (error|warning): ' | sort -z | xargs -0 mbt fmt --check
