`mbt fmt` rewrites files in place, and says nothing.

  $ cat > door.mbt <<'END'
  > model Door{ # a comment stays
  >     var opened:0..3=0
  > 
  > 
  >     start state Shut{on open when opened<3->Open{opened+=1}}
  >     state Open { on close -> Shut }
  > }
  > END
  $ cp door.mbt untidy.mbt
  $ chmod 640 door.mbt
  $ mbt fmt door.mbt
  $ cat door.mbt
  model Door {  # a comment stays
    var opened: 0..3 = 0
  
    start state Shut { on open when opened < 3 -> Open { opened += 1 } }
    state Open { on close -> Shut }
  }
  $ stat -c %a door.mbt
  640

A file that is formatted already is not written again.

  $ touch -d 2020-01-01 door.mbt
  $ mbt fmt door.mbt
  $ date -r door.mbt +%Y
  2020

`--check` changes nothing. It names the first line that would change.

  $ printf 'use web\nuse  gui\n' > second.mbt
  $ mbt fmt --check door.mbt untidy.mbt second.mbt
  untidy.mbt:1: not formatted
  second.mbt:2: not formatted
  [1]
  $ cat second.mbt
  use web
  use  gui
  $ mbt fmt --check door.mbt

`-` is a filter, and `-o` writes elsewhere.

  $ mbt fmt - < untidy.mbt | cmp - door.mbt
  $ mbt fmt --check - < untidy.mbt
  <stdin>:1: not formatted
  [1]
  $ mbt fmt untidy.mbt -o copy.mbt
  $ cmp copy.mbt door.mbt
  $ cmp -s untidy.mbt door.mbt
  [1]
  $ mbt fmt untidy.mbt second.mbt -o both.mbt
  mbt: error: with `-o`, `mbt fmt` takes one file
  [2]

A file with a syntax error is left alone, and the others are still formatted.

  $ printf 'let  a = b && c\n' > broken.mbt
  $ mbt fmt broken.mbt missing.mbt second.mbt
  broken.mbt:1:12: error: `&&` is written `and`
     1 | let  a = b && c
       |            ^^
  mbt: error: cannot read missing.mbt: No such file or directory
  [2]
  $ cat broken.mbt second.mbt
  let  a = b && c
  use web
  use gui
  $ mbt fmt - < broken.mbt 2>/dev/null
  [2]

Only the syntax matters: names are not looked up, and no other file is read.

  $ printf 'use  "missing.mbt"\nlet a=nothing\n' | mbt fmt -
  use "missing.mbt"
  let a = nothing

Windows line endings stay.

  $ printf 'use  web\r\nuse gui\r\n' | mbt fmt -
  use web\r (esc)
  use gui\r (esc)
