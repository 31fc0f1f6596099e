A suite, a sub-model or a weight that cannot work gets its place, and what would work.

  $ cp "$TESTDIR/shop.mbt" .
  $ try() { printf 'use "shop.mbt"\n%s\n' "$1" > try.mbt && mbt plan try.mbt --suite s -o plan.mbt; }

Destinations that cannot be reached:

  $ try 'submodel P of Shop { to: [Paid when len(cart) == 1] }; suite s of P {}'
  try.mbt:2:27: error: `Paid` cannot be reached with this condition
     2 | submodel P of Shop { to: [Paid when len(cart) == 1] }; suite s of P {}
       |                           ^^^^^^^^^^^^^^^^^^^^^^^^
    hint: the state is reached, but the condition is never true there: loosen it
  [2]
  $ try 'submodel P of Shop { to: [Paid], without: [@REQ-1] }; suite s of P {}'
  try.mbt:2:27: error: `Paid` cannot be reached
     2 | submodel P of Shop { to: [Paid], without: [@REQ-1] }; suite s of P {}
       |                           ^^^^
    hint: every way there takes something in `without`: exclude less
  [2]
  $ try 'submodel P of Checkout { to: [Help] }; suite s of P {}'
  try.mbt:2:31: error: `Help` cannot be reached
     2 | submodel P of Checkout { to: [Help] }; suite s of P {}
       |                               ^^^^
    hint: it is not part of `Checkout`
  [2]
  $ try 'suite s of Shop { reach Catalog when len(cart) == 3 }'
  try.mbt:2:25: warning: the suite `s` cannot reach `Catalog when len(cart) == 3`: the state is reached, but never with that condition true
     2 | suite s of Shop { reach Catalog when len(cart) == 3 }
       |                         ^^^^^^^^^^^^^^^^^^^^^^^^^^^
  suite s of Shop: 0 tests, 0 steps
    reach: 0 of 1; 1 infeasible
    cost 0, the least possible

Budgets that are too small.

  $ try 'suite s of Shop { cover transitions; tests: 2; length: 6 }'
  try.mbt:2:38: error: the goals do not fit in 2 tests of 6 events: the fewest found is 5
     2 | suite s of Shop { cover transitions; tests: 2; length: 6 }
       |                                      ^^^^^^^^
    hint: write `tests: 5`, or `length: 13`
  [2]
  $ try 'suite s of Shop { cover transitions; tests: 5; length: 6 }' 2>&1 | grep -o '^suite.* tests'
  suite s of Shop: 5 tests
  $ try 'suite s of Shop { cover transitions; tests: 2; length: 13 }' 2>&1 | head -2
  suite s of Shop: 2 tests, 26 steps
    transitions: 15 of 15
  $ try 'suite s of Shop { cover states; length: 4 }'
  shop.mbt:15:11: warning: the suite `s` cannot cover the state `Declined`: it needs a test of 5 events, and `length` is 4
    15 |     state Declined { on retry -> Catalog }
       |           ^^^^^^^^
  
  shop.mbt:19:15: warning: the suite `s` cannot cover the state `Help`: it needs a test of 5 events, and `length` is 4
    19 |   modal state Help { on close -> previous }
       |               ^^^^
    hint: `length: 5` is enough for each goal of `states`
  suite s of Shop: 1 test, 3 steps
    states: 3 of 5; 2 infeasible
    cost 3, the least possible
  $ try 'suite s of Shop { cover states; length: 0; restart_cost: -1 }'
  try.mbt:2:33: error: `length` must be from 1 to 1,000,000,000, not 0
     2 | suite s of Shop { cover states; length: 0; restart_cost: -1 }
       |                                 ^^^^^^^^^
  
  try.mbt:2:44: error: `restart_cost` must be from 0 to 1,000,000, not -1
     2 | suite s of Shop { cover states; length: 0; restart_cost: -1 }
       |                                            ^^^^^^^^^^^^^^^^
  [2]

