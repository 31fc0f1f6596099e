model NoStart { # error: `NoStart` has no start state
  state A
  state B
}

model TwoStarts {
  start state A
  start state B # error: `TwoStarts` has two start states
}

model Inner {
  start state A { on go -> P }
  state P { # error: `P` has no start state
    state X
    state Y
  }
}

model Misplaced {
  enter { pass } # error: an `enter` belongs in a state
  start state A {
    var n = 0 # error: `var` belongs to the model
    on back -> previous # error: only a modal state has a `previous` one
    on twice -> A | A # error: this outcome is listed twice
    override on go # error: `override` belongs in an `extend`
    on whole -> Misplaced # error: is the model, not a state
  }
}

model StartsModal {
  start modal state A # error: a model cannot start in a modal state
}
