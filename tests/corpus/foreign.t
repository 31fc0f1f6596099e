Other tools' files are not scripts. Each gets an error with a place, and none a crash or a hang.
CORPUS names a folder of such files.

  $ test -d "$CORPUS" || exit 80
  $ find "$CORPUS" -type f -size +0 | sort > files
  $ tr '\n' '\0' < files | xargs -0 -n 50 sh -c 'mbt check "$@"; echo "status $?"' - > verdicts 2> errors
  $ grep '^status' verdicts | sort -u
  status 2
  $ test "$(grep -cE ': ([0-9,]+|no) errors?' verdicts)" = "$(wc -l < files)"
  $ grep -a ': error: ' errors | grep -a "^$CORPUS" | grep -avE ':[0-9]+:[0-9]+: error: ' | head -3
