# An arrow keeps its state when another takes that state's name.
model M {
  start state A { on go -> B }
  state B { on on_ -> C }
  state C
}

extend model M { rename B to Middle; rename C to B }

test "follows the states" of M {
  go -> Middle
  on_ -> B
}
