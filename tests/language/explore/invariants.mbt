# Exploring goes on past a broken invariant, and so finds the next.
model Two {
  var n: 0..5 = 0
  invariant n < 2 # error: this invariant does not hold
  invariant n < 4 # error: this invariant does not hold
  invariant n < 6
  start state S { on up when n < 5 { n += 1 } }
}

model AtTheStart {
  var n: int = 1
  invariant n == 0 # error: this invariant does not hold
  start state S
}

# What lies past a bound is not checked.
model Bounded {
  var n: int = 0
  bound n <= 3
  invariant n <= 3
  start state S { on up { n += 1 } }
}

model OutOfBounds {
  var n: int = 5
  bound n <= 3 # error: the start of `OutOfBounds` breaks this bound
  start state S
}

model Faulty {
  var xs: [int] = [1]
  invariant xs[0] == 1 # error: 0
  start state S { on clear { xs = [] } }
}
