model Unused {
  var n: int = 0
  bound n <= 1
  start state A {
    on up when n == 0 { n += 1 }
    on never when n == 7 -> Guarded # warning: event `never` is never enabled
    on leap { n += 5 } # warning: event `leap` is never enabled within the model's bounds
    on choose(x in [y for y in 1..3 if y < n]) # warning: event `choose` is never enabled
  }
  state Guarded # warning: state `Guarded` is unreachable

  # Its children and their events are not mentioned again.
  state Island { # warning: state `Island` is unreachable
    start state Beach { on swim -> Reef }
    state Reef
  }
}

# An inherited event needs to be enabled in only one state.
model Inherited {
  var open: bool = false
  on close when open -> Shut { open = false }
  start state Shut { on unlock -> Open { open = true } }
  state Open
}
