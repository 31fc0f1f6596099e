`-o` makes the folders that it needs, and a script finds its source from wherever it is written.

  $ mkdir models
  $ echo 'model Door { start state Shut { on open -> Open }; state Open { on shut -> Shut } }' > models/door.mbt
  $ mbt plan models/door.mbt -o out/deep/plan.mbt
  model Door: 1 test, 2 steps
    transitions: 2 of 2
    cost 2, the least possible
  $ grep '^use' out/deep/plan.mbt
  use "../../models/door.mbt"
  $ mbt check out/deep/plan.mbt
  out/deep/plan.mbt: no errors
    model Door: 2 states, 2 transitions, 2 configurations

It replaces a generated script, but not one that a person wrote or has taken over.

  $ mbt plan models/door.mbt -o out/deep/plan.mbt 2>/dev/null
  $ sed 1d out/deep/plan.mbt > out/deep/mine.mbt
  $ mbt plan models/door.mbt -o out/deep/mine.mbt
  mbt: error: `-o` would replace out/deep/mine.mbt, a script that mbt did not generate
    hint: choose another name
  [2]

Nor does it replace an input, under any name, or a file that an input uses.

  $ ln -s models/door.mbt link.json
  $ mbt graph models/door.mbt -o link.json
  mbt: error: `-o` would replace link.json, which is an input
    hint: choose another name
  [2]
  $ echo 'use "out/deep/plan.mbt"' > all.mbt
  $ mbt plan all.mbt -o out/deep/plan.mbt
  mbt: error: `-o` would replace out/deep/plan.mbt, which is an input
    hint: choose another name
  [2]
  $ mbt check all.mbt -o out/deep/plan.mbt
  mbt: error: `-o` would replace out/deep/plan.mbt, which is an input
    hint: choose another name
  [2]

That holds while the script has an error, and for the data that it reads.

  $ echo 'let broken = nothing' >> all.mbt
  $ mbt check all.mbt --format json -o out/deep/plan.mbt
  mbt: error: `-o` would replace out/deep/plan.mbt, which may be an input
    hint: choose another name
  [2]
  $ printf 'name\nada\n' > users.csv
  $ echo 'let users = csv("users.csv")' > data.mbt
  $ mbt check data.mbt -o users.csv
  mbt: error: `-o` would replace users.csv, which is an input
    hint: choose another name
  [2]
  $ cat users.csv
  name
  ada

The extension chooses the format, unless `--format` does.

  $ mbt graph models/door.mbt -o door.json && head -1 door.json
  {
  $ mbt graph models/door.mbt -o door.json --format dot && head -1 door.json
  digraph "Door" {

A write that fails leaves the old file whole, and no draft beside it.

  $ mkdir full && echo old > full/door.dot
  $ (ulimit -f 0; mbt graph models/door.mbt -o full/door.dot 2>&1; echo "status $?") | cat
  mbt: error: cannot write full/door.dot: File too large
  status 3
  $ ls -A full; cat full/door.dot
  door.dot
  old
  $ mbt graph models/door.mbt > /dev/full
  mbt: error: cannot write to standard output: No space left on device
  [3]
  $ mbt graph models/door.mbt -o full
  mbt: error: cannot write full: Is a directory
  [2]
