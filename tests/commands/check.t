  $ cp "$TESTDIR/shop.mbt" .

`mbt check` goes through all its files, and fails if one has an error.

  $ cat > lift.mbt <<'END'
  > model Lift {
  >   var floor: 0..2 = 0
  >   start state Idle { on up { floor += 1 } }
  >   state Broken
  > }
  > END
  $ mbt check lift.mbt shop.mbt 2>/dev/null
  lift.mbt: 1 error
  shop.mbt: no errors
    model Shop: 5 states, 15 transitions, 20 configurations
    submodel Checkout keeps 3 of 5 states, 3 of 15 transitions, 5 of 20 configurations
  [2]

As JSON, standard error stays empty.

  $ mbt check lift.mbt missing.mbt --format json
  {
    "diagnostics": [
      {
        "file": "lift.mbt",
        "line": 3,
        "column": 30,
        "end_line": 3,
        "end_column": 40,
        "severity": "error",
        "message": "`floor` would be 3, outside 0..2",
        "notes": [
          {"message": "this shortest test takes its last step in `Idle` (floor = 2):\ntest \"out of range\" of Lift {\n  up\n  up\n  up\n}"}
        ]
      },
      {"file": "missing.mbt", "line": 1, "column": 1, "severity": "error", "message": "cannot read missing.mbt: No such file or directory"}
    ],
    "models": [
      {"name": "Lift", "states": 2, "transitions": 1, "configurations": 3, "complete": true}
    ]
  }
  [2]

A warning is no failure.

  $ sed -i 's/on up/& when floor < 2/' lift.mbt
  $ mbt check lift.mbt 2>/dev/null
  lift.mbt: no errors, 1 warning
    model Lift: 2 states, 1 transition, 3 configurations

Exploring stops at `--limit`, and says so.

  $ echo 'model Clock { var ticks: int = 0; start state On { on tick { ticks += 1 } } }' > clock.mbt
  $ mbt check clock.mbt --limit 1000 --format json | grep -o '"complete": [a-z]*'
  "complete": false

`mbt compile` lists a script that compiles, and nothing for one that does not.

  $ mbt compile lift.mbt | grep -om1 'model Lift'
  model Lift
  $ echo 'model {' > bad.mbt && mbt compile bad.mbt 2>/dev/null
  [2]
