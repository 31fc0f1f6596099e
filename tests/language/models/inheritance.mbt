model M {
  var trail = ""
  bound len(trail) < 12

  on home -> Out

  start state Out {
    enter { trail = "" }
    on open -> In
    on deep -> Second
  }
  state In {
    enter { trail += "i" }
    on again -> In
    on help -> Help
    start state First {
      enter { trail += "1" }
      on next -> Second
      on stay
    }
    state Second {
      enter { trail += "2" }
      on home -> First
    }
  }
  modal state Help {
    enter { trail += "h" }
    on close -> previous
  }
}

# An invariant cannot name a state, so each walk ends with an event that checks the trail.
extend model M {
  on is(text in [trail])
}

test "parents are entered first" of M { open; is "i1" }
test "also on the way to a child" of M { deep; is "i2" }
test "but not from inside" of M { open; next; is "i12" }
test "unless the arrow names them" of M { open; next; again; is "i12i1" }
test "no arrow enters nothing" of M { open; stay; is "i1" }
test "an inner event hides the outer" of M { deep; home; is "i21"; home; is "" }
test "returning enters nothing" of M { deep; help; close; is "i2h"; home; is "i2h1" }

test "a modal state inherits nothing" of M {
  open
  help
  home # error: `home`
}