Weights:

  $ try 'weights of Shop { pay: -2 }; suite s of Shop {}'
  try.mbt:2:24: error: a weight cannot be negative
     2 | weights of Shop { pay: -2 }; suite s of Shop {}
       |                        ^^
    hint: a weight such as 0.1 makes it rare, and `without` in a suite leaves it out
  [2]
  $ try 'weights of Shop { pya: 2, Login.pay: 1, @REQ-2: 3 }; suite s of Shop {}'
  try.mbt:2:19: error: there is no event or state `pya`
     2 | weights of Shop { pya: 2, Login.pay: 1, @REQ-2: 3 }; suite s of Shop {}
       |                   ^^^
    hint: did you mean `pay`?
  
  try.mbt:2:33: error: `Login` has no event `pay`
     2 | weights of Shop { pya: 2, Login.pay: 1, @REQ-2: 3 }; suite s of Shop {}
       |                                 ^^^
  
  try.mbt:2:41: error: no event of `Shop` has the tag `@REQ-2`
     2 | weights of Shop { pya: 2, Login.pay: 1, @REQ-2: 3 }; suite s of Shop {}
       |                                         ^^^^^^
    hint: did you mean `@REQ-1`?
  [2]

Too many goals:

  $ cat > maze.mbt <<'END'
  > model Maze {
  >   var x: 0..7 = 0
  >   var y: 0..7 = 0
  >   on go(dx in -1..1, dy in -1..1) when x + dx in 0..7 and y + dy in 0..7 { x += dx; y += dy }
  > }
  > suite s of Maze { cover paths }
  > END
  $ mbt plan maze.mbt
  maze.mbt:6:25: error: `paths` has too many goals to list: the limit is 100,000
     6 | suite s of Maze { cover paths }
       |                         ^^^^^
    hint: cover the paths of a sub-model, leave events out with `without`, or cover `pairs`
  [2]
  $ echo 'model Stairs { var n = 0; on up when n < 5000 { n += 1 }; on fall { n = 0 } }' > stairs.mbt
  $ echo 'suite s of Stairs { cover events by n }' >> stairs.mbt
  $ mbt plan stairs.mbt
  stairs.mbt:2:7: error: the tests for these goals have more than 10,000,000 steps
     2 | suite s of Stairs { cover events by n }
       |       ^
    hint: cover a sub-model or a weaker criterion, or set a `length` that leaves far goals out
  [2]
  $ try 'suite s of Shop { cover sequences(0) }'
  try.mbt:2:25: error: a sequence has from 1 to 100 transitions, not 0
     2 | suite s of Shop { cover sequences(0) }
       |                         ^^^^^^^^^^^^
  [2]
  $ try 'suite s of Shop { cover sequences(30) }'
  try.mbt:2:25: error: `sequences(30)` has too many goals to list: the limit is 2,000,000
     2 | suite s of Shop { cover sequences(30) }
       |                         ^^^^^^^^^^^^^
    hint: ask for shorter sequences, or cover a sub-model
  [2]

Every criterion at once:

  $ try 'suite s of Shop { cover states by len(cart), events, transitions, pairs, sequences(3), interactions, values, requirements, paths }' 2>&1 | grep '^  .*: '
    states by len(cart): 12 of 12
    events: 8 of 8
    transitions: 15 of 15
    pairs: 57 of 57
    sequences(3): 183 of 183
    interactions: 31 of 31
    values: 2 of 2
    requirements: 1 of 1
    paths: 4 of 4
  $ mbt check plan.mbt | head -1
  plan.mbt: no errors

A test of thousands of steps is written whole, and formatted.

  $ sed -i 's/cover events by n/reach Stairs when n == 2001/' stairs.mbt
  $ mbt plan stairs.mbt -o plan.mbt 2> /dev/null && mbt fmt --check plan.mbt && tail -n +9 plan.mbt | uniq -c
        1 test "s 1" of Stairs {
     2001   up
        1 }

Pairwise values of seven parameters take few of their 78,125 combinations: 25 is a lower bound.

  $ echo "model Form { on send($(seq -s, -f 'p%g in 1..5' 7)) }; suite s of Form { cover values }" > form.mbt
  $ test "$(mbt plan form.mbt | grep -c '^  send')" -le 42
