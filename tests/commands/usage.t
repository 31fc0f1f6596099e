With no command, mbt shows its help on standard error and fails. Asked for it, it succeeds.

  $ mbt 2>&1 >/dev/null | head -3
  mbt plans and runs GUI tests from a model of an app.
  
  Usage: mbt COMMAND [OPTION...]
  $ mbt 2>/dev/null
  [2]
  $ mbt --version
  mbt 0.1.0

Every command that the help lists has a help of its own, with an example of that command.

  $ for command in $(mbt --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\).*/\1/p'); do
  >   mbt $command --help | tail -1 | grep -q "^  .*mbt $command" || echo "no example: $command"
  >   grep -q "mbt $command" "$ROOT/docs/commands.md" || echo "not in docs/commands.md: $command"
  > done
  $ mbt help graph
  Draw the states and events of a script's models.
  
  Usage: mbt graph FILE [OPTION...]
  
  Options:
    --model NAME         only this model; a sub-model is highlighted inside its own
    --limit N            explore at most this many configurations of a model
    --format FORMAT      what to write: dot (default), svg, mermaid, json
    -o, --output PATH    write the result to a file, not to standard output
    --seed N             the seed of all random choices (default 0)
    --set NAME=VALUE     give a top-level `let` another value
    --app NAME,...       use these apps in the place of the script's first
    -h, --help           show this help
    --version            show mbt's version
  
  Example:
    mbt graph shop.mbt --format svg -o shop.svg

A slip gets a suggestion and status 2.

  $ mbt chekc a.mbt
  mbt: error: there is no command `chekc`
    hint: did you mean `check`?
  [2]
  $ mbt a.mbt
  mbt: error: a command must come before `a.mbt`
    hint: did you mean `mbt run a.mbt`?
  [2]
  $ mbt plan a.mbt --siute smoke
  mbt: error: there is no option `--siute`
    hint: did you mean `--suite`?
  [2]
  $ mbt plan a.mbt --format jsno
  mbt: error: there is no format `jsno`
    hint: did you mean `json`?
  [2]
  $ mbt plan a.mbt --format
  mbt: error: missing argument for --format
  [2]
  $ mbt plan a.mbt --seed -1
  mbt: error: `--seed` takes a whole number from 0 to 18446744073709551615, not `-1`
  [2]
  $ mbt plan a.mbt --seed 1 --seed 2
  mbt: error: `--seed` is given more than once
  [2]
  $ mbt plan
  mbt: error: `mbt plan` needs a FILE
    hint: for example: mbt plan shop.mbt --suite smoke -o smoke.mbt
  [2]
  $ mbt plan a.mbt b.mbt
  mbt: error: `b.mbt` is one argument too many for `mbt plan`
    hint: for example: mbt plan shop.mbt --suite smoke -o smoke.mbt
  [2]

What does not exist yet says so.

  $ mbt crawl site
  mbt: error: `mbt crawl` is not supported yet
  [2]
  $ mbt plan a.mbt --format robot
  mbt: error: `--format robot` is not supported yet
  [2]

A file that cannot be read is named.

  $ mbt check nowhere.mbt
  mbt: error: cannot read nowhere.mbt: No such file or directory
  nowhere.mbt: 1 error
  [2]
  $ mbt plan .
  mbt: error: cannot read .: Is a directory
  [2]

Colour needs a terminal, and NO_COLOR turns it off.

  $ escapes() { script -qec "$*" /dev/null | grep -c "$(printf '\033')"; }
  $ TERM=xterm NO_COLOR= escapes mbt chekc
  2
  $ TERM=xterm NO_COLOR=1 escapes mbt chekc
  0
  [1]
  $ TERM=dumb NO_COLOR= escapes mbt chekc
  0
  [1]
