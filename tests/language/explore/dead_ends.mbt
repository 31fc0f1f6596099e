# The warning is for the trap, not for the states that lead into it.
model Traps {
  var tries: 0..2 = 0
  start state Home {
    on finish -> Done
    on slip -> Slope
    on wander -> Left
    on sign_in -> Form
  }
  state Slope { on slide -> Pit }
  state Pit # warning: state `Pit` is a dead end: no event is enabled
  state Left { on turn -> Right } # warning: state `Left` is a dead end: no end state can be reached
  state Right { on turn -> Left }
  state Form { # warning: state `Form` is a dead end: no event is enabled
    on wrong when tries < 2 { tries += 1 }
    on right when tries < 2 -> Done
  }
  end state Done
}

# With no end states, a test may end anywhere.
model Open {
  start state A { on go -> B }
  state B
}

# A bound only cuts the search short.
model Cut {
  var n: int = 0
  bound n <= 1
  start state A {
    on up { n += 1 }
    on finish when n != 1 -> Done
  }
  end state Done
}
