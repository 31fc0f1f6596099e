model Overlap {
  var n: 0..3 = 0
  start state S {
    on go when n <= 2 { n += 1 }
    on go when n >= 2 { n = 0 } # error: the guards of two `on go` overlap
  }
}

# These could overlap, but in no configuration that is reached.
model Apart {
  var n: 0..3 = 0
  start state S {
    on go when n <= 1 { n = 2 }
    on go when n >= 1 { n = 0 }
  }
}

# The arguments tell calls apart.
model Arguments {
  start state S {
    on enter_code(code in [1, 2]) -> T
    on enter_code(code in [3])
  }
  state T {
    on leave(code in [1, 2]) when code > 0 -> S
    on leave(code in [2, 3]) when code > 1 # error: the guards of two `on leave` overlap
  }
}
